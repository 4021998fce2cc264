"""Follows a wrong answer through its failing case, to see what each line did and which decided."""

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from coursekit.errors.scene import names_in
from coursekit.tutor.causes.edits import Finding, Suspect, Swaps, changed, name
from coursekit.tutor.causes.trials import Trials
from coursekit.tutor.judges.functions import Examples, outcome_of, written_as
from coursekit.tutor.report import Report

_MOST_TURNED = 12  # times that one test is turned round, in one case


class Event(NamedTuple):
    """A variable that became something, a test that was something, or a result."""

    at: Any
    name: str
    value: str
    inputs: dict[str, str]  # the variables in a test
    is_outermost: bool  # and not in a call further down a recursion


@dataclass
class Run:
    """One call of a copy that notes what it does. `turned` is a test, and which time round."""

    spots: list[tuple[Any, str]]
    turned: tuple[Any, int] | None = None
    events: list[Event] = field(default_factory=list)
    times: Counter[Any] = field(default_factory=Counter)
    outermost: FrameType | None = None

    def note(self, spot: int, value: Any) -> Any:
        (at, word), frame = self.spots[spot], sys._getframe(1)
        self.outermost = self.outermost or frame
        if not word:
            self.times[at] += 1
        if self.turned:
            return not value if self.turned == (at, self.times[at]) and not word else value
        if len(self.events) < 500:
            held = frame.f_locals
            used = [] if word else [n for n in names_in(at.test) if n in held and n != "game"]
            inputs = {each: written_as(each, held[each]) for each in used}
            shown = written_as(word, value, held.get("state")) if word else str(bool(value))
            self.events.append(Event(at, word, shown, inputs, frame is self.outermost))
        return value


class Follower:
    """It needs a judge of examples, whose right function says what each case should give."""

    def __init__(self, trials: Trials, suspect: Suspect, judge: Examples) -> None:
        self.trials, self.suspect, self.judge = trials, suspect, judge
        self.spots: list[tuple[Any, str]] = []
        self.swaps: Swaps = {}
        for node in suspect.nodes:
            self._watch(node)

    def _watch(self, node: Any) -> None:
        match node:
            case ast.Assign([target, *_]) | ast.AugAssign(target):
                self.swaps[node] = [node, *self._after(node, target)]
            case ast.Expr(ast.Call(ast.Attribute(target, "append" | "add" | "remove" | "extend"))):
                self.swaps[node] = [node, *self._after(node, target)]
            case ast.If(test) | ast.While(test):
                self.swaps[test] = self._noted(node, "", test)
            case ast.For(target):
                self.swaps[node] = changed(node, body=[*self._after(node, target), *node.body])
            case ast.Return(ast.expr() as value):
                self.swaps[value] = self._noted(node, "return", value)

    def _noted(self, at: Any, word: str, value: ast.expr) -> ast.expr:
        self.spots.append((at, word))
        return ast.Call(name("__note__"), [ast.Constant(len(self.spots) - 1), value], [])

    def _after(self, at: Any, target: ast.expr) -> list[ast.stmt]:
        words = names_in(target)[: None if isinstance(target, ast.Tuple) else 1]
        return [ast.Expr(self._noted(at, word, name(word))) for word in words if word != "_"]

    def run(self, case: Any, turned: tuple[Any, int] | None = None) -> tuple[Run, Any]:
        run = Run(self.spots, turned)
        outcome = self.trials.run(
            lambda f: outcome_of(f, case), self.swaps, __note__=run.note
        ).value
        return run, outcome

    def story(self, report: Report) -> list[Event]:
        """What the first call did in the case that is shown, if it goes the same way again."""
        assert report.case
        run, outcome = self.run(report.case[0])
        is_same = outcome and not outcome.problem and self.judge.same(outcome.value, report.case[1])
        return [event for event in run.events if event.is_outermost] if is_same else []

    def lines_run(self, report: Report) -> set[int]:
        assert report.case
        return {event.at.lineno for event in self.run(report.case[0])[0].events}

    def deciding_test(self) -> Finding | None:
        """The test that, turned round just once, puts the most failing cases right."""
        failing = self.trials.run(lambda f: list(islice(self.judge.failures(f), 4)), {}, 0.3).value
        mended = [dict(self._mending_turns(*each)) for each in failing or ()]
        counts = Counter(at for each in mended for at in each if at in mended[0])
        for at, count in counts.most_common(1):
            if count > len(mended) / 2:
                event = mended[0][at]
                other = str(event.value == "False")
                values = {"was": event.value, "other": other, "inputs": event.inputs}
                return Finding("decides", at, values=values)
        return None

    def _mending_turns(self, case: Any, wanted: Any) -> Iterator[tuple[Any, Event]]:
        """The latest come first. A `while` is left out, since stopping it early can be lucky."""
        tests = [event for event in self.run(case)[0].events if isinstance(event.at, ast.If)]
        for at in dict.fromkeys(event.at for event in tests[::-1]):
            own = [event for event in tests if event.at is at][:_MOST_TURNED]
            for time, event in enumerate(own, 1):
                outcome = self.run(case, (at, time))[1]
                if outcome and not outcome.problem and self.judge.same(outcome.value, wanted):
                    yield at, event
                    break


def source_of_result(story: list[Event], suspect: Suspect) -> Finding | None:
    """The line that made the result, or the last test before a function ran off its end."""
    if not story or story[-1].name != "return":
        tests = [event for event in story if not event.name]
        if tests and story[-1] is tests[-1]:
            return Finding("falls-off", tests[-1].at, values={"was": tests[-1].value})
        return None
    returned = ast.unparse(story[-1].at.value)
    made = [e for e in story if e.name == returned and not isinstance(e.at, ast.For)] or story
    if (
        made[0].name == returned
        and made == story[:1] != story[-2:-1]
        and made[0].value in ("0", "[]", "{}", "None")
    ):
        return Finding("unchanged", made[0].at, values={"name": returned})
    is_one_line = sum(isinstance(node, ast.stmt) for node in suspect.nodes) < 3
    return None if is_one_line else Finding("origin", made[-1].at, values={"value": made[-1].value})
