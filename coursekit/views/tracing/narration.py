"""Turns a recording into steps, each with one plain sentence."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from coursekit.views.tracing.calling import is_pair
from coursekit.views.tracing.recorder import Node, Visit
from coursekit.views.tracing.recording import Recording, sure_of
from coursekit.views.tracing.snapshots import Snapshot, snapshot_at, written
from coursekit.wording import action_name, number, who
from gamelib.game import AGENT, CHANCE


@dataclass
class Step:
    """One moment, and the call that it belongs to. `kind` is "enter", "cut", "return" or "stop"."""

    kind: str
    visit: Visit
    sentence: str
    snapshot: Snapshot | None

    @property
    def node(self) -> Node:
        return self.visit.node


def tell(recording: Recording) -> list[Step]:
    """The steps of a search, in the order they happened."""
    once = max(Counter(visit.node for visit in recording.visits).values()) == 1
    steps = list(_steps(recording, recording.visits[0], explain=once))
    if recording.problem:
        steps.append(_stop(recording))
    elif not recording.answer_of(steps[0].visit):  # its code is out of sight, as that of solve is
        sentence = _plain_return(recording, recording.root, recording.result)
        steps.append(Step("return", steps[0].visit, sentence, None))
    return steps


def start_of(recording: Recording, visit: Visit) -> Snapshot | None:
    """The search's own call for a visit, with its arguments. A wrapper or helper may come first."""
    answer = recording.answer_of(visit)
    later = [inner.before for inner in visit.inner[:1]] + [answer[1] if answer else None]
    for codes in ([each.code for each in later if each][:1], recording.loopers):
        for start in visit.starts:
            if start.code in codes:
                return start
    return visit.starts[0] if visit.starts else None


def why_cut(mover: int, best: float, alpha: float, beta: float, view: int = 0) -> str | None:
    """Why the rest of a node's moves do not matter, or None if they still might.

    The scores given are the agent's. With a `view`, they are told as that player's.
    """
    if best == mover * math.inf:
        return f"{who(mover).capitalize()} has found a win, and nothing beats that"
    limit = beta if mover == AGENT else alpha
    if mover * best < mover * limit:
        return None
    if view:
        return (
            f"{who(mover).capitalize()} can get at least {number(view * best)} here. "
            f"{who(-mover).capitalize()} can already hold them to {number(view * limit)}"
        )
    if mover == AGENT:
        return (
            f"The agent can get at least {number(best)} from this branch. "
            f"The opponent can already hold the score to {number(beta)}"
        )
    return (
        f"The opponent can hold this branch to {number(best)}. "
        f"The agent already has {number(alpha)}"
    )


def _steps(recording: Recording, visit: Visit, explain: bool) -> Iterator[Step]:
    """`explain` is false if nodes are entered twice, since a node keeps only its last answer."""
    node = visit.node
    yield Step("enter", visit, _enter_sentence(recording, node), start_of(recording, visit))
    for inner in visit.inner:
        yield from _steps(recording, inner, explain)
    if answer := recording.answer_of(visit):
        result, snapshot = answer
        if not (explain and recording.gives_scores and node.score is not None):
            yield Step("return", visit, _plain_return(recording, node, result), snapshot)
            return
        if node.skipped and recording.game.player(node.state) != CHANCE:
            yield Step("cut", visit, _cut_sentence(recording, node), snapshot)
        yield Step("return", visit, _return_sentence(recording, node, node.score), snapshot)


def _stop(recording: Recording) -> Step:
    assert recording.problem
    visit = recording.visits[0]
    while visit.inner and not recording.answer_of(visit.inner[-1]):
        visit = visit.inner[-1]
    snapshot = snapshot_at(recording.problem.error) or start_of(recording, visit)
    if recording.repeat and recording.repeat.loop and visit.parent:
        visit, snapshot = visit.parent, visit.before
    return Step("stop", visit, str(recording.problem), snapshot)


