"""The exercises and questions of lesson 17."""

from dataclasses import replace
from inspect import isfunction
from itertools import count
from types import FunctionType

from gamelib import AGENT, OPPONENT
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    examples,
    exercise,
    question,
)

from .closer_look import CloserLook, beyond_the_slips, unmended_helper

LITTLE_MAP = {
    "A": ["B"], "B": ["C", "G"], "C": ["B", "E"], "D": ["E"],
    "E": ["D", "F"], "F": ["G"], "G": ["H"], "H": [],
}  # fmt: skip

# Places in Three Men's Morris are states, so the answers must work for those too.
_ONE, _TWO, _THREE = (OPPONENT, "X........"), (OPPONENT, ".X......."), (OPPONENT, "....X....")


def _is_won(choices, lost):
    return any(place in lost for place in choices)


def _is_lost(choices, won, lost):
    return all(place in won for place in choices)


def _backwards(arrows, waves=None, one_move=1):
    won, lost = {}, {}
    for wave in count(0, 2) if waves is None else range(0, waves, 2):
        new = [p for p in arrows if p not in lost and _is_lost(arrows[p], won, lost)]
        if not new:
            break
        lost |= dict.fromkeys(new, wave)
        won |= {p: wave + one_move for p in arrows if p not in won and _is_won(arrows[p], lost)}
    return won, lost


def _quickest(choices, lost):
    return min((place for place in choices if place in lost), key=lost.get)


def _defence(choices, won):
    return max(choices, key=lambda place: won.get(place, float("inf")))


_WON, _LOST = _backwards(LITTLE_MAP)
_DRAWN = set(LITTLE_MAP) - {*_WON, *_LOST}


def _letters(given):
    """The places in an answer, or None if it holds anything else."""
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    if not isinstance(given, list | tuple | set) or not all(isinstance(p, str) for p in given):
        return None
    letters = {place.strip().upper() for place in given}
    return letters if letters <= set(LITTLE_MAP) else None


def _places(right, why, nudge, why_not, *slips):
    """Judges a list of places. Of those that do not belong, it explains the nearest to the end."""

    def look(given, report):
        letters = _letters(given)
        if not letters or letters <= right:
            return None
        place = max(letters - right)
        return replace(report, label=f"{place} does not belong", nudge=why_not(place))

    return beyond_the_slips(answer(right, why, nudge, *slips), look)


def _why_not_lost(place):
    escape = next(choice for choice in LITTLE_MAP[place] if choice not in _WON)
    return f"A place is lost only if every arrow from it leads to a won place. From {place} you can move to {escape}, and {escape} is not won."


def _why_labelled(place):
    if place == "H":
        return "H has no moves, so it is lost."
    if place in _LOST:
        return f"The only arrow from {place} leads to {LITTLE_MAP[place][0]}, which is won. So which label does {place} get?"
    return f"From {place} you can move to {_quickest(LITTLE_MAP[place], _LOST)}, which is lost. One such move is enough to give {place} a label."


question(
    "repeat_is_a_bug",
    "After four slides, the board is the same as before, and it is X's turn again. What does that show?",
    {
        "The rules have a bug": "In Nim or tic-tac-toe it would, because every move there uses something up. A slide uses nothing up, and all four were legal.",
        "The game is over": "Nobody has three in a line, so play goes on. X may choose a different move this time.",
        "Nothing is wrong": "A slide can be undone, so a position can come round again. That happens in chess too.",
    },
    "Nothing is wrong",
)

exercise(
    "round_minimax_path",
    answer(
        ["A", "B", "C", "B", "C", "B"],
        "B waits for C's answer, and C waits for B's. Neither ever gets to try its second arrow.",
        'Start at A. From each place, follow the arrow to the letter that is earliest in the alphabet. List the six places, like `["A", "X", ...]`.',
        Slip(
            ["A", "B", "C", "E", "D", "E"],
            "it skips the arrow from C to B",
            "Minimax does not remember where it has been. From C, it tries B before E.",
        ),
        Slip(
            ["A", "B", "C", "E", "F", "G"],
            "it never goes back to a place",
            "Minimax does not remember where it has been. From C, it tries B before E.",
        ),
        Slip(
            ["A", "B", "C", "B", "G", "H"],
            "it chooses differently at B the second time",
            "Minimax does not remember where it has been. Each new visit to B starts with the same arrow.",
        ),
    ),
    hints=[
        "Put your finger on A, and follow its only arrow. Which two arrows leave B? Take the earlier letter.",
        "Two arrows leave C as well. Take the earlier letter again, even if you have been there before.",
    ],
)

