"""Names that Python cannot find: variables, attributes and imports."""

import ast
import sys
from types import BuiltinFunctionType, FunctionType

from coursekit.errors import values
from coursekit.errors.arguments import misspelt_init
from coursekit.errors.causes import blame
from coursekit.errors.mends import candidates
from coursekit.errors.scene import Part, Scene, message_of, quoted, set_by, set_within
from coursekit.errors.values import (
    NUMBERS,
    UNKNOWN,
    attributes,
    close_to,
    is_state,
    listed,
    nearest,
)
from gamelib.game import METHODS
from gamelib.inputs.adapter import unwrapped
from gamelib.origin import is_ours

_MODULES = ("math", "random", "time", "itertools", "functools", "collections", "copy", "gamelib")
_PARTS = ("player", "board", "number", "stones", "total")  # of a state, as the lessons name them
_RUN_ABOVE = "If a cell above makes it, run that cell first."
_LOOK_ABOVE = "Check its spelling, and if a cell above makes it, run that cell first."
_MEANT = "What do you mean here?"
_QUOTES = "If it is meant as text, put it in quotes."
_IN_MODULE = {"inf": "math", "sqrt": "math", "log": "math", "choice": "random", "randint": "random"}
_CAN_DO = {
    "list": "A list grows with `.append(...)`.",
    "set": "A set grows with `.add(...)`.",
    "dict": "`{}` makes a dictionary, `set()` a set, and `[]` a list.",
    "str": "Text cannot be changed, but `+` makes new text.",
    "tuple": "A tuple, in round brackets, cannot grow. A list, in square ones, can.",
}


def unknown_name(scene: Scene) -> str:
    """A NameError or an UnboundLocalError."""
    if not (isinstance(scene.error, NameError) and isinstance(scene.node, ast.Name)):
        return ""
    name = scene.node.id
    if not scene.raised_here or name != quoted(scene.message)[0]:
        return ""
    for cause in (_no_self, _not_yet_set, _not_imported, _set_elsewhere):
        if reply := cause(scene, name):
            return reply
    start, parent = f"Nothing is called `{name}`", scene.path[1]
    for other, value in scene.visible.items():
        if other.lower() == name.lower() and callable(value) == scene.is_called:
            if other.isupper() and isinstance(parent, ast.Assign) and not scene.function:
                return (
                    f'{start}. If it is meant as text, put it in quotes: `"{name}"`. If you mean '
                    f"the variable `{other}`, that needs capitals."
                )
            return f"Capital letters matter: Python knows `{other}`, but not `{name}`."
    if isinstance(parent, ast.Expr) and name.lower() in ("break", "continue", "pass", "return"):
        return f"Capital letters matter: Python knows `{name.lower()}`, but not `{name}`."
    for owner in ("self", "game") if scene.is_called else ():
        if owner == "self" and scene.overrides(name):
            return f"{start} by itself. The parent class's own method is `super().{name}`."
        if values.has_method(scene.visible.get(owner), name):
            return f"{start} by itself. `{owner}` has a method with that name: `{owner}.{name}`."
    if name in _IN_MODULE and scene.is_called == (name != "inf"):
        return f"{start} by itself. Its full name is `{_IN_MODULE[name]}.{name}`."
    text = f" {_QUOTES}" if _may_be_text(scene, name) else ""
    if scene.function and not scene.is_called and not name.isupper():
        own = [n for n in dict.fromkeys(scene.inputs + scene.variables) if n in scene.local]
        has = f", which so far has {listed(own)}" if 0 < len(own) < 12 else ""
        step = f"Is it misspelt, or does it still need a line that gives it a value?{text}"
        if "state" in own and set(own) <= {"self", "state", "action"} and name in _PARTS:
            step = "The parts of `state` have no names until a line unpacks it."
        return f"{start} in `{scene.function.name}`{has}. {step}"
    if scene.function and scene.is_called:
        return (
            f"{start}.{_as_a_method(scene, name)} {_LOOK_ABOVE} If it is from another lesson, this "
            "notebook does not have it: copy its `def` here, or write those steps out."
        )
    match parent:
        case ast.Call(ast.Name("check" | "hint"), [first, *_]) if first is scene.node:
            return f"{start}. The name of an exercise is text, so it needs quotes."
        case ast.Call(ast.Name("check")) if not scene.is_called:
            needs = "`check` needs the name that your answer was given, spelt the same."
            return f"{start}. {needs} {_RUN_ABOVE}"
        case ast.keyword("name") if text:
            return f'{start}. A name is text, so it goes in quotes: `"{name}"`.'
        case ast.Assign() if text and not scene.function:
            text = f"{text[:-1]}, and if as a number, use digits."
    return f"{start}.{text} {_LOOK_ABOVE}"


