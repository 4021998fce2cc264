"""Lays a learner's function beside a right one. Each difference is an edit to try."""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from types import FunctionType
from typing import Any

from coursekit.errors.scene import names_in
from coursekit.reading.reach import globals_used
from coursekit.reading.source import falls_through
from coursekit.tutor.causes.edits import (
    Finding,
    Suspect,
    Swaps,
    blocks_of,
    calls_in,
    changed,
    name,
    stored_in,
    swap,
    swapped,
    text_of,
)

_HEADS: dict[Any, list[str]] = {ast.If: ["test"], ast.While: ["test"], ast.For: ["target", "iter"]}
_SAME_PLAN = 0.55  # code that is less alike than this is another way of doing it
_MOST_LINES = 3  # in one difference. A bigger one is another way of doing it too.


def twin_of(function: ast.FunctionDef, worked: str, main: bool) -> ast.FunctionDef | None:
    """The same function in the worked answer, in the learner's names. `main` may be renamed."""
    found = [node for node in ast.walk(ast.parse(worked)) if isinstance(node, ast.FunctionDef)]
    named = [each for each in found if each.name == function.name]
    twin = next(iter(named or (found if main and len(found) == 1 else [])), None)
    if twin is None or len(twin.args.args) != len(function.args.args):
        return None
    names = {a.arg: b.arg for a, b in zip(twin.args.args, function.args.args, strict=True)}
    ours = [each for each in dict.fromkeys(stored_in(twin)) if each not in names]
    theirs = [each for each in dict.fromkeys(stored_in(function)) if each not in names.values()]
    for role in ("loop", "recursion", "other"):
        spare = [
            [word for word in mine if word not in other and _role(word, tree) == role]
            for mine, other, tree in ((ours, theirs, twin), (theirs, ours, function))
        ]
        names |= dict(zip(*spare, strict=False))
    names[twin.name] = function.name
    for node in ast.walk(twin):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return twin


def _role(word: str, tree: ast.FunctionDef) -> str:
    """What a variable is for. Two with different names are matched only if this is the same."""
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.comprehension) and word in names_in(node.target):
            return "loop"
    first = next(
        (n for n in ast.walk(tree) if type(n) is ast.Assign and word in stored_in(n)), None
    )
    return "recursion" if first and tree.name in calls_in(first) else "other"


def likeness(suspect: Suspect, edit: Finding | None = None) -> float:
    """How like the right function it is, from 0 to 1, perhaps after an edit."""
    tree = swapped(suspect.tree, edit.swaps if edit else {})
    return _ratio(_lines(tree.body), _lines(suspect.twin.body)) if suspect.twin else 0


def has_its_plan(suspect: Suspect) -> bool:
    return likeness(suspect) >= _SAME_PLAN


def calls_the_old_one(suspect: Suspect) -> Iterator[Finding]:
    """A copy that should call itself, but still calls the function of an earlier cell."""
    tree, twin = suspect.tree, suspect.twin
    if not twin or tree.name not in calls_in(twin) or tree.name in calls_in(tree):
        return
    for node in suspect.nodes:
        word = getattr(getattr(node, "func", None), "id", "")
        old = suspect.function.__globals__.get(word)
        if (
            isinstance(old, FunctionType)
            and word in globals_used(old)
            and word not in calls_in(twin)
        ):
            is_earlier = old.__code__.co_filename != suspect.function.__code__.co_filename
            yield swap("old-copy", node.func, name(tree.name), is_earlier)


def differences(suspect: Suspect) -> list[Finding]:
    """Each place where it differs from the right function, from the top."""
    found = list(_in_block(suspect.tree.body, suspect.twin.body)) if suspect.twin else []
    extras = {text_of(each.at): each for each in found if each.kind == "extra"}
    for gap in [each for each in found if each.values.get("side") in ("before", "after")]:
        if extra := extras.pop(text_of(gap.values["new"]), None):  # so it is in the wrong place
            edge = gap.at.end_lineno if gap.values["side"] == "after" else gap.line
            values = {"side": gap.values["side"], "line": edge, "like": gap.line}
            values["last"] = extra.at.end_lineno if blocks_of(extra.at) else 0
            found[found.index(gap)] = Finding("move", extra.at, gap.swaps | extra.swaps, values)
            found.remove(extra)
    return found


def can_be_told(difference: Finding, suspect: Suspect) -> bool:
    """Whether a difference is small, and makes sense in the learner's own variables."""
    old, new = (difference.values.get(part, []) for part in ("old", "new"))
    lines = [] if difference.kind == "missing" else [len(text_of(old).splitlines())]
    unknown = set(stored_in(suspect.twin or ast.Pass())) - set(names_in(suspect.tree))
    is_small = max([*lines, len(text_of(new).splitlines())]) <= _MOST_LINES
    return is_small and unknown.isdisjoint(_words(new))


def is_own_way(difference: Finding, suspect: Suspect) -> bool:
    """Whether the learner's side of it has a variable that the right function does without."""
    own = set(stored_in(suspect.tree)) - set(names_in(suspect.twin or ast.Pass()))
    return not own.isdisjoint(_words(difference.values.get("old", [])))


