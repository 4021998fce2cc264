"""Several learners on one machine. The first has the folder of lessons, and the rest are in it."""

import re
from itertools import count
from pathlib import Path

from coursekit import progress
from coursekit.course import in_order
from coursekit.publish.lesson_updates import copy_lessons

_OTHERS = "learners"


def first_folder(folder: Path, root: Path) -> Path:
    """The folder that holds everyone's lessons, given anyone's. It is never above the root."""
    is_inside = folder.parent.name == _OTHERS and folder.parent.parent.is_relative_to(root)
    return folder.parent.parent if is_inside else folder


def learner_folders(first: Path) -> list[Path]:
    """Everyone's folder of lessons."""
    return [first, *(each.parent for each in sorted(first.glob(f"{_OTHERS}/*/{progress.FOLDER}")))]


def add_learner(first: Path, name: str) -> Path:
    """Make a folder of fresh lessons for a new learner."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*.]', "", name).strip()[:30].strip() or "learner"
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    folders = (first / _OTHERS / each for each in names)
    new = next(each for each in folders if not each.exists())
    copy_lessons(new)
    progress.correct_name(new, name)
    return new


def has_work(folder: Path) -> bool:
    """Whether anything is remembered of any lesson in a folder."""
    return any(progress.stored(lesson, folder) for lesson in in_order())
