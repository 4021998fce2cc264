"""What is on a deck, and what never is."""

import ast
import os
import re
from html import unescape

import nbformat
import pytest
from nbclient import NotebookClient

from coursekit.cli import main
from coursekit.course import course_folder, in_order
from coursekit.publish.authoring import solution_blocks
from coursekit.teacher import decks
from tests.lessons.tools import code, each_lesson, solution


def words(html):
    return unescape(re.sub("<.*?>", " ", html))


def path_of(lesson):
    return next(course_folder() / p for p in in_order().values() if p.name.startswith(f"{lesson}_"))


@pytest.fixture(scope="module")
def in_one_kernel(tmp_path_factory):
    """Stands in for `rerun`, which would start a kernel for each of the lessons."""
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=120)

    def rerun(notebook, *_):
        client.nb.cells = [nbformat.v4.new_code_cell("%reset -f"), *notebook.cells]
        for place, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, place)

    env = {**os.environ, "GAMELIB_PROGRESS": "off"}
    with client.setup_kernel(cwd=str(tmp_path_factory.mktemp("kernel")), env=env):
        yield rerun


@each_lesson
def test_a_deck_opens_and_ends_with_questions_and_answers_no_exercise(
    lesson, in_one_kernel, monkeypatch
):
    monkeypatch.setattr(decks, "rerun", in_one_kernel)
    _, slides = decks.deck(path_of(lesson))
    assert 3 <= len(slides) <= 10 and words(slides[0]).strip().endswith("?")
    assert "Exit question" in slides[-2] and slides[-1].startswith(slides[-2])
    assert ["answer" in re.findall(r'class="big (\w+)', s) for s in slides[-2:]] == [False, True]
    text = re.sub(r"\s", "", words(" ".join(slides)))
    for block in (block for source in code(solution(lesson)) for block in solution_blocks(source)):
        typed = re.fullmatch(r"\w+ = (.+)", block)
        answer = ast.unparse(ast.parse(typed[1])).replace("'", '"') if typed else block
        assert len(answer) < 6 or re.sub(r"\s", "", answer) not in text


def test_a_new_lesson_gets_its_prediction_and_pictures_but_not_its_exercises(tmp_path):
    text, run = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    cells = [
        text("# 99 · New <b>\n\n**Is 1 < 2?** More words."),
        run('from gamelib import *\ndisplay(draw_tree(HalvingGame(1)))\npredict("going_first")'),
        text("## Trees\n\n### Exercise 1: by hand"),
        run("draw_tree(HalvingGame(2))"),
        run('check("root_value", ...)'),
        run('if ready("root_value"):\n    display(draw_tree(HalvingGame(3)))'),
        run("draw_tree(HalvingGame(4))"),
        text("## Key points\n\n- See [this](glossary.md).\n\n## Stretch"),
        run("draw_tree(HalvingGame(5))"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "99_new.ipynb")
    _, slides = decks.deck(tmp_path / "99_new.ipynb")
    assert "New &lt;b&gt;" in slides[0] and "1 &lt; 2?" in slides[0] and "More" not in slides[0]
    assert re.findall("<h2>(.*?)</h2>", "".join(slides)) == ["Predict", "Trees", "Key points"]
    assert re.findall(r'alt="The tree of HalvingGame\((\d)', "".join(slides)) == ["1", "4"]
    assert "See this." in slides[-1]


@pytest.mark.parametrize("typed", ["99", "Z", "minimax", "6.5"])
def test_a_lesson_that_is_not_there_writes_nothing(typed, tmp_path, capsys):
    assert main(["slides", "6", typed, "--out", str(tmp_path / "out")]) == 1
    assert typed in capsys.readouterr().err and not (tmp_path / "out").exists()
