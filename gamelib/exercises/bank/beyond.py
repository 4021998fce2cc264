"""The exercises of lessons 10 to 13: tables, big games, chance, and a game of your own."""

import math
from collections import Counter
from functools import reduce
from operator import xor
from typing import Any

from gamelib import limits
from gamelib.exercises.bank.games import some_boards
from gamelib.exercises.judges import (
    Judge,
    Slip,
    answer,
    bug_hunt,
    compare_rules,
    examples,
    has_gap,
)
from gamelib.exercises.report import Report, not_yet, stopped
from gamelib.exercises.rules import check_game
from gamelib.exercises.searches import searches
from gamelib.game import (
    AGENT,
    Game,
    GameError,
    State,
    as_game,
    brief,
    is_ours,
    needs_function,
    unwrapped,
)
from gamelib.games.connect_four import ConnectFour
from gamelib.games.halving import HalvingGame
from gamelib.games.tictactoe import TicTacToe
from gamelib.games.tree import TreeGame
from gamelib.pictures.searches import watch
from gamelib.solvers.entry import expectimax, minimax
from gamelib.solvers.exact import Solution, solve
from gamelib.solvers.limited import search
from gamelib.solvers.textbook import points
from gamelib.watching.bots import safely
from gamelib.watching.budget import guarded

_OPENINGS = (
    "4",
    "14",
    "112234",
    "44",
    "41",
    "445",
    "11223",
    "3555344",
    "35553443",
    "443322",
    "4535525",
)


def _table_minimax(function: Any) -> Report:
    report = searches()(function)
    if not report.passed:
        return report
    run = watch(function, HalvingGame(6))
    worked = Counter(node.state for node in run.nodes if node.children)
    state, times = max(worked.items(), key=lambda item: item[1], default=(None, 0))
    if times <= 1:
        return Report(evidence="Every score is right, and no position is worked out twice.")
    evidence = f"On HalvingGame(6) it works out {state} {times} times."
    nudge = "Is each score stored, and is the same table handed to every call?"
    return Report("no-pruning", "the table saves no work", evidence, nudge, run.picture())


def _table_alphabeta(function: Any) -> Report:
    report = searches(for_mover=True, prunes=True)(function)
    twice = TreeGame([[[1, 2]], [[1, 2]]])
    if report.passed and not any(node.from_table for node in watch(function, twice).nodes):
        nudge = "Keep the table, and store the scores that are exact."
        return Report("no-pruning", "the table is never used", "Every score is right.", nudge)
    return report


def _mirror(board: str) -> str:
    return board[2::-1] + board[5:2:-1] + board[:5:-1]


def _halvings(number: int) -> int:
    return (number & -number).bit_length() - 1


def _boards() -> list[tuple[Game, State]]:
    return [(game, game.start_state()) for game in map(ConnectFour, _OPENINGS)]


def _centre(game: Any, state: State) -> int:
    column = [row[3] for row in game.picture(state)]
    return column.count("X") - column.count("O")


def _threes(game: Any, state: State, marks: str = "XO", fourth: tuple[str, ...] = (".",)) -> int:
    cells = {(r, c): m for r, row in enumerate(game.picture(state)) for c, m in enumerate(row)}
    total = 0
    for r, c in cells:
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            line = [cells.get((r + down * step, c + right * step)) for step in range(4)]
            for mark in marks:
                if line.count(mark) == 3 and any(
                    other in line for other in fourth if other != mark
                ):
                    total += 1 if mark == "X" else -1
    return total


def guess(game: Game, state: State) -> float:
    """The evaluation function that the checks hand to a learner's search."""
    while not game.is_end(state):
        state = game.succ(state, 1)
    return game.utility(state) + 0.5


def _depth_cases() -> list[tuple[Any, ...]]:
    trees = ([[1, 9], [4, 2]], [[[3, 8], [6, 1]], [[2, 7], [9, 4]]], [5, [[8, 9], 3]])
    return [
        (game, game.start_state(), depth, guess)
        for game in map(TreeGame, trees)
        for depth in range(4)
    ]


def _limited(game: Game, state: State, depth: int, evaluate: Any) -> float:
    return search(game, state, depth=depth, evaluate=evaluate).value


def _proof_depth(game: Game, state: State, most: int) -> int | None:
    depths = range(1, most + 1)
    return next((d for d in depths if abs(search(game, state, depth=d).value) == math.inf), None)


