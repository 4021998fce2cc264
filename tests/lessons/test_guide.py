"""The teacher's guide and the glossary agree with the lessons."""

import re

from tests.lessons.tools import NOTEBOOKS, ORDER, each_lesson, learners

GUIDE = (NOTEBOOKS.parent / "docs" / "teachers-guide.md").read_text(encoding="utf-8")


def plan(lesson):
    text = (NOTEBOOKS.parent / "docs" / "plans" / f"{lesson}.md").read_text(encoding="utf-8")
    return re.search(r"(?m)^\| Plan \|(.*)$", text)[1]


def minutes(text):
    return sum(map(int, re.findall(r"(\d+) min:", text)))


def page(lesson):
    return "\n".join(cell.source for cell in learners(lesson).cells).replace("**", "")


@each_lesson
def test_a_plan_fills_its_time_and_ends_at_the_last_core_exercise(lesson):
    assert minutes(plan(lesson)) == {"00": 10, "13": 100, "15": 100}.get(
        lesson, 20 if lesson in "ABCD" else 50
    )
    core = re.findall(r"### Exercise (\d+)", re.split("(?m)^## Stretch", page(lesson))[0])
    planned = re.findall(r"(?i)exercises? (?:\d+(?: and | to |, ))*(\d+)", plan(lesson))
    assert max(map(int, planned), default=0) == max(map(int, core), default=0)


def test_the_one_hour_route_is_made_of_the_plans_and_fits():
    rows = re.findall(r"(?m)^\| (\d\d) \| (\d+ min:.*) \|$", GUIDE)
    for lesson, parts in rows:
        assert all(part in plan(lesson) for part in re.findall(r"\d+ min: [^.]*", parts))
    assert 45 <= sum(minutes(parts) for _, parts in rows) <= 60


def test_each_glossary_word_is_on_the_page_that_it_names():
    glossary = (NOTEBOOKS / "glossary.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (.+?) \| .* \| (\d\d|[A-Z]) \|$", glossary)
    assert len(rows) > 50 and {lesson for _, lesson in rows} <= set(ORDER)
    assert [row for row in rows if row[0].lower() not in page(row[1]).lower()] == []
