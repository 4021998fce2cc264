"""The class report as text, and as a CSV."""

import csv
import io
from collections import Counter

from coursekit.display import table
from coursekit.teacher.report.handins import HandIns
from coursekit.teacher.report.marks import RULE, mark_of, sheets_of
from coursekit.teacher.report.saved_work import Result
from coursekit.wording import some

CAUTION = (
    "This is a guide for teaching, not a tamper-proof grade. It shows what was saved in each "
    "notebook, which a learner can edit. No code was run."
)
HELP = {"lines": "the lines to put in order", "answer": "the worked answer"}
_MARKS = ["passed", "out_of", "percent"]


def summary(found: HandIns) -> str:
    """How much was read, and who has not handed in."""
    text = f"{some(len(found.results), 'learner')}, {some(found.count, 'notebook')} read."
    if found.ignored:
        text += f" Left out: {some(found.ignored, 'checkpoint or system file')}."
    if found.absent:
        text += f" Nothing found from: {'; '.join(found.absent)}."
    if found.unmatched:
        text += f" No sure match for: {'; '.join(found.unmatched)}."
    return one_line(text)


def class_table(found: HandIns) -> str:
    """The report for a terminal."""
    sheets, parts = sheets_of(found), [summary(found)]
    for sheet in sheets:
        names = list(sheet.exercises)
        rows = [[who, *(_cell(row.get(n)) for n in names)] for who, row in found.results.items()]
        passed = [sum(row[n + 1] == "passed" for row in rows) for n in range(len(names))]
        rows.append(["(passed)", *(f"{count} of {len(found.results)}" for count in passed)])
        parts.append(_titled(sheet.title, ["Learner", *names], rows))
    marks = [[learner, *mark_of(found, learner, sheets)] for learner in found.results]
    parts.append(_titled("Marks", ["Learner", "Passed", "Out of", "Percent"], marks) + f"\n{RULE}")
    mistakes = Counter(
        (name, result.mistake, result.label)
        for results in found.results.values()
        for name, result in results.items()
        if result.status == "mistake"
    )
    if mistakes:
        rows = [[str(count), *key] for key, count in mistakes.most_common(10)]
        heads = ["Learners", "Exercise", "Mistake", "What it means"]
        parts.append(_titled("Commonest mistakes", heads, rows))
    helped = [
        [learner, name, HELP[result.help]]
        for learner, results in found.results.items()
        for name, result in results.items()
        if result.help in HELP
    ]
    if helped:
        parts.append(_titled("Help used", ["Learner", "Exercise", "They opened"], helped))
    if found.notes:
        parts.append("\n".join(["Files to look at", *map(one_line, found.notes)]))
    return "\n\n".join([*parts, f"A dash means that no result was saved.\n{CAUTION}"])


def class_csv(found: HandIns) -> str:
    """One row for each learner: a column for each exercise, and then the mark."""
    sheets = sheets_of(found)
    names = [name for sheet in sheets for name in sheet.exercises]
    heads = [f"{name} (exercise)" if name in ["learner", *_MARKS] else name for name in names]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text, ["learner", *heads, *_MARKS]))
    for learner, results in found.results.items():
        cells = [learner, *(_cell(results.get(name), "") for name in names)]
        writer.writerow(map(as_text, cells + mark_of(found, learner, sheets)))
    return text.getvalue()


def _titled(title: str, heads: list[str], rows: list[list[str]]) -> str:
    heads, *rows = (list(map(one_line, row)) for row in [heads, *rows])
    return f"{title}\n{table(heads, rows)}"


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts with one of these as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _cell(result: Result | None, missing: str = "-") -> str:
    if result is None:
        return missing
    return result.mistake if result.status == "mistake" else result.status


def one_line(text: str) -> str:
    """Show control characters, so that a name cannot break the table or steer the terminal."""
    return "".join(
        c if c.isprintable() or c in "\xa0\u200c\u200d\u3000" else repr(c)[1:-1] for c in text
    )
