"""Each call that a replay shows, and each sentence that it says, against brute force."""

import random
import re
import sys
from fractions import Fraction

import pytest

from coursekit.views.tracing.narration import tell
from gamelib import (
    CHANCE,
    Pig,
    ThreeMensMorris,
    TreeGame,
    expectiminimax,
    minimax,
    search,
    step,
    watch,
)
from tests.oracle import INF, Graph, cell
from tests.styles import ALL, MINIMAX, NEGAMAX, NEGAMAX_ALPHABETA

SIDES = {"agent": 1, "opponent": -1}
BOXES = TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
HASTY = NEGAMAX_ALPHABETA["fail-soft pairs"].replace("-beta, -alpha", "-alpha, -beta")
PAIRS = """
def second(pair):
    return pair[1]
def show(game, child):
    return len(str(child))
def f(game, state):
    if game.is_end(state):
        return None, game.utility(state)
    options = []
    for action in game.actions(state):
        child = game.succ(state, action)
        options.append((action, f(game, child)[1]))
        pass
    pick = max if game.player(state) == AGENT else min
    return pick(options, key=lambda pair: pair[1])
"""
LOOKALIKES = {
    "a lambda on pairs": PAIRS,
    "a named key": PAIRS.replace("lambda pair: pair[1]", "second"),
    "a helper afterwards": PAIRS.replace("pass", "show(game, child)"),
    "a search in the key": """
def f(game, state):
    if game.is_end(state):
        return game.utility(state)
    pick = max if game.player(state) == AGENT else min
    return pick(map(lambda a: f(game, game.succ(state, a)), game.actions(state)))
""",
}
STYLES = {f"{exercise}, {style}": code for exercise, style, code in ALL} | LOOKALIKES
EXPECTIMINIMAX = """
def f(game, state):
    if game.is_end(state):
        return max(-1, min(1, game.utility(state))) if abs(game.utility(state)) == inf else game.utility(state)
    scores = {a: f(game, game.succ(state, a)) for a in game.actions(state)}
    if game.player(state) == CHANCE:
        return sum(game.probability(state, a) * scores[a] for a in scores)
    return max(scores.values()) if game.player(state) == AGENT else min(scores.values())
"""  # noqa: E501


def seeded_tree(seed):
    """Small scores, so that there are ties, equal branches, and pairs that look like states."""
    dice = random.Random(seed)
    scores = dice.choice([range(1, 4), range(-9, 10), (-INF, -2, 0, 0.5, INF)])

    def grow(depth):
        if depth == 0 or (depth < 3 and dice.random() < 0.2):
            return dice.choice(scores)
        return [grow(depth - 1) for _ in range(dice.randint(1, 3))]

    return TreeGame(grow(dice.choice((3, 3, 4))))


def real_calls(function, game, *window):
    """What Python itself sees: each call of the search, with its arguments and its result."""
    events = []

    def trace(frame, event, result):
        if frame.f_code.co_name not in ("f", "high", "low", "worth"):
            return None
        state = frame.f_locals.get("here", frame.f_locals.get("state"))
        if event == "call":
            events.append(("enter", state, [frame.f_locals.get(n) for n in ("alpha", "beta")]))
        elif event == "return":
            events.append(("return", state, result))
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        function(game, game.start_state(), *window)
    finally:
        sys.settrace(before)
    return events[1:-1] if events[1][1] == events[0][1] else events  # f may hand the root on


def numbers(text):
    text = text.replace("−", "-").replace("∞", "inf")
    return [
        float(Fraction(n) if "/" in n else n) for n in re.findall(r"-?(?:inf|\d+[./]?\d*)", text)
    ]


def worth(game, state):
    if game.is_end(state):
        return game.utility(state)
    below = [worth(game, game.succ(state, a)) for a in game.actions(state)]
    return max(below) if game.player(state) == 1 else min(below)


