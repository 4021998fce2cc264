"""The exercises and questions of lesson 19."""

import re

from gamelib.exercises import Report, Slip, answer, call, examples, question

from .kinds import asked, core, stretch, unaided
from .playout_cases import both

_RULE = "Work out the guess, and then the error. Each weight changes by rate × error × its feature."

# The numbers are halves and quarters, so every right way to add them up gives the same result.
_STEPS = [
    ([0], [1], 1, 0.5),
    ([1], [2], 1, 0.25),
    ([0, 0], [2, -1], -1, 0.5),
    ([0.5, 1], [2, 1], 0, 0.25),
    ([1, 0.5, -1, 0.25], [1, 0, 2, -1], 1, 0.125),
]
_WON, _LOST, _DRAWN = ([[1, 0], [2, 1]], 1), ([[0, 1], [-1, 2], [1, 1]], -1), ([[1, 1]], 0)
_TRAININGS = [
    ([0], [([[1]], 1)], 0.5),
    ([0], [([[1], [1]], 1)], 0.5),
    ([0], [([[1]], 1), ([[1]], -1)], 0.5),
    ([1, 0.5], [_WON, _DRAWN, _LOST], 0.25),
]


def _guess(weights, features):
    return sum(weight * feature for weight, feature in zip(weights, features, strict=True))


def _learner(error=lambda result, guess: result - guess, size=lambda feature: feature):
    def learn(weights, features, result, rate):
        step = rate * error(result, _guess(weights, features))
        return [w + step * size(f) for w, f in zip(weights, features, strict=True)]

    return learn


def _one_at_a_time(weights, features, result, rate):
    for place in range(len(weights)):
        weights[place] = _learner()(weights, features, result, rate)[place]
    return weights


def _keeps_the_old_list(learn):
    old, given = ([0, 0], [2, -1]), ([0, 0], [2, -1])
    call(learn, *given, 1, 0.5)
    for before, now in zip(old, given, strict=True):
        if now != before:
            evidence = f"The old list was `{before}`, and now it is `{now}`."
            nudge = "Start a new, empty list, and append to that."
            return Report("wrong-value", "it changes the old list", evidence, nudge)
    return Report(evidence="Each weight moves the guess towards the result.")


def _train(weights, games, rate):
    for positions, result in games:
        for features in positions:
            weights = _learner()(weights, features, result, rate)
    return weights


def _fraction_right(weights, games):
    products = [_guess(weights, f) * result for positions, result in games for f in positions]
    return sum(product > 0 for product in products) / len(products)


def _find_weights(weights):
    plain = re.sub(r"np\.\w+", "", re.sub("[-−–—] *", "-", str(weights)))
    if len(weights := [*map(float, re.findall(r"-?\d*\.?\d+(?:e[-+]\d+)?", plain))]) != 2:
        return Report("return-shape", "it needs two numbers", "", "Write them like `[7, 0.5]`.")
    for features, result in [([3, 1], 1), ([1, 1], -1), ([-2, -1], 1)]:
        if not (guess := round(_guess(weights, features), 9)) * result > 0:
            evidence = f"For `{features}`, your weights guess {guess:g}. But {'X' if result > 0 else 'O'} won."
            nudge = "Which way must this guess move? Change a weight, perhaps by less than 1."
            return Report("wrong-value", "a guess is wrong", evidence, nudge)
    return Report(evidence="All three guesses name the winner.")


def _fresh_step(chance):
    weights, features = chance.sample(range(4), 2), chance.sample([-2, -1, 1, 2, 3], 2)
    text = f"The weights are {weights}, and the features are {features}. X won, and the rate is 0.1. Write the two new weights, like 0.5, 1.2."
    right = [round(weight, 1) for weight in _learner()(weights, features, 1, 0.1)]
    return asked(text, None, right, _RULE)


question(
    "boxes_for_four",
    "A machine remembers who won from every position in 500 games of Connect Four. Now it is in the middle of a new game. Has it probably seen this position before?",
    {
        "Yes": "Connect Four has so many positions that the middle of a game is nearly always new.",
        "No": "There are far too many positions. It must learn something that is true of many of them.",
    },
    "No",
)

