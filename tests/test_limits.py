"""Jobs that are too big are refused with a way out."""

import math
import re
import time
from functools import reduce

import pytest
from hypothesis import given

import gamelib as g
from coursekit.walk import positions
from gamelib import limits
from gamelib.inputs.adapter import prepare
from gamelib.solvers import allowance
from gamelib.solvers.allowance import Allowance
from gamelib.solvers.size import count_visits, is_out_of_reach
from tests.oracle import Endless, TakeAway, cell, graphs


class Hoarder(TakeAway):
    """Never ends, and keeps its whole history in the state."""

    def start_state(self):
        return (1, ())

    def actions(self, state):
        return [1]

    def succ(self, state, action):
        return (-state[0], (*state[1], action))


def nested(depth):
    return reduce(lambda tree, _: [tree], range(depth), 1)


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: g.minimax(g.HalvingGame(5000)), r"about 10\^18 nodes.*solve"),
        (lambda: g.minimax(g.ConnectFour(), limit=1000), r"10\^\d\d nodes.*search"),
        (lambda: g.solve(g.ConnectFour(), limit=10_000), r"10\^\d\d nodes.*search"),
        (lambda: g.solve(g.ConnectFour("44"), limit=10_000), r"stopped.*10\^\d\d nodes.*search"),
        (lambda: g.solve(g.Pig(100)), "needs more than its limit.*smaller game"),
        (lambda: g.alphabeta(TakeAway(10_000)), "deeper than Python.*solve"),
        (lambda: g.watch(g.minimax, g.TicTacToe(), limit=1000), "549,946 nodes.*later position"),
        (lambda: g.step(g.minimax, g.TicTacToe()), "use watch"),
        (lambda: g.search(g.ConnectFour(), depth=30, limit=5000), "smaller depth"),
        (lambda: g.mcts(g.TicTacToe(), limit="100"), "past the limit of 100"),
        (lambda: g.find_defeat(Endless(), g.random_player(), limit="100"), "first 100 positions"),
        (lambda: g.search(Endless(), depth=10**6, limit=5000), "smaller depth"),
        (lambda: g.mcts(g.ConnectFour(), simulations=10**9), "Try 10000"),
        (lambda: g.minimax(Endless()), "may never end"),
        (lambda: g.expectimax(Endless()), "may never end"),
        (lambda: g.solve(Endless()), "may never end"),
        (lambda: g.mcts(Endless()), "may never end"),
        (lambda: g.watch(g.minimax, Endless()), "may never end"),
        (lambda: g.solve(Hoarder(0)), "memory"),
        (lambda: g.TreeGame(nested(100_000)), "100 levels"),
        (lambda: g.TreeGame("[" * 100_000 + "1" + "]" * 100_000), "100 levels"),
        (lambda: g.TreeGame(reduce(lambda t, _: [t, t], range(60), 1)), "500,000 nodes"),
        (lambda: g.HalvingGame(10**5000), "digits"),
        (lambda: g.Nim(10**9), "at most"),
        (lambda: g.ConnectFour(columns=1000), "at most"),
        (lambda: g.practise_minimax(9, 9), "fit on the screen"),
        (lambda: g.find_defeat(Endless(), g.random_player(), limit=100), "tournament"),
        (lambda: g.tournament(g.Nim(1), [g.random_player()] * 2, 10**6), "fewer rounds"),
    ],
)
def test_too_big(job, words):
    with pytest.raises(g.TooBig, match=words):
        job()


def test_a_negative_depth():
    for job in (g.search, g.draw_tree):
        with pytest.raises(g.GameError, match="depth cannot be negative"):
            job(g.TicTacToe(), depth=-1)


def test_the_limit_is_exact_and_can_be_lifted():
    game = g.HalvingGame(5)
    assert g.minimax(game, limit=27) == g.minimax(game, limit=None)
    assert g.watch(g.minimax, game, limit=27).visited == 27
    for job in (g.minimax, lambda *a, **k: g.watch(g.minimax, *a, **k)):
        with pytest.raises(g.TooBig):
            job(game, limit=26)


@given(graphs())
def test_the_count_made_in_advance_is_what_the_search_visits(game):
    for solver in (g.minimax, g.alphabeta):
        visits = count_visits(solver.body, *prepare(game), math.inf, Allowance(math.inf))
        solver(game, limit=visits)
        with pytest.raises(g.TooBig):
            solver(game, limit=visits - 1)


