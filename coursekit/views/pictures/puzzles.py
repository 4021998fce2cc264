"""Seeded practice trees, for the widgets and the worksheets."""

import random
from string import ascii_uppercase
from typing import Any

from coursekit.trees import nested
from coursekit.views.pictures.sketch import Spot, unfold
from coursekit.views.tracing.watch import watch
from gamelib.game import TooBig
from gamelib.games.tree import TreeGame
from gamelib.inputs.typed import whole_number
from gamelib.solvers.entry import alphabeta

MOST_LEAVES = 27


def practice_tree(depth: Any, branching: Any, seed: Any, needs_cut: bool = False) -> TreeGame:
    """A tree whose leaves all differ. With `needs_cut`, alpha-beta skips at least one."""
    depth = whole_number(depth, "The depth", "depth=2", least=1 + needs_cut, most=9)
    branching = whole_number(branching, "The branching", "branching=3", least=2, most=9)
    leaves = branching**depth
    if leaves > MOST_LEAVES:
        raise TooBig(
            f"That tree would have {leaves:,} leaves, and {MOST_LEAVES} fit on the screen. "
            "Try depth=3, branching=3."
        )
    chance = random.Random(str(seed))
    while True:
        scores = chance.sample(range(-5, max(13, leaves)), leaves)
        game = TreeGame(nested(scores, [branching] * depth))
        if not needs_cut or watch(alphabeta, game).leaves < leaves:
            return game


def lettered(game: TreeGame) -> Spot:
    """The whole tree, with A, B, C... on the nodes where someone chooses, level by level."""
    root = unfold(game, game.start_state(), depth=9)
    inner = sorted((spot for spot in root.walk() if spot.children), key=lambda s: len(s.path))
    for letter, spot in zip(ascii_uppercase, inner, strict=False):
        spot.tag = letter
    return root
