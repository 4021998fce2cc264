"""Notices a thing that was made from a class or function which has since been rewritten."""

from types import FunctionType
from typing import Any

from coursekit.reading.fingerprints import fingerprint
from coursekit.reading.reach import reachable
from gamelib.origin import is_learners


def stale_part(thing: Any, name: str = "") -> str:
    """What to run again if thing holds on to old code, or else "". `name` is thing's own name."""
    for holder in reachable(thing):
        for old in holder.__mro__ if isinstance(holder, type) else [holder]:
            if space := _rewritten_in(old):
                return _advice(thing, name, old, space)
    return ""


def _rewritten_in(old: Any) -> dict[str, Any] | None:
    """The cells' variables, if they hold a different class or function under this one's name."""
    if not isinstance(old, type | FunctionType) or "<" in old.__qualname__:
        return None
    parts = vars(old).values() if isinstance(old, type) else [old]
    spaces = [part.__globals__ for part in parts if isinstance(part, FunctionType)]
    if not spaces or not is_learners(spaces[0]):
        return None
    new = spaces[0].get(old.__qualname__)
    if new is old or type(new) is not type(old) or fingerprint(new) == fingerprint(old):
        return None
    built_on_it = [*reachable(new), *getattr(new, "__mro__", ())]  # a decorator, or a subclass
    return None if any(old is part for part in built_on_it) else spaces[0]


def _advice(thing: Any, name: str, old: Any, space: dict[str, Any]) -> str:
    for kind in (thing if isinstance(thing, type) else type(thing)).__mro__:
        if old in kind.__mro__[1:] and space.get(kind.__name__) is kind:
            name = kind.__name__  # this class must be made again first
    name = name or next((key for key, value in space.items() if value is thing), "")
    if not name or name.startswith("_"):
        return ""
    return (
        f"`{name}` was made before you changed `{old.__name__}`, so it still uses the old one. "
        f"Run the cell that makes `{name}` again, and the cells after it."
    )