def assert_true(game, told, for_mover, right=True):
    """Every sentence must be one that is known here, and hold."""
    node, text = told.node, told.sentence
    mover, true = game.player(node.state), worth(game, node.state)
    view = mover if for_mover else 1
    line = []
    while (line[-1] if line else node).parent:
        line.append((line[-1] if line else node).parent)

    def elsewhere(side):
        """The best that a side can truly get by turning off the line to this node."""
        turns = [above for above in line if game.player(above.state) == side]
        others = [
            side * worth(game, game.succ(above.state, action))
            for above in turns
            for action in game.actions(above.state)
            if action != node.path[len(above.path)]
        ]
        return max(others, default=-INF)

    def tried():
        return sorted(view * (c.value if c.value is not None else 0) for c in node.searched)

    returned = node.returned[1] if isinstance(node.returned, tuple | list) else node.returned
    n = r"(\S+?)"
    claims = {
        r"The first call is for the root, where the (\w+) moves": lambda w: SIDES[w] == mover,
        r"The (\w+) tries the move (\d)": lambda w, move: (
            SIDES[w] == game.player(node.parent.state)
            and game.succ(node.parent.state, int(move)) == node.state
        ),
        r"That needs a new call": lambda: told.kind == "enter",
        r"The game is over": lambda: game.is_end(node.state),
        rf"The game is over, and the agent scores {n}": lambda x: (
            numbers(x) == [game.utility(node.state)] and view == 1
        ),
        rf"It would be the (\w+)'s turn, and they score {n}": lambda w, x: (
            SIDES[w] == mover and numbers(x) == [mover * game.utility(node.state)] == [returned]
        ),
        rf"(This call|The search) returns (?:a pair, with the score )?{n}": lambda w, x: (
            numbers(x) == [returned]
            and (w == "The search") == (not line)
            and (not right or "bound" in text or view * returned == true)
        ),
        r"That is only a bound: the (true value|\w+'s true score) could be (\w+)": lambda w, way: (
            view * true >= returned if way == "higher" else view * true <= returned
        ),
        r"This position was searched before, so it is not searched again": lambda: (
            not told.visit.inner
        ),
        r"The (\w+) picks the (highest|lowest) of (.*)": lambda w, way, xs: (
            SIDES[w] == mover == (1 if way == "highest" else -1)
            and sorted(numbers(xs)) == tried()
            and returned == (max if mover == 1 else min)(numbers(xs))
        ),
        r"To the (\w+), the moves tried are worth (.*?)(, and they pick the highest)?": (
            lambda w, xs, picks: (
                SIDES[w] == view
                and sorted(numbers(xs)) == tried()
                and bool(picks) == (returned == max(numbers(xs)))
            )
        ),
        rf"To the (\w+), the one move tried is worth {n}": lambda w, x: (
            SIDES[w] == view and numbers(x) == tried()
        ),
        r"It is the (\w+)'s turn, and the moves tried gave (.*)": lambda w, xs: (
            SIDES[w] == mover and sorted(numbers(xs)) == tried()
        ),
        r"The (\w+) has found a win, and nothing beats that, so the rest is skipped": lambda w: (
            SIDES[w] == mover and true == mover * INF
        ),
        rf"The (\w+) can get at least {n} (?:here|from this branch)": lambda w, x: (
            SIDES[w] == mover == view and mover * true >= numbers(x)[0]
        ),
        rf"The opponent can hold this branch to {n}": lambda x: (
            mover == -1 and view == 1 and true <= numbers(x)[0]
        ),
        rf"The agent already has {n}, so the rest is skipped": lambda x: (
            elsewhere(1) >= numbers(x)[0] >= true
        ),
        rf"The (\w+) can already hold (?:them|the score) to {n}, so the rest is skipped": (
            lambda w, x: SIDES[w] == -mover and -elsewhere(-mover) <= numbers(x)[0] <= mover * true
        ),
        r"The rest is skipped, but the scores seen so far do not show that this is safe": lambda: (
            not right
        ),
    }
    for sentence in text.removesuffix(".").split(". "):
        found = [
            (m, holds) for form, holds in claims.items() if (m := re.fullmatch(form, sentence))
        ]
        assert found and found[0][1](*found[0][0].groups()), (sentence, game, node.path)


@pytest.mark.parametrize("style", [*STYLES, "hasty"])
def test_every_call_and_sentence_is_true(style):
    code = STYLES.get(style, HASTY)
    window = [-INF, INF] * ("def f(game, state, alpha, beta)" in code)
    for seed in range(30):
        game = seeded_tree(seed)
        run = watch(cell(code), game)
        steps = tell(run)
        events = real_calls(cell(code), game, *window)
        shown = [told for told in steps if told.kind != "cut"]
        assert [(told.kind, told.node.state) for told in shown] == [e[:2] for e in events], seed
        for told, (kind, _, detail) in zip(shown, events, strict=True):
            if kind == "return":
                assert told.node.returned == detail
        is_negamax = "negamax" in style or style == "hasty"
        assert run.for_mover == is_negamax or not any(node.score for node in run.nodes), seed
        for told in steps:
            assert_true(game, told, run.for_mover, right=style != "hasty")


