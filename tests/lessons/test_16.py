"""Lesson 16: each claim about points and about wins, and the answers that it must refuse."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from coursekit.views.playing.opponents import levels
from gamelib import AGENT, CHANCE, Pig, check_game, draw_mcts, draw_tree, expectiminimax, solve
from tests.lessons.tools import checks, code, prose, reply_to, run, solution, stated

SAFE = range(2, 7)
COMBINE = "return node_value(game.player(state), values)"
AVERAGE = "sum(values) / len(values)"


@pytest.fixture(scope="module")
def solved():
    return run(code(solution("16")))


def after_a_roll(total):
    return [0, *(total + face for face in SAFE)]


@cache
def banked(total, target):
    if total >= target:
        return Fraction(total)
    return sum(banked(total + face, target) for face in SAFE) / 6


@cache
def race(obeys):
    """Chances of a win by (mover, its bank, the other bank, total), with no help from gamelib."""
    pairs = list(product(range(99, 59, -1), range(99, 89, -1)))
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
                    ruled = hold if total >= 20 else roll
                    free = not (obeys and side == "me")
                    wins[side, bank, other, total] = max(roll, hold) if free else ruled
    return wins


def test_the_rolls_worked_by_hand():
    total = int(stated("16", "rolls with a total of {}"))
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
    targets = stated("16", "Holding at {} scores exactly as much as holding at {}")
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


def test_duel_is_the_game_described(solved):
    def second(theirs):
        scores = [Fraction((mine > theirs) - (mine < theirs)) for mine in range(1, 7)]
        return sum(max(score, sum(scores) / 6) for score in scores) / 6

    kept = [second(theirs) for theirs in range(1, 7)]
    value = sum(min(each, sum(kept) / 6) for each in kept) / 6
    assert value > 0 and "worth more than 0" in prose("16")
    for duel in (solved["Duel"](), checks("16").Duel()):
        assert check_game(duel).passed
        assert solved["my_expectiminimax"](duel, duel.start_state()) == pytest.approx(float(value))
        state = (4, *stated("16", "Set `their_die` to {} and `my_die` to {}"))
        assert solve(duel, duel.succ(state, "keep")).value == -1 < solve(duel, state).value
    assert stated("16", "A new roll averages only {}") == sum(range(1, 7)) / 6


def test_two_ones_bring_pig_back_to_where_it_was():
    pig = Pig(100)
    state = pig.start_state()
    for action in ("roll", 1, "roll", 1):
        state = pig.succ(state, action)
    assert state == pig.start_state()


def test_the_move_with_more_points_wins_less_often(solved):
    said = "You have {} banked and a total of {}. The opponent has {} banked"
    bank, total, other = map(int, stated("16", said))
    assert solved["behind"] == (AGENT, AGENT, bank, other, total)
    assert stated("16", "averages only {}. Which") == round(sum(after_a_roll(total)) / 6, 1) < total
    assert stated("16", "But {} is not a win") == bank + total
    needs = stated("16", "who needs only {}, while you need only {} more")
    assert needs == [100 - other, 100 - bank - total]
    pig, wins = solved["pig"], race(obeys=False)
    roll, hold = (solve(pig, pig.succ(solved["behind"], a)).value for a in ("roll", "hold"))
    assert solved["win_percent"](roll) == pytest.approx(100 * wins["me", bank, other, total])
    assert solved["win_percent"](hold) == pytest.approx(100 - 100 * wins["them", other, 92, 0])
    assert roll > 0 > hold

    def in_one_turn(need):
        return 1 if need <= 0 else sum(in_one_turn(need - face) for face in SAFE) / 6

    assert in_one_turn(100 - other) > 0.5 and "more likely than not" in prose("16")


def test_the_chart_and_what_is_said_of_it(solved):
    meet = stated("16", "From a bank of {}, the lines meet")
    assert "about twice as often" in prose("16")
    for bank, best, rule in zip(solved["banks"], *solved["lines"].values(), strict=True):
        assert best == pytest.approx(100 * race(obeys=False)["me", bank, 90, 0])
        assert rule == pytest.approx(100 * race(obeys=True)["me", bank, 90, 0])
        assert best == pytest.approx(rule) if bank >= meet else 1.9 < best / rule < 2.3
        for total in [0, *range(2, 100 - bank)]:  # "it keeps rolling"
            assert solve(solved["pig"], (AGENT, AGENT, bank, 90, total)).action == "roll"


def test_the_table_of_values():
    values = stated("16", "| `value` |" + " {} |" * 5)
    wins = stated("16", "| Games won, in 100 |" + " {} |" * 5)
    assert [(won - (100 - won)) / 100 for won in wins] == values
    said = stated(
        "16", "a value of {} gives {}, a value of {} gives {}, and a value of {} gives {}"
    )
    assert set(zip(said[::2], said[1::2], strict=True)) < set(zip(values, wins, strict=True))


def test_the_first_game_has_the_goal_stated_and_no_opponent_called_perfect():
    goal = int(stated("16", "which is {} in this first game"))
    assert f"play(Pig({goal})," in code(solution("16"))[1]
    assert "perfect" not in levels(Pig(goal)) and "coach" not in prose("16").lower()


def test_a_chance_node_is_never_drawn_as_a_players(solved):
    for game in (Pig(6), solved["Duel"](), solved["DiceTree"]([[[2, 8], [4, 1]], [3, 5]])):
        for picture in (draw_tree(game, depth=2, values=True), draw_mcts(game, seed=1)):
            live = [spot for spot in picture.spots if not game.is_end(spot.state)]
            dice = [spot for spot in live if game.player(spot.state) is CHANCE]
            assert dice and dice == [spot for spot in live if spot.kind == "chance"]
            assert all("CHANCE" in spot.name() and "MIN" not in spot.name() for spot in dice)


@pytest.mark.parametrize(
    ("exercise", "old", "new", "label"),
    [
        ("one_more_roll", "= 15", "= 0+16+17+18+19+20/6", "only the 20"),
        ("win_percent", "50 + 50 * value", "value+1*50", "only adds 50"),
        ("expectiminimax", "game.player(state)", "game.player(child)", "one move on"),
        ("roll_average", "append(0)", "append(total)", "does no harm"),
        ("roll_average", "total + face", "face", "makes no difference"),
        ("node_value", AVERAGE, "sum(values) / 6", "divides by 6"),
        ("node_value", "player == CHANCE", 'player == "CHANCE"', "has quotes"),
        ("node_value", "min(values)", AVERAGE, "opponent gets the average"),
        ("expectiminimax", COMBINE, f"    {COMBINE}", "inside the loop"),
        ("expectiminimax", "game.player(state)", "AGENT", "its highest child"),
        ("expectiminimax", "game.player(state)", "state[0]", "wrong"),
        ("expectiminimax", COMBINE, "return solve(game, state).value", "our code"),
        (
            "expectiminimax",
            COMBINE,
            "import gamelib; return gamelib.expectiminimax(game, state).value",
            "our code",
        ),
        ("win_percent", "50 + 50 * value", "(value + 1) / 2", "fraction of 1"),
        ("turn_average", "banked / 6", "banked / 5", "left out"),
        ("turn_average", "turn_average(total + face, target)", "total + face", "only once"),
    ],
)
def test_a_wrong_answer_is_refused(exercise, old, new, label):
    assert label in reply_to("16", exercise, old, new).label


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("node_value", AVERAGE, "sum(v * (1 / len(values)) for v in values)"),
        ("node_value", "player == CHANCE", "player != OPPONENT"),
        (
            "expectiminimax",
            COMBINE,
            f"return {{1: max(values), -1: min(values)}}.get(game.player(state), {AVERAGE})",
        ),
        ("win_percent", "50 + 50 * value", "(value + 1) / 2 * 100"),
        ("turn_average", "banked / 6", "5 / 6 * (banked / 5)"),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, old, new):
    assert reply_to("16", exercise, old, new).passed


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        (
            "expectiminimax",
            "succ(state, action)",
            "succ(state, game.actions(state)[0])",
            "each child",
        ),
        ("turn_average", "face, target)", "face, 0)", "the same `target`"),
    ],
)
def test_a_reply_does_not_ask_for_what_the_code_already_does(exercise, old, new, words):
    assert words in str(reply_to("16", exercise, old, new))
