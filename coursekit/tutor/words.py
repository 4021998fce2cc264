"""How a judge writes things into its replies. Authors have it as `gamelib.exercises.words`."""

from typing import Any

from gamelib.wording import as_typed as state
from gamelib.wording import brief, with_double_quotes
from gamelib.wording import number as score
from gamelib.wording import some as count
from gamelib.wording import who as side

__all__ = ["count", "score", "side", "state", "value"]


def value(thing: Any) -> str:
    """Any value as a learner would type it, cut short if it is long."""
    return with_double_quotes(brief(thing))
