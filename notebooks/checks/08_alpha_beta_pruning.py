"""The exercises and questions of lesson 08."""

import math
from itertools import product

from gamelib import AGENT, OPPONENT, TreeGame, alphabeta, watch
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    answer,
    bug_hunt,
    call,
    examples,
    exercise,
    question,
    searches,
)

SHUFFLED = ((6, 2, 9), (8, 5, 7), (4, 3, 1))
_PRUNES = searches(prunes=True)


def _alphabeta(given):
    """Adds what it costs to the note for a search that does not cut on a tie."""
    report = _PRUNES(given)
    if report.passed and "does not cut when `alpha` equals `beta`" in report.evidence:
        report.nudge = "Your values are right, but your node count will be higher, since tic-tac-toe is full of ties. Cut with `>=` to skip those nodes too."
    return report


_alphabeta.accepts = _PRUNES.accepts


def _best_order(tree):
    game = call(TreeGame, tree)
    groups = game.tree if isinstance(game.tree, tuple) else ()
    flat = [sorted(group, key=repr) for group in groups if isinstance(group, tuple)]
    if len(groups) != 3 or sorted(flat, key=repr) != sorted(map(sorted, SHUFFLED)):
        nudge = "Keep the same three groups. Only reorder the groups, and the leaves in each."
        return Report("wrong-value", "that is a different game", "", nudge)
    run = watch(alphabeta, game)
    evidence = f"Alpha-beta reads {run.leaves} of the 9 leaves."
    if run.leaves > 5:
        nudge = "Each player's best move should come first. Which group is best for the agent? And inside each group, which leaf is best for the opponent?"
        return Report("no-pruning", "it can be done with fewer", evidence, nudge, run.picture())
    return Report(evidence=f"{evidence} No order does better.", picture=run.picture())


def _read_until(leaves, stops):
    ends = [place + 1 for place, leaf in enumerate(leaves) if stops(leaf)]
    return leaves[: min(ends, default=len(leaves))]


def _tighten(player, score, alpha, beta):
    return (max(alpha, score), beta) if player == AGENT else (alpha, min(beta, score))


def _promise_cases():
    windows = [(2, 8), (-6, -1), (-math.inf, math.inf)]
    scores = (6, 1, 9, -4, -7, math.inf, -math.inf)
    return [
        (side, score, *window)
        for window in windows
        for score in scores
        for side in (AGENT, OPPONENT)
    ]


question(
    "hidden_leaves",
    "Imagine that one branch is worth 3 to you. In the next, the opponent chooses, and its first leaf is 2. Must you look at its other leaves?",
    {
        "Yes, one might be huge": "Suppose it is 1,000. The opponent chooses there, and will not give you more than 2.",
        "Yes, one might be tiny": "Then that branch is even worse for you, and you still take the 3.",
        "No": "That branch is worth 2 at most. You already have 3, so you will never go there.",
    },
    "No",
)

exercise(
    "skipped_leaves",
    answer(
        {9, 7, 8},
        "The 3 stops the second branch and the 4 stops the third, as neither can beat 5.",
        "The first branch gives the agent 5. In the others, stop after any leaf of 5 or less. List the leaves that come after it.",
        Slip({9, 7}, "a cut is missing", "In the third branch, look at what the 4 proves."),
        Slip({8}, "a cut is missing", "In the second branch, look at what the 3 proves."),
        Slip(
            {3, 9, 7, 4, 8},
            "that prunes too much",
            "You must read a leaf to find out that it is low.",
        ),
        Slip({6, 5, 3, 10, 4}, "those are the leaves that you do read", "List the others."),
    ),
    hints=[
        "After the first branch, how much is the agent sure of?",
        "In each later branch, read leaves until one is no better than that. The leaves after it are skipped.",
    ],
)

exercise(
    "leaves_read",
    examples(
        lambda leaves, alpha: _read_until(leaves, lambda leaf: leaf <= alpha),
        [
            ([6, 2, 9], 3),
            ([6, 4, 9], 5),
            ([6, 9], 3),
            ([3, 9], 3),
            ([1, 2, 0], 3),
            ([-2, -6, 4], -5),
            ([7, 0, 8, 5], -1),
        ],
        "Stop just after the first leaf that is equal to `alpha` or lower. That leaf has been read, so it stays in the list.",
        Slip(
            lambda leaves, alpha: leaves,
            "it never stops early",
            "The loop should end, as it does at a `break`, when a leaf is equal to `alpha` or lower.",
            "no-pruning",
        ),
        Slip(
            lambda leaves, alpha: leaves[:1],
            "it always stops after one leaf",
            "It should stop only if that leaf is equal to `alpha` or lower.",
        ),
        Slip(
            lambda leaves, alpha: _read_until(leaves, lambda leaf: leaf < alpha),
            "it reads on after a leaf that equals alpha",
            "That branch cannot beat `alpha` either. `<=` means lower or equal.",
        ),
        Slip(
            lambda leaves, alpha: _read_until(leaves, lambda leaf: leaf >= alpha),
            "it stops at a high leaf",
            "A high leaf proves nothing, as the opponent may find a lower one. Stop at a low leaf.",
        ),
        Slip(
            lambda leaves, alpha: _read_until(leaves, lambda leaf: leaf > alpha),
            "it stops at a high leaf",
            "A high leaf proves nothing, as the opponent may find a lower one. Stop at a low leaf.",
        ),
    ),
    hints=[
        "`<=` means lower or equal. Which two variables should the `if` compare?",
        "Compare `leaf` with `alpha`. Under the `if` goes the one word that leaves a loop.",
    ],
    explanation="After a leaf that is no better than `alpha`, this branch cannot beat what the agent already has.",
)

