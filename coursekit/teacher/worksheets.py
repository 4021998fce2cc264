"""The command `worksheet`: printable sheets, all different, and their key."""

import argparse
import hashlib
import random
from collections.abc import Callable, Iterator
from html import escape
from itertools import count
from pathlib import Path

from coursekit.teacher import exam, sheet_tasks
from coursekit.teacher.sheet_tasks import BLANK, Task
from gamelib.inputs.typed import whole_number

MOST_COPIES = 200
_STYLE = """
@page { margin: 14mm; }
body { font: 11.5pt/1.35 Arial, sans-serif; color: #000; background: #fff; max-width: 180mm; }
section + section { break-before: page; }
h1 { font-size: 17pt; margin: 0 0 3mm; } h1 small { float: right; font-size: 11pt; }
p { margin: 2mm 0; } li { break-inside: avoid; margin-bottom: 4mm; } ol { padding-left: 7mm; }
img { margin: 0 auto !important; max-height: 40mm; object-fit: contain; }
li:nth-child(2) img { max-height: 55mm; } li:nth-child(3) img { max-height: 80mm; }
table { border-collapse: collapse; margin: 2mm 0; }
td { border: 1px solid #000; text-align: center; width: 12mm; height: 10mm; padding: 0; }
.boards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 3mm 6mm; }
.boards td { height: 12mm; font-size: 9pt; } .boards td b { font-size: 19pt; }
.test { font-size: 10.5pt; } .test li img { max-height: 54mm; } .test li { margin-bottom: 3mm; }
.test p { margin: 1.8mm 0; } .test .code p { margin: 1mm 0 4mm; line-height: 1.6; }
.test .code + p { margin-top: 5mm; } .test .code .scheme { margin: 0; line-height: 1.2; }
.marks { float: right; margin-left: 3mm; } .scheme { font-size: 9.5pt; font-style: italic; }
.code { display: grid; grid-template-columns: 124mm 1fr; gap: 3mm; align-items: start; }
pre { font: 8.5pt/1.2 "Courier New", monospace; margin: 0; padding: 1mm; border: 1px solid #000; }
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Print from a browser."
    parser.add_argument("topic", type=_topic, choices=list(TOPICS))
    parser.add_argument("--seed", default="1", metavar="N", help="which set to make (default: 1)")
    parser.add_argument("--copies", default="1", metavar="N", help="all different (default: 1)")
    parser.add_argument(
        "--out", type=Path, default="worksheets", metavar="FOLDER", help="default: worksheets"
    )


def _topic(typed: str) -> str:
    return typed.strip().lower().replace("-", "").replace("_", "")


def run(asked: argparse.Namespace) -> None:
    seed = whole_number(asked.seed, "The seed", "--seed 7", most=10**9)
    copies = whole_number(
        asked.copies, "The number of copies", "--copies 30", least=1, most=MOST_COPIES
    )
    pages = [page.encode() for page in make(asked.topic, seed, copies)]
    folder, stem = asked.out.expanduser(), f"{asked.topic}-seed{seed}"
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):  # the sheets of an earlier key may be in learners' hands
        name = stem if number == 1 else f"{stem}-{number}"
        files = {folder / f"{name}-sheets.html": pages[0], folder / f"{name}-key.html": pages[1]}
        if all(not path.exists() or path.read_bytes() == page for path, page in files.items()):
            break
    if name != stem:
        print(f"{folder} already has a different {stem}. It is kept, and this set is {name}.")
    for path, page in files.items():
        path.write_bytes(page)
        print(f"Wrote {path}")


def make(topic: str, seed: int, copies: int) -> tuple[str, str]:
    """The sheets and the key, each as one HTML file. A copy takes one page, or two for the test."""
    title, rules, tasks_for = TOPICS[topic]
    made: dict[tuple[Task, ...], None] = {}
    for attempt in count():
        if len(made) == copies:
            break
        made[tuple(tasks_for(random.Random(f"{topic} {seed} {attempt}")))] = None
    sheets, keys = [], []
    for copy, tasks in enumerate(made, 1):
        code = hashlib.sha256("".join(task.question for task in tasks).encode()).hexdigest()[:4]
        stamp = f"<small>Copy {copy}, seed {seed}, code {code}</small>"
        per_page = exam.PER_PAGE if topic == "test" else len(tasks)
        for first in range(0, len(tasks), per_page):
            questions = "".join(f"<li>{task.question}</li>" for task in tasks[first:][:per_page])
            answers = "".join(f"<li>{task.key}</li>" for task in tasks[first:][:per_page])
            top = "" if first else f"<p>Name: {BLANK * 4}</p><p>{rules}</p>"
            listed = f'<ol start="{first + 1}">'
            sheets.append(f"<h1>{title}{stamp}</h1>{top}{listed}{questions}</ol>")
            keys.append(f"<h1>Key: {title}{stamp}</h1>{listed}{answers}</ol>")
    return _page(topic, title, sheets), _page(topic, f"Key: {title}", keys)


def _page(topic: str, title: str, pages: list[str]) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    body = f'<body class="{topic}">{"".join(f"<section>{page}</section>" for page in pages)}</body>'
    return f'<!DOCTYPE html><html lang="en"><head>{head}</head>{body}</html>'


_NODES = (
    "Nodes that point up (MAX) take the highest child. Nodes that point down (MIN) take the lowest."
)
TOPICS: dict[str, tuple[str, str, Callable[[random.Random], Iterator[Task]]]] = {
    "halving": (
        "The halving game",
        "On your turn, halve the number (rounding down) or subtract 1. Whoever moves to 0 wins. "
        "A number is won if you can move to a lost number, and lost if you cannot.",
        sheet_tasks.halving,
    ),
    "tictactoe": ("Tic-tac-toe", "The empty squares show their numbers.", sheet_tasks.tictactoe),
    "minimax": (
        "Minimax",
        f"Write each node's value in it, from the bottom up. {_NODES}",
        sheet_tasks.minimax,
    ),
    "pruning": (
        "Alpha-beta pruning",
        f"Search from the left, and cross out every branch that is cut (alpha ≥ beta). {_NODES}",
        sheet_tasks.pruning,
    ),
    "test": ("Game trees: test", exam.RULES, exam.paper),
}
