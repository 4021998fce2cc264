"""Reads moves off a game's pictures: which cells a move changes, and which to click for it.

A cell is its place in the grid, counted row by row from 0. An empty cell holds "".
"""

from itertools import product
from typing import Any

Rows = list[list[str]]

MOST_CELLS = 2_500
_EMPTY = ("", ".", "_", "·", "None")


def read_rows(picture: Any) -> Rows:
    """A picture as a rectangle of marks, or [] if it is not a list of rows that a page can hold."""
    if not isinstance(picture, list | tuple):
        return []
    if not all(isinstance(row, str | list | tuple) for row in picture):
        return []
    width = max(map(len, picture), default=0)
    if not 0 < width * len(picture) <= MOST_CELLS:
        return []
    rows = [[str(mark).strip() for mark in row] + [""] * (width - len(row)) for row in picture]
    return [["" if mark in _EMPTY else mark for mark in row] for row in rows]


def changes(before: Rows, after: Rows) -> list[int]:
    """The cells of `after` that differ from `before`."""
    return list(_differences(after, before))


def slide(before: Rows, after: Rows) -> list[int]:
    """[from, to] if one piece has moved, perhaps taking others. Otherwise []."""
    changed = _differences(before, after)
    left = [cell for cell, (_, new) in changed.items() if not new]
    arrived = [cell for cell, (_, new) in changed.items() if new]
    if len(arrived) == 1 and len(left) > 1:
        left = [cell for cell in left if changed[cell][0] == changed[arrived[0]][1]]
    return left + arrived if len(left) == len(arrived) == 1 else []


def clicks(rows: Rows, afters: list[Rows]) -> list[dict[str, Any]]:
    """For the move to each picture: the cells it `touches`, and the `paths` of clicks that make it.

    A move needs a `button` if it has no path, or if its path begins another move's too.
    """
    touched = [set(_differences(rows, after)) for after in afters]
    paths = [_paths(rows, after, touched) for after in afters]
    if any(cells and not own for cells, own in zip(touched, paths, strict=True)):
        paths = [[] for _ in afters]  # the picture does not work like a board, so do not guess
    begun = [path[:length] for own in paths for path in own for length in range(1, len(path) + 1)]
    return [
        {"touches": sorted(cells), "paths": own, "button": all(begun.count(p) > 1 for p in own)}
        for cells, own in zip(touched, paths, strict=True)
    ]


def ending_line(pictures: list[Rows]) -> list[int]:
    """The line that the last move made, if it is the game's first of that length, and 3 or more."""
    before, after = pictures[-2:]
    if len(changes(before, after)) != 1 and not slide(before, after):
        return []
    first = {mark for row in pictures[0] for mark in row}
    empty = first.pop() if len(first) == 1 else ""  # a game may draw its empty cells in any way
    runs, earlier = _runs(after, empty), [run for p in pictures[:-1] for run in _runs(p, empty)]
    longest_before = max(map(len, earlier), default=0)
    return sorted({cell for run in runs if len(run) > longest_before for cell in run})


def _paths(rows: Rows, after: Rows, all_touched: list[set[int]]) -> list[list[int]]:
    changed = _differences(rows, after)
    cells = set(changed)
    filled = [cell for cell, (old, _) in changed.items() if not old]
    emptied = [cell for cell, (_, new) in changed.items() if not new]
    counters = [old for old, new in changed.values() if old.isdigit() and new.isdigit()]
    if counters and (counters != ["0"] or len(cells) > 1):  # a lone 0 may be an empty square
        return []
    if len(cells) == 1:
        return [list(cells)]
    if moved := slide(rows, after):
        return [moved]
    if len(filled) == 1 and not emptied:  # a piece is placed, and turns others over
        return [filled]
    if len(emptied) == len(cells):  # a cell stands for the smallest bite that takes it
        own = cells.difference(*(other for other in all_touched if not cells <= other))
        if own:
            return [[cell] for cell in sorted(own)]
    return [sorted(cells), sorted(cells)[::-1]] if len(cells) == 2 else []


def _differences(rows: Rows, other: Rows) -> dict[int, tuple[str, str]]:
    """For each cell of `rows` that differs, its mark there and its mark in `other`."""
    found = {}
    for r, row in enumerate(rows):
        twin = other[r] if r < len(other) else []
        if twin != row:
            for c, (mark, theirs) in enumerate(zip(row, twin + [""] * len(row), strict=False)):
                if mark != theirs:
                    found[r * len(row) + c] = mark, theirs
    return found


def _runs(rows: Rows, empty: str) -> list[list[int]]:
    """Every straight line of three or more cells that hold the same mark, at its full length."""
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    runs = []
    for (r, c), (down, right) in product(marks, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        mark, run = marks[r, c], []
        if mark not in ("", empty, marks.get((r - down, c - right))):
            while marks.get((r, c)) == mark:
                run.append(r * len(rows[0]) + c)
                r, c = r + down, c + right
        if len(run) >= 3:
            runs.append(run)
    return runs
