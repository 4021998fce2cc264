"""Lesson 18: what it says about the matchboxes, and the learning rules that it must refuse."""

import re
from statistics import median

import pytest

from gamelib import OPPONENT, Hexapawn, find_defeat, matchbox_player, random_player
from tests import oracle
from tests.lessons.tools import (
    code,
    defined,
    judged,
    outputs,
    prose,
    solution,
    stated,
)

PAWNS = Hexapawn()
PUNISH = "box, bead = moves[-1]\n        take_bead(box, bead)"


@pytest.fixture(scope="module")
def solved():
    return defined("18")


def losses(rule, seed, rival):
    player = matchbox_player(seed, rule=rule)
    return player.train(PAWNS, random_player(rival), OPPONENT, games=300).losses[-1]


def below(state):
    return [PAWNS.succ(state, action) for action in PAWNS.actions(state)]


def x_wins_at_once(state):
    return any(map(PAWNS.is_end, below(state)))


def test_the_box_that_is_filled_by_hand(solved):
    rows = [line[:5].replace(" ", "") for line in prose("18").split("```text\n")[1].splitlines()]
    state = (OPPONENT, "".join(rows[:3]))
    assert len(PAWNS.actions(state)) == solved["beads"]
    safe = [a for a in PAWNS.actions(state) if not x_wins_at_once(PAWNS.succ(state, a))]
    assert safe == [solved["stays"]] and PAWNS.is_end(PAWNS.succ(state, safe[0]))
    for bead, reply in [((1, 5), (4, 1)), ((3, 6), (5, 2))]:
        assert PAWNS.utility(PAWNS.succ(PAWNS.succ(state, bead), reply)) > 0
        report = judged("18", "bead_that_stays", "stays = (3, 5)", f"stays = {bead}")
        assert "from {} to {}".format(*reply) in report.nudge


@pytest.mark.parametrize("seed", range(1, 6))
def test_punishing_loses_fewer_games_than_rewarding(solved, seed):
    assert losses(solved["punish"], seed, 8) + 10 < losses(solved["reward"], seed, 8)


def test_the_winning_run_hides_a_bad_bead():
    games, run_of_wins = stated("18", "player for {} games, and won the last {}.")
    cell = next(source for source in code(solution("18")) if source.startswith("veteran"))
    assert "seed=12" in cell and f"(seed=13), OPPONENT, games={games:.0f})" in cell

    def trained(count):
        player = matchbox_player(12)
        return player, player.train(PAWNS, random_player(13), OPPONENT, games=count).results

    player, results = trained(int(games))
    assert results[::-1].index("loss") == run_of_wins
    defeat = find_defeat(PAWNS, player, OPPONENT)
    assert defeat.actions[-2] in player.boxes[defeat.states[-3]]
    assert find_defeat(PAWNS, trained(400)[0], OPPONENT) is None


def test_the_size_of_the_tree():
    def nodes(state):
        return 1 + sum(map(nodes, below(state)))

    assert nodes(PAWNS.start_state()) == stated("18", "only {} nodes")
    assert oracle.exact(PAWNS, PAWNS.start_state())[0] < 0


def test_they_improve_slowly_at_tic_tac_toe(solved):
    printed = "".join(output.get("text", "") for output in outputs(solution("18")))
    lost = [*map(int, re.findall(r"had (\d+) losses", printed))]
    assert lost == sorted(lost, reverse=True) and lost[-1] == solved["losses"]
    assert "more than a third" in prose("18") and 1000 / 3 < lost[-1] < 400


def test_going_back_helps_a_little_or_not_at_all(solved):
    saved = [
        losses(solved["punish"], seed, 8) - losses(solved["go_back"], seed, 8)
        for seed in range(1, 21)
    ]
    gap = stated("18", "differ by {} games or fewer")
    assert sum(abs(each) <= gap for each in saved) > 15 and min(saved) < 0 < sum(saved)
    assert any("matchbox_player(seed=2, rule" in cell for cell in code(solution("18")))
    assert saved[2 - 1] == median(saved)


def test_a_perfect_teacher_shows_it_one_opening(solved):
    student = solved["student"]
    assert student.boxes.keys().isdisjoint(find_defeat(PAWNS, student, OPPONENT).states)
    assert student.train(PAWNS, solved["minimax_bot"], OPPONENT, games=20).losses[-1] == 0


def test_how_long_it_takes_to_become_unbeatable():
    needed = []
    for seed in range(1, int(stated("18", "With {} different seeds")) + 1):
        player, rival = matchbox_player(seed), random_player(seed + 100)
        while find_defeat(PAWNS, player, OPPONENT):
            player.train(PAWNS, rival, OPPONENT, games=int(stated("18", "testing every {}")))
        needed.append(player.games_learnt)
    assert [min(needed), max(needed)] == stated("18", "between {} and {} games")


def test_the_table_of_lost_games(solved):
    rows = re.findall(r"(?m), before \| (.*) \|\n\| After \| (.*) \|$", prose("18"))
    assert len(rows) == 2
    for row in rows:
        boxes, after = (
            [re.findall(r"\w+", box.replace("(empty)", "")) for box in side.split("|")]
            for side in row
        )
        solved["go_back"]([(box, box[0]) for box in boxes], "loss")
        assert boxes == after


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("reward_bug", "box.append(bead)", "box = [bead] + box", "no box ever changes"),
        ("reward_bug", "append(bead)", "append([bead])", "wrong beads"),
        ("reward_bug", "box.append(bead)", "box += bead", "wrong beads"),
        ("punish_rule", PUNISH, "for box, bead in moves: take_bead(box, bead)", "every move"),
        ("punish_rule", "moves[-1]", "moves[0]", "wrong beads"),
        ("punish_rule", '== "loss"', '!= "win"', "wrong beads"),
        ("punish_rule", '"loss"', '"lose"', "no box ever changes"),
        ("punish_rule", "take_bead(box, bead)", "box.remove(bead)", '[], "green"'),
        ("go_back_rule", "place >= 0", "place >= max(0, len(moves) - 9)", "wrong beads"),
        ("go_back_rule", "len(box) > 0", "True", "only the last box"),
        ("go_back_rule", "len(box) > 0", "False", "every move"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("18", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("reward_bug", "box.append(bead)", "box += [bead]"),
        ("reward_bug", "box.append(bead)", "box.insert(0, bead)"),
        ("punish_rule", PUNISH, "take_bead(*moves.pop())"),
        ("go_back_rule", "len(box) > 0", "box"),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("18", name, old, new).passed
