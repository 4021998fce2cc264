"""The exercises and questions of lesson 16."""

from functools import cache
from statistics import fmean

from gamelib import AGENT, CHANCE, OPPONENT, TreeGame, draw_tree, expectiminimax
from gamelib.exercises import Slip, answer, bug_hunt, examples, question

from .kinds import asked, core, stretch, unaided

_SAFE_FACES = (2, 3, 4, 5, 6)
_ONE = "After a 1, the total is 0."
_ROUND = "A round node is worth the average of its children."


class DiceTree(TreeGame):
    """The lesson's tree: the agent, chance and the opponent take turns."""

    def succ(self, state, action):
        _, branches = super().succ((AGENT, state[1]), action)
        return ({AGENT: CHANCE, CHANCE: OPPONENT, OPPONENT: AGENT}[state[0]], branches)

    def __repr__(self):
        return super().__repr__().replace("TreeGame", "DiceTree")


def _roll(total):
    return fmean([0, *(total + face for face in _SAFE_FACES)])


def _node(player, values):
    return {AGENT: max, OPPONENT: min, CHANCE: fmean}[player](values)


def _dice_games():
    trees = [[3, 8], [8, 3], [[2, 6]], [[[4, 9]]], [[1, 2, 9], 3], [[[7, 1], [4, 6]], [2, 0]]]
    games = [*map(DiceTree, trees), TreeGame([[3, 5], [2, 9]]), DiceTree(7)]
    cases = [(game, game.start_state()) for game in games]
    game = DiceTree([[-4, -1], [[-2, [-9, 5]], -6]])
    return [*cases, (game, game.succ(game.start_state(), 2))]


@cache
def _turn(total, target):
    if total >= target:
        return total
    return sum(_turn(total + face, target) for face in _SAFE_FACES) / 6


def _fresh_roll(chance):
    total = chance.choice([8, 20, 26, 32, 38, 44, 50, 56])  # these have whole averages
    text = f"Your total is {total}, and you roll once more. What is your total then, on average?"
    why = f"Add up the totals for all six faces, and divide by 6. {_ONE}"
    return asked(text, None, _roll(total), why)


def _fresh_tree(chance):
    a, b, c, d, e, f, g, h = chance.sample(range(0, 40, 2), 8)
    game = DiceTree([[[a, b], [c, d]], [[e, f], [g, h]]])
    why = "From the bottom up, take the lowest, then the average, and then the highest."
    right = expectiminimax(game).value
    return asked("What is the top node worth?", draw_tree(game), right, why)


core(
    "one_more_roll",
    answer(
        15,
        "The totals are 0, 16, 17, 18, 19 and 20. They add up to 90, and 90 ÷ 6 is 15. That is a little better than holding with 14.",
        "Write down your total after each of the six faces. Then take their average.",
        Slip(18, "that is the average without the 1", "The 1 counts too, so divide by 6."),
        Slip(17.5, "that is the average if a 1 adds a point", _ONE),
        Slip(90, "that is the sum of the six totals", "Divide it by the number of faces."),
        Slip(70 + 20 / 6, "only the 20 is divided by 6", "Put brackets round the whole sum."),
    ),
    hints=[
        "After a 1, you have 0. After a 2, you have 16. What do you have after 3, 4, 5 and 6?",
        "Python can do the sum. For a total of 2, you would type `(0 + 4 + 5 + 6 + 7 + 8) / 6`.",
    ],
    fresh=_fresh_roll,
)

core(
    "dice_tree",
    answer(
        6,
        "The opponent's nodes are worth 2, 10, 5 and 3. So the chance nodes are worth 6 and 4, and the agent chooses the 6.",
        "Start at the bottom. Give each of the opponent's nodes a value, and then go up one row.",
        Slip(3, "that is the value if chance takes the lowest", _ROUND),
        Slip(10, "that is the value if chance takes the highest", _ROUND),
        Slip(8.5, "that is the value if the opponent averages", "The opponent takes the lowest."),
        Slip(5, "that is the average of the agent's two moves", "The agent takes the highest."),
    ),
    hints=[
        "Start with the four nodes that point down. They are the opponent's, so the first is worth 2.",
        "Those four are worth 2, 10, 5 and 3. Average the first two, and then the last two. Which does the agent choose?",
    ],
    fresh=_fresh_tree,
)

