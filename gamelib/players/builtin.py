"""The random player, the perfect player, and the levels in between."""

import math
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from coursekit.guard.boundary import Runaway
from gamelib import limits
from gamelib.game import CHANCE, Action, Game, GameError, State, TooBig
from gamelib.inputs.adapter import as_game, may_repeat, prepare
from gamelib.solvers.allowance import OutOfBudget
from gamelib.solvers.backwards import Average, solve_all
from gamelib.solvers.exact import Solution, solve, solve_within
from gamelib.solvers.limited import search, wins_at_once
from gamelib.solvers.monte_carlo import best_child, dice, grow
from gamelib.solvers.size import count_nodes
from gamelib.solvers.walk import Walk
from gamelib.wording import brief

Player = Callable[[Any, State], Action]


def ready_to_move(game: Any, state: State) -> tuple[Game, State]:
    """The game and state, if there is a move to make."""
    game, state = prepare(game, state)
    if game.is_end(state):
        raise GameError("The game is over, so there is no move to make. Ask is_end first.")
    if game.player(state) is CHANCE:
        raise GameError("The die moves next, so a player has nothing to choose here.")
    return game, state


def check_player(player: Any) -> Player:
    """Return player if it can be one."""
    if player is random_player or getattr(player, "__name__", "") == "rule_player":
        raise GameError(f"{player.__name__} makes a player. Add brackets: {player.__name__}().")
    if not callable(player):
        raise GameError(
            f"A player is a function (game, state) that returns an action, but this is "
            f"{brief(player)}. Pass the function's name with no brackets after it."
        )
    checked: Player = player
    return checked


class RandomPlayer:
    """Picks any legal action."""

    why = "it picked at random"

    def __init__(self, seed: Any = None) -> None:
        self.dice = dice(seed)

    def choices(self, game: Game, state: State) -> list[Action]:
        """Every action that this player might take."""
        return list(game.actions(state))

    def __call__(self, game: Any, state: State = None) -> Action:
        _, state = ready_to_move(game, state)
        return self.dice.choice(self.choices(as_game(game), state))

    def __repr__(self) -> str:
        return "random player"


def random_player(seed: Any = None) -> RandomPlayer:
    """A player that picks any legal action. The same seed gives the same choices."""
    return RandomPlayer(seed)


class PerfectPlayer:
    """Never makes a mistake. Takes the quickest win and the slowest loss."""

    why = ""

    def __call__(self, game: Any, state: State = None) -> Action:
        game, state = ready_to_move(game, state)
        solution = solve(game, state)
        action, self.why = _follow(game, state, solution)
        return action

    def __repr__(self) -> str:
        return "perfect player"


perfect_player = PerfectPlayer()


class LookAhead(RandomPlayer):
    """Looks a few plies ahead, and picks at random among the moves that look best."""

    def __init__(self, plies: int, seed: Any = None) -> None:
        super().__init__(seed)
        self.plies = plies

    def choices(self, game: Game, state: State) -> list[Action]:
        mover, actions = game.player(state), list(game.actions(state))
        if wins := [action for action in actions if wins_at_once(game, state, action)]:
            self.why = "it saw a win in 1"
            return wins
        deadline, self.why = time.monotonic() + 0.3, "it had no time to look ahead"
        for plies in range(1, self.plies + 1):  # each look keeps the best of the one before
            scores = []
            for action in actions:
                child = game.succ(state, action)
                scores.append(mover * search(game, child, depth=plies - 1).value)
                if time.monotonic() > deadline:
                    return actions
            actions = [a for a, score in zip(actions, scores, strict=True) if score == max(scores)]
            self.why = f"it looked {plies} {'move' if plies == 1 else 'moves'} ahead"
            if max(scores) == -math.inf:
                return _stubborn(game, state, actions)
        return actions

    def __repr__(self) -> str:
        return f"player that looks {self.plies} moves ahead"


class Strongest(RandomPlayer):
    """Plays perfectly when it can solve the position in time, and by Monte Carlo otherwise."""

    def __call__(self, game: Any, state: State = None) -> Action:
        deadline = time.monotonic() + 0.9
        game, state = ready_to_move(game, state)
        if solution := solve_if_quick(game, state):
            action, self.why = _follow(game, state, solution)
            return action
        safe = LookAhead(2).choices(game, state)
        try:
            root = grow(game, state, 50_000, self.dice.random, deadline)
        except TooBig:  # random games that do not end
            self.why = "it looked as far ahead as it could"
            return search(game, state, seconds=0.3).action
        self.why = f"the game is too big to be sure, so it tried {root.visits:,} random games"
        action = best_child(game, root).action
        return action if action in safe else safe[0]

    def __repr__(self) -> str:
        return "strongest player"


