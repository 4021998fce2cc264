"""The last resort: errors for which Python's own message says enough to put in plain words."""

import re

from coursekit.errors.scene import Said, Scene, quoted
from coursekit.errors.values import attributes, has_method, listed, type_named

_PRINT = "Print what this line uses, just above it."
_MESSAGES = {
    "not supported between": Said("Python cannot tell which of these things is bigger.", _PRINT),
    r"'(dict_\w+|\w*iterator|enumerate|zip|map|filter|reversed)' (object is not subs|has no len)": (
        Said("Something here gives its items only to a loop.", "Put `list(...)` round it.")
    ),
    "cannot be interpreted as an integer|non-integer": Said(
        "This call needs a whole number.", _PRINT
    ),
}
_WANTED = {
    r"operand type\(s\) for \+.*'str'": "text",
    "not supported between": "something that it can put in order, such as a number",
    "operand type": "a number",
    "not iterable|has no len|not subscriptable|non-iterable": "a group of things, such as a list",
}


def whole_object(scene: Scene) -> Said | None:
    """An object, such as a node, is used where one of its parts is needed."""
    kinds = [
        word
        for word in quoted(scene.message)
        if word.lstrip("_")[:1].isupper() and word != "NoneType"
    ]
    wanted = next((words for sign, words in _WANTED.items() if re.search(sign, scene.message)), "")
    found = [thing for thing in scene.local.values() if type(thing).__name__ in kinds]
    if not (scene.raised_here and kinds and wanted) or "NoneType" in scene.message:
        return None
    if type_named(kinds[0]) == "tuple" or any(has_method(thing, "succ") for thing in found):
        return None
    parts = [name for one in found[:1] for name in attributes(one) if not has_method(one, name)]
    has = f" It has {listed(parts)}." if 0 < len(parts) < 9 else ""
    fact = f"This line uses a whole `{kinds[0].lstrip('_')}`, where Python needs {wanted}."
    return Said(fact, f"Pick out the part that you mean, with a dot and its name.{has}")


def in_plain_words(scene: Scene) -> Said | None:
    """What Python's message means, if the learner's own line raised it."""
    for pattern, said in _MESSAGES.items() if scene.raised_here or "random" in scene.used else ():
        if re.search(pattern, scene.message):
            return said
    return None
