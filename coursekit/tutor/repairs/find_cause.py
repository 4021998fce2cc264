"""Tries edits on an answer that has failed, and adds the one that mends it to the report."""

import ast
import linecache
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from types import FunctionType
from typing import Any

from coursekit import errors
from coursekit.guard.attempts import Problem, attempt
from coursekit.guard.boundary import call
from coursekit.reading.reach import globals_used, learners_functions, reachable
from coursekit.reading.source import function_tree
from coursekit.tutor.judges.hunts import accepts
from coursekit.tutor.repairs.advice import borne_out, facts_of
from coursekit.tutor.repairs.beginners import beginners_slips
from coursekit.tutor.repairs.dead_code import calls_the_old_one, dead_lines, unlike_things
from coursekit.tutor.repairs.edits import (
    Edit,
    Swaps,
    assign,
    changed,
    comparison_round,
    in_effect,
    name,
    variables_of,
)
from coursekit.tutor.repairs.global_state import answers_differ, emptied, kept_between_calls
from coursekit.tutor.repairs.indents import misplaced_lines
from coursekit.tutor.repairs.small_changes import small_changes
from coursekit.tutor.repairs.worked import (
    Difference,
    agrees,
    differences,
    leads_away,
    pointer,
    swaps_for,
    twin_of,
)
from coursekit.tutor.report import Judge, Report
from gamelib import limits
from gamelib.origin import quote_line


@dataclass
class Suspect:
    """One of the learner's functions. `twin` is the worked answer's, if it has one."""

    function: FunctionType
    tree: ast.FunctionDef
    twin: ast.FunctionDef | None


@dataclass
class Trials:
    """Runs the judge on edited code, until the time for that is used up."""

    judge: Judge
    answer: Any
    deadline: float

    def passes(self) -> bool:
        limit = min(self.deadline - time.process_time(), limits.REPAIR_SECONDS / 3)
        try:
            run = partial(call, accepts, self.judge, self.answer, seconds=limit)
            return limit > 0 and bool(attempt(run).value)
        except Exception:  # an edit can make nonsense that no judge expects, which proves nothing
            return False

    def mends(self, suspect: Suspect, swaps: Swaps) -> bool:
        if not swaps or time.process_time() >= self.deadline:
            return False
        try:
            with in_effect(suspect.function, suspect.tree, swaps):
                return self.passes() and self.passes()  # twice, in case it is luck
        except (SyntaxError, ValueError, TypeError):  # the edit is not Python
            return False

    def confirms(self, suspect: Suspect, edit: Edit) -> bool:
        """Whether an edit mends it, and not just by making a comparison always true, or false."""
        test = comparison_round(edit.at, suspect.tree)
        fixed: list[Swaps] = [{test: ast.Constant(v)} for v in (False, True)] if test else []
        return self.mends(suspect, edit.swaps) and not any(self.mends(suspect, f) for f in fixed)


def with_cause(report: Report, judge: Judge, answer: Any, worked: str = "") -> Report:
    """The report, with the slip behind it if one can be confirmed. `worked` is a right answer."""
    functions, own = learners_functions(answer), partial(_is_its_own, answer, worked)
    suspects = [
        Suspect(each, tree, twin_of(tree, worked, each is answer) if own(each) else None)
        for each in functions
        if (tree := function_tree(each.__code__))
    ]
    trials = Trials(judge, answer, time.process_time() + limits.REPAIR_SECONDS)
    if getattr(judge, "open_ended", False):  # too much would pass, and `worked` is one of many
        return _untried(report) if report.error else _beyond_doubt(report, trials, suspects)
    for suspect in suspects:
        if kept := kept_between_calls(suspect.function):
            # No other edit is tried, since its run could leave right answers behind in a table.
            if not (way := _fresh_start(trials, suspect, kept)):
                return _untried(report)
            nudge = f"`{kept}` is made only once, so it still holds what the last call left in it."
            label = "it keeps something from the call before"
            return replace(report, label=label, nudge=f"{nudge} {way}", vague=False)
    if not limits.REPAIR_SECONDS or any(hasattr(x, "cache_clear") for x in reachable(answer)):
        return _untried(report)
    if found := _mended_error(report, trials, suspects, worked):
        return _told(replace(_settled(report), nudge=""), *found)
    return _cause(report, trials, suspects, worked)


def _beyond_doubt(report: Report, trials: Trials, suspects: list[Suspect]) -> Report:
    """The report, with a slip that is one whatever the learner's own design may be."""
    for suspect, edit in _named_slips(suspects, "", strict=False):
        if edit.certain or ("not a full test" in edit.label and trials.confirms(suspect, edit)):
            words = edit.unproved or edit.words
            return _told(report, suspect, replace(edit, words=words, label=""))
    odd = _oddities(trials, suspects)
    return _told(report, *odd[0]) if odd else report


