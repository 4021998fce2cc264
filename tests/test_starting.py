"""start.py, the command line, Binder's recipe, and the built packages."""

import importlib.util
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from gamelib.classroom.serving import copy_lessons


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def test_copying_never_overwrites(tmp_path):
    folder = tmp_path / "mes leçons"
    assert copy_lessons(folder) == 14
    first, second, *_ = sorted(folder.iterdir())
    first.write_text("my work")
    second.unlink()
    assert copy_lessons(folder) == 1 and first.read_text() == "my work" and second.exists()


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["nonsense"],
        ["report", "nowhere"],
        ["report", "."],
        ["start", "file"],
        ["worksheet", "chess"],
        ["worksheet", "halving", "--copies", "0"],
        ["worksheet", "halving", "--out", "file"],
    ],
)
def test_errors_exit_non_zero_with_no_traceback(words, tmp_path):
    (tmp_path / "file").touch()
    result = run(sys.executable, "-m", "gamelib", *words, cwd=tmp_path)
    assert result.returncode and result.stderr and "Traceback" not in result.stderr


@pytest.fixture
def starter(root, tmp_path, monkeypatch):
    """start.py in a folder of its own, with the commands that it runs recorded, not run."""
    for name in ("start.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(root / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs, module.pip_result, module.launched = 0, 0, []

    def call(command, **_):
        module.VENV.mkdir(exist_ok=True)
        module.installs += "install" in command
        return module.pip_result if "install" in command else 0

    module.VENV.mkdir()
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr("os.execv", lambda _, command: module.launched.append(command[1:]))
    return module


def test_it_installs_again_only_when_needed(starter, tmp_path):
    starter.pip_result = 1
    with pytest.raises(SystemExit, match="no network"):
        starter.main([])
    starter.pip_result = 0
    starter.main([])
    starter.main(["--port", "9"])
    assert starter.installs == 2
    assert starter.launched[-1] == [
        "-m",
        "gamelib",
        "start",
        str(tmp_path / "my-lessons"),
        "--port",
        "9",
    ]
    (tmp_path / "requirements.txt").write_text("changed")
    starter.main(["elsewhere"])
    assert starter.installs == 3 and starter.launched[-1][-2:] == ["start", "elsewhere"]


def test_an_old_python_gets_a_plain_message(starter, monkeypatch):
    monkeypatch.setattr(starter, "NEEDED", (99, 0))
    with pytest.raises(SystemExit, match="3.11 or newer"):
        starter.main([])


def test_the_two_lists_of_requirements_agree(root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    listed = re.findall(r"^\w.*", (root / "requirements.txt").read_text(), re.M)
    assert listed == [*project["dependencies"], "nbval>=0.11,<0.12"]


def test_binders_recipe(root, tmp_path):
    shutil.copytree(root / "binder", tmp_path / "binder")
    shutil.copy(root / "requirements.txt", tmp_path)
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan", "."]
    result = run(sys.executable, "-m", "repo2docker", *options, cwd=tmp_path)
    recipe = result.stdout + result.stderr
    assert "python=3.12" in recipe and "graphviz" in recipe
    assert re.search(r'pip install .*-r "binder/requirements.txt"', recipe)
    # The whole repository must be there first, because the requirements install the course.
    assert recipe.index("src/ ${REPO_DIR}") < recipe.index('-r "binder/requirements.txt"')
    assert (root / "binder" / "requirements.txt").read_text().split() == [
        "-r",
        "../requirements.txt",
    ]
    assert "\n-e .\n" in (root / "requirements.txt").read_text()
