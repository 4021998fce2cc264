"""Works out what a recorded search did: its order, values, bounds, table hits and cuts."""

import math
from collections import Counter
from functools import partial
from typing import Any

from coursekit.guard.attempts import Outcome, Problem, attempt, safely
from coursekit.guard.boundary import Runaway
from coursekit.guard.budgets import read_allowance
from coursekit.reading.unfinished import find_gap
from coursekit.views.tracing.bounds import Path, window
from coursekit.views.tracing.calling import caller, is_pair, score_in, undecorated
from coursekit.views.tracing.endless import cut_after, find_repeat
from coursekit.views.tracing.recorder import Full, Node, Spy, Visit
from coursekit.views.tracing.sifting import real_visits
from coursekit.views.tracing.snapshots import Snapshot
from gamelib import limits
from gamelib.game import AGENT, CHANCE, OPPONENT, State, TooBig
from gamelib.inputs.adapter import as_game, odds, prepare, unwrapped
from gamelib.inputs.typed import is_number, read_limit
from gamelib.solvers.size import too_big
from gamelib.solvers.textbook import points

UNKNOWN = (-math.inf, math.inf)


class Recording:
    """One run of a search function.

    `visited` counts the positions it entered, the root included, and `leaves` the end states
    it scored. `result` is what it returned; if it did not finish, `problem` says why.
    A search that repeats itself without end is kept only as far as its first `repeat`.
    With `is_test`, it has the budget of an answer on one test.
    """

    def __init__(
        self,
        function: Any,
        game: Any,
        state: State = None,
        limit: int | None = limits.WATCHED,
        seconds: float | None = None,
        in_writing: bool = False,
        is_test: bool = False,
    ) -> None:
        search = caller(function)
        self.game, state = safely(prepare, game, state)
        self.name: str = getattr(undecorated(function), "__name__", "the function")
        most = read_limit(limit)
        spy = Spy(as_game(unwrapped(self.game)), state, most, in_writing)
        allowed = math.inf if most > limits.WATCHED and seconds is None else read_allowance(seconds)
        search = partial(search, seconds=None if is_test else allowed)
        try:
            outcome = attempt(lambda: spy.run(search))
        except Full:
            outcome = None
        self.visits, self.repeat = real_visits(spy), None
        error = outcome.problem.error if outcome and outcome.problem else None
        if outcome is None or isinstance(error, TooBig | Runaway | RecursionError):
            self.repeat = find_repeat(self.visits)
        if self.repeat:
            self.visits = cut_after(self.visits, self.repeat.visit)
            outcome = Outcome(problem=Problem(RecursionError()))  # put into words by _read
        elif isinstance(error, TooBig):
            raise error
        if outcome is None:
            reason = f"This search enters more than {most:,} positions, too many to record."
            advice = "Start from a later position, or watch a search that prunes."
            raise too_big(self.game, state, reason, advice, int(most))
        self.result, self.problem, self.printed = outcome.value, outcome.problem, outcome.printed
        self.root, self.used_game = spy.root, spy.touched
        if gap := find_gap(function):
            self.problem = Problem(
                NotImplementedError(f"Not yet: there is a ... to fill in.\n{gap}")
            )
        self.nodes, self.visited, self.leaves = [self.root], 1, 0
        self.for_mover = self.gives_scores = self._in_points = False
        # Reading the recording asks the game again, and its rules may be what went wrong.
        self.broken_rules = attempt(lambda: self._read(spy, function)).problem
        self.problem = self.problem or self.broken_rules

    def _read(self, spy: Spy, function: Any) -> None:
        self.loopers = spy.loopers
        self.nodes = self._number_nodes()  # those entered, in order
        if self.repeat:
            self.problem = Problem(Runaway(self.repeat.verdict(self.game)))
        self._read_results()
        self._find_table_hits()
        self._read_scores()
        self._find_bounds()
        counted = {visit.node for visit in self.visits}
        # A decorator that answers from its table has not let the call through.
        wrapper = undecorated(function) is not function and getattr(function, "__code__", None)
        entries = [v.node for v in self.visits if [code for code, *_ in v.returns] != [wrapper]]
        entries += [node for node in self.nodes if node not in counted]
        self.visited = len(entries)
        self.leaves = sum(node.scored for node in entries)

    def answer_of(self, visit: Visit) -> tuple[Any, Snapshot | None] | None:
        """What the search itself returned from a visit, leaving its helpers aside."""
        for code, result, _ in visit.returns:
            if code in self.loopers and score_in(result) is not None:
                return [each for each in visit.returns if each[0] is code][-1][1:]  # it may deepen
        if visit.returns and visit.opener in (None, visit.returns[-1][0]):
            unfinished = visit.parent is None and self.problem and self.result is None
            return None if unfinished else visit.returns[-1][1:]
        return None

    @property
    def circle(self) -> Node | None:
        """The node that the search kept coming back to, if it went round."""
        return self.repeat.earlier if self.repeat and not self.repeat.loop else None

    def view(self, state: State) -> int:
        """Whose scores the function works with in a state."""
        return OPPONENT if self.for_mover and self.game.player(state) == OPPONENT else AGENT

    def utility(self, state: State) -> float:
        """The agent's score at an end, with a win as +1 if the function counts it so."""
        score = self.game.utility(state)
        return points(score) if self._in_points else score

    def window(
        self, node: Node, counting_it: bool = False, proven: bool = False
    ) -> tuple[float, float]:
        """What the agent, and the opponent, could already get elsewhere on entering node.

        With `counting_it`, the same just after node has answered. With `proven`, it goes by the
        leaves that were read, and not by what the calls returned.
        """
        levels, below = [], node
        while (parent := below.parent) and (mover := self.game.player(parent.state)) != CHANCE:
            earlier = [c for c in parent.searched if c is not below and c.order < below.order]
            if counting_it and below is node:
                earlier.append(node)
            values = [sure_of(mover, child) if proven else child.value for child in earlier]
            levels.append((mover, [value for value in values if value is not None], ()))
            below = parent
        (alpha, _), (beta, _) = window(levels)
        return alpha, beta

    def window_names(self) -> tuple[str, str] | None:
        """What the search calls alpha and beta, if it has them."""
        for visit in self.visits:
            given = visit.arguments or {}
            if is_number(given.get("alpha")) and is_number(given.get("beta")):
                return "alpha", "beta"
            ends = {v: name for name, v in given.items() if is_number(v) and abs(v) == math.inf}
            if len(ends) == 2:
                return ends[-math.inf], ends[math.inf]
        return None

    def node_at(self, path: Path) -> Node | None:
        node: Node | None = self.root
        for action in path:
            node = node.children.get(repr(action)) if node else None
        return node

    def _number_nodes(self) -> list[Node]:
        entered = [visit.node for visit in self.visits]
        made, game = _all_nodes(self.root), self.game
        if len(entered) == 1 or not any(game.is_end(node.state) for node in entered):
            # It scores leaves without calling itself on them, or does not recurse at all.
            flat = len(entered) == 1
            entered += [node for node in made if node.scored or (flat and node.asked)]
            place = {node: index for index, node in enumerate(made)}
            entered.sort(key=place.__getitem__)
        nodes: list[Node] = []
        for last in entered:
            line, node = [], last
            while node and not node.order:
                line.append(node)
                node = node.parent  # type: ignore[assignment]
            for node in reversed(line):
                nodes.append(node)
                node.order = len(nodes)
        return nodes

    def _read_results(self) -> None:
        for visit in self.visits:
            if answer := self.answer_of(visit):
                visit.node.finished, visit.node.returned = True, answer[0]
        if not self.root.finished and not self.problem:
            self.root.finished, self.root.returned = True, self.result
        results = [node.returned for node in self.nodes]
        backwards = any(is_pair(r) and is_number(r[0]) and r[1] is None for r in results)
        for node in self.nodes:
            result = node.returned
            node.score = score_in(result[::-1] if backwards and is_pair(result) else result)

    def _find_table_hits(self) -> None:
        """A hit is a state that was answered earlier and is not looked into again."""
        worked = [node for node in self.nodes if node.children or node.scored]
        never_twice = max(Counter(node.state for node in worked).values(), default=1) == 1
        remembers = never_twice or not any(map(_was_cut_after_making, worked))
        # A search that stops at some depth also leaves alone states that it never works out.
        states = {node.state for node in worked}
        guesses = any(node.finished and node.state not in states for node in self.nodes)
        answered: dict[State, list[Node]] = {}
        for node in _in_finishing_order(self.root):
            earlier = answered.get(node.state)
            if node.children or node.scored:
                answered.setdefault(node.state, []).append(node)
            elif earlier and node.order:
                agrees = node.score in [each.score for each in earlier]
                node.from_table = node.finished and (agrees or not guesses)
            elif earlier and node.parent and (node.made_late or remembers):
                node.from_table = node.parent.finished or not self.problem
                node.score = earlier[-1].score if node.from_table else None

    def _read_scores(self) -> None:
        """Find out whether its numbers are scores of the game, and if so whose."""
        game = self.game
        ends = [node for node in self.nodes if node.finished and game.is_end(node.state)]
        self._in_points = any(
            node.score in (1, -1) and abs(game.utility(node.state)) == math.inf for node in ends
        )
        has_dice = any(game.player(node.state) == CHANCE for node in self.nodes)
        self.for_mover = not has_dice and self._scores_are_for_the_mover()
        # False for a function that counts nodes, say.
        self.gives_scores = all(
            node.from_table or (node.scored and node.score in (worth, -worth))
            for node in ends
            for worth in [self.utility(node.state)]
        )
        if not any(node.scored for node in self.nodes):  # it may stop early, and guess
            self.gives_scores = self.gives_scores and any(map(self._is_a_choice, self.nodes))
        self.for_mover = self.for_mover and (self.gives_scores or any(n.scored for n in ends))

    def _is_a_choice(self, node: Node) -> bool:
        below = [child.score for child in node.searched if child.score is not None]
        return len(below) > 1 and node.score in (max(below), min(below), -min(below))

    def _scores_are_for_the_mover(self) -> bool:
        """Whether the function is in negamax style. Each node that can tell has a vote."""
        votes = 0
        for node in self.nodes:
            if node.score is None:
                continue
            mover = self.game.player(node.state)
            below = [child.score for child in node.searched if child.score is not None]
            if node.scored:
                utility = self.utility(node.state)
                votes += int(node.score == mover * utility) - int(node.score == utility)
            elif below:
                best = max(below) if mover == AGENT else min(below)
                votes += int(node.score == -min(below)) - int(node.score == best)
        return votes > 0

    def _find_bounds(self) -> None:
        """Carry up, for each node, the range that the leaves it read leave open."""
        known: dict[State, tuple[float, float]] = {}
        for node in _in_finishing_order(self.root):
            if not (node.order or node.from_table):
                continue
            if node.score is not None:
                node.value = node.score * self.view(node.state)
            if node.finished and (used := [child.action for child in node.searched]):
                node.skipped = [a for a in self.game.actions(node.state) if a not in used]
            earlier = known.get(node.state, UNKNOWN)
            low, high = node.span = earlier if node.from_table else self._span(node)
            known[node.state] = max(low, earlier[0]), min(high, earlier[1])
            if (
                node.value is None
                or not self.gives_scores
                or self.game.player(node.state) == CHANCE
            ):
                continue
            if low < high:
                node.bound = 1 if node.value <= low else -1 if node.value >= high else 0
            elif node.children and not math.isclose(node.value, low):
                alpha, beta = self.window(node)  # fail-hard code returns the window's edge
                node.bound = -1 if low < alpha == node.value else int(low > beta == node.value)

    def _span(self, node: Node) -> tuple[float, float]:
        searched, mover = node.searched, self.game.player(node.state)
        if not searched:
            score = self.utility(node.state) if node.scored else node.value
            return UNKNOWN if score is None else (score, score)
        spans = [child.span for child in searched]
        if node.skipped or not node.finished:
            spans.append(UNKNOWN)
        if mover != CHANCE:
            pick = max if mover == AGENT else min
            return pick(low for low, _ in spans), pick(high for _, high in spans)
        if any(low < high for low, high in spans):
            return UNKNOWN
        average = self.average(node, [low for low, _ in spans])
        return average, average

    def average(self, node: Node, scores: list[float]) -> float:
        """The scores of a chance node's searched children, weighed by how likely each is."""
        chances = {repr(outcome): chance for outcome, chance in odds(self.game, node.state)}
        pairs = zip(node.searched, scores, strict=True)
        return sum(chances.get(repr(child.action), 0) * points(score) for child, score in pairs)


def sure_of(mover: int, child: Node) -> float:
    """The agent's score that a player can be sure of, by moving to a child."""
    return child.span[0] if mover == AGENT else child.span[1]


def _was_cut_after_making(node: Node) -> bool:
    """Whether it made a child ahead of time and then never entered it, as eager lists do."""
    return any(not child.order and not child.made_late for child in node.children.values())


def _all_nodes(root: Node) -> list[Node]:
    nodes, stack = [], [root]
    while stack:
        nodes.append(stack.pop())
        stack.extend(reversed(nodes[-1].children.values()))
    return nodes


def _in_finishing_order(root: Node) -> list[Node]:
    nodes, stack = [], [root]
    while stack:
        nodes.append(stack.pop())
        children = list(nodes[-1].children.values())
        entered = iter(sorted((child for child in children if child.order), key=lambda c: c.order))
        stack.extend(next(entered) if child.order else child for child in children)
    return nodes[::-1]
