"""The exercises and questions of lesson 18."""

import re
from collections import Counter
from dataclasses import replace

from gamelib import matchbox_player
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    exercise,
    needs_function,
    question,
    words,
)

from .closer_look import CloserLook, unmended_helper

_go_back = matchbox_player().rule

_ONE = [(["red", "blue"], "red")]
_TWO = [(["red", "blue"], "blue"), (["green", "pink"], "green")]
_THREE = [*_TWO, (["red", "pink", "gold"], "pink")]
_TWINS = [(["red", "blue"], "red"), (["red", "red", "blue"], "red")]
_LAST_BEAD = [(["red", "blue"], "blue"), (["green"], "green")]
_EMPTY = [(["red", "blue"], "blue"), ([], "green")]
_REAL = [([(1, 4), (2, 5), (2, 6)], (2, 5)), ([(1, 4), (1, 5)], (1, 5))]
_GAMES = [_ONE, _TWO, _THREE, _TWINS, _LAST_BEAD, _EMPTY, _REAL]
_CHAINS = [
    [(["red"], "red")],
    [*_TWO, (["gold"], "gold")],
    [*_LAST_BEAD, (["gold"], "gold")],
    [(["red"], "red"), (["green"], "green")],
    [(["red"], "red"), (["green", "pink"], "green")],
    [*_TWO, (["red"], "red"), (["gold"], "gold"), (["pink"], "pink")],
]


def _written(value):
    return f"`{words.value(value)}`"


def _same(box, wanted):
    """The order of the beads in a box does not matter."""
    return Counter(map(repr, box)) == Counter(map(repr, wanted))


def _take(box, bead):
    if bead in box:
        box.remove(bead)


def _take_bead(function):
    needs_function(function, "box", "bead")
    for before, bead in [
        (["red", "blue"], "red"),
        (["red", "blue", "green"], "blue"),
        (["blue"], "red"),
        ([], "red"),
        (["red"], "red"),
        (["red", "red", "red", "blue"], "red"),
        ([(1, 4), (2, 5)], (2, 5)),
    ]:
        box, wanted = list(before), list(before)
        _take(wanted, bead)
        during = f"With the box {_written(before)} and the bead {_written(bead)}:"
        outcome = attempt(function, box, bead)
        if outcome.failed:
            return outcome.report(during)
        if not _same(box, wanted):
            label, nudge = "the wrong beads are left", "Take out just one bead, the one given."
            if box == before:
                label = "the bead is still in the box"
                nudge = "With this box and bead, does your code reach a line that takes the bead out of `box` itself, as `.remove` does?"
            elif bead not in before:
                nudge = "That bead is not in the box, so the box should stay as it is."
            evidence = f"{during} the box should end as {_written(wanted)}, not {_written(box)}."
            return Report("wrong-value", label, evidence, nudge, printed=outcome.printed)
    return Report(evidence="It takes out one bead, and does nothing if the bead is not there.")


def _fresh(moves):
    """Moves to hand to a rule, and their boxes, in case the rule changes the list of moves."""
    boxes = [list(box) for box, _ in moves]
    return [(box, bead) for box, (_, bead) in zip(boxes, moves, strict=True)], boxes


def _after(rule, moves, result):
    handed, boxes = _fresh(moves)
    rule(handed, result)
    return boxes


