"""How far a learner has got in a lesson, by what is remembered of it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from coursekit import progress
from coursekit.course import course_folder, in_order
from coursekit.progress import Lesson
from coursekit.tutor.records import Record
from coursekit.tutor.registry import exercises_of


@dataclass
class Standing:
    """Stretches are not counted. `to_do` is in the order of the page."""

    passed: int
    to_do: list[str]

    def __str__(self) -> str:
        return f"{self.passed} of {self.passed + len(self.to_do)} passed"


def standing(lesson: Lesson) -> Standing | None:
    """None if no exercise of the lesson has been tried."""
    current = lesson == progress.lesson
    kept = progress.of_lesson(lesson) if current else progress.stored(lesson, Path.cwd())
    records = {name: Record.read(each) for name, each in kept.get("exercises", {}).items()}
    if not any(each.attempts or each.status == "passed" for each in records.values()):
        return None
    core = [each.name for each in exercises_of(lesson) if not each.stretch]
    if isinstance(lesson, str) and core:  # a warm-up opens with a test, and a pass skips the rest
        opening = exercises_of(lesson)[0].name
        if records.get(opening, Record()).status == "passed":
            return Standing(1, [])
    to_do = [name for name in core if records.get(name, Record()).status != "passed"]
    place = {name: index for index, name in enumerate(headings(lesson))}
    to_do.sort(key=lambda name: place.get(name, len(place)))
    return Standing(len(core) - len(to_do), to_do) if core else None


def title(lesson: Lesson) -> str:
    """A lesson's title, without its number."""
    return _cells(lesson)[0][1].splitlines()[0].lstrip("# ").split(" · ", 1)[-1]


def headings(lesson: Lesson) -> dict[str, str]:
    """Each exercise on a lesson's page, with the heading above it."""
    found: dict[str, str] = {}
    heading = ""
    for kind, source in _cells(lesson):
        if kind == "markdown":
            heading = [heading, *re.findall(r"^#+ +(.*)", source, re.M)][-1].replace("`", "")
        else:
            found |= dict.fromkeys(re.findall(r'^check\("(\w+)"', source, re.M), heading)
    return found


def _cells(lesson: Lesson) -> list[tuple[str, str]]:
    page = in_order().get(lesson)
    cells = json.loads((course_folder() / page).read_bytes())["cells"] if page else []
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
