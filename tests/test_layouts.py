"""Whose each hand-in is, against made-up classes and awkward small ones."""

import json

import pytest

from tests.made_up_classes import LAYOUTS, column, core, download, made_up_class, marked, work

SEEDS = range(2)
L7, L8 = "07_minimax_in_code", "08_alpha_beta_pruning"
MOODLE = "Sam Lee_{}_assignsubmission_file_/" + L7


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_mark_is_right_or_blank_and_true_answers_leave_no_blank(layout):
    for seed in SEEDS:
        pupils, lessons, files = made_up_class(f"{layout}{seed}", layout)
        listed = "\n".join(["Name,ID", *(f"{p.name},{4400 + p.number}" for p in pupils), "Una,1"])
        counted = {name for lesson in lessons for name in core(lesson)}
        truth = [str(len(pupil.passes & counted)) for pupil in pupils] + ["0"]
        answers = {}
        for _ in range(4):
            marks = marked(files, listed, lessons=lessons, answers=answers)
            got = list(column(marks, "passed").values())
            assert all(mark in ("", right) for mark, right in zip(got, truth, strict=True)), seed
            assert marks.questions or got == truth, seed
            for question in marks.questions:
                owners = [p for p in pupils if any(f"is {f}" in question.text for f in p.files)]
                answers[question.key] = [marks.names[pupils.index(owner)] for owner in owners]
        assert got == truth, seed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_with_no_class_list_two_pupils_are_never_one_marked_row(layout):
    for seed in SEEDS:
        pupils, _, files = made_up_class(f"{layout}{seed}", layout)
        marks = marked(files)
        for row in marks.rows:
            makers = {result.label for each in row.notebooks for _, result in each.saved}
            assert len(makers) == 1 or row.blank, (seed, row.learner.name)


def read(files, listed=(), **settings):
    """Each file is a path, and after a = the name typed in it. Its lesson is 8 if it says so."""
    made = {}
    for name, _, typed in (file.partition("=") for file in files):
        is_other = name.endswith((".pdf", ".png", ".html"))
        made[name if is_other else f"{name}.ipynb"] = work(typed, 8 if "08" in name else 7)
    return marked(made, listed, **settings)


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        (["Homework/Ann", "Homework/Bo"], ["Ann", "Bo"]),
        ([f"Stuff/Ann_{L7}", f"Stuff/Bo_{L7}", f"Stuff/{L7}=Cy"], ["Ann", "Bo", "Cy"]),
        ([f"Red/{L7}=Ann", f"Red/{L7} (1)=Bo", f"Blue/Cy {L7}=Cy"], ["Ann", "Bo", "Cy"]),
        ([f"01/{L7}=Ann", f"02/{L7}"], ["02", "Ann"]),
        ([f"{L7}=Ann Lee", f"{L8}=ann  lee"], ["Ann Lee"]),
        ([f"Ann Lee/{L7}=Ann", f"Ann Lee/{L8}", f"Ann Roy/{L7}=Ann"], 2),
        ([f"Ann - {L7}=Ann", f"Ann Week - {L7}=Ann Week"], ["Ann", "Ann Week"]),
        ([f"Ann Lee - {L7}=xX_pro", f"{L7} - Bo"], ["Ann Lee", "Bo"]),
        ([f"Ann - {L7}=Ann", f"Ann - {L7} (1)=Ann", f"Ann - {L7}_old=Ann"], ["Ann"]),
        ([f"René_{L7}", f"Rene_{L7}"], ["Rene", "René"]),
        (["pupil-1", "pupil-2", "Sam 1", "Sam 2"], ["pupil-1", "pupil-2", "Sam 1", "Sam 2"]),
        ([f"ann.lee/{L7}", f"ann.roy/{L7}"], ["ann.lee", "ann.roy"]),
        ([f"cs_9_2031_x/Ann/{L7}", f"cs_9_2031_x/Bo/{L7}"], ["Ann", "Bo"]),
        (["Sam=Sam Lee", "Sam (1)=Sam Roy"], ["Sam Lee", "Sam Roy"]),
        ([f"W{L[:2]}/{who}/{L}={who}" for L in (L7, L8) for who in ("Al", "Bo")], ["Al", "Bo"]),
        ([f"pupil-{n:02}" for n in range(3, 8)], 5),
        ([f"leesam_44_9000_{L7}=Sam Lee", f"leesam_45_9001_{L7}=Sam Lee"], 2),
        ([f"52_Ann Lee_assignsubmission_file_/{L7}"], ["Ann Lee"]),
        ([f"Submitted files/Ann Lee/Trees/Version {n}/{L7}" for n in (1, 2)], ["Ann Lee"]),
    ],
)
def test_these_need_no_list_and_no_question(files, rows):
    marks = read(files, lessons=[7])
    assert (len(marks.names) if isinstance(rows, int) else marks.names) == rows
    assert not marks.questions and set(column(marks).values()) == {"100"}


