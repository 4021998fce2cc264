"""The exercises and questions of lesson 05."""

import math
from dataclasses import replace

from gamelib import AGENT, OPPONENT, HalvingGame, TicTacToe, TreeGame
from gamelib.exercises import (
    SOLVERS,
    Slip,
    answer,
    bug_hunt,
    examples,
    exercise,
    is_number,
    question,
)

from .closer_look import CloserLook, beyond_the_slips, on_error
from .models import children, from_the_start


def _small_games():
    """Games from their start, and then from part of the way through."""
    games = [HalvingGame(n) for n in (1, 2, 3, 0, 4, 6)]
    games += [TicTacToe("XOX.O.OX."), TicTacToe("XXOOOX...")]
    trees = ([1, -2], [0, [1, 2, -3]], [[-1], [[0, 5], 2]], [[[4, 0.5], 7], 3])
    games += [TreeGame(tree) for tree in trees]
    later = [(HalvingGame(4), state) for state in ((AGENT, 2), (AGENT, 1), (OPPONENT, 3))]
    later.append((TicTacToe("XOX.O.OX."), (OPPONENT, "XOXXO.OX.")))
    return [(game, game.start_state()) for game in games] + later


def _walk(game, state, depth=0, moves=slice(None)):
    yield state, depth
    for action in game.actions(state)[moves]:
        yield from _walk(game, game.succ(state, action), depth + 1, moves)


def _ends(game, state, moves=slice(None)):
    """The score and the length of every game from here."""
    ends = [(each, depth) for each, depth in _walk(game, state, 0, moves) if game.is_end(each)]
    return [(game.utility(end), depth) for end, depth in ends]


def _line_score(game, state):
    return _ends(game, state, slice(1))[0][0]


def _line_plies(game, state):
    return _ends(game, state, slice(1))[0][1]


def _games(game, state):
    return len(_ends(game, state))


def _nodes(game, state):
    return len(list(_walk(game, state)))


def _positions_by_level(game, state):
    level, total = {state}, 0
    while level:
        total += len(level)
        level = {child for each in level for child in children(game, each)}
    return total


def _positions(game, state):
    return len({each for each, _ in _walk(game, state)})


def _wins(is_win):
    return lambda game, state: sum(is_win(score) for score, _ in _ends(game, state))


_COUNTS = [19, 10, 4]
_WAYS_TO_COUNT = {
    "nodes": "Count the shapes one level at a time, with the root and the boxes.",
    "leaves": "Count only the boxes, on every level.",
    "plies": "Count the steps down the right-hand side.",
}


def _which_counts(given, report):
    """Says which counts are right, so that only the others need doing again."""
    if not isinstance(given, list | tuple) or len(given) != 3 or not all(map(is_number, given)):
        return None
    if sorted(given) == sorted(_COUNTS):
        nudge = "Give the nodes, then the leaves, and then the plies."
        return replace(report, label="the counts are in the wrong order", nudge=nudge)
    lines = [
        f"The {name} are right." if got == right else f"The {name} are not {got}. {way}"
        for (name, way), got, right in zip(_WAYS_TO_COUNT.items(), given, _COUNTS, strict=True)
    ]
    return replace(report, label="count again", nudge="\n".join(lines))


question(
    "how_many_games",
    "How many different games of tic-tac-toe can be played?",
    {
        "About 5,000": "That is about the number of different boards. Many games pass through "
        "each.",
        "About 250,000": "You will count them exactly in this lesson.",
        "Exactly 362,880": "That is 9 × 8 × 7 × ... × 1, but many games stop before the board is "
        "full.",
    },
    "About 250,000",
)

