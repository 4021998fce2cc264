"""What the guard costs a learner's code: its CPU time under guard, over its time run directly."""

import sys

from tests.benchmark.fresh import measure

SETUP = """
import random, threading
from gamelib import ConnectFour, TicTacToe
from gamelib.inputs.adapter import prepare
from coursekit.views.playing.bots import Bot
from tests.oracle import TakeAway, cell
from tests.styles import MINIMAX
search = cell(MINIMAX["pairs, with prints"].replace('print("looking at", state)', ""))
def searching(game, state): return search(game, state)[0]
def playouts(game, state):
    random.seed(1)
    for _ in range(15_000):
        here = state
        while not game.is_end(here): here = game.succ(here, random.choice(game.actions(here)))
    return 1
def guarded(bot, game): return Bot(bot, prepare(game)[0], 600).ask(game.start_state())[0]
def direct(bot, game): return bot(game, game.start_state())
"""
NO_THREADS = """
def refuse(self): raise RuntimeError
threading.Thread.start = refuse
"""


def report():
    ways = {"": SETUP}
    if hasattr(sys, "monitoring"):
        ways[", no threads"] = SETUP + NO_THREADS
    for job in ("searching, TicTacToe()", "searching, TakeAway(23)", "playouts, ConnectFour()"):
        direct, _, answer = measure(SETUP, f"direct({job})", runs=5)
        for way, setup in ways.items():
            guarded, _, same = measure(setup, f"guarded({job})", runs=5)
            assert same == answer
            print(
                f"{job + way:40}{direct:5.2f} s direct, {guarded / direct:4.2f} times under guard"
            )
