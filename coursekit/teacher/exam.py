"""The end-of-unit test. Every paper asks the same things, of trees that take the same work."""

import io
import math
import random
import re
from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from coursekit.course import course_folder
from coursekit.teacher.sheet_tasks import BLANK, Task, drawn, fill, pruned, tree_with_cuts
from coursekit.trees import nested
from coursekit.views.pictures.node_values import Values
from coursekit.views.pictures.puzzles import lettered
from coursekit.wording import number
from gamelib.game import AGENT
from gamelib.games.tree import TreeGame, as_lists
from gamelib.solvers.exact import solve

PER_PAGE = 3
RULES = "No computers. In every tree, the agent moves first. <b>Total: ______ out of 30</b>"
# One word of each pair is asked for, and the other is there to be confused with it.
_PAIRS = [
    ("zero-sum", "perfect information"),
    ("state", "action"),
    ("root", "leaf"),
    ("utility", "value"),
    ("alpha", "beta"),
    ("base case", "recursion"),
]
_TRACE = """\
def minimax(game, state):
    if game.is_end(state):
        return game.utility(state)
    scores = []
    for action in game.actions(state):
        scores.append(minimax(game, game.succ(state, action)))
    if game.player(state) == AGENT:
        value = max(scores)
    else:
        value = min(scores)
    print(value)
    return value
game = TreeGame({tree})
minimax(game, game.start_state())"""
_BEST_MOVE = """\
def best_move(game, state):
    best, choice = -math.inf, None
    for action in game.actions(state):
        child = game.succ(state, action)
        score = minimax(game, child)
        if score > best:
            best, choice = score, action
    return choice
game = TreeGame({tree})
print(best_move(game, game.start_state()))"""
_PRUNE = """\
def prune(game, state, alpha, beta):
    if game.is_end(state):
        return game.utility(state)
    scores = []
    for action in game.actions(state):
        child = game.succ(state, action)
        score = prune(game, child, alpha, beta)
        scores.append(score)
        if game.player(state) == AGENT:
            alpha = max(alpha, score)
        else:
            beta = min(beta, score)
        if alpha >= beta:
            break
    if game.player(state) == AGENT:
        return max(scores)
    return min(scores)
game = TreeGame({tree})
print(prune(game, game.start_state(), -math.inf, math.inf))"""
# Each bug is a piece of the right code, and what stands in its place. All mix up two names.
_MOVE_BUGS = [
    ("minimax(game, child)", "minimax(game, state)"),
    ("score > best", "best > score"),
    ("return choice", "return action"),
]
_PRUNE_BUGS = [
    ("child, alpha, beta", "child, beta, alpha"),
    ("max(alpha, score)", "max(beta, score)"),
    ("min(beta, score)", "min(alpha, score)"),
]


def paper(chance: random.Random) -> Iterator[Task]:
    """Terms, minimax and pruning on the front, and code on the back."""
    yield _terms(chance)
    yield _by_hand(chance)
    yield _cuts(chance)
    yield _trace(chance)
    purpose = "This should print the agent's best move (1, 2 or 3). It calls a minimax that works."
    yield _mend(chance, _BEST_MOVE, _MOVE_BUGS, purpose)
    yield _mend(chance, _PRUNE, _PRUNE_BUGS, "This should print the root's value, by alpha-beta.")


def _part(marks: int, template: str, *answers: object, scheme: str = "", width: int = 5) -> Task:
    """Something that earns marks. `scheme` tells the marker how. `width` is that of a blank."""
    task = fill(f'<p><b class="marks">[{marks}]</b>{template}</p>', *answers)
    note = f'<p class="scheme">{scheme}</p>' if scheme else ""
    return Task(task.question.replace(BLANK, "_" * width), task.key + note)


def _joined(*parts: Task | str) -> Task:
    tasks = [Task(part, part) if isinstance(part, str) else part for part in parts]
    return Task("".join(task.question for task in tasks), "".join(task.key for task in tasks))


def _terms(chance: random.Random) -> Task:
    glossary = (course_folder() / "glossary.md").read_text(encoding="utf-8")
    meanings = dict(re.findall(r"(?m)^\| (.+?) \| (.+?\.) ", glossary))  # the first sentence
    words = [chance.choice(pair) for pair in _PAIRS]
    chance.shuffle(words)
    bank = ", ".join(sorted(word for pair in _PAIRS for word in pair))
    parts = (_part(1, f"{{}} {escape(meanings[word])}", word, width=20) for word in words)
    return _joined(f"<p>Write the word for each meaning. Choose from: <i>{bank}</i>.</p>", *parts)


