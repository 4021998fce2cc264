"""Puts one of Python's errors into plain words, with the learner's own names and values.

`explain` gives a fact, which holds whatever the mend is, and one thing to do. `mends` gives
edits for `check` to try. One that works takes the place of the thing to do.
"""

import ast
import warnings
from contextlib import suppress

from coursekit.errors import arguments, causes, messages, names, operations, recursion, syntax
from coursekit.errors.mends import Mend, candidates
from coursekit.errors.scene import Said, last_scene
from coursekit.errors.values import shown

__all__ = ["Mend", "Said", "explain", "facts", "mends"]

# A cause that lies further back comes before what went wrong on the failing line.
_RULES = (
    names.unknown_name,
    arguments.wrong_count,
    causes.gap_left,
    causes.unpacked_oddly,
    arguments.wrong_kind,
    arguments.refused_by_game,
    names.unknown_attribute,
    messages.whole_object,
    operations.failed_operation,
    messages.in_plain_words,
)


def explain(error: BaseException) -> Said | None:
    """What happened, or None if Python's message is all that is known.

    Code is in `backticks`. This never raises, and never runs any of the learner's code.
    """
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if isinstance(error, SyntaxError):
            return Said(words) if (words := syntax.bad_syntax(error)) else None
        if isinstance(error, RecursionError):
            return recursion.too_deep(error)
        scene = last_scene(error)
        replies = (rule(scene) for rule in _RULES if scene)
        said = next(filter(None, replies), None) or arguments.wrong_def(error)
        fitting = {mend.new for mend in mends(error) if mend.fits}
        if said and len(fitting) == 1:
            return Said(said.fact, f"Did you mean `{fitting.pop()}`?")
        return said
    return None


def facts(error: BaseException) -> str:
    """What the variables on the failing line hold, for an error whose cause is not known."""
    with suppress(Exception):
        if not isinstance(error, ImportError) and (scene := last_scene(error)):
            names = [name for name in dict.fromkeys(scene.used) if name in scene.local]
            parts = [str(scene.part(ast.Name(n))) for n in names if shown(scene.local[n])]
            if parts:
                return f"On this line, {' and '.join(parts[:3])}."
    return ""


def mends(error: BaseException) -> list[Mend]:
    """Edits that might mend an error, the likeliest first. None of them has been tried."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if not isinstance(error, RecursionError) and (scene := last_scene(error)):
            return sorted(candidates(scene), key=lambda mend: not mend.fits)
    return []