core(
    "node_value",
    bug_hunt(
        examples(
            _node,
            [
                (player, values)
                for values in ([2, 6], [1, 2, 9], [1, 2], [-4, -1, -7], [5])
                for player in (CHANCE, AGENT, OPPONENT)
            ],
            "The agent takes the highest value, the opponent the lowest, and chance the average.",
        ),
        "code:cef817b1d8",
    ),
    hints=[
        "Follow the code with `player` as `CHANCE`. Which `return` does it reach? What should a chance node be worth?",
        "Before the last line, add an `if` for `player == CHANCE`. Return the sum of the values, divided by how many there are.",
    ],
    explanation="The old code treated chance as the opponent, so the die always did the worst thing. Chance needs its own rule.",
)

unaided(
    "expectiminimax",
    examples(
        lambda game, state: expectiminimax(game, state).value,
        _dice_games,
        "To find a state's value, you need the values of all its children, and whose turn it is.",
    ),
    hints=[
        "It has the same shape as minimax. Start with the easy case: what is a state worth when the game is over?",
        "For any other state, make a list of its children's values. `my_expectiminimax(game, child)` gives the value of one child.",
        "Loop over `game.actions(state)`, and make each child with `game.succ`. After the loop, give `node_value` this state's player and your list.",
    ],
    explanation="The die's faces are actions like any others, so only `node_value` needs to know about chance.",
)

unaided(
    "turn_average",
    examples(
        _turn,
        [(7, 5), (5, 5), (2, 3), (0, 2), (8, 10), (0, 3), (0, 8), (11, 20), (0, 12)],
        "Does the player roll there? What can happen next? Find the value on paper, and then follow your code.",
        Slip(
            lambda total, target: total if total >= target else _roll(total),
            "it rolls only once",
            "After a safe roll, the total may still be below the target. Then the turn goes on.",
        ),
        Slip(
            lambda total, target: total * (total >= target),
            "every roll gives 0",
            "A `return` ends the whole function, so it must wait until all six faces are counted.",
        ),
    ),
    hints=[
        "Draw the tree for `turn_average(0, 3)`. Which faces end the turn? After which face does the player roll again?",
        "Start with the base case: the player has enough, and holds. Any other total is a chance node with six children.",
        "After a 4, the turn is worth `turn_average(total + 4, target)`. Add that up for the faces 2 to 6. A 1 adds nothing, but it is one of the faces, so divide by 6.",
    ],
    explanation="The target makes every choice, so only chance nodes are left. Each safe roll makes the total bigger, so the recursion ends.",
)

stretch(
    "roll_average",
    examples(
        _roll,
        [2, 8, 26, 0, 5],
        "From a total of 2, it should take the average of `[0, 4, 5, 6, 7, 8]`.",
    ),
    hints=[
        "Make a list of the six totals that you can have after the roll.",
        "A 1 gives 0, and any other `face` gives `total + face`. Return the average of the list.",
    ],
    explanation="The six totals are equally likely, so the roll is worth their average.",
)

question(
    "points_or_wins",
    "You have 70 in the bank and a total of 22. The opponent has 90 in the bank. Holding keeps 22 points, and one more roll averages only 21.7. Which wins more often?",
    {
        "Hold": "Holding gives more points. But 92 is not a win, and the opponent will probably reach 100 on its next turn.",
        "Roll": "You need only 8 more points. If you hold, the opponent will probably reach 100 first.",
        "They are about the same": "In points they are. But if you hold, the opponent needs only 10, and will probably get them.",
    },
    "Roll",
)

stretch(
    "win_percent",
    examples(
        lambda value: 50 + 50 * value,
        [0, 1, -1, 0.5, -0.5, 0.2, 0.456, 0.123],
        "A value of -1 is 0 games, a value of 0 is 50 games, and a value of 1 is 100 games.",
        Slip(lambda value: (value + 1) / 2, "it gives a fraction of 1", "Multiply it by 100."),
    ),
    hints=[
        "How many games in 100 does the agent win if the value is -1? What if it is 0, or 1?",
        "A value of 0 is 50 games. Add `value` times something. In Python, times is `*`.",
    ],
    explanation="A value of 0 means as many wins as losses. Each 1 of value is 50 more wins.",
)
