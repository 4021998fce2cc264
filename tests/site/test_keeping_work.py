"""Saving, coming back, handing in and moving, with real keys and clicks."""

import json
import re
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from coursekit.teacher.report.handins import read_folder
from coursekit.tutor.registry import find_question
from tests.lessons.tools import CHECK, code, learners, solution
from tests.site.conftest import OWN_CELLS
from tests.site.visiting import PATIENCE, PLAIN_HOST, TABLET, Tab

RUN_ABOVE = "Run All Above Selected Cell"
SPIDERS = "40_spiders.ipynb"
CELLS, ANSWERS = code(learners("01")), code(solution("01"))
GAME, QUESTION, LABELS = (
    next(n for n, source in enumerate(CELLS) if re.search(rf"(?m)^{name}\(", source))
    for name in ("play", "predict", "label_numbers")
)
DONE, TO_DO, *_ = (n for n, source in enumerate(CELLS) if CHECK.search(source))


def statuses(path):
    found = read_folder(path).results
    return {who: {name: each.status for name, each in found[who].items()} for who in found}


def stored(tab):
    """The last cell of each notebook that has been worked on."""
    script = """async () => {
      const store = await import('./course/store.js');
      const files = [...(await store.readAll()).values()].filter(f => f.type === 'notebook');
      return files.filter(store.isWork).map(f => [f.path, f.content.cells.at(-1).source]);
    }"""
    return {path: "".join(source) for path, source in tab.page.evaluate(script)}


def hand_in(path, text, day, learner="Zoë", version=1):
    """A download, written here without the site's code."""
    cell = {"cell_type": "code", "source": text, "metadata": {"trusted": True}, "outputs": []}
    cell["outputs"] = [
        {"output_type": "display_data", "metadata": {}, "data": {"text/html": TRAP}},
    ]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    files = {SPIDERS: f"2026-01-{day:02}T10:00:00.000Z"}
    with zipfile.ZipFile(path, "w") as archive:
        manifest = {"version": version, "learner": learner, "id": "7", "files": files}
        archive.writestr("hand-in.json", json.dumps(manifest))
        archive.writestr(SPIDERS, json.dumps(notebook))
    return path


TRAP = '<b>An output</b><img src="x" onerror="window.trapped = true">'


def test_half_a_lesson_today_and_the_rest_on_another_computer(tab, new_computer, tmp_path):
    asked = find_question(re.search(r'predict\("(\w+)"', CELLS[QUESTION])[1])
    wrong = next(choice for choice in asked.replies if choice != asked.right)
    tab.front()
    tab.row("Lesson 1").get_by_role("link").click()
    tab.settle()
    assert tab.server.sent < 30_000_000
    tab.run(0, CELLS[0].replace('name=""', 'name="Zoë <b>"'))
    for index in sorted({GAME, QUESTION, LABELS, DONE}):
        tab.run(index, ANSWERS[index] if index == DONE else None)
    for choice in (wrong, asked.right):
        tab.cell(QUESTION).get_by_role("button", name=choice, exact=True).click()
    for number, word in enumerate(("Lost", "Won", "Lost", "Won")):
        tab.cell(LABELS).get_by_role("button", name=word).dblclick()
        expect(tab.cell(LABELS)).to_contain_text(f"the number is {number + 1}.")
    tab.cell(GAME).get_by_role("button", name="Halve").click()
    expect(tab.cell(GAME)).to_contain_text("Why: it")
    tab.type(TO_DO, f"{CELLS[TO_DO]}\n# half done")
    tab.settle()
    context = tab.page.context
    tab.page.close()  # with no Ctrl+S

    tab = Tab(context, tab.server)
    tab.server.prefix = "/moved/"
    tab.front()
    expect(tab.row("Lesson 1")).to_contain_text(re.compile(r"1 of \d+ passed"))
    expect(tab.page.locator("#whose")).to_contain_text("the work of Zoë <b>.")
    assert Axe().run(tab.page).violations_count == 0
    saved = tab.download(tmp_path)
    assert saved.name == "Zoë b game trees.zip"
    assert statuses(tmp_path) == {"Zoë <b>": {CHECK.search(CELLS[DONE])[1]: "passed"}}

    tab = new_computer(origin=f"http://{PLAIN_HOST}")
    tab.front()
    tab.load(saved)
    expect(tab.page.locator("#news")).to_have_text("Loaded 1 notebook for Zoë <b>.")
    tab.page.get_by_role("link", name="Carry on with Lesson 1").click()
    tab.settle()
    assert tab.page.evaluate("navigator.serviceWorker") is None
    expect(tab.cell(GAME)).to_contain_text("Run this cell to use it.")
    expect(tab.cell(QUESTION)).to_contain_text(f'"{wrong}" ✗, then "{asked.right}" ✓')
    expect(tab.cell(LABELS)).to_contain_text("0 lost, 1 won, 2 lost, 3 won.")
    expect(tab.cell(TO_DO)).to_contain_text("# half done")
    reply = tab.run(TO_DO)
    expect(reply).to_contain_text(f"Run → {RUN_ABOVE}")
    tab.choose("Run", RUN_ABOVE)
    expect(reply).to_contain_text("not yet", timeout=PATIENCE)
    expect(tab.cell(0)).to_contain_text(re.compile("Zoë.*You left off with 1 of", re.S))
    expect(tab.run(LABELS).locator(".gl")).to_contain_text("the number is 4.")
    expect(tab.run(TO_DO, ANSWERS[TO_DO])).to_contain_text("✓")
    expect(tab.run(GAME, "input()")).to_contain_text("cannot ask you to type")
    tab.page.reload()
    tab.settle()
    expect(tab.cell(TO_DO)).to_contain_text("✓")

    with tab.page.expect_popup() as glossary:
        tab.page.get_by_role("link", name="glossary").click()
    expect(glossary.value.locator("h1")).to_contain_text("Glossary")
    tab.page.get_by_role("link", name="lesson 00").first.click()
    tab.page.wait_for_url(re.compile("00_start_here"))
    tab.settle()
    tab.run(0)
    reply = tab.run(1, "course_map()")
    expect(reply).to_contain_text(re.compile(r"2 of \d+ passed"))
    reply.get_by_role("link", name="Recursion").click()
    expect(tab.page.locator(".jp-Notebook h1")).to_contain_text("Recursion", timeout=PATIENCE)


