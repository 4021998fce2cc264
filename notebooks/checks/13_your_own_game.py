"""The exercises and questions of lesson 13."""

import random
import re
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from gamelib import AGENT, CHANCE, OPPONENT, TicTacToe, TooBig, as_game, check_game, solve
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    call,
    exercise,
    is_number,
    needs_function,
    not_yet,
    question,
    same_rules,
    words,
)

from .closer_look import CloserLook
from .game_menu import FAULTS, MENU, MOST_MOVES, TUG, WHY_NONE, listed, rules_fault, typed
from .models import reachable

MOST_SOLVED = 200_000  # positions
MOST_SEEN = 6_000  # positions, in looking for the endings
LONGEST_GAME = 25_000
TOO_BIG = (
    "Your rules work, but our solver found this game too big to finish quickly, so it cannot "
    "tell. You can still play it. To get a verdict, try a smaller start."
)
_COMPARE = "Is that what your design says?"
_OTHER_RULES = "If you mean to have different rules, change `my_design` in exercise 4."
_NOT_PARTS = r"true|false|agent|opponent|math|inf|self|state|actions?|moves?|steps?|my_\w+"
_STEPS = {
    "my_start": (),
    "my_actions": ("state",),
    "my_succ": ("state", "action"),
    "my_is_end": ("state",),
}


class _OpenEnded(CloserLook):
    """The worked answer is one game of many, so no reply may be drawn from it."""

    open_ended = True


def _parts_of_the_state(given, report):
    """Adds the next step to an error that comes of not taking the state apart."""
    if report.mistake != "crash" or "in my_start:" in report.evidence:
        return None
    unknown = re.search(
        r"Nothing is called `(\w+)` in `\w+`, which so far has `state`( and `action`)?\.",
        report.evidence,
    )
    if unknown and not re.fullmatch(_NOT_PARTS, unknown[1], re.IGNORECASE):
        report.nudge = (
            f"If `{unknown[1]}` is a part of the state, unpack `state` first, in this function. "
            "Give one name to each part, as Tug does with `player, place = state`."
        )
    return report


class _Backwards(TicTacToe):
    def utility(self, state):
        return -super().utility(state)


_PLAYS_BACKWARDS = same_rules(
    _Backwards,
    ["XO.OX...."],
    sign="Three in a row should lose now, but here it still wins. Its usual score is `math.inf` or `-math.inf`. What does your code turn each of those into?",
    utility="A win becomes `-math.inf`, a loss becomes `math.inf`, and a draw is still 0.",
)


def _backwards(recipe):
    report = _PLAYS_BACKWARDS(recipe)
    if report.passed:
        return Report(evidence="Three in a row now loses.")
    return report


def _state_fault(state, during):
    """The report for something that cannot be a state, or None."""
    evidence = f"{during} returns `{words.state(state)}`."
    if state is None:
        return Report("missing-return", "it returns None", evidence, WHY_NONE)
    if not isinstance(state, tuple) or len(state) < 2:
        nudge = "A state is a tuple, in round brackets: whose turn it is, then what to remember."
        return Report("return-shape", "that is not a whole state", evidence, nudge)
    if state[0] not in (AGENT, OPPONENT, CHANCE) or isinstance(state[0], bool):
        nudge = (
            "Its first part must be `AGENT` or `OPPONENT`, with no quotes. "
            "The player comes first when you unpack a state, too."
        )
        return Report("bad-player", "the state does not start with the player", evidence, nudge)
    try:
        hash(state)
    except TypeError:
        nudge = "Use only numbers, strings and tuples in it. A tuple has round brackets."
        return Report("unhashable-state", "part of the state can be changed", evidence, nudge)
    return None


def _together(*names):
    """Makes a judge of one tuple from a judge of its parts."""

    def unpack(judge, given):
        if isinstance(given, tuple | list) and len(given) == len(names):
            return judge(*given)
        nudge = f"Give these together, in one pair of brackets: ({', '.join(names)})."
        return Report("return-shape", f"it needs {len(names)} things", "", nudge)

    return lambda judge: partial(unpack, judge)


