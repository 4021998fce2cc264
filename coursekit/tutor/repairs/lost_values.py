"""Slips in which a value is lost or starts wrongly, each as the edit that would mend it."""

import ast
from collections.abc import Iterator
from itertools import permutations

from coursekit.tutor.repairs.edits import (
    Edit,
    Swaps,
    assign,
    blocks_of,
    changed,
    code_of,
    name,
    variables_of,
)


def print_kept(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Assign([target], ast.Call(ast.Name("print"), [value]) as call):
            words = (
                f"`print` only shows a value, and gives back `None`, so {code_of(target)} is "
                "`None`. Take the `print` out."
            )
            yield Edit(node, {call: value}, words, "it keeps None by mistake", certain=True)


def best_starts_at_zero(node: ast.AST, function: ast.FunctionDef, has_math: bool) -> Iterator[Edit]:
    match node:
        case ast.Assign([ast.Name(best)], ast.Constant(int() as start) as value):
            stuck = (
                f"`{best}` starts at {start}, so it stays {start} when no real value beats that."
            )
            for test in (each for each in ast.walk(function) if isinstance(each, ast.Compare)):
                sides = [_is_read(side, best) for side in (test.left, test.comparators[0])]
                greater = isinstance(test.ops[0], ast.Gt | ast.GtE)
                if any(sides) and (greater or isinstance(test.ops[0], ast.Lt | ast.LtE)):
                    first = "-math.inf" if greater == sides[1] else "math.inf"
                    both = ["`-math.inf` for a highest", "`math.inf` for a lowest"]
                    ways = ", or ".join(both if first == "-math.inf" else both[::-1])
                    words = f"{stuck} Start it at a value that any other beats, such as {ways}."
                    words += "" if has_math else " Put `import math` at the top of the cell."
                    new = ast.Constant(float(first.replace("math.", "")))
                    yield Edit(node, {value: new}, words, "the best so far starts too good")
                    for loop in (x for x in function.body if isinstance(x, ast.For)):
                        item = ast.Subscript(loop.iter, ast.Constant(0), ast.Load())
                        words = f"{stuck} Start it at {code_of(item)}."
                        yield Edit(node, {value: item}, words, "the best so far starts too good")


def best_never_moves(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    """A loop compares each value with a best so far, and never stores a new one."""
    inside = list(ast.walk(node)) if isinstance(node, ast.For | ast.While) else []
    stored = [x.id for x in inside if isinstance(x, ast.Name) and type(x.ctx) is ast.Store]
    for block in (each for each in inside if isinstance(each, ast.If)):
        for test in (each for each in ast.walk(block.test) if isinstance(each, ast.Compare)):
            ordered = isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
            for best, value in permutations([test.left, test.comparators[0]]) if ordered else ():
                if isinstance(best, ast.Name) and best.id not in stored:
                    words = (
                        f"Nothing in the loop changes `{best.id}`, so each value is compared with "
                        f"what it started as. When the test is true, store the new `{best.id}` too."
                    )
                    new = changed(block, body=[assign(best.id, value), *block.body])
                    yield Edit(block, {block: new}, words, "the best so far is never updated")


def sign_after_equals(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    """`=+` for `+=`, and `=-` for `-=`."""
    match node:
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            sign = ast.unparse(value)[0]
            touching = value.col_offset - (target.end_col_offset or 0) < 3
            if sign == "+" or (sign == "-" and touching):
                rest = ast.parse(ast.unparse(value)[1:], mode="eval").body
                new = ast.AugAssign(target, ast.Add() if sign == "+" else ast.Sub(), rest)
                words = (
                    f"This only stores {code_of(value)}, so what {code_of(target)} held is "
                    f"lost. The sign goes first: `{sign}=`."
                )
                yield Edit(node, {node: new}, words, f"it has ={sign} where it needs {sign}=")


def last_one_decides(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    """A line in a loop wipes out what was found before."""
    for test in node.body if isinstance(node, ast.For) else ():
        match test:
            case ast.If(orelse=[ast.Assign([ast.Name(flag)], ast.Constant()) as line]):
                body = [changed(x, orelse=[]) if x is test else x for x in blocks_of(node)[0]]
                words = (
                    f"This wipes out what the loop has found so far, so only the last time round "
                    f"decides `{flag}`. Take out the `else`, and move this line above the loop."
                )
                swaps: Swaps = {node: [line, changed(node, body=body)]}
                yield Edit(line, swaps, words, "only the last one counts")
            case ast.Assign([ast.Name(flag)], ast.Compare() as value):
                words = (
                    f"This replaces `{flag}` every time round, so only the last time decides it. "
                    f"Use an `if`, and change `{flag}` only when you have found something."
                )
                for join in (ast.Or(), ast.And()):
                    swaps = {test: [assign(flag, ast.BoolOp(join, [name(flag), value]))]}
                    yield Edit(test, swaps, words, "only the last one counts")


def first_place_only(node: ast.AST, function: ast.FunctionDef) -> Iterator[Edit]:
    """`.index` is asked where a loop has got to."""
    match node:
        case ast.For(ast.Name(item), ast.Name(items) as whole):
            for call in ast.walk(node):
                if isinstance(call, ast.Call) and ast.unparse(call) == f"{items}.index({item})":
                    pair = ast.Tuple(
                        [ast.Name(x, ast.Store()) for x in ("__at", item)], ast.Store()
                    )
                    at = "spot" if "place" in variables_of(function) else "place"
                    counted = ast.Call(name("enumerate"), [whole], [])
                    words = (
                        f"{code_of(call)} always gives the first place that holds that value, and "
                        f"not where the loop has got to. Use `for {at} in range(len({items})):`. "
                        f"Then write `{at}` for {code_of(call)}, and `{items}[{at}]` for `{item}`."
                    )
                    swaps = {node: changed(node, target=pair, iter=counted), call: name("__at")}
                    yield Edit(call, swaps, words, "it finds the first one every time")


def _is_read(node: ast.AST, variable: str) -> bool:
    return isinstance(node, ast.Name) and node.id == variable and isinstance(node.ctx, ast.Load)
