"""The exercises and questions of lesson 07."""

import math
from itertools import product

from gamelib import AGENT, OPPONENT, HalvingGame, TicTacToe, TreeGame, draw_state, draw_tree, solve
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    attempt,
    bug_hunt,
    examples,
    exercise,
    is_number,
    learners_functions,
    needs_function,
    question,
    searches,
    words,
)

from .closer_look import CloserLook, source_nodes
from .models import best_for, children
from .tictactoe_cases import GAME, all_states

INF = math.inf
SIDES = (AGENT, OPPONENT)
_FAR_ENDS = ([[[-INF]], 0], [[[0, [[INF]]]], [[0]]], [[[INF]], 0])
_BEST_FOR = "If you use `best_for`, it must pass exercise 2 first."


def _trees(*trees):
    """Each tree with the agent to move, and then with the opponent."""
    return [(game, (side, game.tree)) for game in map(TreeGame, trees) for side in SIDES]


def _leaf_scores(game, state):
    return [game.utility(child) for child in children(game, state)]


def _one_move_value(game, state):
    return best_for(game.player(state), _leaf_scores(game, state))


def _not_recursive_yet(search, report):
    """A look for `one_move_value` that is pasted in, and does not call itself yet."""
    names = {getattr(node, "id", getattr(node, "attr", None)) for node in source_nodes(search)}
    if "not an end state" not in report.evidence or getattr(search, "__name__", "") in names:
        return None
    if not {"children", "utility", "best_for"} <= names:
        return None
    nudge = f"Make change 2: in the loop, call `{search.__name__}` on the child."
    if "is_end" not in names:
        nudge += " Make change 1 too: put the base case at the top."
    evidence = (
        "Like `one_move_value`, it asks for the utility of a state where the game is not over."
    )
    return Report(report.mistake, "it does not call itself yet", evidence, nudge)


def _bot_cases():
    cases = _trees([4, 7], [7, 4], [5, 9, -6], [-INF, -INF], [INF, INF], [[4, 9], [5, 6]])
    cases += _trees([[5, 6], [4, 9], [7, 8]], [[[8, 2], [4, 1]], [[3, 5], [9, 6]]])
    cases += _trees(*_FAR_ENDS)
    cases += [(HalvingGame(n), (AGENT, n)) for n in range(1, 10)]
    late = [s for s in all_states()[::-13] if s[1].count(".") <= 5 and not GAME.is_end(s)]
    return cases + [(GAME, state) for state in late]


def _position(game, state):
    name = "this board" if game is GAME else f"`{game}`"
    return f"On {name}, with {words.side(game.player(state))} to move"


def _picture(game, state):
    return draw_state(game, state) if game is GAME else draw_tree(game, state, values=True)


def _is_legal(action, actions):
    return any(type(action) is type(legal) and action == legal for legal in actions)


def _pair_maker(bot, game, state):
    """The name of a search that the bot uses, and that returns (action, score)."""
    best = solve(game, state).value
    for helper in learners_functions(bot)[1:]:
        result = attempt(helper, game, state).value
        is_pair = isinstance(result, tuple | list) and len(result) == 2
        if not (is_pair and _is_legal(result[0], game.actions(state)) and is_number(result[1])):
            continue
        if abs(result[1]) == abs(best) and _worse_result(game, state, result[0]) is None:
            return helper.__name__
    return None


def _no_action(bot, game, state, given):
    actions = game.actions(state)
    evidence = f"{_position(game, state)}, it returned `{words.value(given)}`. The actions are `{words.value(actions)}`."
    nudge = "Return one action by itself, with no score or state."
    if given is None:
        nudge = "A function gives `None` if it never reaches a `return`, or if the variable that it returns holds `None`. Follow yours on this game. Which action should it return?"
    if name := _pair_maker(bot, game, state):
        nudge = f"Your `{name}` returns a pair, with the action first. So your bot need only return `{name}(game, state)[0]`."
    return Report(
        "return-shape", "it does not return an action", evidence, nudge, _picture(game, state)
    )