exercise(
    "round_lost_places",
    _places(
        set(_LOST),
        "F can only hand over G, which is won. That makes E won, and D can only hand over E.",
        'Keep going until a wave labels nothing. Then list every lost place, like `["X", "Y"]`.',
        _why_not_lost,
        Slip({"D", "F"}, "H is missing", "Those two are right. H is lost too, so add it."),
        Slip(
            {"F", "H"},
            "one more place is lost",
            "Those two are right. Which place can hand over F? Label it, and then do another wave.",
        ),
        Slip(set(_WON), "those are the won places", "List the lost ones."),
    ),
    hints=[
        "Wave 2: find a place whose only arrow leads to G. What does that place hand over?",
        "Wave 3: a place with an arrow to your new lost place is won, wherever its other arrow goes. Wave 4: look for a lost place again.",
    ],
)

exercise(
    "round_no_label",
    _places(
        _DRAWN,
        "B and C each wait for the other's label, and A waits for B's. D and E make a loop too, but they got labels, because E has a winning way out.",
        'List every place that is neither won nor lost, like `["X", "Y"]`.',
        _why_labelled,
        Slip(
            {"B", "C"},
            "one more place has no label",
            "Those two are right. A place need not be on a loop to have no label. Which place leads only to them?",
        ),
    ),
    hints=[
        "Cross out your lost places. Then cross out each place with an arrow to one of them: those are won.",
        "Three places are left. None can hand over a lost place, and each has an arrow that avoids the won ones.",
    ],
)

question(
    "no_label_means",
    "It is your turn, at a place with no label. The other player never slips. What is the best that you can do?",
    {
        "Win, if I am patient": "To win, you must hand over a lost place. If you could, your place would be labelled won. But you can keep going for ever, which counts as a draw.",
        "Keep the game going for ever": "You can always move to another place with no label, and so can they. Any other move hands over a won place. Endless play counts as a draw.",
        "Lose, but slowly": "If every move handed over a won place, yours would be labelled lost. So you always have a safe move. Endless play counts as a draw.",
    },
    "Keep the game going for ever",
)

_IS_WON = examples(
    _is_won,
    [
        (["P"], {"P": 0}),
        (["P"], {"Q": 0}),
        (["P", "Q"], {"Q": 0}),
        (["P", "Q"], {"P": 2, "R": 0}),
        (["P", "Q"], {"P": 2, "Q": 0}),
        (["P", "Q"], {}),
        ([], {"P": 0}),
        (["P", "Q", "R"], {"Q": 4, "S": 0}),
        (["P", "Q", "R", "S"], {"S": 0}),
        ([_ONE, _TWO], {_TWO: 8}),
    ],
    "Return `True` if at least one of `choices` is in `lost`. If none is, return `False`.",
    Slip(
        lambda choices, lost: choices[0] in lost if choices else None,
        "only the first choice decides",
        "A later choice may be lost. The answer is `False` only when every choice has been tested, and none is in `lost`.",
    ),
    Slip(
        lambda choices, lost: bool(choices) and choices[0] in lost,
        "only the first choice decides",
        "A later choice may be lost. The answer is `False` only when every choice has been tested, and none is in `lost`.",
    ),
    Slip(
        lambda choices, lost: not _is_won(choices, lost),
        "True and False are swapped",
        "Handing over a lost place is good for you: it makes your place won.",
    ),
)

exercise(
    "round_is_won",
    _IS_WON,
    hints=[
        "The loop looks at one `place` at a time. Ask whether that place is `in` the dictionary `lost`.",
        "One lost choice is enough, so the answer inside the loop is `True`. The last line runs only if there was none.",
    ],
    explanation="One lost choice makes the place won, so the function can stop there. If the loop finds none, the place is not won yet.",
    forbidden=SOLVERS,
)

