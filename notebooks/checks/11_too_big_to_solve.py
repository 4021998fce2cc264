"""The exercises and questions of lesson 11."""

import ast
import math
from functools import cache
from itertools import product

from gamelib import ConnectFour, HalvingGame, TreeGame, search
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    answer,
    bug_hunt,
    examples,
    exercise,
    question,
    tournament_bot,
)

from .closer_look import CloserLook, source_nodes
from .models import best_for, children, from_the_start

_THREAT = "If you use `threat`, it must pass exercise 4 first."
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


def _threat(line, marks="XO", fourth="."):
    for mark in marks:
        if line.count(mark) == 3 and line.replace(mark, "") in fourth:
            return 1 if mark == "X" else -1
    return 0


def _lines():
    first = ["XXX.", "OOO.", "XX..", "XXXO", "OOOX", "XX.X", "O.OO", "...."]
    return [*first, *(four for four in map("".join, product("XO.", repeat=4)) if four not in first)]


def _threes(game, state, marks="XO", fourth="."):
    cells = {(r, c): m for r, row in enumerate(game.picture(state)) for c, m in enumerate(row)}
    total = 0
    for (r, c), (down, right) in product(cells, ((0, 1), (1, 0), (1, 1), (1, -1))):
        line = [cells.get((r + down * step, c + right * step)) for step in range(4)]
        if None not in line:
            total += _threat("".join(line), marks, fourth)
    return total


def always_guess_50(game, state):
    """An evaluation function for trees. Its name is shown to the learner."""
    return 50


def guess_the_number_left(game, state):
    """An evaluation function for the halving game, where one state is met at several depths."""
    return state[1]


def _depth_cases():
    trees = ([[1, 9], [4, 2]], [[[3, 8], [6, 1]], [[2, 7], [9, 4]]], [5, [[8, 9], 3]])
    cases = [(TreeGame(tree), depth, always_guess_50) for tree in trees for depth in range(4)]
    cases += [
        (HalvingGame(n), depth, guess_the_number_left)
        for n in range(4, 13)
        for depth in range(1, 7)
    ]
    return [(game, game.start_state(), depth, evaluate) for game, depth, evaluate in cases]


def _limited(game, state, depth, evaluate, sign=1):
    if game.is_end(state):
        return game.utility(state)
    if depth == 0:
        return evaluate(game, state)
    scores = [sign * _limited(game, s, depth - 1, evaluate, sign) for s in children(game, state)]
    return best_for(game.player(state), scores)


def _misused_evaluate(given, report):
    """A look for a guess that is handed down in place of the function that makes it."""
    if report.mistake != "crash" or not _hands_down_a_guess(given):
        return None
    nudge = "Hand on `evaluate` itself, with no brackets after it. Call it only at the horizon."
    return Report("crash", "the child is handed a guess, but needs the function", "", nudge)


def _hands_down_a_guess(function):
    for node in source_nodes(function):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == function.__name__:
            handed = [ast.unparse(each) for each in node.args]
            if "evaluate" not in handed and any(each.startswith("evaluate(") for each in handed):
                return True
    return False


@cache
def _value(state, depth):
    return search(ConnectFour(), state, depth=depth).value


def _proof_depth(game, state, most, proofs=(math.inf, -math.inf)):
    return next((d for d in range(1, most + 1) if _value(state, d) in proofs), None)


def _proof_cases():
    games = map(
        ConnectFour, ("112233", "1212327", "4455", "14455", "44553", "144553", "4", "121232")
    )
    starts = [(game, game.start_state(), most) for game in games for most in (1, 2, 3, 4)]
    return [*starts, (*_later("112233"), 2)]


question(
    "solve_it",
    "Plain minimax solves tic-tac-toe in about a second. How long would it take on Connect Four?",
    {
        "An hour": "Each extra ply multiplies the work by about 7, and a game can last 42 plies.",
        "A year": "That gets you only about 16 plies deep, and a game can last 42.",
        "Far longer than a lifetime": "Each extra ply multiplies the work by about 7, and a game can last 42 plies.",
    },
    "Far longer than a lifetime",
)

