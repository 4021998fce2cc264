"""Traces a value of the wrong kind back to the slip that made it."""

import ast
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from coursekit.errors import values
from coursekit.errors.scene import Part, Scene, names_in, set_by
from coursekit.errors.values import NUMBERS, UNKNOWN, is_state, shown, type_of
from coursekit.reading.source import falls_through, function_tree
from gamelib.game import METHODS
from gamelib.origin import is_learners

_STILL = "Should it start as something else, or have been changed by now?"
_IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "shuffle")


def suits(name: str, value: Any) -> bool | None:
    """Whether a value is the kind of thing that the lessons mean by a name. None: cannot say."""
    if value is UNKNOWN:
        return None
    kind = type_of(value)
    match name.rpartition("_")[2]:
        case "game" | "self":
            return kind in ("game", "")
        case "state" | "child":
            return is_state(value)
        case "action" | "square" | "move":
            return kind != "game" and not is_state(value)
        case "board":
            return kind in ("str", "tuple", "list") and not is_state(value) and _size(value) > 1
        case "mark":
            return kind == "str" and _size(value) == 1
        case "player" | "turn":
            return values.is_player(value)
        case "score" | "value" | "best" | "depth" | "alpha" | "beta" | "number" | "stones":
            return kind in NUMBERS
        case "heap" | "size" | "count" | "index" | "total" | "visits":
            return kind in NUMBERS
        case "table":
            return kind in ("dict", "NoneType")
    return None


def swapped(names: list[str], held: list[Any]) -> tuple[int, int] | None:
    """Two places whose values do not suit their names, but would if they changed places."""
    for i, name in enumerate(names):
        for j, other in enumerate(names):
            wants_other = suits(name, held[i]) is False and suits(name, held[j])
            if wants_other and not suits(other, held[j]) and suits(other, held[i]) is not False:
                return i, j
    return None


def gap_left(scene: Scene) -> str:
    """The three dots of an exercise are still there."""
    if "ellipsis" not in scene.message.lower():
        return ""
    for name in scene.used:
        if scene.visible.get(name) is ...:
            return f"`{name}` is still `...`, which only marks a gap. Put your own code there."
    return "A `...` is still in your code, and it only marks a gap. Put your own code there."


def unpacked_oddly(scene: Scene) -> str:
    """A name on the failing line got a half of a pair that does not suit it."""
    for node in scene.statements():
        match node:
            case ast.Assign([ast.Tuple([ast.Name(a), ast.Name(b)])], ast.Name() | ast.Call()):
                held = [scene.local.get(a, UNKNOWN), scene.local.get(b, UNKNOWN)]
                pair = swapped([a, b], held)
                if not pair or len(scene.setters(a) + scene.setters(b)) > 2:
                    continue
                if {"game", "function"} & set(map(type_of, held)):
                    continue
                if not {a, b} & set(names_in(scene.path[0])):
                    continue
                first, second = (scene.part(ast.Name(name)) for name in (a, b))
                return (
                    f"After line {node.lineno}, {first} and {second}. The names before `=` get "
                    "the things in a pair in the order that they come. Do the two orders match?"
                )
    return ""


def blame(scene: Scene, *parts: Part) -> str:
    """A whole reply, if one of the parts is a function, a class or None for a known reason."""
    for part in parts:
        if part.type in ("function", "type"):
            return _not_called(scene, part)
    for part in parts:
        if why := (part.type == "NoneType" and _why_none(scene, part)) or _bad_state(scene, part):
            return f"{part}. {why}"
    for part in parts:
        for setter in scene.setters(part.code) if part.type == "NoneType" else ():
            if isinstance(setter, ast.Assign) and _starts_as_none(setter, part.code):
                return f"{part}, which is what line {setter.lineno} starts it as. {_STILL}"
    return ""


def source_of(scene: Scene, node: ast.AST) -> ast.AST:
    """The expression that gave a variable its value, if only one can have. Or else node."""
    if isinstance(node, ast.Name) and node.id not in scene.inputs:
        match scene.setters(node.id):
            case [ast.Assign([ast.Name()], source)]:
                return source
    return node


def definition(function: Any) -> ast.FunctionDef | None:
    """The `def` of a function or method that the learner wrote."""
    function = function.__func__ if isinstance(function, MethodType) else function
    if isinstance(function, FunctionType) and is_learners(function.__globals__):
        return function_tree(function.__code__)
    return None


