"""The exercises and questions of lesson 15."""

import math

from gamelib import AGENT, OPPONENT, HalvingGame, TicTacToe, TreeGame, draw_mcts
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    attempt,
    examples,
    exercise,
    is_number,
    needs_function,
    question,
    words,
)

from .playout_cases import playout_judge


class Node:
    """The lesson's node, with its counts filled in."""

    def __init__(self, state, action=None, visits=0, total=0):
        self.state, self.action, self.visits, self.total = state, action, visits, total
        self.children = []

    def __repr__(self):
        return f"a node with {words.count(self.visits, 'visit') if is_number(self.visits) else 'no count'}"


def _is_node(thing):
    parts = ("state", "action", "children", "visits", "total")
    return all(hasattr(thing, part) for part in parts)


def _expand(expand):
    needs_function(expand, "game", "node")
    halving, board = HalvingGame(10), TicTacToe("XXO OOX ...")
    for game, state in [
        (board, board.start_state()),
        (halving, (OPPONENT, 7)),
    ]:
        node = Node(state, visits=1, total=1)
        for count in range(len(game.actions(state))):
            before = list(node.children)
            during = (
                f"In `{game}`, `node` has the state `{words.state(state)}` "
                f"and {words.count(count, 'child', 'children')}."
            )
            outcome = attempt(expand, game, node)
            if outcome.failed:
                return outcome.report(during)
            if fault := _expansion_fault(game, state, node, before, outcome.value):
                label, fact, nudge = fault
                return Report(
                    "wrong-value", label, f"{during} {fact}", nudge, printed=outcome.printed
                )
    return Report(evidence="Each call adds one new child, for a move that had not been tried.")


def _expansion_fault(game, state, node, before, child):
    order = "`Node` takes the new state first, and then the action that led to it."
    if not _is_node(child):
        nudge = "Make the child with `Node`, and return it."
        return "it does not return a node", f"It returned `{words.value(child)}`.", nudge
    if child is node:
        fact = "It should stay as it is, apart from gaining a child."
        return "the parent is used as the child", fact, "Make a new `Node`, and return that."
    if node.state != state:
        fact = f"Afterwards, `node.state` is `{words.state(node.state)}`."
        nudge = "`node` must keep its own state. Only the child gets the state after the move."
        return "the parent's state changes", fact, nudge
    untried = [a for a in game.actions(state) if a not in [old.action for old in before]]
    if child.action not in untried:
        fact = (
            f"The child's action is `{words.state(child.action)}`, not `{words.value(untried[0])}`."
        )
        return "the child has the wrong action", fact, order
    if child.state != (wanted := game.succ(state, child.action)):
        fact = f"The child's state should be `{words.state(wanted)}`, not `{words.state(child.state)}`."
        nudge = "Give `Node` the state after the move. `game.succ` makes it, from `node.state` and the action."
        return "the child has the wrong state", fact, nudge
    if node.children != [*before, child]:
        fact = f"Afterwards, `node.children` is `{words.value(node.children)}`."
        nudge = "Append the child itself to `node.children`, once, and keep the children it has."
        return "the list of children is wrong", fact, nudge
    if (child.children, child.visits, child.total, node.visits, node.total) != ([], 0, 0, 1, 1):
        fact = "The child should start with no visits, points or children, and the parent's counts should not change."
        return "it does more than add a child", fact, "Leave all the counting to `update`."
    return None


