"""Lines that are in the wrong block, each with the edit that would move it."""

import ast
from collections.abc import Iterator
from typing import Any

from coursekit.tutor.causes.edits import Finding, Suspect, Swaps, blocks_of, changed

_BLOCKS = {ast.For: "for", ast.While: "while", ast.If: "if"}


def misplaced_lines(suspect: Suspect) -> Iterator[Finding]:
    """Each line at the edge of a block, moved out of it or into it."""
    for parent in suspect.nodes:
        for body in blocks_of(parent):
            for place, block in enumerate(body):
                if type(block) in _BLOCKS and not _is_elif(block):
                    yield from _moved_out(block)
                    yield from _moved_in(block, body[place + 1 :])


def _moved_out(block: Any) -> Iterator[Finding]:
    inner = block
    while type(inner) in _BLOCKS:
        field = "orelse" if inner.orelse else "body"
        lines = getattr(inner, field)
        for count in range(1, len(lines) + (field == "orelse")):
            moved = lines[-count:]
            shorter = changed(inner, **{field: lines[:-count]})
            swaps = {inner: shorter, block: [shorter if inner is block else block, *moved]}
            is_whole_else = len(moved) == len(lines)
            if isinstance(moved[0], ast.Return) and not isinstance(block, ast.If):
                yield _moving("else-returns" if is_whole_else else "returns", moved, block, swaps)
            elif not is_whole_else:  # which is indented as it was meant to be
                yield _moving("too-far-in", moved, block, swaps)
        inner = lines[-1]
    settings = [line for line in block.body if isinstance(line, ast.Assign)]
    for line in settings if not isinstance(block, ast.If) else ():
        swaps = {block: [line, changed(block, body=[s for s in block.body if s is not line])]}
        yield _moving("in-loop", [line], block, swaps)


def _moved_in(block: Any, after: list[ast.stmt]) -> Iterator[Finding]:
    inner = block
    while type(inner) in _BLOCKS:
        field = "orelse" if inner.orelse else "body"
        lines = getattr(inner, field)
        if isinstance(lines[-1], ast.Return | ast.Break | ast.Continue):
            break  # a line moved in here would never run
        for count in range(1, min(len(after), 3) + 1) if not _is_elif(lines[-1]) else ():
            moved = after[:count]
            swaps = {inner: changed(inner, **{field: [*lines, *map(changed, moved)]})}
            swaps |= {line: [] for line in moved}
            yield _moving("not-in", moved, inner, swaps, line=lines[-1].lineno)
        inner = lines[-1]


def _moving(kind: str, moved: list[ast.stmt], block: Any, swaps: Swaps, line: int = 0) -> Finding:
    word = "elif" if _is_elif(block) else _BLOCKS[type(block)]
    last = moved[-1].end_lineno if moved[-1].end_lineno != moved[0].lineno else None
    needed = [] if kind == "else-returns" else moved  # a last `return None` can go, or can move
    values = {"block": word, "start": block.lineno, "line": line, "last": last, "moved": needed}
    return Finding(kind, moved[0], swaps, values)


def _is_elif(block: ast.stmt) -> bool:
    """In the tree, an `elif` is an `if` inside an `else`, with its test further along the line."""
    return isinstance(block, ast.If) and block.test.col_offset - block.col_offset >= len("elif ")
