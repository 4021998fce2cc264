"""tally: how a lesson's exercises stand."""

from typing import Any

from coursekit import progress
from coursekit.course import lesson_name, read_lesson
from coursekit.display import Block, Shown, paragraph, table
from coursekit.progress import Lesson
from coursekit.tutor.page import headings, label
from coursekit.tutor.records import Record, record_of
from coursekit.tutor.registry import EXERCISES, Exercise, exercises_of
from coursekit.tutor.standing import credits
from gamelib.game import GameError

_HELP = {"lines": " (with the lines to put in order)", "answer": " (with the worked answer)"}


def tally(lesson: Any = None) -> Shown:
    """How a lesson's exercises stood when they were last checked. With no number, this lesson's."""
    lesson = progress.lesson if lesson is None else read_lesson(lesson)
    exercises = _listed(lesson)
    if not exercises:
        raise GameError("That lesson has no exercises. Give a lesson's number, as in tally(7).")
    records = {each.name: record_of(each.name, each.lesson) for each in exercises}
    passes = [name for name, record in records.items() if record.status == "passed"]
    ways = {} if lesson is None else credits(lesson)
    earned = {name: any(way in passes for way in ways.get(name, [name])) for name in records}
    place = {name: index for index, name in enumerate(headings(lesson))}
    rows = []
    for each in sorted(exercises, key=lambda each: place.get(each.name, len(place))):
        name = label(each.name, lesson)
        is_skipped = earned[each.name] and each.name not in passes
        result = "✓ by the test at the top" if is_skipped else _result(records[each.name])
        rows.append(
            [f"{name} (stretch)" if each.stretch and "Stretch" not in name else name, result]
        )
    core = [earned[each.name] for each in exercises if not each.stretch]
    extra = [earned[each.name] for each in exercises if each.stretch]
    title = "Your exercises" if lesson is None else lesson_name(lesson)
    heading = f"{title}: {sum(core)} of {len(core)} passed."
    if extra:
        heading += f" Stretch: {sum(extra)} of {len(extra)}."
    listing = table(["Exercise", "Result"], rows)
    return Block(f"<b>{paragraph(heading)}</b>{listing.html()}", f"{heading}\n{listing}")


def _listed(lesson: Lesson | None) -> list[Exercise]:
    exercises = [] if lesson is None else exercises_of(lesson)
    return exercises + [each for each in EXERCISES.values() if each.lesson is None]


def _result(record: Record) -> str:
    if record.status == "passed":
        return f"✓ passed{_HELP.get(record.help, '')}"
    if record.status == "mistake":
        return f"✗ {record.label}"
    return f"○ {record.status or 'not checked'}"
