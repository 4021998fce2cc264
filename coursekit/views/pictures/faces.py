"""A face is a position as plain data, for board.js to draw. It comes from the game's `picture`."""

import re
from collections.abc import Sequence
from typing import Any

from coursekit.matches import Match
from coursekit.views.pictures.grids import Rows, changes, clicks, ending_line, read_rows, slide
from coursekit.views.pictures.trees import draw_tree
from coursekit.wording import action_name
from gamelib.game import AGENT, CHANCE, OPPONENT, Action, Game, State
from gamelib.games.connect_four import ConnectFour
from gamelib.games.halving import HalvingGame
from gamelib.games.hexapawn import Hexapawn
from gamelib.games.morris import ThreeMensMorris
from gamelib.games.nim import Nim
from gamelib.games.pig import Pig
from gamelib.games.tictactoe import MARK, TicTacToe
from gamelib.games.tree import TreeGame
from gamelib.inputs.adapter import hook, unwrapped

Face = dict[str, Any]

SIDES = [AGENT, OPPONENT]
MOST_CLICKABLE = 400  # moves; with more, working out their cells would keep someone waiting
_NUMBERED = (TicTacToe, Hexapawn, ThreeMensMorris)


def face(match: Match, ply: int, names: dict[int, str]) -> Face:
    """The position after `ply` moves, with the last move marked, and whose turn it is."""
    game, state = match.game, match.states[ply]
    rows, text = look(game, state)
    before = look(game, match.states[ply - 1])[0] if ply else rows
    found: Face = {"ply": ply, "rows": rows, "text": text, "look": "squares", "line": []}
    found |= {"last": changes(before, rows), "slide": slide(before, rows)}
    if not game.is_end(state):
        if game.player(state) is not CHANCE:
            found["turn"] = SIDES.index(game.player(state))
    elif match.winner:
        found["winner"] = SIDES.index(match.winner)
        if rows and ply:
            found["line"] = ending_line([look(game, each)[0] for each in match.states[: ply + 1]])
    return found | _touches(match, ply, names, found)


def moves(game: Game, state: State, actions: Sequence[Action]) -> list[dict[str, Any]]:
    """Each action's name, the cells that it changes, and the clicks that make it."""
    rows, text = look(game, state)
    found = [{"name": action_name(game, state, a), "paths": [], "button": True} for a in actions]
    if len(actions) > MOST_CLICKABLE:
        return found
    afters = [look(game, game.succ(state, action)) for action in actions]
    if type(unwrapped(game)) is HalvingGame:
        for move, action, (_, after) in zip(found, actions, afters, strict=True):
            move["name"] = f"{'Halve' if action == '/' else 'Subtract 1'} → {after}"
    for move, more in zip(found, clicks(rows, [after for after, _ in afters]), strict=True):
        move.update(more)
    return found


def look(game: Game, state: State) -> tuple[Rows, str]:
    """The position as a grid of marks, or else as text."""
    rules, picture = unwrapped(game), hook(game, "picture")
    if type(rules) is Nim and max(rules.heaps) <= 12 and len(rules.heaps) <= 8:
        return read_rows(["●" * size + "." * (max(rules.heaps) - size) for size in state[1]]), ""
    drawn = picture(state) if picture else f"State: {state!r}"
    if rows := read_rows(drawn):
        return rows, ""
    text = "\n".join(map(str, drawn)) if isinstance(drawn, list) else str(drawn)
    return [], text if len(text) <= 3_000 else f"{text[:3_000]}… (too long to show it all)"


def sides(game: Game, names: dict[int, str]) -> list[dict[str, str]]:
    """Who is who, the agent first."""
    return [{"name": names[side], "mark": mark_of(game, side)} for side in SIDES]


def mark_of(game: Game, side: int) -> str:
    """X or O, in a game where each side is known to keep to its own mark."""
    rules = unwrapped(game)
    if not isinstance(rules, (*_NUMBERED, ConnectFour)):
        return ""
    if type(rules) in (*_NUMBERED, ConnectFour):
        return MARK[side]
    state = game.start_state()  # a subclass may have changed the marks, so try its first moves
    for _ in SIDES:
        if game.is_end(state) or game.player(state) is CHANCE:
            return ""
        before = look(game, state)[0]
        children = [game.succ(state, action) for action in game.actions(state)]
        for child in children:
            after = look(game, child)[0]
            marks = [mark for row in after for mark in row]
            if {marks[cell] for cell in changes(before, after)} - {""} != {
                MARK[game.player(state)]
            }:
                return ""
        state = children[0]
    return MARK[side]


def _touches(match: Match, ply: int, names: dict[int, str], plain: Face) -> Face:
    """What the course's own games add. A subclass keeps only what its rules cannot make false."""
    game, state, rows = match.game, match.states[ply], plain["rows"]
    rules: Any = unwrapped(game)
    if isinstance(rules, _NUMBERED) and [len(row) for row in rows] == [3, 3, 3]:
        numbered = type(rules).picture in [kind.picture for kind in _NUMBERED]
        return {"numbered": numbered} | (
            {"look": "points"} if type(rules) is ThreeMensMorris else {}
        )
    if isinstance(rules, ConnectFour) and rows:
        return {"look": "columns", "columns": type(rules).succ is ConnectFour.succ}
    if type(rules) is Nim:
        rule = f"Whoever takes the last stone {'wins' if rules.last_wins else 'loses'}."
        if rows:
            return {"rule": rule, "look": "heaps", "heaps": True}
        return {"rule": rule, "text": f"Heaps: {plain['text']}"}
    if type(rules) is Pig:
        return _pig(match, ply, names, rules.goal)
    if type(rules) is TreeGame:
        return _rest_of_tree(game, state)
    touches: Face = {}
    if type(rules) is HalvingGame:
        touches["rule"] = f"Whoever moves to 0 {'wins' if rules.reach_zero_wins else 'loses'}."
    if re.fullmatch(r".{1,12}", plain["text"]) and hook(game, "picture"):
        touches["trail"] = [look(game, each)[1] for each in match.states[max(0, ply - 30) : ply]]
    return touches


def _pig(match: Match, ply: int, names: dict[int, str], goal: int) -> Face:
    _, turn, *banks, total = match.states[ply]
    bars = []
    for side, bank in zip(SIDES, banks, strict=True):
        at_risk = total if side == turn else 0
        label = f"{names[side]}: {bank} banked" + (f", and {at_risk} this turn" if at_risk else "")
        bars.append([label, bank / goal, at_risk / goal])
    rolled = ply > 0 and match.states[ply - 1][0] is CHANCE
    rule = f"First to {goal} wins. Hold to bank this turn's points. A 1 loses them."
    return {"rule": rule, "bars": bars, "die": match.actions[ply - 1] if rolled else 0}


def _rest_of_tree(game: Game, state: State) -> Face:
    picture: Any = draw_tree(game, state)
    found = re.search(r'src="([^"]+)"', picture.image()) if picture.svg else None
    return {"image": found[1], "text": picture.alt} if found else {"text": picture.text}