exercise(
    "read_the_tree",
    beyond_the_slips(
        answer(
            _COUNTS,
            "Each leaf ends one game, so 10 different games can be played from 4.",
            "Count every shape for the nodes, the boxes for the leaves, and the steps on the longest "
            "way down.",
            Slip([18, 10, 4], "the nodes are one short", "Count again. The root is a node too."),
            Slip([9, 10, 4], "there are more nodes than that", "A leaf is a node too."),
            Slip([19, 10, 5], "that is one ply too many", "Count the steps down, not the levels."),
            Slip([19, 10, 3], "there is a longer game", "Try subtracting 1 every time."),
        ),
        _which_counts,
    ),
    hints=[
        "Count the nodes one level at a time. The root and the leaves are nodes too.",
        "For the plies, count the steps on the way down the right-hand side.",
    ],
)

exercise(
    "first_line_score",
    CloserLook(
        examples(
            _line_score,
            _small_games,
            "At a leaf, return its utility. Anywhere else, return what your function gives for the "
            "first child, unchanged.",
            Slip(
                _line_plies,
                "it gives the number of plies, not the score",
                "At a leaf, return `game.utility(state)`. Hand that back up with nothing added.",
            ),
            Slip(
                lambda game, state: _line_score(game, state) + _line_plies(game, state),
                "the score grows by 1 for each ply",
                "Add nothing to the score from the child. If you copied `1 +`, delete it.",
            ),
            Slip(
                lambda game, state: 0,
                "the score is always 0",
                "At a leaf, the agent's score is `game.utility(state)`.",
            ),
            Slip(
                lambda game, state: _ends(game, state)[-1][0],
                "it follows the last move in the list",
                "The first move is at index 0.",
            ),
            Slip(
                lambda game, s: game.utility(s) if game.is_end(s) else children(game, s)[0],
                "it returns the child, not the child's score",
                "The child is a state. Ask `line_score` for the score from there, and return that.",
                "return-shape",
            ),
            from_the_start(_line_score),
        ),
        on_error(
            r"\] is not a legal action",
            "`game.succ` takes one move, not a list. The first in the list is `game.actions(state)[0]`.",
        ),
    ),
    hints=[
        "It has the same five lines as `count_plies`. Only the two that say `return` change.",
        "In the base case, return the agent's score. Which method in the table gives that?",
        "In the last line, call `line_score` on the child, and add nothing to it.",
    ],
    explanation="Only the leaf knows the score. Each call above it hands that score back up.",
    forbidden=SOLVERS,
)

exercise(
    "games_from_ten",
    answer(
        60,
        "The children of 10 are 5 and 9. Every game goes through one of them: 14 + 46 = 60.",
        "Which two numbers can you move to from 10? Look up the games from each, and add them.",
        Slip(61, "that is one too many", "Only the leaves are games, so add nothing for the root."),
        Slip(82, "that is the games from 8 and from 9", "Where does halving 10 take you?"),
        Slip(46, "that is only the games from 9", "The first move could also be to halve."),
        Slip(644, "that is too many", "A game takes one branch or the other, so add the counts."),
    ),
    hints=[
        "Every game from 10 begins with one of two moves. Where does each lead?",
        "Halving 10 gives 5, and subtracting gives 9. The table has the games from both: add them.",
    ],
)

exercise(
    "count_games",
    CloserLook(
        examples(
            _games,
            _small_games,
            "A leaf is one game. Any other node has the games of all its children, added up.",
            Slip(
                _nodes,
                "it counts nodes, not games",
                "A node on the way down is not a game of its own.",
            ),
            Slip(
                lambda game, state: 0,
                "the count is always 0",
                "A leaf is one whole game, so the count there should be 1.",
            ),
            Slip(
                lambda game, state: 1,
                "the count is always 1",
                "A node with two children has at least two games. The total that you return must hold every child's count.",
            ),
            Slip(
                lambda game, state: len(game.actions(state)) or 1,
                "each child counts as just one game",
                "A child may have many games below it. Ask `count_games` how many.",
            ),
            from_the_start(_games),
        ),
        on_error(
            r"for \+=?: '(int' and 'tuple|tuple' and 'int)'",
            "A state is a tuple, not a number to add. What is added for each child must be its number of games, even when it is a leaf.",
        ),
    ),
    hints=[
        "If the game is already over, how many games is that?",
        "Which function can tell you the number of games from `child`? It needs `game` too.",
        "The second gap begins `total +`, so that the earlier children are not forgotten.",
    ],
    explanation="Each leaf returns 1, and each node adds up what its children return. So the root "
    "gets the number of leaves.",
    forbidden=SOLVERS,
)