def _update(update):
    needs_function(update, "path", "points")
    for counts, points in [
        ([(0, 0)], 1),
        ([(3, 2)], -1),
        ([(5, 2), (0, 0)], 1),
        ([(9, -4), (4, 1), (2, 2)], -1),
        ([(6, 3), (1, -1)], 0),
    ]:
        path = [Node((AGENT * (-1) ** n, 9 - n), "-", *each) for n, each in enumerate(counts)]
        during = f"With `points = {points}` and a path of {words.count(len(path), 'node')}"
        outcome = attempt(update, list(path), points)
        if outcome.failed:
            return outcome.report(f"{during}:")
        for place, (node, (visits, total)) in enumerate(zip(path, counts, strict=True)):
            for part, old, added, nudge in (
                ("visits", visits, 1, "Every node on the path gains exactly one visit."),
                (
                    "total",
                    total,
                    points,
                    "Every node on the path adds `points` to the total it has.",
                ),
            ):
                if (got := getattr(node, part, None)) != old + added:
                    evidence = (
                        f"{during}, `path[{place}].{part}` was {old}. "
                        f"It should become {old + added}, but it is `{words.value(got)}`."
                    )
                    nudge += (
                        f" Start from each node's old `.{part}`, add to it, "
                        "and store the result back in that node."
                    )
                    label = f"a node's `{part}` is wrong"
                    return Report("wrong-value", label, evidence, nudge, printed=outcome.printed)
    return Report(evidence="Every node on the path gains a visit, and the points.")


def _bonus(visits, parent_visits):
    return 1.4 * math.sqrt(math.log(parent_visits) / visits)


def _ucb(total, visits, parent_visits):
    return total / visits + _bonus(visits, parent_visits)


# Whose turn it is, and each child's (total, visits).
_CHOICES = [
    (AGENT, [(-2, 2), (2, 2)]),
    (AGENT, [(2, 2), (-2, 2)]),
    (AGENT, [(2, 10), (-1, 1)]),
    (OPPONENT, [(2, 2), (-2, 2)]),
    (OPPONENT, [(-2, 10), (1, 1)]),
    (AGENT, [(-1, 1), (8, 10), (0, 4)]),
    (OPPONENT, [(0, 4), (-8, 10), (1, 1)]),
    (AGENT, [(-20, 20), (-16, 20), (-18, 20)]),
    (AGENT, [(0, 4), (14, 20), (-1, 2)]),
    (AGENT, [(5, 10), (0, 4), (45, 60)]),
    (AGENT, [(0, 2), (3, 4)]),
]
_SELECT_SLIPS = [
    (
        lambda player, total, visits, parent: player * total / visits,
        "it always picks the best average",
        "A little-tried child needs its full bonus. `ucb` takes the total, then the child's visits, then the parent's. It must pass exercise 4 too.",
    ),
    (
        lambda player, total, visits, parent: _ucb(total, visits, parent),
        "it always chooses for the agent",
        "The opponent wants low totals. The total that `ucb` gets must be multiplied by the player to move.",
    ),
    (
        lambda player, total, visits, parent: player * _ucb(total, visits, parent),
        "the opponent avoids little-tried moves",
        "Both sides add the bonus. Only the total should be multiplied by the player.",
    ),
]


def _choice(player, counts):
    game = TreeGame([[0, 0]] * len(counts) if player == AGENT else [[[0, 0]] * len(counts)])
    state = game.start_state() if player == AGENT else game.succ(game.start_state(), 1)
    node = Node(state, None, sum(v for _, v in counts), sum(t for t, _ in counts))
    for action, (total, visits) in enumerate(counts, 1):
        node.children.append(Node(game.succ(state, action), action, visits, total))
    return game, node


def _scores(score, player, counts):
    return [score(player, *each, sum(visits for _, visits in counts)) for each in counts]


def _select(select):
    needs_function(select, "game", "node")
    picks = []
    for player, counts in _CHOICES:
        game, node = _choice(player, counts)
        children = list(node.children)
        during = f"On {words.side(player)}'s turn, with {len(counts)} children:"
        outcome = attempt(select, game, node)
        if outcome.failed:
            return outcome.report(during)
        if not any(outcome.value is child for child in children):
            got = "the parent" if outcome.value is node else f"`{words.value(outcome.value)}`"
            nudge = "Return the best child itself, once every child has been scored."
            label = "it does not return one of the children"
            return Report("return-shape", label, f"{during} it returned {got}.", nudge)
        picks.append(children.index(outcome.value))
    for (player, counts), pick in zip(_CHOICES, picks, strict=True):
        scores = _scores(lambda p, total, *rest: _ucb(p * total, *rest), player, counts)
        if scores[pick] < max(scores):
            lines = [
                f"It is {words.side(player)}'s turn, and `node` has {sum(v for _, v in counts)} visits."
            ]
            lines += [
                f"Child {n} has a total of {total} from {words.count(visits, 'visit')}, "
                f"so it should score {score:.2f}."
                for n, ((total, visits), score) in enumerate(zip(counts, scores, strict=True), 1)
            ]
            lines.append(f"Your code picked child {pick + 1}.")
            label, nudge = _select_slip(picks)
            return Report("wrong-action", label, "\n".join(lines), nudge)
    return Report(evidence="Each side picks the child with its best average plus bonus.")


