"""The exercises of lessons 00 to 04: games, their rules, and players made of rules."""

import math
import random
from functools import cache
from typing import Any

from gamelib.exercises.judges import Judge, Slip, answer, bug_hunt, examples, has_gap, same_rules
from gamelib.exercises.report import Report, not_yet
from gamelib.game import AGENT, OPPONENT, Game, State
from gamelib.games.halving import HalvingGame
from gamelib.games.tictactoe import LINES, MARK, TicTacToe, full_lines
from gamelib.pictures.trees import draw_state
from gamelib.players.matches import Forfeit, shortest_defeat
from gamelib.players.rules import block, rule_player, win
from gamelib.solvers.exact import solve
from gamelib.watching.bots import Bot
from gamelib.widgets.replays import Replay

GAME = TicTacToe()


@cache
def positions() -> list[State]:
    """Every tic-tac-toe state, earliest first."""
    found = {GAME.start_state(): None}
    level = list(found)
    while level:
        level = list(dict.fromkeys(GAME.succ(s, a) for s in level for a in GAME.actions(s)))
        found.update(dict.fromkeys(level))
    return list(found)


def some_boards() -> list[tuple[str]]:
    chosen = ["XXXOO....", "XX.OOOX..", "...OO.XXX", "OOXOOXXXX", "XOXXOOOXX", ".X.OXO.X."]
    return [(board,) for board in chosen + [board for _, board in positions()[::17]]]


def some_turns(every: int = 23) -> list[tuple[Game, State]]:
    return [(GAME, state) for state in positions()[::every] if not GAME.is_end(state)]


