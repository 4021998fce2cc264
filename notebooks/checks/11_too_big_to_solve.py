"""The exercises and questions of lesson 11."""

import math
from functools import cache
from itertools import product

from gamelib import AGENT, ConnectFour, HalvingGame, TreeGame, draw_state, search
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    bug_hunt,
    call,
    examples,
    exercise,
    question,
    tournament_bot,
)

from .kinds import core, unaided

_OPENINGS = (
    "4", "14", "44", "41", "445", "414", "11223", "112234", "121272", "172737", "443322", "3555344",
    "4535525", "35553443", "44444", "444444", "141424", "1223343", "7665545", "663353563",
)  # fmt: skip


def _later(moves):
    """An empty board's game, with the state after these moves."""
    return ConnectFour(), ConnectFour(moves).start_state()


def _boards():
    starts = [(game, game.start_state()) for game in map(ConnectFour, _OPENINGS)]
    return [*starts, _later("4"), _later("11223")]


def _centre(game, state):
    column = [row[3] for row in game.picture(state)]
    return column.count("X") - column.count("O")


def _threat(line, o=-1, fourth="."):
    worth = {"X": 1, "O": o}
    return sum(worth[m] for m in "XO" if line.count(m) == 3 and line.replace(m, "") in fourth)


def _threats(**rules):
    return lambda game, state: sum(_threat(line, **rules) for line in game.lines(state))


def always_guess_50(game, state):
    """An evaluation function for trees. Its name is shown to the learner."""
    return 50


def guess_the_number_left(game, state):
    """An evaluation function for the halving game, where one state is met at several depths."""
    return state[1]


def _depth_cases():
    trees = ([[1, 9], [4, 2]], [[[3, 8], [6, 1]], [[2, 7], [9, 4]]], [5, [[8, 9], 3]])
    cases = [(TreeGame(tree), depth, always_guess_50) for tree in trees for depth in range(4)]
    for start, depth in product(range(4, 13), range(1, 7)):
        cases.append((HalvingGame(start), depth, guess_the_number_left))
    return [(game, game.start_state(), depth, evaluate) for game, depth, evaluate in cases]


def _limited(game, state, depth, evaluate):
    return search(game, state, depth=depth, evaluate=evaluate).value


@cache
def _value(state, depth):
    return search(ConnectFour(), state, depth=depth).value


def _proof(proofs=(math.inf, -math.inf)):
    return lambda game, state, most: next(
        (depth for depth in range(1, most + 1) if _value(state, depth) in proofs), None
    )


def _proof_cases():
    openings = ("112233", "1212327", "4455", "14455", "44553", "144553", "4", "121232")
    games = map(ConnectFour, openings)
    starts = [(game, game.start_state(), most) for game in games for most in (1, 2, 3, 4)]
    return [*starts, (*_later("112233"), 2)]


def _fools_the_guess(columns):
    game = call(ConnectFour, getattr(columns, "moves", columns))
    state, picture = game.start_state(), draw_state(game)
    evidence = f"On your board, `centre_discs` gives {_centre(game, state)}."
    for is_wrong, label, nudge in [
        (game.is_end(state), "the game is over", "Stop before anyone has four in a line."),
        (_centre(game, state) < 2, "the guess is too low", "It must be 2 or more."),
        (game.player(state) == AGENT, "it is X's turn", "It must be O's turn."),
        (search(game, depth=1).value != -math.inf, "O cannot win at once", "What does O need?"),
    ]:
        if is_wrong:
            return Report("wrong-value", label, evidence, nudge, picture)
    return Report(evidence=f"{evidence} But O wins with its next move.", picture=picture)


question(
    "back_11_ply",
    "X moves, then O moves, and then X moves again. How many plies is that?",
    {
        "1": "A ply is one move by one player. Count every move.",
        "2": "O's move is a ply too.",
        "3": "A ply is one move by one player.",
    },
    "3",
    taught=(5, "Growing a tree"),
)

question(
    "back_11_score",
    "It is the opponent's turn, and minimax returns 7. Whose score is that?",
    {
        "The agent's": "In minimax, every value is the agent's score.",
        "The opponent's": "The opponent chooses the lowest value, but it is still the agent's score.",
    },
    "The agent's",
    taught=(6, "Values flow up"),
)

question(
    "solve_it",
    "Plain minimax solves tic-tac-toe in about a second. How long would it take for Connect Four?",
    {
        "An hour": "Each extra ply multiplies the work by about 7, and a game can last 42 plies.",
        "A year": "In a year it would get only about 16 plies deep, and a game can last 42.",
        "Much longer than your life": "Each extra ply multiplies the work by about 7, and a game can last 42 plies.",
    },
    "Much longer than your life",
)

