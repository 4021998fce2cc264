"""Each solution is changed in one place at a time, and no change of behaviour may pass.

equivalent/NN.txt lists the changes that leave an answer right. Those lists are model-labelled.
"""

import ast
import copy
from pathlib import Path

from coursekit.guard.attempts import attempt
from coursekit.guard.boundary import call
from coursekit.publish.markers import find_blocks
from coursekit.tutor.judges.hunts import accepts
from coursekit.tutor.registry import EXERCISES
from gamelib import limits
from tests.lessons.tools import CHECK, code, each_lesson, run, solution

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div], ast.Mod: [ast.FloorDiv], ast.BitXor: [ast.BitOr], ast.And: [ast.Or],
    ast.Or: [ast.And], ast.Eq: [ast.NotEq, ast.GtE, ast.LtE], ast.NotEq: [ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.Eq], ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq], ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Is: [ast.IsNot],
}  # fmt: skip
NAMES = {"max": "min", "min": "max", "alpha": "beta", "beta": "alpha", "AGENT": "OPPONENT",
         "OPPONENT": "AGENT", "state": "game.start_state()"}  # fmt: skip
TEXTS = {"X": "O", "O": "X", "XXX": "OOO", "OOO": "XXX", ".": "X"}


def changes(node, has_game):
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, new(), right) for new in OPERATORS.get(type(op), ()))
        case ast.BoolOp(op, values):
            yield from [ast.BoolOp(OPERATORS[type(op)][0](), values), *values]
        case ast.Compare(left, [op, *ops], rest):
            yield from (ast.Compare(left, [o(), *ops], rest) for o in OPERATORS.get(type(op), ()))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(str(text)) if text in TEXTS:
            yield ast.Constant(TEXTS[text])
        case ast.Name(name, ast.Load()) if name in NAMES and (has_game or name != "state"):
            yield ast.parse(NAMES[name], mode="eval").body
        case ast.If() | ast.Assign() | ast.AugAssign() | ast.Break() | ast.Expr():
            yield ast.Pass()


def mutants(source):
    """(what was changed, the cell without its check), for each change inside an answer."""
    lines = {n for block in find_blocks(source) for n in range(block.begin, block.end)}
    tree = ast.parse(source[: CHECK.search(source).start()])
    for place, node in enumerate(ast.walk(tree)):
        if getattr(node, "lineno", None) in lines:
            for new in changes(node, "game" in source and "class " not in source):
                mutant = copy.deepcopy(tree)
                replaced(mutant, list(ast.walk(mutant))[place], new)
                old, line = (ast.unparse(n).splitlines()[0] for n in (node, new))
                where = source.splitlines()[node.lineno - 1].strip()
                yield f"{old} -> {line}, in: {where}", ast.unparse(mutant)


def replaced(tree, old, new):
    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return new if node is old else self.generic_visit(node)

    ast.fix_missing_locations(Replacer().visit(tree))


def passes(exercise, mutant, answer, space):
    def judge():
        call(run, [mutant], space)
        return accepts(exercise.judge, call(eval, answer, space))

    return bool(attempt(judge).value)


@each_lesson
def test_no_mutant_of_a_solution_passes(lesson, monkeypatch):
    space, survivors = None, set()
    for source in code(solution(lesson)):
        if (found := CHECK.search(source)) and "def " in source:
            answer = ast.unparse(ast.parse(source[found.start() :]).body[0].value.args[1])
            with monkeypatch.context() as quick:
                quick.setattr(limits, "RULE_SECONDS", 0.6)
                quick.setattr(limits, "BUSY_SECONDS", 3)
                for change, mutant in mutants(source):
                    if passes(EXERCISES[found[1]], mutant, answer, space):
                        survivors.add(f"{found[1]}: {change}")
        space = run([source], space)
    listed = Path(__file__).with_name("equivalent") / f"{lesson}.txt"
    allowed = set(listed.read_text(encoding="utf-8").splitlines()) if listed.exists() else set()
    assert survivors <= allowed, "These pass:\n" + "\n".join(sorted(survivors - allowed))
