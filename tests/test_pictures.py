"""Trees and plots: what they show, their fallbacks, and that text stays text."""

import re
import shutil
import sys
from html import escape
from xml.etree import ElementTree

import pytest

from gamelib import (
    ConnectFour,
    HalvingGame,
    TicTacToe,
    TreeGame,
    check,
    draw_mcts,
    draw_tree,
    minimax,
    play,
    plot_bars,
    random_player,
    step,
    tournament,
    watch,
)
from tests.oracle import Endless, TakeAway

BOXES = TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
AWKWARD = [
    "<b>x</b>",
    "a & b &amp;",
    "\"q\" 'r'",
    "\\N \\G \\n \\",
    "{a|b} -> ];",
    "😀 日本語 مرحبا",
    "$x$",
]


def texts(svg):
    return ["".join(node.itertext()) for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_values_the_best_line_and_pruning():
    picture = draw_tree(BOXES, values=True)
    assert [spot.path for spot in picture.spots if spot.look == "best"] == [(), (1,), (1, 1)]
    assert [spot.value for spot in picture.spots if len(spot.path) == 1] == ["3", "2", "2"]
    assert {"shape=house", "shape=invhouse", "shape=box"} == set(
        re.findall(r"shape=\w+", picture.source)
    )
    assert draw_tree(BOXES, prune=True).svg.count("stroke-dasharray") == 4  # two edges, two leaves


def test_what_is_folded_is_counted():
    spots = draw_tree(TicTacToe()).spots
    assert len(spots) + sum(int(s.folded.replace(",", "") or 0) for s in spots) == 549_946


@pytest.mark.parametrize(
    "game", [TicTacToe(), ConnectFour(), HalvingGame(5000), Endless()], ids=type
)
def test_a_huge_tree_fits_a_laptop(game):
    picture = draw_tree(game)
    assert 0 < picture.size()[0] * 0.8 < 1_000 and any(spot.folded for spot in picture.spots)
    assert len(draw_tree(game, depth=1000).spots) <= 150


def test_the_graph_draws_each_state_once():
    assert draw_tree(HalvingGame(5), merge=True).source.count(" id=n") == 9


def test_the_monte_carlo_tree_shows_visits_that_add_up():
    root = draw_mcts(ConnectFour(), simulations=300, seed=1).spots[0]
    assert sum(int(child.tag.split()[0]) for child in root.children) == 300


def test_without_pygraphviz_a_system_dot_or_text_is_used(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert (draw_tree(BOXES).svg is not None) == bool(shutil.which("dot"))
    monkeypatch.setenv("PATH", "")
    page = draw_tree(BOXES).html()
    assert "END = 14" in page and "install Graphviz" in page


def test_pictures_need_no_dot_program_and_have_alt_text(monkeypatch, capfd):
    monkeypatch.setenv("PATH", "")
    for thing in (draw_tree(BOXES), watch(minimax, BOXES), plot_bars({"wins": 2})):
        assert re.search('<img alt="[^"]{15,}"', thing._repr_mimebundle_()["text/html"])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(text):
    class Named(TakeAway):
        def picture(self, state):
            return f"{text}\nsecond line"

        def action_name(self, state, action):
            return text

    shown = [line.strip() for line in texts(draw_tree(Named(1)).svg)]
    assert shown.count(text) == 3 and shown.count("second line") == 2
    assert text in texts(plot_bars({text: 1}, "title").svg)

    def crash(*_):
        raise ValueError(text)

    pages = [
        check("minimax", crash).html(),
        watch(crash, BOXES).html(),
        play(BOXES, crash, first="machine").status.value,
        tournament(BOXES, {text: crash, "dice": random_player()}, 1).html(),
        step(minimax, Named(1)).frame(1)[1],
    ]
    for page in pages:
        assert escape(text) in re.sub("</?span>", "", page) and "<b>x" not in page