def _worse_result(game, state, action):
    best, worth = solve(game, state), solve(game, game.succ(state, action)).value
    if worth == best.value:
        return None
    evidence = f"{_position(game, state)}, it returns `{words.value(action)}`. That move is worth {words.score(worth)}, but move {words.value(best.action)} is worth {words.score(best.value)}."
    nudge = "Follow your code on this game. What value does it get for each move, and which action does it return?"
    if game.player(state) != AGENT:
        nudge = f"These are the agent's scores, so the opponent wants the lowest. {nudge}"
    return Report("wrong-action", "there is a better move", evidence, nudge, _picture(game, state))


def _wrong_pace(game, state, action):
    best, after = solve(game, state), solve(game, game.succ(state, action))
    if not best.plies or after.plies == best.plies - 1:
        return None
    label, nudge = "it loses sooner than it must", "A later loss should score nearer to 0."
    if game.player(state) * best.value > 0:
        label, nudge = "it wins too slowly", "A later win should score nearer to 0."
    nudge += " Print the score that your bot gets for each move. Each must depend on how many moves away the end is. If two that should differ are equal, find out why: infinity stays infinity whatever you take from it, and a depth that never grows counts nothing."
    evidence = f"{_position(game, state)}, it returns `{words.value(action)}`. With best play the game then lasts {words.count(after.plies + 1, 'move')}, counting that one. With `{words.value(best.action)}` it lasts {best.plies}."
    return Report("wrong-action", label, evidence, nudge, _picture(game, state))


def _bot(cases, faults, praise, pairs=False):
    """The judge of a bot. With `pairs`, it may return (action, score)."""

    def judge(bot):
        needs_function(bot, "game", "state")
        for game, state in cases():
            outcome = attempt(bot, game, state)
            if outcome.failed:
                return outcome.report(f"{_position(game, state)}:")
            given = outcome.value
            action = given[0] if pairs and isinstance(given, tuple) and given else given
            if not _is_legal(action, game.actions(state)):
                return _no_action(bot, game, state, given)
            for fault in faults:
                if (report := fault(game, state, action)) is not None:
                    return report
        return Report(evidence=praise)

    return judge


def _race_cases():
    trees = _trees(*_FAR_ENDS, [0, [[INF]]], [0, [[-INF]]])
    return trees + [case for case in _bot_cases() if not isinstance(case[0], TreeGame)]


def _best_move(pick):
    needs_function(pick, "scores")
    lists = [[4, 7], [7, 4], [5, 9, 6], [-3, -1], [-INF, -INF], [-INF]]
    for scores in lists + [list(three) for three in product((-INF, -1e30, 0, INF), repeat=3)]:
        outcome, during = attempt(pick, list(scores)), f"With `{words.value(scores)}`:"
        if outcome.failed:
            return outcome.report(during)
        best = [move for move, score in enumerate(scores, 1) if score == max(scores)]
        if not _is_legal(outcome.value, best):
            moves = " or ".join(map(str, best))
            evidence = f"{during} expected move {moves}, but got `{words.value(outcome.value)}`."
            if outcome.value is None:
                nudge = "A player must always move. Follow your code with this list. When is a move kept?"
                return Report("no-action", "no move is chosen", evidence, nudge)
            nudge = "Return the number of a move with the highest score. The first is move 1."
            return Report("wrong-action", "that is not a best move", evidence, nudge)
    return Report(evidence="It picks a best move in every test, even when they all lose.")


exercise(
    "list_children",
    examples(
        children,
        lambda: [
            (HalvingGame(6), (AGENT, 6)),
            (HalvingGame(6), (OPPONENT, 5)),
            *_trees([4, 7, 5], [[1, 2]]),
            (TicTacToe(), (OPPONENT, "XOX.O.X..")),
            (TreeGame([4, 7]), (OPPONENT, 4)),
        ],
        "The list needs one state for each action, in the same order as `game.actions(state)`.",
        Slip(
            lambda game, state: [],
            "the list is always empty",
            "Each child must be added to the list that you return, such as with `.append(...)`.",
        ),
        Slip(
            lambda game, state: list(game.actions(state)),
            "it lists the actions, not the states",
            "`game.succ` turns a state and an action into the next state.",
        ),
        Slip(
            lambda game, state: children(game, state)[-1:],
            "it lists only the last child",
            "The list should end up with one child for each action.",
        ),
    ),
    hints=[
        "Which of the game's methods lists the moves? That goes in the first gap.",
        "The first gap is `game.actions(state)`. The second is the state that `action` leads to.",
    ],
    explanation="Each action leads to one child, and `game.succ` makes it.",
)

