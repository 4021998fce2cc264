"""The exercises and questions of lesson 04."""

from functools import cache, partial

from gamelib import AGENT, OPPONENT, block, centre, corner, draw_state, solve, win
from gamelib.exercises import (
    SOLVERS,
    Report,
    Slip,
    answer,
    bug_hunt,
    examples,
    exercise,
    question,
    rule_list,
)

from .models import reachable
from .tictactoe_cases import GAME, LINES, MARK, some_turns

_SAMPLED = "One of your rules picks at random, so not every game was tried. For an exact answer, let it return all the squares that it picks from."


def _threats(board, mark):
    return sum(sorted(board[s - 1] for s in line) == [".", mark, mark] for line in LINES)


def _forks(game, state, least=2, mark=""):
    mark = mark or MARK[state[0]]
    return [a for a in game.actions(state) if _threats(game.succ(state, a)[1], mark) >= least]


def _their_forks(game, state):
    return _forks(game, (-state[0], state[1]))


def _fork_cases():
    """A fork for X, one for O, and a board with none. Then many more."""
    first = [(AGENT, "X...OXO.."), (OPPONENT, "OX..XX.O."), (AGENT, "X...O....")]
    return [(GAME, state) for state in first] + some_turns(5)


@cache
def _is_lost(side, state):
    return side * solve(GAME, state).value < 0


def _named(bot, name):
    return next((rule for rule in bot.rules if getattr(rule, "__name__", "") == name), None)


def _turns(bot):
    """Each state in which the bot may have to move, as O and then as X, with its options."""
    turns = []

    def following(side, state):
        squares = GAME.actions(state)
        if squares and state[0] == side:
            turns.append((state, options := bot.options(state)))
            squares = [square for square, _ in options]
        return [GAME.succ(state, square) for square in squares]

    for side in (OPPONENT, AGENT):
        reachable(GAME.start_state(), partial(following, side))
    return turns


def _promote(bot, rule):
    """What to do about a rule that should have decided."""
    name = rule.__name__
    if not _named(bot, name):
        return f"The rule `{name}` finds the right square here. Add it to the list, early enough for it to fire."
    return f"The rule `{name}` finds the right square here, but it comes too late in the list."


def _missed_line(bot, turns):
    """The report for a turn on which it does not win or block when it can, if there is one."""
    for state, moves in turns:
        needed = win(GAME, state) or block(GAME, state)
        for square, why in moves:
            if needed and square not in needed:
                label, job, rule = "it fails to block", "must block", block
                if win(GAME, state):
                    label, job, rule = "it passes up a win", "can win", win
                evidence = (
                    f"Here {MARK[state[0]]} {job} at square {needed[0]}, but may play {square}: "
                    f"{why}."
                )
                nudge = _promote(bot, rule)
                return Report("wrong-action", label, evidence, nudge, draw_state(GAME, state))
    return None


def _rule_order(bot):
    for rule in (block, centre, corner, win):
        if not _named(bot, rule.__name__):
            evidence = f"The list has no `{rule.__name__}`."
            nudge = "Keep all four rules, and change only their order."
            return Report("wrong-value", "a rule has gone missing", evidence, nudge)
    missed = _missed_line(bot, ((state, bot.options(state)) for _, state in some_turns(7)))
    if missed is not None:
        return missed
    return Report(evidence="It takes every win, and blocks when it has none.")


_SPOIL_FORK = examples(
    _their_forks,
    lambda: [(GAME, (OPPONENT, "X...OX...")), (GAME, (AGENT, "OX..X..O.")), *some_turns()],
    "`spoil_fork` should list the other player's fork squares. It needs a `fork` that has passed, "
    "and a state in which the other player is to move.",
    Slip(
        _forks,
        "spoil_fork finds its own forks",
        "Ask `fork` about a state in which the other player is to move.",
    ),
    Slip(
        lambda game, state: _forks(game, (AGENT, state[1])),
        "spoil_fork always finds X's forks",
        "Your player may be X or O. A minus sign turns either player into the other.",
    ),
    Slip(
        lambda game, state: _forks(game, (OPPONENT, state[1])),
        "spoil_fork always finds O's forks",
        "Your player may be X or O. A minus sign turns either player into the other.",
    ),
    ordered=False,
)


def _spoil_lone_forks(bot):
    """It may throw a game away only where the other player has several squares to fork on."""
    rule = _named(bot, "spoil_fork")
    if rule is None:
        return Report("wrong-value", "the new rule is not in the list", "", "Add `spoil_fork`.")
    report = _SPOIL_FORK(rule)
    if not report.passed:
        return report
    turns = _turns(bot)
    missed = _missed_line(bot, turns)
    if missed is not None:
        return missed
    for state, moves in turns:
        side = state[0]
        for square, why in moves:
            if _is_lost(side, GAME.succ(state, square)) and not _is_lost(side, state):
                theirs = _their_forks(GAME, state)
                if len(theirs) <= 1:
                    return _losing_move(bot, state, square, why, theirs)
    return Report(evidence="That defeat is gone. A single fork square no longer catches it out.")