def _learning_rule(right, games, results, why, nudge, *slips):
    """The judge of a rule, by what it leaves in the boxes. A slip must fit in every game."""
    cases = [(moves, result) for result in results for moves in games]

    def diagnosis(left):
        for slip in slips if len(left) == len(cases) else ():
            theirs = (_after(slip.looks_like, *case) for case in cases)
            if all(all(map(_same, *pair)) for pair in zip(left, theirs, strict=True)):
                return slip.label, slip.nudge
        return "the wrong beads are left", nudge

    def judge(rule):
        needs_function(rule, "moves", "result")
        left, outcomes = [], []
        for moves, result in cases:
            handed, boxes = _fresh(moves)
            outcomes.append(attempt(rule, handed, result))
            if outcomes[-1].failed:
                break
            left.append(boxes)
        for number, ((moves, result), outcome) in enumerate(zip(cases, outcomes, strict=False)):
            listed = repr(moves).replace("'", '"')
            during = f'After a `"{result}"` in {words.count(len(moves), "move")}, with `moves = {listed}`:'
            if outcome.failed:
                return outcome.report(during)
            ends = zip(left[number], _after(right, moves, result), strict=True)
            faults = [
                f"The box of move {place} should end as {_written(wanted)}, not {_written(box)}."
                for place, (box, wanted) in enumerate(ends, 1)
                if not _same(box, wanted)
            ]
            if faults:
                label, advice = diagnosis(left)
                evidence = "\n".join([during, *faults])
                return Report("wrong-value", label, evidence, advice, printed=outcome.printed)
        return Report(evidence=why)

    return judge


def _rule(change, which, *results):
    """A rule that makes one change to a slice of the moves, after these results."""

    def rule(moves, result):
        for box, bead in moves[which] if result in results else ():
            change(box, bead)

    return rule


def _two_at_most(moves, result):
    _go_back(moves[-2:], result)


_ALL, _FIRST, _LAST = slice(None), slice(1), slice(-1, None)
_WIN_FIRST, _LOSS_FIRST = ("win", "loss", "draw"), ("loss", "win", "draw")
_NO_BEAD_GOES = Slip(
    _rule(_take, _ALL),
    "no box ever changes",
    'After a `"loss"`, a bead must go from the very box that is in `moves`. Follow your code with this game: does it reach a line that does that?',
)


def _why_no_bead_goes(rule, report):
    """Tries the rule, to tell apart the ways of leaving every box as it was."""
    if report.label != _NO_BEAD_GOES.label:
        return None
    if nudge := unmended_helper(rule, "take_bead", _take_bead, 3):
        return replace(report, nudge=nudge)
    for word in ("lose", "lost", "Loss", "LOSS"):
        handed, boxes = _fresh(_TWO)
        attempt(rule, handed, word)
        if boxes != _fresh(_TWO)[1]:
            nudge = f'It takes a bead after `"{word}"`, but the machine says `"loss"`.'
            return replace(report, nudge=nudge)
    handed, _ = _fresh(_TWO)
    attempt(rule, handed, "loss")
    if len(handed) < len(_TWO):
        nudge = "It takes a whole pair out of the list of moves. The box is inside that pair, and so is the bead to take out of it."
        return replace(report, nudge=nudge)
    return None


exercise(
    "beads_in_a_box",
    answer(
        3,
        "The pawn on 1 can capture on 5. The pawn on 3 can capture on 5, or step to 6.",
        "Count O's legal moves. A pawn steps down to an empty square, or captures an X one step diagonally down.",
        Slip(1, "O has more moves than that", "Count the captures as well as the steps."),
        Slip(
            2,
            "O has more moves than that",
            "There is a bead for each move, and one pawn may have several. Look for captures too.",
        ),
        Slip(
            4,
            "O has fewer moves than that",
            "A pawn cannot capture straight ahead, so 1 to 4 is not a move.",
        ),
    ),
    hints=[
        "Take one O at a time. Is the square just below it empty? Then it can step there.",
        "Is there an X one step diagonally below it? Then it can capture. Add up the moves of both pawns.",
    ],
)

_stays = answer(
    (3, 5),
    "Then both of X's pawns are blocked, so X has no move, and O wins. That bead never loses.",
    "Choose one of O's legal moves, from the square of an O to the square where it lands.",
    Slip((1, 5), "that bead can lose", "Square 1 is then empty, so X steps from 4 to 1, and wins."),
    Slip((3, 6), "that bead can lose", "X then steps from 5 to 2, and wins."),
    Slip((1, 4), "that is not a move", "A pawn cannot capture straight ahead, only diagonally."),
)


