import os

import pytest

from tests.browser.lab import Lab, chromium, find_chromium, serve


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "No Chromium on the PATH. Install it to run the browser tests."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="package")
def loaded_lab(browser, server):
    tab = Lab(browser, *server)
    yield tab
    tab.close()


@pytest.fixture
def lab(loaded_lab):
    """The tests share one page, since loading JupyterLab takes longer than most do."""
    yield loaded_lab
    loaded_lab.tidy()
