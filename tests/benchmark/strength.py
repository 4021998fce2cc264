"""How well the Connect Four players and the solver do."""

import random
import time

from coursekit.views.playing.opponents import levels
from gamelib import ConnectFour, TooBig, limits, random_player, search, solve, tournament


def plain_depth_4(game, state):
    """Any of the moves that are best at depth 4, with no evaluation function."""
    mover = game.player(state)
    scores = {
        a: mover * search(game, game.succ(state, a), depth=3).value for a in game.actions(state)
    }
    return random.choice([action for action in scores if scores[action] == max(scores.values())])


def top_level():
    game = ConnectFour()
    for rival, rounds in ((random_player(), 50), (plain_depth_4, 15)):
        print(tournament(game, {"strongest": levels(game)["strongest"], "rival": rival}, rounds))


def openings():
    """solve refuses these unseen. With one more position allowed, it really tries them."""
    for moves in ("", *"1234567"):
        try:
            found = solve(ConnectFour(moves), limit=limits.POSITIONS + 1)
        except TooBig as refusal:
            print(f"ConnectFour({moves!r}): {str(refusal).partition('. ')[0]}", flush=True)
        else:
            raise AssertionError(f"solve can finish {moves!r}, so it must not refuse it: {found}")


def scored_positions(path, first):
    """Each line is the columns played and Pascal Pons' score for the player to move."""
    lines = path.read_text().splitlines()[:first]
    right = refused = 0
    started = time.process_time()
    for line in lines:
        moves, score = line.split()
        game = ConnectFour(moves)
        try:
            _, value, plies = solve(game)
        except TooBig:
            refused += 1
            continue
        size = 22 - (len(moves) + plies + 1) // 2 if plies else 0
        right += int(score) == (size if game.player(game.start_state()) * value > 0 else -size)
    each = 1000 * (time.process_time() - started) / len(lines)
    wrong = len(lines) - right - refused
    print(
        f"{path.name}: {right} right, {wrong} wrong, {refused} too big, {each:.1f} ms each",
        flush=True,
    )