exercise(
    "horizon",
    answer(
        5,
        "X needs 3 moves, and O gets 2 in between.",
        "Try depth 1, 2, 3... and stop at the first that gives `value=inf`. Give that depth.",
        Slip(
            3,
            "depth 3 does not see it yet",
            "Depth counts both players' moves. Go on until you get `value=inf`.",
        ),
        Slip(6, "a smaller depth sees it too", "Find the first depth that gives `value=inf`."),
    ),
    hints=[
        "In the cell with the board, change `depth=1` to `depth=2`, and run it again.",
        "Go up one depth at a time. A forced win shows as `value=inf`.",
    ],
)

exercise(
    "depth_limit",
    CloserLook(
        examples(
            _limited,
            _depth_cases,
            "At depth 0, a state is worth what `evaluate` says. Above that, each child is searched with one ply less.",
            Slip(
                lambda game, state, depth, f: _limited(game, state, depth and math.inf, f),
                "it searches past the depth limit",
                "Each child may look one ply less far than its parent.",
            ),
            Slip(
                lambda game, state, depth, f: _limited(game, state, min(depth, 1), f),
                "it never looks more than one ply ahead",
                "Each child is searched too, with one ply less than its parent.",
            ),
            Slip(
                lambda game, state, depth, f: _limited(game, state, depth, lambda *_: 0),
                "it guesses 0",
                "Ask `evaluate` for the guess.",
            ),
            Slip(
                lambda *case: _limited(*case, sign=-1),
                "each score changes sign on its way up",
                "This is minimax, not negamax. Every score is the agent's, so none is negated.",
                "sign",
            ),
        ),
        _misused_evaluate,
    ),
    hints=[
        "In the first gap, call `evaluate` like any other function, with brackets. It needs the game and the state.",
        "`limited` takes four things. Two change for the child: the state and the depth. Hand on `evaluate` with no brackets after it.",
    ],
    explanation="The depth goes down by one at each ply, so it reaches 0 at the horizon. There a guess stands in for the value, and flows up like any other score.",
    forbidden=SOLVERS,
)

exercise(
    "evaluate_bug",
    bug_hunt(
        examples(
            _centre,
            _boards,
            "It should give X's discs in the centre column, minus O's, whoever is to move.",
            Slip(
                lambda game, state: state[0] * _centre(game, state),
                "it scores for the player to move",
                "The same discs must get the same score, whoever is to move.",
                "sign",
            ),
            Slip(
                lambda game, state: -state[0] * _centre(game, state),
                "it scores for the player who has just moved",
                "The same discs must get the same score, whoever is to move.",
                "sign",
            ),
            Slip(
                lambda game, state: -_centre(game, state),
                "it scores for O",
                "Good for X must be positive.",
                "sign",
            ),
            Slip(
                lambda game, state: abs(_centre(game, state)),
                "it is never negative",
                "When O has more in the centre, the score must be below 0.",
                "sign",
            ),
            from_the_start(_centre),
        ),
        "code:26ccb4768b",
    ),
    hints=[
        "X is the agent. Whose score is `lead` already?",
        "`game.player(state)` is 1 on X's turn and -1 on O's. Should the turn change the score?",
    ],
    explanation="`lead` is X's discs minus O's, so it is the agent's score already. Multiplying by the player flipped it on O's turns.",
)

question(
    "heuristic_proof",
    "The search sees no danger for O. Is O safe?",
    {
        "Yes": "Only as far as the horizon. Anything can be waiting just behind it.",
        "Not for certain": "That score is a guess. Only inf or -inf proves a win.",
    },
    "Not for certain",
)

