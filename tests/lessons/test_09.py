"""Lesson 09: what its prose states, and its replies to wrong and unusual answers."""

import math

import pytest

from gamelib import Hexapawn
from tests.lessons.tools import code, definitions, prose, reply_to, run, solution, stated


@pytest.fixture(scope="module")
def solved():
    return run(map(definitions, code(solution("09"))))


def test_the_opponents_view(solved):
    scores = stated("09", "moves are worth {}, {} and {} **to the agent**")
    *theirs, best = stated("09", "the moves are worth {}, {} and {}, and the highest is {}.")
    assert theirs == [-score for score in scores]
    assert solved["worth_to_opponent"] == best == -min(scores)


def test_the_small_tree(solved):
    group, leaf = solved["small"].tree
    values = [min(group), leaf]
    assert stated("09", "at the leaf {} it is the opponent's turn, and its score is {}.") == [
        leaf,
        -leaf,
    ]
    assert stated("09", "children say {} and {}.") == [-value for value in values]
    assert stated("09", "chooses between {} and {}.") == values


def test_the_window(solved):
    alpha, beta = stated("09", "My window is `({}, {})`")
    yours = [-mine for mine in range(int(alpha), int(beta) + 1)]
    assert solved["your_window"] == (min(yours), max(yours))


def test_the_mirror_image():
    low, high, *yours = stated("09", "My scores from {} to {} are your scores from {} to {}.")
    assert yours == [-high, -low]


def test_the_second_player_wins_hexapawn(solved):
    game = Hexapawn()

    def mover_wins(state):
        return any(not mover_wins(game.succ(state, move)) for move in game.actions(state))

    assert not mover_wins(game.start_state())
    assert solved["my_negamax"](game, game.start_state()) == -math.inf
    assert "A score of `-inf` means that the first player cannot win" in prose("09")


@pytest.mark.parametrize(
    "exercise, old, new, mistake",
    [
        ("negamax", "mover_score(game, state)", "game.utility(state)", "sign"),
        ("negamax", "-my_negamax", "my_negamax", "sign"),
        ("double_move", "game.actions(state)", "[1, 2]", "wrong-value"),
    ],
)
@pytest.mark.usefixtures("verdicts_only")
def test_a_slip_is_named(exercise, old, new, mistake):
    assert reply_to("09", exercise, old, new).mistake == mistake


def test_a_call_with_the_old_name_is_not_told_only_to_drop_the_window():
    edits = "my_pruner(game, child, -beta, -alpha)", "my_negamax(game, child, alpha, beta)"
    assert "call `my_pruner` itself" in reply_to("09", "negamax_alphabeta", *edits).nudge