def _losing_move(bot, state, square, why, theirs):
    side = state[0]
    evidence = f"Here {MARK[side]} may play {square}: {why}. Then {MARK[-side]} can force a win."
    label, nudge = "it makes a losing move", "Which rule should have decided here?"
    if theirs and square not in theirs:
        label = "it still allows a fork"
        nudge = f"Your `spoil_fork` finds square {theirs[0]}, but it comes too late in the list."
    for rule in (centre, corner):
        advice = rule(GAME, state)
        if not theirs and advice and not any(_is_lost(side, GAME.succ(state, a)) for a in advice):
            step = "Move it earlier in" if _named(bot, rule.__name__) else "Add it to"
            nudge = f"The rule `{rule.__name__}` gives a safe move here. {step} the list."
    return Report("wrong-action", label, evidence, nudge, draw_state(GAME, state))


def _way_out(bot, state):
    """What to do about a board on which the bot may throw the game away."""
    for rule in (win, block):
        if rule(GAME, state):
            return _promote(bot, rule)
    special = _named(bot, "special_case")
    if special is None:
        return "Find a safe square on this board. The first rule in your list that recommends anything here must recommend only safe squares."
    alone = bot.following([special])
    squares = [square for square, _ in alone.options(state)]
    if alone.player.rule is None:
        return "Your `special_case` recommends nothing on this board. Find a safe square, and make it recommend that. If you have typed this board already, compare the two, one character at a time."
    for square in squares:
        if _is_lost(state[0], GAME.succ(state, square)):
            return f"Your `special_case` recommends square {square} here, which can lose. Every square that it recommends must be safe."
    return "Your `special_case` finds a safe square here, but it comes too late in the list."


def _defeat(bot, side):
    """The report for the shortest game that it can lose on this side, if there is one."""
    match = bot.defeat(side)
    if match is None:
        return None
    ply = next(ply for ply, state in enumerate(match.states) if _is_lost(side, state)) - 1
    state = match.states[ply]
    evidence = (
        f"As {MARK[side]} it can lose with the moves {', '.join(map(str, match.actions))}. It goes wrong "
        f'on the board `"{state[1]}"`, where it plays {match.actions[ply]}: {match.reasons[ply]}.'
    )
    nudge = _way_out(bot, state)
    return Report("wrong-action", "it can be beaten", evidence, nudge, draw_state(GAME, state))


def _unbeatable(bot):
    for side in (OPPONENT, AGENT):
        defeat = _defeat(bot, side)
        if defeat is not None:
            return defeat
    if bot.sampled:
        return Report(evidence=f"No defeat was found, as X or as O. {_SAMPLED}")
    return Report(evidence="No defeat exists, as X or as O. Every game was tried.")


def _best_attack(bot):
    defeat = _defeat(bot, AGENT)
    if defeat is not None:
        return defeat

    @cache
    def wins(state):
        if GAME.is_end(state):
            return GAME.utility(state) > 0
        moves = [a for a, _ in bot.options(state)] if state[0] == AGENT else GAME.actions(state)
        return sum(wins(GAME.succ(state, move)) for move in moves) / len(moves)

    share = wins(GAME.start_state())
    evidence = f"As X it never loses, and beats a random player {share:.2%} of the time."
    if bot.sampled:
        evidence = f"As X it did not lose, and beat a random player about {share:.1%} of the time. {_SAMPLED}"
    if share >= 0.975:
        return Report(evidence=evidence)
    nudge = "Three things help: taking every win, making a fork whenever it can, and a first move that leaves O the fewest safe replies. Which of them does your list miss?"
    return Report("wrong-value", "it does not win often enough", evidence, nudge)


exercise(
    "rule_order",
    bug_hunt(rule_list(GAME, _rule_order), "code:8722e07b38"),
    hints=[
        "What should you do if you can win, and the other player is about to win too?",
        "Two rules need to swap places. The one that matters most goes first.",
    ],
    explanation="A win ends the game, so there is then nothing left to block. `win` goes first.",
)

exercise(
    "which_rule",
    answer(
        6,
        "Both `win` and `block` recommend a square, and `win` comes first in the list.",
        "Go down the list, and stop at the first rule that recommends anything for O. Give the "
        "number of the square that it picks. The top row is 1, 2, 3.",
        Slip(
            3,
            "that is the block",
            "In the mended list, an earlier rule fires first. Can O make three in a row?",
        ),
        Slip(5, "square 5 is taken", "Count the squares from 1, so the middle row is 4, 5, 6."),
    ),
    hints=[
        "Start at the front of the list. Can O make three in a row?",
        "The squares are numbered row by row, so the middle row is 4, 5, 6.",
    ],
)

