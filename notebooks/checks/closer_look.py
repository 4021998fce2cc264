"""Replies that need a lesson's own knowledge, for wrong answers that no Slip can describe."""

import re
from dataclasses import dataclass, replace

from coursekit.tutor.judges.hunts import accepts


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

    def accepts(self, given):
        return accepts(self.judge, given)


def on_error(pattern, nudge):
    """A look that adds a nudge to the errors whose report matches a pattern."""

    def look(given, report):
        if report.mistake != "crash" or not re.search(pattern, report.evidence):
            return None
        return replace(report, nudge=nudge)

    return look
