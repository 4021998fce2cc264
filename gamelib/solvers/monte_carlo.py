"""mcts: Monte Carlo tree search. Play many random games, and look harder where they go well."""

import math
import random
import time
from collections.abc import Callable
from typing import Any

from gamelib import limits
from gamelib.game import CHANCE, Action, Game, GameError, State, TooBig
from gamelib.inputs.adapter import has_chance, may_repeat, odds, prepare, roll, rule_of, unwrapped
from gamelib.inputs.determinism import changes_its_mind, steady
from gamelib.inputs.side_effects import leaving_no_trace
from gamelib.inputs.typed import plain, read_limit, whole_number
from gamelib.solvers.allowance import Allowance, OutOfBudget
from gamelib.solvers.entry import Choice, for_averages
from gamelib.solvers.quick_four import is_plain_four, random_game
from gamelib.solvers.size import count_nodes
from gamelib.solvers.textbook import points
from gamelib.wording import brief

EXPLORATION = 1.4  # for scores from -1 to +1; it grows with the spread of the scores seen
MOST_SIMULATIONS = limits.POSITIONS // 5


class SampledNode:
    """A position in the Monte Carlo tree. `total` adds up the agent's scores."""

    def __init__(self, game: Game, state: State, action: Action = None) -> None:
        self.state, self.action = state, action
        self.children: list[SampledNode] = []
        self.untried: list[Action] | None = None
        self.visits, self.total = 0, 0.0
        self.mean = self.sqrt_visits = 0.0  # kept ready, since each sister's visit needs them
        self.proven = game.utility(state) if game.is_end(state) else None  # the exact value

    @property
    def average(self) -> float:
        """The agent's score as far as is known."""
        return self.total / self.visits if self.proven is None else points(self.proven)


def mcts(
    game: Any,
    state: State = None,
    *,
    simulations: int = 1000,
    seed: Any = None,
    limit: int | None = MOST_SIMULATIONS,
) -> Choice:
    """The action that did best, and its average score for the agent."""
    game, state = prepare(game, state)
    simulations = read_simulations(simulations, limit)
    seconds = limits.SAMPLING_SECONDS if read_limit(limit) <= MOST_SIMULATIONS else math.inf
    root = grow(game, state, simulations, dice(seed).random, seconds=seconds)
    if not root.children or game.player(state) is CHANCE:
        return Choice(None, root.average)
    best = best_child(game, root)
    return Choice(best.action, best.average)


def read_simulations(simulations: Any, limit: int | None = MOST_SIMULATIONS) -> int:
    """A number of simulations that fits in memory."""
    number = whole_number(simulations, "The number of simulations", "simulations=1000", least=1)
    if number > (most := read_limit(limit)):
        raise TooBig(f"{number:,} simulations is past the limit of {most:,}. Try 10000.")
    return number


def dice(seed: Any) -> Any:
    """Dice of their own for a seed. With no seed, Python's shared dice, which tournaments seed."""
    seed = plain(seed)
    if seed is not None and not isinstance(seed, int | float | str):
        raise GameError(f"A seed is a number, not {brief(seed)}. Try seed=1.")
    return random if seed is None else random.Random(seed)


def grow(
    game: Game,
    state: State,
    simulations: int,
    draw: Callable[[], float],
    deadline: float = math.inf,
    seconds: float = limits.SAMPLING_SECONDS,
) -> SampledNode:
    """Grow the tree by one node for each simulation, or until `deadline`.

    With no deadline, a job that would take over `seconds` of CPU time is refused.
    """
    game, allowance = steady(game), Allowance(seconds)
    if has_chance(game):
        game = for_averages(game)
    root = SampledNode(game, state)
    low, high = math.inf, -math.inf
    play: Any = random_game if is_plain_four(game) else playout
    for _ in range(simulations):
        node, line = root, [root]
        exploration = EXPLORATION * ((high - low) / 2 or 1)
        while node.proven is None and (node.visits or node is root):  # 1. select, and 2. expand
            if (mover := game.player(node.state)) is CHANCE:
                node = _rolled(game, node, draw)
            elif node.untried == []:
                node = _most_promising(mover, node, exploration)
            else:
                node = _expand(game, node, draw)
            line.append(node)
        if node.proven is None:  # 3. play out
            score = points(play(game, node.state, draw))
        else:
            score = points(node.proven)
            _prove(game, line)
        if not low <= score <= high:
            low, high = min(low, score), max(high, score)
        for node in line:  # 4. pass the score up
            node.visits += 1
            node.total += score
            node.mean, node.sqrt_visits = node.total / node.visits, math.sqrt(node.visits)
        if root.proven is not None or (now := time.monotonic()) > deadline:
            break
        if now > allowance.next_look and deadline == math.inf:
            _keep_pace(game, root, simulations, allowance)
    return root