core(
    "weights_by_hand",
    answer(
        [-0.1, 0.7],
        "The guess is 1 and the result is -1, so the error is -2. The changes are -0.6 and 0.2.",
        _RULE,
        Slip([-0.6, 0.2], "those are the changes", "Add each change to its old weight."),
        Slip([1.1, 0.3], "the error has the wrong sign", "The error is the result minus the guess."),
        Slip([0.2, 0.6], "that uses an error of -1", "O won, so the result is -1. Subtract the guess."),
        Slip([0.5, 0.5], "the weights have not changed", "O won, so the result is -1."),
    ),
    hints=[
        "What is the guess? O won, so what is the result? Use them to work out the error.",
        "The guess is 1, so the error is -2. The first weight changes by 0.1 × -2 × 3. Add that to 0.5, and then do the second weight.",
    ],
    fresh=_fresh_step,
)  # fmt: skip

unaided(
    "learn_step",
    both(
        examples(
            _learner(),
            _STEPS,
            _RULE,
            Slip(_learner(lambda result, guess: guess - result), "the error has the wrong sign", "The error is the result minus the guess.", "sign"),
            Slip(_learner(size=lambda feature: 1), "every weight changes by the same amount", "Multiply each change by that weight's feature."),
            Slip(_one_at_a_time, "the error changes from weight to weight", "Work out the error once, from the old weights."),
        ),
        _keeps_the_old_list,
    ),
    hints=[
        "By hand, which number did you work out only once? Which did you work out for each weight?",
        "Before any loop, work out `error = result - guess(weights, features)`.",
        "Start an empty list, and loop over the places. Append the old weight plus its change. Return the list after the loop.",
    ],
    explanation="If the guess was too low, the weights of positive features go up, and those of negative features go down. A feature of 0 had no part in the error, so its weight stays.",
)  # fmt: skip

question(
    "learn_from_random",
    "Nobody in these games tries to win. Can a machine learn anything useful from them?",
    {
        "No": "Even a random player wins more often from a good position. Many games show that.",
        "Yes": "Even a random player wins more often from a good position. Playouts work for the same reason.",
    },
    "Yes",
)

core(
    "train_weights",
    examples(
        _train,
        _TRAININGS,
        "Call `learn` for each position of each game. Each call must start from the weights that the last call returned.",
    ),
    hints=[
        "`learn` uses one position and one result. Look at what the cell above printed. How many positions does a game have, and how many results?",
        "You need two loops. The outer one is `for positions, result in games:`. The inner one takes the features of each position.",
        "`learn` returns a new list. Store it in `weights`, so that the next call starts from it. Return `weights` after both loops.",
    ],
    explanation="Every position in a game gets that game's result. Each change is small, so the luck of one game matters little.",
)  # fmt: skip

core(
    "find_weights",
    _find_weights,
    hints=[
        "The first two positions differ only in the first feature. Is that feature good for X, or bad? Then what must the second weight do?",
        "The first weight is above 0, and the second is below 0. Make the first weight 10. Then try second weights from -10 down to -40, in steps of 5.",
    ],
    explanation="These weights guess 1, -3 and 1. Your `train` finds such weights by many small changes.",
    fresh=_fresh_step,
)
question(
    "network_proof",
    "AlphaZero's network gives a chess position a value of 0.9. Has it proved a win?",
    {
        "Yes": "It is still a guess, like yours. Only a search that reaches the end can prove a win.",
        "No": "It is a very good guess, but it can be wrong. That is why AlphaZero searches too.",
    },
    "No",
)

stretch(
    "fraction_right",
    examples(
        _fraction_right,
        [([1], [([[1]], 1)]), ([1], [([[1], [-1]], -1)]), ([1, 0], [_LOST]), ([0.5, -1], [_WON, _DRAWN, _LOST])],
        "Count the positions where the guess is right, and divide by the number of all the positions.",
    ),
    hints=[
        "Use the same two loops as in `train`. Keep two counts: all the positions, and those with a right guess.",
        "The guess is right when it has the same sign as the result. Then `guess(weights, features) * result` is above 0.",
    ],
    explanation="Two numbers with the same sign multiply to a number above 0. So one test works for X's wins and for O's.",
)  # fmt: skip
