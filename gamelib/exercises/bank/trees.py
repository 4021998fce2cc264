"""The exercises of lessons 05 to 09: the game tree, minimax, pruning and negamax."""

import math
from collections.abc import Iterator
from typing import Any

from gamelib.exercises.bank.games import GAME, positions
from gamelib.exercises.cases import leaves
from gamelib.exercises.judges import Judge, Slip, answer, bug_hunt, examples
from gamelib.exercises.report import Report, stopped
from gamelib.exercises.searches import searches
from gamelib.game import AGENT, Game, State, brief, game_name, needs_function
from gamelib.games.halving import HalvingGame
from gamelib.games.tictactoe import TicTacToe
from gamelib.games.tree import TreeGame
from gamelib.pictures.searches import watch
from gamelib.pictures.trees import draw_state, draw_tree
from gamelib.solvers.entry import alphabeta, minimax
from gamelib.solvers.exact import solve
from gamelib.watching.budget import guarded
from gamelib.watching.story import number

SHUFFLED = ((6, 2, 9), (8, 5, 7), (4, 3, 1))


def small_games() -> list[tuple[Game, State]]:
    games: list[Game] = [HalvingGame(n) for n in (1, 2, 3, 0, 6)] + [TicTacToe("XOX.O.OX.")]
    games += [TreeGame(tree) for tree in ([1, -2], [0, [1, 2, -3]], [[1], [[0, 5], 2]])]
    return [(game, game.start_state()) for game in games]


def _walk(game: Game, state: State, depth: int = 0, most: int = 9) -> Iterator[tuple[State, int]]:
    yield state, depth
    for action in game.actions(state)[:most]:
        yield from _walk(game, game.succ(state, action), depth + 1, most)


def _ends(game: Game, state: State, most: int = 9) -> list[tuple[float, int]]:
    """The score and the length of every game from here."""
    ends = [(s, depth) for s, depth in _walk(game, state, most=most) if game.is_end(s)]
    return [(game.utility(end), depth) for end, depth in ends]


def _nodes(game: Game, state: State) -> int:
    return len(list(_walk(game, state)))


def _trap_tree(tree: Any) -> Report:
    game = TreeGame(tree)
    branches = game.tree if isinstance(game.tree, tuple) else ()
    if len(branches) != 2 or len(leaves(game.tree)) > 20:
        nudge = "Start from the shape [[a, b], [c, d]], with numbers for the letters."
        return Report(
            "wrong-value", "it needs two moves at the root, and up to 20 leaves", "", nudge
        )
    left, right = (minimax(game, game.succ(game.start_state(), move)).value for move in (1, 2))
    evidence = f"Move 1 is worth {number(left)} and move 2 is worth {number(right)}."
    picture = draw_tree(game, values=True)
    if max(leaves(branches[0])) <= max(leaves(branches[1])):
        nudge = "Put a leaf under move 1 that is bigger than all those under move 2."
        return Report("wrong-value", "move 1 has no bait", evidence, nudge, picture)
    if left >= right:
        nudge = "Give the opponent something very low to pick under move 1."
        return Report("wrong-value", "move 2 is not better", evidence, nudge, picture)
    return Report(evidence=f"{evidence} A greedy player falls right into it.", picture=picture)


def _win_sooner(player: Any) -> Report:
    needs_function(player, "The answer", "game", "state")
    cases: list[tuple[Game, State]] = [(HalvingGame(n), (AGENT, n)) for n in range(1, 10)]
    for tree in ([[[-math.inf]], 0], [[[0, [[math.inf]]]], [[0]]], [[[math.inf]], 0]):
        cases += [(TreeGame(tree), (side, TreeGame(tree).tree)) for side in (AGENT, -AGENT)]
    late = [s for s in positions()[::-13] if s[1].count(".") <= 5 and not GAME.is_end(s)]
    for game, state in cases + [(GAME, state) for state in late]:
        outcome = guarded(lambda: player(game, state))  # noqa: B023
        if outcome.problem:
            return stopped(outcome.problem, f"On {game_name(game)} from {state}:")
        action = outcome.value[0] if isinstance(outcome.value, tuple) else outcome.value
        if action not in game.actions(state):
            evidence = f"From {state} it returned {brief(outcome.value)}."
            return Report(
                "return-shape", "there is no legal action", evidence, "Return (action, score)."
            )
        best, after = solve(game, state), solve(game, game.succ(state, action))
        if after.value != best.value or (best.plies and after.plies != best.plies - 1):
            winning = game.player(state) * best.value > 0
            label, nudge = "it loses sooner than it must", "A later loss should score nearer to 0."
            if after.value != best.value:
                label, nudge = "it gives up a better result", "A win beats a draw, which scores 0."
            elif winning:
                label, nudge = "it wins too slowly", "Infinity minus 1 is still infinity. Use 100."
            evidence = f"From {state} it plays {action!r}, but {best.action!r} is better."
            return Report(
                "wrong-action",
                label,
                evidence,
                nudge,
                (draw_state if game is GAME else draw_tree)(game, state),
            )
    return Report(evidence="It takes the quickest win and the slowest loss in every test.")


