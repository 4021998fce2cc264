"""When a game differs from a right one, finds the method that is wrong and words the report.

A method can give a wrong answer because it was handed a wrong state. So it is asked again about
the right game's state, cut to the length of the learner's. If it is right about that one, the
fault lies with the method that made the state.
"""

from collections.abc import Container
from dataclasses import dataclass
from functools import partial
from typing import Any

from coursekit.guard.attempts import attempt
from coursekit.guard.boundary import call
from coursekit.tutor.report import Report
from coursekit.tutor.rules import faults
from coursekit.tutor.rules.asking import Rules, same
from coursekit.tutor.rules.classes import misplaced
from coursekit.tutor.rules.faults import Fault, after, shown, shown_player, shown_state
from coursekit.walk import positions
from gamelib.game import Action, Game, State
from gamelib.inputs.typed import is_number


@dataclass
class Stage:
    """A position as each game has it, and the move that led there."""

    state: State
    twin: State
    action: Action = None


@dataclass
class Comparison:
    """A learner's game beside a right one. `nudges` are by method, and "sign"."""

    rules: Rules
    model: Game
    nudges: dict[str, str]

    def difference(self, state: State, twin: State) -> str:
        """The first method whose answer differs, or ""."""
        names = ["is_end", *(["utility"] if self.model.is_end(twin) else ["player", "actions"])]
        return next((name for name in names if not self._agrees(name, state, twin)), "")

    def wrong_state(self, stages: list[Stage]) -> Report | None:
        """The report on `start_state` or `succ`, if a right state would put things right."""
        start, last = stages[0], stages[-1]
        if not all(
            isinstance(part, tuple) for stage in stages for part in (stage.state, stage.twin)
        ):
            return None
        if self._understands(last.state, last.twin):
            return None  # the state is fine, so it is succ that has stopped on it
        if not self._starts_alike(start):
            every = positions(self.model, start.twin, 50)
            if all(self._understands(_shaped(twin, start.state), twin) for twin in every):
                return self._bad_start(start, _shaped(start.twin, start.state))
            return None
        for filler in (0, None) if last is start else ():
            right = _shaped(start.twin, (filler,) * len(start.state))
            if self._understands(right, start.twin):
                return self._bad_start(start, right)
        # A part that the right game starts as None may mean something else in theirs.
        unsure = [index for index, part in enumerate(start.twin) if part is None]
        for keep in (unsure, []):
            if self._understands(_shaped(last.twin, last.state, keep), last.twin):
                for index, stage in enumerate(stages[1:], 2):
                    if not same(stage.state, right := _shaped(stage.twin, stage.state, keep)):
                        return self.bad_succ(stages[:index], right)
        return None

    def _bad_start(self, start: Stage, right: State) -> Report:
        evidence = f"It should give {shown_state(right)}, not {shown_state(start.state)}."
        nudge = "Change what `start_state` returns."
        return self._report("start_state", "gives the wrong state", evidence, nudge)

    def bad_succ(self, stages: list[Stage], right: State = None) -> Report:
        """The report for the last of these stages. `right` is the state it should be, if known."""
        before, (state, action) = stages[-2].state, (stages[-1].state, stages[-1].action)
        asked = f"From {shown_state(before)}, the move {shown(action)}"
        if right is None:
            evidence = f"{asked} gives {shown_state(state)}."
            if state is None:
                return faults.returns_none("succ").report(evidence)
            nudge = f"Return a whole state, with the same shape as {shown_state(stages[0].state)}."
            return Report("return-shape", "`succ` does not return a state", evidence, nudge)
        evidence = f"{asked} should give {shown_state(right)}, not {shown_state(state)}."
        if attempt(lambda: same(state[1:], right[1:]) and same(state[0], before[0])).value:
            nudge = "After a move it is the other player's turn, so `succ` must return `-player`."
            return self._report("succ", "does not pass the turn", evidence, nudge)
        nudge = "Look at how `succ` works out the part that is different."
        return self._report("succ", "gives the wrong state", evidence, nudge)

    def wrong_answer(self, name: str, stages: list[Stage]) -> Report:
        """The report for a method that is wrong about the last of these stages."""
        state, twin = stages[-1].state, stages[-1].twin
        for helper in ("actions", "player"):  # one method may lean on another
            if self._calls(name, helper) and name != "actions":
                agrees = attempt(partial(self._agrees, helper, state, twin)).value
                name = helper if agrees is False else name
        got, wanted = self.rules.ask(name, state), getattr(self.model, name)(twin)
        show = shown_player if name == "player" else shown
        evidence = (
            f"{after([stage.action for stage in stages[1:]])}, your state is {shown_state(state)}. "
            f"There `{name}` should give {show(wanted)}, not {show(got)}."
        )
        if got is None:
            return faults.returns_none(name).report(evidence)
        if nudge := _wrong_kind(name, got, wanted):
            return self._report(name, "gives the wrong answer", evidence, nudge)
        nudge = self.nudges.get(name, f"Follow that state through `{name}`, line by line.")
        if name == "actions":
            nudge = f"{_moves_apart(got, list(wanted))} {nudge}"
        if not attempt(lambda: self._is_the_right_state(stages)).value:
            maker = "succ" if stages[1:] else "start_state"
            nudge = f"If that is not the state you meant, fix `{maker}`. If it is: {nudge}"
            return Report("wrong-value", f"`{name}` or `{maker}` is wrong", evidence, nudge)
        if name == "utility" and wanted and got == -wanted:
            nudge = "At the end, the player in the state is the one who did not make the last move."
            nudge = self.nudges.get("sign", nudge)
            return self._report(name, "lets the wrong player win", evidence, nudge, "sign")
        return self._report(name, "gives the wrong answer", evidence, nudge)

    def _report(self, name: str, does: str, evidence: str, nudge: str, tag: str = "") -> Report:
        nudge = f"{misplaced(type(self.rules.game), name)} {nudge}".strip()
        return Report(tag or "wrong-value", f"`{name}` {does}", evidence, nudge)

    def _agrees(self, name: str, state: State, twin: State) -> bool:
        got, wanted = self.rules.ask(name, state), getattr(self.model, name)(twin)
        if name == "actions" and isinstance(got, list):
            return same(call(lambda: sorted(got, key=repr)), sorted(wanted, key=repr))
        return same(call(bool, got), bool(wanted)) if name == "is_end" else same(got, wanted)

    def _understands(self, state: State, twin: State) -> bool:
        try:
            return bool(attempt(lambda: not self.difference(state, twin)).value)
        except Fault:
            return False

    def _starts_alike(self, start: Stage) -> bool:
        return len(start.state) > 1 and same(start.state, _shaped(start.twin, start.state))

    def _is_the_right_state(self, stages: list[Stage]) -> bool:
        start, last = stages[0], stages[-1]
        if not all(isinstance(part, tuple) for part in (start.state, start.twin, last.state)):
            return same(last.state, last.twin)
        return self._starts_alike(start) and same(last.state, _shaped(last.twin, last.state))

    def _calls(self, name: str, other: str) -> bool:
        code = getattr(getattr(self.rules.game, name, None), "__code__", None)
        return other in getattr(code, "co_names", ())


