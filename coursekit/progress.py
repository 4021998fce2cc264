"""What a learner has done, kept between sittings. docs/saved-results.md has the format.

Until `open_lesson` is called, everything is kept in memory alone.
"""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

VERSION = 1
FOLDER = ".progress"
_LEARNER = "learner"  # the file for what belongs to no one lesson

Lesson = int | str  # a number, or a warm-up's letter
Sections = dict[str, dict[str, Any]]

lesson: Lesson | None = None
learner = ""
_folder: Path | None = None
_kept: Sections = {}


def open_lesson(number: Lesson, name: str = "") -> None:
    """Take up a lesson where it was left, in the notebook's own folder. A blank keeps the name."""
    global lesson, learner, _folder, _kept
    _folder = Path.cwd()
    if number != lesson:
        _kept = stored(number, _folder)
    known = stored(_LEARNER, _folder).get("learner", {}).get("name")
    if name and name != known:
        _store(file_of(_LEARNER, _folder), "learner", "name", name)
    lesson, learner = number, name or (known if isinstance(known, str) else "")


def get(section: str, key: str) -> Any:
    """What was put there in this lesson, or None."""
    return _kept.get(section, {}).get(key)


def put(section: str, key: str, value: Any) -> None:
    """Remember a value that JSON can hold. A folder that cannot be written to is no error."""
    _kept.setdefault(section, {})[key] = value
    if _folder is not None and lesson is not None:
        _store(file_of(lesson, _folder), section, key, value)


def of_lesson(number: Lesson) -> Sections:
    """All that is remembered of any lesson, by section and key."""
    if number == lesson:
        return _kept
    return stored(number, _folder) if _folder else {}


def stored(number: Lesson, folder: Path) -> Sections:
    """What the disk holds of a lesson, for the notebooks in this folder."""
    return {} if _is_off() else _read(file_of(number, folder)) or {}


def top_folder(folder: Path) -> Path:
    """The folder of the numbered lessons, given that of any notebook."""
    return folder.parent if folder.name == "warm-ups" else folder


def file_of(number: Lesson, folder: Path) -> Path:
    """Where a lesson's progress is, for the notebooks in this folder."""
    name = f"{number:02}" if isinstance(number, int) else number
    return top_folder(folder) / FOLDER / f"{name}.json"


def _is_off() -> bool:
    return os.environ.get("GAMELIB_PROGRESS") == "off"


def _store(path: Path, section: str, key: str, value: Any) -> None:
    if _is_off():
        return
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        sections = _read(path)
        if sections is None:  # damaged, or from a newer course: keep it, under another name
            path.rename(path.with_suffix(f".{time.time_ns()}.unread"))
            sections = {}
        sections.setdefault(section, {})[key] = value  # another tab may have saved other things
        draft = path.with_suffix(f".{os.getpid()}")
        try:
            draft.write_text(json.dumps({"version": VERSION, "sections": sections}), "utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _read(path: Path) -> Sections | None:
    """A file's sections. They are empty if there is no file, and None if it cannot be used."""
    try:
        found = json.loads(path.read_bytes())
        sections: dict[str, Any] = found["sections"]
        if found["version"] <= VERSION and all(type(s) is dict for s in sections.values()):
            return sections
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return None
