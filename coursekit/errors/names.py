"""Names that Python cannot find: variables, attributes and imports."""

import ast
import sys
from types import BuiltinFunctionType, FunctionType

from coursekit.errors import values
from coursekit.errors.arguments import misspelt_init
from coursekit.errors.causes import LOOK_BACK, blame
from coursekit.errors.scene import Part, Said, Scene, quoted, set_by, set_within
from coursekit.errors.values import NUMBERS, UNKNOWN, attributes, is_state, listed
from gamelib.game import METHODS
from gamelib.inputs.adapter import unwrapped
from gamelib.origin import is_ours

_MODULES = ("math", "random", "time", "itertools", "functools", "collections", "copy", "gamelib")
_PARTS = ("player", "board", "number", "stones", "total")  # of a state, as the lessons name them
_RUN_ABOVE = "If a cell above makes it, run that cell first."
_SPELLING = "Check the spelling after the dot."
_CAN_DO = {
    "list": "A list grows with `.append(...)`.",
    "set": "A set grows with `.add(...)`.",
    "dict": "A dictionary stores with `[key] = value`. A set is `set()`, and a list `[]`.",
    "str": "Text cannot be changed, but `+` makes new text.",
    "tuple": "A tuple, in round brackets, cannot grow. A list, in square ones, can.",
}


def unknown_name(scene: Scene) -> Said | None:
    """A NameError or an UnboundLocalError."""
    if not (isinstance(scene.error, NameError) and isinstance(scene.node, ast.Name)):
        return None
    name = scene.node.id
    if not scene.raised_here or name != quoted(scene.message)[0]:
        return None
    for cause in (_no_self, _not_yet_set, _not_imported, _set_elsewhere):
        if said := cause(scene, name):
            return said
    fact, parent = f"Nothing is called `{name}`.", scene.path[1]
    as_text = Said(fact, f'If it is meant as text, put it in quotes: `"{name}"`.')
    for other, value in scene.visible.items():
        if other.lower() == name.lower() and callable(value) == scene.is_called:
            if name.islower() and isinstance(parent, ast.Assign) and not scene.function:
                return as_text
            return Said(
                f"Capital letters matter: Python does not know `{name}`.", f"Try `{other}`."
            )
    if scene.is_called and scene.overrides(name):
        return Said(fact, f"The parent class's own method is `super().{name}`.")
    match parent:
        case ast.Call(ast.Name("check" | "hint"), [first, *_]) if first is scene.node:
            return Said(fact, "The name of an exercise is text, so it needs quotes.")
        case ast.Call(ast.Name("check")) if not scene.is_called:
            return Said(fact, "Give `check` the name that your answer has, spelt the same.")
    if _may_be_text(scene, name):
        return as_text
    if not scene.function or name.isupper():
        return Said(fact, _RUN_ABOVE)
    if scene.is_called:
        return Said(fact, "Check its name. If it is right, it needs its own `def` on this page.")
    own = [n for n in dict.fromkeys(scene.inputs + scene.variables) if n in scene.local]
    if "state" in own and set(own) <= {"self", "state", "action"} and name in _PARTS:
        return Said(fact, "The parts of `state` have no names until a line unpacks it.")
    has = f" So far `{scene.function.name}` has {listed(own)}." if 0 < len(own) < 9 else ""
    return Said(fact, f"Give it a value first, or use another name.{has}")


def _may_be_text(scene: Scene, name: str) -> bool:
    """Whether text is the likeliest thing to stand where an unknown name does."""
    if "_" in name or scene.is_called:
        return False
    match scene.path[1]:
        case ast.Subscript(owner):
            return type(table := scene.value(owner)) is dict and name in table
        case ast.BinOp(left, ast.Add(), right):
            return str in (type(scene.value(left)), type(scene.value(right)))
        case ast.Compare(_, [ast.In() | ast.NotIn()], [group]) if group is scene.node:
            return False
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
            other = scene.part(right if left is scene.node else left).type
            return other == "str" or not (scene.function or other in NUMBERS)
        case ast.keyword(word):
            return word != "key"
        case ast.Assign([ast.Tuple()]):
            return False
        case ast.Call(called) if name.islower() and values.is_our_function(scene.value(called)):
            return False
        case ast.Call() | ast.List() | ast.Tuple() | ast.Set() | ast.Dict() | ast.Assign():
            return not (scene.function and name.islower())
    return isinstance(scene.path[1], ast.Return) and not name.islower()


def _no_self(scene: Scene, name: str) -> Said | None:
    if name == "game" and values.type_of(scene.local.get("self")) == "game":
        return Said("Nothing is called `game` here.", "In its own class, the game is `self`.")
    if scene.in_class and not scene.function and "self" in scene.used and not scene.is_called:
        return Said("`self` only exists inside a `def`.", "Indent this line under its `def`.")
    if name != "self":
        return None
    if scene.function and scene.in_class:
        fact = f"The `def` line of `{scene.function.name}` has no `self`."
        return Said(fact, "A `def` inside a class needs `self` first in its brackets.")
    fact = "`self` only exists in a `def` inside a class, and this line is not in one."
    return Said(fact, "Use the names in your own `def` line." if scene.function else "")


