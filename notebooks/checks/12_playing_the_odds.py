"""The exercises and questions of lesson 12."""

import math
import re
from dataclasses import replace
from statistics import fmean

from gamelib import AGENT, HalvingGame, TicTacToe, draw_tree
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    examples,
    exercise,
    is_number,
    question,
    words,
)

from .closer_look import CloserLook
from .models import search_by
from .playout_cases import LOSS, WIN, Both, playout_judge, points, position, sure_points

_AVERAGE_OF = "If you use `average_of`, it must pass exercise 2 first."


def _chancy_games():
    trees = ([[2, 4]], [3, 8], [[1, 2, 6]], [[1, 2]], [[10, 0, 20], [4, 5, 6]], [[WIN, LOSS, LOSS]])
    cases = [position(tree) for tree in (*trees, [[[1, 7], 3], [0, [2, 9], 1]], [-3, -8])]
    return cases + [(game, game.start_state()) for game in (HalvingGame(6), TicTacToe("XOX.O..X."))]


def _search(opponent, agent=max):
    """A search in which each side's node is worth some function of its children's values."""
    return search_by(
        lambda player, scores: (agent if player == AGENT else opponent)(scores), points
    )


def _infinite_result(search, report):
    """A look for a search that is right on finite leaves, and fails on the first infinite ones."""
    (game, *_), got = report.case or ((None,), None)
    if getattr(game, "tree", None) != ((WIN, LOSS, LOSS),):
        return None
    if not isinstance(got, float) or math.isfinite(got):
        return None
    nudge = "Infinities cannot be averaged. A win must count as 1 and a loss as -1, which is what `points` is for. Look at what you return for a leaf."
    if math.isnan(got):
        nudge = f'`nan` means "not a number". Python gives it for ∞ plus −∞. {nudge}'
    return replace(report, label="the result is not a number of points", nudge=nudge, vague=False)


def _sure_averages():
    return [
        (*position([WIN]), 2),
        (*position([[LOSS, LOSS]]), 3),
        (*position([[WIN, WIN], [LOSS]], 1), 1),
        (*position([[WIN, WIN], [LOSS]], 2), 4),
        (*position([LOSS, WIN], 2), 30),
    ]


def _averages_fresh_playouts(function):
    """Of `count` results that are each 1 or -1, only some averages are possible."""
    game, state = position([WIN, LOSS])
    for count in (2, 3):
        possible = [(2 * wins - count) / count for wins in range(count + 1)]
        seen, during = set(), f"With `{game}` and `count = {count}`"
        for _ in range(200):
            outcome = attempt(function, game, state, count)
            if outcome.failed:
                return outcome.report(f"With `{game}`:")
            got = outcome.value
            near = {each for each in possible if is_number(got) and abs(got - each) < 1e-9}
            if not near:
                evidence = f"{during}, it returned `{words.value(got)}`."
                label = f"that cannot be the average of {count} playouts"
                nudge = "A playout here must give 1 or -1. The average is exactly `count` of those, added up and divided by `count`, with no rounding."
                return Report("wrong-value", label, evidence, nudge, draw_tree(game))
            seen |= near
        if missing := [each for each in possible if each not in seen]:
            evidence = f"{during}, it never returned {missing[0]:.2g} in 200 tries."
            nudge = "Each of the `count` results needs luck of its own: a fresh call of `playout`, with no `random.seed`. Your `playout` must pass exercise 4 too."
            label = "some averages never come up"
            return Report("wrong-value", label, evidence, nudge, draw_tree(game))
    return Report(evidence="It averages `count` separate playouts.")


def _sure_choices():
    return [
        position([LOSS, WIN]),
        position([WIN, LOSS]),
        position([[WIN, LOSS]], 1),
        position([[LOSS, WIN]], 1),
        position([LOSS, LOSS, LOSS, WIN, LOSS]),
        position([[LOSS, LOSS], [WIN, WIN], [0, 0]]),
        position([[WIN, WIN], [WIN, WIN, LOSS]], 2),
        position([[[LOSS, [WIN, WIN], LOSS]], LOSS], 1, 1),
    ]


def _chooser(side):
    """A bot for the sure choices, which wants the points high for side(the player to move)."""

    def bot(game, state):
        sign = side(game.player(state))
        return max(game.actions(state), key=lambda a: sign * sure_points(game, game.succ(state, a)))

    return bot


