"""The judge of an answer worked out by hand."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from coursekit.tutor.report import Mistake, Report, Slip
from coursekit.wording import some
from gamelib.game import AGENT, OPPONENT, GameError
from gamelib.inputs.typed import is_number, literal, plain, tidy
from gamelib.wording import brief, with_double_quotes

_MISSING = "something is missing"


@dataclass
class ByHand:
    """`why` is said to a right answer, and `nudge` to a wrong one that is none of the slips."""

    right: Any
    why: str
    nudge: str
    slips: tuple[Slip, ...]

    def __call__(self, given: Any, tells_parts: bool = True) -> Report:
        """Whoever is told which parts are wrong can guess the rest, so that can be held back."""
        if _means(given, self.right):
            return Report(evidence=self.why)
        other = Mistake("wrong-value", "that is not it", self.nudge)
        slip = next((slip for slip in self.slips if _means(given, slip.looks_like)), None)
        found = _wrong_form(given, self.right, self.nudge) or other
        is_told = tells_parts or found.name == "return-shape" or found.label == _MISSING
        mistake = slip or (found if is_told else other)
        if re.match(r"[\[({]+-?1,", typed := with_double_quotes(brief(given))):
            return mistake.report()  # was it typed as 1, or as AGENT?
        return mistake.report(f"You answered `{typed}`.")


def answer(right: Any, why: str, nudge: str, *slips: Slip) -> ByHand:
    """An answer worked out by hand. A set means that the order does not matter."""
    return ByHand(right, why, nudge, slips)


def _wrong_form(given: Any, right: Any, advice: str) -> Mistake | None:
    """What can be said of a wrong answer without knowing the question."""
    given = _parsed(given, right)
    several = isinstance(given, list | tuple | set)
    if not isinstance(right, list | tuple | set):
        asks = f"The question asks for one {'number' if is_number(right) else 'answer'}"
        if several and len(given) != 1:
            nudge = f"{asks}, and yours holds {some(len(given), 'thing')}.\n{advice}"
            return Mistake("return-shape", "it needs just one answer", nudge)
        if is_number(right) and not several and not is_number(given):
            return Mistake("return-shape", "it needs a number", f"{asks}, in digits.\n{advice}")
        return None
    items = list(given) if several else [given]
    if len(items) == 1 and isinstance(items[0], list | tuple | set) and _means(items[0], right):
        return Mistake("return-shape", "it has too many brackets", "Take one pair away.")
    parts = [p for one in right for p in (one if isinstance(one, list | tuple) else [one])]
    if (sides := _quoted_sides(items)) and (AGENT in parts or OPPONENT in parts):
        nudge = f"`{sides[0]}` is a name for a number, so write it with no quotes, in capitals."
        return Mistake("return-shape", "it has quotes that it does not need", nudge)
    if isinstance(right, set):
        return _wrong_members(items, right, advice)
    if len(items) != len(right):
        nudge = f"It needs {some(len(right), 'item')}, with commas between, and has {len(items)}."
        return Mistake("return-shape", "it has the wrong number of items", f"{nudge}\n{advice}")
    wrong = [place for place, item in enumerate(items) if not _means(item, right[place])]
    if len(items) == 2 and _means(items[::-1], right):
        return Mistake("wrong-value", "the two are the wrong way round", advice)
    if len(wrong) == 1 and len(items) > 1:
        item, wanted = items[wrong[0]], right[wrong[0]]
        if isinstance(item, str) and isinstance(wanted, str) and len(_bare(item)) != len(wanted):
            count = f"It has {some(len(_bare(item)), 'character')}, and needs {len(wanted)}."
            advice = f"{count}\n{advice}" if re.fullmatch("[XO.]+", wanted) else advice
        return Mistake("wrong-value", f"only item {wrong[0] + 1} is wrong", advice)
    return None


def _quoted_sides(value: Any, depth: int = 3) -> list[str]:
    """Each "AGENT" or "OPPONENT" that is text, in a state or in a list of states."""
    if isinstance(value, list | tuple | set) and depth:
        return [side for item in value for side in _quoted_sides(item, depth - 1)]
    side = value.strip().upper() if isinstance(value, str) else ""
    return [side] if side in ("AGENT", "OPPONENT") else []


def _wrong_members(items: list[Any], right: set[Any], advice: str) -> Mistake | None:
    extra = [item for item in items if not any(_means(item, one) for one in right)]
    names = [_bare(one) for one in right if isinstance(one, str)]
    for item in extra:
        if not isinstance(item, str):
            continue
        typed = f'`"{item:.60}"`'
        inside = sum(name in _bare(item) for name in names)
        if inside or get_close_matches(_bare(item), names, cutoff=0.8):
            nudge = f"{typed} is not spelt as any name in the question is. Copy the name exactly."
            if inside > 1:
                nudge = f"{typed} holds two names. Each needs its own quotes, and a comma between."
            return Mistake("return-shape", "one of them is not right", nudge)
    if not extra:
        missing = sum(not any(_means(item, one) for item in items) for one in right)
        if items:
            advice = f"What you have is right, and it needs {missing} more.\n{advice}"
        return Mistake("wrong-value", _MISSING if items else "it is empty", advice)
    if len(extra) == 1 and len(items) > 1:
        label = f"`{with_double_quotes(brief(extra[0]))}` does not belong"
        return Mistake("wrong-value", "one of them does not belong", f"{label}. {advice}")
    label = f"{len(extra)} of them do not belong"
    return Mistake("wrong-value", label, advice) if len(extra) < len(items) else None


def _bare(text: str) -> str:
    return re.sub(r"^(the|a) |[\s'\"-]", "", tidy(text).strip().lower()).replace("_", ".")


def _means(given: Any, right: Any) -> bool:
    """Whether a typed answer means this value, whatever its case, spacing or brackets."""
    given = _parsed(given, right)
    if isinstance(right, list | tuple | set):
        items = list(given) if isinstance(given, list | tuple | set | range) else [given]
        if isinstance(right, set):
            found = all(any(_means(item, one) for item in items) for one in right)
            return found and all(any(_means(item, one) for one in right) for item in items)
        return len(items) == len(right) and all(map(_means, items, right))
    if isinstance(right, str):
        return _bare(str(given)) == _bare(right)
    if is_number(right):
        return is_number(given) and bool(given == right or abs(given - right) < 1e-9)
    return type(given) is type(right) and bool(given == right)


def _parsed(given: Any, right: Any) -> Any:
    given = plain(given)
    if (
        isinstance(given, list | tuple | set)
        and len(given) == 1
        and isinstance(right, int | float | str)
    ):
        (given,) = given
    if isinstance(given, str) and isinstance(right, bool):
        given = {"true": True, "false": False}.get(given.strip().lower(), given)
    if isinstance(right, list | set) and isinstance(given, list | tuple) and len(given) == 1:
        given = given[0] if isinstance(given[0], str) and "," in given[0] else given  # ["a, b"]
    if isinstance(given, str) and not isinstance(right, str):
        try:
            given = literal(given, "")
        except GameError:
            if isinstance(right, list | tuple | set):
                given = re.sub(",? and ", ",", given)
                given = given.split("," if "," in given else None)
    return given
