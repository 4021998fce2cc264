"""What can be known about a tree's value when only some of its leaves have been read."""

import math
from collections.abc import Container, Iterable
from typing import Any

from gamelib.game import AGENT, Action

Path = tuple[Action, ...]
Limit = tuple[float, Path]  # a score, and the node that can be sure of it


def span(tree: Any, player: int, read: Container[Path], path: Path = ()) -> tuple[float, float]:
    """The lowest and highest that the value of `tree`, found at `path`, could still be."""
    if not isinstance(tree, tuple):
        return (tree, tree) if path in read else (-math.inf, math.inf)
    spans = [span(branch, -player, read, (*path, n)) for n, branch in enumerate(tree, 1)]
    pick = max if player == AGENT else min
    return pick(low for low, _ in spans), pick(high for _, high in spans)


def window(levels: Iterable[tuple[int, Iterable[float], Path]]) -> tuple[Limit, Limit]:
    """Alpha and beta, from who moves at each node above and the scores that they have found."""
    alpha: Limit = (-math.inf, ())
    beta: Limit = (math.inf, ())
    for mover, scores, path in levels:
        for score in scores:
            if mover == AGENT:
                alpha = max(alpha, (score, path))
            else:
                beta = min(beta, (score, path))
    return alpha, beta


def window_at_leaf(
    tree: Any, player: int, read: Container[Path], leaf: Path
) -> tuple[Limit, Limit]:
    """Alpha and beta on the way to an unread leaf. It can matter only if alpha < beta."""
    levels = []
    for depth, action in enumerate(leaf):
        low, high = span(tree, player, read, leaf[:depth])
        levels.append((player, [low if player == AGENT else high], leaf[:depth]))
        tree, player = tree[action - 1], -player
    return window(levels)
