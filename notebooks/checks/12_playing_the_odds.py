"""The exercises and questions of lesson 12."""

from itertools import pairwise, product
from statistics import fmean

from gamelib import AGENT, OPPONENT, ConnectFour, HalvingGame, TicTacToe, TreeGame, draw_tree
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    call,
    examples,
    is_number,
    question,
    words,
)

from .bots import perfect_bot
from .kinds import asked, core, stretch, unaided
from .models import children, leaves, tree_game
from .playout_cases import LOSS, PLAYOUT, WIN, both, on_trees, points, position, sure_points

_AVERAGE = "The opponent's node is worth the average of its children."


def _chancy_games():
    trees = ([[2, 4]], [3, 8], [[1, 2, 6]], [[1, 2]], [[10, 0, 20], [4, 5, 6]], [[WIN, LOSS, LOSS]])
    cases = [position(tree) for tree in (*trees, [[[1, 7], 3], [0, [2, 9], 1]], [-3, -8])]
    return cases + [(game, game.start_state()) for game in (HalvingGame(6), TicTacToe("XOX.O..X."))]


def _search(opponent, agent=max):
    """A search in which the opponent's node is worth some function of its children's values."""

    def value(game, state):
        if game.is_end(state):
            return points(game.utility(state))
        scores = [value(game, child) for child in children(game, state)]
        return (agent if game.player(state) == AGENT else opponent)(scores)

    return value


def _sure_averages():
    return [
        (*position([WIN]), 2),
        (*position([[LOSS, LOSS]]), 3),
        (*position([[WIN, WIN], [LOSS]], 1), 1),
        (*position([[LOSS], [WIN]], 2), 30),
    ]


def _averages_new_playouts(function):
    """Of `count` results that are each 1 or -1, only some averages are possible."""
    game, state = position([WIN, LOSS])
    for count in (2, 3):
        possible = {round((2 * wins - count) / count, 6) for wins in range(count + 1)}
        results = [call(function, game, state, count) for _ in range(200)]
        seen = {round(got, 6) if is_number(got) else words.value(got) for got in results}
        if seen != possible:
            fact = "returned" if seen - possible else "never returned"
            evidence = f"On this tree, with `count = {count}`, it {fact} {min(seen - possible or possible - seen, key=str)}."
            nudge = "Call `playout` exactly `count` times, and take the average of all the results."
            label = f"that is not the average of {count} playouts"
            return Report("wrong-value", label, evidence, nudge, draw_tree(game))
    return Report(evidence="It takes the average of `count` separate playouts.")


def _sure_choices():
    return [
        position([LOSS, WIN]),
        position([WIN, LOSS]),
        position([[WIN, LOSS]], 1),
        position([[LOSS, WIN]], 1),
        position([[LOSS, LOSS], [WIN, WIN], [0, 0]]),
        position([[WIN, WIN], [WIN, WIN, LOSS]], 2),
        position([[[LOSS, [WIN, WIN], LOSS]], LOSS], 1, 1),
    ]


def _plays_the_odds(bot):
    """Each move is the best in turn, for each side, so no fixed move or fixed score will do."""
    pairs = [*pairwise([LOSS, [LOSS, 0], 0, [0, WIN], WIN])]  # each is better than the one before
    pairs += [([WIN, LOSS, LOSS, LOSS], [WIN, WIN, WIN, LOSS])] * 2  # these need many playouts
    for (low, high), place, side in product(pairs, range(3), (AGENT, OPPONENT)):
        worse, better = (low, high)[::side]
        game = TreeGame([better if n == place else worse for n in range(3)])
        if (got := call(bot, game, state := (side, game.tree))) != place + 1:
            evidence = f"It is {words.side(side)}'s turn. Move {place + 1} has the best average for that side, but your bot returns `{words.value(got)}`."
            nudge = "Work out each move's average only once, and compare them. Even the best may be bad."
            picture = draw_tree(game, state)
            return Report("wrong-action", "it misses the best average", evidence, nudge, picture)
    if (got := call(bot, lost := HalvingGame(2), lost.start_state())) not in ("/", "-"):
        evidence = f"In `{lost}`, it returns `{words.value(got)}`."
        return Report(
            "no-action", "it has no move when every move loses", evidence, "It must still move."
        )
    if (outcome := attempt(bot, four := ConnectFour(), four.start_state())).failed:
        return outcome.report("It is right on small trees. But on an empty Connect Four board:")
    return Report(evidence="It chooses the move whose playouts go best for the player to move.")


def _missed_win(tree):
    game = tree_game(tree)
    moves, picture = children(game, game.start_state()), draw_tree(game, values=True)
    if len(moves) != 2 or not set(leaves(game.tree)) <= {1, 0, -1}:
        nudge = "Give the root two moves, and use only 1, 0 and -1 as leaves."
        return Report("wrong-value", "that tree is not allowed", "", nudge)
    if [_search(min)(game, move) == 1 for move in moves] != [True, False]:
        nudge = "In the picture, the node after move 1 must be worth 1. The node after move 2 must be worth less."
        return Report("wrong-value", "move 1 must be the only sure win", "", nudge, picture)
    one, two = (round(_search(fmean, fmean)(game, move), 9) for move in moves)
    evidence = f"Many playouts average {one:.2g} after move 1, and {two:.2g} after move 2."
    if one >= two:
        nudge = "How could a playout lose, when the agent has a sure win?"
        return Report("wrong-value", "the playouts do not prefer move 2", evidence, nudge, picture)
    return Report(evidence=f"{evidence} So the bot misses the win.", picture=picture)


