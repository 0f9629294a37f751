"""Downloads and grade sheets. The names and layouts follow docs/instructors.md."""

import codecs
import io
from datetime import datetime
from types import SimpleNamespace

import pytest
from classroom import COSINES, FULL, NAME, WRONG, Notebook, zipped
from hypothesis import given
from hypothesis import strategies as st

from autograder.lms import archive, names
from autograder.lms.sheets import fill_sheet
from wvlib.errors import InputError

GOOD, BAD, LOW = Notebook(), Notebook(cosines=WRONG), FULL - COSINES
INNER = zipped(io.BytesIO(), {"work/a2.ipynb": GOOD, "__MACOSX/work/._a2.ipynb": "x"}).getvalue()
DOWNLOADS = {
    "canvas": (
        {
            "student001_101_9001_a2-counts.ipynb": GOOD,
            "student001_101_9007_a2-counts-1.ipynb": BAD,
            "学生二_LATE_102_9002_work.zip": INNER,
            "LATE_anon_aB3xZ_9003_a2.ipynb": GOOD,
        },
        {"101": LOW, "102": FULL, "anon_aB3xZ": FULL},
    ),
    "moodle": (
        {
            "Студент Один_11_assignsubmission_file_/a2.ipynb": GOOD,
            "=Student <i>Two_12_assignsubmission_file_a2.ipynb": BAD,
            "Participant_13_assignsubmission_file/a2.pdf": b"%PDF\xff",
        },
        {"11": FULL, "12": LOW, "13": None},
    ),
    "blackboard": (
        {
            "A2_Counts_student_001_attempt_2027-02-01-15-30-10_a2.ipynb": GOOD,
            "A2_Counts_student_001_attempt_2027-02-01-15-30-10.txt": "Name: Student 001",
            "A2_Counts_student_001_attempt_2027-02-01-16-00-00_a2.ipynb": BAD,
            "A2_Counts_s002_attempt_2027-02-01-09-00-00_my_work.ipynb": GOOD,
        },
        {"student_001": LOW, "s002": FULL},
    ),
    "brightspace": (
        {
            "index.html": "<html>",
            "501-77 - Student One - Feb 1, 2027 905 PM/a2.ipynb": BAD,
            "501-77 - Student One - Feb 1, 2027 1022 AM/a2.ipynb": GOOD,
            "502-77 - Étudiante Deux - Feb 1, 2027 1205 AM/a2.ipynb": GOOD,
        },
        {"501": LOW, "502": FULL},
    ),
    "wrapped, with names that mimic another student's": (
        {
            "all/one_101_9001_X_102_assignsubmission_file_a2.ipynb": BAD,
            "all/two_102_9005_final.ipynb": GOOD,
            "all/two_102_9002_a2-counts.ipynb": BAD,
        },
        {"101": LOW, "102": FULL},
    ),
    "blackboard, one student": (
        {
            "A2_s_1_attempt_2027-02-01-15-30-10.txt": "Name: Student One (s_1)\r\nAssignment: A2",
            "A2_s_1_attempt_2027-02-01-15-30-10_x_attempt_2020-01-01-00-00-00_a2.ipynb": GOOD,
        },
        {"s_1": FULL},
    ),
    "folders": (
        {"class/student-001/a2.ipynb": GOOD, "class/student-002/deep/a2.ipynb": BAD},
        {"student-001": FULL, "student-002": LOW},
    ),
}


@pytest.mark.parametrize("system", DOWNLOADS)
def test_a_download_as_it_comes(room, tmp_path, system):
    files, scores = DOWNLOADS[system]
    extra = {"__MACOSX/._x": "x", "../../escape.ipynb": GOOD} | {"stray.ipynb": GOOD}
    download = zipped(tmp_path / "download.zip", files | extra)
    said = room.wvgrade("run", NAME, download, "--timezone", "America/Chicago")
    assert room.scores() == scores
    assert said.count("Not placed") == len(extra) - 1
    assert "escape.ipynb: refused" in said and "escape.ipynb" in room.report()
    assert not list(room.root.parent.rglob("escape.ipynb"))
    assert "Graded 0" in room.wvgrade("run", NAME, download, "--timezone", "America/Chicago")
    if system == "moodle":
        assert room.grades()["12"]["name"] == "'=Student <i>Two"
        assert "<i>" not in room.report() + room.feedback("12")
    if system == "canvas":
        assert [room.grades()[student]["late"] for student in ("101", "102")] == ["", "yes"]
    if system == "brightspace":
        assert (
            room.root / "submitted/501" / NAME / "timestamp.txt"
        ).read_text() == "2027-02-02 03:05:00 UTC"


def test_a_later_download_replaces_and_an_earlier_one_does_not(room, tmp_path):
    first = zipped(tmp_path / "1.zip", {"student001_101_9001_a2.ipynb": BAD})
    second = zipped(tmp_path / "2.zip", {"student001_101_9002_a2-1.ipynb": GOOD})
    room.wvgrade("run", NAME, first)
    assert f"101: {LOW} -> {FULL}" in room.wvgrade("run", NAME, second)
    assert "older than" in room.wvgrade("run", NAME, first)
    assert [file.read_bytes() for file in room.root.glob("replaced/101/*/*.ipynb")] == [BAD.bytes()]


