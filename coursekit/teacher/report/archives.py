"""Finds every file in a folder or a zip, and in the zips inside. Nothing is written to disk."""

import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from coursekit.teacher.report.saved_work import (
    MISSHAPEN,
    NEWER,
    Notebook,
    clean_text,
    open_notebook,
)
from gamelib.game import GameError

MANIFEST = "hand-in.json"
VERSION = 1
MOST_BYTES = 50_000_000  # in one notebook
MOST_ZIP_BYTES = 500_000_000  # read from one zip, with the zips inside it
MOST_FILES = 20_000  # in the folder, or in one zip with the zips inside it
MOST_DEPTH = 4  # of zips in zips
# What zipfile can raise. RuntimeError covers a password.
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
_DAMAGED = "is damaged or locked, or part of it is missing. Ask for it again."
_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.I)
CHECKPOINTS = ".ipynb_checkpoints"

Parts = tuple[str, ...]  # a path, in which a zip counts as a folder


@dataclass(frozen=True)
class Download:
    """What the web site's "Download my work" gives. `key` tells namesakes apart."""

    parts: Parts
    learner: str
    key: str


@dataclass(eq=False)
class File:
    """Something handed in. It has a notebook, or else a `problem` to follow its name."""

    parts: Parts
    saved: float = 0
    notebook: Notebook | None = None
    problem: str = ""
    download: Download | None = None

    @property
    def shown(self) -> str:
        return "/".join(self.parts)


@dataclass
class _Entry:
    parts: Parts
    size: int
    saved: float
    read: Callable[[], bytes]


@dataclass
class _Allowance:
    size: int
    files: int


@dataclass
class Pile:
    """All that was found. `ignored` counts checkpoints and the files that computers add."""

    files: list[File] = field(default_factory=list)
    ignored: int = 0


def gather(path: Path) -> Pile:
    """Open everything in a folder or a zip."""
    pile = Pile()
    if path.is_dir():
        _add(pile, _on_disk(path, pile), 0, None)
    elif not path.is_file():
        raise GameError(f"There is no {path}. Give the folder or the zip that holds the notebooks.")
    elif _is_zip(path.name):
        try:
            _add_zip(pile, path, (), 1, _Allowance(MOST_ZIP_BYTES, MOST_FILES))
        except GameError as error:
            raise GameError(f"{path.name}: {error}") from None
    else:
        _add(pile, [_disk_entry(path, path.parent)], 0, None)
    return pile


def _on_disk(top: Path, pile: Pile) -> list[_Entry]:
    entries: list[_Entry] = []

    def unopened(error: OSError) -> None:
        entries.append(_disk_entry(Path(error.filename), top))

    for place, folders, files in os.walk(top, onerror=unopened):
        hidden = {name for name in folders if _CLUTTER.fullmatch(name)} - {CHECKPOINTS}
        pile.ignored += len(hidden)
        folders[:] = set(folders) - hidden
        links = [name for name in folders if Path(place, name).is_symlink()]
        entries += [_disk_entry(Path(place, name), top) for name in files + links]
        if len(entries) > MOST_FILES:
            raise GameError(f"{top} has over {MOST_FILES:,} files. Give just the hand-ins' folder.")
    return entries


def _disk_entry(path: Path, top: Path) -> _Entry:
    def refuse() -> bytes:
        raise GameError("could not be opened. If it is a link, put a copy in its place.")

    names = path.relative_to(top).parts or (path.name,)
    parts = tuple(clean_text(name) for name in names)
    if not os.path.isfile(path):
        return _Entry(parts, 0, 0, refuse)
    return _Entry(parts, path.stat().st_size, path.stat().st_mtime, path.read_bytes)


