"""Calls that are given too few things, too many, the wrong ones, or the right ones out of order."""

import ast
import inspect
import re
import traceback
from collections.abc import Iterator
from types import FunctionType, MethodType
from typing import Any

from coursekit.errors import values
from coursekit.errors.causes import blame, source_of, suits, swapped
from coursekit.errors.scene import Part, Scene, code_of, message_of, names_in, quoted
from coursekit.errors.values import UNKNOWN, listed
from coursekit.wording import some
from gamelib.game import METHODS, GameError
from gamelib.inputs.adapter import unwrapped
from gamelib.origin import is_our_module, is_ours

_COUNT = re.compile(r"([\w.<>]+)\(\) (takes|missing|got an unexpected|got multiple)")
_KINDS = {
    "state": " A state is a tuple, with the player first.",
    "board": " A board is the part of a state that comes after the player.",
}
_MATCH = "Match each thing in the call to one of those names, and see what is left over."
_TAKES = {"start_state": "self", "succ": "self, state, action"}


def wrong_count(scene: Scene) -> str:
    """The learner's call does not fit the function that it calls."""
    call = scene.call
    if not (call and scene.raised_here and isinstance(scene.error, TypeError)):
        return ""
    called = scene.part(call.func)
    slots, needs = values.parameters(called.value), values.needed(called.value)
    if called.code.startswith("super().") and "self" in map(ast.unparse, call.args[:1]):
        return "`super()` hands over `self` already, so leave it out of the brackets."
    if called.type == "type" and "takes no arguments" in scene.message:
        return misspelt_init(called.value) or _needs_init(called.value.__name__)
    if slots is None or needs is None or not _COUNT.match(scene.message):
        return ""
    if "keyword-only" in scene.message or any(isinstance(a, ast.Starred) for a in call.args):
        return ""
    names, name = [slot.name for slot in slots], called.code.rpartition(".")[2]
    if "unexpected" in scene.message:
        word = quoted(scene.message)[0]
        return f"`{name}` takes nothing called `{word}`. It takes `({', '.join(names)})`."
    if "multiple" in scene.message:
        return (
            f"`{name}` gets `{quoted(scene.message)[0]}` twice, once by its place and once by its "
            f"name. The order is `{called.code}({', '.join(names)})`."
        )
    given = [scene.part(argument) for argument in call.args]
    if slip := _slip_with_self(scene, called, given, needs):
        return slip
    if given and not names:
        return (
            f"`{name}` takes nothing in its brackets, but this call gives it "
            f"{some(len(given), 'thing')}. Compare the call with the `def` line."
        )
    if len(given) > len(names):
        most = "at most " if names != needs else ""
        takes = f"`{name}` takes {most}{some(len(names), 'thing')}, `({', '.join(names)})`"
        return f"{takes}, but this call gives it {len(given)}. {_MATCH}"
    if not given and isinstance(called.value, FunctionType) and _is_handed_on(scene):
        return (
            f"The brackets call `{name}` straight away, without {listed(needs)}. A name with no "
            "brackets after it hands over the function itself."
        )
    count = len(given) + sum(word.arg in needs for word in call.keywords)
    which = f"only {count}" if count else "none"
    if count < len(given) + len(call.keywords):
        which += " of those"
    wanted = f"{some(len(needs), 'thing')}, for {listed(needs)}"
    step = _MATCH
    if len(given) == 1 and _holds_them_all(given[0], needs):
        step = f"`{given[0].code}` holds {len(needs)} things. Do you mean to unpack it first?"
    return f"`{name}` needs {wanted}. This call gives it {which}. {step}"


def _holds_them_all(part: Part, needs: list[str]) -> bool:
    held = values.plain(part.value)
    return type(held) is tuple and len(held) == len(needs) and not values.is_state(held)