def _with_design(judge):
    """A judge of the game on the menu that a design names, or of None for the learner's own."""

    def named(design, *rest):
        models = {model.name: model for model in MENU} | {"My own": None}
        for name, model in models.items():
            if isinstance(design, str) and _letters(design) == _letters(name):
                return judge(model, *rest)
        nudge = (
            f"In exercise 4, make it one of these, and run that cell again: "
            f"{', '.join(map(typed, models))}. The last is for any game that you invent."
        )
        evidence = f"`my_design` is {typed(design)}."
        return Report("wrong-value", "the checks do not know that game", evidence, nudge)

    return named


def _letters(name):
    return "".join(filter(str.isalnum, name.lower().replace("21", "twentyone")))


def _off_the_menu(fault):
    if fault.mistake == "wrong-value":
        fault.nudge += f"\n{_OTHER_RULES}"
    return fault


def _steps(count):
    """The judge of a design's name and its first few functions, which it tries in order."""
    names = list(_STEPS)[:count]

    @_together("my_design", *names)
    @_with_design
    def judge(model, *functions):
        for step, (name, function) in enumerate(zip(names, functions, strict=True)):
            needs_function(function, *_STEPS[name], name=name)
            report = (_own_start, _own_actions, _own_succ, _own_ending)[step](
                *functions[: step + 1]
            )
            # Where the model can show what is wanted, that says more than a general rule does.
            usable = report or report.mistake in ("wrong-value", "never-ends", "no-actions")
            if model and usable and (fault := FAULTS[step](model, function)) is not None:
                return _off_the_menu(fault)
            if not report:
                return report
        report.evidence += f"\nThat fits {model.name}." if model else f"\n{_COMPARE}"
        return report

    return judge


def _own_start(start):
    outcome = attempt(start)
    if outcome.failed:
        return outcome.report()
    state = outcome.value
    if (fault := _state_fault(state, "`my_start()`")) is not None:
        return fault
    if ... in state:
        return not_yet()
    if state[0] == OPPONENT:
        evidence = f"`my_start()` returns `{words.state(state)}`."
        return Report("bad-player", "the opponent moves first", evidence, "Start with `AGENT`.")
    return Report(evidence=f"Your game starts at `{words.state(state)}`.")


def _own_actions(start, actions):
    state = call(start)
    during, outcome = f"At the start, `{words.state(state)}`", attempt(actions, state)
    if outcome.failed:
        return outcome.report(f"{during}:")
    evidence = f"{during}, `my_actions` returns {typed(outcome.value)}."
    moves = None if isinstance(outcome.value, str) else listed(outcome.value)
    if not isinstance(moves, list):
        nudge = "Return a list of all the legal moves. A list has square brackets, and commas between its items."
        if outcome.value is None:
            nudge = f"It must return your list of moves. {WHY_NONE}"
        return Report("return-shape", "it does not return a list", evidence, nudge)
    if not moves:
        nudge = "The first player needs at least one move."
        return Report("no-actions", "there are no moves", evidence, nudge)
    if ... in moves:
        return not_yet()
    if len(moves) == MOST_MOVES:
        evidence = f"{during}, `my_actions` gives {MOST_MOVES:,} moves or more, and may never stop."
        return Report("return-shape", "there are too many moves", evidence, "Return a short list.")
    if len(set(map(repr, moves))) < len(moves):
        return Report("wrong-value", "a move is listed twice", evidence, "List each move once.")
    return Report(evidence=f"{during}, the moves are {typed(moves)}.")