def _not_yet_set(scene: Scene, name: str) -> Said | None:
    setters, line = scene.setters(name), scene.link.tb_lineno
    for node in scene.statements():
        match node:
            case ast.Expr(ast.Compare() | ast.Tuple()) if name in _compared(node):
                fact = f"Line {node.lineno} has `==`, which gives `{name}` no value."
                return Said(fact, "It takes one `=` to give it one.")
            case ast.AnnAssign(ast.Name(target), _, None) if target == name:
                fact = f"Line {node.lineno} has `:` after `{name}`, which gives it no value."
                return Said(fact, "Write `=` in place of the `:`.")
    if not setters:
        return None
    first, step = setters[0].lineno, f"Do you mean `{name}` here? Then give it a value first."
    if first < line:
        why = f"line {first}, which sets it, has not run"
        if isinstance(setters[0], ast.For):
            why = f"the loop on line {first}, which sets it, has not gone round"
        return Said(f"`{name}` has no value yet: {why} this time.", step)
    outer = (scene.frame.f_builtins | scene.frame.f_globals).get(name, UNKNOWN)
    if scene.function and callable(outer) and scene.is_called:
        fact = f"Line {first} makes `{name}` a variable, which hides the function `{name}`."
        return Said(fact, "Give the variable another name, everywhere that you use it.")
    fact = f"`{name}` is used here before line {first} gives it a value."
    if first == line:
        fact = f"This line needs the old value of `{name}`, but no earlier line gives it one."
        for owner, value in scene.local.items() if scene.function else ():
            if name in values.stored(value):
                return Said(fact, f"To use the one in `{owner}`, write `{owner}.{name}` each time.")
    if scene.function and outer is not UNKNOWN and not callable(outer):
        fact = f"`{scene.function.name}` has its own `{name}`, apart from the one outside. {fact}"
        step = f"Give `{name}` a starting value inside `{scene.function.name}`."
    return Said(fact, step)


def _compared(line: ast.stmt) -> list[str]:
    """The names in `a == ...` or `a, b == ...`, where a line is nothing more."""
    left, sign, _ = ast.unparse(line).partition(" == ")
    return left.lstrip("(").split(", ") if sign else []


def _not_imported(scene: Scene, name: str) -> Said | None:
    fact = f"`{name}` has not been imported."
    if name in _MODULES and isinstance(scene.path[1], ast.Attribute):
        return Said(fact, f"Put `import {name}` at the top of the cell.")
    outside = not scene.function and (scene.is_called or not name.islower())
    if name in sys.modules["gamelib"].__all__ and (outside or name.isupper()):
        return Said(fact, f"Run the lesson's first cell, or else `from gamelib import {name}`.")
    return None


def _set_elsewhere(scene: Scene, name: str) -> Said | None:
    for other in ast.walk(scene.tree) if not (scene.function or scene.is_called) else ():
        if isinstance(other, ast.FunctionDef):
            inside = set_within(other) + [arg.arg for arg in other.args.args]
            if name in inside:
                fact = f"There is a `{name}` inside `{other.name}`, but this line is outside it."
                return Said(fact, "Only the lines indented under a `def` can see its names.")
    for node in scene.tree.body:
        if name in set_by(node):
            fact = f"`{name}` is needed before line {node.lineno} has made it."
            return Said(fact, "Make it first, and use it after.")
    return None


def unknown_attribute(scene: Scene) -> Said | None:
    """An AttributeError, for something that the learner wrote after a dot."""
    error, node = scene.error, scene.node
    if not (isinstance(error, AttributeError) and isinstance(node, ast.Attribute)):
        return None
    name, owner = node.attr, scene.part(node.value, quoted(scene.message)[0])
    if error.name == name:
        owner = Part(node.value, error.obj, values.type_of(error.obj))
    if name not in quoted(scene.message) or name in attributes(owner.value):
        return None
    if said := blame(scene, owner):
        return said
    fact = f"`{owner.code}` has nothing called `{name}`."
    if scene.is_called and isinstance(scene.visible.get(name), FunctionType | BuiltinFunctionType):
        if (values.needed(scene.visible[name]) or [])[:1] == ["self"]:
            return Said(fact, f"There is a `def {name}` outside any class. Indent it inside one.")
        return Said(fact, f"There is a function `{name}`, which takes no dot: `{name}(...)`.")
    if owner.type in ("", "game", "module"):
        return Said(fact, _contents(scene, owner) or _SPELLING)
    step = LOOK_BACK if owner.type in (*NUMBERS, "NoneType") else _SPELLING
    if name in METHODS:
        step = f"`.{name}` belongs to the game: `game.{name}(...)`."
    elif name in ("append", "add", "push", "extend", "insert"):
        step = _CAN_DO.get(owner.type, step)
    elif scene.caller and scene.caller.function and owner.code in scene.inputs:
        step = f"A call gave it that value. Change the call, to give something that has `.{name}`."
    elif is_state(owner.value):
        step = f"Its parts have numbers: `{owner.code}[0]` is the first."
    return Said(f"{owner}, which has no `.{name}`.", step)


def _contents(scene: Scene, owner: Part) -> str:
    thing = unwrapped(owner.value)
    if owner.value is UNKNOWN or owner.type == "module":
        return ""
    if is_ours(thing) and owner.type == "game":
        return f"A game has {listed(METHODS)}."
    if "__init__" not in vars(type(thing)) and (slip := misspelt_init(type(thing))):
        return str(slip)
    if scene.is_called:
        methods = [name for name in attributes(thing) if values.has_method(thing, name)]
        return f"Its methods are {listed(methods)}." if 0 < len(methods) < 9 else ""
    stored = [key for key in values.stored(thing) if not key.startswith("_")]
    if not stored:
        return "An object keeps only what a `self.name = ...` line gives it."
    return f"It stores only {listed(stored)}." if len(stored) < 9 else ""
