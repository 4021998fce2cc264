"""Help that rises until nobody is stuck: hints, the lines to put in order, a worked answer."""

import random
from dataclasses import dataclass

from coursekit.display import BLUE, Block, Shown, is_catching_up, notice, panel, preformatted, prose
from coursekit.tutor.records import record_of, save_record
from coursekit.tutor.registry import Exercise, find_exercise


@dataclass
class Rung:
    """One step of help. `kind` is "hints", "lines" or "answer". `offer` is on its button."""

    kind: str
    offer: str
    shown: Shown


class Ladder:
    """An exercise's help, and how far up it this learner has gone."""

    def __init__(self, exercise: Exercise) -> None:
        self.name = exercise.name
        self.rungs = [
            Rung("hints", "Another hint" if n else "Give me a hint", _block(hint_text(exercise, n)))
            for n in range(len(exercise.hints))
        ]
        if lines := exercise.worked.get("lines"):
            words = (
                "Here are the lines of an answer, mixed up. Type them into your cell in the "
                "right order. Each already has the right spaces in front."
            )
            shown = _block(words, "\n".join(_mixed_up(lines, exercise.name)))
            self.rungs.append(Rung("lines", "Show me lines to put in order", shown))
        if code := exercise.worked.get("answer"):
            why = exercise.explanation or getattr(exercise.judge, "why", "")
            shown = _block(f"A worked answer. {why}".strip(), code)
            self.rungs.append(Rung("answer", "Show me a worked answer", shown))

    def opened(self) -> list[Shown]:
        return [rung.shown for rung in self.rungs[: max(record_of(self.name).opened, 0)]]

    def offer(self) -> str:
        """The words for the next step, or "" if there is none."""
        return "".join(rung.offer for rung in self.rungs[len(self.opened()) :][:1])

    def climb(self) -> None:
        """Open the next step, and note it for the teacher."""
        record, place = record_of(self.name), len(self.opened())
        if place < len(self.rungs):
            record.opened = place + 1
            if not record.ever_passed:
                record.help = self.rungs[place].kind
            save_record(self.name, record)


def hint(name: str) -> Shown:
    """One more step of help with an exercise each time that it is called. It needs no buttons."""
    ladder = Ladder(find_exercise(name))
    if not is_catching_up():  # the learner has not asked for more
        ladder.climb()
    steps = ladder.opened() or [notice("This exercise has no hints.")]
    if offer := ladder.offer():
        steps.append(notice(f"Run this again for the next step: {offer.lower()}."))
    return Block("".join(step.html() for step in steps), "\n".join(map(str, steps)))


def hint_text(exercise: Exercise, index: int) -> str:
    return f"Hint {index + 1} of {len(exercise.hints)}: {exercise.hints[index]}"


def _block(words: str, code: str = "") -> Shown:
    return Block(panel(BLUE, prose(words) + preformatted(code)), f"{words}\n{code}".strip())


def _mixed_up(lines: list[str], seed: str) -> list[str]:
    mixed, chance = list(lines), random.Random(seed)
    while mixed == lines and len(set(lines)) > 1:
        chance.shuffle(mixed)
    return mixed
