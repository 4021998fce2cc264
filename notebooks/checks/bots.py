"""The judges of a bot that must play perfectly."""

import math
from dataclasses import replace
from functools import partial

from gamelib import AGENT, OPPONENT, HalvingGame, TreeGame, draw_state, draw_tree, solve
from gamelib.exercises import Report, attempt, needs_function, words

from .tictactoe_cases import GAME, all_states

INF = math.inf


def either_side(*trees):
    """Each tree with the agent to move, and then with the opponent."""
    return [(game, (side, game.tree)) for game in map(TreeGame, trees) for side in (1, -1)]


def real_turns():
    late = [s for s in all_states()[::-13] if s[1].count(".") <= 5 and not GAME.is_end(s)]
    halving = [(HalvingGame(n), (side, n)) for side in (AGENT, OPPONENT) for n in range(1, 10)]
    return halving + [(GAME, state) for state in late]


def _turns():
    small = [4, 7], [7, 4], [5, 9, -6], [[4, 9], [5, 6]], [[5, 6], [4, 9], [7, 8]]
    deep = [[3, 5], [3, -50]], [[[8, 2], [4, 1]], [[3, 5], [9, 6]]]
    huge = [5000, 6000], [6000, 5000], [-5000, -6000], [-6000, -5000]  # past a start such as 999
    named = [(HalvingGame(1), (AGENT, 1))]  # no score or index can be taken for one of its moves
    return (
        named
        + either_side(*small, *deep)
        + real_turns()
        + either_side(*huge, [-INF, -INF], [INF, INF])
    )


def worse_move(game, state, action):
    """(label, fact, nudge) if another move is worth more to the player who moves."""
    best, worth = solve(game, state), solve(game, game.succ(state, action)).value
    if worth == best.value:
        return None
    fact = f"That move is worth {words.score(worth)}, but move `{words.value(best.action)}` is worth {words.score(best.value)}."
    wish = "agent wants the highest" if state[0] == AGENT else "opponent wants the lowest"
    return "there is a better move", fact, f"The {wish} value. Compare the values of the children."


def not_a_move(game, state, value):
    """What a bot returned in place of an action, and what to do."""
    actions = game.actions(state)
    wanted = f"here, one of `{words.value(actions)}`"
    if value is None:
        return f"`None` means that it never chose a move. Is your test for a good move ever true here? It must always return an action: {wanted}."
    if any(value == game.succ(state, action) for action in actions):
        return f"That is the state after a move. Return the action that leads there: {wanted}."
    if isinstance(value, int | float):
        return f"That is not a move here. It may be a score, or a place in a list. Return the action itself: {wanted}."
    return f"It must return an action: {wanted}."


def _place(game, state):
    name = {type(GAME): "On this board", TreeGame: "In this tree"}.get(type(game), f"In `{game}`")
    lost = " and sure to lose" * (state[0] * solve(game, state).value == -INF)
    return f"{name}, with {words.side(state[0])} to move{lost}"


def perfect_bot(turns=_turns, faults=(worse_move,), pairs=False, open_ended=True):
    """A judge that looks for each fault on each turn. With `pairs`, (action, score) will do."""

    def judge(bot):
        needs_function(bot, "game", "state")
        for game, state in turns():
            draw = draw_state if game is GAME else partial(draw_tree, values=True)
            tried = attempt(bot, game, state)
            if tried.failed:
                return replace(tried.report(f"{_place(game, state)}:"), picture=draw(game, state))
            action, actions = tried.value, game.actions(state)
            if pairs and isinstance(action, tuple) and action:
                action = action[0]
            mistake = "return-shape"
            found = "it does not return an action", "", not_a_move(game, state, action)
            if any(type(action) is type(legal) and action == legal for legal in actions):
                mistake = "wrong-action"
                found = next(filter(None, (fault(game, state, action) for fault in faults)), None)
            if found:
                label, fact, nudge = found
                evidence = f"{_place(game, state)}, it returns `{words.value(tried.value)}`. {fact}"
                return Report(mistake, label, evidence.strip(), nudge, draw(game, state))
        return Report(evidence="It plays a best move in every test, for either side.")

    judge.open_ended = open_ended  # from a blank cell, there are many plans for a bot
    return judge
