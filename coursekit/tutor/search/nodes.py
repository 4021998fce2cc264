"""Finds things in the recording of a search: its first wrong node, and what a node is worth."""

from coursekit.tutor.search.running import Trial
from coursekit.views.tracing.recorder import Node
from coursekit.views.tracing.recording import in_finishing_order
from coursekit.views.tracing.watch import Watched
from gamelib.game import AGENT
from gamelib.solvers.entry import alphabeta


def recorded(trial: Trial) -> Watched:
    """The same run again, recorded."""
    recording = trial.subject.record(trial.case)
    recording.for_mover = recording.for_mover or trial.subject.for_mover
    return recording


def first_wrong(trial: Trial) -> Node | None:
    """The first call to crash, or to return something that is neither the value nor a bound."""
    recording = recorded(trial)
    for node in in_finishing_order(recording.root, lambda each: each.searched):
        if trial.problem:
            if not node.finished:
                return node
        elif node.score is None:
            if node.finished:
                return node
        elif node.score != worth(recording, node):
            view = recording.game.player(node.state) if recording.for_mover else AGENT
            both = view * node.score, view * worth(recording, node)
            alpha, beta = recording.window(node)
            may_be_bound = trial.subject.prunes or node.bound
            if not (may_be_bound and (max(both) <= alpha or min(both) >= beta)):
                return node
    return None


def worth(recording: Watched, node: Node) -> float:
    """What the call for a node should return."""
    view = recording.game.player(node.state) if recording.for_mover else AGENT
    return view * alphabeta(recording.game, node.state).value