def _add_zip(pile: Pile, data: Path | bytes, parts: Parts, depth: int, left: _Allowance) -> None:
    if depth > MOST_DEPTH:
        raise GameError(f"not read, as it is inside {MOST_DEPTH} other zips. Unzip them first.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data) if isinstance(data, bytes) else data)
    except _BROKEN:
        raise GameError(_DAMAGED) from None
    with archive:
        every = [_zip_entry(archive, info, parts) for info in archive.infolist()]
        entries = [entry for entry in every if entry]
        size = sum(entry.size for entry in entries if entry.size <= _most(entry.parts[-1]))
        if size > left.size or len(every) > left.files:
            raise GameError(
                f"not read, as a zip may hold at most {MOST_ZIP_BYTES // 10**6} MB of work and "
                f"{MOST_FILES:,} files. If you trust it, unzip it first."
            )
        if not entries:
            raise GameError("is empty. Ask for it again.")
        left.size, left.files = left.size - size, left.files - len(every)
        _add(pile, entries, depth, left)


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo, parts: Parts) -> _Entry | None:
    def read() -> bytes:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise GameError("is packed in an unusual way. Unzip it first.")  # and has no bound
        with archive.open(info) as member:
            return member.read(info.file_size + 1)  # a zip can lie about its sizes

    name, saved = info.filename.replace("\\", "/"), 0.0
    if not info.flag_bits & 0x800:  # a Mac writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    with suppress(ValueError, OverflowError, OSError):
        saved = datetime(*info.date_time).timestamp()
    inside = [clean_text(part) for part in name.split("/") if part.strip(".")]
    if name.endswith("/") or not inside:
        return None
    return _Entry((*parts, *inside), info.file_size, saved, read)


def _add(pile: Pile, entries: list[_Entry], depth: int, left: _Allowance | None) -> None:
    present = {entry.parts for entry in entries}
    wanted = [entry for entry in entries if not _is_clutter(entry.parts, present)]
    pile.ignored += len(entries) - len(wanted)
    listed: dict[Parts, Download] = {}
    wanted.sort(key=lambda entry: (entry.parts[-1] != MANIFEST, entry.parts))
    for entry in wanted:
        name = entry.parts[-1]
        file = File(entry.parts, entry.saved, download=listed.get(entry.parts))
        try:
            if name == MANIFEST:
                listed |= _downloaded(_read(entry), entry.parts[:-1], present)
                continue
            if _is_zip(name):
                allowance = left or _Allowance(MOST_ZIP_BYTES, MOST_FILES)
                _add_zip(pile, _read(entry), entry.parts, depth + 1, allowance)
                continue
            file.notebook = open_notebook(_read(entry), file.shown)
        except GameError as error:
            file.problem = str(error)
        pile.files.append(file)


def _is_clutter(parts: Parts, present: set[Parts]) -> bool:
    """A checkpoint is clutter only while the notebook itself is there."""
    *folders, name = parts
    if "__MACOSX" in folders or name.startswith("._"):
        return True
    if folders[-1:] == [CHECKPOINTS]:
        return (*folders[:-1], name.replace("-checkpoint", "")) in present
    return not name.endswith(".ipynb") and any(map(_CLUTTER.fullmatch, parts))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _most(name: str) -> int:
    """How much of such a file is read. Browsers and mail give notebooks other endings."""
    if _is_zip(name):
        return MOST_ZIP_BYTES
    return MOST_BYTES if re.search(r"\.ipynb[^.]*$|\.(json|txt)$|^[^.]*$", name, re.I) else -1


def _read(entry: _Entry) -> bytes:
    most = _most(entry.parts[-1])
    if most < 0:
        raise GameError("is not a notebook, so it was not read. If it is work, ask for the .ipynb.")
    if entry.size > most:
        raise GameError(f"not read, as it is over {most // 10**6} MB.")
    try:
        return entry.read()
    except GameError:
        raise
    except _BROKEN:
        raise GameError(_DAMAGED) from None


def _downloaded(raw: bytes, folder: Parts, present: set[Parts]) -> dict[Parts, Download]:
    """The files that a download's manifest accounts for."""
    try:
        manifest = json.loads(raw)
        if manifest["version"] > VERSION:
            raise GameError(NEWER)
        learner = clean_text(manifest["learner"].strip())
        download = Download(folder, learner, manifest["id"].strip())
        listed = {
            (*folder, *map(clean_text, name.split("/"))): download for name in manifest["files"]
        }
    except GameError:
        raise
    except MISSHAPEN:
        raise GameError(_DAMAGED) from None
    if any(parts[-1].endswith(".ipynb") and parts not in present for parts in listed):
        raise GameError("lists a notebook that is missing. Ask for the download again.")
    return listed
