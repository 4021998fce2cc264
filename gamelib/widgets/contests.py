"""find_defeat and tournament: bots under test, with games that can be replayed."""

import copy
import random
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import TYPE_CHECKING, Any

from gamelib import limits
from gamelib.game import (
    AGENT,
    OPPONENT,
    GameError,
    TooBig,
    action_name,
    as_game,
    brief,
    game_name,
)
from gamelib.games.reading import whole_number
from gamelib.pictures.plots import plot_bars
from gamelib.pictures.shown import RED, Shown, panel, paragraph, small, table
from gamelib.pictures.trees import draw_state
from gamelib.players.matches import Match, play_out, shortest_defeat
from gamelib.players.ready import Player, RandomPlayer, check_player
from gamelib.solvers.entry import prepare, read_limit
from gamelib.watching.bots import SAMPLES, Bot, GuardedGame

if TYPE_CHECKING:
    from gamelib.widgets.stepping import Stepper

MOST_GAMES = 20_000
_SIDES = {
    "x": AGENT,
    "agent": AGENT,
    "1": AGENT,
    "o": OPPONENT,
    "opponent": OPPONENT,
    "-1": OPPONENT,
}


class Replay(Match, Shown):
    """A finished game. It displays as a strip of positions, and `.replay()` steps through it."""

    def __init__(self, match: Match, names: dict[int, str], heading: str = "") -> None:
        super().__init__(**vars(match))
        self.names, self.heading = names, heading

    def __str__(self) -> str:
        moves = ", ".join(map(str, self.actions)) or "none"
        return f"{self.heading} Moves: {moves}. {self.verdict()}".strip()

    __repr__ = __str__

    def verdict(self) -> str:
        if self.forfeit:
            return f"{self.names[-self.winner]} forfeits. {self.forfeit}"
        if not self.game.is_end(self.states[-1]):
            return f"It was stopped after {len(self):,} moves, and counts as a draw."
        return f"{self.names[self.winner]} wins." if self.winner else "It is a draw."

    def caption(self, ply: int) -> str:
        if ply == 0:
            return "The start."
        state, why = self.states[ply - 1], self.reasons[ply - 1]
        move = action_name(self.game, state, self.actions[ply - 1])
        return f"{self.names[self.game.player(state)]} plays {move}" + (f": {why}." if why else ".")

    def html(self) -> str:
        style = "display:inline-block;vertical-align:top;min-width:105px;margin-right:10px"
        strip = ""
        for ply in range(max(1, len(self) - 11), len(self) + 1):
            picture = draw_state(self.game, self.states[ply])
            inside = picture.image(shrink=1) + small(f"{ply}. {self.caption(ply)}")
            strip += f'<div style="{style};width:{picture.size()[0]}px">{inside}</div>'
        more = "These are the last 12 moves. Add .replay() to see them all." * (len(self) > 12)
        return paragraph(self.heading) + strip + paragraph(self.verdict()) + small(more)

    def replay(self) -> "Stepper":
        """Step through the game move by move."""
        from gamelib.widgets.stepping import Frame, Stepper  # this loads ipywidgets

        def frame(ply: int) -> Frame:
            ending = f" {self.verdict()}" * (ply == len(self))
            return self.caption(ply) + ending, draw_state(self.game, self.states[ply]).image(1), ""

        stepper = Stepper(len(self.states), frame)
        stepper.summary, stepper.still = str(self), frame(len(self))[1]
        return stepper


def find_defeat(
    game: Any, player: Player, side: Any = AGENT, *, limit: int | None = limits.CHALLENGED
) -> Replay | None:
    """The shortest game that beats a player on this side, or None if there is none.

    A crash, an endless loop or an illegal move counts as a defeat.
    """
    if str(side).strip().lower() not in _SIDES:
        raise GameError(f'The side must be AGENT (or "X") or OPPONENT (or "O"), not {brief(side)}.')
    side = _SIDES[str(side).strip().lower()]
    bot = Bot(check_player(player), as_game(game))
    rules, _ = prepare(GuardedGame(bot.game))
    match = shortest_defeat(rules, side, bot.options, read_limit(limit))
    caveat = f"This player is random inside, so its moves were only sampled, {SAMPLES} times each."
    if match is None:
        proof = "No defeat exists. Every reply was tried against every move this player can make."
        print(f"No defeat was found, but that is not a proof. {caveat}" if bot.sampled else proof)
        return None
    length = f"{len(match)} {'ply' if len(match) == 1 else 'plies'}"
    heading = f"The shortest defeat takes {length}."
    if bot.sampled:
        heading = f"The shortest defeat found takes {length}. {caveat}"
    if match.forfeit:
        heading = "Your player could not make a move."
    return Replay(match, {side: "Your player", -side: "The challenger"}, heading)


