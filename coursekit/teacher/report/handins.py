"""A class's hand-ins: whose each is, and which results count. It never runs their code."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.course import lesson_name
from coursekit.progress import Lesson
from coursekit.teacher.report.archives import CHECKPOINTS, gather
from coursekit.teacher.report.class_list import read_class_list
from coursekit.teacher.report.learners import sort_out
from coursekit.teacher.report.owner_from_path import Clue
from coursekit.teacher.report.saved_work import Notebook, Result, open_notebook
from gamelib.game import GameError

_SAME_MOMENT = 2  # seconds. Unzipping gives files times that are this close, in any order.


@dataclass
class HandIns:
    """Everything found. The dictionaries are by learner, in the order of their names."""

    results: dict[str, dict[str, Result]] = field(default_factory=dict)  # then by exercise
    notebooks: dict[str, list[Notebook]] = field(default_factory=dict)  # that count, oldest first
    absent: list[str] = field(default_factory=list)  # on the class list, with nothing handed in
    unmatched: list[str] = field(default_factory=list)  # on it, and perhaps under another name
    notes: list[str] = field(default_factory=list)
    count: int = 0  # of notebooks read
    ignored: int = 0


def read_folder(path: Path, class_list: Path | None = None) -> HandIns:
    """Read every hand-in in a folder or a zip."""
    listed = read_class_list(class_list) if class_list else []
    pile = gather(path)
    learners, notes = sort_out(pile.files, listed)
    found = HandIns(notes=notes, ignored=pile.ignored)
    for file in pile.files:
        found.count += file.notebook is not None
        if file.notebook is None:
            notes.append(f"{file.shown}: {file.problem}")
        elif not file.notebook.results and not file.download:
            notes.append(f"{file.shown}: no saved checks. Ask them to run the cells, then save.")
        elif CHECKPOINTS in file.parts:
            notes.append(f"{file.shown}: only this checkpoint was found, and it may be old.")
        elif file.notebook.unsure:
            notes.append(
                f"{file.shown}: the results for {', '.join(file.notebook.unsure)} disagree, and "
                "have no times. The cell with the higher number counts, but may be the older."
            )
    if not any(learner.clues for learner in learners):
        raise GameError("\n".join([f"There are no notebooks in {path}.", *notes[-10:]]))
    for learner in learners:
        notebooks = found.notebooks[learner.name] = _counted(learner.name, learner.clues, notes)
        results = found.results[learner.name] = {}
        for notebook in notebooks:
            for name, result in notebook.results.items():
                if not result.time or result.time >= results.get(name, result).time:
                    results[name] = result
        if not learner.clues:
            (found.unmatched if learner.doubtful else found.absent).append(learner.name)
        elif not results and any(clue.file.download for clue in learner.clues):
            notes.append(f"{learner.name}: no saved checks. Ask them to run the cells first.")
    return found


def latest_notebooks(path: Path, lesson: Lesson) -> tuple[dict[str, Notebook], list[str]]:
    """Each learner's latest notebook of one lesson, under the report's names, and the notes."""
    found = read_folder(path)
    latest = {
        learner: notebook
        for learner, notebooks in found.notebooks.items()
        for notebook in notebooks
        if notebook.lesson == lesson
    }
    if without := [learner for learner in found.notebooks if learner not in latest]:
        found.notes.append(f"No notebook of {lesson_name(lesson)} from: {'; '.join(without)}.")
    return latest, found.notes


def read_notebook(path: Path) -> dict[str, Result]:
    """The latest saved result of each exercise in one notebook."""
    return open_notebook(path.read_bytes(), path.name).results


def _counted(learner: str, clues: list[Clue], notes: list[str]) -> list[Notebook]:
    """Of two copies of a lesson the newer counts, whole. The web site's copies all count."""
    downloads = {"/".join(clue.file.download.parts) for clue in clues if clue.file.download}
    if len(downloads) > 1:
        notes.append(
            f"{' and '.join(sorted(downloads))}: {learner} handed in twice. "
            "Each exercise's latest result counts."
        )
    lessons: dict[Lesson | None, list[Clue]] = defaultdict(list)
    for clue in clues:
        if clue.file.notebook:
            lessons[clue.lesson].append(clue)
    counted: list[Notebook] = []
    for lesson, copies in lessons.items():
        kept: list[Notebook] = []
        for clue in reversed(_oldest_first(copies)):
            if notebook := clue.file.notebook:
                notebook.lesson = lesson
                newer = [each for each in kept if each.results.keys() & notebook.results.keys()]
                if newer and not clue.file.download:
                    notes.append(_replaced(learner, notebook, newer[0]))
                else:
                    kept.append(notebook)
        counted += reversed(kept)
    return counted


def _oldest_first(copies: list[Clue]) -> list[Clue]:
    dates = [clue.file.saved for clue in copies]
    dated = max(dates) - min(dates) > _SAME_MOMENT
    timed = all(c.file.notebook.time for c in copies if c.file.notebook and c.file.notebook.results)

    def age(clue: Clue) -> tuple[object, ...]:
        notebook, shown = clue.file.notebook or Notebook(""), clue.file.shown.lower()
        words = set(re.split(r"[\W_]+", shown))
        said = bool(words & {"final", "new", "latest", "fixed"})
        said_old = bool(words & {"old", "backup", "draft", "earlier", "checkpoint"})
        again = re.search(r"[a-z]-(\d)\.ipynb$", shown)
        name = clue.file.parts[-1]
        number = re.search(r"(?:\(|copy ?|[ _-]v)(\d{1,4})", name, re.I)
        return (
            bool(notebook.results),
            clue.version,
            notebook.time if timed else "",
            (int(again[1]) if again else 0, -said_old),
            clue.file.saved if dated else 0,
            notebook.time,
            (said, int(number[1]) if number else 0, len(name)),
        )

    return sorted(copies, key=age)


def _replaced(learner: str, old: Notebook, new: Notebook) -> str:
    note = f"{old.shown}: not counted, as {learner} also handed in {new.shown}."
    passes = [
        {name for name, result in each.results.items() if result.status == "passed"}
        for each in (old, new)
    ]
    if passes[0] != passes[1] and not (old.time and new.time):
        note += " They disagree, and one has no times inside, so check which is the newer."
    if lost := sorted(passes[0] - passes[1]):
        note += f" Only the uncounted one passes {', '.join(lost)}."
    return f"{note} If they are two learners' work, rename one."
