"""A finding is a fact about a learner's code, and often an edit that a run can confirm."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from coursekit.guard.instrument import put_ticks

Swaps = dict[ast.AST, Any]  # what replaces each node: another, or a list of statements


@dataclass(eq=False)
class Finding:
    """`kind` picks its words in wording.py, and `values` fill them in.

    If `certain`, it is a slip whatever else is wrong. A run sets `proof`: "passes" if the edit
    mends the answer, or "part" if more edits are needed with it.
    """

    kind: str
    at: Any  # the node whose line is quoted
    swaps: Swaps = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    certain: bool = False
    proof: str = ""

    @property
    def line(self) -> int:
        return int(self.at.lineno)


def swap(kind: str, old: Any, new: Any, certain: bool = False, **values: Any) -> Finding:
    """The finding that one node should give way to another, or to some statements."""
    return Finding(kind, old, {old: new}, {"old": old, "new": new} | values, certain)


@dataclass(eq=False)
class Suspect:
    """One of the learner's functions. `twin` is the same in a right answer, if that is known."""

    function: FunctionType
    tree: ast.FunctionDef
    twin: ast.FunctionDef | None = None

    @cached_property
    def nodes(self) -> dict[Any, Any]:
        """Each node, from the top line down, with the node that holds it."""
        parents = {
            part: node for node in ast.walk(self.tree) for part in ast.iter_child_nodes(node)
        }
        placed: list[Any] = [self.tree, *(node for node in parents if hasattr(node, "lineno"))]
        return {node: parents.get(node) for node in sorted(placed, key=lambda n: n.lineno)}

    @cached_property
    def inputs(self) -> list[str]:
        return [argument.arg for argument in self.tree.args.args]

    @cached_property
    def variables(self) -> list[str]:
        """Its parameters, and the names that it sets."""
        return list(dict.fromkeys([*self.inputs, *stored_in(self.tree)]))

    def edited(self, swaps: Swaps) -> CodeType:
        """The function's code with some swaps made, and with the guard's ticks."""
        inner = changed(swapped(self.tree, swaps), decorator_list=[])
        free = self.function.__code__.co_freevars
        module = ast.parse(f"def outer({', '.join(free)}): pass")
        if inner.name not in free:
            module.body[0].body = [ast.Global([inner.name])]  # type: ignore[attr-defined]
        module.body[0].body.append(inner)  # type: ignore[attr-defined]
        tree = put_ticks(ast.fix_missing_locations(module))
        (outer,) = _codes_in(compile(tree, self.function.__code__.co_filename, "exec"))
        return next(code for code in _codes_in(outer) if code.co_name == inner.name)


def stored_in(node: ast.AST) -> list[str]:
    """The names that some code sets, from the top down."""
    names = [n for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    return [each.id for each in sorted(names, key=lambda each: getattr(each, "lineno", 0))]


def calls_in(node: ast.AST) -> Iterator[str]:
    """What some code calls."""
    return (ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call))


def blocks_of(node: ast.AST) -> list[list[ast.stmt]]:
    """The lists of lines that are indented directly under a node."""
    parts = (getattr(node, "body", None), getattr(node, "orelse", None))
    return [part for part in parts if isinstance(part, list)]


def name(text: str) -> ast.Name:
    return ast.Name(text, ast.Load())


def assign(text: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(text, ast.Store())], value)


def changed(node: Any, **fields: Any) -> Any:
    """A copy of a node with some fields replaced. The tree itself is shared, and never changed."""
    twin = ast.AST.__new__(type(node))
    vars(twin).update(vars(node), **fields)
    return twin


def swapped(node: Any, swaps: Swaps) -> Any:
    """A whole new tree, with the swaps made."""
    if isinstance(node, list):
        parts = (swapped(item, swaps) for item in node)
        return [one for part in parts for one in (part if isinstance(part, list) else [part])]
    if not isinstance(node, ast.AST) or isinstance(node, ast.expr_context | ast.operator):
        return node
    if node in swaps:
        return swapped(swaps[node], {old: new for old, new in swaps.items() if old is not node})
    fields = {key: swapped(value, swaps) for key, value in ast.iter_fields(node)}
    if fields.get("body") == []:
        fields["body"] = [ast.Pass()]
    return changed(node, **fields)


def text_of(code: Any) -> str:
    """The source of a node, or of a list of them."""
    nodes = code if isinstance(code, list) else [code]
    return "\n".join(ast.unparse(ast.fix_missing_locations(swapped(n, {}))) for n in nodes)


def _codes_in(code: CodeType) -> list[CodeType]:
    return [part for part in code.co_consts if isinstance(part, CodeType)]
