"""How a judge writes things into its replies. Authors have it as `gamelib.exercises.words`."""

from typing import Any

from coursekit.wording import number as score
from coursekit.wording import some as count
from coursekit.wording import who as side
from gamelib.wording import as_typed as state
from gamelib.wording import brief, with_double_quotes

__all__ = ["count", "score", "side", "state", "value"]


def value(thing: Any) -> str:
    """Any value as a learner would type it, cut short if it is long."""
    return with_double_quotes(brief(thing))