def _plays_the_odds(bot):
    lost = ("no-action", "it has no move when every move loses", "Even a lost bot must move.")
    draw = (
        "wrong-action",
        "it does not choose a draw over a loss",
        "A draw is 0 points and a loss is -1, so the draw must score higher. Print each move's score. Your `playout` must pass exercise 4 too.",
    )
    odds = (
        "wrong-action",
        "it misses the move with the better odds",
        "Each action needs the average of 50 playouts, as a few are mostly luck. Your `playout` and `playout_average` must pass their own checks too.",
    )
    cases = [([LOSS, LOSS], [1, 2], lost), ([LOSS, 0, LOSS], [2], draw)]
    for _ in range(15):
        cases.append(([[WIN, LOSS, LOSS, LOSS], [WIN, WIN, WIN, LOSS]], [2], odds))
        cases.append(([[WIN, WIN, WIN, LOSS], [WIN, LOSS, LOSS, LOSS]], [1], odds))
    for tree, right, (mistake, label, nudge) in cases:
        game, state = position(tree)
        outcome = attempt(bot, game, state)
        if outcome.failed:
            return outcome.report(f"With `{game}`:")
        if outcome.value not in right:
            wanted = " or ".join(map(str, right))
            evidence = (
                f"With `{game}`: expected move {wanted}, but got `{words.value(outcome.value)}`."
            )
            return Report(mistake, label, evidence, nudge, draw_tree(game))
    return Report(evidence="It picks the move whose playouts go best for the player to move.")


def _about_the_bot(bot, report):
    """Says that the numbers in a reply are moves."""
    evidence = re.sub(r", `state = \(OPPONENT, [^`]*`", ", on the opponent's turn", report.evidence)
    report.evidence = re.sub(
        r"expected `(\d)`, but got `(\d)`", r"the best move is \1, but it chose move \2", evidence
    )
    return report


question(
    "careless",
    "The opponent picks a box at random, and you will play many times. Which move earns most?",
    {
        "Move 1": "It wins 100 half of the time, so it averages 50. Minimax sees only the 0.",
        "Move 2": "That is minimax's choice, and it averages 1.5. But this opponent is not trying to hurt you.",
    },
    "Move 1",
)

exercise(
    "average",
    answer(
        10,
        "The first branch averages 10 and the second 5. Minimax would settle for 4.",
        "Average each of the opponent's branches, then let the agent pick the highest.",
        Slip(4, "that is the minimax value", "This opponent picks at random, not the lowest."),
        Slip(7.5, "that is the average of all six leaves", "The agent still chooses its branch."),
        Slip(20, "that is the luckiest leaf", "After move 1, it comes up only one time in three."),
        Slip(30, "that is the total of the first branch", "Divide by the number of leaves in it."),
        Slip(5, "that is the average of the second branch", "Can the agent do better?"),
        Slip(1, "that is the best move", "Give what the move is worth on average."),
    ),
    hints=[
        "For each of the opponent's two nodes, add its leaves and divide by 3.",
        "The agent takes the higher of the two averages.",
    ],
)

exercise(
    "average_of",
    examples(
        lambda numbers: fmean(numbers),
        [[2, 4], [1, 2, 6], [1, 2], [7], [1, -1, -1, -1]],
        "An average is the total, divided by how many numbers there are.",
        Slip(
            lambda numbers: sum(numbers),
            "that is the total",
            "Divide it by how many there are.",
        ),
        Slip(
            lambda numbers: sum(numbers) / 2,
            "it is always half the total",
            "A list can have any length. `len` tells you how many numbers it has.",
        ),
        Slip(
            lambda numbers: sum(numbers) / 3,
            "it is always a third of the total",
            "A list can have any length. `len` tells you how many numbers it has.",
        ),
        Slip(
            lambda numbers: sum(numbers) // len(numbers),
            "the fraction is lost",
            "`/` keeps the fraction, and `//` rounds down.",
        ),
    ),
    hints=[
        "You need two things: the total of the numbers, and how many there are.",
        "`sum(numbers)` is the total. `len` tells you how many.",
    ],
    explanation="The total is shared equally between however many numbers there are.",
)

