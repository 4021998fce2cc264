"""Names the mistake in a search function, from how it behaves on a few probing trees.

A probe is a line of forced moves with one choice at the bottom. Nothing can rightly be pruned
in it, so it shows what the function does at one level: which score it keeps, with which sign,
and what it starts from.
"""

import math
from dataclasses import replace
from itertools import product
from typing import Any

from gamelib.exercises.trials import Case, Subject, Trial, chain
from gamelib.game import AGENT, OPPONENT, is_number
from gamelib.watching.calling import is_pair

# Each diagnosis is (the mistake's name, the mistake in a few words, a nudge).
Diagnosis = tuple[str, str, str]

NO_ALTERNATION = (
    "no-alternation",
    "both players choose the same way",
    "The agent wants the highest score and the opponent the lowest. Follow your code at the "
    "marked node: which line decides whose turn it is there, and does it ever say the opponent?",
)
SWAPPED = (
    "swapped-players",
    "the players are the wrong way round",
    "Each player picks the score that the other one wants. Which of them should maximise?",
)
STUCK = (
    "The best score never moves from where it starts. Is the comparison the right way round "
    "for this player, and is the better score kept?"
)
AGENT_FIRST = (
    "wrong-value",
    "it assumes that the agent moves first",
    "A search can start on either player's turn. Ask game.player(state).",
)
START_VALUE = (
    "start-value",
    "a starting value beats the real scores",
    "Before any move is tried, the best score must be one that every real score can match or "
    "beat. Scores can be negative, huge, or infinite.",
)
EARLY_RETURN = (
    "early-return",
    "it leaves the loop too soon",
    "It answers before it has tried every move. Which return or break runs after the first "
    "move, and should it?",
)
KEEPS_LAST = (
    "wrong-value",
    "it keeps the last score, not the best",
    "Compare each new score with the best so far before you keep it.",
)
SIGN = (
    "sign",
    "a score has the wrong sign",
    "Whose score is each number? game.utility is always the agent's. In negamax, every call "
    "answers for the player to move, at a leaf too, and that player changes with each move.",
)
WINDOW = (
    "window",
    "alpha and beta go wrong",
    "Alpha is what the maximiser can be sure of, and only the maximiser raises it. Beta is the "
    "same for the minimiser. Check who updates which, and what the next call is given.",
)
BACKWARDS_CUT = (
    "window",
    "the test for a cut is the wrong way round",
    "It stops while there is still room between alpha and beta, and goes on when there is none.",
)
STALE_TABLE = (
    "stale-table",
    "the table stores a bound as if it were exact",
    "Two lines reach the same position here. The first visit was cut short, so its score was "
    "only a bound. When is a score safe to use again?",
)
WRONG_VALUE = (
    "wrong-value",
    "the score is wrong",
    "Work out the marked node by hand, then follow your code there.",
)
MISSING_RETURN = (
    "missing-return",
    "a call returns None",
    "A function that reaches its end with no return gives None. Follow every path through yours.",
)
LEAF_RETURN = (
    "missing-return",
    "the base case does not return",
    "It reads the score of a finished game, and then carries on. What should it do with it?",
)
NEGATED_PAIR = (
    "return-shape",
    "it puts a minus in front of a pair",
    "The call returns (action, score). Unpack that first, and then negate only the score.",
)
RETURN_SHAPE = (
    "return-shape",
    "the answers are not all the same shape",
    "Every call must return the same shape, at a leaf too: always a score, or always "
    "(action, score). And whoever gets a pair has to unpack it.",
)
NOT_A_PAIR = (
    "return-shape",
    "the answer has the wrong shape",
    "Return (action, score), in that order.",
)
NO_BASE_CASE = (
    "runaway",
    "it has no base case",
    "It never asks whether the game is over, so it never reads a score. Where should it stop?",
)
GLOBAL_GAME = (
    "wrong-value",
    "it ignores the game that it is given",
    "It never asks the game in its first argument. Does it use a global game by mistake?",
)
NEVER_ASKS = (
    "wrong-value",
    "it answers without asking the game",
    "Does it use a global game, or a table whose key leaves out part of the state?",
)
NARROW_START = (
    "start-value",
    "the first window is too narrow",
    "At the root nothing is known yet, so no score may lie outside alpha and beta.",
)
NO_ACTION = (
    "no-action",
    "no move is chosen when every move loses",
    "Nothing beats the starting score here, so no action is ever kept. A player must still move.",
)
WRONG_ACTION = (
    "wrong-action",
    "right score, wrong move",
    "Keep the action at the same moment as its score. Is it this node's action, and not the "
    "child's or just the last one tried?",
)
BOUND_TIE = (
    "bound-tie",
    "a bound is taken for a tie",
    "A branch that was cut returns only a bound: the truth may be worse. Should a score that "
    "merely equals the best replace it?",
)
NO_PRUNING = (
    "no-pruning",
    "right score, but it misses a cut",
    "Are alpha and beta updated, handed down to the next call, and used to leave the loop?",
)

