"""The exercises and questions of lesson 17."""

import re
from functools import partial
from itertools import count

from gamelib import OPPONENT
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    examples,
    needs_function,
    question,
    words,
)

from .kinds import asked, core, stretch, unaided

LITTLE_MAP = {
    "A": ["B"], "B": ["C", "G"], "C": ["B", "E"], "D": ["E"],
    "E": ["D", "F"], "F": ["G"], "G": ["H"], "H": [],
}  # fmt: skip

# Places in Three Men's Morris are states, so the answers must work for those too.
_ONE, _TWO, _THREE = (OPPONENT, "X........"), (OPPONENT, ".X......."), (OPPONENT, "....X....")
_MAPS = [  # one look at each place is enough for the first two
    {"P": []},
    {"Q": [], "P": ["Q"]},
    {"P": ["Q"], "Q": []},
    {"P": ["Q"], "Q": ["R"], "R": []},
    {"P": ["Q"], "Q": ["P"]},
    {"P": ["Q", "R"], "Q": ["P"], "R": []},
    {"P": [], "Q": ["P"], "R": ["Q"], "S": ["R"]},
    {"P": ["Q", "R"], "Q": ["P", "R"], "R": ["S"], "S": []},
    LITTLE_MAP,
    {number: [number - 1] if number else [] for number in range(200, -1, -1)},
    {_ONE: [_TWO], _TWO: []},
]
_AGAIN = "Try both rules on every place, again and again, until no label is new."
_RULES = "A place is won if one arrow goes to a lost place. It is lost if all its arrows go to won places."


def _is_won(choices, lost):
    return any(place in lost for place in choices)


def _is_lost(choices, won, lost):
    return all(place in won for place in choices)


def _backwards(arrows):
    won, lost = {}, {}
    for wave in count(0, 2):
        new = [p for p in arrows if p not in lost and _is_lost(arrows[p], won, lost)]
        if not new:
            return won, lost
        lost |= dict.fromkeys(new, wave)
        won |= {p: wave + 1 for p in arrows if p not in won and _is_won(arrows[p], lost)}


def _label(place, won, lost):
    labels = [name for name, places in (("won", won), ("lost", lost)) if place in places]
    return f"the label {' and the label '.join(labels)}" if labels else "no label"


def _label_all(function):
    needs_function(function, "arrows")
    for number, arrows in enumerate(_MAPS):
        long = (
            "On the lesson's map" if arrows is LITTLE_MAP else "On a long map, 200 → 199 → ... → 0"
        )
        during = f"With `{words.value(arrows)}`" if len(arrows) < 5 else long
        outcome = attempt(function, {place: list(arrows[place]) for place in arrows})
        if outcome.failed:
            return outcome.report(f"{during}:")
        got, (won, lost) = outcome.value, _backwards(arrows)
        if not isinstance(got, tuple | list) or [type(part) in (set, list) for part in got] != [
            True,
            True,
        ]:
            evidence, nudge = f"It returned `{words.value(got)}`.", "End with `return won, lost`."
            return Report("return-shape", "it does not return two sets", evidence, nudge)
        for place in sorted(arrows, key=lambda place: (won | lost).get(place, len(arrows))):
            if (theirs := _label(place, *got)) != (right := _label(place, won, lost)):
                evidence = f"{during}, `{words.value(place)}` needs {right}, but has {theirs}."
                nudge = _AGAIN if theirs == "no label" and number > 1 else _RULES
                return Report("wrong-value", "a label is wrong", evidence, nudge)
    if attempt(function, {n: [n + 1] if n % 5 else [] for n in range(1, 5001)}).failed:
        evidence = "The small maps are right. But it does not finish a map as big as Morris."
        nudge = "Stop as soon as one look at all the places adds no new label."
        return Report("runaway", "it is too slow for a big map", evidence, nudge)
    return Report(evidence="It labels every place that can have a label, and then it stops.")


def _new_arrow(arrow):
    if not re.fullmatch("[B-H][A-G]", ends := re.sub(r"\W|FROM|TO", "", str(arrow).upper())):
        nudge = 'Give two letters, like `("D", "B")`. It may not start at A, or end at H.'
        return Report("return-shape", "that arrow is not allowed", "", nudge)
    labels = _backwards(LITTLE_MAP | {ends[0]: [*LITTLE_MAP[ends[0]], ends[1]]})
    evidence = f"With an arrow from {ends[0]} to {ends[1]}, A gets {_label('A', *labels)}."
    if "A" in labels[0]:
        return Report(evidence=f"{evidence} C is now won, so B is lost.")
    return Report("wrong-value", "A is not won", evidence, "Draw it, and label the map again.")


