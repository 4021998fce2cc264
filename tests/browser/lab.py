"""Drives a real JupyterLab, on loopback, in headless Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browser.lesson_page import READY

expect.set_options(timeout=30_000)
# JupyterLab's own settings, but for the question that it asks about fetching news.
DEFAULTS = {"apputils-extension/notification": {"fetchNews": "false"}}
SETTINGS = {**DEFAULTS, "notebook-extension/tracker": {"windowingMode": "none"}}
SCREEN = {"width": 1366, "height": 768}
BRING_UP = """async path => {
  const panel = await jupyterapp.commands.execute('docmanager:open', {path});
  await panel.sessionContext.ready;
  jupyterapp.shell.activateById(panel.id);  // a new launcher may have taken its place
  return panel.id;
}"""
CLOSE_ALL = """async () => {
  for (const panel of [...jupyterapp.shell.widgets('main')].filter(each => each.context)) {
    await panel.sessionContext.shutdown();
    panel.dispose();
  }
}"""


def find_chromium():
    return next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


@contextmanager
def serve(home, python=sys.executable, settings=SETTINGS):
    """Start the course as a learner does. Yields the lessons' folder and a page's address."""
    for name, values in settings.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, folder = secrets.token_hex(8), home / "my léssons"
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
    env = {**os.environ, **{name: str(home / name) for name in private}}
    env["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    command = [python, "-m", "gamelib", "start", folder, "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    command += ["--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"]
    command += ["--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, cwd=home, env=env, stdout=log, stderr=log)
    try:
        for _ in range(600):
            assert server.poll() is None, (home / "server.log").read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield folder, f"http://127.0.0.1:{port}{{}}?token={token}"
    finally:
        server.terminate()
        server.wait(60)


class Lab:
    """One browser tab, the size of a small laptop's screen."""

    def __init__(self, browser, folder, address):
        self.folder, self.address = folder, address
        self.page = browser.new_page(viewport=SCREEN)
        self.page.set_default_timeout(60_000)
        self.page.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda r: r.abort())

    def open(self, name=None):
        path = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{name}" if name else "/"
        self.page.goto(self.address.format(path))
        self.page.wait_for_function(READY)

    def show(self, name):
        """Open a notebook with no new page load, if there has been one."""
        if self.page.url == "about:blank":
            return self.open(name)
        panel = self.page.evaluate(BRING_UP, name)
        self.page.locator(f"#{panel} .jp-Cell").first.click(position={"x": 9, "y": 9})
        self.page.wait_for_function(READY)

    def tidy(self):
        """Leave the page as a new one would be, with nothing open."""
        self.page.set_viewport_size(SCREEN)
        self.page.emulate_media(reduced_motion="null")
        if self.page.url != "about:blank":
            self.page.evaluate(CLOSE_ALL)
            if self.page.get_attribute("body", "data-jp-theme-light") == "false":
                self.theme("Light")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(READY)

    def run(self, *cells):
        """Run these cells in a new notebook, and return its widgets."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        sources = ("from gamelib import *", *cells)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        self.show(name)
        self.run_all()
        return self.page.locator(".gl")

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def accessible(self, context, *rules):
        """Axe finds nothing in either theme, and did apply these rules."""
        # Axe skips the colours of text outside the body's box, and JupyterLab's has no height.
        self.page.add_style_tag(content="body { height: 100vh }")
        screen = self.page.viewport_size
        self.page.set_viewport_size({**screen, "height": 6000})
        for theme in ("Light", "Dark"):
            self.theme(theme)
            for _ in range(20):  # it cannot judge colours while a theme's splash covers the page
                found = Axe().run(self.page, context=context).response
                if "color-contrast" in (passed := {rule["id"] for rule in found["passes"]}):
                    break
                self.page.wait_for_timeout(500)
            faults = [(v["id"], v["nodes"][0]["html"][:150]) for v in found["violations"]]
            assert faults == [], faults
            assert {"color-contrast", *rules} <= passed, passed
        self.page.set_viewport_size(screen)

    def red_output(self):
        red = '[data-mime-type="application/vnd.jupyter.stderr"], .jupyter-widgets-error-widget'
        return self.page.locator(f'{red}, [data-mime-type$="jupyter.error"]').all_inner_texts()

    def close(self):
        self.page.evaluate("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        self.page.close()
