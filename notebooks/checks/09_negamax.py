"""The exercises and questions of lesson 09."""

import math

from gamelib import HalvingGame, TicTacToe, TreeGame, minimax
from gamelib.exercises import (
    SOLVERS,
    Slip,
    answer,
    bug_hunt,
    examples,
    exercise,
    question,
    searches,
)

from .closer_look import CloserLook
from .negamax_steps import wrong_step


class _Again(TreeGame):
    """A tree in which move 1 earns another turn."""

    def succ(self, state, action):
        player, tree = super().succ(state, action)
        return (-player if action == 1 else player, tree)

    def __repr__(self):
        return f"{super().__repr__()} where move 1 earns another turn"


def _double_moves():
    trees = (
        [1, 2],
        [[1, 5], [3, 4]],
        [[1, 2], [[3, 9], 7]],
        [[[4, -1], [2, 8]], [[6, 5], [7, 9]]],
        [-3, -1],
        [[-4, -6, 3], [5, -2, -8]],
    )
    return [(_Again(t), (side, _Again(t).tree)) for t in trees for side in (1, -1)]


def _always_negating(game, state):
    if game.is_end(state):
        return game.player(state) * game.utility(state)
    return max(-_always_negating(game, game.succ(state, a)) for a in game.actions(state))


question(
    "whose_score",
    "It is O's turn, and O can force a win. What is the position worth to the player to move?",
    {
        "+∞": "The player to move is O, and O wins. To the agent, X, the same position is worth −∞.",
        "−∞": "That is its worth to X, the agent. But X is not the player to move.",
        "0": "0 would be a draw, for both players.",
    },
    "+∞",
)

exercise(
    "flip_scores",
    answer(
        2,
        "For the opponent the moves are worth -4, 2 and -7, and the highest is 2.",
        "Negate each score, then take the highest.",
        Slip(
            -2,
            "that is the agent's score",
            "It is the right move. What is it worth to the opponent?",
        ),
        Slip(
            [-4, 2, -7],
            "you are halfway there",
            "Those are the opponent's three scores. Which one does it choose?",
        ),
        Slip(7, "that is the agent's best score", "A 7 for the agent is bad for the opponent."),
        Slip(
            -7,
            "that is the opponent's worst score",
            "Once all three are negated, they are the opponent's own scores, so it wants the highest.",
        ),
    ),
    hints=[
        "Turn each of the three into the opponent's score.",
        "Then the opponent takes the highest.",
    ],
)

exercise(
    "mover_score",
    examples(
        lambda game, state: game.player(state) * game.utility(state),
        lambda: [
            *((TreeGame([3, -2, 0]), (side, score)) for score in (3, -2, 0) for side in (1, -1)),
            (HalvingGame(1), (-1, 0)),
            (TicTacToe(), (1, "XX.OOOX..")),
        ],
        "The result is the utility when the agent is to move, and minus the utility when the opponent is.",
        Slip(
            lambda game, state: game.utility(state),
            "it is always the agent's score",
            "Change its sign when the opponent is to move.",
            "sign",
        ),
        Slip(
            lambda game, state: -game.utility(state),
            "it is always the opponent's score",
            "Leave it alone when the agent is to move.",
            "sign",
        ),
        Slip(
            lambda game, state: -state[0] * game.utility(state),
            "it is the score of whoever moved last",
            "The sign is wrong for both players. A utility of 3 must stay 3 when the agent is to move, and become -3 when the opponent is.",
            "sign",
        ),
    ),
    hints=[
        "It stays the same for the agent, and changes sign for the opponent.",
        "`game.player(state)` is +1 or -1. What happens if you multiply by it?",
    ],
    explanation="Multiplying by 1 leaves the agent's score alone, and multiplying by -1 turns it into the opponent's.",
)

