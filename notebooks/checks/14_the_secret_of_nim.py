"""The exercises and questions of lesson 14."""

from functools import reduce
from itertools import product
from operator import xor

from gamelib.exercises import SOLVERS, Slip, answer, examples, exercise, question

from .closer_look import beyond_the_slips

_POSITIONS = (
    [1], [2, 2], [2], [1, 2], [1, 2, 3], [1, 1, 2], [1, 1, 1], [1, 1, 1, 1], [2, 3], [3, 4, 5],
    [3, 5, 6], [2, 4, 6], [1, 3, 5, 7], [1, 2, 3, 4], [9, 9, 1], [8, 1, 1], [16, 32, 48],
    [16, 3, 3], [1024, 5, 5], [1000, 2000, 1080], [1000, 2000, 1081],
)  # fmt: skip


def _positions():
    """The chosen ones, and then all that the lesson's bot can meet."""
    return [*_POSITIONS, *map(list, product(range(3), range(6), range(7)))]


def _bundles(heap):
    return [1 << place for place in reversed(range(heap.bit_length())) if heap >> place & 1]


def _pile(heaps):
    return [size for heap in heaps for size in _bundles(heap)]


def _paired(heaps):
    return reduce(xor, heaps) == 0


def _first_size_paired(heaps):
    pile = _pile(heaps)
    return pile.count(pile[0]) % 2 == 0 if pile else None


def _halvings(number):
    return (number & -number).bit_length() - 1


question(
    "nim_solver_explains",
    "The solver says to take 2 from heap 1. What does that answer tell you about heaps of 30, 40 and 50?",
    {
        "Take 2 from heap 1": "That move loses there. The solver's answer is for one position only.",
        "Take 20 from heap 1": "A fair guess, but that move loses there. The solver's answer is for one position only.",
        "Nothing yet": "It gave a move, but no reason. To play any heaps, you need to know why the move wins.",
    },
    "Nothing yet",
)

exercise(
    "nim_two_heaps",
    answer(
        5,
        "That leaves 4 and 4. From then on, you copy every move.",
        "Which two heaps would be a lost position to hand over? The answer is how many stones you take to leave them.",
        Slip(
            9,
            "that leaves one heap",
            "The other player takes all of it, and wins. Hand over a lost position.",
        ),
        Slip(4, "that leaves 4 and 5", "Give the number to take, so that the heaps end up equal."),
    ),
    hints=[
        "Which positions with two heaps are lost for the player to move?",
        "Make the bigger heap the same size as the smaller one.",
    ],
)

exercise(
    "nim_bundles",
    answer(
        [16, 4, 1],
        "16 + 4 + 1 makes 21. There is no 8 and no 2, so in binary it is 10101.",
        "Use only the sizes 16, 8, 4, 2 and 1, each at most once and biggest first. They must add up to 21.",
        Slip([1, 4, 16], "the order is backwards", "The sizes are right. List the biggest first."),
        Slip([8, 8, 4, 1], "a size is used twice", "Two bundles of 8 make one bigger bundle."),
        Slip([16, 5], "5 is not a size of bundle", "Tie those 5 stones into bundles too."),
        Slip(
            10101,
            "that is 21 in binary",
            "Well worked out. Now list the sizes that its ones stand for, in square brackets.",
        ),
    ),
    hints=[
        "What is the biggest of 1, 2, 4, 8, 16 and 32 that fits into 21?",
        "Take that bundle away, and do the same with what is left. For 13 the answer would be `[8, 4, 1]`.",
    ],
)

question(
    "nim_lost_share",
    "Which rule picks out the lost positions?",
    {
        "The total of the stones is even": "3, 4 and 5 add up to 12, which is even, and that position is won.",
        "Two heaps add up to the third": "It fits 1, 2, 3. But 3, 5, 6 is lost too, and it does not fit that.",
        "No column has three bundles": "That is true of 3, 4, 5 too, and that position is won.",
        "Every column has an even number of bundles": "In a lost position, each bundle has a partner of the same size.",
    },
    "Every column has an even number of bundles",
)

exercise(
    "nim_all_bundles",
    examples(
        _pile,
        [[3], [3, 5], [2, 2], [1, 2, 3], [0, 6], [13, 7, 22, 1], [1024, 5, 5]],
        "The pile is one list of sizes. It has every bundle of every heap, repeats included.",
        Slip(
            lambda heaps: _bundles(heaps[0]),
            "only the first heap is in the pile",
            "Every heap's bundles must go in before the pile is returned.",
        ),
        Slip(
            lambda heaps: [h for h in heaps for _ in _bundles(h)],
            "the pile holds whole heaps",
            "Add the size of each bundle.",
        ),
        ordered=False,
    ),
    hints=[
        "The outer loop takes one heap at a time. What does it call that heap?",
        "`bundles(heap)` is the list of one heap's sizes. Append each size in it to the pile.",
    ],
    explanation="The outer loop takes each heap, and the inner loop puts each of its bundles on the pile.",
)

