"""What a game is: six methods, and a few optional hooks."""

import difflib
import numbers
import os
import reprlib
import sysconfig
import traceback
from collections.abc import Callable, Sequence
from typing import Any

AGENT = +1  # wants the score high
OPPONENT = -1  # wants the score low

State = Any
Action = Any

METHODS = ("start_state", "player", "is_end", "actions", "succ", "utility")
_OTHER_SPELLING = {"start_state": "startState", "is_end": "isEnd", "actions": "action"}
_PACKAGE = os.path.dirname(__file__) + os.sep
_LIBRARIES = (
    _PACKAGE,
    "<frozen",
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
)


class GameError(ValueError):
    """Something was asked that the game or its rules do not allow."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the learner's line and the message, without our insides."""
        frames = traceback.extract_tb(self.__traceback__)
        lines = [f"Line {f.lineno}: {f.line}" for f in frames if is_learners(f.filename)]
        return [*lines[-1:], f"{type(self).__name__}: {self}"]


class TooBig(GameError):
    """The job would take too long or use too much memory."""


class Game:
    """An optional base class. Any object with these six methods is a game.

    A game may also have any of these hooks:

        picture(state)              a line of text, or a list of rows to draw as a board
        action_name(state, action)  the words for a move, on a button or an edge
        ordered_actions(state)      all the legal actions, the most promising first
        canonical(state)            one value for all states that are mirror images
    """

    def start_state(self) -> State:
        """Where play begins. A state never changes, and it knows whose turn it is."""
        raise _missing(self, "start_state")

    def player(self, state: State) -> int:
        """Whose turn it is: AGENT or OPPONENT."""
        raise _missing(self, "player")

    def is_end(self, state: State) -> bool:
        """Whether the game is over."""
        raise _missing(self, "is_end")

    def actions(self, state: State) -> Sequence[Action]:
        """The legal actions, in a fixed order. There are none once the game is over."""
        raise _missing(self, "actions")

    def succ(self, state: State, action: Action) -> State:
        """The state that follows an action."""
        raise _missing(self, "succ")

    def utility(self, state: State) -> float:
        """The agent's score at an end state: math.inf, -math.inf, or 0 for a draw."""
        raise _missing(self, "utility")


