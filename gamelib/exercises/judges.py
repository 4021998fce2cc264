"""The kinds of exercise. A judge is a function that takes an answer and returns a Report."""

import inspect
import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gamelib import limits
from gamelib.exercises.report import Report, not_yet, stopped
from gamelib.exercises.rules import Line, after, check_game
from gamelib.game import Game, GameError, as_game, brief, is_number
from gamelib.games.reading import literal, plain, tidy
from gamelib.watching.bots import safely
from gamelib.watching.budget import guarded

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
        needs_function(function, len(cases[0]))
        results: list[Any] = []
        printed = ""
        for arguments in cases:
            outcome = guarded(lambda: function(*arguments), limits.STUCK_SECONDS)  # noqa: B023
            printed = printed or outcome.printed
            if outcome.problem:
                if all(map(same, results, (right(*case) for case in cases))):
                    report = stopped(outcome.problem, f"With {_listed(arguments)}:")
                    return replace(report, printed=printed)
                break
            results.append(outcome.value)
        for arguments, got in zip(cases, results, strict=False):
            if not same(got, wanted := right(*arguments)):
                evidence = (
                    f"With {_listed(arguments)}: expected {brief(wanted)}, but got {brief(got)}."
                )
                return replace(explain(cases, results, got).report(evidence), printed=printed)
        return Report(evidence=f"It is right on all {len(cases)} tests.", printed=printed)

    def explain(cases: list[tuple[Any, ...]], results: list[Any], got: Any) -> Slip:
        for slip in slips:
            if all(map(same, results, (slip.looks_like(*case) for case in cases))):
                return slip
        if got is None:
            advice = "Does every path end with a return? print shows a value, but returns nothing."
            return Slip(None, "it returns None", advice, "missing-return")
        return Slip(None, "a result is wrong", nudge)

    return judge


def same_rules(right: Callable[[int], Game], starts: Iterable[int], **nudges: str) -> Judge:
    """A game class that must play like `right`, whatever its states look like."""

    def judge(recipe: Any) -> Report:
        recipe = recipe if isinstance(recipe, type) else type(recipe)
        for start in starts:
            game = safely(recipe, start)
            report = check_game(game)
            if report.passed:
                report = safely(compare_rules, as_game(game), right(start), nudges)
            if not report.passed:
                where = f"In {recipe.__name__}({start}): " * (report.status == "mistake")
                return replace(report, evidence=where + report.evidence)
        return Report(evidence="Your game follows the rules in every position that was tried.")

    return judge


def compare_rules(game: Game, model: Game, nudges: dict[str, str]) -> Report:
    """Play both games in step, and report the first answer that differs."""
    queue: deque[tuple[Any, Any, Line]] = deque([(game.start_state(), model.start_state(), ())])
    seen = set()
    while queue:
        state, twin, line = queue.popleft()
        questions = ("utility",) if model.is_end(twin) else ("player", "actions")
        for name in ("is_end", *questions):
            form: Any = {"is_end": bool, "actions": partial(sorted, key=repr)}.get(name, plain)
            got, wanted = form(getattr(game, name)(state)), form(getattr(model, name)(twin))
            if got != wanted:
                evidence = (
                    f"{after(line)}, your state is {brief(state)}. "
                    f"There {name} should give {brief(wanted)}, but it gives {brief(got)}."
                )
                if name == "utility" and got == -wanted:
                    nudge = "Who made the last move, and whose turn does the end state hold?"
                    return Report(
                        "sign", "the wrong player wins", evidence, nudges.get("sign", nudge)
                    )
                nudge = nudges.get(name, "Is that the state you expect? If not, look at succ.")
                return Report("wrong-value", f"{name} gives the wrong answer", evidence, nudge)
        for action in model.actions(twin):
            pair = (game.succ(state, action), model.succ(twin, action))
            if pair not in seen:
                seen.add(pair)
                queue.append((*pair, (*line, action)))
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


def needs_function(function: Any, count: int) -> None:
    """Refuse anything but a function of `count` arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        raise GameError(
            f"This needs a function with {count} argument{'s' * (count > 1)}, as in the exercise. "
            "Pass its name with no brackets after it."
        ) from None


def _listed(arguments: tuple[Any, ...]) -> str:
    return ", ".join(getattr(item, "__name__", None) or brief(item) for item in arguments)


def _bare(text: str) -> str:
    return re.sub(r"^(the|a) |[\s'\"-]", "", tidy(text).strip().lower()).replace("_", ".")


def _means(given: Any, right: Any) -> bool:
    """Whether a typed answer means this value, whatever its case, spacing or brackets."""
    given = plain(given)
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
