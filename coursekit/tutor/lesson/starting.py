"""start_lesson: the first call of every lesson."""

from typing import Any

from coursekit import progress
from coursekit.course import VERSION, lesson_name, read_lesson
from coursekit.display import BLUE, Shown, notebook_shell, panel, paragraph, show
from coursekit.progress import Lesson
from coursekit.tutor.lesson.cells import guard_cells
from coursekit.tutor.lesson.new_kernel import RUN_ABOVE
from coursekit.tutor.lesson.short_errors import shorten_errors
from coursekit.tutor.lesson.standing import headings, standing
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
        return paragraph(self.greeting) + (panel(BLUE, paragraph(self.news)) if self.news else "")

    def bundle(self) -> dict[str, Any]:
        saved = {"version": 1, "lesson": self.lesson, "course": VERSION, "learner": self.name}
        return {**super().bundle(), LESSON_TYPE: saved}


def start_lesson(number: Any, name: Any = "") -> None:
    """Begin a lesson: remember its progress, and turn on short errors in this kernel."""
    lesson = read_lesson(number)
    learner = "" if name in (None, ...) else " ".join(tidy(str(name)).split())[:80]
    new_kernel = progress.lesson is None
    if new_kernel and (shell := notebook_shell()):
        shorten_errors(shell)
        guard_cells(shell)
    progress.open_lesson(lesson, learner)
    show(Welcome(lesson, progress.learner, _left_off(lesson) if new_kernel else ""))


def _left_off(lesson: Lesson) -> str:
    """For someone who is coming back: how far they got, and the way on."""
    found = standing(lesson)
    if found is None:
        return ""
    if not found.to_do:
        return f"Welcome back. You left off with {found}. The map in lesson 00 shows what is next."
    name = found.to_do[0]
    place = headings(lesson).get(name) or name
    return (
        f'Welcome back. You left off with {found}, and "{place}" to do next.\n'
        f"Click on that exercise's cell, and choose {RUN_ABOVE}."
    )
