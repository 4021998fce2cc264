"""Lesson 13: what it says about its games, and the games that it must take or refuse."""

import re
from functools import cache

import pytest

from gamelib import Hexapawn, check, share
from tests.lessons.tools import (
    CHECK,
    checks,
    code,
    defined,
    definitions,
    judged,
    prose,
    reply_to,
    run,
    solution,
    solved_up_to,
    stated,
    verdict_on,
)

STEPS = ("own_start", "own_actions", "own_succ", "own_ending", "own_game")
pytestmark = pytest.mark.usefixtures("verdicts_only")

LAST_WINS = "-state[0] * math.inf"
MENU = {
    "Twenty-one": (
        "(AGENT, 0)",
        "range(1, 4)",
        "(-state[0], state[1] + action)",
        "state[1] > 20",
        "state[0] * math.inf",
    ),
    "Squares": (
        "(AGENT, 20)",
        "[n for n in (1, 4, 9) if n <= state[1]]",
        "(-state[0], state[1] - action)",
        "state[1] == 0",
        LAST_WINS,
    ),
    "Two heaps": (
        "(AGENT, 5, 7)",
        "[(a, b) for a, b in [(1, 1), (0, 1), (1, 0)] if a <= state[1] and b <= state[2]]",
        "(-state[0], state[1] - action[0], state[2] - action[1])",
        "state[1:] == (0, 0)",
        LAST_WINS,
    ),
}
COIN_ROW = (
    "(AGENT, (3, 9, 1, 2, 7, 4), 0)",
    "['left', 'right']",
    "(-state[0], state[1][1:], state[2] + state[0] * state[1][0]) if action == 'left'"
    " else (-state[0], state[1][:-1], state[2] + state[0] * state[1][-1])",
    "state[1] == ()",
    "state[2]",
)
FOUR_HEAPS = (
    "(AGENT, (10, 11, 12, 13))",
    "[(i, n) for i in range(4) for n in range(1, state[1][i] + 1)]",
    "(-state[0], tuple(h - action[1] * (i == action[0]) for i, h in enumerate(state[1])))",
    "not any(state[1])",
    LAST_WINS,
)


def built(bodies, design="My own"):
    """The lesson's variables, with these five bodies in place of Twenty-one's."""
    heads = ("start()", "actions(state)", "succ(state, action)", "is_end(state)", "utility(state)")
    own = {f"def my_{head}": body for head, body in zip(heads, bodies, strict=True)}
    first, *cells = code(solution("13"))
    sources = [first]
    for cell in cells:
        head = next((head for head in own if head in cell), cell.partition(":")[0])
        if head in own:
            body = f"{head}:\n    return {own[head]}\n{cell.splitlines()[-1]}"
            sources.append(f"my_design = {design!r}\n{body}")
        elif head in ("class MyGame", "def my_picture(state)"):
            sources.append(definitions(cell).replace("state[1]", "state[1:]"))
    return run(sources)


@cache
def value(game, state):
    if game.is_end(state):
        return game.utility(state)
    pick = max if game.player(state) == 1 else min
    return pick(value(game, game.succ(state, action)) for action in game.actions(state))


@pytest.fixture(scope="module")
def solved():
    return defined("13")


def test_o_wins_hexapawn_by_capturing_the_pawn_that_moved():
    game = Hexapawn()
    assert "O can win by capturing the pawn that moved" in prose("13")
    for move in game.actions(game.start_state()):
        state = game.succ(game.start_state(), move)
        captures = [reply for reply in game.actions(state) if reply[1] == move[1]]
        assert max(value(game, game.succ(state, reply)) for reply in captures) < 0


def test_only_one_first_move_holds_backwards_tic_tac_toe(solved):
    game = solved["Backwards"]()
    assert "Only one first move does not lose" in prose("13")
    assert sum(value(game, game.succ(game.start_state(), n)) >= 0 for n in range(1, 10)) == 1


def test_the_plan_for_twenty_one(solved):
    game = solved["MyGame"]()
    lost = [total for total in range(21) if value(game, (1, total)) < 0]
    assert [0, *stated("13", "total to {}, {}, {}, {} and then {}")] == lost
    step, end = stated("13", "every multiple of {} below {}")
    assert list(range(0, int(end), int(step))) == lost
    before, after = stated("13", "jump from {} to {}")
    assert not game.is_end((1, before)) and after - before in game.actions((1, before))


def test_the_ending_step_says_nothing_of_a_utility_not_yet_written():
    assert "utility" not in str(judged("13", "own_ending"))


def test_the_game_follows_a_changed_function():
    space = defined("13")
    game = space["MyGame"]()
    run(["def my_start():\n    return (AGENT, 1)"], space)
    assert check("who_wins", ("My own", game, "agent")).passed


