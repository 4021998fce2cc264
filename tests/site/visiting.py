"""Serves a built site from a sub-folder, as a plain web server would, and visits it."""

import re
import threading
from contextlib import contextmanager, suppress
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from coursekit.publish.site.previewing import SiteFiles
from tests.browser.lesson_page import PATIENCE, LessonPage

PLAIN_HOST = "school.test"  # not a secure origin, so it has no service worker
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 810, "height": 1080}, "has_touch": True, "is_mobile": True}
RUN_ALL = """async sources => {
  const {model, context} = jupyterapp.shell.currentWidget;
  const old = model.cells.length;
  model.sharedModel.insertCells(old, sources.map(source => ({cell_type: 'code', source})));
  model.sharedModel.deleteCellRange(0, old);
  await jupyterapp.commands.execute('notebook:run-all-cells');
  return model.toJSON().cells.map(cell => cell.outputs);
}"""
RED = ", ".join(
    [
        '[data-mime-type="application/vnd.jupyter.stderr"]',
        '[data-mime-type$="jupyter.error"]',
        ".jupyter-widgets-error-widget",
    ]
)


class Host(SiteFiles):
    """It is the browser's proxy too, and refuses whatever is meant for another host."""

    def send_head(self):
        address = urlsplit(self.path)
        if self.server.is_down:
            return None  # the connection closes with no answer
        if address.hostname not in (None, "127.0.0.1", PLAIN_HOST):
            return self.do_CONNECT()
        if not address.path.startswith(self.server.prefix):
            return self.send_error(404)
        name = address.path.removeprefix(self.server.prefix)
        name = re.sub("/[0-9a-f]{12}/", "/HASH/", path := name)
        if name in self.server.replaced:
            return self.answer(self.server.replaced[name])
        self.directory, self.path = str(self.server.folder), f"/{path}"
        return super().send_head()

    def answer(self, data):
        self.send_response(404 if data is None else 200)
        self.end_headers()
        self.wfile.write(data or b"")

    def copyfile(self, source, output):
        data = source.read()
        self.server.sent += len(data)
        with suppress(ConnectionError):
            output.write(data)

    def do_CONNECT(self):
        self.send_error(403)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Host)
        self.folder, self.prefix = Path(folder), "/class/games/"
        self.replaced, self.sent, self.is_down = {}, 0, False
        self.asked = []  # every address that a page or its workers wanted
        self.origin = f"http://127.0.0.1:{self.server_port}"


@contextmanager
def hosting(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def computer(browser, server, screen=LAPTOP):
    """A browser profile of its own."""
    context = browser.new_context(proxy={"server": server.origin}, **screen)
    context.on("request", lambda request: server.asked.append(request.url))
    return context


class Tab(LessonPage):
    def __init__(self, context, server, origin=None):
        self.server, self.origin = server, origin or server.origin
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)

    def go(self, name=""):
        self.page.goto(self.origin + self.server.prefix + name)

    def front(self):
        self.go()
        self.page.wait_for_selector("#map a")

    def open(self, path, name="Sam"):
        """Open a lesson, and give this name if it asks for one."""
        self.go(f"notebooks/index.html?path={path}")
        self.arrive(name)

    def arrive(self, name="Sam"):
        self.page.wait_for_selector("#course-cover", state="hidden")
        if self.page.get_by_role("dialog", name="What is your name?").count():
            self.sign(name)
        self.settle()

    def run_all(self, sources):
        """Make these the notebook's cells, run them, and return each one's outputs."""
        return self.page.evaluate(RUN_ALL, sources)

    def download(self, folder, button="Download my work"):
        with self.page.expect_download() as download:
            self.press(button)
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def load(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("Load my work")
        chooser.value.set_files(path)

    def row(self, name):
        return self.page.locator("#map tr", has=self.page.get_by_text(name, exact=True))

    def red_output(self):
        return self.page.locator(RED).all_inner_texts()
