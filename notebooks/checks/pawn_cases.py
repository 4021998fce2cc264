"""What lessons 13 and 18 share: a new position of Hexapawn, to work out by hand."""

from gamelib import OPPONENT, Hexapawn, draw_state

from .kinds import asked
from .models import children, reachable


def fresh_pawns(chance):
    game = Hexapawn()
    states = reachable(game.start_state(), lambda state: children(game, state))
    state = chance.choice([s for s in states if game.player(s) == OPPONENT and not game.is_end(s)])
    why = "A pawn steps down to an empty square, or captures an X one step diagonally down."
    text = "O moves down. How many legal moves does O have?"
    return asked(text, draw_state(game, state), len(game.actions(state)), why)
