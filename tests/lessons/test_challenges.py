"""The challenges: every variant against an oracle, with right answers and wrong ones."""

import random
from functools import cache
from itertools import product

import pytest

from coursekit import progress
from coursekit.tutor.registry import exercises_of, find_exercise
from gamelib import AGENT, OPPONENT, GameError, my_game, start_lesson
from tests.lessons.tools import checks, reply_to, run, solved_up_to, stated, verdict_on

pytestmark = pytest.mark.usefixtures("verdicts_only")


def each_game(lesson):
    exercises_of(lesson)
    return pytest.mark.parametrize("place", range(len(checks(lesson).VARIANTS)))


def choose(lesson, place):
    start_lesson(lesson)  # or the first cell would start it afresh, with the first game
    progress.put("variants", lesson, place)
    return my_game(lesson)


def test_neighbours_get_different_games_and_keep_them(tmp_path, monkeypatch):
    monkeypatch.delenv("GAMELIB_PROGRESS", raising=False)
    monkeypatch.chdir(tmp_path)
    games, worked = {}, {}
    for name in [f"Learner {number}" for number in range(30)] * 2:
        start_lesson("X", name)
        assert games.setdefault(name, my_game("x")) is my_game("X")
        worked[my_game("X")] = find_exercise("robot_rules").worked["answer"]
    assert len(set(games.values())) == len(set(worked.values())) == 8
    mine = my_game("X")
    progress.correct_name(tmp_path, "Ada")
    start_lesson("X")
    assert my_game("X") is mine
    with pytest.raises(GameError, match="Only a challenge"):
        my_game(7)


# Challenge 1

OTHER_ROBOT = """
class f:
    def __init__(self, square): self.x, self.y = square
    def start_state(self): return (self.x, self.y, 0)
    def player(self, s): return OPPONENT if s[2] % 2 else AGENT
    def actions(self, s): return [m for m in {steps}[::-1] if s[0] >= m[0] and s[1] >= m[1]]
    def succ(self, s, m): return (s[0] - m[0], s[1] - m[1], s[2] + 1)
    def is_end(self, s): return not self.actions(s)
    def utility(self, s): return {sign} * self.player(s) * math.inf
"""
MINIMAX = """
def value(game, state):
    if game.is_end(state):
        return game.utility(state)
    scores = [value(game, game.succ(state, a)) for a in game.actions(state)]
    return max(scores) if game.player(state) == AGENT else min(scores)
"""
BOT = """
def f(game, state):
    actions = list(game.actions(state))[::-1]
    return max(actions, key=lambda a: game.player(state) * value(game, game.succ(state, a)))
"""


def won_squares(game):
    """Filled in from the corner, by the rules as they are printed for the learner."""
    moves = []
    for line in game.rules.splitlines()[1:4]:
        amounts = {part.split()[1]: int(part.split()[0]) for part in line.split(" and ")}
        moves.append((amounts.get("left", 0), amounts.get("down", 0)))
    won = {}
    for x, y in product(range(7), repeat=2):
        ends = [won[x - a, y - b] for a, b in moves if (x - a, y - b) in won]
        won[x, y] = not all(ends) if ends else game.rules.endswith("WIN.")
    return won


@each_game("X")
def test_the_worked_robot_agrees_with_the_printed_rules(place):
    game = choose("X", place)
    names = {"robot_rules": "Robot", "robot_can_win": "can_win", "robot_bot": "robot_bot"}
    cells = [f"{find_exercise(n).worked['answer']}\ncheck({n!r}, {f})" for n, f in names.items()]
    space = run(cells, solved_up_to("X", "robot_rules")[0])
    assert all(space["reports"][name].passed for name in names)
    won = won_squares(game)
    for square in won:
        theirs = space["Robot"](square)
        assert space["can_win"](theirs, theirs.start_state()) == won[square]
    assert won[game.square], "the page says that the bot cannot lose when it moves first"


@each_game("X")
def test_any_shape_of_state_passes_and_a_neighbours_rules_do_not(place):
    mine = choose("X", place)
    for game in checks("X").VARIANTS:
        source = OTHER_ROBOT.format(steps=game.steps, sign=-1 if game.last_wins else 1)
        assert verdict_on("X", "robot_rules", source).passed == (game is mine)


