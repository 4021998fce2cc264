"""Hexapawn: three pawns each on a 3 by 3 board."""

import math

from gamelib.game import AGENT, Game, illegal, not_over
from gamelib.games.tictactoe import MARK

State = tuple[int, str]


class Hexapawn(Game):
    """A pawn steps forward to an empty square, or captures one step diagonally forward.

    You win by reaching the far row, or by leaving the other player with no move.
    A state is (player, board). An action is (from, to), with squares 1 to 9, row by row.
    X is the agent and moves up the board.
    """

    def start_state(self) -> State:
        return (AGENT, "OOO...XXX")

    def player(self, state: State) -> int:
        return state[0]

    def is_end(self, state: State) -> bool:
        return not self.actions(state)

    def actions(self, state: State) -> list[tuple[int, int]]:
        player, board = state
        if "X" in board[:3] or "O" in board[6:]:
            return []
        moves = []
        for start in range(9):
            if board[start] == MARK[player]:
                for sideways in (-1, 0, 1):
                    end = start - 3 * player + sideways
                    needed = "." if sideways == 0 else MARK[-player]
                    if 0 <= start % 3 + sideways <= 2 and board[end] == needed:
                        moves.append((start + 1, end + 1))
        return moves

    def succ(self, state: State, action: tuple[int, int]) -> State:
        if action not in self.actions(state):
            raise illegal(self, state, action)
        player, board = state
        start, end = action
        squares = list(board)
        squares[start - 1], squares[end - 1] = ".", MARK[player]
        return (-player, "".join(squares))

    def utility(self, state: State) -> float:
        if not self.is_end(state):
            raise not_over()
        return -self.player(state) * math.inf  # either way, whoever is to move has lost

    def picture(self, state: State) -> list[str]:
        board = state[1]
        return [board[:3], board[3:6], board[6:]]

    def action_name(self, state: State, action: tuple[int, int]) -> str:
        return f"{action[0]} to {action[1]}"

    def __repr__(self) -> str:
        return "Hexapawn()"
