"""Pig: roll a die as often as you dare."""

import math
from typing import Any

from gamelib.game import AGENT, CHANCE, Game, illegal, not_over
from gamelib.inputs.typed import whole_number

State = tuple[int, int, int, int, int]


class Pig(Game):
    """Each roll adds to your turn's total. "hold" banks that total, but a 1 loses it.

    Either of those ends your turn. You win as soon as your bank and your total reach the goal.
    A state is (player, turn, agent's bank, opponent's bank, turn's total). While the die is in
    the air, the player is CHANCE, and `turn` remembers who threw it.
    """

    may_repeat = True  # if both sides roll a 1, they are back where they were
    has_dice = True  # saves the solvers from playing it to find out

    def __init__(self, goal: Any = 100) -> None:
        self.goal = whole_number(goal, "The goal", "Pig(20)", least=1)

    def start_state(self) -> State:
        return (AGENT, AGENT, 0, 0, 0)

    def player(self, state: State) -> int:
        return state[0]

    def is_end(self, state: State) -> bool:
        _, turn, agent, opponent, total = state
        return (agent if turn == AGENT else opponent) + total >= self.goal

    def actions(self, state: State) -> list[Any]:
        if self.is_end(state):
            return []
        return [1, 2, 3, 4, 5, 6] if state[0] == CHANCE else ["roll", "hold"]

    def succ(self, state: State, action: Any) -> State:
        if action not in self.actions(state):
            raise illegal(self, state, action)
        _, turn, agent, opponent, total = state
        if action == "roll":
            return (CHANCE, turn, agent, opponent, total)
        if action == "hold" and turn == AGENT:
            return (-turn, -turn, agent + total, opponent, 0)
        if action == "hold":
            return (-turn, -turn, agent, opponent + total, 0)
        if action == 1:
            return (-turn, -turn, agent, opponent, 0)
        return (turn, turn, agent, opponent, total + action)

    def utility(self, state: State) -> float:
        if not self.is_end(state):
            raise not_over()
        return state[1] * math.inf

    def picture(self, state: State) -> str:
        _, turn, agent, opponent, total = state
        if turn == AGENT:
            return f"{agent}+{total} v {opponent}"
        return f"{agent} v {opponent}+{total}"

    def __repr__(self) -> str:
        return f"Pig({self.goal})"