_IS_LOST = examples(
    _is_lost,
    [
        (["P"], {"P": 1}, {"Q": 0}),
        (["P"], {}, {"P": 0}),
        (["P"], {}, {}),
        ([], {}, {}),
        (["P", "Q"], {"P": 1}, {"R": 0}),
        (["P", "Q"], {"Q": 1}, {"R": 0}),
        (["P", "Q"], {"P": 1, "Q": 3}, {"R": 0, "S": 2}),
        (["P", "Q"], {"P": 1}, {"Q": 0}),
        (["P", "Q", "R"], {"P": 1, "Q": 1}, {"S": 0}),
        ([_ONE, _TWO], {_ONE: 7, _TWO: 1}, {_THREE: 0}),
    ],
    "A place is lost only if every one of `choices` is in `won`. With no choices at all, it is lost.",
    Slip(
        lambda choices, won, lost: not _is_won(choices, lost),
        "a choice with no label counts as won",
        "A choice that is in neither dictionary may be a way to escape. Every choice must be in `won`.",
    ),
    Slip(
        lambda choices, won, lost: not any(place in won for place in choices),
        "it wants no choice to be won",
        "That is the wrong way round. A move is bad when it hands the other player a won place.",
    ),
    Slip(
        lambda choices, won, lost: all(place in lost for place in choices),
        "it wants every choice to be lost",
        "Handing over a lost place is good for you. You are lost when every choice is won.",
    ),
)

exercise(
    "round_is_lost",
    bug_hunt(_IS_LOST, "code:9449d6f0c0"),
    hints=[
        "A choice can be won, or lost, or have no label. Which one of those three makes it a bad move?",
        "`not in lost` is true of won places, and also of places with no label. Ask about the other dictionary instead.",
    ],
    explanation="With loops, a place that is not lost need not be won. So a move counts as bad only if its place is in `won`.",
    forbidden=SOLVERS,
)

_MAPS = [
    {"P": []},
    {"P": ["Q"], "Q": []},
    {"P": ["Q"], "Q": ["R"], "R": []},
    {"P": ["Q"], "Q": ["P"]},
    {"P": ["Q", "R"], "Q": ["P"], "R": []},
    {"P": [], "Q": ["P"], "R": ["Q"], "S": ["R"]},
    {"P": ["Q", "R"], "Q": ["P", "R"], "R": ["S"], "S": []},
    LITTLE_MAP,
    {number: [number - 1] if number else [] for number in range(12, -1, -1)},
    {_THREE: [(AGENT, "O...X....")], (AGENT, "O...X...."): []},
]


def _label(place, won, lost):
    kinds = [
        f"{k} in wave {d[place]!r:.20}" for k, d in (("won", won), ("lost", lost)) if place in d
    ]
    return " and ".join(kinds) or "left with no label"


def _wrong_question(function):
    """What is wrong with the things that the answer hands to `is_won`, if anything is."""
    if not isfunction(function):
        return ""
    asked = []

    def is_won(choices, lost):
        asked.append((choices, isinstance(lost, dict) and "Q" not in lost))
        return _is_won(choices, lost)

    names = function.__globals__ | {"is_won": is_won}
    twin = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    got = attempt(twin, {"P": ["Q"], "Q": []}).value
    if any(choices in ("P", "Q") for choices, _ in asked):
        return "`is_won` is being given a place. It needs the list of that place's choices."
    if any(isinstance(choices, dict) for choices, _ in asked):
        return (
            "`is_won` is being given a dictionary first. It needs the list of that place's choices."
        )
    if got == ({}, {"Q": 0}) and asked and all(missing for _, missing in asked):
        return "`is_won` is being given a dictionary with no lost place in it. It needs the one that holds the lost places."
    return ""


def _why_that_label(place, choices, right, got):
    """The rule that a wrong label breaks."""
    if place in right[0] and place in got[0] and got[0][place] != right[0][place]:
        return "It is won, but its number is wrong. A won place's wave is 1 more than the lowest wave of its lost choices, and later waves must not change it."
    if place in right[0]:
        return f"{place} can move to {_quickest(choices, right[1])}, which is lost. One such choice makes a place won."
    if place in got[0]:
        return f"{place} has no move to a lost place, so it must stay out of the won places."
    return "A place is lost when every choice is won. Its wave is 1 more than the highest of theirs, or 0 if it has no choices."


