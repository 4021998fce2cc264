"""check_game: finds mistakes in a game's rules, each with the shortest line of play."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

from gamelib import limits
from gamelib.exercises.report import Report, not_yet, stopped
from gamelib.game import AGENT, OPPONENT, Action, Game, GameError, State, as_game, brief, is_number
from gamelib.games.reading import plain
from gamelib.solvers.entry import read_limit
from gamelib.watching.budget import guarded
from gamelib.watching.gaps import find_gap

Line = tuple[Action, ...]
Moves = list[tuple[Action, State]]

_TUPLES = "Make the state a tuple of numbers, strings and tuples, and build a new one in succ."
_MISTAKES = {
    "missing-method": ("this is not a game yet", ""),
    "changes-state": ("succ changes the state that it is given", _TUPLES),
    "missing-return": ("a method returns None", "End every path through it with a return."),
    "unhashable-state": ("a state cannot be stored in a table", _TUPLES),
    "bad-player": ("the player is not +1 or -1", "Return AGENT or OPPONENT."),
    "turn-never-passes": ("the turn never passes", "Should succ hand over to -player?"),
    "no-actions": ("an unfinished state has no actions", "Should is_end be true here?"),
    "bad-utility": ("a utility is not a number", "Return math.inf, -math.inf, 0 or a score."),
    "repeats": ("a position can repeat for ever", "Make every move use something up."),
    "never-ends": ("the game does not seem to end", "Does is_end ever become true?"),
    "inconsistent": (
        "the rules answer differently when asked twice",
        "Use no randomness, and keep all that changes in the state, not in self. " + _TUPLES,
    ),
}


class _Found(Exception):
    """Carries a report out of the walk."""


def check_game(game: Any, *, limit: int | None = limits.CHECKED) -> Report:
    """Try a game's rules in every position, or in the first `limit` and some random games."""
    most = read_limit(limit)
    try:
        return _Walk(as_game(game)).run(most)
    except GameError as error:
        return _report("missing-method", str(error))
    except _Found as found:
        gap = find_gap(game)
        report: Report = not_yet(gap) if gap else found.args[0]
        return report


def after(line: Line) -> str:
    """Where a line of play leads, in words."""
    moves = [brief(action) for action in line]
    if len(moves) > 20:
        moves[10:-5] = [f"... {len(moves) - 15} more ..."]
    return f"After the move{'s' * (len(line) > 1)} {', '.join(moves)}" if line else "At the start"


