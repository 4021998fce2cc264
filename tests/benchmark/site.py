"""The web site: how long until a first game, the bytes fetched, and a slower machine."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from coursekit.publish.site.building import build_site
from coursekit.tutor.report import SAVED_TYPE
from tests.browser.lab import find_chromium
from tests.lessons.tools import PATHS, SOLUTIONS, code, learners, solution, verdicts
from tests.site.visiting import LAPTOP, Tab, hosting

RUNS = 3
# Every limit reads one of these clocks, so to the course this machine is that many times slower.
SLOWER = """import time as _time
for _name in ("process_time", "monotonic"):
    setattr(_time, _name, lambda real=getattr(_time, _name): {} * real())
"""


def report():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        started = time.monotonic()
        build_site(site)
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        print(f"Built {size / 1e6:.0f} MB in {time.monotonic() - started:.0f} s")
        for path in site.rglob("*"):  # a browser asks again for files that are only minutes old
            os.utime(path, (time.time() - 86_400,) * 2)

        def visit(profile):
            return playwright.chromium.launch_persistent_context(
                Path(scratch, profile),
                executable_path=find_chromium(),
                proxy={"server": server.origin},
                **LAPTOP,
            )

        with hosting(site) as server:
            for name in ("First", "Second"):
                figures = []
                for run in range(RUNS):
                    with visit(f"profile{run}") as context:
                        figures.append(first_game(Tab(context, server)))
                page, game, megabytes = map(statistics.median, zip(*figures, strict=True))
                print(f"{name} visit: text {page:.1f} s, game {game:.1f} s, {megabytes:.2f} MB")
            with visit("profile0") as context:
                for lesson in PATHS:
                    slower_machine(Tab(context, server), lesson)


def first_game(tab):
    """From the click on the front page until the lesson can be read, and until a game shows."""
    tab.server.sent = 0
    tab.front()
    started = time.monotonic()
    tab.row("Lesson 1").get_by_role("link").click()
    tab.page.wait_for_selector("#course-bar")
    readable = time.monotonic() - started
    tab.settle()
    game = next(n for n, source in enumerate(code(learners("01"))) if source.startswith("play("))
    tab.run(0, wait=False)
    tab.run(game, wait=False)
    expect(tab.cell(game).get_by_role("button", name="Halve")).to_be_visible()
    playable = time.monotonic() - started
    tab.settle()
    return readable, playable, tab.server.sent / 1e6


def slower_machine(tab, lesson, times=4):
    tab.open(PATHS[lesson].relative_to(SOLUTIONS).as_posix())
    started = time.monotonic()
    cells = tab.run_all([SLOWER.format(times), *code(solution(lesson))])
    seconds = time.monotonic() - started
    shown = [output for cell in cells for output in cell]
    saved = [each["data"][SAVED_TYPE] for each in shown if SAVED_TYPE in each.get("data", {})]
    same = [(each["exercise"], each["status"]) for each in saved] == verdicts(solution(lesson))
    errors = [each["traceback"] for each in shown if "traceback" in each]
    print(
        f"{lesson}: Run All {seconds:.1f} s. At {times} times slower, same verdicts: {same}",
        *errors,
    )
    tab.page.close()