def _select_slip(picks):
    nudge = (
        "Each child needs its own score, from its own total and visits, and the highest must win. "
        "Print each child's score and the best so far, and compare them with these."
    )
    if picks == [len(counts) - 1 for _, counts in _CHOICES]:
        return "it always picks the last child", nudge
    if not any(picks):
        return "it always picks the first child", nudge
    for score, label, nudge in _SELECT_SLIPS:
        every = [_scores(score, *choice) for choice in _CHOICES]
        if all(scores[pick] == max(scores) for scores, pick in zip(every, picks, strict=True)):
            return label, nudge
    return "it picks the wrong child", (
        "Each child's score is `ucb` of its total times the player, its visits, and its parent's visits. The highest score wins. "
        "Print your scores, and compare them with these. `ucb` must pass exercise 4 too."
    )


def _grown(game, state, action, visits, below):
    node = Node(state, action, visits, -visits if action == 5 else 1)
    node.children = [_grown(game, game.succ(state, a), a, *rest) for a, rest in below.items()]
    return node


def _expected_line(function):
    needs_function(function, "node")
    game = TicTacToe()
    for visits, below, wanted in [
        (3, {1: (1, {}), 5: (2, {})}, [5]),
        (3, {1: (2, {}), 5: (1, {})}, [1]),
        (
            9,
            {1: (2, {2: (1, {})}), 5: (4, {2: (1, {}), 3: (2, {7: (1, {})})}), 9: (3, {})},
            [5, 3, 7],
        ),
        (0, {}, []),
    ]:
        node = _grown(game, game.start_state(), None, visits, below)
        outcome = attempt(function, node)
        if outcome.failed:
            during = f"With a node that has {words.count(len(below), 'child', 'children')}:"
            report = outcome.report(during)
            if report.mistake == "runaway":
                report.nudge = "To reach the bottom, each time round must move on from a node to one of its children."
            return report
        if not isinstance(outcome.value, list | tuple) or list(outcome.value) != wanted:
            evidence = f"In this tree: expected `{wanted}`, but got `{words.value(outcome.value)}`."
            nudge = "At each level, the list needs the `.action` of the child with the most `.visits`. Then go down to that child."
            if isinstance(outcome.value, list) and any(map(_is_node, outcome.value)):
                nudge = "Your list holds nodes. Put in each one's `.action` instead."
            elif isinstance(outcome.value, list) and outcome.value == wanted[:1]:
                nudge = "The first move is right. Keep going down, until you reach a node with no children."
            picture = draw_mcts(game, tree=_grown(game, game.start_state(), None, visits, below))
            return Report("wrong-value", "the list of moves is wrong", evidence, nudge, picture)
    return Report(evidence="It follows the most visited children all the way down.")


question(
    "tree_shape",
    "What shape will the Monte Carlo tree grow into?",
    {
        "Even, like minimax's": "It goes back more often to the moves that have done well.",
        "Lopsided": "Promising moves get more visits, so the tree is deeper there.",
        "One long line": "A move may just have been unlucky, so it keeps trying the others too.",
    },
    "Lopsided",
)

exercise(
    "expand_step",
    _expand,
    hints=[
        "`game.succ` takes a state and an action, and gives the next state.",
        "`Node` takes two things: the new state, and the action that led to it.",
        "The thing to append is the new node, which you have called `child`.",
    ],
    explanation="The new node holds the state after the action. Appending it makes it part of the tree, so the next call tries the next action.",
)

