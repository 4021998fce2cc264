"""Operators, brackets, loops and built-in functions that met the wrong kind of value."""

import ast
import builtins
import math
import re

from coursekit.errors.causes import blame, definition, source_of
from coursekit.errors.scene import COMPREHENSIONS, Part, Scene, names_in, quoted, set_within
from coursekit.errors.values import (
    KINDS,
    NUMBERS,
    UNKNOWN,
    is_state,
    plain,
    shown,
    type_named,
    type_of,
)
from coursekit.reading.source import has_decimal_comma
from coursekit.wording import some
from gamelib.game import METHODS

_SEQUENCES = ("str", "list", "tuple", "range")
_TRACE = "Work out what is needed there, and then look at where that value comes from."
_KEY = (
    "`key=` needs a function that can be called on each item. Give its name, with no quotes or "
    "brackets, and check what the items are."
)
_BARE = "Does it need those square brackets?"
_IF_ZERO = "Find out why. If it may be 0, test for that case first."
_IF_EMPTY = "Should something have been put in it by now? If not, test for that case first."


def failed_operation(scene: Scene) -> str:
    """An error that Python raised on the learner's own line. A bare fact gets a next step."""
    reply = _operation(scene)
    is_bare = reply and ". " not in re.sub("`.*?`", "", reply)
    return f"{reply} {_TRACE}" if is_bare else reply


def _operation(scene: Scene) -> str:
    node, step = scene.node, scene.step.opname
    if scene.raised_here and "unhashable" in scene.message:
        return _unhashable(scene)
    if scene.call:
        return _call(scene, scene.call)
    if not scene.raised_here:
        return ""
    if step == "GET_ITER":
        return _loop(scene)
    if step.startswith("UNPACK") and isinstance(node, ast.Tuple | ast.List):
        return _unpacking(scene, node)
    if isinstance(node, ast.Subscript):
        return _subscript(scene, node)
    match node:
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
            return (
                blame(scene, part)
                or f"A minus sign needs a number, but {_not_a_number(scene, part)}"
            )
    return ""


def _operator(scene: Scene, a: ast.AST, op: ast.AST, b: ast.AST) -> str:
    sign = _sign(op)
    if isinstance(scene.error, ZeroDivisionError) and sign != "**":
        return f"Nothing can be divided by zero, and `{scene.part(b).code}` is 0 here. {_IF_ZERO}"
    if not isinstance(scene.error, TypeError):
        return ""
    types = quoted(scene.message)[:2]
    if scene.message.startswith("can only concatenate"):
        types = [scene.message.split()[3], types[0]]
    elif not types[1]:
        types = ["", ""]
    left, right = scene.part(a, types[0]), scene.part(b, types[1])
    if reply := blame(scene, left, right):
        return reply
    known = [str(part) for part in (left, right) if part.type]
    if not {left.type, right.type} - {"", *NUMBERS} and len(known) < 2:
        return ""
    start = f"`{sign}` cannot work here, because {' and '.join(known)}."
    if sign in "^&|" and "set" not in (left.type, right.type):
        return f"{start} A power is written `**`, and tests are joined with `and` or `or`."
    if sign == "+" and {left.type, right.type} & {*_SEQUENCES}:
        start += " It adds two numbers, or joins two things of the same kind."
        is_words = any(type(part.value) is str and " " in part.value for part in (left, right))
        if is_words and {left.type, right.type} & {*NUMBERS}:
            start += " `str(...)` makes text of a number."
    origins = "".join(dict.fromkeys(_origin(scene, part) for part in (left, right)))
    if "`str(" in start or "decimal" in origins:
        return start + origins
    return f"{start}{origins} What did you mean each side to be?"


def _sign(op: ast.AST) -> str:
    a, b = ast.Name("a"), ast.Name("b")
    if isinstance(op, ast.cmpop):
        return ast.unparse(ast.Compare(a, [op], [b]))[2:-2]
    return ast.unparse(ast.BinOp(a, op, b))[2:-2] if isinstance(op, ast.operator) else ""


def _not_a_number(scene: Scene, part: Part) -> str:
    return f"{part}.{_origin(scene, part)}"


