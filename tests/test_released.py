"""What was written for a release still works. tests/releases.py adds a release."""

import inspect
import json
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import nbformat
import pytest

from coursekit.tutor import records
from tests.lessons.slices import after_a_change
from tests.lessons.tools import CHECK, NOTEBOOKS, code, run
from tests.releases import FROZEN, parameters, verdicts

RELEASES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FROZEN.glob("*.json"))}
# The arguments that were dropped on purpose. CHANGELOG.md gives the way to upgrade from each.
DROPPED = {
    "gamelib.exercises.searches": ["wants_action"],
    "gamelib.exercises.bug_hunt": ["earlier"],
}
DROPPED["gamelib.exercises.Report"] = ["guess", "steps"]  # no doc showed these two


def each(part):
    pairs = [(release, name) for release, frozen in RELEASES.items() for name in frozen[part]]
    return pytest.mark.parametrize("release, name", pairs)


def calls(released):
    """Every split between position and keyword, with no optional argument, each one, and all."""
    named = [p for p in released if not p[1].startswith("VAR_")]
    optional = [name for name, _, is_optional in named if is_optional]
    by_position = [name for name, kind, _ in named if kind.startswith("POSITIONAL")]
    least = sum(kind == "POSITIONAL_ONLY" and name not in optional for name, kind, _ in named)
    for extra in ([], *([name] for name in optional), optional):
        keywords = [
            name
            for name, kind, is_optional in named
            if kind != "POSITIONAL_ONLY" and (name in extra or not is_optional)
        ]
        for count in range(least, len(by_position) + 1):
            positional = by_position[:count]
            yield positional, [name for name in keywords if name not in positional]
    required = [name for name, kind, _ in named if kind == "KEYWORD_ONLY" and name not in optional]
    if any(kind == "VAR_POSITIONAL" for _, kind, _ in released):
        yield [*by_position, *["*"] * 20], required
    if any(kind == "VAR_KEYWORD" for _, kind, _ in released):
        yield by_position, [*required, "any_other_keyword"]


def assert_still_binds(released, thing):
    """Each argument is its own name, so one that lands in another's place shows."""
    signature, names = inspect.signature(thing), {name for name, _, _ in released}
    for positional, keywords in calls(released):
        bound = signature.bind(*positional, **{name: name for name in keywords})
        for name, value in bound.arguments.items():
            assert not isinstance(value, str) or value == name or value not in names


def test_the_release_is_whole():
    first = RELEASES["eca67bb"]
    assert len(first["notebooks"]) == 46 and len(first["names"]) == 68
    for name, notebook in first["notebooks"].items():
        status = "passed" if name.startswith("solutions/") else "not yet"
        assert {verdict[1] for verdict in notebook["verdicts"]} == {status}


def statuses(cells):
    records.latest.clear()
    return {exercise: report.status for exercise, report in run(cells)["reports"].items()}


@pytest.fixture(scope="module")
def apart():
    """A process of their own, since a bot is handed in with the cells that have run in it."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield process


@each("notebooks")
def test_a_released_notebook_gives_the_same_verdicts(release, name, apart):
    """Today's cells are run by nbval and tests/lessons, so this runs only what differs."""
    notebook, today = RELEASES[release]["notebooks"][name], NOTEBOOKS / name
    cells = [RELEASES[release]["cells"][number] for number in notebook["cells"]]
    now = code(nbformat.read(today, 4)) if today.exists() else []
    status = "passed" if name.startswith("solutions/") else "not yet"
    found = {exercise: status for cell in now for exercise in CHECK.findall(cell)}
    if now != cells:
        found.update(apart.submit(statuses, after_a_change(now, cells)).result())
    assert [[each, found.get(each)] for each, _ in notebook["verdicts"]] == notebook["verdicts"]


def test_running_cells_gives_their_verdicts(tmp_path):
    cells = ["from gamelib import check", 'check("first_check", 9)', 'check("first_check", 3)']
    assert verdicts(cells, tmp_path) == [["first_check", "passed"], ["first_check", "mistake"]]


@each("names")
def test_a_released_name_can_be_called_as_before(release, name):
    module_name, _, public = name.rpartition(".")
    module, released = import_module(module_name), RELEASES[release]["names"][name]
    thing = getattr(module, public)
    assert public in getattr(module, "__all__", [public])
    if released is not None:
        assert_still_binds([p for p in released if p[0] not in DROPPED.get(name, ())], thing)


@pytest.mark.parametrize(
    "changed",
    [
        lambda rules, state=None, depth=1, *, seed=0: 0,
        lambda game, depth=1, state=None, *, seed=0: 0,
        lambda game, new=1, state=None, depth=1, *, seed=0: 0,
        lambda game, state=None, *, depth=1, seed=0: 0,
        lambda game, state, depth=1, *, seed=0: 0,
        lambda game, state=None, depth=1: 0,
        lambda game, /, state=None, depth=1, *, seed=0: 0,
    ],
)
def test_a_breaking_change_would_be_noticed(changed):
    released = parameters(lambda game, state=None, depth=1, *, seed=0: 0)
    assert_still_binds(released, lambda game, state=None, depth=1, seed=0, new=None: 0)
    with pytest.raises((TypeError, AssertionError)):
        assert_still_binds(released, changed)
