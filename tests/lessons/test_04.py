"""Lesson 04: its numbers and games, and answers that must not pass."""

from functools import cache
from itertools import permutations

import pytest

from gamelib import OPPONENT, TicTacToe, block, centre, check, corner, find_defeat, rule_player, win
from tests.lessons.tools import code, prose, reply_to, solution, solved_up_to, stated

GAME = TicTacToe()
pytestmark = pytest.mark.usefixtures("verdicts_only")  # the replies here are the lesson's own


@cache
def value(state):
    if GAME.is_end(state):
        return GAME.utility(state)
    values = [value(GAME.succ(state, square)) for square in GAME.actions(state)]
    return max(values) if state[0] > 0 else min(values)


def safe_for_o(board):
    state = (OPPONENT, board)
    return [square for square in GAME.actions(state) if value(GAME.succ(state, square)) <= 0]


def turned(board):
    copies = [board]
    for _ in range(3):
        copies.append("".join(copies[-1][int(i)] for i in "630741852"))
    return set(copies)


def test_the_opening_machine_can_be_beaten():
    assert "rule_player([block, centre, corner, win])" in "".join(code(solution("04")))
    assert find_defeat(GAME, rule_player([block, centre, corner, win]), OPPONENT)


def test_the_defeat_that_is_replayed():
    defeat = find_defeat(GAME, rule_player(), OPPONENT)
    assert defeat.actions[4] == stated("04", "Stop when X takes square {}")
    assert defeat.actions[4] == stated("04", "O should have taken square {}")
    assert defeat.actions[0:3:2] == stated("04", "take square {}, then square {}")
    assert defeat.states[5][1] == "X.X.OXO.." and "'corner'" in defeat.reasons[3]


def test_the_five_rules_stop_the_old_trick_but_not_the_new_one():
    space, _ = solved_up_to("04", "unbeatable")
    player = rule_player(space["safer_rules"])
    assert player(GAME, (OPPONENT, "X...OX...")) == 3 and player.rule == "spoil_fork"
    defeat = find_defeat(GAME, player, OPPONENT)
    assert defeat.actions[0:3:2] == stated("04", "take square {} and square {}")
    forks = space["spoil_fork"](GAME, defeat.states[3])
    assert len(forks) == 2 and "X then has **two**" in prose("04")


def test_the_boards_in_the_hints():
    assert 'On `"X...O...X"`, a corner loses and an edge is safe' in prose("04")
    assert safe_for_o("X...O...X") == [2, 4, 6, 8] and len(turned("X...O...X")) == 2
    assert 'On `"O...X...X"`, only a corner is safe' in prose("04")
    assert safe_for_o("O...X...X") == [3, 7] and len(turned("O...X...X")) == 4
    assert stated("04", "O has just {} safe reply") == len(safe_for_o("X........"))
    assert stated("04", "the centre, O has {}.") == len(safe_for_o("....X...."))


def test_the_best_attack_reaches_the_stated_share():
    space, _ = solved_up_to("04", "best_attack")

    def share(*rules):
        @cache
        def wins(state):
            if GAME.is_end(state):
                return GAME.utility(state) > 0
            advice = [rule(GAME, state) for rule in rules] if state[0] > 0 else []
            moves = next(filter(None, advice), GAME.actions(state))
            return sum(wins(GAME.succ(state, move)) for move in moves) / len(moves)

        return 100 * wins(GAME.start_state())

    start = (win, block, space["fork"])
    assert (
        share(*start, centre, corner) < stated("04", "at least {}%") < share(*start, corner, centre)
    )


@pytest.mark.parametrize("rules", [[win, block, win, win], [win, block, centre, centre], [win]])
def test_every_rule_must_stay_in_the_list(rules):
    assert check("rule_order", rules).label.endswith("is missing")


def test_only_the_sound_orders_of_five_rules_pass():
    space, _ = solved_up_to("04", "unbeatable")
    spoil = space["spoil_fork"]
    orders = permutations([centre, spoil, corner])
    passing = {rest for rest in orders if check("spoil_lone_forks", [win, block, *rest])}
    assert passing == {(centre, spoil, corner), (spoil, centre, corner)}
    assert check("spoil_lone_forks", [win, block, space["fork"], spoil, centre, corner])
    assert not check("spoil_lone_forks", [spoil, win, block, centre, corner])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("win, block, spoil_fork", "win, spoil_fork, block", "`block` finds a good square"),
        (
            "spoil_fork, centre, corner",
            "centre, corner, spoil_fork",
            "`spoil_fork` finds a good square here. Move",
        ),
        ("spoil_fork, centre", "centre", "not in the list"),
        ("centre, corner", "corner, centre", "`centre` finds a good square here. Move"),
    ],
)
def test_a_fork_that_is_not_spoilt_is_explained(old, new, words):
    assert words in str(reply_to("04", "spoil_lone_forks", old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("spoil_fork", "(-player, board)", "(player, board)", "finds its own forks"),
        ("best_attack", "block, fork, ", "", "`block` finds a good square here. Add it"),
    ],
)
def test_a_wrong_rule_is_given_a_next_step(name, old, new, words):
    assert words in str(reply_to("04", name, old, new))


def test_a_defeat_is_shown_as_the_one_board_to_mend():
    report = reply_to("04", "unbeatable", "[special_case, win", "[win")
    assert '"X...O...X"' in report.evidence and report.picture.text == "X.. / .O. / ..X"


def test_a_rule_that_is_not_in_the_list_is_to_be_added():
    report = reply_to("04", "spoil_lone_forks", "centre, corner", "corner")
    assert "`centre` finds a good square here. Add it" in report.nudge


def test_counting_the_wrong_mark_is_refused():
    assert reply_to("04", "fork", "new_board, mark", 'new_board, "X"').status == "mistake"


def test_a_defeat_that_passes_up_a_win_names_the_rule():
    report = reply_to("04", "best_attack", "[win, block", "[block")
    assert "`win` finds a good square here. Add it" in report.nudge


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (("[special_case, win", "[win", "corner]", "corner, special_case]"), "Move it earlier"),
        (('"X...O...X"', '"X...O..X"'), "only safe squares"),
        (("[2, 4, 6, 8]", "game.actions(state)"), "only safe squares"),
    ],
)
def test_a_defeat_says_what_the_exception_does_on_that_board(edits, words):
    assert words in reply_to("04", "unbeatable", *edits).nudge


@pytest.mark.parametrize("start", ['["win", block,', "[ordered_rules,"])
def test_a_list_of_anything_but_rules_is_a_mistake(start):
    assert reply_to("04", "spoil_lone_forks", "[win, block,", start).status == "mistake"


def test_a_wrong_call_is_not_blamed_on_the_function_that_it_calls():
    report = reply_to("04", "spoil_fork", "fork(game, their_turn)", "fork(-player, board)")
    assert "what the call gives it as `state`" in report.nudge
