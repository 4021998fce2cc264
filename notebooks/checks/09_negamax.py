"""The exercises and questions of lesson 09."""

from gamelib import HalvingGame, TicTacToe, TreeGame, minimax
from gamelib.exercises import Slip, answer, bug_hunt, examples, question, searches

from . import fresh
from .kinds import core, stretch, unaided


class _Again(TreeGame):
    """A tree in which move 1 gives another turn."""

    def succ(self, state, action):
        player, tree = super().succ(state, action)
        return (-player if action == 1 else player, tree)

    def __repr__(self):
        return f"{super().__repr__()} where move 1 gives another turn"


def _double_moves():
    small = [1, 2], [-3, -1], [[1, 5], [3, 4]], [[1, 2], [[3, 9], 7]]
    large = [[[4, -1], [2, 8]], [[6, 5], [7, 9]]], [[-4, -6, 3], [5, -2, -8]]
    return [(game, (side, game.tree)) for game in map(_Again, small + large) for side in (1, -1)]


question(
    "back_09_lost_number",
    "In the halving game, 2 is a lost number. For which player is it lost?",
    {
        "Always the agent": "If the opponent must move from 2, the agent wins.",
        "Always the opponent": "If the agent must move from 2, the opponent wins.",
        "The player to move": "One label, won or lost, works for both players.",
    },
    "The player to move",
    taught=(1, "Won and lost numbers"),
)

question(
    "back_09_cut",
    "Which of these makes alpha-beta cut?",
    {
        "Alpha is 2, and beta is 6": "A score between 2 and 6 could still matter.",
        "Alpha is 6, and beta is 2": "No score is both above 6 and below 2. We cut when alpha ≥ beta.",
        "Alpha is −∞, and beta is +∞": "That is how a search starts, when any score could matter.",
    },
    "Alpha is 6, and beta is 2",
    taught=(8, "Alpha and beta"),
)

question(
    "copied_half",
    "Which word in the last line is wrong?",
    {
        "beta": "Beta is the opponent's number, so that word can stay. But should beta get higher?",
        "max": "It should be min, because the opponent wants a low score.",
        "score": "Both players compare their number with the child's score.",
    },
    "max",
)

question(
    "whose_score",
    "It is O's turn, and O is sure to win. What is the position worth to the player to move?",
    {
        "+∞": "The player to move is O, and O wins. To the agent, X, the same position is worth −∞.",
        "−∞": "That is its worth to X, the agent. But X is not the player to move.",
        "0": "0 would be a draw, for both players.",
    },
    "+∞",
)

core(
    "flip_scores",
    answer(
        2,
        "For the opponent the moves are worth -4, 2 and -7, and the highest is 2.",
        "Find what each move is worth to the opponent. Then choose the best of those.",
        Slip(-2, "that is the agent's score", "What is that move worth to the opponent?"),
        Slip(7, "that is the agent's best score", "A 7 for the agent is bad for the opponent."),
        Slip(-7, "that is the opponent's worst score", "The opponent wants its own score high."),
    ),
    hints=[
        "The first move gives the agent 4. What does it give the opponent?",
        "Negate all three scores. Then take the highest.",
    ],
    fresh=fresh.opponents_score,
)

core(
    "mover_score",
    examples(
        lambda game, state: game.player(state) * game.utility(state),
        lambda: [
            *((TreeGame([3, -2, 0]), (side, score)) for score in (3, -2, 0) for side in (1, -1)),
            (HalvingGame(1), (-1, 0)),
            (TicTacToe(), (1, "XX.OOOX..")),
        ],
        "It must be the utility on the agent's turn, and minus the utility on the opponent's turn.",
    ),
    retired=True,
)

unaided(
    "negamax",
    searches(for_mover=True),
    hints=[
        "Like minimax, it has a base case and a loop over the moves. A call on a child gives the other player's score. What did you do with the other player's scores in exercise 1?",
        "At a leaf, return `mover_score(game, state)`. At any other node, make a list of what each move is worth to you.",
        "For each action, make the child with `game.succ`. Your score is `-my_negamax(game, child)`. After the loop, return the highest of your scores.",
    ],
    explanation="A child's score is the other player's, so a minus makes it yours. Both players then take the highest.",
)

question(
    "hexapawn_side",
    "If both play their best, which side wins Hexapawn?",
    {
        "The first player": "If you go first, the machine wins whatever you try.",
        "The second player": "So you can beat the machine, but only if it starts.",
        "Neither: it is a draw": "There are no draws, because a player with no move loses.",
    },
    "The second player",
)

core(
    "flip_window",
    answer(
        (-7, -2),
        "The ends change sign and change places, so alpha is still the lower one.",
        "Find what each end is worth to you. Then put the lower one first.",
        Slip((-2, -7), "negated but not swapped", "The lower end comes first.", "window"),
        Slip((2, 7), "that is my window", "A score of 7 for me is -7 for you.", "window"),
        Slip((7, 2), "swapped but not negated", "A score of 7 for me is -7 for you.", "window"),
    ),
    hints=[
        "What is my 2 worth to you? And my 7?",
        "Alpha is the lower end. Which of your two numbers is lower?",
    ],
    fresh=fresh.window,
)

unaided(
    "negamax_alphabeta",
    searches(for_mover=True, prunes=True),
    hints=[
        "Start from your negamax. Which window does a child need? And after a child gives you a good score, which of your two numbers changes?",
        "Each child needs your window flipped, as in exercise 3. So your score for a move is `-my_pruner(game, child, -beta, -alpha)`.",
        "After each child, alpha becomes `max(alpha, score)`. Then `break` if `alpha >= beta`. No line changes beta. At the end, return your highest score.",
    ],
    explanation="Each child sees the window from its own side. My alpha becomes your beta, so only alpha has to change.",
)

stretch(
    "double_move",
    examples(
        lambda game, state: game.player(state) * minimax(game, state).value,
        _double_moves,
        "Negate a child's score only if the other player is to move there.",
    ),
    hints=[
        "Negamax negates a child's score because it is the other player's. Is that still true after such a move?",
        "Negate only when `game.player(child)` is different from `game.player(state)`.",
    ],
    explanation="A child's score is for the player who moves there. If that is still me, it is already mine.",
)

_flipped = examples(lambda alpha, beta: (-beta, -alpha), [(1, 4), (-3, 5)], "Negate and swap.")
stretch("window_bug", bug_hunt(_flipped, "code:1620fc6210"), retired=True)
