"""Edits that might mend an error. They are candidates, and say nothing until they are tried."""

import ast
import builtins
import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from types import MethodType, ModuleType
from typing import Any

from coursekit.errors import values
from coursekit.errors.causes import definition, source_of, suits, swapped
from coursekit.errors.scene import Scene, code_of, quoted
from coursekit.errors.values import UNKNOWN, attribute, attributes, close_to

_OTHER_WORDS = {
    "null": "None", "nil": "None", "nothing": "None", "infinity": "math.inf", "inf": "math.inf",
    "length": "len", "maximum": "max", "minimum": "min", "push": "append", "stop": "break",
    "break": "break", "continue": "continue", "skip": "continue",
}  # fmt: skip


@dataclass
class Mend:
    """`new` in place of `old`.

    It `fits` if the frame bears it out: a close name of the right kind, or a value that suits.
    """

    at: Any  # a line, or a part of one
    old: str
    new: str
    swaps: dict[ast.AST, Any]
    fits: bool


def candidates(scene: Scene) -> Iterator[Mend]:
    """For the failing line, and then for the line that called its function."""
    node = scene.node
    if isinstance(scene.error, NameError) and isinstance(node, ast.Name):
        yield from _other_names(scene, node)
        return
    if isinstance(scene.error, AttributeError) and isinstance(node, ast.Attribute):
        yield from _other_attributes(scene, node)
    for here in filter(None, (scene, scene.caller)):
        if here.call:
            yield from _other_arguments(here, here.call)
        for part in ast.walk(here.head) if here.node else ():
            yield from _other_brackets(here, part)
            if (source := source_of(here, part)) is not part:
                yield from _other_brackets(here, source)


def _mend(scene: Scene, node: Any, new: str, fits: object = False) -> Mend:
    """A name is changed wherever the function reads it."""
    old, places = code_of(node), [node]
    if isinstance(scene.error, NameError) and not scene.setters(old):
        places = [n for n in ast.walk(scene.function or node) if getattr(n, "id", "") == old]
    swaps: dict[ast.AST, Any] = {place: ast.parse(new, mode="eval").body for place in places}
    return Mend(node, old, new, swaps, bool(fits))


def _other_names(scene: Scene, node: ast.Name) -> Iterator[Mend]:
    name, parent, known = node.id, scene.path[1], scene.visible
    usable = [n for n, value in known.items() if _can_stand(scene, value) and n[0] != "_"]
    own = [n for n in usable if n in scene.local and scene.function]
    # A variable of the cell seldom belongs in a function, and `max_value` is no `min_value`.
    near = [n for n in usable if n in own or not scene.function or scene.is_called or n < "a"]
    lists = [code_of(loop.iter) for loop in scene.path if isinstance(loop, ast.For)]
    for other in close_to(name, near):
        if other.lower() == name.lower():  # in a plain cell, `opponent` may be meant as text
            alike = scene.function or not (other.isupper() and isinstance(parent, ast.Assign))
        else:
            alike = abs(len(other) - len(name)) < 3 and {name[:4], other[:4]} != {"max_", "min_"}
            alike = alike and other not in (*lists, "True", "False", "None") and name != "self"
        yield _mend(scene, node, other, alike and not scene.setters(name))
    word = _OTHER_WORDS.get(name.lower()) or values.nearest(name, ("break", "continue"), 0.65)
    if word in ("break", "continue"):
        leave = ast.copy_location(ast.Break() if word == "break" else ast.Continue(), parent)
        yield Mend(node, name, word, {parent: leave}, isinstance(parent, ast.Expr))
    elif word:
        yield _mend(
            scene, node, word, (word in vars(builtins) and word != "None") == scene.is_called
        )
    if scene.is_called and scene.overrides(name):
        return  # `self.` would call this very method again
    owners = {n: v for n, v in scene.local.items() if scene.function and _has_names(v)}
    for owner, value in (owners | {"math": math, "random": random}).items():
        if name in attributes(value):
            fits = _can_stand(scene, attribute(value, name)) and not scene.setters(name)
            yield _mend(scene, node, f"{owner}.{name}", fits)
            if not scene.is_called and values.needed(attribute(value, name)) == ["state"]:
                yield _mend(scene, node, f"{owner}.{name}(state)")
    for owner, value in scene.local.items() if scene.function and scene.is_called else ():
        if type(value) in (list, set, dict, str) and hasattr(value, name):
            yield _mend(scene, node, f"{owner}.{name}")
    for text in dict.fromkeys((name, name.upper())) if not scene.is_called else ():
        yield _mend(scene, node, f'"{text}"', set(name) <= set("XO") and _wants_text(scene))
    if scene.function:
        for other in dict.fromkeys([scene.function.name] if scene.is_called else own):
            yield _mend(scene, node, other)


def _has_names(value: Any) -> bool:
    return type(value).__module__ != "builtins"


def _can_stand(scene: Scene, value: Any) -> bool:
    """Whether a value is the kind of thing that the failing name's place asks for."""
    if scene.is_called:
        return callable(value)
    if isinstance(value, ModuleType):
        return isinstance(scene.path[1], ast.Attribute)
    is_handed_on = not scene.function and isinstance(
        scene.path[1], ast.Call | ast.keyword | ast.List
    )
    return not callable(value) or (is_handed_on and value not in vars(builtins).values())


def _wants_text(scene: Scene) -> bool:
    parent = scene.path[1]
    others = [
        getattr(getattr(parent, "func", None), "value", parent),
        *ast.iter_child_nodes(parent),
    ]
    return isinstance(parent, ast.Call | ast.Compare) and str in map(type, map(scene.value, others))


