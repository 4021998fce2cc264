"""Every small change to one line. These find where a mistake is, and leave the mending."""

import ast
from collections.abc import Iterator
from typing import Any

from coursekit.tutor.repairs.edits import Edit, changed, name, variables_of

_FAMILIES: list[list[Any]] = [
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn, ast.Eq],
    [ast.Is, ast.IsNot],
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod],
    [ast.Pow, ast.BitXor, ast.Mult, ast.Add],
    [ast.And, ast.Or],
]
_OPPOSITES = [("max", "min"), ("AGENT", "OPPONENT"), ("X", "O"), ("XXX", "OOO"), (True, False)]
_OTHER: dict[Any, Any] = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}


def small_changes(function: ast.FunctionDef) -> Iterator[Edit]:
    """The likeliest kinds come first."""
    nodes = [node for line in function.body for node in ast.walk(line)]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    values = [
        node
        for node in nodes
        if isinstance(node, ast.Name | ast.Constant | ast.Attribute | ast.Call | ast.Subscript)
        and not isinstance(getattr(node, "ctx", None), ast.Store)
        and node not in called
    ]
    for node in nodes:
        yield from _another_operator(node)
        yield from _the_opposite(node)
    for value in values:
        if isinstance(value, ast.Constant) and type(value.value) is int:
            for step in (1, -1):
                yield _edit(value, ast.Constant(value.value + step))
    for value in values:
        yield _edit(value, ast.UnaryOp(ast.USub(), value))
    for value in values:
        if isinstance(value, ast.Name | ast.Constant):
            for variable in variables_of(function):
                yield _edit(value, name(variable))
    for value in values:
        for sign in (ast.Add(), ast.Sub()):
            new = ast.BinOp(value, sign, ast.Constant(1))
            yield _edit(value, new)
    for node in nodes:
        if isinstance(node, ast.BinOp):
            for kept in (node.left, node.right):
                yield _edit(node, kept)
        if isinstance(node, ast.Assign | ast.Return | ast.Break | ast.If):
            yield Edit(node, {node: ast.Pass()}, "Your code passes without this. Is it needed?")


def _another_operator(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp | ast.AugAssign):
        old = type(node.ops[0] if isinstance(node, ast.Compare) else node.op)
        for family in (family for family in _FAMILIES if old in family):
            for other in (other for other in family if other is not old):
                if isinstance(node, ast.Compare):
                    new = changed(node, ops=[other(), *node.ops[1:]])
                else:
                    new = changed(node, op=other())
                yield _edit(node, new)


def _the_opposite(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Name(word, ast.Load()) if word in _OTHER:
            yield _edit(node, name(_OTHER[word]))
        case ast.Constant(str() | bool() as value) if value in _OTHER:
            yield _edit(node, ast.Constant(_OTHER[value]))
        case ast.UnaryOp(_, operand):
            yield _edit(node, operand)


def _edit(node: Any, new: ast.AST) -> Edit:
    """The change that passes may not be the one that was meant, so only its line is named."""
    return Edit(node, {node: new}, "One small change to this line is enough.")
