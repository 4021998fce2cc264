"""Where the course's own files are: the lessons, the warm-ups, and their checks."""

import os
import re
from pathlib import Path
from typing import Any

from coursekit.progress import Lesson
from gamelib.game import GameError
from gamelib.inputs.typed import whole_number

VERSION = "1.1.0"
PACKAGE = Path(__file__).resolve().parent
_COMES_BEFORE = {"A": 2, "B": 2, "C": 5, "D": 10}  # each warm-up, and the lesson that needs it


def course_folder() -> Path:
    """The learner's copies are inside the package when installed, and beside it in a clone."""
    for folder in (PACKAGE / "lessons", PACKAGE.parent / "notebooks"):
        if (folder / "checks").is_dir():
            return folder
    raise GameError("The lessons are missing from this copy of the course. Install it again.")


def place() -> str:
    """Where this kernel runs: "site", "lab" for a JupyterLab with the course's bar, or else ""."""
    named = os.environ.get("COURSE_PLACE", "")
    return named if named in ("site", "lab") else ""


def lessons() -> list[Path]:
    """The learner's copies of the numbered lessons, in order."""
    return sorted(course_folder().glob("[0-9][0-9]_*.ipynb"))


def warm_ups() -> list[Path]:
    """The learner's copies of the warm-ups, in order."""
    return sorted(course_folder().glob("warm-ups/[A-Z]_*.ipynb"))


def in_order() -> dict[Lesson, Path]:
    """Every lesson and warm-up in the order of study, with its path inside the course's folder."""
    pages = {
        read_lesson(path.name.split("_")[0]): path.relative_to(course_folder())
        for path in warm_ups() + lessons()
    }
    order = sorted(pages, key=lambda n: n if isinstance(n, int) else _COMES_BEFORE.get(n, 100))
    return {lesson: pages[lesson] for lesson in order}


def lesson_of(path: Path) -> Lesson | None:
    """The number or letter that a file's name starts with."""
    found = re.match(r"(\d\d|[A-Z])_", path.name)
    return read_lesson(found[1]) if found else None


def read_lesson(typed: Any) -> Lesson:
    """A lesson's number, or a warm-up's letter."""
    if isinstance(typed, str) and re.fullmatch("[A-Za-z]", typed.strip()):
        return typed.strip().upper()
    return whole_number(typed, "The lesson", '7, or "A" for a warm-up', most=99)


def lesson_name(lesson: Lesson) -> str:
    """Lesson 7, or Warm-up A."""
    return f"Lesson {lesson}" if isinstance(lesson, int) else f"Warm-up {lesson}"
