"""The games that lesson 13 describes, and how a learner's rules differ from one of them."""

import ast
import math
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from gamelib import AGENT
from gamelib.exercises import Report, attempt, call, is_number, words

from .closer_look import source_nodes
from .models import reachable

MOST_MOVES = 100_000
WHY_NONE = (
    "A function gives `None` if it ends without reaching a `return` that has a value, or if that "
    "value is itself `None`. Follow your code: does it reach a `return`, and with what?"
)


class Model(NamedTuple):
    """A game's rules, and the words that remind a learner of each."""

    name: str
    start: tuple
    actions: Callable
    after: Callable  # from a state and a move, all of the next state but the player
    is_end: Callable
    last_move_wins: bool
    start_words: str
    actions_words: str
    succ_words: str
    is_end_words: str

    def succ(self, state, action):
        return (-state[0], *self.after(state, action))

    def states(self):
        def following(state):
            return [] if self.is_end(state) else [self.succ(state, a) for a in self.actions(state)]

        return reachable(self.start, following)

    def unfinished(self):
        return [state for state in self.states() if not self.is_end(state)]


TUG = Model(
    "Tug",
    (AGENT, 6),
    lambda state: [step for step in (-1, -2) if state[1] + step >= 0],
    lambda state, step: (state[1] + step,),
    lambda state: state[1] == 0,
    True,
    "The counter starts on 6.",
    "A move is 1 or 2 steps towards 0, and never past it. Keep both of those, and no others.",
    "The step is added to the counter's place, and the turn passes.",
    "The game is over when the counter is on 0.",
)
MENU = (
    Model(
        "Twenty-one",
        (AGENT, 0),
        lambda state: [1, 2, 3],
        lambda state, added: (state[1] + added,),
        lambda state: state[1] >= 21,
        False,
        "The state holds whose turn it is, and then the total, which starts at 0.",
        "You may always add 1, 2 or 3, even if that goes past 21. A move is the number added, not the new total.",
        "`action` is the number that is added to the total. Then the turn passes.",
        "The game is over when the total is 21 or more, and not before.",
    ),
    Model(
        "Squares",
        (AGENT, 20),
        lambda state: [taken for taken in (1, 4, 9) if taken <= state[1]],
        lambda state, taken: (state[1] - taken,),
        lambda state: state[1] == 0,
        True,
        "The state holds whose turn it is, and then the stones left.",
        "A move is 1, 4 or 9. Each is allowed only if at least that many stones are left.",
        "`action` is the number of stones taken off the heap. Then the turn passes.",
        "The game is over when no stones are left, and not before.",
    ),
    Model(
        "Two heaps",
        (AGENT, 5, 7),
        lambda state: [(a, b) for a, b in ((1, 0), (0, 1), (1, 1)) if a <= state[1] and b <= state[2]],
        lambda state, taken: (state[1] - taken[0], state[2] - taken[1]),
        lambda state: state[1:] == (0, 0),
        True,
        "The state holds whose turn it is, then the first heap, and then the second.",
        "A move is `(1, 0)`, `(0, 1)` or `(1, 1)`. Each is allowed only if it takes nothing from an empty heap.",
        "Take `action[0]` from the first heap, and `action[1]` from the second. Then the turn passes.",
        "The game is over when both heaps are empty, and not before.",
    ),
)  # fmt: skip


def typed(value):
    return f"`{words.value(value)}`"


def listed(moves):
    """Moves as a list, even if they never end. What cannot be a list comes back as it is."""
    return call(list, islice(moves, MOST_MOVES)) if isinstance(moves, Iterable) else moves


def _as_code(value):
    text = words.state(value)
    if text in ("inf", "-inf"):
        text = text.replace("inf", "math.inf")
    return f"`{text}`"


def _first_difference(model, part, cases, function, agrees):
    """The report for the first of (arguments, where, wanted, nudge) that fails, or None.

    A nudge may be a function that makes one.
    """
    for arguments, where, wanted, nudge in cases:
        outcome = attempt(function, *arguments)
        if outcome.failed:
            return outcome.report(f"{where}:")
        if not agrees(outcome.value, wanted):
            evidence = (
                f"{where}, {part} should be {_as_code(wanted)}, "
                f"but your code gives {_as_code(outcome.value)}."
            )
            label = f"that is not how {model.name} goes"
            nudge = nudge() if callable(nudge) else nudge
            if outcome.value is None:
                return Report("missing-return", "it returns None", evidence, WHY_NONE)
            if _right_for(_player_last, cases, function, agrees):
                nudge = (
                    "Your code would be right if the state were the other way round. The player "
                    "comes first, at index 0, and first when you unpack it too."
                )
            elif _right_for(_no_player, cases, function, agrees):
                nudge = (
                    "Your code would be right if `state` had no player in it. But `state` is the "
                    "whole tuple: the player is `state[0]`, and the rest starts at `state[1]`."
                )
            return Report("wrong-value", label, evidence, nudge, printed=outcome.printed)
    return None