exercise(
    "best_for_player",
    examples(
        best_for,
        [
            (side, scores)
            for scores in ([4, 7], [5, 9, 2, 6], [-3, -8], [7], [0, INF, -INF], [INF], [-INF])
            for side in SIDES
        ],
        "`AGENT` is 1, and wants the highest score in the list. `OPPONENT` is -1, and wants the lowest.",
        Slip(
            lambda player, scores: max(scores),
            "it always takes the highest",
            "When `player` is `OPPONENT`, which is -1, it should take the lowest. How does your code tell the two players apart?",
            "no-alternation",
        ),
        Slip(
            lambda player, scores: min(scores),
            "it always takes the lowest",
            "When `player` is `AGENT`, which is 1, it should take the highest.",
            "no-alternation",
        ),
        Slip(
            lambda player, scores: best_for(-player, scores),
            "the two players are swapped",
            "Every score is the agent's, so the agent wants the highest.",
            "sign",
        ),
        Slip(
            lambda player, scores: best_for(player, [0, *scores]),
            "it gives 0 when no score beats 0",
            "The result must be one of the numbers in `scores`. If you keep a best so far, start it at one of them.",
        ),
    ),
    hints=[
        "There are two cases, so you need an `if`. What does it have to test?",
        "Begin with `if player == AGENT:`. Return the highest score there, and the lowest otherwise.",
    ],
    explanation="Every score is the agent's, so the agent takes the highest and the opponent the lowest.",
)

exercise(
    "one_move_value",
    examples(
        _one_move_value,
        lambda: [
            *_trees([4, 7], [5, 9, 2, 6], [-3, -8], [7], [0, INF, -INF]),
            (HalvingGame(6), (OPPONENT, 1)),
            (TicTacToe(), (AGENT, "XOXOXOOX.")),
        ],
        "Collect the utility of every child. After the loop, return the best of them for the player to move.",
        Slip(
            lambda game, state: max(_leaf_scores(game, state)),
            "it always takes the highest",
            f"The opponent takes the lowest. `game.player(state)` says whose turn it is. {_BEST_FOR}",
            "no-alternation",
        ),
        Slip(
            lambda game, state: min(_leaf_scores(game, state)),
            "it always takes the lowest",
            f"The agent takes the highest. `game.player(state)` says whose turn it is. {_BEST_FOR}",
            "no-alternation",
        ),
        Slip(
            lambda game, state: best_for(-game.player(state), _leaf_scores(game, state)),
            "it chooses for the wrong player",
            f"It should take the highest when the agent is to move at `state`, and the lowest when the opponent is. {_BEST_FOR}",
            "sign",
        ),
        Slip(
            lambda game, state: _leaf_scores(game, state)[0],
            "it always gives the first child's score",
            "The choice must be made from every child's score.",
        ),
        Slip(
            lambda game, state: _leaf_scores(game, state)[-1],
            "it always gives the last child's score",
            "Keep every score in one list, and choose from it after the loop.",
        ),
        Slip(
            _leaf_scores,
            "it returns all the scores",
            "The list is right. Now return just the best of them for the player to move, as `best_for` does.",
            "return-shape",
        ),
    ),
    hints=[
        "Your function `children` needs two things, `game` and `state`. It gives you a list to loop over.",
        "Each child is a leaf, so `game.utility(child)` is its score.",
        "After the loop, give `best_for` two things: `game.player(state)` and your list.",
    ],
    explanation="The children are leaves, so their utilities are their values. The player to move takes the best.",
    forbidden=SOLVERS,
)

question(
    "deeper_child",
    "The root needs the value of each child, but these children are not leaves. What can find a child's value?",
    {
        "game.utility(child)": "That works only when the game is over. At these children there is still a move to make.",
        "The same steps again, starting at the child": "A child is the root of a smaller tree. So the function can call itself.",
        "The biggest leaf below the child": "The opponent chooses there, and will not hand over the biggest leaf.",
    },
    "The same steps again, starting at the child",
)

exercise(
    "minimax",
    CloserLook(searches(), _not_recursive_yet),
    hints=[
        "Begin with the base case. Which method says that the game is over, and which gives the score then?",
        "Under the base case, collect a score for every child. Then return the best for the player to move.",
        "A child may not be a leaf, so `game.utility` cannot score it. Call `my_minimax` on the child instead.",
    ],
    explanation="A leaf is worth its utility. Any other node asks for its children's values, and each call is one move nearer to a leaf.",
    forbidden=SOLVERS,
)