def test_pig_is_refused_unseen_only_if_it_has_too_many_positions():
    for game in map(g.Pig, (1, 4, 5, 12, 30)):
        start = game.start_state()
        assert not is_out_of_reach(game, start, len(positions(game, start)))
    assert is_out_of_reach(game, start, len(positions(game, start)) // 3)


@pytest.fixture
def slow_machine(monkeypatch):
    """Each look at the CPU clock finds it a millisecond on, and the solvers look at every step."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(time, "process_time", lambda: next(ticks) / 1000)
    monkeypatch.setattr(allowance, "TICK", 0)
    monkeypatch.setattr(limits, "RULE_SECONDS", math.inf)


def counting_game(stones):
    return cell(f"""
from tests.oracle import TakeAway
calls, log, table = 0, [], {{"inner": {{"calls": 0}}}}
class Counting(TakeAway):
    in_class = 0
    def succ(self, state, action):
        global calls
        calls += 1
        Counting.in_class += 1
        self.in_self = getattr(self, "in_self", 0) + 1
        table["inner"]["calls"] += 1
        log.append(action)
        return super().succ(state, action)
    def counts(self):
        return {{calls, Counting.in_class, self.in_self, table["inner"]["calls"], len(log)}}
def f(): return Counting({stones})
""")()


def test_a_hopeless_search_is_refused_long_before_its_limit(slow_machine):
    for solver in (g.minimax, g.negamax, g.expectimax, g.alphabeta):
        with pytest.raises(g.TooBig, match="needs more than its limit of 1,000,000"):
            solver(game := counting_game(200))
        assert max(game.counts()) < 20_000


def test_a_search_that_fits_has_no_time_limit_and_its_calls_can_be_counted(
    slow_machine, monkeypatch
):
    monkeypatch.setattr(limits, "SOLVE_SECONDS", 0.5)
    sizes = [1]
    for _ in range(18):
        sizes.append(1 + sum(sizes[-3:]))
    assert g.minimax(game := counting_game(18)).action == 2
    assert game.counts() == {sizes[-1] - 1}


class Wide(Endless):
    """Its positions never meet, and it takes 40 moves."""

    def start_state(self):
        return (1, 1)

    def is_end(self, state):
        return state[1] > 2**40

    def actions(self, state):
        return [] if self.is_end(state) else [0, 1]

    def succ(self, state, action):
        return (-state[0], 2 * state[1] + action)

    def utility(self, state):
        return 0


JOBS = [g.minimax, g.alphabeta, g.solve, lambda game: g.search(game, depth=35)]


@pytest.mark.parametrize("job", JOBS)
def test_slow_rules_meet_the_time_limit(job, slow_machine, monkeypatch):
    monkeypatch.setattr(limits, "SOLVE_SECONDS", 1)
    with pytest.raises(g.TooBig, match=r"stopped (after \d seconds|at its limit)"):
        job(Wide())


def test_mcts_says_early_that_it_would_take_too_long(slow_machine):
    with pytest.raises(g.TooBig, match=r"would take about \d+ seconds.*simulations=100\b"):
        g.mcts(Wide(), simulations=100_000)
    assert g.mcts(TakeAway(13), simulations=200_000, seed=1).action == 1


@pytest.mark.parametrize("job", [*JOBS, g.mcts])
def test_a_search_stops_before_the_memory_is_full(job, monkeypatch):
    in_use = iter(range(0, 10**15, 10**7))
    monkeypatch.setattr(allowance, "bytes_in_use", lambda: next(in_use))
    monkeypatch.setattr(allowance, "TICK", 0)
    with pytest.raises(g.TooBig, match="memory"):
        job(Wide())


def test_the_deepest_tree_allowed_works_everywhere():
    game = g.TreeGame(nested(limits.TREE_DEPTH))
    assert g.solve(game).plies == limits.TREE_DEPTH and g.draw_tree(game, values=True).svg
    assert len(g.step(g.alphabeta, game).view["steps"]) > 2 * limits.TREE_DEPTH


def test_the_docs_state_every_limit(root):
    page = (root / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"^\| `(\w+)` \| ([\d,]+) ", page, re.M))
    assert stated == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
