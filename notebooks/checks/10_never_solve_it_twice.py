"""The exercises and questions of lesson 10."""

from collections import Counter
from functools import cache

from gamelib import AGENT, OPPONENT, HalvingGame, TreeGame, watch
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    examples,
    exercise,
    not_yet,
    question,
    searches,
    words,
)

from .tictactoe_cases import some_boards


@cache
def _games(number):
    return 1 if number == 0 else _games(number // 2) + _games(number - 1)


@cache
def _wins(player, number):
    if number == 0:
        return int(player == OPPONENT)
    return _wins(-player, number // 2) + _wins(-player, number - 1)


def _with_a_table(right, small, from_six, big, nudge, why):
    """A judge of f(start, table). It must be right, fill its table, and so finish a big case."""
    on_small = examples(right, [(start, {}) for start in small], nudge)
    on_big = examples(right, [(big, {})], nudge)

    def judge(function):
        if not (report := on_small(function)).passed:
            return report
        table = {}
        attempt(function, from_six, table)
        if len(table) < 6:
            evidence = f"The small counts are right. But after counting from 6, the table is only `{words.value(table)}`."
            step = "Store each answer under its own key, in the table that was handed in."
            return Report("no-pruning", "the table is not filled", evidence, step)
        if not (report := on_big(function)).passed:
            return report
        return Report(evidence=f"Every count is right. {why}")

    return judge


def _missing_job(function):
    """What is left in a table that we hand in shows which of the three jobs to look at."""
    table, start = {}, (AGENT, 4)
    if not attempt(function, HalvingGame(4), start, table).failed:
        if start not in table:
            return "The state that it was asked about does not end up in the table. Look at job 3: store each value under its state, in the table that was handed in."
        if len(table) == 1:
            return "Only the first state ends up in the table. Look at job 2: every call must be handed that same table."
        if (OPPONENT, 3) in table and (AGENT, 1) in table:
            return "The table fills up, but a state in it is still worked out again. Look at job 1: if the state is in the table, return what is stored there."
    return "Check all three: look in the table first, hand the same table to every call, and store each value under its state."


def _table_minimax(function):
    report = searches()(function)
    if report.mistake == "stale-table":  # nothing is pruned here, so bounds are not the cause
        report.label = "a state that comes up twice gets a wrong score"
        report.nudge = "What is stored under a state must be that state's own value, and a look-up must return just that."
    report.nudge = report.nudge.replace("Two lines of play reach", "Two roads reach")
    if not report.passed:
        return report
    for game in (HalvingGame(2), HalvingGame(4), HalvingGame(6)):
        run = watch(function, game)
        worked = Counter(node.state for node in run.nodes if node.children)
        state, times = max(worked.items(), key=lambda item: item[1], default=(None, 0))
        if times > 1:
            evidence = f"The scores are right. But on `{game}` it works out `{words.state(state)}` {times} times."
            nudge = _missing_job(function)
            return Report("no-pruning", "it repeats work", evidence, nudge, run.picture())
    return Report(evidence="Every score is right, and no position is worked out twice.")


def _table_alphabeta(function):
    report = searches(for_mover=True, prunes=True)(function)
    if report.mistake == "window":  # half a cure can behave like a broken window
        report.label = "a score is wrong"
        report.nudge = "A score on or past either edge of the window may be just a bound. Which scores does your code store as exact?"
    if not report.passed:
        return report
    run = watch(function, TreeGame([[[1, 2]], [[1, 2]]]))
    if run.leaves > 2 and not any(node.from_table for node in run.nodes):
        evidence = "Every score is right. But on a tree with two branches that are exactly alike, it searches both."
        nudge = "The scores that are exact must still be stored, so that they can be looked up. Follow your code for a score that is well inside the window."
        return Report("no-pruning", "the table saves no work", evidence, nudge)
    return report


def _mirror(board):
    return board[2::-1] + board[5:2:-1] + board[:5:-1]


question(
    "how_many_states",
    "The halving tree from 50 has 19,655 nodes. About how many different states are in it?",
    {
        "Fewer than 100": "There are just 76. The same few states come up again and again.",
        "About 2,000": "A state is (player, number). How many numbers can come up?",
        "About 19,000": "A state is (player, number). How many numbers can come up?",
    },
    "Fewer than 100",
)

exercise(
    "move_orders",
    answer(
        4,
        "X's two moves can come in either order, and so can O's: 2 times 2.",
        "X always moves first and third. List the orders.",
        Slip(24, "that is too many", "The turns must go X, O, X, O. List the orders that do."),
        Slip(2, "there are more than that", "X's two moves can swap, and so can O's."),
    ),
    hints=[
        "The turns must go X, O, X, O.",
        "How many orders are there for X's two squares? For each of those, how many for O's?",
    ],
)

_keys = answer(
    {(OPPONENT, 4), (OPPONENT, 8)},
    "Halving gives 4 and subtracting gives 8, and then it is the opponent's turn. Two look-ups replace the whole tree below.",
    "List two states. Each is a pair: whose turn it is after the move, and then the new number.",
    Slip(
        {(AGENT, 4), (AGENT, 8)},
        "the turn has not passed",
        "The numbers are right. Whose turn is it after the agent's move?",
    ),
    Slip({(OPPONENT, 5), (OPPONENT, 8)}, "one number is wrong", "Halving rounds down."),
    Slip({(OPPONENT, 4.5), (OPPONENT, 8)}, "one number is wrong", "Halving rounds down."),
    Slip(
        {4, 8},
        "the players are missing",
        "The numbers are right. A state is a pair, like `(AGENT, 9)`.",
    ),
)


def _table_keys(given):
    """Shows the states as they were typed, and knows a pair that is still blank."""
    pairs = isinstance(given, list) and all(isinstance(item, tuple) for item in given)
    if pairs and any(part is ... for item in given for part in item):
        return not_yet()
    report = _keys(given)
    if pairs and report.status == "mistake":
        report.evidence = f"You answered `[{', '.join(map(words.state, given[:5]))}]`."
        if any(isinstance(part, str) for item in given for part in item):
            report.label = "quotes make it text"
            report.nudge = "Leave out the quotes. A state is whose turn it is and then the number, like `(AGENT, 9)`."
        elif given and all(item in ((4, OPPONENT), (8, OPPONENT)) for item in given):
            report.label, report.evidence = "the pairs are back to front", ""
            report.nudge = "The player comes first and the number second, like `(AGENT, 9)`."
    return report


_table_keys.slips = _keys.slips

exercise(
    "table_keys",
    _table_keys,
    hints=[
        "The children are the states one move later. What do the two moves make of 9?",
        "Each is written `(whose turn, number)`. After the agent moves, it is the turn of `OPPONENT`.",
    ],
    explanation="Halving gives 4 and subtracting gives 8. Either way, it is then the opponent's turn.",
)

exercise(
    "table_games",
    _with_a_table(
        lambda number, table: _games(number),
        range(13),
        6,
        300,
        "What comes out of the table for a number must be the total that was worked out for that number.",
        "The table fills up as it goes.",
    ),
    hints=[
        "`so_far`, higher up the page, shows how to look something up and how to store it.",
        "In both places the key, in square brackets, is `number`. What you store is the answer that was just worked out.",
    ],
    explanation="Each number's total is stored the first time that it is worked out. After that, one look-up replaces all of its recursive calls.",
)

exercise(
    "table_minimax",
    _table_minimax,
    hints=[
        "Jobs 1 and 3 are the two habits: look before the work, and store after it. The key is `state`.",
        "In job 1, the `if` uses `in`, and the `return` uses square brackets, as in exercise 3.",
        "The call in job 2 needs three things: the game, the child and the table. Without the table, each call starts an empty one.",
    ],
    explanation="All the calls share one table. The first to meet a state stores its value, and every later one finds it there and returns at once.",
    forbidden=SOLVERS,
)

exercise(
    "table_key_bug",
    bug_hunt(
        _with_a_table(
            lambda state, known: _wins(*state),
            [(player, number) for number in range(13) for player in (AGENT, OPPONENT)],
            (AGENT, 6),
            (AGENT, 300),
            "Two states may share a key only if they always have the same answer. The answer depends on whose turn it is, and on the number too. Work out your key for a few states, and look for two that get the same one.",
            "Who wins depends on whose turn it is, and now the key tells the two turns apart.",
        ),
        "code:42cfbb0449",
    ),
    hints=[
        "How many games does the agent win from `(AGENT, 1)`? And from `(OPPONENT, 1)`?",
        "Those two answers differ. Under what key is each of them stored?",
    ],
    explanation="The count depends on whose turn it is, so the key must say that too. With the number alone, one player's answer was handed back for the other's state.",
)

exercise(
    "mirror",
    examples(
        _mirror,
        some_boards,
        "Return one string of nine characters. Each row of three is reversed, and the rows keep their order.",
        Slip(
            lambda board: board[::-1],
            "the board is turned upside down",
            "Reverse each row, and keep the top row at the top.",
        ),
        Slip(
            lambda board: _mirror(board)[::-1],
            "top and bottom are swapped",
            "Swap left and right.",
        ),
    ),
    stretch=True,
    hints=[
        "Number the squares 0 to 8 on paper. In what order does the mirror show them?",
        "The new top row is `board[2] + board[1] + board[0]`. Join on the other two rows in the same way.",
    ],
    explanation="The rows start at 0, 3 and 6. Each row is copied from its right end to its left.",
)

question(
    "cached_bound",
    "Alpha-beta cuts a node short and returns 2. May the table store 2 as its value?",
    {
        "Yes": "After a cut, 2 is only a bound. A later visit might need the true value.",
        "No": "It is only a bound. Store it as a bound, or do not store it.",
    },
    "No",
)

exercise(
    "table_bug",
    bug_hunt(_table_alphabeta, "code:f4acc60dbf"),
    stretch=True,
    hints=[
        "If `best` is beta or more, this node may have cut, so it may be worth more.",
        "If `best` is alpha or less, its children may have cut, so it may be worth less. You need two comparisons.",
    ],
    explanation="A score strictly inside the window is the true value. On or past either edge it may be only a bound, so it is not stored.",
    forbidden=SOLVERS,
)
