"""Trees of scores, as a TreeGame holds them: a tuple is a choice, and a number is a leaf."""

from collections.abc import Callable, Sequence
from typing import Any


def nested(leaves: Sequence[float], shape: Sequence[int]) -> tuple[Any, ...]:
    """A tree of these leaves, with this many moves at each level from the root down."""
    level: tuple[Any, ...] = tuple(leaves)
    for moves in reversed(shape[1:]):
        level = tuple(level[i : i + moves] for i in range(0, len(level), moves))
    return level


def mapped(tree: Any, change: Callable[[Any], Any]) -> Any:
    """The same tree with each leaf changed."""
    if isinstance(tree, tuple):
        return tuple(mapped(branch, change) for branch in tree)
    return change(tree)
