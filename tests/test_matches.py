"""Matches and tournaments with dice and with loops, and the list of a tournament's games."""

import random

from IPython.lib.pretty import pretty

from coursekit.matches import GOING_ROUND, shortest_defeat
from gamelib import AGENT, CHANCE, Pig, ThreeMensMorris, TicTacToe, random_player, tournament


class Coin:
    """A bent coin is thrown until it shows a winner. In between, the agent has to pass."""

    may_repeat = True

    def __init__(self, **odds):
        self.odds = odds

    def start_state(self):
        return "throw"

    def player(self, state):
        return CHANCE if state == "throw" else AGENT

    def is_end(self, state):
        return state in ("win", "lose")

    def actions(self, state):
        return list(self.odds) if state == "throw" else ["throw"]

    def probability(self, state, action):
        return self.odds[action]

    def succ(self, state, action):
        return action

    def utility(self, state):
        return 1 if state == "win" else -1


def first(game, state):
    assert game.player(state) is not CHANCE
    random.seed(0)
    return game.actions(state)[0]


def test_the_die_rolls_by_its_odds_from_the_seed_and_no_bot_can_load_it():
    game = Coin(win=0.4, lose=0.1, again=0.5)
    one, same, other = (tournament(game, [first, first], 500, seed=s).games for s in (1, 1, 2))
    assert [g.actions for g in one] == [g.actions for g in same] != [g.actions for g in other]
    assert not any(g.forfeit for g in one)
    assert 760 < sum(g.winner == AGENT for g in one) < 840


def test_a_long_wait_for_a_roll_is_no_draw():
    games = tournament(Coin(win=0.01, again=0.99), [first, first], 10).games
    assert all(g.winner == AGENT for g in games) and max(map(len, games)) > 2 * GOING_ROUND


def test_going_round_is_a_quick_draw():
    games = tournament(Pig(20), [lambda g, s: "hold"] * 2, 1).games
    assert [(g.winner, len(g) < GOING_ROUND + 5) for g in games] == [(0, True)] * 2


def test_random_play_that_repeats_by_luck_is_played_out():
    for game in (ThreeMensMorris(), Pig(20)):
        games = tournament(game, [random_player(), random_player()], 25).games
        assert all(g.winner and not g.forfeit for g in games)


def test_a_roll_that_cannot_happen_is_no_defeat():
    assert shortest_defeat(Coin(win=1, lose=0), AGENT, None, 9) is None
    assert shortest_defeat(Coin(win=0.9, lose=0.1), AGENT, None, 9).actions == ["lose"]


def test_the_games_are_a_list_that_shows_its_numbers():
    games = tournament(TicTacToe(), {"<a>": first, "b": first}, 40).games
    assert isinstance(games, list) and games[:2] + games[2:] == games
    assert pretty(games).splitlines()[2].split() == ["1", "b", "<a>", "b", "wins", "7"]
    assert "first 60 of 80" in str(games) and "<a>" not in games._repr_mimebundle_()["text/html"]
