"""The exercises and questions of lesson 02."""

import math

from gamelib import AGENT, OPPONENT, Game, HalvingGame, Nim
from gamelib.exercises import Slip, answer, bug_hunt, examples, exercise, question, same_rules

from .models import children


class _Counting(Game):
    """A model for the games of lesson 02. A state is (player, number, the last move)."""

    def __init__(self, n):
        self.n = n

    def start_state(self):
        return (AGENT, self.n, None)

    def player(self, state):
        return int(state[0])

    def is_end(self, state):
        return not self.actions(state)

    def actions(self, state):
        return [take for take in (1, 2, 3) if take <= state[1]]

    def succ(self, state, action):
        return (-state[0], state[1] - action, action)

    def utility(self, state):
        return -self.player(state) * math.inf


class _NoCopying(_Counting):
    def actions(self, state):
        return [take for take in super().actions(state) if take != state[2]]


class _RaceUp(_Counting):
    def start_state(self):
        return (AGENT, 1)

    def actions(self, state):
        return ["+", "*"] if state[1] < self.n else []

    def succ(self, state, action):
        return (-state[0], state[1] + 1 if action == "+" else state[1] * 2)


question(
    "enough_to_know",
    "You walk in on a halving game. The number is 1. Who will win?",
    {
        "The agent": "Only if it is the agent's turn. Were you told that?",
        "The opponent": "Only if it is the opponent's turn. Were you told that?",
        "I cannot tell": "You also need to know whose turn it is. The number is only half the story.",
    },
    "I cannot tell",
)

exercise(
    "next_state",
    answer(
        (AGENT, 3),
        "9 halves to 4, then 4 drops to 3, and the turn has passed twice.",
        "A state is `(player, number)`, and the player is `AGENT` or `OPPONENT`, with no quotes. Make one move at a time, and pass the turn each time.",
        Slip((OPPONENT, 3), "the turn is wrong", "Two moves were made. Who is next?"),
        Slip(
            3,
            "the state is more than the number",
            "Say whose turn it is too: `(player, number)`.",
        ),
        Slip((3, AGENT), "the two parts are swapped", "The player comes first, then the number."),
        Slip(
            (4, 3),
            "the first part is not a player",
            "The 3 is right. Before it, say whose turn it is: `AGENT` or `OPPONENT`.",
        ),
        Slip((AGENT, 3.5), "the half is not rounded down", "Half of 9, rounded down, is 4."),
    ),
    hints=[
        "After the first move, the state is `(OPPONENT, 4)`.",
        "Make one more move. Both parts of the state change.",
    ],
)

exercise(
    "one_move_away",
    examples(
        children,
        [
            (HalvingGame(9), (AGENT, 9)),
            (HalvingGame(9), (OPPONENT, 4)),
            (HalvingGame(20), (AGENT, 7)),
            (HalvingGame(9), (AGENT, 0)),
            (Nim([1, 2]), Nim([1, 2]).start_state()),
        ],
        "The list needs one state for each move that `game` allows: the state that `game` says comes after that move. Every move starts from the same `state`.",
        Slip(
            lambda game, state: list(game.actions(state)),
            "it lists the moves, not the states",
            "What goes into the list should be the state after each move. One of the six methods gives that.",
        ),
        ordered=False,
    ),
    hints=[
        "Which of the six methods lists the moves? Which says what comes after a move?",
        "The first gap needs `actions`, and the second needs `succ`. Put `game.` in front of each, and give it what the table shows.",
    ],
    explanation="`actions` lists the moves, and `succ` says where each one leads. Neither changes `state`, so every move starts from the same place.",
)

question(
    "whose_utility",
    "The opponent moves to 0 and wins. What is the utility?",
    {
        "+∞": "It is good for whoever moved, but utility is always the agent's score.",
        "−∞": "Utility is always the agent's score, and the agent has lost.",
        "0": "The number is 0, but a utility of 0 would mean a draw.",
    },
    "−∞",
)

exercise(
    "halving_utility",
    bug_hunt(
        same_rules(
            HalvingGame,
            (1, 2, 5),
            sign="The player in an end state is facing 0, and so has lost. The utility is always the agent's score.",
        ),
        "code:d3a35aaea2",
    ),
    hints=[
        "The agent moves from 1 to 0, and wins. Write down the state that `succ` returns. Who is its `player`?",
        "The `player` in an end state is the one facing 0, who has lost. So whose turn is it when the agent has won?",
    ],
    explanation="The last move passes the turn, like any other. So if it is the opponent's turn at 0, the agent has just won.",
    forbidden=[HalvingGame],
)