# In negamax every node maximises, so the advice about the window is different.
FOR_NEGAMAX = {
    "window": "The child sees every score the other way round. What must happen to both ends of "
    "the window on the way down? And only alpha is ever raised.",
    "no-pruning": "Is alpha raised, is the flipped window handed down, and does the loop stop?",
}

_LEVELS = list(product(range(4), (AGENT, OPPONENT)))  # (forced moves, who starts)
_SINGLES = (-math.inf, -1e30, -5, 0.5, 5, 1e30, math.inf)
_CHOICE = (40, 90, 20, 60)


def diagnose(trial: Trial) -> Diagnosis | None:
    """The mistake behind a failed trial. None for a crash or runaway with no deeper cause."""
    if trial.problem and trial.problem.kind == "runaway":
        return None
    if not trial.subject.record(trial.case).used_game:
        if trial.problem:
            return ("crash", *GLOBAL_GAME[1:]) if _names_a_game(trial.subject.function) else None
        return GLOBAL_GAME if _names_a_game(trial.subject.function) else NEVER_ASKS
    if trial.blind and not trial.problem:
        return NO_BASE_CASE
    if trial.went_past_end and trial.read and _drops_the_score(trial.subject):
        return LEAF_RETURN
    if trial.fault in ("problem", "shape"):
        return _broken_answer(trial)
    if trial.fault == "action":
        return _wrong_action(trial)
    subject = trial.subject
    if _is_backwards(subject):
        return NOT_A_PAIR
    if _table_is_to_blame(trial):
        return STALE_TABLE
    if _starts_narrow(subject):
        return NARROW_START
    if found := _one_leaf(subject) or _one_choice(subject):
        return found
    nodes = subject.record(trial.case).nodes
    if any(node.from_table for node in nodes):
        return WRONG_VALUE
    return (
        WINDOW
        if any(node.skipped or node.bound for node in nodes) or subject.prunes
        else WRONG_VALUE
    )


def _drops_the_score(subject: Subject) -> bool:
    """Whether it reads a leaf's score, and then carries on as if the game were not over."""
    runs = [subject.record(Case((7,), first)) for first in (AGENT, OPPONENT)]
    return any(abs(node.score or 0) != 7 for run in runs for node in run.nodes if node.scored)


def _names_a_game(function: Any) -> bool:
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return any(hasattr(function.__globals__.get(name), "succ") for name in names)


def _broken_answer(trial: Trial) -> Diagnosis | None:
    returned = [node.returned for node in trial.subject.record(trial.case).nodes if node.finished]
    if not trial.problem:
        if any(result is None for result in returned):
            return MISSING_RETURN
        return (
            NOT_A_PAIR if _is_backwards(trial.subject) or is_number(trial.result) else RETURN_SHAPE
        )
    error = trial.problem.error
    if trial.blind and isinstance(error, ValueError) and "empty" in str(error):
        return NO_BASE_CASE  # max() of no moves at all
    if isinstance(error, TypeError) and returned:
        if any(result is None for result in returned):
            return MISSING_RETURN
        if "unary -" in str(error) and all(map(is_pair, returned)):
            return NEGATED_PAIR
        if any(word in str(error) for word in ("tuple", "unpack", "subscriptable")):
            return RETURN_SHAPE
    if (
        isinstance(error, UnboundLocalError)
        and Trial(trial.subject, Case(((1, 2), 0))).fault is None
    ):
        return NO_ACTION if "inf" in str(trial.case) else None
    return None


def _table_is_to_blame(trial: Trial) -> bool:
    """Whether the fault goes away once no two lines reach the same state."""
    nodes = trial.subject.record(trial.case).nodes
    hits = any(child.from_table for node in nodes for child in node.children.values())
    return hits and Trial(trial.subject, replace(trial.case, shared=False)).fault != trial.fault


def _starts_narrow(subject: Subject) -> bool:
    """Whether the root's window shuts out some scores."""
    given = subject.record(Case(_CHOICE)).visits[0].arguments or {}
    if any(
        is_number(given.get(name)) and abs(given[name]) < math.inf for name in ("alpha", "beta")
    ):
        return True
    huge = [Case((1e307, 1e308)), Case((-1e307, -1e308), OPPONENT)]
    cut_short = any(len(Trial(subject, case).read) == 1 for case in huge)
    return cut_short and not any(
        Trial(subject, Case((2, 1, 3, 0), first)).fault for first in (AGENT, OPPONENT)
    )


def _is_backwards(subject: Subject) -> bool:
    """Whether it returns (score, action), or only the action."""
    result = Trial(subject, Case(_CHOICE)).result
    return bool(tuple(result) == (90, 2) if is_pair(result) else result == 2)


