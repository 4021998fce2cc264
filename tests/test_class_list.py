"""Class lists as schools export them."""

import pytest

from coursekit.teacher.report.class_list import read_class_list
from gamelib import GameError

NAMES = ["Zoë Roy", "José O'Neil"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Roy\nJosé O'Neil",
        "1,Zoë,Roy\r2,José,O'Neil\r",
        "Students\r\n\r\n Zoë  Roy \r\nJosé O'Neil\r\n",
        "Class 9B, autumn\n\nSurname;First name;Form\nRoy;Zoë;9B\nO'Neil;José;9B\n;;\nTotal;2;",
        "Name:\tMr Hill\nNo.\tPupil Name\tEmail\n1\tZoë Roy\tz@a\n2\tJosé O'Neil\tj@a",
        'sep=,\nStudent,ID\n"  Points Possible",\nZoë Roy,1\nJosé O\'Neil,2\n"Student, Test",3',
        "Name|Vorname|Klasse\nRoy|Zoë|9\nO'Neil|José|9",
        "first_name,last_name,Parent name\nZoë,Roy,Al Roy\nJosé,O'Neil,Di Fox",
    ],
)
def test_the_same_names_however_they_are_saved(text, encoding, tmp_path):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    assert read_class_list(tmp_path / "list.csv") == NAMES


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "0 names"),
        (b"PK\3\4\0\0", "Save it as CSV"),
        (b"Ann,Lee,Red\nBo,Kim,Blue", "which column"),
        (b"Email,Class\nann@school.test,9B\nbo@school.test,9B", "which column"),
        (b"Ann\n" * 300_000, "over 1 MB"),
    ],
    ids=["empty", "workbook", "no heads", "no names", "huge"],
)
def test_a_list_that_cannot_be_used_says_why(data, words, tmp_path):
    (tmp_path / "list.csv").write_bytes(data)
    with pytest.raises(GameError, match=words):
        read_class_list(tmp_path / "list.csv")
