"""find_defeat: the shortest game that beats a bot."""

from typing import Any

from coursekit.guard.attempts import safely
from coursekit.matches import shortest_defeat
from coursekit.views.playing.bots import SAMPLES, Bot, check_player, read_side
from coursekit.views.playing.replays import Replay
from gamelib import limits
from gamelib.game import AGENT, CHANCE
from gamelib.inputs.adapter import has_chance, prepare
from gamelib.inputs.typed import read_limit
from gamelib.players.builtin import Player


def find_defeat(
    game: Any,
    player: Player,
    side: Any = AGENT,
    *,
    limit: int | None = limits.CHALLENGED,
    seconds: float | None = None,
) -> Replay | None:
    """The shortest game that beats a player on this side, or None if there is none.

    A crash, an endless loop or an illegal move counts as a defeat. `seconds` is the time
    allowed for each move.
    """
    side = read_side(side)
    game, _ = safely(prepare, game)
    bot = Bot(check_player(player), game, seconds)
    match = safely(shortest_defeat, game, side, bot.options, read_limit(limit))
    caveat = f"This player is random inside, so its moves were only sampled, {SAMPLES} times each."
    if match is None:
        proof = "No defeat exists. Every reply was tried against every move this player can make."
        if safely(has_chance, game):
            proof += " So was every roll."
        print(f"No defeat was found, but that is not a proof. {caveat}" if bot.sampled else proof)
        return None
    length = f"{len(match)} {'ply' if len(match) == 1 else 'plies'}"
    heading = f"The shortest defeat takes {length}."
    if bot.sampled:
        heading = f"The shortest defeat found takes {length}. {caveat}"
    if any(game.player(state) is CHANCE for state in match.states[:-1]):
        heading += " The challenger chose the rolls, and even the best player can lose to bad luck."
    if match.forfeit:
        heading = "Your player could not make a move."
    return Replay(match, {side: "Your player", -side: "The challenger"}, heading)