exercise(
    "negamax",
    CloserLook(searches(for_mover=True), wrong_step),
    hints=[
        "`mover_score` and `my_negamax` each need two things: the game, and a state. Which state goes in each gap?",
        "The recursive call gives you their score. Yours is minus that.",
        "Once every score is your own, you always want the highest. `max` finds the highest in a list.",
    ],
    explanation="A child's score belongs to the other player, so a minus makes it the mover's. Both players then take the highest.",
    forbidden=SOLVERS,
)

exercise(
    "flip_window",
    answer(
        (-7, -2),
        "The ends change sign and change places, so alpha is still the lower one.",
        "Negate both ends, then put the lower one first.",
        Slip(
            (-2, -7),
            "negated but not swapped",
            "The lower end comes first. Is -2 below -7?",
            "window",
        ),
        Slip((2, 7), "that is my window", "A score of 7 for me is -7 for you.", "window"),
        Slip((7, 2), "swapped but not negated", "A score of 7 for me is -7 for you.", "window"),
    ),
    hints=[
        "Negate both ends. What is my 2 to you? And my 7?",
        "The lower end comes first. Which of your two numbers is lower?",
    ],
)

_flipped = examples(
    lambda alpha, beta: (-beta, -alpha),
    [(1, 4), (-3, 5), (-6, -1), (0, math.inf), (-math.inf, math.inf)],
    "Return a pair. Both ends change sign, and the lower one comes first.",
    Slip(
        lambda alpha, beta: (-alpha, -beta),
        "negated but not swapped",
        "The lower end must come first.",
        "window",
    ),
    Slip(
        lambda alpha, beta: (beta, alpha),
        "swapped but not negated",
        "A score of 4 for me is -4 for you.",
        "window",
    ),
    Slip(
        lambda alpha, beta: (alpha, beta),
        "the window does not change",
        "A score of 4 for me is -4 for you.",
        "window",
    ),
)

exercise(
    "window_bug",
    bug_hunt(_flipped, "code:1620fc6210"),
    hints=[
        "Suppose my window is (1, 4). What window does this code give you? Is its lower end first?",
        "Flipping a window takes two changes. The code that you were given makes only one.",
    ],
    explanation="A minus turns the higher end into the lower one, so the ends must change places too.",
    forbidden=SOLVERS,
)

exercise(
    "negamax_alphabeta",
    CloserLook(searches(for_mover=True, prunes=True), wrong_step),
    hints=[
        "Gap 1 is the same as in your `my_negamax`. Gap 2 is like its gap 2, with a window added.",
        "`my_pruner` needs four things: `game`, the child, and the two ends of the child's window. The minus sign goes in front of the call.",
        "`max` can take two numbers, with a comma between. Give it `alpha` and `score`.",
    ],
    explanation="Each child sees the window from its own side. So raising alpha does the work of both promises: my alpha becomes your beta.",
    forbidden=SOLVERS,
)

question(
    "hexapawn_side",
    "With best play, which side wins Hexapawn?",
    {
        "The first player": "If you go first, the bot wins whatever you try. The second player can force a win.",
        "The second player": "The second player can force a win. So you can beat the bot, but only if it starts.",
        "Neither: it is a draw": "There are no draws, as a player with no move loses. The second player can force a win.",
    },
    "The second player",
)

exercise(
    "double_move",
    examples(
        lambda game, state: game.player(state) * minimax(game, state).value,
        _double_moves,
        "Return just the score, for the player to move. Negate a child's score only if the player to move there is not the one to move at `state`. Either side may move twice.",
        Slip(
            _always_negating,
            "it negates even when the player stays the same",
            "When the same player moves again, the child's score must keep its sign. Follow your code for move 1, where the child has the same player as `state`.",
            "sign",
        ),
    ),
    stretch=True,
    hints=[
        "Keep the child state in a variable, so that you can ask whose turn it is there.",
        "Negate only when `game.player(child)` is not `game.player(state)`.",
    ],
    explanation="A child's score belongs to whoever moves there. If that is still me, it is already mine.",
    forbidden=SOLVERS,
)
