"""Lays a learner's function beside the worked answer's, to say where a mend is needed."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from coursekit.tutor.repairs.edits import (
    Edit,
    Swaps,
    blocks_of,
    changed,
    code_of,
    swapped,
    variables_of,
)

_HEADS: dict[Any, list[str]] = {ast.If: ["test"], ast.While: ["test"], ast.For: ["target", "iter"]}
_OWN_SHAPE = 0.6  # code that is less alike than this is another way of doing it
_MOST_LINES = 3  # a bigger difference is another way of doing it, and no slip


@dataclass(eq=False)
class Difference:
    """Lines of the learner's, and the worked answer's in their place. Either may be empty.

    `at` is the first of `old`, or else the line next to the gap, which `side` then places.
    """

    at: ast.stmt
    old: list[ast.stmt]
    new: list[ast.stmt]
    side: str = ""
    head: bool = False  # only the first line of a block differs

    @property
    def small(self) -> bool:
        return self.head or max(len(_code(x).splitlines()) for x in self.parts) <= _MOST_LINES

    @property
    def parts(self) -> list[list[Any]]:
        """The old code and the new."""
        if not self.head:
            return [self.old, self.new]
        return [[getattr(x[0], f) for f in _HEADS[type(self.at)]] for x in (self.old, self.new)]

    @property
    def lines(self) -> list[int]:
        """The numbers of the learner's lines that differ."""
        last = self.at.lineno if self.head or self.side else self.old[-1].end_lineno or 0
        return list(range(self.at.lineno, last + 1))

    @property
    def wrong_name(self) -> str:
        """The learner's name that another takes the place of, if that is all that differs."""
        old, new = ([x for node in part for x in ast.walk(node)] for part in self.parts)
        if list(map(type, old)) != list(map(type, new)):
            return ""
        words = zip(*(_words(_code(part)) for part in self.parts), strict=False)
        unlike = [one for one, other in words if one != other]
        names = [node.id for node in old if isinstance(node, ast.Name)]
        return unlike[0] if len(unlike) == 1 and names.count(unlike[0]) == 1 else ""

    def moves_to(self, other: "Difference") -> bool:
        """Whether this takes away just the lines that the other puts in."""
        return not self.new and not other.old and _code(self.old) == _code(other.new)


def twin_of(function: ast.FunctionDef, worked: str, main: bool) -> ast.FunctionDef | None:
    """The same function in the worked answer, in the learner's names. `main` may be renamed."""
    found = [node for node in ast.walk(ast.parse(worked)) if isinstance(node, ast.FunctionDef)]
    named = [each for each in found if each.name == function.name]
    twin = next(iter(named or (found if main and len(found) == 1 else [])), None)
    if twin is None or len(twin.args.args) != len(function.args.args):
        return None
    ours, theirs = variables_of(twin), variables_of(function)
    spare = [x for x in ours if x not in theirs], [x for x in theirs if x not in ours]
    names = dict(zip(*spare, strict=True)) if len(spare[0]) == len(spare[1]) else {}
    names[twin.name] = function.name
    for node in ast.walk(twin):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return twin


def leads_away(edit: Edit, function: ast.FunctionDef, twin: ast.FunctionDef | None) -> bool:
    """Whether an edit leaves a function less like the worked answer than it was."""
    if twin is None:
        return False
    goal = _words(_code(twin.body))
    before, after = (
        SequenceMatcher(None, _words(_code(each.body)), goal, autojunk=False).ratio()
        for each in (function, swapped(function, edit.swaps))
    )
    return after < before > _OWN_SHAPE


def differences(old: list[ast.stmt], new: list[ast.stmt]) -> Iterator[Difference]:
    """Each place where two blocks differ, from the top."""
    ours, theirs = ([ast.unparse(line).splitlines()[0] for line in lines] for lines in (old, new))
    for kind, i, j, k, m in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        if kind == "insert":
            yield Difference(old[max(i - 1, 0)], [], new[k:m], "after" if i else "before")
        elif j - i != m - k:
            yield Difference(old[i], old[i:j], new[k:m])
        else:
            for one, other in zip(old[i:j], new[k:m], strict=True):
                yield from _in_line(one, other, kind == "equal")


def _in_line(one: Any, other: Any, same_head: bool) -> Iterator[Difference]:
    if type(one) is type(other) and type(one) in _HEADS and bool(one.orelse) == bool(other.orelse):
        if not same_head:
            yield Difference(one, [one], [other], head=True)
        yield from differences(one.body, other.body)
        yield from differences(one.orelse, other.orelse)
    elif ast.dump(one) != ast.dump(other):
        yield Difference(one, [one], [other])


def swaps_for(chosen: list[Difference]) -> Swaps:
    """The edit that takes the worked answer's side in each of these."""
    swaps: Swaps = {}
    for each in sorted(chosen, key=lambda each: bool(each.side)):
        if each.head:
            swaps |= dict(zip(*each.parts, strict=True))
        elif each.side:
            kept = swaps.get(each.at, [each.at])
            swaps[each.at] = kept + each.new if each.side == "after" else each.new + kept
        else:
            swaps |= {line: [] for line in each.old} | {each.at: each.new}
    return swaps