@pytest.mark.parametrize("style", LOOKALIKES)
def test_a_number_is_not_taken_for_a_state(style):
    game = Graph({0: (1, [1, 2]), 1: (-1, [3, 4]), 2: (-1, [3, 4]), 3: (1, 2), 4: (1, 1)})
    assert [visit.node.state for visit in watch(cell(STYLES[style]), game).visits] == [
        *(0, 1, 3, 4, 2, 3, 4)
    ]


@pytest.mark.parametrize("style", [s for s in STYLES if "alphabeta" in s] + ["hasty"])
def test_each_call_shows_its_own_arguments(style):
    code = STYLES.get(style, HASTY)
    window = [-INF, INF] * ("def f(game, state, alpha, beta)" in code)
    for game in map(seeded_tree, range(3)):
        view = step(cell(code), game).view
        entries = [told["moment"] for told in view["steps"] if told["kind"] == "enter"]
        events = [event for event in real_calls(cell(code), game, *window) if event[0] == "enter"]
        for moment, (_, state, ends) in zip(entries, events, strict=True):
            held = dict(moment["variables"])
            assert numbers(f"{held['alpha']} {held['beta']}") == ends
            assert held["state"].startswith(f"({state[0]}, ") and "action" not in held
            assert moment["window"] == [max(-1e300, min(end, 1e300)) for end in ends]


def said(function, game):
    return " ".join(told["sentence"] for told in step(function, game).view["steps"])


def test_negamax_keeps_to_the_movers_signs():
    pruner, game = cell(NEGAMAX_ALPHABETA["fail-soft pairs"]), TreeGame([3, [2, 9], [[1], 7]])
    view, text = step(pruner, game).view, str(watch(pruner, game))
    assert [node["value"] for node in view["scene"]["nodes"] if node["value"]] == [
        *("−3", "2", "9", "−1", "7")
    ]
    assert view["steps"][2]["sends"] == ["−3", "−3 → 3"]
    assert "at least −2 here. The agent can already hold them to −3" in said(pruner, game)
    assert "MIN" not in text and "OPPONENT" in text


def test_a_forgotten_minus_is_not_shown_changing_sign():
    forgetful = cell(NEGAMAX["generator"].replace("-f(", "f("))
    assert "→" not in str(step(forgetful, TreeGame([3, 5])).view["steps"])


@pytest.mark.parametrize(
    ("leaf", "inner"),
    [
        ("0", "1 + f(game, game.succ(state, 1))"),
        ("1", "sum(f(game, game.succ(state, a)) for a in game.actions(state)[:2])"),
        ("game.utility(state) > 4", "any(f(game, game.succ(state, a)) for a in (1, 2, 3))"),
        ("[]", "[1] + f(game, game.succ(state, 1))"),
    ],
)
def test_a_function_that_is_no_search_is_not_told_as_one(leaf, inner):
    counter = cell(f"def f(game, state):\n    return {leaf} if game.is_end(state) else {inner}")
    key = [entry["words"] for entry in step(counter, BOXES).view["key"]]
    words = f"{said(counter, BOXES)} {key} {watch(counter, BOXES).picture().caption}"
    assert not re.search("skipped|bound|picks|score|The search|already", words)
    assert f"The first call returns {counter(BOXES, BOXES.start_state())}." in words


def test_tables_are_shown_as_they_were_at_the_time():
    inside = step(cell(MINIMAX["dict table"]), TreeGame([4, 7])).view["steps"]
    assert [dict(told["moment"]["variables"])["table"] for told in inside[:4]] == [
        *("None", "{}", "{(-1, 4): 4}", "{(-1, 4): 4}")
    ]
    code = MINIMAX["dict table"].replace("    table = {} if table is None else table\n", "")
    outside = cell(code.replace(", table=None", "").replace(", table)", ")"), table={})
    last = step(outside, BOXES).view["steps"][-1]
    assert dict(last["moment"]["variables"])["table"].endswith("(12 items)")


def test_a_crash_shows_its_line_and_its_variables():
    code = MINIMAX["two loops"].replace(
        "    best = inf\n", "    best = inf\n    [best][state[0] * 2]\n"
    )
    view = step(cell(code), BOXES).view
    last = view["steps"][-1]
    listing = view["listings"][last["moment"]["listing"]]
    assert "[best]" in listing["lines"][last["moment"]["line"] - listing["first"]]
    assert dict(last["moment"]["variables"])["best"] == "+∞"
    assert view["calls"][last["call"]]["tag"] == "#2" and "IndexError" in last["sentence"]


