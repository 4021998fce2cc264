"""The exercises and questions of lesson 08."""

from itertools import product

from gamelib import AGENT, OPPONENT, TreeGame, alphabeta, solve, watch
from gamelib.exercises import Report, Slip, answer, bug_hunt, examples, question, searches

from . import fresh
from .bots import INF
from .kinds import core, stretch, unaided
from .models import tree_game

SHUFFLED = ((6, 2, 9), (8, 5, 7), (4, 3, 1))


def _best_order(tree):
    game = tree_game(tree)
    groups = game.tree if isinstance(game.tree, tuple) else ()
    flat = [sorted(group, key=repr) for group in groups if isinstance(group, tuple)]
    if len(groups) != 3 or sorted(flat, key=repr) != sorted(map(sorted, SHUFFLED)):
        nudge = "Keep the same three groups, with the same leaves. Change only their order."
        return Report("wrong-value", "that is a different game", "", nudge)
    run = watch(alphabeta, game)
    evidence = f"Alpha-beta reads {run.leaves} of the 9 leaves."
    if run.leaves > 5:
        nudge = "Put each player's best move first."
        return Report("no-pruning", "it can be done with fewer", evidence, nudge, run.picture())
    return Report(evidence=f"{evidence} No order does better.", picture=run.picture())


def _leaves_read(leaves, alpha):
    return [leaf for place, leaf in enumerate(leaves) if min(leaves[:place], default=INF) > alpha]


def _tighten(player, score, alpha, beta):
    return (max(alpha, score), beta) if player == AGENT else (alpha, min(beta, score))


question(
    "back_08_value",
    "The agent picks a branch, and then the opponent picks a leaf in it. The branches are [4, 9] and [20, 1]. What is the game worth?",
    {
        "20": "The opponent picks the leaf, and would pick the 1.",
        "9": "The opponent picks the leaf, and would pick the 4.",
        "4": "The branches are worth 4 and 1, and the agent takes the higher.",
    },
    "4",
    taught=(6, "Values flow up"),
)

question(
    "back_08_children",
    "How does minimax get the value of a child?",
    {
        "It always calls game.utility": "That works only at a leaf, where the game is over.",
        "It calls itself on the child": "The calls stop at the leaves, which are worth their utility.",
        "It calls game.succ": "That makes the child. It does not say what the child is worth.",
    },
    "It calls itself on the child",
    taught=(7, "Any depth"),
)

question(
    "hidden_leaves",
    "One branch is worth 3 to you. In the next branch the opponent chooses, and its first leaf is 2. Must you look at its other leaves?",
    {
        "Yes, one might be very high": "Suppose that one is 1,000. The opponent chooses there, and will not give you more than 2.",
        "Yes, one might be very low": "Then that branch is even worse for you, and you still take the 3.",
        "No": "That branch is worth 2 at most. You already have 3, so you will never go there.",
    },
    "No",
)

core(
    "skipped_leaves",
    answer(
        {9, 7, 8},
        "The 3 stops the second branch and the 4 stops the third, because neither can beat 5.",
        "In each branch, stop when a leaf shows that the branch cannot beat the first one.",
        Slip({9, 7}, "a cut is missing", "In the third branch, look at what the 4 proves."),
        Slip({8}, "a cut is missing", "In the second branch, look at what the 3 proves."),
        Slip({3, 9, 7, 4, 8}, "that is too many", "You must read a leaf to know that it is low."),
        Slip({6, 5, 3, 10, 4}, "those are the leaves that you do read", "List the others."),
    ),
    hints=[
        "After the first branch, what score is the agent sure of?",
        "In each later branch, read leaves until one is that score or lower. Skip the leaves after it.",
    ],
    fresh=fresh.skipped_leaves,
)

question(
    "max_cut",
    "The opponent is already sure of 5. At the MAX node, the first leaf is 8. Must we read the other leaf?",
    {
        "Yes, it might be lower than 5": "The agent chooses there, and would take the 8, not a lower leaf.",
        "Yes, it might be higher than 8": "Then that node is even worse for the opponent, who still takes the 5.",
        "No": "The MAX node is worth 8 or more. The opponent already has 5, and will never go there.",
    },
    "No",
)

unaided(
    "one_cut",
    answer(
        {2, 3, 4, 5},
        "Alpha must be 2 or more, to cut after the 2. It must be less than 6, or the search would also cut in the last branch.",
        "Try each of your numbers on paper. What is alpha after the first branch? Where is a cut?",
    ),
    hints=[
        "If your number is 9 or less, it becomes alpha. How high must alpha be, to cut just after the leaf 2?",
        "In the last branch, there must be no cut after the 7, or after the 6. Remember that a search also cuts when alpha is equal to beta.",
    ],
    fresh=fresh.skipped_leaves,
)

