"""Serves a built site to this machine alone."""

import errno
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from gamelib.game import GameError


class SiteFiles(SimpleHTTPRequestHandler):
    """Plain files. Windows can have the wrong type on record for a script, so these are given."""

    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


def preview(folder: Path, port: int) -> None:
    """Serve until stopped."""
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(SiteFiles, directory=str(folder)))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        raise GameError(f"Port {port} is taken. Try another, as in --preview 8001.") from None
    with server:
        print(f"Open http://127.0.0.1:{server.server_port}/ and press Ctrl+C to stop.", flush=True)
        server.serve_forever()
