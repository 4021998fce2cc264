"""start_lesson: the first call of every lesson."""

import builtins
from pathlib import Path
from typing import Any

from coursekit import progress
from coursekit.course import VERSION, lesson_name, place, read_lesson
from coursekit.display import (
    BLUE,
    Shown,
    is_catching_up,
    notebook_shell,
    panel,
    prose,
    show,
    verbatim,
)
from coursekit.progress import Lesson
from coursekit.tutor.lesson.after_errors import help_after_errors
from coursekit.tutor.lesson.cells import guard_cells
from coursekit.tutor.lesson.short_errors import shorten_errors
from coursekit.tutor.page import headings
from coursekit.tutor.standing import standing
from gamelib.game import GameError
from gamelib.inputs.typed import tidy

LESSON_TYPE = "application/vnd.gamelib.lesson+json"


class Welcome(Shown):
    """The first output of a lesson. It saves the lesson, the course's version and the name."""

    def __init__(self, lesson: Lesson, name: str, news: str = "") -> None:
        self.lesson, self.name, self.news = lesson, name, news
        self.greeting = f"{lesson_name(lesson)} is ready{f', {name}' if name else ''}."

    def __str__(self) -> str:
        return f"{self.greeting}\n{self.news}".strip()

    def html(self) -> str:
        name = f", {verbatim(self.name)}" if self.name else ""
        greeting = f"<div>{lesson_name(self.lesson)} is ready{name}.</div>"
        return greeting + (panel(BLUE, prose(self.news)) if self.news else "")

    def bundle(self) -> dict[str, Any]:
        saved = {"version": 1, "lesson": self.lesson, "course": VERSION, "learner": self.name}
        return {**super().bundle(), LESSON_TYPE: saved}


def start_lesson(number: Any, name: Any = "") -> None:
    """Begin a lesson: remember its progress, and turn on short errors in this kernel."""
    lesson = read_lesson(number)
    learner = "" if name in (None, ...) else " ".join(tidy(str(name)).split())[:80]
    last = progress.name_in(Path.cwd())
    is_someone_else = bool(learner and last) and not progress.is_same(learner, last)
    if is_someone_else and place() == "site":
        raise GameError(
            f"This work belongs to {last}. If you are {learner}, press the name at the top of the "
            "page, and choose I am someone else. If not, take the name out of this cell."
        )
    new_kernel = progress.lesson is None
    if new_kernel and (shell := notebook_shell()):
        shorten_errors(shell)
        guard_cells(shell)
        help_after_errors(shell)
        shell.events.register("pre_run_cell", _never_wait_unseen)
    progress.open_lesson(lesson, learner)
    news = [_left_off(lesson) if new_kernel or is_someone_else else ""]
    if is_someone_else:
        news.append(f"The ticks of {last} are kept. They come back when that name is typed here.")
    elif place() and lesson == 0:
        news.append("The name at the top shows whose work this is. If it is not you, press it.")
    elif not progress.learner and not place():
        call = f'start_lesson({lesson!r}, name="Ada")'.replace("'", '"')
        news.append(f"To put your name on your work, write it in this cell, as in `{call}`.")
    show(Welcome(lesson, progress.learner, "\n".join(filter(None, news))))


def _left_off(lesson: Lesson) -> str:
    """For someone who is coming back: how far they got, and with no Carry on button, the way on."""
    found = standing(lesson)
    if found is None:
        return ""
    if place() or not found.to_do:
        return f"Welcome back. You left off with {found}."
    name = found.to_do[0]
    return (
        f'Welcome back. You left off with {found}, and "{headings(lesson).get(name) or name}" to '
        "do next.\nClick on that exercise's cell, and run all the cells above it."
    )


def _never_wait_unseen(_: Any) -> None:
    """The kernel puts its own `input` back for the next cell."""

    def refuse(*_: Any) -> str:
        raise GameError("This cell asks you to type. Run it yourself when you want it.")

    if is_catching_up():
        builtins.input = refuse
