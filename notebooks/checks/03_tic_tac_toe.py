"""The exercises and questions of lesson 03."""

import math
from functools import cache
from itertools import product

from gamelib import AGENT, OPPONENT, TicTacToe
from gamelib.exercises import Slip, answer, bug_hunt, examples, question

from . import fresh
from .kinds import core, stretch, unaided
from .tictactoe_cases import GAME, LINES, every_board, some_turns


def _winner(board, marks="XO"):
    for a, b, c in LINES:
        if board[a - 1] == board[b - 1] == board[c - 1] and board[a - 1] in marks:
            return board[a - 1]
    return None


def _score(board, champion):
    return {"X": math.inf, "O": -math.inf, None: 0}[champion]


def _moves():
    """A move in the middle comes first, since a wrong slice is plainest there."""
    moves = [(state, square) for _, state in some_turns(11) for square in GAME.actions(state)]
    return [((OPPONENT, "X........"), 5), *moves]


def _fillings():
    """Small fakes of each kind, and then a spread of all the ways to fill the board."""
    fakes = ["O........", "XX.......", "XXXOOO...", "XXXOO.O..", "OOOXX.XX.", "XXXXOOXOO"]
    boards = ["".join(marks) for marks in product(".XO", repeat=9)][::7]
    return fakes + sorted(boards, key=lambda board: -board.count("."))


@cache
def _reachable():
    return set(every_board())


question(
    "back_03_turn",
    "player is AGENT. Which of these is the other player?",
    {
        "player - 1": "AGENT is 1, so that gives 0. But OPPONENT is -1.",
        "-player": "A minus in front turns either player into the other.",
    },
    "-player",
    taught=(2, "The state"),
)

question(
    "back_03_slice",
    'What is "board"[:2]?',
    {
        '"bo"': "The slice stops just before index 2.",
        '"boa"': "The slice stops before index 2, so that letter is not in it.",
        '"ard"': 'That is "board"[2:], which starts at index 2.',
    },
    '"bo"',
    taught=("A", "Strings"),
)

question(
    "full_board",
    "Another game filled all nine squares. What was its result?",
    {
        "A draw": "Perhaps, but the ninth mark might have made three in a row.",
        "X won": "Perhaps, but a board can be full with no three in a row.",
        "A draw, or X won": "X makes the ninth move, and it may make three in a row.",
    },
    "A draw, or X won",
)

core(
    "board_state",
    answer(
        (OPPONENT, "X.O.X...."),
        "X has had two moves and O one, so O is next.",
        "First say who moves next: `AGENT` or `OPPONENT`. Then give nine characters in quotes. The first is square 1.",
        Slip((AGENT, "X.O.X...."), "the turn is wrong", "The board is right. Who moves next?"),
        Slip(("O", "X.O.X...."), "O is not a player", "Write `OPPONENT`, with no quotes."),
        Slip((OPPONENT, "X.0.X...."), "a zero is used for O", "Use the capital letter O."),
        Slip((OPPONENT, ".X.O.X..."), "the marks are in the wrong places", "Square 1 is first."),
    ),
    hints=[
        "For the board, start with nine dots. Change the first, third and fifth.",
        "The player is whoever moves next. X is `AGENT` and O is `OPPONENT`. Only the board has quotes.",
    ],
    fresh=fresh.board_text,
)

core(
    "empty_squares",
    examples(
        lambda board: [square for square in range(1, 10) if board[square - 1] == "."],
        lambda: ["X.O......", *every_board()],
        'A square is empty if its character in `board` is `"."`. Square 1 is `board[0]`.',
    ),
    hints=[
        "Square 1 is at index 0, and square 2 is at index 1. At which index is `square`?",
        'The character on this square is `board[square - 1]`. Use `==` to compare it with `"."`.',
    ],
    explanation="A square's index is one less than its number. `==` gives `True` or `False`.",
    forbidden=[TicTacToe],
)