class Standings(Shown):
    """The result of a tournament: `points` and `records` by name, and every game in `games`."""

    def __init__(self, title: str, names: list[str], games: list[Replay]) -> None:
        self.title, self.games = title, games
        self.records = {name: Counter(wins=0, draws=0, losses=0) for name in names}
        for game in games:
            for side, name in game.names.items():
                self.records[name][("draws", "wins", "losses")[side * game.winner]] += 1
        points = {name: r["wins"] + r["draws"] / 2 for name, r in self.records.items()}
        self.points = dict(sorted(points.items(), key=lambda item: -item[1]))

    def __str__(self) -> str:
        return "\n".join([self.title, str(self._table()), *self._forfeits()])

    def html(self) -> str:
        forfeits = "".join(panel(RED, paragraph(line)) for line in self._forfeits())
        plot = plot_bars(self.points, "Points: 1 for a win, ½ for a draw")
        return paragraph(self.title) + self._table().html() + forfeits + plot.html()

    def _table(self) -> Shown:
        rows = [[name, *self.records[name].values(), f"{p:g}"] for name, p in self.points.items()]
        return table(["Player", "Wins", "Draws", "Losses", "Points"], rows)

    def _forfeits(self) -> list[str]:
        lost: dict[str, list[int]] = {}
        for index, game in enumerate(self.games):
            if game.forfeit:
                lost.setdefault(game.names[-game.winner], []).append(index)
        return [
            f"{name} forfeited {len(where)} of its games. The first is .games[{where[0]}]: "
            + self.games[where[0]].forfeit
            for name, where in lost.items()
        ]


def tournament(
    game: Any,
    players: Mapping[str, Player] | Iterable[Player],
    rounds: int = 5,
    *,
    seed: Any = 0,
) -> Standings:
    """Everyone plays everyone. In each round, each pair plays two games, one from each side.

    `players` is a dict from names to players, or a list of players.
    """
    from tqdm import tqdm

    game = as_game(game)
    bots = {name: Bot(_own_copy(player), game) for name, player in _named(players).items()}
    rounds = whole_number(rounds, "The number of rounds", "rounds=10", least=1)
    if (count := rounds * len(bots) * (len(bots) - 1)) > MOST_GAMES:
        raise TooBig(f"That is {count:,} games, and the limit is {MOST_GAMES:,}. Try fewer rounds.")
    rules, _ = prepare(GuardedGame(game))

    def one_game(agent: str, opponent: str) -> Replay:
        names = {AGENT: agent, OPPONENT: opponent}
        match = play_out(rules, lambda state: bots[names[rules.player(state)]].ask(state))
        return Replay(match, names, f"{agent} (the agent) against {opponent}.")

    fixtures = list(permutations(bots, 2)) * rounds
    shape = "Playing: {bar:20} {n_fmt} of {total_fmt} games"
    before = random.getstate()
    try:
        random.seed(str(seed))  # for every bot that uses the random module
        bar = tqdm(fixtures, file=sys.stdout, bar_format=shape, ncols=70, ascii=" #")
        games = [one_game(*pair) for pair in bar]
    finally:
        random.setstate(before)
    return Standings(f"{len(games)} games of {game_name(game)}.", list(bots), games)


def _named(players: Any) -> dict[str, Player]:
    pairs = []
    if isinstance(players, Mapping):
        pairs = [(str(name), player) for name, player in players.items()]
    elif isinstance(players, Iterable):
        pairs = [(getattr(player, "__name__", None) or repr(player), player) for player in players]
    if len(pairs) < 2:
        raise GameError(
            'A tournament needs two or more players, as in {"me": my_bot, "dice": dice}.'
        )
    named: dict[str, Player] = {}
    for place, (name, player) in enumerate(pairs, 1):
        name = (
            f"player {place}" if name.startswith("<") and not isinstance(players, Mapping) else name
        )
        named[f"{name} ({place})" if name in named else name] = check_player(player)
    return named


def _own_copy(player: Player) -> Player:
    """Leave a seeded player's dice untouched, so that running the cell again repeats the games."""
    if isinstance(player, RandomPlayer) and isinstance(player.dice, random.Random):
        player = copy.copy(player)
        player.dice = copy.copy(player.dice)
    return player