def _origin(scene: Scene, part: Part) -> str:
    """A sentence on where something that is not a number came from, or ""."""
    source = source_of(scene, part.node)
    if part.type in (*NUMBERS, ""):
        return ""
    if isinstance(source, ast.Call) and (tree := definition(scene.value(source.func))):
        what = "the whole tuple that" if part.type == "tuple" else "what"
        return f" That is {what} a `return` in `{tree.name}` gave back."
    if is_state(part.value) and ("state" in part.code or "child" in part.code):
        if "game" in scene.inputs:
            return " That is a whole state."
        return f" In a whole state, `{part.code}[0]` is the player and `{part.code}[1]` is next."
    if isinstance(source, ast.Tuple) and has_decimal_comma(source):
        return " A comma makes a tuple. Python writes a decimal with a dot, as in `1.4`."
    if type(part.value) is str and isinstance(source, ast.Constant) and " " not in part.value:
        return " Whatever is in quotes is text."
    return ""


def _membership(scene: Scene, a: ast.AST, b: ast.AST) -> str:
    item, group = scene.part(a), scene.part(b, quoted(scene.message)[0])
    if not (isinstance(scene.error, TypeError) and group.type):
        return ""
    if group.type == "str":
        start = f"{group}, so `in` can only look for text in it"
        return f"{start}, but {item}." if item.type else ""
    start = f"`in` looks inside a list, a set or some text, but {group}."
    return blame(scene, group) or start


def _loop(scene: Scene) -> str:
    node, sources = scene.path[0], [scene.path[0]]
    if isinstance(node, ast.For):
        sources = [node.iter]
    elif isinstance(node, COMPREHENSIONS):
        sources = [loop.iter for loop in node.generators]
    failed = quoted(scene.message)[0]
    parts = [scene.part(source, failed) for source in sources]
    parts = [
        part for part in parts if part.type in (*NUMBERS, "NoneType", "function", "type", "game")
    ]
    if len(parts) != 1:
        return ""
    start = f"`for` needs several things to go through, such as a list or a range, but {parts[0]}."
    return blame(scene, parts[0]) or start


def _unpacking(scene: Scene, target: ast.Tuple | ast.List) -> str:
    holder, words = scene.path[1], scene.message.split()
    if any(isinstance(name, ast.Starred) for name in target.elts):
        return ""
    names = ", ".join(map(ast.unparse, target.elts))
    wanted = some(len(target.elts), "thing")
    start = f"`{names}` needs exactly {wanted}"
    if isinstance(holder, ast.For | ast.comprehension):
        group, items = scene.part(holder.iter), plain(scene.value(holder.iter))
        if isinstance(items, dict) and len(target.elts) == 2:
            return (
                f"{start}, but a loop over the dictionary `{group.code}` gives only its keys. "
                "`.items()` gives each key with its value."
            )
        example = ""
        if group.type in _SEQUENCES and items is not UNKNOWN:
            odd = [x for x in items[:99] if not hasattr(x, "__len__") or len(x) != len(target.elts)]
            example = f", such as {shown(odd[0])}," if odd and shown(odd[0]) else ""
        reply = f"{start} from each item of `{group.code}`, but its items{example} do not fit."
        if group.type == "tuple" and items is not UNKNOWN and len(items) == len(target.elts):
            reply += f" `{group.code}` itself has {wanted}. An `=` can unpack those, with no loop."
        return reply
    if not isinstance(holder, ast.Assign):
        return ""
    part = scene.part(holder.value, words[3] if words[:2] == ["cannot", "unpack"] else "")
    tree = isinstance(part.node, ast.Call) and definition(scene.value(part.node.func))
    found = str(part)
    if isinstance(scene.error, ValueError):
        count = "more" if "too many" in scene.message else "fewer"
        found = f"{part}, which has {count}" if part.type else f"`{part.code}` has {count}"
    elif reply := blame(scene, part):
        return reply
    origin = ""
    if tree:
        single = [n for n in ast.walk(tree) if isinstance(n, ast.Return) and _is_single(n.value)]
        origin = f" It gets what a `return` in `{tree.name}` gives back"
        origin += f", such as line {single[0].lineno}." if len(single) == 1 else "."
    elif part.code == "state" and scene.in_class and scene.code.co_name in METHODS:
        origin = " States are made by `start_state` and `succ`."
    return f"{start}, but {found}.{origin}"


def _is_single(node: ast.AST | None) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).endswith(".utility")
    return isinstance(node, ast.Name | ast.Constant | ast.BinOp | ast.UnaryOp)


