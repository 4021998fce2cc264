"""The opponents that `play` offers, from easy to strongest."""

import math
import time
from contextlib import suppress
from functools import cached_property
from typing import Any

from coursekit.views.playing.pig_odds import solve_pig
from coursekit.walk import positions
from coursekit.wording import some
from gamelib import limits
from gamelib.game import Action, Game, GameError, State, TooBig
from gamelib.games.pig import Pig
from gamelib.inputs.adapter import may_repeat
from gamelib.players.builtin import Player, RandomPlayer, outlook, ready_to_move
from gamelib.solvers.allowance import OutOfBudget
from gamelib.solvers.backwards import Average, Solution, solve_all
from gamelib.solvers.exact import solve_within
from gamelib.solvers.limited import gain, search
from gamelib.solvers.monte_carlo import best_child, grow
from gamelib.solvers.size import count_nodes


class Answers:
    """The exact answers for one game. A small game is solved whole, when one is first needed."""

    MOST = 25_000  # positions

    def __init__(self, game: Game) -> None:
        self.game, began = game, time.process_time()
        self.is_big = len(positions(game, game.start_state(), self.MOST, 0.3)) >= self.MOST
        self.is_small = not self.is_big and time.process_time() < began + 0.3  # or too slow to say
        self.patience: float = limits.SOLVE_SECONDS if self.is_small else 1
        self.found: dict[State, Solution] = {}

    @cached_property
    def table(self) -> dict[State, Solution]:
        """The answer for each position. It is empty if the game is too big, or breaks a rule."""
        with suppress(OutOfBudget, GameError):
            if not self.is_big:
                return solve_all(self.game, self.game.start_state(), 2 * self.MOST, self.patience)
        return {}

    def about(self, state: State, seconds: float) -> Solution | None:
        """The answer for one position, or None if that would keep someone waiting."""
        if type(self.game) is Pig and self.game.goal <= 100:
            return solve_pig(self.game.goal, state)
        with suppress(OutOfBudget, GameError):
            if state not in self.table and state not in self.found:
                self.found[state] = solve_within(self.game, state, 200_000, seconds)
        return self.table.get(state) or self.found.get(state)


class LookAhead(RandomPlayer):
    """Looks a few plies ahead, and picks at random among the moves that look best."""

    def __init__(self, plies: int, seed: Any = None) -> None:
        super().__init__(seed)
        self.plies = plies

    def choices(self, game: Game, state: State) -> list[Action]:
        mover, actions = game.player(state), list(game.actions(state))
        gains = [gain(game, state, action) for action in actions]
        if max(gains) > 0:
            self.why = "it saw a win in 1"
            return [a for a, score in zip(actions, gains, strict=True) if score == max(gains)]
        deadline, self.why = time.monotonic() + 0.3, "it looked 2 moves ahead"
        for plies in range(2, self.plies + 1):  # each look keeps the best of the one before
            scores = []
            for action in actions:
                child, left = game.succ(state, action), max(deadline - time.monotonic(), 0)
                scores.append(mover * search(game, child, depth=plies - 1, seconds=left).value)
                if time.monotonic() > deadline:  # however slow the machine, it looks two ahead
                    return stubborn(game, state, self.dice.sample(actions, len(actions)))
            actions = [a for a, score in zip(actions, scores, strict=True) if score == max(scores)]
            self.why = f"it looked {plies} moves ahead"
            if max(scores) == -math.inf:
                break
        return actions if max(scores) >= 0 else stubborn(game, state, actions)


class Strongest(RandomPlayer):
    """Plays perfectly when it can solve the position in time, and by Monte Carlo otherwise."""

    def __init__(self, answers: Answers, seed: Any) -> None:
        super().__init__(seed)
        self.answers = answers

    def __call__(self, game: Any, state: State = None) -> Action:
        game, state = ready_to_move(game, state)
        mover, actions = game.player(state), list(game.actions(state))
        if best := self.answers.about(state, 0.35):
            self.why = outlook(mover, best)
            if isinstance(best, Average) or state not in (table := self.answers.table):
                equals = actions if best[1:] == (-mover * math.inf, 2) else [best.action]
            else:
                wanted = (best.value, best.plies and best.plies - 1)
                equals = [a for a in actions if table[game.succ(state, a)][1:] == wanted]
            return stubborn(game, state, self.dice.sample(equals, len(equals)))[0]
        if gain(game, state, win := max(actions, key=lambda a: gain(game, state, a))) > 0:
            self.why = "it saw a win in 1"
            return win
        try:
            root = grow(game, state, 50_000, self.dice.random, time.monotonic() + 0.55)
        except TooBig:  # random games that do not end
            self.why, liked = "it looked ahead", [search(game, state, seconds=0.3).action]
        else:
            tried = some(root.visits, "random game")
            self.why = f"the game is too big to be sure, so it tried {tried}"
            ranked = sorted(root.children, key=lambda child: -child.visits)
            liked = [child.action for child in (best_child(game, root), *ranked)]
        return stubborn(game, state, liked + actions)[0]


def stubborn(game: Game, state: State, actions: list[Action]) -> list[Action]:
    """The first move that leaves no win in one. If there is none, those that leave the fewest."""
    mover, gifts, threats = game.player(state), [], list[Action]()
    for action in actions:
        child = game.succ(state, action)
        if game.is_end(child):
            gifts.append(math.inf if mover * game.utility(child) < 0 else 0)
        elif game.player(child) != -mover:
            gifts.append(0)
        else:
            replies = list(game.actions(child))
            wins = [reply for reply in threats if reply in replies and gain(game, child, reply)]
            if not wins or len(actions) < 30:  # on a big board, one known threat is proof enough
                threats = wins = [reply for reply in replies if gain(game, child, reply)]
            gifts.append(len(wins))
        if not gifts[-1]:
            return [action]
    return [action for action, count in zip(actions, gifts, strict=True) if count == min(gifts)]


def levels(game: Game, seed: Any = None, answers: Answers | None = None) -> dict[str, Player]:
    """Opponents from easy to strongest. The last is called perfect only if it is."""
    answers, start = answers or Answers(game), game.start_state()
    is_solved = answers.is_small and (may_repeat(game) or count_nodes(game, start, {}, 10**6))
    top = "perfect" if is_solved else "strongest"
    return {"easy": LookAhead(2, seed), "medium": LookAhead(4, seed), top: Strongest(answers, seed)}