exercise(
    "expectimax",
    examples(
        _search(fmean),
        _chancy_games,
        "The agent's node is worth the highest of the scores. The opponent's is worth their average.",
        Slip(
            _search(min), "that is minimax", "This opponent picks at random, so take the average."
        ),
        Slip(
            _search(sum),
            "the opponent's node gets the total",
            f"It is worth the average. {_AVERAGE_OF}",
        ),
        Slip(_search(max), "the opponent's node gets the highest", "It is worth the average."),
        Slip(
            _search(fmean, fmean),
            "the agent's moves are averaged too",
            "The agent chooses the highest.",
        ),
        Slip(
            _search(max, fmean),
            "the two sides are swapped",
            "The agent chooses, and the opponent is random.",
        ),
        Slip(
            _search(lambda s: sum(s) / 2),
            "the opponent's node gets half the total",
            f"A node may have any number of moves. {_AVERAGE_OF}",
        ),
        Slip(
            _search(lambda s: sum(s) / 3),
            "the opponent's node gets a third of the total",
            f"A node may have any number of moves. {_AVERAGE_OF}",
        ),
        Slip(
            _search(lambda s: sum(s) // len(s)),
            "the fraction is lost",
            f"`/` keeps the fraction, and `//` rounds down. {_AVERAGE_OF}",
        ),
    ),
    hints=[
        "The first gap is for the agent, who chooses. The second is for the opponent, who picks at random.",
        "`max` gives the highest number in a list. You wrote a function for the other gap in Exercise 2.",
    ],
    explanation="It is minimax with one change: the opponent's node takes the average, not the lowest.",
    forbidden=SOLVERS,
)

exercise(
    "playout_bug",
    bug_hunt(
        playout_judge(
            "It should play to the end, and return 1 for a win, -1 for a loss, or 0 for a draw."
        ),
        "code:ee1854a7a8",
    ),
    hints=[
        "A game has three possible results. How many different numbers can `playout` return?",
        "A draw has a utility of 0. Add an `if` for it, above the last `return`.",
    ],
    explanation="Not winning is not the same as losing. A draw needs its own answer, 0.",
    forbidden=SOLVERS,
)

exercise(
    "playout_average",
    Both(
        examples(
            lambda game, state, count: sure_points(game, state),
            _sure_averages,
            "It should return the average of `count` playouts, each starting from `state`.",
            Slip(
                lambda game, state, count: sure_points(game, state) / count,
                "the average is too near to 0",
                "Every playout here gives the same points, so the average should be those points too. Print your total just before the `return`. It should be all `count` results, added up.",
            ),
            Slip(
                lambda game, state, count: 0,
                "the average is always 0",
                "Every playout's points must be added up, and then divided by `count`. Print your total just before you divide.",
            ),
        ),
        _averages_fresh_playouts,
    ),
    hints=[
        "`playout` needs a game and a state. It returns the points from one random game.",
        "The gap begins `total +`, so that the earlier playouts are not forgotten.",
    ],
    explanation="Each call of `playout` rolls new dice, so good and bad luck even out in the average.",
    forbidden=SOLVERS,
)

question(
    "playout_column",
    "After which first move will X do best in random games of Connect Four?",
    {
        "An edge column": "Few lines of four pass through a corner of the board.",
        "The middle column": "More lines of four pass through it, so even random moves finish more of them.",
        "They are all alike": "The later moves are random, but the first piece stays where it is.",
    },
    "The middle column",
)

exercise(
    "by_playouts",
    CloserLook(
        Both(
            examples(
                _chooser(lambda player: player),
                _sure_choices,
                "Score each move by the average of 50 playouts from the state after it. The agent wants the highest average, and the opponent the lowest.",
                Slip(
                    _chooser(lambda player: 1),
                    "it always plays for the agent",
                    "The opponent wants the points low. Multiplying the average by the player to move, 1 or -1, suits both sides.",
                    "wrong-action",
                ),
                Slip(
                    _chooser(lambda player: -1),
                    "it always plays for the opponent",
                    "The agent wants the points high. Multiplying the average by the player to move, 1 or -1, suits both sides.",
                    "wrong-action",
                ),
                Slip(
                    _chooser(lambda player: -player),
                    "it picks the worst move",
                    "A higher `score` must mean a better move for the player to move at `state`. Print each score. A sure win for that player should get 1.",
                    "wrong-action",
                ),
                Slip(
                    lambda game, state: game.actions(state)[-1],
                    "it always picks the last move",
                    "The best move can be anywhere in the list. Print each `score` and `best_score`. A score must say how well the playouts go after that move.",
                    "wrong-action",
                ),
            ),
            _plays_the_odds,
        ),
        _about_the_bot,
    ),
    hints=[
        "`playout_average` needs three things: the game, the state to start from, and the number of playouts, which is 50.",
        "`playout_average(game, child, 50)` says how good `child` is for the agent. Python multiplies with `*`.",
    ],
    explanation="Multiplying by `player` turns the agent's points into the mover's, so one comparison serves both sides.",
    forbidden=SOLVERS,
)

question(
    "playout_bait",
    "Which move will your bot choose?",
    {
        "Move 1": "Its playouts average about 0.5 points, which beats 0. But a careful opponent finds the one deadly reply every time.",
        "Move 2": "That is minimax's choice, a sure draw. But random replies to move 1 usually let the agent win.",
    },
    "Move 1",
)

exercise(
    "half_awake",
    CloserLook(
        examples(
            _search(lambda scores: (min(scores) + fmean(scores)) / 2),
            _chancy_games,
            "The agent takes the highest value. The opponent's node is worth halfway between the lowest value and the average. Work that out exactly, with no `random`. An ending is worth its points.",
            Slip(
                _search(lambda scores: min(scores) + fmean(scores) / 2),
                "the average is halved, but the lowest value is not",
                "Halfway between two numbers is their sum, in brackets, divided by 2.",
            ),
            Slip(
                _search(min), "that is minimax", "Half of the time, this opponent picks at random."
            ),
            Slip(
                _search(fmean),
                "that is expectimax",
                "Half of the time, this opponent picks the lowest.",
            ),
        ),
        _infinite_result,
    ),
    stretch=True,
    hints=[
        "It has the same shape as `my_expectimax`, and calls itself. Only the opponent's turn changes.",
        "Toss no coins. Work out what heads is worth and what tails is worth, and average the two.",
    ],
    explanation="Heads and tails are equally likely, so the opponent's node is worth the average of the two.",
    forbidden=SOLVERS,
)
