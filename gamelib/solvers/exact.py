"""solve: the exact answer for any game that is small enough.

A game with dice, or one that may repeat, goes to backwards.py. For the rest, two plans
take turns, and the first to finish gives the answer.

  To the end   Alpha-beta with a table of bounds finds the value. Then only the moves that
               keep that value are followed, to count the plies. Good for long, thin games.
  Quick wins   Can either side force a win in 1 ply? In 2? In 3?... Good for wide games
               where the end is near.

Python cannot recurse 10,000 calls deep, so the searches are generators. Read
`score = yield child, self.value(child, ...)` as the call `score = self.value(child, ...)`:
_run makes the call, and keeps the stack in a list.
"""

import math
import sys
import time
from collections.abc import Generator
from contextlib import suppress
from itertools import count
from typing import Any

from gamelib import limits
from gamelib.game import AGENT, Game, GameError, State, TooBig
from gamelib.inputs.adapter import broken, hook, may_repeat, prepare
from gamelib.inputs.determinism import steady, unchanged
from gamelib.inputs.typed import read_limit
from gamelib.solvers.allowance import Allowance, OutOfBudget, seconds_for
from gamelib.solvers.backwards import Repeats, Solution, loop_error, solve_all
from gamelib.solvers.entry import MetChance, without_chance
from gamelib.solvers.size import is_out_of_reach, state_bytes, too_big

Search = Generator[Any, Any, Any]

_TURN = 2_000  # positions that one plan enters before the other has a go
_UNKNOWN = (-math.inf, math.inf)


def solve(game: Any, state: State = None, *, limit: int | None = limits.POSITIONS) -> Solution:
    """Solve a game exactly. The winner hurries and the loser delays.

    With dice, the value is the agent's average score, where a win counts as +1 and a loss as -1.
    """
    game, state = prepare(game, state)
    most = read_limit(limit)
    if is_out_of_reach(game, state, most):
        reason = f"solve needs more than its limit of {most:,} positions."
    else:
        try:
            with unchanged(game, state):
                return solve_within(game, state, most, seconds_for(most))
        except OutOfBudget as stop:
            reason = f"solve stopped {stop}."
    advice = "Try search(game, seconds=1) or mcts(game) for a good guess, or a smaller game."
    if may_repeat(game):
        raise TooBig(f"{reason} {advice}")
    raise too_big(game, state, reason, advice, int(min(most, limits.POSITIONS)))


def solve_within(game: Game, state: State, most: float, seconds: float) -> Solution:
    """solve for a prepared game. Raises OutOfBudget past `most` positions or `seconds`."""
    try:
        if not may_repeat(game):
            with suppress(MetChance):
                return _search(without_chance(steady(game)), state, most, seconds)
        try:
            return solve_all(game, state, most, seconds)[state]
        except OutOfBudget:  # too many positions to list, but a win may be near
            with suppress(MetChance, OutOfBudget, Repeats):
                rules = without_chance(steady(game))
                return _search(rules, state, min(most, 20 * _TURN), seconds / 4)
            raise
    except Repeats as error:
        raise GameError(str(error)) from None
    except TypeError as error:
        if "unhashable" not in str(error):
            raise
        raise broken("a state holds a list; use tuples") from None


def _search(game: Game, state: State, most: float, seconds: float) -> Solution:
    if game.is_end(state):
        score = game.utility(state)
        return Solution(None, score, 0 if score else None)
    solver, deadline, entered = _Solver(game), time.monotonic() + seconds, 0
    turn = int(min(_TURN, most))
    allowance = Allowance(seconds + 1)  # for a turn that is itself too long
    searches = (solver.to_the_end(state), solver.quick_wins(state))
    plans = [_run(state, search, turn, allowance) for search in searches]
    loop = None
    while entered < most and time.monotonic() < deadline:
        plans.append(plans.pop(0))
        try:
            latest = next(plans[-1])
        except StopIteration as finished:
            solution: Solution = finished.value
            return solution
        except Repeats as error:  # there may still be a forced win, so let the other plan look
            if loop:
                break
            loop, most = error, min(most, entered + 50 * _TURN)
            plans.pop()
            continue
        entered += turn
        if seconds < math.inf and entered * state_bytes(latest) > limits.SOLVE_BYTES:
            raise OutOfBudget(f"after {entered:,} positions, before it ran out of memory")
    if loop:
        raise loop
    raise OutOfBudget(f"at its limit, after {entered:,} positions")


