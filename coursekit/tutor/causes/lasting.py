"""Finds what a learner's function keeps from one call to the next."""

import ast
from collections.abc import Iterator

from coursekit.errors.scene import names_in
from coursekit.reading.source import IN_PLACE
from coursekit.tutor.causes.edits import (
    Finding,
    Suspect,
    calls_in,
    changed,
)


def kept_between_calls(suspect: Suspect) -> Iterator[Finding]:
    """Each variable that the function changes and that outlives it. The edit starts it afresh."""
    function, tree = suspect.function, suspect.tree
    defaults = dict(zip(suspect.inputs[::-1], (function.__defaults__ or ())[::-1], strict=False))
    declared = [word for node in suspect.nodes if type(node) is ast.Global for word in node.names]
    changes: dict[str, ast.AST] = {}
    for node in reversed(suspect.nodes):
        match node:
            case ast.Name(word, ast.Store()) if word in declared:
                changes[word] = node
            case ast.Subscript(ast.Name(word), ctx=ast.Store()):
                changes[word] = node
            case ast.Call(ast.Attribute(ast.Name(word), method)) if method in IN_PLACE:
                changes[word] = node
    for word, node in changes.items():
        is_outside = word in declared or word not in suspect.variables
        value = function.__globals__.get(word) if is_outside else defaults.get(word)
        if type(value) not in (list, set, dict, int, float, str) or _starts_afresh(word, tree):
            continue
        kind = "kept"
        if not is_outside:
            kind, node = "kept-default", tree
        elif tree.name in calls_in(tree):
            kind = "kept-table" if type(value) in (dict, set) else "kept-below"
        values = {"name": word, "empty": repr(type(value)())}
        empty = ast.parse("{name} = {empty}".format_map(values)).body[0]
        lines = [line for line in tree.body if not isinstance(line, ast.Global)]
        yield Finding(kind, node, {tree: changed(tree, body=[empty, *lines])}, values)


def _starts_afresh(word: str, function: ast.FunctionDef) -> bool:
    """Whether the first line to use a name sets it or empties it."""
    match next(line for line in function.body if word in names_in(line)):
        case ast.Assign([ast.Name()], value):
            return word not in names_in(value)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(), "clear"))):
            return True
    return False
