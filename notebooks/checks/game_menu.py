"""The games that lesson 13 describes, and how a learner's rules differ from one of them."""

import math
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from gamelib import AGENT
from gamelib.exercises import Report, attempt, call, words

from .models import reachable

MOST_MOVES = 100_000
PARTS = {
    "start_state": "the state",
    "actions": "the moves",
    "succ": "the next state",
    "is_end": "the answer",
    "utility": "the agent's score",
}


class Model(NamedTuple):
    """A game's rules. `reminders` has a sentence for each of PARTS, in order."""

    name: str
    start: tuple
    actions: Callable
    after: Callable  # from a state and a move, all of the next state but the player
    is_end: Callable
    last_move_wins: bool
    reminders: tuple

    def succ(self, state, action):
        return (-state[0], *self.after(state, action))

    def states(self):
        def following(state):
            return [] if self.is_end(state) else [self.succ(state, a) for a in self.actions(state)]

        return reachable(self.start, following)

    def cases(self, part):
        """The arguments of each call of one method, with the right result."""
        states = self.states()
        live = [state for state in states if not self.is_end(state)]
        win = math.inf if self.last_move_wins else -math.inf
        return {
            "start_state": [((), self.start)],
            "actions": [((s,), self.actions(s)) for s in live],
            "succ": [((s, a), self.succ(s, a)) for s in live for a in self.actions(s)],
            "is_end": [((s,), self.is_end(s)) for s in states],
            "utility": [((s,), -s[0] * win) for s in states if self.is_end(s)],
        }[part]


_LAST = "The player who made the last move {}. Was that the agent? In `state[0]`, the turn has already passed."
TUG = Model(
    "Tug", (AGENT, 6),
    lambda state: [step for step in (-1, -2) if state[1] + step >= 0],
    lambda state, step: (state[1] + step,),
    lambda state: state[1] == 0, True,
    (
        "The counter starts on 6.",
        "A move is 1 or 2 steps towards 0, and never past it.",
        "The step is added to the counter's place, and the turn passes.",
        "The game is over when the counter is on 0.",
        _LAST.format("wins"),
    ),
)  # fmt: skip
MENU = (
    Model(
        "Twenty-one", (AGENT, 0),
        lambda state: [1, 2, 3],
        lambda state, added: (state[1] + added,),
        lambda state: state[1] >= 21, False,
        (
            "The state holds whose turn it is, and then the total, which starts at 0.",
            "A move is the number that you add. You may always add 1, 2 or 3.",
            "`action` is added to the total, and the turn passes.",
            "The game is over when the total is 21 or more.",
            _LAST.format("loses"),
        ),
    ),
    Model(
        "Squares", (AGENT, 20),
        lambda state: [taken for taken in (1, 4, 9) if taken <= state[1]],
        lambda state, taken: (state[1] - taken,),
        lambda state: state[1] == 0, True,
        (
            "The state holds whose turn it is, and then the number of stones.",
            "Test 1, 4 and 9 one by one. Each is allowed if that many stones are left.",
            "`action` stones are taken from the heap, and the turn passes.",
            "The game is over when no stones are left.",
            _LAST.format("wins"),
        ),
    ),
    Model(
        "Two heaps", (AGENT, 5, 7),
        lambda state: [(a, b) for a, b in ((1, 0), (0, 1), (1, 1)) if a <= state[1] and b <= state[2]],
        lambda state, taken: (state[1] - taken[0], state[2] - taken[1]),
        lambda state: state[1:] == (0, 0), True,
        (
            "The state holds whose turn it is, then the first heap, and then the second.",
            "Test `(1, 0)`, `(0, 1)` and `(1, 1)` one by one. No move may take from an empty heap.",
            "Take `action[0]` from the first heap and `action[1]` from the second. The turn passes.",
            "The game is over when both heaps are empty.",
            _LAST.format("wins"),
        ),
    ),
)  # fmt: skip


def listed(moves):
    """Moves as a list, even if they never end. What cannot be a list comes back as it is."""
    is_many = isinstance(moves, Iterable) and not isinstance(moves, str)
    return call(list, islice(moves, MOST_MOVES)) if is_many else moves


def typed(value):
    text = words.state(value)
    return f"`{text.replace('inf', 'math.inf') if text in ('inf', '-inf') else text}`"


def _agrees(part, got, wanted):
    if part == "actions":
        got = listed(got)
        return isinstance(got, list) and len(got) == len(wanted) and all(m in got for m in wanted)
    return bool(got) == wanted if part == "is_end" else (got == wanted) is True


def fault_in(model, part, function):
    """The report for the first call in which one rule differs from the model's, or None."""
    for arguments, wanted in model.cases(part):
        where = f"At {typed(arguments[0])}" if arguments else "At the start"
        if part == "succ":
            where += f", with the move `{words.value(arguments[1])}`"
        outcome = attempt(function, *arguments)
        if outcome.failed:
            return outcome.report(f"{where}:")
        if not _agrees(part, got := outcome.value, wanted):
            shown = (lambda moves: f"`{words.value(moves)}`") if part == "actions" else typed
            evidence = f"{where}, {PARTS[part]} should be {shown(wanted)}, but your code gives {shown(got)}."
            if got is None:
                nudge = f"It must return {PARTS[part]}."
                return Report("missing-return", "it returns None", evidence, nudge)
            nudge = model.reminders[list(PARTS).index(part)]
            label = f"that is not the rule of {model.name}"
            return Report("wrong-value", label, evidence, nudge, printed=outcome.printed)
    return None


def rules_fault(model, game):
    """The first way in which a whole game differs from the model, or None."""
    faults = (fault_in(model, part, getattr(game, part)) for part in PARTS)
    return next((fault for fault in faults if fault is not None), None)
