"""Each new question by hand is answered here from only its words and its picture."""

import ast
import re
from random import Random

import pytest

from coursekit.tutor.registry import find_exercise
from tests.lessons.test_01 import won
from tests.lessons.test_03 import has_line
from tests.lessons.test_06 import value
from tests.lessons.test_08 import unread


def numbers(text):
    return [int(n) for n in re.findall(r"-?\d+", text)]


def tree_in(text):
    return ast.literal_eval(re.search(r"TreeGame\((.*?)\)", text)[1])


def lost_numbers(text, zero_is_won):
    low, high = numbers(re.search("Which of (.*) are lost", text)[1])
    known = numbers(re.search(r"\[.*\]", text)[0])
    assert known == [n for n in range(1, low) if not won(n, zero_is_won)]
    return [n for n in range(low, high + 1) if not won(n, zero_is_won)]


def next_state(text):
    player, number = numbers(text)[:2]
    for move in (lambda n: n // 2, lambda n: n - 1, lambda n: n // 2):
        player, number = -player, move(number)
    return player, number


def board_state(text):
    marks = dict(zip(numbers(text), "XOX", strict=True))
    return "".join(marks.get(square, ".") for square in range(1, 10))


def moves(board, mark):
    return {i + 1: board[:i] + mark + board[i + 1 :] for i in range(9) if board[i] == "."}


def board_in(text):
    return "".join(re.findall(r"[XO.]{3}", text.split(":")[-1]))


def first_rule(text):
    lines = [
        s for mark in "XO" for s, after in moves(board_in(text), mark).items() if has_line(after)
    ]
    return lines[0]


def x_wins(board, mark):
    """Whether X can make sure of a win, with `mark` to move."""
    if has_line(board) or "." not in board:
        return has_line(board) and mark == "O"
    other, pick = ("O", any) if mark == "X" else ("X", all)
    return pick(x_wins(after, other) for after in moves(board, mark).values())


def counts(tree):
    if not isinstance(tree, list):
        return [1, 1, 0]
    nodes, leaves, plies = zip(*map(counts, tree), strict=True)
    return [1 + sum(nodes), sum(leaves), 1 + max(plies)]


def way_to(leaf, tree):
    """No two leaves are equal, so the line of best play ends at the leaf with the root's value."""
    if not isinstance(tree, list):
        return []
    move = next(n for n, branch in enumerate(tree, 1) if leaf in numbers(str(branch)))
    return [move, *way_to(leaf, tree[move - 1])]


def safe_squares(board):
    return [square for square, after in moves(board, "O").items() if not x_wins(after, "X")]


def states_before(number):
    return [(-1, before) for before in range(200) if number in (before // 2, before - 1)]


def secret_game(a, b, games):
    sizes = {c: counts([[[0] * c] * b] * a) for c in range(1, 20)}
    return next([c, nodes] for c, (nodes, leaves, _) in sizes.items() if leaves == games)


def tree_that_prints(printed):
    trees = ([printed[:n], printed[n + 1 : -2]] for n in (2, 3))
    return next([a, b] for a, b in trees if [*a, min(a), *b, min(b)] == printed[:-1])


def fourth_heap(heaps):
    def is_paired(heaps):
        return all(sum(heap >> place & 1 for heap in heaps) % 2 == 0 for place in range(8))

    return next(heap for heap in range(64) if is_paired([*heaps, heap]))


ANSWERS = {
    "lost_numbers": lambda text: lost_numbers(text, False),
    "flipped_rule": lambda text: lost_numbers(text, True),
    "next_state": next_state,
    "board_state": board_state,
    "state_before": lambda text: states_before(numbers(text)[0]),
    "secret_game": lambda text: secret_game(*numbers(text)[:3]),
    "minimax_printout": lambda text: tree_that_prints(numbers(text)[:8]),
    "nim_fourth_heap": lambda text: fourth_heap(numbers(text)),
    "which_rule": first_rule,
    "safe_squares": lambda text: safe_squares(board_in(text)),
    "read_the_tree": lambda text: counts(tree_in(text)),
    "root_value": lambda text: value(tree_in(text)),
    "wrong_branch": lambda text: value(tree_in(text)),
    "best_line": lambda text: way_to(value(tree_in(text)), tree_in(text)),
    "winning_move": lambda text: [
        square for square, after in moves(board_in(text), "X").items() if x_wins(after, "O")
    ],
    "skipped_leaves": lambda text: unread(tree_in(text)),
    "mcts_missing": lambda text: (lambda n, c, d, *_: [1 + c + d, n - 1 - c - d])(*numbers(text)),
    "flip_scores": lambda text: max(-score for score in numbers(text)),
    "flip_window": lambda text: tuple(sorted(-end for end in numbers(text))),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_new_question_has_the_right_answer(name):
    for seed in range(8):
        question, picture, judge = find_exercise(name).fresh(Random(seed))
        text = f"{question} {picture or ''}"
        assert judge(ANSWERS[name](text)).passed, text
