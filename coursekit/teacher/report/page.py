"""The class report as one web page, to read or print. It has no scripts and loads nothing."""

from collections import Counter
from html import escape
from statistics import median

from coursekit.course import in_order
from coursekit.teacher.report.class_report import CAUTION, summary
from coursekit.teacher.report.handins import HandIns
from coursekit.teacher.report.marks import RULE, Sheet, mark_of, sheets_of, troubles
from coursekit.teacher.report.saved_work import Result
from coursekit.tutor.page import headings, title
from coursekit.tutor.registry import QUESTIONS
from coursekit.wording import some

SIGN = '<meta name="generator" content="gamelib report">'
_MOST_TROUBLES = 8
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 84em;
  margin: 1.5em auto; padding: 0 1em; print-color-adjust: exact }
h2 { margin: 1.5em 0 .3em; break-after: avoid }
p { margin: .4em 0 } li { overflow-wrap: anywhere } a { color: #0b5cad }
table { border-collapse: collapse; margin: .6em 0; font-size: 14px }
th, td { border: 1px solid #bbb; padding: 2px 6px; text-align: left }
tr { break-inside: avoid }
thead th { position: sticky; top: 0; background: #eee; vertical-align: bottom }
tbody th { font-weight: normal; min-width: 10em; overflow-wrap: anywhere }
.grid td, .grid thead th + th { text-align: center }
.all { background: #cfebd6 } .some { background: #fff3c4 } .none { background: #ffd9d5 }
small { color: #444; font-weight: normal }
@page { margin: 12mm }
@media print {
  body { font-size: 9pt; margin: 0; padding: 0 } table { font-size: 7.5pt }
  th, td { padding: 1px 3px } thead th { position: static }
  section { break-inside: avoid } a { color: inherit; text-decoration: none }
}
"""
_KEY = (
    "✓ passed. ✗ a mistake, with its name. ○ not yet. ? the course could not check it. "
    "– nothing saved. ×3 is three attempts. Help opened: H hints, L lines to put in order, "
    "A the worked answer."
)


def class_page(found: HandIns) -> str:
    """The class as a grid, what to reteach, the notes, and then each lesson."""
    order = list(in_order())
    sheets = sheets_of(found)
    sheets.sort(
        key=lambda sheet: order.index(sheet.lesson) if sheet.lesson in order else len(order)
    )
    parts = ["<h1>Class report</h1>", _say(summary(found)), _say(CAUTION)]
    if found.notes:
        things = some(len(found.notes), "thing")
        parts.append(f'<p><b><a href="#notes">{things} to look at</a></b> may change a mark.</p>')
    parts += [_overview(found, sheets), _reteach(found, sheets)]
    if found.notes:
        notes = "".join(f"<li>{escape(note)}</li>" for note in found.notes)
        parts.append(f'<h2 id="notes">Files to look at</h2><ul>{notes}</ul>')
    parts += [_lesson(found, sheet) for sheet in sheets]
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">{SIGN}<title>Class report</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<main>{''.join(parts)}</main></html>"
    )


def _overview(found: HandIns, sheets: list[Sheet]) -> str:
    heads = [
        f"{_link(sheet, sheet.title.split()[-1] if sheet.lesson is not None else 'Other')}"
        f"<br><small>of&nbsp;{len(sheet.core)}</small>"
        for sheet in sheets
    ]
    rows = []
    for learner, results in found.results.items():
        cells = []
        for sheet in sheets:
            passed = sheet.passed(results)
            shade = {0: "none", len(sheet.core): "all"}.get(passed, "some")
            saved = results.keys() & sheet.exercises.keys()
            cells.append(_cell(passed, shade) if saved else _cell("–"))
        passes, _, percent = mark_of(found, learner, sheets)
        opened = sum(result.help == "answer" for result in results.values())
        rows.append(_row(learner, *cells, *map(_cell, [passes, percent, opened or ""])))
    out_of = f"Passed<br><small>of&nbsp;{sum(len(sheet.core) for sheet in sheets)}</small>"
    grid = _table(["Learner", *heads, out_of, "%", "Answers<br>opened"], rows, "grid")
    words = (
        f"Exercises passed in each lesson. A dash means that nothing was saved. {RULE} "
        "Each lesson has its details below, with the predictions that were saved."
    )
    return f"<section><h2>The class</h2>{_say(words)}{grid}</section>"


def _reteach(found: HandIns, sheets: list[Sheet]) -> str:
    worst, rows = troubles(found, sheets), []
    for trouble in worst[:_MOST_TROUBLES]:
        lesson, place, guide = trouble.sheet.lesson, "", ""
        if lesson is not None and lesson in in_order():
            place, guide = headings(lesson).get(trouble.exercise, ""), guide_heading(trouble.sheet)
        where = f"{_link(trouble.sheet, trouble.sheet.title)}, {escape(place or trouble.exercise)}"
        common = "".join(f"{label} ({count})" for label, count in trouble.mistakes.most_common(1))
        cells = map(_cell, [f"{trouble.stuck}\xa0of\xa0{trouble.tried}", common, guide])
        rows.append(f"<tr><th>{where}</th>{''.join(cells)}</tr>")
    words = (
        "Stuck means that the last check found a mistake, or that the worked answer was opened. "
        f"A quarter or more of those who tried are stuck on {some(len(worst), 'exercise')}, "
        "not counting stretches."
    )
    if len(worst) > len(rows):
        words += f" These {len(rows)} hold up the most learners."
    heads = ["Exercise", "Stuck", "Commonest mistake", "Section of the teacher's guide"]
    return f"<section><h2>What to reteach</h2>{_say(words)}{_table(heads, rows)}</section>"


def guide_heading(sheet: Sheet) -> str:
    """A lesson's heading in the teacher's guide."""
    if sheet.lesson is None or sheet.lesson not in in_order():
        return sheet.title
    return f"{sheet.title.removeprefix('Lesson ')} {title(sheet.lesson)}"


def _lesson(found: HandIns, sheet: Sheet) -> str:
    work = {who: row for who, row in found.results.items() if row.keys() & sheet.exercises.keys()}
    heads = [
        escape(name).replace("_", "_<wbr>") + ("<br><small>stretch</small>" if stretch else "")
        for name, stretch in sheet.exercises.items()
    ]
    rows = [
        _row(who, *(_verdict(row.get(n)) for n in sheet.exercises)) for who, row in work.items()
    ]
    columns = [[row[name] for row in work.values() if name in row] for name in sheet.exercises]
    tries = [[result.attempts for result in column if result.attempts] for column in columns]
    totals: dict[str, list[int] | list[str]] = {
        f"Passed, of {len(work)}": [sum(r.status == "passed" for r in each) for each in columns],
        "Median attempts": [f"{median(each):g}" if each else "–" for each in tries],
        "Answers opened": [sum(r.help == "answer" for r in each) for each in columns],
    }
    rows += [_row(name, *map(_cell, cells), bold=True) for name, cells in totals.items()]
    missing = "; ".join(learner for learner in found.results if learner not in work)
    return (
        f'<section id="lesson-{sheet.lesson}"><h2>{escape(guide_heading(sheet))}</h2>'
        f"<p><small>{_KEY}</small></p>{_table(['Learner', *heads], rows, 'grid')}"
        f"{_say(f'Nothing saved from: {missing}.') if missing else ''}"
        f"{_predictions(found, sheet)}</section>"
    )


def _verdict(result: Result | None) -> str:
    if result is None:
        return _cell("–")
    sign = {"passed": "✓", "mistake": f"✗ {result.mistake}", "not yet": "○"}
    tries = f"×{result.attempts}" if result.attempts > 1 else ""
    helped = {"hints": "H", "lines": "L", "answer": "A"}.get(result.help, "")
    shade = {"passed": "all", "mistake": "none"}.get(result.status, "")
    return _cell(" ".join(filter(None, [sign.get(result.status, "?"), tries, helped])), shade)


def _predictions(found: HandIns, sheet: Sheet) -> str:
    choices: dict[str, Counter[str]] = {}
    for notebooks in found.notebooks.values():
        own = [notebook for notebook in notebooks if notebook.lesson == sheet.lesson]
        for name, choice in {n: c for each in own for n, c in each.predictions.items()}.items():
            choices.setdefault(name, Counter())[choice] += 1
    rows = []
    for name, question in QUESTIONS.items():
        if counts := choices.get(name):
            wrong = [f"{c} ({n})" for c, n in counts.most_common() if c != question.right]
            right = f"{counts[question.right]}\xa0of\xa0{counts.total()}"
            rows.append(_row(question.text, *map(_cell, [question.right, right, "; ".join(wrong)])))
    return _table(["Prediction", "Answer", "Right first time", "Other first choices"], rows)


def _link(sheet: Sheet, text: str) -> str:
    return f'<a href="#lesson-{sheet.lesson}">{escape(text)}</a>'


def _say(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _cell(value: object, shade: str = "") -> str:
    return f'<td class="{shade}">{escape(str(value))}</td>'


def _row(head: str, *cells: str, bold: bool = False) -> str:
    text = f"<b>{escape(head)}</b>" if bold else escape(head)
    return f'<tr><th scope="row">{text}</th>{"".join(cells)}</tr>'


def _table(heads: list[str], rows: list[str], kind: str = "") -> str:
    if not rows:
        return ""
    top = "".join(f'<th scope="col">{head}</th>' for head in heads)
    return f'<table class="{kind}"><thead><tr>{top}</tr></thead>{"".join(rows)}</table>'
