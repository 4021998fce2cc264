"""Input as people type it gives the clean game, or a GameError, and nothing else."""

import itertools
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelib import ConnectFour, GameError, HalvingGame, Nim, TicTacToe, TreeGame, draw_tree, solve
from tests import oracle
from tests.oracle import INF


def spellings(board):
    rows = [board[:3], board[3:6], board[6:]]
    numbered = "".join(str(s) if mark == "." else mark for s, mark in enumerate(board, 1))
    numbers = [{"X": 1, "O": -1, ".": 0}[mark] for mark in board]
    yield from (board, board.lower(), numbered, " ".join(numbered), "\ufeff" + board + "\r\n")
    for empty in "._-":
        marked = [row.replace(".", empty) for row in rows]
        for gap in ("\n", "\r\n", "/", " / ", " ", "\u00a0", "|", ",", ", ", "\n\n", ",\n"):
            yield gap.join(marked)
        for gap in (" ", ",", ", ", "\t", "\n"):
            yield gap.join("".join(marked))
        yield "\n" + "".join(f"    {' '.join(row)}\n" for row in marked) + "    "
        yield "\n-----\n".join(" ".join(row) for row in marked)
        yield marked
    for empty in ". _-":
        cells = [row.replace(".", empty) for row in rows]
        yield "\n".join("|".join(row) for row in cells)
        yield "\n-+-+-\n".join("|".join(row) for row in cells)
        yield "\n-----\n".join("|".join(row) for row in cells)
        yield "\n---|---|---\n".join(f" {' | '.join(row)} " for row in cells)
        yield "\n---------\n".join(" | ".join(row).rstrip() for row in cells)
        yield "+---+---+---+\n" + "".join(
            f"| {' | '.join(row)} |\n+---+---+---+\n" for row in cells
        )
        yield "┌─┬─┬─┐\n" + "\n├─┼─┼─┤\n".join(f"│{'│'.join(row)}│" for row in cells) + "\n└─┴─┴─┘"
    spaced = [row.replace(".", " ") for row in rows]
    yield from (
        "\n".join(spaced),
        "\n" + "".join(f"    {row}\n" for row in spaced) + "    ",
        spaced,
    )
    yield ",".join(mark.strip(".") for mark in board)
    yield "\n".join(",".join(mark.strip(".") for mark in row) for row in rows)
    for empty in ("", " ", None, "."):
        cells = [empty if mark == "." else mark for mark in board]
        yield from (cells, tuple(cells), [cells[:3], cells[3:6], cells[6:]], str(cells))
    yield [s if mark == "." else mark for s, mark in enumerate(board, 1)]
    yield from (numbers, np.array(numbers), np.array(numbers, dtype=float).reshape(3, 3))
    yield from (np.array(list(board)).reshape(3, 3), list(np.array(numbers)), str(numbers))


def test_each_spelling_reads_back_whichever_squares_are_empty():
    for board in {board.replace("O", "X"): board for board in sorted(oracle.boards())}.values():
        for spelling in spellings(board):
            try:
                assert TicTacToe(spelling).board == board, repr(spelling)
            except GameError as error:
                pytest.fail(f"{spelling!r}: {error}")


def test_exactly_the_reachable_boards_are_accepted():
    accepted = set()
    for marks in itertools.product("XO.", repeat=9):
        with suppress(GameError):
            accepted.add(TicTacToe("".join(marks)).board)
    assert accepted == set(oracle.boards())


SAME = [
    (
        ConnectFour,
        [
            "4453",
            4453,
            "4 4 5 3",
            "4,4,5,3",
            [4, 4, 5, 3],
            " 4453\r\n",
            "[4, 4, 5, 3]",
            np.array([4, 4, 5, 3]),
            list("4453"),
            "4-4-5-3",
            "４４５３",
        ],
    ),
    (HalvingGame, [50, "50", " 50 ", 50.0, np.int64(50), "50.0", "\u00a050\n", "+50"]),
    (HalvingGame, [10**18, 1e18, "1,000,000,000,000,000,000"]),
    (Nim, [[3, 4, 5], (3, 4, 5), "3 4 5", "3,4,5", ["3", 4.0, np.int8(5)], np.array([3, 4, 5])]),
    (
        TreeGame,
        [
            [[-1, 2.5], [INF, -INF]],
            ((-1, 2.5), (INF, -INF)),
            "[[−1, 2.5], [∞, −∞]]",
            "\n  [[-1,\u00a02.5],\r\n   [math.inf, -inf],]\n",
            "[[-1, 2.5], [float('inf'), -Infinity]]",
            {"a": {"x": -1, "y": "2.5"}, "b": [INF, -INF]},
            "{“a”: [-1, 2.5], b: (inf, -inf)}",
            np.array([[-1, 2.5], [INF, -INF]]),
        ],
    ),
]


