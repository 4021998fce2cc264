"""The puzzles that end the lessons, against brute force. A reply must not lead a guesser."""

import math
import random
from itertools import product

import pytest

from coursekit.tutor import records
from coursekit.tutor.registry import find_exercise
from gamelib import ConnectFour, TreeGame, check
from tests.lessons.test_06 import value
from tests.lessons.test_08 import unread
from tests.lessons.test_fresh import (
    fourth_heap,
    safe_squares,
    secret_game,
    states_before,
    tree_in,
)
from tests.lessons.tools import code, defined, prose, solution, stated


def passes(name, answer):
    return find_exercise(name).judge(answer).passed


def drawn_before(lesson, name):
    cells = code(solution(lesson))
    return cells[next(n for n, cell in enumerate(cells) if f'check("{name}"' in cell) - 1]


def test_the_puzzles_with_one_answer():
    assert passes("state_before", states_before(stated("02", "is now `(AGENT, {})`")))
    assert passes("safe_squares", safe_squares(drawn_before("04", "safe_squares").split('"')[1]))
    sizes = stated("05", "first move has {} choices, and the second always has {}.")
    assert passes("secret_game", secret_game(*map(int, sizes), stated("05", "` returns {}.")))
    assert stated("05", "Each of the {} nodes after two moves") == math.prod(sizes)
    heaps = stated("14", "There are heaps of {}, {} and {} stones")
    assert passes("nim_fourth_heap", fourth_heap(list(map(int, heaps))))


def test_the_leaf_that_may_change():
    tree = str(tree_in(drawn_before("06", "one_leaf")))
    leaf = f"{stated('06', 'change the leaf **{}**'):.0f}"
    roots = [value(eval(tree.replace(leaf, str(new)))) for new in range(-20, 20)]
    assert passes("one_leaf", [min(roots), max(roots)])
    assert stated(
        "06", "go left and get {}. If it goes right, the opponent can always go to the {}."
    ) == [min(roots), max(roots)]


def test_the_numbers_that_make_just_one_cut():
    (old, high), *rest = tree_in(drawn_before("08", "one_cut"))
    changed, skipped = stated("08", "Change the leaf **{}**, so that it skips the {} ")
    right = [new for new in range(-20, 20) if unread([[new, high], *rest]) == [skipped]]
    assert old == changed and not unread([[old, high], *rest]) and passes("one_cut", right)
    assert stated("08", "Alpha must be {} or more") == min(right)
    assert stated("08", "It must be less than {},") == max(right) + 1


def random_tree(chance, leaves, depth=3):
    if not depth or (depth < 3 and chance.random() < 0.3):
        return chance.choice(leaves)
    width = 2 if depth == 3 else chance.randint(1, 3)
    return [random_tree(chance, leaves, depth - 1) for _ in range(width)]


def test_a_printout_is_what_the_lessons_own_search_returns():
    space, returned = defined("07"), []
    inner = space["my_minimax"]

    def printing(game, state):
        returned.append(inner(game, state))
        return returned[-1]

    space["my_minimax"], chance = printing, random.Random(0)
    others = [random_tree(chance, range(-9, 9), 2) for _ in range(30)]
    for tree in [space["secret_tree"], *others]:
        game = space["TreeGame"](tree)
        returned.clear()
        printing(game, game.start_state())
        printout = f"`{', '.join(map(str, returned))}`"
        report = find_exercise("minimax_printout").judge(tree)
        assert f"Your tree prints {printout}" in report.evidence
        assert report.passed == (tree is space["secret_tree"])
        assert not report.passed or printout in prose("07")


def test_just_the_boards_that_trick_the_guess_pass():
    found = 0
    for columns in list(product((1, 4, 7), repeat=7))[1:-1:5]:
        game, moves = ConnectFour(), list(columns)
        state = game.start_state()
        while moves and moves[0] in game.actions(state):
            state = game.succ(state, moves.pop(0))
        if not moves:
            lead = columns[::2].count(4) - columns[1::2].count(4)
            after = [game.succ(state, action) for action in game.actions(state)]
            right = lead >= 2 and any("OOOO" in game.lines(child) for child in after)
            assert passes("fool_the_guess", columns) == right
            found += right
    assert found and not passes("fool_the_guess", "414141")


def average(tree):
    return sum(map(average, tree)) / len(tree) if isinstance(tree, list) else tree


def test_just_the_trees_with_a_missed_win_pass():
    chance, found = random.Random(0), 0
    for _ in range(1500):
        one, two = tree = random_tree(chance, (1, 0, -1))
        is_sure = value([one]) == 1 and value([two]) < 1
        right = is_sure and average(one) < average(two) - 1e-9
        assert passes("missed_win", tree) == right, tree
        found += right
    assert 0 < found < 15, "a tree that is made without thought hardly ever passes"


def card_game(rows, turns=4):
    """The best lead for the player to move, after each first card."""
    worth = {}
    for place, row in enumerate(rows):
        if row and turns:
            rest = [each[1:] if n == place else each for n, each in enumerate(rows)]
            worth[place] = row[0] - max(card_game(rest, turns - 1).values(), default=0)
    return worth


def test_just_the_cards_that_are_a_trap_pass():
    chance, found = random.Random(0), 0
    for _ in range(600):
        rows = [chance.choices(range(1, 10), k=3) for _ in range(2)]
        worth = card_game(rows)
        right = rows[0][0] > rows[1][0] and worth[1] >= worth[0] + stated("Y", "at least {} more")
        assert passes("card_trap", rows) == right
        found += right
    assert 0 < found < 30


@pytest.mark.parametrize("name", ["card_trap", "missed_win", "fool_the_guess", "minimax_printout"])
@pytest.mark.parametrize(
    "given", [7, "", "no", [], [[], []], [[1, 2, 3]], [[0, 9, 1], [1, 1]], len]
)
def test_nonsense_is_a_mistake_and_not_a_fault_of_ours(name, given):
    assert check(name, given).status == "mistake"


@pytest.mark.parametrize(
    ("name", "guesses"),
    [
        ("flipped_rule", [[0, 1, 4, 6, 10], [1, 2, 3, 4]]),
        ("one_leaf", [[4, 9], [0, 6], [6, 4]]),
    ],
)
def test_which_parts_are_wrong_is_told_only_after_the_last_hint(name, guesses):
    assert len({(each.label, each.nudge) for each in (check(name, x) for x in guesses)}) == 1
    record = records.record_of(name)
    record.opened, record.help = len(find_exercise(name).hints), "hints"
    records.save_record(name, record)
    assert len({check(name, guess).label for guess in guesses}) == len(guesses)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("trap_tree", TreeGame([[100, -5], [2, 3]])),
        ("minimax_printout", TreeGame([[3.0, 8], [5, 7, 6]])),
        ("best_order", TreeGame([[5, 7, 8], [2, 6, 9], [1, 3, 4]])),
        ("missed_win", TreeGame([[[1, -1, -1]], 0])),
        ("fool_the_guess", ConnectFour("4141417")),
    ],
)
def test_an_answer_may_be_the_game_itself(name, answer):
    assert check(name, answer).passed
