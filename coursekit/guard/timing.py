"""Decides, from a look at its stack now and then, whether one call has run away, and why."""

import math
import sys
import time
from dataclasses import dataclass
from types import FrameType

from coursekit.guard.loops import Loops, line_of
from gamelib import limits
from gamelib.origin import is_learners, quote_line
from gamelib.solvers.memory import bytes_in_use
from gamelib.wording import some

ENDLESS_RECURSION = (
    "Your function called itself again and again and never came back. Does it stop at an end "
    "state, and does each call get the next state?"
)


@dataclass
class Verdict:
    """Why a call was stopped. `slow` is true if it might have finished, given more time."""

    why: str
    where: str
    slow: bool = False


class Timer:
    """Follows one call. It counts CPU time, so that a busy machine fails nobody."""

    def __init__(self, seconds: float | None, whole_cell: bool) -> None:
        self.asked, self.whole_cell = seconds, whole_cell
        self.used, self.last_look = 0.0, time.process_time()
        self.waited, self.second_began = 0, (time.monotonic(), self.last_look)
        self.bytes_before = bytes_in_use()
        self.loops = Loops()
        self.callee: FrameType | None = None
        self.verdict: Verdict | None = None
        self.next_stop = 0.0

    def look(self, frames: list[FrameType]) -> Verdict | None:
        """Take in the frames inside the call, outermost first. A verdict means: stop it now."""
        self.verdict = self.verdict or self._judge(frames)
        if self.verdict and time.monotonic() > self.next_stop:  # leave it time to unwind
            self.next_stop = time.monotonic() + 0.2
            return self.verdict
        return None

    def _judge(self, frames: list[FrameType]) -> Verdict | None:
        own = [frame for frame in frames if is_learners(frame.f_globals)]
        now = time.process_time()
        spent, self.last_look = now - self.last_look, now
        callee = next((frame for frame in frames if not is_learners(frame.f_globals)), None)
        one_long_call, self.callee = callee is not None and callee is self.callee, callee
        if self.whole_cell and one_long_call:  # a solver, say, which has limits of its own
            self.bytes_before = bytes_in_use()
            return None
        self.used += spent
        self.loops.look(frames, self.used)
        usual = limits.CELL_SECONDS if self.whole_cell else limits.RULE_SECONDS
        seconds = usual if self.asked is None else self.asked
        line = quote_line(own[-1].f_code, line_of(own[-1])) if own else ""
        loops = self.loops.lasting(self.used / 2)
        if len(own) > 0.7 * sys.getrecursionlimit() and self.used > limits.STUCK_SECONDS:
            middle = own[len(own) // 2]
            return Verdict(ENDLESS_RECURSION, quote_line(middle.f_code, line_of(middle)))
        if self.loops.unchanged_for(self.used) > limits.STUCK_SECONDS:
            why = (
                "A loop never ends, so your code was stopped. Its variables are the same each "
                "time round. What should change, to make it stop?"
            )
            return Verdict(why, self.loops.stuck_at)
        if seconds == math.inf:
            return None
        if bytes_in_use() > self.bytes_before + limits.RUNAWAY_BYTES:
            why = "Your code was filling the memory, so it was stopped. Does a loop never end?"
            return Verdict(why, loops or line)
        if self._seconds_waiting() > max(limits.WAITING_SECONDS, self.asked or 0):
            return Verdict("Your code was only waiting, so it was stopped.", loops or line)
        if self.used > seconds:
            return Verdict(self._too_slow(seconds, bool(loops)), loops or line, slow=True)
        return None

    def _seconds_waiting(self) -> int:
        """How many seconds running it has used next to no CPU time, as in time.sleep."""
        clock, cpu = self.second_began
        if time.monotonic() > clock + 1 and not self.whole_cell:  # a cell may wait for typing
            self.waited = self.waited + 1 if self.last_look - cpu < 0.03 else 0
            self.second_began = (time.monotonic(), self.last_look)
        return self.waited

    def _too_slow(self, seconds: float, in_a_loop: bool) -> str:
        allowed = some(int(seconds), "second") if seconds % 1 == 0 else f"{seconds:g} seconds"
        more = math.ceil(4 * seconds)
        why = f"Your code was still running after {allowed}, the time allowed, so it was stopped."
        if self.whole_cell:
            way = f"run `import gamelib; gamelib.limits.CELL_SECONDS = {more}`"
        elif self.asked is not None:
            way = f"add `seconds={more}` inside the brackets of the call that runs it"
        elif in_a_loop:
            return f"{why} Does this loop never end? What should change, to make it stop?"
        else:
            return f"{why} It should need only a moment. Does something repeat without end?"
        if in_a_loop:
            return f"{why} Does this loop never end? If it is only slow, {way}."
        return f"{why} To allow more, {way}."
