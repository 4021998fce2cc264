"""The exercises and questions of lesson 14."""

from functools import reduce
from itertools import product
from operator import xor

from gamelib.exercises import Slip, answer, examples, question

from .kinds import asked, core, stretch, unaided

_POSITIONS = (
    [1], [2, 2], [2], [1, 2], [1, 2, 3], [1, 1, 2], [1, 1, 1], [1, 1, 1, 1], [2, 3], [3, 4, 5],
    [3, 5, 6], [2, 4, 6], [1, 3, 5, 7], [1, 2, 3, 4], [9, 9, 1], [8, 1, 1], [16, 32, 48],
    [16, 3, 3], [1048576, 5, 5], [1000, 2000, 1080], [1000, 2000, 1081],
)  # fmt: skip
_PAIR_UP = "Make just one heap smaller, so that every column has an even number of bundles."


def _positions():
    """The chosen ones, and then all that the lesson's bot can meet."""
    return [*_POSITIONS, *map(list, product(range(3), range(6), range(7)))]


def _bundles(heap):
    return [1 << place for place in reversed(range(heap.bit_length())) if heap >> place & 1]


def _pile(heaps):
    return [size for heap in heaps for size in _bundles(heap)]


def _paired(heaps):
    return reduce(xor, heaps) == 0


def _moves(heaps):
    return [[*heaps[:n], left, *heaps[n + 1 :]] for n, h in enumerate(heaps) for left in range(h)]


def _winning_move(heaps, why):
    """The judge of a position with one winning move. Each other move is told what is odd."""
    (right,) = filter(_paired, _moves(heaps))
    odd = "The column of {}s has an odd number of bundles."
    slips = [
        Slip(after, "it is not paired", odd.format(_bundles(reduce(xor, after))[0]))
        for after in _moves(heaps)
        if after != right
    ]
    return answer(right, why, f"{_PAIR_UP} Keep the heaps in their order.", *slips)


def _halvings(number):
    return (number & -number).bit_length() - 1


def _fresh_two(chance):
    small, big = chance.randrange(2, 15), chance.randrange(15, 40)
    text = f"The heaps have {small} and {big} stones. How many must you take from the bigger heap?"
    why = "Leave two equal heaps."
    return asked(text, None, big - small, why)


def _fresh_bundles(chance):
    heap, why = chance.randrange(17, 64), "Always make the biggest bundle that you can."
    text = f"Which bundles do {heap} stones make? Write the biggest first, like 8, 4, 1."
    return asked(text, None, _bundles(heap), why)


def _fresh_move(chance):
    heaps = [*chance.sample(range(1, 8), 2), chance.randrange(8, 16)]  # only the last has an 8
    text = f"The heaps are {heaps}. Write the three heaps after the winning move, like 1, 2, 3."
    return text, None, _winning_move(heaps, _PAIR_UP)


def _fourth_heap(heaps):
    text = f"The heaps are {heaps}. Which fourth heap makes the position lost?"
    why = f"The bundles with no partner are {_bundles(reduce(xor, heaps))}. The new heap has just those."
    return asked(text, None, reduce(xor, heaps), why, "Which positions are lost?")


question(
    "nim_solver_explains",
    "The solver says to take 2 from heap 1. What does that answer tell you about heaps of 30, 40 and 50?",
    {
        "Take 2 from heap 1": "That move loses there. The solver's answer is for one position only.",
        "Take 20 from heap 1": "That move loses there. The solver's answer is for one position only.",
        "Nothing yet": "It gave a move, but no reason. To play any heaps, you need to know why the move wins.",
    },
    "Nothing yet",
    retired=True,
)

core(
    "nim_two_heaps",
    answer(
        5,
        "That leaves 4 and 4. After that, you copy every move.",
        "Which two heaps do you want to leave? Say how many stones you take to leave them.",
        Slip(9, "that leaves one heap", "The other player takes all of it, and wins."),
        Slip(4, "that leaves 4 and 5", "Give the number to take, so that the heaps become equal."),
    ),
    hints=[
        "Which positions with two heaps are lost for the player to move?",
        "Make the bigger heap the same size as the smaller one.",
    ],
    fresh=_fresh_two,
)