def _own_succ(start, actions, succ):
    state, children, lines = call(start), [], []
    for move in listed(call(actions, state))[:50]:
        during = f"From `{words.state(state)}`, with the move {typed(move)}"
        outcome = attempt(succ, state, move)
        if outcome.failed:
            return outcome.report(f"{during}:")
        child = outcome.value
        if (fault := _state_fault(child, f"{during}, `my_succ`")) is not None:
            return fault
        if ... in child:
            return not_yet()
        children.append(child)
        lines.append(f"{during}, the next state is `{words.state(child)}`.")
    evidence = "\n".join(lines[:3])
    if any(each[0] is CHANCE for each in (state, *children)):
        return Report(evidence=evidence)  # the tests below are for turns that go straight across
    if all(child[0] == state[0] for child in children):
        nudge = (
            "The new state should start with the other side, and a minus sign turns either side "
            "into the other. Follow the player through your code: which side does it return?"
        )
        return Report("turn-never-passes", "the turn does not pass", evidence, nudge)
    if all(child[1:] == state[1:] for child in children):
        nudge = (
            "A move must change more than whose turn it is. Work out on paper what the other parts "
            "should become. Then follow the same move through your code."
        )
        return Report("wrong-value", "a move changes nothing but the turn", evidence, nudge)
    replies = _replies(actions, succ, children)
    # The first moves may be mirror images, so the second moves must be all alike too.
    if len(children) > 1 and len(set(children)) == 1 and len({r[2] for r in replies}) <= 1:
        nudge = (
            "The new parts must depend on which move is played, so that the choice of move matters."
        )
        return Report("wrong-value", "every move leads to the same state", evidence, nudge)
    if replies:
        child, move, after = replies[0]
        evidence += (
            f"\nThen from `{words.state(child)}`, with the move {typed(move)}, "
            f"it is `{words.state(after)}`."
        )
        if all(after[0] == OPPONENT for _, _, after in replies):
            nudge = "`my_succ` is used for both sides. A minus sign turns either into the other."
            return Report("turn-never-passes", "the turn does not come back", evidence, nudge)
    return Report(evidence=evidence)


def _replies(actions, succ, children):
    """Some second moves. A child may be an end state, so a call that fails proves nothing."""
    found = []
    for child in children:
        moves = attempt(actions, child).value
        for move in moves[:5] if isinstance(moves, list | tuple | range) else ():
            after = attempt(succ, child, move).value
            if _state_fault(after, "") is None:
                found.append((child, move, after))
    return found


def _own_ending(start, actions, succ, is_end):
    game = SimpleNamespace(
        start_state=start, actions=actions, succ=succ, is_end=is_end,
        player=lambda state: state[0], utility=lambda state: 0,
    )  # fmt: skip
    their_class = getattr(succ, "__globals__", {}).get("MyGame")
    game.may_repeat = getattr(their_class, "may_repeat", False)
    if not (report := _playable(game)):
        if report.mistake == "repeats":
            report.nudge += "\nThe class is `MyGame`, below. Run it, and then this cell again."
        if report.mistake == "never-ends":
            report.nudge = (
                "`my_is_end` must return `True` for every state at the finish, or past it. "
                "And each move in `my_succ` must bring that finish nearer."
            )
        return report
    chance = random.Random(0)
    played = [_random_game(game, chance) for _ in range(10)]
    states = [words.state(state) for state in played[0]]
    if len(states) > 7:
        states[3:-3] = ["and so on"]
    evidence = f"One game goes: {' → '.join(states)}, and ends."
    below = [line[-1] for line in played if _has_negative(line[-1][1:])]
    if below and not _has_negative(played[0][0][1:]):
        evidence += (
            f"\nNote: a game can end at `{words.state(below[0])}`, with a number below 0. "
            "If that should not happen, make `my_actions` leave out the moves that go too far."
        )
    return Report(evidence=evidence)


def _has_negative(part):
    if isinstance(part, tuple):
        return any(map(_has_negative, part))
    return is_number(part) and part < 0


@_together('"Tug"', "Tug()")
def _mended_tug(name, game):
    report = _playable(game)
    if report.mistake == "repeats":
        report.nudge = (
            "A move that brings the counter no nearer to 0 lets the players go round for ever. "
            "Which one is it? Follow it from `actions` through `succ`."
        )
    if report.mistake == "no-actions":
        fault = rules_fault(TUG, call(as_game, game))
        return report if fault is None else replace(fault, mistake=report.mistake)
    can_compare = report or report.mistake == "never-ends"
    fault = rules_fault(TUG, call(as_game, game)) if can_compare else None
    return report if fault is None else fault


def _playable(game):
    """check_game, and also that it is the learner's own game, has a move, and ends."""
    report = check_game(game)
    if not report.passed:
        return report
    if type(game).__module__.startswith("gamelib.games."):
        return Report("wrong-value", "that game is one of ours", "", "Write a class of your own.")
    if report.nudge:
        return Report("never-ends", "the game does not seem to end", report.nudge)
    rules = as_game(game)
    if call(rules.is_end, start := call(rules.start_state)):
        evidence = f"The start, `{words.state(start)}`, already counts as the end."
        nudge = "`is_end` should be false until the game is finished."
        return Report("wrong-value", "the game is over before it begins", evidence, nudge)
    return report


