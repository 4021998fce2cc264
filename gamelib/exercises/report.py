"""The verdict on an answer: what the learner sees, and what is saved for the teacher."""

from dataclasses import dataclass
from typing import Any

from gamelib.pictures.shown import GREEN, GREY, RED, Shown, panel, paragraph, preformatted, words
from gamelib.watching.budget import Problem

# docs/saved-results.md describes this format. Notebooks keep it, so change it only by version.
SAVED_TYPE = "application/vnd.gamelib.check+json"
SAVED_VERSION = 1


@dataclass(repr=False)
class Report(Shown):
    """`passed` is the verdict, and `mistake` names what went wrong, or is None."""

    mistake: str | None = None
    label: str = ""  # the mistake in a few words
    evidence: str = ""  # the smallest case that shows it
    nudge: str = ""
    picture: Shown | None = None
    printed: str = ""
    exercise: str = ""

    @property
    def passed(self) -> bool:
        return self.mistake is None

    def __bool__(self) -> bool:
        return self.passed

    @property
    def status(self) -> str:
        return {None: "passed", "not-started": "not yet"}.get(self.mistake, "mistake")

    def heading(self) -> str:
        name = f"{self.exercise}: " * bool(self.exercise)
        if self.status == "mistake":
            return f"✗ {name}{self.label} ({self.mistake})"
        return f"✓ {name}passed" if self.passed else f"○ {name}not yet"

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.heading(), self.evidence, self.nudge]))

    def html(self) -> str:
        colour = {"passed": GREEN, "not yet": GREY, "mistake": RED}[self.status]
        parts = [f"<div><b>{words(self.heading())}</b></div>", paragraph(self.evidence)]
        parts += [paragraph(self.nudge), self.picture.html() if self.picture else ""]
        if self.printed:
            summary = "<summary>What your code printed</summary>"
            parts.append(f"<details>{summary}{preformatted(self.printed)}</details>")
        return panel(colour, "".join(parts))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        if self.exercise:
            bundle[SAVED_TYPE] = {
                "version": SAVED_VERSION,
                "exercise": self.exercise,
                "status": self.status,
                "mistake": self.mistake,
                "label": self.label,
            }
        return bundle


def not_yet(where: str = "") -> Report:
    """The report for an exercise that has not been tried."""
    return Report("not-started", evidence=f"Replace the ... with your answer.\n{where}".strip())


def stopped(problem: Problem, during: str) -> Report:
    """The report for code that crashed or ran away."""
    if problem.kind == "not-started":
        return not_yet(problem.where)
    label = "it never finishes" if problem.kind == "runaway" else "it stops with an error"
    return Report(problem.kind, label, f"{during}\n{problem}".strip())