def _player_last(state):
    return (*state[1:], state[0])


def _no_player(state):
    return state[1] if len(state) == 2 else state[1:]


def _right_for(reshaped, cases, function, agrees):
    """Whether a function is right about every state once it is given in another shape."""
    if len({repr(wanted) for _, _, wanted, _ in cases}) == 1:
        return False  # then ignoring the state is right too, whatever its shape
    for arguments, _, wanted, _ in cases:
        if not arguments:
            return False
        state, *rest = arguments
        outcome = attempt(function, reshaped(state), *rest)
        if outcome.failed or not agrees(outcome.value, wanted):
            return False
    return True


def _equal(got, wanted):
    return (got == wanted) is True


def _same_moves(got, wanted):
    moves = listed(got)
    return isinstance(moves, list) and len(moves) == len(wanted) and all(m in moves for m in wanted)


def start_fault(model, start):
    cases = [((), "At the start", model.start, model.start_words)]
    return _first_difference(model, "the state", cases, start, _equal)


def actions_fault(model, actions):
    cases = [
        ((state,), f"At `{words.state(state)}`", model.actions(state), model.actions_words)
        for state in model.unfinished()
    ]
    fault = _first_difference(model, "the moves", cases, actions, _same_moves)
    if fault is not None and re.search(r"gives `\[(-?\d|\(\d, \d\))\]`", fault.evidence):
        lists = [listed(attempt(actions, state).value) for state in model.unfinished()]
        if not any(isinstance(moves, list) and len(moves) > 1 for moves in lists):
            fault.nudge += _why_only_one(actions)
    return fault


def _why_only_one(actions):
    """What in the source could stop a list of moves at its first."""
    nodes = source_nodes(actions)
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    if any(isinstance(node, ast.Return) for loop in loops for node in ast.walk(loop)):
        return " A `return` inside a loop ends the whole function, so the loop is cut short."
    if nodes and "elif " in ast.unparse(nodes[0]):
        return " Once one test is true, Python skips every `elif` after it, but several moves can be allowed at once."
    return ""


def succ_fault(model, succ):
    cases = [
        (
            (state, move),
            f"From `{words.state(state)}`, with the move {typed(move)}",
            model.succ(state, move),
            model.succ_words,
        )
        for state in model.unfinished()
        for move in model.actions(state)
    ]
    return _first_difference(model, "the next state", cases, succ, _equal)


def is_end_fault(model, is_end):
    cases = [
        ((state,), f"At `{words.state(state)}`", model.is_end(state), model.is_end_words)
        for state in model.states()
    ]
    return _first_difference(
        model, "the answer to “is it over?”", cases, is_end, lambda got, end: bool(got) == end
    )


def _utility_words(model, utility, scores):
    result = "wins" if model.last_move_wins else "loses"
    rule = f"In {model.name}, the last move {result}."
    got = {state: attempt(utility, state).value for state in scores}
    if all(map(is_number, got.values())):
        if all(got[state] * score > 0 for state, score in scores.items()):
            return "You have the right winner. Now score a win as `math.inf`, and a loss as `-math.inf`."
        if all(got[state] * score < 0 for state, score in scores.items()):
            tug = "" if model.last_move_wins else "That is Tug's rule. "
            return f"{tug}{rule} Every score has the wrong sign, so turn them round."
    return (
        f"{rule} `state[0]` tells you who made it: if that is `AGENT`, the opponent moved last, "
        "and if not, the agent did. Each case needs its own score."
    )


def utility_fault(model, utility):
    result, sign = ("won", -1) if model.last_move_wins else ("lost", 1)
    scores = {state: sign * state[0] * math.inf for state in filter(model.is_end, model.states())}
    cases = [
        (
            (state,),
            f"At `{words.state(state)}`, {words.side(-state[0])} has made the last move, and {result}. There",
            score,
            partial(_utility_words, model, utility, scores),
        )
        for state, score in scores.items()
    ]
    return _first_difference(model, "the agent's score", cases, utility, _equal)


FAULTS = (start_fault, actions_fault, succ_fault, is_end_fault, utility_fault)


def rules_fault(model, game):
    """The first way in which a whole game differs from the model, or None."""
    methods = (game.start_state, game.actions, game.succ, game.is_end, game.utility)
    for fault_in, method in zip(FAULTS, methods, strict=True):
        if (fault := fault_in(model, method)) is not None:
            return fault
    return None
