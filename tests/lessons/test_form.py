"""The notebooks as files: their form, and that no answer stands on the page."""

import ast
import builtins
import keyword
import re

import nbformat

import gamelib
from coursekit.course import read_lesson
from coursekit.publish.authoring import learners_copy
from coursekit.publish.worked_answers import worked_answers
from coursekit.tutor.registry import EXERCISES, QUESTIONS, load_checks
from gamelib.game import METHODS
from tests.lessons.tools import (
    CHECK,
    NOTEBOOKS,
    ORDER,
    PATHS,
    SOLUTIONS,
    code,
    each_lesson,
    exercise_names,
    learners,
    outputs,
    questions_in,
    solution,
    solution_blocks,
    verdicts,
)

HANDS_ON = re.compile(
    r"\b(check|predict|play|step|explore|practise_\w+|label_numbers|replay|tally)\("
)
FIXED_WORDS = {*keyword.kwlist, *dir(builtins), *METHODS, *gamelib.__all__, "math", "inf"}


def test_the_course_is_whole_and_every_question_is_asked():
    load_checks()
    assert sorted(PATHS) == sorted(ORDER)
    text = "\n".join(source for lesson in PATHS for source in code(learners(lesson)))
    assert set(questions_in(text)) == {name for name, each in QUESTIONS.items() if not each.retired}


@each_lesson
def test_the_generated_files_match_their_source(lesson):
    learner, source = learners(lesson), solution(lesson)
    assert learner == learners_copy(source), "run: python start.py build"
    assert not outputs(learner)
    assert not re.search("SOLUTION|Learners see|For the teacher", nbformat.writes(learner))
    names = exercise_names(PATHS[lesson].name)
    assert {name: EXERCISES[name].worked for name in names} == worked_answers(source)


@each_lesson
def test_every_check_passes_in_the_solution(lesson):
    source = solution(lesson)
    assert verdicts(source) == [(name, "passed") for name in exercise_names(PATHS[lesson].name)]
    assert all(cell.execution_count for cell in source.cells if cell.cell_type == "code")
    assert not re.search(r" at 0x[0-9a-f]+", nbformat.writes(source)), "no address in memory"


@each_lesson
def test_the_rhythm(lesson):
    cells, idle = learners(lesson).cells, 0
    kinds = "".join(cell.cell_type[0] for cell in cells)
    assert kinds.startswith("mc") and "mmmm" not in kinds
    assert f"start_lesson({read_lesson(lesson)!r}".replace("'", '"') in cells[1].source
    for cell in cells:
        if cell.cell_type == "code":
            most = 28 if re.search("(?m)^class ", cell.source) else 20
            assert len(cell.source.splitlines()) <= most, cell.source
            hands_on = HANDS_ON.search(cell.source) or "try-it" in cell.metadata.get("tags", ())
            idle = 0 if hands_on else idle + 1
            assert idle <= 3, f"a fourth cell running with nothing to do: {cell.source}"
        else:
            assert len(re.sub(r"(?m)^\|.*$", "", cell.source).split()) <= 125, cell.source
            assert "<details" not in cell.source  # a double click would show it as raw HTML


@each_lesson
def test_the_links(lesson):
    text = "\n".join(cell.source for cell in learners(lesson).cells)
    here = (NOTEBOOKS / PATHS[lesson].relative_to(SOLUTIONS)).parent
    targets = [(here / target).resolve() for target in re.findall(r"\]\(([^)#\s]+\.\w+)", text)]
    following = ORDER[(ORDER.index(lesson) + 1) % len(ORDER)]
    assert any(target.name.startswith(f"{following}_") for target in targets)
    assert NOTEBOOKS / "glossary.md" in targets
    assert f"tally({read_lesson(lesson)!r})".replace("'", '"') in text
    assert [target.name for target in targets if not target.exists()] == []


@each_lesson
def test_every_exercise_has_hints_and_its_answer_beside_its_check(lesson):
    for source in code(solution(lesson)):
        assert bool(solution_blocks(source)) == bool(CHECK.search(source)), source
    for name in exercise_names(PATHS[lesson].name):
        each = EXERCISES[name]
        assert each.hints and (each.explanation or getattr(each.judge, "why", "")), name


def shape(line):
    """A line with its own names blanked, so that renaming does not hide a copy."""
    words = re.findall(r"\w+|\S", line.partition("#")[0])
    return " ".join("_" if w.isidentifier() and w not in FIXED_WORDS else w for w in words)


@each_lesson
def test_no_answer_stands_elsewhere_on_the_page(lesson):
    """A typed value appears nowhere else. Nor does a short answer, or most of a long one."""
    page = [cell.source for cell in learners(lesson).cells]
    printed = [str(o.get("text", "")) for o in outputs(solution(lesson))]
    for source in filter(CHECK.search, code(solution(lesson))):
        name = CHECK.search(source)[1]
        others = [text for text in page if name not in CHECK.findall(text)]
        lines = [line.strip() for block in solution_blocks(source) for line in block.splitlines()]
        lines = [line for line in lines if len(shape(line).split()) > 4]
        if len(lines) == 1 and "def " not in source:
            value = ast.unparse(ast.parse(lines[0]).body[0].value).replace("'", '"')
            assert not any(value in text.replace("'", '"') for text in others + printed), name
        elif len(lines) > 3:
            for text in others:
                there = {shape(line) for line in text.splitlines()}
                assert sum(shape(line) in there for line in lines) < 0.8 * len(lines), (name, text)
        elif lines:
            assert not any(all(line in text for line in lines) for text in others), name
