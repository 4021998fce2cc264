"""The exercises and questions of lesson 03."""

import math
from dataclasses import replace
from functools import cache
from itertools import product

from gamelib import AGENT, OPPONENT, TicTacToe
from gamelib.exercises import Slip, answer, bug_hunt, examples, exercise, question

from .closer_look import CloserLook
from .tictactoe_cases import GAME, LINES, MARK, every_board, some_turns


def _empty(board):
    return [square for square in range(1, 10) if board[square - 1] == "."]


def _winner(board, lines=LINES, marks="XO"):
    for a, b, c in lines:
        if board[a - 1] == board[b - 1] == board[c - 1] and board[a - 1] in marks:
            return board[a - 1]
    return None


def _missing(line):
    squares = ", ".join(map(str, line))
    return Slip(
        lambda board: _winner(board, [other for other in LINES if other != line]),
        f"it misses the line {squares}",
        f"It finds the other seven. Make it look at squares {squares} too. `lines_of(board)` "
        "gives all eight lines.",
    )


_NO_WINNER = Slip(
    lambda board: None,
    "it never returns a winner",
    "Each line in `lines_of(board)` is three marks long. When one of them is three X's, the "
    'answer is `"X"`. Follow your code with this board, and see why it gives `None`.',
)


def _never_wins(winner, report):
    """Reaching the end with no `return` is right here whenever nobody has won."""
    if report.mistake != "missing-return":
        return None
    return replace(report, mistake=_NO_WINNER.name, label=_NO_WINNER.label, nudge=_NO_WINNER.nudge)


def _score(board, champion):
    return {"X": math.inf, "O": -math.inf, None: 0}[champion]


def _finished():
    return [(board, _winner(board)) for board in every_board() if GAME.is_end((AGENT, board))]


def _placed(state, square, turn=-1, mark="", before=-1, after=0):
    player, board = state
    mark = mark or MARK[player]
    return (turn * player, board[: square + before] + mark + board[square + after :])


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
    "full_board",
    "You hear that another game filled all nine squares. What was its result?",
    {
        "A draw": "The ninth mark might have completed a line.",
        "X won": "Perhaps, but a board can fill up with no line at all.",
        "A draw, or X won": "X makes the ninth move, and it may complete a line.",
    },
    "A draw, or X won",
)

exercise(
    "board_state",
    answer(
        (OPPONENT, "X.O.X...."),
        "X has had two moves and O one, so O is next.",
        "A state is `AGENT` or `OPPONENT`, and then nine characters in quotes. Count yours, and "
        "see where each mark is.",
        Slip((AGENT, "X.O.X...."), "the turn is wrong", "The board is right. Who has just moved?"),
        Slip(
            ("O", "X.O.X...."),
            "the player is given as a mark",
            "X is `AGENT` and O is `OPPONENT`, with no quotes.",
        ),
        Slip(
            ("X", "X.O.X...."),
            "the player is given as a mark",
            "Write `AGENT` for X or `OPPONENT` for O, with no quotes. Who moves next?",
        ),
        Slip((OPPONENT, "X.0.X...."), "a zero is used for O", "Use the capital letter O."),
        Slip((OPPONENT, "X.O.X..."), "the board is one dot short", "It needs nine characters."),
        Slip((OPPONENT, "X.O.X....."), "the board has a dot too many", "It needs nine characters."),
        Slip(
            (OPPONENT, ".X.O.X..."),
            "each mark is one square late",
            "Square 1 is the very first character.",
        ),
        Slip("X.O.X....", "the state is more than the board", "Say whose turn it is too."),
    ),
    hints=[
        "The player is whoever moves next. For the board, start with nine dots, and change the "
        "first, third and fifth.",
        "X is `AGENT` and O is `OPPONENT`. Who moves next? Only the board has quotes round it.",
    ],
)

exercise(
    "empty_squares",
    examples(
        _empty,
        lambda: ["X.O......", *every_board()],
        "It should list the squares that hold a dot. Square 1 is `board[0]`, square 2 is "
        "`board[1]`, and so on.",
        Slip(
            lambda board: [square - 1 for square in _empty(board)],
            "the squares are counted from 0",
            "Squares go from 1 to 9, but indexes go from 0 to 8.",
        ),
        Slip(
            lambda board: [square for square in range(1, 10) if square not in _empty(board)],
            "it lists the full squares",
            "Is your test the right way round?",
        ),
        Slip(
            lambda board: list(range(1, 10)),
            "every square counts as empty",
            'A square is empty only if its own character in `board` is `"."`. Follow your code for square 1, and see why it gets into the list.',
        ),
        Slip(
            lambda board: [],
            "no square ever counts as empty",
            'A square is empty if its own character in `board` is `"."`. Follow your code for square 2, and see why it is not in the list that you return.',
        ),
    ),
    hints=[
        "Square 1 is at index 0, and square 2 is at index 1. At which index is `square`?",
        'The character on this square is `board[square - 1]`. Use `==` to compare it with `"."`.',
    ],
    explanation="A square's index is one less than its number. `==` gives `True` or `False`.",
    forbidden=[TicTacToe],
)