question(
    "beats_random",
    "The rules crush a random player. Can they ever lose?",
    {
        "No, they are perfect": "A random player seldom finds a trap. That does not mean there is "
        "none.",
        "Perhaps: that test cannot tell us": "To be sure, we must try every reply, not a random "
        "few.",
    },
    "Perhaps: that test cannot tell us",
)

exercise(
    "fork",
    examples(
        _forks,
        _fork_cases,
        "A square is a fork if, after taking it, the player has two or more threats.",
        Slip(
            lambda game, state: _forks(game, state, least=1),
            "one threat is taken for a fork",
            "A fork needs two or more.",
        ),
        Slip(
            lambda game, state: _forks(game, state, least=3),
            "two threats are not taken for a fork",
            "Two are enough. `>=` means at least.",
        ),
        Slip(
            lambda game, state: [a for a in _forks(game, state) if a not in _forks(game, state, 3)],
            "three threats are not taken for a fork",
            "Two or more threats make a fork. `>=` means at least.",
        ),
        Slip(
            lambda game, state: _forks(game, state, mark="X"),
            "it goes by X's threats, even on O's turn",
            "When it is O's turn, count O's threats. The mark must depend on whose turn it is.",
        ),
        Slip(
            lambda game, state: [
                square for square in game.actions(state) if _threats(state[1], MARK[state[0]]) > 1
            ],
            "it goes by the threats before the move",
            "Count the threats on the board that the move makes.",
        ),
        Slip(
            lambda game, state: _forks(game, state)[:1],
            "it gives only the first fork",
            "Return the list only when every square has been tried.",
            "early-return",
        ),
        ordered=False,
    ),
    hints=[
        "`game.succ(state, square)` gives a pair: the next player, and the board after that move.",
        "`threats` needs a board and then a mark. Give it the new board, and `mark`.",
        "`is_fork` is true when that count is at least 2. Python writes at least as `>=`.",
    ],
    explanation="`succ` makes a new board and leaves the old one alone, so each square is tried "
    "from the same state.",
)

exercise(
    "spoil_fork",
    _SPOIL_FORK,
    hints=[
        "A state is a pair in round brackets: a player, and a board.",
        "The board stays the same. A minus sign turns either player into the other.",
    ],
    explanation="With the turn swapped, `fork` finds the other player's fork squares.",
    forbidden=SOLVERS,
)

exercise(
    "spoil_lone_forks",
    rule_list(GAME, _spoil_lone_forks),
    hints=[
        "Winning and blocking are still the most urgent, and `corner` is the least.",
        "In the defeat, `corner` made the bad move. So `spoil_fork` must have its say before that.",
    ],
    explanation="Spoiling a fork is less urgent than a win or a block, but more urgent than a corner.",
    forbidden=SOLVERS,
)

exercise(
    "edge",
    examples(
        lambda game, state: [square for square in game.actions(state) if square % 2 == 0],
        some_turns,
        "It should list those of 2, 4, 6 and 8 that are free.",
        Slip(
            lambda game, state: [2, 4, 6, 8],
            "it recommends squares that are taken",
            "Keep only those in `game.actions(state)`.",
        ),
        Slip(
            lambda game, state: game.actions(state),
            "every free square counts as an edge",
            "Only 2, 4, 6 and 8 are edges. Follow your code for square 1. `in` can look for a "
            "square in a list. If you use `or`, each side of it must be a whole test.",
        ),
        Slip(
            lambda game, state: [],
            "no square ever counts as an edge",
            "Squares 2, 4, 6 and 8 are edges. Follow your code for square 2: does it get into the list? `in` can look for one number in a list of them.",
        ),
        ordered=False,
    ),
    stretch=True,
    hints=[
        "`square` is one number. Is it one of the four edges?",
        "`square in [1, 9]` is true for two of the corners. Write a test like that.",
    ],
    explanation="The loop goes through the free squares, and `in` picks out the edges.",
)

exercise(
    "unbeatable",
    rule_list(GAME, _unbeatable),
    stretch=True,
    hints=[
        "Try each move on the board shown, on paper. If O makes a threat, X has to block it. Does "
        "that block give X a fork?",
        'On `"X...O...X"`, a corner loses and an edge is safe, so return `[2, 4, 6, 8]`. '
        "That board has one turned copy.",
        'On `"O...X...X"`, only a corner is safe. That board has three turned copies.',
    ],
    explanation="On these boards X has several fork squares, so O cannot spoil them all. O makes "
    "a threat instead, chosen so that X's block is not a fork.",
    forbidden=SOLVERS,
)

exercise(
    "best_attack",
    rule_list(GAME, _best_attack),
    stretch=True,
    hints=[
        "Start with the four basic rules, and add `fork`.",
        "Is the centre really the first move that sets the most traps?",
    ],
    explanation="After X takes a corner, O has just 1 safe reply. After X takes the centre, O has "
    "4. `fork` then punishes the slips.",
    forbidden=SOLVERS,
)
