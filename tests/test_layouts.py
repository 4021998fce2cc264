"""Whose each file is, against made-up classes and awkward small ones."""

import pytest

from coursekit.teacher.report.handins import latest_notebooks, read_folder
from tests.made_up_classes import LAYOUTS, made_up_class, saved_notebook, zipped

SEEDS = range(2)
L7, L8 = "07_minimax_in_code", "08_alpha_beta_pruning"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_pupil_is_one_row_with_their_own_latest_results(layout, tmp_path):
    for seed in SEEDS:
        pupils, files = made_up_class(f"{layout}{seed}", layout)
        data = zipped(files)
        (tmp_path / "all.zip").write_bytes(zipped({"inner.zip": data}) if seed % 3 == 0 else data)
        names = [pupil.name for pupil in pupils] + ["Una Away"]
        (tmp_path / "list.csv").write_text("\n".join(["Name", *names]), encoding="utf-8")
        found = read_folder(tmp_path / "all.zip", tmp_path / "list.csv" if seed % 2 else None)
        rows = [
            (sorted({r.label for r in row.values()}), {n: r.status for n, r in row.items()})
            for row in found.results.values()
            if row
        ]
        rows.sort(key=lambda row: int(row[0][0]))
        assert rows == [([str(p.number)], p.results) for p in pupils], seed
        counted = [each.shown for held in found.notebooks.values() for each in held]
        told = [note for note in found.notes if ": not counted" in note or ".pdf: " in note]
        assert len(counted) + len(told) + found.ignored == len(files), seed
        if layout not in ("canvas", "register"):
            assert sorted(found.results) == sorted(names if seed % 2 else names[:-1]), seed
        if seed % 2 and layout != "register":
            assert found.absent == ["Una Away"], seed


