"""The exercises and questions that exist. A lesson's file of checks loads when it is needed."""

import ast
import difflib
import inspect
import json
import re
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from coursekit.course import course_folder, in_order, lesson_of, read_lesson
from coursekit.progress import Lesson
from coursekit.tutor.ordering import lines_to_order
from coursekit.tutor.report import Judge
from gamelib.game import GameError
from gamelib.inputs.typed import yes_or_no
from gamelib.wording import brief

_CHECKS = "coursekit.checks"  # the name under which the files in notebooks/checks are imported


@dataclass
class Exercise:
    """One thing to check. `file` is the course's file that it came from, if it did."""

    name: str
    judge: Judge
    lesson: Lesson | None
    stretch: bool
    hints: tuple[str, ...]
    explanation: str
    forbidden: Sequence[Any]
    file: Path | None
    own_answer: str
    fresh: Callable[[Random], tuple[str, Any, Any]] | None
    retired: bool
    no_recipe: bool

    @property
    def worked(self) -> dict[str, Any]:
        """Its "answer", and the "lines" to put in order, for this learner's variant."""
        if (found := self._written) and (fit := getattr(self.judge, "fit", None)):
            return {"answer": fit(found["answer"]), "lines": list(map(fit, found["lines"]))}
        return found

    @cached_property
    def _written(self) -> dict[str, Any]:
        if self.own_answer:
            headings = "\n".join(re.findall(r"(?m)^ *(?:def|class) .*", self.own_answer))
            return {"answer": self.own_answer, "lines": lines_to_order(headings, self.own_answer)}
        paths = (course_folder() / "checks").glob("*.json")  # a teacher's may be in any of them
        nearest_first = sorted(paths, key=lambda path: (lesson_of(path) != self.lesson, path))
        found = (json.loads(path.read_bytes()).get(self.name) for path in nearest_first)
        return next(filter(None, found), {})


@dataclass
class Question:
    """Something to predict. `replies` has the answer to each choice."""

    name: str
    text: str
    replies: dict[str, str]
    right: str
    taught: tuple[Lesson, str] | None  # a page, and the heading there that teaches it
    retired: bool  # only old copies of its lesson ask it


Entry = TypeVar("Entry")

EXERCISES: dict[str, Exercise] = {}
QUESTIONS: dict[str, Question] = {}
_loading: list[Path] = []


def exercise(
    name: str,
    judge: Judge,
    lesson: Any = None,
    stretch: bool = False,
    *,
    hints: Sequence[str] = (),
    explanation: str = "",
    forbidden: Sequence[Any] = (),
    worked: Any = None,
    fresh: Any = None,
    retired: bool = False,
    no_recipe: bool = False,
) -> None:
    """Add an exercise for `check`, or replace one of your own.

    `hints` open one at a time. `worked` is the worked answer, as a function or as source code,
    and `explanation` goes with it. An answer may not be, or call, anything in `forbidden`.
    `fresh` makes a new question from a `Random`, as (text, picture or None, `answer(...)`).
    One that is `retired` still works in an old copy of its lesson, but is counted nowhere.
    With `no_recipe`, a reply gives away no part of the answer until every hint is open.
    """
    key, file = exercise_key(name), _loading[-1] if _loading else None
    if not isinstance(name, str) or not key or not callable(judge):
        raise GameError(
            'An exercise needs a name and then a judge, as in exercise("legs", answer(8, '
            '"Right.", "Count again.")).'
        )
    taken = EXERCISES.get(key) if file else _look_up(key, EXERCISES)
    if taken and taken.file and taken.file != file:
        raise GameError(f"The course already has an exercise called {key}. Choose another name.")
    if lesson is None and file:
        lesson = lesson_of(file)
    lesson = None if lesson is None else read_lesson(lesson)
    steps = (hints,) if isinstance(hints, str) else tuple(hints)
    stretch, source = yes_or_no(stretch, "stretch"), _source(worked)
    switches = yes_or_no(retired, "retired"), yes_or_no(no_recipe, "no_recipe")
    EXERCISES[key] = Exercise(
        key, judge, lesson, stretch, steps, explanation, forbidden, file, source, fresh, *switches
    )


