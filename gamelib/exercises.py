"""What an author needs to write an exercise. docs/writing-exercises.md has an example."""

from coursekit.reading.fingerprints import fingerprint
from coursekit.tutor.forbidden_calls import SOLVERS
from coursekit.tutor.judges.by_hand import answer
from coursekit.tutor.judges.functions import examples
from coursekit.tutor.judges.game_classes import same_rules
from coursekit.tutor.judges.hunts import bug_hunt
from coursekit.tutor.registry import exercise, question
from coursekit.tutor.report import Report, Slip
from coursekit.tutor.search.judging import searches

__all__ = [
    "SOLVERS", "Report", "Slip", "answer", "bug_hunt", "examples", "exercise", "fingerprint",
    "question", "same_rules", "searches",
]  # fmt: skip
