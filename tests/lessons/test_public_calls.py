"""The course's files of checks are written with the calls that any author has."""

import ast
import re
import sys

import pytest

import gamelib
import gamelib.exercises
from tests.lessons.tools import NOTEBOOKS

FILES = sorted((NOTEBOOKS / "checks").glob("*.py"))
PUBLIC = {"gamelib": gamelib.__all__, "gamelib.exercises": gamelib.exercises.__all__}


def private_imports(source):
    """What it imports, anywhere, beyond the public names, the standard library and its siblings."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
            yield from (name for name in names if name.split(".")[0] not in sys.stdlib_module_names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            if node.level != 1 and module.split(".")[0] not in sys.stdlib_module_names:
                yield from (a.name for a in node.names if a.name not in PUBLIC.get(module, ()))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_of_checks_imports_nothing_private(path):
    assert not list(private_imports(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "source",
    [
        "from gamelib import limits",
        "from gamelib.wording import brief",
        "from gamelib.exercises import Judge",
        "from ..tutor import registry",
        "import numpy",
        "def judge():\n    import coursekit.progress",
    ],
)
def test_a_private_import_is_noticed(source):
    assert list(private_imports(source))


def test_every_name_for_authors_is_documented(root):
    page = (root / "docs" / "writing-exercises.md").read_text(encoding="utf-8")
    assert [
        name for name in PUBLIC["gamelib.exercises"] if not re.search(rf"`{name}\b", page)
    ] == []
