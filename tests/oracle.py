"""Independent answers by brute force, and games to try them on. Nothing here uses gamelib."""

import ast
import itertools
import linecache
import math
import random
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

INF = math.inf
_LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
_cells = itertools.count()


def winner(board):
    lines = {"".join(board[int(i)] for i in line) for line in _LINES}
    return 1 if "XXX" in lines else -1 if "OOO" in lines else 0


def mover(board):
    return 1 if board.count("X") == board.count("O") else -1


def children(board):
    mark = "X" if mover(board) == 1 else "O"
    free = [] if winner(board) else [i for i in range(9) if board[i] == "."]
    return {i + 1: board[:i] + mark + board[i + 1 :] for i in free}


@cache
def board_value(board):
    below = [board_value(child) for child in children(board).values()]
    if not below:
        return winner(board) * INF if winner(board) else 0
    return max(below) if mover(board) == 1 else min(below)


@cache
def boards():
    found = ["." * 9]
    seen = set(found)
    for board in found:
        fresh = [child for child in children(board).values() if child not in seen]
        seen.update(fresh)
        found += fresh
    return found


def exact(game, state):
    """(value, plies), where the winner hurries and the loser delays."""

    @cache
    def look(state):
        if game.is_end(state):
            return game.utility(state), 0
        below = [look(game.succ(state, action)) for action in game.actions(state)]
        value = (max if game.player(state) == 1 else min)(v for v, _ in below)
        lengths = [plies for v, plies in below if v == value]
        return value, 1 + (min if game.player(state) * value > 0 else max)(lengths)

    value, plies = look(state)
    return value, plies if value else None


def limited(game, state, depth, evaluate):
    if game.is_end(state):
        return game.utility(state)
    if depth == 0:
        return evaluate(game, state)
    below = [limited(game, game.succ(state, a), depth - 1, evaluate) for a in game.actions(state)]
    return max(below) if game.player(state) == 1 else min(below)


class Graph:
    """A game given as {state: (player, a score or a list of states)}. It starts at state 0."""

    def __init__(self, nodes):
        self.nodes = nodes

    def start_state(self):
        return 0

    def player(self, state):
        return self.nodes[state][0]

    def is_end(self, state):
        return not isinstance(self.nodes[state][1], list)

    def actions(self, state):
        return [] if self.is_end(state) else list(range(len(self.nodes[state][1])))

    def succ(self, state, action):
        return self.nodes[state][1][action]

    def utility(self, state):
        return self.nodes[state][1]

    def __repr__(self):
        return f"Graph({self.nodes})"


@st.composite
def graphs(draw):
    """Games with transpositions, ties, double moves and infinite scores."""
    size = draw(st.integers(2, 14))
    scores = st.sampled_from(
        draw(st.sampled_from([(-INF, 0, INF), (-INF, -2, -1, 0, 0.5, 2, INF)]))
    )
    nodes = {}
    for state in range(size):
        ends = state == size - 1 or (state > 1 and draw(st.integers(0, 2)) == 0)
        later = st.lists(st.integers(min(state + 1, size - 1), size - 1), min_size=1, max_size=3)
        nodes[state] = (draw(st.sampled_from((1, -1))), draw(scores if ends else later))
    return Graph(nodes)


def random_nodes(seed, chance=None, loops=False, scores=(-INF, 0, INF)):
    """Nodes for a Graph, and the odds at each node whose player is `chance`."""
    dice = random.Random(seed)
    size, nodes, odds = dice.randint(3, 7 if loops else 12), {}, {}
    for state in range(size):
        onward = range(0 if loops else state + 1, size + 3)
        below = [dice.choice(onward) for _ in range(dice.choice((1, 2, 2, 3)))]
        nodes[state] = (dice.choice((1, -1, chance) if chance else (1, -1)), below)
        weights = [dice.randint(0, 4) for _ in below[1:]] + [1]
        odds[state] = [Fraction(weight, sum(weights)) for weight in weights]
    ends = {size + i: (dice.choice((1, -1)), dice.choice(scores)) for i in range(3)}
    return nodes | ends, odds


def plan_value(nodes, odds, plan):
    """Each state's exact average when every choice is fixed. Endless play scores 0."""
    rows = {}
    for state, (player, below) in nodes.items():
        if not isinstance(below, list):
            rows[state] = {"score": Fraction({INF: 1, -INF: -1}.get(below, below))}
        elif player in (1, -1):
            rows[state] = {below[plan[state]]: Fraction(1)}
        else:
            pairs = list(zip(below, odds[state], strict=True))
            rows[state] = {child: sum(p for c, p in pairs if c == child) for child in below}
    for state, row in rows.items():  # Gaussian elimination
        stay = row.pop(state, 0)
        for key in row:
            row[key] = row[key] / (1 - stay) if stay != 1 else 0
        for other in rows.values():
            share = other.pop(state, 0)
            for key, weight in row.items():
                other[key] = other.get(key, 0) + share * weight
    return {state: row.get("score", 0) for state, row in rows.items()}


def best_average(nodes, odds, fixed=None):
    """The start's value, by trying every plan against every plan. `fixed` moves are not varied."""

    def plans(side):
        mine = [s for s, (who, below) in nodes.items() if who == side and isinstance(below, list)]
        moves = [[fixed[s]] if s in (fixed or {}) else range(len(nodes[s][1])) for s in mine]
        return [dict(zip(mine, picks, strict=True)) for picks in itertools.product(*moves)]

    return max(min(plan_value(nodes, odds, a | b)[0] for b in plans(-1)) for a in plans(1))


def cut_short(game, state, plies):
    """The value if a game that lasts any longer is a draw, and the fewest plies that give it."""

    @cache
    def look(state, left):
        if game.is_end(state):
            return game.utility(state)
        below = [look(game.succ(state, a), left - 1) for a in game.actions(state)] if left else [0]
        return max(below) if game.player(state) == 1 else min(below)

    value = look(state, plies)
    return value, next(n for n in range(plies + 1) if look(state, n) == value) if value else None


class TakeAway:
    def __init__(self, stones, takes=(1, 2, 3)):
        self.stones, self.takes = stones, takes

    def start_state(self):
        return (1, self.stones)

    def player(self, state):
        return state[0]

    def is_end(self, state):
        return state[1] == 0

    def actions(self, state):
        return [take for take in self.takes if take <= state[1]]

    def succ(self, state, action):
        return (-state[0], state[1] - action)

    def utility(self, state):
        return -state[0] * INF


class Endless(TakeAway):
    def __init__(self):
        super().__init__(5, takes=(-1, -2))


def cell(source, name="f", **names):
    """Run source as a notebook cell would, so that its lines can be quoted."""
    space = {"math": math, "inf": INF, "AGENT": 1, "OPPONENT": -1, **names}
    run_cell(source, space)
    return space[name]


def run_cell(source, space, transform=lambda tree: tree):
    filename = f"<cell {next(_cells)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(transform(ast.parse(source, filename)), filename, "exec"), space)