@pytest.mark.parametrize(("kind", "forms"), SAME)
def test_forms_that_mean_the_same(kind, forms):
    for form in forms:
        assert kind(form).start_state() == kind(forms[0]).start_state(), form


def test_names_label_the_edges_and_switches_read_words():
    assert "left: END" in str(draw_tree(TreeGame({"left": 1, "right": 2})))
    assert Nim(3, 4, 5).heaps == (3, 4, 5)
    assert not HalvingGame(3, "False").reach_zero_wins


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (TicTacToe, "X0.......", "digit 0"),
        (TicTacToe, ["X", 0, "O", *"......"], "digit 0"),
        (TicTacToe, "XO.", "9 squares"),
        (TicTacToe, "XO .X.. ...", "row 1"),
        (TicTacToe, "X O X O X", "not clear"),
        (TicTacToe, "O........", "X moves first"),
        (TicTacToe, "XXXOOO...", "two winners"),
        (TicTacToe, "XXXOO.O..", "after X had won"),
        (TicTacToe, "XO.Q.....", "not a mark"),
        (TicTacToe, "5........", "not a mark"),
        (TicTacToe, [1, 2, 0, 0, 0, 0, 0, 0, 0], "digit 0"),
        (ConnectFour, "403", "start at 1"),
        (ConnectFour, "1111111", "full"),
        (ConnectFour, "44556677", "over"),
        (ConnectFour, "-4", "column numbers"),
        (TreeGame, [1, []], "Branch 2 is empty"),
        (TreeGame, [1, float("nan")], "NaN"),
        (TreeGame, "[1, 2", "brackets"),
        (TreeGame, "[1 2]", "commas"),
        (TreeGame, "[1 -2]", "commas"),
        (TreeGame, "{a: 1, a: 2}", "same name"),
        (TreeGame, "[print(1)]", "cannot be read"),
        (TreeGame, [1, "cat"], "must be a number"),
        (TreeGame, {1, 2}, "must be a number"),
        (HalvingGame, -1, "negative"),
        (HalvingGame, "−1", "negative"),
        (HalvingGame, 2.5, "whole"),
        (HalvingGame, True, "whole"),
        (HalvingGame, "10²", "whole"),
        (HalvingGame, "1.000", "thousands"),
        (HalvingGame, 1e100, "exact"),
        (Nim, [], "at least one"),
        (Nim, "1,000", "one heap or several"),
        (Nim, [3, -1], "negative"),
    ],
)
def test_refusals_name_the_cause_and_show_an_example(kind, typed, cause):
    with pytest.raises(GameError, match=cause) as refusal:
        kind(typed)
    assert f"{kind.__name__}(" in str(refusal.value) or "name" in cause


TEXT = st.text() | st.text("XOxo._- |/,\n0123456789[](){}:'−+e∞", max_size=30)
ANYTHING = st.recursive(
    TEXT | st.none() | st.booleans() | st.floats() | st.integers() | st.binary(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=9) | st.dictionaries(st.text(max_size=2), inner, max_size=3)
    ),
    max_leaves=12,
)


@settings(max_examples=400)
@given(TEXT | ANYTHING)
def test_anything_gives_a_game_or_a_game_error(typed):
    for kind in (TicTacToe, ConnectFour, TreeGame, HalvingGame, Nim):
        with suppress(GameError):
            game = kind(typed)
            assert game.player(game.start_state()) in (1, -1)


@pytest.mark.parametrize("board", ["XX_OO____", "xx.oo....", "XX.OO...", 123])
def test_a_typed_state_is_not_trusted(board):
    with pytest.raises(GameError, match="not a state of this game"):
        solve(TicTacToe(), (1, board))


def test_a_comma_in_a_big_score_is_not_read_as_two_scores():
    for text in ("[1,000, 2]", "[2, 1,500]", "[[1,000],[2]]", "[-12,345,678, 1]"):
        with pytest.raises(GameError, match="one score or several"):
            TreeGame(text)
    assert TreeGame("[[1,200], [3,400]]").tree == ((1, 200), (3, 400))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\t"])
def test_a_board_from_a_spreadsheet_keeps_its_empty_cells(end):
    assert TicTacToe(end.join(["X\t\tO", "\tX\t", "\t\tO"]) + "\n").board == "X.O.X...O"
    assert TicTacToe(end.join(["\t\t", "\tX\t", "\t\t"])).board == "....X...."
