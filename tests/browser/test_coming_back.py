"""Stopping and going on another day, with real keys and clicks and JupyterLab's own settings."""

import re
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from coursekit.tutor.registry import find_question
from tests.browser import scenes
from tests.browser.lab import DEFAULTS, Lab, serve
from tests.browser.lesson_page import Lesson, LessonPage
from tests.browser.scenes import ONE
from tests.made_up_classes import read_notebook


class Sitting(LessonPage, Lab):
    def part(self, selector):
        """JupyterLab keeps the tabs that are behind in the page."""
        front = ".jp-NotebookPanel:not(.lm-mod-hidden, [style*=hidden], [aria-hidden=true])"
        return self.page.locator(f"{front} {selector}")

    def press(self, name):
        places = self.page.locator(".course-dialog").or_(self.part(":is(.course-bar, .jp-Cell)"))
        places.get_by_role("button", name=name, exact=True).last.click()

    def arrive_at(self, name):
        expect(self.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(name)
        expect(self.part(".course-controls button").first).to_be_visible()
        self.settle()

    def save(self):
        with self.page.expect_response(
            lambda r: r.request.method == "PUT" and "/contents/" in r.url
        ):
            self.page.keyboard.press("Control+s")


@contextmanager
def sitting(browser, home):
    with serve(home, sys.executable, DEFAULTS) as server:
        lab = Sitting(browser, *server)
        lab.open()
        yield lab
        lab.close()


@pytest.fixture(autouse=True)
def remembering(fresh_learner, monkeypatch):
    monkeypatch.delenv("GAMELIB_PROGRESS")


def test_two_learners_today_and_one_of_them_next_week(browser, tmp_path):
    game, question, labels = map(ONE.place_of, ("play", "predict", "label_numbers"))
    asked = find_question("going_first")
    wrong = next(choice for choice in asked.replies if choice != asked.right)
    with sitting(browser, tmp_path) as lab:
        lab.sign("Zoë")
        lab.run(Lesson("00").place_of("course_map")).get_by_role("link", name="Beat the").click()
        lab.arrive_at("01_beat_the_machine")
        expect(lab.run(0)).to_contain_text("Lesson 1 is ready, Zoë.")
        scenes.slips_lose_nothing(lab)
        lab.page.get_by_role("menuitem", name="File", exact=True).click()
        expect(lab.page.locator(".lm-Menu")).to_contain_text("Shut Down")
        expect(lab.page.locator(".lm-Menu")).not_to_contain_text("Revert")
        lab.page.keyboard.press("Escape")
        reply = lab.run(question)
        for choice in (wrong, asked.right):
            reply.get_by_role("button", name=choice, exact=True).click()
        reply = lab.run(labels)
        for number, word in enumerate(("Lost", "Won", "Lost", "Won")):
            reply.get_by_role("button", name=word).dblclick()
            expect(reply).to_contain_text(f"the number is {number + 1}.")
        lab.run(game).get_by_role("button", name="Halve").click()
        expect(lab.cell(game)).to_contain_text("Why: it")
        position = lab.cell(game).locator(".gb-table").text_content()
        lab.save()
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.part(".jp-Cell.jp-mod-active .gb-moves")).to_have_count(0)
        lab.cell(labels).get_by_role("button", name="Lost").click()  # it is still alive
        expect(lab.cell(labels)).to_contain_text("Look again at 4")
        assert lab.cell(game).locator(".gb-table").text_content() == position

        lab.part(".course-name").click()
        lab.press("I am someone else")
        lab.sign("Ben")
        expect(lab.part(".course-name")).to_have_text("Ben")
        expect(lab.part(".course-badge")).to_have_text("0 of 6, on exercise 1")
        lab.settle()
        scenes.it_is_made_for_reading(lab)
        scenes.translation_is_safe(lab, "Ben")
        lab.open("03_tic_tac_toe.ipynb")
        expect(lab.part(".course-name")).to_have_text("Zoë")
        scenes.leave_in_a_mess(lab)
        lab.save()

    with sitting(browser, tmp_path) as lab:
        lab.arrive_at("03_tic_tac_toe")
        expect(lab.cell(0).get_by_text("Lesson 3 is ready")).to_be_hidden()
        lab.press("Carry on")
        scenes.carried_on(lab)
        lab.save()
        results = read_notebook(lab.folder / "03_tic_tac_toe.ipynb").values()
        assert [(each.status, each.learner) for each in results] == [("passed", "Zoë")] * 5

        lab.open("01_beat_the_machine.ipynb")
        expect(lab.cell(game)).to_contain_text("Run this cell to use it.")
        expect(lab.cell(question)).to_contain_text(f'"{wrong}" ✗, then "{asked.right}" ✓')
        expect(lab.cell(labels)).to_contain_text("0 lost, 1 won, 2 lost, 3 won.")
        expect(lab.run(labels).locator(".gl")).to_contain_text("the number is 4.")  # with no press
        expect(lab.cell(question).locator(".gl-wrong")).to_have_text(wrong)
        assert lab.red_output() == []


def test_lesson_00_does_as_it_says(browser, tmp_path):
    start = Lesson("00")
    cells, exercise = start.cells, start.exercises["first_check"]
    with sitting(browser, tmp_path) as lab:
        lab.press("Cancel")
        expect(lab.run(0, cells[0].replace("(0)", "(0, name=Ada)"))).to_contain_text("quotes")
        expect(lab.run(0, cells[0].replace("(0)", '(0, name="Ada")'))).to_contain_text("ready, Ada")
        expect(lab.part(".course-name")).to_have_text("Ada")
        lab.type(exercise, cells[exercise].replace("...", "3"))
        lab.cell(exercise).evaluate("cell => cell.scrollIntoView({block: 'end'})")
        lab.page.keyboard.press("Control+Enter")
        reply = lab.cell(exercise).locator(".jp-OutputArea")
        expect(reply.get_by_role("button", name="Give me a hint")).to_be_in_viewport(ratio=0.9)
        reply.get_by_role("button", name="Give me a hint").click()
        expect(reply).to_contain_text("Hint 1 of 2")
        hinted = lab.run(exercise + 1, cells[exercise + 1].removeprefix("# "))
        expect(hinted).to_contain_text(re.compile("Hint 1 of 2.*First try a new idea"))
        expect(lab.run(start.place_of("how_to_stop"))).to_contain_text("Ctrl + S")
        expect(lab.part(".jp-Notebook")).not_to_contain_text(re.compile("Binder|website|browser"))
        sleep = start.place_of("time.sleep")
        reply = lab.run(sleep, "print('Waiting')\n" + cells[sleep].replace("(0)", "(10)"), False)
        expect(reply).to_contain_text("Waiting")
        lab.press("■ Stop")
        stopped = re.compile(r"Waiting\s*You stopped this cell. Nothing is lost.$")
        expect(reply).to_have_text(stopped, use_inner_text=True)
        with lab.page.expect_download() as download:
            lab.press("Download this lesson")  # which saves it first
        assert "squares = 3" in download.value.path().read_text(encoding="utf-8")
        lab.part(".jp-Notebook").get_by_role("link", name="the map").click()
        expect(lab.page.get_by_role("heading", name="The map")).to_be_in_viewport()
        lab.part(".jp-Notebook").get_by_role("link", name="glossary").click()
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
        lab.run(0)
        verdict = lab.run(1).get_by_text("✗ unbeatable")
        expect(verdict).to_be_attached()
        lab.page.wait_for_timeout(500)  # for any scrolling to happen
        expect(verdict).to_be_in_viewport()
