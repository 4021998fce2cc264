"""What each move is worth, for the coach to say."""

import math
import time

from coursekit.views.playing.opponents import Answers, solve_if_quick
from coursekit.wording import number
from gamelib.game import Action, Game, State
from gamelib.inputs.adapter import has_chance


def verdicts(game: Game, state: State, actions: list[Action], answers: Answers) -> list[str]:
    """For each action: how it ends for the mover with best play, or "?" if that is too hard."""
    mover, dice, table = game.player(state), has_chance(game), answers.table
    deadline, found = time.monotonic() + 0.8, []
    for done, action in enumerate(actions):
        child = game.succ(state, action)
        seconds = (deadline - time.monotonic()) / (len(actions) - done)
        solution = table.get(child) or solve_if_quick(game, child, seconds)
        found.append(_verdict(mover * solution.value, dice) if solution else "?")
    return found


def key(game: Game, notes: list[str]) -> str:
    """What the coach's notes mean."""
    text = "The coach shows how each move ends for you, if both sides then play their best."
    if has_chance(game):
        text = (
            "The coach shows your average score after each move, if both sides then play their "
            "best. Higher is better. A win with no score counts as +1, and a loss as -1."
        )
    return f"{text} A ? means it cannot see that far." if "?" in notes else text


def _verdict(value: float, dice: bool) -> str:
    if dice:
        return f"{math.copysign(1, value) if math.isinf(value) else value + 0:+.2f}"
    if value == 0:
        return "draw"
    word = "win" if value > 0 else "loss"
    return word if math.isinf(value) else f"{word} by {number(abs(value))}"
