"""The exercises and questions of lesson 11."""

import math
from functools import cache
from itertools import permutations, product

from gamelib import AGENT, OPPONENT, ConnectFour, HalvingGame, Nim, TreeGame, search
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    bug_hunt,
    call,
    examples,
    exercise,
    is_number,
    needs_function,
    question,
    tournament_bot,
    words,
)

from .kinds import core

_OPENINGS = (
    "4", "14", "44", "41", "445", "414", "11223", "112234", "121272", "172737", "443322", "3555344",
    "4535525", "35553443", "44444", "444444", "141424", "1223343", "7665545", "663353563",
)  # fmt: skip
_SAME = "The same discs must get the same score on X's turn and on O's turn."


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


class _Watched(Nim):
    has_moved = False

    def succ(self, state, action):
        self.has_moved = True
        return super().succ(state, action)


def _perfect_guess(guess):
    """The one winning move must get a better guess than each of the others. A tie is not enough."""
    needs_function(guess, "game", "state")
    for sizes, side in product(permutations((1, 2, 3, 4, 5, 6, 23, 40), 2), (AGENT, OPPONENT)):
        game, best = Nim(*sizes), (-side, (min(sizes),) * 2)
        after = [game.succ((side, sizes), action) for action in game.actions((side, sizes))]
        watched = _Watched(*sizes)
        scores = {state: call(guess, watched, state) for state in after}
        if watched.has_moved:
            nudge = "With big heaps, that is too slow. Find a rule that needs only the state."
            return Report("borrowed", "it searches", "Your guess calls `game.succ`.", nudge)
        for state, score in scores.items():
            fact = f"For `{words.state(state)}`, your guess is `{words.value(score)}`."
            if not is_number(score):
                return Report("return-shape", "that is not a number", fact, "Return a number.")
            if state != best and is_number(scores[best]) and side * score >= side * scores[best]:
                fact += f" For `{words.state(best)}`, it is `{words.value(scores[best])}`. So {words.side(side)} may choose `{words.state(state)}`, which is a losing move."
                nudge = "Play on from both states, on paper. Whose turn is it, and who wins? High is good for the agent."
                return Report("wrong-value", "the search can miss a win", fact, nudge, vague=True)
    return Report(evidence="With your guess, a search of depth 1 finds every win that we tried.")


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
            Slip(lambda g, s: s[0] * _centre(g, s), "it scores for the mover", _SAME, "sign"),
            Slip(lambda g, s: -_centre(g, s), "it scores for O", "High is good for X.", "sign"),
        ),
        "code:26ccb4768b",
    ),
    hints=[
        "X is the agent. Whose score is `lead`?",
        "`game.player(state)` is 1 on X's turn and -1 on O's turn. Should the turn change the score?",
    ],
    explanation="`lead` is X's discs minus O's, so it is the agent's score already. Multiplying by the player changed its sign on O's turns.",
)

core(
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

core(
    "perfect_guess",
    _perfect_guess,
    hints=[
        "Try small heaps on paper: 1 and 1, then 1 and 2, then 2 and 2. In which of them does the player to move lose?",
        "If the heaps are equal, the player to move loses, because the other player can copy every move. If they are not equal, the player to move wins.",
        "A guess is the agent's score, so the turn matters. Return 1 if the agent will win, and -1 if not. `heaps[0] == heaps[1]` tests for equal heaps. Then the winner is `-player`.",
    ],
    explanation="Equal heaps are lost for the player to move. `player` is 1 for the agent and -1 for the opponent, so the winner's number is a good guess.",
    no_recipe=True,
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
