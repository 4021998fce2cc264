"""Lesson 08: what its prose states, and its replies to wrong and unusual answers."""

import ast
import math
import re
from itertools import permutations, product

import pytest

from coursekit.tutor.registry import find_question
from coursekit.views.pictures.puzzles import practice_tree
from gamelib import TicTacToe, alphabeta, watch
from tests.lessons.tools import (
    code,
    definitions,
    prose,
    reply_to,
    run,
    solution,
    stated,
)


def unread(groups):
    """The leaves of a tree of two levels that come after one that cannot beat an earlier group."""
    skipped = []
    for place, group in enumerate(groups):
        sure = max(map(min, groups[:place]), default=-math.inf)
        skipped += [leaf for n, leaf in enumerate(group) if n and min(group[:n]) <= sure]
    return skipped


def nodes(game, state):
    actions = [] if game.is_end(state) else game.actions(state)
    return 1 + sum(nodes(game, game.succ(state, action)) for action in actions)


def in_code(pattern):
    return ast.literal_eval(re.search(pattern, "\n".join(code(solution("08"))))[1])


@pytest.fixture(scope="module")
def solved():
    return run(map(definitions, code(solution("08"))))


def test_the_first_cut(solved):
    first, middle, _ = solved["boxes"].tree
    assert stated("08", "The middle node says ≤{},") == middle[0]
    assert stated("08", "That cannot beat {}.") == min(first)
    assert unread(solved["boxes"].tree) == list(middle[1:])
    old, new = stated("08", "click the leaf {} under it, and change it to {}.")
    assert old == middle[0] and not unread([first, [new, *middle[1:]], solved["boxes"].tree[2]])


def test_the_skipped_leaves(solved):
    tree = in_code(r"draw_tree\(TreeGame\((.*)\)\)")
    assert solved["skipped"] == unread(tree)
    pattern = (
        "The {} stops the second branch and the {} stops the third, because neither can beat {}."
    )
    last_read = [[leaf for leaf in group if leaf not in unread(tree)][-1] for group in tree[1:]]
    assert stated("08", pattern) == [*last_read, min(tree[0])]


def test_the_nodes_that_minimax_visits():
    game = TicTacToe(in_code(r"my_alphabeta, TicTacToe\((.*?)\)"))
    assert stated("08", "minimax visits {} nodes") == nodes(game, game.start_state())


def test_the_order_of_the_moves(solved):
    lucky, unlucky = solved["lucky"].tree, solved["unlucky"].tree
    assert sorted(map(sorted, lucky)) == sorted(map(sorted, unlucky))
    assert unread(lucky) and not unread(unlucky)
    tree = ast.literal_eval(re.search("order of the tree `(.*?)`", prose("08"))[1])
    orders = [o for groups in permutations(tree) for o in product(*map(permutations, groups))]
    assert len(unread(solved["reordered"])) == max(len(unread(order)) for order in orders)
    assert stated("08", "The best group sets alpha to {}.") == max(map(min, tree))


def test_the_false_tie():
    first, second = in_code(r"(?m)^watch\(alphabeta, TreeGame\((.*)\)\)")
    assert stated("08", "moves come back with {}.") == min(first) == second[0]
    assert stated("08", "is really worth {}.") == min(second)


def test_the_opening_question():
    a, b, c, d = stated("08", "The branches are [{}, {}] and [{}, {}].")
    assert stated("08", "branches are worth {} and {},") == [min(a, b), min(c, d)]
    assert float(find_question("back_08_value").right) == max(min(a, b), min(c, d))


def test_the_tables_of_alpha_and_beta(solved):
    first, (low, *_), _ = solved["boxes"].tree
    assert stated("08", "root {}. | **{}** | +∞") == [min(first)] * 2
    assert stated("08", "leaf {}. **Cut!** | {} | **{}** |") == [low, min(first), low]
    sure, (high, _) = solved["two_ways"].tree
    assert stated("08", "root {}. | −∞ | **{}** |") == [sure] * 2
    assert stated("08", "leaf {}. **Cut!** | **{}** | {} |") == [high, high, sure]
    assert stated("08", "sure of {}. At the MAX node, the first leaf is {}.") == [sure, high]
    assert stated("08", "both above {} and below {}.") == [high, sure] and high > sure


def test_the_deeper_tree_has_both_kinds_of_cut():
    game = practice_tree(3, 2, in_code(r"depth=3, branching=2, seed=(\d+)"), needs_cut=True)
    seen = {node.path for node in watch(alphabeta, game).nodes}
    cut = {len(path) for path in seen if (*path, 1) in seen and (*path, 2) not in seen}
    assert cut == {1, 2}


@pytest.mark.parametrize(
    "exercise, edits, label",
    [
        ("tighten", ("max(alpha, score)", "score", "min(beta, score)", "score"), "a worse score"),
        ("first_window", ("-math.inf", "0"), "a result is wrong"),
        ("first_window", ("-math.inf", "-999999"), "a result is wrong"),
        ("first_window", (" math.inf", " 999999"), "a result is wrong"),
    ],
)
@pytest.mark.usefixtures("verdicts_only")
def test_a_slip_is_named(exercise, edits, label):
    assert label in reply_to("08", exercise, *edits).label


def test_a_search_that_does_not_cut_on_a_tie_passes_and_visits_more(solved):
    game = TicTacToe(in_code(r"my_alphabeta, TicTacToe\((.*?)\)"))
    count = stated("08", "from just {} nodes")
    assert count == watch(solved["my_alphabeta"], game).visited
    cells = [
        definitions(cell).replace("alpha >= beta", "alpha > beta") for cell in code(solution("08"))
    ]
    space = run([*cells, 'check("alphabeta", my_alphabeta)\ncheck("first_window", pruned_value)'])
    assert watch(space["my_alphabeta"], game).visited > count
    assert all(space["reports"].values())