def wrong_def(error: BaseException) -> str:
    """Our code called the learner's, and it did not fit. Python's message is all there is."""
    found = _COUNT.match(message_of(error))
    if not found or not isinstance(error, TypeError) or found[1].startswith("_"):
        return ""
    owner, _, name = found[1].rpartition("<locals>.")[2].rpartition(".")
    if found.string.endswith("takes no arguments"):
        return _needs_init(name)
    if found[2] not in ("takes", "missing") or "'self'" in found.string or "<" in name:
        return ""
    if not re.search(r"\d+ (required )?positional argument", found.string):
        return ""  # one of Python's own functions, which has no `def`
    amount = "few" if found[2] == "takes" else "many"
    start = f"The `def` line of `{name}` has too {amount} names in its brackets"
    if owner and name in METHODS and _called_by_us(error):
        return f"{start}. It must be `def {name}({_TAKES.get(name, 'self, state')}):`, with `self`."
    if owner and amount == "few":
        return (
            f"`{name}` is given more things than its `def` line has names for. A method has `self` "
            "first, then a name for each thing. Compare the `def` with the call."
        )
    if _called_by_us(error):
        return f"{start} for the way that it is called. Compare it with the lesson's."
    return ""


def misspelt_init(kind: type) -> str:
    """A class has a method that seems meant to be __init__."""
    for name in vars(kind):
        if name != "__init__" and name.strip("_").lower() in ("init", "int", "innit", "inti"):
            return (
                f"`{kind.__name__}` has a method called `{name}`, which Python does not know. "
                "Spell it `__init__`, with two underscores on each side."
            )
    return ""


def wrong_kind(scene: Scene) -> str:
    """On the way to the error, a function was given something that does not suit its parameter."""
    for here, inner in _way_in(scene):
        names = [name for name in here.inputs if name in here.local]
        pair = swapped(names, [here.local[name] for name in names])
        by_us = not here.caller or here.caller.link.tb_next is not here.link
        if pair and here.function and by_us and all(names[i] not in here.variables for i in pair):
            first, second = (here.part(ast.Name(names[i])) for i in sorted(pair))
            return (
                f"In `{here.function.name}`, {first} and {second}. The names in a `def` line get "
                "their values in the order that the call gives them. Do the two orders match?"
            )
        given = [(name, here.part(node)) for name, node in here.handed_over.items()]
        odd = [(name, part) for name, part in given if _is_odd(name, part, here, inner)]
        if odd and here.call:
            called = code_of(here.call.func)
            told = ", and ".join(f"for its `{name}`, {part}" for name, part in odd[:2])
            return blame(here, odd[0][1]) or (
                f"`{called}` goes wrong with what line {here.link.tb_lineno} gives it: {told}."
                f"{_KINDS.get(odd[0][0], '') if len(odd) == 1 else ''} "
                "Is that what the line should give it?"
            )
    return ""


def _is_odd(name: str, part: Part, here: Scene, inner: Scene | None) -> bool:
    """Whether an argument is the wrong kind of thing, and the line that failed used it."""
    if inner:
        sources = [source_of(inner, ast.Name(used)) for used in inner.used]
        if name not in {*inner.used, *(used for source in sources for used in names_in(source))}:
            return False
        if not isinstance(here.error, TypeError | AttributeError | GameError):
            return False
        if _is_misspelt(here.error, part):
            return False
    if name == "state" and (part.type == "list" or not _uses_our_game(here)):
        return False
    is_move = name in ("action", "square", "move") and part.type == "tuple"
    return bool(part.type) and suits(name, part.value) is False and not is_move


def _is_misspelt(error: BaseException, part: Part) -> bool:
    """Whether the fault is in the word after the dot, and not in the thing before it."""
    if not isinstance(error, AttributeError) or type(error.obj) is not type(part.value):
        return False
    return bool(values.nearest(error.name or "", values.attributes(part.value), 0.8))


