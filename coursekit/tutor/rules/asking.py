"""Asks a learner's game about one state, and checks that each answer is of the right kind."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from operator import eq
from typing import Any

from coursekit.guard.attempts import attempt_call
from coursekit.guard.boundary import call
from coursekit.tutor.rules import faults
from coursekit.tutor.rules.faults import Fault, shown, shown_state
from gamelib import limits
from gamelib.game import AGENT, CHANCE, OPPONENT, Action, Game, State
from gamelib.inputs.adapter import are_odds, rule_of
from gamelib.inputs.determinism import TRIES, may_be_random
from gamelib.inputs.side_effects import leaving_no_trace
from gamelib.inputs.typed import is_number, plain

Moves = list[tuple[Action, State]]


class Rules:
    """A learner's game under guard. A wrong kind of answer raises a Fault."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.suspect = may_be_random(game)
        self.answers: dict[State, dict[str, Any]] = {}  # the first, by method
        self.surroundings = leaving_no_trace(game)  # so that a second check says the same
        self._texts = {name: _text(value) for name, value in self._own().items()}

    def ask(self, name: str, *arguments: Any) -> Any:
        answer = call(rule_of(self.game, name), *arguments)
        if name == "actions":
            return in_a_list(answer)
        return answer if name in ("start_state", "succ") else plain(answer)

    def start(self) -> State:
        start = self.ask("start_state")
        if start is None:
            raise Fault(faults.returns_none("start_state"), "there is no state")
        if not is_hashable(start):
            self.examine(start)  # a succ that changes its list is the worse mistake
            raise Fault(faults.UNHASHABLE, f"the state is {shown_state(start)}")
        if not same(start, again := self.ask("start_state")):
            self.examine(start)
            raise _unequal("`start_state`", start, again)
        return start

    def examine(self, state: State) -> Moves:
        """The moves from a state, if all that is said about it is sound."""
        before = _contents(state)
        said = {name: self._twice(name, state) for name in ("player", "is_end")}
        if is_hashable(state):
            self.answers[state] = said
        player, over = said.values()
        if player is not CHANCE and (not is_number(player) or player not in (AGENT, OPPONENT)):
            mistake = faults.returns_none("player") if player is None else faults.BAD_PLAYER
            raise Fault(mistake, gives("player", state, player))
        if callable(over):
            raise Fault(faults.NOT_TRUE_OR_FALSE, gives("is_end", state, over))
        if call(bool, over):
            score = said["utility"] = self._twice("utility", state)
            if not is_number(score):
                mistake = faults.returns_none("utility") if score is None else faults.BAD_UTILITY
                raise Fault(mistake, gives("utility", state, score))
            return []
        actions = said["actions"] = self._twice("actions", state)
        if not isinstance(actions, list):
            mistake = faults.returns_none("actions") if actions is None else faults.NOT_A_LIST
            raise Fault(mistake, gives("actions", state, actions))
        if not actions:
            fact = f"{gives('is_end', state, over)}, but `actions` gives no moves"
            raise Fault(faults.NO_ACTIONS, fact)
        if player is CHANCE:
            said["odds"] = self._odds(state, actions)
        return [(action, self._child(state, action, before)) for action in actions]

    def ask_again(self, name: str, state: State) -> None:
        """A method must say what it said before, whatever has been asked since."""
        said = self.answers[state]
        if name in said and not same(said[name], now := self.ask(name, state)):
            fact = f"{gives(name, state, said[name])}. Asked again later, it gives {shown(now)}"
            raise Fault(faults.INCONSISTENT, fact)

    def changed_in_self(self) -> str:
        """The name of something in `self` that has changed since the game was handed in, or ""."""
        own = self._own().items()
        return next((name for name, value in own if _text(value) != self._texts.get(name)), "")

    def _own(self) -> dict[str, Any]:
        return getattr(self.game, "__dict__", {})

    def _odds(self, state: State, outcomes: list[Action]) -> list[float]:
        if rule_of(self.game, "probability") is None:
            return [1 / len(outcomes)] * len(outcomes)
        chances = [self._twice("probability", state, outcome) for outcome in outcomes]
        if are_odds(chances):
            return chances
        fact = f"the state is {shown_state(state)}. For the outcomes {shown(outcomes)}, "
        fact += f"`probability` gives {shown(chances)}"
        if None in chances:
            raise Fault(faults.returns_none("probability"), fact)
        if all(is_number(p) and p >= 0 for p in chances):
            raise Fault(faults.BAD_ODDS, f"{fact}, which add up to {float(sum(chances)):.10g}")
        raise Fault(replace(faults.BAD_ODDS, label="the odds are not numbers from 0 to 1"), fact)

    def _tries(self) -> range:
        """Once more is enough, unless the rules may be random and agree by luck."""
        return range(TRIES if self.suspect and len(self.answers) < 300 else 1)

    def _child(self, state: State, action: Action, before: str) -> State:
        child = self.ask("succ", state, action)
        if (now := _contents(state)) != before:
            change = f"turns `{before:.80}` into `{now:.80}`"
            fact = f"`succ` with the move {shown(action)} {change}"
            raise Fault(faults.CHANGES_STATE, fact)
        if child is None or not is_hashable(child):
            mistake = faults.returns_none("succ") if child is None else faults.UNHASHABLE
            raise Fault(mistake, f"`succ` with the move {shown(action)} gives {shown_state(child)}")
        for _ in self._tries():
            if not same(child, again := self.ask("succ", state, action)):
                raise _unequal(f"`succ` with the move {shown(action)}", child, again)
        return child

    def _twice(self, name: str, state: State, *action: Action) -> Any:
        first = self.ask(name, state, *action)
        for _ in self._tries():
            second = self.ask(name, state, *action)
            if not same(first, second) and same(first, first) and not callable(first):
                fact = f"{gives(name, state, first)}, and then {shown(second)}"
                raise Fault(faults.INCONSISTENT, fact)
        return first


