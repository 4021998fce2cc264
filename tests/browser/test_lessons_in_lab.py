"""Learners' copies in real JupyterLab. Every page also runs in a kernel, and on the site."""

import re

import pytest
from playwright.sync_api import expect

import gamelib
from coursekit.progress import correct_name
from tests.lessons.tools import PATHS, SOLUTIONS, code, exercise_names, learners
from tests.made_up_classes import read_notebook


def pages_with_every_call():
    """A few pages that between them make every call to the course kit that any page makes."""
    kit = {name for names in gamelib._LATER.values() for name in names}
    calls = {n: kit & set(re.findall(r"(\w+)\(", "\n".join(code(learners(n))))) for n in PATHS}
    left = set().union(*calls.values())
    while left:
        lesson = max(calls, key=lambda each: len(calls[each] & left))
        left -= calls[lesson]
        yield PATHS[lesson].relative_to(SOLUTIONS).as_posix()


@pytest.mark.parametrize("name", list(pages_with_every_call()))
def test_a_lesson_runs_with_no_red_output(lab, name, monkeypatch):
    monkeypatch.delenv("GAMELIB_PROGRESS")
    correct_name(lab.folder, "Sam")
    lab.show(name)
    expect(lab.page.locator(".course-badge")).not_to_be_empty()
    lab.run_all()
    expect(lab.page.get_by_text(re.compile(r": \d+ of \d+ passed\.")).last).to_be_attached()
    expect(lab.page.locator(".gl").first).to_be_attached()
    assert lab.red_output() == []
    assert lab.page.locator(".gl .gl-status", has_text="✗").all_text_contents() == []
    lab.command("docmanager:save")
    assert "widget-view" not in (lab.folder / name).read_text(encoding="utf-8")
    assert list(read_notebook(lab.folder / name)) == list(exercise_names(name))
