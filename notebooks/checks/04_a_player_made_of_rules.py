"""The exercises and questions of lesson 04."""

from functools import cache, partial

from gamelib import AGENT, OPPONENT, block, centre, corner, draw_state, solve, win
from gamelib.exercises import Report, Slip, answer, bug_hunt, examples, question, rule_list

from . import fresh
from .kinds import core, stretch, unaided
from .models import reachable
from .tictactoe_cases import GAME, LINES, MARK, some_turns


def _threats(board, mark):
    return sum(sorted(board[s - 1] for s in line) == [".", mark, mark] for line in LINES)


def _forks(game, state):
    mark = MARK[state[0]]
    return [a for a in game.actions(state) if _threats(game.succ(state, a)[1], mark) >= 2]


def _their_forks(game, state):
    return _forks(game, (-state[0], state[1]))


def _fork_cases():
    """A fork for X, one for O, and a board with none. Then many more."""
    first = [(AGENT, "X...OXO.."), (OPPONENT, "OX..XX.O."), (AGENT, "X...O....")]
    return [(GAME, state) for state in first] + some_turns(5)


@cache
def _is_lost(side, state):
    return side * solve(GAME, state).value < 0


def _loses(state, square):
    return _is_lost(state[0], GAME.succ(state, square))


def _named(bot, name):
    return next((rule for rule in bot.rules if getattr(rule, "__name__", "") == name), None)


def _moves(bot):
    """Each (state, square, reason) that the bot may play in a game, as O and then as X."""
    moves = []

    def following(side, state):
        squares = GAME.actions(state)
        if squares and state[0] == side:
            options = bot.options(state)
            moves.extend((state, *option) for option in options)
            squares = [square for square, _ in options]
        return [GAME.succ(state, square) for square in squares]

    for side in (OPPONENT, AGENT):
        reachable(GAME.start_state(), partial(following, side))
    return moves


def _promote(bot, rule):
    step = "Move it earlier in" if _named(bot, rule.__name__) else "Add it to"
    return f"The rule `{rule.__name__}` finds a good square here. {step} the list."


def _advice(bot, state, *rules):
    """What to do about a losing move: use the first rule that has only safe squares here."""
    for rule in filter(None, (win, block, *rules)):
        alone = bot.following([rule])
        if (
            not any(_loses(state, square) for square, _ in alone.options(state))
            and alone.player.rule
        ):
            return _promote(bot, rule)
    return "Your list needs an early rule that recommends only safe squares on this board."


def _missed_line(bot, moves):
    """The report for a move that does not win or block when it can, if there is one."""
    for state, square, why in moves:
        rule = win if win(GAME, state) else block
        if (needed := rule(GAME, state)) and square not in needed:
            evidence = f"Here {MARK[state[0]]} can {rule.__name__} at square {needed[0]}, but may play {square}: {why}."
            label, picture = f"it misses a {rule.__name__}", draw_state(GAME, state)
            return Report("wrong-action", label, evidence, _promote(bot, rule), picture)
    return None


def _rule_order(bot):
    for rule in (block, centre, corner, win):
        if not _named(bot, rule.__name__):
            nudge = "Keep all four rules, and change only their order."
            return Report("wrong-value", f"`{rule.__name__}` is missing", "", nudge)
    moves = ((state, *option) for _, state in some_turns(7) for option in bot.options(state))
    missed = _missed_line(bot, moves)
    return (
        Report(evidence="It takes every win. If it has none, it blocks.")
        if missed is None
        else missed
    )


def _spoil_lone_forks(bot):
    """It may make a losing move only where the other player has several squares to fork on."""
    spoil, moves = _named(bot, "spoil_fork"), _moves(bot)
    if spoil is None:
        return Report("wrong-value", "the new rule is not in the list", "", "Add `spoil_fork`.")
    if (missed := _missed_line(bot, moves)) is not None:
        return missed
    for state, square, why in moves:
        side = state[0]
        if (
            _loses(state, square)
            and not _is_lost(side, state)
            and len(_their_forks(GAME, state)) < 2
        ):
            evidence = f"Here {MARK[side]} may play {square}: {why}. Then {MARK[-side]} can make sure of a win."
            nudge = _advice(bot, state, spoil, centre, corner)
            return Report("wrong-action", "it can lose", evidence, nudge, draw_state(GAME, state))
    return Report(evidence="That defeat is gone. One fork square is no longer enough to beat it.")


def _never_loses(bot, sides=(OPPONENT, AGENT), rules=()):
    for side in sides:
        if (match := bot.defeat(side)) is not None:
            ply = next(ply for ply, state in enumerate(match.states) if _is_lost(side, state)) - 1
            state, moves = match.states[ply], ", ".join(map(str, match.actions))
            evidence = f'As {MARK[side]}, it loses the game {moves}. On `"{state[1]}"` it plays {match.actions[ply]}: {match.reasons[ply]}.'
            nudge = _advice(bot, state, _named(bot, "special_case"), *rules)
            return Report("wrong-action", "it can lose", evidence, nudge, draw_state(GAME, state))
    return Report(evidence="The check found no way to beat it.")