core(
    "winner",
    examples(
        _winner,
        lambda: ["XXXOO....", "XX.OOOX..", "XO.......", *every_board()],
        'It must return `"X"` or `"O"` if that mark fills one of the eight lines, and otherwise `None`.',
        Slip(
            lambda board: _winner(board, marks="XO."),
            "an empty line counts as a win",
            "Three dots are all the same too. Only three X's or three O's win.",
        ),
    ),
    hints=[
        "`lines_of(board)` is a list of eight strings. Which string is in it when X has won?",
        'Begin with `if "XXX" in lines_of(board):`, and return the mark. Then do the same for O.',
        "If neither test was true, the last line returns `None`, with no quotes.",
    ],
    explanation="A function stops at its first `return`. So it reaches `None` only when neither mark fills a line.",
    forbidden=[TicTacToe],
)

_final_score = examples(
    _score,
    lambda: [(board, _winner(board)) for board in every_board() if GAME.is_end((AGENT, board))],
    "A win for X is `math.inf`, and a win for O is `-math.inf`, even on a full board. A draw is 0.",
)

core(
    "final_score",
    bug_hunt(_final_score, "code:af43576670"),
    hints=[
        "Look at the board in the reply. Who has won?",
        "A function stops at the first `return` that it reaches. Which one does this board reach?",
        "The last line already gives 0 for a draw. Do you need the test for a full board?",
    ],
    explanation="The test for a full board is gone. The ninth mark can win, so a game is a draw only when nobody has won.",
)

question(
    "shared_board",
    "What will the last line print?",
    {
        "Nine dots": "That would need a copy. The second line only gives one list a second name.",
        "An X in the middle": "There is only one list, with two names. The old board is gone.",
        "An error": "Python allows it, and gives no warning. That is why it is dangerous.",
    },
    "An X in the middle",
)

unaided(
    "board_succ",
    examples(
        lambda state, square: GAME.succ(state, square),
        _moves,
        "Return a pair: the other player, and a board in which the mark has replaced one dot.",
    ),
    hints=[
        "A state has two parts, and a move changes both. For the board, which slices would you join to put a mark on square 5?",
        "For square 5, the new board is `board[:4] + mark + board[5:]`. Write the 4 and the 5 using `square`.",
        "Return a pair: first `-player`, and then the new board.",
    ],
    explanation="The two slices leave out one character, and the mark takes its place. The minus passes the turn.",
    forbidden=[TicTacToe],
)

unaided(
    "whose_turn",
    examples(
        lambda board: AGENT if board.count(".") % 2 else OPPONENT,
        lambda: ["X........", "XO.......", *(state[1] for _, state in some_turns())],
        "Return `AGENT`, which is 1, if X moves next. Return `OPPONENT`, which is -1, if O does.",
    ),
    hints=[
        "Play a few moves on paper. After each, count the X's and the O's. What do you notice when it is X's turn?",
        '`board.count("X")` counts the X marks. It is the agent\'s turn when both players have the same number of marks.',
    ],
    explanation="X starts, so X is to move whenever both have made the same number of moves.",
    forbidden=[TicTacToe],
)

question(
    "possible_boards",
    "How many of those boards can occur in a real game?",
    {
        "Nearly all": "Think of nine X's. Most of them have too many of one mark.",
        "About a quarter": "Most of them have too many of one mark. Now count them exactly.",
        "About one in a hundred": "More than that: there are 252 boards with just three marks.",
    },
    "About a quarter",
)

stretch(
    "can_occur",
    examples(
        lambda board: board in _reachable(),
        _fillings,
        "X starts, the players take turns, and the game stops as soon as one of them has a line.",
    ),
    hints=[
        "X starts, and the players take turns. How many more X's than O's can there be?",
        "If X has a line, X moved last. What must the counts be then? And if O has a line?",
    ],
    explanation="After X moves, X has one more mark than O. After O moves, they have the same number. A player who has a line must have moved last.",
)
