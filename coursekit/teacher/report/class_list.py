"""Reads the names from a class list, as a school's system or a spreadsheet saves it."""

import codecs
import csv
import io
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from coursekit.teacher.report.name_matching import has_letters, key
from gamelib.game import GameError

MOST_BYTES = 1_000_000
MOST_NAMES = 1_000
_WHOSE = "(?:(?:student|pupil|learner|legal|preferred)s? ?)*"
_HEADS = {
    "first": "first(?: ?names?)?|forenames?|given ?names?|vorname|prénom|nombre|voornaam",
    "last": "last(?: ?name)?|surname|family ?name|nachname|nom(?: de famille)?|apellidos?"
    "|achternaam",
    "whole": "(?:full |display |sortable )?names?|(?:student|pupil|learner)s?|fullname|naam|élève",
}
_NOT_LEARNERS = re.compile(
    r"points possible|student test|test student|[\d ]*(total|count)( \w+)? ?\d*"
)
_WAY_OUT = 'Save it as CSV, with a column headed "Name", or two headed "First name" and "Surname".'

Rows = list[list[str]]


def read_class_list(path: Path) -> list[str]:
    """Every learner's name. A name is there twice if two learners have it."""
    if not path.is_file():
        raise GameError(f"There is no class list at {path}. Check the name after --class-list.")
    if path.stat().st_size > MOST_BYTES:
        raise GameError(f"{path.name} is over {MOST_BYTES // 10**6} MB. Give one class's list.")
    text = _decode(path.read_bytes())
    if "\0" in text or text.startswith(("PK\3", "%PDF", "{", "<")):
        raise GameError(f"{path.name} is not a text file of names. {_WAY_OUT}")
    try:
        tables = [_rows(text, separator) for separator in "\t;|,"]
    except csv.Error:
        raise GameError(f"{path.name} could not be read as a table. {_WAY_OUT}") from None
    # The right separator finds the heads, and of those the right one gives the most columns.
    headed = [(found, rows) for rows in tables if (found := _header(rows))]
    if headed:
        (start, columns), rows = max(headed, key=lambda pair: len(pair[1][pair[0][0]]))
        names = _under_heads(rows[start], rows[start + 1 :], columns)
    else:
        names = _without_heads(tables, path.name)
    names = [name for name in names if has_letters(name) and not _NOT_LEARNERS.fullmatch(key(name))]
    if not 0 < len(names) <= MOST_NAMES:
        raise GameError(f"{path.name} has {len(names):,} names, not 1 to {MOST_NAMES}. {_WAY_OUT}")
    return names


def _decode(raw: bytes) -> str:
    encodings = ["utf-8-sig"]
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif raw.count(0) > len(raw) / 4:
        encodings = ["utf-16-be" if raw[::2].count(0) > raw[1::2].count(0) else "utf-16-le"]
    for encoding in encodings:
        with suppress(UnicodeError):
            return raw.decode(encoding)
    # Windows or an old Mac. The wrong one puts signs and capitals inside the words.
    texts = [raw.decode(encoding, errors="replace") for encoding in ("cp1252", "mac_roman")]
    return max(texts, key=lambda text: len(re.findall("[à-öø-ÿ]", text)))


def _rows(text: str, separator: str) -> Rows:
    text = re.sub(r"[\u200b\ufeff\x1a]|\Asep=.", "", unicodedata.normalize("NFC", text))
    read = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = [[" ".join(cell.split()) for cell in row] for row in read]
    return [row for row in rows if any(row) and not row[0].startswith("# ")]


def _header(rows: Rows) -> tuple[int, list[int]] | None:
    """The row that heads the names, and their columns: the whole name, or the first and last."""
    found = []
    for number, row in enumerate(rows[:30]):
        heads = [key(re.sub(r"\(.*\)", "", cell)) for cell in row]
        first, last, whole = (
            [n for n, head in enumerate(heads) if re.fullmatch(f"{_WHOSE}(?:{words})", head)]
            for words in _HEADS.values()
        )
        whole.sort(key=lambda n: "name" not in heads[n])  # "Student" may head a number
        columns = (first[:1] + last[:1] + whole[:1])[:2] if first or last else whole[:1]
        if last and not first:
            columns.reverse()
        if columns:
            found.append((number, columns))
    # A title above the header may have "Name" or "Pupils" in it too, but has fewer cells.
    return max(found, key=lambda pair: sum(map(bool, rows[pair[0]])), default=None)


def _under_heads(heads: list[str], rows: Rows, columns: list[int]) -> list[str]:
    names = []
    for row in rows:
        if row == heads or (sum(map(bool, heads)) > 2 and len(row) == 1):
            continue  # the header again on a new page, or a footer
        cells = [row[n] for n in columns if n < len(row) and row[n]]
        if len(heads) == 1:
            cells = [", ".join(filter(None, row))]  # Lee, Ann
        if len(cells) == 2 and set(key(cells[0]).split()) < set(key(cells[1]).split()):
            cells = cells[1:]  # a first name beside the whole name
        names.append(" ".join(cells))
    return names


def _without_heads(tables: list[Rows], shown: str) -> list[str]:
    """One name to a line, whole or in two cells. Numbers and addresses beside it are left out."""
    rows = max(tables, key=lambda rows: sum(len(row) > 1 for row in rows))
    names = [[cell for cell in row if cell and not re.search(r"[\d@:]", cell)] for row in rows]
    only_heads = len(names) > 1 and not any(names[1:])  # as over a column of addresses
    if only_heads or any(len(cells) > 2 for cells in names):
        raise GameError(f"It is not clear which column of {shown} has the names. {_WAY_OUT}")
    return [" ".join(cells) for cells in names]