@pytest.mark.parametrize(
    "loop",
    [
        "while n < 3:\n        f(game, game.succ(state, n))",
        "while n:\n        for a in game.actions(state):\n            f(game, game.succ(state, a))",
    ],
)
def test_an_endless_while_is_called_that(loop):
    start = "def f(game, state):\n    if game.is_end(state):\n        return 0\n    n = 1\n    "
    stuck = cell(start + loop)
    for text in (said(stuck, BOXES), str(watch(stuck, BOXES, limit=2000))):
        assert "#2 tried the move 1 again and again" in text and "Line 5, in f: while n" in text


@pytest.mark.parametrize("style", ["two loops", "generator", "eager list", "lru_cache", "ours"])
def test_a_search_that_goes_round_is_shown_as_far_as_its_first_repeat(style):
    game = ThreeMensMorris()
    function = cell(MINIMAX[style]) if style != "ours" else minimax
    run = watch(function, game)
    last = run.visits[-1].node
    line = [game.start_state()]
    for action in last.path:
        line.append(game.succ(line[-1], action))
    assert len(set(line)) == len(line) - 1 and line[-1] in line[:-1]
    earlier = run.node_at(last.path[: line.index(line[-1])])
    assert f"#{last.order} = #{earlier.order}" in str(run) and "check_game" not in str(run)
    assert "visited" not in str(run)  # nothing that it entered is folded away
    assert f"#{last.order} is the same position as #{earlier.order}" in said(function, game)


def test_a_search_that_stops_at_a_repeat_has_no_table():
    wary = cell("""
def f(game, state, line=()):
    if game.is_end(state) or state in line:
        return game.utility(state) if game.is_end(state) else 0
    scores = [f(game, game.succ(state, a), (*line, state)) for a in game.actions(state)]
    return max(scores) if game.player(state) == AGENT else min(scores)
""")
    run = watch(wary, Graph({0: (1, [1, 2]), 1: (-1, [0]), 2: (-1, -5)}))
    assert run.result == 0 and "table" not in str(run)


class Dice(Graph):
    def probability(self, state, action):
        count = len(self.actions(state))
        return (action + 1) / (count * (count + 1) / 2)


@pytest.mark.parametrize("ours", [False, True])
def test_chance_is_an_average_and_nobodys_choice(ours):
    def average(state):
        if game.is_end(state):
            return {INF: 1, -INF: -1}.get(game.utility(state), game.utility(state))
        below = {a: average(game.succ(state, a)) for a in game.actions(state)}
        if game.player(state) is CHANCE:
            return sum(game.probability(state, a) * below[a] for a in below)
        return (max if game.player(state) == 1 else min)(below.values())

    function = expectiminimax if ours else cell(EXPECTIMINIMAX, CHANCE=CHANCE)
    for seed in range(25):
        dice = random.Random(seed)
        scores, sides = dice.choice([(-INF, 0, INF), range(-5, 6)]), (1, -1, CHANCE)
        nodes = {n: (dice.choice(sides), dice.sample(range(n + 1, 9), 2)) for n in range(5)}
        game = Dice(nodes | {n: (dice.choice(sides), dice.choice(scores)) for n in range(5, 9)})
        run = watch(function, game)
        assert not re.search("[≤≥]|skipped|table", str(run))
        for told in tell(run):
            node = told.node.parent if told.kind == "enter" and told.node.parent else told.node
            if game.player(node.state) is CHANCE and not game.is_end(node.state):
                assert "chance" in told.sentence or "Nobody chooses" in told.sentence
                assert "agent" not in told.sentence and "opponent" not in told.sentence
            if told.kind == "return":
                shown = re.findall(r"(?:= |returns |score )(\S+?)\.(?: |$)", told.sentence)
                assert shown and numbers(" ".join(shown)) == pytest.approx(
                    [average(node.state)] * len(shown), abs=1e-5
                )
        assert step(function, game).view["line"] is None


def test_a_search_that_deepens_ends_on_its_last_answer():
    words = said(lambda game, state: search(game, state, depth=2), BOXES)
    assert words.endswith("The first call returns Choice(action=1, value=3).")


def test_pig_goes_round_too():
    assert "is the same position as" in said(cell(EXPECTIMINIMAX, CHANCE=CHANCE), Pig(4))
