"""Lesson 17: its solver against a search forwards, its pictures, and its replies.

To redraw the maps in the solution, run `python -m tests.lessons.test_17`, and then build it.
"""

import base64
import random
import re
import zlib
from functools import cache
from itertools import product

import nbformat
import pytest

from coursekit.display import ORANGE
from coursekit.tutor.registry import find_exercise, load_checks
from coursekit.views.pictures.dot import FONT
from gamelib import AGENT, OPPONENT, check, check_game, find_defeat, solve
from tests.lessons.tools import (
    PATHS,
    checks,
    defined,
    judged,
    learners,
    prose,
    solution,
    stated,
    verdict_on,
)

PROGRESS_MAP = {"P": ["Q", "R"], "Q": ["P"], "R": ["S"], "S": ["T"], "T": []}


@pytest.fixture(scope="module")
def space():
    space = defined("17")
    space["morris_won"], space["morris_lost"] = space["work_backwards"](space["morris_map"])
    return space


def forwards(arrows):
    """The won and lost places, each with the least depth at which a search forwards proves it."""

    @cache
    def wins(place, moves):
        return moves > 0 and any(loses(choice, moves - 1) for choice in arrows[place])

    def loses(place, moves):
        return all(moves > 0 and wins(choice, moves - 1) for choice in arrows[place])

    depths = range(min(len(arrows), 14), -1, -1)
    return tuple({p: n for n in depths for p in arrows if test(p, n)} for test in (wins, loses))


def test_just_the_arrows_that_make_a_won_pass():
    judge, arrows = find_exercise("round_new_arrow").judge, checks("17").LITTLE_MAP
    for start, end in product(arrows, repeat=2):
        won, _ = forwards(arrows | {start: [*arrows[start], end]})
        for typed in ((start, end), f"{start}{end}".lower(), f"from {start} to {end}"):
            assert judge(typed).passed == ("A" in won and start != "A" and end != "H")


def drawing(arrows, labelled):
    """A map's DOT, and its description in words."""
    won, lost = forwards(arrows) if labelled else ({}, {})
    dot = "digraph { rankdir=LR; dpi=84; pad=0.15; nodesep=0.4; ranksep=0.6; "
    dot += f'node [fontname="{FONT}", fontsize=16, shape=circle, style=filled]; '
    words = []
    for place, choices in arrows.items():
        kind = "won" if place in won else "lost" if place in lost else ""
        note = [kind, f"wave {(won | lost)[place]}"] if kind else []
        fill = {"won": "#e6f4ea", "lost": "#ffe3e0", "": "#f2f2f2"}[kind]
        shape = ", shape=box, fontsize=14" if kind else ""
        label = "\\n".join([place, *note])
        dot += f'{place} [label="{label}", fillcolor="{fill}"{shape}]; '
        for choice in choices:
            loop = f' [color="{ORANGE}", penwidth=2.5]' if place in arrows[choice] else ""
            dot += f"{place} -> {choice}{loop}; "
            dot += f"{{rank=same; {place}; {choice}}} " if loop and "E" in (place, choice) else ""
        name = f"{place} ({', '.join(note)})" if note else place
        words.append(f"{name} to {' or '.join(choices)}" if choices else f"{name} has no moves")
    return dot + "}", f"A map: {'; '.join(words)}."


def drawings():
    load_checks()  # or `checks` would add these exercises as a teacher's own
    return {
        "little_map.png": drawing(checks("17").LITTLE_MAP, labelled=False),
        "progress_map.png": drawing(PROGRESS_MAP, labelled=True),
    }


def redraw():
    """Each picture keeps its DOT in a PNG comment, so that a stale one is noticed."""
    import pygraphviz

    notebook = solution("17")
    for name, (dot, words) in drawings().items():
        png = pygraphviz.AGraph(string=dot).draw(format="png", prog="dot")
        note = b"tEXtComment\0" + dot.encode()
        png = (
            png[:-12]
            + (len(note) - 4).to_bytes(4)
            + note
            + zlib.crc32(note).to_bytes(4)
            + png[-12:]
        )
        tag = f'<img src="attachment:{name}" alt="'
        for cell in notebook.cells:
            if tag in cell.source:
                cell.source = re.sub(f'{tag}[^"]*', tag + words, cell.source)
                cell.attachments = {name: {"image/png": base64.b64encode(png).decode()}}
    nbformat.write(notebook, PATHS["17"])