def _first_wrong_label(function, report):
    """Names an earlier exercise that is still wrong, or else the first wrong label or wave."""
    for number, name, judge in ((3, "is_won", _IS_WON), (4, "is_lost", _IS_LOST)):
        if nudge := unmended_helper(function, name, judge, number):
            return Report(report.mistake, f"exercise {number} comes first", nudge=nudge)
    if report.mistake != "wrong-value":
        return None
    for arrows in _MAPS:
        right = _backwards(arrows)
        got = attempt(function, {p: list(c) for p, c in arrows.items()}).value
        if not isinstance(got, tuple) or [type(part) for part in got] != [dict, dict]:
            return None
        waves = right[0] | right[1]
        for place in sorted(arrows, key=lambda p: waves.get(p, len(arrows))):
            if [labels.get(place) for labels in got] != [labels.get(place) for labels in right]:
                fact = (
                    f"{place} should be {_label(place, *right)}, but it is {_label(place, *got)}."
                )
                nudge = _wrong_question(function) or (
                    _why_that_label(place, arrows[place], right, got)
                    if report.vague
                    else report.nudge
                )
                return replace(report, evidence=f"{report.evidence}\n{fact}", nudge=nudge)
    return None


exercise(
    "round_work_backwards",
    CloserLook(
        examples(
            _backwards,
            _MAPS,
            "It should return two dictionaries: the won places, and then the lost ones, each with its wave.",
            Slip(
                lambda arrows: _backwards(arrows, one_move=0),
                "each won place has a wave that is 1 too low",
                "A won place comes one wave after the lost place that it hands over.",
            ),
            Slip(
                lambda arrows: _backwards(arrows, one_move=2),
                "each won place has a wave that is 1 too high",
                "The right places are won. Each comes just one wave after the lost place that it hands over.",
            ),
            Slip(
                lambda arrows: _backwards(arrows, waves=2),
                "it labels nothing after wave 1",
                "A new lost place can lead to more labels, so the waves must go on until no new lost place turns up.",
            ),
        ),
        _first_wrong_label,
    ),
    hints=[
        "The second `for` loop is the mirror of the first. It skips places that are in `won` already, and asks your function from exercise 3.",
        "`is_won` needs `choices` and `lost`. A won place is one move further from the end than the lost place that it hands over.",
    ],
    explanation="Each time round, it does a wave of lost places and then a wave of won ones. A place is labelled only once, so it keeps its first wave. With no new lost place there can be no new won one, so it stops.",
    forbidden=SOLVERS,
)

question(
    "any_lost_place",
    "A bot starts at P. Whenever it is there, it hands over Q, which is lost. How does its game end?",
    {
        "The bot wins": "From Q the only move is back to P, and the bot picks Q again. It could always win, but it never does.",
        "The bot loses": "It is never in danger, because it is always handed P, which is won. But it never gets any further.",
        "It never ends": "P, Q, P, Q... The bot has turned a win into a draw. Only R brings the end nearer.",
    },
    "It never ends",
)


def _bad_start(function, report):
    """Explains a best so far that has no wave, or whose wave nothing can beat."""
    if isinstance(report.error, KeyError) and report.error.args == (None,):
        nudge = "`None` is not a place, so it has no wave. While the best so far `is None`, a lost choice should take its place without comparing waves."
        return replace(report, nudge=nudge)
    if isinstance(report.error, KeyError) and _finds_q(function, 4, 2):
        if _finds_q(function, None, 2):
            return None
        nudge = "Even the first choice may not be in `lost`, and then it has no wave. Only a lost choice can be compared, or be the best so far."
        return replace(report, nudge=nudge)
    if (
        _finds_q(function, -2, -4)
        and attempt(function, ["P", "Q"], {"P": -4, "Q": -2}).value in ("P", -4)
        and not any(_finds_q(function, 4, wave) for wave in (1, 2))
        and not _finds_q(function, None, 2)
    ):
        nudge = "No wave is lower than 0, so a best wave that starts at 0 or less is never beaten. The first lost choice must always become the best so far."
        return replace(report, label="the wave to beat starts too low", nudge=nudge)
    return None


def _finds_q(function, p_wave, q_wave):
    lost = {"Q": q_wave} if p_wave is None else {"P": p_wave, "Q": q_wave}
    return attempt(function, ["P", "Q"], lost).value in ("Q", q_wave)


