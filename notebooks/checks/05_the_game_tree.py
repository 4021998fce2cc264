"""The exercises and questions of lesson 05."""

from gamelib import AGENT, OPPONENT, HalvingGame, TicTacToe, TreeGame
from gamelib.exercises import Slip, answer, bug_hunt, examples, question

from . import fresh
from .kinds import core, stretch, unaided


def _small_games():
    """Games from their start, and then from part of the way through."""
    games = [HalvingGame(n) for n in (1, 2, 3, 0, 4, 6)]
    games += [TicTacToe("XOX.O.OX."), TicTacToe("XXOOOX...")]
    trees = ([1, -2], [0, [1, 2, -3]], [[-1], [[0, 5], 2]], [[[4, 0.5], 7], 3])
    games += [TreeGame(tree) for tree in trees]
    later = [(HalvingGame(4), state) for state in ((AGENT, 2), (AGENT, 1), (OPPONENT, 3))]
    later.append((TicTacToe("XOX.O.OX."), (OPPONENT, "XOXXO.OX.")))
    return [(game, game.start_state()) for game in games] + later


def _walk(game, state, depth=0):
    """Each node's state, with its depth."""
    yield state, depth
    for action in game.actions(state):
        yield from _walk(game, game.succ(state, action), depth + 1)


def _scores(game, state):
    return [game.utility(each) for each, _ in _walk(game, state) if game.is_end(each)]


def _nodes(game, state):
    return len(list(_walk(game, state)))


question(
    "back_05_base_case",
    "A function calls itself. What stops the calls from continuing for ever?",
    {
        "A for loop": "A loop repeats some lines. It does not stop the calls.",
        "The base case": "The base case gives an answer without another call.",
    },
    "The base case",
    taught=("C", "A countdown"),
)

question(
    "back_05_succ",
    "What does game.succ(state, action) give?",
    {
        "The list of moves": "That is game.actions(state).",
        "The state after that move": "And the old state does not change.",
        "The agent's score": "That is game.utility(state), at the end of a game.",
    },
    "The state after that move",
    taught=(2, "Six questions"),
)

question(
    "how_many_games",
    "Guess: how many different games of tic-tac-toe can be played?",
    {
        "About 5,000": "That is about the number of different boards. Many games pass through each.",
        "About 250,000": "You will count them exactly in this lesson.",
        "Exactly 362,880": "That is 9 × 8 × 7 × ... × 1, but many games stop before the board is full.",
    },
    "About 250,000",
)

core(
    "read_the_tree",
    answer(
        [19, 10, 4],
        "Each leaf ends one game, so 10 different games can be played from 4.",
        "Count every shape for the nodes, the boxes for the leaves, and the steps on the longest way down.",
        Slip([18, 10, 4], "one node is missing", "Count again. The root is a node too."),
        Slip([9, 10, 4], "there are more nodes than that", "A leaf is a node too."),
        Slip([19, 10, 5], "that is one ply too many", "Count the steps down, not the levels."),
    ),
    hints=[
        "Count the nodes one level at a time. The root and the leaves are nodes too.",
        "For the plies, count the steps on the way down the right side.",
    ],
    fresh=fresh.tree_counts,
)

core(
    "games_from_ten",
    answer(
        60,
        "The children of 10 are 5 and 9. Every game goes through one of them: 14 + 46 = 60.",
        "Find the two numbers that you can move to from 10, and use the table.",
        Slip(61, "that is one too many", "Only the leaves are games, so add nothing for the root."),
        Slip(82, "that is the games from 8 and from 9", "Halving 10 does not give 8."),
    ),
    hints=[
        "Every game from 10 begins with one of two moves. Where does each lead?",
        "Halving 10 gives 5, and subtracting gives 9. The table has the games from both: add them.",
    ],
)

