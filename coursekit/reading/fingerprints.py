"""A short mark for a learner's code, to tell whether it has been changed."""

import ast
import hashlib
from types import FunctionType
from typing import Any

from coursekit.reading.source import function_tree
from gamelib.origin import is_learners, is_ours
from gamelib.wording import brief


def fingerprint(code: Any) -> str:
    """A short mark for a function, class, game or list. Comments and spacing do not change it."""
    return "code:" + hashlib.sha256(_text(code).encode(errors="replace")).hexdigest()[:10]


def _text(code: Any, depth: int = 0) -> str:
    if isinstance(code, list | tuple) and depth < 4:
        return ", ".join(_text(item, depth + 1) for item in code[:50])
    if isinstance(code, FunctionType):
        tree = function_tree(code.__code__) if is_learners(code.__globals__) else None
        return " ".join(map(_words, ast.walk(tree))) if tree else code.__name__
    if isinstance(code, type) and depth < 4:
        parts = vars(code).items()
        return _text(
            [p for name, p in parts if isinstance(p, FunctionType) or name[0] != "_"], depth + 1
        )
    if hasattr(code, "succ") and not is_ours(code) and depth < 4:
        return _text(type(code), depth)
    return brief(code)


def _words(node: ast.AST) -> str:
    """A node in a form that is the same in every version of Python."""
    values = [getattr(node, name, "") for name in ("id", "attr", "arg", "name")]
    if isinstance(node, ast.Constant):
        values.append(repr(node.value))
    return f"{type(node).__name__}{values}{len(list(ast.iter_child_nodes(node)))}"