def _source(worked: Any) -> str:
    try:
        source = worked if isinstance(worked, str | None) else inspect.getsource(worked)
        source = textwrap.dedent(source or "").strip()
        if getattr(worked, "__name__", "") != "<lambda>":  # its line holds other things too
            ast.parse(source)
            return source
    except (OSError, TypeError, SyntaxError):
        pass
    raise GameError(
        "`worked` must be a function made with `def`, or Python code in quotes, as in "
        'worked="legs = 8".'
    )


def question(
    name: str,
    text: str,
    replies: dict[str, str],
    right: str,
    taught: Any = None,
    retired: bool = False,
) -> None:
    """Add a question for `predict`. `replies` answers each choice, and `right` is one of them.

    A wrong choice links to `taught`, which is a lesson and one of its headings.
    """
    if right not in replies:
        raise GameError(f"The right choice, {brief(right)}, must be one of {brief(list(replies))}.")
    if taught is not None:
        is_pair = isinstance(taught, tuple | list) and len(taught) == 2
        if not is_pair or read_lesson(taught[0]) not in in_order():
            raise GameError(
                '`taught` is a lesson of the course and a heading, as in (7, "Stretch").'
            )
        taught = read_lesson(taught[0]), str(taught[1])
    key = exercise_key(name)
    QUESTIONS[key] = Question(key, text, replies, right, taught, yes_or_no(retired, "retired"))


def exercise_key(name: Any) -> str:
    """A name however it was typed, in its one spelling."""
    return re.sub(r"[\s-]+", "_", str(name).strip().lower()).replace("alpha_beta", "alphabeta")


def find_exercise(name: Any) -> Exercise:
    """The exercise with this name, or an error that suggests one."""
    if found := _look_up(exercise_key(name), EXERCISES):
        return found
    load_checks()
    near = difflib.get_close_matches(exercise_key(name), EXERCISES, n=1) or ["minimax"]
    raise GameError(
        f"There is no exercise called {brief(name)}. The name comes first, in quotes, "
        f'as in check("{near[0]}", your_answer).'
    )


def find_question(name: Any) -> Question:
    """The question with this name."""
    if found := _look_up(exercise_key(name), QUESTIONS):
        return found
    raise GameError(f'There is no question called {brief(name)}. Try predict("going_first").')


def exercises_of(lesson: Lesson) -> list[Exercise]:
    """A lesson's exercises in order: the course's own, and then any that were added."""
    load_checks(lambda path: lesson_of(path) == lesson)
    found = [each for each in EXERCISES.values() if each.lesson == lesson and not each.retired]
    return sorted(found, key=lambda each: each.file is None)


def load_checks(wanted: Callable[[Path], bool] = lambda path: True) -> list[Any]:
    """The lessons' files of checks, as modules. Each is run once."""
    modules = []
    for path in sorted((course_folder() / "checks").glob("*.py")):
        if lesson_of(path) is not None and wanted(path):
            _loading.append(path)
            try:
                modules.append(checks_module(path.stem))
            finally:
                _loading.pop()
    return modules


def checks_module(name: str) -> Any:
    """One of the files in notebooks/checks."""
    if _CHECKS not in sys.modules:
        spec = ModuleSpec(_CHECKS, None, is_package=True)
        spec.submodule_search_locations = [str(course_folder() / "checks")]
        sys.modules[_CHECKS] = module_from_spec(spec)
    return import_module(f"{_CHECKS}.{name}")


def _look_up(key: str, known: dict[str, Entry]) -> Entry | None:
    if key not in known:
        load_checks(lambda path: f'"{key}"' in path.read_text(encoding="utf-8").replace("'", '"'))
    return known.get(key)
