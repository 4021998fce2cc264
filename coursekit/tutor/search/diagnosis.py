"""Names the mistake in a search function, but only once a further run or its source confirms it."""

import inspect
import math
import re
from dataclasses import replace
from functools import partial
from typing import Any

from coursekit.reading.reach import instructions, learners_functions
from coursekit.tutor.report import Mistake
from coursekit.tutor.search import replies
from coursekit.tutor.search.nodes import first_wrong, recorded
from coursekit.tutor.search.probes import CHOICE, probe
from coursekit.tutor.search.running import Case, Subject, Trial
from coursekit.views.tracing.calling import is_pair, score_in, undecorated
from gamelib.game import AGENT, OPPONENT
from gamelib.inputs.typed import is_number

_SIDES = (AGENT, OPPONENT)


def diagnose(trial: Trial) -> Mistake | None:
    """The mistake behind a failed trial, or None if no cause can be confirmed."""
    if trial.problem and trial.problem.kind == "runaway":
        return None
    if found := _turn_flag(trial):
        return found
    if not recorded(trial).used_game:
        return None if trial.problem else replies.NEVER_ASKS
    if _never_scores(trial):
        return replies.NO_BASE_CASE
    if trial.went_past_end and _drops_the_score(trial.subject):
        return replies.LEAF_RETURN
    if trial.problem:
        return _crash(trial)
    if found := _other_shape(trial.subject) or _table(trial):
        return found
    if trial.fault == "shape":
        return _broken_answer(trial)
    return _wrong_action(trial) if trial.fault == "action" else _wrong_score(trial)


def _turn_flag(trial: Trial) -> Mistake | None:
    """A default that says whose turn it is. Confirmed by giving the other."""
    function = trial.subject.function
    is_opponents = trial.game.player(trial.state) == OPPONENT
    if not (is_opponents and inspect.isfunction(inner := undecorated(function))):
        return None
    for parameter in list(inspect.signature(inner).parameters.values())[2:]:
        name, default = parameter.name, parameter.default
        for other in (not default, -default) if default in (True, False, -1) else ():
            subject = replace(trial.subject, function=partial(function, **{name: other}))
            if not Trial(subject, trial.case).fault:
                nudge = replies.TURN_FLAG.nudge.format(name, default)
                return replace(replies.TURN_FLAG, nudge=nudge)
    return None


def _is_unsearched(trial: Trial, node: Any) -> bool:
    """Whether it answered for an unfinished game without making a move."""
    return node.finished and not node.children and not trial.game.is_end(node.state)


def _never_scores(trial: Trial) -> bool:
    """Whether it never asks if the game is over, and has no line that could read a score."""
    codes = [function.__code__ for function in learners_functions(trial.subject.function)]
    names = {str(step.argval) for code in codes for _, step in instructions(code)}
    return trial.blind and "succ" in names and not any("util" in name for name in names)


def _drops_the_score(subject: Subject) -> bool:
    runs = [subject.record(Case((7,), first)) for first in _SIDES]
    return any(abs(node.score or 0) != 7 for run in runs for node in run.nodes if node.scored)


def _at_leaves(subject: Subject, case: Case) -> list[Any]:
    """What it returns for the finished games."""
    run = subject.record(case)
    return [node.returned for node in run.nodes if node.finished and run.game.is_end(node.state)]


def _crash(trial: Trial) -> Mistake | None:
    """A crash is put into words elsewhere. This adds a cause only if it lies further back."""
    assert trial.problem
    error = trial.problem.error
    returned = [node.returned for node in recorded(trial).nodes if node.finished]
    if isinstance(error, TypeError) and any(each is None for each in returned):
        return replies.MISSING_RETURN
    at_leaves = _at_leaves(trial.subject, trial.case)
    if any(is_pair(r) and is_number(r[0]) and r[1] is None for r in at_leaves):
        return replies.BACKWARDS_PAIR
    if isinstance(error, TypeError) and returned and re.search("'tuple'|unpack", str(error)):
        return replies.MIXED_UP
    return None


