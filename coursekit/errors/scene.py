"""The place where a learner's code stopped: the failing expression, and the values in it."""

import ast
import dis
import operator
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import BuiltinFunctionType, MethodType, TracebackType
from typing import Any, NamedTuple

from coursekit.errors import values
from coursekit.errors.values import KINDS, UNKNOWN, plain
from coursekit.reading.source import cell_tree
from gamelib.game import METHODS
from gamelib.origin import is_learners, is_ours
from gamelib.wording import with_double_quotes

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_IPYTHONS = ("In", "Out")  # no learner means these by `inf` or `out`
_HARMLESS = ("len", "abs", "int", "str", "range", "max", "min", "count", "index", "get", "split")
# Messages that a later Python has reworded, and how to put each back into the words of 3.11.
_REWORDED = {
    r"^cannot use .* \((unhashable type: .*)\)$": r"\1",
    "not a container or iterable$": "not iterable",
}


class Said(NamedTuple):
    """An error in words: what is so, and one thing to do about it."""

    fact: str
    step: str = ""

    def __str__(self) -> str:
        return f"{self.fact} {self.step}".strip()


@dataclass
class Part:
    """One expression of the learner's, with whatever is known of its value."""

    node: ast.AST
    value: Any
    type: str  # a key of KINDS, or ""

    @property
    def code(self) -> str:
        return code_of(self.node)

    def __str__(self) -> str:
        """A clause, such as: `best` is the number `3`"""
        verb = "gave" if isinstance(self.node, ast.Call) else "is"
        other = "something else" if self.value is UNKNOWN else f"a `{type(self.value).__name__}`"
        kind = KINDS.get(self.type, other)
        value = values.shown(self.value, self.code)
        if isinstance(self.node, ast.Constant) and self.type in ("NoneType", "float"):
            kind = "a decimal" if self.type == "float" else "no value at all"
        elif value and self.type == "bool":
            kind = value
        elif value and value != f"`{self.code}`" and self.type != "NoneType":
            kind = f"the {kind.removeprefix('a ')} {value}"
        return f"`{self.code}` {verb} {kind}"


