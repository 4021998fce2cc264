"""What lessons 12 and 15 share: games whose playouts are certain, and the judge of a playout."""

import math
from dataclasses import dataclass

from gamelib import TreeGame, draw_tree
from gamelib.exercises import Report, Slip, attempt, examples

WIN, LOSS = math.inf, -math.inf


def points(utility):
    return {WIN: 1, LOSS: -1}.get(utility, utility)


@dataclass
class Both:
    """First the cases with one right answer, and then those that chance has a part in."""

    sure: object
    chancy: object

    @property
    def slips(self):
        return self.sure.slips

    def __call__(self, function):
        report = self.sure(function)
        return self.chancy(function) if report.passed else report


def position(tree, *moves):
    """A tree's game, and the state after some moves."""
    game = TreeGame(tree)
    state = game.start_state()
    for move in moves:
        state = game.succ(state, move)
    return game, state


def _ending(game, state):
    while not game.is_end(state):
        state = game.succ(state, game.actions(state)[0])
    return state


def sure_points(game, state):
    """The agent's points, from a position in which every ending is the same."""
    return points(game.utility(_ending(game, state)))


def _sure_endings():
    return [
        position([WIN]),
        position([[LOSS, LOSS]]),
        position([0]),
        position([[0, 0], [0]]),
        position([[WIN, WIN], [LOSS]], 1),
        position([[WIN, WIN], [LOSS]], 2),
        position([[[[WIN]]]]),
        *[position([LOSS, WIN], 2)] * 30,  # so that starting afresh cannot pass by luck
    ]


def _reaches_every_ending(playout):
    for tree in ([WIN, 0, LOSS], [[WIN, 0, LOSS]], [[[WIN, 0, LOSS]]]):
        game, state = position(tree)
        results = []
        for _ in range(100):
            outcome = attempt(playout, game, state)
            if outcome.failed:
                return outcome.report(f"With `{game}`:")
            results.append(outcome.value)
        for ending in (1, 0, -1):
            if ending not in results:
                evidence = f"In 100 playouts of this tree, it never returned {ending}."
                nudge = "Each move must be a fresh random pick from all the legal actions. `random.choice` gives that, unless `random.seed` resets it in each playout."
                label = "one ending never comes up"
                return Report("wrong-value", label, evidence, nudge, draw_tree(game))
    return Report(evidence="It plays at random to the end, and returns the agent's points.")


def playout_judge(nudge):
    def changed(*results):
        return lambda game, state: results[1 - sure_points(game, state)]

    draw = "A draw has a utility of 0, and is worth 0 points. Follow your code with that utility, and see which `return` it reaches."
    slips = (
        Slip(changed(1, -1, -1), "a draw is scored as a loss", draw),
        Slip(changed(1, 1, -1), "a draw is scored as a win", draw),
        Slip(
            changed(1, 0, 0),
            "a loss is scored as a draw",
            "A loss has a utility below 0, and is worth -1 point. Follow your code with such a utility, and see which `return` it reaches.",
        ),
        Slip(changed(WIN, 0, LOSS), "it returns infinities", "A win is 1 point, and a loss is -1."),
        Slip(
            _ending,
            "it returns the last state",
            "Work out the points from `game.utility(state)`.",
            "return-shape",
        ),
    )
    return Both(examples(sure_points, _sure_endings, nudge, *slips), _reaches_every_ending)
