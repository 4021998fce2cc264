"""Follows a wrong answer through its failing case, to see what each line did."""

import ast
import sys
from types import FrameType
from typing import Any, NamedTuple

from coursekit.errors.scene import names_in
from coursekit.tutor.causes.edits import Finding, Suspect, Swaps, changed, name
from coursekit.tutor.causes.trials import Trials
from coursekit.tutor.judges.functions import Examples, outcome_of, written_as


class Event(NamedTuple):
    """A variable that became something, a test that was something, or a result."""

    at: Any
    name: str
    value: str
    is_outermost: bool  # and not in a call further down a recursion


class Follower:
    """Runs a copy that notes what it does. It needs a judge of examples."""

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

    def follow(self, case: Any, result: Any) -> list[Event]:
        """What happens in the case that is shown, if it comes to the same result again."""
        events: list[Event] = []
        outermost: FrameType | None = None

        def note(spot: int, value: Any) -> Any:
            nonlocal outermost
            (at, word), frame = self.spots[spot], sys._getframe(1)
            outermost = outermost or frame
            if len(events) < 500:
                state = frame.f_locals.get("state")
                shown = written_as(word, value, state) if word else str(bool(value))
                events.append(Event(at, word, shown, frame is outermost))
            return value

        again = self.trials.run(lambda f: outcome_of(f, case), self.swaps, __note__=note).value
        is_same = again and not again.problem and self.judge.same(again.value, result)
        return events if is_same else []


def source_of_result(story: list[Event], suspect: Suspect) -> Finding | None:
    """The line that made the result."""
    if story[-1].name != "return":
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