@pytest.mark.parametrize(
    "files",
    [
        [f"01/{L7}=Ann", f"02/{L7}=Ann"],
        ["07=Ann", "07 (1)=Ann"],
        [f"{L7}=Ann Lee", f"{L8}=Ann"],
        [f"{L7}=Ann", f"{L8}"],
        [f"9A/Sam/{L7}=Sam", f"9B/Sam/{L7}=Sam"],
        [f"Sam/{L7}=Sam", f"Sam (1)/{L7}=Sam"],
        [MOODLE.format(1), MOODLE.format(2)],
    ],
)
def test_what_may_be_one_learner_or_two_is_asked_and_can_be_settled_either_way(files):
    marks = read(files, lessons=[7, 8])
    assert list(column(marks).values()) == ["", ""]
    keys = [question.key for question in marks.questions]
    apart = read(files, lessons=[7, 8], answers={key: [f"Kid {n}"] for n, key in enumerate(keys)})
    assert len(apart.rows) == 2 and all(column(apart).values()) and not apart.questions
    name = "Ann Lee" if "=Ann Lee" in files[0] else "Ann"
    joined = read(files, lessons=[7, 8], answers={key: [name] for key in keys})
    assert joined.names == [name] and not joined.questions


def test_a_class_list_settles_spellings_logins_and_ids():
    listed = "Name,Email,ID\nZoë Roy,z@s.test,1\nAnn Lee,al12@s.test,2\nBo Kim,,3\nCy Fox,,4411"
    files = [f"Zoe Roy_{L7}", f"royzoe_44_9000_{L8}", f"al12/{L7}", f"xXx/{L7}=kim, bo"]
    marks = read([*files, "Copy of Cy Fox", f"foxcyril_4411_9001_{L8}"], listed, lessons=[7])
    assert column(marks) == dict.fromkeys(["Zoë Roy", "Ann Lee", "Bo Kim", "Cy Fox"], "100")
    assert [len(row.hand_ins) for row in marks.rows] == [2, 1, 1, 2] and not marks.questions


def test_nobody_scores_0_while_a_hand_in_is_unmatched_and_the_answer_lasts():
    listed = ["Ann Lee", "Wei Wang", "Di Away"]
    marks = read(["Ann Lee", f"{L7}=王伟"], listed)
    assert column(marks) == {"Ann Lee": "100", "Wei Wang": "", "Di Away": ""}
    (question,) = marks.questions
    assert question.choices == ["Wei Wang", "Di Away", "王伟"]
    next_week = read([f"{L8} (3)=王伟"], listed, answers={question.key: ["wei wang"]})
    assert column(next_week) == {"Ann Lee": "0", "Wei Wang": "100", "Di Away": "0"}
    for answer, rows in ((["王伟"], 4), ([], 3)):
        settled = read(["Ann Lee", f"{L7}=王伟"], listed, answers={question.key: answer})
        assert len(settled.rows) == rows and column(settled)["Wei Wang"] == "0"
    slip = read([f"{L7}=王伟"], listed, answers={question.key: ["Wei Wnag"]})
    assert "Wei Wnag" in slip.questions[0].text and slip.names == listed


def test_an_answer_about_one_of_two_sams_is_not_used_for_next_weeks_file():
    listed = ["Sam Lee", "Sam Roy"]
    answers = {read([f"{L7}=Sam"], listed).questions[0].key: ["Sam Lee"]}
    assert column(read([f"{L7}=Sam"], listed, answers=answers))["Sam Lee"] == "100"
    assert read([f"{L8}=Sam"], listed, answers=answers).questions


@pytest.mark.parametrize(
    "file", [f"Bo Kim/{L7}=Ann Lee", f"{L7}=Ann Lee & Bo Kim", "Ann Lee and Bo Kim=Ann Lee"]
)
def test_a_pairs_hand_in_is_asked_about_and_counts_for_both(file):
    listed = ["Ann Lee", "Bo Kim", "Cy Fox"]
    marks = read([file, "Cy Fox"], listed)
    assert column(marks) == {"Ann Lee": "", "Bo Kim": "", "Cy Fox": "100"}
    answers = {marks.questions[0].key: marks.questions[0].choices[:2]}
    assert set(column(read([file, "Cy Fox"], listed, answers=answers)).values()) == {"100"}


@pytest.mark.parametrize(
    "file",
    [
        "Ann Week=Ann Week",
        f"Bob Smith/{L7}=Ann",
        f"Bob Jones_5_assignsubmission_file/{L7}=Ann",
        f"Bob Jones_5_assignsubmission_file/Ann - {L7}",
    ],
)
def test_a_name_that_only_partly_fits_is_never_taken(file):
    assert column(read([file], ["Ann", "Robert Smith"])) == {"Ann": "", "Robert Smith": ""}