def _fresh_map(kind, chance):
    """A map with several lost places, and several that get no label."""
    while True:
        places = chance.sample("JKLMNPQR", 8)
        arrows = {p: chance.sample([q for q in places if q != p], 2) for p in places[2:]}
        arrows |= {places[0]: [], places[1]: [chance.choice(places[2:])]}
        won, lost = _backwards(arrows)
        right = {"are lost": set(lost), "get no label": set(places) - {*won, *lost}}
        if min(map(len, right.values())) > 1:
            lines = "".join(
                f"\n{p} → {' or '.join(arrows[p]) or 'no arrows'}" for p in sorted(places)
            )
            text = f"Which places {kind}? Write them like X, Y.{lines}"
            return asked(text, None, right[kind], _RULES)


core(
    "round_lost_places",
    answer(
        {"D", "F", "H"},
        "The only arrow from F goes to G, which is won. So F is lost, E is won, and then D is lost.",
        "A place is lost only if all its arrows go to won places, or if it has no arrows.",
        Slip({"D", "F"}, "H is missing", "Those two are right. H is lost too, so add it."),
        Slip(
            {"F", "H"},
            "one more place is lost",
            "Work out whether E is won or lost. Then look at the place whose arrow goes to E.",
        ),
        Slip({"E", "G"}, "those are the won places", "List the lost ones."),
    ),
    hints=[
        "G is won. Find a place whose only arrow goes to G. Which rule fits it?",
        "A place with one arrow to your new lost place is won. Its other arrow does not matter. Then look for a lost place again.",
    ],
    fresh=partial(_fresh_map, "are lost"),
)

core(
    "round_no_label",
    answer(
        {"A", "B", "C"},
        "B and C each wait for the other's label, and A waits for B's. D and E are on a loop too, but E has an arrow to a lost place.",
        "List the places that are not won and not lost. One arrow to a lost place makes a place won.",
        Slip({"B", "C"}, "one more place has no label", "Which place has an arrow only to B?"),
    ),
    hints=[
        "Cross out your lost places. Then cross out each place with an arrow to one of them, because it is won.",
        "Three places are left. Try both rules on each of them, to be sure that no rule fits.",
    ],
    fresh=partial(_fresh_map, "get no label"),
)

question(
    "no_label_means",
    "It is your turn, at a place with no label. The other player never makes a mistake. What is the best that you can do?",
    {
        "Win": "To win, you need an arrow to a lost place. If you had one, your place would be won.",
        "Play for ever": "You can always move to another place with no label, and so can they. That counts as a draw.",
        "Lose slowly": "Your place is not lost, so one of your arrows goes to a place that is not won.",
    },
    "Play for ever",
)

core(
    "round_is_won",
    examples(
        _is_won,
        [
            (["P"], {"P"}), (["P"], {"Q"}), (["P", "Q"], {"Q"}), (["P", "Q"], {"P", "R"}),
            (["P", "Q"], {"P", "Q"}), ([], {"P"}), (["P", "Q", "R"], {"R"}), ([_ONE, _TWO], {_TWO}),
        ],
        "Return `True` if at least one of `choices` is in `lost`. If none is, return `False`.",
    ),
    retired=True,
)  # fmt: skip

unaided(
    "round_is_lost",
    bug_hunt(
        examples(
            _is_lost,
            [
                (["P"], {"P"}, {"Q"}), (["P"], {"Q"}, {"P"}), (["P"], {"Q"}, {"R"}),
                ([], {"P"}, {"Q"}), (["P", "Q"], {"P"}, {"R"}), (["P", "Q"], {"Q"}, {"R"}),
                (["P", "Q"], {"P"}, {"Q"}), ([_ONE, _TWO], {_ONE, _TWO}, {_THREE}),
            ],
            "A place is lost only if every one of `choices` is in `won`.",
        ),
        "code:9449d6f0c0",
    ),
    hints=[
        "A choice can be won, or lost, or have no label. Which of those three makes it a bad move?",
        "`not in lost` is true for won places, and also for places with no label. Ask about the other set.",
    ],
    explanation="A place that is not lost may have no label. So a move is bad only if its place is in `won`.",
)  # fmt: skip

unaided(
    "round_label_all",
    _label_all,
    hints=[
        "Start with one look at every place: `for place, choices in arrows.items():`. Which of your functions say whether it gets a label?",
        "A new label can lead to more labels, so one look is not enough. On paper, how did you know when to stop?",
        "Put your loop inside `while changed:`. Set `changed` to `True` before the `while`, and to `False` just inside it.",
        "If a place is not in `won` yet and `is_won(choices, lost)` is true, add it to `won`, and set `changed` to `True`. Do the same for `lost`.",
    ],
    explanation="It looks at every place again and again. Each place gets a label only once, so there must be a look that adds nothing. Then it stops.",
)

