"""The command `slides`: one HTML file for each lesson, which needs nothing but a browser."""

import argparse
import re
from html import escape
from pathlib import Path

from coursekit.course import course_folder, in_order, lesson_name, read_lesson
from coursekit.teacher.decks import deck, guide_rows
from gamelib.game import GameError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Open one in a browser. The arrow keys or a clicker move; F fills the screen."
    parser.add_argument("lessons", nargs="*", help="such as 7, or A for a warm-up (default: all)")
    parser.add_argument(
        "--out", type=Path, default="slides", metavar="FOLDER", help="default: slides"
    )


def run(asked: argparse.Namespace) -> None:
    pages, folder = in_order(), asked.out.expanduser()
    typed = " ".join(asked.lessons).replace(",", " ").split()
    lessons = [read_lesson(re.sub(r".*[/\\]|_.*", "", word)) for word in typed] or list(pages)
    for lesson in lessons:
        if lesson not in pages:
            known = ", ".join(map(str, pages))
            raise GameError(f"There is no {lesson_name(lesson)}. Choose from {known}.")
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in dict.fromkeys(lessons):
        path = folder / f"{pages[lesson].stem}.html"
        path.write_text(page(*deck(course_folder() / pages[lesson])), encoding="utf-8")
        print(f"Wrote {path}", flush=True)
        if "Exit question" not in guide_rows(path.name.split("_")[0]):
            print("  It has no exit question, since the teacher's guide gives none.")


def page(title: str, slides: list[str]) -> str:
    """The deck, with its style and its script inside it."""
    style, script = (
        Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".css", ".js")
    )
    sections = "".join(f"<section>{slide}</section>" for slide in slides)
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>"
        f'<body><main aria-live="polite">{sections}</main><nav aria-label="Slides">'
        '<button id="back">← Back</button><span id="place"></span>'
        '<button id="next">Next →</button><button id="full">Full screen (F)</button></nav>'
        f'<script type="module">{script}</script></body></html>'
    )