question(
    "many_children",
    "In tic-tac-toe, one node has 9 children and another has 2. How can one function count the games from both?",
    {
        "Write nine calls": "Then it would fail at a node that has only 2 children.",
        "Put one call inside a loop": "The loop runs once for each child, so it makes one call for each child.",
        "Count only the first child": "That would miss all the games that begin with other moves.",
    },
    "Put one call inside a loop",
)

unaided(
    "count_games",
    examples(
        lambda game, state: len(_scores(game, state)),
        _small_games,
        "Return how many leaves there are in the tree that starts at `state`.",
    ),
    hints=[
        "You need the number of games from every child, added up. Which method lists the moves? Which makes a child? Which function counts a child's games?",
        "Start a `total` at 0. Loop over `game.actions(state)`, and make each child with `game.succ`.",
        "In the loop, add `count_games(game, child)` to the total. Return the total after the loop.",
    ],
    explanation="Each leaf returns 1, and each node adds up what its children return. So the root gets the number of leaves.",
)

core(
    "secret_game",
    fresh.secret_game(3, 4, 6)[2],
    hints=[
        "Start to draw the tree. How many nodes are there after one move? After two moves? There must be 72 after the last move.",
        "Each of the 12 nodes after two moves has the same number of leaves. And `count_games` is called once for every node, on all four levels.",
    ],
    fresh=lambda chance: fresh.secret_game(*chance.sample(range(2, 8), 3)),
)

stretch(
    "first_line_score",
    examples(
        lambda game, state: _scores(game, state)[0],
        _small_games,
        "Return the utility of the leaf that is reached by always taking the first move.",
    ),
    hints=[
        "What is the answer at a leaf? At any other node, how can the answer from the first child help?",
        "At a leaf, return the utility. Otherwise make the first child, and return `line_score(game, child)`, with nothing added.",
    ],
    explanation="Only the leaf knows the score. Each call above it passes that score up.",
)

stretch(
    "count_wins",
    examples(
        lambda game, state: sum(score > 0 for score in _scores(game, state)),
        _small_games,
        "In the tree that starts at `state`, count only the leaves whose utility is above 0.",
    ),
    hints=[
        "Think about a leaf first. How many wins is it, if the agent has won there? And if not?",
        "A leaf counts 1 if `game.utility(state) > 0`, and otherwise 0.",
        "Any other node adds up its children, as in your `count_games`. The call in the loop must be to `count_wins`.",
    ],
    explanation="The adding is the same as for games. Only what a leaf is worth has changed.",
)

_longest = examples(
    lambda game, state: max(depth for _, depth in _walk(game, state)),
    _small_games,
    "It must try every child before it returns, and count each ply once.",
)

stretch(
    "longest_game",
    bug_hunt(_longest, "code:99026bb1c9"),
    hints=[
        "How many times does the loop run before the function returns?",
        "Look at the spaces in front of the last line. Is it inside the loop, or after it?",
    ],
    explanation="The `return` was inside the loop, so it ended the call after the first child.",
)

question(
    "games_or_positions",
    "X plays 1, O plays 5, X plays 9. Or X plays 9, O plays 5, X plays 1. What do those two games reach?",
    {
        "One node, one position": "The moves came in another order, so they are on different branches.",
        "Two nodes, one position": "There are two paths through the tree, but they lead to the same board.",
        "Two nodes, two positions": "Draw both boards. They are the same.",
    },
    "Two nodes, one position",
)

stretch(
    "count_positions",
    examples(
        lambda game, state: len({each for each, _ in _walk(game, state)}),
        _small_games,
        "Count each different state once, and count `state` too.",
        Slip(_nodes, "it counts nodes", "A state can be reached in many ways. Count it once."),
    ),
    hints=[
        "Keep a list of the states that you have seen, starting with `state`. Return its `len`.",
        "A `for` loop over a list also reaches the items that are appended while it runs.",
        "For each state in the list, make its children. Append those that are `not in` it yet.",
    ],
    explanation="Each state joins the list once, and the loop ends when no new state appears.",
)