class _Walk:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.came_from: dict[State, tuple[State, Action] | None] = {}
        self.moves: dict[State, Moves] = {}
        self.movers: set[int] = set()

    def run(self, most: float) -> Report:
        start = self._guarded(None, self._start)
        self.came_from[start] = None
        queue, work = deque([start]), 0
        while queue and len(self.moves) < most and work < 8 * most:
            moves = self._visit(queue.popleft(), queue)
            work += len(moves)
        if loop := min(self._loops(), key=len, default=None):
            raise _Found(_report("repeats", f"{after(loop)}, a position has come round again."))
        count = len(self.moves)
        if queue:
            self._play_at_random(start)
            if goes_on(self.game, random.Random(0).choice):
                evidence = f"A random game is still going after {limits.GAME_LENGTH // 4:,} moves."
                raise _Found(_report("never-ends", evidence))
        two_in_a_row = [state for _, state in self.moves[start] if self.moves.get(state)]
        if len(self.movers) == 1 and two_in_a_row:
            evidence = f"{self._at(two_in_a_row[0])}, the same player moves again, and always will."
            raise _Found(_report("turn-never-passes", evidence))
        if queue:
            evidence = f"The rules work in the first {count:,} positions and in some random games."
            evidence += " The game is too big to try every position."
            return Report(evidence=evidence, nudge=stubborn_line(self.game))
        return Report(evidence=f"The rules work in all {count:,} positions.")

    def _visit(self, state: State, queue: deque[State]) -> Moves:
        if state not in self.moves:
            self.moves[state] = self._guarded(state, lambda: self._examine(state))
            for action, child in self.moves[state]:
                if child not in self.came_from:
                    self.came_from[child] = (state, action)
                    queue.append(child)
        return self.moves[state]

    def _guarded(self, state: State, code: Any) -> Any:
        outcome = guarded(code, patience=limits.STUCK_SECONDS)
        if problem := outcome.problem:
            if isinstance(problem.error, _Found):
                mistake, fact = problem.error.args
                raise _Found(_report(mistake, f"{self._at(state)}, {fact}."))
            raise _Found(stopped(problem, f"{self._at(state)}:"))
        return outcome.value

    def _start(self) -> State:
        start = self.game.start_state()
        if start is None:
            raise _Found("missing-return", "start_state returns None")
        if not _is_hashable(start):
            self._examine(start)  # a succ that changes its list is the worse mistake
            raise _Found("unhashable-state", f"the state is {brief(start)}")
        if start != self.game.start_state():
            self._examine(start)
            raise _Found("inconsistent", "start_state gives two different states")
        return start

    def _examine(self, state: State) -> Moves:
        game, before = self.game, _contents(state)
        player, over = self._twice("player", state), self._twice("is_end", state)
        if player not in (AGENT, OPPONENT) or isinstance(player, bool):
            raise _Found("bad-player", f"player gives {brief(player)}")
        if over:
            if not is_number(score := self._twice("utility", state)):
                raise _Found("bad-utility", f"utility gives {brief(score)}")
            return []
        self.movers.add(player)
        actions = self._twice("actions", state)
        if actions is None:
            raise _Found("missing-return", "actions returns None")
        if not actions:
            raise _Found("no-actions", f"is_end is false, but actions gives {brief(actions)}")
        moves = []
        for action in actions:
            child, call = game.succ(state, action), f"succ with the move {brief(action)}"
            if _contents(state) != before:
                raise _Found("changes-state", f"{call} turns {before:.80} into {brief(state)}")
            if child is None:
                raise _Found("missing-return", f"{call} returns None")
            if not _is_hashable(child):
                raise _Found("unhashable-state", f"{call} gives {brief(child)}")
            if child != game.succ(state, action):
                raise _Found("inconsistent", f"{call} gives two states that are not equal")
            moves.append((action, child))
        return moves

    def _twice(self, name: str, state: State) -> Any:
        answers = [getattr(self.game, name)(state) for _ in range(2)]
        first, second = (list(a) if isinstance(a, Iterator) else plain(a) for a in answers)
        if first != second and first == first:
            raise _Found("inconsistent", f"{name} gives {brief(first)}, and then {brief(second)}")
        return first

    def _line(self, state: State) -> Line:
        line = []
        while step := self.came_from.get(state):
            state, action = step
            line.append(action)
        return tuple(reversed(line))

    def _at(self, state: State) -> str:
        return after(self._line(state))

    def _loops(self) -> Iterator[Line]:
        """Lines that end on a position they have passed through, from the earliest positions."""
        parents: dict[State, list[State]] = {}
        for state, moves in self.moves.items():
            for _, child in moves:
                parents.setdefault(child, []).append(state)
        exits = {state: len(self.moves.get(state, ())) for state in self.came_from}
        finite = [state for state, count in exits.items() if not count]
        for state in finite:  # peel away every position whose lines all stop
            for parent in parents.get(state, ()):
                exits[parent] -= 1
                if not exits[parent]:
                    finite.append(parent)
        suspects = [state for state, count in exits.items() if count]
        for origin in suspects[:100] + self._on_a_loop(suspects[:1], exits):
            ways: dict[State, Line] = {}
            frontier: list[tuple[State, Line]] = [(origin, ())]
            for state, line in frontier:
                for action, child in self.moves[state]:
                    if exits[child] and child not in ways and origin not in ways:
                        ways[child] = (*line, action)
                        frontier.append((child, ways[child]))
            if origin in ways:
                yield self._line(origin) + ways[origin]

    def _on_a_loop(self, line: list[State], exits: dict[State, int]) -> list[State]:
        seen = set()
        while line and line[-1] not in seen:
            seen.add(line[-1])
            line.append(next(child for _, child in self.moves[line[-1]] if exits[child]))
        return line[-1:]

    def _play_at_random(self, start: State) -> None:
        """Look at the later stages of a big game, which the first positions do not reach."""
        chance, stop_at = random.Random(0), len(self.moves) + limits.MATCH_LENGTH
        for _ in range(20):
            state = start
            for _ in range(limits.MATCH_LENGTH):
                if len(self.moves) >= stop_at or not (moves := self._visit(state, deque())):
                    break
                state = chance.choice(moves)[1]


def goes_on(game: Game, choose: Callable[[list[Action]], Action]) -> bool:
    """Whether a game in which both sides choose like this is still going after very many moves."""

    def play() -> bool:
        state = game.start_state()
        for _ in range(limits.GAME_LENGTH // 4):
            if game.is_end(state):
                return False
            state = game.succ(state, choose(list(game.actions(state))))
        return True

    return bool(guarded(play, patience=3 * limits.STUCK_SECONDS).value)


def stubborn_line(game: Game) -> str:
    """A warning if always taking the first action, or always the last, seems never to end."""
    for word, index in (("first", 0), ("last", -1)):
        if goes_on(game, itemgetter(index)):
            return (
                f"If both sides always take the {word} action, the game is still going after "
                f"{limits.GAME_LENGTH // 4:,} moves. Can a number slip past the end?"
            )
    return ""


def _report(mistake: str, evidence: str) -> Report:
    label, nudge = _MISTAKES[mistake]
    return Report(mistake, label, evidence, nudge)


def _contents(state: State) -> str:
    return repr(getattr(state, "__dict__", None) or state)


def _is_hashable(state: State) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True