def _keep_pace(game: Game, root: SampledNode, simulations: int, allowance: Allowance) -> None:
    """After a second, the pace so far says whether the rest would take too long."""
    try:
        allowance.look()
        needed = allowance.used * simulations / root.visits
        if allowance.used < 1 or needed <= allowance.seconds:
            return
        with leaving_no_trace(unwrapped(game)):
            if count_nodes(game, root.state, {}, 25_000, 0.5):  # a proof may cut the job short
                allowance.seconds = math.inf
                return
        reason = f"{simulations:,} simulations would take about {needed:,.0f} seconds in this game"
        reason += " (limit=None lets mcts go on)"
    except OutOfBudget as stop:
        reason = f"mcts stopped {stop}"
    fewer = 10 ** int(math.log10(root.visits))
    raise TooBig(f"{reason}. Try simulations={fewer}.")


def best_child(game: Game, node: SampledNode) -> SampledNode:
    """A proven win if there is one, and otherwise the most visited move not proven to lose."""
    mover = game.player(node.state)
    if mover is CHANCE:
        return max(node.children, key=lambda child: child.visits)
    if node.proven is not None:
        keeping = [child for child in node.children if child.proven == node.proven]
        return max(keeping, key=lambda child: child.visits)  # a slower loss took more visits
    hopeful = [child for child in node.children if child.proven != -mover * math.inf]
    return max(hopeful or node.children, key=lambda child: (child.visits, mover * child.average))


def _expand(game: Game, node: SampledNode, draw: Callable[[], float]) -> SampledNode:
    if node.untried is None:
        node.untried = list(game.actions(node.state))
        if not node.untried:  # it was not an end state when the node was made
            raise changes_its_mind()
    action = node.untried.pop(int(draw() * len(node.untried)))
    node.children.append(SampledNode(game, game.succ(node.state, action), action))
    return node.children[-1]


def _rolled(game: Game, node: SampledNode, draw: Callable[[], float]) -> SampledNode:
    """The child that the die picks. It is new if the die has not shown this before."""
    outcome = roll(game, node.state, draw)
    for child in node.children:
        if child.action == outcome:
            return child
    node.children.append(SampledNode(game, game.succ(node.state, outcome), outcome))
    return node.children[-1]


def _most_promising(mover: int, node: SampledNode, exploration: float) -> SampledNode:
    curiosity = exploration * math.sqrt(math.log(node.visits))
    best, best_score = node.children[0], -math.inf
    for child in node.children:
        if child.proven is None:
            score = mover * child.mean + curiosity / child.sqrt_visits
        else:
            score = mover * child.proven  # nothing more to learn here
        if score > best_score:
            best, best_score = child, score
    return best


def playout(game: Game, state: State, draw: Callable[[], float]) -> float:
    """The agent's score after one random game."""
    legal, succ = game.actions, game.succ
    loaded = rule_of(unwrapped(game), "probability")  # a fair die is like any random move
    for _ in range(limits.MATCH_LENGTH):
        actions = legal(state)
        if not actions:
            return game.utility(state)
        if loaded and game.player(state) is CHANCE:
            state = succ(state, roll(game, state, draw))
        else:
            state = succ(state, actions[int(draw() * len(actions))])
    if may_repeat(game):
        return 0
    raise TooBig(
        f"A random game went on for {limits.MATCH_LENGTH:,} moves, so this game may never end. "
        "Try check_game(game), or search(game, seconds=1). If positions are meant to come round "
        "again, put the line `may_repeat = True` in your class."
    )


def _prove(game: Game, line: list[SampledNode]) -> None:
    """A node's value is exact once it has a winning move, or all its moves are exact."""
    for node in reversed(line[:-1]):
        mover = game.player(node.state)
        if mover is CHANCE:
            exact = [child for child in node.children if child.proven is not None]
            shares = [(p, [c for c in exact if c.action == a]) for a, p in odds(game, node.state)]
            if any(p and not found for p, found in shares):
                return
            node.proven = sum(p * found[0].average for p, found in shares if p)
            continue
        known = [mover * child.proven for child in node.children if child.proven is not None]
        if math.inf not in known and (node.untried or len(known) < len(node.children)):
            return
        node.proven = mover * max(known)
