"""Runs a judge on edited copies of an answer, until the time for that is used up."""

import ast
import math
import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

from coursekit.guard.attempts import Outcome, attempt
from coursekit.guard.boundary import call
from coursekit.tutor.causes.edits import Finding, Suspect, Swaps
from coursekit.tutor.copies import Copy, is_contained, open_no_file
from coursekit.tutor.report import Judge, Report
from gamelib import limits

PASSES = math.inf
_MOST_FAILED = 6  # cases, after which a trial ends
_GLANCE = 0.05  # seconds, for a trial that has yet to do well. Many edits make an endless loop.


class Trials:
    """A judge with a `marks` method, which yields True or False for each case, shows progress."""

    def __init__(self, judge: Judge, answer: Any, suspects: list[Suspect]) -> None:
        self.judge, self.answer, self.suspects = judge, answer, suspects
        self.is_graded = hasattr(judge, "marks")  # case by case, and not just pass or fail
        self._allowed = limits.REPAIR_SECONDS if suspects and is_contained(answer) else 0
        self._deadline = time.process_time() + self._allowed
        self._last: tuple[Swaps, dict[Any, Any]] = {}, {}  # the latest edit, compiled
        self._scores: dict[frozenset[Finding], float] = {}

    @property
    def time_left(self) -> float:
        return max(self._deadline - time.process_time(), 0)

    def suspect_of(self, finding: Finding) -> Suspect:
        return next(each for each in self.suspects if finding.at in each.nodes)

    @cached_property
    def start(self) -> float:
        """The score of the answer as it is."""
        return sum(self._marks({}, _GLANCE)[0])

    def score(self, *edits: Finding) -> float:
        """How many cases come out right before a few have failed, or else PASSES."""
        if (key := frozenset(edits)) not in self._scores:
            swaps = {old: new for edit in edits for old, new in edit.swaps.items()}
            marks, is_done = self._marks(swaps, _GLANCE) if self.is_graded else ([], False)
            if not is_done and all(marks) and (marks or not self.is_graded):
                marks, is_done = self._marks(swaps, limits.REPAIR_SECONDS / 3)
            self._scores[key] = PASSES if is_done and all(marks) else sum(marks)
        return self._scores[key]

    def passes(self, *edits: Finding) -> bool:
        return self.score(*edits) == PASSES

    def confirms(self, edit: Finding) -> bool:
        """Whether an edit mends it twice running, and not just by switching something off."""
        again = Finding("", None, edit.swaps)
        if not (edit.swaps and self.passes(edit) and self.passes(again)):
            return False
        test, parents = edit.at, self.suspect_of(edit).nodes
        while test and not isinstance(test, ast.Compare):
            test = parents.get(test)
        off: list[Swaps] = [{test: ast.Constant(value)} for value in (False, True)] if test else []
        off += [{line: [] for line in edit.values["moved"]}] if "moved" in edit.values else []
        return not any(self.passes(Finding("", None, swaps)) for swaps in off)

    def verdict(self, swaps: Swaps, **names: Any) -> Report | None:
        """The judge's whole report on an edited copy, if it can be had in time."""
        report = self.run(self.judge, swaps, limits.REPAIR_SECONDS / 3, **names).value
        return report if isinstance(report, Report) else None

    def run(
        self, job: Callable[[Any], Any], swaps: Swaps, seconds: float = _GLANCE, **names: Any
    ) -> Outcome:
        """Give a job an edited copy. The value is None if it did not finish."""
        if not (seconds := min(seconds, self.time_left)):
            return Outcome()
        try:
            if swaps is not self._last[0]:
                touched = (x for x in self.suspects if not x.nodes.keys().isdisjoint(swaps))
                self._last = swaps, {each.function: each.edited(swaps) for each in touched}
            copy = Copy(self.answer, self._last[1], open=open_no_file, display=print, **names)
            is_safe = copy.is_whole
            return (
                attempt(partial(call, job, copy.answer, seconds=seconds)) if is_safe else Outcome()
            )
        except Exception:  # an edit can make nonsense that no judge expects, which proves nothing
            return Outcome()

    def _marks(self, swaps: Swaps, seconds: float) -> tuple[list[bool], bool]:
        """The marks so far, and whether the trial came to its end."""
        marks: list[bool] = []

        def judge(answer: Any) -> bool:
            for mark in marks_of(self.judge, answer):
                marks.append(mark)
                if not mark and marks.count(False) == _MOST_FAILED:
                    break
            return True

        return marks, bool(self.run(judge, swaps, seconds).value)


def marks_of(judge: Any, answer: Any) -> Iterator[bool]:
    """Whether each case is right, by the quickest way that a judge has."""
    yield from judge.marks(answer) if hasattr(judge, "marks") else [bool(judge(answer))]
