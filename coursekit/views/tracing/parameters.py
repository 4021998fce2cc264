"""Works out what to give a search for its parameters after `game` and `state`.

A default is left alone wherever it works. Otherwise each thing that a parameter could mean is
tried on a few small trees. A name only decides what to try first, and what to assume of a
search that is wrong whatever it is given.
"""

import ast
import inspect
import math
from collections.abc import Callable
from functools import cached_property, partial
from itertools import count, pairwise, permutations, product
from operator import mul
from typing import Any, NamedTuple

from coursekit.guard.attempts import attempt, keeping_dice
from coursekit.guard.boundary import Runaway, call
from coursekit.reading.source import function_tree
from coursekit.trees import mapped
from coursekit.views.tracing.recorder import Full, Spy
from gamelib.game import AGENT, OPPONENT, Game, GameError, State, blame
from gamelib.games.tree import TreeGame


class Meaning(NamedTuple):
    """What a parameter starts as, when each side is to move."""

    agent: Any
    opponent: Any


Plan = dict[str, Meaning]

SIGN, FLAG = Meaning(AGENT, OPPONENT), Meaning(True, False)
LOW, HIGH = Meaning(-math.inf, -math.inf), Meaning(math.inf, math.inf)
COUNTS_UP, COUNTS_DOWN = Meaning(0, 0), Meaning(1000, 1000)
TABLE = Meaning(dict, dict)  # a new one for each search
_ROLES = ((SIGN, FLAG, Meaning("X", "O")), (COUNTS_UP, COUNTS_DOWN), (TABLE,))

# (who starts, the tree, its value for the agent)
_PROBES = (
    (AGENT, (4, 9, 2), 9),
    (OPPONENT, (4, 2, 9), 2),
    (AGENT, ((-9, -3), (-5, -4)), -5),
    (OPPONENT, (((8, 3), (1, 9)), ((6, 7), (4, 5))), 3),
)
_scales = count(10_001)  # no two probes share a state, so a table learns nothing from them


