"""How long from a click until the picture has changed, in real JupyterLab. The aim is 0.1 s."""

import re
import statistics
import tempfile
from pathlib import Path

from coursekit.wording import number
from gamelib import practise_pruning
from tests.browser.lab import Lab, chromium, serve
from tests.touching import pruning

# By the page's own clock: from the press to the frame after the one that draws the change.
TIME_IT = """([widget, query]) => {
  window.answered = new Promise(resolve => {
    let pressed;
    for (const name of ['pointerup', 'keydown']) {
      addEventListener(name, event => (pressed ??= event.timeStamp), {once: true, capture: true});
    }
    const ignored = query.endsWith('.gl-tree-room') ? / tabindex="-?\\d"/g
      : / (tabindex="-?\\d"|aria-busy="true")/g;
    const picture = () => widget.querySelector(query).innerHTML.replace(ignored, '');
    const before = picture();
    const watcher = new MutationObserver(() => {
      if (pressed === undefined || picture() === before) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    watcher.observe(widget, {subtree: true, childList: true, attributes: true});
    setTimeout(() => resolve(null), 20_000);
  });
}"""
TREE, BOARD = ".gl-tree-sheet", ".gb-grid"
LIGHT = ".gl-tree-room"  # the tree too, but here the light on a pressed node counts as a change
BOXES = "TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])"


def click(name):
    return lambda widget: widget.get_by_role("button", name=name).last.click


def press(label, key, text=None):
    def prepare(widget):
        box = widget.get_by_label(label)
        box.focus() if text is None else box.fill(text)
        return lambda: box.press(key)

    return prepare


def answer(alpha, beta, name):
    def prepare(widget):
        widget.get_by_label("alpha", exact=True).select_option(alpha)
        widget.get_by_label("beta", exact=True).select_option(beta)
        return click(name)(widget)

    return prepare


def boards_along(squares):
    """The names of the nodes along one game of tic-tac-toe."""
    board = ["."] * 9
    for ply, square in enumerate(squares):
        board[int(square) - 1] = "XO"[ply % 2]
        yield "/".join("".join(board[row : row + 3]) for row in (0, 3, 6))


def cuts(seed):
    stops = pruning(practise_pruning(3, 2, seed).game.tree)
    return [
        answer(number(alpha), number(beta), "Cut the edge" if alpha >= beta else "Go on")
        for _, _, alpha, beta, left in stops
        if left
    ]


DOWN = [click(name) for name in boards_along("5137469")]
ACROSS = [click(re.compile(f"^{square}: MIN")) for square in "123456789"]
RAISE = [press("Leaf after 2 then 1", "ArrowUp")] * 8
TYPE = [press(f"Value of {letter}", "Enter", "4") for letter in "EFGHIJKL"]
# A name, the cell, the part of its widget that must change, and what is done to it.
CASES = [
    ("Light up a node", "explore(TicTacToe())", LIGHT, DOWN),
    ("Unfold one line of tic-tac-toe", "explore(TicTacToe())", TREE, DOWN),
    ("Unfold all nine first moves", "explore(TicTacToe())", TREE, ACROSS),
    ("Change a leaf", f"explore({BOXES}, prune=True)", TREE, RAISE),
    ("Type a value", "practise_minimax(3, 3)", TREE, TYPE),
    ("Turn a leaf", "practise_leaves(3, 3)", TREE, [click(f"Leaf {n},") for n in range(1, 9)]),
    ("Cut or go on", "practise_pruning(3, 2, 4)", TREE, cuts(4)),
    ("Step forward", f"step(alphabeta, {BOXES})", TREE, [click("Forward")] * 8),
    (
        "Play a square",
        "play(TicTacToe(), 'human')",
        BOARD,
        [click(f"Square {n},") for n in "5137469"],
    ),
]


def times(lab, cell, query, steps):
    widget = lab.run(cell).last
    widget.locator(query).first.wait_for()
    for prepare in steps:
        act = prepare(widget)
        lab.page.wait_for_timeout(500)  # any sooner would be a double click
        lab.page.evaluate(TIME_IT, [widget.element_handle(), query])
        act()
        taken = lab.page.evaluate("() => window.answered")
        assert taken is not None, f"{cell} did not change"
        yield taken / 1000


def report():
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        serve(Path(home)) as server,
    ):
        for name, cell, query, steps in CASES:
            lab = Lab(browser, *server)
            taken = list(times(lab, cell, query, steps))
            lab.close()
            middle, worst = statistics.median(taken), max(taken)
            print(
                f"{name}: median {middle:.3f} s, slowest {worst:.3f} s of {len(taken)}", flush=True
            )