def test_a_rebuilt_site_offers_its_new_lesson_and_one_lesson_can_be_reset(tab, site, tmp_path):
    tab.open(SPIDERS)
    tab.run(0)
    tab.run(1)
    tab.run(2, "open('notes.txt', 'w').write('eight legs')")
    tab.type(3, "mine = 1")
    tab.press("← All lessons")  # at once, before it has saved itself
    expect(tab.row("Lesson 40")).to_contain_text("✓ done")
    expect(tab.page.get_by_text("Get the new version")).to_have_count(0)

    catalogue = json.loads((site / "course" / "catalogue.json").read_bytes())
    notebook = json.loads((site / "files" / SPIDERS).read_bytes())
    page = next(page for page in catalogue["pages"] if page["path"] == SPIDERS)
    page["edition"] = notebook["metadata"]["gamelib"]["edition"] = "second"
    notebook["cells"][-1]["source"] = "new = 2"
    tab.server.replaced["course/catalogue.json"] = json.dumps(catalogue).encode()
    tab.server.replaced[f"files/{SPIDERS}"] = json.dumps(notebook).encode()
    tab.open(SPIDERS)
    expect(tab.page.locator("#course-bar")).to_contain_text("has a new version")
    expect(tab.cell(3)).to_contain_text("mine = 1")

    other = Tab(tab.page.context, tab.server)
    other.front()
    other.press("Get the new version: Lesson 40")
    other.press("Get it")
    expect(other.page.locator("#earlier")).to_contain_text("40_spiders (1).ipynb")
    expect(other.row("Lesson 40")).to_contain_text("✓ done")
    expect(tab.page.locator("#course-cover")).to_contain_text("changed in another tab")
    tab.press("Use it here")
    expect(tab.cell(3)).to_contain_text("new = 2", timeout=PATIENCE)
    tab.settle()
    assert stored(other) == {"earlier/40_spiders (1).ipynb": "mine = 1"}  # looking is not work
    expect(tab.run(3, "print(open('notes.txt').read())")).to_have_text("eight legs")

    tab.press("← All lessons")
    tab.press("Start again: Lesson 40")
    tab.press("Start again")
    expect(tab.page.locator("#earlier li")).to_have_count(2)
    expect(tab.row("Lesson 40")).not_to_contain_text("done")
    tab.press("Download my work")
    tab.page.get_by_label("Your name").fill("Sam")
    assert statuses(tab.download(tmp_path, "OK")) == {"Sam": {"legs": "passed"}}
    tab.page.get_by_role("link", name="40_spiders (1).ipynb").click()
    expect(tab.cell(3)).to_contain_text("mine = 1", timeout=PATIENCE)


