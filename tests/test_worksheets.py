"""Worksheets: every copy differs, and the keys are right."""

import base64
import math
import re
from html import unescape

import pytest

from coursekit.cli import main
from coursekit.teacher import worksheets
from gamelib import AGENT, TreeGame
from tests import oracle


def pages(html):
    return [page.split("</h1>")[1] for page in html.split("<section>")[1:]]


@pytest.mark.parametrize("topic", worksheets.TOPICS)
def test_copies_differ_carry_their_number_and_repeat_by_seed(topic, tmp_path):
    assert main(["worksheet", topic, "--seed", "3", "--copies", "4", "--out", str(tmp_path)]) == 0
    sheets, key = (
        (tmp_path / f"{topic}-seed3-{kind}.html").read_text("utf-8") for kind in ("sheets", "key")
    )
    sides = 2 if topic == "test" else 1
    assert len(set(pages(sheets))) == len(pages(key)) == 4 * sides and "<u>" not in sheets
    assert (
        re.findall(r"Copy (\d)", sheets) == re.findall(r"Copy (\d)", key) == sorted("1234" * sides)
    )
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


def test_a_different_key_is_never_overwritten(tmp_path, capsys):
    def make(copies):
        assert main(["worksheet", "halving", "--copies", copies, "--out", str(tmp_path)]) == 0
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    first = make("2")
    assert make("2") == first and "It is kept" not in capsys.readouterr().out
    both = make("3")
    assert "this set is halving-seed1-2" in capsys.readouterr().out
    assert len(both) == 4 and first.items() < both.items() and make("3") == both


# The oracles below read only what is printed on the learner's sheet.


def questions(topic, copies):
    """For each copy, each question as the sheet and as the key has it."""
    sheets, key = (re.findall("(?s)<li>(.*?)</li>", h) for h in worksheets.make(topic, 5, copies))
    pairs, each = list(zip(sheets, key, strict=True)), len(key) // copies
    return [pairs[i : i + each] for i in range(0, len(pairs), each)]


def answers(key):
    return [unescape(text).replace("−", "-") for text in re.findall("<u>(.*?)</u>", key)]


def drawn_tree(question):
    """The picture's tree, left to right: a leaf is a number, and a node is (letter, children)."""
    svg = unescape(base64.b64decode(re.search('base64,([^"]+)', question)[1]).decode())
    nodes = dict(re.findall(r'(?s)<g id="(n\d+)" class="node">(.*?)</g>', svg))
    edges = re.findall(r"<title>(n\d+)[^<]*?->(n\d+)", svg)

    def read(name):
        words = "".join(re.findall("<text.*?>(.*?)</text>", nodes[name])).strip()
        below = [child for parent, child in edges if parent == name]
        below.sort(key=lambda child: float(re.search(r'points="([-\d.]+)', nodes[child])[1]))
        return (words, list(map(read, below))) if below else int(words.replace("−", "-"))

    return read("n0")


def from_lists(tree):
    return ("", list(map(from_lists, tree))) if isinstance(tree, list) else tree


def walk(tree, pick=max):
    """Each node or leaf with its value, children first."""
    if isinstance(tree, int):
        return [(tree, tree)]
    below = [walk(child, min if pick is max else max) for child in tree[1]]
    return [*sum(below, []), (tree, pick(part[-1][1] for part in below))]


def leaves(tree):
    return [node for node, _ in walk(tree) if isinstance(node, int)]


def cuts(tree, pick=max, alpha=-math.inf, beta=math.inf):
    """Each cut in turn, as (letter, alpha, beta, leaves skipped), from the true values."""
    other = min if pick is max else max
    for place, child in enumerate([] if isinstance(tree, int) else tree[1], 1):
        yield from cuts(child, other, alpha, beta)
        value = walk(child, other)[-1][1]
        alpha, beta = (max(alpha, value), beta) if pick is max else (alpha, min(beta, value))
        if alpha >= beta:
            if tree[1][place:]:
                yield tree[0], alpha, beta, leaves(("", tree[1][place:]))
            return


def unread(tree):
    return [leaf for cut in cuts(tree) for leaf in cut[3]]


def listed(things):
    return ", ".join(map(str, things))


