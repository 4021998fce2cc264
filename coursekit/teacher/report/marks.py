"""What the class report counts: its columns, each learner's mark, and what to reteach."""

from collections import Counter
from dataclasses import dataclass

from coursekit.course import lesson_name
from coursekit.progress import Lesson
from coursekit.teacher.report.handins import HandIns
from coursekit.teacher.report.saved_work import Result, lesson_of_result
from coursekit.tutor.registry import exercises_of, load_checks
from coursekit.tutor.standing import credits

RULE = (
    "Everyone is marked out of all the lessons shown, without their stretches. Passing a "
    "warm-up's opening test passes that warm-up. Work that is unread or unmatched has no mark."
)


@dataclass
class Sheet:
    """One lesson's exercises, each with whether it is a stretch."""

    lesson: Lesson | None
    exercises: dict[str, bool]

    @property
    def title(self) -> str:
        if isinstance(self.lesson, int):
            return f"Lesson {self.lesson:02}"
        return "Other exercises" if self.lesson is None else lesson_name(self.lesson)

    @property
    def core(self) -> list[str]:
        return [name for name, stretch in self.exercises.items() if not stretch]

    def passed(self, results: dict[str, Result]) -> int:
        passes = {name for name, result in results.items() if result.status == "passed"}
        ways = {} if self.lesson is None else credits(self.lesson)
        return sum(not passes.isdisjoint(ways.get(name, [name])) for name in self.core)


@dataclass
class Trouble:
    """Of those who `tried` an exercise, the `stuck` have a mistake or opened the answer."""

    sheet: Sheet
    exercise: str
    tried: int
    stuck: int
    mistakes: Counter[str]


def sheets_of(found: HandIns) -> list[Sheet]:
    """Each lesson that anyone has a result in: all its own exercises, then a teacher's."""
    load_checks()
    sheets: dict[Lesson | None, Sheet] = {}
    for results in found.results.values():
        for name, result in results.items():
            if any(name in sheet.exercises for sheet in sheets.values()):
                continue
            lesson = lesson_of_result(name, result)
            if lesson not in sheets:
                listed = [] if lesson is None else exercises_of(lesson)
                sheets[lesson] = Sheet(lesson, {e.name: e.stretch for e in listed if e.file})
            sheets[lesson].exercises.setdefault(name, result.stretch)
    return sorted(sheets.values(), key=lambda sheet: sheet.title)


def mark_of(found: HandIns, learner: str, sheets: list[Sheet]) -> list[str]:
    """Passed, out of, and percent. Work that could not be read or matched has no mark, not 0."""
    out_of = sum(len(sheet.core) for sheet in sheets)
    if not out_of or not (found.results[learner] or learner in found.absent):
        return ["", str(out_of), ""]
    passed = sum(sheet.passed(found.results[learner]) for sheet in sheets)
    return [str(passed), str(out_of), str((200 * passed + out_of) // (2 * out_of))]


def troubles(found: HandIns, sheets: list[Sheet]) -> list[Trouble]:
    """The core exercises on which a quarter or more of those who tried are stuck, worst first."""
    worst = []
    for sheet in sheets:
        for name in sheet.core:
            results = [row[name] for row in found.results.values() if name in row]
            tried = [r for r in results if r.status in ("passed", "mistake") or r.help == "answer"]
            stuck = [r for r in tried if r.status == "mistake" or r.help == "answer"]
            if stuck and 4 * len(stuck) >= len(tried):
                labels = Counter(r.label or r.mistake for r in stuck if r.status == "mistake")
                worst.append(Trouble(sheet, name, len(tried), len(stuck), labels))
    return sorted(worst, key=lambda trouble: -trouble.stuck)
