"""The words for each kind of finding. No other file of this folder has any."""

import ast
import keyword
import re
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from coursekit.tutor.causes.edits import Finding, Suspect, blocks_of, stored_in, swapped, text_of
from coursekit.tutor.causes.following import Event
from coursekit.tutor.report import Report
from gamelib.origin import quote_line
from gamelib.wording import with_double_quotes


class Words(NamedTuple):
    """With no `label`, the judge's stays. With `rule`, the exercise's own advice follows."""

    label: str
    step: str
    mistake: str = ""
    rule: bool = False


_LOST, _NONE = "a result is thrown away", "it keeps None by mistake"
_KEPT = "it keeps something from the call before"
_BLOCK = "the `{block}` on line {start}"
_OLD = "`{name}` is made only once, so it still holds what other calls put in it."
_WORDS = {
    # A slip with a name
    "def-order": Words(
        "its inputs are in the wrong order",
        "The values arrive in another order. Start with `{new}`",
    ),
    "print": Words(
        "it prints where it should return",
        "`print` only shows a value on the screen. To hand it back, write `return {value}`.",
        "missing-return",
    ),
    "print-kept": Words(_NONE, "`print` only shows a value, and gives back `None`. Take it out."),
    "none-kept": Words(
        _NONE, "This changes `{thing}` itself, and gives back `None`. Write just `{call}`."
    ),
    "none-returned": Words(
        _NONE,
        "`{call}` gives back `None`. Put it on a line of its own, and return `{thing}` when that "
        "is finished.",
    ),
    "compares": Words(
        "it has == where it needs =", "`==` only compares. To store a value, use a single `=`."
    ),
    "only-compares": Words(
        "", "Nothing uses the answer to this test. To act on it, use `if`. To store, use one `=`."
    ),
    "thrown-away": Words(
        _LOST, "This works out a value, and then loses it. Put `return` in front.", "missing-return"
    ),
    "not-kept": Words(_LOST, "This works out a value, and then loses it. Write `{new}`."),
    "not-added": Words(_LOST, "This works out a value, and then loses it. Add it on to `{name}`."),
    "does-nothing": Words(
        _LOST, "This works out `{value}`, but changes nothing. To keep it, store it with `=`."
    ),
    "no-return": Words(
        "it can end with no return",
        "`{name}` can reach its end without handing an answer back. Add a `return` line at the "
        "very end.",
        "missing-return",
    ),
    "one-sided": Words(
        "one side is not a full test",
        "`{part}` is never compared with anything. Write each side in full: `{new}`.",
    ),
    "needs-quotes": Words("it needs quotes", "`{old}` is a number, but this needs text: `{new}`."),
    "quotes": Words(
        "it has quotes that it does not need", "Quotes make `{old}` a piece of text. Write `{new}`."
    ),
    "zero": Words("it has a zero for the letter O", "The mark is the capital letter O: `{new}`."),
    "capitals": Words(
        "capital letters matter", "To Python, `{old}` is not `{new}`. Write `{new}`."
    ),
    "replaced": Words(
        "it replaces a total, and does not add to it",
        "This loses what `{name}` held before. To add on, start with `{name} = {name} + `.",
    ),
    "start": Words(
        "the best so far starts too good",
        "`{name}` stays at `{old}` when no real value beats that. Start it at `{new}`.",
    ),
    "never-updated": Words(
        "the best so far is never updated",
        "Nothing in the loop changes `{name}`. When this test is true, store the new `{name}` too.",
    ),
    "not-called": Words(
        "a function is never called", "With no brackets, `{old}` does not run. Call it: `{new}`."
    ),
    "never-called": Words(
        "a function is never called",
        "With no brackets, `{old}` does not run. Call it, with its inputs in round brackets.",
    ),
    "outside": Words(
        "it uses a variable from outside",
        "`{old}` comes from outside the function, so it is the same in every test. Use `{new}` "
        "wherever you have `{old}`.",
    ),
    "old-copy": Words(
        "it never calls itself", "`{old}` is your earlier function. Call `{new}` here instead."
    ),
    "if-for-while": Words("it does not repeat", "An `if` runs once at most. Use `while`."),
    "nested": Words(
        "it puts a group inside a list",
        "`.append` adds the whole of `{old}` as one item. Append its items one at a time.",
    ),
    "never-runs": Words(
        "", "Nothing runs after a `{word}`, so line {line} never does. It must come first."
    ),
    "one-lap": Words(
        "it returns inside the loop",
        "A `return` ends the whole function, so the loop on line {line} never goes round twice. "
        "Keep what each round finds, and return after the loop.",
        "early-return",
    ),
    "kept": Words(_KEPT, _OLD + " Make it inside the function: `{name} = {empty}`."),
    "kept-below": Words(
        _KEPT,
        _OLD + " Each call needs its own. Make it inside the function, from what the calls below "
        "return.",
    ),
    "kept-table": Words(
        _KEPT, _OLD + " Each search needs a new one. Make it in the first call, and hand it down."
    ),
    "kept-default": Words(
        _KEPT, _OLD + " Write `{name}=None`, and make a new one inside when it is `None`."
    ),
    # A line in the wrong block
    "returns": Words(
        "it returns inside the loop",
        f"A `return` ends the whole function. Move this left, to line up with {_BLOCK}.",
        "early-return",
    ),
    "else-returns": Words(
        "it returns inside the loop",
        f"A `return` ends the whole function. Take out the `else`, and line this up with {_BLOCK}.",
        "early-return",
    ),
    "too-far-in": Words("a line is indented too far", f"Move this left, to line up with {_BLOCK}."),
    "not-in": Words(
        "a line is not indented enough",
        f"This belongs inside {_BLOCK}. Move it right, to line up with line {{line}}.",
    ),
    "in-loop": Words(
        "a line is inside the loop by mistake",
        f"This runs again each time round. Move it above {_BLOCK}.",
    ),
    # An edit that works
    "mend": Words("", "{try} `{new}` in place of `{old}`."),
    "swap": Words("", "{try} `{new}` in place of `{old}`."),
    "piece": Words("", "The part to change is `{old}`.{uses}", rule=True),
    "lines": Words("", "In place of this {unit}, you need {gist}.{uses}", rule=True),
    "returns-other": Words("", "This must return something else.{uses}", rule=True),
    "move": Words(
        "a line is in the wrong place",
        "Move this to just {side} line {line}, and line it up with line {like}.",
    ),
    "extra": Words("", "{try_without} this {unit}."),
    "missing": Words("", "Something is missing {where}: {gist}."),
    "gap": Words("", "Something is missing {where}.", rule=True),
    # What a run showed
    "unchanged": Words("", "In this case, no later line changes `{name}`.", rule=True),
    "look": Words("", "Start by looking at this line.{uses}", rule=True),
    "origin": Words("", "Your `{value}` comes from this line.", rule=True),
}
_WITHOUT_NEW_CODE = {"swap": "piece", "missing": "gap", "lines": "look"}
_NAME = re.compile(r"[A-Za-z_][\w.]*")


