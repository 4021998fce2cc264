"""The guard reads and stops a thread while that thread runs.

Each case makes a race likely, in a Python of its own, since losing it is a crash or a hang.
"""

import subprocess
import sys

import pytest

START = """
import gc, sys, threading, time
from coursekit.guard import watchdog
from coursekit.guard.boundary import call
from tests.oracle import cell

watchdog._TICK = 0.0002
"""
COLLECTING = """
gc.set_threshold(10)
gc.callbacks.append(lambda *_: time.sleep(0))
sys.setswitchinterval(1e-5)
source = '''
def deep(n):
    return n and deep(n - 1)
def f(until):
    while time.time() < until:
        deep(300)
        time.sleep(0)
    return "finished"
'''
print(call(cell(source, time=time), time.time() + 3, seconds=300))
"""
FREEING = """
class SlowToFree:
    def __del__(self):
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0.07)
source = '''
def loop():
    n = 0
    while n < 300:
        first, second = SlowToFree(), [n]
        for _ in range(3000): pass
        n += 1
def deep(n):
    return deep(n - 1) if n else loop()
def f(until):
    while time.time() < until:
        deep(500)
        time.sleep(0.1)
    return "finished"
'''
print(call(cell(source, time=time, SlowToFree=SlowToFree), time.time() + 3, seconds=300))
"""
STOPPING = """
from gamelib import TreeGame, limits, watch
limits.STUCK_SECONDS = limits.RULE_SECONDS = limits.BUSY_SECONDS = 0.003
sys.setswitchinterval(1e-4)
stuck = cell("def f(game, state):\\n    while not game.is_end(state): game.succ(state, 1)")
for _ in range(200):
    watch(stuck, TreeGame([[3, 12, 8], [2, 4, 6]]))
    assert not watchdog._lock._is_owned(), "the guard can never look again"
print("finished")
"""
RACES = {"collecting": COLLECTING, "freeing": FREEING, "stopping": STOPPING}


@pytest.mark.parametrize("name", RACES)
def test_the_guard_never_crashes_or_hangs_python(name, root):
    command = [sys.executable, "-X", "faulthandler", "-c", START + RACES[name]]
    assert subprocess.check_output(command, cwd=root, text=True, timeout=120) == "finished\n"
