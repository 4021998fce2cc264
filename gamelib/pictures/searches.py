"""watch: a recording that displays as the tree that the function searched."""

from functools import cached_property
from typing import Any

from gamelib import limits
from gamelib.game import State, brief, game_name
from gamelib.pictures.dot import TreePicture
from gamelib.pictures.shown import RED, Shown, notice, panel, paragraph, preformatted
from gamelib.pictures.sketch import Path, Spot, count_folded, unfold
from gamelib.solvers.size import count_nodes
from gamelib.watching.recorder import Node
from gamelib.watching.recording import Recording
from gamelib.watching.story import number


class Watched(Recording, Shown):
    """A recording with its picture."""

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.summary(), self.warning(), self._drawing.text]))

    def html(self) -> str:
        if self.problem and self.problem.kind == "not-started":
            return notice(str(self.problem)).html()
        warning = panel(RED, paragraph(self.warning())) if self.warning() else ""
        picture = self._drawing
        width = max(picture.size()[0], 400)
        inside = paragraph(self.summary()) + warning + picture.html() + preformatted(self.printed)
        return f'<div style="max-width:{width}px">{inside}</div>'

    def summary(self) -> str:
        counts = f"{self.name} visited {_some(self.visited, 'node')}"
        counts += f" and scored {_some(self.leaves, 'leaf', 'leaves')}."
        return counts if self.problem else f"{counts} It returned {brief(self.result)}."

    def warning(self) -> str:
        """Anything that the learner should know about this run."""
        notes = [str(self.problem)] if self.problem else []
        if not self.used_game and not (self.problem and self.problem.kind == "not-started"):
            notes.append(
                "It never asked the game it was given. Does it use a global game instead of its "
                "first argument, or answer from a table that is still full from an earlier run?"
            )
        return "\n".join(notes)

    def node_at(self, path: Path) -> Node | None:
        node: Node | None = self.root
        for action in path:
            node = node.children.get(repr(action)) if node else None
        return node

    def sketch(self, depth: int | None = None) -> Spot:
        """What it searched, and the top of what it skipped. A small tree is shown whole."""
        game, state = self.game, self.root.state
        size = count_nodes(game, state, {}, 100)
        small_tree = size is not None and size <= 45

        def opens(path: Path) -> bool:
            node = self.node_at(path)
            return bool(node and node.searched) or (small_tree and not self._in_table(path))

        if small_tree and depth is None:
            depth = 45
        return unfold(game, state, depth, opens)

    def picture(self, depth: int | None = None, wrong: Node | None = None) -> TreePicture:
        """The finished search, with one node marked as wrong if asked."""
        root = self.sketch(depth)
        count_folded(self.game, root)
        for spot in root.walk():
            node = self.node_at(spot.path)
            self.mark(spot, node)
            if node and node.searched and spot.folded:
                spot.folded = f"+{_entered_below(node):,} visited"
            elif node and node.from_table:
                spot.folded = ""
            if node and node is wrong:
                spot.look, spot.tag = "wrong", f"✗ {spot.tag}"
        alt = f"The tree of {game_name(self.game)}, as searched. {self.summary()}"
        return TreePicture(root, alt, self.key(root), tags=True)

    def mark(self, spot: Spot, node: Node | None) -> None:
        """Show on a spot what the search did there in the end."""
        if node is None or not (node.order or node.from_table):
            spot.look = "waiting" if self.problem else "skipped"
            return
        spot.tag = "table" if node.from_table else f"#{node.order}"
        spot.look = "from table" if node.from_table else "plain"
        if node.score is not None:
            flip = self.game.player(node.state) if self.for_mover else 1
            spot.value = ("", "≥", "≤")[node.bound * flip] + number(node.score)
        elif node.finished:
            spot.value = brief(node.returned)[:8]

    def key(self, root: Spot) -> str:
        """A key to just the marks that the picture has."""
        spots = list(root.walk())
        whose = "for the player to move" if self.for_mover else "it returned"
        parts = [f"#: order of visits. Bold: the score {whose}."]
        if any(spot.value[:1] in ("≥", "≤") for spot in spots):
            parts.append("≤ or ≥: only a bound.")
        if any(spot.look == "skipped" for spot in spots):
            parts.append("Grey and dashed: skipped.")
        if any(spot.look == "from table" for spot in spots):
            parts.append("Dotted: answered from its table.")
        if any(spot.folded for spot in spots):
            parts.append("A + counts what is folded away.")
        return " ".join(parts)

    @cached_property
    def _drawing(self) -> TreePicture:
        """A display needs both the text and the HTML, so lay the tree out only once."""
        return self.picture()

    def _in_table(self, path: Path) -> bool:
        node = self.node_at(path)
        return bool(node and node.from_table)


def watch(
    function: Any, game: Any, state: State = None, *, limit: int | None = limits.WATCHED
) -> Watched:
    """Run any search function on a game, and record the tree that it searches."""
    return Watched(function, game, state, limit)


def _entered_below(node: Node) -> int:
    nodes = [node]
    for each in nodes:
        nodes += [child for child in each.children.values() if child.order]
    return len(nodes) - 1


def _some(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
