"""The exercises and questions of lesson 13."""

import random
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

from gamelib import (
    AGENT,
    CHANCE,
    OPPONENT,
    TicTacToe,
    TooBig,
    as_game,
    check_game,
    draw_state,
    solve,
)
from gamelib.exercises import (
    Report,
    Slip,
    answer,
    attempt,
    bug_hunt,
    call,
    learners_functions,
    needs_function,
    not_yet,
    question,
    same_rules,
    words,
)

from .game_menu import MENU, MOST_MOVES, PARTS, TUG, fault_in, listed, rules_fault, typed
from .kinds import calls_itself, core, stretch, unaided
from .models import reachable
from .pawn_cases import fresh_pawns

MOST_SOLVED = 200_000  # positions
MOST_SEEN = 6_000  # positions, in looking for the endings
LONGEST_GAME = 25_000
TOO_BIG = "Your rules work, but this game is too big to solve quickly. You can still play it. To get a verdict, try a smaller start."
_ROW = str | list | tuple
_COMPARE = "Is that what your design says?"
_TWENTY_ONE = "This is Twenty-one, so change it to fit your game."
_STEPS = {
    "my_start": (),
    "my_actions": ("state",),
    "my_succ": ("state", "action"),
    "my_is_end": ("state",),
}


class _Backwards(TicTacToe):
    def utility(self, state):
        return -super().utility(state)


def _open_ended(judge):
    """The worked answer is one game of many, so no reply may be drawn from it."""
    judge.open_ended = True
    return judge


def _together(*names):
    """Makes a judge of one tuple from a judge of its parts."""

    def unpack(judge, given):
        if isinstance(given, tuple | list) and len(given) == len(names):
            return judge(*given)
        nudge = f"Give these together, in one pair of brackets: ({', '.join(names)})."
        return Report("return-shape", f"it needs {len(names)} things", "", nudge)

    return lambda judge: _open_ended(partial(unpack, judge))


def _with_design(judge):
    """A judge of the game on the menu that a design names, or of None for the learner's own."""

    def letters(name):
        return "".join(filter(str.isalnum, str(name).lower().replace("21", "twentyone")))

    def named(design, *rest):
        models = {model.name: model for model in MENU} | {"My own": None}
        for name, model in models.items():
            if letters(design) == letters(name):
                return judge(model, *rest)
        nudge = f"In exercise 4, choose one of these: {', '.join(map(words.value, models))}."
        evidence = f"`my_design` is `{words.value(design)}`."
        return Report("wrong-value", "the checks do not know that game", evidence, nudge)

    return named


def _state_fault(state, during):
    """The report for something that cannot be a state, or None."""
    evidence = f"{during} returns {typed(state)}."
    if not isinstance(state, tuple) or len(state) < 2:
        nudge = "Return a tuple, in round brackets: whose turn it is, and then what to remember."
        return Report("return-shape", "that is not a whole state", evidence, nudge)
    if state[0] not in (AGENT, OPPONENT, CHANCE) or isinstance(state[0], bool):
        nudge = "Its first part must be `AGENT` or `OPPONENT`, with no quotes."
        return Report("bad-player", "the state does not start with the player", evidence, nudge)
    if attempt(hash, state).failed:
        nudge = "Use only numbers, strings and tuples in it. A tuple has round brackets."
        return Report("unhashable-state", "part of the state can be changed", evidence, nudge)
    return not_yet() if ... in state else None


def _steps(count):
    """The judge of a design's name and its first few functions, which it tries in order."""
    names = list(_STEPS)[:count]

    @_together("my_design", *names)
    @_with_design
    def judge(model, *functions):
        general = (_own_start, _own_actions, _own_succ, _own_ending)
        for step, (name, function) in enumerate(zip(names, functions, strict=True)):
            needs_function(function, *_STEPS[name], name=name)
            report = general[step](*functions[: step + 1])
            # Where the model can show what is wanted, that says more than a general rule does.
            usable = model and (
                report or report.mistake in ("wrong-value", "never-ends", "no-actions")
            )
            if usable and (fault := fault_in(model, list(PARTS)[step], function)) is not None:
                return fault
            if not report:
                return report
        report.evidence += f"\nThat fits {model.name}." if model else f"\n{_COMPARE}"
        return report

    return judge