def _bead_that_stays(given):
    """The boxes write a move as "1 to 4", so that is an answer too."""
    return _stays(re.sub(r"\s*to\s*", ", ", given) if isinstance(given, str) else given)


_bead_that_stays.slips, _bead_that_stays.why = _stays.slips, _stays.why

exercise(
    "bead_that_stays",
    _bead_that_stays,
    hints=[
        "X wins by reaching the top row. Which X can do that on its next move, unless O stops it?",
        "The X on 5 must be captured. But the X on 4 must stay blocked, too.",
    ],
)

exercise(
    "take_bead",
    _take_bead,
    hints=[
        '`"fig" in fruit` is `True` if the list `fruit` holds `"fig"`. Ask the same about `bead` and `box`.',
        "Under the `if`, use `.remove` on the box, with the bead in its brackets. It needs no `=`.",
    ],
    explanation="`.remove` changes the list itself, so there is nothing to return. Do not put `box =` in front: `.remove` gives back `None`, so `box` would become `None`. The `if` saves it from an error when the bead is not there.",
)

exercise(
    "reward_bug",
    bug_hunt(
        _learning_rule(
            _rule(list.append, _ALL, "win"),
            _GAMES,
            _WIN_FIRST,
            "`box + [bead]` made a new list, which the machine never saw. Your code changes the machine's own list, as `.append` does.",
            "After a win, each box gains one more of its own drawn bead. After any other result, nothing changes.",
            Slip(
                _rule(list.append, _ALL),
                "no box ever changes",
                'After a `"win"`, each box must gain its bead. Follow your code with this game: does it reach a line that changes the box itself? Making a new list, or returning one, does not count.',
            ),
            Slip(
                _rule(lambda box, bead: box.append([bead]), _ALL, "win"),
                "the box gains a list, not a bead",
                "Square brackets round a bead make a little list, and that whole list went into the box. It should gain just the bead.",
            ),
            Slip(
                _rule(list.extend, _ALL, "win"),
                "the bead is added in pieces",
                "Add the bead as one item, with `.append`.",
            ),
            Slip(
                _rule(list.append, _LAST, "win"),
                "only the last move is rewarded",
                "Every box in `moves` should gain a bead. Does the line that adds one run for each move, and with that move's box?",
            ),
            Slip(
                _rule(list.append, _FIRST, "win"),
                "only the first move is rewarded",
                "Every box in `moves` should gain a bead, so the rule must not finish until it has been through them all.",
            ),
            Slip(
                _rule(list.append, _ALL, *_WIN_FIRST),
                "every game is rewarded",
                'Add beads only when `result` is `"win"`.',
            ),
        ),
        "code:c9cf6d1f15",
    ),
    hints=[
        "`box + [bead]` makes a new, longer list. Does the machine's own list get any longer?",
        "`.remove` changes a list itself, by taking an item out. What changes a list by putting an item in?",
    ],
    explanation="`box + [bead]` made a new list, which the machine never saw. `.append` changes the list that the machine holds. Do not put `box =` in front: `.append` gives back `None`, so `box` would become `None`.",
)

exercise(
    "punish_rule",
    CloserLook(
        _learning_rule(
            _rule(_take, _LAST, "loss"),
            _GAMES,
            _LOSS_FIRST,
            "After a loss, the last bead goes. The earlier moves may have been good, so they stay.",
            "After a loss, take the last move's bead out of the last move's box. Change nothing else.",
            _NO_BEAD_GOES,
            Slip(
                _rule(_take, _ALL, "loss"),
                "every move is punished",
                "The earlier moves may have been good ones. Use only the last pair in `moves`.",
            ),
            Slip(
                _rule(_take, _FIRST, "loss"),
                "the first move is punished",
                "This rule punishes the last move. Its pair is `moves[-1]`.",
            ),
            Slip(
                _rule(_take, _LAST, *_LOSS_FIRST),
                "a bead goes after every game",
                'Take it only when `result` is `"loss"`.',
            ),
            Slip(
                _rule(_take, _LAST, "loss", "draw"),
                "a draw is punished too",
                'Take a bead only when `result` is `"loss"`.',
            ),
            Slip(
                _go_back,
                "it goes back when a box is empty",
                "That is a good idea, and it is this lesson's stretch. Here, change only the last box.",
            ),
        ),
        _why_no_bead_goes,
    ),
    hints=[
        'Only a loss matters, so first ask whether `result == "loss"`.',
        "You need no loop. Put two names on the left of an `=`, with a comma between them, and `moves[-1]` on the right.",
        "Hand that box and that bead to `take_bead`.",
    ],
    explanation="The last move let the other side win, so its bead goes. The earlier moves may have been good ones.",
)

