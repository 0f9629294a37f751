"""Downloads: whose work is each file? The names follow docs/instructors.md."""

import io
from datetime import datetime

import pytest
from babel.dates import format_datetime
from classroom import COSINES, FULL, NAME, WRONG, Notebook, zipped
from hypothesis import given
from hypothesis import strategies as st

from autograder.lms import archive
from autograder.lms.people import People
from autograder.lms.systems import SYSTEMS, writer_of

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
            "all/two_102_9002_final-1.pdf": b"%PDF",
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
    "canvas, with numbers and underscores in names": (
        {
            "team_1_4001_90001_a2.ipynb": GOOD,
            "pair_1_4002_90002_a2.ipynb": BAD,
            "three_student_4003_90003_a2.ipynb": GOOD,
            "four_4004_90004_2027_a2.ipynb": BAD,
        },
        {"4001": FULL, "4002": LOW, "4003": FULL, "4004": LOW},
    ),
    "blackboard, in Dutch": (
        {
            "a2_s_1_poging_2027-02-01-10-00-00.txt": "Naam: Student Een (s_1)",
            "a2_s_1_poging_2027-02-01-10-00-00_a2.ipynb": GOOD,
            "a2_s_2_poging_2027-02-01-10-00-00_a2.ipynb": BAD,
        },
        {"s_1": FULL, "s_2": LOW},
    ),
    "brightspace, with the day first": (
        {
            "501-77 - Student One - 3 February, 2027 1001 AM/a2.ipynb": BAD,
            "501-77 - Student One - 1 February, 2027 926 PM/a2.ipynb": GOOD,
            "502-77 - Student Two - 1 février 2027 21 26 - a2 - final.ipynb": GOOD,
        },
        {"501": LOW, "502": FULL},
    ),
    "one id in two letter cases": (
        {"Ann/notes.txt": "x", "ann/a2.ipynb": GOOD, "bo/a2.ipynb": BAD},
        {"ann": FULL, "bo": LOW},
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


def test_folders_that_could_be_sections_or_students_are_not_guessed_at(room):
    files = {"s1/ann/a2.ipynb": GOOD, "s1/bo/a2.ipynb": BAD, "s2/cy/a2.ipynb": GOOD}
    assert "is the student s1 or ann? Add --level 1" in room.run(files, status=1)
    assert room.snapshot() == {}
    room.run(files, "--level", 2)
    assert room.scores() == {"ann": FULL, "bo": LOW, "cy": FULL}


@pytest.mark.parametrize(
    "files",
    [
        {"s1/ann/a2.ipynb": GOOD, "s1/bo/a2.ipynb": BAD},
        {"ann_2027_01_a2.ipynb": GOOD, "bo_2027_01_a2.ipynb": BAD},
        {"ann_2027_11_a2.ipynb": GOOD, "bo_2027_11_a2.ipynb": BAD},
    ],
)
def test_the_class_list_says_whose_a_file_is(room, files):
    room.roster("id\nANN\nbo\ncy\n")
    room.run(files)
    assert room.scores() == {"ANN": FULL, "bo": LOW, "cy": None}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ann_2027_11_a2.ipynb": GOOD, "bo_2027_11_a2.ipynb": BAD}, "shares the Canvas id"),
        ({"team_1_4001_90001_a2.ipynb": GOOD}, "could be 1 or 4001"),
        ({f"s_{n}_9{n}_a3.ipynb": Notebook(name="a3-svd") for n in (1, 2)}, "another assignment"),
        ({f"s_{n}_9{n}_essay.pdf": b"%PDF" for n in (1, 2, 3)}, "No student in this download"),
        ({"One_1_assignsubmission_file/a2.ipynb": BAD}, "on file is from Canvas"),
    ],
)
def test_a_download_that_does_not_fit_changes_nothing(room, files, cause):
    room.run({"s_5_10_a2.ipynb": GOOD})
    before = room.snapshot()
    assert cause in room.run(files, status=1)
    assert room.snapshot() == before


def test_another_class_is_refused(room):
    room.roster("id\n7\n8\n")
    files = {f"s_{n}_9{n}_a2.ipynb": GOOD for n in (1, 2, 3)}
    assert "Nobody in" in room.run(files, status=1)
    assert "Note: 1: Not on the class list" in room.run(files | {"s_7_97_a2.ipynb": GOOD})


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


def upload(*path):
    system = writer_of([path[0]])
    found = system.uploads({path: None}, People())[path]
    return system.name, found.sender.id, found.sender.name, found.file, found.time


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.text("aé学 -'.", min_size=1).map(str.strip),
    st.sampled_from(["MMM d, y hmm a", "d MMMM, y hmm a", "d MMM y HH mm", "y-MM-dd HHmm"]),
    st.sampled_from(["en", "fr", "nl", "de"]),
)
def test_names_round_trip(when, name, form, language):
    when, name = when.replace(second=0, microsecond=0), f"X{name}Y"
    stamp = format_datetime(when, form, locale=language)
    file = ("a_b.ipynb",)
    assert upload(f"5-7 - {name} - {stamp}", *file) == ("Brightspace", "5", name, file, when)
    assert upload(f"5-7 - {name} - {stamp} - a_b.ipynb") == ("Brightspace", "5", name, file, when)
    attempt = f"A_u1_attempt_{when:%Y-%m-%d-%H-%M-%S}_a_b.ipynb"
    assert upload(attempt) == ("Blackboard", "u1", "", file, when)
    assert upload(f"{name}_5_assignsubmission_file_", *file) == ("Moodle", "5", name, file, None)
    assert upload(f"{name}_LATE_5_77_a_b.ipynb") == ("Canvas", "5", name, file, None)


@given(st.lists(st.text("a1 0_-.(", min_size=1, max_size=30), min_size=1, max_size=3).map(tuple))
def test_any_name_is_placed_or_explained(path):
    for system in SYSTEMS.values():
        if system.name != "folder":
            found = system.uploads({path: None}, People())[path]
            assert isinstance(found, str) or found.sender.id in path[0]
