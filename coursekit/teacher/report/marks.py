"""Works out each learner's mark, or the question that it waits for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from coursekit.course import CHALLENGES, in_order, lesson_name
from coursekit.progress import Lesson
from coursekit.teacher.report.archives import CHECKPOINTS, File
from coursekit.teacher.report.class_list import ClassList
from coursekit.teacher.report.editions import core_of
from coursekit.teacher.report.handins import HandIn, hand_ins_of
from coursekit.teacher.report.names import Learner, within
from coursekit.teacher.report.owners import Answers, sort_out
from coursekit.teacher.report.saved_work import HELP, Notebook, Result
from coursekit.tutor.records import Record
from coursekit.tutor.registry import EXERCISES, exercises_of
from coursekit.tutor.standing import Standing, counted, credits
from coursekit.wording import some

_MOST_CHOICES = 5


@dataclass
class Question:
    """Its answer goes under `key`: some of the `choices`, or none to `leave` it."""

    key: str
    text: str
    choices: list[str]
    leave: str = "Leave it out"


@dataclass
class Row:
    """One learner. They have no mark while `blank` holds a reason."""

    learner: Learner
    hand_ins: list[HandIn] = field(default_factory=list)
    notebooks: list[Notebook] = field(default_factory=list)
    lessons: set[Lesson | None] = field(default_factory=set)  # in which they have results
    results: dict[str, Result] = field(default_factory=dict)
    standings: dict[Lesson | None, Standing] = field(default_factory=dict)
    total: Standing = field(default_factory=lambda: Standing(0, [], 0))
    blank: str = ""


@dataclass
class Marks:
    rows: list[Row]
    heads: list[str]  # of the class list
    unsettled: dict[str, list[HandIn]]  # by the key of their question
    lessons: list[Lesson] = field(default_factory=list)  # that the marks are out of
    sheets: dict[Lesson | None, dict[str, bool]] = field(default_factory=dict)  # True if stretch
    questions: list[Question] = field(default_factory=list)
    matched: list[Question] = field(default_factory=list)  # not asked, but open to an answer
    notes: list[str] = field(default_factory=list)
    summary: str = ""

    @property
    def names(self) -> list[str]:
        return [row.learner.title for row in self.rows]

    def latest_notebooks(self, lesson: Lesson) -> dict[str, Notebook]:
        """Each learner's latest notebook of a lesson. An unsettled one goes by its file's name."""
        held = {row.learner.title: row.notebooks for row in self.rows}
        for each in (each for group in self.unsettled.values() for each in group):
            held[f"{each.name} ({each.shown})".strip()] = each.notebooks
        own = {who: [n for n in held[who] if n.lesson == lesson and n.code] for who in held}
        return {
            w: max(own[w], key=lambda n: [r.time for _, r in n.saved[-1:]]) for w in own if own[w]
        }


def mark_class(
    files: list[File],
    listed: ClassList | None = None,
    lessons: Iterable[Lesson] | None = None,
    answers: Answers | None = None,
) -> Marks:
    """All that the report shows. The marks are out of `lessons`, or else those that most have."""
    answers, hand_ins = answers or {}, hand_ins_of(files)
    rows = {one: Row(one) for one in sort_out(hand_ins, listed.learners if listed else [], answers)}
    marks = Marks([], listed.heads if listed else [], {}, notes=[*listed.notes] if listed else [])
    for each in hand_ins:
        marks.notes += _notes_on(each)
        if each.doubt:
            marks.unsettled.setdefault(each.key, []).append(each)
        for owner in [] if each.doubt else each.owners:
            rows[owner].hand_ins.append(each)
            text = f"{each.shown} counts for {owner.title}."
            marks.matched += [] if each.is_settled else [Question(each.file_key, text, [])]
    for row in rows.values():
        marks.notes += _gather_results(row)
        if row.hand_ins or (listed and answers.get(f"line {row.learner.title}") != []):
            marks.rows.append(row)
    how = _choose_lessons(marks, list(lessons or ()))
    _score(marks)
    _ask_whose(marks, rows, bool(listed))
    for row in marks.rows:
        row.blank = row.blank if row.total.passed or row.total.to_do else "say what was set"
        for question in (q for q in _questions_on(row, marks.lessons) if q.key not in answers):
            marks.questions.append(question)
            row.blank = "this may be a title" if question.choices else "some work is unread"
    read = sum(bool(file.notebook and file.notebook.code) for file in files)
    marks.summary = f"{some(len(marks.rows), 'learner')}, {some(read, 'notebook')} read. {how}"
    if absent := [row.learner.title for row in marks.rows if not (row.hand_ins or row.blank)]:
        marks.summary += f" Nothing found from: {'; '.join(absent)}."
    if clutter := sum(not (file.notebook or file.problem) for file in files):
        marks.summary += f" Left out: {some(clutter, 'checkpoint or system file')}."
    return marks


def _notes_on(each: HandIn) -> Iterable[str]:
    owners = " and ".join(owner.title for owner in each.owners)
    yield from (f"{'/'.join(file.parts)}: {file.problem}" for file in each.files if file.problem)
    if each.notebooks and not each.lessons:
        yield f"{each.shown}: has no saved checks. Ask them to run the cells, then save."
    elif CHECKPOINTS in each.parts:
        yield f"{each.shown}: only this checkpoint was found, and it may be old."
    if each.is_settled:
        yield f"{each.shown}: counted for {owners or 'nobody'}, as you answered."
    elif each.typed and not (each.doubt or within(each.typed, owners)):
        yield f"{each.shown}: counted for {owners}, though the name typed in it is {each.typed}."


def _gather_results(row: Row) -> Iterable[str]:
    """Fill in a row, and give notes. Any pass counts, since a clock can be wrong."""
    every, helps, undone = defaultdict(list), defaultdict(list), []
    row.notebooks = [notebook for each in row.hand_ins for notebook in each.notebooks]
    row.lessons = {lesson for each in row.hand_ins for lesson in each.lessons}
    for notebook in row.notebooks:
        for name, result in notebook.saved:
            every[name].append(result)
        for name, last in dict(notebook.saved).items():
            helps[name].append(last.help)
    for name, saved in every.items():
        saved.sort(key=lambda each: each.time)
        verdicts = [each for each in saved if each.status] or [Result("not yet")]
        passes = [each for each in verdicts if each.status == "passed"]
        row.results[name] = replace((passes or verdicts)[-1], help=max(helps[name], key=HELP.index))
        undone += [name] if passes and verdicts[-1].status != "passed" else []
    who, copies = row.learner.title, Counter(n for each in row.hand_ins for n in each.lessons)
    if undone:
        yield f"{who}: a pass of {', '.join(undone)} counts, though a later check failed."
    if twice := [each.shown for each in row.hand_ins if any(copies[n] > 1 for n in each.lessons)]:
        yield f"{who} handed in a lesson again. A pass in any counts: {'; '.join(twice)}."


def _choose_lessons(marks: Marks, lessons: list[Lesson]) -> str:
    """Fill in the lessons and the sheets, and say how they were chosen."""
    held = [{n for each in group for n in each.lessons} for group in marks.unsettled.values()]
    held = [each for each in held + [row.lessons for row in marks.rows] if each]
    counts = Counter(lesson for each in held for lesson in each)
    most = [n for n in counts if counts[n] > len(held) / 2 and n not in CHALLENGES]
    for lesson in dict.fromkeys([*in_order(), *lessons, *counts]):
        if lesson is not None and (lesson in lessons or counts[lesson]):
            marks.sheets[lesson] = {e.name: e.stretch for e in exercises_of(lesson) if e.file}
    # A teacher's own exercise is core only if most have it, as a learner can make one too.
    pages = [set(row.results).union(*(n.core for n in row.notebooks)) for row in marks.rows]
    had = Counter(name for page in pages for name in page)
    for name, result in (pair for row in marks.rows for pair in row.results.items()):
        is_stretch = result.stretch or had[name] <= (counts[result.lesson] or len(held)) / 2
        marks.sheets.setdefault(result.lesson, {}).setdefault(name, is_stretch)
    marks.lessons = [n for n in marks.sheets if n is not None and n in (lessons or most)]
    if not marks.lessons:
        return "No lesson came from most of the class. To get marks, say which lessons were set."
    why = "as you set" if lessons else "which most of the class handed in"
    return f"The marks are out of {', '.join(map(lesson_name, marks.lessons))}, {why}."


def _score(marks: Marks) -> None:
    """Each learner is marked on their own edition of a page, or else on the commonest."""
    for lesson, sheet in marks.sheets.items():
        ways = {} if lesson is None else credits(lesson)
        opener = [way for each in ways.values() for way in each[1:]]  # a warm-up's test
        retired = {name for name in sheet if name in EXERCISES and EXERCISES[name].retired}
        today = frozenset(name for name in sheet if not sheet[name]) - retired
        own = [
            {core_of(lesson, today, n.core) for n in row.notebooks if n.lesson == lesson and n.code}
            for row in marks.rows
        ]
        usual = [core for core, _ in Counter(c for each in own for c in each).most_common(1)]
        for row, cores in zip(marks.rows, own, strict=True):
            records = {name: Record(r.status, help=r.help) for name, r in row.results.items()}
            needed = [{n: [n, *opener] for n in core} for core in cores or usual or [today]]
            found = [counted(each, records) for each in needed]
            best = row.standings[lesson] = min(found, key=lambda s: (len(s.to_do), -s.passed))
            if lesson in marks.lessons:
                row.total.passed += best.passed
                row.total.to_do += best.to_do
                row.total.with_answer += best.with_answer


def _ask_whose(marks: Marks, rows: dict[Learner, Row], has_list: bool) -> None:
    """Ask about each unsettled hand-in, and blank every mark that the answer could change."""
    emptiest = sorted(marks.rows, key=lambda row: len(row.hand_ins))
    lacking = {n: [row for row in emptiest if n not in row.lessons] for n in marks.lessons}
    taken, awaited = set(marks.names), set[Lesson]()
    # Work that is known only by a typed name may be a friend's copy, or one of two copies.
    unsure = [h for row in marks.rows for h in row.hand_ins if not (h.is_named or h.is_settled)]
    for key, (each, *others) in marks.unsettled.items():
        name, held = each.name, each.lessons.union(*(other.lessons for other in others))
        gaps = [n for n in lacking if lacking[n] and (n in held or not held)]
        awaited.update(gaps)
        same = [h.owners[0] for h in unsure if h.lessons & held and not (each.is_named or h.id)]
        for row in (rows[owner] for owner in each.owners + same):
            if row.total.to_do and not held.isdisjoint(marks.lessons):
                row.blank = "a hand-in may be theirs"
        likely = sorted(each.owners, key=lambda one: len(rows[one].hand_ins))
        likely += [row.learner for n in gaps for row in lacking[n][:_MOST_CHOICES]]
        choices = [*dict.fromkeys(one.title for one in likely)][:_MOST_CHOICES]
        if held and not has_list:
            name = f"{name} ({each.shown})".strip()
            marks.rows.append(Row(Learner(name, title=name), blank="say whose hand-in this is"))
        choices += [name] if held and name and name not in taken and name not in choices else []
        typed = f" The name typed in it is {each.typed}." if each.typed else ""
        more = f", with {some(len(others), 'more file')}" if others else ""
        text = f"Whose is {each.shown}{more}?{typed} {each.doubt}"
        marks.questions += [Question(key, text, choices)] if held or gaps else []
    for row in (row for lesson in awaited for row in lacking[lesson]):
        row.blank = "a hand-in may be theirs"


def _questions_on(row: Row, lessons: list[Lesson]) -> Iterable[Question]:
    """About a learner's unread work, and about a line of the class list that may be a title."""
    who, is_short = row.learner.title, not row.lessons.issuperset(lessons)
    if row.learner.may_be_title and not row.hand_ins:
        yield Question(f"line {who}", f'Is "{who}", in the class list, a learner?', [who], "No")
    for each in row.hand_ins if row.total.to_do else []:
        is_set = each.id or all(n.lesson in (None, *lessons) for n in each.notebooks)
        is_work = any(f.problem and f.parts[-1].endswith((".ipynb", ".zip")) for f in each.files)
        if is_work or (is_short and is_set and not each.lessons):
            text = f"Some work in {each.shown} has no results to read. Can {who} send it again?"
            yield Question(f"unread {each.shown}", text, [], "Mark without it")