def _chancy_games() -> list[tuple[Game, State]]:
    trees = ([[2, 4]], [[10, 0, 20], [4, 5, 6]], [[[1, 7], 3], [0, [2, 9], 1]])
    games: list[Game] = [*map(TreeGame, trees), HalvingGame(6), TicTacToe("XOX.O..X.")]
    return [(game, game.start_state()) for game in games]


def _averaging(game: Game, state: State, mix: Any) -> float:
    if game.is_end(state):
        return points(game.utility(state))
    scores = [_averaging(game, game.succ(state, action), mix) for action in game.actions(state)]
    return max(scores) if game.player(state) == AGENT else float(mix(scores))


def _sure_endings() -> list[tuple[Game, State]]:
    games = [TreeGame(tree) for tree in ([math.inf], [[-math.inf, -math.inf]], [0], [[0, 0], [0]])]
    return [(game, game.start_state()) for game in games]


def _by_playouts(player: Any) -> Report:
    needs_function(player, "The answer", "game", "state")
    win, loss = math.inf, -math.inf
    cases = [
        (
            [[loss, loss], [win, win], [0, 0]],
            1,
            2,
            "it does not pick the best total",
            "Keep the action whose playouts add up to the most.",
        ),
        (
            [[loss, loss], [loss, loss]],
            1,
            None,
            "no move is chosen when every move loses",
            "Start from a total that any move can beat.",
        ),
        (
            [[win, win], [loss, loss], [0, 0]],
            -1,
            2,
            "it always plays for the agent",
            "playout scores for the agent. Multiply by game.player(state).",
        ),
    ]
    luck = "One playout is mostly luck. Add up 50 for each action."
    odds = [[win, loss, loss, loss], [win, win, win, loss]]
    cases += [(odds, 1, 2, "it uses too few playouts", luck)] * 20
    for tree, mover, right, label, nudge in cases:
        game = TreeGame(tree)
        outcome = guarded(lambda: player(game, (mover, game.tree)), limits.STUCK_SECONDS)  # noqa: B023
        where = f"On {game}, with the {'agent' if mover == AGENT else 'opponent'} to move"
        if outcome.problem:
            return stopped(outcome.problem, f"{where}:")
        if outcome.value not in ([right] if right else [1, 2]):
            evidence = f"{where}: expected {right or 'any move'}, but got {brief(outcome.value)}."
            return Report("wrong-action" if right else "no-action", label, evidence, nudge)
    return Report(evidence="It picks the move whose playouts go best for the player to move.")


def _ucb(total: float, visits: int, parent_visits: int, inside: str = "parent") -> float:
    counted = parent_visits if inside == "parent" else visits
    return total / visits + 1.4 * math.sqrt(math.log(counted) / visits)


class _Backwards(TicTacToe):
    def utility(self, state: State) -> float:
        return -super().utility(state)


def _backwards(recipe: Any) -> Report:
    recipe = recipe if isinstance(recipe, type) else type(recipe)
    nudges = {
        "sign": "That is the usual rule. Turn the score round.",
        "utility": "A draw is still 0.",
    }
    report: Report = safely(
        compare_rules, safely(recipe, "XO.OX...."), _Backwards("XO.OX...."), nudges
    )
    return report if not report.passed else Report(evidence="Three in a row now loses.")


def _solved(game: Any) -> Solution:
    solution: Solution = safely(solve, game)
    return solution


def _own_game(game: Any) -> Report:
    report = check_game(game)
    if not report.passed:
        return report
    if is_ours(unwrapped(as_game(game))):
        return Report("wrong-value", "that game is one of ours", "", "Write a class of your own.")
    if report.nudge:
        return Report("never-ends", "the game does not seem to end", report.nudge)
    positions, scores = _survey(as_game(game))
    if positions < 10:
        evidence = f"It has {positions} positions, and needs at least 10."
        return Report(
            "wrong-value", "the game is too small", evidence, "Give the players more to do."
        )
    if len(scores) == 1 and positions < limits.CHECKED:
        evidence = f"Every game ends with the utility {scores.pop()}, whatever the players do."
        return Report("wrong-value", "the moves do not matter", evidence, "Look at utility.")
    return report


def _survey(game: Game) -> tuple[int, set[float]]:
    """How many positions a game has, up to a limit, and the scores that it can end with."""
    states, scores = [game.start_state()], set()
    seen = set(states)
    for state in states:
        if game.is_end(state):
            scores.add(game.utility(state))
        elif len(seen) < limits.CHECKED:
            children = {game.succ(state, action) for action in game.actions(state)}
            states += children - seen
            seen |= children
    return len(seen), scores