def told(report: Report, finding: Finding, suspect: Suspect, may_name: bool) -> Report:
    """The report, with a finding in place of the judge's advice. It `may_name` new code, or not."""
    is_unclear = report.problem or finding.proof == "part"
    if not may_name and is_unclear and finding.kind in _WITHOUT_NEW_CODE:
        return report  # its own advice says more
    kind, values = _filled(finding, suspect, may_name)
    words = _WORDS[kind]
    step = words.step.format_map(values)
    step = step[0].upper() + step[1:]
    if finding.values.get("last"):
        step += f" Move lines {finding.line} to {finding.values['last']} together."
    if finding.values.get("again"):
        step += " The same mistake comes again after this."
    elif finding.proof == "part":
        step += " After that, there is more to fix."
    line = quote_line(suspect.function.__code__, finding.line)
    is_quoted = report.problem and line in (report.problem.where, *report.problem.calls)
    needs_rule = words.rule and (report.vague or not may_name) and not report.problem
    rule = report.nudge if needs_rule else ""
    return replace(
        report,
        mistake=words.mistake
        if words.mistake and report.mistake == "wrong-value"
        else report.mistake,
        label=words.label or report.label,
        nudge="\n".join(filter(None, ["" if is_quoted else line, step, rule])),
        details=report.details if rule or report.problem else (report.nudge, *report.details),
        vague=False,
        finding=finding,
    )


def retold(story: list[Event]) -> tuple[str, ...]:
    """What each line did, or nothing if that would be long."""
    rows: dict[tuple[int, str], list[str]] = {}
    for event in story:
        what = f"`{event.name}` became" if event.name else "the test was"
        what = "it returned" if event.name == "return" else what
        rows.setdefault((event.at.lineno, what), []).append(event.value)
    lines = []
    for (line, what), values in sorted(rows.items(), key=lambda row: row[0][0]):
        runs = [(value, len(list(same))) for value, same in groupby(values)]
        shown = [f"`{value}`" + (f" ({count} times)" if count > 1 else "") for value, count in runs]
        shown[3:-1] = ["..."] if len(shown) > 5 else shown[3:-1]
        lines.append(f"On line {line}, {what} {', then '.join(shown)}.")
    return tuple(lines) if 1 < len(lines) <= 12 else ()