def _subscript(scene: Scene, node: ast.Subscript) -> str:
    named, message = quoted(scene.message)[0], scene.message
    is_owner = "object" in message
    owner = scene.part(node.value, named if is_owner else message.partition(" ")[0])
    index = scene.part(node.slice, "" if is_owner else named or message.rpartition(" ")[2])
    if isinstance(scene.error, IndexError):
        reply = _out_of_range(owner, index)
        loops = [loop for loop in scene.path if isinstance(loop, ast.While)]
        if loops and set(names_in(node.slice)) & set(set_within(loops[0])):
            reply += f" Should the `while` on line {loops[0].lineno} have stopped by now?"
        return reply
    if isinstance(scene.error, KeyError):
        key = shown(scene.error.args[0], index.code) or f"`{index.code}`"
        keys = shown(list(owner.value)) if type(owner.value) is dict else ""
        has = "It is empty so far." if keys == "`[]`" else keys and f"Its keys are {keys}."
        step = "Is that the key that you mean? If it may be missing, test for it first with `in`."
        if scene.function and f" in {owner.code}:" in ast.unparse(scene.function):
            step = "Is that the key that you mean, and should this line run when it is missing?"
        if isinstance(scene.head, ast.AugAssign) or f"{owner.code}[" in _stored(scene):
            step = "Is that the key that you mean? A new key has no old value to read, and "
            step += "gets its first one with `=`."
        return " ".join(
            filter(None, [f"`{owner.code}` has nothing stored under {key}.", has, step])
        )
    if not isinstance(scene.error, TypeError):
        return ""
    if owner.type in ("function", "type"):
        return blame(scene, owner)
    if "item assignment" in message and owner.type in ("str", "tuple"):
        if len(getattr(scene.path[1], "targets", ())) > 1:
            return f"The second `=` tries to change `{owner.code}`. To compare, use two: `==`."
        way = "Build new text instead, such as from slices joined with `+`."
        if owner.type == "tuple":
            way = "Make a new tuple instead: the parts that you want, with commas between them."
        return f"{owner}, which cannot be changed once it is made. {way}"
    if "item deletion" in message:
        return ""
    if is_owner:
        start = f"{owner}, so `[...]` cannot pick a part of it."
        return blame(scene, owner) or (start if owner.type else "")
    if isinstance(node.slice, ast.Slice):
        ends = [scene.part(e) for e in (node.slice.lower, node.slice.upper, node.slice.step) if e]
        index = next((end for end in ends if end.type not in ("int", "bool", "")), index)
    is_two_indexes = isinstance(node.slice, ast.Tuple) and all(
        scene.part(each).type == "int" for each in node.slice.elts
    )
    if owner.type == "list" and is_state(index.value) and not is_two_indexes:
        return f"{owner}, and {index}. A list has numbered places, and only a dictionary has keys."
    if isinstance(node.slice, ast.Tuple) and isinstance(node.value, ast.List):
        return f"There is no comma after `{owner.code}`. Put one between the two lists."
    if isinstance(node.slice, ast.Tuple):
        return (
            f"`{index.code}` has a comma, but an index is one number. A slice uses `:`, and a "
            "part of a part takes `[...][...]`."
        )
    return _not_whole(scene, "An index", index)


def _stored(scene: Scene) -> str:
    """What is before the `=` on the failing line."""
    return " ".join(map(ast.unparse, getattr(scene.head, "targets", ())))


def _not_whole(scene: Scene, what: str, part: Part) -> str:
    if part.type in ("int", "bool", ""):
        return ""
    rule = ""
    if part.type == "float" and part.value not in (math.inf, -math.inf):
        rule = " To Python, a number with a dot is a decimal, even if it ends in `.0`."
        if any(isinstance(node, ast.Div) for node in ast.walk(scene.tree)):
            rule = " `/` always gives a decimal. With two whole numbers, `//` gives a whole one."
    return (
        blame(scene, part)
        or f"{what} must be a whole number, but {_not_a_number(scene, part)}{rule}"
    )


