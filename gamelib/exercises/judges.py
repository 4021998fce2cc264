"""The kinds of exercise. A judge is a function that takes an answer and returns a Report."""

import inspect
import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from types import CodeType
from typing import Any

from gamelib import limits
from gamelib.exercises.report import Report, not_yet, stopped
from gamelib.exercises.rules import Line, after, check_game
from gamelib.game import (
    AGENT,
    OPPONENT,
    Game,
    GameError,
    as_game,
    brief,
    game_name,
    is_number,
    needs_function,
)
from gamelib.games.connect_four import ConnectFour
from gamelib.games.reading import literal, plain, tidy
from gamelib.games.tictactoe import TicTacToe
from gamelib.pictures.shown import Shown
from gamelib.pictures.trees import draw_state, draw_tree
from gamelib.watching.bots import safely
from gamelib.watching.budget import Problem, guarded

Judge = Callable[[Any], Report]


@dataclass
class Slip:
    """A likely mistake: the answer, or a function that behaves as it does, and our reply."""

    looks_like: Any
    label: str
    nudge: str
    mistake: str = "wrong-value"

    def report(self, evidence: str) -> Report:
        return Report(self.mistake, self.label, evidence, self.nudge)


def answer(right: Any, why: str, nudge: str, *slips: Slip) -> Judge:
    """An answer worked out by hand. A set means that the order does not matter."""

    def judge(given: Any) -> Report:
        if has_gap(given):
            return not_yet()
        if _means(given, right):
            return Report(evidence=why)
        other = Slip(None, "that is not it", nudge)
        slip = next((slip for slip in slips if _means(given, slip.looks_like)), other)
        return slip.report(f"You answered {brief(given)}.")

    return judge


def examples(
    right: Callable[..., Any],
    inputs: Callable[[], Iterable[tuple[Any, ...]]],
    nudge: str,
    *slips: Slip,
    ordered: bool = True,
) -> Judge:
    """A function that must agree with `right` on every input. Put the simplest inputs first."""

    def same(got: Any, wanted: Any) -> bool:
        if isinstance(wanted, list) and isinstance(got, list | tuple | set | range):
            return (
                list(got) == wanted
                if ordered
                else sorted(map(repr, got)) == sorted(map(repr, wanted))
            )
        if is_number(got) and is_number(wanted):
            return bool(got == wanted or abs(got - wanted) < 1e-9)
        return bool(got == wanted)

    def judge(function: Any) -> Report:
        cases = list(inputs())
        needs_function(
            function, "The answer", *list(inspect.signature(right).parameters)[: len(cases[0])]
        )
        results: list[Any] = []
        printed = ""
        for arguments in cases:
            outcome = guarded(lambda: function(*arguments), limits.STUCK_SECONDS)  # noqa: B023
            printed = printed or outcome.printed
            if outcome.problem:
                if all(map(same, results, (right(*case) for case in cases))):
                    report = stopped(outcome.problem, f"With {_listed(arguments)}:")
                    return replace(report, nudge=_advice(outcome.problem), printed=printed)
                break
            results.append(outcome.value)
        for arguments, got in zip(cases, results, strict=False):
            if not same(got, wanted := right(*arguments)):
                evidence = (
                    f"With {_listed(arguments)}: expected {_shown(wanted)}, but got {_shown(got)}."
                )
                report = explain(cases, results, got).report(evidence)
                return replace(report, picture=_picture(arguments), printed=printed)
        return Report(evidence=f"It is right on all {len(cases)} tests.", printed=printed)

    def explain(cases: list[tuple[Any, ...]], results: list[Any], got: Any) -> Slip:
        for slip in slips:
            if all(map(same, results, (slip.looks_like(*case) for case in cases))):
                return slip
        if got in ("None", "True", "False"):
            return Slip(None, f"it returns the word {got}", f"Write {got} with no quotes round it.")
        if got is None:
            advice = f"Does every path end with a return? {nudge}"
            return Slip(None, "it returns None", advice, "missing-return")
        return Slip(None, "a result is wrong", nudge)

    return judge


def same_rules(right: Callable[[int], Game], starts: Iterable[int], **nudges: str) -> Judge:
    """A game class that must play like `right`, whatever its states look like."""

    def judge(recipe: Any) -> Report:
        recipe = recipe if isinstance(recipe, type) else type(recipe)
        for start in starts:
            game = as_game(safely(recipe, start))
            outcome = guarded(partial(compare_rules, game, right(start), nudges))
            report: Report = outcome.value
            if outcome.problem or report.passed:
                report = check_game(game)
            if outcome.problem and report.passed:
                report = stopped(outcome.problem, "")
            if not report.passed:
                where = f"In {recipe.__name__}({start}): " * (report.status == "mistake")
                return replace(report, evidence=where + report.evidence)
        return Report(evidence="Your game follows the rules in every position that was tried.")

    return judge