def _as_a_method(scene: Scene, name: str) -> str:
    for kind in map(type, scene.local.values()):
        if kind in (list, set, dict, str) and hasattr(kind, name):
            owner = values.KINDS[kind.__name__]
            return f" If you mean the method `.{name}`, that comes after {owner} and a dot."
    return ""


def _may_be_text(scene: Scene, name: str) -> bool:
    """Whether text could stand where an unknown name does, and no other name is likelier."""
    if (
        "_" in name
        or scene.is_called
        or any(m.fits and '"' not in m.new for m in candidates(scene))
    ):
        return False
    match scene.path[1]:
        case ast.Call(called):
            to_us = values.is_our_function(scene.value(called))
            return not (name.islower() and (to_us or scene.function))
        case ast.Subscript(owner):
            return type(table := scene.value(owner)) is dict and name in table
        case ast.BinOp(left, ast.Add(), right):
            return str in (type(scene.value(left)), type(scene.value(right)))
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
            return scene.part(right if left is scene.node else left).type not in NUMBERS
        case ast.keyword(word):
            return word != "key"
        case ast.List() | ast.Tuple() | ast.Set() | ast.Dict():
            return not (scene.function and name.islower())
        case ast.Assign([ast.Tuple()]):
            return False
    return isinstance(scene.path[1], ast.Assign | ast.Return)


def _no_self(scene: Scene, name: str) -> str:
    if name == "game" and values.type_of(scene.local.get("self")) == "game":
        return "Nothing is called `game` here. Inside its own class, the game is called `self`."
    if scene.in_class and not scene.function and "self" in scene.used and not scene.is_called:
        return "This line uses `self`, but it is not indented inside a `def`, where `self` exists."
    if name != "self":
        return ""
    if scene.function and scene.in_class:
        return (
            f"The `def` line of `{scene.function.name}` has no `self`. A `def` inside a class "
            "needs `self` first in its brackets."
        )
    return "`self` only exists in a `def` inside a class, and this line is not in one."


def _not_yet_set(scene: Scene, name: str) -> str:
    setters, line = scene.setters(name), scene.link.tb_lineno
    for node in scene.statements():
        match node:
            case ast.Expr(ast.Compare() | ast.Tuple()) if name in _compared(node):
                return (
                    f"Line {node.lineno} has `==`, which only compares, so `{name}` gets no "
                    "value there. It takes one `=` to give it one."
                )
    if not setters:
        return ""
    first = setters[0].lineno
    if first < line and isinstance(setters[0], ast.For):
        return (
            f"`{name}` has no value yet: the loop on line {first}, which sets it, has not gone "
            "round this time. Why not, and what should happen then?"
        )
    if first < line:
        return (
            f"`{name}` has no value yet: line {first}, which sets it, has not run this time. Why "
            "was that line skipped, and what should happen when it is?"
        )
    outer = (scene.frame.f_builtins | scene.frame.f_globals).get(name, UNKNOWN)
    if scene.function and callable(outer) and scene.is_called:
        return (
            f"Line {first} makes `{name}` a variable, which hides the function `{name}`. Give the "
            "variable another name, everywhere that you use it."
        )
    start = f"`{name}` is used here before line {first} gives it a value."
    if first == line:
        start = f"This line needs the old value of `{name}`, but no earlier line gives it one."
    if scene.function and outer is not UNKNOWN and not callable(outer):
        start += f" `{scene.function.name}` has its own `{name}`, apart from the one outside."
    return f"{start} Is it the name that you mean here? If so, what should it start as?"


def _compared(line: ast.stmt) -> list[str]:
    """The names in `a == ...` or `a, b == ...`, where a line is nothing more."""
    left, sign, _ = ast.unparse(line).partition(" == ")
    return left.lstrip("(").split(", ") if sign else []


def _not_imported(scene: Scene, name: str) -> str:
    if name in _MODULES and isinstance(scene.path[1], ast.Attribute):
        return f"`{name}` has not been imported. Run `import {name}` first."
    outside = not scene.function and (scene.is_called or not name.islower())
    if name in sys.modules["gamelib"].__all__ and (outside or name.isupper()):
        start = f"`{name}` is in `gamelib`, but has not been imported."
        return f"{start} {_RUN_ABOVE} If not, run `from gamelib import {name}`."
    return ""


