"""The class tournament as a notebook on the site, and what its bots can reach."""

import csv

from tests.lessons.tools import code, solution
from tests.test_event import bot, hand_in, main


class Heard(dict):
    """For the server's `replaced`: it notes each name that really arrives there."""

    def __contains__(self, name):
        self[name] = None
        return False


def saved(tab, name, folder):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name=f"Download {name}").click()
    download.value.save_as(folder / name)
    return folder / name


def choose(tab, folder):
    tab.open("class_tournament.ipynb")
    tab.run(0)
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_text("Choose files").click()
    chooser.value.set_files(sorted(folder.iterdir()))
    tab.page.get_by_text("Found ").wait_for()


def test_the_bots_play_as_on_a_desktop_and_reach_nothing(new_computer, tmp_path):
    tab = new_computer()
    folder, address = tmp_path / "class", f"{tab.origin}{tab.server.prefix}from-a-bot"
    js = "js = __import__('js')"
    hand_in(folder, "Ann", *code(solution("11"))[1:], "from gamelib import *; import random")
    hand_in(folder, "Store", bot(js, "js.indexedDB.open('game-tree-course')", "return 1"))
    ask = ["asking = js.XMLHttpRequest.new()", f"asking.open('GET', {address!r}, False)"]
    hand_in(folder, "Web", bot(js, *ask, "asking.send()", "return 1"))
    hand_in(folder, "Sum", bot("return sum(range(10**14))"))
    hand_in(folder, "Full", bot("return [bytes(10**7) for n in range(100)]"))
    tab.server.replaced = Heard()
    choose(tab, folder)
    assert "Nothing was run" in tab.run(1).inner_text()
    tab.page.get_by_label("Yes, run their code").check()
    tab.run(1)
    assert tab.red_output() == [] and tab.page.locator("iframe[sandbox]").count() == 0
    lines = saved(tab, "table.csv", tmp_path).read_text(encoding="utf-8-sig").splitlines()
    why = {row["bot"]: row["trouble"] for row in csv.DictReader(lines)}
    assert "SecurityError" in why["Store"] and "NetworkError" in why["Web"]
    heard = set(tab.server.replaced)
    assert "from-a-bot" not in heard and "course/HASH/sandbox.js" in heard
    assert "stuck" in why["Sum"] and "memory" in why["Full"] and why["Ann"] == ""

    for name in ("Store", "Web", "Sum", "Full"):
        (folder / f"{name}.ipynb").unlink()
    assert main(["tournament", str(folder), "--yes", "--out", str(tmp_path / "desk")]) == 0
    assert (tmp_path / "desk" / "table.csv").read_text("utf-8-sig").splitlines() == lines[:5]
    tab.page.set_content(saved(tab, "tournament.html", tmp_path).read_text(encoding="utf-8"))
    tab.press("Show all")
    assert "is the champion" in tab.page.get_by_role("status").inner_text()
