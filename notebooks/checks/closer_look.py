"""Replies that need a lesson's own knowledge, for wrong answers that no Slip can describe."""

import ast
import inspect
import re
import textwrap
from dataclasses import dataclass, replace

from gamelib.exercises import learners_functions


@dataclass
class CloserLook:
    """`look(given, report)` gives a better report for a mistake, or None to keep the judge's."""

    judge: object
    look: object

    def __getattr__(self, name):
        return getattr(self.judge, name)

    def __call__(self, given):
        report = self.judge(given)
        better = self.look(given, report) if report.status == "mistake" else None
        return report if better is None else better


def beyond_the_slips(judge, look):
    """A closer look at only those mistakes that none of the judge's slips explains."""
    known = {slip.label for slip in judge.slips}
    return CloserLook(judge, lambda given, r: None if r.label in known else look(given, r))


def on_error(pattern, nudge):
    """A look that adds a nudge to the errors whose report matches a pattern."""

    def look(given, report):
        if report.mistake != "crash" or not re.search(pattern, report.evidence):
            return None
        return replace(report, nudge=nudge)

    return look


def unmended_helper(function, name, judge, number):
    """A nudge if a function uses the answer to an earlier exercise, and that does not pass."""
    if all(judge(helper) for helper in learners_functions(function)[1:] if helper.__name__ == name):
        return ""
    return f"This uses your `{name}`, which does not pass yet. Mend exercise {number} and run its cell. Then run this one again."


def source_nodes(function):
    """Every node in the syntax tree of a function. There are none if its source is lost."""
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):
        return []
