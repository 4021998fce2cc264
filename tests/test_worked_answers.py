"""The worked answer referees a repair, and shows which line to change without giving it away."""

import pytest

from coursekit.tutor.registry import find_exercise
from coursekit.tutor.report import Report
from gamelib import ConnectFour, HalvingGame, TicTacToe, check, watch
from gamelib.exercises import answer, examples, exercise, same_rules
from tests.oracle import cell

HELPERS = """
def best_for(player, scores):
    return max(scores) if player == 1 else min(scores)

def tighten(player, score, alpha, beta):
    return (max(alpha, score), beta) if player == 1 else (alpha, min(beta, score))

def plain(game, state):
    if game.is_end(state):
        return game.utility(state)
    below = [plain(game, game.succ(state, action)) for action in game.actions(state)]
    return best_for(game.player(state), below)

def f():
    pass
"""
PRUNER = """\
def f(game, state, alpha=-float("inf"), beta=float("inf")):
    if game.is_end(state):
        return game.utility(state)
    scores = []
    for action in game.actions(state):
        child = game.succ(state, action)
        score = f(game, child, alpha, beta)
        scores.append(score)
        alpha, beta = tighten(game.player(state), score, alpha, beta)
        if alpha >= beta:
            break
    return best_for(game.player(state), scores)
"""


def reply(judge, worked, *edits):
    exercise("refereed", judge)
    find_exercise("refereed").worked = {"answer": worked}
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in worked
        worked = worked.replace(old, new)
    function, helpers = cell(worked), cell(HELPERS).__globals__
    function.__globals__.update({name: helpers[name] for name in ("best_for", "tighten", "plain")})
    return str(check("refereed", function))


@pytest.mark.parametrize(
    ("edits", "line", "words", "never"),
    [
        (("best_for(game.player(state)", "best_for(game.player(child)"), 12, "of `child`", "sign?"),
        (("f(game, child, alpha, beta)", "plain(game, child)"), 7, "calls `plain`", "handed"),
        (("f(game, child, alpha, beta)", "plain(game, child)", ">=", "<"), 7, "calls `plain`", "?"),
        (("alpha, beta = tighten", "tighten"), 9, "`alpha, beta = ` in front", "window"),
        (("    return best", "    if game.player(state) == 1:\n        return best"), 12,
         "Take the `if` away", "right one"),
        (("        scores.append(score)\n", ""), 7, "added after line 7", "append(score)"),
        (("        scores.append(score)\n", "", "break\n", "break\n        scores.append(score)\n"),
         11, "line 11 moved further up", "missing"),
        (("(state), score,", "(state), scores,"), 9, "for its `score`, `scores` is", "len("),
        (("= f(game, child, alpha, beta)", "= game.utility(child)"),
         7, "never calls itself", "is_end"),
        (("alpha >= beta", "beta >= alpha"), 10, "another order", "right one"),
        (("child", "after", "(state), scores)", "(after), scores)"), 12, "of `after`", "child`"),
    ],
)  # fmt: skip
def test_the_line_to_change_is_named(edits, line, words, never):
    said = reply(find_exercise("alphabeta").judge, PRUNER, *edits)
    assert f"Line {line}, in f" in said and words in said and never not in said


def test_advice_that_agrees_with_the_worked_answer_is_kept():
    said = reply(find_exercise("alphabeta").judge, PRUNER, "game.is_end", "game.isend")
    assert "is_end" in said and "Look again" not in said


OVER = "def f(state):\n    player, total = state\n    return total >= 21\n"
STEP = "def f(player, total):\n    new_total = total + 1\n    return (-player, new_total)\n"


def reply_to(worked, cases, *edits):
    return reply(examples(cell(worked), cases, ""), worked, *edits)


def test_a_crash_keeps_its_explanation():
    edit = "return total >= 21", "if total >= 21:\n        return true\n    return false"
    said = reply_to(OVER, [((1, 0),), ((1, 21),)], *edit)
    assert "Python knows `False`" in said