def _own_start(start):
    if (fault := _state_fault(state := call(start), "`my_start()`")) is not None:
        return fault
    evidence = f"Your game starts at {typed(state)}."
    if state[0] == OPPONENT:
        return Report("bad-player", "the opponent moves first", evidence, "Start with `AGENT`.")
    return Report(evidence=evidence)


@_together("my_design", "my_start", "my_picture")
@_with_design
def _own_picture(model, start, picture):
    needs_function(picture, "state", name="my_picture")
    if not (report := _own_start(start)):
        return report
    seen = {}
    for state in model.states() if model else [call(start)]:
        drawn = call(picture, state)
        evidence = f"At {typed(state)}, `my_picture` returns `{words.value(drawn)}`."
        if not (drawn and isinstance(drawn, _ROW) and all(isinstance(r, _ROW) for r in drawn)):
            nudge = "Return one string, or a list of strings. `str` makes a string from a number."
            return Report("return-shape", "that is not a picture", evidence, nudge)
        if (other := seen.setdefault(repr(drawn), state))[1:] != state[1:]:
            evidence += f" It returns the same at {typed(other)}."
            nudge = "Build the picture from the numbers in `state`."
            return Report("wrong-value", "two states look the same", evidence, nudge)
    game = _game_of(start, lambda state: [1], lambda state, move: state, lambda state: False)
    game.picture = picture
    return Report(evidence="This is how your game starts.", picture=draw_state(game))


def _own_actions(start, actions):
    state = call(start)
    moves = listed(call(actions, state))
    evidence = f"At the start, {typed(state)}, `my_actions` gives `{words.value(moves)}`."
    if not isinstance(moves, list):
        nudge = "Return a list of the legal moves, in square brackets."
        return Report("return-shape", "it does not return a list", evidence, nudge)
    if not moves:
        return Report("no-actions", "there are no moves", evidence, "The first player needs one.")
    if len(moves) == MOST_MOVES:
        return Report("return-shape", "there are too many moves", "", "Return a short list.")
    if len(set(map(repr, moves))) < len(moves):
        return Report("wrong-value", "a move is listed twice", evidence, "List each move once.")
    return not_yet() if ... in moves else Report(evidence=evidence)


def _own_succ(start, actions, succ):
    state, children, lines = call(start), [], []
    for move in listed(call(actions, state))[:50]:
        during = f"From {typed(state)}, with the move `{words.value(move)}`"
        outcome = attempt(succ, state, move)
        if outcome.failed:
            return outcome.report(f"{during}:")
        if (fault := _state_fault(outcome.value, f"{during}, `my_succ`")) is not None:
            return fault
        children.append(outcome.value)
        lines.append(f"{during}, the next state is {typed(outcome.value)}.")
    if state[0] is not CHANCE and all(child[0] == state[0] for child in children):
        nudge = "Start the new state with the other side. A minus sign swaps the sides."
        return Report("turn-never-passes", "the turn does not pass", lines[0], nudge)
    if all(child[0] is not CHANCE and child[1:] == state[1:] for child in children):
        nudge = "Use `action` to work out the other parts of the new state."
        return Report("wrong-value", "a move changes only the turn", lines[0], nudge)
    return Report(evidence="\n".join(lines[:3]))


class _Parts(SimpleNamespace):
    def __repr__(self):
        return "your game"


def _game_of(start, actions, succ, is_end):
    return _Parts(
        start_state=start, actions=actions, succ=succ, is_end=is_end,
        player=lambda state: state[0], utility=lambda state: 0,
    )  # fmt: skip


def _own_ending(start, actions, succ, is_end):
    game = _game_of(start, actions, succ, is_end)
    their_class = getattr(succ, "__globals__", {}).get("MyGame")
    game.may_repeat = getattr(their_class, "may_repeat", False)
    if not (report := _playable(game)):
        if report.mistake == "repeats":
            report.nudge = "If you want this loop, add the line `may_repeat = True` to the class `MyGame`, below. Run that cell, and then this one."
        if report.mistake == "never-ends":
            report.nudge = "`my_is_end` must return `True` at the finish, and also past it."
        return report
    states = [words.state(state) for state in _random_game(game, random.Random(0))]
    if len(states) > 7:
        states[3:-3] = ["and so on"]
    return Report(evidence=f"One game goes: {' → '.join(states)}, and ends.")


