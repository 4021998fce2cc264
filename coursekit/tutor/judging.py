"""From an answer to its verdict, and then to its reply."""

from dataclasses import replace
from typing import Any

from coursekit import progress
from coursekit.guard.attempts import attempt, keeping_dice
from coursekit.guard.instrument import add_ticks
from coursekit.reading.stale import stale_part
from coursekit.reading.unfinished import find_dots, find_gap, find_pass, has_gap
from coursekit.tutor import records
from coursekit.tutor.causes.choosing import Inquiry
from coursekit.tutor.causes.wording import retold, told
from coursekit.tutor.copies import Copy, unseen
from coursekit.tutor.forbidden_calls import borrowed
from coursekit.tutor.judges.by_hand import ByHand
from coursekit.tutor.page import label
from coursekit.tutor.registry import Exercise
from coursekit.tutor.report import Refusal, Report, not_yet, stopped
from gamelib.wording import brief

_NOTHING = Report(
    "not-started",
    evidence="The answer is `None`, which is nothing.",
    nudge="Give `check` a function's name with no brackets after it, or a value with no `print`.",
)
_PRINTED_ONLY = "`print` only shows a value on the screen. It takes `return` to hand one back."
_UNWRITTEN = "This part is not written yet. Put your code in place of this line."


def judged(exercise: Exercise, answer: Any) -> Report:
    """The verdict on an answer, and the reply that goes with it."""
    if has_gap(answer):
        return replace(_NOTHING) if answer is None else not_yet()
    if old := stale_part(answer):
        return Report("not-started", evidence=old)
    add_ticks(answer)
    worked = exercise.worked.get("answer", "")
    if (shortcut := borrowed(answer, exercise.forbidden)) is not None:
        return shortcut
    with unseen():
        outcome = attempt(lambda: exercise.judge(Copy(answer, display=print).answer))
        report = stopped(outcome.problem) if outcome.problem else outcome.value
        if not isinstance(report, Report):
            raise TypeError(f"the judge of {exercise.name} gave {brief(report)}, not a Report")
        if report.passed or report.unchecked:
            return report
        unfinished = _unfinished(report, answer)
        was_never_run = outcome.problem and isinstance(outcome.problem.error, Refusal)
        if unfinished is not None or report.status != "mistake" or was_never_run:
            return report if unfinished is None else unfinished
        return _explained(report, exercise, answer, worked)


def _unfinished(report: Report, answer: Any) -> Report | None:
    # A fault in a method that is written is told at once, before the other methods are.
    is_own = isinstance(answer, type) and report.status == "mistake" and "..." not in str(report)
    if gap := (not is_own and find_gap(answer)) or find_dots(answer):
        printed = report.printed and gap.endswith("return ...")
        return replace(not_yet(gap), nudge=_PRINTED_ONLY if printed else "")
    if report.mistake == "runaway":
        return None
    gap = find_pass(answer, gives_nothing=report.mistake in ("missing-return", "crash"))
    return Report("not-started", evidence=f"{gap}\n{_UNWRITTEN}") if gap else None


@keeping_dice()
def _explained(report: Report, exercise: Exercise, answer: Any, worked: str) -> Report:
    if failing := records.failing_helper(exercise.name, answer):
        title = label(failing[1], progress.lesson)
        nudge = f'This uses `{failing[0]}`, which has not passed "{title}". Fix that first.'
        return replace(report, nudge=nudge, vague=False)
    record = records.record_of(exercise.name)
    may_name = not exercise.no_recipe or record.ever_passed or record.opened >= len(exercise.hints)
    if isinstance(exercise.judge, ByHand) and not may_name:
        return exercise.judge(answer, tells_parts=False)
    inquiry = Inquiry(report, exercise.judge, answer, worked)
    report = replace(report, details=report.details + retold(inquiry.story))
    if finding := inquiry.finding():
        return told(report, finding, inquiry.trials.suspect_of(finding), may_name)
    return report
