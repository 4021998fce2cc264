"""The exercises and questions of lesson 06."""

from dataclasses import replace

from gamelib import TreeGame, draw_tree, minimax
from gamelib.exercises import Report, Slip, answer, call, exercise, question, words

from .closer_look import CloserLook


def _leaves(tree):
    return [x for branch in tree for x in _leaves(branch)] if isinstance(tree, tuple) else [tree]


def _trap_tree(tree):
    game = call(TreeGame, tree)
    branches = game.tree if isinstance(game.tree, tuple) else ()
    if len(branches) != 2 or len(_leaves(game.tree)) > 20:
        nudge = "Start from the shape `[[a, b], [c, d]]`, with numbers for the letters."
        return Report(
            "wrong-value", "it needs two moves at the root, and up to 20 leaves", "", nudge
        )
    left, right = (minimax(game, game.succ(game.start_state(), move)).value for move in (1, 2))
    evidence = f"Move 1 is worth {words.score(left)} and move 2 is worth {words.score(right)}."
    picture = draw_tree(game, values=True)
    if max(_leaves(branches[0])) <= max(_leaves(branches[1])):
        nudge = "Put a leaf under move 1 that is bigger than all those under move 2."
        return Report("wrong-value", "move 1 has no bait", evidence, nudge, picture)
    if left >= right:
        nudge = "Give the opponent a way to make move 1 worth less than move 2."
        return Report("wrong-value", "move 2 is not better", evidence, nudge, picture)
    return Report(evidence=f"{evidence} A greedy player falls right into it.", picture=picture)


_BEST_LINE = [2, 1, 2]
_TURNS = [
    ("first", "The agent starts. Which child of the root has the higher value?"),
    (
        "second",
        "Your first move is right. Then the opponent goes to the child with the lower value.",
    ),
    ("third", "Your first two moves are right. Then the agent takes the higher leaf."),
]


def _first_wrong_move(given, report):
    if not isinstance(given, list | tuple) or len(given) != 3:
        return None
    if not all(type(move) in (int, float) and move in (1, 2) for move in given):
        nudge = "Write 1 for left and 2 for right, with no quotes. List the moves, not the values."
        return replace(report, label="each move must be 1 or 2", nudge=nudge)
    place, nudge = next(
        turn for turn, a, b in zip(_TURNS, given, _BEST_LINE, strict=True) if a != b
    )
    return replace(report, label=f"the {place} move is not the best", nudge=nudge)


def _square_that_fails(given, report):
    """Names one empty square in the list that does not force a win."""
    if not isinstance(given, list | tuple | set):
        return None
    square = next((each for each in given if type(each) is int and each in (3, 6, 8)), None)
    if square is None:
        return None
    nudge = f"Put X on square {square}, and find the reply that saves O. Test each square in your list in that way."
    return replace(report, label=f"square {square} does not make sure of a win", nudge=nudge)


question(
    "biggest_leaf",
    "You are the agent, and want the highest score. Which move do you make?",
    {
        "Move 1": "The worst that can happen there is 3. In the others it is 2.",
        "Move 2": "The opponent picks next, and will give you the 2.",
        "Move 3": "The 14 is tempting, but the opponent picks next, and will give you the 2.",
    },
    "Move 1",
)

exercise(
    "root_value",
    answer(
        5,
        "The lowest row of MAX nodes is 8, 4, 5, 9. The MIN nodes are 4 and 5.",
        "Start just above the leaves, and go up one level at a time: MAX, MIN, MAX.",
        Slip(
            9,
            "that is the biggest leaf",
            "The opponent gets a turn in the middle. Those two nodes take their lowest child.",
        ),
        Slip(4, "that is the value of the left move", "The root takes the higher of its children."),
        Slip(
            8,
            "the opponent can avoid that leaf",
            "The node above 8 and 2 is worth 8. But its parent is MIN, and has a lower child.",
        ),
        Slip(
            2,
            "the agent can avoid that leaf",
            "The node above 8 and 2 points up, so it takes the higher.",
        ),
        Slip(
            1,
            "that is the smallest leaf",
            "The agent chooses too. A node that points up takes the highest.",
        ),
        Slip(
            6,
            "that is too high",
            "The node above 9 and 6 points up, so it takes the higher. The node above that points down.",
        ),
        Slip(3, "that is too low", "The nodes just above the leaves take the highest."),
    ),
    hints=[
        "The four nodes just above the leaves point up. Give each the higher of its two leaves.",
        "The two nodes above those point down, so each takes the lower of its children. Then the "
        "root takes the higher.",
    ],
)

exercise(
    "best_line",
    CloserLook(
        answer(
            _BEST_LINE,
            "Every node on this line has the same value as the root.",
            "Give three moves, each 1 for left or 2 for right. At each node, go to the child that has "
            "the node's own value.",
        ),
        _first_wrong_move,
    ),
    hints=[
        "Start from the value of the root, which you found in exercise 1.",
        "Find the leaf with that value, and read off the moves that lead down to it.",
    ],
)

exercise(
    "wrong_branch",
    answer(
        "middle",
        "The opponent would pick -6 there, because -6 is lower than -1.",
        'Work out each branch yourself. Answer `"left"`, `"middle"` or `"right"`.',
        Slip("left", "that working is correct", "The lowest of 7, 4 and 9 is 4."),
        Slip("right", "that working is correct", "The lowest of 0, 8 and 2 is 0."),
        Slip(-6, "that is a value, not a name", "Which branch is worth that? Give its name."),
    ),
    hints=[
        "All three are MIN nodes, so each is worth its lowest leaf.",
        "Picture a thermometer. Which of the leaves is coldest?",
    ],
)

exercise(
    "trap_tree",
    _trap_tree,
    hints=[
        "Put the bait, a huge number, in the first list.",
        "The opponent picks the lowest number in a list. So put something nasty next to the bait.",
    ],
    explanation="The opponent never lets you have the 100. Move 1 is worth -5, and move 2 is "
    "worth 2.",
)

question(
    "safe_square",
    "Which move has the highest value for X? The bottom row is squares 7, 8 and 9.",
    {
        "Square 7": "Both of O's replies end in a draw, so it is worth 0. The other two are worth −∞.",
        "Square 8": "O picks the lowest child: it takes square 7 and wins. So this move is worth −∞.",
        "Square 9": "O picks the lowest child: it takes square 7 and wins. So this move is worth −∞.",
    },
    "Square 7",
)

exercise(
    "winning_move",
    CloserLook(
        answer(
            {4, 7},
            "Each leaves X one mark short on two lines at once, and O can block only one.",
            "The top row is 1, 2, 3. Try each empty square, then O's best reply. More than one wins.",
            Slip({4}, "that wins, but there is another", "Try the other squares too."),
            Slip({7}, "that wins, but there is another", "Try the other squares too."),
        ),
        _square_that_fails,
    ),
    stretch=True,
    hints=[
        "Try X on each of the five empty squares. How many lines then need just one more X?",
        "O can block one such line, but not two.",
    ],
)
