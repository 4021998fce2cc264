"""The judge of a bug hunt, which tells the code as it was handed out from a real attempt."""

from dataclasses import dataclass, replace
from typing import Any

from coursekit.guard.fingerprints import fingerprint
from coursekit.tutor.report import Judge, Report


@dataclass
class BugHunt:
    """`planted` holds fingerprints of the code as handed out, or names or labels of mistakes."""

    judge: Judge
    planted: tuple[str, ...]

    def __call__(self, given: Any) -> Report:
        report = self.judge(given)
        marks = {fingerprint(given), report.mistake, report.label}
        if report.status != "mistake" or marks.isdisjoint(self.planted):
            return report
        evidence = f"There is a fault to find and mend. {report.evidence}"
        return replace(report, mistake="not-started", label="", evidence=evidence, nudge="")

    def accepts(self, given: Any) -> bool:
        return accepts(self.judge, given)


def bug_hunt(judge: Judge, planted: Any, *earlier: Any) -> BugHunt:
    """Code with a bug in it, which is "not yet" until the learner changes it.

    `planted` is that code, or its `fingerprint`. `earlier` are those of earlier releases.
    """
    marks = (mark if isinstance(mark, str) else fingerprint(mark) for mark in (planted, *earlier))
    return BugHunt(judge, tuple(marks))


def accepts(judge: Judge, given: Any) -> bool:
    """Whether an answer passes, by the quickest way that its judge has."""
    return bool(getattr(judge, "accepts", judge)(given))
