"""check and tally."""

import difflib
import re
from dataclasses import replace
from typing import Any

from gamelib.exercises.bank import EXERCISES, LESSONS
from gamelib.exercises.judges import calls_another
from gamelib.exercises.report import Report, not_yet
from gamelib.game import GameError, brief
from gamelib.games.reading import whole_number
from gamelib.pictures.shown import Block, Shown, paragraph, table
from gamelib.watching.gaps import find_gap

_latest: dict[str, Report] = {}


def check(name: str, answer: Any) -> Report:
    """Check the answer to an exercise. A wrong answer gets a report, never an error."""
    key = re.sub(r"[\s-]+", "_", str(name).strip().lower()).replace("alpha_beta", "alphabeta")
    if key not in EXERCISES:
        near = difflib.get_close_matches(key, EXERCISES, n=1) or ["minimax"]
        raise GameError(
            f"There is no exercise called {brief(name)}. The name comes first, in quotes, "
            f'as in check("{near[0]}", your_answer).'
        )
    try:
        report = not_yet() if answer is ... or answer is None else EXERCISES[key](answer)
    except GameError as error:
        report = Report("crash", "it could not be checked", str(error))
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        evidence = f"{brief(answer)} is not, or does not give, what this exercise asks for."
        report = Report("return-shape", "the answer has the wrong shape", evidence)
    if report.status == "mistake" and (warning := calls_another(answer)):
        report = replace(report, nudge=f"{report.nudge}\n{warning}".strip())
    if not report.passed and (gap := find_gap(answer)):
        report = not_yet(gap)
    _latest[key] = replace(report, exercise=key)
    return _latest[key]


def tally(lesson: int) -> Shown:
    """How a lesson's exercises stood when they were last checked."""
    lesson = whole_number(lesson, "The lesson", "tally(7)", most=len(LESSONS) - 1)
    rows = []
    for name in LESSONS[lesson]:
        report = _latest.get(name)
        result = "○ not checked" if report is None else report.heading().replace(f"{name}: ", "")
        rows.append([name, result])
    passed = sum(result.startswith("✓") for _, result in rows)
    heading = f"Lesson {lesson}: {passed} of {len(rows)} passed."
    listing = table(["Exercise", "Result"], rows)
    return Block(f"<b>{paragraph(heading)}</b>{listing.html()}", f"{heading}\n{listing}")
