"""Tries a game's optional hooks: picture, action_name, ordered_actions and canonical."""

import math
from collections import Counter
from typing import Any

from coursekit.guard.boundary import call
from coursekit.tutor.report import Mistake
from coursekit.tutor.rules.asking import Moves, gives, in_a_list, is_hashable
from coursekit.tutor.rules.faults import Fault, returns_none, shown, shown_state
from coursekit.wording import namer, number
from gamelib.game import Game, State
from gamelib.inputs.adapter import hook
from gamelib.inputs.typed import is_number, plain

_SHOULD = {
    "picture": 'Return text, or a list of rows such as `["XO.", ".X."]`.',
    "action_name": "Return the words for the move, as text.",
    "ordered_actions": "Return the same moves as `actions`, each once, in the order you like.",
    "canonical": "Return a tuple or a string that is the same only for states that play alike, "
    "with the same player to move.",
}


class Hooks:
    """Each check raises a Fault if its hook's answer could not be used."""

    def __init__(self, game: Game) -> None:
        self.methods = {name: getattr(game, name) for name in _SHOULD if hook(game, name)}
        if not namer(game):
            self.methods.pop("action_name", None)
        self._twins: dict[Any, tuple[State, float]] = {}

    def try_on(self, state: State, moves: Moves, value: float | None) -> None:
        """`value` is what the state is worth with best play, if that is known."""
        actions = [action for action, _ in moves]
        if "picture" in self.methods and not _can_be_drawn(face := self._ask("picture", state)):
            raise _wrong("picture", state, shown(face))
        for action in actions[:50] if "action_name" in self.methods else ():
            name = self._ask("action_name", state, action)
            if not isinstance(name, str) and not is_number(name) and name is not action:
                raise _wrong("action_name", state, f"{shown(name)} for the move {shown(action)}")
        if "ordered_actions" in self.methods and actions:
            ordered = in_a_list(self._ask("ordered_actions", state))
            if not isinstance(ordered, list) or _tally(ordered) != _tally(actions):
                given = f"{shown(ordered)}, but `actions` gives {shown(actions)}"
                raise _wrong("ordered_actions", state, given)
        if "canonical" in self.methods and actions:
            self._canonical(state, value)

    def _canonical(self, state: State, value: float | None) -> None:
        if not is_hashable(key := self._ask("canonical", state)):
            raise _wrong("canonical", state, f"{shown(key)}, which cannot be stored in a table")
        if value is None:
            return
        twin, worth = self._twins.setdefault(key, (state, value))
        if not math.isclose(worth, value, abs_tol=1e-12):
            given = (
                f"the same as for {shown_state(twin)}. But with best play the agent scores "
                f"{number(value)} from this state, and {number(worth)} from that one"
            )
            raise _wrong("canonical", state, given)

    def _ask(self, name: str, state: State, *more: Any) -> Any:
        answer = call(self.methods[name], state, *more)
        if answer is None:
            raise Fault(returns_none(name), gives(name, state, None))
        return answer


def _can_be_drawn(face: Any) -> bool:
    face = plain(face)
    if isinstance(face, list | tuple):
        return all(map(_can_be_drawn, face)) or all(isinstance(r, list | tuple) for r in face)
    return isinstance(face, str) or is_number(face)


def _tally(actions: list[Any]) -> Counter[str]:
    return Counter(call(repr, plain(action)) for action in actions)


def _wrong(name: str, state: State, given: str) -> Fault:
    mistake = Mistake("bad-hook", f"`{name}` gives an answer that cannot be used", _SHOULD[name])
    return Fault(mistake, f"the state is {shown_state(state)}, and `{name}` gives {given}")
