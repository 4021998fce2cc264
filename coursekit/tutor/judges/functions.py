"""The judge of a function that must agree with a right one on some examples."""

import copy
import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

from coursekit.display import Shown
from coursekit.errors.values import KINDS, type_of
from coursekit.guard.attempts import Outcome, attempt
from coursekit.guard.boundary import call
from coursekit.guard.instrument import add_ticks
from coursekit.reading.reach import learners_functions
from coursekit.reading.source import can_end_without_return
from coursekit.tutor.judges.calls import needs_function
from coursekit.tutor.report import Mistake, Report, Slip, stopped
from coursekit.views.pictures.trees import draw_state, draw_tree
from coursekit.wording import some
from gamelib.game import AGENT, OPPONENT, Game, GameError
from gamelib.games.connect_four import ConnectFour
from gamelib.games.tictactoe import TicTacToe
from gamelib.inputs.adapter import game_name, prepare
from gamelib.inputs.typed import is_number, plain, yes_or_no
from gamelib.solvers.size import count_nodes
from gamelib.wording import as_typed, brief, with_double_quotes

Arguments = tuple[Any, ...]

_MOST_DRAWN = 30  # nodes. A bigger tree would push the hints off the screen.

_ADVICE = {
    ("a tuple", "text"): "Commas make a tuple. To join text, use `+`.",
    ("a list", "a tuple"): "A tuple has round brackets, and a list has square ones.",
}


@dataclass
class Examples:
    """The first input that fails is the one shown, so the simplest should come first."""

    right: Callable[..., Any]
    inputs: Callable[[], Iterable[Any]] | Iterable[Any]
    nudge: str
    slips: tuple[Slip, ...]
    ordered: bool

    @cached_property
    def cases(self) -> list[Arguments]:
        listed = self.inputs() if callable(self.inputs) else self.inputs
        cases = [case if isinstance(case, tuple) else (case,) for case in listed]
        if not cases:
            raise ValueError("examples needs at least one case")
        return cases

    @cached_property
    def wanted(self) -> list[Any]:
        """Worked out before the learner's code runs, so that a fault of ours shows here first."""
        return [self.right(*_fresh(case)) for case in self.cases]

    @property
    def names(self) -> list[str]:
        """What the arguments are called."""
        count = len(self.cases[0])
        try:
            names = list(inspect.signature(self.right).parameters)[:count]
        except ValueError:
            names = []
        return names if len(names) == count else [f"value{n + 1}" for n in range(count)]

    def __call__(self, function: Any) -> Report:
        wanted = self.wanted
        needs_function(function, *self.names)
        add_ticks(function)
        outcomes = (outcome_of(function, case) for case in self.cases)
        printed = ""
        for place, outcome in enumerate(outcomes):
            case, right, printed = self.cases[place], wanted[place], printed or outcome.printed
            if outcome.problem:
                return stopped(outcome.problem, f"With {self._listed(case)}:", outcome.printed)
            if not self.same(outcome.value, right):
                expected, got = (self._written(value, case) for value in (right, outcome.value))
                evidence = f"With {self._listed(case)}: expected `{expected}`, but got `{got}`."
                results = chain(wanted[:place], [outcome.value], map(_result, outcomes))
                mistake = self._slip(results) or self._diagnose(function, outcome.value, right)
                report = mistake.report(evidence, _picture(case))
                return replace(report, printed=outcome.printed, case=(case, outcome.value))
        return Report(evidence=f"It is right on all {some(len(wanted), 'test')}.", printed=printed)

    def marks(self, function: Any) -> Iterator[bool]:
        """Whether each case comes out right, without the work of saying why not."""
        for case, right in zip(self.cases, self.wanted, strict=True):
            yield self.same(_result(outcome_of(function, case)), right)

    def same(self, got: Any, wanted: Any) -> bool:
        if isinstance(wanted, list) and isinstance(got, list | tuple | set | range):
            if self.ordered:
                return list(got) == wanted
            return sorted(map(repr, got)) == sorted(map(repr, wanted))
        if is_number(got) and is_number(wanted):
            return bool(got == wanted or (abs(got) < 1e300 and abs(got - wanted) < 1e-9))
        return bool(got == wanted)

    def _slip(self, results: Iterable[Any]) -> Slip | None:
        """The slip that agrees in every case. No result is kept, as it may be huge."""
        slips = self.slips
        for case, result in zip(self.cases, results if slips else (), strict=False):
            slips = tuple(x for x in slips if self.same(result, x.looks_like(*_fresh(case))))
            if not slips:
                return None
        return next(iter(slips), None)

    def _diagnose(self, function: Any, got: Any, right: Any) -> Mistake:
        ends = [can_end_without_return(each.__code__) for each in learners_functions(function)]
        if got is None and ends[:1] == [True] and None not in self.wanted:
            nudge = "Every way through the function must end with `return` and its answer."
            return Mistake("missing-return", "it returns None", nudge, vague=True)
        if isinstance(got, str) and not isinstance(right, str) and got == str(right):
            value = "`None`" if right is None else "the value"
            nudge = f"Quotes, or `str(...)`, make text. Return {value} itself, with neither."
            return Mistake("return-shape", "it returns text", nudge)
        if isinstance(got, float) and math.isnan(got):
            nudge = "`nan` comes from a sum with no answer, such as `math.inf - math.inf`."
            return Mistake("wrong-value", "a result is not a number", nudge, vague=True)
        theirs, ours, *usual = (KINDS.get(type_of(x), "") for x in (got, right, *self.wanted))
        if theirs not in ("", *usual) and ours and got is not None and right is not None:
            nudge = _ADVICE.get((theirs, ours), self.nudge)
            return Mistake("return-shape", f"it returns {theirs}, not {ours}", nudge, vague=True)
        return Mistake("wrong-value", "a result is wrong", self.nudge, vague=True)

    def _listed(self, case: Arguments) -> str:
        """A case's arguments. A game and its start state are shown as just the game."""
        shown = {
            name: written_as(name, value) for name, value in zip(self.names, case, strict=False)
        }
        if len(case) > 1 and isinstance(case[0], Game) and case[1] == case[0].start_state():
            del shown[self.names[1]]
        # A Connect Four state's numbers mean nothing to a reader, and its board is drawn.
        drawn = "state" in shown and isinstance(case[0], ConnectFour)
        parts = [
            f"`{text}`" if len(shown) == 1 or name == "game" else f"`{name} = {text}`"
            for name, text in shown.items()
        ]
        if drawn:
            parts[list(shown).index("state")] = "the board below as `state`"
        return ", ".join(parts) or "no arguments"

    def _written(self, result: Any, case: Arguments) -> str:
        return written_as("", result, dict(zip(self.names, case, strict=False)).get("state"))


