"""The exercises and questions of lesson 10."""

from collections import Counter
from functools import cache
from itertools import product

from gamelib import AGENT, OPPONENT, HalvingGame, TreeGame, watch
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    examples,
    question,
    searches,
    words,
)

from .kinds import asked, core, stretch, unaided
from .tictactoe_cases import some_boards

_STORE = "Store each answer in the table, and give that same table to every call."


@cache
def _games(number):
    return 1 if number == 0 else _games(number // 2) + _games(number - 1)


@cache
def _wins(player, number):
    if number == 0:
        return int(player == OPPONENT)
    return _wins(-player, number // 2) + _wins(-player, number - 1)


class _Table(dict):
    """A table that notes whether anything has been read from it."""

    is_read = False

    def __getitem__(self, key):
        self.is_read |= key in self
        return super().__getitem__(key)

    def get(self, key, default=None):
        return self[key] if key in self else default  # noqa: SIM401


class _Blind(dict):
    """A table in which no key is ever found."""

    def __contains__(self, key):
        return False


def _with_a_table(right, small, middle, big, nudge):
    """A judge of f(*start, table). It must be right, use its table, and so finish a big case."""
    on_small = examples(right, [(*start, {}) for start in small], nudge)
    unread = examples(right, [(*start, _Blind()) for start in small], nudge)
    on_big = examples(right, [(*big, {})], nudge)

    def judge(function):
        if (report := on_small(function)).vague and unread(function):
            report.nudge = "It is right until it finds a key in the table. Can two positions have the same key? Is the right answer stored and returned?"
        if not report:
            return report
        attempt(function, *middle, table := _Table())
        if len(table) < 3:
            evidence = f"The answer is right, but the table ends as `{words.value(dict(table))}`."
            return Report("no-pruning", "the table is not filled", evidence, _STORE)
        if not table.is_read:
            evidence = f"It stores answers under keys such as `{words.state(next(iter(table)))}`, but it never reads one."
            nudge = "Before the work, look in the table for the same key that you store."
            return Report("no-pruning", "the table is never read", evidence, nudge)
        if (report := on_big(function)).mistake == "runaway":
            report.nudge = "Is every answer stored in the table? Look before each `return`."
        return report and Report(evidence="Every answer is right, even in a big game.")

    return judge


def _table_minimax(function):
    if not (report := searches()(function)):
        return report
    for game in (HalvingGame(2), HalvingGame(4), HalvingGame(6)):
        run = watch(function, game)
        worked = Counter(node.state for node in run.nodes if node.children)
        state, times = max(worked.items(), key=lambda item: item[1], default=(None, 0))
        if times > 1:
            evidence = f"The scores are right. But on `{game}` it works out `{words.state(state)}` {times} times."
            attempt(function, game, game.start_state(), table := {})
            nudge = [
                "Store each state's value in the table.",
                "Give the same table to every call. The call inside the loop makes a new one.",
                "Look for the state in the table before you work it out.",
            ][min(len(table), 2)]
            return Report("no-pruning", "it repeats work", evidence, nudge, run.picture())
    return Report(evidence="Every score is right, and no state is worked out twice.")


def _table_alphabeta(function):
    report = searches(for_mover=True, prunes=True)(function)
    if report.mistake == "window":  # half a cure can behave like a broken window
        report.label = "a score is wrong"
        report.nudge = "Store only a score that is above alpha and below beta."
    if not report:
        return report
    run = watch(function, TreeGame([[[1, 2]], [[1, 2]]]))
    if run.leaves > 2 and not any(node.from_table for node in run.nodes):
        evidence = "Every score is right. But when two branches are the same, it searches both."
        nudge = "Store the scores that are inside the window."
        return Report("no-pruning", "the table saves no work", evidence, nudge)
    return report


def _mirror(board):
    return board[2::-1] + board[5:2:-1] + board[:5:-1]


def _fresh_keys(chance):
    number = chance.randrange(11, 99)
    text = f"You need the value of (AGENT, {number}). Both of its children are (OPPONENT, something). Write their two numbers, such as 3, 6."
    why = "One move halves the number, rounding down. The other subtracts 1."
    return asked(text, None, {number // 2, number - 1}, why)


question(
    "back_10_store",
    'ages is a dictionary. Which line stores 12 under the key "Ada"?',
    {
        'ages["Ada"] = 12': "The key goes in the square brackets.",
        'ages[12] = "Ada"': "That stores Ada under the key 12.",
        "ages.append(12)": "A list has append. A dictionary needs a key.",
    },
    'ages["Ada"] = 12',
    taught=("D", "Dictionaries"),
)

question(
    "how_many_states",
    "The halving tree from 50 has 19,655 nodes. About how many different states are in it?",
    {
        "Fewer than 100": "There are just 76. The same few states come again and again.",
        "About 2,000": "A state is (player, number). How many numbers can there be?",
        "About 19,000": "A state is (player, number). How many numbers can there be?",
    },
    "Fewer than 100",
)

core(
    "table_keys",
    answer(
        {(OPPONENT, 4), (OPPONENT, 8)},
        "Halving gives 4 and subtracting gives 8. Then it is the opponent's turn. The table saves the whole tree below them.",
        "Each state is a pair: whose turn it is after the move, and then the new number.",
        Slip({(AGENT, 4), (AGENT, 8)}, "the turn has not changed", "Who moves after the agent?"),
        Slip({(OPPONENT, 5), (OPPONENT, 8)}, "one number is wrong", "Halving rounds down."),
        Slip({(4, OPPONENT), (8, OPPONENT)}, "the order is wrong", "The player comes first."),
    ),
    hints=[
        "The children are the states one move later. What do the two moves make of 9?",
        "Each is written `(whose turn, number)`. After the agent moves, it is the turn of `OPPONENT`.",
    ],
    fresh=_fresh_keys,
)

unaided(
    "table_minimax",
    _table_minimax,
    hints=[
        "The gaps are the two jobs of a table. The key is `state`. The cell with `so_far` shows how to ask, look up and store.",
        "The first gap takes two lines. If the state is in the table, return what is stored there. In the second gap, store `value` under `state`.",
        "Look at the call inside the loop. If it is not given your table, it makes an empty one of its own.",
    ],
    explanation="All the calls share one table. The first call that meets a state stores its value, and every later call finds it there.",
)

unaided(
    "table_queen",
    _with_a_table(
        lambda x, y, table: min(x, y) != int(abs(x - y) * (1 + 5**0.5) / 2),  # Wythoff's rule
        sorted(product(range(6), repeat=2), key=sum),
        (3, 5),
        (21, 34),
        "Who wins from that square? Find out on paper. Then follow your code with the same square.",
    ),
    hints=[
        "Forget the table at first. After your move, it is the other player's turn. You win if they lose from the new square. `queen_wins` can tell you that.",
        "Start with `can_win = False`. Loop with `for new_x, new_y in queen_moves(x, y):`. If `queen_wins(new_x, new_y, table)` is `False` for one of them, you can win. At the corner, the loop has nothing to do.",
        "Now add the two jobs of a table. The answer depends on both numbers, so the key is the tuple `(x, y)`.",
    ],
    explanation="A square is won if one move leads to a lost square. Many orders of moves reach the same square, but each square is worked out once.",
)

stretch(
    "table_games",
    _with_a_table(
        lambda number, table: _games(number),
        [(number,) for number in range(13)],
        (6,),
        (300,),
        "Under each number, the table must hold the total for that number.",
    ),
    hints=[
        "The answer depends only on `number`, so that is the key. The cell with `so_far` shows how to ask, look up and store.",
        "The test is `number in table`. If it is true, return what is stored there. In the last gap, store `total` under the same key.",
    ],
    explanation="Each total is stored the first time that it is worked out. After that, one look in the table replaces all of its recursive calls.",
)

stretch(
    "move_orders",
    answer(
        4,
        "X's two moves can come in either order, and so can O's. That is 2 times 2.",
        "X always moves first and third. List the orders.",
        Slip(24, "that is too many", "The turns must go X, O, X, O. List the orders that do."),
        Slip(2, "there are more than that", "X's two moves can swap, and so can O's."),
    ),
    hints=[
        "The turns must go X, O, X, O. Write down one order of the four squares.",
        "How many orders are there for X's two squares? For each of those, how many are there for O's?",
    ],
)

stretch(
    "table_key_bug",
    bug_hunt(
        _with_a_table(
            lambda state, known: _wins(*state),
            [((player, number),) for number in range(13) for player in (AGENT, OPPONENT)],
            ((AGENT, 6),),
            ((AGENT, 300),),
            "Two states may share a key only if they always have the same answer.",
        ),
        "code:42cfbb0449",
    ),
    hints=[
        "How many games does the agent win from `(AGENT, 1)`? How many from `(OPPONENT, 1)`?",
        "Those two answers are different. Under what key is each of them stored?",
    ],
    explanation="The count depends on whose turn it is, so the key must say that too.",
)

stretch(
    "mirror",
    examples(
        _mirror,
        some_boards,
        "Return one string of nine characters. Reverse each row, and keep the rows in their order.",
        Slip(lambda board: board[::-1], "the board is upside down", "Keep the top row at the top."),
    ),
    hints=[
        "Number the squares 0 to 8 on paper. In what order does the mirror show them?",
        "The new top row is `board[2] + board[1] + board[0]`. Add the other two rows in the same way.",
    ],
    explanation="The rows start at 0, 3 and 6. Each row is copied from its right end to its left.",
)

question(
    "cached_bound",
    "Alpha-beta makes a cut at a node, and returns 2. May the table store 2 as that node's value?",
    {
        "Yes": "After a cut, 2 is only a bound. A later visit might need the true value.",
        "No": "It is only a bound. Store it as a bound, or do not store it.",
    },
    "No",
)

stretch(
    "table_bug",
    bug_hunt(_table_alphabeta, "code:f4acc60dbf"),
    hints=[
        "If `best` is beta or more, this node may have made a cut. So it may be worth more.",
        "If `best` is alpha or less, its children may have made cuts. So it may be worth less. You need two comparisons.",
    ],
    explanation="A score inside the window is the true value. On or past either edge it may be only a bound, so it is not stored.",
)
