"""check_game finds each mistake in the rules, with the shortest line of play."""

import inspect
import itertools
from functools import partial

import pytest

from coursekit.guard.attempts import attempt
from gamelib import GameError, check_game, mcts, minimax, solve
from gamelib.exercises import same_rules
from gamelib.game import METHODS
from tests.oracle import Endless, TakeAway, cell
from tests.styles import NONSENSE

SOURCE = inspect.getsource(TakeAway).replace("INF", "inf")
SUCC = "return (-state[0], state[1] - action)"


@pytest.mark.parametrize(
    ("changes", "mistake", "words"),
    [
        ({"def is_end": "def is_ended"}, "missing-method", "is_ended"),
        ({SUCC: "pass"}, "missing-return", "At the start"),
        ({"(1, self.stones)": "[1, self.stones]"}, "unhashable-state", "tuple"),
        (
            {"(1, self.stones)": "[1, self.stones]", SUCC: "state[1] -= action; return state"},
            "changes-state",
            "[1, 7] into [1, 6]",
        ),
        ({"-state[0], state[1] -": "1 - state[0], state[1] -"}, "bad-player", "After the move 1,"),
        (
            {"-state[0], state[1] -": "state[0], state[1] -"},
            "turn-never-passes",
            "After the move 1,",
        ),
        ({"take <= state[1]": "take < state[1]"}, "no-actions", "After the moves 3, 3,"),
        ({"-state[0] * inf": "'X wins'"}, "bad-utility", "After the moves 1, 3, 3,"),
        ({"-state[0] * inf": "inf - inf"}, "bad-utility", "nan"),
        ({"(1, 2, 3)": "(1, 2, 0)"}, "repeats", "After the moves 0, 0,"),
        ({SUCC: "self.stones -= 1; return (-state[0], self.stones)"}, "inconsistent", "not equal"),
        ({"return state[1] == 0": "return state[2] == 0"}, "crash", "state[2]"),
        ({SUCC: "while True: pass"}, "runaway", "while True"),
        ({SUCC: "return ..."}, "not-started", "return ..."),
    ],
)
def test_each_mistake_is_found(changes, mistake, words):
    source = SOURCE
    for old, new in changes.items():
        source = source.replace(old, new)
    report = check_game(cell(source, "TakeAway")(7))
    assert (report.passed, report.mistake) == (False, mistake)
    assert words in str(report).replace("`", "")


def test_good_rules_pass_and_say_how_much_was_tried():
    assert "all 14 positions" in str(check_game(TakeAway(7)))
    long_game = check_game(TakeAway(20_000), limit=100)
    assert long_game.passed and "too big" in str(long_game)


def test_games_that_do_not_end():
    assert check_game(Endless(), limit=100).mistake == "never-ends"

    class SlipsPast(TakeAway):
        def actions(self, state):
            return [2, 1 if state[1] > 0 else -1]

        def succ(self, state, action):
            return (-state[0], state[1] - 2 if action == 2 else 0)

    assert "always take the first action" in str(check_game(SlipsPast(7), limit=100))


def changed(**methods):
    """Take Away from 7, with some methods added or replaced."""
    return type("Mine", (TakeAway,), methods)(7)


class KeepsItsWinner(TakeAway):
    winner = None

    def succ(self, state, action):
        if action == state[1]:
            self.winner = state[0]
        return super().succ(state, action)

    def utility(self, state):
        return self.winner


class EndsInSelf(KeepsItsWinner):
    def is_end(self, state):
        return self.winner is not None


class ScoresInIsEnd(TakeAway):
    def is_end(self, state):
        self.winner = -state[0]
        return state[1] == 0

    def utility(self, state):
        return self.winner


@pytest.mark.parametrize("recipe", [KeepsItsWinner, EndsInSelf, ScoresInIsEnd])
def test_a_result_kept_in_self_fails_every_time(recipe):
    game = recipe(7)
    for _ in range(2):
        report = check_game(game)
        assert report.mistake == "inconsistent" and "`self.winner` changes" in str(report)


def test_a_count_kept_in_self_is_harmless():
    def succ(self, state, action):
        self.calls = getattr(self, "calls", 0) + 1
        return TakeAway.succ(self, state, action)

    assert check_game(changed(succ=succ)).passed


@pytest.mark.parametrize("solver", [solve, mcts, minimax])
def test_the_solvers_refuse_a_game_kept_in_self(solver):
    with pytest.raises(GameError, match=r"check_game\(game\) shows where"):
        solver(EndsInSelf(7))


def test_notes_on_rules_that_work_but_may_not_be_meant():
    for methods, words in [
        ({"utility": lambda self, state: -1}, "the agent can never win"),
        ({"utility": lambda self, state: max(0, state[0])}, "the opponent can never win"),
        ({"is_end": lambda self, state: True}, "over before the first move"),
        ({"startstate": lambda self: (1, 9)}, "Should that be spelt `start_state`?"),
    ]:
        report = check_game(changed(**methods))
        assert report.passed and words in report.evidence
    assert "Note" not in str(check_game(TakeAway(7)))


def test_a_state_that_is_a_plain_object_is_not_called_random():
    class Spot:
        def __init__(self, *parts):
            self.parts = parts

        def __getitem__(self, index):
            return self.parts[index]

    report = check_game(changed(succ=lambda self, s, a: Spot(-s[0], s[1] - a)))
    assert "cannot be compared" in str(report) and "random" not in str(report)


@pytest.mark.parametrize(
    ("name", "method", "mistake"),
    [
        ("picture", lambda self, state: "o" * state[2], "crash"),
        ("picture", lambda self, state: "o" if state[1] else None, "missing-return"),
        ("picture", lambda self, state: (row for row in "ab"), "bad-hook"),
        ("picture", lambda self, state: self.picture(state), "runaway"),
        ("picture", lambda self, state: ["o" * state[1], ["a", 1]], None),
        ("action_name", lambda self, action: "take", "crash"),
        ("action_name", lambda self, state, action: ("take", action), "bad-hook"),
        ("action_name", lambda self, state, action: f"take {action}", None),
        ("ordered_actions", lambda self, state: self.actions(state).sort(), "missing-return"),
        ("ordered_actions", lambda self, state: self.actions(state)[:2], "bad-hook"),
        ("ordered_actions", lambda self, state: itertools.count(), "runaway"),
        ("ordered_actions", lambda self, state: reversed(self.actions(state)), None),
        ("canonical", lambda self, state: list(state), "bad-hook"),
        ("canonical", lambda self, state: state[1], "bad-hook"),
        ("canonical", lambda self, state: str(state), None),
        ("actions", lambda self, state: itertools.count(), "runaway"),
    ],
)
def test_the_hooks_are_tried(name, method, mistake):
    report = check_game(changed(**{name: method}))
    assert report.mistake == mistake and not report.unchecked
    assert mistake in (None, "crash", "runaway") or f"`{name}`" in report.heading()
    assert "check_game" not in report.evidence.replace("test_check_game", "")


@pytest.mark.parametrize("name", [*METHODS, "picture", "canonical", "ordered_actions"])
def test_no_nonsense_is_taken_for_a_fault_of_the_course(name):
    for value in NONSENSE:
        game = changed(**{name: lambda *_, value=value: value})
        assert not check_game(game, limit=50).unchecked, value
        judged = attempt(partial(same_rules(TakeAway, [1, 4]), type(game)))  # raises our faults
        assert judged.problem or not judged.value.unchecked, value