unaided(
    "round_new_arrow",
    _new_arrow,
    hints=[
        "A has only one arrow. Which label must B get, for A to be won?",
        "B must be lost, so both C and G must be won. G is won already. Which arrow would make C won?",
    ],
    explanation="An arrow to a lost place makes C won. Then both of B's arrows go to won places. So B is lost, and A is won.",
    fresh=partial(_fresh_map, "are lost"),
)

core(
    "round_minimax_path",
    answer(
        list("ABCBCB"),
        "B waits for C's answer, and C waits for B's answer. Minimax never tries their second arrows.",
        "Start at A. From each place, follow the arrow to the letter that comes first in the alphabet.",
    ),
    retired=True,
)

question(
    "any_lost_place",
    "A bot starts at P. Each time that it is there, it moves to Q, which is lost. How does its game end?",
    {
        "The bot wins": "From Q the only move is back to P, and the bot chooses Q again.",
        "The bot loses": "On its turn it is always at P, which is won. But it never gets any further.",
        "It never ends": "The game goes P, Q, P, Q, for ever. Only R is nearer to the end.",
    },
    "It never ends",
)

stretch(
    "round_work_backwards",
    examples(
        _backwards,
        _MAPS,
        "Each wave is 1 higher than the one before it. A place keeps the first wave that it gets.",
    ),
    hints=[
        "Start from your `label_all`. Use two `for` loops: one for a wave of lost places, and then one for a wave of won places.",
        "Keep a variable `wave`, which starts at 0. Store it with `lost[place] = wave`. The won places get the next number. After both loops, add 2.",
    ],
    explanation="Each time round, it does a wave of lost places and then a wave of won ones. With no new lost place there can be no new won place, so it stops.",
)

stretch(
    "round_quickest_win",
    examples(
        lambda choices, lost: min((place for place in choices if place in lost), key=lost.get),
        [
            (["P"], {"P": 0}), (["P", "Q"], {"P": 4, "Q": 2}), (["P", "Q"], {"P": 2, "Q": 4}),
            (["P", "Q"], {"Q": 2}), (["P", "Q"], {"P": 2, "R": 0}),
            (["P", "Q", "R"], {"P": 6, "Q": 0, "R": 4}), (["P", "Q", "R"], {"P": 10, "Q": 8}),
            ([_ONE, _TWO, _THREE], {_ONE: 4, _THREE: 0}),
        ],
        "Look only at the choices that are in `lost`. Return the one with the lowest wave.",
    ),
    hints=[
        "The wave of a lost place is `lost[choice]`. Does the winner want a high wave, or a low one?",
        "Start with `best = None`, and loop over `choices`. A lost choice becomes the best if it is the first, or if its wave is lower than the best's.",
    ],
    explanation="It keeps the lost choice with the lowest wave. The wave then gets lower with every move, so the game must reach wave 0.",
)  # fmt: skip

stretch(
    "round_best_defence",
    examples(
        lambda choices, won: max(choices, key=lambda place: won.get(place, float("inf"))),
        [
            (["P"], {"P": 1}), (["P", "Q"], {"P": 1, "Q": 3}), (["P", "Q"], {"P": 3, "Q": 1}),
            (["P", "Q"], {"P": 5}), (["P", "Q"], {"Q": 5}), (["P", "Q", "R"], {"P": 9, "R": 11}),
            (["P", "Q", "R"], {"P": 1, "Q": 5, "R": 3, "S": 7}), ([_ONE, _TWO], {_ONE: 1, _TWO: 7}),
        ],
        "Return a choice that is not in `won`, if there is one. If not, return the one with the highest wave.",
    ),
    hints=[
        "A choice that is not in `won` has no label, so it is a draw. You can return it at once.",
        "For the rest, keep the best so far, as in `quickest_win`. This time, a higher wave is better.",
    ],
    explanation="A choice that is not won keeps the draw. If there is none, the highest wave makes the game longest.",
)  # fmt: skip

question(
    "repeat_is_a_bug",
    "In Morris, the same position can come back, with the same player to move. What does that show?",
    {
        "The rules have a bug": "In Nim it would be a bug, because every move takes a stone. A slide takes nothing away.",
        "The game is over": "Nobody has three in a line, so the game goes on.",
        "Nothing is wrong": "A mark can slide back, so a position can come again. That happens in chess too.",
    },
    "Nothing is wrong",
)
