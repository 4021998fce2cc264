"""The exercises and questions of lesson 06."""

from gamelib import draw_tree, minimax
from gamelib.exercises import Report, Slip, answer, question, words

from . import fresh
from .kinds import core, stretch, unaided
from .models import leaves, tree_game


def _trap_tree(tree):
    game = tree_game(tree)
    branches = game.tree if isinstance(game.tree, tuple) else ()
    if len(branches) != 2 or len(leaves(game.tree)) > 20:
        nudge = "Start from the shape `[[a, b], [c, d]]`, with numbers for the letters."
        return Report("wrong-value", "it needs two first moves, and up to 20 leaves", "", nudge)
    left, right = (minimax(game, game.succ(game.start_state(), move)).value for move in (1, 2))
    evidence = f"Move 1 is worth {words.score(left)} and move 2 is worth {words.score(right)}."
    picture = draw_tree(game, values=True)
    if max(leaves(branches[0])) <= max(leaves(branches[1])):
        nudge = "A greedy player must want move 1."
        return Report("wrong-value", "move 1 needs the biggest leaf", evidence, nudge, picture)
    if left >= right:
        nudge = "Give the opponent a way to make move 1 worth less than move 2."
        return Report("wrong-value", "move 2 is not better", evidence, nudge, picture)
    return Report(evidence=f"{evidence} A greedy player picks the wrong one.", picture=picture)


question(
    "back_06_opponent",
    "We keep one score, the agent's. What does the opponent want that score to be?",
    {
        "High": "The agent wants it high. What the agent wins, the opponent loses.",
        "Low": "The game is zero-sum, so a low score is good for the opponent.",
        "Zero": "The opponent would like -5 even more than 0.",
    },
    "Low",
    taught=(1, "Two sides"),
)

question(
    "back_06_one_move",
    "You have three moves. One makes sure of a win, and two lose. Is your position won or lost?",
    {
        "Won": "You choose the move, so only your best move matters.",
        "Lost": "You choose the move, so one good move is enough.",
    },
    "Won",
    taught=(1, "Won and lost numbers"),
)

question(
    "biggest_leaf",
    "You are the agent, and want the highest score. Which move do you make?",
    {
        "Move 1": "The worst that can happen there is 3. In the others it is 2.",
        "Move 2": "The opponent picks next, and will give you the 2.",
        "Move 3": "The 14 looks good, but the opponent picks next, and will give you the 2.",
    },
    "Move 1",
)

core(
    "root_value",
    answer(
        5,
        "The lowest row of MAX nodes is 8, 4, 5, 9. The MIN nodes are 4 and 5.",
        "Start just above the leaves, and go up one level at a time: MAX, MIN, MAX.",
        Slip(9, "that is the biggest leaf", "The two MIN nodes take their lowest child."),
        Slip(4, "that is the value of the left move", "The root takes the higher of its children."),
        Slip(8, "the opponent can avoid that leaf", "The MIN node above it has a lower child."),
    ),
    hints=[
        "The four nodes just above the leaves point up. Give each the higher of its two leaves.",
        "The two nodes above those point down, so each takes its lower child. Then the root takes the higher.",
    ],
    fresh=fresh.root_value,
)

core(
    "best_line",
    answer(
        [2, 1, 2],
        "Every node on this line has the same value as the root.",
        "Give three moves: 1 for left, or 2 for right. At each node, go to the child with the same value.",
    ),
    hints=[
        "Start from the value of the root, which you found in exercise 1.",
        "Find the leaf with that value, and list the moves that lead down to it.",
    ],
    fresh=fresh.best_line,
)

core(
    "wrong_branch",
    answer(
        "middle",
        "The opponent would pick -6 there, because -6 is lower than -1.",
        'Find the value of each branch yourself. Answer `"left"`, `"middle"` or `"right"`.',
        Slip("left", "that value is correct", "The lowest of 7, 4 and 9 is 4."),
        Slip("right", "that value is correct", "The lowest of 0, 8 and 2 is 0."),
    ),
    hints=[
        "All three are MIN nodes, so each is worth its lowest leaf.",
        "Think of the leaves as temperatures. Which is the coldest in each branch?",
    ],
    fresh=lambda chance: fresh.root_value(chance, depth=2, width=3),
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

core(
    "trap_tree",
    _trap_tree,
    hints=[
        "Put a very big number in the first list. Will the opponent let you have it?",
        "The opponent picks the lowest number in a list. So put a very low number beside the big one.",
    ],
    explanation="The opponent never lets you have the 100. Move 1 is worth -5, and move 2 is worth 2.",
)

unaided(
    "one_leaf",
    answer(
        [4, 6],
        "The agent can always go left and get 4. If it goes right, the opponent can always go to the 6.",
        "Try some other numbers in that leaf. Does the root always get your number?",
    ),
    hints=[
        "Put a very low number there, such as -100. Work out the value of every node, up to the root.",
        "That gives the lowest value. Now do the same with a very high number, such as 100.",
    ],
    fresh=fresh.root_value,
)

stretch(
    "winning_move",
    answer(
        {4, 7},
        "After each, X has two ways to win at once, and O can block only one.",
        "Put X on each empty square in turn. Can O stop all of X's lines?",
    ),
    hints=[
        "Try X on each of the five empty squares. How many lines then need just one more X?",
        "O can block one such line, but not two.",
    ],
    fresh=fresh.winning_squares,
)
