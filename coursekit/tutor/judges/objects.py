"""The judge of a class, by what its objects remember and what their methods return."""

import inspect
from collections.abc import Sequence
from typing import Any

from coursekit.tutor import words
from coursekit.tutor.judges.calls import attempt, needs_function
from coursekit.tutor.report import Judge, Report
from coursekit.tutor.rules.classes import misplaced

# (method, arguments, result), or (attribute, None, value). A result of None is not compared.
Step = tuple[str, tuple[Any, ...] | None, Any]


def objects(
    headings: dict[str, Sequence[str]], trials: Sequence[Sequence[Any]], nudge: str
) -> Judge:
    """A judge of a class. `headings` has the parameters of each method that it needs.

    A trial is the arguments for a new object, and then each step to take with that object.
    """

    def judge(recipe: Any) -> Report:
        if not isinstance(recipe, type):
            evidence = f"`check` was given `{words.value(recipe)}`."
            advice = (
                "Give it the name of your class, with no quotes round it and no brackets after it."
            )
            return Report("return-shape", "that is not a class", evidence, advice)
        for name, parameters in headings.items():
            if (fault := _fault_in_heading(recipe, name, parameters)) is not None:
                return fault
        # All are made first, which shows up a value that the objects share.
        made = [attempt(recipe, *trial[0]) for trial in trials]
        for tried, (arguments, *steps) in zip(made, trials, strict=True):
            making = _call_of(recipe.__name__, arguments)
            if tried.failed:
                return tried.report(f"In `{making}`:")
            fault = _fault_in_steps(tried.value, steps, f"After `thing = {making}`", nudge)
            if fault is not None:
                return fault
        return Report(evidence=f"All {len(trials)} objects made from your class work.")

    return judge


def _call_of(name: str, arguments: Sequence[Any]) -> str:
    return f"{name}({', '.join(map(words.value, arguments))})"


def _fault_in_heading(recipe: type, name: str, parameters: Sequence[str]) -> Report | None:
    """A report if the class lacks this method, or its `def` line does not fit."""
    heading = f"`def {name}({', '.join(parameters)}):`"
    method = getattr(recipe, name, None)
    if not inspect.isfunction(method):
        evidence = f"`{recipe.__name__}` has no method called `{name}`."
        nudge = f"It needs the line {heading}, spelt just like that, and indented inside the class."
        nudge = misplaced(recipe, name) or nudge
        return Report("missing-method", "a method is missing", evidence, nudge)
    needs_function(method, *parameters)
    return None


def _fault_in_steps(thing: Any, steps: list[Step], story: str, nudge: str) -> Report | None:
    for name, given, wanted in steps:
        code = f"`thing.{name if given is None else _call_of(name, given)}`"
        tried = attempt(getattr, thing, name)
        if tried.failed:
            evidence = f"{story}, there is no `thing.{name}`."
            return Report("wrong-value", "something is not remembered", evidence, nudge)
        if given is not None:
            tried = attempt(tried.value, *given)
        if tried.failed:
            return tried.report(f"{story}, in {code}:")
        if wanted is not None and tried.value != wanted:
            evidence = f"{story}, {code} should be `{words.value(wanted)}`, "
            evidence += f"but it is `{words.value(tried.value)}`."
            mistake, label = "wrong-value", "a value is wrong"
            if tried.value is None and given is not None:
                mistake, label = "missing-return", "it returns None"
                nudge = "A method gives `None` unless it reaches a `return` that has a value."
            return Report(mistake, label, evidence, nudge, printed=tried.printed)
        if given is not None:
            story += f" and {code}"
    return None
