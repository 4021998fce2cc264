"""check_game finds each mistake in the rules, with the shortest line of play."""

import inspect

import pytest

from gamelib import check_game
from tests.oracle import Endless, TakeAway, cell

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
    assert words in str(report)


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
