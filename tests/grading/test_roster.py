import pytest
from classroom import NAME, Notebook
from hypothesis import given
from hypothesis import strategies as st

from autograder.lms.people import Person
from autograder.lms.roster import read_roster
from wvlib import InputError

CLEAN = "id,first_name,last_name\nstudent-001,Één,One\n1002,,Two\n"
STUDENTS = [Person("student-001", "Één", "One"), Person("1002", "", "Two")]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-8-sig"])
def test_a_roster_reads_alike_in_each_of_excels_encodings(encoding, tmp_path):
    (path := tmp_path / "class.csv").write_text(CLEAN, encoding)
    assert read_roster(path) == (STUDENTS, [])


def test_canvas_own_sheet_is_a_class_list(room):
    said = room.roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,A2 (77)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,100\n"
        '"One, Student",101,s1,student-001,A,\n"Two, Student",102,s2,student-002,A,\n'
        '"Student, Test",999,,5f3a,A,\n'
    )
    assert said == "class.csv lists 2 students; 2 are new.\n"
    room.run({"STUDENT-001/a2.ipynb": Notebook()})
    rows = {student: (row["name"], row["status"]) for student, row in room.grades().items()}
    assert rows == {"101": ("Student One", "graded"), "102": ("Student Two", "missing")}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("1002", "1002.0"),
        "Class list,,\n\n" + CLEAN.replace("\n1002", "\n,,\n 1002 "),
        "Surname,Student ID,Given name\nOne,student-001,E\u0301e\u0301n\nTwo,#1002\n",
    ],
)
def test_a_roster_reads_alike_however_it_was_saved(text, tmp_path):
    (path := tmp_path / "class.csv").write_bytes(text.encode())
    assert read_roster(path) == (STUDENTS, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nOne\n", "no column titled 'id'"),
        ("Username,Student ID\na,1\n", "--column.*Username or Student ID"),
        ("id\nab\nAB\n", "row 3.*twice"),
        ("id\n1.23457E+11\n", "row 2.*not a whole id"),
        ('id\n"a\nb\n', "row 2.*not a whole id"),
        ("id\n\n", "no students"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(text, cause, tmp_path):
    (path := tmp_path / "class.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_roster(path)


@given(st.text('id,;"\t\n\r\0/.<É1', max_size=40))
def test_any_text_gives_safe_ids_or_a_clear_error(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(f"id,name\n{text}".encode())
    try:
        students, _ = read_roster(path)
    except InputError as error:
        assert "any.csv" in str(error)
    else:
        assert not set("/<\0") & set("".join(student.id for student in students))
        assert not any("<" in student.name for student in students)


def test_those_on_the_roster_who_hand_in_nothing_are_missing(room, tmp_path):
    room.submit("student-001", Notebook())
    room.wvgrade("run", NAME)
    before = room.scores()["student-001"]
    text = "Username,Student ID,Name\nSTUDENT-001,1,One\nstudent-002,2,=Two\n,,Test\n"
    (path := tmp_path / "class.csv").write_text(text)
    said = room.wvgrade("roster", path, "--column", "username")
    assert "Row 4 has no id" in said
    assert "2 students; 1 are new" in said
    assert room.scores() == {"student-001": before, "student-002": None}
    grades = room.grades()
    assert (grades["student-002"]["status"], grades["student-002"]["name"]) == ("missing", "'=Two")
    assert grades["student-001"]["name"] == "One"


def test_a_plain_list_is_not_taken_for_moodles_sheet(tmp_path):
    (path := tmp_path / "class.csv").write_text(
        "id,name,tutor,year\ns1,One,a,2027\ns2,Two,b,2027\n"
    )
    assert [student.id for student in read_roster(path)[0]] == ["s1", "s2"]