exercise(
    "allowed_takes",
    examples(
        lambda stones: [take for take in (1, 2, 3) if take <= stones],
        [2, 1, 3, 4, 9, 0],
        "Try each of 1, 2 and 3, and keep it if it is not more than `stones`.",
        Slip(
            lambda stones: [1, 2, 3],
            "it can take more stones than are left",
            "Keep a number only if there are at least that many stones.",
        ),
        Slip(
            lambda stones: [take for take in (1, 2, 3) if take < stones],
            "it can never take the last stone",
            "Taking exactly as many as are left is allowed. So with 2 stones, 2 must be in the list.",
        ),
        Slip(
            lambda stones: [take for take in (1, 2) if take <= stones],
            "it never takes 3",
            "The numbers to try are `[1, 2, 3]`. If you use `range`, it stops before its last number.",
        ),
        Slip(
            lambda stones: [1] if stones else [],
            "it only ever takes 1",
            "2 and 3 must be tested too, even when 1 is allowed. If you used `elif`, that is skipped once an earlier test is true. If you return inside a loop, that ends it.",
        ),
        Slip(
            lambda stones: list(range(1, stones + 1)),
            "it can take more than 3",
            "However big the pile is, the only numbers to try are 1, 2 and 3.",
        ),
        ordered=False,
    ),
    hints=[
        "The loop tries each number that a move can take, so the first gap is `[1, 2, 3]`.",
        "The test compares `take` with `stones`. `<=` means less than or equal to.",
    ],
    explanation="The loop tries all three moves, and the `if` keeps those for which there are enough stones.",
)

exercise(
    "take_away",
    same_rules(
        _Counting,
        (1, 2, 4, 9),
        actions="You may take 1, 2 or 3, but never more stones than are left. To use `allowed_takes` for that, Exercise 4 must have passed, and it must be given the stones that are left in this state.",
        sign="The player in an end state has no stone to take. Who took the last one?",
    ),
    hints=[
        "Look at `succ` in `Halving`. How does it pass the turn?",
        "`succ` returns a pair: the other player, and the stones that are left after `action` of them are taken.",
        "At the end, `player` has no stone to take, so the winner is the other player. A minus in front turns one player into the other.",
    ],
    explanation="`succ` passes the turn and shrinks the pile. At the end, the player whose turn it is has lost, because the other took the last stone.",
)

question(
    "piles_to_leave",
    "In Take Away, which piles should you leave for the other player?",
    {
        "Odd numbers": "Leave 3, and they take all 3 and win.",
        "Even numbers": "Leave 2, and they take both and win. Only some even piles are safe.",
        "4, 8, 12 and so on": "Whatever they take, you can take enough to make it up to 4. So the last stone is yours.",
    },
    "4, 8, 12 and so on",
)

exercise(
    "race_up",
    same_rules(
        _RaceUp,
        (2, 3, 5, 12),
        sign="Whoever has just moved wins, so the player in an end state has lost. The utility is always the agent's score.",
        is_end="The game ends at the target or past it.",
    ),
    stretch=True,
    hints=[
        "`is_end` compares the number with `self.n`. Is `==` enough, when doubling can jump past the target?",
        "`succ` has the same shape as in `Halving`: one `return` for each action, and both pass the turn.",
        "As in `Halving`, whoever made the last move wins.",
    ],
    explanation="`>=` catches a jump past the target. In `utility`, `-state[0]` is the player who has just moved: 1 or -1. Multiplying by `math.inf` makes that a win or a loss.",
)

exercise(
    "no_copying",
    same_rules(
        _NoCopying,
        (1, 2, 4, 9),
        actions="You may take 1, 2 or 3, but no more than are left, and not the number that was just taken. So the state must remember the last move.",
        is_end="The game ends when no move is allowed, even if a stone is left.",
    ),
    stretch=True,
    hints=[
        "Use a state of three parts: `(player, stones, last)`. At the start, `last` can be 0.",
        "The game can now end with a stone still there. It is over when `self.actions(state)` is empty. So this time, `actions` must not ask `is_end`.",
    ],
    explanation="`succ` puts the action into the new state, so `actions` can leave it out next time. In `utility`, `-state[0]` is the player who has just moved, and so has won.",
)