class Answers:
    """Every position of a small game, solved together when one is first needed."""

    MOST = 25_000  # positions

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def small(self) -> bool | None:
        """Whether the positions are few enough, or None if counting them is slow."""
        game, deadline = self.game, time.process_time() + 0.3
        walk = Walk(game.start_state())
        for state in walk:
            for action in [] if game.is_end(state) else game.actions(state):
                walk.add(state, action, game.succ(state, action))
                if len(walk.came_from) > self.MOST:
                    return False
                if time.process_time() > deadline:
                    return None
        return True

    @cached_property
    def table(self) -> dict[State, Solution]:
        """The answer for each position. It is empty if the game is too big, or breaks a rule."""
        if self.small is False:
            return {}
        try:
            seconds = limits.SOLVE_SECONDS if self.small else 3
            return solve_all(self.game, self.game.start_state(), 2 * self.MOST, seconds)
        except Runaway:
            raise
        except (OutOfBudget, GameError):
            return {}


class Flawless(Strongest):
    """Plays perfectly in a small game, and picks at random among the moves that are as good."""

    def __init__(self, answers: Answers, seed: Any) -> None:
        super().__init__(seed)
        self.answers = answers

    def __call__(self, game: Any, state: State = None) -> Action:
        game, state = ready_to_move(game, state)
        table = self.answers.table
        if state not in table:
            return super().__call__(game, state)
        best = table[state]
        self.why = _outlook(game.player(state), best)
        if isinstance(best, Average):
            return best.action
        wanted = (best.value, best.plies and best.plies - 1)
        equals = [a for a in game.actions(state) if table[game.succ(state, a)][1:] == wanted]
        if best.plies == 2 and game.player(state) * best.value == -math.inf:
            equals = _stubborn(game, state, equals)
        return self.dice.choice(equals)

    def __repr__(self) -> str:
        return "perfect player"


def solve_if_quick(game: Game, state: State, seconds: float = 0.35) -> Solution | None:
    """The exact answer, or None if that would keep someone waiting."""
    try:
        return solve_within(game, state, 200_000, seconds)
    except Runaway:
        raise
    except (OutOfBudget, GameError):
        return None


def levels(game: Game, seed: Any = None, answers: Answers | None = None) -> dict[str, Player]:
    """Opponents from easy to strongest. The last is called perfect only if it is."""
    answers = answers or Answers(game)
    ladder: dict[str, Player] = {"easy": LookAhead(2, seed), "medium": LookAhead(4, seed)}
    if answers.small and (may_repeat(game) or count_nodes(game, game.start_state(), {}, 10**6)):
        return {**ladder, "perfect": Flawless(answers, seed)}
    return {**ladder, "strongest": Strongest(seed)}


def _stubborn(game: Game, state: State, actions: list[Action]) -> list[Action]:
    """The moves that leave the fewest wins in one. Even a lost player should block something."""
    children = [game.succ(state, action) for action in actions]
    gifts = [
        math.inf
        if game.is_end(child) or game.player(child) is CHANCE
        else sum(wins_at_once(game, child, a) for a in game.actions(child))
        for child in children
    ]
    return [action for action, count in zip(actions, gifts, strict=True) if count == min(gifts)]


def _follow(game: Game, state: State, solution: Solution) -> tuple[Action, str]:
    mover, action = game.player(state), solution.action
    if solution.plies == 2 and mover * solution.value == -math.inf:
        action = _stubborn(game, state, list(game.actions(state)))[0]
    return action, _outlook(mover, solution)


def _outlook(mover: int, solution: Solution) -> str:
    if isinstance(solution, Average):
        return f"that is its best move on average, worth {mover * solution.value + 0:+.2f} to it"
    if solution.plies is None:
        return "best play from here is a draw"
    moves = f"{solution.plies:,} {'move' if solution.plies == 1 else 'moves'}"
    if solution.plies > 1:
        moves += ", counting both sides and this one"
    if mover * solution.value > 0:
        return f"it wins in {moves}"
    return f"it holds out as long as it can, but best play beats it in {moves}"
