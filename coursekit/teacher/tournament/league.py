"""Plays the event: a league, and then a knockout. The bots are somewhere else, behind a `Seat`."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from coursekit.matches import Match
from coursekit.teacher.tournament.contestant import Message
from coursekit.teacher.tournament.house import HOUSE
from coursekit.teacher.tournament.packing import Program
from coursekit.views.playing.replays import Replay
from coursekit.views.playing.tournaments import Standings
from gamelib.game import AGENT, OPPONENT
from gamelib.games.connect_four import ConnectFour

MOST_BYTES = 300_000_000  # for each
TWO_LEGS = 16  # up to this many bots, each pair plays from both sides
KNOCKOUT = 16
FIRST_SEED = "first"  # of the one move that shows whether a bot can play at all
STUCK = "It got stuck inside one step, such as a huge sum or a wait that never ends."
ENDED = "It made its own Python stop."


class Ejected(Exception):
    """A bot's Python has ended, or must be ended. It forfeits all its remaining games."""


class Seat(Protocol):
    async def ask(self, request: Message) -> Message: ...
    def close(self) -> None: ...


@dataclass
class Tie:
    """Two games of the knockout. With one name and no games, it is a bye."""

    names: list[str]
    games: list[Replay]
    points: list[float]
    winner: str


@dataclass
class Event:
    """All the results. `absent` says why each bot that is not in the league could not play."""

    league: Standings
    knockout: list[list[Tie]] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)


async def hold(
    entries: dict[str, Program | str], seat: Callable[[], Seat], seed: int, cores: int
) -> Event:
    """Play it all. An entry is a program, or the reason why there is none."""
    from tqdm import tqdm

    programs = {name: entry for name, entry in entries.items() if isinstance(entry, Program)}
    absent = {name: entry for name, entry in entries.items() if isinstance(entry, str)}
    for name, function in HOUSE.items():
        programs[name] = Program(
            function, [f"from coursekit.teacher.tournament.house import {function}"]
        )
    shape = "{desc}: {bar:20} {n_fmt} of {total_fmt}"
    style: dict[str, Any] = {"file": sys.stdout, "bar_format": shape, "ncols": 70, "ascii": " #"}
    referee = _Referee(programs, seat, seed, cores)
    try:
        with tqdm(desc="Starting the bots", total=len(programs), **style) as referee.bar:
            faults = await asyncio.gather(*map(referee.admit, programs))
        absent |= {name: fault for name, fault in zip(programs, faults, strict=True) if fault}
        names = [name for name in programs if name not in absent]
        days = list(rounds(names))
        learners = len(set(names) - set(HOUSE))
        places = min(KNOCKOUT, learners if learners > 1 else len(names))
        count = sum(map(len, days)) + 2 * (places - 1)
        with tqdm(desc="Games", total=count, **style) as referee.bar:
            games = await asyncio.gather(*(referee.play(*pair) for day in days for pair in day))
            league = Standings(f"{len(games)} games of Connect Four.", names, games)
            seeds = [name for name in ranked(league) if name not in HOUSE or learners < 2]
            return Event(league, await referee.knockout(seeds[:places]), absent)
    finally:
        for each in referee.seats.values():
            each.close()


def rounds(names: list[str]) -> Iterator[list[tuple[str, str]]]:
    """Everyone meets everyone, and goes first in half of their games, to within one."""
    count = len(names)
    for day in range(count):
        pairs = [(a, b) for a in range(count) if a < (b := (day - a) % count)]
        games = [(names[a], names[b]) if (a + b) % 2 else (names[b], names[a]) for a, b in pairs]
        yield games
        if count <= TWO_LEGS:
            yield [(second, first) for first, second in games]


def ranked(league: Standings) -> list[str]:
    """By points, then by the points of the bots that each has beaten, and then by name."""
    beaten = dict.fromkeys(league.points, 0.0)
    for game in league.games:
        if game.winner:
            beaten[game.names[game.winner]] += league.points[game.names[-game.winner]]
    return sorted(beaten, key=lambda name: (-league.points[name], -beaten[name], name.casefold()))


class _Referee:
    """Keeps the real board. A bot only ever sees a list of columns, and gives one back."""

    def __init__(
        self, programs: dict[str, Program], seat: Callable[[], Seat], seed: int, cores: int
    ):
        self.programs, self.new_seat, self.seed = programs, seat, seed
        self.seats: dict[str, Seat] = {}
        self.ejected: dict[str, str] = {}
        self.last_game: dict[str, asyncio.Event] = {}
        self.cores = asyncio.Semaphore(cores)
        self.bar: Any = None

    async def admit(self, name: str) -> str:
        """Why a bot cannot make even the first move of a game, or ""."""
        async with self.cores:
            self.seats[name] = self.new_seat()
            start = {"program": asdict(self.programs[name]), "seed": FIRST_SEED, "moves": []}
            reply = await self._ask(name, start)
        self.bar.update()
        return str(reply.get("forfeit", ""))

    async def play(self, first: str, second: str, stage: str = "league") -> Replay:
        """One game. Each bot plays its games one at a time, in the order that they were asked."""
        earlier = [self.last_game[name] for name in (first, second) if name in self.last_game]
        over = self.last_game[first] = self.last_game[second] = asyncio.Event()
        for each in earlier:
            await each.wait()
        game, names = ConnectFour(), {AGENT: first, OPPONENT: second}
        match = Match(game, [game.start_state()])
        async with self.cores:
            while not match.forfeit and not game.is_end(state := match.states[-1]):
                name = names[game.player(state)]
                request: Message = {"moves": match.actions}
                if len(match) < 2:
                    request["program"] = asdict(self.programs[name])
                    request["seed"] = f"{self.seed} {stage} {first} {second} {len(match)}"
                reply = await self._ask(name, request)
                if reply.get("move") in game.actions(state):
                    match.play(int(reply["move"]))
                else:
                    match.forfeit = str(reply.get("forfeit") or "It gave no move.")[:1000]
        over.set()
        self.bar.update()
        return Replay(match, names, f"{first} (X) against {second} (O).")

    async def knockout(self, seeds: list[str]) -> list[list[Tie]]:
        """The best meet last. Where the numbers are uneven, the best get a bye."""
        order = [0]
        while len(order) < len(seeds):
            order = [each for place in order for each in (place, 2 * len(order) - 1 - place)]
        left = [seeds[place] if place < len(seeds) else None for place in order]
        stages = []
        while len(left) > 1:
            pairs = [filter(None, left[at : at + 2]) for at in range(0, len(left), 2)]
            ties = (self._tie(sorted(pair, key=seeds.index)) for pair in pairs)
            stages.append(await asyncio.gather(*ties))
            left = [tie.winner for tie in stages[-1]]
        return stages

    async def _tie(self, names: list[str]) -> Tie:
        """If it ends level, the first name goes through, as it was higher in the league."""
        if len(names) == 1:
            return Tie(names, [], [], names[0])
        games = [await self.play(a, b, "knockout") for a, b in (names, names[::-1])]
        points = Standings("", names, games).points
        return Tie(names, games, [points[n] for n in names], max(names, key=points.__getitem__))

    async def _ask(self, name: str, request: Message) -> Message:
        if name in self.ejected:
            return {"forfeit": f"It was stopped in an earlier game. {self.ejected[name]}"}
        try:
            return await self.seats[name].ask(request)
        except Ejected as why:
            self.seats[name].close()
            self.ejected[name] = str(why)
            return {"forfeit": str(why)}
