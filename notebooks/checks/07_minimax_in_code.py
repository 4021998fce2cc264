"""The exercises and questions of lesson 07."""

from itertools import permutations
from textwrap import shorten

from gamelib import AGENT, OPPONENT, HalvingGame, TicTacToe, TreeGame, draw_tree, solve
from gamelib.exercises import (
    Report,
    Slip,
    bug_hunt,
    examples,
    learners_functions,
    question,
    searches,
    words,
)

from .bots import INF, either_side, perfect_bot, real_turns, worse_move
from .kinds import Written, asked, core, stretch, unaided
from .models import best_for, children, tree_game


def _call_each_other(functions):
    uses = {function: learners_functions(function)[1:] for function in functions}
    return any(one in uses.get(other, ()) for one in uses for other in uses[one])


def _races():
    """In the trees, a draw comes sooner than a loss or a win."""
    return real_turns() + either_side([0, [-INF, -INF]], [0, [INF, INF]])


def _wrong_pace(game, state, action):
    best, after = solve(game, state), solve(game, game.succ(state, action))
    if not best.plies or after.plies == best.plies - 1:
        return None
    fact = f"Then the game lasts {words.count(after.plies + 1, 'move')}. With `{words.value(best.action)}` it lasts {best.plies}."
    if game.player(state) * best.value > 0:
        return (
            "it wins too slowly",
            fact,
            "A quick win must be better than a slow one. Take care: ∞ − 1 is still ∞.",
        )
    return (
        "it loses sooner than it must",
        fact,
        "A slow loss must be better than a quick one. Take care: −∞ + 1 is still −∞.",
    )


def _printout(game, state):
    below = [_printout(game, child) for child in children(game, state)]
    return ", ".join([*below, f"{solve(game, state).value:g}"])


def _prints_the_same(tree):
    game, wanted = tree_game(tree), "3, 8, 3, 5, 7, 6, 5, 5"
    got, picture = _printout(game, game.start_state()), draw_tree(game, values=True)
    if got == wanted:
        return Report(evidence=f"Your tree prints `{got}`.", picture=picture)
    evidence = f"Your tree prints `{shorten(got, 80)}`. It must print `{wanted}`."
    nudge = "Every node prints, and not only the leaves. Which nodes print your numbers?"
    return Report("wrong-value", "that tree prints something else", evidence, nudge, picture)


def _fresh_printout(chance):
    leaves, split = chance.sample(range(1, 20), 5), chance.choice([2, 3])
    game = TreeGame(tree := [leaves[:split], leaves[split:]])
    text = f"The search printed {_printout(game, game.start_state())}. The root has two children, and their children are leaves. Write the tree, like [[1, 2], [3, 4]]."
    return asked(text, None, tree, "Each node prints just after its own children.")


question(
    "back_07_min_node",
    "It is the opponent's turn. The node's children are worth 6, -2 and 4. What is the node worth?",
    {
        "6": "Every value is the agent's score. The opponent wants it low.",
        "-2": "This is a MIN node, so it takes its lowest child.",
        "8": "Only one move is played, so the values are not added.",
    },
    "-2",
    taught=(6, "Values flow up"),
)

question(
    "back_07_waiting",
    "A function calls itself. What does the first call do while the second call runs?",
    {
        "It ends": "It has not reached its own return yet, so it cannot end.",
        "It waits for the answer": "Then it goes on from the same place, with its own variables.",
        "It starts again": "The second call starts at the top. The first stays where it is.",
    },
    "It waits for the answer",
    taught=("C", "Answers come back"),
)

core(
    "list_children",
    examples(
        children,
        lambda: [*real_turns(), (TreeGame([4, 7]), (OPPONENT, 4))],
        "The list needs one state for each action, in the same order as `game.actions(state)`.",
    ),
    retired=True,
)

core(
    "best_for_player",
    examples(
        best_for,
        [
            (side, scores)
            for scores in ([4, 7], [5, 9, 2, 6], [-3, -8], [7], [0, INF, -INF], [INF], [-INF])
            for side in (AGENT, OPPONENT)
        ],
        "The agent chooses the highest score in the list, and the opponent chooses the lowest.",
        Slip(
            lambda player, scores: max(scores),
            "it always takes the highest",
            "When `player` is `OPPONENT`, it must take the lowest.",
            "no-alternation",
        ),
    ),
    hints=[
        "Every score is the agent's score. Who wants it high, and who wants it low?",
        "`max(scores)` gives the highest in a list, and `min(scores)` gives the lowest.",
        "Begin with `if player == AGENT:`. Return the highest score there, and the lowest otherwise.",
    ],
    explanation="Every score is the agent's, so the agent takes the highest and the opponent the lowest.",
)

question(
    "deeper_child",
    "The root's children are not leaves. How can a program find the value of one of them?",
    {
        "With game.utility(child)": "That works only when the game is over. These children still have moves.",
        "With the same steps again, starting at the child": "A child is the root of a smaller tree. So the function can call itself.",
        "With the biggest leaf below the child": "The opponent chooses there, and will not give you the biggest leaf.",
    },
    "With the same steps again, starting at the child",
)