@pytest.mark.parametrize("name", MENU)
def test_each_suggested_game_passes_every_step(name):
    space = built(MENU[name], name)
    assert name in prose("13") and all(space["reports"][step].passed for step in STEPS)
    game = space["MyGame"]()
    truth = "agent" if value(game, game.start_state()) > 0 else "opponent"
    for verdict in ("agent", "opponent", "draw"):
        assert check("who_wins", (name, game, verdict)).passed == (verdict == truth)


@pytest.mark.parametrize(
    ("utility", "label"),
    [
        ("-1 if state[0] == AGENT else 0", "the agent can never win"),
        ("-math.inf", "the agent can never win"),
        ("0", "the agent can never win"),
        ("1 if state[0] == AGENT else 0", "the opponent can never win"),
    ],
)
def test_each_side_must_be_able_to_win(utility, label):
    assert built((*MENU["Squares"][:4], utility))["reports"]["own_game"].label == label


def test_a_big_game_is_not_blamed_on_the_learner(monkeypatch):
    monkeypatch.setattr(checks("13"), "MOST_SOLVED", 1_000)
    monkeypatch.setattr(checks("13"), "MOST_SEEN", 300)
    space = built(FOUR_HEAPS)
    assert space["reports"]["own_game"].passed
    report = check("who_wins", ("My own", space["MyGame"](), "agent"))
    assert report.status == "not checked" and "smaller start" in report.evidence


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("own_start", "(AGENT, 0)", "0"),
        ("own_start", "(AGENT, 0)", "(0, AGENT)"),
        ("own_start", "(AGENT, 0)", "('AGENT', 0)"),
        ("own_start", "(AGENT, 0)", "(AGENT, [1, 2])"),
        ("own_actions", "[1, 2, 3]", "'1, 2, 3'"),
        ("own_actions", "[1, 2, 3]", "[]"),
        ("own_succ", "-player", "player"),
        ("own_succ", "-player", "OPPONENT"),
        ("own_succ", "-player, new_total", "-player, total"),
        ("own_succ", "(-player, new_total)", "new_total"),
        ("own_ending", ">= 21", "== 21"),
        ("own_ending", ">= 21", "<= 21"),
        ("rules_bug", "state[1] == 0", "True"),
        ("rules_bug", "[-1, -2]:", "[-1, -2, 0]:"),
        ("rules_bug", "[-1, -2]:", "[-1]:"),
        ("rules_bug", "[-1, -2]:", "[-1, -2, -3]:"),
        ("own_start", '= "Twenty-one"', '= "Chess"'),
        ("fair_game", "== 21", "== 99"),
    ],
)
def test_a_wrong_step_is_refused(exercise, old, new):
    assert reply_to("13", exercise, old, new).status == "mistake"


def test_moves_that_never_stop_are_refused():
    source = "def f(state):\n    return range(10**12)"
    report = verdict_on("13", "own_actions", source, "('My own', my_start, f)")
    assert report.label == "there are too many moves"


def test_one_of_our_games_is_not_the_learners_own():
    assert check("own_game", ("My own", Hexapawn())).label == "that game is one of ours"


def changed(name, step, body):
    return [body if each == step else old for each, old in zip(STEPS, MENU[name], strict=True)]


@pytest.mark.parametrize(
    ("name", "step", "body"),
    [
        ("Twenty-one", "own_succ", "(-state[0], state[1] + 1)"),
        ("Twenty-one", "own_ending", "state[1] > 21"),
        ("Twenty-one", "own_game", LAST_WINS),
        ("Twenty-one", "own_game", "state[0]"),
        ("Squares", "own_start", "(AGENT, 0)"),
        ("Squares", "own_actions", "[n for n in (1, 4, 9) if n < state[1]]"),
        ("Squares", "own_game", "state[0] * math.inf"),
        ("Two heaps", "own_succ", "(-state[0], state[1] - action[1], state[2] - action[0])"),
        ("Two heaps", "own_ending", "0 in state[1:]"),
    ],
)
def test_a_game_from_the_table_must_keep_its_rules(name, step, body):
    space = built(changed(name, step, body), name)
    assert space["reports"][step].label == f"that is not the rule of {name}"
    assert not space["reports"]["own_game"].passed
    for verdict in ("agent", "opponent"):
        assert not check("who_wins", (name, space["MyGame"](), verdict)).passed


def test_an_invented_game_passes_every_step():
    assert all(built(COIN_ROW)["reports"][step].passed for step in STEPS)