def _best_order(tree: Any) -> Report:
    game = TreeGame(tree)
    if sorted(map(sorted, game.tree)) != sorted(map(sorted, SHUFFLED)):
        nudge = "Keep the same three groups. Only reorder the groups, and the leaves in each."
        return Report("wrong-value", "that is a different game", "", nudge)
    run = watch(alphabeta, game)
    evidence = f"Alpha-beta reads {run.leaves} of the 9 leaves."
    if run.leaves > 5:
        nudge = "Each player's best move should come first. What is best for the opponent?"
        return Report("no-pruning", "it can be done with fewer", evidence, nudge, run.picture())
    return Report(evidence=f"{evidence} No order does better.", picture=run.picture())


class _Again(TreeGame):
    """A tree in which move 1 earns another turn."""

    def succ(self, state: State, action: int) -> State:
        player, tree = super().succ(state, action)
        return (-player if action == 1 else player, tree)

    def __repr__(self) -> str:
        return f"{super().__repr__()} where move 1 earns another turn"


def _double_moves() -> list[tuple[Game, State]]:
    trees = ([1, 2], [[1, 5], [3, 4]], [[1, 2], [[3, 9], 7]], [[[4, -1], [2, 8]], [[6, 5], [7, 9]]])
    return [(_Again(t), (side, _Again(t).tree)) for t in trees for side in (1, -1)]


def _always_negating(game: Game, state: State) -> float:
    if game.is_end(state):
        return game.player(state) * game.utility(state)
    return max(-_always_negating(game, game.succ(state, a)) for a in game.actions(state))


