"""Lesson 19: its sums, that the machine really learns, and the answers that it must refuse."""

import random
import re
from itertools import product

import pytest

from coursekit.tutor.registry import find_exercise
from gamelib import ConnectFour, check, tournament
from tests.lessons.tools import defined, judged, prose, stated

TABLE = [([[3, 1], [-2, -1]], 1), ([[1, 1]], -1)]


@pytest.fixture(scope="module")
def solved():
    space = defined("19")
    space["learnt"] = space["train"]([0] * 4, space["all_games"], 0.0002)
    return space


def dot(weights, features):
    return sum(weight * feature for weight, feature in zip(weights, features, strict=True))


def downhill(weights, features, result, rate):
    """A step down the slope of half the squared error, which is measured and not worked out."""

    def loss(place, shift):
        return (result - dot(weights, features) - shift * features[place]) ** 2 / 2

    return [w - rate * (loss(n, 1) - loss(n, -1)) / 2 for n, w in enumerate(weights)]


def test_the_worked_examples(solved):
    numbers = stated("19", "`[{}, {}, {}, {}]` and the features `[{}, {}, {}, {}]`")
    assert dot(numbers[:4], numbers[4:]) == stated("19", "− 2, which is {}.")
    table = stated("19", "|---|---|---|---|" + "\n| {} | {} | {} × {} × {} = {} | {} |" * 2)
    features, weights, *factors, changes, new = (table[n::7] for n in range(7))
    *given, rate = stated("19", "`[{}, {}]` and the weights `[{}, {}]`. The rate is {}.")
    *terms, guess = stated("19", "The guess is {} × {} + {} × {} = {}.")
    assert given == features + weights == terms[1::2] + terms[::2]
    assert guess == pytest.approx(dot(weights, features))
    again, error = stated("19", "The error is 1 − {} = {}.")
    assert again == guess == 1 - error and factors == [[rate] * 2, [error] * 2, features]
    assert new == pytest.approx(downhill(weights, features, 1, rate))
    assert new == pytest.approx([w + c for w, c in zip(weights, changes, strict=True)])
    assert stated("19", "new weights guess {},") == pytest.approx(dot(new, features))


def test_the_step_by_hand():
    *numbers, rate = stated(
        "19", "`[{}, {}]`, and the features are `[{}, {}]`. **O won.** The rate is {}."
    )
    new = downhill(numbers[:2], numbers[2:], -1, rate)
    assert check("weights_by_hand", [round(weight, 9) for weight in new]).passed


def test_the_weights_to_find_fit_the_table():
    rows = re.findall(r"`\[(-?\d), (-?\d)\]` \| ([XO])", prose("19"))
    for weights in product(range(-6, 7), repeat=2):
        guesses = [dot(weights, map(int, row[:2])) * {"X": 1, "O": -1}[row[2]] for row in rows]
        assert find_exercise("find_weights").judge(weights).passed == (min(guesses) > 0)
    worked = [dot([2, -5], map(int, row[:2])) for row in rows]
    assert stated("19", "These weights guess {}, {} and {}.") == worked


def test_the_features_are_those_of_the_table(solved):
    game = ConnectFour("41516")
    lines = game.lines(game.start_state())
    leads = [
        sum(
            (line.count("X") == n) - (line.count("O") == n)
            for line in lines
            if line.count(".") == 4 - n
        )
        for n in (1, 2, 3)
    ]
    assert solved["features_of"](game, game.start_state()) == [*leads, -1]


def test_threes_matter_most(solved):
    assert "three in a line is good" in prose("19")
    assert solved["learnt"][2] > 2 * max(map(abs, solved["learnt"][:2]))


def test_the_middle_of_a_new_game_is_nearly_always_new():
    game, luck = ConnectFour(), random.Random(19)

    def middle():
        state = game.start_state()
        for _ in range(12):
            state = (
                state if game.is_end(state) else game.succ(state, luck.choice(game.actions(state)))
            )
        return state

    seen = {middle() for _ in range(int(stated("19", "every position in {} games")))}
    assert sum(middle() in seen for _ in range(100)) < 3


@pytest.mark.parametrize("seed", [1, 2])
def test_the_learnt_bot_wins_with_other_seeds_too(solved, seed):
    bots = {name: solved[name] for name in ("learnt_bot", "rival", "zero")}
    points = tournament(ConnectFour(), bots, rounds=2, seed=seed).points
    assert points["learnt_bot"] > max(points["rival"], points["zero"])


def test_too_big_a_rate_makes_the_error_bigger(solved):
    games, (_, rate) = solved["all_games"][:10], stated("19", "a rate of {}, and then {},")
    assert max(map(abs, solved["train"]([0] * 4, games, rate))) > 1000


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("find_weights", "[2, -5]", "[1, -2]", "your weights guess 0"),
        ("find_weights", "[2, -5]", "[2]", "it needs two numbers"),
        ("weights_by_hand", "[-0.1, 0.7]", "[-0.6, 0.2]", "those are the changes"),
        ("weights_by_hand", "[-0.1, 0.7]", "[1.1, 0.3]", "the wrong sign"),
        ("learn_step", "result - guess(weights, features)", "result", "a result is wrong"),
        ("learn_step", " * features[place]", "", "the same amount"),
        (
            "learn_step",
            "return better",
            "weights[:] = better\n    return weights",
            "changes the old list",
        ),
        ("learn_step", "return better", "features[:] = better\n    return better", "the old list"),
        ("train_weights", "weights = learn", "learn", "the weights that the last call returned"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("19", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("learn_step", "rate * error * features[place]", "features[place] * error * rate"),
        ("find_weights", "[2, -5]", '".4, −1"'),
        ("find_weights", "[2, -5]", '"2, – 5"'),
        (
            "find_weights",
            "[2, -5]",
            f"train([0, 0], {TABLE} * 999, 0.01)",
        ),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("19", name, old, new).passed
