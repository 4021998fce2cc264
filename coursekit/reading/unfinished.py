"""Finds the `...` that an exercise started with."""

import ast
import dis
from types import CodeType
from typing import Any

from coursekit.reading.reach import instructions, learners_functions
from coursekit.reading.source import cell_tree, function_tree
from gamelib.origin import quote_line


def find_gap(answer: Any) -> str:
    """The line where a learner's function or class, or one it uses, still has `...` for a value."""
    for function in learners_functions(answer):
        for code, step in instructions(function.__code__):
            held = step.argval if type(step.argval) is tuple else (step.argval,)
            if any(item is ... for item in held) and step.positions and not _in_a_type(code, step):
                return quote_line(code, step.positions.lineno)
    return ""


def find_dots(answer: Any) -> str:
    """Dots that Python compiles away: a line of them, or a test. Ask once an answer has failed."""
    for function in learners_functions(answer):
        for node in ast.walk(function_tree(function.__code__) or ast.Pass()):
            if isinstance(node, ast.Expr | ast.If | ast.While | ast.BoolOp | ast.UnaryOp):
                for part in ast.iter_child_nodes(node):
                    if isinstance(part, ast.Constant) and part.value is ...:
                        return quote_line(function.__code__, part.lineno)
    return ""


def has_gap(given: Any) -> bool:
    """Whether a typed answer is, or holds, the ... that it started as."""
    items = given if isinstance(given, list | tuple | set) else [given]
    return given is None or any(item is ... for item in items)


def _in_a_type(code: CodeType, step: dis.Instruction) -> bool:
    """Whether these dots are real Python, as in tuple[float, ...] or grid[..., 0]."""
    assert step.positions
    spot = (step.positions.lineno, step.positions.col_offset)
    for node in ast.walk(cell_tree(code) or ast.Module([], [])):
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
            parts = (node.slice, *node.slice.elts)
            if spot in [(part.lineno, part.col_offset) for part in parts]:
                return True
    return False