question(
    "reward_or_punish",
    "One machine adds beads after a win. The other takes a bead away after a loss. Each plays 300 games of Hexapawn. Which loses fewer?",
    {
        "The one that is rewarded": "Rewards make good moves likelier, but every bad bead is still in its box.",
        "The one that is punished": "It gets rid of a bad bead for good. Rewards make good moves likelier, but leave every bad bead in its box.",
        "They are about the same": "Both learn. But rewards leave every bad bead in its box, while punishment gets rid of one for good.",
    },
    "The one that is punished",
)

question(
    "learn_or_solve",
    "Some matchboxes have played a random player for 200 games, and won the last 110 in a row. Minimax has never practised. Each plays as O. Which is harder to beat?",
    {
        "The matchboxes": "Those wins were against a random player. They do not show that every bad bead has gone.",
        "Minimax": "It has looked at every reply. The boxes know only what has happened to them.",
        "Neither can be beaten": "That is true of minimax. But a run of wins does not show that every bad bead has gone.",
    },
    "Minimax",
)

exercise(
    "go_back_rule",
    CloserLook(
        _learning_rule(
            _go_back,
            _GAMES + _CHAINS,
            _LOSS_FIRST,
            "It goes back through the empty boxes, and stops at the first that still has a bead.",
            "After a loss, start at the last move, and take its bead. Go back one move only if that box is now empty.",
            _NO_BEAD_GOES,
            Slip(
                _rule(_take, _LAST, "loss"),
                "it never goes back",
                "When the last box ends up empty, the move before must lose its bead too.",
            ),
            Slip(
                _rule(_take, _ALL, "loss"),
                "every move is punished",
                "Work from the last move, and stop as soon as a box still has a bead in it.",
            ),
            Slip(
                _two_at_most,
                "it goes back only once",
                "The box before may end up empty too. It must keep going back, for as many moves as it takes.",
            ),
            Slip(
                lambda moves, result: _go_back(moves[::-1], result),
                "it starts from the first move",
                "Start from the last move, and work backwards.",
            ),
            Slip(
                lambda moves, result: _go_back(moves, "loss"),
                "a bead goes after every game",
                'Take beads only when `result` is `"loss"`.',
            ),
        ),
        _why_no_bead_goes,
    ),
    stretch=True,
    hints=[
        "Keep a variable for your place in `moves`. The last place is `len(moves) - 1`, and the first is 0.",
        "Use `while`. Take the bead at that place. If its box still has a bead, `return`. If not, make the place 1 smaller.",
    ],
    explanation="A position with an empty box is lost, so the move that led there was a mistake too. The first box with a bead left still has hope.",
    forbidden=[_go_back],
)

question(
    "perfect_teacher",
    "The machine learnt to beat minimax every time. Why does the challenger beat it so quickly?",
    {
        "It never met that opening": "Minimax plays the same move every time it meets a position, so the machine met only a few. It has no box for the challenger's opening.",
        "It learnt a bad move": "This game used none of its boxes. Minimax always opens the same way, and the challenger opened differently.",
        "It needs more games against minimax": "Minimax always opens the same way, so more games would never show it the challenger's opening.",
    },
    "It never met that opening",
)