def compare_rules(game: Game, model: Game, nudges: dict[str, str]) -> Report:
    """Play both games in step, and report the first answer that differs."""
    start = game.start_state()
    queue: deque[tuple[Any, Any, Line]] = deque([(start, model.start_state(), ())])
    seen = set()
    while queue:
        state, twin, line = queue.popleft()
        where = f"{after(line)}, your state is {_shown(state)}."
        if isinstance(start, tuple) and not (isinstance(state, tuple) and len(state) == len(start)):
            nudge = f"succ must return a whole state, with the same shape as {_shown(start)}."
            mistake = "missing-return" if state is None else "return-shape"
            return Report(mistake, "succ does not return a state", where, nudge)
        for name in ("is_end", *(["utility"] if model.is_end(twin) else ["player", "actions"])):
            form: Any = {"is_end": bool, "actions": partial(sorted, key=repr)}.get(name, plain)
            got, wanted = form(getattr(game, name)(state)), form(getattr(model, name)(twin))
            if got == wanted:
                continue
            if line and game.player(state) != model.player(twin):
                nudge = "After a move, it is the other player's turn. Look at succ."
                return Report("wrong-value", "the turn does not pass", where, nudge)
            evidence = f"{where} There {name} should give {brief(wanted)}, not {brief(got)}."
            if name == "utility" and got == -wanted:
                nudge = "Who made the last move, and whose turn does the end state hold?"
                return Report("sign", "the wrong player wins", evidence, nudges.get("sign", nudge))
            nudge = nudges.get(name, "Is that the state you expect? If not, look at succ.")
            return Report("wrong-value", f"{name} gives the wrong answer", evidence, nudge)
        for action in model.actions(twin):
            child, next_twin = game.succ(state, action), model.succ(twin, action)
            if (repr(child), next_twin) not in seen:
                seen.add((repr(child), next_twin))
                queue.append((child, next_twin, (*line, action)))
    return Report()


def bug_hunt(judge: Judge, planted: str) -> Judge:
    """Code with a bug in it. While the planted mistake (its name or label) remains: "not yet"."""

    def hunt(given: Any) -> Report:
        report = judge(given)
        if planted not in (report.mistake, report.label):
            return report
        evidence = f"There is still a fault to mend. {report.evidence}"
        return replace(report, mistake="not-started", label="", evidence=evidence, nudge="")

    return hunt


def has_gap(given: Any) -> bool:
    """Whether an answer is, or holds, the ... that it started as."""
    items = given if isinstance(given, list | tuple | set) else [given]
    return given is None or any(item is ... for item in items)


def calls_another(function: Any) -> str:
    """A warning for a copied function whose recursive call still has the old name."""
    if not inspect.isfunction(function):
        return ""
    used = _names_in(function.__code__)
    for name in sorted(used) if "succ" in used and function.__name__ not in used else ():
        other = function.__globals__.get(name)
        if inspect.isfunction(other) and name in _names_in(other.__code__):
            return f"It calls {name}, not itself. If you began with a copy, change that name too."
    return ""


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(part) for part in code.co_consts if isinstance(part, CodeType)]
    return set(code.co_names).union(*inner)


def _advice(problem: Problem) -> str:
    if "item assignment" in problem.what:
        return "A string or tuple cannot be changed. Build a new one from slices."
    return "Squares go from 1 to 9, but indexes go from 0 to 8." * ("string index" in problem.what)


def _picture(arguments: tuple[Any, ...]) -> Shown | None:
    """The board or the tree that a test starts from."""
    game = arguments[0]
    if isinstance(game, str):
        return draw_state(TicTacToe(), (AGENT, game))
    if isinstance(game, TicTacToe | ConnectFour):
        return draw_state(game, arguments[1])
    return draw_tree(game, arguments[1]) if isinstance(game, Game) else None


def _listed(arguments: tuple[Any, ...]) -> str:
    """A test's arguments. A game and its start state are shown as just the game."""
    if isinstance(arguments[0], Game) and arguments[1] == arguments[0].start_state():
        arguments = (arguments[0], *arguments[2:])
    return ", ".join(getattr(item, "__name__", None) or _shown(item) for item in arguments)


def _shown(value: Any) -> str:
    """A value as the learner would type it, with AGENT and OPPONENT in a state."""
    if isinstance(value, Game):
        return game_name(value)
    text = brief(value)
    return re.sub(r"^\(-1,", "(OPPONENT,", re.sub(r"^\(1,", "(AGENT,", text))


def _bare(text: str) -> str:
    return re.sub(r"^(the|a) |[\s'\"-]", "", tidy(text).strip().lower()).replace("_", ".")


def _means(given: Any, right: Any) -> bool:
    """Whether a typed answer means this value, whatever its case, spacing or brackets."""
    given = plain(given)
    if isinstance(given, list | tuple | set) and len(given) == 1 and is_number(right):
        (given,) = given
    if isinstance(given, str) and is_number(right):
        given = {"agent": AGENT, "opponent": OPPONENT}.get(given.strip().lower(), given)
    if isinstance(given, str) and not isinstance(right, str):
        try:
            given = literal(given, "")
        except GameError:
            given = given.split("," if "," in given else None)
    if isinstance(right, list | tuple | set):
        items = list(given) if isinstance(given, list | tuple | set | range) else [given]
        if isinstance(right, set):
            found = all(any(_means(item, one) for item in items) for one in right)
            return found and all(any(_means(item, one) for one in right) for item in items)
        return len(items) == len(right) and all(map(_means, items, right))
    if isinstance(right, str):
        return _bare(str(given)) == _bare(right)
    return is_number(given) and bool(given == right)