def _out_of_range(owner: Part, index: Part) -> str:
    items = plain(owner.value)
    if items is UNKNOWN or owner.type not in _SEQUENCES:
        return f"`{owner.code}` has no item at `{index.code}`. Indexes start at 0."
    if not items:
        return f"`{owner.code}` is empty, so it has no item at `{index.code}`. {_IF_EMPTY}"
    size, number = len(items), shown(index.value).strip("`")
    is_board = owner.type == "str" and size == 9 and set(items) <= set("XO.")
    noun = "square" if is_board else "character" if owner.type == "str" else "item"
    asked = f"`{index.code}` is {number}" if number not in ("", index.code) else ""
    start = f"`{owner.code}` has {some(size, noun)}"
    if not is_board and shown(items):
        start = f"{owner}, with {some(size, noun)}"
    span = f"counting from 0 its last index is {size - 1}"
    if type(index.value) is not int:
        span += f", and counting back stops at -{size}"
    elif index.value < 0:
        span = f"counting back stops at -{size}"
    reply = f"{start}, so {span}, but {asked or f'this asks for index `{index.code}`'}."
    return f"{reply} Square 1 is at index 0, and square 9 is at index 8." if is_board else reply


def _unhashable(scene: Scene) -> str:
    kind = quoted(scene.message)[0]
    if kind not in ("list", "set", "dict"):
        return ""
    nodes = (n for n in ast.walk(scene.path[0]) if isinstance(n, ast.Name | ast.List))
    found = [part for part in map(scene.part, nodes) if part.type == kind == "list"]
    start = f"{found[0]}. " if len(found) == 1 else ""
    return (
        f"{start}{KINDS[kind].capitalize()} can change, so it cannot be a dictionary's key or go "
        "in a set, even inside a tuple. A number, text or a tuple of those would work. Did you "
        "mean to use a different value here?"
    )


def _call(scene: Scene, call: ast.Call) -> str:
    has_key = any(word.arg == "key" for word in call.keywords)
    if has_key and scene.raised_here and not _has_no_items(scene, call):
        return _KEY if isinstance(scene.error, TypeError) and "between" not in scene.message else ""
    if "not callable" in scene.message and scene.raised_here:
        return _not_callable(scene, scene.part(call.func, quoted(scene.message)[0]))
    called, message = scene.part(call.func), scene.message
    name = called.code.rpartition(".")[2]
    if definition(called.value) or not (scene.raised_here or called.code.startswith("random.")):
        return ""
    if message.startswith(("descriptor", "unbound method")) and "." in called.code:
        kind = called.code.partition(".")[0]
        if kind not in vars(builtins) or kind == "super":
            return blame(scene, scene.part(ast.Name(kind)))
        return f"`{kind}` is Python's word for every {kind}. Put the name of yours before the dot."
    if "takes no keyword arguments" in message and call.keywords:
        return (
            f"`{name}` takes only values, so `{call.keywords[0].arg} =` cannot go in its brackets. "
            "Is it meant to be there?"
        )
    named = quoted(message)[0] if len(call.args) == 1 and "between" not in message else ""
    given = [scene.part(argument, named) for argument in call.args]
    if re.search(r"takes (exactly one|no arg|at )|expected (at |\d)|requires \d", message):
        takes = "takes one thing, but " if "exactly one" in message else ""
        takes = "takes nothing, but " if "no arg" in message else takes
        wrong = "" if takes else ", which is the wrong number"
        unnamed = " without a name" if call.keywords else ""
        return (
            f"`{name}` {takes}is given {some(len(given), 'thing')}{unnamed}{wrong}. Compare its "
            "brackets and commas with an example that uses it."
        )
    if name == "pop" and isinstance(call.func, ast.Attribute) and "from" in message:
        group = scene.part(call.func.value)
        return f"`{group.code}` is empty, so there is nothing to pop. {_IF_EMPTY}"
    if not given:
        return ""
    first = given[0]
    if "empty" in message and name in ("max", "min", "choice"):
        return f"`{first.code}` is empty, so `{name}` has nothing to choose from. {_IF_EMPTY}"
    if isinstance(scene.error, TypeError) or (name, first.type) == ("choice", "dict"):
        return blame(scene, *given) or _wrong_type(scene, name, given)
    if (
        name in ("index", "remove", "pop")
        and "out of range" not in message
        and isinstance(call.func, ast.Attribute)
    ):
        group = scene.part(call.func.value)
        what = shown(first.value) or f"`{first.code}`"
        start = f"{group}, and {what} is not in it" if group.type else f"{what} is not there"
        return f"{start}. Is that what you mean to look for? If so, test first with `in`."
    if name in ("int", "float") and first.type in ("str", "float"):
        return f"{first}, which `{name}` cannot convert."
    if "math domain" in message and name in ("sqrt", "log", "log2", "log10") and first.type:
        least = "of 0 or more" if name == "sqrt" else "above 0"
        return f"`{name}` needs a number {least}, but {first}."
    return ""