class Wrapper(Game):
    """A game that passes everything on to another. Subclasses step in where they need to."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        for name in METHODS:
            if getattr(type(self), name) is getattr(Game, name):
                setattr(self, name, _method(inner, name))

    def __getattr__(self, name: str) -> Any:
        if name == "inner":  # copy.copy asks before __init__ has run
            raise AttributeError(name)
        return getattr(self.inner, name)

    def __repr__(self) -> str:
        return game_name(self)


class _Respelt(Wrapper):
    """A game written with startState, isEnd and action."""

    def actions(self, state: State) -> Sequence[Action]:
        return [] if self.is_end(state) else list(_method(self.inner, "actions")(state))

    def succ(self, state: State, action: Action) -> State:
        if action not in self.actions(state):
            raise illegal(self, state, action)
        return self.inner.succ(state, action)


def as_game(thing: Any) -> Game:
    """Return thing as a game, or raise a GameError that says what it lacks."""
    if isinstance(thing, Wrapper):
        return thing
    if isinstance(thing, type):
        raise GameError(
            f"{thing.__name__} is a class, the recipe for a game. Add brackets to make a game "
            f"from it: {thing.__name__}(...), as in TicTacToe() or HalvingGame(10)."
        )
    if not any(_method(thing, name) for name in METHODS):
        raise GameError(
            f"A game belongs here, but this is {brief(thing)}. Make a game first, as in "
            'TicTacToe("X.O......"), TreeGame([[1, 2], [3, 4]]) or HalvingGame(10).'
        )
    for name in METHODS:
        if _method(thing, name) is None:
            raise _missing(thing, name)
    usual = all(_method(thing, name) == getattr(thing, name, None) for name in METHODS)
    game: Game = thing if usual else _Respelt(thing)
    return game


def game_and_state(thing: Any, state: State = None) -> tuple[Game, State]:
    """The game, and the state to start from, both checked."""
    game = as_game(thing)
    if state is None:
        state = game.start_state()
    else:
        try:
            game.is_end(state)
            fits = game.player(state) in (AGENT, OPPONENT)
        except (TypeError, ValueError, LookupError, AttributeError):
            fits = False
        if not fits:
            raise GameError(
                f"{brief(state)} is not a state of this game. A state looks like "
                f"{brief(game.start_state())}. Leave it out to begin at the start."
            )
    if game.player(state) not in (AGENT, OPPONENT):
        raise broken(f"player gave {brief(game.player(state))}, not +1 or -1")
    try:
        hash(state)
    except TypeError:
        raise broken(f"the state {brief(state)} can be changed; use tuples, not lists") from None
    return game, state


def hook(game: Game, name: str) -> Callable[..., Any] | None:
    """One of the game's optional hooks, or None.

    A subclass that changes the rules does not inherit the hooks that depend on them.
    """
    game = unwrapped(game)
    if name in ("ordered_actions", "canonical"):
        for layer in (game, *type(game).__mro__):
            own = getattr(layer, "__dict__", {})
            if name in own:
                break
            if any(method in own for method in METHODS[1:]):
                return None
    found = getattr(game, name, None)
    return found if callable(found) else None


def unwrapped(game: Game) -> Game:
    """The game as its author wrote it."""
    while isinstance(game, Wrapper):
        game = game.inner
    return game


def game_name(game: Game) -> str:
    """A name for the game that is the same on every run."""
    game = unwrapped(game)
    return repr(game) if is_ours(game) or "__repr__" in vars(type(game)) else type(game).__name__


def action_name(game: Game, state: State, action: Action) -> str:
    """The words for a move."""
    name = hook(game, "action_name")
    return str(name(state, action) if name else action)


def needs_function(function: Any, what: str, *arguments: str) -> None:
    """Refuse anything but a function that can be called with these arguments."""
    import inspect  # slow to load, and seldom needed

    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        raise GameError(
            f"{what} must be a function that takes ({', '.join(arguments)}). "
            "Pass its name with no brackets after it."
        ) from None


def is_number(value: Any) -> bool:
    """Whether value can be a score: a number, but not NaN, True or False."""
    if type(value) in (int, float):
        return bool(value == value)
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and value == value


def is_learners(filename: str) -> bool:
    """Whether code from this file is the user's own, not ours or a library's."""
    return not filename.startswith(_LIBRARIES)


def is_ours(thing: Any) -> bool:
    """Whether thing is an instance of one of this package's own classes."""
    return type(thing).__module__.startswith("gamelib.")


_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 70
_BRIEF.maxlist = _BRIEF.maxtuple = 12


def brief(value: Any) -> str:
    """A repr that is short enough for a message."""
    try:
        text = _BRIEF.repr(value)
    except ValueError:
        return "a huge number"
    return text if len(text) <= 120 else text[:117] + "..."


def illegal(game: Game, state: State, action: Action) -> GameError:
    """The error for a move that the rules do not allow."""
    if game.is_end(state):
        return GameError(f"The game is over, so {brief(action)} cannot be played.")
    legal = brief(list(game.actions(state)))
    return GameError(f"{brief(action)} is not a legal action here. Choose one of {legal}.")


def not_over() -> GameError:
    """The error for asking the score too early."""
    return GameError("This game is not over, so it has no utility yet. Ask is_end first.")


def broken(fault: str) -> GameError:
    """The error for rules that do not work."""
    return GameError(f"The game's rules have a mistake: {fault}. check_game(game) shows where.")


def _method(thing: Any, name: str) -> Any:
    for spelling in (name, _OTHER_SPELLING.get(name, name)):
        found = getattr(thing, spelling, None)
        if callable(found) and getattr(found, "__func__", None) is not getattr(Game, name):
            return found
    return None


def _missing(thing: Any, name: str) -> GameError:
    others = [word for word in dir(thing) if word not in METHODS and not word.startswith("_")]
    near = difflib.get_close_matches(name, others, n=1)
    advice = f"Is {near[0]} a misspelling?" if near else f"A game needs: {', '.join(METHODS)}."
    return GameError(f"{type(thing).__name__} has no method called {name}. {advice}")
