"""The searches that the lessons' right answers are made from."""

import math

from gamelib import AGENT, TreeGame
from gamelib.exercises import call


def children(game, state):
    return [game.succ(state, action) for action in game.actions(state)]


def tree_game(answer):
    return answer if isinstance(answer, TreeGame) else call(TreeGame, answer)


def leaves(tree):
    return [x for branch in tree for x in leaves(branch)] if isinstance(tree, tuple) else [tree]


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