def in_a_list(actions: Any) -> Any:
    """Moves as a list, however they were given. Anything else comes back as it is."""
    actions = plain(actions)
    if not isinstance(actions, Iterable):
        return actions
    first = call(lambda: list(islice(actions, limits.ACTIONS + 1)))
    if len(first) > limits.ACTIONS:
        raise Fault(faults.ENDLESS_ACTIONS, f"it offers more than {limits.ACTIONS:,} moves")
    return first


def same(one: Any, other: Any) -> bool:
    """Whether two of a learner's values are equal. They may have an `==` of their own."""
    return plain(call(eq, one, other)) is True


def is_hashable(state: State) -> bool:
    try:
        call(hash, state)
    except TypeError:
        return False
    return True


def gives(name: str, state: State, answer: Any) -> str:
    return f"the state is {shown_state(state)}, and `{name}` gives {shown(answer)}"


def _unequal(asked: str, first: State, second: State) -> Fault:
    if _has_no_equals(first):
        return Fault(faults.NEVER_EQUAL, f"{asked}, asked twice, gives states that are not `==`")
    fact = f"{asked} gives {shown_state(first)}, and then {shown_state(second)}"
    return Fault(faults.INCONSISTENT, f"{fact}, which are not equal")


def _has_no_equals(state: State) -> bool:
    if isinstance(state, tuple):
        return any(map(_has_no_equals, state))
    kind: Any = type(state)
    return kind.__eq__ is object.__eq__ and hasattr(state, "__dict__") and not callable(state)


def _contents(state: State) -> str:
    """What a state holds, as text that changes if it does."""
    text = str(call(repr, getattr(state, "__dict__", None) or state))
    return re.sub(r"^\((-?)1, ", lambda m: "(OPPONENT, " if m[1] else "(AGENT, ", text)


def _text(value: Any) -> str:
    return str(attempt_call(repr, value).value)
