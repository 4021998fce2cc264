"""The kinds of exercise. No answer may use one of the course's own solvers."""

from dataclasses import dataclass
from functools import partial

from gamelib.exercises import SOLVERS, Report, answer, exercise, learners_functions

core = partial(exercise, forbidden=SOLVERS)
stretch = partial(core, stretch=True)
unaided = partial(core, no_recipe=True)  # the idea is the learner's part, so no reply dictates it


def asked(question, picture, right, why, nudge=""):
    """A question to work by hand, in the form that `fresh` returns."""
    return question, picture, answer(right, why, nudge or why)


def calls_itself(function):
    codes = [function.__code__]
    for code in codes:
        codes += [part for part in code.co_consts if isinstance(part, type(code))]
    named = any(code.co_name in (*code.co_names, *code.co_freevars) for code in codes)
    names = [name for code in codes for name in code.co_names]
    return named or any(function.__globals__.get(name) is function for name in names)


@dataclass
class Written:
    """A judge that also asks for one way of writing the answer, which `is_so` looks for."""

    judge: object
    is_so: object
    label: str
    nudge: str

    def __getattr__(self, name):
        return getattr(self.judge, name)

    def __call__(self, given):
        report = self.judge(given)
        if report.passed and not self.is_so(learners_functions(given)):
            return Report("not-recursive", self.label, "Every result is right.", self.nudge)
        return report

    def marks(self, given):
        yield from self.judge.marks(given)
        yield self.is_so(learners_functions(given))
