"""find_defeat: the shortest game that beats a bot."""

from typing import Any

from gamelib import limits
from gamelib.game import (
    AGENT,
    OPPONENT,
    GameError,
    as_game,
    brief,
)
from gamelib.players.matches import shortest_defeat
from gamelib.players.ready import Player, check_player
from gamelib.solvers.entry import prepare, read_limit
from gamelib.watching.bots import SAMPLES, Bot, GuardedGame
from gamelib.widgets.replays import Replay

_SIDES = {
    "x": AGENT,
    "agent": AGENT,
    "1": AGENT,
    "o": OPPONENT,
    "opponent": OPPONENT,
    "-1": OPPONENT,
}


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
