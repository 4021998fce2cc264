"""What a game is: six methods, and a few optional hooks."""

import difflib
from collections.abc import Sequence
from typing import Any

from gamelib.origin import last_line
from gamelib.wording import brief


class Chance:
    """The player when a die decides. It is not a number, so it cannot pass for either side."""

    def __repr__(self) -> str:
        return "CHANCE"

    def __reduce__(self) -> str:  # a copy of CHANCE is CHANCE itself
        return "CHANCE"


AGENT = +1  # wants the score high
OPPONENT = -1  # wants the score low
CHANCE: Any = Chance()  # wants nothing

State = Any
Action = Any

METHODS = ("start_state", "player", "is_end", "actions", "succ", "utility")


class GameError(ValueError):
    """Something was asked that the game or its rules do not allow."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the learner's line and the message, without our insides."""
        line = last_line(self)
        return [*([line] if line else []), f"{type(self).__name__}: {self}"]


class TooBig(GameError):
    """The job would take too long or use too much memory."""


class Game:
    """An optional base class. Any object with these six methods is a game.

    A game may also have any of these hooks:

        picture(state)              a line of text, or a list of rows to draw as a board
        action_name(state, action)  the words for a move, on a button or an edge
        ordered_actions(state)      all the legal actions, the most promising first
        canonical(state)            one value for all states that are mirror images
        probability(state, action)  how likely an outcome is, when the player is CHANCE
    """

    may_repeat = False  # True if positions can come round again. Endless play is then a draw.

    def start_state(self) -> State:
        """Where play begins. A state never changes, and it knows whose turn it is."""
        raise missing_method(self, "start_state")

    def player(self, state: State) -> int:
        """Whose turn it is: AGENT, OPPONENT, or CHANCE when a die decides."""
        raise missing_method(self, "player")

    def is_end(self, state: State) -> bool:
        """Whether the game is over."""
        raise missing_method(self, "is_end")

    def actions(self, state: State) -> Sequence[Action]:
        """The legal actions, in a fixed order. There are none once the game is over."""
        raise missing_method(self, "actions")

    def succ(self, state: State, action: Action) -> State:
        """The state that follows an action."""
        raise missing_method(self, "succ")

    def utility(self, state: State) -> float:
        """The agent's score at an end state: math.inf, -math.inf, or 0 for a draw."""
        raise missing_method(self, "utility")

    def probability(self, state: State, action: Action) -> float:
        """How likely one of CHANCE's actions is. Unless a game says otherwise, all are alike."""
        return 1 / len(self.actions(state))


def blame(message: str) -> GameError:
    """An error that we raise, marked as being about something that the learner wrote."""
    error = GameError(message)
    vars(error)["learners_fault"] = True
    return error


def illegal(game: Game, state: State, action: Action) -> GameError:
    """The error for a move that the rules do not allow."""
    if game.is_end(state):
        return GameError(f"The game is over, so {brief(action)} cannot be played.")
    legal = brief(list(game.actions(state)))
    return GameError(f"{brief(action)} is not a legal action here. Choose one of {legal}.")


def not_over() -> GameError:
    """The error for asking the score too early."""
    return GameError("This game is not over, so it has no utility yet. Ask is_end first.")


def missing_method(thing: Any, name: str) -> GameError:
    others = [word for word in dir(thing) if word not in METHODS and not word.startswith("_")]
    near = difflib.get_close_matches(name, others, n=1)
    advice = f"Is {near[0]} a misspelling?" if near else f"A game needs: {', '.join(METHODS)}."
    return GameError(f"{type(thing).__name__} has no method called {name}. {advice}")