def _in_block(old: list[Any], new: list[Any]) -> Iterator[Finding]:
    old_lines, new_lines = _lines(old), _same_elses(_lines(new), _lines(old))
    before = None
    for ours, theirs, is_pair in _aligned(old_lines, new_lines):
        if is_pair:
            yield from _in_line(ours[0], theirs[0])
        elif len(ours) == len(theirs) == 1 and _only_keeps(theirs[0], ours[0]):
            yield swap("not-kept", ours[0], theirs[0])
        elif ours and theirs:
            swaps: Swaps = {line: [] for line in ours} | {ours[0]: theirs}
            yield Finding("lines", ours[0], swaps, {"old": ours, "new": theirs})
        elif ours:
            yield from (swap("extra", line, []) for line in ours)
        elif before or old:
            at = before or old[0]
            values = {"new": theirs, "side": "after" if before else "before"}
            yield Finding("missing", at, {at: [at, *theirs] if before else [*theirs, at]}, values)
        before = ours[-1] if ours else before


def _only_keeps(new: ast.stmt, old: ast.stmt) -> bool:
    """Whether the new line stores the value that the old one throws away."""
    is_pair = isinstance(old, ast.Expr) and isinstance(new, ast.Assign)
    return is_pair and text_of(new).endswith(f" = {text_of(old)}")


def _lines(block: list[Any]) -> list[Any]:
    """A block, less its docstring and its prints."""
    idle = ("print(", "'", '"')
    return [x for x in block if not (isinstance(x, ast.Expr) and text_of(x).startswith(idle))]


def _same_elses(new: list[Any], old: list[Any]) -> list[Any]:
    """After an `if` that returns, an `else` is a matter of taste. Follow the learner's."""
    theirs = [line for line in old if isinstance(line, ast.If) and not falls_through(line.body)]
    for place, line in enumerate(new):
        if theirs and isinstance(line, ast.If) and not falls_through(line.body):
            rest = line.orelse + new[place + 1 :]
            if theirs.pop(0).orelse:
                return [*new[:place], changed(line, orelse=rest)]
            if line.orelse:
                return [*new[:place], changed(line, orelse=[]), *_same_elses(rest, theirs)]
    return new


def _aligned(old: list[Any], new: list[Any]) -> Iterator[tuple[list[Any], list[Any], bool]]:
    """The two most alike lines make a pair. The lines above and below them are aligned in turn."""
    places = product(range(len(old)), range(len(new)))
    scores = {(i, j): _ratio(old[i], new[j]) for i, j in places if type(old[i]) is type(new[j])}
    if max(scores.values(), default=0) < 0.4:
        yield from [(old, new, False)] if old or new else []
        return
    i, j = max(scores, key=scores.__getitem__)
    yield from _aligned(old[:i], new[:j])
    yield [old[i]], [new[j]], True
    yield from _aligned(old[i + 1 :], new[j + 1 :])


def _in_line(old: Any, new: Any) -> Iterator[Finding]:
    if type(old) not in _HEADS:
        yield from _in_part(old, new)
        return
    for field in _HEADS[type(old)]:
        yield from _in_part(getattr(old, field), getattr(new, field))
    yield from _in_block(old.body, new.body)
    if new.orelse and not old.orelse:
        values = {"new": new.orelse, "side": "else"}
        yield Finding("missing", old, {old: changed(old, orelse=new.orelse)}, values)
    else:
        yield from _in_block(old.orelse, new.orelse)


def _in_part(old: Any, new: Any) -> list[Finding]:
    """The smallest pieces that differ. If there are many, the whole is one difference."""
    if ast.dump(old) == ast.dump(new):
        return []
    is_uncalled = isinstance(new, ast.Call) and ast.dump(new.func) == ast.dump(old)
    whole = [swap("not-called" if is_uncalled else "swap", old, new)]
    if type(old) is not type(new):
        return whole
    found, own = [], {}
    for field, ours in ast.iter_fields(old):
        theirs = getattr(new, field)
        parts = [x if isinstance(x, list) else [x] for x in (ours, theirs)]
        if len(parts[0]) != len(parts[1]):
            return whole
        for one, other in zip(*parts, strict=True):
            if isinstance(one, ast.expr) and isinstance(other, ast.expr):
                found += _in_part(one, other)
            elif _dump(one) != _dump(other):
                own[field] = theirs
    found += [swap("swap", old, changed(old, **own))] if own else []
    is_reordered = sorted(_words(old)) == sorted(_words(new))
    is_one_idea = is_reordered or isinstance(old, ast.Compare)
    return whole if len(found) > 2 or (found[1:] and is_one_idea) else found


def _dump(value: Any) -> Any:
    return ast.dump(value) if isinstance(value, ast.AST) else repr(value)


def _ratio(one: Any, other: Any) -> float:
    return SequenceMatcher(None, _words(one), _words(other), autojunk=False).ratio()


def _words(code: Any) -> list[str]:
    return re.findall(r"\n *|\w+|\S", text_of(code))
