"""The exercises and questions of lesson 01."""

from gamelib import HalvingGame, solve
from gamelib.exercises import Slip, answer, examples, question

from . import fresh
from .kinds import core, stretch, unaided

question(
    "going_first",
    "Does going first always help?",
    {
        "Yes, always": "From 2, both of your moves give 1. Then the other player wins.",
        "No, it never matters": "From 1, whoever goes first wins at once.",
        "It depends on the number": "From 1 the first player wins. From 2 they lose, whatever they do.",
    },
    "It depends on the number",
)

core(
    "zero_sum",
    answer(
        [-10, 4, 0],
        "Each round adds up to zero.",
        "Give three numbers. Each one must add up to 0 with the agent's score.",
        Slip([10, -4, 0], "those are the agent's scores", "What one side wins, the other loses."),
        Slip([-10, -4, 0], "the second score is wrong", "If the agent loses 4, who wins 4?"),
    ),
    hints=[
        "In each round, the two scores must add up to 0.",
        "What do you add to -4 to get 0? Your answer should look like `[a, b, c]`.",
    ],
)

question(
    "poker",
    "Two people play poker for money, with hidden cards. Is that zero-sum?",
    {
        "Yes": "Every coin that one wins, the other loses. Hidden cards do not change that.",
        "No, because cards are hidden": "Zero-sum is only about the scores. The winner's money comes from the loser.",
        "No, because of luck": "Luck picks the winner, but the loser still pays exactly what the winner gets.",
    },
    "Yes",
)

core(
    "zero_sum_games",
    answer(
        {"chess", "tic-tac-toe", "poker"},
        "In each of these, whatever one player wins, the other loses.",
        "For each game, ask: can both players win together?",
        Slip({"chess", "tic-tac-toe"}, "a game is missing", "In poker, who pays the winner?"),
    ),
    hints=[
        "This question is only about the scores. It does not matter what is hidden.",
        "In just one of the four games, both players can win together. List the other three, each in its own quotes.",
    ],
)

core(
    "open_games",
    answer(
        {"chess", "tic-tac-toe", "jigsaw"},
        "Only poker hides anything. Chess and tic-tac-toe are in both lists.",
        "For each game, ask: does one player know something that the other cannot see?",
    ),
    hints=[
        "This question is only about secrets. It does not matter who wins.",
        "In just one of the four games, something is hidden. List the other three, each in its own quotes.",
    ],
)

core(
    "lost_numbers",
    answer(
        {22, 24, 26},
        "From each of these, both moves lead to a won number.",
        "For each of 21 to 26, write its two moves. It is lost only if both lead to won numbers.",
        Slip({21, 23, 25}, "those are the won numbers", "Lost means lost for the player to move."),
    ),
    hints=[
        "From 21 you can move to 10 or 20. Is either of them lost? If so, 21 is won.",
        "From 22 you can move to 11 or 21. Go on in order, because each answer helps with the next.",
    ],
    fresh=fresh.lost_numbers,
)

unaided(
    "lost_up_to",
    examples(
        lambda top: [number for number in range(top + 1) if solve(HalvingGame(number)).value < 0],
        [1, 2, 3, 4, 6, 10, 40],
        "A number is won if at least one of its two moves leads to a lost number.",
    ),
    hints=[
        "Read the rule for a won number again. Which two variables hold the numbers that you can move to?",
        "`half in lost` tests one move. Join it with `or` to a whole test for the other move.",
    ],
    explanation="Both moves lead to smaller numbers, which the loop has labelled already. One move to a lost number is enough to win.",
)

unaided(
    "flipped_rule",
    answer(
        {1, 4, 6, 10},
        "Only 1, 2, 4 and 8 have a new label.",
        "Play the new game on paper, from the smallest numbers first. Who wins each time?",
        Slip({2, 6, 8, 10}, "that is the old rule", "Play the new game from 1. Who wins?"),
        Slip({1, 3, 4, 5, 7, 9}, "not every label changes", "Play the new game from 3. Who wins?"),
    ),
    hints=[
        "It is your turn at 0, so the other player has just moved there. Is 0 now won or lost for you?",
        "Now 0 is won. The other rules are the same. From 1, both moves lead to 0, so 1 is lost. Go on with 2.",
        "To label them with help, run `label_numbers(10, reach_zero_wins=False)` in a new cell.",
    ],
    fresh=lambda chance: fresh.lost_numbers(chance, reach_zero_wins=False),
)

stretch(
    "blunder",
    answer(
        25,
        "From 25, subtracting gives 24, which is lost for the other player. Halving gave 12, which is won.",
        "A blunder goes from a won number to another won number. Label each number in the game.",
        Slip(12, "that is the number after the blunder", "Give the number before it."),
        Slip(50, "that player had no good move", "50 is lost whatever you do."),
    ),
    hints=[
        'Write "won" or "lost" under each number in the game.',
        'With good play, the labels go lost, won, lost, won... Where are there two "won" in a row?',
    ],
)