class _Solver:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.moves = hook(game, "ordered_actions") or game.actions
        self.key = hook(game, "canonical")
        self.bounds: dict[State, tuple[float, float]] = {}  # the value lies between these
        self.lengths: dict[State, int] = {}
        self.wins: dict[int, dict[State, tuple[float, float]]] = {AGENT: {}, -AGENT: {}}

    def to_the_end(self, state: State) -> Search:
        value = yield from self.value(state, -math.inf, math.inf)
        return Solution(*(yield from self.best_move(state, value)))

    def value(self, state: State, alpha: float, beta: float) -> Search:
        """Alpha-beta for an unfinished state. Outside the window, the result is only a bound."""
        game = self.game
        key = self.key(state) if self.key else state
        low, high = self.bounds.get(key, _UNKNOWN)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        maximising = game.player(state) == AGENT
        best, floor, ceiling = -math.inf if maximising else math.inf, alpha, beta
        for action in self.moves(state):
            child = game.succ(state, action)
            if game.is_end(child):
                score = game.utility(child)
            else:
                score = yield child, self.value(child, floor, ceiling)
            if score > best if maximising else score < best:
                best = score
                if maximising and score > floor:
                    floor = score
                elif not maximising and score < ceiling:
                    ceiling = score
                if floor >= ceiling:
                    break
        self.bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best

    def best_move(self, state: State, value: float) -> Search:
        """Of the moves that keep the value, the winner's shortest or the loser's longest."""
        game = self.game
        mover = game.player(state)
        hurrying = mover * value > 0
        # No child is better for the mover than `value`, so it is enough to ask "as good?".
        window = sorted((value, _just_below(mover * value) * mover))
        best_action, best_plies = None, None
        for action in self.moves(state):
            child = game.succ(state, action)
            if game.is_end(child):
                score = game.utility(child)
            elif mover * value == -math.inf:
                score = value
            else:
                score = yield child, self.value(child, *window)
            if mover * score < mover * value:
                continue
            if value == 0:
                return action, value, None
            plies = 1 if game.is_end(child) else 1 + (yield child, self.length(child, value))
            if best_plies is None or (plies < best_plies if hurrying else plies > best_plies):
                best_action, best_plies = action, plies
        return best_action, value, best_plies

    def length(self, state: State, value: float) -> Search:
        key = self.key(state) if self.key else state
        if key not in self.lengths:
            _, _, self.lengths[key] = yield from self.best_move(state, value)
        return self.lengths[key]

    def quick_wins(self, state: State) -> Search:
        game = self.game
        mover = game.player(state)
        for plies in count(1):  # as a rule the mover wins on an odd ply, the other on an even one
            side = mover if plies % 2 else -mover
            if (yield None, self.wins_within(state, side, plies)):
                break
        if (yield None, self.wins_within(state, side, plies - 1)):
            plies -= 1  # but not always
        for action in self.moves(state):
            # The winner's move must be quick enough, and the loser's must not lose sooner.
            left = plies - 1 if side == mover else plies - 2
            found = yield None, self.wins_within(game.succ(state, action), side, left)
            if bool(found) == (side == mover):
                break
        return Solution(action, side * math.inf, plies)

    def wins_within(self, state: State, side: int, plies: int) -> Search:
        """Whether `side` can force a win in at most this many plies."""
        game = self.game
        if game.is_end(state):
            return game.utility(state) == side * math.inf
        too_few, enough = self.wins[side].get(state, (0, math.inf))
        if plies <= too_few or plies >= enough:
            return plies >= enough
        attacking = game.player(state) == side
        wins = not attacking
        for action in self.moves(state) if plies > 1 else game.actions(state):
            child = game.succ(state, action)
            if plies > 1:
                found = yield None, self.wins_within(child, side, plies - 1)
            else:
                found = game.is_end(child) and game.utility(child) == side * math.inf
            if bool(found) == attacking:
                wins = attacking
                break
        self.wins[side][state] = (too_few, plies) if wins else (plies, enough)
        return wins


def _run(
    start: State, search: Search, turn: int, allowance: Allowance
) -> Generator[State, None, Any]:
    """Make the calls that a search yields, pausing after every `turn` of them.

    A call comes with its state, to catch loops, or with None if its depth is limited anyway.
    """
    stack, line, on_line = [search], [start], {start}
    answer, latest, left = None, start, turn
    while stack:
        try:
            state, call = stack[-1].send(answer)
        except StopIteration as finished:
            answer = finished.value
            stack.pop()
            on_line.discard(line.pop())
            continue
        if state is not None:
            if state in on_line:
                raise loop_error([*line[line.index(state) :], state])
            on_line.add(latest := state)
        stack.append(call)
        line.append(state)
        answer, left = None, left - 1
        if not left % 16:
            allowance.look()
        if not left:
            if len(stack) > limits.GAME_LENGTH:
                raise OutOfBudget(f"in a line of play over {limits.GAME_LENGTH:,} moves long")
            left = turn
            yield latest
    return answer


def _just_below(score: float) -> float:
    """A number a little under score. A wider gap costs time, never correctness."""
    if score == math.inf:
        return sys.float_info.max
    return score - 1 if score - 1 < score else math.nextafter(score, -math.inf)
