"""One pass through a lesson in an ordinary Firefox, which Playwright cannot drive."""

import json
import shutil
import subprocess
import time

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException
from marionette_driver.marionette import Marionette

from tests.browser.lesson_page import READY
from tests.lessons.tools import PATHS, code, solution
from tests.site.conftest import needs
from tests.site.visiting import PATIENCE, RED, RUN_ALL

SECONDS = PATIENCE // 1000


@pytest.fixture
def firefox(server, tmp_path):
    program = "firefox" if shutil.which("firefox") else "firefox-esr"
    needs(program, "Install it to try the site in Firefox.")
    settings = {"marionette.port": 0, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):  # the site's server refuses whatever is for another host
        settings[f"network.proxy.{scheme}"] = "127.0.0.1"
        settings[f"network.proxy.{scheme}_port"] = server.server_port
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
    (tmp_path / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = tmp_path / "MarionetteActivePort"
            while not (port.exists() and port.read_text()):
                assert process.poll() is None, "Firefox did not start."
                time.sleep(0.2)
            driver = Marionette("127.0.0.1", port=int(port.read_text()))
            driver.start_session()
            driver.timeout.script = SECONDS
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_lesson_01_in_firefox(firefox, server):
    wait = Wait(firefox, SECONDS, ignored_exceptions=NoSuchElementException)

    def find(path):
        return wait.until(lambda _: firefox.find_element(By.XPATH, path), message=path)

    def call(function, *arguments):
        script = f"return ({function})(...arguments)"
        return firefox.execute_script(script, arguments, sandbox=None)

    firefox.navigate(server.origin + server.prefix)
    find(f"//tbody//a[contains(@href, '{PATHS['01'].name}')]").click()
    find("//dialog//input").send_keys("Sam")
    find("//button[. = 'OK']").click()
    wait.until(lambda _: call(READY))
    tree = "import gamelib; gamelib.draw_tree(HalvingGame(2))"
    call(RUN_ALL, [*code(solution("01")), tree, "while True: pass"])
    find("//img[starts-with(@alt, 'The tree of HalvingGame(2)')]")
    find("//pre[contains(., 'A loop never ends')]")
    assert len(firefox.find_elements(By.CSS_SELECTOR, RED)) == 1
    halve = find("//button[contains(., 'Halve')]")

    def in_sight(_):  # the notebook scrolls as its cells are drawn
        script = """part => {
          part.scrollIntoView({block: 'center'});
          const {x, y} = part.getBoundingClientRect();
          return document.elementFromPoint(x + 9, y + 9) === part;
        }"""
        return call(script, halve)

    wait.until(in_sight)
    halve.click()
    find("//span[contains(., 'Why: it')]")
    find("//button[. = '← All lessons']").click()
    find("//tr[th = 'Lesson 1'][td = '✓ done']//a").click()
    find("//pre[contains(., 'A loop never ends')]")
