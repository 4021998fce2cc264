"""Lesson 15: what it says about the trees that grow, and the steps that it must refuse."""

import math
import random
import re

import pytest

from gamelib import check, solve
from tests.lessons.tools import defined, judged, prose, stated

BONUS = "bonus(child.visits, node.visits)"


@pytest.fixture(scope="module")
def solved():
    return defined("15")


def safe_moves(game):
    start = game.start_state()
    return [a for a in game.actions(start) if solve(game, game.succ(start, a)).value == 0]


def busiest(solved, name, simulations, seed):
    random.seed(seed)
    return max(solved["grow"](solved[name], simulations).children, key=lambda child: child.visits)


def bonus(visits, parent_visits):
    return 1.4 * (math.log(parent_visits) / visits) ** 0.5


def test_the_little_tried_move_scores_higher():
    won, lost = stated("15", "has won {} playouts and lost {}")
    tries = won + lost
    assert -1 + bonus(1, tries + 1) > (won - lost) / tries + bonus(tries, tries + 1)


def test_the_simulation_by_hand():
    rows = re.findall(r"─ (\w) +(\d+) +(\S+) +(\S+) +(\S+)", prose("15"))
    nodes = {name: [*map(float, numbers)] for name, *numbers in rows}
    root = [*map(int, re.search(r"root +(\d+) +(\S+)", prose("15")).groups())]
    assert root == [nodes["A"][n] + nodes["B"][n] for n in (0, 1)]
    assert nodes["A"][0] == 1 + sum(nodes[name][0] for name in "CDE")
    scores = {}
    for name, (visits, total, average, extra) in nodes.items():
        parent, side = (root, 1) if name in "AB" else (nodes["A"], -1)
        assert (average, extra) == (round(total / visits, 1), round(bonus(visits, parent[0]), 1))
        scores[name] = round(extra + side * average, 1)
        assert stated("15", name + " scores {}") == scores[name]
    path = [max(names, key=scores.get) for names in ("AB", "CDE")]
    assert check("mcts_path", path).passed
    totals = [root[1] - 1, nodes["A"][1] - 1, nodes["B"][1], nodes[path[1]][1] - 1, -1]
    assert check("mcts_totals", [*map(int, totals)]).passed


def test_the_missing_numbers_follow_from_how_a_tree_grows(solved):
    random.seed(0)
    root = solved["grow"](solved["corner"], 200)
    for part in ("visits", "total"):
        assert getattr(root, part) == sum(getattr(child, part) for child in root.children)
    assert all(n.visits == 1 + sum(c.visits for c in n.children) for n in root.children)
    table = re.search(r"(?s)root +\d+ +\?.*?```", prose("15"))[0]
    visits, a_total, c, _, d, _, b_total = map(int, re.findall(r"-?\d+", table))
    assert check("mcts_missing", [a_total + b_total, 1 + c + d, visits - 1 - c - d]).passed


def test_the_visits_gather_on_the_block(solved):
    block = stated("15", "X must play square {}")
    assert safe_moves(solved["ending"]) == [block]
    presses = int(stated("15", "about {} times"))
    assert sum(busiest(solved, "ending", presses, n).action == block for n in range(100)) >= 95


def test_most_visits_go_to_the_only_reply_that_saves_o(solved):
    assert "only one reply saves O" in prose("15") and safe_moves(solved["corner"]) == [5]
    simulations = int(stated("15", "With {}, most of the visits go to the centre"))
    child = busiest(solved, "corner", simulations, 1)
    assert child.action == 5 and child.visits > simulations / 2


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("select_step", BONUS, "0", "the bonus makes no difference"),
        ("select_step", "game.player(node.state) * ", "", "always chooses for the agent"),
        ("select_step", "(node.state)", "(child.state)", "should score"),
        (
            "select_step",
            f"{BONUS} + game.player(node.state) * average",
            f"game.player(node.state) * ({BONUS} + average)",
            "should score",
        ),
        ("select_step", "node.visits", "len(node.children)", "should score"),
        ("select_step", "node.visits", "1000", "should score"),
        ("select_step", "best_child = child", "best_child = child.action", "not return a child"),
        ("mcts_simulate", "path = [root]", "path = []", "the root should have 1 visit"),
        ("mcts_simulate", "while all_tried", "if all_tried", ""),
        ("mcts_simulate", "game, node.state))", "game, root.state))", "from the last node"),
        ("mcts_simulate", "not game.is_end(node.state)", "True", "should end at"),
        ("mcts_bot", "Node(state,", "Node(game.start_state(),", "Grow one tree from `state`"),
        ("mcts_bot", "range(500)", "range(300)", "only 300 visits"),
        (
            "mcts_bot",
            "child.visits > favourite.visits",
            "state[0] * (child.total / child.visits - favourite.total / favourite.visits) > 0",
            "not the most visited",
        ),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("15", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("mcts_simulate", "not game.is_end(node.state)", "game.actions(node.state)"),
        ("mcts_bot", "for simulation in range(500)", "while root.visits < 500"),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("15", name, old, new).passed