LESSONS: list[dict[str, Judge]] = [
    {
        "read_the_tree": answer(
            [19, 10, 4],
            "Ten leaves means that ten different games can be played from 4.",
            "Count every shape for the nodes, the boxes for the leaves, and the edges on the "
            "longest way down.",
            Slip([18, 10, 4], "the root is left out", "The root is a node too."),
            Slip([9, 10, 4], "the leaves are left out of the nodes", "A leaf is a node too."),
            Slip([19, 10, 5], "levels were counted, not plies", "A ply is an edge, not a node."),
        ),
        "count_games": examples(
            lambda game, state: len(_ends(game, state)),
            small_games,
            "An end state is one game. Any other state has the games of all its children.",
            Slip(
                _nodes,
                "it counts nodes, not games",
                "A node on the way down is not a game of its own.",
            ),
            Slip(
                lambda game, state: 0, "a finished game counts as 0", "Each leaf is one whole game."
            ),
            Slip(
                lambda game, state: 1,
                "the children's counts are not added up",
                "Add each count to the total.",
            ),
        ),
        "longest_game": bug_hunt(
            examples(
                lambda game, state: max(depth for _, depth in _ends(game, state)),
                small_games,
                "Take the longest of all the children, and add one ply.",
                Slip(
                    lambda game, state: _ends(game, state, most=1)[0][1],
                    "it tries only the first move",
                    "",
                    "early-return",
                ),
            ),
            "early-return",
        ),
        "count_wins": examples(
            lambda game, state: sum(score > 0 for score, _ in _ends(game, state)),
            small_games,
            "A leaf counts 1 if game.utility(state) > 0, and otherwise 0.",
            Slip(
                lambda game, state: len(_ends(game, state)),
                "it counts every game",
                "Look at the utility of each leaf.",
            ),
            Slip(
                lambda game, state: sum(s >= 0 for s, _ in _ends(game, state)),
                "draws count as wins",
                "A draw scores exactly 0.",
            ),
            Slip(
                lambda game, state: sum(s != 0 for s, _ in _ends(game, state)),
                "losses count as wins",
                "Python takes any number but 0 as true.",
            ),
            Slip(
                lambda game, state: sum(s == math.inf for s, _ in _ends(game, state)),
                "only infinite scores count",
                "Any score above 0 is a win here.",
            ),
        ),
        "count_positions": examples(
            lambda game, state: len({each for each, _ in _walk(game, state)}),
            small_games,
            "Put every state you meet in a set, the first one too, and return its size.",
            Slip(
                _nodes,
                "it counts nodes",
                "The same state can be reached in many ways. Count it once.",
            ),
            Slip(
                lambda game, state: len({s for s, _ in _walk(game, state)}) - 1,
                "the start is left out",
                "It is a position too.",
            ),
        ),
    },
    {
        "root_value": answer(
            5,
            "The lowest row of MAX nodes is 8, 4, 5, 9. The MIN nodes are 4 and 5.",
            "Start just above the leaves, and go up one level at a time: MAX, MIN, MAX.",
            Slip(9, "that is the biggest leaf", "The opponent gets a turn in the middle."),
            Slip(4, "the root took the lowest", "The root is a MAX node."),
            Slip(3, "the levels are swapped", "Just above the leaves it is the agent's turn."),
        ),
        "best_line": answer(
            [2, 1, 2],
            "Every node on this line has the same value as the root.",
            "Give three moves. At each node, go to the child that has the node's own value.",
            Slip(
                [2, 2, 1], "the opponent helps the agent", "At a MIN node, go to the lowest child."
            ),
        ),
        "wrong_branch": answer(
            "middle",
            "The opponent would pick -6 there, because -6 is lower than -1.",
            'Work out each branch yourself. Answer "left", "middle" or "right".',
            Slip("left", "that branch is right", "The lowest of 4, 7 and 9 is 4."),
            Slip("right", "that branch is right", "The lowest of 0, 8 and 2 is 0."),
        ),
        "trap_tree": _trap_tree,
        "winning_move": answer(
            {4, 7},
            "Each makes two threats at once, and O can block only one.",
            "Try each empty square, then O's best reply. More than one square wins.",
            Slip({4}, "that wins, but there is another", "Try the other squares too."),
            Slip({7}, "that wins, but there is another", "Try the other squares too."),
        ),
    },
    {
        "min_value": searches(),
        "turn_bug": bug_hunt(searches(), "no-alternation"),
        "minimax": searches(),
        "leaf_bug": bug_hunt(searches(needs_action=True), "return-shape"),
        "lost_bug": bug_hunt(searches(needs_action=True), "no-action"),
        "win_sooner": _win_sooner,
    },
    {
        "skipped_leaves": answer(
            {9, 7, 8},
            "The 3 stops the second branch and the 4 stops the third, as neither can beat 5.",
            "The first branch gives the agent 5. In the others, stop after any leaf of 5 or less.",
            Slip({9, 7}, "a cut is missing", "In the third branch, look at what the 4 proves."),
            Slip(
                {3, 9, 7, 4, 8},
                "that prunes too much",
                "You must read a leaf to find out that it is low.",
            ),
        ),
        "min_cut": searches(prunes=True),
        "alphabeta": searches(prunes=True),
        "tie_bug": bug_hunt(searches(prunes=True, needs_action=True), "bound-tie"),
        "best_order": _best_order,
    },
    {
        "flip_scores": answer(
            2,
            "For the opponent the moves are worth -4, 2 and -7, and the highest is 2.",
            "Negate each score, then take the highest.",
            Slip(
                -2,
                "that is the agent's score",
                "It is the right move. What is it worth to the opponent?",
            ),
            Slip(7, "the scores were not negated", "A 7 for the agent is bad for the opponent."),
            Slip(-7, "the best score was negated", "Negate all three first, then choose."),
        ),
        "mover_score": examples(
            lambda game, state: game.player(state) * game.utility(state),
            lambda: [(TreeGame([3, -2]), (side, score)) for score in (3, -2) for side in (1, -1)],
            "Multiply by +1 for the agent and by -1 for the opponent.",
            Slip(
                lambda game, state: game.utility(state),
                "it is always the agent's score",
                "Turn it round when the opponent is to move.",
                "sign",
            ),
            Slip(
                lambda game, state: -game.utility(state),
                "it is always the opponent's score",
                "Leave it alone when the agent is to move.",
                "sign",
            ),
            Slip(
                lambda game, state: -state[0] * game.utility(state),
                "it is the score of whoever moved last",
                "Use the player to move.",
                "sign",
            ),
        ),
        "negamax": searches(for_mover=True),
        "flip_window": answer(
            (-7, -2),
            "The ends change sign and change places, so alpha is still the lower one.",
            "Negate both ends, then put the lower one first.",
            Slip(
                (-2, -7),
                "negated but not swapped",
                "Alpha must be below beta. Is -2 below -7?",
                "window",
            ),
            Slip(
                (7, 2), "swapped but not negated", "A score of 7 for you is -7 for them.", "window"
            ),
        ),
        "negamax_alphabeta": searches(for_mover=True, prunes=True),
        "window_bug": bug_hunt(searches(for_mover=True, prunes=True), "window"),
        "double_move": examples(
            lambda game, state: game.player(state) * minimax(game, state).value,
            _double_moves,
            "Return just the score, for the player to move.",
            Slip(
                _always_negating,
                "it negates even when the player stays the same",
                "Compare the child's player with this one's.",
                "sign",
            ),
        ),
    },
]