def _filled(finding: Finding, suspect: Suspect, may_name: bool) -> tuple[str, dict[str, Any]]:
    kind, values, passes = finding.kind, dict(finding.values), finding.proof == "passes"
    values["uses"] = ""
    if kind == "swap":
        values["old"] = _unmistakable(finding.at, suspect)
        values["new"] = swapped(values["old"], finding.swaps)
    if kind in ("swap", "lines"):
        had = set(_NAME.findall(text_of(finding.values["old"])))
        had |= set(keyword.kwlist)
        had |= set(stored_in(suspect.twin or ast.Pass())) - set(suspect.variables)  # not theirs
        fresh = [x for x in _NAME.findall(text_of(finding.values["new"])) if x not in had]
        values["uses"] = f" The new code needs `{fresh[0]}` in it." if fresh else ""
        if suspect.tree.name in fresh:
            values["uses"] = f" `{suspect.tree.name}` must call itself here."
        is_target = isinstance(getattr(finding.at, "ctx", None), ast.Store)
        if kind == "swap" and len(set(fresh)) > 1 and not is_target:  # too much to give away
            kind = "piece"
    if kind == "lines" and type(values["old"][0]) is type(values["new"][0]) is ast.Return:
        kind = "returns-other"
    if kind == "lines" and _gist(values["old"][0]) == _gist(values["new"][0]):
        kind = "look"
    if kind in ("missing", "lines"):
        values["gist"] = _gist(values["new"][0])
    if kind == "missing":
        values["where"] = _where(finding)
    if not may_name:
        kind, values["uses"] = _WITHOUT_NEW_CODE.get(kind, kind), ""
    values["try"] = "It would pass with" if passes else "Try"
    values["try_without"] = "It would pass without" if passes else "Take out"
    values["unit"] = "whole block" if blocks_of(finding.at) else "line"
    return kind, {key: _code(value) for key, value in values.items()}


def _unmistakable(node: Any, suspect: Suspect) -> Any:
    """The node, or enough round it to tell it from others like it on its line."""
    others = [
        text_of(n) for n in suspect.nodes if isinstance(n, ast.expr) and n.lineno == node.lineno
    ]
    while others.count(text_of(node)) > 1 and isinstance(suspect.nodes.get(node), ast.expr):
        node = suspect.nodes[node]
    return node


def _where(finding: Finding) -> str:
    if finding.values["side"] == "else":
        return "for when this test is false"
    is_block = finding.values["side"] == "after" and blocks_of(finding.at)
    return f"{finding.values['side']} this {'whole block' if is_block else 'line'}"


def _gist(line: ast.stmt) -> str:
    """What a line is for, and not how it is written."""
    match line:
        case ast.Assign([target, *_]) | ast.AugAssign(target):
            return f"a line that gives `{_code(target)}` a new value"
        case ast.Expr(ast.Call(ast.Attribute(thing, "append" | "add"))):
            return f"a line that adds to `{_code(thing)}`"
        case ast.Expr(ast.Call(called)):
            return f"a call to `{_code(called)}`"
        case ast.If(test) | ast.While(test):
            about = " and ".join(
                f"`{x}`" for x in list(dict.fromkeys(_NAME.findall(text_of(test))))[:1]
            )
            then = f", with a {_gist(line.body[-1])[2:]} in it" * _leaves(line.body[-1])
            return (
                f"{'a loop' if isinstance(line, ast.While) else 'an `if`'} that tests {about}{then}"
            )
    return f"a `{text_of(line).split()[0]}`" + " loop" * isinstance(line, ast.For)


def _leaves(line: ast.stmt) -> bool:
    return isinstance(line, ast.Return | ast.Break)


def _code(value: Any) -> Any:
    if not isinstance(value, ast.AST):
        return value
    if isinstance(value, ast.BoolOp) and all(type(x) is ast.Compare for x in value.values):
        return f" {type(value.op).__name__.lower()} ".join(map(_code, value.values))  # no brackets
    text = text_of(value).splitlines()[0]
    is_target = isinstance(value, ast.Tuple) and isinstance(value.ctx, ast.Store)
    return with_double_quotes(text[1:-1] if is_target else text)
