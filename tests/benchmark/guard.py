"""What the guard costs a learner's code: its CPU time under guard, over its time untouched."""

from tests.benchmark.fresh import measure

SETUP = """
import random
from coursekit.guard.boundary import call
from gamelib import ConnectFour, TicTacToe
from tests.oracle import TakeAway, cell
from tests.styles import MINIMAX
search = cell(MINIMAX["pairs, with prints"].replace('print("looking at", state)', ""))
playouts = cell('''
def f(game, state):
    random.seed(1)
    for _ in range(15_000):
        here = state
        while not game.is_end(here):
            here = game.succ(here, random.choice(game.actions(here)))
    return here
''', random=random)
count = cell("def f(game, state):\\n    n = 0\\n    while n < 10**7: n += 1\\n    return n")
def guarded(job, game): return repr(call(job, game, game.start_state(), seconds=600))
def direct(job, game): return repr(job(game, game.start_state()))
"""
JOBS = {
    "Minimax, on tic-tac-toe": "search, TicTacToe()",
    "Minimax, on a game of their own": "search, TakeAway(23)",
    "Playouts, on Connect Four": "playouts, ConnectFour()",
    "A while loop that only counts": "count, TicTacToe()",
}


def report():
    for name, job in JOBS.items():
        ratios = []
        for _ in range(5):
            direct, _, answer = measure(SETUP, f"direct({job})", runs=1)
            guarded, _, same = measure(SETUP, f"guarded({job})", runs=1)
            assert same == answer
            ratios.append(guarded / direct)
        print(f"{name:40}{sorted(ratios)[2]:4.2f} times under guard")