@each_game("X")
def test_searches_and_bots_for_the_robot(place):
    choose("X", place)
    for result, is_right in [
        ("value(game, state) * game.player(state) > 0", True),
        ("value(game, state) > 0", False),
        ("value(game, state) * game.player(state) < 0", False),
        ("not game.is_end(state)", False),
    ]:
        source = f"{MINIMAX}def f(game, state): return {result}"
        assert verdict_on("X", "robot_can_win", source).passed == is_right, result
    assert verdict_on("X", "robot_bot", MINIMAX + BOT).passed
    for wrong in (
        BOT.replace("game.player(state) * ", ""),
        "def f(game, state): return game.actions(state)[0]",
        "def f(game, state): return game.actions(state)[-1]",
    ):
        assert verdict_on("X", "robot_bot", MINIMAX + wrong).label == "it gives away a win"


def test_the_courses_robot_is_no_answer():
    no_turn = (
        "class f:\n def __init__(self, at): self.at = at\n def start_state(self): return self.at"
    )
    assert verdict_on("X", "robot_rules", no_turn).label == "the state is only a square"
    assert verdict_on("X", "robot_rules", "f = my_game('X')").mistake == "borrowed"


# Challenge 2

NEGAMAX = """
def nega(game, state, alpha, beta):
    if game.is_end(state):
        return game.player(state) * game.utility(state)
    best = -math.inf
    for action in list(game.actions(state))[::-1]:
        best = max(best, -nega(game, game.succ(state, action), -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best
def value(game, state):
    return game.player(state) * nega(game, state, -math.inf, math.inf)
"""
TABLE = """
def value(game, state, table=None):
    table = {} if table is None else table
    if state not in table:
        if game.is_end(state):
            return game.utility(state)
        scores = [value(game, game.succ(state, a), table) for a in game.actions(state)]
        table[state] = max(scores) if game.player(state) == AGENT else min(scores)
    return table[state]
"""


@cache
def lead(rows, turns):
    """What each row is worth to the player who moves."""
    return {
        n + 1: int(row[0])
        - max(lead((*rows[:n], row[1:], *rows[n + 1 :]), turns - 1).values(), default=0)
        for n, row in enumerate(rows)
        if row and turns
    }


@cache
def tree_size(lengths, turns):
    shorter = [
        (*lengths[:n], left - 1, *lengths[n + 1 :]) for n, left in enumerate(lengths) if left
    ]
    return sum(1 + tree_size(each, turns - 1) for each in shorter) if turns else 0


@each_game("Y")
def test_the_worked_cards_agree_with_an_oracle(place):
    game = choose("Y", place)
    space, cell = solved_up_to("Y", "cards_bot")
    assert run([cell], space)["reports"]["cards_bot"].passed
    worth = lead(game.rows, 10)
    assert space["card_value"](game, game.start_state()) == max(worth.values())
    biggest = max(row[0] for row in game.rows)
    assert all(worth[n] < max(worth.values()) for n in worth if game.rows[n - 1][0] == biggest)


@each_game("Y")
def test_a_search_that_saves_nodes_passes_and_plain_minimax_does_not(place):
    choose("Y", place)
    style = (NEGAMAX, TABLE, NEGAMAX.replace(">=", ">"))[place % 3]
    assert verdict_on("Y", "cards_value", style, "value").passed
    assert verdict_on("Y", "cards_bot", style + BOT).passed
    plain = verdict_on("Y", "cards_value", MINIMAX, "value")
    assert plain.mistake == "no-pruning" and "budget" in plain.evidence and plain.picture
    assert verdict_on("Y", "cards_bot", MINIMAX + BOT).mistake == "no-pruning"


def test_wrong_searches_of_the_cards():
    for old, new in [
        ("best >= beta", "best >= alpha"),
        ("-beta, -max(alpha, best)", "alpha, beta"),
    ]:
        assert not verdict_on("Y", "cards_value", NEGAMAX.replace(old, new), "value").passed
    stop = "if len(state) == 4 and state[1] == 4: return state[3]"
    shallow = MINIMAX.replace("    scores", f"    {stop}\n    scores")
    assert verdict_on("Y", "cards_value", shallow, "value").label == "that is not the value"
    assert not verdict_on("Y", "cards_bot", NEGAMAX + BOT.replace("max(", "min(")).passed


def test_the_sizes_on_the_page_of_the_cards():
    assert stated("Y", "about {} nodes") == round(tree_size((6,) * 4, 10), -5)
    assert stated("Y", "**budget** is {}") == checks("Y").BUDGET
    assert tree_size((6,) * 4, 6) > checks("Y").SHORT_BUDGET


