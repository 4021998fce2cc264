"""What a learner's rules can change besides the state: `self`, globals, and the lists in them."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

from gamelib.inputs.mentions import closed_over, mentions, names_in
from gamelib.origin import is_learners, is_our_module, is_ours

_BOXES = (list, dict, set, deque)
_MOST = 1_000  # things looked at


class Surroundings:
    """A note of those things as they are now."""

    def __init__(self, game: Any) -> None:
        self.variables: list[tuple[dict[str, Any], str, Any]] = []
        self.attributes: list[tuple[Any, str, Any]] = []  # of classes, and of closures' cells
        self.boxes: list[tuple[Any, Any]] = []
        things = [] if is_ours(game) else [game, *type(game).__mro__, *mentions(game)[1]]
        seen = set()
        for thing in islice(things, _MOST):
            if id(thing) not in seen:
                seen.add(id(thing))
                things += self._note(thing)

    def _note(self, thing: Any) -> list[Any]:
        """Note one thing, and return what else it leads to."""
        if isinstance(thing, _BOXES):
            self.boxes.append((thing, dict(thing) if isinstance(thing, dict) else list(thing)))
            inside = islice(thing.values() if isinstance(thing, dict) else thing, 50)
            return [item for item in inside if isinstance(item, _BOXES)]
        if isinstance(thing, type):
            if not is_our_module(thing.__module__):
                own = vars(thing).items()
                self.attributes += [(thing, n, v) for n, v in own if not n.startswith("__")]
            return []
        if isinstance(thing, FunctionType):
            space = thing.__globals__
            if not is_learners(space):
                return []
            self.variables += [(space, n, space[n]) for n in names_in(thing.__code__) if n in space]
            self.attributes += [(cell, "cell_contents", was) for cell, was in closed_over(thing)]
        elif isinstance(thing, ModuleType):
            return []
        return [vars(thing)] if hasattr(thing, "__dict__") else []

    def changed(self) -> bool:
        """Whether anything is different. A table that has only gained entries is a memory aid."""
        return (
            any(space.get(name) is not was for space, name, was in self.variables)
            or any(_read(owner, name) is not was for owner, name, was in self.attributes)
            or not all(_starts_with(box, was) for box, was in self.boxes)
        )

    def put_back(self) -> None:
        for space, name, was in self.variables:
            space[name] = was
        for owner, name, was in self.attributes:
            if _read(owner, name) is not was:
                setattr(owner, name, was)
        for box, was in self.boxes:
            if len(box) != len(was) or not _starts_with(box, was):
                box.clear()
                (box.update if isinstance(box, dict | set) else box.extend)(was)


@contextmanager
def leaving_no_trace(game: Any) -> Iterator[None]:
    """Round questions of our own, so that a game which counts its calls does not count them."""
    surroundings = Surroundings(game)
    try:
        yield
    finally:
        surroundings.put_back()


def _read(owner: Any, name: str) -> Any:
    return vars(owner).get(name) if isinstance(owner, type) else getattr(owner, name)


def _starts_with(box: Any, was: Any) -> bool:
    if isinstance(box, dict):
        return len(box) >= len(was) and all(map(is_, box.values(), was.values()))
    if isinstance(box, set):
        return box.issuperset(was)
    return len(box) == len(was) and all(map(is_, box, was))
