"""How scores, counts, sides and moves are written in replies and pictures."""

import math
import re
from collections.abc import Callable
from typing import Any

from gamelib.game import Action, Game, State
from gamelib.inputs.adapter import hook, unwrapped
from gamelib.origin import is_our_module, is_ours

COURSE_FAULT = (
    "Something went wrong in the course itself, not in your code. Please tell your teacher."
)


def printable(text: object) -> str:
    """Text for a picture. One control character would make the whole SVG unreadable."""
    spaced = re.sub("[\t\r]", " ", str(text).replace("\r\n", "\n"))
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", spaced)


def number(score: float) -> str:
    """A score as the lessons write it."""
    if abs(score) == math.inf:
        return "+∞" if score > 0 else "−∞"
    text = str(score) if isinstance(score, int) else f"{float(score) + 0:.6g}"
    return text.replace("-", "−")


def who(player: int) -> str:
    """A side's name, for the middle of a sentence."""
    return "the agent" if player > 0 else "the opponent"


def some(count: int, one: str, many: str = "") -> str:
    """A count with its noun: 1 node, 2 nodes."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def action_name(game: Game, state: State, action: Action) -> str:
    """The words for a move."""
    name = namer(game)
    return str(name(state, action) if name else action)


def namer(game: Game) -> Callable[..., Any] | None:
    """The `action_name` hook. A subclass with moves of its own does not inherit one of ours."""
    if not is_ours(written := unwrapped(game)):
        words, *rules = (
            is_our_module(str(getattr(getattr(written, name, None), "__module__", "")))
            for name in ("action_name", "actions", "succ")
        )
        if words and not all(rules):
            return None
    return hook(game, "action_name")
