"""The exercises and questions of lesson 15."""

import math
import traceback
from types import FunctionType

from gamelib import AGENT, OPPONENT, ConnectFour, TicTacToe, TreeGame, draw_mcts
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    call,
    examples,
    learners_functions,
    needs_function,
    question,
    words,
)

from .kinds import asked, core, stretch, unaided
from .playout_cases import LOSS, PLAYOUT, WIN, both, on_trees, position

_FIRST_VISIT = "A node gets its first visit when it is added, before it has any children."


class Node:
    """The lesson's node. `below` has (visits, total, *below) for each child, in order."""

    def __init__(self, game, state, action, visits, total, *below):
        self.state, self.action, self.visits, self.total = state, action, visits, total
        moves = zip(game.actions(state), below, strict=False)
        self.children = [Node(game, game.succ(state, a), a, *counts) for a, counts in moves]

    def __repr__(self):
        return f"<a node with {self.visits} visits>"


def _root(game, counts):
    return Node(game, game.start_state(), None, *counts)


def _counts(node, path=()):
    """Each node's visits and total, under the moves that lead to it."""
    found = {path: (getattr(node, "visits", None), getattr(node, "total", None))}
    for move, child in enumerate(getattr(node, "children", ()), 1):
        found |= _counts(child, (*path, move))
    return found


def _named(path):
    return f"the node after move {', then '.join(map(str, path))}" if path else "the root"


def _update(update):
    needs_function(update, "path", "points")
    for counts, points in [([(0, 0)], 1), ([(9, -4), (4, 1), (2, 2)], -1), ([(6, 3)], 0)]:
        path = [_root(TicTacToe(), each) for each in counts]
        call(update, list(path), points)
        for place, (node, (visits, total)) in enumerate(zip(path, counts, strict=True)):
            for part, old, added in (("visits", visits, 1), ("total", total, points)):
                if (got := getattr(node, part)) != old + added:
                    evidence = f"With `points = {points}`, `path[{place}].{part}` was {old}. It should become {old + added}, but it is `{words.value(got)}`."
                    nudge = f"Here, every node on the path must add {added} to its `.{part}`."
                    return Report("wrong-value", f"a node's `{part}` is wrong", evidence, nudge)
    return Report(evidence="Every node on the path gets a visit, and the points.")


def _bonus(visits, parent_visits):
    return 1.4 * math.sqrt(math.log(parent_visits) / visits)


# Whose turn it is, and each child's (visits, total).
_CHOICES = [
    (AGENT, [(2, -2), (2, 2)]), (AGENT, [(2, 2), (2, -2)]), (AGENT, [(10, 2), (1, -1)]),
    (OPPONENT, [(2, 2), (2, -2)]), (OPPONENT, [(10, -2), (1, 1)]),
    (OPPONENT, [(4, 0), (10, -8), (1, 1)]), (AGENT, [(20, -20), (20, -16), (20, -18)]),
    (AGENT, [(4, 0), (20, 14), (2, -1)]), (AGENT, [(10, 5), (4, 0), (60, 45)]),
    (AGENT, [(2, 0), (4, 3)]), (AGENT, [(9, 5), (9, 6)]),
]  # fmt: skip
_SELECT_SLIPS = [
    Slip(lambda p, mean, bonus: p * mean, "the bonus makes no difference", "Each score needs `bonus`, for that child's own visits."),
    Slip(lambda p, mean, bonus: bonus + mean, "it always chooses for the agent", "On the opponent's turn, the average must be subtracted."),
]  # fmt: skip


def _scores(player, counts, score=lambda player, mean, bonus: bonus + player * mean):
    parent = sum(visits for visits, _ in counts)
    return [score(player, total / visits, _bonus(visits, parent)) for visits, total in counts]


def _is_top(pick, scores):
    return scores[pick] == max(scores)


def _select(select):
    needs_function(select, "game", "node")
    picks = []
    for player, counts in _CHOICES:
        moves = [[0, 0]] * len(counts)
        game, state = position(moves) if player == AGENT else position([moves], 1)
        node = Node(game, state, None, *map(sum, zip(*counts, strict=True)), *counts)
        children = list(node.children)
        if (got := call(select, game, node)) not in children:
            evidence, nudge = f"It returned `{words.value(got)}`.", "Return the best child itself."
            return Report("return-shape", "it does not return a child", evidence, nudge)
        picks.append((children.index(got), player, counts))
    for pick, player, counts in picks:
        if not _is_top(pick, scores := _scores(player, counts)):
            evidence = f"On {words.side(player)}'s turn, it chose child {pick + 1}."
            for n, (visits, total) in enumerate(counts):
                evidence += f"\nChild {n + 1} has {words.count(visits, 'visit')} and a total of {total}, so it should score {scores[n]:.2f}."
            for slip in _SELECT_SLIPS:
                if all(_is_top(n, _scores(*case, slip.looks_like)) for n, *case in picks):
                    return Report("wrong-action", slip.label, evidence, slip.nudge)
            nudge = "Compare your score with the table above. The average is the child's, and the turn is the one at `node`."
            return Report("wrong-action", "it chooses the wrong child", evidence, nudge)
    return Report(evidence="Each side chooses the child with its best score.")


