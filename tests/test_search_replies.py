"""A search's extra parameters are understood, and a cause is named only when it is true."""

import copy
import re

import pytest

from coursekit.tutor.registry import find_exercise
from gamelib import OPPONENT, GameError, TreeGame, check, watch
from gamelib.exercises import searches
from tests.oracle import cell
from tests.styles import ALPHABETA, MINIMAX, NEGAMAX, NONSENSE

PLAIN, PAIRS, PRUNER = (
    MINIMAX["generator"],
    MINIMAX["pairs, with prints"],
    ALPHABETA["fail-soft pairs"],
)
WITH_EXTRAS = """
def f(game, state, {}):
    if game.is_end(state):
        return game.utility(state)
    scores = [f(game, game.succ(state, a), {}) for a in game.actions(state)]
    return max(scores) if {} else min(scores)
"""
ASKS = "game.player(state) == AGENT"


@pytest.mark.parametrize(
    "parts",
    [
        ("turn, depth=0", "-turn, depth + 1", "turn == AGENT"),
        ("maximising", "not maximising", "maximising"),
        ("is_min", "not is_min", "not is_min"),
        ("loud=False", "loud", f"({ASKS}) != loud"),
    ],
)
def test_extra_parameters_are_watched_but_pass_only_if_later_cells_can_leave_them_out(parts):
    function, tree = cell(WITH_EXTRAS.format(*parts)), TreeGame([[3, 12], [2, 4]])
    report = check("minimax", function)
    assert report.passed if "loud" in parts else report.nudge.endswith("`def f(game, state):`")
    assert watch(function, tree).result == 3
    assert watch(function, tree, (OPPONENT, tree.tree)).result == 4


def test_no_value_is_guessed_for_a_parameter():
    tree = TreeGame([[3, 12], [2, 4]])
    with pytest.raises(GameError, match="Give `depth` a default"):
        watch(cell(WITH_EXTRAS.format("depth", "depth - 1", ASKS)), tree)
    assumes = cell(WITH_EXTRAS.format("maximising=True", "not maximising", "maximising"))
    state = (OPPONENT, tree.tree)
    assert watch(assumes, tree, state).result == assumes(tree, state) == 3
    assert not check("minimax", assumes).passed


def test_a_window_may_be_called_low_and_high():
    code = ALPHABETA["fail-hard, no defaults"].replace("alpha", "low").replace("beta", "high")
    assert check("alphabeta", cell(code)).passed


@pytest.mark.parametrize("first", ["turn=AGENT", "side=1"])
def test_no_meaning_is_found_for_swapped_players(first):
    name = first.split("=")[0]
    function = cell(WITH_EXTRAS.format(first, f"-{name}", f"{name} == OPPONENT"))
    assert check("minimax", function).mistake == "swapped-players"