exercise(
    "playout_step",
    playout_judge(
        "Until the game is over, pick a legal action at random, and go on from the state after it. The points at the end are 1, -1 or 0."
    ),
    hints=[
        "`game.actions(state)` is the list of legal actions. Put it inside the brackets of `random.choice`.",
        "`game.succ` takes a state and an action, and gives the next state.",
    ],
    explanation="Each time round, `state` moves on by one random move, until the game is over.",
    forbidden=SOLVERS,
)

exercise(
    "update_step",
    _update,
    hints=[
        "To add 1 to a variable called `count`, you write `count = count + 1`.",
        "Do the same with `node.visits`. Then add `points` to `node.total` in the same way.",
    ],
    explanation="The playout began below every node on the path, so it is evidence about them all.",
)

question(
    "try_next",
    "Move A has won 6 playouts and lost 4. Move B has lost its only playout. Which should get the next one?",
    {
        "A, with the better average": "Then one unlucky playout could hide B for ever, even if B is the best move.",
        "B, which is hardly tried": "One playout is mostly luck. The search has more to learn about B, so it looks again.",
    },
    "B, which is hardly tried",
)

exercise(
    "ucb",
    examples(
        _ucb,
        [(1, 1, 1), (1, 2, 4), (2, 10, 11), (-1, 1, 11), (3, 4, 10), (-2, 5, 100), (0, 1, 1)],
        "The average is the total divided by the child's visits. The bonus is 1.4 times a square root. Under the root goes the logarithm of the parent's visits, divided by the child's visits. The score is the average plus the bonus.",
        Slip(
            lambda t, v, p: t / v + _bonus(1, p) / v,
            "the bonus shrinks too fast as the visits grow",
            "Your bonus comes out as if it were divided by `visits` twice under the root, or once outside the square root. The formula divides once, under the root.",
        ),
        Slip(
            lambda t, v, p: _ucb(t, v, v),
            "the parent's visits make no difference",
            "The logarithm takes the parent's visits.",
        ),
        Slip(
            lambda t, v, p: t / v + _bonus(v, p) / 1.4,
            "the bonus is too small",
            "Your bonus comes out as just the square root. It should be 1.4 times that.",
        ),
        Slip(
            lambda t, v, p: t / v + 1.4 * math.log(p) / v,
            "the bonus comes out as if it had no square root",
            "The number that is multiplied by 1.4 must be the square root. `math.sqrt(9)` gives back 3.",
        ),
        Slip(
            lambda t, v, p: t / v + _bonus(v, p) / math.sqrt(1.4),
            "the bonus is too small",
            "Your bonus comes out as if the 1.4 were under the root too. It belongs outside.",
        ),
        Slip(
            lambda t, v, p: t / p + _bonus(v, p),
            "the total is divided by the parent's visits",
            "A child's average uses its own visits.",
        ),
    ),
    hints=[
        "The average is the child's points for each visit. It needs `total` and `visits`.",
        "For the bonus, take the square root of `under_root`, and multiply it by 1.4. In Python, times is `*`.",
    ],
    explanation="The average favours moves that have done well, and the bonus favours little-tried ones.",
)

exercise(
    "select_step",
    _select,
    hints=[
        "`ucb` takes a total, the child's visits and the parent's visits. Here the parent is `node`.",
        "The first number is `player * child.total`.",
        "Every node keeps its count in `.visits`. Next comes that of `child`, and then that of `node`.",
    ],
    explanation="Only the total is turned round for the opponent. The bonus is added for both sides, since both should try what they know little about.",
    forbidden=SOLVERS,
)

exercise(
    "expected_line",
    _expected_line,
    stretch=True,
    hints=[
        "Use a `while` loop that goes on as long as `node` has children.",
        "Inside it, find the child with the most visits. Append its action to your list, and make it the new `node`.",
    ],
    explanation="The search spends most visits on each side's favourite move, so those moves are the game that it expects.",
)
