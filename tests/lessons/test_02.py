"""Lesson 02: its examples are true, and no class is built on one that a learner edits."""

import re
from functools import cache

import pytest

from coursekit.tutor.registry import find_question
from coursekit.views.pictures.faces import look
from gamelib import AGENT, OPPONENT, check
from tests.lessons.tools import (
    CHECK,
    code,
    definitions,
    learners,
    reply_to,
    run,
    solution,
    stated,
    verdict_on,
)


@cache
def won(stones):
    return any(not won(stones - take) for take in (1, 2, 3) if take <= stones)


def test_the_states():
    assert stated("02", "a name for {}, and `OPPONENT` is a name for {}.") == [AGENT, OPPONENT]
    start = stated("02", "Start from the state `(AGENT, {})`")
    assert stated("02", "the state is `(OPPONENT, {})`") == start // 2
    assert check("next_state", (AGENT, start // 2 - 1)).passed


def test_take_away():
    for words in ("With {} stones that is `[{}, {}, {}]`", "with {} stones it is `[{}, {}]`"):
        stones, *takes = stated("02", words)
        assert takes == [1, 2, 3][: int(stones)]
    assert won(stated("02", "You can win from {}."))
    piles = [n for n in range(1, 13) if not won(n)]
    assert find_question("piles_to_leave").right == "{}, {}, {} and so on".format(*piles)
    assert stated("02", "to make a total of {}.") == piles[0]
    step, start, take = stated("02", "the multiples of {}, so from {}, take {}.")
    assert all(won(n) == bool(n % step) for n in range(60)) and not won(start - take)


def test_only_a_class_with_nothing_to_edit_is_inherited():
    cells = code(learners("02"))
    (base,) = set(re.findall(r"class \w+\((\w+)\)", "\n".join(cells)))
    (cell,) = [source for source in cells if f"class {base}:" in source]
    assert not CHECK.search(cell) and "..." not in cell


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("halving_utility", "return -math.inf", "return math.inf"),
        ("allowed_takes", "in [1, 2, 3]", "in range(1, 9)"),
        ("take_away", "number - action", "self.n - action"),
        ("take_away", "player == OPPONENT", "player == AGENT"),
        ("race_up", ">= self.n", "== self.n"),
        ("no_copying", "self.actions(state) == []", "state[1] == 0"),
    ],
)
@pytest.mark.usefixtures("verdicts_only")
def test_a_near_miss_fails(exercise, old, new):
    assert reply_to("02", exercise, old, new).status == "mistake"


def test_the_wrong_pile_is_not_blamed_on_an_exercise_that_passed():
    report = reply_to("02", "take_away", "allowed_takes(number)", "allowed_takes(self.n)")
    assert report.status == "mistake" and "has not passed" not in report.nudge


def test_the_learners_own_game_shows_its_stones():
    space = run(map(definitions, code(solution("02"))))
    assert look(space["TakeAway"](10), (AGENT, 3)) == ([], "Stones: 3 ●●●")
    assert look(space["RaceUp"](10), (AGENT, 3)) == ([], "3")


@pytest.mark.parametrize(
    ("moves", "status", "words"),
    [
        ("[1, 2, 3]", "mistake", "`actions` should give `[1]`"),
        ("allowed_takes(state[1])", "not yet", "in succ"),
    ],
)
def test_the_first_method_is_judged_before_the_others_are_written(moves, status, words):
    source = f"""
class f(NumberGame):
    def actions(self, state): return {moves}
    def succ(self, state, action): return ...
    def utility(self, state): return ..."""
    report = verdict_on("02", "take_away", source)
    assert report.status == status and words in report.evidence


def test_half_a_mend_is_not_sent_back_to_the_bug():
    edits = "player == OPPONENT", "player == AGENT", "return -math.inf", "return math.inf"
    report = reply_to("02", "halving_utility", *edits)
    assert report.finding is None and "The player to move at the end has lost" in report.nudge


def test_a_list_of_states_is_not_shown_with_numbers_for_its_players():
    assert "-1" not in str(verdict_on("02", "state_before", "f = [(OPPONENT, 7), (OPPONENT, 3)]"))