def _broken_answer(trial: Trial) -> Mistake:
    returned = [node.returned for node in recorded(trial).nodes if node.finished]
    if any(each is None for each in returned):
        return replies.MISSING_RETURN
    if is_pair(trial.result) and is_pair(trial.result[1]):
        all_pairs = all(map(is_pair, returned))
        return replies.PAIR_AS_SCORE if all_pairs else replies.RETURN_SHAPE
    return replies.ONLY_A_SCORE if is_number(trial.result) else replies.NOT_A_SCORE


def _other_shape(subject: Subject) -> Mistake | None:
    """Whether it returns (score, action), or only the action."""
    results = [Trial(subject, Case(tree)).result for tree in (CHOICE, (10, 30, 70))]
    if all(map(is_number, results)):
        return replies.ONLY_AN_ACTION if results == [2, 3] else None
    parts = [part for result in results if is_pair(result) for part in result]
    backwards = all(map(is_number, parts)) and parts == [90, 2, 70, 3]
    return replies.BACKWARDS_PAIR if backwards else None


def _table(trial: Trial) -> Mistake | None:
    """Confirmed if the fault goes away once no two lines reach the same state."""
    nodes = recorded(trial).nodes
    hits = [child for node in nodes for child in node.children.values() if child.from_table]
    if not hits or Trial(trial.subject, replace(trial.case, shared=False)).fault == trial.fault:
        return None
    for hit in hits:
        first = next((node for node in nodes if node.state == hit.state and node.children), None)
        if first and first.bound and first.score == hit.score:
            return replies.STALE_TABLE
    return replies.WRONG_FROM_TABLE


def _is_lost(trial: Trial) -> bool:
    return bool(trial.right == -trial.game.player(trial.state) * math.inf)


def _keeps_no_action(subject: Subject) -> Mistake | None:
    result = Trial(subject, Case(CHOICE)).result
    return replies.NONE_FOR_ACTION if is_pair(result) and result[0] is None else None


def _wrong_action(trial: Trial) -> Mistake:
    subject = trial.subject
    if found := _keeps_no_action(subject):
        return found
    plain = [CHOICE, ((40,), (90,), (20,)), ((20,), (40,), (90,))]
    if any(Trial(subject, Case(tree, first)).fault for tree in plain for first in _SIDES):
        return replies.WRONG_ACTION
    if trial.result[0] is None:
        return replies.NO_ACTION if _is_lost(trial) else replies.NONE_FOR_ACTION
    chosen = recorded(trial).node_at((trial.result[0],))
    tied = chosen and chosen.bound and chosen.value == trial.right
    return replies.BOUND_TIE if tied else replies.WRONG_ACTION


def _wrong_score(trial: Trial) -> Mistake | None:
    recording, node = recorded(trial), first_wrong(trial)
    window = recording.window_names()
    if node and node.score is None:
        return _broken_answer(trial) if node.returned is None else replies.NOT_A_SCORE
    if node and _is_unsearched(trial, node) and not window:
        return replies.NO_MOVES_TRIED
    if node and trial.game.is_end(node.state):
        sevens = [score_in(result) for result in _at_leaves(trial.subject, Case((7,)))]
        if any(score not in (7, -7) for score in sevens):
            return replies.LEAF_VALUE
        if abs(node.score or 0) == abs(trial.game.utility(node.state)):
            return replies.SIGN
    found = probe(trial)
    if found == replies.START_VALUE and node and node.value in [c.value for c in node.searched]:
        found = None  # that is another mistake, which this game does not show
    if found == replies.KEEPS_LAST:  # it may take each move for its first, having kept none
        return _keeps_no_action(trial.subject) or found
    if found or not node:
        return found
    if _is_unsearched(trial, node):
        return replies.NO_MOVES_TRIED
    if window and any(each.skipped for each in recording.nodes):
        return replies.WINDOW
    return replies.EARLY_RETURN if node.skipped else None