_after_the_move = answer(
    [4, 9, 13],
    "The bundle of 2 had no partner, so you took it. The 8s, the 4s and the 1s are all in pairs.",
    "Make just one of 6, 9 and 13 smaller, so that every column has an even number of bundles. Keep the heaps in their order.",
    Slip([6, 9, 15], "that adds stones", "It is paired, but a move must take stones away."),
    Slip([6, 11, 13], "that adds stones", "It is paired, but a move must take stones away."),
    Slip(
        2,
        "it needs the three heaps",
        "Taking 2 stones is right. List the heaps as they are afterwards.",
    ),
    Slip([6, 9, 13], "no stones were taken", "List the heaps as they are after your move."),
)


def _what_is_wrong(given, report):
    """A look for any three heaps."""
    if not isinstance(given, list | tuple) or [type(heap) for heap in given] != [int] * 3:
        return None
    changed = [(old, new) for old, new in zip((6, 9, 13), given, strict=True) if old != new]
    if len(changed) > 1:
        report.label = "more than one heap has changed"
        report.nudge = "A move takes from just one of 6, 9 and 13. Keep the heaps in their order."
    elif not 0 <= changed[0][1] < changed[0][0]:
        report.label = "that is not a move"
        report.nudge = "A move makes one heap smaller, and cannot take more than it has."
    else:
        report.label = "it is not paired"
        report.nudge = f"The column of {_bundles(reduce(xor, given))[0]}s has an odd number of bundles. Put your heaps in `show` to see it."
    return report


exercise(
    "nim_winning_move",
    beyond_the_slips(_after_the_move, _what_is_wrong),
    hints=[
        "Look down each column of the picture. Which size of bundle has no partner?",
        "Here only one size has no partner, so just take that bundle away. The other two heaps stay as they are.",
    ],
)

exercise(
    "nim_pattern",
    examples(
        _paired,
        _positions,
        "Return `True` only if every size of bundle appears an even number of times. Otherwise return `False`.",
        Slip(
            lambda heaps: sum(heaps) % 2 == 0,
            "it calls every even total lost",
            "Every size must be paired, not only the 1s.",
        ),
        Slip(
            lambda heaps: not _paired(heaps),
            "won and lost are swapped",
            "Return `True` for a paired position, which is lost.",
        ),
        Slip(
            lambda heaps: 1 not in _pile(heaps),
            "it calls a position lost just when it has no bundle of 1",
            "What matters is how many times each size is in the pile. Two 1s make a pair, but a single 2 does not.",
        ),
        Slip(
            lambda heaps: reduce(xor, heaps) % 16 == 0,
            "it misses the big bundles",
            "A bundle can be 16, 32 or more. Look at every size in the pile.",
        ),
        Slip(
            _first_size_paired,
            "only the first size decides",
            "One even count is not enough. Return `True` only after every size has been looked at.",
        ),
        Slip(
            lambda heaps: len(_pile(heaps)) % 2 == 0,
            "any even number of bundles is called lost",
            "Count each size separately.",
        ),
    ),
    hints=[
        "Each time round, the loop looks at one `size`. How many times is that size in the pile?",
        "Hand `times` to `is_odd`. One odd count is enough to show that the position is not lost.",
    ],
    explanation="One unpaired size makes the position won, so the function can stop there. It is lost only if the loop finds none.",
    forbidden=SOLVERS,
)

exercise(
    "halving_pattern",
    examples(
        lambda number: _halvings(number) % 2 == 1,
        [*range(1, 70), 96, 128, 10**18, 10**19, 3 * 2**71, 2**70 + 2, 2**80 + 8, 2**70 + 4],
        "Count the zeros at the end of the number in binary. Return `True` if that count is odd, and `False` if it is even.",
        Slip(
            lambda number: number % 4 == 2,
            "it misses 8, 24, 32...",
            "Those end in more than one zero. Count all the zeros at the end.",
        ),
        Slip(
            lambda number: number % 2 == 0,
            "it calls every even number lost",
            "4 and 12 are won. How do they end in binary?",
        ),
        Slip(
            lambda number: _halvings(number) % 2 == 0,
            "won and lost are swapped",
            "Return `True` for lost.",
        ),
    ),
    stretch=True,
    hints=[
        "Count the zeros at the end of each lost number. Then do the same for 4, 12 and 16, which are won.",
        "A binary number ends in 0 when it is even. Halving with `//` removes that zero.",
        "Use `while` to halve the number for as long as it is even, and count the halvings. Is that count odd?",
    ],
    explanation="Each halving of an even number removes one zero from its end. A number is lost when it ends in an odd count of zeros.",
    forbidden=SOLVERS,
)