def test_namesakes_on_the_class_list_are_asked_about():
    files, listed = [f"Sam Lee - {L7}", f"Sam Lee - {L7}(1)"], ["Sam Lee", "Sam Lee"]
    marks = read(files, listed)
    assert column(marks) == {"Sam Lee (1)": "", "Sam Lee (2)": ""}
    answers = {each.key: [name] for each, name in zip(marks.questions, marks.names, strict=True)}
    assert list(column(read(files, listed, answers=answers)).values()) == ["100", "100"]


def test_downloads_are_told_apart_by_their_ids():
    def files(*keys):
        return {
            f"Sam game trees ({n}).zip": download({"07.ipynb": work()}, key=key)
            for n, key in enumerate(keys)
        }

    assert column(marked(files("1", "1"))) == {"Sam": "100"}
    assert list(column(marked(files("1", "2"))).values()) == ["", ""]
    copied = files("1") | {"Di.zip": download({"07.ipynb": work()})}
    assert column(marked(copied, ["Sam", "Diana"])) == {"Sam": "", "Diana": ""}
    assert column(marked(files("1", "2"), ["Sam", "Diana"])) == {"Sam": "100", "Diana": "0"}


def test_a_downloads_name_is_read_if_it_was_changed_or_is_all_that_is_left():
    listed, good = ["Ann Lee", "Bo Kim"], download({"07.ipynb": work()}, "Ann Lee")
    pair = marked({"Bo Kim and Ann Lee game trees.zip": good}, listed)
    assert sorted(pair.questions[0].choices) == listed
    cut = marked({"Ann Lee game trees.zip": good, "Bo Kim game trees.zip": good[:-30]}, listed)
    assert column(cut, "note") == {"Ann Lee": "", "Bo Kim": "some work is unread"}


@pytest.mark.parametrize(("first", "marks"), [("Bo Kim", ["", ""]), ("ann", ["100", "0"])])
def test_two_learners_checks_in_one_notebook_are_asked_about(first, marks):
    cells = [cell for name in (first, "Ann Lee") for cell in json.loads(work(name))["cells"]]
    found = marked({"07.ipynb": json.dumps({"cells": cells})}, ["Ann Lee", "Bo Kim"])
    assert list(column(found).values()) == marks


def test_the_tournament_gets_each_learners_latest_notebook():
    times = {"Ann - 07 (1)": "2031-02", "Ann - 07": "2031-01"}
    files = {f"{name}.ipynb": work("Ann", time=time) for name, time in times.items()}
    files |= {"Bo - 08.ipynb": work("Bo", 8), "07.ipynb": work("Zed", time="2030")}
    latest = marked(files, ["Ann", "Bo"]).latest_notebooks(7)
    found = {who: each.results["minimax"].time for who, each in latest.items()}
    assert found == {"Ann": "2031-02", "Zed (07.ipynb)": "2030"}


@pytest.mark.parametrize("paths", [(f"s7x/{L7} (1)", f"s7x/{L7}"), (f"s1x/{L7}", f"s2x/{L7}")])
def test_a_mark_that_rests_on_a_typed_name_waits_for_a_file_with_no_name(paths):
    """The nameless file may be Ann's other copy, or her only one if a friend kept her name."""
    files = {f"{paths[0]}.ipynb": work("Ann Lee", passes=1), f"{paths[1]}.ipynb": work()}
    files[f"Bo Kim - {L7}.ipynb"] = work(passes=0)
    assert column(marked(files, ["Ann Lee", "Bo Kim"])) == {"Ann Lee": "", "Bo Kim": "0"}


def test_an_answer_about_a_friends_copy_does_not_take_the_learners_other_work():
    files = {f"{L7} ({n}).ipynb": work(name) for n, name in enumerate(["Ann Lee", ""])}
    files[f"{L8}.ipynb"], listed, answers = work("Ann Lee", 8), ["Ann Lee", "Bo Kim"], {}
    for _ in range(2):
        for question in marked(files, listed, lessons=[7, 8], answers=answers).questions:
            answers[question.key] = ["Bo Kim" if f"is {L7} (0)" in question.text else "Ann Lee"]
    marks = marked(files, listed, lessons=[7, 8], answers=answers)
    assert column(marks) == {"Ann Lee": "100", "Bo Kim": "50"}


def test_the_name_of_the_whole_classs_folder_is_no_learners():
    files = {f"Homework/{L7}.ipynb": work(), f"Homework/{L8}.ipynb": work(lesson=8)}
    assert len(marked(files, ["Ann Lee", "Bo Kim"], lessons=[7, 8]).questions) == 2