def _wrong_action(trial: Trial) -> Diagnosis:
    subject = trial.subject
    root, *leaves = subject.record(Case(_CHOICE)).nodes
    if any(root.returned is leaf.returned for leaf in leaves):
        return RETURN_SHAPE  # a leaf's pair was handled as if it were a score
    plain = [_CHOICE, ((40,), (90,), (20,)), ((20,), (40,), (90,))]
    if any(
        Trial(subject, Case(tree, first)).fault for tree in plain for first in (AGENT, OPPONENT)
    ):
        return WRONG_ACTION
    if trial.result[0] is None:
        lost = trial.right == -trial.game.player(trial.state) * math.inf
        return NO_ACTION if lost else WRONG_ACTION
    if _table_is_to_blame(trial):
        return STALE_TABLE
    chosen = subject.record(trial.case).node_at((trial.result[0],))
    return BOUND_TIE if chosen and chosen.value == trial.right else WRONG_ACTION


def _one_leaf(subject: Subject) -> Diagnosis | None:
    """A lone score must come up unchanged."""
    for depth, first in _LEVELS:
        got = _singles(subject, depth, first)
        if all(score in (leaf, None) for score, leaf in zip(got, _SINGLES, strict=True)):
            continue
        if _window_is_spoilt(subject, Case(chain(5, depth + 1), first)):
            return WINDOW
        if got == [-leaf for leaf in _SINGLES]:
            return SIGN
        if _is_stuck(got, first * (-1) ** depth):
            other = _singles(subject, 0, -first * (-1) ** depth)
            both = _is_stuck(other, -first * (-1) ** depth)
            return (
                *(SWAPPED if both else NO_ALTERNATION)[:1],
                "the best score never changes",
                STUCK,
            )
        low, high = got[0], got[-1]
        if low is None or high is None or (low == high and abs(low) != math.inf):
            return WRONG_VALUE
        return START_VALUE if got == [max(low, min(x, high)) for x in _SINGLES] else WRONG_VALUE
    return None


def _singles(subject: Subject, depth: int, first: int) -> list[float | None]:
    return [Trial(subject, Case(chain(leaf, depth + 1), first)).score for leaf in _SINGLES]


def _is_stuck(scores: list[float | None], mover: int) -> bool:
    return set(scores) == {-mover * math.inf}


def _one_choice(subject: Subject) -> Diagnosis | None:
    """Of four scores, the mover's best must come up."""
    backwards = set()
    for depth, first in _LEVELS:
        trial = Trial(subject, Case(chain(_CHOICE, depth), first))
        if trial.score == trial.right:
            continue
        if _window_is_spoilt(subject, trial.case):
            return WINDOW
        if len(trial.read) < len(_CHOICE):
            if subject.prunes and _goes_on_when_shut(subject):
                return BACKWARDS_CUT
            # A window turned inside out comes right again one level further down.
            even = [Case(chain(_CHOICE, d), side) for d, side in _LEVELS if d % 2 == 0]
            flipped = subject.prunes and not any(Trial(subject, case).fault for case in even)
            return WINDOW if flipped else EARLY_RETURN
        if trial.score not in (max(_CHOICE), min(_CHOICE)):
            return KEEPS_LAST if trial.score == _CHOICE[-1] else WRONG_VALUE
        backwards.add((depth, first))
    if backwards == {level for level in _LEVELS if level[1] == OPPONENT}:
        return AGENT_FIRST
    if backwards >= {level for level in _LEVELS if level[1] == AGENT}:
        return SWAPPED
    return NO_ALTERNATION if backwards else None


def _goes_on_when_shut(subject: Subject) -> bool:
    """Whether it reads on when handed a window with no room in it."""
    shut = Subject(lambda game, state: subject.function(game, state, 2, 1))
    return len(Trial(shut, Case(_CHOICE)).read) > 1


def _window_is_spoilt(subject: Subject, probe: Case) -> bool:
    """In a probe, every call should get the widest window, and none should close it."""
    recording = subject.record(probe)
    for visit in recording.visits:
        given = (visit.arguments or {}).items()
        names = [name for name, value in given if is_number(value) and abs(value) == math.inf]
        if len(names) == 2 and visit.arguments and not recording.game.is_end(visit.node.state):
            low, high = names[::-1] if names == ["beta", "alpha"] else names
            moments = [visit.arguments]
            if (answer := recording.answer_of(visit)) and answer[1] and visit.node.skipped:
                moments.append(answer[1].variables)
            minimising = not subject.for_mover and recording.game.player(visit.node.state) < 0
            others = low if minimising else high  # the end that this player must leave alone
            if any(at.get(others, moments[0][others]) != moments[0][others] for at in moments):
                return True
            if any(at.get(low, -math.inf) >= at.get(high, math.inf) for at in moments):
                return True
    return False