exercise(
    "tighten",
    examples(
        _tighten,
        _promise_cases,
        "For `AGENT`, which is 1, alpha becomes the higher of `alpha` and `score`. For `OPPONENT`, which is -1, beta becomes the lower of `beta` and `score`. The other promise stays as it was.",
        Slip(
            lambda player, score, alpha, beta: (alpha, beta),
            "neither promise ever changes",
            "A better score should replace that player's promise. Is the new promise the one that you return?",
            "window",
        ),
        Slip(
            lambda player, score, alpha, beta: (max(alpha, score), min(beta, score)),
            "it changes both promises for either player",
            "The agent changes only alpha, and the opponent only beta.",
            "window",
        ),
        Slip(
            lambda player, score, alpha, beta: (score, beta) if player == AGENT else (alpha, score),
            "a worse score replaces the promise",
            "Alpha never goes down, and beta never goes up. `max` and `min` can see to that.",
            "window",
        ),
        Slip(
            lambda player, score, alpha, beta: _tighten(AGENT, score, alpha, beta),
            "it treats both players as the agent",
            "When `player` is `OPPONENT`, which is -1, beta may go down and alpha stays.",
            "window",
        ),
        Slip(
            lambda player, score, alpha, beta: _tighten(-player, score, alpha, beta),
            "the two players are swapped",
            "Alpha belongs to the agent, and beta to the opponent.",
            "window",
        ),
    ),
    hints=[
        "Alpha is the agent's promise. So which player belongs in the `if`?",
        "`max(alpha, score)` is the higher of those two. What is the mirror image, for `beta`?",
    ],
    explanation="Each player changes only their own promise, and only when the new score is better for them.",
)

exercise(
    "alphabeta",
    _alphabeta,
    hints=[
        "`my_alphabeta` needs four things. Only one is different for the child: the state.",
        "`tighten` needs four things too: `player`, this child's `score`, and the two promises.",
        "The `if` compares `alpha` with `beta`. Under it goes the one word that leaves a loop.",
    ],
    explanation="It is minimax, but each child is told what both players can already get. Once alpha reaches beta, the remaining children cannot matter.",
    forbidden=SOLVERS,
)

question(
    "approximate",
    "Alpha-beta skips part of the tree. Can its value for the root differ from minimax's?",
    {
        "Yes, a little": "It skips only what it has proved cannot matter. It never guesses.",
        "Yes, with a bad move order": "A bad order makes it slower, but never wrong.",
        "Never": "The root's value is exactly the same. Only the work changes.",
    },
    "Never",
)

exercise(
    "best_order",
    _best_order,
    stretch=True,
    hints=[
        "Work out each group's value. The agent's best move should come first.",
        "Inside the other groups, which leaf proves most quickly that the group is no good?",
    ],
    explanation="The best group sets alpha to 5. Each other group then starts with a lower leaf, and is cut at once.",
)

question(
    "bound",
    "A MIN node returned 2 after a cut. What is it really worth?",
    {
        "Exactly 2": "It might be. But the search never saw the other leaves. What if one were -50?",
        "2 or less": "An unread leaf could be lower, and the opponent would take it.",
        "2 or more": "The opponent chooses there, and would never take more than 2.",
    },
    "2 or less",
)

_safe_move = examples(
    lambda scores: scores.index(max(scores)) + 1,
    [
        [3, 3],
        [4, 7],
        [7, 4],
        [2, 5, 5],
        [-math.inf, -math.inf],
        *map(list, product((-3, 0, 2), repeat=3)),
    ],
    "Return the number of the first move that has the highest score. A later score that ties with it may be only a bound.",
    Slip(
        lambda scores: len(scores) - scores[::-1].index(max(scores)),
        "it takes the last of the moves that tie",
        "A later score that ties may be only a bound. When should a move replace the best so far?",
        "bound-tie",
    ),
    Slip(
        lambda scores: 1,
        "it always takes move 1",
        "A later move with a higher score should replace it.",
    ),
)

exercise(
    "tie_bug",
    bug_hunt(_safe_move, "code:5a18e4e26f"),
    stretch=True,
    hints=[
        "Both branches return the same number. Is that number exact in both?",
        "A later move should replace the best so far only if it is really better.",
    ],
    explanation="A later score that ties with the best may be only a bound, so the first is the safe one.",
    forbidden=SOLVERS,
)

exercise(
    "min_cut",
    _PRUNES,
    stretch=True,
    hints=[
        "`max_value` changes only alpha, and `min_value` only beta. Each calls the other for a child's score, and hands both promises down.",
        "The test for a cut is the same for both players.",
    ],
    explanation="Each function knows whose turn it is, so it changes just that player's promise.",
    forbidden=SOLVERS,
)
