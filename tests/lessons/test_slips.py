"""No reply to a slip suggests an edit, or blames a line, that is not its mend."""

import random

import pytest

from coursekit.guard.attempts import Problem
from tests.lessons.slips import Slipped, false_claims, slips_of
from tests.lessons.tools import reply_to, run, solved_up_to

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def said(cell, exercise, space):
    try:
        return str(run([cell], space)["reports"][exercise])
    except Exception as error:
        return str(Problem(error))


@pytest.mark.parametrize(
    ("lesson", "exercise"),
    [("A", "step_right"), ("B", "sword_damage"), ("C", "cup_rounds"), ("D", "wins_by_name")],
)
def test_a_sample_of_slips_gets_no_false_reply(lesson, exercise):
    space, source = solved_up_to(lesson, exercise)

    def passes(cell):
        return said(cell, exercise, space).startswith("✓")

    slips = list(slips_of(source, seed=1))
    for slip in random.Random(1).sample(slips, min(len(slips), 25)):
        reply = said(slip.cell, exercise, space)
        assert not list(false_claims(slip, reply, passes)), f"{slip.cell}\n{reply}"


@pytest.mark.parametrize("reply", ["Did you mean `c`?", "Look again at line 1.", "Move it right."])
def test_a_false_reply_is_noticed(reply):
    slip = Slipped("misspelt", "a = 1\nb = a", "a = 1\nb = aa")
    assert list(false_claims(slip, reply, lambda cell: False))


def test_a_close_name_that_does_not_mend_it_is_not_suggested():
    report = reply_to("D", "wins_by_name", "wins[name] + 1", "wins[winner] + 1")
    assert "`name` in place of `winner`" in report.nudge and "mean" not in str(report)


def test_advice_on_code_that_is_right_already_is_left_out():
    report = reply_to("07", "best_for_player", "min(scores)", "max(scores)")
    assert "should take the lowest" in report.nudge and "`==`" not in report.nudge


OWN_SHAPES = [
    ("04", "which_rule", "win", "", "the number of the square"),
    ("11", "horizon", "search(puzzle, depth=5)", "", "holds 2 things.\nTry depth"),
    (
        "07", "minimax_bot", "bot",
        "def worth(game, state):\n"
        "    if game.is_end(state): return game.utility(state)\n"
        "    return best_for(game.player(state), [worth(game, c) for c in children(game, state)])\n"
        "def bot(game, state):\n"
        "    return max(game.actions(state), key=lambda a: worth(game, game.succ(state, a)))",
        "the opponent wants the lowest",
    ),
    (
        "13", "rules_bug", "('Tug', Tug())",
        "Tug.actions = lambda self, state: [-1, -2]",
        "never past it",
    ),
    (
        "13", "own_succ", "(my_design, my_start, my_actions, step)",
        "def step(state, action): return (-(-state[0]), state[1] + action)",
        "which side does it return?",
    ),
    (
        "13", "own_ending", "(my_design, my_start, my_actions, my_succ, over)",
        "def over(state):\n    score, who = state\n    return score > 20",
        "if the state were the other way round",
    ),
    (
        "15", "ucb", "score",
        "def score(t, v, p): return t / v + 1.4 * math.sqrt(math.log(p)) / v",
        "outside the square root",
    ),
]  # fmt: skip


@pytest.mark.parametrize(("lesson", "exercise", "answer", "cell", "words"), OWN_SHAPES)
def test_an_answer_in_its_own_shape_is_pointed_the_right_way(lesson, exercise, answer, cell, words):
    space, source = solved_up_to(lesson, exercise)
    space = run([source], space)
    assert words in said(f"{cell}\ncheck({exercise!r}, {answer})", exercise, space)