def _moves(rules, state):
    return [] if call(rules.is_end, state) else listed(call(rules.actions, state))


def _random_game(game, chance):
    rules = as_game(game)
    states = [state := call(rules.start_state)]
    while len(states) < LONGEST_GAME and (moves := _moves(rules, state)):
        if call(rules.player, state) is CHANCE and hasattr(game, "probability"):
            (move,) = chance.choices(moves, [call(game.probability, state, m) for m in moves])
        else:
            move = chance.choice(moves)
        states.append(state := call(rules.succ, state, move))
    return states


def _positions(rules):
    def following(state):
        return [call(rules.succ, state, move) for move in _moves(rules, state)]

    return reachable(call(rules.start_state), following, MOST_SEEN)


def _has_chance(game):
    rules = as_game(game)
    live = (state for state in _positions(rules) if not call(rules.is_end, state))
    return any(call(rules.player, state) is CHANCE for state in live)


def _endings(game):
    """The number of positions, up to a limit, and a score for each end state that was found."""
    rules, chance = as_game(game), random.Random(0)
    count = len(states := _positions(rules))
    while count >= MOST_SEEN and len(states) < count + MOST_SEEN:
        states += _random_game(game, chance)
    return count, {end: call(rules.utility, end) for end in states if call(rules.is_end, end)}


@_together("my_design", "MyGame()")
@_with_design
def _own_game(model, game):
    if model:
        if not (report := check_game(game)):
            return report
        if (fault := rules_fault(model, call(as_game, game))) is not None:
            return _off_the_menu(fault)
    if report := _real_game(game):
        verdict = f"That fits {model.name}." if model else _COMPARE
        report.evidence = "\n".join([report.evidence, *_some_results(game), verdict])
    return report


def _some_results(game):
    """How a few random games ended, in words that can be held against a design sheet."""
    rules, chance, results = as_game(game), random.Random(0), {}
    for _ in range(20):
        *_, before, end = _random_game(game, chance)
        if not call(rules.is_end, end):
            continue
        mover, score = call(rules.player, before), call(rules.utility, end)
        if mover is CHANCE:
            result = f"{words.side(score)} WINS" if score else "it is a draw"
            last = "the last roll leads"
        else:
            result = "WINS" if mover * score > 0 else "LOSES" if score else "it is a draw"
            last = f"{words.side(mover)} moves last,"
        line = f"In one game, {last} to `{words.state(end)}`, and {result}."
        results.setdefault((mover, result), line)
    return list(results.values())[:3]


def _real_game(game):
    if not (report := _playable(game)):
        return report
    count, endings = _endings(game)
    if count < 10:
        evidence = f"It has {count} positions, and needs at least 10."
        nudge = "Start further from the end, or add a move."
        return Report("wrong-value", "the game is too small", evidence, nudge)
    for side in (AGENT, OPPONENT):
        if not any(side * score > 0 for score in endings.values()):
            return _never_wins(side, endings, saw_all=count < MOST_SEEN)
    return report


def _never_wins(side, endings, saw_all):
    nudge = (
        "The agent's score must be above 0 at the endings that it wins, and below 0 at those that "
        "it loses. If the last move decides, look at `state[0]`: the other side made that move."
    )
    if not saw_all:
        evidence = (
            f"The game is too big to see every ending, and {words.side(side)} won none that we saw."
        )
        return Report(evidence=evidence, nudge=nudge, unchecked=True)
    if set(endings.values()) == {0}:
        nudge = "Return 0 for only some of the endings. The others need a winner."
        return Report("wrong-value", "nobody can ever win", "Every ending is a draw.", nudge)
    nudge += " If your scores are right, change the start or the moves, to give each side a chance."
    scores = sorted(set(endings.values()), key=lambda score: side * score)
    evidence = f"Every ending has a utility of {words.score(scores[-1])}"
    if len(scores) > 1:
        evidence += " or less" if side == AGENT else " or more"
    evidence += "."
    return Report("wrong-value", f"{words.side(side)} can never win", evidence, nudge)


