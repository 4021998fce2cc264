"""The games and exercises of challenge 2."""

from dataclasses import replace
from functools import partial
from itertools import product

from gamelib import AGENT, OPPONENT, draw_state, my_game, solve
from gamelib.exercises import Report, learners_functions, needs_function, searches, words

from .bots import perfect_bot, worse_move
from .challenges import Counted
from .kinds import core, unaided
from .models import children, tree_game

BUDGET = 300_000
SHORT_BUDGET = 5_000  # for six turns, whose whole tree has 5,460 nodes
ROWS = set(product(range(1, 10), repeat=3))  # that a trap may have


class Cards(Counted):
    """A state is the player, the turns that are left, the rows, and the agent's lead."""

    def __init__(self, rows):
        self.rows = tuple(rows.split())

    def __repr__(self):
        return "Cards"

    def start_state(self):
        return (AGENT, 10, self.rows, 0)

    def is_end(self, state):
        return state[1] == 0

    def actions(self, state):
        return [number for number, row in enumerate(state[2], 1) if row] if state[1] else []

    def after(self, state, action):
        player, turns, rows, lead = state
        rest = (*rows[: action - 1], rows[action - 1][1:], *rows[action:])
        return (-player, turns - 1, rest, lead + player * int(rows[action - 1][0]))

    def score(self, state):
        return state[3]

    def action_name(self, state, action):
        return f"Row {action}: take {state[2][action - 1][0]}"

    def place(self, state):
        return f"In your card game, with {state[1]} turns left and {words.side(state[0])} to move"

    def picture(self, state):
        rows = [f"Row {number}:  {' '.join(row)}" for number, row in enumerate(state[2], 1)]
        return "\n".join([*rows, f"Turns left: {state[1]}. The agent's score: {state[3]}."])


# In each, the biggest card is the wrong first move, and every fixed order of the moves is in budget.
VARIANTS = [
    Cards("227875 785413 513832 285471"),
    Cards("363937 571999 378493 213894"),
    Cards("197628 336926 495832 111421"),
    Cards("695764 196838 124452 691172"),
    Cards("535497 793142 118537 614454"),
    Cards("367984 495857 593993 477342"),
]


def _on_the_cards(on_small_games, fault, function):
    """Small games show a mistake best and soonest, so they come first."""
    needs_function(function, "game", "state")
    if not (report := on_small_games(function)).passed:
        return report
    game, advice = my_game("Y"), "Use a search that prunes, and search each child only once."
    short = [((side, 6, game.rows, 0), SHORT_BUDGET) for side in (AGENT, OPPONENT)]
    for state, budget in [*short, (game.start_state(), BUDGET)]:
        given, report = game.ask(function, state, budget, advice)
        if not report.passed:
            return report
        nodes = game.nodes
        if found := fault(game, state, given):
            evidence = f"{game.place(state)}, it returns `{words.value(given)}`. {found[1]}"
            return Report("wrong-value", found[0], evidence, found[2], draw_state(game, state))
    return Report(evidence=f"It is right. At the start, it makes only {nodes:,} nodes.")


def _wrong_value(game, state, given):
    right = solve(game, state).value
    nudge = "It must follow the game to its end, and return one number: the agent's score."
    return None if given == right else ("that is not the value", f"The value is {right}.", nudge)


def _value(search):
    """A search that is over budget is shown a small tree in which it misses a cut."""
    inputs = [each.__code__.co_argcount for each in learners_functions(search)]
    if inputs[:1] == [4] and not getattr(search, "__defaults__", True):
        nudge = "Keep this function, but give it another name. Then write `card_value(game, state)`, which makes the first call to it."
        return Report("return-shape", "it must take only `game` and `state`", "", nudge)
    report = _on_the_cards(searches(), _wrong_value, search)
    if report.mistake == "no-pruning" and not (missed := searches(prunes=True)(search)).passed:
        if inputs == [2]:
            missed.nudge = "Write a second function that also takes `alpha` and `beta`, and prunes. Then `card_value` only has to call it."
        return replace(missed, evidence=f"It would go over the budget. {missed.evidence}")
    return report


def _card_trap(rows):
    rows = tree_game(rows).tree
    if not isinstance(rows, tuple) or [row in ROWS for row in rows] != [True, True]:
        nudge = "Write two lists inside a list. Each needs three whole numbers from 1 to 9."
        return Report("return-shape", "those are not two rows of three cards", "", nudge)
    game = Cards(" ".join("".join(f"{card:g}" for card in row) for row in rows))
    one, two = (solve(game, child).value for child in children(game, (AGENT, 4, game.rows, 0)))
    evidence = f"With best play, the agent scores {one} if it starts with row 1, and {two} if it starts with row 2."
    if rows[0][0] <= rows[1][0]:
        return Report("wrong-value", "row 1 must start with the bigger card", evidence)
    if two < one + 5:
        nudge = "Row 2 must be at least 5 points better. What can make a big card a bad move?"
        return Report("wrong-value", "row 2 is not good enough", evidence, nudge)
    return Report(evidence=evidence)


core(
    "cards_value",
    _value,
    hints=[
        "Write plain minimax first, and run the check. When its values are right, ask: which nodes could not change the answer?",
        "Write a second function above `card_value`, with two more parameters. `alpha` is what the agent is already sure of, and `beta` is what the opponent is already sure of. It passes both of them on to each child.",
        "After each child, the agent may make `alpha` higher, with `max`. The opponent may make `beta` lower, with `min`. As soon as `alpha >= beta`, the other children cannot matter, so leave the loop.",
        "`card_value` only makes the first call. At the start nobody is sure of anything, so alpha is `-math.inf` and beta is `math.inf`.",
    ],
    explanation="This is alpha-beta. It returns as soon as the other player already has something better.",
)
core(
    "cards_bot",
    partial(_on_the_cards, perfect_bot(), worse_move),
    hints=[
        "Your `card_value` gives the value of any child. Which child does the agent want? Which does the opponent want?",
        "A best move leads to a child with the same value as `state`. Find that value first. Then loop over the actions, and return one whose child has it.",
    ],
    explanation="A node takes its value from its best child, for either player.",
)
unaided(
    "card_trap",
    _card_trap,
    hints=[
        "When you take a card, the opponent can take the card behind it. Which card would you not like it to get?",
        "Start row 1 with a 2, and put a very big card behind it. Make all the other cards 1.",
    ],
    explanation="If the agent takes the 2, the opponent gets the 9. If it waits in row 2, nobody gets the 9.",
)