def edit(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


LIMITED = edit(
    PRUNER,
    *("state, alpha=", "state, depth=5, alpha=", "action), alpha", "action), depth - 1, alpha"),
    *("    maximising =", "    if depth == 0:\n        return None, 0\n    maximising ="),
)
CHILDS = edit(
    PLAIN, "return game", "return None, game", "pick(f", "pick((f", "actions(state))",
    "actions(state)), key=lambda pair: pair[1])",
)  # fmt: skip
TABLE = MINIMAX["dict table"]


@pytest.mark.parametrize(
    ("exercise", "source", "says", "never"),
    [
        ("alphabeta", LIMITED, "stops before the game is over", r"beta|\[\[\[\["),
        ("alphabeta", edit(LIMITED, "depth=5", "depth=0"), "stops before the game", "beta"),
        ("minimax", CHILDS, "own action", "same shape"),
        ("minimax", "def f(game, state):\n    return 7", "without asking", "global"),
        ("minimax", edit(PLAIN, "game, state):", "state, game):"), "the order that", "Attribute"),
        ("minimax", edit(PLAIN, "game.utility(state)", "1"), "a finished game gets", "start"),
        ("minimax", edit(PAIRS, "_, score", "score, _"), "in the same order", "same shape"),
        ("minimax", edit(PAIRS, "_, score", "action, score"), "`None` as its move", "last"),
        ("minimax", edit(PAIRS, "choice, best\n", "best, choice\n"), "order|round", "same shape"),
        (
            "minimax",
            edit(PAIRS, "return None, game.utility(state)", "pass"),
            "a finished game gets",
            "shape",
        ),
        (
            "minimax",
            edit(MINIMAX["two loops"], "= inf", "= 1000"),
            "so far starts at",
            r"\d{6}|e\+",
        ),
        ("minimax", edit(MINIMAX["two loops"], "game.succ", "succ"), "`game.succ`", r"\d{3}|e\+"),
        (
            "minimax",
            edit(
                TABLE,
                "    if state not",
                "    if state in table:\n        return 0\n    if state not",
            ),
            "met before",
            "bound",
        ),
        (
            "negamax",
            edit(NEGAMAX["pairs"], "game.player(state) * game.utility(state)", "len"),
            "function",
            "pair",
        ),
        ("alphabeta", edit(PRUNER, "break", "return"), "a call returns `None`", "its end"),
        ("alphabeta", edit(PRUNER, "alpha=-inf", "alpha=-50"), "too close|every move", r"\d{4}"),
        ("alphabeta", edit(PLAIN, "f(game, game", "f(copy(game), game"), "misses a cut", "your `"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_cause_that_is_named_is_the_true_one(exercise, source, says, never):
    function = cell(source, boxes=TreeGame([1]), copy=copy.deepcopy)
    report = find_exercise(exercise).judge(function)
    said = f"{report.label}\n{report.evidence}\n{report.nudge}"
    assert report.status == "mistake" and re.search(says, said), said
    assert not re.search(rf"{never}|\b_[A-Z]", said), said


GATHERS = """
def f(game, state):
    if game.is_end(state):
        return {}
    scores = [{}f(game, game.succ(state, a)) for a in game.actions(state)]
    return {}
"""


def test_a_list_of_two_scores_is_shown_as_it_was_returned():
    pair = "scores if len(scores) == 2 else max(scores)"
    report = searches()(cell(GATHERS.format("game.utility(state)", "", pair)))
    assert "returned `[2, 1]`" in report.evidence


def test_a_pair_is_not_asked_for_where_a_score_will_do():
    action = "scores.index(max(scores)) + 1"
    report = searches()(cell(GATHERS.format("game.utility(state)", "", action)))
    assert "an action with no score" in report.label and "both" not in report.nudge


def test_a_negamax_leaf_is_not_sent_to_the_agents_score():
    report = searches(for_mover=True)(cell(GATHERS.format("0", "-", "max(scores)")))
    assert "minus that to the opponent" in report.nudge


def test_only_the_prints_of_the_case_shown_are_kept():
    report = searches()(cell(edit(PAIRS, "return choice", "return action")))
    assert "TreeGame([2, 1])" in report.evidence
    assert report.printed.count("looking at") == 3


def test_the_marks_agree_with_the_full_check():
    judge = searches(prunes=True)
    assert all(judge.marks(cell(PRUNER)))
    for wrong in (cell(PLAIN), cell(LIMITED), cell(edit(PRUNER, "succ", "suc"))):
        assert not all(judge.marks(wrong)) and not judge(wrong)


def test_a_game_from_outside_is_found():
    report = check("minimax", cell(edit(PLAIN, "game.succ", "boxes.succ"), boxes=TreeGame([1])))
    assert (report.finding.kind, report.finding.values["new"]) == ("outside", "game")


@pytest.mark.parametrize(
    "source",
    [
        "def f(game, state):\n    return value",
        "def f(game, state, turn=1):\n    game.is_end(state)\n    return value",
        edit(PRUNER, "None, game.utility(state)", "value"),
        edit(PRUNER, "return choice, best", "return value, best"),
        edit(PRUNER, "action), alpha", "action), value"),
        edit(PRUNER, "succ(state, action)", "succ(state, value)"),
    ],
    ids=range(6),
)
def test_no_nonsense_is_taken_for_a_fault_of_the_course(source):
    for index, value in enumerate(NONSENSE):
        report = searches(prunes=True)(cell(source, value=value))
        assert not report.unchecked and not report.passed, (index, report.html())
