"""The class report: learners by exercises, the commonest mistakes, and a CSV."""

import csv
import io
from collections import Counter

from gamelib.classroom.handins import HandIns, Result
from gamelib.exercises.bank import LESSONS
from gamelib.pictures.shown import table

CAUTION = (
    "This is a guide for teaching, not a tamper-proof grade. It shows what was saved in each "
    "notebook, which a learner can edit. No code was run."
)


def as_text(found: HandIns) -> str:
    """The report for a terminal."""
    learners = sorted(found.results, key=str.casefold)
    parts = [f"{len(learners)} learners, {found.count} notebooks read."]
    for lesson in sorted(found.lessons):
        names = list(LESSONS[lesson])
        rows = [
            [_one_line(learner), *(_cell(found.results[learner].get(name)) for name in names)]
            for learner in learners
        ]
        passed = [
            sum(row[column] == "passed" for row in rows) for column in range(1, len(names) + 1)
        ]
        rows.append(["(passed)", *(f"{count} of {len(learners)}" for count in passed)])
        parts.append(f"Lesson {lesson:02}\n{table(['Learner', *names], rows)}")
    mistakes = Counter(
        (name, result.mistake, result.label)
        for results in found.results.values()
        for name, result in results.items()
        if result.status == "mistake"
    )
    if mistakes:
        rows = [[str(count), *map(_one_line, key)] for key, count in mistakes.most_common(10)]
        heads = ["Learners", "Exercise", "Mistake", "What it means"]
        parts.append(f"Commonest mistakes\n{table(heads, rows)}")
    if found.notes:
        parts.append("\n".join(["Files to look at", *map(_one_line, found.notes)]))
    return "\n\n".join([*parts, f"A dash means that no result was saved.\n{CAUTION}"])


def as_csv(found: HandIns) -> str:
    """One row for each learner, and one column for each exercise."""
    names = [name for lesson in sorted(found.lessons) for name in LESSONS[lesson]]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["learner", *names])
    for learner in sorted(found.results, key=str.casefold):
        cells = [learner, *(_cell(found.results[learner].get(name), "") for name in names)]
        # A spreadsheet would run a cell that starts with one of these as a formula.
        writer.writerow(["'" * c.lstrip().startswith(("=", "+", "-", "@")) + c for c in cells])
    return text.getvalue()


def _cell(result: Result | None, missing: str = "-") -> str:
    if result is None:
        return missing
    return result.mistake if result.status == "mistake" else result.status


def _one_line(text: str) -> str:
    """Show control characters, so that a name cannot break the table or steer the terminal."""
    return "".join(c if c.isprintable() or c > "\x9f" else repr(c)[1:-1] for c in text)
