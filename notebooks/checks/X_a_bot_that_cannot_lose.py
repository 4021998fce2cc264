"""The games and exercises of challenge 1."""

import math
from functools import partial
from itertools import product

from gamelib import AGENT, OPPONENT, my_game, solve
from gamelib.exercises import Report, attempt, examples, same_rules

from .bots import perfect_bot
from .challenges import Counted
from .kinds import core, unaided


class Robot(Counted):
    def __init__(self, steps, last_wins, square=None):
        self.steps, self.last_wins = steps, last_wins
        self.square = square or (6, 5 if last_wins else 6)  # the first player can win from here
        moves = "".join(f"\n  {self.action_name(None, step)}" for step in steps)
        self.rules = f"The robot starts on the square {self.square}. Its moves are:{moves}\nThe robot may not leave the board.\nIf it is your turn and the robot cannot move, you {'LOSE' if last_wins else 'WIN'}."

    def __repr__(self):
        return f'Robot({self.square}, cannot_move="{"loses" if self.last_wins else "wins"}")'

    def start_state(self):
        return (AGENT, self.square)

    def is_end(self, state):
        return not self.actions(state)

    def actions(self, state):
        x, y = state[1]
        return [(left, down) for left, down in self.steps if left <= x and down <= y]

    def after(self, state, action):
        return (-state[0], (state[1][0] - action[0], state[1][1] - action[1]))

    def score(self, state):
        return (-state[0] if self.last_wins else state[0]) * math.inf

    def action_name(self, state, action):
        return " and ".join(f"{n} {('left', 'down')[i]}" for i, n in enumerate(action) if n)

    def picture(self, state):
        columns, rows = range(self.square[0] + 1), range(self.square[1], -1, -1)
        return ["".join("R" if (x, y) == state[1] else "." for x in columns) for y in rows]


_STEPS = [[(1, 0), (0, 2), (2, 1)], [(2, 0), (0, 1), (1, 2)], [(1, 0), (0, 2), (1, 1)], [(2, 0), (0, 1), (1, 1)]]  # fmt: skip
_SIX = "start_state", "player", "actions", "succ", "is_end", "utility"
VARIANTS = [Robot(steps, last_wins) for steps in _STEPS for last_wins in (True, False)]


def _turns():
    """Every square with each side to move, nearest to the corner first. Then the other ending."""
    squares, mine = sorted(product(range(7), repeat=2), key=sum), my_game("X")
    every = product((mine.last_wins, not mine.last_wins), squares, (AGENT, OPPONENT))
    turns = [(Robot(mine.steps, ending, square), (side, square)) for ending, square, side in every]
    return turns + [(mine, state) for _, state in turns[:30]]  # far from the game's start


def _ends(game, state):
    return not game.actions(state)


def _rules(recipe):
    if isinstance(recipe, Robot):
        return Report("borrowed", "that is our game", "", "Give `check` your own class, `Robot`.")
    if attempt(lambda: recipe((2, 2)).start_state()).value == (2, 2):
        nudge = "A state must remember whose turn it is, as well as the square."
        return Report("bad-player", "the state is only a square", "", nudge)
    steps, last_wins = (mine := my_game("X")).steps, mine.last_wins
    ending = f"In your game, a player who cannot move {'loses' if last_wins else 'wins'}. The utility is the score of the agent."
    judge = same_rules(
        partial(Robot, steps, last_wins),
        [(2, 2), (3, 4), (6, 6)],
        actions=f"Your moves are the tuples `{steps}`. A move is allowed if x and y are both 0 or more after it.",
        succ="A move makes x or y smaller, and then it is the other player's turn.",
        is_end="The game is over when no move is allowed.",
        utility=ending,
        sign=ending,
    )
    to_do = [name for name in _SIX if isinstance(recipe, type) and not hasattr(recipe, name)]
    if (report := judge(recipe)).nudge.startswith("Add `def") or len(to_do) == len(_SIX):
        gaps = {name: _ends if name == "is_end" else lambda *_: ... for name in to_do}
        report = judge(type(recipe.__name__, (recipe,), gaps))  # to test what is written so far
        if report.passed or "..." in report.evidence or {"start_state", "actions"} & {*to_do}:
            return Report("not-started", evidence=f"Your class still needs `{'`, `'.join(to_do)}`.")
    return report


def _fit(code):
    """The solution is written for the first game."""
    code = code.replace(str(_STEPS[0]), str(my_game("X").steps))
    return code if my_game("X").last_wins else code.replace("== OPPONENT", "== AGENT")


def _wins(game, state):
    return state[0] * solve(game, state).value > 0


def _lost_chance(game, state, action):
    if _wins(game, state) and _wins(game, game.succ(state, action)):
        fact = f"Then the other player can win. The move `{solve(game, state).action}` would win."
        return "it gives away a win", fact, "Ask who can win after each move."
    return None


_rules.fit = _fit
core(
    "robot_rules",
    _rules,
    hints=[
        "What must a state remember? Whose turn it is, and the robot's square.\n`def __init__(self, square):` keeps the square in `self.square`.\n`def start_state(self):` returns the pair `(AGENT, self.square)`.\n`def player(self, state):` returns the first part of the state.",
        "For `def actions(self, state):`, write your three moves as a list of pairs. A move of 5 left would be `(5, 0)`.\nGet the square with `x, y = state[1]`.\nLoop over the three moves, and keep those that do not make x or y less than 0.",
        "`def succ(self, state, action):` returns a new state with the same shape as the start state.\nThe player changes to `-state[0]`.\nThe action has two numbers: subtract the first from x, and the second from y.",
        "`def is_end(self, state):` can ask whether `self.actions(state)` is an empty list.\nIn `def utility(self, state):`, the player to move is the one who cannot move. Read your rules: has that player won or lost?\nReturn `math.inf` if the agent has won, and `-math.inf` if not.",
    ],
    explanation="The game is over when the list of moves is empty. The player to move is then the one who cannot move.",
)
unaided(
    "robot_can_win",
    examples(
        _wins,
        _turns,
        "Is the game over there? Then `game.utility` says who has won. If not, whose turn is it after a move?",
    ),
    hints=[
        "Suppose that you know the answer for every child. In a child, it is the other player's turn. What kind of child would you like to move to?",
        "Start with a game that is over. The player to move has won if that is the agent and the utility is above 0. They have also won if that is the opponent and the utility is below 0.",
        "If the game is not over, loop over the actions, and call `can_win` on each child. One child that gives `False` is enough for you to return `True`. Return `False` only after the loop has tried them all.",
    ],
    explanation="One good move is enough: a move after which the other player cannot win.",
)
core(
    "robot_bot",
    perfect_bot(lambda: [turn for turn in _turns() if turn[0].actions(turn[1])], [_lost_chance]),
    hints=[
        "After your move, it is the other player's turn. What do you want `can_win` to say about that state?",
        "Loop over the actions. Make each child, and return the action if the other player cannot win from that child.",
        "If the loop ends, every move loses. A bot must still move, so return the first action in the list.",
    ],
    explanation="It looks for a move after which the other player cannot win. If there is none, any move will do.",
)