# A game, its tree so far, the moves of the next simulation, and the points of its playout.
_SIMULATIONS = [
    ([[WIN], [LOSS]], (0, 0), (1,), 1),
    ([[WIN], [LOSS]], (1, 1, (1, 1)), (2,), -1),
    ([[LOSS], [WIN, WIN]], (2, 0, (1, -1), (1, 1)), (2, 1), 1),
    ([[[WIN], [LOSS]]], (3, 1, (3, 1, (1, 1), (1, -1))), (1, 2, 1), -1),
    ([WIN, LOSS], (2, 0, (1, 1), (1, -1)), (1,), 1),
]


def _simulate(simulate):
    needs_function(simulate, "game", "root")
    for tree, counts, moves, points in _SIMULATIONS:
        game = TreeGame(tree)
        for _ in range(20):  # a playout from the wrong node may be lucky
            before = _counts(root := _root(game, counts))
            outcome = attempt(simulate, game, root)
            if outcome.failed:
                report = outcome.report(f"In this tree, the path should end at {_named(moves)}.")
                if "expand" in [frame.name for frame in _frames(report.error)]:
                    report.nudge = "`expand` needs a node with a move that has not been tried. Could the search still go down? Or was the game over?"
            else:
                report = _compared(before, _counts(root), moves, points)
            if not report:
                report.picture = draw_mcts(game, tree=_root(game, counts))
                return report
    return Report(evidence="It selects, expands, plays out and updates.")


def _frames(error):
    return traceback.extract_tb(getattr(error, "__traceback__", None))


def _compared(before, after, moves, points):
    """The report on a simulation that should have followed these moves."""
    should = f"In this tree, the next path should end at {_named(moves)}."
    if moves not in after:
        nudge = "Go down until a node has a move that is not tried. Then add a child to that node."
        evidence = f"{should} Your code does not add it."
        return Report("wrong-value", "the new node is missing", evidence, nudge)
    if extra := sorted(after.keys() - {*before, moves}):
        evidence = f"{should} Your code also adds {_named(extra[0])}."
        return Report("wrong-value", "a node too many", evidence, "Add one node at most.")
    for path, got in after.items():
        visits, total = before.get(path, (0, 0))
        if path == moves[: len(path)]:
            visits, total = visits + 1, total + points
        if got != (visits, total):
            evidence = f"{should} Then {_named(path)} should have {words.count(visits, 'visit')} and a total of {total}, but it has {got[0]} and {got[1]}."
            nudge = "Update each node of the path once, from the root to the last node."
            if got[0] == visits:
                nudge = "The points must come from one playout, from the last node of the path."
            return Report("wrong-value", "a node's numbers are wrong", evidence, nudge)
    return Report()


# A game, its state, and the only good move.
_BOT_CASES = [
    (*position([LOSS, WIN, LOSS]), 2),
    (*position([LOSS]), 1),
    (*position([[WIN, LOSS], [WIN, WIN, LOSS]], 2), 3),
    (*position([0, [WIN, WIN, WIN, WIN, WIN, LOSS]]), 1),
    (*position([[LOSS] * 7 + [[WIN] * 7 + [LOSS]], [0]]), 2),
    (ConnectFour(), ConnectFour("17171").start_state(), 1),
]


def _with_a_known_tree(bot):
    """Runs the bot with a `simulate` whose most visited move has the worse average."""
    if "simulate" not in [function.__name__ for function in learners_functions(bot)]:
        nudge = "Grow the tree with your `simulate`."
        return Report("wrong-value", "it does not use your search", nudge=nudge)

    roots = []

    def simulate(game, root):
        root.children = _root(game, (0, 0, (1, 1), (9, 0), (2, -2))).children
        root.visits += 1
        roots.append(root)

    if isinstance(bot, FunctionType):
        names = bot.__globals__ | {"simulate": simulate}
        twin = FunctionType(bot.__code__, names, None, bot.__defaults__, bot.__closure__)
        if attempt(twin, *position([LOSS, 0, LOSS])).value in (1, 3):
            evidence = "Moves 1, 2 and 3 had 1, 9 and 2 visits, but it did not choose move 2."
            nudge = "Compare the children by their `.visits`."
            return Report("wrong-action", "that is not the most visited move", evidence, nudge)
    if roots and (count := roots[-1].visits) < 500:
        nudge = "Call `simulate` 500 times, on the same root."
        return Report("wrong-value", f"its tree has only {words.count(count, 'visit')}", "", nudge)
    return Report(evidence="It grows a tree from the state, and plays the most visited move.")


