"""Reads what is saved in one notebook. It never runs the notebook's code."""

import html
import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from coursekit.course import read_lesson
from coursekit.progress import Lesson
from coursekit.tutor.lesson.starting import LESSON_TYPE
from coursekit.tutor.page import CHECK
from coursekit.tutor.registry import EXERCISES, exercise_key, load_checks
from coursekit.tutor.report import SAVED_TYPE, SAVED_VERSION, STATUSES
from gamelib.game import GameError

NEWER = "was saved by a newer version of the course. Update yours to read it."
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)  # from bad JSON


@dataclass
class Result:
    """One saved verdict. `status` is one of STATUSES. Version 1 has only the first three fields."""

    status: str
    mistake: str = ""
    label: str = ""
    help: str = "none"
    lesson: Lesson | None = None
    time: str = ""
    attempts: int = 0
    stretch: bool = False
    learner: str = ""
    bot: Any = None  # a pass of lesson 11's class_bot holds the bot, for the tournament


@dataclass
class Notebook:
    """`shown` says where it is, and `learner` is the name given to `start_lesson`."""

    shown: str
    code: list[str] = field(default_factory=list)
    lesson: Lesson | None = None
    learner: str = ""
    results: dict[str, Result] = field(default_factory=dict)
    predictions: dict[str, str] = field(default_factory=dict)  # each question's first choice
    unsure: list[str] = field(default_factory=list)  # results that disagree, and have no times

    @property
    def time(self) -> str:
        """When its last check ran, if that is known."""
        return max((result.time for result in self.results.values()), default="")


def open_notebook(raw: bytes, shown: str) -> Notebook:
    """A notebook with the latest result of each exercise, or an error to follow its name."""
    notebook = Notebook(shown)
    try:
        cells = [c for c in _parse(raw)["cells"] if isinstance(c, dict)]
        cells = [cell for cell in cells if cell.get("cell_type", "code") == "code"]
        notebook.code = ["".join(cell.get("source") or "") for cell in cells]
        ordered = sorted(cells, key=lambda cell: cell.get("execution_count") or 0)
        saved = [pair for cell in ordered for pair in _read_cell(cell, notebook)]
    except GameError:
        raise
    except MISSHAPEN:
        raise GameError("is broken, or is not a notebook. Ask for it again.") from None
    saved.sort(key=lambda pair: pair[1].time)
    notebook.results |= saved
    for name, result in saved:
        counted = notebook.results[name]
        if not counted.time and counted.status != result.status and name not in notebook.unsure:
            notebook.unsure.append(name)
        notebook.learner = result.learner or notebook.learner
    if notebook.lesson is None:
        notebook.lesson = _lesson(notebook)
    return notebook


def lesson_of_result(name: str, result: Result) -> Lesson | None:
    """The course knows where its own exercises belong. A teacher's own say so themselves."""
    known = EXERCISES.get(name)
    return known.lesson if known and known.file else result.lesson


def _parse(raw: bytes) -> Any:
    try:
        return json.loads(raw)
    except UnicodeDecodeError:  # saved again by an old Windows editor
        return json.loads(raw.decode("cp1252", errors="replace"))


def _read_cell(cell: dict[str, Any], notebook: Notebook) -> list[tuple[str, Result]]:
    """Give a cell's verdicts, and note the rest of what it shows in the notebook."""
    source, saved = "".join(cell.get("source") or ""), []
    for output in cell.get("outputs") or ():
        data = output.get("data", {})
        if data.get(SAVED_TYPE):
            saved.append(_result(data[SAVED_TYPE]))
        if record := data.get(LESSON_TYPE):
            notebook.lesson = _as_lesson(record.get("lesson"))
            notebook.learner = clean_text(record.get("learner"))
        if output.get("output_type") == "error":  # a verdict from any cell replaces these
            for name in CHECK.findall(source):
                notebook.results[exercise_key(name)] = _stopped(str(output.get("ename")))
        if asked := re.search(r"""\bpredict\(\s*["']([\w -]+)""", source):
            still = html.unescape(re.sub("<[^<>]*>", "", "".join(data.get("text/html", ""))))
            if chosen := re.search(r'you had chosen "(.{1,300}?)" [✓✗]', still):
                notebook.predictions[exercise_key(asked[1])] = clean_text(chosen[1])
    return saved


def _stopped(error: str) -> Result:
    if re.search("Syntax|Indentation|TabError", error):
        return Result("mistake", "syntax-error", "Python cannot read the cell")
    return Result("mistake", "cell-error", "the cell stops before its check")


def _result(saved: dict[str, Any]) -> tuple[str, Result]:
    if saved["version"] > SAVED_VERSION:
        raise GameError(NEWER)
    if saved["status"] not in STATUSES or not isinstance(saved["exercise"], str):
        raise ValueError(saved["status"])
    attempts = saved.get("attempts", 0)
    return clean_text(saved["exercise"]), Result(
        saved["status"],
        clean_text(saved.get("mistake")),
        clean_text(saved.get("label")),
        clean_text(saved.get("help")) or "none",
        _as_lesson(saved.get("lesson")),
        clean_text(saved.get("time")),
        int(attempts) if type(attempts) in (int, float) and 0 < attempts < 10**6 else 0,
        saved.get("stretch") is True,
        clean_text(saved.get("learner")),
        saved.get("bot"),
    )


def _lesson(notebook: Notebook) -> Lesson | None:
    """With no lesson record, go by the first cell or else by most of the exercises."""
    code = "\n".join(notebook.code)
    if started := re.search(r"""^start_lesson\(["']?(\w+)""", code, re.M):
        return _as_lesson(started[1])
    load_checks()
    named = dict.fromkeys(CHECK.findall(code), Result("not yet")) | notebook.results
    counts = Counter(lesson_of_result(name, result) for name, result in named.items())
    return next((lesson for lesson, _ in counts.most_common() if lesson is not None), None)


def _as_lesson(value: Any) -> Lesson | None:
    try:
        return None if value is None else read_lesson(value)
    except GameError:
        return None


def clean_text(value: Any) -> str:
    """Short, printable as UTF-8, and with accents in one form."""
    text = str(value or "")[:300].encode(errors="replace").decode()
    return unicodedata.normalize("NFC", text).strip()
