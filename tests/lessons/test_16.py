"""Lesson 16: each claim about points and about wins, and the answers that it must refuse."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from gamelib import AGENT, CHANCE, Pig, draw_mcts, draw_tree, expectiminimax, solve
from tests.lessons.tools import (
    code,
    defined,
    judged,
    prose,
    solution,
    stated,
)

SAFE = range(2, 7)
COMBINE = "return node_value(game.player(state), values)"
AVERAGE = "sum(values) / len(values)"


@pytest.fixture(scope="module")
def solved():
    return defined("16")


def after_a_roll(total):
    return [0, *(total + face for face in SAFE)]


@cache
def banked(total, target):
    if total >= target:
        return Fraction(total)
    return sum(banked(total + face, target) for face in SAFE) / 6


@cache
def race():
    """Chances of a win by (mover, its bank, the other bank, total), with no help from gamelib."""
    pairs = list(product(range(99, 69, -1), range(99, 89, -1)))
    wins = {}
    for mine, theirs in pairs:
        for _ in range(25):  # only a turn that banks nothing comes back to this pair
            for side, bank, other in (("me", mine, theirs), ("them", theirs, mine)):
                rival = "them" if side == "me" else "me"
                bust = 1 - wins.get((rival, other, bank, 0), 0.5)
                for total in range(99 - bank, -1, -1):
                    onward = sum(wins.get((side, bank, other, total + f), 1) for f in SAFE)
                    roll = (bust + onward) / 6
                    hold = 1 - wins[rival, other, bank + total, 0] if total else bust
                    wins[side, bank, other, total] = max(roll, hold)
    return wins


def test_the_rolls_worked_by_hand():
    total = int(stated("16", "has a total of {}, and rolls"))
    assert stated("16", "six totals are {}, {}, {}, {}, {} and {}") == after_a_roll(total)
    whole = sum(after_a_roll(total))
    assert stated("16", "They add up to {}, and {} ÷ 6 is {}") == [whole, whole, whole / 6]
    totals = after_a_roll(int(stated("16", "Your total is **{}**")))
    said = "The totals are {}, {}, {}, {}, {} and {}. They add up to {}, and 90 ÷ 6 is {}"
    assert stated("16", said) == [*totals, sum(totals), sum(totals) / 6]


def test_a_roll_gains_below_20_and_loses_above():
    point = stated("16", "Below {}, a roll gains")
    for total in range(100):
        gain = sum(after_a_roll(total)) - 6 * total
        assert (gain > 0, gain < 0) == (total < point, total > point)


def test_no_rule_scores_more_points_a_turn(solved):
    best = {total: Fraction(total) for total in range(200, 206)}
    for total in range(199, -1, -1):  # a free choice at every total
        best[total] = max(Fraction(total), sum(best[total + face] for face in SAFE) / 6)
    targets = [stated("16", "**hold at {}**"), stated("16", "Holding at {} gives exactly")]
    assert [target for target in range(60) if banked(0, target) == best[0]] == sorted(targets)
    assert solved["turn_average"](0, 20) == pytest.approx(float(best[0]))


def test_the_tree_worked_by_hand(solved):
    tree = [[[2, 8], [14, 10]], [[5, 7], [9, 3]]]
    assert any(f"DiceTree({tree})" in cell for cell in code(solution("16")))
    lows = [min(pair) for move in tree for pair in move]
    assert stated("16", "nodes are worth {}, {}, {} and {}") == lows
    assert stated("16", "chance nodes are worth {} and {}") == [
        sum(lows[:2]) / 2,
        sum(lows[2:]) / 2,
    ]
    assert solved["top_value"] == expectiminimax(solved["DiceTree"](tree)).value


def test_the_table_of_turns():
    for call, said in [((7, 5), "{}"), ((2, 3), "{}"), ((0, 3), "about {}")]:
        assert stated("16", f"`turn_average{call}` | {said}") == round(float(banked(*call)), 2)
    faces = stated("16", "which is ({} + {} + {} + {} + {} + {}) ÷ 6")
    assert faces == [0, *(banked(face, 3) for face in range(2, 7))]


def test_a_4_is_kept_only_before_the_last_roll(solved):
    rolls = solved["ThreeRolls"]()
    assert [solve(rolls, (AGENT, left, 4)).action for left in (2, 1)] == ["roll", "keep"]


def test_two_ones_bring_pig_back_to_where_it_was():
    pig = Pig(100)
    state = pig.start_state()
    for action in ("roll", 1, "roll", 1):
        state = pig.succ(state, action)
    assert state == pig.start_state()


def test_the_move_with_more_points_wins_less_often(solved):
    said = "You have {} in the bank and a total of {}. The opponent has {} in the bank"
    bank, total, other = map(int, stated("16", said))
    behind = (AGENT, AGENT, bank, other, total)
    assert f"behind = (AGENT, AGENT, {bank}, {other}, {total})" in "".join(code(solution("16")))
    assert stated("16", "averages only {}. Which") == round(sum(after_a_roll(total)) / 6, 1) < total
    assert stated("16", "But {} is not a win") == bank + total
    needs = stated("16", "the opponent needs only {},"), stated("16", "You need only {} more")
    assert needs == (100 - other, 100 - bank - total)
    pig, wins = solved["pig"], race()
    roll, hold = (solve(pig, pig.succ(behind, a)).value for a in ("roll", "hold"))
    assert solved["win_percent"](roll) == pytest.approx(100 * wins["me", bank, other, total])
    assert solved["win_percent"](hold) == pytest.approx(100 - 100 * wins["them", other, 92, 0])
    assert roll > 0 > hold

    def in_one_turn(need):
        return 1 if need <= 0 else sum(in_one_turn(need - face) for face in SAFE) / 6

    assert in_one_turn(100 - other) > 0.5 and "will probably reach" in prose("16")


def test_the_first_game_has_the_goal_stated():
    assert f"play(Pig({stated('16', 'together reach {}.'):.0f}))" in code(solution("16"))


def test_a_chance_node_is_never_drawn_as_a_players(solved):
    for game in (Pig(6), solved["ThreeRolls"](), solved["DiceTree"]([[[2, 8], [4, 1]], [3, 5]])):
        for picture in (draw_tree(game, depth=2, values=True), draw_mcts(game, seed=1)):
            live = [spot for spot in picture.spots if not game.is_end(spot.state)]
            dice = [spot for spot in live if game.player(spot.state) is CHANCE]
            assert dice and dice == [spot for spot in live if spot.kind == "chance"]
            assert all("CHANCE" in spot.name() and "MIN" not in spot.name() for spot in dice)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("one_more_roll", "= 15", "= 0+16+17+18+19+20/6", "only the 20"),
        ("node_value", AVERAGE, "sum(values) / 6", "a result is wrong"),
        ("node_value", "min(values)", AVERAGE, "a result is wrong"),
        ("expectiminimax", "game.player(state)", "game.player(child)", "whose turn it is"),
        ("expectiminimax", COMBINE, f"    {COMBINE}", ""),
        ("expectiminimax", COMBINE, "return solve(game, state).value", "`solve`"),
        ("turn_average", "banked / 6", "banked / 5", "a result is wrong"),
        ("turn_average", "turn_average(total + face, target)", "total + face", "only once"),
        ("roll_average", "[0]", "[total]", "a result is wrong"),
        ("win_percent", "50 + 50 * value", "(value + 1) / 2", "fraction of 1"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("16", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("node_value", AVERAGE, "sum(v * (1 / len(values)) for v in values)"),
        ("node_value", "player == CHANCE", "player != OPPONENT"),
        ("turn_average", "banked / 6", "5 / 6 * (banked / 5)"),
        ("win_percent", "50 + 50 * value", "(value + 1) / 2 * 100"),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("16", name, old, new).passed
