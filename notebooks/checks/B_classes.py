"""The exercises and questions of warm-up B."""

import inspect

from coursekit.guard.attempts import attempt_call
from coursekit.tutor.report import not_yet, stopped
from coursekit.tutor.rules.classes import misplaced
from gamelib.exercises import Report, bug_hunt, exercise, question
from gamelib.wording import brief, with_double_quotes

from .opening_tests import opening_test


def _typed(*values):
    return ", ".join(with_double_quotes(brief(value)) for value in values)


def _fault_in_heading(recipe, name, parameters):
    """A report if the class lacks this method, or its `def` line does not fit."""
    heading = f"`def {name}({', '.join(parameters)}):`"
    method = getattr(recipe, name, None)
    if not inspect.isfunction(method):
        evidence = f"`{recipe.__name__}` has no method called `{name}`."
        nudge = f"It needs the line {heading}, spelt just like that, and indented inside the class."
        nudge = misplaced(recipe, name) or nudge
        return Report("missing-method", "a method is missing", evidence, nudge)
    try:
        inspect.signature(method).bind(*parameters)
    except TypeError:
        evidence = f"Yours is `def {name}{inspect.signature(method)}:`."
        nudge = f"Python hands a method its object first, as `self`. Write {heading}"
        if list(inspect.signature(method).parameters)[:1] == ["self"]:
            given = " and ".join(f"`{each}`" for each in parameters[1:]) or "nothing"
            nudge = f"After `self`, this method is handed {given}. Write {heading}"
            if name != "__init__":
                nudge += "\nWhatever the object remembers is reached with `self.` in front."
        return Report("return-shape", "the def line does not fit", evidence, nudge)
    return None


def _objects(headings, trials, nudge):
    """The judge of a class.

    `headings` has each method's parameters. A trial is the arguments for a new object, and then
    its steps: (method, arguments, result) or (attribute, None, value). A result of None is not
    compared.
    """

    def judge(recipe):
        if not isinstance(recipe, type):
            evidence = f"`check` was given `{brief(recipe)}`."
            advice = (
                "Give it the name of your class, with no quotes round it and no brackets after it."
            )
            return Report("return-shape", "that is not a class", evidence, advice)
        for name, parameters in headings.items():
            if (fault := _fault_in_heading(recipe, name, parameters)) is not None:
                return fault
        # All are made first, which shows up a value that the objects share.
        made = [attempt_call(recipe, *trial[0]) for trial in trials]
        for outcome, (arguments, *steps) in zip(made, trials, strict=True):
            story = f"After `thing = {recipe.__name__}({_typed(*arguments)})`"
            if outcome.problem:
                return stopped(outcome.problem, f"In `{recipe.__name__}({_typed(*arguments)})`:")
            if (fault := _fault_in_steps(outcome.value, steps, story, nudge)) is not None:
                return fault
        return Report(evidence=f"All {len(trials)} objects made from your class work.")

    return judge


def _spoilt(thing, at_first, name, given, wanted):
    """A nudge if a step comes out right once a value that the object began with is put back."""
    for part, old in at_first.items():
        new = getattr(thing, part, old)
        if new == old:
            continue
        setattr(thing, part, old)
        again = (
            getattr(thing, name)
            if given is None
            else attempt_call(getattr(thing, name), *given).value
        )
        if again == wanted:
            return f"`self.{part}` began as `{_typed(old)}`, and your method changed it. The method should only work out its answer, and leave `self.{part}` as it was."
    return ""


def _fault_in_steps(thing, steps, story, nudge):
    at_first = dict(getattr(thing, "__dict__", {}))
    for name, given, wanted in steps:
        code = f"`thing.{name}`" if given is None else f"`thing.{name}({_typed(*given)})`"
        outcome = attempt_call(getattr, thing, name)
        if outcome.problem:
            evidence = f"{story}, there is no `thing.{name}`."
            return Report("wrong-value", "something is not remembered", evidence, nudge)
        if given is not None:
            outcome = attempt_call(outcome.value, *given)
        if outcome.problem:
            return stopped(outcome.problem, f"{story}, in {code}:", outcome.printed)
        if wanted is not None and outcome.value != wanted:
            evidence = f"{story}, {code} should be `{_typed(wanted)}`, but it is `{_typed(outcome.value)}`."
            if outcome.value is None and given is not None:
                advice = "A method gives `None` unless it reaches a `return` that has a value."
                return Report(
                    "missing-return", "it returns None", evidence, advice, printed=outcome.printed
                )
            if any(arguments is not None and result is not None for _, arguments, result in steps):
                nudge = attempt_call(_spoilt, thing, at_first, name, given, wanted).value or nudge
            return Report(
                "wrong-value", "a value is wrong", evidence, nudge, printed=outcome.printed
            )
        if given is not None:
            story += f" and {code}"
    return None


