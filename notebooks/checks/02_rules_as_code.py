"""The exercises and questions of lesson 02."""

import math

from gamelib import AGENT, OPPONENT, HalvingGame
from gamelib.exercises import Slip, answer, bug_hunt, examples, question, same_rules

from . import fresh
from .kinds import core, stretch, unaided
from .models import children


class _TakeAway(HalvingGame):
    """After the start, a state is (player, number, the last move)."""

    def actions(self, state):
        return [take for take in (1, 2, 3) if take <= state[1]]

    def succ(self, state, action):
        return (-state[0], state[1] - action, action)

    def is_end(self, state):
        return not self.actions(state)

    def utility(self, state):
        return -state[0] * math.inf


class _NoCopying(_TakeAway):
    def actions(self, state):
        return [take for take in super().actions(state) if take not in state[2:]]


class _RaceUp(_TakeAway):
    def start_state(self):
        return (AGENT, 1)

    def actions(self, state):
        return ["+", "*"] if state[1] < self.n else []

    def succ(self, state, action):
        return (-state[0], state[1] + 1 if action == "+" else state[1] * 2)


_WHO_WON = "The player to move at the end has lost. The utility is always the agent's score."


question(
    "back_02_unpack",
    "After the line a, b = (1, 9), what is b?",
    {
        "1": "The first name gets the first part, so a is 1.",
        "9": "That line unpacks the pair. Each name gets one part.",
        "(1, 9)": "There are two names, so each gets one part of the pair.",
    },
    "9",
    taught=("A", "Tuples"),
)

question(
    "enough_to_know",
    "You see a halving game that has already started. The number is 1. Who will win?",
    {
        "The agent": "Only if it is the agent's turn, and you do not know that.",
        "The opponent": "Only if it is the opponent's turn, and you do not know that.",
        "I cannot tell": "The number is not enough. You also need to know whose turn it is.",
    },
    "I cannot tell",
)

core(
    "next_state",
    answer(
        (AGENT, 3),
        "9 halves to 4, then 4 goes down to 3. The turn has passed twice.",
        "A state is `(player, number)`. Make one move at a time, and pass the turn each time.",
        Slip((OPPONENT, 3), "the turn is wrong", "Two moves were made. Who is next?"),
        Slip((4, 3), "the first part is not a player", "Put `AGENT` or `OPPONENT` there."),
        Slip((AGENT, 3.5), "the half is not rounded down", "Half of 9, rounded down, is 4."),
    ),
    hints=[
        "After the first move, the state is `(OPPONENT, 4)`.",
        "Make one more move. Both parts of the state change.",
    ],
    fresh=fresh.next_state,
)

question(
    "whose_utility",
    "The opponent moves to 0 and wins. What is the utility?",
    {
        "+∞": "It is good for the opponent, but utility is always the agent's score.",
        "−∞": "Utility is always the agent's score, and the agent has lost.",
        "0": "The number is 0, but a utility of 0 would mean a draw.",
    },
    "−∞",
)

core(
    "halving_utility",
    bug_hunt(same_rules(HalvingGame, (1, 2, 5), sign=_WHO_WON), "code:d3a35aaea2"),
    hints=[
        "The agent moves from 1 to 0, and wins. Write down the state that `succ` returns. Who is its `player`?",
        "The `player` in an end state has lost. So whose turn is it when the agent has won? Change one word.",
    ],
    explanation="The last move passes the turn, like any other. So if it is the opponent's turn at 0, the agent has just won.",
    forbidden=[HalvingGame],
)

core(
    "allowed_takes",
    examples(
        lambda stones: [take for take in (1, 2, 3) if take <= stones],
        [2, 1, 3, 4, 9, 0],
        "The list must hold each of 1, 2 and 3 that is not more than `stones`.",
        ordered=False,
    ),
    hints=[
        "There are only three numbers to think about. When is one of them allowed?",
        "Start with an empty list. Then loop over the three numbers, with `for take in [1, 2, 3]:`",
        "In the loop, append `take` if `take <= stones`. After the loop, return the list.",
    ],
    explanation="The loop tries all three moves, and the `if` keeps those for which there are enough stones.",
)

core(
    "take_away",
    same_rules(
        _TakeAway,
        (1, 2, 4, 9),
        actions="You may take 1, 2 or 3, but no more than are left in this state.",
        sign=_WHO_WON,
    ),
    hints=[
        "Try it on paper. The state is `(AGENT, 2)`. Which moves are allowed? What is the state after taking 2? Who has won then?",
        "Start each method with `player, stones = state`. In `actions`, your `allowed_takes` can do the work.",
        "`succ` returns a pair: the other player, and the number of stones after `action` of them are taken.",
        "At the end, `player` has no stone to take, and so has lost. `utility` returns `math.inf` if that player is the opponent, and `-math.inf` if not.",
    ],
    explanation="`succ` passes the turn and makes the pile smaller. At the end, the player to move has lost, because the other took the last stone.",
)

question(
    "piles_to_leave",
    "In Take Away, which piles should you leave for the other player?",
    {
        "Odd numbers": "Leave 3, and they take all 3 and win.",
        "Even numbers": "Leave 2, and they take both and win. Only some even piles are safe.",
        "4, 8, 12 and so on": "Whatever they take, you can take enough to make a total of 4. So the last stone is yours.",
    },
    "4, 8, 12 and so on",
)

unaided(
    "state_before",
    fresh.states_before(6)[2],
    hints=[
        "Who made the move? So whose turn was it before? Then think about each of the two moves.",
        "Which number gives 6 if you subtract 1? Halving rounds down, so two different numbers give 6 if you halve them.",
    ],
    fresh=lambda chance: fresh.states_before(chance.randrange(7, 40)),
)

stretch(
    "race_up",
    same_rules(
        _RaceUp,
        (2, 3, 5, 12),
        sign=_WHO_WON,
        is_end="The game ends when the number is `self.n` or more.",
    ),
    hints=[
        "`is_end` compares the number with `self.n`. Is `==` enough, when doubling can jump past the target?",
        "`succ` has one `return` for each action, and both pass the turn. Whoever made the last move wins.",
    ],
    explanation="`>=` also ends the game after a jump past the target. The player to move then has lost.",
)

stretch(
    "no_copying",
    same_rules(
        _NoCopying,
        (1, 2, 4, 9),
        actions="You may take 1, 2 or 3, but no more than are left, and not the number that was just taken.",
        is_end="The game ends when no move is allowed, even if a stone is left.",
    ),
    hints=[
        "Use a state of three parts: `(player, stones, last)`. At the start, `last` can be 0.",
        "The game can now end with a stone left. It is over when `self.actions(state)` is empty. So `actions` must not call `is_end`.",
    ],
    explanation="`succ` puts the action into the new state, so `actions` can leave it out next time.",
)

_turns = [(HalvingGame(9), state) for state in [(AGENT, 9), (OPPONENT, 4), (AGENT, 0)]]
_away = examples(children, _turns, "The list needs one state for each move.", ordered=False)
stretch("one_move_away", _away, retired=True)
