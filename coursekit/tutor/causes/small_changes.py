"""Every small change to one place. They need no right answer to compare with."""

import ast
from collections.abc import Iterator
from typing import Any

from coursekit.tutor.causes.edits import Finding, Suspect, changed, name, swap

_FAMILIES: list[list[Any]] = [
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn, ast.Eq],
    [ast.Is, ast.IsNot],
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod],
    [ast.Pow, ast.BitXor, ast.Mult],
    [ast.And, ast.Or],
]
_OPPOSITES = [
    ("max", "min"), ("AGENT", "OPPONENT"), ("alpha", "beta"), ("any", "all"), ("X", "O"),
    ("XXX", "OOO"), (True, False),
]  # fmt: skip
_OTHER: dict[Any, Any] = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}
_LINES = ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.If | ast.Expr
_VALUES = ast.Name | ast.Constant | ast.Attribute | ast.Call | ast.Subscript


def small_changes(suspect: Suspect) -> Iterator[Finding]:
    """Taking a line out comes first, since other changes may only make it do nothing."""
    printed = {
        part
        for node in suspect.nodes
        if isinstance(node, ast.Expr) and ast.unparse(node).startswith(("print(", "'", '"'))
        for part in ast.walk(node)
    }
    inside = {node for line in suspect.tree.body for node in ast.walk(line)} - printed
    nodes = [node for node in suspect.nodes if node in inside]
    values = [node for node in nodes if _is_a_value(node, suspect.nodes[node])]
    yield from (swap("extra", node, []) for node in nodes if isinstance(node, _LINES))
    for node in nodes:
        yield from (swap("swap", node, new) for new in _turned(node))
    for value in values:
        is_listed = isinstance(suspect.nodes[value], ast.List | ast.Set)  # as in a table of answers
        is_simple = isinstance(value, ast.Name if is_listed else ast.Name | ast.Constant)
        for variable in suspect.variables if is_simple else ():
            if variable not in ("self", "game", "_", getattr(value, "id", "")):
                yield swap("swap", value, name(variable))
    for value in values:
        is_a_test = getattr(suspect.nodes[value], "test", None) is value  # a sum only disguises it
        if not isinstance(value, ast.Constant) and not is_a_test:
            yield swap("swap", value, ast.UnaryOp(ast.USub(), value))
            for sign in (ast.Add(), ast.Sub()):
                yield swap("swap", value, ast.BinOp(value, sign, ast.Constant(1)))


def _is_a_value(node: Any, holder: Any) -> bool:
    """Not a name that is being set or called, or that stands before a dot."""
    is_part = isinstance(holder, ast.Attribute) or getattr(holder, "func", None) is node
    is_set = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return isinstance(node, _VALUES) and not is_part and not is_set


def _turned(node: Any) -> Iterator[ast.AST]:
    """The node as its opposite, the next number, with its parts changed over, or another sign."""
    match node:
        case ast.Name(word, ast.Load()) if word in _OTHER:
            yield name(_OTHER[word])
        case ast.Constant(str() | bool() as value) if value in _OTHER:
            yield ast.Constant(_OTHER[value])
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Compare(one, [ast.In() | ast.NotIn()], [two]):
            yield changed(node, left=two, comparators=[one])
        case ast.BinOp(left, _, right):
            yield from (left, right, changed(node, left=right, right=left))
        case ast.Tuple(items) | ast.Call(_, items) if len(items) < 6:
            for n in range(len(items) - 1):
                order = [*items[:n], items[n + 1], items[n], *items[n + 2 :]]
                yield changed(node, **{"elts" if isinstance(node, ast.Tuple) else "args": order})
    is_test = hasattr(node, "ops")
    old = type(node.ops[0] if is_test else getattr(node, "op", None))
    for new in dict.fromkeys(new for family in _FAMILIES if old in family for new in family):
        if new is not old:
            yield changed(node, ops=[new(), *node.ops[1:]]) if is_test else changed(node, op=new())
