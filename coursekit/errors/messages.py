"""The last resort: errors for which Python's own message says enough to put in plain words."""

import re

from coursekit.errors.scene import Scene, quoted
from coursekit.errors.values import attributes, has_method, listed, type_named

_MESSAGES = {
    "not supported between": (
        "Python cannot put these things in order, as it can numbers. Print what this line "
        "compares, and find where each thing comes from."
    ),
    "changed size during iteration": (
        "A dictionary or a set cannot grow or shrink while a loop goes through it. Did you mean "
        "to change another one? If not, loop over a copy, made with `list(...)`."
    ),
    "pop index out of range": (
        "`pop` takes an index, not an item, and the list has no such index. Indexes start at 0."
    ),
    r"'(dict_\w+|\w*iterator|enumerate|zip|map|filter|reversed)' (object is not subs|has no len)": (
        "Something here gives its items only to a loop. Put `list(...)` round it to get a list."
    ),
    "cannot be interpreted as an integer|non-integer": (
        "This call needs a whole number. Print each thing that it is given, to see which is not."
    ),
    "cannot convert float infinity": (
        "Infinity cannot be made into a whole number. Test for it first, or leave it as it is."
    ),
    "math range error": (
        "The result is too big for Python. Print the numbers that this line uses."
    ),
    "empty range|arg 3 must not be zero|Sample larger": (
        "The numbers in this call ask for something impossible. Print them, and check their order."
    ),
    r"^(?:int|float)\(\) argument must be": (
        "Only text or a number can be made into a number. Print what is in the brackets."
    ),
    r"'(\w+)' is an invalid keyword|unexpected keyword argument '(\w+)'": (
        "This function takes nothing called `{0}`. Check the spelling of the name before the `=`."
    ),
    r"^(\w+)\(\) takes no positional": "`{0}` needs nothing in its brackets, or only `name=value`.",
    r"(\w+)\(\) missing \d+ required positional": (
        "This call gives `{0}` fewer things than its `def` line has names for. Compare the two."
    ),
    r"__init__\(\) should return None": (
        "`__init__` cannot return a value. To keep one, store it with `self.name = ...`."
    ),
    r"^super\(\): ": "`super()` only works in a method: a `def` inside a class, with `self` first.",
    "Unknown format code": "The part after `:` in the `{{}}` does not suit that value. Print it.",
    "doesn't support item deletion|does not support item assignment": (
        "This line tries to change something that cannot be changed, such as a tuple or text. "
        "`list(...)` makes a copy that can."
    ),
}
_WANTED = {
    "not supported between": "something that it can put in order, such as a number",
    "operand type": "a number",
    "not iterable|has no len|not subscriptable|non-iterable": "a group of things, such as a list",
}


def whole_object(scene: Scene) -> str:
    """An object, such as a node, is used where one of its parts is needed."""
    kinds = [word for word in quoted(scene.message) if word[:1].isupper() and word != "NoneType"]
    wanted = next((words for sign, words in _WANTED.items() if re.search(sign, scene.message)), "")
    if re.search(r"operand type\(s\) for \+.*'str'", scene.message):
        wanted = "text"
    found = [thing for thing in scene.local.values() if type(thing).__name__ in kinds]
    if not (scene.raised_here and kinds and wanted) or "NoneType" in scene.message:
        return ""
    if type_named(kinds[0]) == "tuple" or any(has_method(thing, "succ") for thing in found):
        return ""
    parts = [name for one in found[:1] for name in attributes(one) if not has_method(one, name)]
    has = f" It has {listed(parts)}." if 0 < len(parts) < 9 else ""
    return (
        f"This line uses a whole `{kinds[0]}`, where Python needs {wanted}. Which part of the "
        f"`{kinds[0]}` do you mean?{has} A dot and its name pick one out."
    )


def in_plain_words(scene: Scene) -> str:
    """What Python's message means, if the learner's own line raised it."""
    for pattern, words in _MESSAGES.items() if scene.raised_here or "random" in scene.used else ():
        if found := re.search(pattern, scene.message):
            return words.format(*filter(None, found.groups()))
    return ""