class Scene:
    """One of the learner's frames on the way to an error."""

    def __init__(self, error: BaseException, link: TracebackType, caller: "Scene | None") -> None:
        self.error, self.caller, self.link = error, caller, link
        self.frame, self.code = link.tb_frame, link.tb_frame.f_code
        self.message = message_of(error)
        self.raised_here = link.tb_next is None
        self.tree = cell_tree(self.code) or ast.Module([], [])

    @cached_property
    def step(self) -> dis.Instruction:
        """The instruction that was running."""
        steps = list(dis.get_instructions(self.code))
        place = sum(step.offset <= self.link.tb_lasti for step in steps) - 1
        if self.raised_here and isinstance(self.error, UnboundLocalError):
            name = quoted(self.message)[0]  # Python 3.11 joins two loads, and blames the first
            both = steps[place : place + 2]
            return next((s for s in both if "LOAD" in s.opname and s.argval == name), both[0])
        return steps[place]

    @cached_property
    def path(self) -> list[ast.AST]:
        """The failing node, then each node that holds it. It is empty if there is no source."""
        at = self.step.positions or dis.Positions()
        parents, exact = {}, []
        ending: list[ast.AST] = []
        for node in ast.walk(self.tree):
            parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
            if not isinstance(node, ast.expr | ast.stmt):
                continue
            if (node.end_lineno, node.end_col_offset) == (at.end_lineno, at.end_col_offset):
                if (node.lineno, node.col_offset) == (at.lineno, at.col_offset):
                    exact.append(node)
                elif isinstance(node, ast.Call if "CALL" in self.step.opname else ast.Attribute):
                    ending.append(node)  # a method on a later line than its object
                elif self.step.opname == "MAP_ADD":
                    ending.append(parents[node])  # later Pythons point at `key: value` alone
        path: list[ast.AST] = [*(exact or ending)[-1:]]
        while path and path[-1] in parents:
            path.append(parents[path[-1]])
        return path

    @property
    def node(self) -> ast.AST | None:
        return self.path[0] if self.path else None

    @property
    def call(self) -> ast.Call | None:
        """The failing node, if it was being called."""
        is_calling = "CALL" in self.step.opname
        return self.node if is_calling and isinstance(self.node, ast.Call) else None

    @property
    def function(self) -> ast.FunctionDef | None:
        return next((node for node in self.path if isinstance(node, ast.FunctionDef)), None)

    @property
    def in_class(self) -> bool:
        return any(isinstance(node, ast.ClassDef) for node in self.path)

    @property
    def inputs(self) -> list[str]:
        """The names of the function's parameters."""
        return [arg.arg for arg in self.function.args.args] if self.function else []

    @property
    def variables(self) -> list[str]:
        """The names that this function or cell gives a value to with `=` or `for`."""
        plain_ones = (n for n in self.statements() if not hasattr(n, "decorator_list"))
        return [name for node in plain_ones for name in set_by(node)]

    @cached_property
    def local(self) -> dict[str, Any]:
        """The variables of the function, or of the cell if the line is in no function."""
        found = dict(self.frame.f_locals)
        if self.code.co_name.endswith(("comp>", "genexpr>")):
            if self.caller and self.caller.function is self.function:
                return self.caller.local | found
            return found
        # From Python 3.12 a comprehension has no frame, and an error wipes its variables.
        for node in self.path[1:]:
            if isinstance(node, COMPREHENSIONS) and node.generators[0].iter not in self.path:
                for loop in node.generators:
                    found.update(dict.fromkeys(names_in(loop.target), UNKNOWN))
        return found

    @cached_property
    def visible(self) -> dict[str, Any]:
        found = self.frame.f_builtins | self.frame.f_globals | self.local
        return {name: value for name, value in found.items() if name not in _IPYTHONS}

    @property
    def is_called(self) -> bool:
        """Whether the failing name must be a function or a class."""
        parent = self.path[1]
        return isinstance(parent, ast.ClassDef) or getattr(parent, "func", None) is self.node

    @property
    def head(self) -> ast.AST:
        """The failing statement, or only its first line if it opens a block."""
        line = next((n for n in self.path if isinstance(n, ast.stmt)), ast.Pass())
        return getattr(line, "iter", getattr(line, "test", line))

    @property
    def used(self) -> list[str]:
        """The names on the failing line."""
        return names_in(self.head)

    def overrides(self, name: str) -> bool:
        """Whether this is the method with that name, and a parent class has one too."""
        parents = type(self.local.get("self")).__mro__[1:]
        return name == self.code.co_name and any(name in vars(each) for each in parents)

    def stores(self, name: str) -> bool:
        """Whether some line of the cell sets an attribute with this name."""
        found = (node for node in ast.walk(self.tree) if isinstance(node, ast.Attribute))
        return any(node.attr == name and isinstance(node.ctx, ast.Store) for node in found)

    def statements(self) -> Iterator[ast.stmt]:
        """The statements of this function or cell, in order, less those of functions within."""
        waiting = list((self.function or self.tree).body)
        while waiting:
            yield (node := waiting.pop(0))
            if not isinstance(node, ast.FunctionDef | ast.ClassDef):
                waiting[:0] = [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.stmt)]

    def setters(self, name: str) -> list[ast.stmt]:
        """The statements here that give name a value."""
        return [node for node in self.statements() if name in set_by(node)]

    def part(self, node: ast.AST, type_name: str = "") -> Part:
        """What is known of an expression. Python's message may supply the name of its type."""
        value = self.value(node)
        known = values.type_named(type_name) if value is UNKNOWN else values.type_of(value)
        return Part(node, value, known)

    def value(self, node: ast.AST) -> Any:
        """The value of an expression, or UNKNOWN if finding it might run the learner's code."""
        found = UNKNOWN
        with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            found = self._evaluate(node)
        return self._arrived(node) if found is UNKNOWN else found

    @cached_property
    def handed_over(self) -> dict[str, ast.AST]:
        """For a call that got under way, the argument that each parameter was given."""
        call = self.call
        if not call or self.raised_here or any(isinstance(a, ast.Starred) for a in call.args):
            return {}
        slots = values.parameters(self.value(call.func)) or []
        names = [slot.name for slot in slots if slot.kind <= slot.POSITIONAL_OR_KEYWORD]
        return dict(zip(names, call.args, strict=False))

    def _arrived(self, node: ast.AST) -> Any:
        """An argument as the function that was called holds it, if that never sets the name."""
        if not (self.call and node in self.call.args and self.link.tb_next):
            return UNKNOWN
        frame = self.link.tb_next.tb_frame
        name = next((name for name, given in self.handed_over.items() if given is node), "")
        steps = dis.get_instructions(frame.f_code)
        if any("STORE_" in s.opname and name in s.argrepr.split(", ") for s in steps):
            return UNKNOWN
        return frame.f_locals.get(name, UNKNOWN)

    def _data(self, node: ast.AST) -> Any:
        value = self._evaluate(node)
        if plain(value) is UNKNOWN:
            raise ValueError
        return value

    def _evaluate(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.visible[name]
            case ast.Attribute(owner, name) if (found := self._evaluate(owner)) is not UNKNOWN:
                return values.attribute(found, name)
            case ast.Tuple(items) | ast.List(items):
                return (list if isinstance(node, ast.List) else tuple)(map(self._data, items))
            case ast.Slice(lower, upper, step):
                return slice(*(end and self._data(end) for end in (lower, upper, step)))
            case ast.Subscript(owner, index):
                key = self._evaluate(index) if isinstance(index, ast.Slice) else self._data(index)
                return self._data(owner)[key]
            case ast.UnaryOp(ast.USub(), operand):
                return -self._data(operand)
            case ast.BinOp(left, op, right):
                a, b = self._data(left), self._data(right)
                if isinstance(op, ast.Add) or {type(a), type(b)} <= {int, float, bool}:
                    return _ARITHMETIC[type(op)](a, b)
            case ast.Call(function, arguments, []):
                return _harmless_call(self._evaluate(function), [*map(self._data, arguments)])
        return UNKNOWN


def _harmless_call(function: Any, arguments: list[Any]) -> Any:
    """Repeat a call that changes nothing: to a simple built-in, or to one of our own games."""
    if isinstance(function, MethodType):
        name, game = function.__name__, function.__self__
        for layer in type(game).__mro__ if is_ours(game) and name in METHODS else ():
            if layer.__module__.startswith("gamelib.games."):
                return getattr(layer, name)(game, *arguments)
    elif function is int or function is str or function is range:
        return function(*arguments)
    elif isinstance(function, BuiltinFunctionType) and function.__name__ in _HARMLESS:
        is_safe = function.__module__ == "builtins" or plain(function.__self__) is not UNKNOWN
        if is_safe and range not in map(type, arguments):
            return function(*arguments)
    return UNKNOWN


def last_scene(error: BaseException) -> Scene | None:
    """The learner's innermost frame. Each scene leads, by `caller`, to the one before."""
    scene, link = None, error.__traceback__
    while link:
        if is_learners(link.tb_frame.f_globals):
            scene = Scene(error, link, scene)
        link = link.tb_next
    return scene if scene and scene.node and not isinstance(scene.node, ast.Raise) else None


def message_of(error: BaseException) -> str:
    """Python's own message, in the same words on every version."""
    message = error.args[0] if error.args and type(error.args[0]) is str else ""
    for new, old in _REWORDED.items():
        message = re.sub(new, old, message)
    return message


def quoted(message: str) -> list[str]:
    """The words in quotes in one of Python's messages, then enough blanks to unpack."""
    return [*(word for _, word in re.findall(r"""(?<!\w)(['"])(\w+)\1""", message)), "", ""]


def code_of(node: ast.AST) -> str:
    """A node as the lessons would write it."""
    return with_double_quotes(ast.unparse(node))


def names_in(node: ast.AST) -> list[str]:
    """Every plain name within a node."""
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def set_by(node: ast.AST) -> list[str]:
    """The names to which one statement gives a value."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = getattr(node, "targets", [node.target] if hasattr(node, "target") else [])
    parts = (part for target in targets for part in ast.walk(target))
    return [p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)]


def set_within(block: ast.AST) -> list[str]:
    """The names to which anything inside a loop or a function gives a value."""
    return [name for node in ast.walk(block) if node is not block for name in set_by(node)]
