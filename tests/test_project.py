"""The shape of the package, and the examples in the docs."""

import ast
import doctest
import inspect
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import gamelib

ROOT = Path(__file__).resolve().parents[1]
LAYERS = [
    "limits", "wording", "game", "progress", "guard", "errors", "display", "inputs", "course",
    "games", "solvers", "players", "tracing", "pictures", "widgets", "exercises", "lesson",
    "classroom",
]  # fmt: skip
SOURCES = [
    p for p in (ROOT / "gamelib").rglob("*.py") if p.parent != ROOT / "gamelib" or p.stem[0] != "_"
]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(path):
    """What a file imports as it loads. A result may import its view later, when it is shown."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in SOURCES:
        layer = LAYERS.index(path.relative_to(ROOT / "gamelib").parts[0].removesuffix(".py"))
        for top, *rest in (name.split(".") for name in imports(path)):
            if top == "gamelib":
                assert LAYERS.index(rest[0]) <= layer, (path, rest)
            elif layer <= LAYERS.index("tracing"):
                assert top in sys.stdlib_module_names, path


def test_the_architecture_page_lists_the_layers_in_order():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page.partition("| Part |")[2].partition("\n\n")[0]
    firsts = " ".join(row.split("|")[1] for row in table.splitlines()[1:])
    assert re.findall(r"`(\w+)(?:\.py|/)`", firsts) == LAYERS


def test_no_file_or_class_name_occurs_twice():
    names = [path.stem for path in SOURCES if path.stem != "__init__"]
    for path in SOURCES:
        names += re.findall(r"(?m)^class ([A-Z]\w+)", path.read_text(encoding="utf-8"))
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_what_a_learner_reads_is_short():
    package = ROOT / "gamelib"
    files = [package / "game.py", package / "solvers" / "textbook.py", *package.glob("games/*.py")]
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files) < 1_000


def test_the_reference_shows_keyword_only_arguments_as_such():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    shown = re.findall(r"\| `(\w+)\(([^`]*)\)`", page)
    for name, arguments in (pair for pair in shown if pair[0] in gamelib.__all__):
        real = inspect.signature(getattr(gamelib, name)).parameters
        before, star, after = re.sub(r"^\*(heaps|names|things)", "*", arguments).partition("*")
        for part, keyword_only in ((before, False), (after, True)):
            for word in re.findall(r"(?:^|, )(\w+)", part):
                assert (real[word].kind == real[word].KEYWORD_ONLY) == keyword_only, (name, word)
    assert len(shown) > 25


def test_importing_needs_only_the_standard_library():
    answer = "('My own', type('A', (g.Nim,), {})(2, 3))"
    code = f"import gamelib as g; print(+g.check('own_game', {answer}).passed)"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT).strip() == b"1"


def test_every_public_name_exists_and_is_in_the_reference():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in gamelib.__all__:
        assert getattr(gamelib, name) is not None and re.search(rf"`{name}\b", page), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {"__name__": "page"}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / target).exists(), target