def _by_hand(chance: random.Random) -> Task:
    """Two leaves are negative, and heading for the biggest leaf is the wrong first move."""
    while True:
        leaves = chance.sample(range(-5, 0), 2) + chance.sample(range(13), 6)
        chance.shuffle(leaves)
        game = TreeGame(nested(leaves, (2, 2, 2)))
        if solve(game).action != 1 + leaves.index(max(leaves)) // 4:
            break
    root = lettered(game)
    blank = drawn(root)
    Values(game, root.state).mark(root)
    values = {spot.tag: spot.value for spot in root.walk()}
    line = ", ".join(spot.tag for spot in root.walk() if spot.look == "best" and spot.tag)
    levels = "Values: " + ", ".join(f"{letter} = {{}}" for letter in "DEFGBCA")
    scheme = (
        "D to G: 2 for all four, or 1 for three. B, C and A: 1 each, if right or if it follows "
        "from the learner's own values below it."
    )
    return _joined(
        "<p>Use minimax. Nodes that point up are MAX, and nodes that point down are MIN.</p>",
        Task(blank, drawn(root)),
        _part(5, levels, *map(values.get, "DEFGBCA"), scheme=scheme),
        _part(1, "From A, best play goes through the nodes {} and {}.", *line.split(", ")[1:]),
    )


def _cuts(chance: random.Random) -> Task:
    """Three cuts skip four leaves. That takes one cut under each move, so the first is at F."""
    game = tree_with_cuts(chance, (3, 2, 2), skipped=4, cuts=3)
    root = pruned(game)
    elder, first = root.children[0].children
    unread = [spot.value for spot in root.walk() if spot.look == "skipped" and not spot.children]
    scheme = "3 for exactly these leaves. Take off 1 for each that is missing or extra, down to 0."
    return _joined(
        "<p>Use alpha-beta, from left to right. Cross out each branch that is cut.</p>",
        Task(drawn(lettered(game)), drawn(root)),
        _part(1, "A is worth {}.", number(solve(game).value)),
        _part(3, "The leaves that are never read: {}", ", ".join(unread), scheme=scheme, width=30),
        _part(
            3,
            "The first cut is made at node {}, when alpha is {} and beta is {}.",
            first.tag,
            first.children[0].value,
            elder.value,
            scheme="1 each.",
        ),
    )


def _trace(chance: random.Random) -> Task:
    a, b, c, d, e, f = chance.sample(range(1, 13), 6)
    tree = [[a, [b, c]], [d, e, f]] if chance.random() < 0.5 else [[a, b, c], [d, [e, f]]]
    source = _TRACE.format(tree=tree)
    ask = "Write the numbers that this prints, in order: {}"
    scheme = "1 for each right number in its place, up to 4. Take off 1 if there are extra numbers."
    calls = len(list(lettered(TreeGame(tree)).walk()))
    return _listing(
        source,
        _part(4, ask, ", ".join(_printed(source)), scheme=scheme, width=20),
        _part(1, "How many times is minimax called, counting the first? {}", calls),
    )


def _mend(chance: random.Random, code: str, bugs: list[tuple[str, str]], purpose: str) -> Task:
    right, wrong = chance.choice(bugs)
    while True:
        source = code.format(tree=as_lists(nested(chance.sample(range(1, 13), 6), (3, 2))))
        broken = source.replace(right, wrong)
        (should,), (does,) = _printed(source), _printed(broken)
        if should != does:
            break
    place, line = next((n, s) for n, s in enumerate(source.splitlines(), 1) if right in s)
    scheme = "Accept any change to one line that makes the function right for every tree."
    mended = _part(
        1, "Write that line correctly: {}", escape(line.strip()), scheme=scheme, width=60
    )
    return _joined(
        f"<p>{purpose} One line is wrong, so it prints {does}.</p>",
        _listing(
            broken,
            _part(1, "It should print {}", should),
            _part(1, "The wrong line is {}", place),
        ),
        mended,
    )


def _listing(source: str, *parts: Task | str) -> Task:
    lines = "\n".join(f"{n:2}  {escape(line)}" for n, line in enumerate(source.splitlines(), 1))
    return _joined(f'<div class="code"><pre>{lines}</pre><div>', *parts, "</div></div>")


def _printed(source: str) -> list[str]:
    """What one of the listings above prints."""
    output = io.StringIO()
    names: dict[str, Any] = {"AGENT": AGENT, "TreeGame": TreeGame, "math": math}
    names["minimax"] = lambda game, state: solve(game, state).value
    exec(source, names | {"print": partial(print, file=output)})
    return output.getvalue().split()
