"""How each exercise stands for this learner: the last verdict, the attempts, and the help used."""

import ast
import time
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from typing import Any

from coursekit import progress
from coursekit.progress import Lesson
from coursekit.reading.fingerprints import fingerprint
from coursekit.reading.reach import learners_functions
from coursekit.reading.source import function_tree
from coursekit.tutor.report import Report

HELP = ("none", "hints", "lines", "answer")
_THINKING = 20  # seconds after a step of help in which a bare value is taken for a guess
_IDEAS = (ast.For, ast.While, ast.If, ast.IfExp, ast.comprehension, ast.Break)


@dataclass
class Record:
    """What is remembered of one exercise between sittings."""

    status: str = ""  # of the last verdict
    label: str = ""
    attempts: int = 0  # different answers tried, up to the first pass
    last_answer: str = ""  # its fingerprint
    ever_passed: bool = False
    opened: int = 0  # steps of help
    help: str = "none"  # the most used before the first pass
    opened_at: int = 0  # when the last step was opened
    earned: bool = False  # whether there has been a new kind of attempt since then
    tried: str = ""  # a mark for each kind of attempt so far
    fresh: int = 0  # fresh questions answered wrongly
    alone: bool = False  # whether one was answered rightly

    @property
    def credit(self) -> str:
        """The help that counts. A worked answer does not, once a fresh question is done alone."""
        return "hints" if self.alone else self.help

    @classmethod
    def read(cls, stored: Any) -> "Record":
        """From what was stored. A value of the wrong kind is left out."""
        given = stored if isinstance(stored, dict) else {}
        usable = [f.name for f in fields(cls) if type(given.get(f.name)) is type(f.default)]
        record = cls(**{name: given[name] for name in usable})
        record.help = record.help if record.help in HELP else "none"
        return record


latest: dict[str, Report] = {}  # since the kernel started
judged: dict[str, tuple[Any, str]] = {}  # the answers behind them, with their fingerprints


def has_changed(name: str) -> bool:
    """Whether a function that an exercise's answer uses has been rewritten since its verdict."""
    answer, mark = judged[name]
    return bool(learners_functions(answer)) and mark_of(answer) != mark


def failing_helper(name: str, answer: Any) -> tuple[str, str] | None:
    """A function that an answer uses, and the other exercise that it has just failed."""
    helpers = [each for each in learners_functions(answer) if each is not answer]
    for other, (theirs, _) in judged.items():
        is_used = other != name and any(each is theirs for each in helpers)
        if is_used and latest[other].status == "mistake" and not has_changed(other):
            return theirs.__name__, other
    return None


def mark_of(answer: Any) -> str:
    return fingerprint(learners_functions(answer) or answer)


def record_of(name: str, lesson: Lesson | None = None) -> Record:
    """An exercise's record, from this lesson or else from its own."""
    stored = progress.get("exercises", name)
    if stored is None and lesson is not None:
        stored = progress.of_lesson(lesson).get("exercises", {}).get(name)
    return Record.read(stored)


def save_record(name: str, record: Record) -> None:
    progress.put("exercises", name, asdict(record))


def note_verdict(report: Report, answer: Any) -> None:
    """Bring an exercise's record up to date."""
    record, mark = record_of(report.exercise), mark_of(answer)
    if report.status in ("passed", "mistake") and not record.ever_passed:
        record.attempts += mark != record.last_answer or report.passed
        record.last_answer, record.ever_passed = mark, report.passed
    if report.status == "mistake" and not record.ever_passed:
        ideas = _ideas(answer)
        kind = fingerprint([report.mistake, report.label, *ideas]).removeprefix("code:")
        if kind not in record.tried:
            record.tried = f"{record.tried} {kind}".strip()
            record.earned |= bool(ideas) or time.time() - record.opened_at >= _THINKING
    record.status, record.label = report.status, report.label
    save_record(report.exercise, record)


def _ideas(answer: Any) -> list[str]:
    """The kinds of loop and test in an answer, and what it calls. A trivial edit changes none."""
    found = set()
    for function in learners_functions(answer):
        for node in ast.walk(function_tree(function.__code__) or ast.Pass()):
            if isinstance(node, _IDEAS):
                found.add(type(node).__name__)
            elif isinstance(node, ast.Call):
                name = getattr(node.func, "attr", getattr(node.func, "id", ""))
                found.add("itself" if name == function.__name__ else name)
    return sorted(found - {"print"})


def now() -> str:
    """The time, as it is saved for the teacher."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")