@_together('"Tug"', "Tug()")
def _fixed_tug(name, game):
    report = _playable(game)
    if report.mistake == "repeats":
        report.nudge = "Take out the move that brings the counter no nearer to 0."
    can_compare = report or report.mistake in ("never-ends", "no-actions")
    fault = rules_fault(TUG, call(as_game, game)) if can_compare else None
    return report if fault is None else fault


def _playable(game):
    """check_game, and also that it is the learner's own game, has a move, and ends."""
    if not (report := check_game(game)):
        return report
    if type(game).__module__.startswith("gamelib.games."):
        return Report("wrong-value", "that game is one of ours", "", "Write a class of your own.")
    if report.nudge:
        return Report("never-ends", "the game does not seem to end", report.nudge)
    rules = as_game(game)
    if call(rules.is_end, start := call(rules.start_state)):
        evidence = f"The start, {typed(start)}, already counts as the end."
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


def _positions(game):
    """The states nearest to the start. In a big game, some whole games are added."""
    rules, chance = as_game(game), random.Random(0)

    def following(state):
        return [call(rules.succ, state, move) for move in _moves(rules, state)]

    count = len(states := reachable(call(rules.start_state), following, MOST_SEEN))
    while count >= MOST_SEEN and len(states) < count + MOST_SEEN:
        states += _random_game(game, chance)
    return states


def _movers(game):
    """Whose turn it is in each state that was found, if the game is not over there."""
    rules = as_game(game)
    return {s: call(rules.player, s) for s in _positions(game) if not call(rules.is_end, s)}


@_together("my_design", "MyGame()")
@_with_design
def _own_game(model, game):
    if model:
        if not (report := check_game(game)):
            return report
        fault = rules_fault(model, call(as_game, game))
        return Report(evidence=f"Your game fits {model.name}.") if fault is None else fault
    if (report := _real_game(game)) and set(_positions(game)) == set(TUG.states()):
        return Report("borrowed", "that is still Tug", "", "Change the start or the moves.")
    if report:
        rules, (*_, before, end) = as_game(game), _random_game(game, random.Random(0))
        if call(rules.is_end, end):
            mover, score = call(rules.player, before), call(rules.utility, end)
            last = "a roll leads" if mover is CHANCE else f"{words.side(mover)} moves last,"
            result = f"{words.side(1 if score > 0 else -1)} wins" if score else "it is a draw"
            report.evidence += f"\nIn one game, {last} to {typed(end)}, and {result}. {_COMPARE}"
    return report


def _real_game(game):
    if not (report := _playable(game)):
        return report
    rules, states = as_game(game), _positions(game)
    if len(states) < 10:
        evidence = f"It has {len(states)} positions, and needs at least 10."
        return Report("wrong-value", "the game is too small", evidence, "Make the start bigger.")
    scores = {call(rules.utility, end) for end in states if call(rules.is_end, end)}
    for side, word in ((AGENT, "above"), (OPPONENT, "below")):
        if not any(side * score > 0 for score in scores):
            evidence = f"We found no ending with a utility {word} 0."
            if len(states) >= MOST_SEEN:
                return Report(evidence=f"{evidence} It is too big to search.", unchecked=True)
            nudge = f"Choose an ending that {words.side(side)} should win, and follow it through your code."
            return Report("wrong-value", f"{words.side(side)} can never win", evidence, nudge)
    return report


def _winner(game, state=None, limit=None):
    """1, -1 or 0, for the side that best play favours. None would keep the learner waiting."""
    with suppress(TooBig):
        value = solve(game, state, limit=limit or MOST_SOLVED).value
        return (value > 0) - (value < 0)


def _finished(judge):
    """A judge that waits until the game's own rules are right."""

    def waiting(model, game, given):
        if model and rules_fault(model, call(as_game, game)) is not None:
            evidence = f"Your game does not fit {model.name} yet. Finish the exercises above."
            return Report("not-started", evidence=evidence)
        if model and any(map(calls_itself, learners_functions(given))):
            nudge = f"{model.name} has a pattern. Find it, and your bot will need no search."
            return Report("borrowed", "it searches", "Your bot uses recursion.", nudge)
        return not_yet() if given == "..." else check_game(game) and judge(game, given)

    return _with_design(waiting)