def test_the_pictures_show_the_maps_that_are_checked():
    for name, (dot, words) in drawings().items():
        cells = [cell for cell in learners("17").cells if f"attachment:{name}" in cell.source]
        assert cells
        for cell in cells:
            assert f'alt="{words}"' in cell.source
            assert dot.encode() in base64.b64decode(cell.attachments[name]["image/png"])


def test_the_answers_by_hand():
    arrows, path = checks("17").LITTLE_MAP, ["A"]
    while len(path) < 6:
        path.append(min(arrows[path[-1]]))
    won, lost = forwards(arrows)
    assert check("round_minimax_path", path).passed
    assert f"it visits {', '.join(path[1:5])}, and so on" in prose("17")
    assert check("round_lost_places", list(lost)).passed
    assert check("round_no_label", list(set(arrows) - {*won, *lost})).passed


def test_waves_count_the_moves_left_on_any_map(space):
    luck = random.Random(17)
    for _ in range(300):
        arrows = {place: luck.sample(range(9), luck.randrange(3)) for place in range(9)}
        won, lost = forwards(arrows)
        assert space["work_backwards"](arrows) == (won, lost) == checks("17")._backwards(arrows)
        assert space["label_all"](arrows) == (set(won), set(lost))


def test_morris_is_solved(space):
    game, arrows = space["morris"], space["morris_map"]
    won, lost = space["morris_won"], space["morris_lost"]
    assert (won, lost) == forwards(arrows)
    assert all(game.is_end(state) == (not choices) for state, choices in arrows.items())
    start = game.start_state()
    assert won[start] == solve(game).plies == stated("17", "wins for X in {} moves")
    after = {square: game.succ(start, square) for square in range(1, 10)}
    assert [s for s in after if after[s] in lost] == [stated("17", "the centre ({})")]
    assert [s for s in after if after[s] in won] == [2, 4, 6, 8]


def test_the_bots_hurry_delay_and_keep_the_draw(space):
    game, waves = space["morris"], space["morris_won"] | space["morris_lost"]
    for state in filter(space["morris_map"].get, space["morris_map"]):
        after = game.succ(state, space["perfect_bot"](game, state))
        assert waves.get(after) == (waves[state] - 1 if state in waves else None)
    assert space["morris_bot"](game, game.start_state()) == stated("17", "the centre ({})")
    assert find_defeat(game, space["morris_bot"], AGENT) is None
    assert find_defeat(game, space["morris_bot"], OPPONENT) is not None


def test_may_repeat_ends_the_complaint(space):
    game = space["MapGame"]()
    assert check_game(game).mistake == "repeats"
    game.may_repeat = True
    assert "Note" not in str(check_game(game))
    assert check_game(game).passed and solve(game) == ("R", 1, forwards(game.arrows)[0]["P"])


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("round_lost_places", '"D", ', "", "one more place is lost"),
        ("round_no_label", '"A", ', "", "one more place has no label"),
        ("round_is_lost", "in won", "not in won", "every one of `choices`"),
        ("round_label_all", "while changed", "if changed", "again and again"),
        ("round_label_all", "is_won(choices, lost)", "is_won(choices, won)", "won if one arrow"),
        ("round_label_all", "while changed", "for look in range(100)", "On a long map"),
        ("round_label_all", "return won, lost", "return won", "two sets"),
        ("round_work_backwards", "wave + 1", "wave", "1 higher"),
        ("round_quickest_win", "] < lost", "] > lost", "lowest wave"),
        ("round_best_defence", "] > won", "] < won", "highest wave"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("17", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("round_is_won", "def f(c, lost): return len(set(c) & set(lost)) > 0"),
        ("round_is_lost", "def f(c, won, lost): return all(p in won for p in c)"),
        ("round_quickest_win", "def f(c, lost): return min((lost.get(p, 99), p) for p in c)[1]"),
        ("round_best_defence", "def f(c, won): return max(c, key=lambda p: won.get(p, 99))"),
    ],
)
def test_other_styles_pass(name, source):
    assert verdict_on("17", name, source).passed


if __name__ == "__main__":
    redraw()