unaided(
    "minimax",
    searches(),
    hints=[
        "There are two kinds of node. A leaf needs no search: what is it worth? Any other node needs some numbers before it can choose: which numbers?",
        "Start with the base case. If `game.is_end(state)`, return the utility of `state`.",
        "For any other node, make a list with the value of each child. A child may not be a leaf, so call `my_minimax(game, child)` to get its value.",
        "After the base case, start with `scores = []`. Loop over `children(game, state)`, and append each child's value. After the loop, return what `best_for` chooses for `game.player(state)`.",
    ],
    explanation="A leaf is worth its utility. Any other node asks for its children's values, and each call is one move nearer to a leaf.",
)

core(
    "first_call",
    examples(
        lambda game: solve(game).value,
        lambda: [TreeGame([4, 7]), TreeGame([[3, 8], [5, 6]]), HalvingGame(1), HalvingGame(6)],
        "Return one number: the value of `game` before anyone has moved.",
    ),
    hints=[
        "`my_minimax` needs a game and a state. Which method in the table gives the first state?",
        "Call `my_minimax` with `game` and `game.start_state()`, and return its answer.",
    ],
    explanation="You make one call, at the root. The search makes all the others.",
)

question(
    "value_or_move",
    "Your function says that a tree is worth 3. Which move should the agent play?",
    {
        "Move 3": "The 3 is a score, not a move. In the tree above, move 3 leads to a score of 2.",
        "I cannot tell from the 3": "It tells us how the game will end, but not how to get there.",
    },
    "I cannot tell from the 3",
)

unaided(
    "minimax_bot",
    perfect_bot(open_ended=False),
    hints=[
        "Look at the first tree that you filled in. Which child did the root choose? Compare that child's value with the root's.",
        "A best move leads to a child with the same value as `state`. That is true for both players. `my_minimax` can give you both values.",
        "Put `my_minimax(game, state)` in the first gap. In the second, test whether the value of `child` is equal to `best`.",
    ],
    explanation="A node took its value from one of its children. The action that leads to such a child is a best move, for either player.",
)

question(
    "skipped_win",
    "X can win at once on square 9, but minimax plays 2. Is it broken?",
    {
        "Yes, it missed the win": "Put X on square 2. X then has two ways to win, and O can stop only one.",
        "No, 2 wins as well": "After 2, X can win on 8 or on 9. O can block only one.",
    },
    "No, 2 wins as well",
)

unaided(
    "minimax_printout",
    _prints_the_same,
    hints=[
        "Step through your search of `boxes` again, and write down each value as it is returned. Which call ends first? Which ends last?",
        "The last number is the root. Each other node prints just after its own leaves. So 3, 8, 3 is two leaves and then their MIN node.",
    ],
    explanation="Each MIN node prints after its leaves, and the root prints last.",
    fresh=_fresh_printout,
)

stretch(
    "one_move_value",
    examples(
        lambda game, state: best_for(game.player(state), map(game.utility, children(game, state))),
        lambda: [
            *either_side([4, 7], [5, 9, 2, 6], [-3, -8], [7], [0, INF, -INF]),
            (HalvingGame(6), (OPPONENT, 1)),
            (TicTacToe(), (AGENT, "XOXOXOOX.")),
        ],
        "Return the best of the children's utilities, for the player to move at `state`.",
    ),
    hints=[
        "Each child is a leaf, so `game.utility(child)` is its value.",
        "Loop over `children(game, state)`, and put each value in a list. Then give `best_for` two things: `game.player(state)` and your list.",
    ],
    explanation="The children are leaves, so their utilities are their values. The player to move takes the best.",
)

stretch(
    "win_sooner",
    perfect_bot(_races, [worse_move, _wrong_pace], pairs=True),
    hints=[
        "∞ minus 1 is still ∞, so a win needs an ordinary number as its score. It must get smaller as `depth` grows.",
        "`quick_value` is minimax with a new base case. Score an agent's win as `100 - depth`, a loss as `depth - 100`, and a draw as 0. Give each child `depth + 1`.",
        "The bot chooses as before. Its own state is at depth 0, so each child is at depth 1.",
    ],
    explanation="A later win is now worth less. So the winner ends the game quickly, and the loser makes it long.",
)

stretch(
    "min_value",
    Written(
        searches(),
        _call_each_other,
        "the two functions do not call each other",
        "In `max_value`, get each child's score from `min_value`. In `min_value`, use `max_value`.",
    ),
    hints=[
        "Each function is a minimax that already knows whose turn it is. Both need the base case.",
        "The children of a MIN node are MAX nodes. Which function finds their value?",
    ],
    explanation="The players take turns, so the functions do too. Neither has to ask whose turn it is.",
)

_best_move = examples(
    lambda scores: scores.index(max(scores)) + 1,
    [[4, 7], [7, 4], [5, 9, 6], [-INF], [-INF, -5000], *map(list, permutations((-3, -1, 0)))],
    "It must always return the move with the highest score. The first is move 1.",
)

stretch(
    "lost_bug",
    bug_hunt(_best_move, "code:4da819c80b"),
    hints=[
        "Suppose that every score is −∞. Is −∞ greater than −∞?",
        "Also keep the action when `best_action` is still `None`.",
    ],
    explanation="The first action is always kept, so there is a move even when none beats −∞.",
)

_turns = examples(lambda turns: turns.count(AGENT), [[1, -1], [1, -1, 1]], "Count only each 1.")
_pair = examples(lambda scores: (len(scores), sum(scores)), [[], [4, 7]], "Always return a pair.")
stretch("turn_bug", bug_hunt(_turns, "code:66e1b1f464"), retired=True)
stretch("leaf_bug", bug_hunt(_pair, "code:cd0f06fc33"), retired=True)
