"""The questions on the worksheets. The solvers work out the key."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from coursekit.trees import nested
from coursekit.views.pictures.dot import TreePicture
from coursekit.views.pictures.node_values import Values
from coursekit.views.pictures.puzzles import lettered, practice_tree
from coursekit.views.pictures.recorded import mark_visit
from coursekit.views.pictures.sketch import Spot
from coursekit.views.tracing.watch import watch
from coursekit.wording import number
from gamelib.game import GameError, State
from gamelib.games.halving import HalvingGame
from gamelib.games.tictactoe import MARK, TicTacToe
from gamelib.games.tree import TreeGame
from gamelib.solvers import textbook
from gamelib.solvers.entry import alphabeta
from gamelib.solvers.exact import solve

BLANK = "________"


@dataclass(frozen=True)
class Task:
    """One question, as HTML for the learner and for the key."""

    question: str
    key: str


def fill(template: str, *answers: object) -> Task:
    """Each {} is a blank on the sheet, and an answer in the key."""
    filled = (f"<b><u>{answer}</u></b>" for answer in answers)
    return Task(template.format(*[BLANK] * len(answers)), template.format(*filled))


def halving(chance: random.Random) -> Iterator[Task]:
    def won(n: int) -> bool:
        return solve(HalvingGame(n)).value > 0

    def strip(numbers: range, shown: bool) -> str:
        top = "".join(f"<td>{n}</td>" for n in numbers)
        labels = "".join(f"<td><b>{'LW'[won(n)] * (shown or n == 0)}</b></td>" for n in numbers)
        return f"<table><tr>{top}</tr><tr>{labels}</tr></table>"

    ask = "<p>Write W (won) or L (lost) under each number, for the player about to move.</p>"
    rows = (range(14), range(14, 28), range(28, 42))
    yield Task(*(ask + "".join(strip(row, shown) for row in rows) for shown in (False, True)))
    starts = chance.sample([n for n in range(5, 42) if won(n)], 3)
    moves = [" or ".join(str(m) for m in (n // 2, n - 1) if not won(m)) for n in starts]
    lines = "".join(f"<p>From {n}, move to {{}}</p>" for n in starts)
    yield fill(f"<p>It is your turn. Find a winning move.</p>{lines}", *moves)
    start = chance.randrange(42, 84, 2)
    choice = "first" if won(start) else "second"
    yield fill(f"<p>The game starts at {start}. Should you go first or second? {{}}</p>", choice)
    while True:
        game = [chance.randrange(20, 42)]
        while game[-1]:
            game.append(chance.choice((game[-1] // 2, game[-1] - 1)))
        blunders = [a for a, b in zip(game, game[1:], strict=False) if won(a) and won(b)]
        if len(blunders) == 1:
            break
    line = " → ".join(map(str, game))
    yield fill(
        f"<p>One move here throws away a win: {line}</p><p>It is the move from {{}}</p>", *blunders
    )


def tictactoe(chance: random.Random) -> Iterator[Task]:
    game = TicTacToe()

    def puzzle(wanted: int | None, plies: int) -> tuple[State, list[int]]:
        """A position won in `wanted` plies, or else drawn with some moves losing."""
        while True:
            state = game.start_state()
            for _ in range(plies):
                if not game.is_end(state):
                    state = game.succ(state, chance.choice(game.actions(state)))
            _, value, length = solve(game, state)
            after = {a: solve(game, game.succ(state, a))[1:] for a in game.actions(state)}
            good = [a for a in after if after[a] == (value, length and length - 1)]
            if length == wanted and 0 < len(good) < len(after) and state not in used:
                used.add(state)
                return state, good

    def board(state: State, good: list[int]) -> tuple[str, str]:
        cells = [f"<td>{s if m == '.' else f'<b>{m}</b>'}</td>" for s, m in enumerate(state[1], 1)]
        rows = "".join(f"<tr>{''.join(cells[i : i + 3])}</tr>" for i in (0, 3, 6))
        return f"<div><table>{rows}</table>{MARK[state[0]]} to move: {{}}</div>", ", ".join(
            map(str, good)
        )

    used: set[State] = set()
    for ask, wanted, marks in [
        ("Find every square that wins at once.", 1, (4, 5, 6)),
        ("Find every square that makes sure of a win on the player's next turn.", 3, (4, 4, 5)),
        (
            "Find every square that avoids losing, if both sides then play their best.",
            None,
            (4, 3, 1),
        ),
    ]:
        boards, answers = zip(*(board(*puzzle(wanted, plies)) for plies in marks), strict=True)
        yield fill(f'<p>{ask}</p><div class="boards">{"".join(boards)}</div>', *answers)


def minimax(chance: random.Random) -> Iterator[Task]:
    for depth, branching in ((2, 3), (3, 2), (4, 2)):
        game = practice_tree(depth, branching, chance.random())
        root = lettered(game)
        blank = drawn(root)
        Values(game, root.state).mark(root)
        line = [spot.tag for spot in root.walk() if spot.look == "best" and spot.tag]
        template = "<p>A is worth {}. Best play goes through the nodes {}.</p>"
        ask = fill(template, root.value, ", ".join(line))
        yield Task(ask.question + blank, ask.key + drawn(root))


def pruning(chance: random.Random) -> Iterator[Task]:
    for shape, skipped, cuts in (((3, 3), 3, 2), ((2, 2, 2), 3, 2), ((2, 2, 2, 2), 5, 3)):
        game = tree_with_cuts(chance, shape, skipped, cuts)
        root = pruned(game)
        unread = [s.value for s in root.walk() if s.look == "skipped" and not s.children]
        template = "<p>A is worth {}. The leaves that are never read: {}</p>"
        ask = fill(template, number(solve(game).value), ", ".join(unread))
        yield Task(ask.question + drawn(lettered(game)), ask.key + drawn(root))


class _Reading(TreeGame):
    """A tree that notes which of its leaves are read."""

    read: list[float]

    def utility(self, state: State) -> float:
        self.read.append(super().utility(state))
        return self.read[-1]


def tree_with_cuts(
    chance: random.Random, shape: tuple[int, ...], skipped: int, cuts: int
) -> TreeGame:
    """A tree in which alpha-beta skips exactly this many leaves, with this many cuts."""
    while True:
        leaves = chance.sample(range(-5, 13), prod(shape))
        trial = _Reading(nested(leaves, shape))
        trial.read = []
        textbook.alphabeta(trial, trial.start_state())  # a recording of every trial would be slow
        if len(leaves) - len(trial.read) == skipped:
            game = TreeGame(trial.tree)
            if _count_cuts(pruned(game)) == cuts:
                return game


def pruned(game: TreeGame) -> Spot:
    """The lettered tree, as alpha-beta leaves it."""
    root, run = lettered(game), watch(alphabeta, game)
    for spot in root.walk():
        letter = spot.tag
        mark_visit(run, spot, run.node_at(spot.path))
        spot.tag = letter
    return root


def _count_cuts(root: Spot) -> int:
    entered = (spot for spot in root.walk() if spot.look != "skipped" and spot.children)
    return sum(spot.children[-1].look == "skipped" for spot in entered)


def drawn(root: Spot) -> str:
    """The tree in black and white."""
    picture = TreePicture(root, "A game tree to fill in.", room=3, edge_names=False, gap=24)
    if picture.svg is None:
        raise GameError(
            "Tree worksheets need Graphviz. See docs/running-a-class.md for how to get it."
        )
    picture.svg = re.sub(r'(<polygon fill=)"#\w+"', r'\1"white"', picture.svg)
    picture.svg = re.sub(r'"#[0-9a-f]{6}"', '"black"', picture.svg)
    return picture.image(shrink=0)
