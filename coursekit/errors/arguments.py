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
from coursekit.errors.scene import Part, Said, Scene, code_of, message_of, names_in, quoted
from coursekit.errors.values import UNKNOWN, listed
from coursekit.wording import some
from gamelib.game import METHODS, GameError
from gamelib.inputs.adapter import unwrapped
from gamelib.origin import is_our_module, is_ours

_COUNT = re.compile(r"([\w.<>]+)\(\) (takes|missing|got an unexpected)")
_KINDS = {
    "state": "A state is a tuple, with the player first.",
    "board": "A board is the part of a state that comes after the player.",
}
_TAKES = {"start_state": "self", "succ": "self, state, action"}
_SELF = "A `def` inside a class needs `self` first in its brackets."


def wrong_count(scene: Scene) -> Said | None:
    """The learner's call does not fit the function that it calls."""
    call = scene.call
    if not (call and scene.raised_here and isinstance(scene.error, TypeError)):
        return None
    called = scene.part(call.func)
    slots, needs = values.parameters(called.value), values.needed(called.value)
    if called.code.startswith("super().") and "self" in map(ast.unparse, call.args[:1]):
        return Said("`super()` hands over `self` already.", "Leave it out of the brackets.")
    if called.type == "type" and "takes no arguments" in scene.message:
        return misspelt_init(called.value) or _needs_init(called.value.__name__)
    if slots is None or needs is None or not _COUNT.match(scene.message):
        return None
    if "keyword-only" in scene.message or any(isinstance(a, ast.Starred) for a in call.args):
        return None
    names, name = [slot.name for slot in slots], called.code.rpartition(".")[2]
    shape, word = f"Its shape is `{called.code}({', '.join(names)})`.", quoted(scene.message)[0]
    if "unexpected" in scene.message:
        return Said(f"`{name}` takes nothing called `{word}`.", shape)
    given = [scene.part(argument) for argument in call.args]
    if slip := _slip_with_self(scene, called, given, needs):
        return slip
    if not given and isinstance(called.value, FunctionType) and _is_handed_on(scene):
        fact = f"The brackets call `{name}` straight away, without {listed(needs)}."
        return Said(fact, "A name with no brackets after it hands over the function itself.")
    if len(given) > len(names):
        if scene.function and len(given) == len(scene.inputs) and called.code == name:
            shape += f" Or do you mean to call `{scene.function.name}` itself?"
        takes = (
            f"{'at most ' * (names != needs)}{some(len(names), 'thing')}" if names else "nothing"
        )
        return Said(f"`{name}` takes {takes}, but this call gives it {len(given)}.", shape)
    count = len(given) + sum(word.arg in needs for word in call.keywords)
    which = f"only {count} of those" if count else "none"
    return Said(
        f"`{name}` needs {some(len(needs), 'thing')}, but this call gives it {which}.", shape
    )


def wrong_def(error: BaseException) -> Said | None:
    """Our code called the learner's, and it did not fit. Python's message is all there is."""
    found = _COUNT.match(message_of(error))
    if not found or not isinstance(error, TypeError) or found[1].startswith("_"):
        return None
    owner, _, name = found[1].rpartition("<locals>.")[2].rpartition(".")
    if found.string.endswith("takes no arguments"):
        return _needs_init(name)
    if found[2] not in ("takes", "missing") or "'self'" in found.string or "<" in name:
        return None
    if not re.search(r"\d+ (required )?positional argument", found.string):
        return None  # one of Python's own functions, which has no `def`
    amount = "few" if found[2] == "takes" else "many"
    fact = f"The `def` line of `{name}` has too {amount} names for the way that it is called."
    if owner and name in METHODS and _called_by_us(error):
        return Said(fact, f"Write `def {name}({_TAKES.get(name, 'self, state')}):`.")
    if owner and amount == "few":
        return Said(fact, "A method has `self` first, then a name for each thing that it is given.")
    return Said(fact, "Compare it with the lesson's.") if _called_by_us(error) else None


def misspelt_init(kind: type) -> Said | None:
    """A class has a method that seems meant to be __init__."""
    for name in vars(kind):
        if name != "__init__" and name.strip("_").lower() in ("init", "int", "innit", "inti"):
            fact = f"`{kind.__name__}` has a method called `{name}`, which Python does not know."
            return Said(fact, "Spell it `__init__`, with two underscores on each side.")
    return None


