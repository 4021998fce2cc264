"""A judge for the bug hunts that are a whole search in the notebooks of release 1.0."""

import inspect
from dataclasses import dataclass

from coursekit.tutor.judges.hunts import accepts
from coursekit.tutor.report import Judge


@dataclass
class PartOrSearch:
    """`part` judges the lesson's short function, and `search` one that takes (game, state)."""

    part: Judge
    search: Judge
    parameters: tuple[str, ...]  # of the short function

    def __call__(self, given):
        return self._judge_of(given)(given)

    def accepts(self, given):
        return accepts(self._judge_of(given), given)

    def _judge_of(self, given):
        try:
            found = inspect.signature(given).parameters
        except (TypeError, ValueError):
            return self.part
        takes_any_number = any(each.kind == each.VAR_POSITIONAL for each in found.values())
        is_short = len(found) < 2 and not takes_any_number
        return self.part if is_short or next(iter(found)) in self.parameters else self.search