def refused_by_game(scene: Scene) -> str:
    """One of our games refused an action, or was asked for its utility too soon."""
    given = list(map(scene.part, scene.handed_over.values()))
    if not (isinstance(scene.error, GameError) and given and scene.call):
        return ""
    method, state = code_of(scene.call.func).rpartition(".")[2], given[0].code
    if method == "utility" and "not over" in scene.message:
        tests = (scene.part(node.test) for node in scene.path if isinstance(node, ast.If))
        start = f"`{state}` is not an end state, and only an end state has a utility."
        why = blame(scene, *(test for test in tests if test.type == "function"))
        return f"{start} {why or 'What should happen to a state where the game goes on?'}"
    if method != "succ" or len(given) != 2:
        return ""
    if "is over" in scene.message:
        start = f"`{state}` is an end state, so no move can follow it."
        step = "Should `is_end` have been asked about it first?"
    elif "not a legal action" in scene.message and given[1].value is not UNKNOWN:
        start = f"{given[1]}, which is not an action that can be played from `{state}`."
        step = "Where does each of the two come from?"
    else:
        return ""
    return blame(scene, given[1]) or f"{start} {_overwritten(scene, state) or step}"


def _overwritten(scene: Scene, state: str) -> str:
    """A loop over the actions of a state also changes that state."""
    for loop in scene.path:
        if isinstance(loop, ast.For) and state in names_in(loop.iter):
            for node in scene.setters(state):
                if loop.lineno < node.lineno <= (loop.end_lineno or 0):
                    return (
                        f"Line {node.lineno} changes `{state}` while the loop is still going "
                        "through its old actions. Give the new state a name of its own."
                    )
    return ""


def _slip_with_self(scene: Scene, called: Part, given: list[Part], needs: list[str]) -> str:
    if not isinstance(called.node, ast.Attribute):
        if needs[:1] != ["self"] or len(given) != len(needs) - 1:
            return ""
        return f"The `def` of `{called.code}` has `self`, which is only for a `def` inside a class."
    owner, name = scene.part(called.node.value), called.node.attr
    if owner.type == "type" and isinstance(called.value, FunctionType) and needs[:1] == ["self"]:
        return blame(scene, owner) if len(given) < len(needs) else ""
    if isinstance(called.value, MethodType):
        own = list(inspect.signature(called.value.__func__).parameters)
        if "self" not in own and len(given) == len(own):
            return (
                f"A `def` inside a class needs `self` first in its brackets, and `{name}` has none."
            )
        if given and len(given) > len(needs) and given[0].code == owner.code:
            return (
                f"`{name}` gets `{owner.code}` from before the dot, so take it out of the brackets."
            )
    return ""


def _is_handed_on(scene: Scene) -> bool:
    """Whether the call stands where the lessons put a function: in a list, or given to ours."""
    holder = scene.path[2] if isinstance(scene.path[1], ast.keyword) else scene.path[1]
    if isinstance(holder, ast.Call):
        return values.is_our_function(scene.value(holder.func))
    return isinstance(holder, ast.List) and not scene.function


def _way_in(scene: Scene) -> Iterator[tuple[Scene, Scene | None]]:
    """Each of the learner's frames, outermost first, with the next one in."""
    scenes = [scene]
    while caller := scenes[0].caller:
        scenes.insert(0, caller)
    pairs = list(zip(scenes, [*scenes[1:], None], strict=True))
    return iter(pairs[:10] + pairs[10:][-10:])


def _uses_our_game(scene: Scene) -> bool:
    """Whether states must be tuples here. In a learner's own game they may be anything."""
    function = scene.call and scene.value(scene.call.func)
    first = scene.value(next(iter(scene.handed_over.values())))
    game: Any = function.__self__ if isinstance(function, MethodType) else first
    return is_ours(unwrapped(game))


def _called_by_us(error: BaseException) -> bool:
    modules = [str(f.f_globals.get("__name__")) for f, _ in traceback.walk_tb(error.__traceback__)]
    return not modules or is_our_module(modules[-1])


def _needs_init(name: str) -> str:
    return (
        f"`{name}` has no `__init__` method to take what is in its brackets. A class gets one "
        "from a `def __init__`, or from the class that it builds on."
    )
