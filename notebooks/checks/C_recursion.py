"""The exercises and questions of warm-up C."""

from gamelib.exercises import examples, question

from .kinds import Written, calls_itself, core, stretch
from .opening_tests import opening_test


def _by_recursion(right, inputs, nudge):
    """Right results, from a function that calls itself or has a helper that does."""
    return Written(
        examples(right, inputs, nudge),
        lambda functions: any(map(calls_itself, functions)),
        "it does not call itself",
        "This exercise needs recursion. Call your function on a smaller number, and use its answer.",
    )


opening_test(
    "know_recursion",
    13,
    "lesson 05",
    "Find `mystery(0)` first, then `mystery(1)`, and so on.",
    "From `mystery(0)` upwards, the calls return 6, 8, 10 and 13.",
)

question(
    "first_call_to_end",
    "countdown(3) is the first call to start. Which call is the first to end?",
    {
        "countdown(3)": "It cannot end until its last line has finished, and that line is another call.",
        "countdown(0)": "Each of the others is still waiting for the call that it made.",
        "They all end together": "They end one at a time. Each call waits for the call that it made.",
    },
    "countdown(0)",
)

core(
    "endless_laugh",
    _by_recursion(
        lambda times: "ha" * times + "!",
        [0, 1, 2, 3, 6],
        'The calls must stop when `times` is 0. The answer then is just `"!"`, in quotes.',
    ),
    hints=[
        "When should the calls stop? What is the answer then?",
        "The test is `times == 0`. What should `laugh(0)` give? Text needs quotes.",
    ],
    explanation='Each call asks for a shorter laugh, until one reaches 0 and returns `"!"`. Then each waiting call puts `"ha"` in front.',
)

core(
    "bowling_pins",
    _by_recursion(
        lambda rows: rows * (rows + 1) // 2,
        [1, 2, 3, 4, 0, 7, 12],
        "Return the number of pins in all the rows together. Row 4 has 4 pins.",
    ),
    hints=[
        "Cover the last row of the picture. What is left? How many pins did you cover?",
        "`smaller` is `pins(rows - 1)`. Suppose that this call is right. Add the pins in the last row.",
    ],
    explanation="The smaller call counts every row but the last. This call only has to add the last row.",
)

core(
    "cup_rounds",
    _by_recursion(
        lambda teams: teams.bit_length() - 1,
        [1, 2, 4, 8, 16, 32, 64, 1024, 1048576],
        "Return how many rounds it takes until only 1 team is left.",
    ),
    hints=[
        "Which cup needs no rounds at all? That is the base case. After one round of a bigger cup, which smaller cup is left?",
        "Begin with `if teams == 1:`, and return 0.",
        "`cup_rounds(teams // 2)` is the number of rounds in the smaller cup. Return one more than that.",
    ],
    explanation="Each call counts one round, and leaves the rest to a cup of half the size. The calls stop at 1 team.",
)

stretch(
    "score_gap",
    examples(
        lambda scores: max(scores) - min(scores),
        [[4, 9, 2], [1, 5], [6], [3, -2, 8, 0], [-7, -1, -4], [20, 11, 14, 12, 15]],
        "Subtract the lowest score from the highest.",
    ),
    hints=[
        "You need both `max` and `min`, and a minus sign.",
        "`max(scores)` is the highest score. `scores` is a list already, so it needs no square brackets.",
    ],
    explanation="`max` and `min` each look through the whole list, so no loop is needed.",
)
