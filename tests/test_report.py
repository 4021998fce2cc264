"""The class report, on folders as they really arrive."""

import csv
import json
import os
import unicodedata
from pathlib import Path

import pytest

from coursekit.cli import main
from coursekit.teacher.report.handins import read_folder, read_notebook
from coursekit.teacher.report.saved_work import Result
from coursekit.tutor.report import SAVED_TYPE
from gamelib import check

SAMPLE = Path(__file__).parent / "samples" / "saved_results_v1.ipynb"
LESSON = "01_beat_the_machine"


def hand_in(path, *answers, age=0):
    cells = [
        {
            "cell_type": "code",
            "source": "open('ran', 'w')",
            "execution_count": count,
            "outputs": [{"data": check("blunder", answer)._repr_mimebundle_()}],
        }
        for count, answer in answers or [(1, 25)]
    ]
    for cell in cells:  # with no times, the counts decide
        del cell["outputs"][0]["data"][SAVED_TYPE]["time"]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown"}, *cells]}))
    os.utime(path, (1e9 - age, 1e9 - age))


def test_version_1_still_opens_whole():
    assert read_notebook(SAMPLE) == {
        "zero_sum": Result("passed"),
        "blunder": Result("mistake", "wrong-value", "that is the number after the blunder"),
        "lost_numbers": Result("not yet", "not-started"),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_saved_again_by_another_program(encoding, tmp_path):
    text = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n").replace("import check", "é")
    (tmp_path / "a.ipynb").write_bytes(text.encode(encoding, errors="replace"))
    assert read_notebook(tmp_path / "a.ipynb") == read_notebook(SAMPLE)


@pytest.mark.parametrize(
    ("files", "learners"),
    [
        ([f"Zoë/{LESSON}", f"Li Wei/my-lessons/{LESSON} (1)"], {"Zoë", "Li Wei"}),
        ([f"Zoë_{LESSON}", f"{LESSON} - Li Wei", "Copy of Li_Wei 01"], {"Zoë", "Li Wei"}),
        (["07_minimax (1) Zoë", "Mini Max lesson 7", f"{LESSON}-Copy1 Zoë"], {"Zoë", "Mini Max"}),
        ([f"Zoë/{LESSON}", unicodedata.normalize("NFD", "ZOË_01")], {"Zoë"}),
        ([f"9B/Zoë/{LESSON}", f"9B/Li/{LESSON}"], {"Zoë", "Li"}),
        ([f"9B/Zoë_{LESSON}", f"9B/Li_{LESSON}"], {"Zoë", "Li"}),
        ([f"lesson 1/Zoë_{LESSON}", "lesson 2/Zoë_02_rules_as_code"], {"Zoë"}),
        ([f"Zoë/{LESSON}", "Zoë/Untitled", f"Zoë/.ipynb_checkpoints/{LESSON}-checkpoint"], {"Zoë"}),
        ([f"Zoë/{LESSON} final", "Zoë/02_rules_as_code done", f"Li/{LESSON}"], {"Zoë", "Li"}),
        ([f"pupil 01_{LESSON}", f"pupil 02_{LESSON}"], {"pupil 01", "pupil 02"}),
        (["07_minimax", "07_minimax (1)"], {"(no name) 07_minimax", "(no name) 07_minimax (1)"}),
    ],
)
def test_whose_file_is_it(files, learners, tmp_path):
    for age, name in enumerate(files):
        hand_in(tmp_path / f"{name}.ipynb", age=-100 * age)
    assert set(read_folder(tmp_path).results) == learners


def test_the_latest_run_and_the_newer_file_count(tmp_path):
    hand_in(tmp_path / "a" / f"{LESSON}.ipynb", (9, 25), (3, 12))
    hand_in(tmp_path / "b" / f"{LESSON}.ipynb", (1, 12))
    hand_in(tmp_path / "b" / f"{LESSON} (1).ipynb", (1, 25))
    hand_in(tmp_path / "c" / f"{LESSON}.ipynb", (1, 25))
    hand_in(tmp_path / "c" / f"{LESSON} (1).ipynb", (1, 12), age=600)
    assert {r["blunder"].status for r in read_folder(tmp_path).results.values()} == {"passed"}


def test_a_whole_class(tmp_path, capsys, monkeypatch, root):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "in"
    for name, answer in [("=1+1", 12), ("Zoë <b>", 12), ("ok", 25)]:
        hand_in(folder / f"{name}_{LESSON}.ipynb", (1, answer))
    (folder / f"cut_{LESSON}.ipynb").write_text(SAMPLE.read_text(encoding="utf-8")[:90])
    (folder / f"cleared_{LESSON}.ipynb").write_bytes(
        (root / "notebooks" / f"{LESSON}.ipynb").read_bytes()
    )
    future = {"cells": [{"outputs": [{"data": {SAVED_TYPE: {"version": 3}}}]}]}
    (folder / f"future_{LESSON}.ipynb").write_text(json.dumps(future))
    assert main(["report", "in", "--csv", "out.csv"]) == 0
    printed = capsys.readouterr().out
    for words in ("cut_01", "is broken", "no saved checks", "newer version", "Zoë <b>", "1 of 6"):
        assert words in printed
    assert "2         blunder   wrong-value" in printed and "not a tamper-proof grade" in printed
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["learner"]: row["blunder"] for row in csv.DictReader(file)}
    assert rows["'=1+1"] == "wrong-value" and rows["ok"] == "passed" and rows["cut"] == ""
    assert not list(tmp_path.rglob("ran"))
    assert main(["report", "in", "--csv", str(folder / f"ok_{LESSON}.ipynb")]) == 1


def test_a_later_time_beats_a_count_from_before_a_restart(tmp_path):
    hand_in(path := tmp_path / "a.ipynb", (9, 12), (3, 25))
    notebook = json.loads(path.read_text())
    for day, cell in enumerate(notebook["cells"][1:], 1):
        cell["outputs"][0]["data"][SAVED_TYPE]["time"] = f"2030-01-0{day}T09:00:00.000+00:00"
    path.write_text(json.dumps(notebook))
    assert read_notebook(path)["blunder"].status == "passed"
