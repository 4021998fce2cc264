"""The kinds of exercise. A judge takes an answer and returns a Report."""

from coursekit.guard.fingerprints import fingerprint
from coursekit.tutor.judges.by_hand import answer
from coursekit.tutor.judges.functions import examples
from coursekit.tutor.judges.game_classes import same_rules
from coursekit.tutor.judges.hunts import bug_hunt
from coursekit.tutor.report import Slip

__all__ = ["Slip", "answer", "bug_hunt", "examples", "fingerprint", "same_rules"]
