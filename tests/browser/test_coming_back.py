"""Stopping and going on another day, with real keys and clicks and JupyterLab's own settings."""

import re
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from coursekit.tutor.registry import find_question
from tests.browser.lab import DEFAULTS, READY, Lab, serve
from tests.lessons.tools import CHECK, code, learners, solution

RUN_ABOVE = "Run All Above Selected Cell"


@contextmanager
def sitting(browser, home):
    with serve(home, sys.executable, DEFAULTS) as server:
        lab = Lab(browser, *server)
        lab.open()
        yield lab
        lab.close()


@pytest.fixture(autouse=True)
def remembering(fresh_learner, monkeypatch):
    monkeypatch.delenv("GAMELIB_PROGRESS")


def page_of(lab):
    return lab.page.locator("#" + lab.page.evaluate("jupyterapp.shell.currentWidget.id"))


def arrive_at(lab, name):
    expect(lab.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(name)
    lab.page.wait_for_function(READY)


def cell(lab, index):
    return page_of(lab).locator(".jp-CodeCell").nth(index)


def select(lab, index):
    cell(lab, index).scroll_into_view_if_needed()
    cell(lab, index).locator(".cm-line").first.click()


def run(lab, index, typed=None, wait=True):
    select(lab, index)
    if typed:
        lab.page.keyboard.press("Control+a")
        lab.page.keyboard.insert_text(typed)
    lab.page.keyboard.press("Shift+Enter")
    if wait:
        expect(cell(lab, index).locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))
        lab.page.wait_for_function(READY)
    return cell(lab, index).locator(".jp-OutputArea")


def choose(lab, menu, item):
    lab.page.get_by_role("menuitem", name=menu, exact=True).click()
    lab.page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def save(lab):
    with lab.page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        lab.page.keyboard.press("Control+s")


def test_half_a_lesson_today_and_the_rest_next_week(browser, tmp_path):
    cells, answers = code(learners("01")), code(solution("01"))
    game, question, labels, tally = (
        next(n for n, source in enumerate(cells) if re.search(rf"(?m)^{name}\(", source))
        for name in ("play", "predict", "label_numbers", "tally")
    )
    done, to_do, *_ = (n for n, source in enumerate(cells) if CHECK.search(source))
    asked = find_question(re.search(r'predict\("(\w+)"', cells[question])[1])
    wrong = next(choice for choice in asked.replies if choice != asked.right)

    with sitting(browser, tmp_path) as lab:
        arrive_at(lab, "00_start_here")
        run(lab, 0, code(learners("00"))[0].replace('name=""', 'name="Zoë"'))
        expect(run(lab, 7)).to_contain_text("Next: Lesson 0")
        cell(lab, 7).get_by_role("link", name="Beat the machine").click()
        arrive_at(lab, "01_beat_the_machine")
        expect(run(lab, 0)).to_contain_text("Lesson 1 is ready, Zoë.")
        for index in sorted([game, question, labels, done]):
            run(lab, index, answers[index] if index == done else None)
        expect(cell(lab, done)).to_contain_text("✓")
        for choice in (wrong, asked.right):
            cell(lab, question).get_by_role("button", name=choice, exact=True).click()
        for number, word in enumerate(("Lost", "Won", "Lost", "Won")):
            cell(lab, labels).get_by_role("button", name=word).dblclick()
            expect(cell(lab, labels)).to_contain_text(f"the number is {number + 1}.")
        cell(lab, game).get_by_role("button", name="Halve").click()
        expect(cell(lab, game)).to_contain_text("Why: it")
        position = cell(lab, game).locator(".gb-table").text_content()
        save(lab)
        lab.page.keyboard.press("Shift+Enter")
        expect(page_of(lab).locator(".jp-Cell.jp-mod-active .gb-moves")).to_have_count(0)
        cell(lab, labels).get_by_role("button", name="Lost").click()  # it is still alive
        expect(cell(lab, labels)).to_contain_text("Look again at 4")
        assert cell(lab, game).locator(".gb-table").text_content() == position

    with sitting(browser, tmp_path) as lab:
        arrive_at(lab, "01_beat_the_machine")
        expect(cell(lab, game)).to_contain_text("Run this cell to use it.")
        expect(cell(lab, question)).to_contain_text(f'"{wrong}" ✗, then "{asked.right}" ✓')
        expect(cell(lab, labels)).to_contain_text("0 lost, 1 won, 2 lost, 3 won.")
        expect(page_of(lab)).not_to_contain_text("model not found")
        reply = run(lab, to_do)
        expect(reply).to_contain_text(f"Run → {RUN_ABOVE}")
        expect(reply).not_to_contain_text("NameError")
        choose(lab, "Run", RUN_ABOVE)
        expect(reply).to_contain_text("not yet")
        expect(cell(lab, 0)).to_contain_text(re.compile("Zoë.*You left off with 1 of", re.S))
        expect(run(lab, labels).locator(".gl")).to_contain_text("the number is 4.")
        expect(run(lab, question).locator(".gl-wrong")).to_have_text(wrong)
        expect(run(lab, to_do, answers[to_do])).to_contain_text("✓")
        expect(run(lab, tally)).to_contain_text("Lesson 1: 2 of")
        assert lab.red_output() == []


