"""Weighs advice that was written in advance against the code that the learner really has."""

import ast
import builtins
import keyword
import re
from collections import Counter
from itertools import takewhile
from typing import Any

from coursekit.reading.reach import learners_functions
from coursekit.reading.source import function_tree
from coursekit.tutor.repairs.worked import Difference, words_in

_SENTENCE = re.compile(r"(?:`[^`]*`|[^`])+?(?:[.?](?=\s+[A-Z`\d])|$)\s*")
_GUESS = re.compile(r"(?:And is|Is|Are|Does|Do|Did|Can|Should|Has|Have|If you|If so)\b")
_ORDER = re.compile(
    r"(?:Add|Ask|Call|Check|Compare|Join|Keep|Look for|Multiply|Put|Return|Start with|Store|Take"
    r"|Test|Use|Write)\b|`\W+` "
)
_SEARCHING = re.compile(r"^(?:If|Check|Match|Work out|Find out)\b|\?\s*$")


def borne_out(nudge: str, needed: list[Difference]) -> str:
    """A nudge, less its guesses and orders about code that the mend leaves alone."""
    changed: set[str] = set()
    for each in needed:
        old, new = (Counter(words_in(part)) for part in each.parts)
        changed |= set((old - new) + (new - old) or old)
    changed -= set("().,:")
    kept, dropped = [], False
    for sentence in _SENTENCE.findall(nudge):
        named = set(re.findall(r"\w+|\S", " ".join(_code_in(sentence))))
        about_code = _GUESS.match(sentence) or (named and _ORDER.match(sentence))
        follows_on = dropped and sentence.startswith(("Otherwise", "If not", "Then", "That "))
        dropped = follows_on or bool(about_code and not named & changed)
        if not dropped:
            kept.append(sentence)
    return "".join(kept).strip()


def facts_of(explanation: str) -> str:
    """An error's explanation, less the questions and guesses that a known mend makes needless."""
    first, *rest = _SENTENCE.findall(explanation) or [""]
    return "".join([first, *takewhile(lambda each: not _SEARCHING.search(each), rest)]).strip()


def already_done(hint: str, answer: Any) -> bool:
    """Whether a hint shows some code, more than a name, and the answer has all of it."""
    written = _squashed(_source(answer))
    shown = [code for code in _code_in(hint) if not code.isidentifier()]
    whole = any(re.search(r"\w.*\W.*\w", code) for code in shown)
    return whole and all(_squashed(code) in written for code in _code_in(hint))


def fits(hint: str, answer: Any) -> bool:
    """Whether a hint is of use to this answer, which may not have kept the lesson's outline."""
    known = {*re.findall(r"\w+", _source(answer)), *dir(builtins), *keyword.kwlist}
    names = re.findall(r"(?<![\w.])[a-z_]\w*", " ".join(_code_in(hint)))
    outline = re.search(r"\bgaps?\b", hint)
    return known.issuperset(names) and not outline and not already_done(hint, answer)


def _source(answer: Any) -> str:
    trees = [function_tree(function.__code__) for function in learners_functions(answer)]
    return "\n".join(ast.unparse(tree) for tree in trees if tree)


def _code_in(text: str) -> list[str]:
    return re.findall(r"`([^`]+)`", text)


def _squashed(code: str) -> str:
    return "".join(code.replace("'", '"').split())