def _set_elsewhere(scene: Scene, name: str) -> str:
    for node in ast.walk(scene.function or scene.tree):
        if isinstance(node, ast.comprehension) and name in set_by(node):
            return (
                f"`{name}` only exists inside the brackets on line {node.target.lineno}. {_MEANT}"
            )
    for other in ast.walk(scene.tree) if not (scene.function or scene.is_called) else ():
        if not isinstance(other, ast.FunctionDef):
            continue
        if name in set_within(other) + [arg.arg for arg in other.args.args]:
            return (
                f"There is a `{name}` inside `{other.name}`, but this line is outside it. "
                "Only the lines indented under a `def` can see its names."
            )
    for node in scene.tree.body:
        if name in set_by(node):
            return f"`{name}` is needed before line {node.lineno} has made it. Check their order."
    return ""


def unknown_attribute(scene: Scene) -> str:
    """An AttributeError, for something that the learner wrote after a dot."""
    error, node = scene.error, scene.node
    if not (isinstance(error, AttributeError) and isinstance(node, ast.Attribute)):
        return ""
    name, owner = node.attr, scene.part(node.value, quoted(scene.message)[0])
    if error.name == name:
        owner = Part(node.value, error.obj, values.type_of(error.obj))
    if name not in quoted(scene.message) or name in attributes(owner.value):
        return ""
    if reply := blame(scene, owner):
        return reply
    if scene.is_called and isinstance(scene.visible.get(name), FunctionType | BuiltinFunctionType):
        has = f"`{owner.code}` has no `.{name}`"
        if (values.needed(scene.visible[name]) or [])[:1] == ["self"]:
            return f"{has}. There is a `def {name}` outside any class. Should it be inside one?"
        return f"{has}. There is a function `{name}`, which takes no dot: `{name}(...)`."
    if owner.type in ("", "game", "module"):
        contents = _contents(scene, owner) or "Check the spelling."
        return f"`{owner.code}` has nothing called `{name}`. {contents}"
    rule = ""
    if name in METHODS:
        rule = f"`.{name}` belongs to the game."
    elif name in ("append", "add", "push", "extend", "insert"):
        rule = _CAN_DO.get(owner.type, "")
    elif is_state(owner.value):
        rule = f"Its parts have numbers: `{owner.code}[0]` is the first."
    rule = rule or "Check the spelling after the dot, and that the right thing is before it."
    return f"{owner}, which has no `.{name}`. {rule}"


def _contents(scene: Scene, owner: Part) -> str:
    thing = unwrapped(owner.value)
    if owner.value is UNKNOWN or owner.type == "module":
        return ""
    if is_ours(thing) and owner.type == "game":
        return f"A game has {listed(METHODS)}."
    if "__init__" not in vars(type(thing)) and (slip := misspelt_init(type(thing))):
        return slip
    if scene.is_called:
        methods = [name for name in attributes(thing) if values.has_method(thing, name)]
        return f"Its methods are {listed(methods)}." if 0 < len(methods) < 9 else ""
    stored = [key for key in getattr(thing, "__dict__", {}) if not key.startswith("_")]
    if not stored:
        return (
            "It stores nothing so far. An object keeps only what a `self.name = ...` line gives it."
        )
    return f"It stores only {listed(stored)}." if len(stored) < 9 else ""


def bad_import(error: ImportError) -> str:
    """A module, or a name in a module, that is not there."""
    if isinstance(error, ModuleNotFoundError):
        near = nearest(error.name or "", (*_MODULES, "matplotlib"), 0.7)
        if near and "." not in str(error.name):
            return f"There is no module called `{error.name}`. Did you mean `{near}`?"
        return ""
    name, module = quoted(message_of(error))[0], sys.modules.get(error.name or "")
    if not module or not message_of(error).startswith("cannot import name"):
        return ""
    start = f"`{error.name}` has nothing called `{name}`."
    if name in _MODULES:
        return f"{start} Write `import {name}` on a line of its own."
    close = close_to(name, getattr(module, "__all__", vars(module)))
    return (
        f"{start} Did you mean `{close[0]}`?" if len(close) == 1 else f"{start} Check the spelling."
    )
