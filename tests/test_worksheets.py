"""Worksheets: every copy differs, and the keys are right."""

import base64
import random
import re

import pytest

from gamelib.classroom import worksheets
from gamelib.classroom.cli import main
from tests import oracle


def pages(html):
    return [page.split("</h1>")[1] for page in html.split("<section>")[1:]]


@pytest.mark.parametrize("topic", worksheets.TOPICS)
def test_copies_differ_carry_their_number_and_repeat_by_seed(topic, tmp_path):
    assert main(["worksheet", topic, "--seed", "3", "--copies", "4", "--out", str(tmp_path)]) == 0
    sheets, key = (
        (tmp_path / f"{topic}-seed3-{kind}.html").read_text("utf-8") for kind in ("sheets", "key")
    )
    assert len(set(pages(sheets))) == len(pages(key)) == 4 and "<u>" not in sheets
    assert re.findall(r"Copy (\d)", sheets) == re.findall(r"Copy (\d)", key) == list("1234")
    assert pages(worksheets.make(topic, 3, 1)[0])[0][:300] == pages(sheets)[0][:300]
    assert pages(worksheets.make(topic, 4, 1)[0]) != pages(worksheets.make(topic, 3, 1)[0])
    for data in re.findall('base64,([^"]+)', sheets + key):
        assert not re.search(r'"#[0-9a-f]{6}"', base64.b64decode(data).decode())


def test_the_halving_key():
    def lost(n):
        return n == 0 or (len(bin(n)) - len(bin(n).rstrip("0"))) % 2 == 1

    key = worksheets.make("halving", 1, 10)[1]
    assert re.findall("<b>([WL])</b>", key)[:42] == ["WL"[lost(n)] for n in range(42)]
    moves = re.findall(r"From (\d+), move to <b><u>(\d+)", key)
    assert len(moves) == 30 and all(lost(int(to)) for _, to in moves)


def test_the_tic_tac_toe_key():
    puzzles = re.findall(
        "<table>(.*?)</table>.*?<u>(.*?)</u>", worksheets.make("tictactoe", 1, 3)[1]
    )
    assert len(puzzles) == 27
    for index, (table, answer) in enumerate(puzzles):
        board = re.sub(r"\d", ".", re.sub("<.*?>", "", table))
        best = [
            a
            for a, c in oracle.children(board).items()
            if oracle.board_value(c) == oracle.board_value(board)
        ]
        squares = [int(square) for square in answer.split(", ")]
        assert squares == best if index % 9 >= 6 else set(squares) <= set(best)


def test_every_pruning_tree_has_a_cut():
    for seed in range(10):
        for task in worksheets.TOPICS["pruning"][2](random.Random(seed)):
            assert re.search(r"never read: <b><u>−?\d", task.key)
