"""Operators, brackets and loops that met the wrong kind of value."""

import ast

from coursekit.errors.calls import failed_call
from coursekit.errors.causes import blame, definition, needs, origin
from coursekit.errors.scene import (
    COMPREHENSIONS,
    Part,
    Said,
    Scene,
    names_in,
    quoted,
    set_within,
)
from coursekit.errors.values import KINDS, NUMBERS, SEQUENCES, UNKNOWN, is_state, plain, shown
from coursekit.wording import some


def failed_operation(scene: Scene) -> Said | None:
    """An error that Python raised on the learner's own line."""
    node, step = scene.node, scene.step.opname
    if scene.raised_here and "unhashable" in scene.message:
        return _unhashable(scene)
    if scene.call:
        return failed_call(scene, scene.call)
    if not scene.raised_here:
        return None
    if step == "GET_ITER":
        return _loop(scene)
    if step.startswith("UNPACK") and isinstance(node, ast.Tuple | ast.List):
        return _unpacking(scene, node)
    match node:
        case ast.Subscript():
            return _subscript(scene, node)
        case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
            return _operator(scene, left, op, right)
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            return _membership(scene, left, right)
        case ast.Compare(left, ops, rights):
            for a, test, b in zip([left, *rights], ops, rights, strict=False):
                if len(ops) == 1 or not {scene.part(a).type, scene.part(b).type} <= {*NUMBERS}:
                    return _operator(scene, a, test, b)
        case ast.UnaryOp(ast.USub(), operand):
            part = scene.part(operand, quoted(scene.message)[0])
            return needs(scene, "A minus sign needs a number", part)
    return None


def _operator(scene: Scene, a: ast.AST, op: ast.AST, b: ast.AST) -> Said | None:
    sign = _sign(op)
    if isinstance(scene.error, ZeroDivisionError) and sign != "**":
        fact = f"Nothing can be divided by zero, and `{scene.part(b).code}` is 0 here."
        return Said(fact, "Look at how it became 0. If it may be 0, test for that case first.")
    types = quoted(scene.message)[:2]
    if scene.message.startswith("can only concatenate"):
        types = [scene.message.split()[3], types[0]]
    elif not types[1]:
        types = ["", ""]
    left, right = scene.part(a, types[0]), scene.part(b, types[1])
    kinds, known = {left.type, right.type}, [str(part) for part in (left, right) if part.type]
    if not isinstance(scene.error, TypeError) or (kinds <= {"", *NUMBERS} and len(known) < 2):
        return None
    step = origin(scene, left) or origin(scene, right) or "Both sides must be numbers."
    is_words = any(type(part.value) is str and " " in part.value for part in (left, right))
    if sign in "^&|" and "set" not in kinds:
        step = "A power is written `**`, and tests are joined with `and` or `or`."
    elif sign == "+" and is_words and kinds & {*NUMBERS}:
        step = "`str(...)` makes text of a number."
    elif sign == "+" and kinds & {*SEQUENCES} and not (origin(scene, left) or origin(scene, right)):
        step = "It adds two numbers, or joins two things of the same kind."
    fact = f"`{sign}` cannot work here, because {' and '.join(known)}."
    return blame(scene, left, right) or Said(fact, step)


def _sign(op: ast.AST) -> str:
    a, b = ast.Name("a"), ast.Name("b")
    if isinstance(op, ast.cmpop):
        return ast.unparse(ast.Compare(a, [op], [b]))[2:-2]
    return ast.unparse(ast.BinOp(a, op, b))[2:-2] if isinstance(op, ast.operator) else ""


def _membership(scene: Scene, a: ast.AST, b: ast.AST) -> Said | None:
    item, group = scene.part(a), scene.part(b, quoted(scene.message)[0])
    if not isinstance(scene.error, TypeError):
        return None
    if group.type == "str":
        return needs(scene, f"{group}, so `in` can only look for text in it", item)
    return needs(scene, "`in` looks inside a list, a set or some text", group)


def _loop(scene: Scene) -> Said | None:
    node, sources = scene.path[0], [scene.path[0]]
    if isinstance(node, ast.For):
        sources = [node.iter]
    elif isinstance(node, COMPREHENSIONS):
        sources = [loop.iter for loop in node.generators]
    parts = [scene.part(source, quoted(scene.message)[0]) for source in sources]
    parts = [p for p in parts if p.type in (*NUMBERS, "NoneType", "function", "type", "game")]
    rule = "`for` needs several things to go through, such as a list or a range"
    return needs(scene, rule, parts[0]) if len(parts) == 1 else None


def _unpacking(scene: Scene, target: ast.Tuple | ast.List) -> Said | None:
    holder, words, size = scene.path[1], scene.message.split(), len(target.elts)
    if any(isinstance(name, ast.Starred) for name in target.elts):
        return None
    start = f"`{', '.join(map(ast.unparse, target.elts))}` needs exactly {some(size, 'thing')}"
    step = "Write one name for each thing."
    if isinstance(holder, ast.For | ast.comprehension):
        group, items = scene.part(holder.iter), plain(scene.value(holder.iter))
        if isinstance(items, dict) and size == 2:
            fact = f"{start}, but a loop over the dictionary `{group.code}` gives only its keys."
            return Said(fact, "`.items()` gives each key with its value.")
        example = ""
        if group.type in SEQUENCES and items is not UNKNOWN:
            odd = [x for x in items[:99] if not hasattr(x, "__len__") or len(x) != size]
            example = f", such as {shown(odd[0])}," if odd and shown(odd[0]) else ""
        fact = f"{start} from each item of `{group.code}`, but its items{example} do not fit."
        return Said(fact, step)
    if not isinstance(holder, ast.Assign):
        return None
    part = scene.part(holder.value, words[3] if words[:2] == ["cannot", "unpack"] else "")
    found = str(part)
    if isinstance(scene.error, ValueError):
        count = "more" if "too many" in scene.message else "fewer"
        found = f"{part}, which has {count}" if part.type else f"`{part.code}` has {count}"
    if isinstance(part.node, ast.Call) and (tree := definition(scene.value(part.node.func))):
        step = f"Match the names to what every `return` in `{tree.name}` gives back."
    elif part.code == "state" and scene.in_class:
        step = "Match the names to the states that `start_state` and `succ` make."
    elif part.code in scene.inputs and scene.caller and scene.caller.function:
        step = f"Look at what the call gives it as `{part.code}`."
    return blame(scene, part) or Said(f"{start}, but {found}.", step)


