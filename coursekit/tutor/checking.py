"""check: judges an answer, says why it is wrong, and shows the verdict."""

from dataclasses import replace
from typing import Any

from coursekit import progress
from coursekit.display import cell_run, is_catching_up, notebook_shell, notice, show
from coursekit.reading.reach import instructions, learners_functions
from coursekit.tutor import records
from coursekit.tutor.helping import offer_help
from coursekit.tutor.judging import judged
from coursekit.tutor.page import is_made_above, label
from coursekit.tutor.registry import Exercise, find_exercise
from coursekit.tutor.report import KEPT_PASS, Report, course_fault

_FORGOTTEN = (
    "Your answer uses `{}`, which a cell above makes. Python has not run that cell yet, or it "
    "stopped with an error. Run that cell, and then this one."
)


def check(name: str, answer: Any) -> Report:
    """Check the answer to an exercise. A wrong answer gets a report, never an error."""
    exercise = find_exercise(name)
    try:
        report = judged(exercise, answer)
        forgotten = report.status == "mistake" and _forgotten(exercise, answer)
    except Exception as error:
        report, forgotten = course_fault(error), False
    if forgotten:
        report = Report(evidence=_FORGOTTEN.format(forgotten), unchecked=True)
    report = replace(report, exercise=exercise.name, error=None, case=None)
    # The learner has made no new attempt, so only a pass is news.
    is_noted = report.passed or not (forgotten or is_catching_up())
    keeps_pass = not is_noted and records.record_of(exercise.name).status == "passed"
    if is_noted:
        records.note_verdict(report, answer)
    elif keeps_pass:
        report.hint = KEPT_PASS
    records.latest[exercise.name] = signed(report, exercise, keeps_pass)
    records.judged[exercise.name] = (answer, records.mark_of(answer))
    if notebook_shell():
        show(report)
        report.shown_in = cell_run()
        if progress.lesson is not None and not forgotten:
            offer_help(exercise, report.passed)
    return report


def signed(report: Report, exercise: Exercise, keeps_pass: bool) -> Report:
    """Add the exercise's title to a report, and all that is saved for the teacher."""
    record = records.record_of(exercise.name)
    report.exercise, report.title = exercise.name, label(exercise.name, progress.lesson)
    report.saved = {
        "lesson": progress.lesson if exercise.lesson is None else exercise.lesson,
        "stretch": exercise.stretch,
        "attempts": record.attempts,
        "help": record.credit,
        "learner": progress.learner,
        "time": records.now(),
    }
    if keeps_pass:
        report.saved |= {"status": "passed", "mistake": None, "label": ""}
    return report


def ready(*names: str) -> bool:
    """Whether these exercises have passed since the kernel started. If not, it says so."""
    for exercise in map(find_exercise, names):
        report = records.latest.get(exercise.name)
        if not report or records.has_changed(exercise.name):
            way = "Run that exercise's cell" if report is None else "Make it pass"
            if report:
                way = "Code that it uses has changed since it passed. Run that exercise's cell"
            needs = f'This cell needs your answer to "{label(exercise.name, progress.lesson)}".'
            show(notice(f"{needs} {way}, and then run this cell again."))
            return False
    return True


def _forgotten(exercise: Exercise, answer: Any) -> str:
    """A name that the answer uses and a cell above makes, but that this kernel does not know."""
    for function in learners_functions(answer):
        for _, step in instructions(function.__code__):
            is_unknown = step.opname == "LOAD_GLOBAL" and step.argval not in function.__globals__
            if is_unknown and is_made_above(step.argval, exercise.name):
                return str(step.argval)
    return ""