core(
    "nim_bundles",
    answer(
        [16, 4, 1],
        "16 + 4 + 1 makes 21. There is no 8 and no 2, so in binary it is 10101.",
        "Use only the sizes 16, 8, 4, 2 and 1, each at most once. They must add up to 21.",
        Slip([1, 4, 16], "the order is backwards", "The sizes are right. List the biggest first."),
        Slip([16, 5], "5 is not a size of bundle", "Split those 5 stones into bundles too."),
        Slip(10101, "that is 21 in binary", "Now list the sizes, in square brackets."),
    ),
    hints=[
        "What is the biggest of 1, 2, 4, 8, 16 and 32 that fits into 21?",
        "Take that bundle away, and do the same with the rest. For 13 the answer is `[8, 4, 1]`.",
    ],
    fresh=_fresh_bundles,
)

question(
    "nim_lost_share",
    "Which rule is true for the lost positions, and only for them?",
    {
        "The total of the stones is even": "3, 4 and 5 add up to 12, which is even, and that position is won.",
        "Two heaps add up to the third": "It fits 1, 2, 3. But 3, 5, 6 is lost too, and it does not fit that.",
        "No column has three bundles": "That is true of 3, 4, 5 too, and that position is won.",
        "Every column has an even number of bundles": "In a lost position, each bundle has a partner of the same size.",
    },
    "Every column has an even number of bundles",
)

core(
    "nim_winning_move",
    _winning_move(
        [6, 9, 13], "The bundle of 2 had no partner, so you took it. All the others are in pairs."
    ),
    hints=[
        "Look down each column of the picture. Which size of bundle has no partner?",
        "Here only one size has no partner, so take that bundle away. The other two heaps do not change.",
    ],
    fresh=_fresh_move,
)

unaided(
    "nim_pattern",
    examples(
        _paired,
        _positions,
        "Return `True` only if every size of bundle is there an even number of times.",
        Slip(lambda heaps: not _paired(heaps), "won and lost are swapped", "Paired means lost."),
        Slip(lambda h: reduce(xor, h) % 16 == 0, "it misses big bundles", "Count every size."),
    ),
    hints=[
        "How did you decide by hand? You counted the bundles of each size, in all the heaps together.",
        "First put all the bundles in one list. For `[3, 5]`, that is `[2, 1, 4, 1]`. Use one loop for the heaps, and one inside it for `bundles(heap)`.",
        "Then loop over that list. If it is called `pile`, test `is_odd(pile.count(size))`. When that is true, return `False`. Return `True` after the loop.",
    ],
    explanation="One size with no partner makes the position won, so the function can stop there. It is lost only if the loop finds none.",
)

unaided(
    "nim_fourth_heap",
    _fourth_heap([5, 6, 8])[2],
    hints=[
        "Split each of the three heaps into bundles. Which sizes have no partner?",
        "Your heap needs one bundle of each of those sizes, and no others. Add them up.",
    ],
    fresh=lambda chance: _fourth_heap([*chance.sample(range(1, 8), 2), chance.randrange(8, 16)]),
)

stretch(
    "halving_pattern",
    examples(
        lambda number: _halvings(number) % 2 == 1,
        [*range(1, 70), 96, 128, 10**18, 10**19, 3 * 2**71, 2**70 + 2, 2**80 + 8, 2**70 + 4],
        "Count the zeros at the end of the number in binary. It is lost if that count is odd.",
        Slip(lambda n: n % 4 == 2, "it misses 8, 24, 32...", "Count all the zeros at the end."),
        Slip(lambda n: n % 2 == 0, "it calls every even number lost", "How does 4 end in binary?"),
    ),
    hints=[
        "Count the zeros at the end of each lost number. Then do the same for 4, 12 and 16, which are won.",
        "A binary number ends in 0 when it is even. Halving with `//` removes that zero.",
        "Use `while` to halve the number as long as it is even, and count how often you do. Is that count odd?",
    ],
    explanation="Each halving of an even number removes one zero from its end. A number is lost when it ends in an odd number of zeros.",
)

core(
    "nim_all_bundles",
    examples(_pile, [[3], [3, 5], [2, 2]], "List every bundle of every heap.", ordered=False),
    retired=True,
)