def _other_attributes(scene: Scene, node: ast.Attribute) -> Iterator[Mend]:
    owner, name = code_of(node.value), node.attr
    value = getattr(scene.error, "obj", UNKNOWN)
    names = attributes(value)
    for other in close_to(name, names):
        fits = callable(attribute(value, other)) == scene.is_called
        fits = fits and not scene.stores(name) and not callable(scene.visible.get(name))
        yield _mend(scene, node, f"{owner}.{other}", fits and other != scene.code.co_name)
    if code_of(line := scene.path[1]) == f"{name} = {owner}.{name}":  # the wrong way round
        new = ast.parse(f"{owner}.{name} = {name}").body[0]
        yield Mend(line, code_of(line), code_of(new), {line: new}, name in scene.inputs)
    elif name in scene.visible:
        yield _mend(scene, node, name)
    for other, holder in scene.local.items() if scene.function else ():
        if other != owner and _has_names(holder) and name in attributes(holder):
            yield _mend(scene, node, f"{other}.{name}", other == owner.lower())
            yield _mend(scene, node, f"{other}.{name}({owner})")
    for other in ("append", "add", "inf", *(names if _has_names(value) else ())):
        if other in names:
            yield _mend(scene, node, f"{owner}.{other}")
        if other in names and _has_names(value) and hasattr(attribute(value, other), name):
            yield _mend(scene, node, f"{owner}.{other}.{name}")
    if name in ("length", "len", "size", "max", "min", "sum"):
        whole = scene.path[1] if scene.is_called else node
        function = name if name in vars(builtins) else "len"
        yield _mend(scene, whole, f"{function}({owner})", not _has_names(value))
    match scene.path[1]:
        case ast.Call(_, [between]) if name == "join":
            yield _mend(scene, scene.path[1], f"{code_of(between)}.join({owner})", True)


def _other_arguments(scene: Scene, call: ast.Call) -> Iterator[Mend]:
    given, named = list(map(code_of, call.args)), list(map(code_of, call.keywords))
    slots = [slot.name for slot in values.parameters(scene.value(call.func)) or ()]

    def with_these(arguments: Iterable[str], fits: bool = False) -> Mend:
        return _mend(scene, call, f"{code_of(call.func)}({', '.join([*arguments, *named])})", fits)

    if "argument" in scene.message and scene.raised_here:
        for place in range(len(given) + 1):
            for name in filter(str.isidentifier, scene.local if scene.function else ()):
                has_room = len(given) < len(slots)
                if has_room and suits(slots[place], scene.local[name]) is not False:
                    full = [*call.args[:place], ast.Name(name), *call.args[place:]]
                    suited = map(suits, slots, map(scene.value, full))
                    fits = len(full) == len(slots) and name == slots[place] not in given
                    yield with_these(map(code_of, full), fits and False not in suited)
        for place in range(len(given)):
            yield with_these(given[:place] + given[place + 1 :])
            if pair := given[place + 1 : place + 2]:
                yield with_these(
                    [*given[:place], f"({given[place]}, {pair[0]})", *given[place + 2 :]]
                )
        if slots and set(slots) <= set(scene.local):
            yield with_these(slots)
        return
    held = list(map(scene.value, call.args))[: len(slots)]
    odd = set(swapped(slots[: len(held)], held) or ())
    for i, j in combinations(range(len(given)), 2):
        order = [given[{i: j, j: i}.get(n, n)] for n in range(len(given))]
        yield with_these(order, {i, j} == odd and not definition(scene.value(call.func)))


def _other_brackets(scene: Scene, node: ast.AST) -> Iterator[Mend]:
    match node:
        case ast.Subscript(owner, index) if callable(scene.value(owner)):
            inside = ", ".join(map(code_of, getattr(index, "elts", [index])))
            if ":" not in inside:
                yield _mend(scene, node, f"{code_of(owner)}({inside})", node is scene.node)
        case ast.Subscript(owner, ast.Constant(str(key))) if key in scene.local:
            yield _mend(scene, node, f"{code_of(owner)}[{key}]")
        case ast.Call(called, arguments) if node is scene.node and "not callable" in scene.message:
            inside = "".join(f"[{code_of(argument)}]" for argument in arguments[:1])
            yield _mend(scene, node, f"{code_of(called)}{inside}")
            if isinstance(called, ast.Name) and "game" in scene.local:
                yield _mend(scene, called, f"game.{called.id}")
        case ast.BinOp(left, ast.Div(), right) if (
            "float" in quoted(scene.message) + scene.message.split()
        ):
            yield _mend(scene, node, code_of(ast.BinOp(left, ast.FloorDiv(), right)))
        case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
            yield from _called(scene, node)


def _called(scene: Scene, node: ast.expr) -> Iterator[Mend]:
    value, code = scene.value(node), code_of(node)
    if any(getattr(other, "func", None) is node for other in ast.walk(scene.head)):
        return
    if callable(value) and set(needs := values.needed(value) or []) <= set(scene.visible):
        yield _mend(
            scene, node, f"{code}({', '.join(needs)})", isinstance(value, MethodType) and not needs
        )
    elif scene.step.opname == "GET_ITER" and type(value) is int:
        yield _mend(scene, node, f"range({code})", scene.function)
    elif type(value) is dict and "unpack" in scene.message:
        yield _mend(scene, node, f"{code}.items()")
    elif type(value) in (list, str, tuple) and "as an integer" in scene.message:
        yield _mend(scene, node, f"len({code})")
