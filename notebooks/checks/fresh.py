"""New questions to work by hand, for a learner who has seen the worked answer to the first.

Each is made from a `random.Random`, as (the question, a picture or None, its judge).
"""

from gamelib import (
    OPPONENT,
    HalvingGame,
    TreeGame,
    alphabeta,
    block,
    draw_state,
    draw_tree,
    minimax,
    solve,
    watch,
    win,
)

from .kinds import asked
from .tictactoe_cases import GAME, all_states


def _tree(chance, depth, width):
    """A tree whose leaves all differ."""
    level = chance.sample(range(-9, 21), width**depth)
    for _ in range(depth):
        level = [level[first : first + width] for first in range(0, len(level), width)]
    return TreeGame(level[0])


def root_value(chance, depth=3, width=2):
    game = _tree(chance, depth, width)
    why = "A MAX node takes its highest child, and a MIN node takes its lowest."
    return asked("What is the root worth?", draw_tree(game), solve(game).value, why)


def best_line(chance):
    game, line = _tree(chance, 3, 2), []
    state = game.start_state()
    while not game.is_end(state):
        line.append(solve(game, state).action)
        state = game.succ(state, line[-1])
    question = "List the three moves of best play, such as 1, 2, 1. Left is 1, and right is 2."
    return asked(question, draw_tree(game), line, "Each node on the line has the root's value.")


def skipped_leaves(chance):
    game = _tree(chance, 2, 3)
    read = {node.state[1] for node in watch(alphabeta, game).nodes}
    skipped = {leaf for branch in game.tree for leaf in branch} - read
    question = "Go from the left. List the leaves that you never need to read, such as 20, 30."
    why = "A branch stops after a leaf that is no higher than the best branch so far."
    return asked(question, draw_tree(game), skipped, why) if skipped else skipped_leaves(chance)


def tree_counts(chance):
    game = TreeGame([chance.choice([1, [2, 3], [4, [5, 6]], [[7], 8, 9]]) for _ in range(3)])
    run = watch(minimax, game)
    counts = [run.visited, run.leaves, max(len(node.path) for node in run.nodes)]
    question = "Count the nodes, the leaves, and the plies in the longest game, such as 7, 4, 2."
    return asked(question, draw_tree(game), counts, "The root and the leaves are nodes too.")


def secret_game(a, b, c):
    question = f"A game has three moves. The first has {a} choices, and the second has {b}. `count_games` returns {a * b * c}. How many choices does the last move have, and how many calls are there? Write them like 2, 30."
    levels = [1, a, a * b, a * b * c]
    nudge = "Draw the top of the tree. Which nodes get a call? Does the root?"
    why = f"{a} × {b} × {c} is {levels[3]}. Every node gets one call, so there are {' + '.join(map(str, levels))} calls."
    return asked(question, None, [c, sum(levels)], why, nudge)


def lost_numbers(chance, reach_zero_wins=True):
    low = chance.randrange(11, 40)
    lost = [n for n in range(1, low + 6) if solve(HalvingGame(n, reach_zero_wins)).value < 0]
    known = [n for n in lost if n < low]
    question = f"With the same rule, the lost numbers from 1 to {low - 1} are {known}. Which of {low} to {low + 5} are lost? Put commas between them."
    why = "A number is lost if both of its moves lead to won numbers."
    return asked(question, None, set(lost) - set(known), why)


def next_state(chance):
    number, first = chance.randrange(11, 40), chance.choice([1, -1])
    question = f"The state is `({first}, {number})`. One player halves, the other subtracts 1, and then the first halves again. Write the state now, such as 1, 7."
    why = "Each move changes the number, and passes the turn."
    return asked(question, None, (-first, (number // 2 - 1) // 2), why)


def states_before(number):
    question = f"The state is `(AGENT, {number})`. List every state that can come one move before it, like (AGENT, 1), (AGENT, 2)."
    above, even, odd = number + 1, 2 * number, 2 * number + 1
    why = f"The opponent subtracted 1 from {above}, or halved {even} or {odd}. Halving rounds down."
    nudge = "A state has the player first, and then the number. Who made the move? Which numbers can each move start from?"
    return asked(question, None, {(OPPONENT, each) for each in (above, even, odd)}, why, nudge)


def board_text(chance):
    a, b, c = chance.sample(range(1, 10), 3)
    board = "".join({a: "X", b: "O", c: "X"}.get(square, ".") for square in range(1, 10))
    question = f"X takes square {a}, O takes {b}, and X takes {c}. Write the board as a string."
    return asked(question, None, board, "Square 1 is the first character.")


def _fifth_moves():
    return [s for s in all_states() if s[1].count(".") == 5 and not GAME.is_end(s)]


def first_rule(chance):
    state = chance.choice([s for s in _fifth_moves() if len(win(GAME, s) or block(GAME, s)) == 1])
    (square,) = win(GAME, state) or block(GAME, state)
    question = "It is X's turn. Which square does your list of rules play?"
    return asked(question, draw_state(GAME, state), square, "`win` comes first, then `block`.")


def safe_squares(chance):
    state = chance.choice([s for s in all_states() if s[1].count(".") == 6 and not block(GAME, s)])
    safe = set(GAME.actions(state)) - _wins_for_x(state)
    question = "It is O's turn. List every square after which O can be sure not to lose."
    why = "After any other square, X can make sure of a win."
    return asked(question, draw_state(GAME, state), safe, why) if safe else safe_squares(chance)


def _wins_for_x(state):
    return {a for a in GAME.actions(state) if solve(GAME, GAME.succ(state, a)).value > 0}


def winning_squares(chance):
    state = chance.choice([s for s in _fifth_moves() if not win(GAME, s)])
    wins = _wins_for_x(state)
    question = "It is X's turn. List every square that makes sure of a win, such as 2, 9."
    why = "After such a move, X wins whatever O does."
    return asked(question, draw_state(GAME, state), wins, why) if wins else winning_squares(chance)


def opponents_score(chance):
    scores = chance.sample(range(-9, 10), 3)
    question = f"It is the opponent's turn. Its moves are worth {scores} to the agent. What is the position worth to the opponent?"
    return asked(question, None, -min(scores), "Negate each score, and take the highest.")


def window(chance):
    low, high = sorted(chance.sample(range(-9, 10), 2))
    question = f"My window is `({low}, {high})`. What is yours? Write alpha, then beta."
    return asked(question, None, (-high, -low), "Negate both ends, and put the lower one first.")
