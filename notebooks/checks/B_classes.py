"""The exercises and questions of warm-up B."""

from gamelib.exercises import Report, bug_hunt, exercise, not_yet, objects, question, words

from .opening_tests import opening_test


def _monster(given):
    nudge = "Write `Monster`, and then in round brackets a name in quotes, a comma, and the health."
    if "Monster" not in [kind.__name__ for kind in type(given).__mro__]:
        what = f"`{words.value(given)}`"
        if isinstance(given, type):
            what = f"the class `{given.__name__}`"
        return Report("return-shape", "that is not a monster", f"You answered {what}.", nudge)
    name, health = (getattr(given, part, None) for part in ("name", "health"))
    if name is ... or health is ...:
        return not_yet()
    evidence = f"Its name is `{words.value(name)}`, and its health is `{words.value(health)}`."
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
    objects(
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
    objects(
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


_fire = objects(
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
        objects(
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
