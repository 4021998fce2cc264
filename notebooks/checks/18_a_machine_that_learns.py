"""The exercises and questions of lesson 18."""

from collections import Counter
from dataclasses import replace

from gamelib import matchbox_player
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    call,
    needs_function,
    question,
    words,
)

from .kinds import core, unaided
from .pawn_cases import fresh_pawns

_go_back = matchbox_player().rule

_TWO = [(["red", "blue"], "blue"), (["green", "pink"], "green")]
_LAST_BEAD = [(["red", "blue"], "blue"), (["green"], "green")]
_GAMES = [
    [(["red", "blue"], "red")],
    _TWO,
    [*_TWO, (["red", "pink", "gold"], "pink")],
    [(["red", "blue"], "red"), (["red", "red", "blue"], "red")],
    _LAST_BEAD,
    [(["red", "blue"], "blue"), ([], "green")],
    [([(1, 4), (2, 5), (2, 6)], (2, 5)), ([(1, 4), (1, 5)], (1, 5))],
    [(["red"], "red")],
    [*_TWO, (["gold"], "gold")],
    [*_LAST_BEAD, (["gold"], "gold")],
    [(["red"], "red"), (["green", "pink"], "green")],
    [*_TWO, (["red"], "red"), (["gold"], "gold"), (["pink"], "pink")],
    [(["red", "blue"], "red"), *[(["gold"], "gold")] * 12],
]
_ALL, _LAST = slice(None), slice(-1, None)
_RESULTS = ("loss", "win", "draw")
_ONLY_A_LOSS = 'Take a bead only when `result` is `"loss"`.'


def _take(box, bead):
    if bead in box:
        box.remove(bead)


def _rule(change, which, *results):
    """A rule that makes one change to a slice of the moves, after these results."""

    def rule(moves, result):
        for box, bead in moves[which] if result in results else ():
            change(box, bead)

    return rule


def _after(rule, moves, result):
    """The boxes after a rule has had copies of them, and how its call went."""
    boxes = [list(box) for box, _ in moves]
    pairs = [(box, bead) for box, (_, bead) in zip(boxes, moves, strict=True)]
    return boxes, attempt(rule, pairs, result)


def _beads(boxes):
    """The order of the beads in a box does not matter."""
    return [Counter(map(repr, box)) for box in boxes]


def _learning_rule(right, why, nudge, *slips):
    """The judge of a rule, by what it leaves in the boxes. A slip must fit in every game."""
    cases = [(moves, result) for result in _RESULTS for moves in _GAMES]

    def agree(one, other):
        return all(_beads(_after(one, *c)[0]) == _beads(_after(other, *c)[0]) for c in cases)

    def judge(rule):
        needs_function(rule, "moves", "result")
        for moves, result in cases:
            boxes, outcome = _after(rule, moves, result)
            wanted, _ = _after(right, moves, result)
            during = f'After a `"{result}"`, with `moves = {moves}`'.replace("'", '"')
            if outcome.failed:
                return outcome.report(f"{during}:")
            for place, (box, good) in enumerate(zip(boxes, wanted, strict=True), 1):
                if _beads([box]) != _beads([good]):
                    evidence = f"{during}, box {place} should end as `{words.value(good)}`, not `{words.value(box)}`."
                    other = Slip(None, "the wrong beads are left", nudge)
                    slip = next((slip for slip in slips if agree(slip.looks_like, rule)), other)
                    return replace(slip.report(evidence), printed=outcome.printed)
        return Report(evidence=why)

    return judge


def _take_bead(function):
    for box, wanted in ((["red", "blue", "red"], ["blue", "red"]), (["blue"], ["blue"])):
        call(function, box, "red")
        if _beads([box]) != _beads([wanted]):
            nudge = "If the bead is in the box, take it out once, with `.remove`."
            return Report("wrong-value", "the wrong beads are left", nudge=nudge)
    return Report(evidence="It takes out one bead, if the bead is there.")


_NO_BEAD_GOES = Slip(_rule(_take, _ALL), "no box ever changes", 'A `"loss"` must cost a bead.')

question(
    "back_18_lost",
    "Every move from a position leaves the other player in a won position. What is that position?",
    {
        "Won": "A won position needs one move that leaves the other player in a lost position.",
        "Lost": "The player has no good move, so the mistake came earlier.",
    },
    "Lost",
    taught=(1, "Won and lost numbers"),
)

core(
    "beads_in_a_box",
    answer(
        3,
        "The pawn on 1 can capture on 5. The pawn on 3 can capture on 5, or step to 6.",
        "Count O's legal moves. One pawn may have a step and a capture.",
        Slip(4, "O has fewer moves than that", "A pawn cannot capture straight ahead."),
    ),
    hints=[
        "Take one O at a time. Is the square just below it empty? Then it can step there.",
        "Is there an X one step diagonally below it? Then it can capture. Add up the moves of both pawns.",
    ],
    fresh=fresh_pawns,
)

