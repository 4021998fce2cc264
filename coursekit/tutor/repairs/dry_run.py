"""Runs a wrong answer on its failing case once more, and says what each of its lines did."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from types import FrameType, FunctionType
from typing import Any

from coursekit.reading.source import function_tree
from coursekit.tutor.judges.functions import outcomes_of, written_as
from coursekit.tutor.repairs.edits import changed, code_of, in_effect, name, swapped, variables_of
from coursekit.tutor.repairs.worked import calls_in
from coursekit.tutor.report import Report
from gamelib.origin import is_learners
from gamelib.wording import brief

_MOST_ROWS, _MOST_VALUES, _WIDEST = 8, 5, 45
_WHICH = (
    "If a value is not what you meant, start at that line. If they all are, look at what you "
    "return, and for a step that is missing."
)
_ONE_LEVEL = (
    "This leaves out what its calls to itself did. If a value is not what you meant, check that "
    "line, and then follow the call that it came from."
)
_MEANS_NOTHING = re.compile(r"\d{9}|\ba \w+ object|\b_[A-Z]")


@dataclass
class Row:
    """The values that one variable took on a line, or that one test gave."""

    line: int
    code: str
    verb: str
    values: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        runs = [(value, len(list(same))) for value, same in groupby(self.values)]
        shown = [f"`{value}`" + (f" ({count} times)" if count > 1 else "") for value, count in runs]
        if len(shown) > _MOST_VALUES:
            shown[_MOST_VALUES - 2 : -1] = ["..."]
        return f"On line {self.line}, {self.code} {self.verb} {', then '.join(shown)}."


class _Noting(ast.NodeTransformer):
    """Wraps a function's tests in calls to `__note__`, and adds one after each change."""

    def __init__(self, state: Any) -> None:
        self.state = state
        self.rows: list[Row] = []
        self.outermost: FrameType | None = None

    def note(self, row: int, value: Any) -> Any:
        """Calls further down a recursion are left out."""
        self.outermost = self.outermost or sys._getframe(1)
        if sys._getframe(1) is self.outermost:
            label = self.rows[row].code.strip("`")
            label = "state" if re.fullmatch(r"child|\w+_state", label) else label
            self.rows[row].values.append(
                brief(value) if callable(value) else written_as(label, value, self.state)
            )
        return value

    def noted(self, node: ast.expr, line: int, verb: str) -> ast.expr:
        self.rows.append(Row(line, code_of(node), verb))
        return ast.Call(name("__note__"), [ast.Constant(len(self.rows) - 1), node], [])

    def after(self, line: int, *targets: ast.expr) -> list[ast.stmt]:
        names = dict.fromkeys(each for target in targets for each in _changed_by(target))
        return [ast.Expr(self.noted(name(each), line, "became")) for each in names if each != "_"]

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Assign(targets):
                return [node, *self.after(node.lineno, *targets)]
            case ast.AugAssign(target):
                return [node, *self.after(node.lineno, target)]
            case ast.Expr(ast.Call(ast.Attribute(target, "append" | "add" | "remove" | "extend"))):
                return [node, *self.after(node.lineno, target)]
            case ast.If(test) | ast.While(test):
                node.test = self.noted(test, node.lineno, "was")
            case ast.For(target):
                node.body[:0] = self.after(node.lineno, target)
            case ast.Return(ast.BinOp(left, _, right) as whole):
                whole.left, whole.right = (self.part(x, node.lineno) for x in (left, right))
            case ast.Return(ast.BoolOp(_, parts) as joined):
                joined.values = [self.part(x, node.lineno) for x in parts]
            case ast.Return(ast.Compare(left) as test):
                test.left = self.part(left, node.lineno)
            case ast.Return(ast.Call() as value):
                node.value = self.part(value, node.lineno)
            case ast.FunctionDef() | ast.expr():
                return node
        return self.generic_visit(node)

    def part(self, node: ast.expr, line: int) -> ast.expr:
        return node if isinstance(node, ast.Name | ast.Constant) else self.noted(node, line, "was")


def _changed_by(target: ast.expr) -> Iterator[str]:
    match target:
        case ast.Name(word):
            yield word
        case ast.Subscript(inner):
            yield from _changed_by(inner)
        case ast.Tuple(parts) | ast.List(parts):
            for part in parts:
                yield from _changed_by(part)


def dry_run(report: Report, answer: Any) -> str:
    """The record, or "" if it would be too long, or if this run did not go as the test did."""
    own = isinstance(answer, FunctionType) and is_learners(answer.__globals__)
    tree = function_tree(answer.__code__) if own else None
    if tree is None or report.case is None:
        return ""
    arguments, got = report.case
    noting = _Noting(dict(zip(variables_of(tree), arguments, strict=False)).get("state"))
    body = noting.visit(ast.Module(swapped(tree.body, {}), [])).body  # a copy
    answer.__globals__["__note__"] = noting.note
    try:
        with in_effect(answer, tree, {tree: changed(tree, body=body)}):
            (outcome,) = outcomes_of(answer, [arguments])
    finally:
        del answer.__globals__["__note__"]
    rows = [row for row in noting.rows if row.values and all(map(_readable, row.values))]
    if outcome.problem or brief(outcome.value) != brief(got) or not 0 < len(rows) <= _MOST_ROWS:
        return ""
    lines = ["This is what your code did in that test.", *map(str, rows)]
    knows_where = re.search(r"(?m)^(Line \d|Look again)", report.nudge)
    if not knows_where:
        lines.append(_ONE_LEVEL if tree.name in calls_in(tree.body) else _WHICH)
    return "\n".join(lines)


def _readable(value: str) -> bool:
    return len(value) <= _WIDEST and not _MEANS_NOTHING.search(value)
