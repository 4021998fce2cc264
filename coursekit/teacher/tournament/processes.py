"""Gives a bot a process of its own, and ends it if the bot gets stuck where no step is counted."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

import psutil  # type: ignore[import-untyped]

from coursekit.course import PACKAGE
from coursekit.teacher.tournament.contestant import FULL_MEMORY, Message
from coursekit.teacher.tournament.league import ENDED, MOST_BYTES, STUCK, Ejected
from gamelib.game import GameError

CPU_SECONDS = 5.0  # for one move. All of its steps take a small part of this.
IDLE_SECONDS = 10.0  # in which it uses no CPU time at all
_START = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from coursekit.teacher.tournament.contestant import serve; serve()"
)


class BotProcess:
    """A plain Python, with none of the teacher's settings."""

    def __init__(self) -> None:
        # On Windows, a virtual environment's python.exe only launches this one.
        python = getattr(sys, "_base_executable", sys.executable)
        needed = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME")
        settings = {name: os.environ[name] for name in needed if name in os.environ}
        self.child = subprocess.Popen(
            [python, "-S", "-B", "-P", "-c", _START, str(PACKAGE.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=tempfile.gettempdir(),
            env={**settings, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        )
        self.usage = psutil.Process(self.child.pid)
        self.lines: SimpleQueue[bytes] = SimpleQueue()
        self.is_ready = False
        Thread(target=self._listen, daemon=True).start()

    async def ask(self, request: Message) -> Message:
        return await asyncio.to_thread(self.answer, request)

    def answer(self, request: Message) -> Message:
        """The bot's reply. If there will never be one, this raises Ejected."""
        if not self.is_ready and self.lines.get().strip() != b"ready":
            raise GameError("A second Python could not be started, to run a bot in.")
        self.is_ready = True
        assert self.child.stdin
        try:
            self.child.stdin.write(json.dumps(request).encode() + b"\n")
            self.child.stdin.flush()
            return dict(json.loads(self._wait()))
        except (OSError, ValueError, TypeError, psutil.Error):
            raise Ejected(ENDED) from None

    def close(self) -> None:
        self.child.kill()
        self.child.wait()
        assert self.child.stdin
        with suppress(OSError):
            self.child.stdin.close()

    def _wait(self) -> bytes:
        began = last = sum(self.usage.cpu_times()[:2])
        worked, line = time.monotonic(), None
        while line is None:
            with suppress(Empty):
                line = self.lines.get(timeout=0.02)
            used = sum(self.usage.cpu_times()[:2])
            if used > last:
                last, worked = used, time.monotonic()
            if self.usage.memory_info().rss > MOST_BYTES:
                raise Ejected(FULL_MEMORY)
            if used > began + CPU_SECONDS or time.monotonic() > worked + IDLE_SECONDS:
                raise Ejected(STUCK)
        return line

    def _listen(self) -> None:
        assert self.child.stdout
        with self.child.stdout as replies:
            while line := replies.readline(100_000):
                self.lines.put(line)
        self.lines.put(b"")
