"""The exercises and questions of lesson 16."""

from functools import cache
from statistics import fmean

from gamelib import AGENT, CHANCE, OPPONENT, Game, TreeGame
from gamelib.exercises import SOLVERS, Slip, answer, bug_hunt, examples, exercise, question

from .models import children, search_by

_SAFE_FACES = (2, 3, 4, 5, 6)


class DiceTree(TreeGame):
    """The lesson's tree: the agent, chance and the opponent take turns."""

    def succ(self, state, action):
        _, branches = super().succ((AGENT, state[1]), action)
        return ({AGENT: CHANCE, CHANCE: OPPONENT, OPPONENT: AGENT}[state[0]], branches)

    def __repr__(self):
        return super().__repr__().replace("TreeGame", "DiceTree")


class Duel(Game):
    """The lesson's game, whose turns come in another order, and whose states name no player."""

    def start_state(self):
        return (0, 0, 0)

    def player(self, state):
        return [CHANCE, OPPONENT, CHANCE, CHANCE, AGENT, CHANCE, AGENT][state[0]]

    def is_end(self, state):
        return state[0] == 6

    def actions(self, state):
        return [1, *_SAFE_FACES] if self.player(state) is CHANCE else ["keep", "roll"]

    def succ(self, state, action):
        step, theirs, mine = state
        if action in ("keep", "roll"):
            return (step + (2 if action == "keep" else 1), theirs, mine)
        return (step + 1, action, mine) if step < 3 else (step + 1, theirs, action)

    def utility(self, state):
        return max(-1, min(1, state[2] - state[1]))

    def __repr__(self):
        return "Duel()"


def _roll(one, other=lambda total, face: total + face):
    """The average after a roll, from what a 1 leaves and what each other face leaves."""
    return lambda total: fmean([one(total), *(other(total, face) for face in _SAFE_FACES)])


def _node(agent=max, opponent=min, chance=fmean):
    rules = {AGENT: agent, OPPONENT: opponent, CHANCE: chance}
    return lambda player, values: rules[player](values)


def _by_the_childs_rule(game, state):
    if game.is_end(state):
        return game.utility(state)
    below = children(game, state)
    return _node()(game.player(below[-1]), [_by_the_childs_rule(game, child) for child in below])


def _dice_games():
    trees = [
        [3, 8],
        [8, 3],
        [[2, 6]],
        [[[4, 9]]],
        [[1, 2, 9], 3],
        [[[7, 1], [4, 6]], [2, 0]],
        [[-4, -1], [[-2, [-9, 5]], -6]],
    ]
    games = [*map(DiceTree, trees), TreeGame([[3, 5], [2, 9]]), DiceTree(7)]
    cases = [(game, game.start_state()) for game in games]
    return [*cases, (Duel(), (4, 5, 4)), (Duel(), (1, 3, 0))]


def _turn(bust=lambda total: 0, faces=6, extra=0):
    @cache
    def average(total, target):
        if total >= target + extra:
            return total
        return (bust(total) + sum(average(total + face, target) for face in _SAFE_FACES)) / faces

    return average


exercise(
    "one_more_roll",
    answer(
        15,
        "The totals are 0, 16, 17, 18, 19 and 20. They add up to 90, and 90 ÷ 6 is 15. That just beats holding with 14.",
        "Write down your total after each of the six faces. Add them up, and divide by 6.",
        Slip(
            18,
            "that is the average without the 1",
            "A 1 leaves a total of 0, and that counts too. Divide by all six faces.",
        ),
        Slip(
            17.5,
            "that is the average if a 1 adds a point",
            "In Pig, a 1 wipes out the whole total.",
        ),
        Slip(
            104 / 6,
            "that is the average if a 1 does no harm",
            "In Pig, a 1 wipes out the whole total.",
        ),
        Slip(
            90,
            "that is the six totals added up",
            "Divide that whole sum by the number of faces. In Python, the sum needs brackets round it.",
        ),
        Slip(
            0 + 16 + 17 + 18 + 19 + 20 / 6,
            "that is the result if only the 20 is divided by 6",
            "Python divides before it adds. Put brackets round the whole sum.",
        ),
        Slip(
            1,
            "that is the average gain",
            "Give the whole total after the roll, not only how much it grows.",
        ),
        Slip(
            14,
            "that is your total if you hold",
            "Roll once more: write down the six totals that you might get, and average them.",
        ),
    ),
    hints=[
        "A 1 leaves you with 0. A 2 leaves you with 16. What do 3, 4, 5 and 6 leave?",
        "Python can do the arithmetic. For a total of 2, you would type `(0 + 4 + 5 + 6 + 7 + 8) / 6`.",
    ],
)

