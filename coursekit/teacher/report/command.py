"""The command `report`."""

import argparse
import sys
from pathlib import Path

from coursekit.teacher.report.class_report import CAUTION, class_csv, class_table, one_line, summary
from coursekit.teacher.report.handins import read_folder
from coursekit.teacher.report.page import SIGN, class_page
from gamelib.game import GameError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = CAUTION
    parser.add_argument("folder", type=Path, metavar="FOLDER_OR_ZIP", help="what was handed in")
    parser.add_argument(
        "--class-list", type=Path, metavar="FILE", help="names, to see who has not handed in"
    )
    parser.add_argument("--html", metavar="FILE", help="write one page to read or print")
    parser.add_argument(
        "--csv", nargs="?", const="-", metavar="FILE", help="write a CSV to FILE, or print it"
    )


def run(asked: argparse.Namespace) -> None:
    listed = asked.class_list.expanduser() if asked.class_list else None
    page = _target(asked.html, "--html", (".html", ".htm"))
    sheet = _target(None if asked.csv == "-" else asked.csv, "--csv", (".csv",))
    if sheet and listed and sheet.exists() and listed.exists() and sheet.samefile(listed):
        raise GameError(f"{sheet} is the class list, so it was left alone. Give --csv a new name.")
    if page and page.exists() and SIGN.encode() not in page.read_bytes():
        raise GameError(f"{page} is not a report, so it was left alone. Give --html a new name.")
    found = read_folder(asked.folder.expanduser(), listed)
    if page:
        page.write_text(class_page(found), encoding="utf-8")
    if sheet:  # the byte-order mark tells Excel that accents are UTF-8
        sheet.write_bytes(class_csv(found).encode("utf-8-sig"))
    wrote = [f"Wrote {path}" for path in (page, sheet) if path]
    if asked.csv == "-":
        print(class_csv(found).replace("\r\n", "\n"), end="")
        counts = [summary(found)] if listed or found.ignored else []
        print(*counts, *map(one_line, found.notes), *wrote, CAUTION, sep="\n", file=sys.stderr)
    else:
        print(class_table(found), *wrote, sep="\n")


def _target(name: str | None, flag: str, endings: tuple[str, ...]) -> Path | None:
    if name is not None and not name.lower().endswith(endings):
        raise GameError(
            f"The name after {flag} must end in {endings[0]}, so {name} was left alone."
        )
    return Path(name).expanduser() if name else None