def _expected_line(function):
    needs_function(function, "node")
    game = TicTacToe()
    for counts, wanted in [
        ((3, 0, (1, 1), (2, -1)), [2]),
        ((3, 0, (2, 0), (1, 1)), [1]),
        ((9, 0, (2, 2, (1, 1)), (4, 0, (1, 1), (2, 0, (1, 1))), (3, 3)), [2, 3, 1]),
        ((0, 0), []),
    ]:
        if (got := call(function, _root(game, counts))) not in (wanted, tuple(wanted)):
            evidence = f"In this tree: expected `{wanted}`, but got `{words.value(got)}`."
            nudge = "At each level, the list needs the `.action` of the most visited child."
            picture = draw_mcts(game, tree=_root(game, counts))
            return Report("wrong-value", "the list of moves is wrong", evidence, nudge, picture)
    return Report(evidence="It follows the most visited children to the bottom.")


def _expand(expand):
    game = TicTacToe()
    node = _root(game, (1, 1, (1, 1)))
    child = call(expand, game, node)
    got = getattr(child, "state", None), getattr(child, "action", None)
    if node.children[1:] == [child] and got == (game.succ(node.state, 2), 2):
        return Report(evidence="It adds one new child.")
    nudge = "Make a `Node` from the next state and the action. Append it, and return it."
    return Report("wrong-value", "the new child is wrong", nudge=nudge)


def _fresh_path(chance):
    bonuses, averages = chance.sample(range(1, 10), 6), chance.sample(range(-9, 10), 6)
    bonuses = [bonus * 10 + n for n, bonus in enumerate(bonuses)]  # so that no scores tie
    rows = list(zip("PQRSTU", averages, bonuses, strict=True))
    text = "".join(f"\n{name}: average {a / 10}, bonus {b / 100}" for name, a, b in rows)
    right = [max(rows, key=lambda row: row[2] + 10 * side * row[1])[0] for side in (1, -1)]
    why = "The agent uses bonus + average, and the opponent uses bonus − average."
    task = "Which of these children would the agent select, and which would the opponent select? Write two letters, such as P, Q."
    return asked(task + text, None, right, why)


def _fresh_totals(chance):
    root, a, b = chance.sample(range(-9, 10), 3)
    text = f"The totals are {root} for the root, {a} for its child A, and {b} for its child B. B gets a new child, C, and the agent wins the playout. Write the new totals of the root, A, B and C, such as 1, 2, 3, 4."
    why = "Only the nodes on the path get the 1 point."
    return asked(text, None, [root + 1, a, b + 1, 1], why)


def _fresh_missing(chance):
    c, d, b = chance.sample(range(2, 20), 3)
    text = f"The root has {1 + c + d + b} visits, and two children, A and B. A has two children, with {c} and {d} visits. Write the visits of A and of B, such as 5, 6."
    return asked(text, None, [1 + c + d, b], _FIRST_VISIT)


question(
    "back_15_playout",
    "What is a playout?",
    {
        "A search of every move": "That is minimax. A playout follows only one line of play.",
        "One game, finished with random moves": "It gives the agent 1 point for a win, -1 for a loss and 0 for a draw.",
        "A guess from counting discs": "That is an evaluation function. A playout plays to the end.",
    },
    "One game, finished with random moves",
    taught=(12, "Random playouts"),
)

question(
    "try_next",
    "Move A has won 6 playouts and lost 4. Move B has had only one playout, and lost it. Which move should get the next playout?",
    {
        "A, which has the better average": "If it always did that, one unlucky playout could hide the best move for ever.",
        "B, which has had only one try": "One playout is mostly luck. The search knows little about B, so it looks again.",
    },
    "B, which has had only one try",
)

core(
    "mcts_path",
    answer(
        ["A", "E"],
        "For the agent, A scores 1.0 and B scores 0.4. Then for the opponent, C scores 0.5, D scores 1.1 and E scores 2.1.",
        "Work out the scores of A and B first. Then work out the scores of the winner's children.",
        Slip(["A", "C"], "the second node is wrong", "The opponent moves at A, so it subtracts."),
        Slip(["A", "D"], "the second node is wrong", "The opponent uses the bonus too."),
    ),
    hints=[
        "The agent moves at the root. The score of A is 0.8 + 0.2. What is the score of B?",
        "At A, the opponent moves. The score of C is 1.5 − 1.0. Do the same for D and E.",
    ],
    fresh=_fresh_path,
)