def _has_no_items(scene: Scene, call: ast.Call) -> bool:
    """Whether the call failed on the one thing that it was given to go through."""
    if len(call.args) != 1:
        return False
    kind = type(scene.value(call.args[0])).__name__
    return "empty" in scene.message or f"'{kind}' object is not iterable" == scene.message


def _wrong_type(scene: Scene, name: str, given: list[Part]) -> str:
    first, message = given[0], scene.message
    if isinstance(first.node, ast.Compare) and "bool" in message:
        return f"`{name}` is given the whole test `{first.code}`, since it is all in the brackets."
    if name == "range":
        return next(filter(None, (_not_whole(scene, "What `range` gets", p) for p in given)), "")
    if name == "choice" and first.type in ("set", "dict", *NUMBERS):
        return f"`choice` picks from a list, but {first}."
    if name in ("abs", "round", "sqrt", "log") and first.type not in (*NUMBERS, ""):
        return f"`{name}` needs a number, but {_not_a_number(scene, first)}"
    if first.type and ("' object is not iterable" in message or "has no len" in message):
        needs = (
            "a list, or two things to compare" if name in ("max", "min") else "a group of things"
        )
        return f"`{name}` needs {needs}, but {first}."
    if name in ("max", "min") and len(given) == 2 and "between" in message:
        types = quoted(message)[1::-1]  # the later one is compared with the earlier
        parts = [scene.part(part.node, kind) for part, kind in zip(given, types, strict=True)]
        odd = [part for part in parts if part.type not in (*NUMBERS, "")]
        if odd and all(part.type for part in parts):
            start = f"`{name}` cannot compare these, because {parts[0]} and {parts[1]}."
            return blame(scene, *parts) or start + _origin(scene, odd[0])
    if name in ("max", "min", "sum", "join") and re.search("supported|sequence item", message):
        return _odd_item(scene, name, first) if len(given) == 1 else ""
    if name in ("count", "index", "replace", "find") and "must be str" in message:
        odd = [part for part in given if part.type not in ("str", "")]
        return f"`{name}` looks for text here, but {odd[0]}." if odd else ""
    return ""


def _odd_item(scene: Scene, name: str, group: Part) -> str:
    wanted = ("str",) if name == "join" else NUMBERS
    if type(group.value) in (list, tuple, set, str):
        odd = [(type_of(x), shown(x)) for x in group.value if type_of(x) not in wanted]
    else:
        odd = [(kind, "") for kind in map(type_named, quoted(scene.message)) if kind not in wanted]
    if not odd or not odd[0][0] or (scene.call and scene.call.keywords):
        return ""
    kind, example = odd[0]
    kinds = set(map(type_of, group.value)) if type(group.value) is list else set()
    if name in ("max", "min") and kinds == {"tuple"}:
        return (
            f"`{name}` compares the tuples in `{group.code}` part by part, and meets two parts "
            "that it cannot put in order. Do you mean to compare only one part of each?"
        )
    if kind == "list" and isinstance(group.node, ast.List) and len(group.node.elts) == 1:
        return f"`{group.code[1:-1]}` is a list already, and `[...]` puts it in another. {_BARE}"
    needs = "text" if name == "join" else "numbers"
    return f"`{name}` needs {needs} here, but `{group.code}` holds {example or KINDS[kind]}."


def _not_callable(scene: Scene, part: Part) -> str:
    code = part.code
    start = f"{part}, not a function" if part.type else f"`{code}` is not a function"
    start += ", so round brackets cannot follow it."
    if callable(vars(builtins).get(code) or (scene.function and scene.frame.f_globals.get(code))):
        then = "" if code in scene.local and scene.function else ", and then restart the kernel"
        return f"{start} That variable hides the function `{code}`. Give it another name{then}."
    if isinstance(part.node, ast.Attribute) and part.node.attr in METHODS:
        return f"{start} It hides the method with that name, so it needs another."
    if isinstance(part.node, ast.Tuple | ast.List):
        return f"{start} Two things in a list need a comma between them."
    if isinstance(part.node, ast.Constant) and part.type == "str":
        return f"{start} If you mean to join text, that needs `+`."
    if part.type in (*_SEQUENCES, "dict") and scene.call and scene.call.args:
        return f"{start} It takes square brackets to pick out a part."
    if part.type in NUMBERS and scene.call and scene.call.args:
        return f"{start} If you mean to multiply, that needs `*`."
    return f"{start} Do you mean it without them, or some other name?"