exercise(
    "roll_average",
    examples(
        _roll(lambda total: 0),
        [2, 8, 26, 0, 5],
        "Append one number for each face: the turn's total after that roll. From a total of 2, the list should be `[0, 4, 5, 6, 7, 8]`.",
        Slip(
            _roll(lambda total: total), "a 1 does no harm", "A 1 wipes out the total. What is left?"
        ),
        Slip(
            _roll(lambda total: total + 1),
            "a 1 adds a point",
            "A 1 wipes out the total. What is left?",
        ),
        Slip(
            _roll(lambda total: 1),
            "a 1 leaves one point",
            "After a 1, the turn has no points at all.",
        ),
        Slip(
            _roll(lambda total: -total),
            "a 1 leaves less than nothing",
            "Append the total that is left, not the change in it.",
        ),
        Slip(
            _roll(lambda total: 0, lambda total, face: face),
            "the total so far makes no difference",
            "A safe roll adds its `face` to `total`.",
        ),
        Slip(
            _roll(lambda total: 0, lambda total, face: total),
            "a safe roll adds nothing",
            "A safe roll adds its `face` to `total`.",
        ),
    ),
    hints=[
        "The first gap is for a 1. How many points does the turn have after that?",
        "The second gap is for the other faces. With a `total` of 2 and a `face` of 5, it should be 7.",
    ],
    explanation="A 1 leaves nothing, and any other face is added on. The six totals are equally likely, so the roll is worth their average.",
)

exercise(
    "dice_tree",
    answer(
        6,
        "The opponent's nodes are worth 2, 10, 5 and 3. So the chance nodes are worth 6 and 4, and the agent picks the 6.",
        "Go up one row at a time. Pointing down: the lowest child. Round: the average. Pointing up: the highest.",
        Slip(
            3,
            "that is the value if chance is always against you",
            "Chance wants nothing. A round node is worth the average of its two children.",
        ),
        Slip(
            10,
            "that is the value if chance is always on your side",
            "Chance wants nothing. A round node is worth the average of its two children.",
        ),
        Slip(
            8.5,
            "that is the value if the opponent picks at random",
            "Only round nodes take an average. The opponent picks its lowest child.",
        ),
        Slip(
            11,
            "that is the value if the opponent picks the highest",
            "The boxes hold the agent's score, so the opponent picks its lowest child.",
        ),
        Slip(
            12,
            "that is the value if a chance node adds its children",
            "For an average, add them and then divide by how many there are.",
        ),
        Slip(
            4,
            "that is the value of the agent's worse move",
            "The top node is the agent's, so it takes the higher of the two round nodes.",
        ),
        Slip(
            5,
            "that is the average of the agent's two moves",
            "The agent gets to choose, so it takes the higher of the two round nodes.",
        ),
        Slip(
            14,
            "that is the highest box",
            "The opponent would never pick it. Start by giving each node that points down its lowest child.",
        ),
    ),
    hints=[
        "Start with the four nodes that point down. Each is worth its lower box, so the first is worth 2.",
        "Those four are worth 2, 10, 5 and 3. Average the first two, and then the last two. Which would the agent pick?",
    ],
)

