"""What the course adds to a Jupyter server. The settings in the folder `jupyter` turn it on."""

import os
from pathlib import Path
from typing import Any

from coursekit.publish.stills import keep_stills

SETTINGS = Path(__file__).resolve().with_name("jupyter")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    def before_saving(model: dict[str, Any], path: str, **_: Any) -> None:
        if model.get("type") == "notebook":
            keep_stills(model["content"], Path(server.root_dir, path.strip("/")).parent)

    server.contents_manager.register_pre_save_hook(before_saving)
    server.web_app.settings["static_custom_path"].insert(0, str(SETTINGS))  # for custom.css
    os.environ["PYTHONSTARTUP"] = str(SETTINGS / "kernel_startup.py")
