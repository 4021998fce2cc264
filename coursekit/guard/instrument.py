"""Puts ticks into a learner's code: a cell before it runs, or a function that already exists."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from coursekit.guard.ticks import CLOCK, DUE, LAP, TICK
from coursekit.reading.reach import learners_functions

_A_TICK = f"None in {TICK}"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def put_ticks(tree: ast.Module, each_statement: bool = False) -> ast.Module:
    """Change a tree in place. A body ticks once, or else once for each of its statements."""
    for node in list(ast.walk(tree)):
        if isinstance(node, (*_DEFINITIONS, ast.For, ast.AsyncFor, ast.While)):
            count = _length(node.body) if each_statement else int(_can_last(node))
            lines = [f"if {_A_TICK}: pass"] * count
            if now := _time_of_lap(node):
                lap = f"{LAP}({node.lineno}, {_names_in_while(node)!r})"
                lines.insert(0, f"if {now} > {DUE}: {lap}")
            docstring = isinstance(node, _DEFINITIONS) and ast.get_docstring(node) is not None
            node.body[docstring:docstring] = _on_line(node.lineno, "\n".join(lines))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _on_line(node.target.lineno, _A_TICK)[0].value)
        elif isinstance(node, ast.Lambda):
            both = [_on_line(node.lineno, _A_TICK)[0].value, node.body]
            node.body = ast.copy_location(ast.BoolOp(ast.And(), both), node)
    return tree


def add_ticks(*things: Any) -> None:
    """Give ticks to each of the learner's functions that these things use, if it has source."""
    for function in learners_functions(things):
        code = function.__code__
        if TICK not in code.co_names and (ticked := _with_ticks(code, code.co_filename)) != code:
            function.__code__ = ticked


@lru_cache(maxsize=1_000)
def _with_ticks(code: CodeType, file: str) -> CodeType:
    """The same code, compiled again with ticks. Without its true source, it stays as it is."""
    linecache.checkcache(file)
    source = "".join(linecache.getlines(file))
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        with warnings.catch_warnings(action="ignore"):  # Python has given them once already
            twins = _twins(source, file, flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError):
        return code
    return twins.get(code, code)


@lru_cache(maxsize=32)
def _twins(source: str, file: str, flags: int) -> dict[CodeType, CodeType]:
    """Each piece of code that a source gives, and the same with ticks.

    Python compiles a file whole, and IPython a statement at a time, which gives other bytecode.
    """

    def codes(tree: ast.Module) -> Iterator[CodeType]:
        for body in (tree.body, *([statement] for statement in tree.body)):
            yield from _inside(compile(ast.Module(body, []), file, "exec", flags, True))

    plain, ticked = codes(ast.parse(source)), codes(put_ticks(ast.parse(source)))
    return dict(zip(plain, ticked, strict=True))


def _inside(code: CodeType) -> Iterator[CodeType]:
    for part in code.co_consts:
        if isinstance(part, CodeType):
            yield part
            yield from _inside(part)


def _on_line(line: int, source: str) -> list[Any]:
    """Statements that take up no room, so that an error is never traced to one."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return list(tree.body)


def _can_last(node: ast.AST) -> bool:
    """False for a function that calls nothing. A game's rules are often such, and much used."""
    risks = (isinstance(part, ast.Call) for part in ast.walk(node))
    return not isinstance(node, _DEFINITIONS) or any(risks) or _may_double(node.body)


def _length(body: list[ast.stmt]) -> int:
    return sum(1 + (_length(s.body + s.orelse) if isinstance(s, ast.If) else 0) for s in body)


def _names_in_while(node: ast.AST) -> str | None:
    """All the names that a `while` loop uses, or None if it can reach something without one."""
    if not isinstance(node, ast.While):
        return None
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    ways_out = ast.Import | ast.ImportFrom | ast.Yield | ast.YieldFrom | ast.Await | ast.AsyncWith
    if any(isinstance(part, ways_out | ast.AsyncFor) for part in ast.walk(node)):
        return None
    is_hidden = any(name == "super" or name.startswith("__") for name in names)
    return None if is_hidden else " ".join(sorted(names))


def _time_of_lap(node: Any) -> str:
    """Code for the time, "0.0" if the laps matter only to stuck.py, or "" if they do not matter.

    The laps of a `for` show that a `while` inside it has ended and begun again.
    """
    inner = [] if isinstance(node, _DEFINITIONS) else [type(part) for part in ast.walk(node)]
    if _may_double(node.body) or (ast.While in inner and ast.Call in inner):
        return f"{CLOCK}()"
    return "0.0" if ast.While in inner else ""


def _may_double(body: list[ast.stmt]) -> bool:
    """Whether there is a line like `s = s + s`, which fills the memory in thirty turns."""
    for node in ast.walk(ast.Module(body, [])):
        match node:
            case ast.AugAssign(op=ast.Mult() | ast.Pow()):
                return True
            case (
                ast.Assign([one], ast.BinOp(other, ast.Mult() | ast.Pow()))
                | ast.AugAssign(one, ast.Add(), other)
                | ast.BinOp(one, ast.Add(), other)
                | ast.Call(ast.Attribute(one, "extend"), [other])
            ) if _terms(one) & _terms(other):
                return True
    return False


def _terms(node: ast.expr) -> set[str]:
    """The variables that a sum adds up, whole or sliced."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return _terms(left) | _terms(right)
        case ast.Subscript(whole, ast.Slice(lower=None, upper=None)):
            return _terms(whole)
    return {ast.unparse(node)} if isinstance(node, ast.Name | ast.Attribute) else set()