def _monster(given):
    nudge = "Write `Monster`, and then in round brackets a name in quotes, a comma, and the health."
    if "Monster" not in [kind.__name__ for kind in type(given).__mro__]:
        what = f"the class `{given.__name__}`" if isinstance(given, type) else f"`{_typed(given)}`"
        return Report("return-shape", "that is not a monster", f"You answered {what}.", nudge)
    name, health = (getattr(given, part, None) for part in ("name", "health"))
    if name is ... or health is ...:
        return not_yet()
    evidence = f"Its name is `{_typed(name)}`, and its health is `{_typed(health)}`."
    if not isinstance(name, str) or health != 20:
        nudge = "The name comes first, in quotes. Then comes the health, 20, with no quotes."
        return Report("wrong-value", "that is not the monster we need", evidence, nudge)
    return Report(evidence=evidence)


opening_test(
    "know_classes",
    23,
    "lesson 02",
    "Both objects are set up by the same `__init__`. Each has its own `worth`.",
    "The coin is worth 10 - 2, and the gem is worth 5 * 3.",
)

exercise(
    "make_a_monster",
    _monster,
    hints=[
        "Look at the line that makes `grub`.",
        "Write the name of the class, with a capital M. In round brackets after it, give a name in quotes and then a number.",
    ],
    explanation="Python makes a new object, and hands it to `__init__` as `self`, with your two values after it.",
)

question(
    "two_monsters",
    "Grub has health 5. Then you make another monster, with health 20. What is grub.health now?",
    {
        "5": "Each object remembers its own values. That is what self is for.",
        "20": "In the second call, self is the new monster, not Grub.",
        "25": "Nothing was added to Grub. The new monster is a separate object.",
    },
    "5",
)

exercise(
    "potion_class",
    _objects(
        {"__init__": ("self", "colour", "doses")},
        [
            ((colour, doses), ("colour", None, colour), ("doses", None, doses))
            for colour, doses in (("red", 3), ("blue", 1), ("green", 8))
        ],
        "`__init__` must store the two values that it is given, as `self.colour` and `self.doses`.",
    ),
    hints=[
        "Look at the two lines inside the `__init__` of `Monster`.",
        "The first gap is just `colour`, with no quotes. The second works in the same way.",
    ],
    explanation="`colour` and `doses` are gone when `__init__` ends. Whatever is stored with `self.` stays with the object.",
)

exercise(
    "sword_damage",
    _objects(
        {"__init__": ("self", "power"), "damage": ("self", "hits")},
        [
            ((power,), *[("damage", (hits,), power * hits) for hits in (3, 1, 5, 0)])
            for power in (4, 7, 1)
        ],
        "Multiply this sword's own power by `hits`, with `*`, and return that.",
    ),
    hints=[
        "How does `can_take` reach the number of stones in its pile?",
        "This sword's power is `self.power`. `hits` is given to the method, so it needs no `self.`",
    ],
    explanation="The power belongs to the object, so it needs `self.` The hits are given afresh in each call.",
)


_fire = _objects(
    {"fire": ("self",)},
    [
        ((name, health), ("fire", (), health * 3), ("health", None, health))
        for name, health in (("Ember", 2), ("Ash", 10), ("Soot", 7))
    ],
    "`fire` must return this dragon's health times 3, whatever that health is.",
)


def _dragon(given):
    if isinstance(given, type) and given.__name__ == "Dragon":
        own = [name for name, part in vars(given).items() if callable(part) or name[0] != "_"]
        if not own:
            evidence = "`Dragon` has no method of its own yet. Write `fire` inside the class, with four spaces before `def`."
            return Report("not-started", evidence=evidence)
    return _fire(given)


exercise(
    "dragon_fire",
    _dragon,
    hints=[
        "It has the same shape as `roar`: a `def` line, and a `return` line under it.",
        "Start with `def fire(self):`, four spaces in. The dragon's health is `self.health`.",
    ],
    explanation="`Dragon` inherits `__init__` from `Monster`, so every dragon already has a `self.health`.",
)

exercise(
    "forgetful_purse",
    bug_hunt(
        _objects(
            {"__init__": ("self", "coins"), "collect": ("self", "found")},
            [
                (
                    (coins,),
                    ("collect", (3,), None),
                    ("coins", None, coins + 3),
                    ("collect", (4,), None),
                    ("coins", None, coins + 7),
                )
                for coins in (2, 0, 10)
            ],
            "`collect` must add `found` to the coins that the purse has, and store the total in `self.coins`, with `=`. If you only `return` the total, or compare it with `==`, nothing is stored.",
        ),
        "code:0b14b44c7d",
    ),
    stretch=True,
    hints=[
        "`collect` works out the right total. Where does it put it?",
        "`coins` and `self.coins` are two different things. Only one of them is still there when the method ends.",
    ],
    explanation="Plain `coins` is a variable that is gone when the method ends. `self.coins` stays with the purse.",
)