def test_pruning_keys_are_right_and_every_copy_takes_the_same_work():
    for copy in questions("pruning", 8):
        trees = [drawn_tree(question) for question, _ in copy]
        for tree, (_, key) in zip(trees, copy, strict=True):
            assert answers(key) == [str(walk(tree)[-1][1]), listed(unread(tree))]
        work = [(len(leaves(t)), len(unread(t)), len(list(cuts(t)))) for t in trees]
        assert work == [(9, 3, 2), (8, 3, 2), (16, 5, 3)]


@pytest.fixture(scope="module")
def papers():
    return questions("test", 25)


def test_every_paper_has_the_same_marks(papers):
    for paper in papers:
        for side in (0, 1):
            marks = [sum(map(int, re.findall(r'"marks">\[(\d)', pair[side]))) for pair in paper]
            assert marks == [6, 6, 7, 5, 3, 3] and f"out of {sum(marks)}" in worksheets.exam.RULES


def test_the_terms(papers):
    pairs = [
        {"other's loss": "zero-sum", "see everything": "perfect information"},
        {"carry on a game": "state", "A move that": "action"},
        {"top node": "root", "node where the game is over": "leaf"},
        {"score when the game is over": "utility", "both sides play their best": "value"},
        {"agent can already be sure": "alpha", "hold the agent to": "beta"},
        {"without calling itself": "base case", "function calling itself": "recursion"},
    ]
    for (question, key), *_ in papers:
        meanings = re.findall("_ (.*?)</p>", unescape(question))
        found = [
            (index, word)
            for meaning in meanings
            for index, pair in enumerate(pairs)
            for clue, word in pair.items()
            if clue in meaning
        ]
        assert answers(key) == [word for _, word in found]
        assert sorted(index for index, _ in found) == list(range(6))


def test_the_trees_by_hand(papers):
    for _, (question, key), (cut_question, cut_key), *_ in papers:
        tree = drawn_tree(question)
        values = {node[0]: value for node, value in walk(tree) if not isinstance(node, int)}
        line = sorted(letter for letter in values if values[letter] == values["A"])[1:]
        assert answers(key) == [str(values[c]) for c in re.findall("([A-G]) = _", question)] + line
        greedy = max(tree[1], key=lambda child: max(leaves(child)))
        assert greedy[0] != line[0] and len(set(leaves(tree))) == 8
        assert sum(leaf < 0 for leaf in leaves(tree)) == 2

        tree = drawn_tree(cut_question)
        expected = [walk(tree)[-1][1], listed(unread(tree)), *next(cuts(tree))[:3]]
        assert answers(cut_key) == list(map(str, expected)) and len(set(leaves(tree))) == 12
        assert sorted(len(cut[3]) for cut in cuts(tree)) == [1, 1, 2]


def listing(question):
    lines = [
        line[4:] for line in unescape(re.search("(?s)<pre>(.*)</pre>", question)[1]).split("\n")
    ]
    return lines, from_lists(eval(lines[-2].removeprefix("game = TreeGame")))


def printed(lines):
    said = []
    names = {"AGENT": AGENT, "TreeGame": TreeGame, "math": math, "print": said.append}
    names["minimax"] = lambda game, state: oracle.limited(game, state, 9, None)
    exec("\n".join(lines), names)
    return listed(said)


def test_the_code_to_trace(papers):
    for question, key in (paper[3] for paper in papers):
        lines, tree = listing(question)
        values = [value for node, value in walk(tree) if not isinstance(node, int)]
        assert answers(key) == [listed(values), str(len(walk(tree)))]
        assert printed(lines) == listed(values) and (len(values), len(walk(tree))) == (4, 10)


@pytest.mark.parametrize("number", [5, 6])
def test_the_code_to_mend(papers, number):
    def right(tree):
        values = [walk(child, min)[-1][1] for child in tree[1]]
        return str(max(values) if number == 6 else values.index(max(values)) + 1)

    places = set()
    for question, key in (paper[number - 1] for paper in papers):
        (lines, tree), (should, place, mended) = listing(question), answers(key)
        assert f"so it prints {printed(lines)}." in question and printed(lines) != should
        assert should == right(tree) and [len(child[1]) for child in tree[1]] == [2, 2, 2]
        wrong = lines[int(place) - 1]
        lines[int(place) - 1] = wrong.replace(wrong.strip(), mended)
        for other, _ in (paper[index] for paper in papers for index in (3, 4, 5)):
            (*_, its_game, _), its_tree = listing(other)
            assert printed([*lines[:-2], its_game, lines[-1]]) == right(its_tree)
        places.add(place)
    assert len(places) == 3
