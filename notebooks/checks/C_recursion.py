"""The exercises and questions of warm-up C."""

from dataclasses import dataclass, replace

from gamelib.exercises import Report, Slip, examples, exercise, learners_functions, question

from .closer_look import CloserLook
from .opening_tests import opening_test


def _calls_itself(function):
    codes = [function.__code__]
    for code in codes:
        codes += [part for part in code.co_consts if isinstance(part, type(code))]
    named = any(code.co_name in (*code.co_names, *code.co_freevars) for code in codes)
    names = [name for code in codes for name in code.co_names]
    return named or any(function.__globals__.get(name) is function for name in names)


@dataclass
class _Recursive:
    """Right results, from a function that calls itself or has a helper that does."""

    judge: object

    def __call__(self, function):
        report = self.judge(function)
        if report.passed and not any(map(_calls_itself, learners_functions(function))):
            evidence = "Every result is right, but this exercise is practice in recursion."
            nudge = "Make the function call itself on a smaller problem, and use that answer."
            return Report("not-recursive", "it does not call itself", evidence, nudge)
        return report


def _never_stops(given, report):
    if "RecursionError" not in report.evidence:
        return None
    evidence = f"{report.evidence.splitlines()[0]} `pins` goes on calling itself, and never ends."
    nudge = "Each call should ask about one row fewer, and the call for 0 rows should answer without another call. Which of those does not happen?"
    return replace(report, evidence=evidence, nudge=nudge)


opening_test(
    "know_recursion",
    13,
    "lesson 05",
    "Work out `mystery(0)` first, then `mystery(1)`, and so on up.",
    "From `mystery(0)` upwards, the calls return 6, 8, 10 and 13.",
)

question(
    "first_call_to_end",
    "countdown(3) is the first call to start. Which call is the first to end?",
    {
        "countdown(3)": "It cannot end until its last line has finished, and that line is another call.",
        "countdown(0)": "Each of the others is still waiting for the call that it made.",
        "They all end together": "They end one at a time. Which one has no other call to wait for?",
    },
    "countdown(0)",
)

exercise(
    "endless_laugh",
    _Recursive(
        examples(
            lambda times: "ha" * times + "!",
            [0, 1, 2, 3, 6],
            'The calls must stop when `times` is 0. The answer then is just `"!"`, in quotes. Each of the other calls puts one `"ha"` in front.',
        )
    ),
    hints=[
        "Look at the base case of `prize`. Which is the shortest laugh of all?",
        "The test is `times == 0`. What should `laugh(0)` give? Text needs quotes.",
    ],
    explanation='Each call asks for a shorter laugh, until one reaches 0 and returns `"!"`. Then each waiting call puts `"ha"` in front.',
)

exercise(
    "bowling_pins",
    CloserLook(
        _Recursive(
            examples(
                lambda rows: rows * (rows + 1) // 2,
                [1, 2, 3, 4, 0, 7, 12],
                "Ask `pins` about one row fewer. Then add the last row, which has `rows` pins.",
                Slip(
                    lambda rows: rows,
                    "it gives just the number of rows",
                    "The answer needs both parts: all the pins in the rows above, and the `rows` pins in the last row.",
                ),
            )
        ),
        _never_stops,
    ),
    hints=[
        "Look at how `prize` gets its `smaller`. Here, `smaller` is the number of pins in one row fewer.",
        "The first gap is `rows - 1`. Trust that call to be right. How many pins does the last row add?",
    ],
    explanation="The smaller call counts every row but the last. This call only has to add the last row.",
)


exercise(
    "score_gap",
    examples(
        lambda scores: max(scores) - min(scores),
        [[4, 9, 2], [1, 5], [6], [3, -2, 8, 0], [-7, -1, -4], [20, 11, 14, 12, 15]],
        "Find the highest score and the lowest score. Take the lowest away from the highest.",
        Slip(
            lambda scores: min(scores) - max(scores),
            "the sign is the wrong way round",
            "Start with the highest, and take away the lowest.",
        ),
    ),
    hints=[
        "You need both `max` and `min`, and a minus sign.",
        "`max(scores)` is the highest score. `scores` is a list already, so it needs no square brackets.",
    ],
    explanation="`max` and `min` each look through the whole list, so no loop is needed.",
)

exercise(
    "cup_rounds",
    _Recursive(
        examples(
            lambda teams: teams.bit_length() - 1,
            [1, 2, 4, 8, 16, 32, 64, 1024, 1048576],
            "1 team needs 0 rounds. Any more need 1 round, plus the rounds for half as many teams.",
            Slip(
                lambda teams: teams.bit_length(),
                "it counts one round too many",
                "When 1 team is left, it has won, and there are 0 rounds to play.",
            ),
            Slip(
                lambda teams: 0,
                "it always gives 0",
                "With more than 1 team, this round must be counted too: 1, plus the rounds of the smaller cup.",
            ),
        )
    ),
    stretch=True,
    hints=[
        "Start with the base case: an `if`, with a `return` inside it.",
        "After the `if`, `cup_rounds(teams // 2)` is the number of rounds in the smaller cup. Return one more than that.",
    ],
    explanation="Each call counts one round, and leaves the rest to a cup of half the size. The calls stop at 1 team.",
)
