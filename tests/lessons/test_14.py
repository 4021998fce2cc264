"""Lesson 14: its patterns against brute force, and the wrong answers that it must turn down."""

import re
from functools import cache
from itertools import product

import pytest

from coursekit.tutor.registry import find_question
from gamelib import AGENT, Nim, check, solve
from tests.lessons.tools import (
    code,
    defined,
    judged,
    solution,
    stated,
)


def moves(heaps):
    return [(*heaps[:n], left, *heaps[n + 1 :]) for n, h in enumerate(heaps) for left in range(h)]


@cache
def _lost(heaps):
    return not any(map(lost, moves(heaps)))


def lost(heaps):
    return _lost(tuple(sorted(map(int, heaps))))


@pytest.fixture(scope="module")
def space():
    return defined("14")


def test_paired_means_lost(space):
    for heaps in product(range(9), repeat=3):
        assert space["nim_is_lost"](list(heaps)) == lost(heaps)


def test_the_halving_pattern_agrees_with_working_backwards(space):
    losing = {0}
    for number in range(1, 2000):
        if not {number // 2, number - 1} & losing:
            losing.add(number)
        assert space["is_lost"](number) == (number in losing)
    assert losing.isdisjoint(stated("14", "the same for {}, {} and {}, which are won"))


def test_both_games_can_be_won_and_the_bot_is_perfect(space):
    starts = re.findall(r"play\(Nim\((\d), (\d), (\d)\)", "\n".join(code(solution("14"))))
    assert len(starts) == 2 and not any(map(lost, starts))
    game = Nim(*map(int, starts[1]))
    for heaps in product(*(range(size + 1) for size in game.heaps)):
        if not lost(heaps):
            assert lost(game.succ((AGENT, heaps), space["nim_bot"](game, (AGENT, heaps)))[1])


def test_the_solvers_move_does_not_carry_over():
    asked = find_question("nim_solver_explains")  # only old copies ask it
    take, heap, first, *others = map(int, re.findall(r"\d+", asked.text))
    assert solve(Nim(3, 4, 5)).action == (heap, take)
    assert "That move loses" in asked.replies[f"Take {10 * take} from heap 1"]
    for stones in (take, 10 * take):
        assert not lost([first - stones, *others])


def test_the_false_rules_have_true_counter_examples():
    *heaps, total = stated("14", "{}, {} and {} add up to {}, which is even")
    assert sum(heaps) == total and total % 2 == 0 and not lost(heaps)
    a, b, c = stated("14", "But {}, {}, {} is lost too")
    assert lost([a, b, c]) and a + b != c


def test_the_worked_move():
    before = tuple(map(int, stated("14", "Take heaps of {}, {} and {}.")))
    assert list(filter(lost, moves(before))) == [tuple(stated("14", "to leave {}, {} and {}."))]


@pytest.mark.parametrize(
    ("heaps", "words"),
    [
        ([6, 9, 9], "column of 4s"),
        ([6, 7, 13], "column of 8s"),
        ([0, 9, 9], "just one heap smaller"),
        ([7, 9, 13], "just one heap smaller"),
    ],
)
def test_a_wrong_move_is_told_why(heaps, words):
    assert words in str(check("nim_winning_move", heaps))


def test_the_answers_by_hand():
    small, big = map(int, stated("14", "heaps have {} and {} stones"))
    (take,) = [big - after[1] for after in moves((small, big)) if lost(after)]
    assert check("nim_two_heaps", take).passed
    stones = int(stated("14", "bundles do {} stones make"))
    assert check("nim_bundles", [size for size in (32, 16, 8, 4, 2, 1) if stones & size]).passed
    assert stated("14", "so in binary it is {}.") == int(f"{stones:b}")
    number, digits = stated("14", "**binary**: {} is {},")
    assert digits == int(f"{int(number):b}")
    shown = re.search(r"show\(\[(\d+), (\d+), (\d+)\]\)  # change", "\n".join(code(solution("14"))))
    (after,) = filter(lost, moves(tuple(map(int, shown.groups()))))
    assert check("nim_winning_move", list(after)).passed


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        (
            "nim_pattern",
            "    pile =",
            "    return solve(Nim(heaps)).value < 0\n    pile =",
            "borrowed",
        ),
        ("halving_pattern", "zeros = 0", "return solve(HalvingGame(number)).value < 0", "borrowed"),
        ("nim_pattern", "for size in pile", "for size in [8, 4, 2, 1]", "wrong-value"),
        ("nim_pattern", "is_odd(pile.count(size))", "pile.count(size) == 1", "wrong-value"),
        ("nim_pattern", "is_odd(pile.count(size))", "pile.count(size) != 2", "wrong-value"),
    ],
)
def test_a_lazy_answer_fails(name, old, new, mistake):
    assert judged("14", name, old, new).mistake == mistake