exercise(
    "longest_game",
    bug_hunt(
        examples(
            lambda game, state: max(depth for _, depth in _ends(game, state)),
            _small_games,
            "It should try every child before it returns, and count each ply just once.",
            Slip(
                lambda game, state: 2 * _line_plies(game, state),
                "it follows only the first moves, and counts each ply twice",
                "Each ply should count once, and every action must be tried.",
                "early-return",
            ),
            Slip(
                _line_plies,
                "it measures only the line of first moves",
                "It must try every action before it returns.",
                "early-return",
            ),
        ),
        "code:99026bb1c9",
    ),
    stretch=True,
    hints=[
        "How many times does the loop go round before the function returns?",
        "Compare the spaces in front of the last line with those in `count_games`.",
    ],
    explanation="The `return` was inside the loop, so it ended the call after the first child. "
    "Lined up with `for`, it waits for them all.",
    forbidden=SOLVERS,
)

exercise(
    "count_wins",
    examples(
        _wins(lambda score: score > 0),
        _small_games,
        "A leaf counts 1 if its utility is above 0, and otherwise 0. Any other node adds up the "
        "wins of its children.",
        Slip(_games, "it counts every game", "A leaf counts only if its utility is above 0."),
        Slip(_wins(lambda score: score >= 0), "draws count as wins", "A draw scores exactly 0."),
        Slip(_wins(lambda score: score != 0), "losses count as wins", "A loss scores below 0."),
        Slip(_wins(lambda score: score < 0), "it counts the losses", "A win scores above 0."),
        Slip(
            _wins(lambda score: score == math.inf),
            "only a score of +∞ counts",
            "Any score above 0 is a win here.",
        ),
        Slip(
            _wins(lambda score: score == 1),
            "only a score of exactly 1 counts",
            "Any score above 0 is a win, and infinity is above 0.",
        ),
    ),
    stretch=True,
    hints=[
        "Start from a copy of your `count_games`. Change the name in the recursive call too.",
        "Only the base case is different. A leaf counts 1 if `game.utility(state) > 0`, and "
        "otherwise 0.",
    ],
    explanation="The adding up is the same as for games. Only what a leaf is worth has changed.",
    forbidden=SOLVERS,
)

question(
    "games_or_positions",
    "X plays 1, O plays 5, X plays 9. Or X plays 9, O plays 5, X plays 1. That is...",
    {
        "One node, one position": "The moves came in another order, so they are on different "
        "branches.",
        "Two nodes, one position": "A node is a whole history. A position is only where it leads.",
        "Two nodes, two positions": "Draw both boards. Can you tell them apart?",
    },
    "Two nodes, one position",
)

exercise(
    "count_positions",
    examples(
        _positions,
        _small_games,
        "Keep each different state that you meet, the first one too, and return how many there "
        "are. Two branches can lead to one state, so they must share one record.",
        Slip(
            _nodes, "it counts nodes", "The same state can be reached in many ways. Count it once."
        ),
        Slip(
            lambda game, state: _positions(game, state) - 1,
            "the count is always one too small",
            "The state that you are given counts too.",
        ),
        Slip(
            _positions_by_level,
            "a state is counted once on each level",
            "The same state can turn up on two levels. Keep one record for the whole tree.",
        ),
        from_the_start(_positions),
    ),
    stretch=True,
    hints=[
        "Keep a list of the states that you have seen, starting with `state`. Return its `len`.",
        "A `for` loop over a list also reaches the items that are appended while it runs.",
        "For each state in the list, make its children. Append those that are `not in` it yet.",
    ],
    explanation="The list is both the record and the work still to do. Each state joins it once, "
    "and the loop ends when no new one turns up.",
    forbidden=SOLVERS,
)