def read(tmp_path, files, listed=()):
    """Each file is a path, and after a = the name typed in it. Its lesson is 8 if it says so."""
    for n, file in enumerate(files):
        name, _, typed = file.partition("=")
        lesson, exercise = (8, "alphabeta") if "08" in name else (7, "minimax")
        path = tmp_path / "in" / (name if "." in name else f"{name}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(saved_notebook(lesson, {exercise: "passed"}, typed, f"2031-01-0{n + 1}"))
    (tmp_path / "list.txt").write_text("\n".join(listed), encoding="utf-8")
    return read_folder(tmp_path / "in", tmp_path / "list.txt" if listed else None)


MOODLE = "Sam Lee_{}_assignsubmission_file_/" + L7


@pytest.mark.parametrize(
    ("files", "rows", "note"),
    [
        (["Homework/Ann", "Homework/Bo"], ["Ann", "Bo"], ""),
        ([f"Stuff/Ann_{L7}", f"Stuff/Bo_{L8}"], ["Ann", "Bo"], ""),
        ([f"Stuff/Ann_{L7}", f"Stuff/Bo_{L8}", f"Stuff/{L7}=Cy"], ["Ann", "Bo", "Cy"], ""),
        ([f"Stuff/{L7}=Ann", f"Stuff/{L8}=Bo"], ["Ann", "Bo"], ""),
        ([f"Red/{L7}=Ann", f"Red/{L7} (1)=Bo", f"Blue/Cy {L7}=Cy"], ["Ann", "Bo", "Cy"], ""),
        ([f"01/{L7}=Ann", f"02/{L7}"], ["02", "Ann"], ""),
        ([f"01/{L7}=Ann", f"02/{L7}=Ann"], ["Ann (01)", "Ann (02)"], "2 rows have the name"),
        ([f"Ann/{L7}=Ann", f"Bo/{L7}=Ann", f"Bo/{L8}=Bo"], ["Ann", "Bo"], "may be a copy"),
        ([f"{L7}=Ann Lee", f"{L8}=ann  lee"], ["Ann Lee"], ""),
        ([f"{L7}=Ann Lee", f"{L8}=Ann"], ["Ann", "Ann Lee"], "may be one learner"),
        ([f"{L7}=Ann", f"{L8}"], ["Ann", f"(no name) {L8}"], "has no name"),
        (["07=Ann", "07 (1)=Ann"], ["Ann (07 (1).ipynb)", "Ann (07.ipynb)"], "2 rows"),
        ([f"9A/Sam/{L7}", f"9B/Sam/{L8}"], ["Sam (9A/Sam)", "Sam (9B/Sam)"], "2 rows"),
        ([f"Sam/{L7}", f"Sam (1)/{L7}"], ["Sam", "Sam (1)"], "may be one learner"),
        ([MOODLE.format(1), MOODLE.format(2)], ["Sam Lee (1)", "Sam Lee (2)"], "2 rows"),
        ([f"René_{L7}", f"Rene_{L7}"], ["Rene", "René"], "may be one learner"),
        (["pupil-1", "pupil-2", "Sam 1", "Sam 2"], ["pupil-1", "pupil-2", "Sam 1", "Sam 2"], ""),
        ([f"ann.lee/{L7}", f"ann.roy/{L7}"], ["ann.lee", "ann.roy"], ""),
        ([f"Ann V_{L7}", f"Ann W_{L7}_new2"], ["Ann V", "Ann W"], ""),
        ([f"cs_9_2031_x/Ann/{L7}", f"cs_9_2031_x/Bo/{L7}"], ["Ann", "Bo"], ""),
        (["Cs_2031_0105_Ann", "Cs_2031_0106_Bo"], 2, ""),
        (
            [f"Al/{L7}", f"Al/{L7} again", f"Al/mess/{L8}", f"Bo/{L7}"],
            ["Al", "Bo"],
            "by its folder",
        ),
        ([f"Ann_{L7}", f"Ann_{L7} (3rd copy)", f"Ann_{L7}_old"], ["Ann"], "not counted"),
        (["Ann New", "Ann Old"], ["Ann New", "Ann Old"], ""),
        (["Sam=Sam Lee", "Sam (1)=Sam Roy"], ["Sam Lee", "Sam Roy"], ""),
        ([f"Ann_{L7}", f"Bo_{L7}.pdf", "notes.pdf"], ["Ann", "Bo"], "notes.pdf: is not a notebook"),
        ([f"Ann/{L7}", "Ann/pictures/a.png", "Bo/essay.docx"], ["Ann", "Bo"], "a.png: is not"),
        ([f"Ann/{L7}", f"Bo/.ipynb_checkpoints/{L7}-checkpoint"], ["Ann", "Bo"], "checkpoint"),
        (
            [f"leeann_44_900_{L7}=Ann Lee", f"roybo_45_901_{L7}=Ann Lee"],
            ["Ann Lee", "roybo"],
            "copy",
        ),
        ([f"Week 1/Ann/{L7}", f"Week 2/Ann/{L8}", f"Late/Ann_{L7}"], ["Ann"], "not counted"),
        ([f"{go}/{who}/{L7}" for go in ("Mon", "Tue") for who in ("Al", "Bo")], 4, "2 rows"),
        ([f"Stuff/{L7} ({n})" for n in range(6)], 6, "has no name"),
    ],
)
def test_awkward_classes(files, rows, note, tmp_path):
    found = read(tmp_path, files)
    assert (len(found.results) if isinstance(rows, int) else list(found.results)) == rows
    assert note in "\n".join(found.notes) if note else not found.notes


def test_a_class_list_settles_spellings_and_never_guesses(tmp_path):
    files = [f"Zoe Roy_{L7}", f"royzoe_44_900_{L8}", f"Ann_{L7}", f"Bo_{L7}=Bo Kim", "Cy Pattel"]
    listed = ["Zoë Roy", "Ann Lee", "Ann Fox", "Bo Kim", "Cy Patel", "Di Away", "Ed Paper"]
    found = read(tmp_path, [*files, "Ed Paper.pdf"], listed)
    assert {who: len(row) for who, row in found.results.items() if row} == {
        "Ann": 1,
        "Bo Kim": 1,
        "Cy Pattel": 1,
        "Zoë Roy": 2,
    }
    assert (found.absent, found.unmatched) == (["Di Away"], ["Ann Fox", "Ann Lee", "Cy Patel"])
    assert "Is it Ann Lee or Ann Fox?" in found.notes[0] and "Is it Cy Patel?" in found.notes[1]


def test_nobody_is_called_absent_while_a_row_has_no_name(tmp_path):
    found = read(tmp_path, [f"01/{L7}=Ann Lee", f"02/{L7}"], ["Ann Lee", "Bo Kim"])
    assert (found.absent, found.unmatched) == ([], ["Bo Kim"])


def test_namesakes_on_the_class_list_are_kept_apart(tmp_path):
    found = read(tmp_path, [f"Sam Lee - {L7}", f"Sam Lee - {L7}(1)"], ["Sam Lee", "Sam Lee"])
    assert [len(row) for row in found.results.values()] == [1, 1] and not found.absent


def test_the_latest_notebook_of_a_lesson_is_found_under_the_reports_names(tmp_path):
    read(tmp_path, [f"Ann/{L7} (1)", f"Ann/{L7}", f"Ann/{L8}", f"Bo/{L8}"])
    latest, notes = latest_notebooks(tmp_path / "in", 7)
    assert {who: each.shown for who, each in latest.items()} == {"Ann": f"Ann/{L7}.ipynb"}
    assert notes[-1] == "No notebook of Lesson 7 from: Bo."