core(
    "horizon",
    answer(
        5,
        "X needs 3 moves, and O gets 2 in between.",
        "Start at depth 1, and keep adding 1. Give the first depth that shows `value=inf`.",
        Slip(3, "depth 3 does not see the win", "Go on until you get `value=inf`."),
        Slip(6, "a smaller depth sees it too", "Find the first depth that gives `value=inf`."),
    ),
    hints=[
        "In the cell with the board, change `depth=1` to `depth=2`, and run it again.",
        "Add 1 to the depth each time. When the search sees the win, it shows `value=inf`.",
    ],
)

core(
    "evaluate_bug",
    bug_hunt(
        examples(
            _centre,
            _boards,
            "It should give the number of X's discs in the centre column, minus the number of O's.",
        ),
        "code:26ccb4768b",
    ),
    retired=True,
)

unaided(
    "depth_limit",
    examples(
        _limited,
        _depth_cases,
        "With no plies left, a state is worth what `evaluate` says. Each child has one ply less than its parent.",
    ),
    hints=[
        "What is `depth` when the search may look no further? There, call `evaluate` as you would call `centre_discs`.",
        "The first two gaps are `depth == 0` and `evaluate(game, state)`.",
        "For the last gap, call `limited` with four things. The state and the depth change for the child. `evaluate` has no brackets after it here.",
    ],
    explanation="The depth goes down by one at each ply, so it reaches 0 at the horizon. There a guess is used as the value.",
)

core(
    "threes",
    examples(
        _threats(),
        _boards,
        "It should give the number of X's threats, minus the number of O's.",
        Slip(_threats(o=1), "O's threats count for X", "Each of them must take 1 off.", "sign"),
        Slip(_threats(fourth=".XO"), "a blocked line counts", 'Nobody can finish `"XXXO"`.'),
    ),
    hints=[
        'Which of these are threats: `"XX.X"`, `"XXXO"`, `".OOO"`, `"XX.."`? What did you count to decide?',
        'A threat has three of one mark, and one empty cell. `line.count("X")` counts the X marks.',
        "Start a total at 0, and loop over `game.lines(state)`. Add 1 for a threat by X, and subtract 1 for a threat by O. Return the total after the loop.",
    ],
    explanation="Counting finds a threat wherever its empty cell is. The total is high when the board is good for the agent.",
)

exercise(
    "class_bot",
    tournament_bot(),
    hints=[
        "You have two heuristics already. Could one guess use both? Are lines with two discs worth something too?",
        "Multiply `board_score(game, state)` by a number, to say how much it matters. Then add `centre_discs(game, state)`.",
    ],
    explanation="This is one guess of many. Here a threat counts as much as three centre discs. Only games can show which numbers are best.",
)

unaided(
    "fool_the_guess",
    _fools_the_guess,
    hints=[
        "Draw the board first. Where does X need discs, to get a high guess? What does O need, to win with one more disc?",
        "Let O put three discs in one column at the side. X moves four times, with two or three discs in column 4. Write their columns in turn: X, O, X, O, X, O, X.",
    ],
    explanation="The guess sees only column 4, so it misses O's three discs in column 1.",
)

question(
    "heuristic_proof",
    "The search sees no danger for O. Is O safe?",
    {
        "Yes": "O is safe only as far as the horizon. The search cannot see what comes after it.",
        "We cannot be sure": "That score is a guess. Only inf or -inf proves a win.",
    },
    "We cannot be sure",
)

exercise(
    "proof_depth",
    examples(
        _proof(),
        _proof_cases,
        "Only a value of `math.inf` or `-math.inf` is a proof. Return the first depth that gives one.",
        Slip(_proof([math.inf]), "it misses O's wins", "Their value is `-math.inf`.", "sign"),
        Slip(_proof([-math.inf]), "it misses X's wins", "Their value is `math.inf`.", "sign"),
    ),
    stretch=True,
    hints=[
        "Loop over the depths. A value is a proof if it is `math.inf` or `-math.inf`.",
        "`range(1, most + 1)` includes `most`. Return `None` only after the loop has finished.",
    ],
    explanation="The depths are tried in order, so the first proof is found at the smallest depth. `return` ends the loop there.",
)

core(
    "one_threat",
    examples(
        lambda line: _threat(line),
        ["XXX.", "OOO.", *map("".join, product("XO.", repeat=4))],
        "A threat by X gives 1, a threat by O gives -1, and any other line gives 0.",
    ),
    retired=True,
)