def _best_attack(bot):
    @cache
    def wins(state):
        if GAME.is_end(state):
            return GAME.utility(state) > 0
        moves = [a for a, _ in bot.options(state)] if state[0] == AGENT else GAME.actions(state)
        return sum(wins(GAME.succ(state, move)) for move in moves) / len(moves)

    report = _never_loses(bot, [AGENT], [centre, corner])
    if not report.passed:
        return report
    share = wins(GAME.start_state())
    evidence = f"As X, it did not lose. It beats a random player about {share:.2%} of the time."
    if share >= 0.975:
        return Report(evidence=evidence)
    nudge = "Change the list so that it attacks more."
    return Report("wrong-value", "it does not win often enough", evidence, nudge)


question(
    "back_04_board",
    'The board is "X...O....". The squares are 1 to 9. Where is the O?',
    {
        "Square 4": "Its index is 4, but the squares count from 1.",
        "Square 5": "It is the fifth character, so it is in the centre.",
    },
    "Square 5",
    taught=(3, "A board as a string"),
)


core(
    "rule_order",
    bug_hunt(rule_list(GAME, _rule_order), "code:8722e07b38"),
    hints=[
        "What should you do if you can win, and the other player is about to win too?",
        "Two rules need to swap places. The one that matters most goes first.",
    ],
    explanation="A win ends the game, so there is then nothing left to block. `win` goes first.",
)

question(
    "beats_random",
    "The rules easily beat a random player. Can they ever lose?",
    {
        "No, they are perfect": "There may be a way to beat them that the random player did not find.",
        "Perhaps: that test cannot tell us": "To be sure, we must try every reply, not just a few.",
    },
    "Perhaps: that test cannot tell us",
)

core(
    "fork",
    examples(
        _forks,
        _fork_cases,
        "A square is a fork if, after taking it, the player has two or more threats.",
        ordered=False,
    ),
    hints=[
        "To know if a square is a fork, try the move. Which method gives the state after a move? What must be true of the new board?",
        "`game.succ(state, square)` gives a pair: the next player, and the new board.",
        "`threats(new_board, mark)` counts the threats. It is a fork if that count is at least 2.",
    ],
    explanation="`succ` makes a new board and does not change the old one, so each square is tried from the same state.",
)

core(
    "spoil_fork",
    examples(
        _their_forks,
        lambda: [(GAME, (OPPONENT, "X...OX...")), (GAME, (AGENT, "OX..X..O.")), *some_turns()],
        "It must list the other player's fork squares, whether that player is X or O.",
        Slip(_forks, "it finds its own forks", "Whose turn is it in the state that `fork` gets?"),
        ordered=False,
    ),
    hints=[
        "`fork` finds the forks of the player to move. Which state would make it find the other player's?",
        "Unpack the state. Then make a new one, with the same board but with `-player`. Return what `fork` gives for that.",
    ],
    explanation="With the turn swapped, `fork` finds the other player's fork squares.",
)

core(
    "spoil_lone_forks",
    rule_list(GAME, _spoil_lone_forks),
    hints=[
        "Start from your list of four rules. Which of them are more important than spoiling a fork?",
        "In the defeat, `corner` made the bad move. So `spoil_fork` must come before it.",
    ],
    explanation="Spoiling a fork is less important than a win or a block, but more important than a corner.",
)

unaided(
    "safe_squares",
    answer(
        {1, 3, 7},
        "X's fork needs the top row and the left column. An O in either of them stops it.",
        "O is safe only if X cannot make a fork. What is X planning?",
    ),
    hints=[
        "If it were X's turn, which square would make a fork? Which two lines would that fork use?",
        "A line that has an O in it can never be a threat for X. Which empty squares are in those two lines?",
    ],
    fresh=fresh.safe_squares,
)

stretch(
    "which_rule",
    answer(
        6,
        "Both `win` and `block` recommend a square, and `win` comes first in the list.",
        "Find the first rule that recommends anything for O. Give the number of the square that it picks.",
        Slip(3, "that is the block", "An earlier rule in your list fires first."),
    ),
    hints=[
        "Start at the front of the list. Can O make three in a row?",
        "The squares are numbered row by row, so the middle row is 4, 5, 6.",
    ],
    fresh=fresh.first_rule,
)

stretch(
    "unbeatable",
    rule_list(GAME, _never_loses),
    hints=[
        "Try each move on the board, on paper. If O makes a threat, X has to block it. Does that block give X a fork?",
        'On `"X...O...X"`, a corner loses and an edge is safe, so return `[2, 4, 6, 8]`. If you rotate that board, you get one more like it.',
        'On `"O...X...X"`, only a corner is safe. If you rotate that board, you get three more like it.',
    ],
    explanation="On these boards X has several fork squares, so O cannot spoil them all. O makes a threat instead, chosen so that X's block is not a fork.",
)

stretch(
    "best_attack",
    rule_list(GAME, _best_attack),
    hints=[
        "Start with the four basic rules, and add `fork`.",
        "Which first move gives O the most ways to go wrong? It may not be the centre.",
    ],
    explanation="After X takes a corner, O has just 1 safe reply. After X takes the centre, O has 4. When O goes wrong, `fork` wins.",
)


def _edges(game, state):
    return [square for square in game.actions(state) if square % 2 == 0]


stretch("edge", examples(_edges, some_turns, "List the free edges.", ordered=False), retired=True)