core(
    "tighten",
    examples(
        _tighten,
        [
            (side, score, *window)
            for window in [(2, 8), (-6, -1), (-INF, INF)]
            for score in (6, 1, 9, -4, -7, INF, -INF)
            for side in (AGENT, OPPONENT)
        ],
        "Only the agent changes alpha, and only to a higher score. Only the opponent changes beta, and only to a lower score.",
        Slip(
            lambda player, score, alpha, beta: (score, beta) if player == AGENT else (alpha, score),
            "a worse score is kept",
            "Alpha must never go down, and beta must never go up.",
            "window",
        ),
    ),
    hints=[
        "Which of the two numbers can the agent change? If the agent is sure of 3 and finds a 1, what is it sure of then?",
        "When `player == AGENT`, alpha becomes the higher of `alpha` and `score`. That is `max(alpha, score)`.",
        "Under `else`, do the same for the opponent, with `beta` and `min`.",
    ],
    explanation="Each player changes only their own number, and only when the new score is better for them.",
)

unaided(
    "alphabeta",
    searches(prunes=True),
    hints=[
        "Start with plain minimax. What does it return at a leaf? What does it do with the children of any other node? Then think about what you did by hand after each child.",
        "Minimax returns the utility at a leaf. At any other node, it loops over the actions, and calls itself to get each child's score. Then it returns the highest or lowest score. Here, each call needs `alpha` and `beta` too.",
        "Inside the loop, after you keep a child's score, update the two numbers: `alpha, beta = tighten(...)`.",
        "The last thing in the loop is the cut: if `alpha >= beta`, then `break`. After the loop, return `max` of the scores for the agent, or `min` for the opponent.",
    ],
    explanation="It is minimax, but each child is told what both players are already sure of. When alpha reaches beta, the other children cannot matter.",
)

question(
    "approximate",
    "Alpha-beta skips part of the tree. Can its value for the root be different from minimax's?",
    {
        "Yes, a little": "It skips only what cannot matter. It never guesses.",
        "Yes, if the moves are in a bad order": "A bad order makes it slower, but never wrong.",
        "Never": "The root's value is exactly the same. Only the work changes.",
    },
    "Never",
)

core(
    "first_window",
    examples(
        lambda game: solve(game).value,
        [TreeGame(tree) for n in (1, 1000, 10**99) for tree in ([n, INF], [[-n, -INF]])],
        "The first call must allow every score, however high or low.",
    ),
    hints=[
        "Before the search starts, what is each player sure of? Read about alpha and beta again.",
        "Call `my_alphabeta` with the game, `game.start_state()`, `-math.inf` and `math.inf`. Return its answer.",
    ],
    explanation="At first nobody is sure of anything, so the window holds every score.",
)

stretch(
    "leaves_read",
    examples(
        _leaves_read,
        [([6, 2, 9], 3), ([6, 9], 3), ([3, 9], 3), ([1, 2, 0], 3), ([-2, -6, 4], -5)],
        "Stop just after the first leaf that is equal to `alpha` or lower. That leaf stays in the list.",
    ),
    hints=[
        "Which leaf proves that this node cannot beat `alpha`? Do you have to read that leaf?",
        "Loop over `leaves`, and append each to a new list. After a leaf that is `<= alpha`, use `break`.",
    ],
    explanation="After a leaf that is no better than `alpha`, this branch cannot beat what the agent already has.",
)

stretch(
    "best_order",
    _best_order,
    hints=[
        "Find each group's value. The agent's best move should come first.",
        "In each other group, which leaf makes a cut at once?",
    ],
    explanation="The best group sets alpha to 5. Each other group then starts with a lower leaf, and is cut at once.",
)

question(
    "bound",
    "A MIN node returned 2 after a cut. What is it really worth?",
    {
        "Exactly 2": "It might be. But the search did not see the other leaves, and one could be -50.",
        "2 or less": "A leaf that was not read could be lower, and the opponent would take it.",
        "2 or more": "The opponent chooses there, and would never take more than 2.",
    },
    "2 or less",
)

_safe_move = examples(
    lambda scores: scores.index(max(scores)) + 1,
    [[3, 3], [4, 7], [7, 4], [2, 5, 5], [-INF, -INF], *map(list, product((-3, 0, 2), repeat=3))],
    "Return the first move that has the highest score. A later, equal score may be only a bound.",
)

stretch(
    "tie_bug",
    bug_hunt(_safe_move, "code:5a18e4e26f"),
    hints=[
        "Both branches return the same number. Is that number exact in both?",
        "A later move should replace the best move only if its score is higher.",
    ],
    explanation="A later score that equals the best may be only a bound, so the first is the safe one.",
)

stretch("min_cut", searches(prunes=True), retired=True)
