"""The searches that the lessons' right answers and likely mistakes are made from."""

import math

from gamelib import AGENT
from gamelib.exercises import Slip


def children(game, state):
    return [game.succ(state, action) for action in game.actions(state)]


def best_for(player, scores):
    return max(scores) if player == AGENT else min(scores)


def reachable(start, following, most=math.inf):
    """Each state that `following(state)` leads to, nearest first. It stops soon after `most`."""
    states, seen = [start], {start}
    for state in states:
        for child in following(state) if len(states) < most else ():
            if child not in seen:
                seen.add(child)
                states.append(child)
    return states


def search_by(node, leaf=lambda utility: utility):
    """A search in which a state is worth node(its player, the values of its children)."""

    def value(game, state):
        if game.is_end(state):
            return leaf(game.utility(state))
        return node(game.player(state), [value(game, child) for child in children(game, state)])

    return value


def from_the_start(right):
    """The slip of a function that takes no notice of the state that it is given."""
    return Slip(
        lambda game, state, *rest: right(game, game.start_state(), *rest),
        "it always answers for the start of the game",
        "It should use the `state` that it is given.",
    )