def _is_its_own(answer: Any, worked: str, function: FunctionType) -> bool:
    """False for a method inherited from an earlier cell's class, which other games need too."""
    parents = answer.__mro__[1:] if isinstance(answer, type) else ()
    return not any(
        function in vars(each).values() and f"class {each.__name__}" not in worked
        for each in parents
    )


def _fresh_start(trials: Trials, suspect: Suspect, kept: str) -> str:
    """How to stop a variable outliving a call, or "" if that is not shown to be the trouble."""
    function, tree, twin = suspect.function, suspect.tree, suspect.twin
    inside = "Each call needs a fresh start: make it inside the function."
    value, way = function.__globals__.get(kept), inside
    if function in globals_used(function).values():  # it recurses
        way = "Make it afresh for each search, and hand it down to the calls below."
        if isinstance(value, int | float):
            way = "Give each call a total of its own, and add on what the calls below return."
    if type(value) in (list, set, dict, int) and kept not in function.__code__.co_varnames:
        empty = assign(kept, ast.Call(name(type(value).__name__), [], []))
        lines = [line for line in tree.body if not isinstance(line, ast.Global)]
        with emptied(function, kept) as empty_it:
            empty_it()
            if trials.mends(suspect, {tree: changed(tree, body=[empty, *lines])}):
                return inside

            def afresh(*arguments: Any) -> Any:
                empty_it()
                return trials.answer(*arguments)

            if callable(trials.answer) and replace(trials, answer=afresh).passes():
                return way
    ours = twin and kept in variables_of(twin)[len(twin.args.args) :]
    differ = callable(trials.answer) and answers_differ(trials.judge, trials.answer)
    return way if ours or differ else ""


def _untried(report: Report) -> Report:
    """Where no edit can be tried, an error gets what it would in a plain cell."""
    suggestion = errors.suggestion(report.error) if report.error else ""
    return replace(report, nudge=suggestion or report.nudge)


def _mended_error(
    report: Report, trials: Trials, suspects: list[Suspect], worked: str
) -> tuple[Suspect, Edit] | None:
    """The mend for an error that makes it pass, or else gives the worked answer's line."""
    found = []
    for mend in errors.mends(report.error) if report.error else ():
        for suspect in (each for each in suspects if mend.at in ast.walk(each.tree)):
            change = f"`{mend.new}` in place of `{mend.old}`"
            known = re.findall(r"\w+", worked)
            if (
                mend.fits
                and mend.old in known
                and mend.new.isidentifier()
                and mend.new not in known
            ):
                change = f"`{mend.new}` and `{mend.old}` spelt the same"
            elif _is_set_on_its_line(mend, suspect.tree):
                change += ", after the `=`"
            edit = Edit(mend.at, mend.swaps, change)
            same = agrees(edit, suspect.tree, suspect.twin)
            if same or mend.fits or not leads_away(edit, suspect.tree, suspect.twin):
                found.append((same, suspect, edit))
    found.sort(key=lambda each: not each[0])
    for same, suspect, edit in found:
        if trials.confirms(suspect, edit):
            return suspect, replace(edit, words=f"Your code passes with {edit.words}.")
        if same:
            return suspect, replace(edit, words=f"Try it with {edit.words}.")
    return None


def _is_set_on_its_line(mend: errors.Mend, function: ast.FunctionDef) -> bool:
    lines = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    return any(
        mend.at in ast.walk(line.value) and mend.old in map(ast.unparse, line.targets)
        for line in lines
    )


def _cause(report: Report, trials: Trials, suspects: list[Suspect], worked: str) -> Report:
    """A slip with a name comes first, then the line to change, and a blind search last."""
    at_fault, needed = _needed(trials, suspects)
    mend = pointer(needed, at_fault.tree) if at_fault else None
    if needed and mend:
        report = replace(report, nudge=borne_out(_without_guess(report).nudge, needed))
    noticed = []
    slips = list(_named_slips(suspects, worked, strict=not report.vague))
    if report.mistake == "runaway":  # few trials fit in the time, so the likeliest go first
        slips.sort(key=lambda found: "loop" not in found[1].label)
    for suspect, edit in slips:
        if trials.confirms(suspect, edit):
            there = suspect is at_fault and [x.lines for x in needed] == [[edit.at.lineno]]
            sure = edit.certain or there or edit.mistake == report.mistake == "missing-return"
            if sure or not (mend and leads_away(edit, suspect.tree, suspect.twin)):
                return _told(_settled(_without_guess(report)), suspect, edit)
        elif edit.certain:
            words = f"{edit.unproved or edit.words} That may not be all that needs mending."
            noticed.append((suspect, replace(edit, words=words, label="")))
    for suspect in suspects:
        if odd := calls_the_old_one(suspect.function, suspect.tree, suspect.twin):
            return _told(_without_guess(report), suspect, odd)
    if report.mistake not in ("runaway", "crash"):  # those have their line already
        noticed += _oddities(trials, suspects)
    if at_fault and mend:
        if report.mistake == "crash" and not mend.label:
            is_named = not mend.words.startswith("Look") or "another order" in mend.words
            return _told(
                replace(_settled(report) if is_named else report, vague=False), at_fault, mend
            )
        first, lines = needed[0], [each.at.lineno for each in needed]
        better = (
            odd
            for suspect, odd in noticed
            if suspect is at_fault
            and (odd.at.lineno in lines or (first.side and isinstance(odd.at, ast.Return)))
        )
        if len(needed) == 1 or first.moves_to(needed[1]) or not _one_change(trials, [at_fault], ""):
            mend = mend if mend.label else next(better, mend)
            return _told(_without_guess(report), at_fault, mend)
    if noticed:
        return _told(report, *noticed[0])
    if report.mistake == "crash":
        return replace(report, vague=True)
    found = _one_change(trials, suspects, worked) if report.vague or report.case else None
    return _told(report, *found) if found else report