exercise(
    "one_threat",
    examples(
        _threat,
        _lines,
        'Three `"X"` and a `"."`, in any order, give 1. Three `"O"` (the capital letter) and a `"."` give -1. All else gives 0.',
        Slip(
            lambda four: _threat(four, "X"),
            "O's threats score 0",
            'Three `"O"` (the capital letter) and a `"."` give -1.',
        ),
        Slip(
            lambda four: _threat(four, fourth=".XO"),
            "a blocked line counts as a threat",
            'The fourth cell must be empty, which is `"."`.',
        ),
        Slip(
            lambda four: abs(_threat(four)),
            "O's threats count for X",
            "A threat by O gives -1.",
            "sign",
        ),
        Slip(
            lambda four: -_threat(four),
            "it scores for O",
            "Good for X must be positive.",
            "sign",
        ),
    ),
    hints=[
        "The test for O is like the test for X, just above it. What has to change?",
        'Count `"O"`, the capital letter. The last `return` is for a line that is no threat at all.',
    ],
    explanation="Counting finds a threat wherever its gap is. Testing for the empty cell rules out a line that is already blocked.",
)

exercise(
    "threes",
    examples(
        _threes,
        _boards,
        f"The total should be X's threats minus O's. Each line's score must be added to the total so far. {_THREAT}",
        Slip(
            lambda game, state: _threes(game, state, "X"),
            "O's threats are left out",
            f"Each of O's threats must take 1 off the total. {_THREAT}",
        ),
        Slip(
            lambda game, state: _threes(game, state, fourth=".XO"),
            "blocked lines are counted",
            f"In a threat, the fourth cell must be empty. {_THREAT}",
        ),
        Slip(
            lambda game, state: _threes(game, state, "X") - _threes(game, state, "O"),
            "O's threats count for X",
            f"Each of O's threats must take 1 off the total. {_THREAT}",
            "sign",
        ),
        Slip(
            lambda game, state: -_threes(game, state),
            "it scores for O",
            "Good for X must be positive.",
            "sign",
        ),
        from_the_start(_threes),
    ),
    hints=[
        "Which of your functions gives the score of one `line`?",
        "The new total is the old `total`, plus this line's score.",
    ],
    explanation="Each of X's threats adds 1 and each of O's takes 1 away, so the total is high when the board is good for the agent.",
)

exercise(
    "class_bot",
    tournament_bot(),
    hints=[
        "Start from `my_guess`, above. It adds two heuristics together.",
        "Multiply `board_score(game, state)` by a number, and then add `centre_discs(game, state)`. Both must have passed their own checks.",
    ],
    explanation="This is one guess of many. Here a threat counts for as much as three centre discs. Only games can show which numbers are best.",
)

exercise(
    "proof_depth",
    examples(
        _proof_depth,
        _proof_cases,
        "Return the first depth, from 1 up to `most`, where the search's `.value` is `math.inf` or `-math.inf`. Return `None` only when every depth has been tried.",
        Slip(
            lambda game, state, most: _proof_depth(game, state, most - 1),
            "it misses a proof at depth `most`",
            "The last depth to try is `most` itself.",
        ),
        Slip(
            lambda game, state, most: _proof_depth(game, state, most, [math.inf]),
            "it misses O's wins",
            "A win for O has the value `-math.inf`.",
            "sign",
        ),
        Slip(
            lambda game, state, most: _proof_depth(game, state, most, [-math.inf]),
            "it misses X's wins",
            "A win for X has the value `math.inf`.",
            "sign",
        ),
        Slip(
            lambda game, state, most: 1,
            "it always returns 1",
            "Only a value of `math.inf` or `-math.inf` is a proof. Follow your code for a value of 0. If you use `or`, each side of it must be a whole test.",
        ),
        from_the_start(_proof_depth),
    ),
    stretch=True,
    hints=[
        "Loop over the depths. A value is a proof if it is `math.inf` or `-math.inf`.",
        "`range(1, most + 1)` includes `most`. Return `None` only after the loop has finished.",
    ],
    explanation="The depths are tried in order, so the first proof is found at the smallest depth. `return` ends the loop there.",
)