def _shaped(twin: State, like: State, keep: Container[int] = ()) -> State:
    """The right game's state, as long as theirs. Their parts fill in for None, and for `keep`."""
    ours = [*twin, *[None] * len(like)]
    return tuple(part if ours[i] is None or i in keep else ours[i] for i, part in enumerate(like))


def _wrong_kind(name: str, got: Any, wanted: Any) -> str:
    """A nudge for an answer that would be wrong whatever the state."""
    if callable(got):
        return "That is a function, not its answer. Call it, with its inputs in round brackets."
    if name == "utility" and isinstance(got, bool):
        return "A score must be a number. A comparison, or `not`, gives only `True` or `False`."
    if name == "utility" and not is_number(got):
        nan = "`nan` means not a number. It comes from sums like `0 * math.inf`. "
        return f"{nan if isinstance(got, float) else ''}{faults.BAD_UTILITY.nudge}"
    if name == "utility" and abs(wanted) == float("inf") and 0 < abs(got) < abs(wanted):
        return "In this course a win is worth `math.inf`, and a loss is worth `-math.inf`."
    if name == "actions" and not isinstance(got, list):
        return faults.NOT_A_LIST.nudge
    return ""


def _moves_apart(got: list[Any], wanted: list[Any]) -> str:
    if extra := [move for move in got if not any(same(move, other) for other in wanted)]:
        return f"{shown(extra[0])} is not allowed there."
    if missing := [move for move in wanted if not any(same(move, other) for other in got)]:
        return f"{shown(missing[0])} is missing."
    return "Each move must be listed once."
