"""Three Men's Morris: tic-tac-toe with three marks each, which then slide."""

import math
from typing import Any

from gamelib.game import AGENT, Game, illegal, not_over
from gamelib.games.tictactoe import LINES, MARK, winner_of

State = tuple[int, str]

_STEPS = [step for a, b, c in LINES for step in ((a, b), (b, a), (b, c), (c, b))]
SLIDES = sorted(_STEPS)  # one step along a row, a column or a long diagonal


class ThreeMensMorris(Game):
    """Place your three marks. After that, slide one a step along a line. Three in a line wins.

    A state is (player, board). An action is a square from 1 to 9 while you have a mark to place,
    and then (from, to). X is the agent and starts.
    """

    may_repeat = True  # a mark can slide back

    def start_state(self) -> State:
        return (AGENT, "." * 9)

    def player(self, state: State) -> int:
        return state[0]

    def is_end(self, state: State) -> bool:
        return bool(winner_of(state[1]))

    def actions(self, state: State) -> list[Any]:
        if self.is_end(state):
            return []
        mark, at = MARK[state[0]], " " + state[1]
        if at.count(mark) < 3:
            return [square for square in range(1, 10) if at[square] == "."]
        return [(start, end) for start, end in SLIDES if at[start] == mark and at[end] == "."]

    def succ(self, state: State, action: Any) -> State:
        if action not in self.actions(state):
            raise illegal(self, state, action)
        player, board = state
        squares, end = list(board), action
        if isinstance(action, tuple):
            start, end = action
            squares[start - 1] = "."
        squares[end - 1] = MARK[player]
        return (-player, "".join(squares))

    def utility(self, state: State) -> float:
        if not self.is_end(state):
            raise not_over()
        return -self.player(state) * math.inf  # the line was made by whoever moved last

    def picture(self, state: State) -> list[str]:
        board = state[1]
        return [board[:3], board[3:6], board[6:]]

    def action_name(self, state: State, action: Any) -> str:
        return f"{action[0]} to {action[1]}" if isinstance(action, tuple) else str(action)

    def __repr__(self) -> str:
        return "ThreeMensMorris()"
