"""Lines that are in the wrong block, each as the edit that would move it."""

import ast
from collections.abc import Iterator
from typing import Any

from coursekit.tutor.repairs.edits import Edit, Swaps, blocks_of, changed

_BLOCKS = {ast.For: "for", ast.While: "while", ast.If: "if"}


def misplaced_lines(function: ast.FunctionDef) -> Iterator[Edit]:
    """Each line at the edge of a block, moved out of it or into it."""
    for parent in ast.walk(function):
        for body in blocks_of(parent):
            for place, block in enumerate(body):
                if type(block) in _BLOCKS and not _is_elif(block):
                    yield from _else_of_a_loop(block)
                    yield from _moved_out(block)
                    yield from _moved_in(block, body[:place], body[place + 1 :])


def _else_of_a_loop(block: Any) -> Iterator[Edit]:
    last = block.body[-1]
    if block.orelse and not isinstance(block, ast.If) and isinstance(last, ast.If):
        words = (
            f"The `else` above this lines up with the {_named(block)}, so it waits until the loop "
            f"is over. Move it and its lines right, until it lines up with the {_named(last)}."
        )
        body = [*block.body[:-1], changed(last, orelse=last.orelse + block.orelse)]
        swaps: Swaps = {block: changed(block, body=body, orelse=[])}
        yield Edit(block.orelse[0], swaps, words, "an else is not indented enough")


def _moved_out(block: Any) -> Iterator[Edit]:
    inner, lined_up = block, f"Move it left, until it lines up with the {_named(block)}."
    while type(inner) in _BLOCKS:
        field = "orelse" if inner.orelse else "body"
        lines = getattr(inner, field)
        for count in range(1, len(lines) + (field == "orelse")):
            moved = lines[-count:]
            shorter = changed(inner, **{field: lines[:-count]})
            swaps = {inner: shorter, block: [shorter if inner is block else block, *moved]}
            is_whole_else = len(moved) == len(lines)
            if isinstance(moved[0], ast.Return) and not isinstance(block, ast.If):
                way = lined_up
                if is_whole_else:
                    way = f"Take out the `else`, and line this up with the {_named(block)}."
                words = f"A `return` ends the whole function, so the loop is cut short. {way}"
                yield Edit(moved[0], swaps, words, "it returns inside the loop", "early-return")
            elif not is_whole_else:  # which is indented as it was meant to be
                words = f"This should come after the {_named(block)}, not inside it. {lined_up}"
                yield Edit(moved[0], swaps, words + _others(moved), "a line is indented too far")
        inner = lines[-1]
    if not isinstance(block, ast.If):
        for line in _settings(block.body):
            words = (
                f"This is inside the {_named(block)}, so it runs again each time round. It should "
                "run only once: move it above that loop."
            )
            swaps = {block: [line, changed(block, body=[s for s in block.body if s is not line])]}
            yield Edit(line, swaps, words, "a line is inside the loop by mistake")


def _moved_in(block: Any, before: list[ast.stmt], after: list[ast.stmt]) -> Iterator[Edit]:
    inner = block
    while type(inner) in _BLOCKS:
        field = "orelse" if inner.orelse else "body"
        lines = getattr(inner, field)
        if isinstance(lines[-1], ast.Return | ast.Break | ast.Continue):
            break  # a line moved in here would never run
        for count in range(1, min(len(after), 3) + 1) if not _is_elif(lines[-1]) else ():
            moved = after[:count]
            swaps = {inner: changed(inner, **{field: [*lines, *map(changed, moved)]})}
            words = (
                f"This belongs inside the {_named(inner)}. Move it right, until it lines up with "
                f"line {lines[-1].lineno}.{_others(moved)}"
            )
            swaps |= {line: [] for line in moved}
            yield Edit(moved[0], swaps, words, "a line is not indented enough")
        inner = lines[-1]
    if not isinstance(block, ast.If):
        for line in _settings(before):
            words = (
                "This runs only once, but it is needed afresh each time round. "
                f"Move it to the top of the inside of the {_named(block)}."
            )
            swaps = {block: changed(block, body=[changed(line), *block.body])}
            yield Edit(line, swaps, words, "a line is outside the loop by mistake")


def _settings(lines: list[ast.stmt]) -> list[ast.Assign]:
    return [line for line in lines if isinstance(line, ast.Assign)]


def _is_elif(block: ast.stmt) -> bool:
    """In the tree, an `elif` is an `if` inside an `else`, with its test further along the line."""
    return isinstance(block, ast.If) and block.test.col_offset - block.col_offset >= len("elif ")


def _named(block: ast.stmt) -> str:
    word = "elif" if _is_elif(block) else _BLOCKS[type(block)]
    return f"`{word}` on line {block.lineno}"


def _others(moved: list[ast.stmt]) -> str:
    first, last = moved[0].lineno, moved[-1].end_lineno
    return "" if first == last else f" Move lines {first} to {last} together."
