"""Asks a learner's bot for a move, and turns whatever goes wrong into a forfeit."""

import random
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from gamelib.game import (
    METHODS,
    Action,
    Game,
    GameError,
    State,
    TooBig,
    Wrapper,
    brief,
    is_ours,
    unwrapped,
)
from gamelib.players.matches import Forfeit, Option
from gamelib.players.ready import Player, RandomPlayer, Strongest
from gamelib.players.rules import RulePlayer
from gamelib.solvers.entry import Choice
from gamelib.solvers.exact import Solution
from gamelib.watching.budget import Outcome, guarded
from gamelib.watching.gaps import find_gap

SAMPLES = 12


class Bot:
    """A player under guard. `sampled` turns true once it is seen to be random inside."""

    def __init__(self, player: Player, game: Game) -> None:
        self.player, self.game = player, game
        self.printed = ""
        self.sampled = False
        # Tracing costs time, so our own players on our own games run free.
        rules = player.rules if isinstance(player, RulePlayer) else []
        ours = all(getattr(rule, "__module__", "").startswith("gamelib.") for rule in rules)
        self.trusted = ours and is_ours(player) and is_ours(unwrapped(game))

    def ask(self, state: State) -> Option:
        """One move, with the reason for it."""
        return self._option(state, self._run(lambda: self.player(self.game, state)))

    def options(self, state: State) -> list[Option]:
        """Every move it might make. A player that cannot list them is asked several times."""
        player = self.player
        if isinstance(player, RandomPlayer) and not isinstance(player, Strongest):
            actions = self._run(lambda: player.choices(self.game, state), listing=True)
            return [self._option(state, action) for action in actions]
        before = _dice_states()
        found = [self.ask(state), self.ask(state)]
        self.sampled = self.sampled or found[0][0] != found[1][0] or _dice_states() != before
        if self.sampled:
            found += [self.ask(state) for _ in range(SAMPLES - 2)]
        return found

    def _run(self, code: Callable[[], Any], listing: bool = False) -> Any:
        outcome = Outcome(code()) if self.trusted else guarded(code)
        self.printed = outcome.printed or self.printed
        self.sampled = self.sampled or (outcome.rolled_dice and not listing)
        if outcome.problem:
            raise self._forfeit(str(outcome.problem))
        return outcome.value

    def _option(self, state: State, answer: Any) -> Option:
        legal = list(self.game.actions(state))
        action: Action = answer.action if isinstance(answer, Choice | Solution) else answer
        if isinstance(action, bool) and not any(action is other for other in legal):
            action = None
        try:
            return legal[legal.index(action)], str(getattr(self.player, "why", ""))
        except ValueError:
            pair = isinstance(answer, tuple) and len(answer) == 2 and answer[0] in legal
            advice = " Return only the action, not the score too." if pair else ""
            raise self._forfeit(
                f"The player returned {brief(answer)}, which is not a legal action. "
                f"It must return one of {brief(legal)}.{advice}"
            ) from None

    def _forfeit(self, reason: str) -> Forfeit:
        gap = find_gap(self.player)
        return Forfeit(f"Not yet: the player still has a ... to fill in.\n{gap}" if gap else reason)


class GuardedGame(Wrapper):
    """A learner's game whose crashes and endless loops become a GameError with their line."""

    def __init__(self, inner: Game) -> None:
        super().__init__(inner)
        if not is_ours(unwrapped(inner)):
            for name in METHODS:
                setattr(self, name, partial(safely, getattr(inner, name)))


def safely(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function that may run a learner's code. Any problem becomes a GameError."""
    outcome = guarded(lambda: function(*arguments))
    if outcome.problem and isinstance(outcome.problem.error, TooBig):
        raise outcome.problem.error
    if outcome.problem:
        raise GameError(str(outcome.problem))
    return outcome.value


def _dice_states() -> object:
    numpy_dice = sys.modules.get("numpy.random")
    return random.getstate(), numpy_dice and numpy_dice.get_state()[2]