def test_lesson_00_does_as_it_says(browser, tmp_path):
    cells = code(learners("00"))
    with sitting(browser, tmp_path) as lab:
        reply = run(lab, 0, cells[0].replace('name=""', "name=Ada"))
        expect(reply).to_contain_text("quotes")
        expect(reply).not_to_contain_text(RUN_ABOVE)
        run(lab, 0, cells[0])
        reply = run(lab, 4, cells[4].replace("...", "3"))
        reply.get_by_role("button", name="Give me a hint").click()
        expect(reply).to_contain_text("Hint 1 of 2")
        expect(run(lab, 5, cells[5].removeprefix("# "))).to_contain_text("Hint 2 of 2")
        reply = run(lab, 6, "print('Waiting')\n" + cells[6].replace("(0)", "(10)"), wait=False)
        expect(reply).to_contain_text("Waiting")
        lab.page.get_by_role("button", name="Interrupt the kernel").click()
        expect(reply).to_have_text(
            re.compile(r"Waiting\s*You stopped this cell. Nothing is lost.$")
        )
        save(lab)
        with lab.page.expect_download() as download:
            choose(lab, "File", "Download")
        assert "squares = 3" in download.value.path().read_text(encoding="utf-8")
        page_of(lab).get_by_role("link", name="the map").click()
        expect(page_of(lab).get_by_role("heading", name="The map")).to_be_in_viewport()
        page_of(lab).get_by_role("link", name="glossary").click()
        expect(lab.page.locator(".jp-MarkdownViewer h1")).to_contain_text("Glossary")


def test_a_tall_reply_keeps_its_verdict_in_sight_with_no_widget_on_the_page(browser, tmp_path):
    tall = (
        "import time; time.sleep(1)\n"
        'check("unbeatable", [win, block, centre, corner])'  # it shows a whole game that is lost
    )
    words = nbformat.v4.new_markdown_cell
    cells = [nbformat.v4.new_code_cell("from gamelib import *"), words("Above.\n\n" * 40)]
    cells += [nbformat.v4.new_code_cell(tall), *(words("Below.\n\n" * 5) for _ in range(9))]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with sitting(browser, tmp_path) as lab:
        nbformat.write(notebook, lab.folder / "tall.ipynb")
        lab.open("tall.ipynb")
        run(lab, 0)
        verdict = run(lab, 1).get_by_text("✗ unbeatable")
        expect(verdict).to_be_attached()
        lab.page.wait_for_timeout(500)  # for any scrolling to happen
        expect(verdict).to_be_in_viewport()