@_together("my_design", "MyGame()", "verdict")
@_finished
def _who_wins(game, verdict):
    if (winner := _winner(game)) is None:
        return Report(evidence=TOO_BIG, unchecked=True)
    names = {"1": "agent", "-1": "opponent", "0": "draw"}
    why, verdict = "The solver agrees.", names.get(str(verdict), verdict)
    nudge = "Start a new game, move first, and tick Coach. How does it mark the best first move?"
    if CHANCE in _movers(game).values():
        why = "The solver agrees. With dice, that is true only on average."
        nudge = "With dice, say who does better on average. Is `solve(MyGame()).value` above 0?"
    if str(verdict).strip().lower() not in names.values():
        nudge = 'Answer `"agent"`, `"opponent"` or `"draw"`.'
    return answer(names[str(winner)], why, nudge)(verdict)


@_together("my_design", "MyGame()", "my_bot")
@_finished
def _own_plan(game, bot):
    needs_function(bot, "game", "state", name="my_bot")
    rules, movers, judged = as_game(game), _movers(game), 0
    states = [state for state in movers if movers[state] is not CHANCE][::-1]
    has_dice = len(states) < len(movers)
    for state in states if len(states) < 150 else states[:: len(states) // 30]:
        move, side = call(bot, game, state), movers[state]
        evidence = f"At {typed(state)}, your bot plays `{words.value(move)}`."
        if move not in (moves := _moves(rules, state)):
            nudge = f"Return one of `{words.value(moves)}`, even when the bot cannot win."
            return Report("no-action", "that is not a legal move", evidence, nudge)
        child = call(rules.succ, state, move)
        winners = [None if has_dice else _winner(game, each, 2_000) for each in (state, child)]
        if None not in winners and side * winners[1] < side * winners[0]:
            evidence += f" That leads to {typed(child)}, but another move {'wins' if winners[0] else 'draws'}."
            nudge = (
                "Is the new state lost for the other player? Ask the solver, and check your plan."
            )
            return Report("wrong-action", "it misses a better move", evidence, nudge)
        judged += None not in winners
    if has_dice:
        return Report(evidence="Its moves are legal. With dice, test your plan by playing it.")
    evidence = f"It makes no mistake in the {words.count(judged, 'position')} that we solved."
    return Report(evidence=evidence) if judged else Report(evidence=TOO_BIG, unchecked=True)


@_open_ended
def _fair_game(game):
    if not (report := _real_game(game)):
        return report
    if (winner := _winner(game)) is None:
        return Report(evidence=TOO_BIG, unchecked=True)
    if winner and CHANCE in _movers(game).values():
        label = f"{words.side(winner)} does better on average"
        return Report("wrong-value", label, "", "Let a coin decide who goes first.")
    if winner:
        nudge = "Give the other side a way to reach an ending whose utility is 0."
        return Report("wrong-value", f"{words.side(winner)} can force a win", "", nudge)
    return Report(evidence="Best play is a draw, but each side can win after a mistake.")


question(
    "hexapawn",
    "Who wins Hexapawn if both sides play their best?",
    {
        "X, who starts": "Try each first move with the coach on.",
        "O, who goes second": "Every first move loses. The tree below will show why.",
        "It is a draw": "Hexapawn has no draws, because a player with no move loses.",
    },
    "O, who goes second",
)

core(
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
    fresh=fresh_pawns,
)

question(
    "new_ai",
    "We will now solve Hexapawn. How much of minimax must change for this new game?",
    {
        "None of it": "Minimax only calls the six methods, so it plays any game that has them.",
        "The scoring": "The scoring is in the game's utility method. It is not in minimax.",
        "Most of it": "Minimax knows nothing about squares or pawns. It only asks the game.",
    },
    "None of it",
)

unaided(
    "backwards",
    same_rules(
        _Backwards,
        ["XO.OX...."],
        sign="Three in a row should lose now, but here it still wins.",
        utility="A win becomes `-math.inf`, a loss becomes `math.inf`, and a draw is still 0.",
    ),
    hints=[
        "A win becomes a loss, a loss becomes a win, and a draw stays 0.",
        "Which sign turns 5 into -5, and -5 into 5, but does not change 0?",
    ],
    explanation="A minus sign swaps a win with a loss, and leaves a draw at 0.",
)

core(
    "rules_bug",
    bug_hunt(_fixed_tug, "code:38c45ea7e1"),
    hints=[
        "Play the moves in the reply. Where is the counter now? Would a losing player ever stop doing that?",
        "Look at the list of steps in `actions`. Which one takes the counter away from 0?",
    ],
    explanation="With a step back, the game could go on for ever. Now every move brings the end nearer.",
)

core(
    "own_start",
    _steps(1),
    hints=[
        "Which number, or numbers, would you write down before the first move?",
        "Tug's counter starts on 6, so its start is `(AGENT, 6)`. Put yours after `return`.",
    ],
    explanation=f"{_TWENTY_ONE} The agent moves first, and the total is 0.",
)

core(
    "own_picture",
    _own_picture,
    hints=[
        "What does a player need to see? In a game with one number, that number is `state[1]`.",
        'You can return words, such as `"Stones: " + str(state[1])`. Or return a list with one row for each heap, such as `["o" * state[1], "o" * state[2]]`.',
    ],
    explanation=f"{_TWENTY_ONE} `str` turns the total into a string, so that `+` can join it on.",
)

core(
    "own_actions",
    _steps(2),
    hints=[
        "If the same moves are always allowed, just return a list of them.",
        "If not, start with an empty list. For each move, `append` it only if it is allowed. In Squares, 4 is allowed `if state[1] >= 4`.",
        "In Two heaps, a move is a pair, so it needs its own brackets: `moves.append((1, 0))`. That one is allowed `if state[1] > 0`.",
    ],
    explanation=f"{_TWENTY_ONE} Its three moves are always allowed.",
)

core(
    "own_succ",
    _steps(3),
    hints=[
        "Write your start on paper. Under it, write the state after one move. What changed?",
        "Give each part of the state a name, as in `player, stones = state`. Then use `action` to work out the new parts. If a move is a pair, its parts are `action[0]` and `action[1]`.",
        "Return a tuple. It starts with `-player`, which is the other side. The new parts come after that.",
    ],
    explanation=f"{_TWENTY_ONE} The move is added to the total, and the turn passes.",
)

core(
    "own_ending",
    _steps(4),
    hints=[
        "When is your game over? A test such as `state[1] == 0` is `True` or `False` already, so you can return it.",
        "If a move can jump past the finish, use `>=` or `<=`. To test two things, join them with `and`.",
    ],
    explanation=f"{_TWENTY_ONE} A total can jump from 20 to 23, so `==` would miss the end.",
)

core(
    "own_game",
    _own_game,
    hints=[
        "The game is over, and `state[0]` is `AGENT`. So the opponent made the last move. In your game, who has won?",
        "Write `if state[0] == AGENT:` and return the agent's score for that case. After it, return the score for the other case.",
    ],
    explanation="This is Twenty-one, where the last move loses. If the last move wins in your game, swap the two scores.",
)

core(
    "who_wins",
    _who_wins,
    hints=[
        "Play once as the first player, and once as the second. On which side can you not win?",
        "Start a new game, move first, and tick Coach. Is any first move marked as a win?",
    ],
    explanation="This is for Twenty-one, and your game may be different. The second player brings the total to 4, 8, 12, 16 and then 20.",
)

core(
    "own_plan",
    _own_plan,
    hints=[
        "Ask the solver about the states nearest to the end, with `AGENT` to move. A score of `-inf` is a lost state. Write five lost states in a row. Do their numbers go up in equal steps? Are they odd or even?",
        "Your bot wants the other player to be in a lost state. Try each move in `my_actions(state)`, and see where `my_succ` takes it. A move that wins at once is good too.",
        "Write the good numbers in a list. A state is not a number, so test one part of it, as in `child[1] in good`. Return the first move that reaches one. After the loop, return any legal move.",
    ],
    explanation=f"{_TWENTY_ONE} The bot moves to a multiple of 4 if it can. If it cannot, any move will do.",
)

stretch(
    "fair_game",
    _fair_game,
    hints=[
        "Your game needs a way to end in a draw, with a utility of 0. If it has only two end states, change another rule too.",
        "Choose some endings, and return 0 for those. For all the others, return `my_utility(state)`.",
    ],
    explanation="This is for Twenty-one. Nobody is ever forced past 21, so best play is a draw. But a careless move can still lose.",
)
