"""What a learner does on a lesson's page, which is the same on the site and in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.lessons.tools import CHECK, code, learners, solution

PATIENCE = 120_000
READY = """() => {
  const panel = window.jupyterapp?.shell.currentWidget;
  const state = document.querySelector('.course-state')?.textContent ?? '';
  const isOpen = document.getElementById('course-cover')?.hidden ?? true;
  return panel?.sessionContext?.session?.kernel?.status === 'idle'
    && isOpen && /^(Saved)?$/.test(state)
    && !panel.content.widgets.some(cell => cell.model.executionState === 'running');
}"""
SOURCES = "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.sharedModel.source)"


class LessonPage:
    """Subclasses set `page`."""

    def settle(self):
        """Wait until Python is idle and all is saved."""
        self.page.wait_for_function(READY, polling=50, timeout=PATIENCE)

    def part(self, selector):
        return self.page.locator(selector)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def sign(self, name):
        self.page.get_by_role("textbox", name="Your name").fill(name)
        self.press("OK")

    def cell(self, index):
        return self.part(".jp-CodeCell").nth(index)

    def sources(self):
        return self.page.evaluate(SOURCES)

    def type(self, index, text=None):
        self.cell(index).scroll_into_view_if_needed()
        self.cell(index).locator(".cm-line").first.click()
        if text:
            self.page.keyboard.press("Control+a")
            self.page.keyboard.insert_text(text)

    def run(self, index, text=None, wait=True):
        """Run a code cell by the keyboard, and return its output."""
        self.type(index, text)
        prompt = self.cell(index).locator(".jp-InputPrompt")
        prompt.evaluate("""prompt => {
          delete prompt.dataset.ran;
          const seen = new MutationObserver(() => (prompt.dataset.ran = 'yes'));
          seen.observe(prompt, {childList: true});
        }""")
        self.page.keyboard.press("Shift+Enter")
        if wait:
            expect(prompt).to_have_attribute("data-ran", "yes", timeout=PATIENCE)
            expect(prompt).to_have_text(re.compile(r"\[\d"), timeout=PATIENCE)
            self.settle()
        return self.cell(index).locator(".jp-OutputArea")


class Lesson:
    """A lesson's code cells and their answers, with the place of each exercise among them."""

    def __init__(self, name):
        self.cells = code(learners(name))
        markers = re.compile(r"(?m)^ *#+ (BEGIN|END|Learners see).*\n")
        self.answers = [markers.sub("", source) for source in code(solution(name))]
        found = ((CHECK.search(source), place) for place, source in enumerate(self.cells))
        self.exercises = {match[1]: place for match, place in found if match}

    def place_of(self, call):
        return next(
            n for n, source in enumerate(self.cells) if re.search(rf"(?m)^{call}\(", source)
        )

    def solve(self, tab, *names):
        for place in map(self.exercises.get, names):
            expect(tab.run(place, self.answers[place])).to_contain_text("✓")