question(
    "value_or_move",
    "Your function says that a tree is worth 3. Which move should the agent play?",
    {
        "Move 3": "The 3 is a score, not a move. In the tree of boxes, move 3 leads to a score of 2.",
        "The 3 does not say": "It tells us how the game will end, but not how to get there.",
    },
    "The 3 does not say",
)

exercise(
    "minimax_bot",
    _bot(_bot_cases, [_worse_result], "It plays a best move in every test, for either side."),
    hints=[
        "`child` is the state after this action. How can you find its value?",
        "Call `my_minimax` with `game` and `child`. If that equals `best`, which variable holds the move that led there?",
    ],
    explanation="A node took its value from one of its children. The action that leads to such a child is a best move, for either player.",
    forbidden=SOLVERS,
)

question(
    "skipped_win",
    "X can win at once on square 9, but minimax plays 2. Is it broken?",
    {
        "Yes, it missed the win": "Look at square 2. Can O stop both of the threats that it leaves?",
        "No, 2 wins as well": "After 2, X threatens both 8 and 9. O can block only one.",
    },
    "No, 2 wins as well",
)

exercise(
    "win_sooner",
    _bot(
        _race_cases,
        [_worse_result, _wrong_pace],
        "It takes the quickest win and the slowest loss in every test.",
        pairs=True,
    ),
    stretch=True,
    hints=[
        "Start from your `my_minimax`. Change the name in the recursive call, and pass it `depth + 1`.",
        "The base case has three outcomes: a utility above 0, below 0, or exactly 0. A draw still scores 0.",
        "The bot chooses as before, but a child is one move deeper than the state that the bot was given.",
    ],
    explanation="A win is now worth less the later it comes, so the winner hurries and the loser drags things out.",
    forbidden=SOLVERS,
)

exercise(
    "min_value",
    searches(),
    stretch=True,
    hints=[
        "Each function is a minimax that already knows whose turn it is. Both need the base case.",
        "The children of a MIN node are MAX nodes. Which function finds their value?",
    ],
    explanation="The players take turns, so the functions do too. Neither has to ask whose turn it is.",
    forbidden=SOLVERS,
)

_agent_turns = examples(
    lambda turns: turns.count(AGENT),
    [[1, -1], [1, -1, 1], [-1], [1], [-1, -1, 1, -1], []],
    "Count each 1 in the list, and no -1.",
    Slip(
        len, "it counts every turn", "A turn of -1 must not be counted. Follow your code for one."
    ),
    Slip(
        lambda turns: turns.count(OPPONENT),
        "it counts the opponent's turns",
        "The agent is 1, and the opponent is -1.",
    ),
)

exercise(
    "turn_bug",
    bug_hunt(_agent_turns, "code:66e1b1f464"),
    stretch=True,
    hints=[
        "Can the test `if turn:` ever be false?",
        "To Python, every number except 0 counts as true, even -1. Say exactly what `turn` should be equal to.",
    ],
    explanation="Both 1 and -1 count as true, so a test of whose turn it is needs `==`.",
    forbidden=SOLVERS,
)

_count_and_total = examples(
    lambda scores: (len(scores), sum(scores)),
    [[4], [], [4, 7], [5, -2, 9]],
    "Every call must return a pair: how many scores there are, and their total. What are those for an empty list?",
)

exercise(
    "leaf_bug",
    bug_hunt(_count_and_total, "code:cd0f06fc33"),
    stretch=True,
    hints=[
        "The line that crashes expects a pair. Which `return` does not give one?",
        "The base case must return two things with a comma between, just as the last line does.",
    ],
    explanation="Every call must return the same shape, the base case too.",
    forbidden=SOLVERS,
)

exercise(
    "lost_bug",
    bug_hunt(_best_move, "code:4da819c80b"),
    stretch=True,
    hints=[
        "Suppose the agent is to move, and every score is −∞. Is −∞ greater than −∞?",
        "Also keep the action when `best_action` is still `None`.",
    ],
    explanation="The first action is always kept, so there is a move even when none beats −∞.",
    forbidden=SOLVERS,
)