def _enter_sentence(recording: Recording, node: Node) -> str:
    game = recording.game
    if node.parent is None:
        mover = game.player(node.state)
        turn = "chance decides" if mover == CHANCE else f"{who(mover)} moves"
        turn = "the game is over" if game.is_end(node.state) else turn
        return f"The first call is for the root, where {turn}."
    state = node.parent.state
    move, mover = action_name(game, state, node.action), game.player(state)
    if mover == CHANCE:
        return f"Suppose that chance gives {move}. That needs a new call."
    return f"{who(mover).capitalize()} tries the move {move}. That needs a new call."


def _cut_sentence(recording: Recording, node: Node) -> str:
    mover = recording.game.player(node.state)
    best = mover * max(mover * sure_of(mover, child) for child in node.searched)
    alpha, beta = recording.window(node, proven=True)
    reason = why_cut(mover, best, alpha, beta, mover if recording.for_mover else 0)
    if reason:
        return f"{reason}, so the rest is skipped."
    return "The rest is skipped, but the scores seen so far do not show that this is safe."


def _plain_return(recording: Recording, node: Node, result: Any) -> str:
    returns = f"{'This' if node.parent else 'The first'} call returns {written(result)}."
    return f"The game is over. {returns}" if recording.game.is_end(node.state) else returns


def _return_sentence(recording: Recording, node: Node, score: float) -> str:
    game, view = recording.game, recording.view(node.state)
    mover = game.player(node.state)
    returns = f"{'This call' if node.parent else 'The search'} returns "
    returns += (
        f"a pair, with the score {number(score)}" if is_pair(node.returned) else number(score)
    )
    if node.from_table:
        returns = f"This position was searched before, so it is not searched again. {returns}"
    elif game.is_end(node.state):
        return f"{_game_over(recording, node)} {returns}."
    if node.bound:
        whose = f"{who(mover)}'s true score" if recording.for_mover else "the true value"
        way = "higher" if node.bound * view > 0 else "lower"
        return f"{returns}. That is only a bound: {whose} could be {way}."
    if node.from_table:
        return f"{returns}."
    if not node.searched:
        return f"{returns}, and makes no new call."
    # A leaf that was scored with no call of its own has no value.
    values = [c.value if c.finished or not c.scored else c.span[0] for c in node.searched]
    scores = [view * value for value in values if value is not None]
    if len(scores) < len(values):
        return f"{returns}."
    return f"{_choice(recording, node, scores)} {returns}."


def _game_over(recording: Recording, node: Node) -> str:
    view, score = recording.view(node.state), recording.game.utility(node.state)
    if recording.for_mover:
        turn = f"It would be {who(view)}'s turn, and they score {number(view * score)}."
        return f"The game is over. {turn}"
    if score != recording.utility(node.state):
        return f"The game is over, and the agent has {'won' if score > 0 else 'lost'}."
    return f"The game is over, and the agent scores {number(score)}."


def _choice(recording: Recording, node: Node, scores: list[float]) -> str:
    """What a call made of its children's scores. They are given as its own player sees them."""
    mover, listed = recording.game.player(node.state), ", ".join(map(number, scores))
    if mover == CHANCE:
        if node.skipped:
            return f"Chance decides here, but not every outcome was tried. It found {listed}."
        terms = [
            f"{_fraction(recording.game.probability(node.state, child.action))} × {number(score)}"
            for child, score in zip(node.searched, scores, strict=True)
        ]
        if len(terms) > 6 or math.inf in map(abs, scores):
            terms = []
        average = number(round(recording.average(node, scores), 12))
        working = f"{' + '.join(terms)} = {average}" if terms else average
        return f"Nobody chooses here. The average, by the odds, is {working}."
    name = who(mover)
    if len(scores) == 1 and node.score == scores[0]:
        whom = name if recording.for_mover else "the agent"
        return f"To {whom}, the one move tried is worth {listed}."
    if recording.for_mover:
        picks = ", and they pick the highest" if node.score == max(scores) else ""
        return f"To {name}, the moves tried are worth {listed}{picks}."
    if node.score == (max(scores) if mover == AGENT else min(scores)):
        pick = "highest" if mover == AGENT else "lowest"
        return f"{name.capitalize()} picks the {pick} of {listed}."
    return f"It is {name}'s turn, and the moves tried gave {listed}."


def _fraction(chance: float) -> str:
    near = Fraction(chance).limit_denominator(100)
    return str(near) if math.isclose(near, chance) else number(chance)