exercise(
    "round_quickest_win",
    CloserLook(
        examples(
            _quickest,
            [
                (["P"], {"P": 0}),
                (["P", "Q"], {"P": 4, "Q": 2}),
                (["P", "Q"], {"P": 2, "Q": 4}),
                (["P", "Q"], {"Q": 2}),
                (["P", "Q"], {"P": 2, "R": 0}),
                (["P", "Q", "R"], {"P": 2, "Q": 0, "R": 4}),
                (["P", "Q", "R"], {"P": 6, "Q": 2, "R": 4}),
                (["P", "Q", "R", "S"], {"P": 6, "R": 4, "S": 2}),
                (["P", "Q", "R"], {"P": 10, "Q": 8}),
                ([_ONE, _TWO, _THREE], {_ONE: 4, _THREE: 0}),
            ],
            "Look only at the choices that are in `lost`. Return the one whose wave, `lost[choice]`, is lowest.",
            Slip(
                lambda choices, lost: next(place for place in choices if place in lost),
                "it takes the first lost choice",
                "That one may lead round a loop. A later lost choice must become the best if its wave is lower. Follow your code with this test: why does that not happen?",
            ),
            Slip(
                lambda choices, lost: [place for place in choices if place in lost][-1],
                "it takes the last lost choice",
                "A choice should replace the best so far only if its wave is lower than the best wave so far.",
            ),
            Slip(
                lambda choices, lost: max((p for p in choices if p in lost), key=lost.get),
                "it takes the highest wave",
                "That is the furthest from the end. The winner wants the lowest.",
            ),
            Slip(
                lambda choices, lost: min(place for place in choices if place in lost),
                "it picks by name, and not by wave",
                "It takes the place that comes first in the alphabet. The wave of a choice is `lost[choice]`.",
            ),
            Slip(
                lambda choices, lost: lost[_quickest(choices, lost)],
                "it returns the wave",
                "That is the right wave. Return the place that has it.",
            ),
            Slip(
                lambda choices, lost: min(lost, key=lost.get),
                "it can pick a place that is not a choice",
                "`lost` holds places from all over the map. You can move only to those in `choices`.",
            ),
        ),
        _bad_start,
    ),
    stretch=True,
    hints=[
        "`choice` and `best` are places, and `lost[choice]` is the wave of `choice`. How do you get the wave of `best`?",
        "After `or`, compare the two waves with `<`. When that test is true, `best` must become this choice.",
    ],
    explanation="It keeps the lost choice with the lowest wave. The wave then falls with every move, so the game must reach wave 0.",
    forbidden=SOLVERS,
)

exercise(
    "round_best_defence",
    examples(
        _defence,
        [
            (["P"], {"P": 1}),
            (["P", "Q"], {"P": 1, "Q": 3}),
            (["P", "Q"], {"P": 3, "Q": 1}),
            (["P", "Q"], {"P": 5}),
            (["P", "Q"], {"Q": 5}),
            (["P"], {}),
            (["P", "Q", "R"], {"P": 1, "Q": 5, "R": 3, "S": 7}),
            (["P", "Q", "R"], {"P": 9, "R": 11}),
            (["P", "Q", "R"], {"P": 1, "Q": 3}),
            ([_ONE, _TWO], {_ONE: 1, _TWO: 7}),
        ],
        "Return a choice that is not in `won`, if there is one. If not, return the choice with the highest wave.",
        Slip(
            lambda choices, won: min(choices, key=lambda place: won.get(place, 0)),
            "it loses as fast as it can",
            "When every choice is won for the other player, take the highest wave. That gives them the most chances to slip.",
        ),
        Slip(
            lambda choices, won: next((p for p in choices if p not in won), max(choices)),
            "it picks by name, and not by wave",
            "It takes the place that comes last in the alphabet. The wave of a place is `won[place]`.",
        ),
    ),
    stretch=True,
    hints=[
        "Loop over `choices`. As soon as one is not in `won`, you can return it.",
        "For the rest, keep the best so far, as in `quickest_win`. This time, a higher wave is better.",
    ],
    explanation="A choice that is not won keeps the draw, so it is returned at once. Otherwise the highest wave makes the loss take longest.",
    forbidden=SOLVERS,
)