def _who_wins(claim: Any) -> Report:
    if not isinstance(claim, tuple | list) or len(claim) != 2:
        raise GameError('Give the game and your verdict together, as in (my_game, "agent").')
    if has_gap(claim):
        return not_yet()
    value = _solved(claim[0]).value
    truth = "agent" if value > 0 else "opponent" if value < 0 else "draw"
    why = "The solver agrees. Now explain the winning plan to someone."
    nudge = (
        'Answer "agent", "opponent" or "draw". Play it with the coach on, and see what it marks.'
    )
    verdict = {"1": "agent", "-1": "opponent", "0": "draw"}.get(str(claim[1]), claim[1])
    return answer(truth, why, nudge)(verdict)


def _fair_game(game: Any) -> Report:
    report = _own_game(game)
    if not report.passed:
        return report
    game = as_game(game)
    if _solved(game).value != 0:
        nudge = "Can your game end in a draw at all? Try a limit on moves, or another start."
        return Report("wrong-value", "one side can force a win", "", nudge)
    positions, scores = _survey(game)
    if positions < limits.CHECKED and not min(scores) < 0 < max(scores):
        return Report(
            "wrong-value", "one side can never win", "", "Mistakes must be able to lose it."
        )
    return Report(evidence="Best play draws, yet either side can win if the other slips.")


