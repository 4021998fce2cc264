"""A matchbox player's boxes: each position, and the beads for each move there."""

from collections import Counter

from coursekit.display import Block, Shown, paragraph, small, words
from coursekit.views.pictures.sketch import spot_for
from coursekit.views.playing.matchboxes import Box, MatchboxPlayer
from coursekit.wording import action_name, some
from gamelib.game import Game, State

_BOXES, _MOVES, _DOTS = 40, 12, 5  # the most that are shown
_CARD = (
    "display:inline-block;vertical-align:top;margin:0 6px 6px 0;padding:5px 8px;"
    "border-radius:6px;font-size:14px;line-height:1.4"
)
_EDGE = {False: "1px solid #888", True: "3px solid #d9730d"}  # by whether the box has just changed
_PART = "display:inline-block;vertical-align:middle"
_SQUARE = "display:inline-block;min-width:20px;text-align:center;border:1px solid #888"


def draw_boxes(player: MatchboxPlayer) -> Shown:
    """The latest boxes first. Words and shapes say it all, in the theme's own colour."""
    if player.game is None or not player.boxes:
        text = "No matchboxes yet. It makes one for each new position where it has to move."
        return Block(paragraph(text), text)
    beads = sum(map(len, player.boxes.values()))
    heading = (
        f"{some(len(player.boxes), 'matchbox', 'matchboxes')} with {some(beads, 'bead')}, "
        f"after learning from {some(player.games_learnt, 'game')}."
    )
    if player.last_result:
        heading += f"\n{_news(player)}"
    key = "● is a bead. The box used last comes first."
    if len(player.boxes) > _BOXES:
        key += f" Only {_BOXES} are shown."
    cards = [
        _card(player.game, state, box, player.before.get(state, box))
        for state, box in list(player.boxes.items())[: -_BOXES - 1 : -1]
    ]
    markup = paragraph(heading) + small(key) + "".join(card.html() for card in cards)
    return Block(markup, "\n".join([heading, key, *map(str, cards)]))


def _news(player: MatchboxPlayer) -> str:
    verb = {"win": "won", "draw": "drew", "loss": "lost"}[player.last_result]
    changes = [_changes(player.boxes[state], box) for state, box in player.before.items()]
    added, taken = (sum(change[part] for change in changes) for part in (0, 1))
    news = [f"{some(n, 'bead')} {way}" for n, way in ((added, "added"), (taken, "taken")) if n]
    return f"It {verb} its last game: {' and '.join(news) or 'no bead added or taken'}."


def _changes(box: Box, before: Box) -> tuple[int, int]:
    """How many beads were added, and how many taken."""
    now, then = Counter(map(repr, box)), Counter(map(repr, before))
    return (now - then).total(), (then - now).total()


def _card(game: Game, state: State, box: Box, before: Box) -> Block:
    lines, markup, actions = [], "", list(game.actions(state))
    for action in actions[:_MOVES]:
        count = box.count(action)
        beads = f"● × {count:,}" if count > _DOTS else "●" * count or "none"
        line = f"{action_name(game, state, action)}: {beads}"
        if change := count - before.count(action):
            line += f" ({abs(change):,} just {'added' if change > 0 else 'taken'})"
        lines.append(line)
        markup += f'<div style="font-weight:{"bold" if change else "normal"}">{words(line)}</div>'
    if len(actions) > _MOVES:
        lines.append(f"and {some(len(actions) - _MOVES, 'more move')}")
        markup += f"<div>{lines[-1]}</div>"
    spot = spot_for(game, state)
    face, label = words(spot.text), spot.text.replace("\n", " ")
    if spot.board:
        label, face = "/".join(map("".join, spot.board)), ""
        for row in spot.board:
            marks = [words("\u00a0" if mark in ". " else mark) for mark in row]
            squares = "".join(f'<span style="{_SQUARE}">{mark}</span>' for mark in marks)
            face += f"<div>{squares}</div>"
    parts = f'<div style="{_PART};margin-right:8px">{face}</div><div style="{_PART}">{markup}</div>'
    style = f"{_CARD};border:{_EDGE[any(_changes(box, before))]}"
    return Block(f'<div style="{style}">{parts}</div>', f"{label}  {', '.join(lines)}")
