"""The opponents that `play` offers, from easy to strongest."""

import math
import time
from functools import cached_property
from typing import Any

from coursekit.walk import Walk
from gamelib import limits
from gamelib.game import Action, Game, GameError, State, TooBig
from gamelib.inputs.adapter import may_repeat
from gamelib.players.builtin import Player, RandomPlayer, follow, outlook, ready_to_move, stubborn
from gamelib.solvers.allowance import OutOfBudget
from gamelib.solvers.backwards import Average, Solution, solve_all
from gamelib.solvers.exact import solve_within
from gamelib.solvers.limited import search, wins_at_once
from gamelib.solvers.monte_carlo import best_child, grow
from gamelib.solvers.size import count_nodes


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
                return stubborn(game, state, actions)
        return actions

    def __repr__(self) -> str:
        return f"player that looks {self.plies} moves ahead"


class Strongest(RandomPlayer):
    """Plays perfectly when it can solve the position in time, and by Monte Carlo otherwise."""

    def __call__(self, game: Any, state: State = None) -> Action:
        deadline = time.monotonic() + 0.9
        game, state = ready_to_move(game, state)
        if solution := solve_if_quick(game, state):
            action, self.why = follow(game, state, solution)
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
        self.why = outlook(game.player(state), best)
        if isinstance(best, Average):
            return best.action
        wanted = (best.value, best.plies and best.plies - 1)
        equals = [a for a in game.actions(state) if table[game.succ(state, a)][1:] == wanted]
        if best.plies == 2 and game.player(state) * best.value == -math.inf:
            equals = stubborn(game, state, equals)
        return self.dice.choice(equals)

    def __repr__(self) -> str:
        return "perfect player"


def solve_if_quick(game: Game, state: State, seconds: float = 0.35) -> Solution | None:
    """The exact answer, or None if that would keep someone waiting."""
    try:
        return solve_within(game, state, 200_000, seconds)
    except (OutOfBudget, GameError):
        return None


def levels(game: Game, seed: Any = None, answers: Answers | None = None) -> dict[str, Player]:
    """Opponents from easy to strongest. The last is called perfect only if it is."""
    answers = answers or Answers(game)
    ladder: dict[str, Player] = {"easy": LookAhead(2, seed), "medium": LookAhead(4, seed)}
    if answers.small and (may_repeat(game) or count_nodes(game, game.start_state(), {}, 10**6)):
        return {**ladder, "perfect": Flawless(answers, seed)}
    return {**ladder, "strongest": Strongest(seed)}
