"""Judges a search function, and finds the smallest game on which it goes wrong."""

import inspect
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from coursekit.guard.attempts import keeping_dice
from coursekit.tutor.judges.calls import misfit, needs_function
from coursekit.tutor.report import Mistake, Report
from coursekit.tutor.search import replies
from coursekit.tutor.search.diagnosis import diagnose
from coursekit.tutor.search.evidence import explain, missed_cut
from coursekit.tutor.search.running import Case, Subject, Trial, needless_leaves, padded_trial
from coursekit.tutor.search.small_games import TIES, pruning_cases, smallest, value_cases
from coursekit.views.tracing.bounds import Path
from coursekit.views.tracing.calling import undecorated
from gamelib import limits
from gamelib.game import OPPONENT
from gamelib.inputs.typed import yes_or_no
from gamelib.solvers.entry import alphabeta

_TOO_SLOW = Mistake("runaway", "it is far too slow", "It should search each child only once.")
_FINISHED = (Case(7), Case(-3, OPPONENT))


@dataclass
class Searches:
    """What the search must do, beyond finding the right score."""

    for_mover: bool
    prunes: bool
    needs_action: bool

    names = ("game", "state")

    @keeping_dice()
    def __call__(self, function: Any) -> Report:
        subject = self._subject(function)
        report = _wrong_answers(subject)
        if report is None and (case := _wasteful_case(subject)):
            case = smallest(case, lambda smaller: bool(_waste(subject, smaller)))
            waste = _waste(subject, case)
            report = missed_cut(subject, case, *waste[0]) if waste else None
        if report is None:
            report = _finished_games(subject)
        return Report(evidence="\n".join(self._notes(subject))) if report is None else report

    def marks(self, function: Any) -> Iterator[bool]:
        """Whether each test comes out right, without the work of saying why not."""
        subject = self._subject(function)
        yield from (not Trial(subject, case).fault for case in value_cases())
        yield not _wasteful_case(subject)
        yield _finished_games(subject) is None

    def _subject(self, function: Any) -> Subject:
        """Later cells give a search a game and a state, and at most a window too."""
        window = ("alpha", "beta") if self.prunes else ()
        needed = _needed(function)[2:]
        needs_function(function, *self.names, *(window if needed else ()))
        if needed and tuple(needed) not in (window, ("low", "high")):
            raise misfit(function, *self.names, *window)
        return Subject(function, self.for_mover, self.prunes, self.needs_action)

    def _notes(self, subject: Subject) -> Iterator[str]:
        yield f"It is right on all {len(value_cases())} test games."
        if any(Trial(subject, case).fault for case in _FINISHED):
            yield "One thing to add: it cannot yet start from a game that is already over."
        if self.prunes and any(any(needless_leaves(subject, case)) for case in TIES):
            yield "Note: it does not cut when `alpha` equals `beta`. The course cuts then too."


def searches(for_mover: bool = False, prunes: bool = False, needs_action: bool = False) -> Searches:
    """A judge for minimax, or with these switches for negamax and the pruning forms.

    With `needs_action`, a search that returns only a score fails.
    """
    return Searches(
        yes_or_no(for_mover, "for_mover"),
        yes_or_no(prunes, "prunes"),
        yes_or_no(needs_action, "needs_action"),
    )


def _needed(function: Any) -> list[str]:
    """The names of the parameters that have no default."""
    inner = undecorated(function)
    every = inspect.signature(inner).parameters.values() if inspect.isfunction(inner) else ()
    return [p.name for p in every if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]


def _trials(subject: Subject) -> Iterator[Trial | None]:
    """A run on each case, or None once they have taken too long."""
    deadline = time.process_time() + limits.BUSY_SECONDS / 3
    for case in value_cases():
        yield Trial(subject, case) if time.process_time() < deadline else None


def _wrong_answers(subject: Subject) -> Report | None:
    """A wrong score outranks a wrong action, since it may be the cause."""
    found = None
    for trial in _trials(subject):
        if trial is None:
            return _TOO_SLOW.report("These tiny games took it several seconds.")
        if trial.fault in ("problem", "shape", "value"):
            found = trial
            break
        if trial.fault and not found:
            found = trial
    if found is None:
        return None
    empty = not found.problem and (found.result is None or found.result is ...)
    if empty and found.blind and not subject.record(found.case).used_game:
        evidence = "It returns nothing, and does not ask the game anything yet."
        return Report("not-started", evidence=evidence, nudge=replies.NEVER_ASKS.nudge)
    found = _smallest_failure(found)
    return explain(found, diagnose(found))


def _smallest_failure(found: Trial) -> Trial:
    crashed = found.problem and found.problem.kind == "crash"
    if found.problem and (not crashed or found.case == value_cases()[0]):
        return found  # running a runaway again would be slow
    failures = [found]  # kept, because code with a memory may not fail the same way twice

    def fails(case: Case) -> bool:
        if failures[-1].problem and failures[-1].problem.kind == "runaway":
            return False
        again = Trial(found.subject, case)
        if _symptom(again) == _symptom(found) or (
            again.problem and again.problem.kind == "runaway"
        ):
            failures.append(again)
        return failures[-1] is again

    smallest(found.case, fails)
    return failures[-1]


def _symptom(trial: Trial) -> tuple[Any, ...]:
    if trial.problem:
        return type(trial.problem.error), trial.problem.where
    if trial.fault == "action":
        return trial.result[0] is None, trial.worth_of(trial.result[0]) is None
    return (trial.fault,)


def _waste(subject: Subject, case: Case) -> list[tuple[Path, float, float]]:
    if case not in subject.waste:
        subject.waste[case] = [cut for cut in needless_leaves(subject, case) if cut[1] > cut[2]]
    return subject.waste[case]


def _wasteful_case(subject: Subject) -> Case | None:
    """A game in which a search that should prune misses a cut."""
    case = next(filter(partial(_waste, subject), pruning_cases() if subject.prunes else ()), None)
    return None if case is None or _searches_twice_and_saves(subject) else case


def _searches_twice_and_saves(subject: Subject) -> bool:
    """Some good searches try a narrow window first, and look again. Judge them by the total."""
    theirs = [padded_trial(subject, case, 3).game.read for case in pruning_cases()]
    if len({times for read in theirs for times in read.values()}) == 1:
        return False
    return sum(map(len, theirs)) <= 1.05 * _leaves_we_read()


@cache
def _leaves_we_read() -> int:
    return sum(len(Trial(Subject(alphabeta), case).read) for case in pruning_cases())


def _finished_games(subject: Subject) -> Report | None:
    """The last tests, on games that are already over."""
    for case in _FINISHED:
        trial = Trial(subject, case)
        if trial.fault and trial.blind:
            return None  # it passes with a note
        if trial.fault:
            return explain(trial, diagnose(trial))
    return None
