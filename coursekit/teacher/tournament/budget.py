"""Holds a bot to its budget. That is counted in steps and not in time, so machines do not differ.

A step is one statement of a function that is called, or of a loop that goes round.
"""

import ast
import builtins
import sys
import time
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any, NoReturn

from coursekit.guard import watchdog
from gamelib.game import State
from gamelib.games.connect_four import ConnectFour

STEPS = 500_000  # for one move
STEPS_A_POSITION = 40  # for each `succ`, in the bot's own code or in the course's solvers
STEPS_A_SECOND = 250_000  # on the clock that a bot sees
METER = "__meter__"  # the name by which a bot's code finds its Meter

# Python announces these before it does them. Refusing stops accidents, but is no sandbox.
_OUTSIDE = (
    "open", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.kill",
    "os.startfile", "os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate", "shutil.",
    "subprocess.", "socket.", "ctypes.", "webbrowser.", "_thread.start",
)  # fmt: skip
_SUCC = ConnectFour.succ
_running: list["Meter"] = []


class Foul(BaseException):
    """A bot broke a rule. It is not an Exception, so that `except Exception` lets it through."""


def counted(source: str, file: str) -> CodeType:
    """Compile code so that it counts its own steps. Tracing it would be far slower."""
    tree = ast.parse(source, file)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            count = f"{METER}.steps += {_length(node.body)}"
            node.body[:0] = _at(node, f"{count}\nif {METER}.steps > {STEPS}: {METER}.spend(0)")
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _at(node.target, f"{METER}.spend(1)")[0].value)
        elif isinstance(node, ast.Lambda):
            both = [_at(node, f"{METER}.spend(1)")[0].value, node.body]
            node.body = ast.copy_location(ast.BoolOp(ast.And(), both), node)
    return compile(tree, file, "exec", dont_inherit=True)


def _length(body: list[ast.stmt]) -> int:
    return sum(1 + (_length(s.body + s.orelse) if isinstance(s, ast.If) else 0) for s in body)


def _at(place: ast.expr | ast.stmt, source: str) -> list[Any]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        vars(node).update(lineno=place.lineno, end_lineno=place.lineno)
        vars(node).update(col_offset=0, end_col_offset=0)
    return list(tree.body)


class Meter:
    """One game's steps, and the clock that they drive. It is also where printing goes."""

    def __init__(self) -> None:
        self.steps = self.earlier = self.printed = 0
        self.foul = ""

    def run(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """Run one move. If `foul` is set afterwards, it does not count, however it ended."""

        def succ(game: ConnectFour, state: State, action: int) -> State:
            self.spend(STEPS_A_POSITION)
            return _SUCC(game, state, action)

        _listen()
        self.steps, self.earlier, self.printed = 0, self.earlier + self.steps, 0
        swaps: list[tuple[Any, str, Any]] = [
            (ConnectFour, "succ", succ),
            (time, "time", self._clock),
            (time, "perf_counter", self._clock),
            (time, "process_time", self._clock),
            (time, "monotonic", lambda: self._clock() - 1000),  # too early for the guard to look
            (time, "sleep", self._sleep),
            (builtins, "input", self._input),
            (builtins, "exit", sys.exit),
            (builtins, "quit", sys.exit),
            (builtins, "display", print),
            (sys, "stdout", self),
            (sys, "stderr", self),
            (watchdog, "awake", True),  # it goes by time, so it must not be woken
        ]
        usual = [(owner, name, getattr(owner, name, None)) for owner, name, _ in swaps]
        for owner, name, value in swaps:
            setattr(owner, name, value)
        _running.append(self)
        try:
            return job(*arguments)
        finally:
            _running.clear()
            if getattr(ConnectFour, "succ", None) is not succ:
                self.foul = self.foul or changed("succ")
            for owner, name, value in usual:
                setattr(owner, name, value)

    def spend(self, steps: int) -> bool:
        self.steps += steps
        if self.steps > STEPS and self in _running:
            advice = "Look less far ahead, guess more simply, or find a loop that never ends."
            if self.printed > STEPS / 2:
                advice = "It was printing again and again. Is a `print` inside a loop?"
            self.stop(f"It used up its {STEPS:,} steps for one move. {advice}")
        return True

    def write(self, text: str) -> int:
        self.printed += len(text)
        self.spend(len(text))
        return len(text)

    def flush(self) -> None:
        pass

    def stop(self, why: str) -> NoReturn:
        """From here on every step raises Foul again, so a bare `except:` cannot go on for ever."""
        self.foul, self.steps = self.foul or why, STEPS + 1
        raise Foul

    def _clock(self) -> float:
        return (self.earlier + self.steps) / STEPS_A_SECOND

    def _sleep(self, seconds: float) -> None:
        steps = self.steps + max(100, seconds * STEPS_A_SECOND)
        if steps > STEPS:
            self.stop("It slept through its turn. Take out `time.sleep`.")
        self.steps = int(steps)

    def _input(self, *_: Any) -> NoReturn:
        self.stop("It called `input`, but nobody can type for a bot. It must choose by itself.")


def changed(name: str) -> str:
    return f"It changed `{name}`, which belongs to the game or to gamelib."


@cache
def _listen() -> None:
    def hear(event: str, details: tuple[Any, ...]) -> None:
        if _running and event.startswith(_OUTSIDE):
            is_reading = event == "open" and details[1] == "r"
            if not (is_reading and str(details[0]).endswith((".py", ".pyc", ".zip"))):  # an import
                _running[0].stop(
                    "It tried to use a file, the network, a thread or another program. "
                    "A bot may only think about the game."
                )

    sys.addaudithook(hear)
