"""Tells a search that keeps repeating itself from one that is only big."""

import ast
from collections import Counter
from typing import NamedTuple

from coursekit.guard.budgets import Verdict
from coursekit.reading.source import function_tree
from coursekit.views.tracing.recorder import Node, Visit
from coursekit.wording import action_name
from gamelib.game import Game, State
from gamelib.origin import quote_line

_OFTEN = 10  # times, before it counts as again and again


class Repeat(NamedTuple):
    """The first visit that does something over again. `earlier` is a node in the same state."""

    visit: Visit
    earlier: Node
    loop: str = ""  # the `while` line, if that is what repeats

    def verdict(self, game: Game) -> Verdict:
        node = self.visit.node
        if self.loop and node.parent:
            move = action_name(game, node.parent.state, node.action)
            return Verdict(
                f"#{node.parent.order} tried the move {move} again and again, until it was "
                "stopped. Does this loop never end? What should change, to make it stop?",
                self.loop,
            )
        why = (
            f"#{node.order} is the same position as #{self.earlier.order}, which is still waiting "
            "for its answer. The search came back to it again and again, until it was stopped."
        )
        if not game.may_repeat:
            why += " Should a position come round again? check_game(game) can tell you more."
        return Verdict(why, "")


def find_repeat(visits: list[Visit]) -> Repeat | None:
    """Where a search that had to be stopped began to repeat itself, if it did."""
    stack = [visits[-1]]
    while stack[-1].parent:
        stack.append(stack[-1].parent)
    stack.reverse()
    return _going_round(stack) or _stuck_in_a_loop(stack)


def cut_after(visits: list[Visit], last: Visit) -> list[Visit]:
    """The visits as they stood when `last` had just begun."""
    last.inner, last.returns = [], []
    if not any(visit.node is last.node for visit in visits[: visits.index(last)]):
        last.node.children = {}
    visit = last
    while parent := visit.parent:
        del parent.inner[parent.inner.index(visit) + 1 :]
        visit = parent
    return visits[: visits.index(last) + 1]


def _going_round(stack: list[Visit]) -> Repeat | None:
    if any(visit.parent and visit.node.parent is not visit.parent.node for visit in stack):
        return None  # it makes its moves from the wrong state: the game is not what goes round
    times = Counter(visit.node.state for visit in stack)
    first: dict[State, Node] = {}
    for visit in stack:
        earlier = first.setdefault(visit.node.state, visit.node)
        if earlier is not visit.node and times[earlier.state] >= _OFTEN:
            return Repeat(visit, earlier)
    return None


def _stuck_in_a_loop(stack: list[Visit]) -> Repeat | None:
    for visit in reversed(stack):
        for node, times in Counter(inner.node for inner in visit.inner).items():
            if times < _OFTEN:
                continue
            first, second, *_ = (inner for inner in visit.inner if inner.node is node)
            if not first.before or not (tree := function_tree(first.before.code)):
                continue
            loops = [part for part in ast.walk(tree) if isinstance(part, ast.While)]
            for loop in reversed(loops):
                if loop.lineno <= first.before.line <= (loop.end_lineno or 0):
                    return Repeat(second, node, quote_line(first.before.code, loop.lineno))
    return None