def _not_called(scene: Scene, part: Part) -> str:
    source = source_of(scene, part.node)
    named = scene.part(source, part.type) if isinstance(source, ast.Name | ast.Attribute) else part
    if isinstance(scene.node, ast.Subscript) and scene.node.value is named.node:
        return f"{named}, so square brackets cannot pick a part of it. A call has round ones."
    if part.value is super:
        return "`super` needs round brackets of its own. Put `super()` before the dot."
    if part.type == "type":
        return (
            f"`{named.code}` is a class, a recipe, and not one object made from it with `(...)`. "
            "Do you mean an object that you already have, or a new one?"
        )
    if isinstance(part.value, BuiltinFunctionType) and isinstance(named.node, ast.Name):
        return (
            f"`{named.code}` is one of Python's own functions, and not a variable of yours. Do you "
            "mean to call it, with round brackets, or to use another name?"
        )
    return f"{named}, and not its answer. A function runs only when round brackets follow its name."


def _why_none(scene: Scene, part: Part) -> str:
    sources, name = [part.node], part.code
    if isinstance(part.node, ast.Name):
        setters = scene.setters(name)
        if not setters and name in _none_by_default(scene):
            return "That is what it holds when a call leaves it out. What should happen then?"
        sources = [s.value for s in setters if isinstance(s, ast.Assign) and len(set_by(s)) == 1]
        for setter in setters:
            match setter:
                case ast.Assign([ast.Tuple()], ast.Call(function)) if len(setters) == 1:
                    if tree := definition(scene.value(function)):
                        return f"It came back from `{tree.name}` on line {setter.lineno}."
    for call in sources:
        if not isinstance(call, ast.Call):
            continue
        called = scene.part(call.func)
        last = called.code.rpartition(".")[2]
        if tree := definition(called.value):
            if len(sources) == 1 or falls_through(tree.body):
                return _no_return(tree)
        elif last == "print":
            return "`print` only shows a value, and gives back `None`. Use the value itself."
        elif last in _IN_PLACE and isinstance(call.func, ast.Attribute):
            return (
                f"`{last}` changes what it is used on, and gives back `None`. So it belongs on a "
                "line of its own, with no `=` or `return`."
            )
    return ""


def _none_by_default(scene: Scene) -> list[str]:
    defaults = scene.function.args.defaults if scene.function else []
    pairs = zip(reversed(scene.inputs), reversed(defaults), strict=False)
    return [name for name, default in pairs if ast.unparse(default) == "None"]


def _starts_as_none(setter: ast.Assign, name: str) -> bool:
    targets = getattr(setter.targets[0], "elts", setter.targets)
    pairs = zip(targets, getattr(setter.value, "elts", [setter.value]), strict=False)
    return any((ast.unparse(a), ast.unparse(b)) == (name, "None") for a, b in pairs)


def _no_return(tree: ast.FunctionDef) -> str:
    if not any(isinstance(node, ast.Return) for node in ast.walk(tree)):
        return f"`{tree.name}` has no `return`, so it gives back `None`. What should it return?"
    if not falls_through(tree.body):
        return f"Look at each `return` in `{tree.name}`: which one gives back `None`?"
    if any(ast.unparse(n) in ("return", "return None") for n in ast.walk(tree)):
        return (
            f"`{tree.name}` has a `return` that gives back `None`, and so does any path that ends "
            "without a `return`. Follow it, and find the path that this call took."
        )
    return (
        f"`{tree.name}` gives back `None` on every path that ends without a `return`. Follow it, "
        "and find the path that this call took."
    )


def _bad_state(scene: Scene, part: Part) -> str:
    """One of a game's methods was handed a state that another of them must have made."""
    is_rule = scene.in_class and scene.code.co_name in METHODS
    if not is_rule or part.code != "state" or part.type == "tuple" or scene.setters("state"):
        return ""
    if scene.inputs[1:2] != ["state"] or not shown(part.value) or part.type == "list":
        return ""
    if not isinstance(scene.node, ast.Tuple | ast.Subscript):
        return ""
    return "States come from `start_state` and `succ`. Each must return a whole state, a tuple."


def _size(value: Any) -> int:
    value = values.plain(value)
    return 0 if value is UNKNOWN else len(value)