def test_a_crash_on_the_wrong_name_brings_no_advice_on_changing_its_value():
    worked = "def f(rooms):\n    room = rooms[0]\n    return {room}\n"
    said = reply_to(worked, [["hall"]], "{room}", "{rooms}")
    assert "A list can change" in said and "in place of `rooms`" in said and "tuple(" not in said


def test_a_name_that_only_the_worked_answer_has_is_not_mentioned():
    edits = "    new_total = total + 1\n", "", "(-player, new_total)", "(player, total + 1)"
    said = reply_to(STEP, [(1, 0), (-1, 5)], *edits)
    assert said.endswith("Look again at line 2.") and "new_total" not in said


def test_a_variable_is_called_unused_only_if_it_is_read_nowhere():
    cases = [(1, 0), (-1, 5)]
    assert "has `new_total`, but never" in reply_to(STEP, cases, ", new_total)", ", total)")
    edit = "    return (-player, new_total)", "    total = new_total\n    return (player, total)"
    assert "never" not in reply_to(STEP, cases, *edit)


def test_a_list_that_was_never_made_is_not_said_to_be_kept():
    said = reply(find_exercise("alphabeta").judge, PRUNER, "    scores = []\n", "")
    assert "`scores`" in said and "made only once" not in said


@pytest.mark.parametrize(
    ("edit", "words"),
    [(("while", "if"), "With `while` in its place"), (("if n == 1", "elif n == 1"), "each `elif`")],
)
def test_the_wrong_keyword(edit, words):
    worked = (
        "def f(n):\n    while n > 3:\n        n = n - 3\n    if n == 2:\n        n = 1\n"
        "    if n == 1:\n        n = 0\n    return n\n"
    )
    assert words in reply_to(worked, [1, 2, 3, 9], *edit)


def test_a_quoted_player_in_a_list_of_states():
    for right in ([(-1, 4), (-1, 8)], {(-1, 4), (-1, 8)}):
        assert "no quotes" in answer(right, "", "")([("OPPONENT", 4), ("OPPONENT", 8)]).nudge


def test_moves_are_listed_with_the_state_that_they_start_from():
    class Denied(TicTacToe):
        def utility(self, state):
            return not super().utility(state)

    report = same_rules(TicTacToe, ["XO.OX...."])(Denied)
    assert report.evidence.startswith('In `Denied("XO.OX....")`: After the move')
    assert "`not`" in report.nudge


def test_a_list_that_the_worked_answer_makes_afresh():
    edits = "    scores = []\n", "", "def f", "scores = []\ndef f"
    assert "made only once" in reply(find_exercise("alphabeta").judge, PRUNER, *edits)


def test_a_good_line_is_not_moved_where_many_behaviours_pass():
    def goes_down(function):
        return Report() if max(function()) < 0 else Report("wrong-value", "it never ends")

    worked = (
        "def f():\n    moves = []\n    for step in [-1, -2]:\n        moves.append(step)\n"
        "    return moves\n"
    )
    said = reply(goes_down, worked, "-2]", "-2, 0]")
    assert "Line 3," in said and "Move it" not in said


def test_a_missed_cut_says_what_alpha_and_beta_should_be():
    said = reply(find_exercise("alphabeta").judge, PRUNER, "alpha, beta = tighten", "tighten")
    assert "`alpha` should be 2 and `beta` should be 1. That makes `alpha >= beta`" in said


def test_a_function_that_only_counts_is_not_said_to_score():
    def count(game, state):
        return 1 + sum(count(game, game.succ(state, action)) for action in game.actions(state))

    run = watch(count, HalvingGame(1))
    assert run.summary() == "count visited 3 nodes. It returned 3."
    assert "score" not in run.html()


def test_a_connect_four_state_is_drawn_and_not_written():
    game = ConnectFour()
    state = game.succ(game.start_state(), 4)
    report = examples(lambda game, state: 1, [(game, state)], "")(lambda game, state: 2)
    assert "the board below" in report.evidence and str(state[2]) not in report.evidence