def _lost_up_to(top: int, needs: Any = any, moves: Any = lambda n: (n // 2, n - 1)) -> list[int]:
    lost = [0]
    for number in range(1, top + 1):
        if not needs(move in lost for move in moves(number)):
            lost.append(number)
    return lost


class _Counting(Game):
    """A model for the games of lesson 02. A state is (player, number, the last move)."""

    def __init__(self, n: int) -> None:
        self.n = n

    def start_state(self) -> State:
        return (AGENT, self.n, None)

    def player(self, state: State) -> int:
        return int(state[0])

    def is_end(self, state: State) -> bool:
        return not self.actions(state)

    def actions(self, state: State) -> list[Any]:
        return [take for take in (1, 2, 3) if take <= state[1]]

    def succ(self, state: State, action: Any) -> State:
        return (-state[0], state[1] - action, action)

    def utility(self, state: State) -> float:
        return -self.player(state) * math.inf


class _NoCopying(_Counting):
    def actions(self, state: State) -> list[Any]:
        return [take for take in super().actions(state) if take != state[2]]


class _RaceUp(_Counting):
    def start_state(self) -> State:
        return (AGENT, 1)

    def actions(self, state: State) -> list[Any]:
        return ["+", "*"] if state[1] < self.n else []

    def succ(self, state: State, action: Any) -> State:
        return (-state[0], state[1] + 1 if action == "+" else state[1] * 2)


def _empty(board: str, first: int = 1, last: int = 9) -> list[int]:
    return [index + first for index in range(last) if board[index] == "."]


def _winner(board: str, lines: Any = LINES, blank_counts: bool = False) -> str | None:
    for a, b, c in lines:
        if board[a - 1] == board[b - 1] == board[c - 1] and (blank_counts or board[a - 1] != "."):
            return board[a - 1]
    return None


def _score(board: str, champion: str | None) -> float:
    return {"X": math.inf, "O": -math.inf, None: 0}[champion]


def _placed(state: State, square: int, turn: int = -1, mark: str = "", shift: int = 1) -> State:
    player, board = state
    index = square - shift
    return (turn * player, board[:index] + (mark or MARK[player]) + board[index + 1 :])


def _boards_to_sort() -> list[tuple[str]]:
    chance = random.Random(3)
    odd = ["O........", "XX.......", "XXXOOO...", "XXXOO.O..", "OOOXX.XX.", "XXXXOOXOO"]
    noise = ["".join(chance.choices("XO.", k=9)) for _ in range(400)]
    return [(board,) for board in odd + noise] + some_boards()


@cache
def _reachable() -> set[str]:
    return {board for _, board in positions()}


def _forks(game: Game, state: State, least: int = 2, mark: str = "") -> list[int]:
    def threats(board: str) -> int:
        mine = mark or MARK[state[0]]
        return sum(sorted(board[s - 1] for s in line) == [".", mine, mine] for line in LINES)

    return [a for a in game.actions(state) if threats(game.succ(state, a)[1]) >= least]


def _rule_order(rules: Any) -> Report:
    bot = Bot(rule_player(rules), GAME)
    if len(rules) < 4:
        return Report(
            "wrong-value", "a rule has gone missing", "", "Keep all four. Change the order."
        )
    for _, state in some_turns(7):
        needed = win(GAME, state) or block(GAME, state)
        try:
            wrong = [(a, why) for a, why in bot.options(state) if needed and a not in needed]
        except Forfeit as forfeit:
            return Report("crash", "a rule does not work", str(forfeit))
        if wrong:
            label = "it passes up a win" if win(GAME, state) else "it fails to block"
            evidence = (
                f"Here {MARK[state[0]]} must play {needed[0]}, but may play {wrong[0][0]}: "
                f"{wrong[0][1]}."
            )
            nudge = "The first rule that recommends anything decides. Which matters most?"
            return Report("wrong-action", label, evidence, nudge, draw_state(GAME, state))
    return Report(evidence="It takes every win, and blocks when it has none.")


def _unbeatable(rules: Any) -> Report:
    if has_gap(rules):
        return not_yet()
    bot = Bot(rule_player(rules), GAME)
    for side in (OPPONENT, AGENT):
        match = shortest_defeat(GAME, side, bot.options, math.inf)
        if match and match.forfeit:
            return Report("crash", "a rule does not work", match.forfeit)
        if match:
            ply = next(
                p for p, state in enumerate(match.states) if side * solve(GAME, state).value < 0
            )
            evidence = f"As {MARK[side]} it can lose with the moves {', '.join(map(str, match))}."
            nudge = (
                f"The game was lost at ply {ply}, when it played {match.actions[ply - 1]} because "
                f"{match.reasons[ply - 1]}. What should have happened there?"
            )
            label = (
                "the first defeat is still there"
                if match.actions[:3] == [1, 5, 6]
                else "it can still be beaten"
            )
            replay = Replay(match, {side: "Your player", -side: "The challenger"})
            return Report("wrong-action", label, evidence, nudge, replay)
    return Report(evidence="No defeat exists, as X or as O. Every game was tried.")


def _best_attack(rules: Any) -> Report:
    if has_gap(rules):
        return not_yet()
    bot = Bot(rule_player(rules), GAME)
    if match := shortest_defeat(GAME, AGENT, bot.options, math.inf):
        evidence = match.forfeit or f"As X it loses with the moves {', '.join(map(str, match))}."
        return Report("wrong-action", "it can be beaten", evidence, "Make it safe first.")

    @cache
    def wins(state: State) -> float:
        if GAME.is_end(state):
            return GAME.utility(state) > 0
        moves = [a for a, _ in bot.options(state)] if state[0] == AGENT else GAME.actions(state)
        return sum(wins(GAME.succ(state, move)) for move in moves) / len(moves)

    evidence = (
        f"As X it never loses, and beats a random player {wins(GAME.start_state()):.1%} of the "
        "time."
    )
    if wins(GAME.start_state()) >= 0.975:
        return Report(evidence=evidence)
    nudge = "Which first move leaves the other player the fewest safe replies?"
    return Report("wrong-value", "it does not win often enough", evidence, nudge)


LESSONS: list[dict[str, Judge]] = [
    {
        "first_check": answer(
            9,
            "That is how every exercise works.",
            "The board has three rows of three squares.",
            Slip(3, "that is one row", "Count the squares in all three rows."),
        ),
    },
    {
        "zero_sum": answer(
            [-10, 4, 0],
            "Each round adds up to zero.",
            "Give three numbers. Each one must add up to 0 with the agent's score.",
            Slip([10, -4, 0], "those are the agent's scores", "One's gain is the other's loss."),
            Slip(
                [-10, -4, 0],
                "a loss was not turned into a gain",
                "If the agent loses 4, who gains?",
            ),
            Slip(
                [0, 4, 0], "a gain was not turned into a loss", "If the agent gains 10, who pays?"
            ),
        ),
        "zero_sum_games": answer(
            {"chess", "tic-tac-toe", "poker"},
            "In each of these, whatever one player wins, the other loses.",
            "For each game, ask: can both players come out ahead?",
            Slip(
                {"chess", "tic-tac-toe"},
                "hidden cards were taken to matter",
                "Every chip that one player wins comes from the other.",
            ),
            Slip(
                {"chess", "tic-tac-toe", "poker", "jigsaw"},
                "a co-operative game is in the list",
                "In the jigsaw, both win or both lose.",
            ),
        ),
        "open_games": answer(
            {"chess", "tic-tac-toe", "jigsaw"},
            "Only poker hides anything. Chess and tic-tac-toe are in both lists.",
            "For each game, ask: does one player know something that the other cannot see?",
            Slip(
                {"chess", "tic-tac-toe"},
                "a game is missing",
                "This question is only about what you can see, not about who wins.",
            ),
        ),
        "lost_numbers": answer(
            {22, 24, 26},
            "From each of these, both moves hand the other player a won number.",
            "For each of 21 to 26, write its two moves. It is lost only if both lead to won "
            "numbers.",
            Slip(
                {22, 26}, "one is missing", "The pattern is not simply every fourth number. Try 24."
            ),
            Slip(
                {21, 23, 25}, "those are the won numbers", "Lost means lost for the player to move."
            ),
        ),
        "blunder": answer(
            25,
            "From 25, subtracting gives 24, which is lost for the other player. Halving gave "
            "12, which is won.",
            "A blunder goes from a won number to another won number. Label each number in the "
            "game.",
            Slip(
                12,
                "that is the number after the blunder",
                "Give the number that the player moved from.",
            ),
            Slip(
                50,
                "that player had no good move",
                "50 is lost whatever you do, so nothing was thrown away.",
            ),
            Slip(6, "that was already too late", "6 is lost whatever you do. Look earlier."),
            Slip(2, "that was already too late", "2 is lost whatever you do. Look earlier."),
        ),
        "lost_up_to": examples(
            _lost_up_to,
            lambda: [(top,) for top in (1, 2, 3, 4, 6, 10, 40)],
            "Test each of the two moves with its own `in lost`, and join the tests with `or`.",
            Slip(
                lambda top: _lost_up_to(top, all),
                "it wants both moves to win",
                "One good move is enough. Is it `and` or `or`?",
            ),
            Slip(
                lambda top: _lost_up_to(top, moves=lambda n: (n / 2, n - 1)),
                "the half is not rounded down",
                "5 / 2 is 2.5. Use // to round down.",
            ),
            Slip(
                lambda top: _lost_up_to(top, moves=lambda n: (n - 1,)),
                "halving is left out",
                "There are two moves to try.",
            ),
            Slip(
                lambda top: _lost_up_to(top, lambda moves: True),
                "can_win is always true",
                "`a or b in lost` does not test a. Write `in lost` after each.",
            ),
        ),
        "flipped_rule": answer(
            {1, 4, 6, 10},
            "Only 1, 2, 4 and 8, the powers of two, have changed sides.",
            "Start again from the bottom. Now 0 is won, because the other player moved there.",
            Slip({2, 6, 8, 10}, "that is the old rule", "Now 1 is lost: both its moves reach 0."),
            Slip(
                {1, 3, 4, 5, 7, 9},
                "the old labels were just swapped",
                "Work each one out afresh. From 3 you can halve to 1.",
            ),
        ),
    },
    {
        "next_state": answer(
            (AGENT, 3),
            "9 halves to 4, then 4 drops to 3, and the turn has passed twice.",
            "A state is (player, number). Make one move at a time, and pass the turn each time.",
            Slip((OPPONENT, 3), "the turn is wrong", "Two moves were made. Who is next?"),
            Slip(
                3,
                "the state is more than the number",
                "Say whose turn it is too: (player, number).",
            ),
            Slip((AGENT, 3.5), "the half is not rounded down", "Half of 9, rounded down, is 4."),
        ),
        "halving_utility": bug_hunt(
            same_rules(
                HalvingGame, (1, 2, 5), sign="The player in an end state is facing 0. Did they win?"
            ),
            "sign",
        ),
        "race_up": same_rules(
            _RaceUp,
            (2, 3, 5, 12),
            sign="This game borrows utility from Halving. Mend that first, then run this again.",
            is_end="The game ends at the target or past it. If your number is wrong, look at succ.",
        ),
        "take_away": same_rules(
            _Counting,
            (1, 2, 4, 9),
            actions="You may take 1, 2 or 3, but never more stones than are left.",
        ),
        "no_copying": same_rules(
            _NoCopying,
            (1, 2, 4, 9),
            actions="The state must remember the last move, so that actions can leave it out.",
            is_end="The game also ends when stones are left but no move is allowed.",
        ),
    },
    {
        "board_state": answer(
            (OPPONENT, "X.O.X...."),
            "X has had two moves and O one, so O is next.",
            'Write (player, "nine characters"), with a dot for each empty square.',
            Slip((AGENT, "X.O.X...."), "the turn is wrong", "X has just moved. O is the opponent."),
            Slip(("O", "X.O.X...."), "the player is given as a mark", "Write AGENT or OPPONENT."),
            Slip((OPPONENT, "X.0.X...."), "a zero is used for O", "Use the letter O."),
            Slip("X.O.X....", "the state is more than the board", "Say whose turn it is too."),
        ),
        "empty_squares": examples(
            _empty,
            some_boards,
            'Square s is empty when board[s - 1] is ".".',
            Slip(
                lambda board: _empty(board, 0),
                "the squares are counted from 0",
                "Squares go from 1 to 9, but indexes go from 0 to 8.",
            ),
            Slip(
                lambda board: [s for s in range(1, 10) if s not in _empty(board)],
                "it lists the full squares",
                "Is your test the right way round?",
            ),
            Slip(
                lambda board: list(range(1, 10)),
                "every square counts as empty",
                'Compare the character with ".".',
            ),
        ),
        "winner": examples(
            _winner,
            some_boards,
            "Look at the three marks of each line. Square s is at board[s - 1].",
            Slip(
                lambda board: _winner(board, blank_counts=True),
                "an empty line is taken for a win",
                "Three dots are all the same, too.",
            ),
            Slip(
                lambda board: (_winner(board, blank_counts=True) or ".").strip(".") or None,
                "an empty line stops the search",
                "After three dots, carry on to the other lines.",
            ),
            Slip(
                lambda board: _winner(board, LINES[:1]),
                "only the first line is tested",
                "Return None after the loop, not inside it.",
                "early-return",
            ),
            Slip(
                lambda board: _winner(board, LINES[:6]),
                "the diagonals are left out",
                "There are eight lines.",
            ),
            Slip(
                lambda board: bool(full_lines(board)),
                "it returns True or False",
                'Return the mark, "X" or "O", or else None.',
                "return-shape",
            ),
        ),
        "final_score": bug_hunt(
            examples(
                _score,
                lambda: [(b, _winner(b)) for (b,) in some_boards() if GAME.is_end((AGENT, b))],
                "X winning is math.inf, O winning is -math.inf, and a draw is 0.",
                Slip(
                    lambda board, champion: _score(board, champion) if "." in board else 0,
                    "a win on the ninth move is called a draw",
                    "",
                ),
            ),
            "a win on the ninth move is called a draw",
        ),
        "board_succ": examples(
            _placed,
            lambda: [(state, a) for _, state in some_turns(97) for a in GAME.actions(state)],
            "Return (the other player, a new board of nine characters).",
            Slip(
                lambda state, square: _placed(state, square, turn=1),
                "the turn does not pass",
                "The next state belongs to -player.",
            ),
            Slip(
                lambda state, square: _placed(state, square, mark="X"),
                "it always puts an X",
                "The mark depends on the player.",
            ),
            Slip(
                lambda state, square: _placed(state, square, shift=0),
                "the mark is one square late",
                "Square 1 is index 0.",
            ),
            Slip(
                lambda state, square: _placed(state, square)[1],
                "it returns only the board",
                "A state is (player, board).",
                "return-shape",
            ),
        ),
        "can_occur": examples(
            lambda board: board in _reachable(),
            _boards_to_sort,
            "Count the marks. If someone has a line, they must have made the last move.",
            Slip(
                lambda board: board.count("X") - board.count("O") in (0, 1),
                "only the counts are tested",
                "Play stops as soon as someone wins.",
            ),
        ),
    },
    {
        "which_rule": answer(
            6,
            "Both win and block recommend a square, and win comes first in the list.",
            "Go down the list, and stop at the first rule that recommends anything for O.",
            Slip(3, "that is the block", "It would work, but an earlier rule fires first."),
        ),
        "edge": examples(
            lambda game, state: [square for square in game.actions(state) if square % 2 == 0],
            some_turns,
            "The edges are 2, 4, 6 and 8. Recommend only those in game.actions(state).",
            Slip(
                lambda game, state: [2, 4, 6, 8],
                "it recommends squares that are taken",
                "Keep only the legal ones.",
            ),
            Slip(
                lambda game, state: game.actions(state),
                "every square counts as an edge",
                "`square == 2 or 4` is always true, because 4 alone counts as true. Try `in`.",
            ),
            ordered=False,
        ),
        "rule_order": bug_hunt(_rule_order, "it passes up a win"),
        "fork": examples(
            _forks,
            some_turns,
            "Try each action with game.succ, and count your threats on the new board.",
            Slip(
                lambda game, state: _forks(game, state, least=1),
                "one threat is taken for a fork",
                "A fork needs two or more.",
            ),
            Slip(
                lambda game, state: _forks(game, state, mark="X"),
                "it always counts X's threats",
                "The mark depends on whose turn it is.",
            ),
            Slip(
                lambda game, state: _forks(game, state)[:1],
                "it stops at the first fork",
                "Return the list after the loop.",
                "early-return",
            ),
            Slip(
                lambda game, state: [
                    a for a in _forks(game, state) if a not in _forks(game, state, 3)
                ],
                "three threats are not counted",
                "Two or more threats make a fork.",
            ),
            ordered=False,
        ),
        "unbeatable": bug_hunt(_unbeatable, "the first defeat is still there"),
        "best_attack": _best_attack,
    },
]