exercise(
    "node_value",
    bug_hunt(
        examples(
            _node(),
            [
                (CHANCE, [2, 6]),
                (AGENT, [2, 6]),
                (OPPONENT, [2, 6]),
                (CHANCE, [1, 2, 9]),
                (CHANCE, [1, 2]),
                (CHANCE, [-1, -1, -1, -1, 0, 1]),
                (CHANCE, [5]),
                (AGENT, [-4, -1, -7]),
                (OPPONENT, [8, 3, 4]),
            ],
            "The agent takes the highest value, the opponent the lowest, and chance the average.",
            Slip(
                _node(chance=min),
                "chance gets the lowest value",
                "A chance node is worth the average. Follow your code with `player` as `CHANCE`: which `return` does it reach, and with what?",
            ),
            Slip(
                _node(chance=max),
                "chance gets the highest value",
                "Chance wants nothing. Its node is worth the average.",
            ),
            Slip(
                _node(opponent=fmean),
                "the opponent gets the average",
                "Only chance takes the average. The opponent still picks the lowest.",
            ),
            Slip(
                _node(chance=sum),
                "chance gets the sum",
                "For an average, divide the sum by how many values there are.",
            ),
            Slip(
                _node(chance=lambda values: sum(values) / 6),
                "it always divides by 6",
                "A chance node can have any number of children. `len` counts them.",
            ),
            Slip(
                _node(chance=lambda values: sum(values) / 2),
                "it always divides by 2",
                "A chance node can have any number of children. `len` counts them.",
            ),
            Slip(
                _node(chance=lambda values: sum(values) // len(values)),
                "the average is rounded down",
                "Keep the fraction: the average of 1 and 2 is 1.5. `3 / 2` gives that, but `3 // 2` gives 1.",
            ),
            Slip(
                _node(chance=lambda values: (min(values) + max(values)) / 2),
                "only the highest and lowest count",
                "Every child counts in an average. `sum` adds them all.",
            ),
        ),
        "code:cef817b1d8",
    ),
    hints=[
        "Follow the code with `player` as `CHANCE`. Which `return` does it reach? What should a chance node be worth?",
        "Before the last line, add an `if` for when `player == CHANCE`. It needs a `return` of its own.",
        "The last line of exercise 2 averages a list called `totals`. Do the same for `values`.",
    ],
    explanation="The old code took anyone who was not the agent for the opponent, so the die always did its worst. Chance needs its own rule.",
)

_EXERCISE_4 = "Does exercise 4 pass? If so, return what `node_value` gives for this state's player and the values."
_EVERY_CHILD = "A node's value depends on all its children. Print your list just before you return: does it hold each child's value, and does `node_value` get all of it?"

exercise(
    "expectiminimax",
    examples(
        search_by(_node()),
        _dice_games,
        "An end state is worth its utility. For any other, collect the value of every child, and give `node_value` this state's player and that list.",
        Slip(search_by(_node(chance=min)), "a chance node gets its lowest child", _EXERCISE_4),
        Slip(search_by(_node(chance=max)), "a chance node gets its highest child", _EXERCISE_4),
        Slip(search_by(_node(opponent=fmean)), "the opponent's nodes get the average", _EXERCISE_4),
        Slip(
            search_by(lambda player, values: max(values)),
            "every node gets its highest child",
            _EXERCISE_4,
            "no-alternation",
        ),
        Slip(
            search_by(lambda player, values: min(values)),
            "every node gets its lowest child",
            _EXERCISE_4,
            "no-alternation",
        ),
        Slip(
            search_by(lambda player, values: fmean(values)),
            "every node gets the average",
            _EXERCISE_4,
            "no-alternation",
        ),
        Slip(
            _by_the_childs_rule,
            "each node gets the rule of the player one move on",
            "A node's own player decides whether it takes the highest, the lowest or the average. A child's player has no say in that.",
        ),
        Slip(
            search_by(lambda player, values: values[0]),
            "only the first child counts",
            _EVERY_CHILD,
            "early-return",
        ),
        Slip(
            search_by(lambda player, values: values[-1]),
            "only the last child counts",
            _EVERY_CHILD,
        ),
    ),
    hints=[
        "Step 1 is an `if` that asks `game.is_end(state)`, with a `return` inside it.",
        "For step 2, loop over `game.actions(state)`. `game.succ` makes each child, and `my_expectiminimax(game, child)` is its value.",
        "For step 3, `node_value` needs two things: `game.player(state)`, and your list.",
    ],
    explanation="It has the same shape as minimax. The die's faces are actions like any others, so only `node_value` needs to know about chance.",
    forbidden=SOLVERS,
)

question(
    "points_or_wins",
    "You have 70 banked and a total of 22. The opponent has 90 banked. Holding keeps 22 points, and one more roll averages only 21.7. Which wins more often?",
    {
        "Hold: it gives more points": "It does give more points. But 92 is not a win, and the opponent is more likely than not to reach 100 on its next turn.",
        "Roll": "Holding gives more points, but then the opponent is more likely than you to reach 100 first. You need only 8 more, so go for it now.",
        "They are about the same": "In points they are. But holding hands the die to an opponent who needs only 10, while you need only 8 more now.",
    },
    "Roll",
)

exercise(
    "win_percent",
    examples(
        lambda value: 50 + 50 * value,
        [0, 1, -1, 0.5, -0.5, 0.2, 0.456, 0.123],
        "A value of 0 is 50 games in 100. Each 1 of value is worth 50 games more. It must work between the table's values too.",
        Slip(
            lambda value: (value + 1) / 2,
            "it gives a fraction of 1",
            "A percentage is out of 100, so multiply by 100.",
        ),
        Slip(
            lambda value: 100 * value,
            "it runs from -100 to 100",
            "It should run from 0 to 100. A value of 0 is 50 games.",
        ),
        Slip(
            lambda value: 50 * value,
            "it is always 50 too low",
            "A value of 0 means that the agent wins half of the games.",
        ),
        Slip(
            lambda value: value + 50,
            "it only adds 50 to the value",
            "Each 1 of value should add 50 games, but yours adds only 1. If you use both `+` and `*`, Python multiplies first, unless brackets say otherwise: `2 + 1 * 10` is 12, but `(2 + 1) * 10` is 30.",
        ),
        Slip(
            lambda value: 50 - 50 * value,
            "it gives the opponent's wins",
            "A higher value means more wins for the agent.",
        ),
        Slip(lambda value: round(50 + 50 * value), "it is rounded", "Return it with its fraction."),
        Slip(
            lambda value: int(50 + 50 * value), "it is rounded down", "Return it with its fraction."
        ),
    ),
    hints=[
        "Look at the table. When the value goes up by 1, how many more games are won?",
        "Start from the 50 games that a value of 0 wins. Add on `value` times something. In Python, times is `*`.",
    ],
    explanation="A value of 0 is as many wins as losses. Turning one loss in 100 into a win adds 0.02 to the value, so 50 of them add 1.",
)

exercise(
    "turn_average",
    examples(
        _turn(),
        [(7, 5), (5, 5), (2, 3), (0, 2), (8, 10), (0, 3), (0, 8), (11, 20), (0, 12)],
        "With `target` or more, return `total`. Otherwise average over six faces: 0 for a 1, and `turn_average` of the new total for each of the others.",
        Slip(
            _turn(extra=1),
            "it rolls on when the total equals the target",
            "Exactly `target` is enough to hold.",
        ),
        Slip(
            _turn(faces=5),
            "the 1 is left out of the average",
            "A 1 banks nothing, but it is still one of six faces.",
        ),
        Slip(
            _turn(faces=1),
            "it adds the outcomes without averaging",
            "Divide by the number of faces.",
        ),
        Slip(
            _turn(bust=lambda total: total),
            "a 1 banks the total",
            "A 1 ends the turn with nothing.",
        ),
        Slip(
            lambda total, target: total if total >= target else _roll(lambda _: 0)(total),
            "it rolls only once",
            "After a safe roll, the total may still be short. The rest of the turn is worth the `turn_average` of the new total, with the same `target`.",
        ),
    ),
    stretch=True,
    hints=[
        "Start with the base case: if `total` is at least `target`, return it.",
        "After a 4, the rest of the turn is worth `turn_average(total + 4, target)`. Add that up for the faces 2 to 6.",
        "A 1 adds nothing to the sum, but there are still six faces to divide by.",
    ],
    explanation="The rule makes every choice, so only chance nodes are left. Each safe roll raises the total, so the recursion ends.",
    forbidden=SOLVERS,
)
