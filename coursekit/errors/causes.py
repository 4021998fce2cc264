"""Traces a value of the wrong kind back to the slip that made it."""

import ast
from types import FunctionType, MethodType
from typing import Any

from coursekit.errors import values
from coursekit.errors.scene import Part, Said, Scene, names_in, set_by
from coursekit.errors.values import NUMBERS, UNKNOWN, is_state, type_of
from coursekit.reading.source import IN_PLACE, falls_through, function_tree
from gamelib.origin import is_learners

LOOK_BACK = "Look at where that value comes from."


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


def gap_left(scene: Scene) -> Said | None:
    """The three dots of an exercise are still there."""
    if "ellipsis" not in scene.message.lower():
        return None
    held = [name for name in scene.used if scene.visible.get(name) is ...]
    fact = f"`{held[0]}` is still `...`" if held else "A `...` is still in your code"
    return Said(f"{fact}, which only marks a gap.", "Put your own code there.")


def unpacked_oddly(scene: Scene) -> Said | None:
    """A name on the failing line got a half of a pair that does not suit it."""
    for node in scene.statements():
        match node:
            case ast.Assign([ast.Tuple([ast.Name(a), ast.Name(b)])], ast.Name() | ast.Call()):
                held = [scene.local.get(a, UNKNOWN), scene.local.get(b, UNKNOWN)]
                if not swapped([a, b], held) or len(scene.setters(a) + scene.setters(b)) > 2:
                    continue
                if {"game", "function"} & set(map(type_of, held)):
                    continue
                if {a, b} & set(names_in(scene.path[0])):
                    first, second = (scene.part(ast.Name(name)) for name in (a, b))
                    step = "Put the names before `=` in the same order as the things in the pair."
                    return Said(f"After line {node.lineno}, {first} and {second}.", step)
    return None


def blame(scene: Scene, *parts: Part) -> Said | None:
    """A whole reply, if one of the parts is a function, a class or None for a known reason."""
    for part in parts:
        if part.type in ("function", "type"):
            return _not_called(scene, part)
    for part in parts:
        if part.type == "NoneType" and (why := _why_none(scene, part)):
            return Said(f"{part}. {why.fact}", why.step)
    return None


def needs(scene: Scene, rule: str, part: Part) -> Said | None:
    """A part that breaks one of Python's rules, such as "A minus sign needs a number"."""
    if not part.type:
        return None
    is_typed = isinstance(part.node, ast.Constant)
    step = origin(scene, part) or LOOK_BACK * (not is_typed)
    return blame(scene, part) or Said(f"{rule}, but {part}.", step)


def origin(scene: Scene, part: Part) -> str:
    """A sentence on where a value of the wrong kind came from, or ""."""
    source = source_of(scene, part.node)
    if part.type == "float" and any(isinstance(node, ast.Div) for node in ast.walk(source)):
        return "`/` always gives a decimal. With two whole numbers, `//` gives a whole one."
    if part.type in (*NUMBERS, ""):
        return ""
    if isinstance(source, ast.Call) and (tree := definition(scene.value(source.func))):
        if part.type == "tuple":
            return f"That is the whole tuple that `{tree.name}` returns. Use just one part of it."
        return f"That is what a `return` in `{tree.name}` gave back."
    if is_state(part.value) and ("state" in part.code or "child" in part.code):
        if "game" in scene.inputs:
            return "That is a whole state, and not a number."
        return f"That is a whole state. The player is `{part.code}[0]`. Which part do you need?"
    if type(part.value) is str and isinstance(source, ast.Constant) and " " not in part.value:
        return "Whatever is in quotes is text."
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


def _not_called(scene: Scene, part: Part) -> Said:
    source = source_of(scene, part.node)
    named = scene.part(source, part.type) if isinstance(source, ast.Name | ast.Attribute) else part
    if isinstance(scene.node, ast.Subscript) and scene.node.value is named.node:
        fact = f"{named}, so square brackets cannot pick a part of it."
        return Said(fact, "A call has round ones.")
    if part.value is super:
        return Said("`super` needs round brackets of its own.", "Put `super()` before the dot.")
    if part.type == "type":
        fact = f"`{named.code}` is a class, and not an object made from it."
        return Said(fact, f"`{named.code}(...)`, with round brackets, makes one.")
    step = "A function runs only when round brackets follow its name."
    if needs := values.needed(part.value):
        step = f"To get its answer, call it: `{named.code}({', '.join(needs)})`."
    return Said(f"{named}, and not its answer.", step)


def _why_none(scene: Scene, part: Part) -> Said | None:
    sources, name = [part.node], part.code
    setters = scene.setters(name)
    if isinstance(part.node, ast.Name):
        if not setters and name in _none_by_default(scene):
            step = f"Start with `if {name} is None:`, and give it a real value there."
            return Said("That is what it holds when a call leaves it out.", step)
        sources = [s.value for s in setters if isinstance(s, ast.Assign) and len(set_by(s)) == 1]
    for call in (each for each in sources if isinstance(each, ast.Call)):
        called = scene.part(call.func)
        last = called.code.rpartition(".")[2]
        if tree := definition(called.value):
            if len(sources) == 1 or falls_through(tree.body):
                return _no_return(tree)
        elif last in IN_PLACE and isinstance(call.func, ast.Attribute):
            fact = f"`{last}` changes what it is used on, and gives back `None`."
            return Said(fact, "Put it on a line of its own, with no `=` or `return`.")
    for setter in setters:
        if isinstance(setter, ast.Assign) and _starts_as_none(setter, name):
            step = "Give it a real value before this line uses it."
            return Said(f"That is what line {setter.lineno} starts it as.", step)
    return None


def _none_by_default(scene: Scene) -> list[str]:
    defaults = scene.function.args.defaults if scene.function else []
    pairs = zip(reversed(scene.inputs), reversed(defaults), strict=False)
    return [name for name, default in pairs if ast.unparse(default) == "None"]


def _starts_as_none(setter: ast.Assign, name: str) -> bool:
    targets = getattr(setter.targets[0], "elts", setter.targets)
    pairs = zip(targets, getattr(setter.value, "elts", [setter.value]), strict=False)
    return any((ast.unparse(a), ast.unparse(b)) == (name, "None") for a, b in pairs)


def _no_return(tree: ast.FunctionDef) -> Said:
    step = f"Make every way through `{tree.name}` end with `return` and its answer."
    if not any(isinstance(node, ast.Return) for node in ast.walk(tree)):
        return Said(f"`{tree.name}` has no `return`.", step)
    return Said(f"It came back from `{tree.name}`.", step)


def _size(value: Any) -> int:
    value = values.plain(value)
    return 0 if value is UNKNOWN else len(value)