def _fresh_average(chance):
    tree = [chance.sample(range(0, 40, 3), 3) for _ in range(2)]
    text = "What is the top node worth, if the opponent chooses at random?"
    why = f"{_AVERAGE} The agent takes the highest."
    return asked(text, draw_tree(TreeGame(tree)), max(map(fmean, tree)), why)


question(
    "back_12_guess",
    "A search stops at its depth limit, but the game is not over. Where does its score come from?",
    {
        "game.utility": "A state has a utility only when the game is over.",
        "An evaluation function": "It guesses the agent's score.",
    },
    "An evaluation function",
    taught=(11, "Then guess"),
)

question(
    "careless",
    "The opponent chooses a box at random, and you will play many times. Which move scores most?",
    {
        "Move 1": "It scores 100 half of the time, so it averages 50. Minimax sees only the 0.",
        "Move 2": "That is minimax's choice, and it averages 1.5. But this opponent is not trying to beat you.",
    },
    "Move 1",
)

core(
    "average",
    answer(
        10,
        "The first branch averages 10 and the second 5. Minimax would get only 4.",
        "Take the average of each of the opponent's nodes. Then the agent chooses the highest.",
        Slip(4, "that is the minimax value", _AVERAGE),
        Slip(7.5, "that is the average of all six leaves", "The agent still chooses its move."),
        Slip(30, "that is the sum of the first branch", "Divide by the number of leaves in it."),
        Slip(1, "that is the best move", "Give what the move is worth on average."),
    ),
    hints=[
        "For each of the opponent's two nodes, add its leaves and divide by 3.",
        "The agent takes the higher of the two averages.",
    ],
    fresh=_fresh_average,
)

core(
    "expectimax",
    examples(
        _search(fmean),
        _chancy_games,
        "The agent's node is worth the highest of the scores. The opponent's is worth their average.",
    ),
    hints=[
        "The two sides have different rules. `game.player(state)` says whose turn it is.",
        "For the agent, use `max`. For the opponent, divide the `sum` of the scores by how many there are.",
    ],
    explanation="It is minimax with one change: the opponent's node takes the average.",
)

core(
    "playout_bug",
    bug_hunt(PLAYOUT, "code:ee1854a7a8"),
    hints=[
        "A game has three possible results. How many different numbers can `playout` return?",
        "A draw has a utility of 0. Add an `if` for it, above the last `return`.",
    ],
    explanation="A draw is not a loss. It needs its own answer, 0.",
)

core(
    "playout_average",
    both(
        on_trees(
            lambda game, state, count: sure_points(game, state),
            _sure_averages,
            "Add up the points of `count` playouts from `state`, and divide by `count`.",
        ),
        _averages_new_playouts,
    ),
    retired=True,
)

question(
    "playout_column",
    "After which first move will X do best in random games of Connect Four?",
    {
        "An edge column": "Few lines of four go through a corner of the board.",
        "The middle column": "More lines of four go through it, so even random moves finish more of them.",
        "They are all the same": "The later moves are random, but the first disc stays where it is.",
    },
    "The middle column",
)

unaided(
    "by_playouts",
    both(perfect_bot(_sure_choices), _plays_the_odds),
    hints=[
        "The cell that drew the bar chart judged every first move. Your bot must do that from `state`, and then choose. Which bar would the opponent choose?",
        "Loop over the actions. Make each child with `game.succ`, and judge it with `playout_average(game, child, 50)`.",
        "Multiply the average by `game.player(state)`, which is 1 or -1. Then a higher score is better for both sides.",
        "Keep the best score so far, and its action. Start the best score at `-math.inf`. After the loop, return the action that you kept.",
    ],
    explanation="Multiplying by the player turns the agent's points into the mover's points, so one comparison works for both sides.",
)

question(
    "playout_bait",
    "Which move will your bot choose?",
    {
        "Move 1": "Its playouts average about 0.5 points, which beats 0. But a careful opponent always finds the one reply that wins.",
        "Move 2": "That is minimax's choice, a sure draw. But after move 1, random replies usually let the agent win.",
    },
    "Move 1",
)

unaided(
    "missed_win",
    _missed_win,
    hints=[
        "In a playout, the agent moves at random too. So give the agent a second turn under move 1, where only one of its moves wins.",
        "Start from `[[[0, 0, 0]], [0]]`. After move 1, the opponent has only one move. Then the agent chooses one of the first three leaves. Change those three.",
    ],
    explanation="After move 1, a careful agent finds the one win. But a playout chooses at random there, and usually loses.",
)

stretch(
    "half_awake",
    examples(
        _search(lambda scores: (min(scores) + fmean(scores)) / 2),
        _chancy_games,
        "The opponent's node is worth halfway between its lowest value and its average. An ending is worth its `points`.",
    ),
    hints=[
        "It has the same shape as `my_expectimax`, and calls itself. Only the opponent's turn changes.",
        "Use no random numbers. Work out what the careful choice is worth, and what the random choice is worth. Take the average of those two.",
    ],
    explanation="The two ways to choose are equally likely, so the opponent's node is worth their average.",
)

core(
    "average_of",
    examples(lambda numbers: fmean(numbers), [[2, 4], [1, 2, 7], [7]], "Divide the sum by `len`."),
    retired=True,
)
