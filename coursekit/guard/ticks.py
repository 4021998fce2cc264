"""The ticks that count a learner's steps, and now and then give a watcher the chance to stop them.

instrument.py puts these into the learner's code:

    None in __ticks__                           in functions, loops and comprehensions
    if __clock__() > __due__: __lap__(...)      in a loop that could do much harm in a few steps

A tick takes one item from a batch, which runs no Python at all. In a browser, `in` does that in
half the time of a call. The tick that finds the batch empty calls `Steps._look`, in the learner's
own thread.
"""

import builtins
import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from operator import length_hint
from time import monotonic
from types import FrameType
from typing import NoReturn

TICK, CLOCK, DUE, LAP = "__ticks__", "__clock__", "__due__", "__lap__"
BATCH = 512  # ticks, at most
MOMENT = 0.005  # seconds


class Steps:
    """The count of steps. `watcher` may raise, or else says how many more it can wait for."""

    def __init__(self) -> None:
        self.watcher: Callable[[FrameType], float] = lambda _: math.inf
        self.lap_watcher: Callable[[FrameType, int, str | None], None] | None = None
        self._issued = self._fresh_at = 0
        self._last_look = monotonic()
        # An error in the source of a chain would end it for good, so the source runs no code.
        self._turns: list[Iterator[None]] = [repeat(None, 0), map(self._look, repeat(None))]
        ticks = chain.from_iterable(chain.from_iterable(repeat(self._turns)))
        vars(builtins).update({TICK: ticks, CLOCK: monotonic, DUE: 0.0, LAP: self._lap})

    def count(self) -> int:
        """All the ticks so far."""
        return self._issued - length_hint(self._turns[0])

    def hurry(self) -> None:
        """Make the next tick look."""
        self._issued = self.count()
        deque(self._turns[0], maxlen=0)

    def start_afresh(self) -> None:
        """Nothing is known about the code that comes next, so look often at first."""
        self.hurry()
        self._fresh_at = self._issued

    def _look(self, _: None) -> NoReturn:
        """If the watcher raises, no batch is issued, and so the very next tick looks again."""
        patience = self.watcher(sys._getframe(1))
        now = monotonic()
        if now > self._last_look + 4 * MOMENT:  # the steps have become slow
            self._fresh_at = self._issued
        self._last_look = now
        vars(builtins)[DUE] = -math.inf if self.lap_watcher else now + MOMENT
        size = int(max(1, min(patience, BATCH, (self._issued - self._fresh_at) // 32)))
        self._turns[0] = repeat(None, size)
        self._issued += size
        raise StopIteration  # the chain moves on to the new batch

    def _lap(self, line: int, names: str | None) -> None:
        """While there is a `lap_watcher`, every lap is due, and is shown to it."""
        self.hurry()
        if self.lap_watcher:
            self.lap_watcher(sys._getframe(1), line, names)


steps = Steps()
