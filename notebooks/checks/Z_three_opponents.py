"""The games and exercises of challenge 3."""

import random
from dataclasses import dataclass
from functools import partial
from itertools import product

from gamelib import AGENT, OPPONENT, draw_state, my_game
from gamelib.exercises import Report, needs_function, words

from .bots import not_a_move
from .challenges import Counted
from .kinds import core

PITS, GAMES_PLAYED, LEAD, BUDGET = 5, 12, 100, 3_000


@dataclass(eq=False)
class Mancala(Counted):
    """A state is the player, and a tuple of the mover's pits and store, then the other side's."""

    stones: int

    def start_state(self):
        return (AGENT, ((self.stones,) * PITS + (0,)) * 2)

    def pits(self, state, side):
        first = 0 if side == state[0] else PITS + 1
        return list(state[1][first : first + PITS])

    def store(self, state, side):
        return state[1][PITS if side == state[0] else -1]

    def is_end(self, state):
        return not any(state[1][:PITS]) or not any(state[1][PITS + 1 : -1])

    def actions(self, state):
        return [] if self.is_end(state) else [n + 1 for n in range(PITS) if state[1][n]]

    def after(self, state, action):
        board, place = list(state[1]), action - 1
        hand, board[place] = board[place], 0
        for _ in range(hand):
            place = (place + 1) % (2 * PITS + 1)
            board[place] += 1
        if place == PITS:
            return (state[0], tuple(board))
        if place < PITS and board[place] == 1 and board[2 * PITS - place]:
            board[PITS] += 1 + board[2 * PITS - place]
            board[place] = board[2 * PITS - place] = 0
        return (-state[0], tuple(board[PITS + 1 :] + board[: PITS + 1]))

    def score(self, state):
        return state[0] * (sum(state[1][: PITS + 1]) - sum(state[1][PITS + 1 :]))

    def action_name(self, state, action):
        return f"Pit {action}"

    def picture(self, state):
        top, bottom = self.pits(state, OPPONENT)[::-1], self.pits(state, AGENT)
        left, right = (f"[{self.store(state, side)}]" for side in (OPPONENT, AGENT))
        return [[left, *top, " "], [" ", *bottom, right]]


VARIANTS = [Mancala(stones) for stones in (6, 7, 8, 9)]


def _worths(game, state, depth):
    """What each action is worth to the player who moves, looking so many plies ahead."""
    worths = {}
    for action in game.actions(state):
        child = game.after(state, action)
        if game.is_end(child):
            value = game.score(child)
        elif depth > 1:
            value = child[0] * max(_worths(game, child, depth - 1).values())
        else:
            value = game.store(child, AGENT) - game.store(child, OPPONENT)
        worths[action] = state[0] * value
    return worths


def _rival(game, state, depth, chance):
    worths = _worths(game, state, depth)
    return chance.choice([n for n in worths if not depth or worths[n] == max(worths.values())])


def _match(depth, bot):
    """A match against a rival that looks so many plies ahead. At 0 it plays at random."""
    needs_function(bot, "game", "state")
    game, turns, leads = my_game("Z"), [], {AGENT: 0, OPPONENT: 0}
    for opening, side in product(range(GAMES_PLAYED // 2), leads):
        state, chance = game.start_state(), random.Random(opening)
        for _ in range(3):
            state = game.succ(state, _rival(game, state, 0, chance))
        while not game.is_end(state):
            if state[0] != side:
                state = game.succ(state, _rival(game, state, depth, chance))
                continue
            action, report = game.ask(
                bot,
                state,
                BUDGET,
                "Do less work for each move: prune, or use a smaller depth or fewer playouts. In a search, each child must get a smaller depth than its parent.",
            )
            if not report.passed:
                return report
            if type(action) is not int or action not in game.actions(state):
                evidence = f"{game.place(state)}, it returns `{words.value(action)}`."
                nudge = not_a_move(game, state, action)
                return Report("return-shape", "it does not return an action", evidence, nudge)
            turns.append((state, action))
            state = game.succ(state, action)
        leads[side] += side * game.utility(state)
    evidence = f"Its lead is {words.score(sum(leads.values()))} stones: {words.score(leads[AGENT])} as the agent, and {words.score(leads[OPPONENT])} as the opponent."
    if sum(leads.values()) >= LEAD:
        return Report(evidence=evidence)
    return _beaten(game, turns, depth + 1, f"{evidence} It needs {LEAD}.", leads)


def _beaten(game, turns, depth, evidence, leads):
    """Shows the bot's worst move early in the match, as a deeper search sees it."""
    seen = [(_worths(game, state, depth), state, action) for state, action in turns[:40]]
    worth, state, action = max(seen, key=lambda each: max(each[0].values()) - each[0][each[2]])
    best, picture = max(worth, key=worth.get), None
    nudge = "Can your bot look further ahead, or make a better guess?"
    if leads[AGENT] >= LEAD / 2 and leads[OPPONENT] < 0:
        nudge = "It does much worse as the opponent. The opponent wants a low score."
    if worth[best] > worth[action]:
        evidence += f"\nHere it is {words.side(state[0])}, and plays pit {action}. A search of depth {depth} prefers pit {best}."
        picture = draw_state(game, state)
    return Report("wrong-action", "its lead is too small", evidence, nudge, picture)


class _OpenEnded(partial):
    open_ended = True


core(
    "beat_lucky",
    _OpenEnded(_match, 0),
    hints=[
        "Play a game, and notice how you choose. Which numbers on the board tell you who is winning?",
        "Write a function that guesses the agent's score from the two stores. Then try each action, and ask for the guess about its child.",
        "Keep the action with the best guess. The agent wants a high guess and the opponent wants a low one, so multiply each guess by `game.player(state)`.",
    ],
    explanation="The guess is the agent's lead in the stores. The bot looks one ply ahead.",
)
core(
    "beat_greedy",
    _OpenEnded(_match, 1),
    hints=[
        "Greedy never thinks about your reply. You can beat it if you think about its reply.",
        "Write minimax with one more parameter, `depth`. Each child gets `depth - 1`, and at depth 0 it returns your guess. A player can move twice, so ask `game.player(state)` at every node.",
        "Your bot is like the first one, but it gives each child to that search. Try a depth of 2.",
    ],
    explanation="The search looks two plies below each child, and then guesses.",
)
core(
    "beat_careful",
    _OpenEnded(_match, 3),
    hints=[
        "Careful looks three plies ahead. To get a big lead, you must look further than that, or make a better guess.",
        "Try a greater depth. If your search then makes too many nodes, give it `alpha` and `beta`, so that it prunes.",
        "With pruning, you can look four plies below each child. Start each of those searches with `-math.inf` and `math.inf`.",
    ],
    explanation="Pruning lets the search look further with the same number of nodes.",
)
