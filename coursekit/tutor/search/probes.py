"""Names the cause of a wrong score, from how the search behaves on a few probing trees.

A probe is a line of forced moves with one choice at the bottom. Nothing can rightly be pruned
in it, so it shows what the function does at one level: which score it keeps, with which sign,
and what it starts from.
"""

import math
from dataclasses import replace
from itertools import product

from coursekit.tutor.report import Mistake
from coursekit.tutor.search import replies
from coursekit.tutor.search.running import Case, Subject, Trial, chain, leaves
from gamelib.game import AGENT, OPPONENT
from gamelib.inputs.typed import is_number

CHOICE = (40, 90, 20, 60)
_OTHER_CHOICE = (50, 10, 80, 30)
_LEVELS = list(product(range(4), (AGENT, OPPONENT)))  # (forced moves, who starts)
_SINGLES = (-math.inf, -1e30, -5, 0.5, 5, 1e30, math.inf)


def probe(trial: Trial) -> Mistake | None:
    """The mistake, if a probe shows it."""
    subject = trial.subject
    if _starts_narrow(trial):
        return replies.NARROW_START
    return _one_leaf(subject) or _one_choice(subject)


def _starts_narrow(trial: Trial) -> bool:
    """Whether the root's window shuts out a score of this game."""
    recording = trial.subject.record(trial.case)
    given = recording.visits[0].arguments or {}
    alpha, beta = (given.get(name, math.nan) for name in recording.window_names() or ("", ""))
    if trial.case.real or not (is_number(alpha) and is_number(beta)):
        return False
    scores = [trial.view * leaf for leaf in leaves(trial.case.tree)]

    return bool(-math.inf < alpha >= min(scores) or math.inf > beta <= max(scores))


def _one_leaf(subject: Subject) -> Mistake | None:
    """A lone score must come up unchanged."""
    for depth, first in _LEVELS:
        got = _singles(subject, depth, first)
        if all(score in (leaf, None) for score, leaf in zip(got, _SINGLES, strict=True)):
            continue
        if _window_is_spoilt(subject, Case(chain(5, depth + 1), first)):
            return replies.WINDOW
        if got == [-leaf for leaf in _SINGLES]:
            return replies.SIGN
        if len(Trial(subject, Case(chain(CHOICE, depth), first)).read) < len(CHOICE):
            return _one_choice(subject)
        mover = first * (-1) ** depth
        if _is_stuck(got, mover):
            both = _is_stuck(_singles(subject, 0, -mover), -mover)
            name = (replies.SWAPPED if both else replies.NO_ALTERNATION).name
            return replace(replies.STUCK, name=name)
        low, high = got[0], got[-1]
        if low is None or high is None or (low == high and abs(low) != math.inf):
            return None
        return replies.START_VALUE if got == [max(low, min(x, high)) for x in _SINGLES] else None
    return None


def _singles(subject: Subject, depth: int, first: int) -> list[float | None]:
    return [Trial(subject, Case(chain(leaf, depth + 1), first)).score for leaf in _SINGLES]


def _is_stuck(scores: list[float | None], mover: int) -> bool:
    return set(scores) == {-mover * math.inf}


def _one_choice(subject: Subject) -> Mistake | None:
    """Of four scores, the mover's best must come up."""
    backwards = set()
    for depth, first in _LEVELS:
        trial = Trial(subject, Case(chain(CHOICE, depth), first))
        if trial.score == trial.right:
            continue
        if trial.problem or not trial.read:
            return None
        if _window_is_spoilt(subject, trial.case):
            return replies.WINDOW
        if len(trial.read) < len(CHOICE):
            return _stops_too_soon(subject, first * (-1) ** depth)
        kept = trial.score, Trial(subject, Case(chain(_OTHER_CHOICE, depth), first)).score
        if kept not in ((90, 80), (20, 10)):
            if kept == (60, 30):
                return replies.KEEPS_LAST
            return replies.KEEPS_FIRST if kept == (40, 50) else None
        backwards.add((depth, first))
    if backwards == {level for level in _LEVELS if level[1] == OPPONENT}:
        return replies.AGENT_FIRST
    if backwards >= {level for level in _LEVELS if level[1] == AGENT}:
        return replies.SWAPPED
    movers = {first * (-1) ** depth for depth, first in backwards if first == AGENT}
    if len(movers) == 1 and not subject.for_mover:
        return replies.NO_ALTERNATION
    return replies.SOME_TURNS if backwards else None


def _stops_too_soon(subject: Subject, mover: int) -> Mistake:
    case = Case(CHOICE, mover)
    names = subject.record(case).window_names()
    if not names:
        return replies.EARLY_RETURN
    nudge = f"It may leave the loop early only when `{names[0]} >= {names[1]}`."
    return replace(replies.EARLY_RETURN, nudge=nudge)


def _window_is_spoilt(subject: Subject, case: Case) -> bool:
    """In a probe, every call should get the widest window, and none should close it."""
    recording = subject.record(case)
    if not (names := recording.window_names()):
        return False
    for visit in recording.visits:
        if recording.game.is_end(visit.node.state):
            continue
        moments = [visit.arguments or {}]
        if (answer := recording.answer_of(visit)) and answer[1] and visit.node.skipped:
            moments.append(answer[1].variables)
        windows = [
            (at[names[0]], at[names[1]])
            for at in moments
            if all(is_number(at.get(name)) for name in names)
        ]
        minimising = not subject.for_mover and recording.game.player(visit.node.state) < 0
        others = 0 if minimising else 1  # the end that this player must leave alone
        if any(low >= high for low, high in windows) or len({w[others] for w in windows}) > 1:
            return True
    return False