def examples(
    right: Callable[..., Any],
    inputs: Callable[[], Iterable[Any]] | Iterable[Any],
    nudge: str,
    *slips: Slip,
    ordered: bool = True,
) -> Examples:
    """A function that must agree with `right` on every input.

    `inputs` is a list of cases, or a function that makes one. A case is a tuple of arguments,
    or one argument that is not a tuple. With `ordered=False`, a list may come in any order.
    """
    return Examples(right, inputs, nudge, slips, yes_or_no(ordered, "ordered"))


def _fresh(case: Arguments) -> Arguments:
    """Copies of the lists and dicts, so that a function that changes one spoils no later run."""
    return tuple(copy.deepcopy(x) if isinstance(x, list | dict | set) else x for x in case)


def outcome_of(function: Any, case: Arguments) -> Outcome:
    """Call an answer on copies of a case's arguments."""
    outcome = attempt(partial(call, function, *_fresh(case)))
    outcome.value = plain(outcome.value)
    return outcome


def _result(outcome: Outcome) -> Any:
    """What was returned, or else something that equals no result."""
    return outcome.problem or outcome.value


def written_as(name: str, value: Any, state: Any = None) -> str:
    """A value as a learner would write it, given the name that holds it and a state to compare."""
    if isinstance(value, list) and 0 < len(value) < 6 and all(_is_like(x, state) for x in value):
        return f"[{', '.join(map(as_typed, value))}]"
    if isinstance(value, float) and math.isinf(value):
        return "math.inf" if value > 0 else "-math.inf"
    if name == "player" and value in (AGENT, OPPONENT):
        return "AGENT" if value == AGENT else "OPPONENT"
    return as_typed(value) if name == "state" or _is_like(value, state) else _plainly(value)


def _is_like(value: Any, state: Any) -> bool:
    both = isinstance(value, tuple) and isinstance(state, tuple)
    return both and list(map(type, value)) == list(map(type, state))


def _plainly(value: Any) -> str:
    if isinstance(value, Game):
        return game_name(value)
    if isinstance(value, float) and 1e-3 < abs(value) < 1e9:
        return repr(round(value, 6))
    return value.__name__ if inspect.isfunction(value) else with_double_quotes(brief(value))


def _picture(case: Arguments) -> Shown | None:
    """The board or the tree that a case starts from."""
    first = case[0] if case else None
    board = first[-1] if isinstance(first, tuple) and first else first
    if isinstance(board, str) and re.fullmatch("[XO.]{9}", board):
        return draw_state(TicTacToe(), (AGENT, board))
    if not isinstance(first, Game):
        return None
    try:
        game, state = prepare(first, case[1] if case[1:] else None)
    except GameError:  # its second argument is not a state
        return None
    on_a_board = isinstance(first, TicTacToe | ConnectFour)
    if on_a_board:
        return draw_state(game, state)
    small = 0 < (count_nodes(game, state, {}, 200) or 0) <= _MOST_DRAWN
    return draw_tree(game, state, depth=None if small else 1)