core(
    "mcts_totals",
    answer(
        [-2, 1, -3, -1, -1],
        "Each node on the path adds -1 to its total. B is not on the path, so it does not change.",
        "A new node starts with a total of 0. Each node on the path adds the points to its total.",
        Slip([-2, 1, -4, -1, -1], "B has changed", "Only the nodes on the path change."),
        Slip([-1, 2, -3, 0, -1], "only F has changed", "Every node on the path gets the points."),
    ),
    hints=[
        "Write down the path from the root to F. Which of the five nodes is not on it?",
        "The root's total was -1, and it adds -1. Do the same for the other nodes on the path.",
    ],
    fresh=_fresh_totals,
)

core(
    "select_step",
    _select,
    hints=[
        "Work out the child's average first, from `child.total` and `child.visits`.",
        "The child's parent is `node`, so its bonus is `bonus(child.visits, node.visits)`.",
        "`game.player(node.state)` is 1 for the agent and -1 for the opponent. Multiply the average by it, and add the bonus.",
    ],
    explanation="Only the average changes its sign for the opponent. Both sides add the bonus, because both should try moves that they know little about.",
)

unaided(
    "mcts_simulate",
    _simulate,
    hints=[
        "Read the four steps again. Keep two variables: the node where you are now, and a list of the nodes on your path. Both start with the root.",
        "Step 1 is a loop: `while all_tried(game, node):`. Inside it, move `node` to the child that `select` returns, and append it to the path.",
        "Step 2 happens only `if not game.is_end(node.state)`. Move `node` to the child that `expand` returns, and append it too.",
        "For steps 3 and 4, give `play_out` the state of the last node. Give `update` the path and those points.",
    ],
    explanation="The loop goes down as far as the tree is complete. The path remembers the way, so that every node on it gets the result.",
)

core(
    "mcts_bot",
    both(
        on_trees(
            lambda game, state: next(move for g, _, move in _BOT_CASES if g is game),
            [(game, state) for game, state, _ in _BOT_CASES],
            "Grow one tree from `state`, and return the `.action` of its most visited child.",
        ),
        _with_a_known_tree,
    ),
    hints=[
        "There are three parts: make a new tree, grow it, and choose a move. You have `Node` for the first part, and `simulate` for the second.",
        "The new tree is `Node(state, None)`. Call `simulate` on that same root 500 times, in a loop.",
        "Then loop over the root's children, and keep the one with the most visits, as `select` keeps the best score. Return its `.action`.",
    ],
    explanation="Each move gets a new tree. The search visits its best move most, for either side, so no sign is needed.",
)

core(
    "mcts_missing",
    answer(
        [1, 8, 4],
        f"Every simulation goes through A or B. {_FIRST_VISIT}",
        "One simulation changes every node on one path. Follow each path from the root.",
        Slip([1, 7, 5], "the visits are not right yet", "Watch a new tree grow again. Count the visits of a node, and of its children."),
    ),
    hints=[
        "Every simulation changes the root, and also A or B. So what do the totals of A and B add up to? And their visits?",
        f"A visit to C or D is also a visit to A. But A has one more. {_FIRST_VISIT}",
    ],
    fresh=_fresh_missing,
)  # fmt: skip
question(
    "tree_shape",
    "What shape will a big Monte Carlo tree have?",
    {
        "Equally deep everywhere": "The search goes back more often to the moves that have done well.",
        "Deeper under some moves": "Good moves get more visits, so the tree is deeper there.",
        "One long line": "A move may have been unlucky, so the search keeps trying the others too.",
    },
    "Deeper under some moves",
)

stretch(
    "expected_line",
    _expected_line,
    hints=[
        "Use a `while` loop that goes on as long as `node` has children.",
        "Inside it, find the child with the most visits. Append its action to your list, and make it the new `node`.",
    ],
    explanation="The search visits each side's best move most, so those moves are the game that it expects.",
)

core("update_step", _update, retired=True)
core("expand_step", _expand, retired=True)
core("playout_step", PLAYOUT, retired=True)
core(
    "ucb",
    examples(
        lambda total, visits, parent_visits: total / visits + _bonus(visits, parent_visits),
        [(1, 1, 1), (1, 2, 4), (2, 10, 11), (-1, 1, 11)],
        "The average is the total divided by the visits. The bonus is 1.4 times the square root.",
    ),
    retired=True,
)
