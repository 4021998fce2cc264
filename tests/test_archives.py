"""The class report, on what the web site's "Download my work" gives."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from coursekit.teacher.report import archives
from coursekit.teacher.report.handins import read_folder
from coursekit.tutor.report import SAVED_TYPE
from gamelib import GameError
from tests.made_up_classes import zipped

SAMPLE = Path(__file__).parent / "samples" / "hand_in_v1.zip"


def notebook(day, **results):
    time = f"2026-01-{day:02}T10:00:00.000+00:00"
    saved = [{"version": 2, "exercise": n, "status": s, "time": time} for n, s in results.items()]
    return json.dumps({"cells": [{"outputs": [{"data": {SAVED_TYPE: each}} for each in saved]}]})


def download(path, files, learner="Sam", key="1", folder="", **changes):
    path.parent.mkdir(parents=True, exist_ok=True)
    listed = dict.fromkeys(files, "2026-01-01T10:00:00.000Z")
    manifest = {"version": 1, "learner": learner, "id": key, "files": listed, **changes}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in {"hand-in.json": json.dumps(manifest), **files}.items():
            archive.writestr(folder + name, text)
    return path


def statuses(found):
    return {who: {n: each.status for n, each in row.items()} for who, row in found.results.items()}


def test_version_1_still_opens_zipped_or_unzipped(tmp_path):
    shutil.unpack_archive(SAMPLE, tmp_path / "Zoë b game trees")
    for found in (read_folder(SAMPLE), read_folder(tmp_path)):
        assert statuses(found) == {"Zoë <b>": {"zero_sum": "passed"}}
        assert (found.count, found.notes) == (1, [])


def test_the_latest_result_counts_whichever_copy_holds_it(tmp_path):
    first = {
        "01_a.ipynb": notebook(5, a="mistake"),
        "earlier/01_a (1).ipynb": notebook(2, a="passed", b="passed"),
    }
    download(tmp_path / "Sam.zip", first)
    download(
        tmp_path / "late" / "Sam (1).ZIP",
        {"01_a.ipynb": notebook(3, a="not yet", c="passed")},
        folder="Sam/",
    )
    found = read_folder(tmp_path)
    assert statuses(found) == {"Sam": {"a": "mistake", "b": "passed", "c": "passed"}}
    assert len(found.notes) == 1 and "handed in twice" in found.notes[0]


def test_two_learners_are_never_one_row(tmp_path):
    for name, learner, key in (("a", "Sam", "1"), ("b", "sam", "2"), ("c", "Ben", "1")):
        download(
            tmp_path / f"{name}.zip", {"01.ipynb": notebook(1, **{name: "passed"})}, learner, key
        )
    rows = statuses(read_folder(tmp_path))
    assert {who: list(row) for who, row in rows.items()} == {
        "Sam (a.zip)": ["a"],
        "sam (b.zip)": ["b"],
        "Ben": ["c"],
    }


def test_a_friends_download_is_not_the_friends_row(tmp_path):
    for name in ("Sam game trees", "Bo Roy - Sam game trees", "Cy/Sam game trees", "Di"):
        download(tmp_path / f"{name}.zip", {"01.ipynb": notebook(1, a="passed")})
    assert list(read_folder(tmp_path).results) == [
        "Bo Roy",
        "Cy",
        "Sam (Di.zip)",
        "Sam (Sam game trees.zip)",
    ]


def test_each_file_that_cannot_be_read_is_named_and_the_rest_are_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 2_000)
    work = {"01.ipynb": notebook(1, a="passed")}
    whole = download(tmp_path / "good.zip", {**work, "02.ipynb": "{"}).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-30])
    changed = download(tmp_path / "changed.zip", work, "Bo")
    changed.write_bytes(changed.read_bytes().replace(b"passed", b"parsed"))
    download(tmp_path / "newer.zip", {}, version=2)
    download(tmp_path / "outside.zip", {"../01.ipynb": work["01.ipynb"]})
    download(tmp_path / "large.zip", {"01.ipynb": " " * 3_000}, "Cy")
    download(tmp_path / "nameless.zip", {}, learner=None)
    zipfile.ZipFile(tmp_path / "class.zip", "w").close()
    found = read_folder(tmp_path)
    assert statuses(found)["Sam"] == {"a": "passed"} and statuses(found)["Bo"] == {}
    told = dict.fromkeys(("cut", "changed", "nameless"), "damaged") | {"outside": "missing"}
    told |= {"good": "02.ipynb: is broken", "newer": "newer", "large": "over", "class": "empty"}
    notes = dict(note.split(".zip", 1) for note in found.notes if ".zip" in note)
    assert notes.keys() == told.keys() and all(told[name] in notes[name] for name in told)
    with pytest.raises(GameError, match="cut.zip: is damaged"):
        read_folder(tmp_path / "cut.zip")


def test_zips_past_a_limit_are_named_and_harm_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_ZIP_BYTES", 100_000)
    monkeypatch.setattr(archives, "MOST_FILES", 50)
    deep = work = notebook(1, a="passed").encode()
    for level in range(archives.MOST_DEPTH):
        deep = zipped({"a.zip" if level else "a.ipynb": deep})
    lying = bytearray(zipped({"a.ipynb": " " * 10**6}))
    size = lying.rindex(b"PK\1\2") + 24
    lying[size : size + 4] = (10).to_bytes(4, "little")
    bad = {
        "big": (zipped({f"{n}.ipynb": " " * 30_000 for n in range(4)}), "at most"),
        "many": (zipped({f"{n}.png": "" for n in range(51)}), "at most"),
        "deep": (deep, "inside 4 other zips"),
        "lying": (bytes(lying), "damaged"),
        "odd": (zipped({"a.ipynb": work}, zipfile.ZIP_BZIP2), "unusual"),
    }
    files = {f"{name}.zip": data for name, (data, _) in bad.items()}
    (tmp_path / "all.zip").write_bytes(zipped({**files, "Zed.zip": zipped({"07.ipynb": work})}))
    found = read_folder(tmp_path / "all.zip")
    assert found.count == 1 and [path.name for path in tmp_path.iterdir()] == ["all.zip"]
    for name, (_, words) in bad.items():
        assert any(note.startswith(f"{name}.zip") and words in note for note in found.notes)


def test_a_macs_zip_keeps_its_accents(tmp_path):
    data = zipped({"Zoe##/07_minimax.ipynb": notebook(1, a="passed")})
    (tmp_path / "a.zip").write_bytes(data.replace(b"##", "\u0308".encode()))
    assert list(read_folder(tmp_path / "a.zip").results) == ["Zoë"]
