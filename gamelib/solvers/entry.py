"""The way in to the solvers: check the game, choose the start, and keep to a limit."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from gamelib import limits
from gamelib.game import (
    AGENT,
    OPPONENT,
    Action,
    Game,
    GameError,
    State,
    Wrapper,
    brief,
    broken,
    game_and_state,
    is_number,
    is_ours,
    unwrapped,
)
from gamelib.games.reading import plain, whole_number
from gamelib.solvers import textbook
from gamelib.solvers.size import too_big


class Choice(NamedTuple):
    """What a solver chose, and what that is worth."""

    action: Action
    value: float


class OutOfBudget(Exception):
    """Unwinds a search that has used up its positions or its time."""


class _Careful(Wrapper):
    """Turns a slip in a learner's rules into an error, so that it cannot become a wrong answer."""

    def player(self, state: State) -> int:
        player: int = self.inner.player(state)
        if player not in (AGENT, OPPONENT):
            raise broken(f"player gave {brief(player)}, not +1 or -1")
        return player

    def actions(self, state: State) -> Sequence[Action]:
        if self.is_end(state):
            return []
        given = plain(self.inner.actions(state))
        actions = [] if given is None else list(given)
        if not actions:
            raise broken(f"{brief(state)} is not an end state, but it has no actions")
        return actions

    def succ(self, state: State, action: Action) -> State:
        child = self.inner.succ(state, action)
        if child is None or isinstance(child, list | dict | set):
            raise broken(f"succ gave {brief(child)}, which cannot be a state")
        return child

    def utility(self, state: State) -> float:
        score: float = plain(self.inner.utility(state))
        if not is_number(score):
            raise broken(f"utility gave {brief(score)}, which is not a number")
        return score


class _Limited(Wrapper):
    """Counts the positions made, and checks for negamax that the turn always passes."""

    def __init__(self, inner: Game, limit: float, must_alternate: bool) -> None:
        super().__init__(inner)
        left, make, player = limit - 1, inner.succ, inner.player

        def succ(state: State, action: Action) -> State:  # a closure: this is the hot path
            nonlocal left
            left -= 1
            if left < 0:
                raise OutOfBudget
            child = make(state, action)
            if must_alternate and player(child) == player(state):
                raise GameError(
                    "Negamax needs the players to take turns, but the same player moves again "
                    f"after {brief(action)} from {brief(state)}. Use minimax, alphabeta or solve."
                )
            return child

        self.succ = succ  # type: ignore[method-assign]


def prepare(game: Any, state: State = None) -> tuple[Game, State]:
    """The game and state that a solver can rely on."""
    game, state = game_and_state(game, state)
    trusted = is_ours(unwrapped(game)) or isinstance(game, _Careful)
    return (game if trusted else _Careful(game)), state


def read_limit(limit: Any) -> float:
    """A limit on positions as a number. None lifts it."""
    if limit is None or limit == math.inf:
        return math.inf
    return whole_number(limit, "The limit", "limit=100000, or limit=None for no limit", least=1)


class Solver(Protocol):
    """A textbook algorithm with its way in."""

    def __call__(self, game: Any, state: State = None, *, limit: int | None = ...) -> Choice: ...


def _public(body: Any, must_alternate: bool = False) -> Solver:
    def solver(game: Any, state: State = None, *, limit: int | None = limits.POSITIONS) -> Choice:
        game, state = prepare(game, state)
        most = read_limit(limit)
        try:
            action, value = body(_Limited(game, most, must_alternate), state)
            return Choice(action, value + 0)  # adding 0 turns -0.0 into 0.0
        except OutOfBudget:
            reason, least = f"stopped at its limit of {most:,} positions.", int(most)
        except RecursionError:
            reason, least = "went deeper than Python can follow.", limits.POSITIONS
        advice = "Try solve(game), which remembers positions, or search(game, seconds=1)."
        raise too_big(game, state, f"{body.__name__} {reason}", advice, least)

    solver.__name__ = solver.__qualname__ = body.__name__
    solver.__doc__ = body.__doc__
    solver.__dict__["body"] = body  # what show_source shows
    return solver


minimax = _public(textbook.minimax)
alphabeta = _public(textbook.alphabeta)
negamax = _public(textbook.negamax, must_alternate=True)
negamax_alphabeta = _public(textbook.negamax_alphabeta, must_alternate=True)
expectimax = _public(textbook.expectimax)
