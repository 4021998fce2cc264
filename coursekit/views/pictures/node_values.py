"""What the nodes of a sketch are worth: exactly, or as alpha-beta finds them."""

from contextlib import suppress

from coursekit.views.pictures.recorded import mark_visit
from coursekit.views.pictures.sketch import Spot
from coursekit.views.tracing.watch import Watched, watch
from coursekit.wording import number
from gamelib import limits
from gamelib.game import Action, Game, GameError, State, TooBig
from gamelib.inputs.adapter import has_chance, may_repeat
from gamelib.solvers.allowance import OutOfBudget
from gamelib.solvers.backwards import Average, Solution, solve_all
from gamelib.solvers.entry import alphabeta
from gamelib.solvers.exact import solve
from gamelib.solvers.textbook import points

AVERAGES = "Values are averages, to 3 decimal places. A win counts 1 and a loss −1."


class Values:
    """The answers of solve, for the positions below one state."""

    def __init__(self, game: Game, state: State) -> None:
        self.game = game
        self.known = {state: solve(game, state)}  # this refuses a game that is too big
        self.averaged = isinstance(self.known[state], Average)
        if self.averaged or may_repeat(game):  # each position would be the whole job again
            with suppress(OutOfBudget):
                self.known = dict(solve_all(game, state, limits.POSITIONS, limits.SOLVE_SECONDS))

    def solve(self, state: State) -> Solution:
        if state not in self.known:
            self.known[state] = solve(self.game, state)
        return self.known[state]

    def best(self, spot: Spot) -> list[Action]:
        """The best move from a spot, in a list that is empty where nobody chooses."""
        return [self.solve(spot.state).action] if spot.kind in ("max", "min") else []

    def write(self, spot: Spot) -> None:
        value = self.solve(spot.state).value
        spot.value = number(round(points(value), 3) if self.averaged else value)

    def mark(self, root: Spot) -> None:
        """Write its value on every spot, and mark the line of best play."""
        for spot in root.walk():
            self.write(spot)
        line = [root]
        for spot in line:
            spot.look = "best"
            line += [child for child in spot.children if child.path[-1] in self.best(spot)][:1]


class PrunedValues(Values):
    """What alpha-beta returned at each node, and what it skipped."""

    def __init__(self, game: Game, state: State) -> None:
        self.averaged = False
        self.run = pruned_search(game, state)
        if self.run.problem:
            raise GameError(str(self.run.problem))

    def best(self, spot: Spot) -> list[Action]:
        node = self.run.node_at(spot.path)
        return [c.action for c in node.searched if c.value == node.value][:1] if node else []

    def write(self, spot: Spot) -> None:
        mark_visit(self.run, spot, self.run.node_at(spot.path))


def pruned_search(game: Game, state: State) -> Watched:
    """A recording of alpha-beta, for a game that it can search."""
    if has_chance(game):
        raise GameError(
            "Alpha-beta cannot prune a game with dice: an average needs every outcome. "
            "Use values=True in place of prune=True."
        )
    if may_repeat(game):
        raise GameError(
            "Positions in this game can come round again, so alpha-beta might never finish. "
            "Use values=True in place of prune=True."
        )
    try:
        return watch(alphabeta, game, state)
    except TooBig:
        raise TooBig(
            "Even with pruning, this search is too big to draw. Start from a later position, "
            "or leave out prune=True."
        ) from None