exercise(
    "winner",
    CloserLook(
        examples(
            _winner,
            lambda: ["XXXOO....", "XX.OOOX..", "XO.......", *every_board()],
            'It should return `"X"` or `"O"` if that mark fills one of the eight lines, and '
            "otherwise `None`.",
            Slip(
                lambda board: _winner(board, marks="X"),
                "it never finds a win for O",
                'When one of the lines is `"OOO"`, it should return `"O"`.',
            ),
            Slip(
                lambda board: _winner(board, marks="O"),
                "it never finds a win for X",
                'When one of the lines is `"XXX"`, it should return `"X"`.',
            ),
            Slip(
                lambda board: "X",
                "X wins on every board",
                'Return `"X"` only when one of the lines is `"XXX"`.',
            ),
            Slip(
                lambda board: _winner(board, marks="X") or "O",
                "O wins whenever X does not",
                'Often nobody has won, and then the answer is `None`. It is `"O"` only when O fills a line.',
            ),
            Slip(
                lambda board: next((mark for mark in "XO" if mark * 3 in board), None),
                "it goes by three marks side by side in the string",
                "A column's marks are not side by side. Look at the eight lines, not at the string.",
            ),
            Slip(
                lambda board: _winner(board, marks="XO."),
                "an empty line is taken for a win",
                "Three dots are all the same, too. But only three X's or three O's make a win.",
            ),
            Slip(
                lambda board: (_winner(board, marks="XO.") or ".").strip(".") or None,
                "an empty line hides a later win",
                "After three dots, carry on to the other lines.",
            ),
            Slip(
                lambda board: _winner(board, LINES[:1]),
                "it finds wins only in the top row",
                "Return `None` only after all eight lines have been tried.",
                "early-return",
            ),
            Slip(
                lambda board: _winner(board, [(3, 5, 7)]),
                "it finds wins only on the last line, 3, 5, 7",
                "A win on any of the eight lines counts. So every line must be tested, and a later "
                "line must not undo a win.",
            ),
            Slip(
                lambda board: _winner(board, LINES[:6]),
                "it misses wins on the diagonals",
                "Look at squares 1, 5, 9 and 3, 5, 7 too. `lines_of(board)` gives all eight lines.",
            ),
            *map(_missing, LINES),
            _NO_WINNER,
            Slip(
                lambda board: bool(_winner(board)),
                "it returns True or False",
                'Return the mark, `"X"` or `"O"`, or else `None`.',
                "return-shape",
            ),
        ),
        _never_wins,
    ),
    hints=[
        "`lines_of(board)` is a list of eight strings. Which string is in it when X has won?",
        'Begin with `if "XXX" in lines_of(board):`, and return the mark. Then do the same for O.',
        "If neither test was true, the last line returns `None`, with no quotes.",
    ],
    explanation="A function stops at its first `return`. So it reaches `None` only when neither "
    "mark fills a line.",
    forbidden=[TicTacToe],
)

exercise(
    "final_score",
    bug_hunt(
        examples(
            _score,
            _finished,
            "A win for X is `math.inf`, a win for O is `-math.inf`, and a draw is 0.",
            Slip(
                lambda board, champion: _score(board, champion) if "." in board else 0,
                "a win on the ninth move is called a draw",
                "A champion wins even when the board is full. Follow your code with this board, and see why it gives 0.",
            ),
            Slip(
                lambda board, champion: 0 if "." in board else _score(board, champion),
                "a win before the ninth move is called a draw",
                "A champion wins whether or not the board is full.",
            ),
            Slip(
                lambda board, champion: 0,
                "every game is called a draw",
                "It should return 0 only when there is no champion.",
            ),
        ),
        "code:af43576670",
    ),
    hints=[
        "Look at the board in the message. Who has won?",
        "A function stops at the first `return` that it reaches. Which one does this board reach?",
        "The last line already deals with draws. Is the test for a full board needed at all?",
    ],
    explanation="The test for a full board is gone. The ninth mark can win, so a game is a draw "
    "only when there is no champion.",
)