core(
    "bead_that_stays",
    answer(
        (3, 5),
        "Then both of X's pawns are blocked, so X has no move, and O wins. That bead never loses.",
        "Write one of O's legal moves as two squares: `(from, to)`.",
        Slip((1, 5), "that bead can lose", "X then steps from 4 to 1, and wins."),
        Slip((3, 6), "that bead can lose", "X then steps from 5 to 2, and wins."),
        Slip((1, 4), "that is not a move", "A pawn cannot capture straight ahead."),
    ),
    hints=[
        "Try each of O's moves. After which of them can X reach the top row at once?",
        "The X on 5 must be captured. But the X on 4 must stay blocked, too.",
    ],
)

core(
    "reward_bug",
    bug_hunt(
        _learning_rule(
            _rule(list.append, _ALL, "win"),
            "Your code changes the machine's own lists, so the boxes grow.",
            "After a win, each box gets one more of its own bead. After any other result, nothing changes.",
            Slip(_rule(list.append, _ALL), "no box ever changes", "After a win, the list that is in `moves` must get longer."),
        ),
        "code:c9cf6d1f15",
    ),
    hints=[
        "`box + [bead]` makes a new, longer list. Does the machine's own list get any longer?",
        "Which method changes a list by putting one more item at its end? It needs no `=`.",
    ],
    explanation="`box + [bead]` made a new list, which the machine never saw. `.append` changes the list that the machine has.",
)  # fmt: skip

core(
    "punish_rule",
    _learning_rule(
        _rule(_take, _LAST, "loss"),
        "After a loss, the last bead goes. The earlier moves may have been good, so they stay.",
        "After a loss, take the last move's bead out of the last move's box.",
        _NO_BEAD_GOES,
        Slip(_rule(_take, _ALL, "loss"), "every move is punished", "Use only the last pair."),
        Slip(_rule(_take, _LAST, *_RESULTS), "a bead goes after every game", _ONLY_A_LOSS),
    ),
    hints=[
        "Which `result` matters? Which item of `moves` matters? What must happen to its box?",
        "`moves[-1]` is the last item of the list. It is a pair, so `box, bead = moves[-1]` gives you its two parts.",
        'If `result == "loss"`, give that box and that bead to `take_bead`.',
    ],
    explanation="The last move let the other side win, so its bead goes. The earlier moves may have been good ones.",
)

question(
    "reward_or_punish",
    "One machine adds beads after a win. The other takes a bead away after a loss. Each plays 300 games of Hexapawn. Which loses fewer?",
    {
        "The one that adds beads": "Good moves become more likely, but every bad bead is still in its box.",
        "The one that takes beads": "When a bad bead is gone, the machine cannot pick it again.",
        "They are about the same": "Both learn. But only one of them ever takes a bad bead out of its box.",
    },
    "The one that takes beads",
)

unaided(
    "go_back_rule",
    _learning_rule(
        _go_back,
        "It goes back through the empty boxes, and stops at the first that still has a bead.",
        "Look at that game. Which of its moves are sure to be bad, and which may be good?",
        _NO_BEAD_GOES,
        Slip(_rule(_take, _LAST, "loss"), "only the last box ever changes", "A box is now empty, but the machine can still go there."),
        Slip(_rule(_take, _ALL, "loss"), "every move is punished", "An early move may have been a good one."),
        Slip(lambda moves, result: _go_back(moves[-2:], result), "it goes back only once", "One game can leave any number of boxes empty."),
        Slip(lambda moves, result: _go_back(moves, "loss"), "a bead goes after every game", _ONLY_A_LOSS),
    ),
    hints=[
        "When a box becomes empty, the move before it was bad too. Follow the second game in the table. At which box do you start, and why do you stop?",
        "Keep a variable for your place in `moves`. The last place is `len(moves) - 1`, and the first is 0.",
        "Use `while place >= 0:`. Take the bead at that place. If its box still has a bead, `return`. If not, make the place 1 smaller.",
    ],
    explanation="A position with an empty box is lost, so the move that led there was a mistake too. A box that still has a bead may have a good move.",
    forbidden=[_go_back],
)  # fmt: skip

question(
    "learn_or_solve",
    "Some matchboxes have played a random player for 200 games, and won the last 110. Minimax has never trained. Each plays as O. Which is harder to beat?",
    {
        "The matchboxes": "Those wins were against a random player. They do not show that every bad bead has gone.",
        "Minimax": "It looks at every reply. The boxes know only what has happened to them.",
        "Nobody can beat either": "That is true of minimax. But many wins do not show that every bad bead has gone.",
    },
    "Minimax",
)

question(
    "perfect_teacher",
    "The machine learnt to beat minimax every time. Why does the new player beat it so quickly?",
    {
        "It never met that first move": "Minimax always starts with the same move, so the machine has no box for any other start.",
        "It learnt a bad move": "This game used none of its boxes. Minimax always starts with the same move, and the new player did not.",
        "It needs more games against minimax": "Minimax always starts with the same move, so more games would show it nothing new.",
    },
    "It never met that first move",
)

core("take_bead", _take_bead, retired=True)
