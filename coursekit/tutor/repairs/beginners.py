"""The slips of a beginner that raise no error, each as the edit that would mend it."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from types import FunctionType
from typing import Any

from coursekit.tutor.repairs import lost_values
from coursekit.tutor.repairs.edits import (
    Edit,
    Swaps,
    assign,
    changed,
    code_of,
    comparison_round,
    name,
    variables_of,
)
from gamelib.game import METHODS

_IN_PLACE = ("append", "add", "sort", "reverse", "remove", "extend", "insert")


def beginners_slips(function: ast.FunctionDef, space: dict[str, Any]) -> Iterator[list[Edit]]:
    """For each kind of slip, the places where a function may have it. `space` is its globals."""
    nodes = sorted(ast.walk(function), key=lambda node: getattr(node, "lineno", 0))
    for find in (
        _print_for_return,
        lost_values.print_kept,
        _compared_not_set,
        lost_values.sign_after_equals,
        _none_kept,
        _thrown_away,
        _one_sided_test,
        _text_for_a_value,
        _not_added_up,
        _wrong_order,
        _wrong_keyword,
        _win_as_one,
        _list_in_a_list,
        partial(lost_values.best_starts_at_zero, has_math="math" in space),
        lost_values.best_never_moves,
        lost_values.last_one_decides,
        lost_values.first_place_only,
    ):
        yield [edit for node in nodes for edit in find(node, function)]
    for find_in in (_not_called, _example_for_input):
        yield [edit for node in nodes for edit in find_in(node, function, space)]
    yield list(_no_return(function))


def _print_for_return(node: ast.AST, function: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [_, *_] as shown)) | ast.Return(
            ast.Call(ast.Name("print"), [_, *_] as shown)
        ):
            value = shown[0] if len(shown) == 1 else ast.Tuple(shown, ast.Load())
            words = (
                "`print` only shows a value on the screen. To hand it back to whoever called "
                f"`{function.name}`, use `return` in its place."
            )
            if isinstance(node, ast.Return):
                words = "`print` only shows a value, and gives back `None`. Take the `print` out."
            never = not any(isinstance(n, ast.Return) and n.value for n in ast.walk(function))
            never = never and node is function.body[-1] and function.name != "__init__"
            label = "it prints where it should return"
            unproved = (
                "`print` only shows things on the screen. To hand the answer back, use `return`, "
                "with just the answer after it."
            )
            swaps: Swaps = {node: ast.Return(value)}
            yield Edit(node, swaps, words, label, "missing-return", never, unproved)


def _compared_not_set(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Expr(
            ast.Compare(ast.Name() | ast.Subscript() | ast.Attribute() as left, [ast.Eq()], [value])
        ):
            new = ast.Assign([changed(left, ctx=ast.Store())], value)
            words = (
                f"`==` only asks whether two things are equal, so {code_of(left)} is not set "
                "here. To give it a value, use a single `=`."
            )
            unproved = (
                "`==` only asks whether two things are equal, and nothing here uses the answer. "
                "To make it a test, use `if`. To store a value, use a single `=`."
            )
            label = "it has == where it needs ="
            yield Edit(node, {node: new}, words, label, certain=True, unproved=unproved)


def _none_kept(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(thing, method)) as call) | ast.Return(
            ast.Call(ast.Attribute(thing, method)) as call
        ) if method in _IN_PLACE:
            new: list[ast.stmt] = [ast.Expr(call)]
            way = ", with no `=` in front."
            if isinstance(node, ast.Return):
                new.append(ast.Return(thing))
                way = f". Return {code_of(thing)} when it is finished."
            words = (
                f"`.{method}` changes {code_of(thing)} itself, and gives back `None`. "
                f"Write {code_of(call)} on a line of its own{way}"
            )
            yield Edit(node, {node: new}, words, "it keeps None by mistake", certain=True)


def _thrown_away(node: ast.AST, function: ast.FunctionDef) -> Iterator[Edit]:
    if not isinstance(node, ast.Expr) or isinstance(node.value, ast.Constant):
        return
    match value := node.value:
        case ast.Call(ast.Name("print")):
            return
        case ast.Call(ast.Attribute(attr=method)) if method in _IN_PLACE:
            return
    lost = f"This line works out {code_of(value)}, and then throws the result away."
    label = "a result is thrown away"
    words = f"{lost} Put `return` in front of it."
    yield Edit(node, {node: ast.Return(value)}, words, label, "missing-return")
    for variable in variables_of(function):
        words = f"{lost} Keep it, with `{variable} = ` in front."
        yield Edit(node, {node: assign(variable, value)}, words, label)
    for variable in variables_of(function):
        total = assign(variable, ast.BinOp(name(variable), ast.Add(), value))
        yield Edit(node, {node: total}, f"{lost} Add it on to `{variable}`.", label)
    match value:
        case ast.BinOp(old, ast.Add(), ast.List([item])):
            grown = ast.Call(ast.Attribute(old, "append", ast.Load()), [item], [])
            words = f"{lost} `+` makes a new list, but `.append` changes {code_of(old)} itself."
            yield Edit(node, {value: grown}, words, label, certain=True)
        case ast.BinOp():
            yield Edit(node, {}, f"{lost} So it changes nothing. What should it do?", certain=True)


def _one_sided_test(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    """a == b or c, and a or b in c."""
    if not isinstance(node, ast.BoolOp):
        return
    tests = [part for part in node.values if isinstance(part, ast.Compare)]
    bare = [part for part in node.values if not isinstance(part, ast.Compare | ast.BoolOp)]
    if not tests or not bare:
        return
    test, word = tests[0], "or" if isinstance(node.op, ast.Or) else "and"

    def whole(part: ast.expr) -> Any:
        if part not in bare:
            return part
        after = node.values.index(part) > node.values.index(test)
        return changed(test, comparators=[part]) if after else changed(test, left=part)

    new = changed(node, values=list(map(whole, node.values)))
    sides, parts = ("each", new.values) if bare[1:] else ("that", [whole(bare[0])])
    join, how = word, "in full"
    if _needs_the_other_word(node):
        join, new.op = ("and", ast.And()) if word == "or" else ("or", ast.Or())
        sides, parts, how = "each", new.values, f"in full, with `{join}` between"
    mend = f" {join} ".join(code_of(part).strip("`") for part in parts)
    if any(isinstance(part, ast.BoolOp) for part in parts):  # it needs its brackets
        mend = code_of(new).strip("`")
    words = (
        f"Python reads each side of `{word}` as a test of its own, so {code_of(bare[0])} is "
        f"never compared with anything. Write {sides} side {how}: `{mend}`."
    )
    label, fixed = f"one side of `{word}` is not a full test", isinstance(bare[0], ast.Constant)
    yield Edit(node, {node: new}, words, label, certain=fixed)


def _needs_the_other_word(node: ast.BoolOp) -> bool:
    """In full, `n != 1 or 3` would always be true, and `n == 2 and 4` never."""
    match node.values:
        case [ast.Compare(_, [sign], [first]), *rest]:
            futile = ast.NotEq if isinstance(node.op, ast.Or) else ast.Eq
            fixed = all(isinstance(part, ast.Constant) for part in (first, *rest))
            return fixed and isinstance(sign, futile)
    return False


def _text_for_a_value(node: ast.AST, function: ast.FunctionDef) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant):
        return
    if not isinstance(text := node.value, str):
        if type(text) is int and comparison_round(node, function):
            words = f'`{text}` is a number, but text is needed here: `"{text}"`, in quotes.'
            yield Edit(node, {node: ast.Constant(str(text))}, words, "it needs quotes")
        return
    if "0" in text and set(text) <= set("0OX."):
        words = f'`"{text}"` has the digit zero in it. The mark is the capital letter O.'
        new = ast.Constant(text.replace("0", "O"))
        is_board = len(text) == 9 and "X" in text
        yield Edit(node, {node: new}, words, "it has a zero for the letter O", certain=is_board)
    for other in (other for other in (text.upper(), text.lower()) if other != text):
        words = f'To Python, `"{text}"` and `"{other}"` are different. You need `"{other}"`.'
        yield Edit(node, {node: ast.Constant(other)}, words, "capital letters matter")
    for meant in dict.fromkeys((text, text.upper(), text.replace("inf", "math.inf"))):
        try:
            value = ast.parse(meant.strip(), mode="eval").body if len(text) < 30 else None
        except (SyntaxError, ValueError):
            continue
        if isinstance(value, ast.Name | ast.Constant | ast.UnaryOp | ast.Attribute):
            words = f'Quotes make `"{text}"` a piece of text. Write `{meant}`, with no quotes.'
            yield Edit(node, {node: value}, words, "it has quotes that it does not need")


def _not_called(node: ast.AST, function: ast.FunctionDef, space: dict[str, Any]) -> Iterator[Edit]:
    called = [part.func for part in ast.walk(function) if isinstance(part, ast.Call)]
    method = isinstance(node, ast.Attribute) and node.attr in METHODS
    helper = isinstance(node, ast.Name) and isinstance(space.get(node.id), FunctionType)
    if isinstance(node, ast.expr) and (method or helper) and node not in called:
        kind = "method" if method else "function"
        for variable in variables_of(function):
            new = ast.Call(node, [name(variable)], [])
            words = (
                f"{code_of(node)} with no brackets is the {kind} itself, and not its answer. "
                f"Call it: {code_of(new)}."
            )
            yield Edit(node, {node: new}, words, f"a {kind} is never called")
        test = comparison_round(node, function)
        is_hidden = helper and ast.unparse(node) in (function.name, *variables_of(function))
        if test and node in (test.left, *test.comparators) and not is_hidden:
            words = (
                f"This compares the {kind} {code_of(node)} itself, and not its answer. It runs "
                "only when round brackets follow its name."
            )
            yield Edit(node, {}, words, certain=True)


def _not_added_up(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Assign(_, ast.Constant(False | True | 0 | "") | ast.List([]) | ast.Compare()):
            return  # adding these on might pass, but no total is meant
        case ast.Assign([ast.Name(total)], value) if total not in re.findall(
            r"\w+", ast.unparse(value)
        ):
            new = assign(total, ast.BinOp(name(total), ast.Add(), value))
            words = (
                f"This replaces `{total}`, so what it held before is lost. To add on to it, "
                f"start with `{total} = {total} + `."
            )
            yield Edit(node, {node: new}, words, "it replaces a total, and does not add to it")


def _wrong_order(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    label = "two things are the wrong way round"
    if isinstance(node, ast.Tuple | ast.Call):
        field = "elts" if isinstance(node, ast.Tuple) else "args"
        items = getattr(node, field)
        for place in range(len(items) - 1 if len(items) < 6 else 0):
            one, two = items[place : place + 2]
            new = changed(node, **{field: [*items[:place], two, one, *items[place + 2 :]]})
            words = f"Are {code_of(one)} and {code_of(two)} in the wrong order? Swapped, it passes."
            yield Edit(node, {node: new}, words, label)
    match node:
        case ast.Compare(one, [ast.In() | ast.NotIn()], [two]):
            new = changed(node, left=two, comparators=[one])
            words = f"What you look for goes before `in`. Your code passes with {code_of(new)}."
            yield Edit(node, {node: new}, words, label)


def _wrong_keyword(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.If(test, body, []) if _changes_its_test(node):
            words = "An `if` runs its block once at most. With `while` in its place, it passes."
            yield Edit(node, {node: ast.While(test, body, [])}, words, "it does not repeat")
        case ast.If(orelse=[ast.If() as second]) if second.col_offset == node.col_offset:
            chain = [node]
            while len(rest := chain[-1].orelse) == 1 and isinstance(rest[0], ast.If):
                chain.append(rest[0])
            apart = [*(changed(each, orelse=[]) for each in chain[:-1]), chain[-1]]
            words = (
                "Once one test is true, Python skips every `elif` after it. "
                "With `if` in place of each `elif`, it passes."
            )
            yield Edit(second, {node: apart}, words, "a test is skipped")


def _win_as_one(node: ast.AST, function: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Compare(score, [ast.Eq()], [one]) if ast.unparse(one) in ("1", "-1"):
            code = ast.unparse(score)
            if ".utility(" in code or f"{code} = game.utility(" in ast.unparse(function):
                sign = ast.Gt() if ast.unparse(one) == "1" else ast.Lt()
                words = (
                    "A utility can be any number, even `math.inf`. The agent has won if it is "
                    "above 0, and lost if it is below 0."
                )
                new = ast.Compare(score, [sign], [ast.Constant(0)])
                yield Edit(node, {node: new}, words, "it expects a utility of exactly 1 or -1")


def _list_in_a_list(node: ast.AST, _: ast.FunctionDef) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Attribute(_, "append") as method, [added]):
            way = "Loop over it, and append its items one at a time."
            label = "it puts a list inside a list"
            if isinstance(added, ast.List) and len(added.elts) == 1:
                way = "Take the square brackets away."
            if isinstance(added, ast.Set) and len(added.elts) == 1:
                way, label = "Take the curly brackets away.", "it puts a set inside a list"
            words = f"`.append` adds the whole of {code_of(added)} as one item. {way}"
            new = changed(method, attr="extend")
            yield Edit(node, {method: new}, words, label)


def _changes_its_test(block: ast.If) -> bool:
    """Without that, a loop would never end, and trying it would use up the time."""
    tested = {part.id for part in ast.walk(block.test) if isinstance(part, ast.Name)}
    stored = (x for x in ast.walk(block) if isinstance(x, ast.Name) and type(x.ctx) is ast.Store)
    return any(part.id in tested for part in stored)


def _example_for_input(
    node: ast.AST, function: ast.FunctionDef, space: dict[str, Any]
) -> Iterator[Edit]:
    """It reads a variable of the page, such as an example, and ignores what it was given."""
    if not isinstance(node, ast.Name) or node.id in variables_of(function):
        return
    names = [each for each in ast.walk(function) if isinstance(each, ast.Name)]
    same = [each for each in names if each.id == node.id]
    if node is same[0] and node.id.islower() and not callable(space.get(node.id, len)):
        for given in (each.arg for each in function.args.args):
            if given not in [each.id for each in names]:
                words = (
                    f"`{node.id}` comes from outside `{function.name}`, and is the same in every "
                    f"test. Use `{given}`, which it is given, wherever you have `{node.id}`."
                )
                swaps: Swaps = {each: name(given) for each in same}
                yield Edit(node, swaps, words, f"it never uses `{given}`")


def _no_return(function: ast.FunctionDef) -> Iterator[Edit]:
    last = function.body[-1]
    if not isinstance(last, ast.Return):
        variables = variables_of(function)[len(function.args.args) :]
        pairs = [f"{one}, {two}" for one in variables for two in variables if one != two]
        sometimes = any(isinstance(node, ast.Return) for node in ast.walk(function))
        label = "it does not always return" if sometimes else "it never returns"
        for result in variables + pairs[:30]:
            new = ast.parse(f"return {result}").body[0]
            words = (
                f"`{function.name}` works its answer out, and then ends without handing it back. "
                "Add a `return` line at the very end."
            )
            swaps: Swaps = {function: changed(function, body=[*function.body, new])}
            yield Edit(function, swaps, words, label, "missing-return")
