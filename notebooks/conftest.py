"""Lets `pytest --nbval notebooks` work with no further flags."""

import os

CELL_SECONDS = 120
os.environ["GAMELIB_PROGRESS"] = "off"  # so that no run depends on an earlier one


def pytest_configure(config):
    options = config.option
    if hasattr(options, "nbval_cell_timeout"):
        options.nbval_cell_timeout = min(options.nbval_cell_timeout, CELL_SECONDS)
        options.nbval_current_env = not options.nbval_kernel_name


def pytest_collection_modifyitems(items):
    # A learner's copy has no outputs to compare, so nbval would only run it. This test does more.
    if any(item.name.startswith("test_an_untouched_copy_says_not_yet") for item in items):
        items[:] = [i for i in items if i.path.suffix != ".ipynb" or "solutions" in i.path.parts]


def pytest_collectstart(collector):
    # HTML holds pictures, whose coordinates depend on the fonts and on Graphviz's version.
    # Every output also has plain text that says the same, and that is compared. A saved result
    # holds the time.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "application/vnd.gamelib.check+json")
