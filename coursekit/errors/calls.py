"""Calls to Python's own functions that failed, and brackets after what is no function."""

import ast
import builtins
import linecache
import re

from coursekit.errors.causes import blame, definition, needs
from coursekit.errors.scene import Part, Said, Scene, quoted
from coursekit.errors.values import KINDS, NUMBERS, SEQUENCES, shown, type_named, type_of
from coursekit.wording import some
from gamelib.game import METHODS


def failed_call(scene: Scene, call: ast.Call) -> Said | None:
    """An error in a call that did not reach any code of the learner's."""
    called, message = scene.part(call.func), scene.message
    name = called.code.rpartition(".")[2]
    is_keyed = any(word.arg == "key" for word in call.keywords)
    if is_keyed and scene.raised_here and not re.search("empty|not iterable|between", message):
        step = "Give its name, with no quotes or brackets."
        return Said("`key=` needs a function that can be called on each item.", step)
    if "not callable" in message and scene.raised_here:
        return _not_callable(scene, scene.part(call.func, quoted(message)[0]))
    if definition(called.value) or not (scene.raised_here or called.code.startswith("random.")):
        return None
    if message.startswith(("descriptor", "unbound method")) and "." in called.code:
        return blame(scene, scene.part(ast.Name(called.code.partition(".")[0])))
    named = quoted(message)[0] if len(call.args) == 1 and "between" not in message else ""
    given = [scene.part(argument, named) for argument in call.args]
    if re.search(r"takes (exactly one|no arg|at )|expected (at |\d)|requires \d", message):
        count = some(len(given) + len(call.keywords), "thing") if given else "nothing"
        fact = f"`{name}` is given {count}, which does not fit."
        if "exactly one" in message:
            return Said(fact, "Give it exactly one.")
        return Said(
            fact, "Leave its brackets empty." if "no arg" in message else "Check the commas."
        )
    group = scene.part(getattr(call.func, "value", call.func))
    if not given:
        return None
    first = given[0]
    if "empty" in message and name in ("max", "min", "choice"):
        step = "Should an earlier line have filled it? If not, test for that case first."
        return Said(f"`{first.code}` is empty, so `{name}` has nothing to choose from.", step)
    if isinstance(scene.error, TypeError):
        return blame(scene, *given) or _wrong_type(scene, name, given)
    if name in ("index", "remove", "pop") and "out of range" not in message:
        what = shown(first.value) or f"`{first.code}`"
        fact = f"{group}, and {what} is not in it." if group.type else f"{what} is not there."
        return Said(fact, "If it may be missing, test for it first with `in`.")
    return None


def _wrong_type(scene: Scene, name: str, given: list[Part]) -> Said | None:
    first, message = given[0], scene.message
    if isinstance(first.node, ast.Compare) and "bool" in message:
        fact = f"`{name}` is given the whole test `{first.code}`."
        return Said(fact, "Close its bracket before the comparison.")
    if name == "range" and (odd := [p for p in given if p.type not in ("int", "bool", "")]):
        return needs(scene, "`range` needs whole numbers", odd[0])
    is_sized = first.type in (*SEQUENCES, "set", "dict")
    if re.search("' object is not iterable|has no len", message) and not is_sized:
        return needs(scene, f"`{name}` needs a group of things, such as a list", first)
    if name in ("max", "min") and len(given) == 2 and "between" in message:
        types = quoted(message)[1::-1]  # the later one is compared with the earlier
        parts = [scene.part(part.node, kind) for part, kind in zip(given, types, strict=True)]
        odd = [part for part in parts if part.type not in (*NUMBERS, "")]
        return needs(scene, f"`{name}` compares two numbers", odd[0]) if odd else None
    if name in ("max", "min", "sum", "join") and re.search("supported|sequence item", message):
        return _odd_item(scene, name, first) if len(given) == 1 else None
    if name in ("count", "index", "replace", "find") and "must be str" in message:
        odd = [part for part in given if part.type not in ("str", "")]
        if odd and isinstance(odd[0].node, ast.Constant):
            return Said(f"`{name}` looks for text here.", f'Put it in quotes: `"{odd[0].code}"`.')
        return needs(scene, f"`{name}` looks for text here", odd[0]) if odd else None
    return None


def _odd_item(scene: Scene, name: str, group: Part) -> Said | None:
    wanted = ("str",) if name == "join" else NUMBERS
    if type(group.value) in (list, tuple, set, str):
        odd = [(type_of(x), shown(x)) for x in group.value if type_of(x) not in wanted]
    else:
        odd = [(kind, "") for kind in map(type_named, quoted(scene.message)) if kind not in wanted]
    if not odd or not odd[0][0] or (scene.call and scene.call.keywords):
        return None
    kind, example = odd[0]
    things = "text" if name == "join" else "numbers"
    fact = f"`{name}` needs {things} here, but `{group.code}` holds {example or KINDS[kind]}."
    return Said(fact, "Look at the line that puts that in.")


def _not_callable(scene: Scene, part: Part) -> Said:
    code = part.code
    fact = f"{part}, not a function." if part.type else f"`{code}` is not a function."
    is_local = scene.function and code in scene.local
    step = "Round brackets can only follow a function."
    if _was_a_function(scene, code):
        fact += f" A variable with that name hides the function `{code}`."
        step = "Give the variable another name."
        if not is_local:
            again = "restart the kernel" if code in vars(builtins) else f"run `def {code}` again"
            step = f"Give the variable another name, and then {again}."
    elif isinstance(part.node, ast.Attribute) and part.node.attr in METHODS:
        step = "It hides the method with that name, so give it another."
    elif isinstance(part.node, ast.Tuple | ast.List):
        step = "Two things in a list need a comma between them."
    elif isinstance(part.node, ast.Constant) and part.type == "str":
        step = "If you mean to join text, that needs `+`."
    elif part.type in (*SEQUENCES, "dict") and scene.call and len(scene.call.args) == 1:
        step = "It takes square brackets to pick out a part."
    elif part.type in NUMBERS and scene.call and len(scene.call.args) == 1:
        step = "If you mean to multiply, that needs `*`."
    return Said(fact, step)


def _was_a_function(scene: Scene, name: str) -> bool:
    """Whether Python, the page or a cell that has run has a function with this name."""
    if callable(vars(builtins).get(name)) or callable(scene.frame.f_globals.get(name)):
        return True
    # Python keeps the lines of each cell as it does a file's, but with no time of saving.
    cells = (linecache.getlines(name) for name, kept in linecache.cache.items() if None in kept)
    return any(line.startswith(f"def {name}(") for lines in cells for line in lines)
