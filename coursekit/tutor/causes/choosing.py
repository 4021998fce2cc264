"""Chooses the one finding to tell. docs/architecture.md lists the explainers, in this order."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from typing import Any

from coursekit import errors
from coursekit.reading.reach import learners_functions
from coursekit.reading.source import function_tree
from coursekit.tutor.causes import worked
from coursekit.tutor.causes.edits import Finding, Suspect
from coursekit.tutor.causes.following import Event, Follower, source_of_result
from coursekit.tutor.causes.indents import misplaced_lines
from coursekit.tutor.causes.lasting import kept_between_calls
from coursekit.tutor.causes.slips import slips_in
from coursekit.tutor.causes.small_changes import small_changes
from coursekit.tutor.causes.trials import Trials
from coursekit.tutor.judges.functions import Examples
from coursekit.tutor.report import Judge, Report

_MOST_DIFFERENCES = 4  # from the worked answer. With more, the learner has another plan.


class Inquiry:
    """Looks for the cause of one failure. `solution` is the source of a right answer, or ""."""

    def __init__(self, report: Report, judge: Judge, answer: Any, solution: str) -> None:
        self.report, self.answer = report, answer
        self.inner: Any = getattr(judge, "judge", judge)  # a bug hunt, say, holds another
        self.is_open_ended = getattr(judge, "open_ended", False)
        self.solution = "" if self.is_open_ended else solution or _source_of(self.inner)
        self.suspects = [
            Suspect(each, tree, self._twin(each, tree))
            for each in learners_functions(answer)
            if (tree := function_tree(each.__code__))
        ]
        self.trials = Trials(judge, answer, self.suspects)

    def finding(self) -> Finding | None:
        """The first thing to mend, if one is found."""
        explainers: list[Callable[[], Finding | None]] = [self._def_line, self._named_mend]
        if self.is_open_ended:  # too much would pass
            explainers = [self._certain] * (not self.report.error)
        elif self.report.mistake == "crash":
            explainers += [self._mend_of_the_error, self._kept, self._one_difference]
            explainers += [self._past_the_error, self._small_change]
        else:
            explainers += [self._kept, self._one_difference, self._certain_gain]
            explainers += [self._small_change, self._several, self._certain]
            explainers += [self._whole_lines, self._followed]
        return next(filter(None, (explain() for explain in explainers)), None)

    @property
    def story(self) -> list[Event]:
        """What each line of the first call did in the failing case."""
        return [event for event in self._events if event.is_outermost]

    def _def_line(self) -> Finding | None:
        """A name in the `def` line stands where another value arrives."""
        wanted = list(getattr(self.inner, "names", ()))
        for suspect in (each for each in self.suspects if each.function is self.answer):
            given = suspect.inputs[: len(wanted)]
            if any(
                a != b and a in wanted and len(a) > 2 for a, b in zip(given, wanted, strict=False)
            ):
                heading = f"def {suspect.tree.name}({', '.join(wanted)}):"
                return Finding("def-order", suspect.tree, values={"new": heading}, certain=True)
        return None

    def _named_mend(self) -> Finding | None:
        """Changing a right line can make up for a wrong one, so the worked answer referees."""
        for edit in filter(self.trials.confirms, self._named):
            other = None if edit.certain else self._one_difference()
            is_rival = other and other.kind == "swap" and other.line != edit.line
            if not is_rival or self._gets_nearer(edit) >= 0:
                return _proved(edit, "passes")
        return None

    def _one_difference(self) -> Finding | None:
        unfit = ("lines", "missing") if any(each.certain for each in self._named) else ("lines",)
        pieces = (each for each in self._differences if each.kind not in unfit)
        return self._first_to_pass(filter(self._can_be_told, pieces))

    def _whole_lines(self) -> Finding | None:
        lines = (each for each in self._differences if each.kind == "lines")
        return self._first_to_pass(filter(self._can_be_told, lines))

    def _kept(self) -> Finding | None:
        """A variable that outlives a call is a cause if a fresh one changes what goes wrong."""
        edits = (edit for each in self.suspects for edit in kept_between_calls(each))
        return next(filter(self._changes_the_case, edits), None)

    def _mend_of_the_error(self) -> Finding | None:
        """The values on the failing line bear it out, and the worked answer has nothing against."""
        fitting = (each for each in self._named if each.values.get("fits"))
        return self._first_further(each for each in fitting if self._gets_nearer(each) >= 0)

    def _past_the_error(self) -> Finding | None:
        """Away from the failing line, a difference may be only the worked answer's own way."""
        certain = [each for each in self._named if each.certain]
        needed = [each for each in self._needed if each.kind != "lines" and self._is_a_step(each)]
        found = self._first_further([*certain, *self._named_like(needed), *needed])
        failing = self.report.problem and self.report.problem.line
        sure = (each for each in needed if each.line == failing and self._changes_the_case(each))
        return found or _proved(next(sure, None), "part")

    def _first_further(self, edits: Iterable[Finding]) -> Finding | None:
        """The first edit with which this error does not come."""
        for edit in edits:
            again = self.trials.verdict(edit.swaps) if edit.swaps else None
            if again is not None and _is_further(again, self.report):
                return _proved(edit, "passes" if again.passed else "part")
        return None

    def _certain_gain(self) -> Finding | None:
        certain = (each for each in self._named if each.certain and each.swaps)
        gains = (each for each in certain if self.trials.score(each) > self.trials.start)
        return _proved(next(gains, None), "part")

    def _small_change(self) -> Finding | None:
        reserve = self.trials.time_left / 2  # for the explainers that come after
        edits = (e for each in self.suspects for e in small_changes(each) if self._is_in_doubt(e))
        return self._first_to_pass(takewhile(lambda _: self.trials.time_left > reserve, edits))

    def _several(self) -> Finding | None:
        """Some edits pass together. One that bears on the case shown is told, by name if it can."""
        told = [each for each in self._needed if self._is_a_step(each)]
        together = self._named_like(told)
        if len(told) == len(self._needed) > 1 and self.trials.is_graded:
            together += [each for each in told if self.trials.score(each) >= self.trials.start]
        return _proved(next(filter(self._stands_alone, together), None), "part")

    def _named_like(self, differences: list[Finding]) -> list[Finding]:
        """The slips with a name that can each take the place of the differences on their line."""
        lines = [each.line for each in differences]
        near = [each for each in self._named if each.line in lines and self._gets_nearer(each) > 0]
        others = {line: [each for each in self._needed if each.line != line] for line in lines}
        return [e for e in near if e.certain or self.trials.passes(e, *others[e.line])]

    def _changes_the_case(self, edit: Finding) -> bool:
        again = self.trials.verdict(edit.swaps)
        return again is not None and again.evidence != self.report.evidence

    def _stands_alone(self, edit: Finding) -> bool:
        """Whether it changes the case shown, and brings no error for want of another edit."""
        again = self.trials.verdict(edit.swaps)
        is_broken = again is None or (again.mistake == "crash" and not edit.certain)
        return not is_broken and self._changes_the_case(edit)

    def _certain(self) -> Finding | None:
        found = (each for each in self._named if each.certain)
        return min(found, key=lambda each: each.line, default=None)

    def _first_needed(self) -> Finding | None:
        """A right answer is a few edits away, though the first is too big to tell."""
        changes = [each for each in self._needed if each.kind in ("swap", "lines")]
        ran = {event.at.lineno for event in self._events}
        for each in (each for each in changes if not ran or each.line in ran):
            is_own = worked.is_own_way(each, self.trials.suspect_of(each))
            is_only = all(other.line == each.line for other in changes)
            if not is_own and (is_only or self.trials.score(each) > self.trials.start):
                return Finding("look", each.at)
        return None

    def _followed(self) -> Finding | None:
        if not self.report.vague:
            return None
        origin = source_of_result(self.story, self.suspects[0]) if self.story else None
        return (self.report.mistake != "missing-return" and self._first_needed()) or origin

    @cached_property
    def _named(self) -> list[Finding]:
        found = []
        for mend in errors.mends(self.report.error) if self.report.error else ():
            if any(mend.at in each.nodes for each in self.suspects):
                values = {"old": mend.old, "new": mend.new, "fits": mend.fits}
                found.append(Finding("mend", mend.at, mend.swaps, values))
        found.sort(key=lambda each: -self._gets_nearer(each))
        for find in (worked.calls_the_old_one, kept_between_calls, slips_in, misplaced_lines):
            found += filter(self._is_in_doubt, (e for each in self.suspects for e in find(each)))
        return found

    @cached_property
    def _differences(self) -> list[Finding]:
        return [edit for each in self.suspects for edit in worked.differences(each)]

    @cached_property
    def _needed(self) -> list[Finding]:
        """The fewest differences that pass together, in code that has the worked answer's plan."""
        every = [e for e in self._differences if worked.has_its_plan(self.trials.suspect_of(e))]
        needed = self._fewest(every) if every and self.trials.passes(*every) else []
        return needed if len(needed) <= _MOST_DIFFERENCES else []

    @cached_property
    def _events(self) -> list[Event]:
        own = [each for each in self.suspects if each.function is self.answer]
        if own and self.report.case and isinstance(self.inner, Examples):
            return Follower(self.trials, own[0], self.inner).follow(*self.report.case)
        return []

    def _fewest(self, edits: list[Finding]) -> list[Finding]:
        for edit in edits[::-1]:
            fewer = [other for other in edits if other is not edit]
            edits = fewer if fewer and self.trials.passes(*fewer) else edits
        return edits

    def _first_to_pass(self, edits: Iterable[Finding]) -> Finding | None:
        return _proved(next(filter(self.trials.confirms, edits), None), "passes")

    def _can_be_told(self, difference: Finding) -> bool:
        suspect = self.trials.suspect_of(difference)
        is_whole = difference.kind == "lines" and not worked.has_its_plan(suspect)
        return not is_whole and worked.can_be_told(difference, suspect)

    def _is_a_step(self, difference: Finding) -> bool:
        """Whether it makes sense without the others. Code that is taken out may be needed later."""
        is_loss = difference.kind == "extra" and self.trials.score(difference) <= self.trials.start
        is_own = worked.is_own_way(difference, self.trials.suspect_of(difference))
        is_half = _is_half(difference, self._needed)
        return self._can_be_told(difference) and not (is_loss or is_own or is_half)

    def _gets_nearer(self, edit: Finding) -> float:
        """How much more like the worked answer an edit makes the code. 0 if that is no guide."""
        suspect = self.trials.suspect_of(edit)
        if not edit.swaps or not worked.has_its_plan(suspect):
            return 0
        return worked.likeness(suspect, edit) - worked.likeness(suspect)

    def _is_in_doubt(self, edit: Finding) -> bool:
        """False for an edit inside a line that the worked answer has too."""
        file = self.trials.suspect_of(edit).function.__code__.co_filename
        is_same = _bare(linecache.getline(file, edit.line)) in self._right_lines
        return isinstance(edit.at, ast.stmt) or edit.certain or not is_same

    @cached_property
    def _right_lines(self) -> set[str]:
        return set(map(_bare, self.solution.splitlines()))

    def _twin(self, function: Any, tree: ast.FunctionDef) -> ast.FunctionDef | None:
        """A method that is inherited from an earlier cell's class has none: other games need it."""
        for parent in self.answer.__mro__[1:] if isinstance(self.answer, type) else ():
            if (
                function in vars(parent).values()
                and f"class {parent.__name__}" not in self.solution
            ):
                return None
        return worked.twin_of(tree, self.solution, function is self.answer)


def _source_of(judge: Any) -> str:
    """The right function of a judge of examples, if it is a `def`."""
    with suppress(AttributeError, OSError, TypeError):
        if judge.right.__name__.isidentifier():
            return textwrap.dedent(inspect.getsource(judge.right))
    return ""


def _is_further(again: Report, first: Report) -> bool:
    """Whether a run no longer meets the first error, and meets no other sooner or on its line."""
    if not (again.problem and first.problem):
        return True
    return again.problem.kind == "crash" and again.problem.line > first.problem.line


def _is_half(edit: Finding, edits: list[Finding]) -> bool:
    """Whether it is one of several swaps in a line. Alone, it would give a line that is wrong."""
    return edit.kind == "swap" and sum(other.line == edit.line for other in edits) > 1


def _proved(finding: Finding | None, proof: str) -> Finding | None:
    if finding:
        finding.proof = proof
    return finding


def _bare(line: str) -> str:
    return "".join(line.partition("#")[0].split())
