"""The course's own bots. They enter as a learner's does, with the same budget."""

import random
from collections.abc import Callable

from gamelib.game import State
from gamelib.games.connect_four import ConnectFour
from gamelib.solvers.limited import search

HOUSE = {"Random (course)": "any_move", "Rival (course)": "rival", "Centre (course)": "centre_bot"}
Guess = Callable[[ConnectFour, State], float]


def any_move(game: ConnectFour, state: State) -> int:
    return random.choice(game.actions(state))


def rival(game: ConnectFour, state: State) -> int:
    """Two plies, and no guess."""
    return _best(game, state, 2, None)


def centre_bot(game: ConnectFour, state: State) -> int:
    """Three plies, with lesson 11's first guess."""
    return _best(game, state, 3, _centre_lead)


def _centre_lead(game: ConnectFour, state: State) -> float:
    column = [row[3] for row in game.picture(state)]
    return column.count("X") - column.count("O")


def _best(game: ConnectFour, state: State, plies: int, guess: Guess | None) -> int:
    scores = {}
    for action in game.actions(state):
        found = search(game, game.succ(state, action), depth=plies - 1, evaluate=guess)
        scores[action] = game.player(state) * found.value
    return random.choice([action for action in scores if scores[action] == max(scores.values())])