class Extras:
    """Calls `function`, whose parameters are those of `inner`, from a game and a state alone."""

    def __init__(self, function: Any, inner: Any, score_in: Callable[[Any], Any]) -> None:
        self.function, self.inner, self.score_in = function, inner, score_in
        self.signature = inspect.signature(inner)
        later = list(self.signature.parameters.values())[2:]
        self.extra = [p for p in later if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        self.needed = [p.name for p in self.extra if p.default is p.empty]
        self.named = {p.name: m for p in self.extra if (m := _usual_meaning(p))}
        self.stuck = False  # it ran away on a probe, and each further try would be slow
        try:
            self.signature.bind(None, None, **dict.fromkeys(self.needed))
        except TypeError:
            raise self._refusal() from None
        if {"game", "state", *_called_names(inner)} & set(self.needed):
            raise self._refusal()
        if self.needed and not self.plan:
            raise self._refusal()

    def run(self, game: Game, state: State, seconds: float | None = None) -> Any:
        mover = game.player(state)
        as_written = not self.extra or (mover == AGENT and not self.needed and not self.named)
        return self._run({} if as_written else self.plan, game, state, seconds)

    def _run(self, plan: Plan, game: Game, state: State, seconds: float | None = None) -> Any:
        side = game.player(state) != AGENT
        given: dict[str, Any] = {name: {} if m is TABLE else m[side] for name, m in plan.items()}
        in_order = []  # a decorator's wrapper may take no keywords
        for parameter in self.extra:
            if parameter.name not in given or parameter.kind == parameter.KEYWORD_ONLY:
                break
            in_order.append(given.pop(parameter.name))
        return call(partial(self.function, **given), game, state, *in_order, seconds=seconds)

    @cached_property
    @keeping_dice()
    def plan(self) -> Plan:
        """The first plan that gets every probe right, or else the likeliest one, if any is."""
        plans = self._for_needed()
        if not plans or (len(plans) == 1 and not self._may_be_turns()):
            return plans[0] if plans else {}
        marks = []
        for plan in plans:
            marks.append(self._marks(plan))
            if marks[-1] == len(_PROBES):
                return plan
        by_name = set(self.needed) <= set(self.named)
        if not by_name and max(marks) < len(_PROBES) / 2:
            return {}  # a guess could make a search look wrong in a way that it is not
        likeliest = plans[0] if by_name else plans[marks.index(max(marks))]
        seen = self._alternating(likeliest)
        turns = [{p.name: m} for p in self._may_be_turns() for m in (SIGN, FLAG)]
        for turn in [seen, *turns]:
            if turn and self._marks(likeliest | turn) == len(_PROBES):
                return likeliest | turn
        usual = {p.name: self.named.get(p.name) for p in self._may_be_turns() if p.default == 1}
        return likeliest | {name: m for name, m in usual.items() if m} | seen

    def _for_needed(self) -> list[Plan]:
        """Each way to fill in the parameters that have no default, the usual one first."""
        known = {name: self.named[name] for name in self.needed if name in self.named}
        window = {name: m for name, m in known.items() if m in (LOW, HIGH)}
        rest = [name for name in self.needed if name not in window]
        pairs = [{low: LOW, high: HIGH} for low, high in pairwise(rest)]
        windows = [window] if window else [*pairs, {}]
        plans = []
        for edges in windows:
            names = [name for name in rest if name not in edges]
            for roles in permutations(_ROLES, len(names)):
                plans += [edges | dict(zip(names, ms, strict=True)) for ms in product(*roles)]
        if any(all(plan[n] != known[n] for plan in plans) for n in known):
            plans += [plan | known for plan in plans or [known] if len(plan) == len(self.needed)]
        return sorted(plans, key=lambda plan: sum(plan[n] != m for n, m in known.items()))

    def _may_be_turns(self) -> list[inspect.Parameter]:
        return [
            p
            for p in self.extra
            if p.default is not p.empty
            and (
                p.name in self.named
                or type(p.default) in (bool, str)
                or (type(p.default) is int and abs(p.default) <= 1)
            )
        ]

    def _alternating(self, plan: Plan) -> Plan:
        """The parameters that the search itself swaps to and fro, move by move."""
        game = TreeGame([[[[next(_scales)]]]])
        spy = Spy(game, game.start_state(), 20)
        try:
            if not self.stuck:
                attempt(lambda: spy.run(partial(self._run, plan)))
        except Full:
            return {}
        found = {}
        for p in self._may_be_turns():
            values = [(visit.arguments or {}).get(p.name) for visit in spy.visits[:3]]
            simple = len(values) == 3 and all(type(v) in (bool, int, str) for v in values)
            if simple and values[0] == values[2] != values[1]:
                found[p.name] = Meaning(values[0], values[1])
        return found

    def _marks(self, plan: Plan) -> int:
        """How many probes it gets right, scored all for the agent or all for the mover."""
        for_agent = for_mover = 0
        for first, tree, value in _PROBES:
            if self.stuck:
                break
            scale = next(_scales)
            game = TreeGame(mapped(tree, partial(mul, scale)))
            outcome = attempt(partial(self._run, plan, game, (first, game.tree)))
            if outcome.problem:
                self.stuck = isinstance(outcome.problem.error, Runaway)
                break
            score = self.score_in(outcome.value)
            for_agent += score == value * scale
            for_mover += score == first * value * scale
        return max(for_agent, for_mover)

    def _refusal(self) -> GameError:
        names = list(self.signature.parameters)
        text = f"Your function takes `({', '.join(names)})`, but it is given `(game, state)`. "
        if len(names) < 2 or {"game", "state"} & {p.name for p in self.extra}:
            return blame(f"{text}Its `def` line must start with those two, in order.")
        others = " and ".join(f"`{name}`" for name in self.needed) or "the others"
        return blame(f"{text}Give {others} a default, with `=` in the `def` line.")


def _usual_meaning(parameter: inspect.Parameter) -> Meaning | None:
    name = parameter.name.lower()
    if name in ("turn", "player"):
        return SIGN
    if name.startswith(("maximi", "is_max")):
        return FLAG
    if parameter.default is not parameter.empty:
        return None
    if name.startswith(("minimi", "is_min")):
        return Meaning(False, True)
    return {"alpha": LOW, "beta": HIGH}.get(name)


def _called_names(function: Any) -> set[str]:
    """A parameter that is called, such as `evaluate`, is nothing that we could make up."""
    tree = function_tree(function.__code__) if inspect.isfunction(function) else None
    calls = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)] if tree else []
    return {name.id for name in calls if isinstance(name, ast.Name)}