def test_loading_never_loses_work_and_refuses_a_damaged_file(tab, tmp_path):
    news, dialog = tab.page.locator("#news"), tab.page.get_by_role("dialog")
    tab.front()
    tab.load(hand_in(tmp_path / "tuesday.zip", "tuesday", 6))
    expect(news).to_contain_text("Loaded 1 notebook")

    whole = hand_in(tmp_path / "friday.zip", "friday", 9).read_bytes()
    for damaged in (b"", whole[:-30], whole.replace(b"friday", b"fridey"), b"{}"):
        (tmp_path / "damaged.zip").write_bytes(damaged)
        tab.load(tmp_path / "damaged.zip")
        expect(dialog).to_contain_text("This file is damaged")
        tab.press("OK")
    for options, told, answer in (
        ({"version": 2}, "newer version of the course", "OK"),
        ({"learner": "Ben"}, "work of Zoë, and the file holds the work of Ben", "Cancel"),
    ):
        tab.load(hand_in(tmp_path / "other.zip", "other", 20, **options))
        expect(dialog).to_contain_text(told)
        tab.press(answer)
    expect(news).to_have_text("Nothing was loaded.")
    assert stored(tab) == {SPIDERS: "tuesday"}

    monday = hand_in(tmp_path / "monday.zip", "monday", 5)
    tab.load(monday)
    tab.press("Keep the newer work")
    expect(news).to_contain_text("The newer work here was kept.")
    assert stored(tab) == {SPIDERS: "tuesday", "earlier/40_spiders (1).ipynb": "monday"}
    tab.load(tmp_path / "friday.zip")
    expect(news).to_have_text("Loaded 1 notebook for Zoë.")
    assert stored(tab)[SPIDERS] == "friday"
    tab.load(monday)
    tab.press("Use the file's")
    expect(tab.page.locator("#earlier li")).to_have_count(3)
    before = stored(tab)
    assert before[SPIDERS] == "monday" and set(before.values()) == {"monday", "tuesday", "friday"}

    everything = tab.download(tmp_path, "Remove my work")
    tab.press("Remove it")
    expect(news).to_have_text("This browser now holds no work.")
    assert stored(tab) == {}
    tab.load(everything)
    expect(news).to_contain_text("Loaded 1 notebook")
    assert stored(tab) == before
    tab.row("Lesson 40").get_by_role("link").click()
    expect(tab.cell(0)).to_contain_text("An output", timeout=PATIENCE)
    tab.settle()
    assert tab.page.evaluate("window.trapped") is None


def test_work_that_cannot_be_saved_can_still_be_downloaded(tab, tmp_path):
    tab.open(SPIDERS)
    tab.run(0, OWN_CELLS[0].replace("(40)", "(40, 'Sam')"))
    tab.page.evaluate("""() => {
      IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };
    }""")
    tab.type(3, "precious = 1")
    expect(tab.page.locator("#course-bar")).to_contain_text("Not saved!")
    tab.page.locator(".jp-Dialog button").last.click()
    with zipfile.ZipFile(tab.download(tmp_path)) as archive:
        assert b"precious = 1" in archive.read(SPIDERS)


@pytest.mark.parametrize(
    "missing, told",
    [("runtime/course.zip", "Python did not start"), (f"files/{SPIDERS}", "did not arrive")],
)
def test_a_load_that_breaks_off_says_so(tab, missing, told):
    tab.server.replaced[missing] = None
    tab.go(f"notebooks/index.html?path={SPIDERS}")
    expect(tab.page.get_by_text(told)).to_be_visible(timeout=PATIENCE)
    tab.go("notebooks/index.html?path=41_flies.ipynb")
    expect(tab.page.get_by_text("There is no such lesson")).to_be_visible()


def test_a_game_by_touch_on_a_tablet(new_computer):
    tab = new_computer(TABLET)
    tab.front()
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tab.row("Lesson 1").get_by_role("link").tap()
    tab.settle()
    for index in (0, GAME):
        tab.cell(index).locator(".cm-line").first.tap()
        tab.page.get_by_role("button", name="Run this cell and advance").tap()
    tab.cell(GAME).get_by_role("button", name="Halve").tap()
    expect(tab.cell(GAME)).to_contain_text("Why: it")
    tab.page.get_by_role("button", name="← All lessons").tap()
    expect(tab.row("Lesson 1")).to_contain_text("begun")
