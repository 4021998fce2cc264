"""A game that is only a tree of scores."""

import math
from typing import Any

from gamelib import limits
from gamelib.game import AGENT, Game, GameError, TooBig, brief, illegal, is_number, not_over
from gamelib.games.reading import literal, plain

State = tuple[int, Any]

EXAMPLE = "TreeGame([[3, 12], [2, 4]])"


class _Named(tuple[Any, ...]):
    """Branches that came from a dict, with their names."""

    names: list[str]


class TreeGame(Game):
    """A list is a choice and a number is a final score. The agent chooses first.

    A state is (player, the part of the tree that is left). The actions are 1, 2, 3...
    """

    def __init__(self, tree: Any) -> None:
        self.tree = _read(tree, [], [0])

    def start_state(self) -> State:
        return (AGENT, self.tree)

    def player(self, state: State) -> int:
        return state[0]

    def is_end(self, state: State) -> bool:
        return not isinstance(state[1], tuple)

    def actions(self, state: State) -> list[int]:
        return list(range(1, len(state[1]) + 1)) if isinstance(state[1], tuple) else []

    def succ(self, state: State, action: int) -> State:
        player, tree = state
        if not isinstance(tree, tuple) or action not in range(1, len(tree) + 1):
            raise illegal(self, state, action)
        return (-player, tree[int(action) - 1])

    def utility(self, state: State) -> float:
        if isinstance(state[1], tuple):
            raise not_over()
        score: float = state[1]
        return score

    def picture(self, state: State) -> str:
        return ""

    def action_name(self, state: State, action: int) -> str:
        return state[1].names[action - 1] if isinstance(state[1], _Named) else str(action)

    def __repr__(self) -> str:
        return f"TreeGame({brief(as_lists(self.tree))})"


def as_lists(tree: Any) -> Any:
    """The tree as a learner would type it."""
    return [as_lists(branch) for branch in tree] if isinstance(tree, tuple) else tree


def _read(tree: Any, path: list[int], count: list[int]) -> Any:
    count[0] += 1
    if len(path) > limits.TREE_DEPTH or count[0] > limits.TREE_NODES:
        raise TooBig(
            f"A typed tree can be {limits.TREE_DEPTH} levels deep and have "
            f"{limits.TREE_NODES:,} nodes, and this one is bigger. Write it as a class with the "
            "six methods instead, and use solve."
        )
    tree = plain(tree)
    if isinstance(tree, str):
        tree = literal(tree, EXAMPLE)
    if is_number(tree):
        if 1e308 < abs(tree) < math.inf and isinstance(tree, int):
            raise TooBig(f"A score can have at most 308 digits. Use math.inf, or try {EXAMPLE}.")
        return tree
    if isinstance(tree, list | tuple | dict) and tree:
        items = tree.values() if isinstance(tree, dict) else tree
        branches = tuple([_read(item, [*path, n], count) for n, item in enumerate(items, 1)])
        if isinstance(tree, dict):
            branches = _Named(branches)
            branches.names = [str(name) for name in tree]
        return branches
    place = "Branch " + " > ".join(map(str, path)) if path else "The tree"
    if isinstance(tree, list | tuple | dict):
        raise GameError(f"{place} is empty. Every list needs a score in it, as in {EXAMPLE}.")
    what = "NaN (not a number)" if isinstance(tree, float) else brief(tree)
    raise GameError(f"{place} is {what}. It must be a number or a list, as in {EXAMPLE}.")