def _subscript(scene: Scene, node: ast.Subscript) -> Said | None:
    named, message = quoted(scene.message)[0], scene.message
    is_owner = "object" in message
    owner = scene.part(node.value, named if is_owner else message.partition(" ")[0])
    index = scene.part(node.slice, "" if is_owner else named or message.rpartition(" ")[2])
    if isinstance(scene.error, IndexError):
        said = _out_of_range(owner, index)
        loops = [loop for loop in scene.path if isinstance(loop, ast.While)]
        if loops and set(names_in(node.slice)) & set(set_within(loops[0])):
            return Said(said.fact, f"The `while` on line {loops[0].lineno} must stop before that.")
        return said
    if isinstance(scene.error, KeyError):
        return _missing_key(
            scene, owner, shown(scene.error.args[0], index.code) or f"`{index.code}`"
        )
    if not isinstance(scene.error, TypeError) or "item deletion" in message:
        return None
    if "item assignment" in message and owner.type in ("str", "tuple"):
        way = "Build new text instead, such as from slices joined with `+`."
        if owner.type == "tuple":
            way = "Make a new tuple instead: the parts that you want, with commas between them."
        return Said(f"{owner}, which cannot be changed once it is made.", way)
    if is_owner:
        return needs(scene, "`[...]` picks a part of a list, a tuple or some text", owner)
    if isinstance(node.slice, ast.Slice):
        ends = [scene.part(e) for e in (node.slice.lower, node.slice.upper, node.slice.step) if e]
        index = next((end for end in ends if end.type not in ("int", "bool", "")), index)
    if isinstance(node.slice, ast.Tuple) and isinstance(node.value, ast.List):
        return Said(f"There is no comma after `{owner.code}`.", "Put one between the two lists.")
    if isinstance(node.slice, ast.Tuple):
        step = "A slice uses `:`, and a part of a part takes `[...][...]`."
        return Said(f"`{index.code}` has a comma, but an index is one number.", step)
    if owner.type == "list" and is_state(index.value):
        step = "Only a dictionary, made with `{}`, has keys."
        return Said(f"{owner}, with numbered places, but {index}.", step)
    is_whole = index.type in ("int", "bool")
    return None if is_whole else needs(scene, "An index must be a whole number", index)


def _missing_key(scene: Scene, table: Part, key: str) -> Said:
    keys = shown(list(table.value)) if type(table.value) is dict else ""
    has = " It is empty so far." if keys == "`[]`" else keys and f" Its keys are {keys}."
    step = "If a key may be missing, test for it first with `in`."
    if scene.function and f" in {table.code}:" in ast.unparse(scene.function):
        step = "Read a key only where your `in` test has found that very key."
    stored = " ".join(map(ast.unparse, getattr(scene.head, "targets", ())))
    if isinstance(scene.head, ast.AugAssign) or f"{table.code}[" in stored:
        step = "A new key has no old value to read, and gets its first one with `=`."
    return Said(f"`{table.code}` has nothing stored under {key}.{has}", step)


def _out_of_range(owner: Part, index: Part) -> Said:
    items, number = plain(owner.value), shown(index.value).strip("`")
    if items is UNKNOWN or owner.type not in SEQUENCES:
        return Said(f"`{owner.code}` has no item at `{index.code}`.", "Indexes start at 0.")
    if not items:
        step = "A list grows with `.append(...)`. " * (owner.type == "list")
        step += "If it may be empty, test for that case first."
        return Said(f"`{owner.code}` is empty, so it has no item at `{index.code}`.", step)
    size, asked = len(items), f"`{index.code}` is {number}"
    if number in ("", index.code):
        asked = f"this asks for index `{index.code}`"
    if owner.type == "str" and size == 9 and set(items) <= set("XO."):
        step = "Square 1 is at index 0, and square 9 is at index 8."
        return Said(f"`{owner.code}` has 9 squares, but {asked}.", step)
    count = some(size, "character" if owner.type == "str" else "item")
    start = f"{owner}, with {count}" if shown(items) else f"`{owner.code}` has {count}"
    is_back = type(index.value) is int and index.value < 0
    step = "It is too short to count back so far." if is_back else f"Its last index is {size - 1}."
    return Said(f"{start}, but {asked}.", step)


def _unhashable(scene: Scene) -> Said | None:
    kind = quoted(scene.message)[0]
    if kind not in ("list", "set", "dict"):
        return None
    nodes = (n for n in ast.walk(scene.path[0]) if isinstance(n, ast.Name | ast.List))
    found = [part for part in map(scene.part, nodes) if part.type == kind == "list"]
    start = f"{found[0]}. " if len(found) == 1 else ""
    fact = f"{start}{KINDS[kind].capitalize()} can change, so it cannot be a key or go in a set."
    loop = " To test each of its items, use a loop." * isinstance(scene.node, ast.Compare)
    return Said(fact, f"Use a number, some text, or a tuple of only those.{loop}")