def _value(game):
    """The game's exact value, or None if it would keep the learner waiting."""
    try:
        return solve(game, limit=MOST_SOLVED).value
    except TooBig:
        return None


@_together("my_design", "MyGame()", "verdict")
@_with_design
def _who_wins(model, game, verdict):
    if model and rules_fault(model, call(as_game, game)) is not None:
        evidence = f"Your game is not quite {model.name} yet. Make exercise 8 pass first."
        return Report("not-started", evidence=evidence)
    if verdict in (..., "..."):
        return not_yet()
    rules = check_game(game)
    if not rules.passed:
        return rules
    if (value := _value(game)) is None:
        return Report(evidence=TOO_BIG, unchecked=True)
    truth = "agent" if value > 0 else "opponent" if value < 0 else "draw"
    why = "The solver agrees."
    verdict = {"1": "agent", "-1": "opponent", "0": "draw"}.get(str(verdict), verdict)
    nudge = "Start a new game, move first, and tick Coach. How does it mark the best first move?"
    if _has_chance(game):
        why += f" With dice, that is on average: the agent's average score is {words.score(value)}."
        nudge = "With dice, say who does better on average. Is `solve(MyGame()).value` above 0?"
    if str(verdict).strip().lower() not in ("agent", "opponent", "draw"):
        nudge = 'Answer `"agent"`, `"opponent"` or `"draw"`.'
    return answer(truth, why, nudge)(verdict)


def _way_to_a_draw(game):
    count, endings = _endings(game)
    if 0 in endings.values():
        return (
            "A draw can happen, but the winner can always avoid it. Give the losing side a way to "
            "reach an ending whose utility is 0, whatever the other side does."
        )
    found = " and ".join(f"`{words.state(state)}`" for state in list(endings)[:2])
    if count < MOST_SEEN and len(endings) == 2:
        return (
            f"Your game can end only at {found}, and neither scores 0. It needs a third end state, "
            "for a draw, so more than `utility` must change. How else could the game end?"
        )
    return (
        f"None of the endings that we found scores 0. Two of them are {found}. "
        "Pick an ending that should be a draw, and follow it through your `utility`."
    )


def _fair_game(game):
    if not (report := _real_game(game)):
        return report
    if (value := _value(game)) is None:
        return Report(evidence=TOO_BIG, unchecked=True)
    notes = [line for line in report.evidence.splitlines() if line.startswith("Note:")]
    if value != 0:
        winner = words.side(AGENT if value > 0 else OPPONENT)
        if _has_chance(game):
            evidence = (
                f"With best play, the agent's average score is {words.score(value)}, and not 0."
            )
            nudge = "Give the other side a head start, or let a coin decide who goes first."
            return Report("wrong-value", f"{winner} does better on average", evidence, nudge)
        nudge = _way_to_a_draw(game)
        return Report("wrong-value", f"{winner} can force a win", "\n".join(notes), nudge)
    fair = "Best play draws, yet either side can win if the other slips."
    if _has_chance(game):
        fair = "With best play neither side is ahead on average, yet either side can win."
    return Report(evidence="\n".join([fair, *notes]))


question(
    "hexapawn",
    "Who wins Hexapawn if both sides play their best?",
    {
        "X, who starts": "Try each first move with the coach on.",
        "O, who goes second": "Every first move loses. The tree below will show why.",
        "It is a draw": "Hexapawn has no draws: a player with no move loses.",
    },
    "O, who goes second",
)

exercise(
    "pawn_moves",
    answer(
        4,
        "Each outer pawn can step forward or capture. The middle one is blocked.",
        "Take O's pawns one at a time. They move down the board.",
        Slip(2, "there are more than that", "One pawn may have two moves: a step, and a capture."),
        Slip(5, "that is one too many", "A pawn cannot capture straight ahead."),
    ),
    hints=[
        "O moves down the board. For each pawn, ask: can it step, and can it capture?",
        "A step needs an empty square straight ahead. A capture needs an X diagonally ahead.",
    ],
)

