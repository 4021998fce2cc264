"""Puts a blank in place of each marked answer, and makes sure that the result is Python."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import groupby

from coursekit.publish.markers import MarkedAnswer, MarkerError, find_blocks, indent_of, lines_of

_PROMPT = "# Write your code here."
_PYTHON_CELL_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun)\b.*")
_Function = ast.FunctionDef | ast.AsyncFunctionDef
_SAY_WHAT = "Say what learners should get with a line that starts # Learners see:"


def blank_text(source: str) -> str:
    """A cell that is not Python, without its answers."""
    blocks = find_blocks(source)
    blanks = [[text for _, text in b.given] or ["Write your answer here."] for b in blocks]
    return "\n".join(line for _, line in _replace(source, blocks, blanks))


def blank_code(source: str) -> str:
    """A code cell without its answers."""
    if source.lstrip().startswith("%%") and not _PYTHON_CELL_MAGIC.match(source):
        return blank_text(source)
    blocks, lines = find_blocks(source), lines_of(source)
    blanks = [
        _given(block, lines) if block.given else _chosen(source, index, block)
        for index, block in enumerate(blocks)
    ]
    numbered = _replace(source, blocks, blanks)
    blanked = "\n".join(line for _, line in numbered)
    try:
        _parse(_as_python(blanked))
    except SyntaxError as error:
        number, line = numbered[min(error.lineno or 1, len(numbered)) - 1]
        problem = f"the learner's copy would not be Python at {line.strip()!r}: {error.msg}."
        if blocks:
            problem += f" {_SAY_WHAT}"
        raise MarkerError(number, problem) from None
    return blanked


def _replace(
    source: str, blocks: list[MarkedAnswer], blanks: list[list[str]]
) -> list[tuple[int, str]]:
    """The new lines, each with the number of the line that it came from."""
    lines = list(enumerate(lines_of(source), 1))
    for block, blank in reversed(list(zip(blocks, blanks, strict=True))):
        lines[block.begin - 1 : block.end] = [(block.begin, line) for line in blank]
    return lines


def _as_python(source: str) -> str:
    """The cell with IPython's magics turned into calls."""
    from IPython.core.inputtransformer2 import TransformerManager

    source = _PYTHON_CELL_MAGIC.sub(r"\1", "\n".join(lines_of(source)))
    python = str(TransformerManager().transform_cell(source))
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")  # IPython drops them
    return "\n" * blank_lines + python


def _parse(python: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # such as for `...[0]`
        # Only compiling finds a `return` outside a function.
        compile(python, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        return ast.parse(python)


def _code(block: MarkedAnswer) -> list[str]:
    return [line for line in block.answer if line.strip() and not line.lstrip().startswith("#")]


def _given(block: MarkedAnswer, lines: list[str]) -> list[str]:
    """The author's own blank. It lines up with the marker, unless that is out in the margin."""
    margin = indent_of(lines[block.begin - 1])
    if all(len(indent_of(line)) > len(margin) for line in _code(block)):
        return [(indent + text).rstrip() for indent, text in block.given]
    return [(margin + text).rstrip() for _, text in block.given]


def _chosen(source: str, index: int, block: MarkedAnswer) -> list[str]:
    """A blank that suits the statements in this block."""
    python = _as_python(source)
    try:
        tree = _parse(python)
    except SyntaxError as error:
        raise MarkerError(error.lineno or 1, f"this is not Python: {error.msg}.") from None
    code, lines = _code(block), lines_of(python)
    place = find_blocks(python)[index]  # a magic may have changed the numbering
    statements = list(_statements(tree, place))
    if not code:
        return [indent_of(lines[place.begin - 1]) + _PROMPT]
    if not statements:  # the block is inside brackets
        return [indent_of(code[0]) + ("...," if code[-1].rstrip().endswith(",") else "...")]
    runs_on = (statements[-1].end_lineno or 0) > place.end
    if runs_on or re.match(r"\s*(else|except|finally)\b", code[0]):
        raise MarkerError(block.begin, f"this answer is only part of a statement. {_SAY_WHAT}")
    is_long = "\n" in "\n".join(block.answer).strip()
    return [
        indent + line
        for indent, group in groupby(statements, lambda s: indent_of(lines[s.lineno - 1]))
        for line in _blank(list(group), is_long)
    ]


def _statements(node: ast.AST, block: MarkedAnswer) -> Iterator[ast.stmt]:
    """The outermost statements that start in the block."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and block.begin < child.lineno < block.end:
            yield child
        else:
            yield from _statements(child, block)


def _blank(statements: list[ast.stmt], is_long: bool) -> list[str]:
    """`return ...` if the answer returns. Otherwise it keeps each name, for later code to use."""
    nodes = [node for statement in statements for node in _in_scope(statement)]
    if any(isinstance(node, ast.Return) for node in nodes):
        return [_PROMPT, "return ..."] if is_long else ["return ..."]
    stubs: dict[str, list[str]] = {}
    for node in nodes:
        if isinstance(node, _Function):
            stubs[node.name] = [_heading(node), f"    {_PROMPT}", "    return ..."]
        elif isinstance(node, ast.ClassDef):
            stubs[node.name] = [f"class {node.name}:", f"    {_PROMPT}", "    ..."]
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                stubs |= {name: [f"{name} = ..."] for name in _names(target)}
    lines = [line for stub in stubs.values() for line in stub]
    if not lines:
        return [_PROMPT, "..."]
    simple = ast.Assign | ast.AugAssign | ast.AnnAssign | _Function | ast.ClassDef
    return lines if all(isinstance(s, simple) for s in statements) else [_PROMPT, *lines]


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _Function | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            yield from _in_scope(child)


def _names(target: ast.expr) -> Iterator[str]:
    """What an assignment sets. In `table[key]`, the key is part of the answer, so not that."""
    match target:
        case ast.Name() | ast.Attribute(value=ast.Name(id="self")):
            yield ast.unparse(target)
        case ast.Starred(value=inner):
            yield from _names(inner)
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            for part in parts:
                yield from _names(part)


def _heading(function: _Function) -> str:
    """The `def` line, less its defaults and annotations."""
    arguments = function.args
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments.defaults = [ast.Constant(...) for _ in arguments.defaults]
    arguments.kw_defaults = [value and ast.Constant(...) for value in arguments.kw_defaults]
    keyword = "def" if isinstance(function, ast.FunctionDef) else "async def"
    return f"{keyword} {function.name}({ast.unparse(arguments)}):"