def test_archives_past_the_limits_are_refused(room, tmp_path, monkeypatch):
    bomb = zipped(io.BytesIO(), {"a2.ipynb": bytes(101_000_000)}).getvalue()
    download = zipped(
        tmp_path / "d.zip",
        {"a_1_1_a2.zip": bomb, "b_2_2_a2.zip": b"PK broken", "c_3_3_a2.ipynb": GOOD},
    )
    assert "past the limit" in room.wvgrade("run", NAME, download)
    assert [row["status"] for row in room.grades().values()] == [
        "unreadable",
        "unreadable",
        "graded",
    ]
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    assert "past the limit" in room.wvgrade("run", NAME, download, status=1)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.text("aé学 -'.", min_size=1).map(str.strip),
)
def test_names_round_trip(when, name):
    when, name = when.replace(second=0, microsecond=0), f"X{name}Y"
    stamp = f"{names.MONTHS[when.month - 1]} {when.day}, {when.year} "
    stamp += f"{(when.hour - 1) % 12 + 1}{when:%M} {'AP'[when.hour // 12]}M"
    assert names.owner("Brightspace", [f"5-7 - {name} - {stamp}", "a.ipynb"])[1:5] == (
        "5",
        name,
        ("a.ipynb",),
        when,
    )
    assert names.owner("Blackboard", [f"A_u_1_attempt_{when:%Y-%m-%d-%H-%M-%S}_a_b.ipynb"], "A")[
        1:5
    ] == (
        "u_1",
        "",
        ("a_b.ipynb",),
        when,
    )
    assert names.owner("Moodle", [f"{name}_5_assignsubmission_file_", "a.ipynb"])[1:4] == (
        "5",
        name,
        ("a.ipynb",),
    )


SHEETS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,A1 Senses (7),A2 Counts (8),Current Score\n"
        "    Points Possible,,,,,100.00,100.00,(read only)\n"
        '"One, Student",101,007,s1,A,90.00,{},90\n"Two, Student",102,008,s2,A,,12,\n',
        "67.5",
    ),
    "Moodle": (
        "\ufeffID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\r\n"
        'Teilnehmer/in101,Student One,Abgegeben,{},"20,00",-\r\n'
        'Teilnehmer/in102,Student Two,Keine,,"20,00",-\r\n',
        '"13,5"',
    ),
    "Blackboard": (
        '"Last Name","Username","Student ID","Homework [Total Pts: 100 Score] |55"\r\n'
        '"One","101","0042",{}\r\n"Two","102","","3"\r\n',
        '"67.5"',
    ),
    "Brightspace": (
        "OrgDefinedId,Last Name,First Name,A2 Counts Points Grade <Numeric MaxPoints:50>,"
        "End-of-Line Indicator\n"
        "#007,One,Student,{},#\n#008,Two,Student,,#\n",
        "33.75",
    ),
}


@pytest.mark.parametrize("system", SHEETS)
def test_only_the_score_changes_in_a_sheet(tmp_path, system):
    sheet, score = SHEETS[system]
    (path := tmp_path / "sheet.csv").write_bytes(sheet.format("").encode())
    rows = [
        SimpleNamespace(student=s, name=n, score=67.5, system=system)
        for s, n in (("101", "Student One"), ("9", "Not Here"))
    ]
    content, notes = fill_sheet(path, NAME, rows, 100)
    assert content.decode() == sheet.format(score)
    assert "9 Not Here is not in the sheet" in notes[-1]


def test_a_sheet_saved_by_excel_and_unclear_ones(tmp_path):
    rows = [SimpleNamespace(student="101", name="", score=67.5, system="Canvas")]
    sheet = "Grades, spring;;\r\n\r\nSTUDENT;id;A2 counts (8)\r\nOne;101;{}\r\n;;\r\n"
    (path := tmp_path / "s.csv").write_bytes(codecs.BOM_UTF8 + sheet.format("").encode())
    assert fill_sheet(path, NAME, rows, 100)[0].decode("utf-8-sig") == sheet.format("67,5")
    path.write_text("Student,ID,HW 1 (7),HW 2 (8)\nOne,101,,\n")
    with pytest.raises(InputError, match="--column.*HW 1"):
        fill_sheet(path, NAME, rows, 100)
    assert fill_sheet(path, NAME, rows, 100, "hw 2")[0].endswith(b"101,,67.5\n")
    path.write_text("Student,ID", "utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        fill_sheet(path, NAME, rows, 100)


def test_unfinished_scores_stay_out_of_the_lms_unless_asked(room, tmp_path):
    room.submit("101", GOOD)
    room.submit("102", Notebook(q1_predict="Nouns."))
    room.wvgrade("run", NAME)
    (sheet := tmp_path / "s.csv").write_text(SHEETS["Canvas"][0].format(""))
    assert "1 needs manual marks" in room.wvgrade("export", NAME, "-o", "out.csv", "--into", sheet)
    assert (room.root / "out.csv").read_text() == SHEETS["Canvas"][0].format(FULL)
    room.wvgrade("export", NAME, "-o", "out.csv", "--into", sheet, "--partial")
    assert (room.root / "out.csv").read_text().endswith(f",,{FULL},\n")
