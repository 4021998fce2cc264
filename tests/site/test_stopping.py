"""A browser's Python cannot be interrupted, so the course has to stop what runs away."""

import re

from playwright.sync_api import expect

START = "from gamelib import *\nimport gamelib\nstart_lesson(40)"
RECURSION = re.compile("keeps calling itself|again and again")
RUNAWAYS = {
    "while True: pass": "A loop never ends",
    "n = 5\nwhile n > 0:\n    print(n)": "Line 2: while n > 0",
    "while True: display(draw_state(TicTacToe()))": "still running after 2 seconds",
    "sum(1 for _ in iter(int, 1))": "still running after 2 seconds",
    "%%time\nwhile True: pass": "A loop never ends",
    "import sys\nsys.setrecursionlimit(10**5)\nprint('raised')": "raised",
    "while True:\n    try:\n        while True: pass\n    except: pass": "A loop never ends",
    "def f():\n    while True: pass\n[f() for _ in 'a']": "Line 2, in f",
    "n = 1\nwhile n: n += 1": "still running after 2 seconds",
    "import time\nwhile True: time.sleep(0.5)": "stopped",
    "def f(n): return f(n + 1)\nf(0)": RECURSION,
    "def f(n): return max(f(n + 1) for _ in 'a')\nf(0)": RECURSION,
    "import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)": RECURSION,
    "def f(n): return sorted([n + 1], key=f)\nf(0)": RECURSION,
    "def f(game, state):\n    while True: pass\ncheck('minimax', f)": "A loop never ends",
    "def f(g, s): return max(f(g, s) for _ in 'a')\ncheck('minimax', f)": RECURSION,
    "numbers = [1]\nnumbers[3]": "Line 2: numbers[3]",
}


def test_whatever_runs_away_is_stopped_and_python_lives_on(tab):
    tab.open("40_spiders.ipynb")
    expect(tab.run(1, "while 1: pass")).to_contain_text("A loop never ends")
    tab.run(0, START)
    expect(tab.run(1, "s = [1]\nwhile True: s = s + s")).to_contain_text("filling the memory")
    tab.run(0, f"{START}\ngamelib.limits.CELL_SECONDS = 2\nkept = 'still here'")
    for source, told in RUNAWAYS.items():
        expect(tab.run(1, source)).to_contain_text(told)
    flood = tab.run(1, "n = 1\nwhile n > 0:\n    print(n)\n    n += 1")
    expect(flood).to_contain_text("Line 2: while n > 0")
    assert flood.bounding_box()["height"] < 768 / 2  # the other half is for the bar and the cell
    expect(tab.run(1, "print(kept)")).to_have_text("still here")

    # Time spent typing is not running time.
    reply = tab.run(1, "while (word := input('Word?')) != 'stop':\n    print(word * 2)", wait=False)
    for word in ("ho", "stop"):
        expect(reply.locator("input")).to_have_count(1)  # the last one lingers for a moment
        reply.locator("input").fill(word)
        tab.page.wait_for_timeout(2500)
        tab.page.keyboard.press("Enter")
        expect(reply).to_contain_text("hoho")
    tab.settle()
    assert tab.red_output() == []

    # One long step cannot be stopped, so the square button restarts Python.
    reply = tab.run(1, "print('Waiting')\ntime.sleep(999)", wait=False)
    expect(reply).to_contain_text("Waiting")
    tab.press("■ Stop")
    tab.press("Restart Python")
    expect(tab.cell(1).locator(".jp-InputPrompt")).not_to_contain_text("*")
    expect(tab.run(2, "print(kept)")).to_have_text("still here")  # the first cell ran again
    expect(tab.cell(1)).to_contain_text("time.sleep(999)")