LESSONS: list[dict[str, Judge]] = [
    {
        "move_orders": answer(
            4,
            "X's two moves can come in either order, and so can O's: 2 times 2.",
            "X always moves first and third. List the orders.",
            Slip(24, "the players must take turns", "X's marks can only go on plies 1 and 3."),
            Slip(2, "only one player's moves were swapped", "O's two moves can swap as well."),
        ),
        "table_minimax": _table_minimax,
        "mirror": examples(
            _mirror,
            some_boards,
            "Reverse each row of three, and keep the rows in their order.",
            Slip(
                lambda board: board[::-1],
                "the board is turned upside down",
                "Reverse each row, not the whole string.",
            ),
            Slip(
                lambda board: _mirror(board)[::-1],
                "top and bottom are swapped",
                "Swap left and right.",
            ),
        ),
        "table_bug": bug_hunt(_table_alphabeta, "stale-table"),
        "halving_pattern": examples(
            lambda number: _halvings(number) % 2 == 1,
            lambda: [
                (n,)
                for n in (
                    *range(1, 70),
                    96,
                    128,
                    10**18,
                    10**19,
                    3 * 2**71,
                    2**70 + 2,
                    2**80 + 8,
                    2**70 + 4,
                )
            ],
            "Count how many times it halves exactly, with //. Is that count odd or even?",
            Slip(
                lambda number: number % 4 == 2,
                "it misses 8, 24, 32...",
                "Count all the zeros at the end, not just the first.",
            ),
            Slip(
                lambda number: number % 2 == 0,
                "it calls every even number lost",
                "4 and 12 are won. How do they end in binary?",
            ),
            Slip(
                lambda number: _halvings(number) % 2 == 0,
                "won and lost are swapped",
                "Return True for lost.",
            ),
        ),
        "nim_pattern": examples(
            lambda heaps: reduce(xor, heaps) == 0,
            lambda: [
                (h,)
                for h in (
                    [1],
                    [2, 2],
                    [1, 2],
                    [1, 2, 3],
                    [1, 1, 2],
                    [3, 4, 5],
                    [3, 5, 6],
                    [2, 4, 6],
                    [1, 3, 5, 7],
                    [9, 9, 1],
                    [8, 1, 1],
                    [16, 32, 48],
                    [1024, 5, 5],
                )
            ],
            "Write the heaps in binary, one under another, and count the ones in each column.",
            Slip(
                lambda heaps: sum(heaps) % 2 == 0,
                "it looks only at the total",
                "Every binary column must be even, not just the last.",
            ),
            Slip(
                lambda heaps: reduce(xor, heaps) != 0,
                "won and lost are swapped",
                "Return True for lost.",
            ),
        ),
    },
    {
        "horizon": answer(
            5,
            "X needs three moves, and O gets two in between.",
            "Try depth 1, 2, 3... and stop at the first that gives inf.",
            Slip(3, "X's moves were counted, not plies", "Depth counts both players' moves."),
            Slip(6, "a smaller depth sees it too", "Find the first depth that gives inf."),
        ),
        "depth_limit": examples(
            _limited,
            _depth_cases,
            "At depth 0 return evaluate(game, state). Each child gets one ply less. (The test's "
            "evaluate is called guess: it gives the leftmost leaf below, plus a half.)",
            Slip(
                lambda game, state, depth, f: f(game, state) if depth == 0 else minimax(game).value,
                "the depth never goes down",
                "Each child gets depth - 1.",
            ),
            Slip(
                lambda game, state, depth, f: _limited(game, state, depth, None),
                "it guesses 0",
                "Ask evaluate for the guess.",
            ),
        ),
        "evaluate_bug": bug_hunt(
            examples(
                _centre,
                _boards,
                "Count X's discs in the centre column, minus O's.",
                Slip(
                    lambda game, state: state[0] * _centre(game, state),
                    "it scores for the player to move",
                    "",
                    "sign",
                ),
            ),
            "sign",
        ),
        "threes": examples(
            _threes,
            _boards,
            'Go through fours(game, state). A threat has three of one mark and one ".".',
            Slip(
                lambda game, state: _threes(game, state, "X"),
                "O's threats are left out",
                "Subtract one for each of O's.",
            ),
            Slip(
                lambda game, state: _threes(game, state, fourth=(".", "X", "O")),
                "blocked lines are counted",
                "The fourth cell must be empty.",
            ),
            Slip(
                lambda game, state: -_threes(game, state),
                "it scores for O",
                "Good for X must be positive.",
                "sign",
            ),
        ),
        "proof_depth": examples(
            _proof_depth,
            lambda: [
                (g, g.start_state(), d)
                for g in map(ConnectFour, ("112233", "4455", "44553", "4", "121232"))
                for d in (1, 3, 4)
            ],
            "Stop at the first depth where search(...).value is infinite, of either sign.",
            Slip(
                lambda game, state, most: _proof_depth(game, state, most - 1),
                "the last depth is not tried",
                "range stops one short.",
            ),
        ),
    },
    {
        "average": answer(
            10,
            "The first branch averages 10 and the second 5. Minimax would settle for 4.",
            "Average each of the opponent's branches, then let the agent pick the highest.",
            Slip(4, "that is the minimax value", "This opponent picks at random, not the lowest."),
            Slip(7.5, "the agent's moves were averaged too", "The agent still chooses."),
            Slip(20, "that is the luckiest leaf", "It comes up only one time in three."),
        ),
        "expectimax": examples(
            lambda game, state: expectimax(game, state).value,
            _chancy_games,
            "The opponent's node is worth the sum of the scores divided by how many there are.",
            Slip(
                lambda game, state: _averaging(game, state, min),
                "that is minimax",
                "This opponent picks at random.",
            ),
            Slip(
                lambda game, state: _averaging(game, state, sum),
                "the total is not divided",
                "Divide by the number of moves.",
            ),
            Slip(
                lambda game, state: _averaging(game, state, lambda s: sum(s) / 2),
                "it always divides by 2",
                "A node may have any number of moves.",
            ),
        ),
        "playout_bug": bug_hunt(
            examples(
                lambda game, state: points(minimax(game).value),
                _sure_endings,
                "A win is 1, a loss is -1, and a draw is 0.",
                Slip(
                    lambda game, state: points(minimax(game).value) or -1,
                    "a draw is scored as a loss",
                    "",
                ),
            ),
            "a draw is scored as a loss",
        ),
        "by_playouts": _by_playouts,
        "ucb": examples(
            _ucb,
            lambda: [(1, 1, 2), (3, 4, 10), (-2, 5, 100), (0, 1, 1)],
            "Work out the average and the bonus separately, then add them.",
            Slip(
                lambda *numbers: _ucb(numbers[0], numbers[1], numbers[2], "child"),
                "the child's visits are inside the logarithm",
                "The logarithm takes the parent's visits.",
            ),
        ),
    },
    {
        "pawn_moves": answer(
            4,
            "Each outer pawn can step forward or capture. The middle one is blocked.",
            "Take O's pawns one at a time. They move down the board.",
            Slip(
                2,
                "captures, or steps, were left out",
                "A pawn may step forward or capture diagonally.",
            ),
            Slip(5, "the blocked pawn was counted", "A pawn cannot capture straight ahead."),
        ),
        "backwards": _backwards,
        "rules_bug": bug_hunt(check_game, "repeats"),
        "own_game": _own_game,
        "who_wins": _who_wins,
        "fair_game": _fair_game,
    },
]
