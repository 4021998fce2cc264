"""check: judges an answer, says why it is wrong, and shows the verdict."""

from dataclasses import replace
from datetime import UTC, datetime
from importlib.util import find_spec
from typing import Any

from coursekit import progress
from coursekit.display import Shown, cell_run, is_catching_up, notebook_shell, notice, show
from coursekit.guard.attempts import Problem, attempt
from coursekit.guard.instrument import add_ticks
from coursekit.reading.reach import instructions, learners_functions
from coursekit.reading.stale import stale_part
from coursekit.reading.unfinished import find_dots, find_gap
from coursekit.tutor import records
from coursekit.tutor.forbidden_calls import borrowed
from coursekit.tutor.helping import Ladder, hint_text
from coursekit.tutor.judges.hunts import BugHunt
from coursekit.tutor.page import is_made_above, label
from coursekit.tutor.registry import Exercise, find_exercise
from coursekit.tutor.repairs.advice import already_done, fits
from coursekit.tutor.repairs.dry_run import dry_run
from coursekit.tutor.repairs.find_cause import with_cause
from coursekit.tutor.report import KEPT_PASS, Report, course_fault, not_yet, stopped
from gamelib.game import GameError
from gamelib.wording import brief

_ALWAYS_HINT = 4  # failures running, after which even a new kind of mistake brings a hint
_PRINTED_ONLY = "`print` only shows a value on the screen. It takes `return` to hand one back."
_FORGOTTEN = (
    "Your answer uses `{}`, which a cell above makes. Python has not run that cell yet, or it "
    "stopped with an error. Run that cell, and then this one."
)
# Each exercise's mistakes since it last passed, each with the hint that it brought.
_failures: dict[str, list[tuple[str | None, str]]] = {}


def check(name: str, answer: Any) -> Report:
    """Check the answer to an exercise. A wrong answer gets a report, never an error."""
    exercise = find_exercise(name)
    try:
        report = _judged(exercise, answer)
        forgotten = report.status == "mistake" and _forgotten(exercise, answer)
    except Exception as error:
        report, forgotten = course_fault(error), False
    if forgotten:
        report = Report(evidence=_FORGOTTEN.format(forgotten), unchecked=True)
    report = replace(report, exercise=exercise.name, error=None, case=None)
    # The learner has made no new attempt, so only a pass is news.
    is_noted = report.passed or not (forgotten or is_catching_up())
    keeps_pass = not is_noted and records.record_of(exercise.name).status == "passed"
    if is_noted:
        report.hint = _next_hint(exercise, report, answer)
        records.note_verdict(report, answer)
    elif keeps_pass:
        report.hint = KEPT_PASS
    records.latest[exercise.name] = signed(report, exercise, keeps_pass)
    records.note_answer(exercise.name, answer)
    if notebook_shell():
        show(report)
        report.shown_in = cell_run()
        if progress.lesson is not None and not forgotten:
            offer_help(exercise, report.passed)
    return report


def signed(report: Report, exercise: Exercise, keeps_pass: bool) -> Report:
    """Add the exercise's title to a report, and all that is saved for the teacher."""
    record = records.record_of(exercise.name)
    report.exercise, report.title = exercise.name, label(exercise.name, progress.lesson)
    report.saved = {
        "lesson": progress.lesson if exercise.lesson is None else exercise.lesson,
        "stretch": exercise.stretch,
        "attempts": record.attempts,
        "help": record.help,
        "learner": progress.learner,
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
    }
    if keeps_pass:
        report.saved |= {"status": "passed", "mistake": None, "label": ""}
    return report


def ready(*names: str) -> bool:
    """Whether these exercises have passed since the kernel started. If not, it says so."""
    for exercise in map(find_exercise, names):
        report = records.latest.get(exercise.name)
        if not report or records.has_changed(exercise.name):
            way = "Run that exercise's cell" if report is None else "Make it pass"
            if report:
                way = "Code that it uses has changed since it passed. Run that exercise's cell"
            needs = f'This cell needs your answer to "{label(exercise.name, progress.lesson)}".'
            show(notice(f"{needs} {way}, and then run this cell again."))
            return False
    return True


