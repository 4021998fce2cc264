"""The slips of a beginner that raise no error, each with the edit that would mend it."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise, permutations
from types import EllipsisType, FunctionType
from typing import Any

from coursekit.errors.scene import names_in
from coursekit.reading.source import IN_PLACE, falls_through
from coursekit.tutor.causes.edits import (
    Finding,
    Suspect,
    Swaps,
    assign,
    blocks_of,
    changed,
    name,
    stored_in,
    swap,
)
from gamelib.game import METHODS

Findings = Iterator[Finding]

_TESTS = ast.Compare | ast.BoolOp | ast.Call | ast.UnaryOp


def slips_in(suspect: Suspect) -> Findings:
    """The likeliest kinds come first. A slip that is made in several places is also one edit."""
    for find in (
        _lost_result, _one_sided_test, _text_for_a_value, _overwritten, _best_so_far,
        _not_called, _from_outside, _wrong_shape, _never_runs,
    ):  # fmt: skip
        found = [each for node in suspect.nodes for each in find(node, suspect)]
        yield from found
        for kind in dict.fromkeys(each.kind for each in found):
            group = list({each.at: each for each in found[::-1] if each.kind == kind}.values())
            if len(group) > 1:
                swaps = {old: new for each in group for old, new in each.swaps.items()}
                values = group[-1].values | {"again": True}
                yield Finding(kind, group[-1].at, swaps, values, all(x.certain for x in group))
    yield from _no_return(suspect)


def _lost_result(node: Any, suspect: Suspect) -> Findings:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, last])):
            yield swap("print", node, ast.Return(last), _is_its_answer(node, suspect), value=last)
        case (
            ast.Return(ast.Call(ast.Name("print"), [*_, last]) as call)
            | ast.Assign(value=ast.Call(ast.Name("print"), [*_, last]) as call)
        ):
            yield swap("print-kept", call, last, True)
        case ast.Assign(value=ast.Call(ast.Attribute(thing, method)) as call) | ast.Return(
            ast.Call(ast.Attribute(thing, method)) as call
        ) if method in IN_PLACE:
            lines: list[ast.stmt] = [ast.Expr(call)]
            lines += [ast.Return(thing)] if isinstance(node, ast.Return) else []
            kind = "none-returned" if lines[1:] else "none-kept"
            yield swap(kind, node, lines, True, thing=thing, call=call)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [value])) if hasattr(left, "ctx"):
            yield swap("compares", node, ast.Assign([changed(left, ctx=ast.Store())], value))
            yield swap("thrown-away", node, ast.Return(node.value), value=node.value)
            yield Finding("only-compares", node, certain=True)
        case ast.Expr(
            ast.Constant(str() | EllipsisType()) | ast.Call(ast.Name("print" | "display"))
        ):
            pass
        case ast.Expr(ast.Call(ast.Attribute(attr=method))) if method in IN_PLACE:
            pass
        case ast.Expr(value):
            if any(lines[-1:] == [node] for lines in blocks_of(suspect.nodes[node])):
                yield swap("thrown-away", node, ast.Return(value), value=value)
            for variable in suspect.variables:
                yield swap("not-kept", node, assign(variable, value), value=value)
                total = ast.BinOp(name(variable), ast.Add(), value)
                yield swap("not-added", node, assign(variable, total), value=value, name=variable)
            if not isinstance(
                value, ast.Call | ast.Name | ast.Yield | ast.YieldFrom | ast.ListComp
            ):
                kind = "only-compares" if isinstance(value, ast.Compare) else "does-nothing"
                yield Finding(kind, node, values={"value": value}, certain=True)


def _is_its_answer(line: ast.stmt, suspect: Suspect) -> bool:
    """Whether a line ends a function that returns nothing."""
    returns = any(isinstance(each, ast.Return) and each.value for each in suspect.nodes)
    return not returns and suspect.tree.name != "__init__" and _ends(line, suspect.tree)


def _ends(line: ast.stmt, block: Any) -> bool:
    """Whether a line is the last of a function, or of a branch that is."""
    return any(
        lines[-1] is line or (isinstance(lines[-1], ast.If) and _ends(line, lines[-1]))
        for lines in blocks_of(block)
        if lines
    )


def _no_return(suspect: Suspect) -> Findings:
    tree = suspect.tree
    if falls_through(tree.body):
        own = [each for each in suspect.variables[::-1] if each != "self"]
        pairs = [", ".join(pair) for pair in permutations(own[:5], 2)]
        for result in (*own, "False", "True", "0", *pairs):
            new = changed(tree, body=[*tree.body, ast.parse(f"return {result}").body[0]])
            yield Finding("no-return", tree, {tree: new}, {"name": tree.name})


def _one_sided_test(node: Any, _: Suspect) -> Findings:
    """a == b or c, and a or b in c."""
    parts = node.values if isinstance(node, ast.BoolOp) else []
    tests = [part for part in parts if isinstance(part, ast.Compare)]
    bare = [part for part in parts if not isinstance(part, _TESTS)]
    if not tests or not bare:
        return

    def whole(part: ast.expr) -> Any:
        after = parts.index(part) > parts.index(tests[0])
        return changed(tests[0], comparators=[part]) if after else changed(tests[0], left=part)

    new = changed(node, values=[whole(part) if part in bare else part for part in parts])
    is_fixed = isinstance(bare[0], ast.Constant)
    futile = ast.NotEq if isinstance(node.op, ast.Or) else ast.Eq
    if is_fixed and isinstance(tests[0].ops[0], futile):  # in full, it would never change
        new.op = ast.And() if futile is ast.NotEq else ast.Or()
    yield swap("one-sided", node, new, is_fixed, part=bare[0])


def _text_for_a_value(node: Any, suspect: Suspect) -> Findings:
    text = node.value if isinstance(node, ast.Constant) else None
    holder = suspect.nodes[node]
    if type(text) is int and isinstance(holder, ast.Compare):
        yield swap("needs-quotes", node, ast.Constant(str(text)))
    if not isinstance(text, str) or isinstance(holder, ast.Expr | ast.JoinedStr):
        return
    if "0" in text and set(text) <= set("0OX."):
        yield swap("zero", node, ast.Constant(text.replace("0", "O")), "X" in text)
    for other in {text.upper(), text.lower()} - {text}:
        yield swap("capitals", node, ast.Constant(other))
    for meant in dict.fromkeys((text, text.upper(), text.replace("inf", "math.inf"))):
        try:
            value = ast.parse(meant.strip(), mode="eval").body if len(text) < 30 else None
        except (SyntaxError, ValueError):
            continue
        is_known = value and set(names_in(value)) <= {
            *suspect.variables,
            *suspect.function.__globals__,
        }
        if is_known and isinstance(value, ast.Name | ast.Constant | ast.UnaryOp | ast.Attribute):
            is_player = meant in ("AGENT", "OPPONENT") and isinstance(holder, ast.Compare)
            is_truth = text in ("True", "False") and isinstance(holder, ast.Return)
            yield swap("quotes", node, value, is_player or is_truth)


def _overwritten(node: Any, _: Suspect) -> Findings:
    """A value that should build up is replaced."""
    match node:
        case ast.Assign(_, ast.Constant(False | True | 0 | "") | ast.List([]) | ast.Compare()):
            pass  # adding these on might pass, but no total is meant
        case ast.Assign([ast.Name(total)], value) if total not in names_in(value):
            new = assign(total, ast.BinOp(name(total), ast.Add(), value))
            yield swap("replaced", node, new, name=total)


def _best_so_far(node: Any, suspect: Suspect) -> Findings:
    match node:
        case ast.Assign([ast.Name(best)], ast.Constant(int()) | ast.UnaryOp() as start):
            weighed = (each for each in suspect.nodes if _weighs(each) and best in names_in(each))
            if any(weighed) and "inf" not in ast.unparse(start):
                loops = (each for each in suspect.tree.body if isinstance(each, ast.For))
                first = [f"{ast.unparse(loop.iter)}[0]" for loop in loops]
                has_math = "math" in suspect.function.__globals__
                infinity = "math.inf" if has_math else 'float("inf")'
                for code in (f"-{infinity}", infinity, *first):
                    yield swap("start", start, ast.parse(code, mode="eval").body, name=best)
        case ast.For() | ast.While():
            blocks = (each for each in ast.walk(node) if isinstance(each, ast.If))
            for block, test in ((b, t) for b in blocks for t in ast.walk(b.test) if _weighs(t)):
                sides = [test.left, test.comparators[0]] if isinstance(test, ast.Compare) else []
                for old, value in permutations(sides, 2):
                    if isinstance(old, ast.Name) and old.id not in stored_in(node):
                        new = changed(block, body=[*block.body, assign(old.id, value)])
                        starts = rf"\b{old.id} = .*(inf|\d\d\d)"  # as only a best so far does
                        is_best = bool(re.search(starts, ast.unparse(suspect.tree)))
                        yield swap("never-updated", block, new, is_best, name=old.id)


def _weighs(node: ast.AST) -> bool:
    match node:
        case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]):
            return True
    return isinstance(node, ast.Call) and ast.unparse(node.func) in ("max", "min")


def _not_called(node: Any, suspect: Suspect) -> Findings:
    word, holder = getattr(node, "id", ""), suspect.nodes[node]
    is_helper = isinstance(suspect.function.__globals__.get(word), FunctionType)
    is_method = isinstance(node, ast.Attribute) and node.attr in METHODS
    if getattr(holder, "func", None) is node or word in suspect.variables:
        return
    if is_method or is_helper:
        for variable in (each for each in suspect.variables if each not in names_in(node)):
            yield swap("not-called", node, ast.Call(node, [name(variable)], []))
        is_tested = isinstance(holder, ast.Compare | ast.If | ast.While | ast.BoolOp)
        if is_tested and (is_helper or ast.unparse(node.value) == "game"):
            yield Finding("never-called", node, values={"old": node}, certain=True)


def _from_outside(node: Any, suspect: Suspect) -> Findings:
    """It reads a variable of the page, such as an example, in place of what it is given."""
    word = getattr(node, "id", "")
    value = suspect.function.__globals__.get(word, len)
    if not word.islower() or word in suspect.variables or callable(value) or word == "math":
        return
    same = [each for each in suspect.nodes if getattr(each, "id", "") == word]
    for place, given in enumerate(suspect.inputs) if node is same[0] else ():
        is_a_game = hasattr(value, "succ") and place == 0 and given in ("game", "g")
        swaps: Swaps = {each: name(given) for each in same}
        yield Finding("outside", node, swaps, {"old": node, "new": given}, is_a_game)


def _wrong_shape(node: Any, suspect: Suspect) -> Findings:
    match node:
        case ast.If(test, body, []) if set(names_in(test)) & set(stored_in(node)):
            yield swap("if-for-while", node, ast.While(test, body, []))
        case ast.Call(ast.Attribute(_, "append") as method, [added]):
            yield Finding("nested", node, {method: changed(method, attr="extend")}, {"old": added})


def _never_runs(node: Any, _: Suspect) -> Findings:
    for lines in blocks_of(node):
        for line, following in pairwise(lines):
            if isinstance(line, ast.Return | ast.Break) and not isinstance(following, ast.Pass):
                values = {"line": following.lineno, "word": type(line).__name__.lower()}
                yield Finding("never-runs", line, values=values, certain=True)
    if isinstance(node, ast.For) and not falls_through(node.body):
        leaving = [each for each in ast.walk(node) if isinstance(each, ast.Return | ast.Continue)]
        if leaving and ast.Continue not in map(type, leaving):
            last = max(leaving, key=lambda each: each.lineno)
            yield Finding("one-lap", last, values={"line": node.lineno}, certain=True)