def _one_change(
    trials: Trials, suspects: list[Suspect], worked: str
) -> tuple[Suspect, Edit] | None:
    for suspect in suspects:
        for edit in small_changes(suspect.tree):
            if _in_doubt(suspect, edit, worked) and trials.confirms(suspect, edit):
                return suspect, edit
    return None


def _needed(trials: Trials, suspects: list[Suspect]) -> tuple[Suspect | None, list[Difference]]:
    """The function that the worked answer's lines mend, and the fewest of them that will do."""
    for suspect in suspects:
        every = list(differences(suspect.tree.body, suspect.twin.body)) if suspect.twin else []
        if trials.mends(suspect, swaps_for(found := every)):
            for each in every[::-1]:
                fewer = [other for other in found if other is not each]
                found = fewer if trials.mends(suspect, swaps_for(fewer)) else found
            moved = [x for x in every if x in found or any(map(x.moves_to, found))]
            whole = moved != found and trials.mends(suspect, swaps_for(moved))
            return suspect, moved if whole else found
    return None, []


def _named_slips(
    suspects: list[Suspect], worked: str, strict: bool
) -> Iterator[tuple[Suspect, Edit]]:
    for suspect in suspects:
        for kind in beginners_slips(suspect.tree, suspect.function.__globals__):
            edits = [edit for edit in kind if _in_doubt(suspect, edit, worked)]
            yield from ((suspect, edit) for edit in (*edits, *_all_at_once(edits)))
    for suspect in suspects:
        for edit in misplaced_lines(suspect.tree):
            # Where many behaviours are right, moving a good line can pass too.
            if not (strict and leads_away(edit, suspect.tree, suspect.twin)):
                yield suspect, edit


def _oddities(trials: Trials, suspects: list[Suspect]) -> list[tuple[Suspect, Edit]]:
    found = []
    for suspect in [each for each in suspects if each.twin] or suspects:
        unlike = unlike_things(suspect.function, suspect.tree, trials.passes)
        found += [(suspect, odd) for odd in (*dead_lines(suspect.tree), unlike) if odd]
    return found


def _in_doubt(suspect: Suspect, edit: Edit, worked: str) -> bool:
    """Changing a right line can make up for a wrong one, so the worked answer's are left alone."""
    line = linecache.getline(suspect.function.__code__.co_filename, edit.at.lineno)
    return edit.at is suspect.tree or _bare(line) not in map(_bare, worked.splitlines())


def _all_at_once(edits: list[Edit]) -> Iterator[Edit]:
    """For a slip that is made in several places."""
    for label in dict.fromkeys(edit.label for edit in edits):
        first_at = {edit.at: edit for edit in reversed(edits) if edit.label == label}
        group = list(reversed(first_at.values()))
        if len(group) > 1:
            swaps = {old: new for edit in group for old, new in edit.swaps.items()}
            words = f"{group[0].words} Look for the same slip in other places, too."
            yield replace(group[0], swaps=swaps, words=words)


def _bare(line: str) -> str:
    return "".join(line.partition("#")[0].split())


def _without_guess(report: Report) -> Report:
    return replace(report, nudge=report.nudge.replace(report.guess, "", 1), guess="")


def _settled(report: Report) -> Report:
    """The report for an error whose mend is known, so that other ways to look would mislead."""
    explained = Problem(report.error).explanation if report.error else ""
    return replace(report, evidence=report.evidence.replace(explained, facts_of(explained), 1))


def _told(report: Report, suspect: Suspect, edit: Edit) -> Report:
    line = quote_line(suspect.function.__code__, edit.at.lineno)
    is_one_of_several = edit.words.startswith("Look again at lines")  # the first may be sound
    cause = edit.words if is_one_of_several or line in report.evidence else f"{line}\n{edit.words}"
    if not edit.label:
        return replace(report, nudge=f"{report.nudge}\n{cause}".strip())
    mistake = edit.mistake if edit.mistake and report.mistake == "wrong-value" else report.mistake
    return replace(report, mistake=mistake, label=edit.label, nudge=cause, vague=False)