question(
    "shared_board",
    "What will the last line print?",
    {
        "Nine dots": "That would need a copy. The second line only gives one list a second name.",
        "An X in the middle": "There is only one list, with two names. The old board is gone.",
        "An error": "Python allows it without a word. That is what makes it dangerous.",
    },
    "An X in the middle",
)

exercise(
    "board_succ",
    examples(
        _placed,
        _moves,
        "Return a pair: the other player, and a board of nine characters. That has the slice "
        "before `square`, then the mover's mark, and then the slice after it.",
        Slip(
            lambda state, square: (-state[0], state[1][: square - 1] + state[1][square:]),
            "the new mark is missing",
            "The board has only eight characters. The player's mark must take the place of the dot.",
        ),
        Slip(
            lambda state, square: _placed(state, square, turn=1),
            "the turn does not pass",
            "The board is right. The next state belongs to the other player. Follow your code: which player does it return?",
        ),
        Slip(
            lambda state, square: (OPPONENT, _placed(state, square)[1]),
            "it is always the opponent's turn next",
            "The board is right. Either side may be moving, and a minus sign turns either player into the other.",
        ),
        Slip(
            lambda state, square: (AGENT, _placed(state, square)[1]),
            "it is always the agent's turn next",
            "The board is right. Either side may be moving, and a minus sign turns either player into the other.",
        ),
        Slip(
            lambda state, square: (
                -state[0],
                state[1][: square - 1],
                MARK[state[0]],
                state[1][square:],
            ),
            "the board is in three pieces",
            "The pieces are right. Join them into one string with `+`.",
            "return-shape",
        ),
        Slip(
            lambda state, square: _placed(state, square, mark="X"),
            "it always puts an X",
            "`AGENT` puts an X, and `OPPONENT` puts an O.",
        ),
        Slip(
            lambda state, square: _placed(state, square, mark="O"),
            "it always puts an O",
            "`AGENT` puts an X, and `OPPONENT` puts an O.",
        ),
        Slip(
            lambda state, square: _placed(state, square, before=0, after=1),
            "the mark is one square late",
            "Square 5 has only 4 characters before it.",
        ),
        Slip(
            lambda state, square: _placed(state, square, before=0),
            "the new board has ten characters",
            "The mark must take the place of the dot. Square 5 has only 4 characters before it.",
        ),
        Slip(
            lambda state, square: _placed(state, square, after=-1),
            "the new board has ten characters",
            "The mark must take the place of the dot. After square 5 come all but the first 5.",
        ),
        Slip(
            lambda state, square: _placed(state, square, after=1),
            "the character after the mark is lost",
            "After square 5 come all but the first 5 characters.",
        ),
        Slip(
            lambda state, square: (-state[0], state[1]),
            "the board comes back with no new mark",
            "Text cannot be changed, so a new board must be built with the mark in it. Is that the one that you return?",
        ),
        Slip(
            lambda state, square: _placed(state, square)[1],
            "it returns only the board",
            "The board is right. A state is a pair: whose turn it is, and the board.",
            "return-shape",
        ),
    ),
    hints=[
        "Try square 5. `before` is the first 4 characters, and `after` is all but the first 5.",
        "For square 5 they are `board[:4]` and `board[5:]`. Write the 4 and the 5 using `square`.",
        "Join three strings with `+` for the new board. Return it in a pair, after `-player`.",
    ],
    explanation="The two slices leave out just one character, and the mark takes its place. The "
    "minus passes the turn.",
    forbidden=[TicTacToe],
)

question(
    "possible_boards",
    "How many of those fillings can occur in a real game?",
    {
        "Nearly all": "Think of nine X's. Most fillings have too many of one mark.",
        "About a quarter": "Most fillings have too many of one mark. Now count them exactly.",
        "About one in a hundred": "More than that: there are 252 boards with just three marks.",
    },
    "About a quarter",
)

exercise(
    "can_occur",
    examples(
        lambda board: board in _reachable(),
        _fillings,
        "X starts, and the players take turns. Anyone who has a line must have made the last move.",
        Slip(
            lambda board: board.count("X") - board.count("O") in (0, 1),
            "it allows play to go on after a win",
            "The numbers of marks are right. But play stops as soon as someone has a line.",
        ),
    ),
    stretch=True,
    hints=[
        "X starts, and the players take turns. How many more X's than O's can there be?",
        "If X has a line, X moved last. What must the counts be then? And if O has a line?",
    ],
    explanation="X is one mark ahead after its own move, and level after O's. Whoever has a line "
    "must have moved last, which also rules out two winners.",
)