# Challenge 3


def sow(own, store, other, pit):
    """One move by the rules on the page: the mover's pits and store, the others, and "again"."""
    own, other = list(own), list(other)
    hand, own[pit] = own[pit], 0
    path = ([("own", n) for n in range(5)] + [("store", 0)] + [("other", n) for n in range(5)]) * 9
    for kind, n in path[pit + 1 :][:hand]:
        if kind == "store":
            store += 1
        else:
            (own if kind == "own" else other)[n] += 1
    if kind == "own" and own[n] == 1 and other[4 - n]:
        store, own[n], other[4 - n] = store + 1 + other[4 - n], 0, 0
    return own, store, other, kind == "store"


@each_game("Z")
def test_mancala_follows_the_rules_on_the_page(place):
    game, chance = choose("Z", place), random.Random(place)
    for _ in range(50):
        state = game.start_state()
        while all(any(game.pits(state, side)) for side in (AGENT, OPPONENT)):
            side, action = game.player(state), chance.choice(game.actions(state))
            before = game.pits(state, side), game.store(state, side), game.pits(state, -side)
            state = game.succ(state, action)
            after = game.pits(state, side), game.store(state, side), game.pits(state, -side)
            assert (*after, game.player(state) == side) == sow(*before, action - 1)
        own, other = (sum(game.pits(state, s)) + game.store(state, s) for s in (AGENT, OPPONENT))
        assert game.utility(state) == own - other and own + other == 10 * game.stones


@each_game("Z")
@pytest.mark.parametrize("ties", ["score > best", "score >= best"])
def test_a_bot_made_from_the_hints_wins_each_match(place, ties):
    choose("Z", place)
    for name in ("beat_lucky", "beat_greedy", "beat_careful"):
        report = reply_to("Z", name, "score > best", ties)
        assert report.passed, report


@each_game("Z")
def test_each_opponent_needs_a_better_bot_than_the_last(place):
    choose("Z", place)
    assert not verdict_on("Z", "beat_lucky", "f = lambda g, s: g.actions(s)[0]").passed
    assert not verdict_on("Z", "beat_greedy", "f = lambda g, s: g.actions(s)[-1]").passed
    assert not verdict_on("Z", "beat_greedy", "", "first_bot").passed
    assert not verdict_on("Z", "beat_careful", "", "second_bot").passed


def test_the_replies_to_a_mancala_bot():
    one_sided = reply_to("Z", "beat_lucky", "game.player(state) * ", "")
    assert "as the opponent" in one_sided.nudge and one_sided.picture
    assert reply_to("Z", "beat_greedy", "child, 2", "child, 5").label == "it makes too many nodes"
    assert reply_to("Z", "beat_lucky", "return best_action", "return 0").mistake == "return-shape"
    page = checks("Z")
    assert stated("Z", "has {} games") == page.GAMES_PLAYED
    assert stated("Z", "**lead** of {}") == stated("Z", "get {} more") == page.LEAD
    assert stated("Z", "make {} nodes") == page.BUDGET


def test_a_class_that_is_half_written_is_no_mistake():
    source = "class f:\n    def __init__(self, s): pass\n    def start_state(self): return (1, 2)"
    report = verdict_on("X", "robot_rules", source)
    assert report.status == "not yet" and "needs `player`, `actions`, `succ`" in report.evidence
    misspelt = verdict_on("X", "robot_rules", f"{source}\n    def playr(self, state): return 1")
    assert misspelt.status == "mistake" and "`playr`" in misspelt.nudge


def test_a_search_with_no_first_call_is_told_to_keep_it():
    report = verdict_on("Y", "cards_value", "def f(game, state, alpha, beta):\n    return 0")
    assert "Keep this function" in report.nudge


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(0, 2), (2, 1)", "(0, 2), (9, 9)", "`actions` gives the wrong answer"),
        ("(-state[0], (", "(state[0], (", "does not pass the turn"),
        ("pass", "pass", "needs `is_end`, `utility`"),
    ],
)
def test_the_methods_that_are_written_are_tested_at_once(old, new, words, monkeypatch):
    monkeypatch.setattr(checks("X"), "my_game", lambda lesson: checks("X").VARIANTS[0])
    source = solved_up_to("X", "robot_rules")[1].partition("    def is_end")[0]
    assert words in str(verdict_on("X", "robot_rules", source.replace(old, new), "Robot"))
    assert verdict_on("X", "robot_rules", "def f(square): return 1").status == "mistake"