def test_tug_is_not_an_invented_game(solved):
    assert check("own_game", ("My own", solved["Tug"]())).label == "that is still Tug"


def test_an_invented_game_is_told_what_it_does():
    def reply(name, step, body):
        return str(built(changed(name, step, body))["reports"][step])

    assert "is `(OPPONENT, 3)`" in reply("Twenty-one", "own_succ", MENU["Twenty-one"][2])
    assert re.search(
        r"(the \w+) moves last, .* and \1 wins", reply("Twenty-one", "own_game", LAST_WINS)
    )


def test_the_plan_for_tug(solved):
    lost = [place for place in range(1, 7) if value(solved["Tug"](), (1, place)) < 0]
    assert stated("13", "lost on {} and on {}") == lost


def test_a_search_is_no_plan_for_a_game_from_the_table():
    search = """
def worth(state):
    return my_utility(state) if my_is_end(state) else worth(my_succ(state, 1))
def f(game, state):
    return worth(state) and my_bot(game, state)"""
    space = run([*map(definitions, code(solution("13"))), search])
    assert check("own_plan", ("Twenty-one", space["MyGame"](), space["f"])).label == "it searches"


DICE = """
from gamelib import CHANCE
def my_start(): return (AGENT, AGENT, 0)
def my_actions(state): return [1, 2, 3] if state[0] == CHANCE else ["step", "roll"]
def my_succ(state, action):
    _, side, total = state
    if action == "roll": return (CHANCE, side, total)
    return (-side, -side, total + (1 if action == "step" else action))
def my_is_end(state): return state[2] >= 10
def my_utility(state): return -state[1] * math.inf
"""
LOOPS = """
def my_start(): return (AGENT, 7)
def my_actions(state): return [step for step in (-1, -2, 1) if 0 <= state[1] + step <= 7]
def my_succ(state, action): return (-state[0], state[1] + action)
def my_is_end(state): return state[1] == 0
def my_utility(state): return -state[0] * math.inf
"""


def project_with(rules):
    """The reports of building a game, and then the cell that asks the solver."""
    space, _ = solved_up_to("13", "who_wins")
    cells = code(solution("13"))
    calls = [line for cell in cells for line in cell.splitlines() if CHECK.match(line)]
    calls = [line for line in calls if CHECK.match(line)[1] in STEPS]
    (asking,) = [cell for cell in cells if "asked = " in cell]
    run([rules, 'my_design = "My own"', *calls], space)
    return space, asking.replace('ready("own_game", "who_wins")', "True")


@pytest.mark.parametrize("rules", [DICE, f"{LOOPS}MyGame.may_repeat = True"], ids=["dice", "loops"])
def test_a_project_may_have_dice_or_loops(rules):
    (space, asking), scores = project_with(rules), []
    assert [str(report) for report in space["reports"].values() if not report.passed] == []
    run([asking], space | {"print": lambda *words: scores.append(words[-1])})
    assert bool(scores[0]) == (rules is DICE)  # a step back always saves a draw


def test_a_project_with_loops_is_told_which_class_to_change():
    report = project_with(LOOPS)[0]["reports"]["own_ending"]
    assert report.mistake == "repeats" and "`MyGame`" in report.nudge


@pytest.mark.parametrize("name", MENU)
def test_each_suggested_game_has_a_plan_and_can_be_shared(name, tmp_path):
    space = built(MENU[name], name)
    game = space["MyGame"]()

    def perfect(game, state):
        return max(game.actions(state), key=lambda a: state[0] * value(game, game.succ(state, a)))

    assert check("own_plan", (name, game, perfect)).passed
    lazy = check("own_plan", (name, game, lambda game, state: game.actions(state)[0]))
    assert lazy.label == "it misses a better move"
    share(game, file=tmp_path / "game.html", title=name)
    assert name in (tmp_path / "game.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("backwards", "-usual_score", "usual_score + 0", "still wins"),
        ("rules_bug", "[-1, -2]:", "[1, 2]:", "should be `[-1, -2]`"),
        ("own_picture", '"Total: " + str(state[1])', '"Total"', "two states look the same"),
        ("own_picture", '"Total: " + str(state[1])', "state", "not a picture"),
        ("own_succ", "-player", "player", "minus sign"),
        ("own_actions", "[1, 2, 3]", "[].append(1)", ""),
        ("own_plan", "return my_actions(state)[0]", "return 0", "not a legal move"),
        ("own_plan", "return action", "return solve(game, state).action", "`solve`"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("13", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("own_picture", '"Total: " + str(state[1])', '["o" * state[1]]'),
        ("own_picture", '"Total: " + str(state[1])', '[["o"] * state[1], ["."]]'),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("13", name, old, new).passed