question(
    "new_ai",
    "We are about to solve Hexapawn. How much of minimax must change for a brand-new game?",
    {
        "None of it": "It only ever calls the six methods. New rules need no new player.",
        "The scoring": "The scoring is in the game's utility method, not in minimax.",
        "Most of it": "Minimax never mentions squares, numbers or pawns. It only asks the game.",
    },
    "None of it",
)

exercise(
    "backwards",
    _backwards,
    hints=[
        "A win becomes a loss, a loss becomes a win, and a draw stays 0.",
        "Which sign turns 5 into -5, and -5 into 5, but leaves 0 alone?",
    ],
    explanation="A minus sign swaps a win with a loss, and leaves a draw at 0.",
)

exercise(
    "rules_bug",
    bug_hunt(_mended_tug, "code:38c45ea7e1"),
    hints=[
        "Play the moves in the reply. Where is the counter now? Would a losing player ever stop doing that?",
        "Look at the list of steps in `actions`. Which one takes the counter away from 0?",
    ],
    explanation="A step back let the players go round for ever. Now every move brings the end nearer.",
)

exercise(
    "own_start",
    _OpenEnded(_steps(1), _parts_of_the_state),
    hints=[
        "Which number, or numbers, would you write down before the first move?",
        "Tug's counter starts on 6, so its start is `(AGENT, 6)`. Put yours after `return`.",
    ],
    explanation="This is Twenty-one, so change it to suit your game. The agent moves first, and the total is 0.",
)

exercise(
    "own_actions",
    _OpenEnded(_steps(2), _parts_of_the_state),
    hints=[
        "If the same moves are always allowed, just return a list of them.",
        "If not, start with an empty list. For each move, `append` it only if it is allowed. In Squares, 4 is allowed `if state[1] >= 4`.",
        "In Two heaps, a move is a pair, so it needs its own brackets: `moves.append((1, 0))`. That one is allowed `if state[1] > 0`.",
    ],
    explanation="This is Twenty-one, so change it to suit your game. Its three moves are always allowed.",
)

exercise(
    "own_succ",
    _OpenEnded(_steps(3), _parts_of_the_state),
    hints=[
        "Write your start on paper, and under it the state after one move. What changed, and by how much?",
        "Unpack with one name for each part, such as `player, stones = state`, or `player, first, second = state` for two heaps. Then work out each new part from `action`. If a move is a pair, its parts are `action[0]` and `action[1]`.",
        "Return a tuple that starts with `-player`, which is the other side, and goes on with the new parts.",
    ],
    explanation="This is Twenty-one, so change it to suit your game. The move is added to the total, and the turn passes.",
)

exercise(
    "own_ending",
    _OpenEnded(_steps(4), _parts_of_the_state),
    hints=[
        "When is your game over? A comparison, such as `stones == 0`, is already `True` or `False`, so you can return it.",
        "If a move can jump past the finish, compare with `>=` or `<=`. A state with no legal moves must count as the end. To test two things at once, join them with `and`.",
    ],
    explanation="This is Twenty-one, so change it to suit your game. A total can jump from 20 to 23, so `==` would miss the end.",
)

exercise(
    "own_game",
    _OpenEnded(_own_game, _parts_of_the_state),
    hints=[
        "Suppose that the game is over and `state[0]` is `AGENT`. Then the opponent made the last move. In your game, who has won?",
        "Write `if state[0] == AGENT:` and return the agent's score for that case. After it, return the score for the other case.",
    ],
    explanation="This is Twenty-one, where the last move loses. If the last move wins in your game, swap the two scores.",
)

exercise(
    "who_wins",
    _OpenEnded(_who_wins, _parts_of_the_state),
    hints=[
        "The agent is the side that moves first. Play each side. Which side can you not beat?",
        "Start a new game, move first, and tick Coach. Is any first move marked as a win?",
    ],
    explanation="This is for Twenty-one, and your game may differ. The second player brings the total to 4, 8, 12, 16 and then 20.",
)

exercise(
    "fair_game",
    _OpenEnded(_fair_game, _parts_of_the_state),
    stretch=True,
    hints=[
        "Your game needs a way to end level, with a utility of 0.",
        "Pick some endings, and return 0 for those. For all the others, return `my_utility(state)`.",
    ],
    explanation="This is for Twenty-one. Nobody is ever forced past 21, so best play draws, but a careless move can still lose.",
)