def pointer(needed: list[Difference], function: ast.FunctionDef) -> Edit | None:
    """Words for differences that make it pass. Other mends may too, so none is called the fault."""
    first, last = needed[0], needed[-1]
    if len(needed) > 2 or not all(each.small for each in needed):
        return None
    if _leaves_a_loop_idle(needed, function):
        return None
    if first is last:
        return Edit(first.at, {}, *_about(first, function))
    for moved, gap, way in ((first, last, "down"), (last, first, "up")):
        if moved.moves_to(gap):
            words = f"Your code can pass with {_named(moved.lines)} moved further {way}."
            return Edit(moved.at, {}, words)
    if first.side or last.side:
        return None
    words = f"Look again at {_named(first.lines + last.lines)}. {unused(needed, function)}"
    return Edit(first.at, {}, words.strip())


def _leaves_a_loop_idle(needed: list[Difference], function: ast.FunctionDef) -> bool:
    """Whether the worked answer's lines pass by ignoring all that a learner's loop did."""
    mended = swapped(function, swaps_for(needed))
    for loop in (line for line in mended.body if isinstance(line, ast.For | ast.While)):
        inside = list(ast.walk(loop))
        stored = {x.id for x in inside if isinstance(x, ast.Name) and type(x.ctx) is ast.Store}
        later = _read_in(node for node in ast.walk(mended) if node not in inside)
        acts = any(isinstance(x, ast.Return | ast.Expr | ast.Subscript) for x in inside)
        if not acts and stored.isdisjoint(later):
            return True
    return False


def _about(difference: Difference, function: ast.FunctionDef) -> tuple[str, str]:
    """The words for one difference, and a label if they name the cause."""
    (old, new), lines = difference.parts, _named(difference.lines)
    words = f"Look again at {lines}."
    match old, new:
        case [], _:
            if difference.side == "after" and blocks_of(difference.at):
                lines = f"the block that starts on {lines}"
            words = f"Your code can pass with a step added {difference.side} {lines}."
            if lacking := _never_set(new, function):
                return f"{words} Nothing in your function gives {lacking} a value.", ""
        case _, []:
            return f"Your code passes without {lines}.", ""
        case [ast.If(body=body, orelse=[])], _ if _code(body) == _code(new):
            words = "What is inside this `if` should always happen here. Take the `if` away."
            return words, "it has an `if` that it does not need"
        case _, [ast.If(body=body, orelse=[])] if _code(body) == _code(old):
            words = f"Your code can pass with a test added above {lines}."
        case [ast.Expr(value)], [ast.Assign([target], kept)] if _code([value]) == _code([kept]):
            names = ast.unparse(target).strip("()")
            words = f"This throws its result away. Keep it, with `{names} = ` in front."
            return words, "a result is thrown away"
        case _ if wrong := difference.wrong_name:
            words = f"Your code can pass with another name in place of `{wrong}` on {lines}."
        case _ if sorted(_words(_code(old))) == sorted(_words(_code(new))):
            return f"{words} The same pieces can work in another order.", ""
    dropped = dict.fromkeys(calls_in(old))
    if any(each.startswith("game.") for each in dropped) and not calls_in(new):
        words = f"Your code can pass with no call to `{'` or `'.join(dropped)}` on {lines}."
    return f"{words} {unused([difference], function)}".strip(), ""


def _never_set(new: list[ast.stmt], function: ast.FunctionDef) -> str:
    """The names that some lines set, and that the function reads but never sets."""
    nodes = (node for line in new for node in ast.walk(line))
    stored = [x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)]
    lacking = set(_read_in(ast.walk(function))) - set(variables_of(function))
    return " or ".join(f"`{name}`" for name in dict.fromkeys(stored) if name in lacking)


def unused(needed: list[Difference], function: ast.FunctionDef) -> str:
    """A sentence on something that the mend uses, and that the function uses nowhere, or ""."""
    new = [node for each in needed for part in each.parts[1] for node in ast.walk(part)]
    own, read = variables_of(function), _read_in(ast.walk(function))
    for variable in _read_in(new):
        if variable in own and variable not in (*read, "self", "game"):
            return f"Your function has `{variable}`, but never uses it."
    written = _words(_code(function.body))
    for node in new:
        match node:
            case ast.Call(ast.Name(word) as called) if word not in written:
                if word == function.name:
                    return f"`{word}` never calls itself."
            case ast.Call(ast.Attribute(ast.Name(owner), word) as called) if owner in own:
                if word in written:
                    continue
            case _:
                continue
        return f"Your function does not use {code_of(called)}. Could that help?"
    return ""


def _read_in(nodes: Iterable[ast.AST]) -> list[str]:
    names = []
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                names.append(name)
    return names


def words_in(nodes: list[Any]) -> list[str]:
    """The names and signs of some code."""
    return _words(_code(nodes))


def agrees(edit: Edit, function: ast.FunctionDef, twin: ast.FunctionDef | None) -> bool:
    """Whether an edit makes its line the same as the worked answer's."""

    def differs(tree: ast.FunctionDef) -> bool:
        found = differences(tree.body, twin.body) if twin else ()
        return any(each.old and edit.at.lineno in each.lines for each in found)

    return differs(function) and not differs(swapped(function, edit.swaps))


def calls_in(nodes: list[Any]) -> list[str]:
    """What some code calls."""
    parts = (part for node in nodes for part in ast.walk(node))
    return [ast.unparse(part.func) for part in parts if isinstance(part, ast.Call)]


def _named(lines: list[int]) -> str:
    *most, last = lines
    return f"lines {', '.join(map(str, most))} and {last}" if most else f"line {last}"


def _code(nodes: list[Any]) -> str:
    return "\n".join(ast.unparse(ast.fix_missing_locations(changed(node))) for node in nodes)


def _words(code: str) -> list[str]:
    return re.findall(r"\n *|\w+|\S", code)
