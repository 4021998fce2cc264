"""Lesson 12: the numbers that it states, and the wrong answers that it must refuse."""

import re
from fractions import Fraction
from statistics import fmean

import pytest

from gamelib import TicTacToe, check, solve
from tests.lessons.tools import code, outputs, prose, reply_to, solution, stated

LOOP = "    for action in game.actions(state):\n"
SCORE = "score = player * playout_average(game, child, 50)"


def trees():
    """The lesson's trees, with a win as 1 point."""
    cells = "\n".join(code(solution("12")))
    return [
        eval(part.partition(")")[0].replace("math.inf", "1"))
        for part in cells.split("TreeGame(")[1:]
    ]


def test_the_averages_of_the_three_trees():
    gamble, by_hand, bait = ([fmean(branch) for branch in tree] for tree in trees())
    assert [stated("12", "so it averages {}"), stated("12", "and it averages {}")] == gamble
    assert stated("12", "first branch averages {} and the second {}.") == by_hand
    assert stated("12", "would settle for {}") == max(map(min, trees()[1]))
    assert check("average", max(by_hand)).passed
    assert stated("12", "average about {} points, which beats {}") == bait


def test_the_sums_in_the_prose():
    *numbers, total = stated("12", "`sum([{}, {}, {}])` is {}")
    top, bottom, quotient = stated("12", "`{} / {}` is {}")
    assert sum(numbers) == total and Fraction(int(top), int(bottom)) == quotient


def test_every_first_move_of_tic_tac_toe_draws():
    game = TicTacToe()
    assert "every first move in tic-tac-toe is a draw" in prose("12")
    assert {solve(game, game.succ(game.start_state(), n)).value for n in range(1, 10)} == {0}


def test_most_lines_of_four_pass_through_the_middle_of_the_bottom_row():
    lines = [
        [(x + n * dx, y + n * dy) for n in range(4)]
        for x in range(7)
        for y in range(6)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        if x + 3 * dx < 7 and 0 <= y + 3 * dy < 6
    ]
    through = [sum((x, 0) in line for line in lines) for x in range(7)]
    assert "The middle column: More lines of four" in prose("12")
    assert through[3] > max(through[:3]) and through[0] == min(through)


@pytest.mark.parametrize(
    ("exercise", "edits"),
    [
        ("by_playouts", ("game.succ(state,", "game.succ(game.start_state(),")),
        ("by_playouts", ("(game, child, 50)", "(game, state, 50)")),
        ("by_playouts", ("child, 50", "child, 1")),
        ("by_playouts", (LOOP, f"    score = 0\n{LOOP}", "score = player", "score += player")),
        ("by_playouts", ("best_score = -math.inf", "best_score = 0")),
        ("by_playouts", ("score = player * ", "score = ")),
        ("by_playouts", ("best_score = score", "pass")),
        ("by_playouts", ("return best_action", "return best_action, best_score")),
        ("by_playouts", ("return best_action", "return 2")),
        ("playout_bug", ("random.choice(game.actions(state))", "game.actions(state)[0]")),
        ("playout_bug", ("    while", "    state = game.start_state()\n    while")),
        ("playout_average", ("range(count)", "range(1)")),
        ("playout_average", ("range(count)", "range(50)")),
        ("expectimax", ("average_of(scores)", "sum(scores) // len(scores)")),
    ],
)
@pytest.mark.usefixtures("verdicts_only")
def test_a_wrong_answer_is_refused(exercise, edits):
    assert reply_to("12", exercise, *edits).status == "mistake"


@pytest.mark.parametrize(
    ("exercise", "edits"),
    [
        ("by_playouts", ("score > best_score", "score >= best_score")),
        ("by_playouts", (SCORE, "score = player * sum(playout(game, child) for _ in range(50))")),
        ("playout_bug", ("return 0", "return points(game.utility(state))")),
    ],
)
def test_another_right_answer_passes(exercise, edits):
    assert reply_to("12", exercise, *edits).passed


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("playout_average", "playout(game, state)", "points", "Look again at line"),
        ("playout_average", "total = total + ", "", "`total`"),
        (
            "by_playouts",
            "playout_average(game, child, 50)",
            "average_of(playout(game, child))",
            "`playout_average`",
        ),
        (
            "playout_bug",
            "    if game",
            "    return points(state)\n    if game",
            "from `game.utility",
        ),
        ("by_playouts", "child, 50", "child, count", "Look again at line"),
        ("half_awake", "(heads + tails)", "heads + tails", "brackets"),
    ],
)
def test_a_wrong_answer_is_given_a_next_step(exercise, old, new, words):
    assert words in reply_to("12", exercise, old, new).nudge


def test_the_corner_is_only_just_the_best_first_move():
    assert "The corner is best, but only just" in prose("12")
    printed = "".join(output.get("text", "") for output in outputs(solution("12")))
    worth = {name: float(n) for name, n in re.findall(r"(\w+) is worth ([\d.]+)", printed)}
    assert max(worth, key=worth.get) == "corner" and min(worth.values()) > 0.98


@pytest.mark.parametrize(
    "exercise, old, new, words",
    [
        ("playout_bug", "(state) > 0", "(state) >= 0", "which `return` it reaches"),
        (
            "playout_average",
            "+ playout(game, state)",
            "+ playout(game, state) / count",
            "near to 0",
        ),
        ("by_playouts", "player * playout", "game.player(child) * playout", "A sure win"),
        ("half_awake", "points(game.utility(state))", "game.utility(state)", "`points` is for"),
    ],
)
def test_a_reply_fits_other_code_that_behaves_alike(exercise, old, new, words):
    assert words in str(reply_to("12", exercise, old, new))