def _forgotten(exercise: Exercise, answer: Any) -> str:
    """A name that the answer uses and a cell above makes, but that this kernel does not know."""
    for function in learners_functions(answer):
        for _, step in instructions(function.__code__):
            is_unknown = step.opname == "LOAD_GLOBAL" and step.argval not in function.__globals__
            if is_unknown and is_made_above(step.argval, exercise.name):
                return str(step.argval)
    return ""


def _judged(exercise: Exercise, answer: Any) -> Report:
    if answer is ...:
        return not_yet()
    if answer is None:
        nudge = (
            "If this exercise asks for a function, give `check` its name, with no brackets after "
            "it. If it asks for a value, note that `print(...)` and `.append(...)` give `None`."
        )
        return Report(
            "not-started", evidence="The answer is `None`, which is nothing.", nudge=nudge
        )
    if old := stale_part(answer):
        return Report("not-started", evidence=old)
    add_ticks(answer)
    worked = exercise.worked.get("answer", "")
    if (shortcut := borrowed(answer, exercise.forbidden, worked)) is not None:
        return shortcut
    outcome = attempt(lambda: exercise.judge(answer))
    report = _refused(outcome.problem) if outcome.problem else outcome.value
    if not isinstance(report, Report):
        raise TypeError(f"the judge of {exercise.name} gave {brief(report)}, not a Report")
    if report.passed or report.unchecked:
        return report
    if gap := find_gap(answer) or find_dots(answer):
        printed = report.printed and gap.endswith("return ...")
        return replace(not_yet(gap), nudge=_PRINTED_ONLY if printed else "")
    if report.status == "mistake" and (failing := records.failing_helper(exercise.name, answer)):
        nudge = (
            f"This uses `{failing[0]}`, which has not passed its own exercise, "
            f'"{label(failing[1], progress.lesson)}". '
            "Mend that first, and then run this cell again."
        )
        return replace(report, nudge=nudge, vague=False)
    if report.status == "mistake":
        report = with_cause(report, exercise.judge, answer, worked)
        report.steps = dry_run(report, answer) if report.vague else ""
    return report


def _refused(problem: Problem) -> Report:
    """The report for a fault of the learner's that the judge left to us."""
    if isinstance(problem.error, GameError) and problem.kind == "crash" and not problem.where:
        return Report("return-shape", "the answer cannot be used as it is", str(problem.error))
    return stopped(problem)


def _next_hint(exercise: Exercise, report: Report, answer: Any) -> str:
    """A repeated failure brings the next hint, and so does an error with no confirmed mend."""
    if report.passed:
        _failures.pop(exercise.name, None)
    if report.status != "mistake" or not exercise.hints:
        return ""
    before, hint = _failures.setdefault(exercise.name, []), ""
    repeated = before and (before[-1][0] == report.mistake or len(before) + 1 >= _ALWAYS_HINT)
    # A hunt's hints are about the planted bug, and not about an error that came in since.
    unexplained = report.mistake == "crash" and report.vague
    unexplained = unexplained and not isinstance(exercise.judge, BugHunt)
    if repeated or (unexplained and fits(exercise.hints[0], answer)):
        hints = [hint_text(exercise, n) for n in range(len(exercise.hints))]
        seen = [given for _, given in before]
        more = f'For more help, use the button below, or run `hint("{exercise.name}")`.'
        fresh = (each for each in hints if each not in seen and not already_done(each, answer))
        hint = next(fresh, hints[-1] if progress.lesson is None else more)
    before.append((report.mistake, hint))
    return hint


def offer_help(exercise: Exercise, passed: bool) -> None:
    """Show the button for hints, or after a pass the one for the worked answer."""
    ladder = Ladder(exercise)
    if not ladder.rungs or not find_spec("ipywidgets"):
        return
    from coursekit.views.widgets.offers import Offer

    if not passed:
        show(Offer(ladder.opened, ladder.offer, ladder.climb))
    elif "def " in exercise.worked.get("answer", ""):
        seen: list[Shown] = []
        show(
            Offer(
                lambda: seen[:1],
                lambda: "" if seen else "Compare with a worked answer",
                lambda: seen.append(ladder.rungs[-1].shown),
            )
        )