def wrong_kind(scene: Scene) -> Said | None:
    """On the way to the error, a function was given something that does not suit its parameter."""
    for here, inner in _way_in(scene):
        names = [name for name in here.inputs if name in here.local]
        pair = swapped(names, [here.local[name] for name in names])
        by_us = not here.caller or here.caller.link.tb_next is not here.link
        if pair and here.function and by_us and all(names[i] not in here.variables for i in pair):
            first, second = (here.part(ast.Name(names[i])) for i in sorted(pair))
            step = "Put the names in the `def` line in the order that the values arrive."
            return Said(f"In `{here.function.name}`, {first} and {second}.", step)
        for name, node in here.handed_over.items():
            if here.call and _is_odd(name, part := here.part(node), here, inner):
                called = code_of(here.call.func)
                fact = f"On line {here.link.tb_lineno}, `{called}` needs the {name}, but {part}."
                step = f"Give it the {name} there. {_KINDS.get(name, '')}".strip()
                if name == "state" and part.code in ("action", "move"):
                    step = f"That is a move. `game.succ(state, {part.code})` is the state after it."
                elif name == "state" and part.type == "list":
                    step = "It takes one state at a time, so use a loop."
                return blame(here, part) or Said(fact, step)
    return None


def _is_odd(name: str, part: Part, here: Scene, inner: Scene | None) -> bool:
    """Whether an argument is the wrong kind of thing, and the line that failed used it."""
    if inner:
        sources = [source_of(inner, ast.Name(used)) for used in inner.used]
        if name not in {*inner.used, *(used for source in sources for used in names_in(source))}:
            return False
        if name != "state" and not isinstance(here.error, TypeError | AttributeError | GameError):
            return False
        if _is_misspelt(here.error, part):
            return False
    is_one_list = part.type == "list" and not any(map(values.is_state, part.value))
    if name == "state" and (is_one_list or not _uses_our_game(here)):
        return False
    is_move = name in ("action", "square", "move") and part.type == "tuple"
    return part.value is not UNKNOWN and suits(name, part.value) is False and not is_move


def _is_misspelt(error: BaseException, part: Part) -> bool:
    """Whether the fault is in the word after the dot, and not in the thing before it."""
    if not isinstance(error, AttributeError) or type(error.obj) is not type(part.value):
        return False
    return bool(values.nearest(error.name or "", values.attributes(part.value), 0.8))


def refused_by_game(scene: Scene) -> Said | None:
    """One of our games refused an action, or was asked for its utility too soon."""
    given = list(map(scene.part, scene.handed_over.values()))
    if not (isinstance(scene.error, GameError) and given and scene.call):
        return None
    method, state = code_of(scene.call.func).rpartition(".")[2], given[0].code
    if method == "utility" and "not over" in scene.message:
        tests = (scene.part(node.test) for node in scene.path if isinstance(node, ast.If))
        fact = f"The game is not over at `{state}`, and only an end state has a utility."
        step = f"When `is_end({state})` is false, its value must come from a search."
        return blame(scene, *(test for test in tests if test.type == "function")) or Said(
            fact, step
        )
    if method != "succ" or len(given) != 2:
        return None
    if "is over" in scene.message:
        fact = f"`{state}` is an end state, so no move can follow it."
        step = "Ask `is_end` about it first."
    elif "not a legal action" in scene.message and given[1].value is not UNKNOWN:
        fact = f"{given[1]}, which is not an action that can be played from `{state}`."
        step = f"Give `succ` one action out of `actions({state})`."
    else:
        return None
    return blame(scene, given[1]) or _overwritten(scene, state) or Said(fact, step)


def _overwritten(scene: Scene, state: str) -> Said | None:
    """A loop over the actions of a state also changes that state."""
    for loop in scene.path:
        if isinstance(loop, ast.For) and state in names_in(loop.iter):
            for node in scene.setters(state):
                if loop.lineno < node.lineno <= (loop.end_lineno or 0):
                    fact = f"Line {node.lineno} changes `{state}` while the loop still needs it."
                    return Said(fact, "Give the new state a name of its own.")
    return None


def _slip_with_self(scene: Scene, called: Part, given: list[Part], needs: list[str]) -> Said | None:
    if not isinstance(called.node, ast.Attribute):
        if needs[:1] != ["self"] or len(given) != len(needs) - 1:
            return None
        fact = f"The `def` of `{called.code}` has `self`, which is only for a `def` inside a class."
        return Said(fact, "Take it out.")
    owner, name = scene.part(called.node.value), called.node.attr
    if owner.type == "type" and isinstance(called.value, FunctionType) and needs[:1] == ["self"]:
        return blame(scene, owner) if len(given) < len(needs) else None
    if isinstance(called.value, MethodType):
        own = list(inspect.signature(called.value.__func__).parameters)
        if "self" not in own and len(given) == len(own):
            return Said(f"The `def` line of `{name}` has no `self`.", _SELF)
    return None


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


def _needs_init(name: str) -> Said:
    fact = f"`{name}` has no `__init__` method to take what is in its brackets."
    return Said(fact, "Write a `def __init__`, or build on a class that has one.")
