"""Grade sheets: the right person, the right column, and nothing else changed."""

import pytest
from classroom import COSINES, FULL, NAME, WRONG, Notebook
from hypothesis import given
from hypothesis import strategies as st

from autograder.lms.sheets import Score, fill_sheet
from autograder.lms.system import Sender
from autograder.lms.tables import read_amount
from wvlib.errors import InputError

GOOD, BAD, LOW = Notebook(), Notebook(cosines=WRONG), FULL - COSINES
NAMES = [NAME, "Assignment 2: Counting contexts"]
SHEETS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,A1 Senses (7),A2 Counts (8),Current Score\n"
        "    Points Possible,,,,,100.00,100.00,(read only)\n"
        '"Öne, Student",101,007,s1,A,90.00,{},90\n"Two, Student",102,101,s2,A,,12,\n',
        "67.5",
    ),
    "Moodle": (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\r\n"
        'Teilnehmer/in101,Student Öne,Abgegeben,{},"20,00",-\r\n'
        'Teilnehmer/in102,"Student Two",Keine,,"20,00",-\r\n',
        '"13,5"',
    ),
    "Blackboard": (
        '"Achternaam"\t"Voornaam"\t"Gebruikersnaam"\t"A2 [Totaal ptn: 1,000 Score] |55"\r\n'
        '"Öne"\t"Student"\t"101"\t{}\r\n"Two"\t"Student"\t"102"\t"3"\r\n',
        '"675"',
    ),
    "Brightspace": (
        "OrgDefinedId,Last Name,First Name,A2 Counts Points Grade <Numeric MaxPoints:50>,"
        "End-of-Line Indicator\n"
        "#007,Öne,Student,{},#\n#008,Two,Student,,#\n",
        "33.75",
    ),
}


@pytest.fixture
def fill(tmp_path):
    def fill(text, senders, column=None, encoding="utf-8"):
        (path := tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return fill_sheet(path, NAMES, [Score(sender, 67.5) for sender in senders], 100, column)

    return fill


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("system", SHEETS)
def test_only_the_score_changes_in_a_sheet(fill, system, encoding):
    sheet, score = SHEETS[system]
    senders = [Sender(system, "101", "Student Öne"), Sender(system, "9", "Not Here")]
    content, notes = fill(sheet.format(""), senders, encoding=encoding)
    assert content == sheet.format(score).encode(encoding)
    assert "9 Not Here is not in the sheet" in notes[-1]


ONE = [Sender("Canvas", "101")]


def test_a_sheet_as_people_save_and_type_it(fill):
    sheet = "Grades, spring;;\r\n\r\nSTUDENT;id;A2 counts (8)\r\nOne;101;{}\r\n;;\r\n"
    assert fill(sheet.format(""), ONE)[0].decode() == sheet.format("67,5")
    spaced = 'Student, ID, a2-counts (5)\nPoints Possible, , 20\n"One, A", 101, 3\n'
    content, notes = fill(spaced, ONE)
    assert content.endswith(b'"One, A",101,13.5\n')
    assert notes[-1] == "101 had 3 in the sheet, and now has 13.5."


@pytest.mark.parametrize(
    "title", ["A2", "Assignment 2", NAMES[1], "A2: Counting contexts", "a2-counts, 20%"]
)
def test_a_column_is_known_by_any_of_the_assignments_names(fill, title):
    sheet = f'Student,ID,Assignment 20 (6),A2 quiz (7),"{title} (8)"\nOne,101,,,\n'
    assert fill(sheet, ONE)[0].endswith(b"101,,,67.5\n")


@pytest.mark.parametrize(
    "titles", ["a1-senses (7)", "A2 quiz (7)", "A2 (7),a2 (8)", "HW 1 (7),HW 2 (8)"]
)
def test_a_column_is_never_guessed(fill, titles):
    with pytest.raises(InputError, match="--column"):
        fill(f"Student,ID,{titles}\nOne,101,95,\n", ONE)


def test_a_column_can_be_named(fill):
    assert fill("Student,ID,HW 10 (7),HW 1 (8)\nOne,101,,\n", ONE, "hw1")[0].endswith(b",,67.5\n")


def test_one_systems_ids_are_not_looked_up_in_anothers_sheet(fill):
    with pytest.raises(InputError, match="Canvas's sheet, but the download was Moodle's"):
        fill(SHEETS["Canvas"][0], [Sender("Moodle", "101", "Student Öne")])


def test_brightspace_namesakes_need_their_user_names(fill):
    sheet = (
        "Username,Last Name,First Name,A2 Points Grade,End-of-Line Indicator\n"
        "#ann,Lee,Bo,{},#\n#s2,Lee,Ann,{},#\n#s3,Lee,Ann,{},#\n"
    )
    senders = [Sender("Brightspace", "1", "Ann Lee"), Sender("Brightspace", "2", "ann Bo Lee")]
    content, notes = fill(sheet.format("", "", ""), senders)
    assert content.decode() == sheet.format("67.5", "", "")
    assert "1 Ann Lee cannot be told from another" in notes[-1]
    content, _ = fill(sheet.format("", "", ""), [Sender("Brightspace", "1", "s3 Ann Lee")])
    assert content.decode() == sheet.format("", "", "67.5")


@given(st.integers(1, 10**6), st.sampled_from([",.", ".,", " ,", "'."]))
def test_amounts_round_trip(hundredths, marks):
    text = f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert read_amount(text) == (hundredths / 100, marks[1])


def test_moodle_groups_reach_their_members_and_no_one_else(room):
    room.run(
        {
            "Group A_12_assignsubmission_file/a2.ipynb": GOOD,
            "Group B_13_assignsubmission_file/a2.ipynb": BAD,
            "Default group_assignsubmission_file/a2.ipynb": Notebook(blank=True),
        }
    )
    groups = ["Group A", "Group A", "Group B", "Group C", "Default group"]
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n" + "".join(
        f"Participant {n},Student {n},Submitted,{group},{{}},100.00\n"
        for n, group in enumerate(groups, 10)
    )
    assert room.fill(sheet.format(*[""] * 5))[1] == sheet.format(FULL, FULL, LOW, "", 0)


def test_the_class_list_gives_the_groups_that_a_sheet_lacks(room):
    room.roster("id,group\n101,Team 1\n102,Team 1\n103,Team 2\n")
    room.run({"team1_102_900_a2.ipynb": GOOD})
    sheet = "Student,ID,A2 (8)\nOne,101,{}\nTwo,102,{}\nThree,103,{}\n"
    assert room.fill(sheet.format("", "", ""))[1] == sheet.format(FULL, FULL, "")
    assert room.statuses() == {"102": "graded", "103": "missing"}


def test_anonymous_marks_follow_their_files_when_canvas_shows_the_names(room):
    work = Notebook(q1_predict="Nouns.")
    room.run({"anon_aB3xZ_901_a2.ipynb": work, "LATE_anon_Qr7Tk_902_a2.ipynb": BAD})
    room.mark("anon_aB3xZ", "q1_predict", 4)
    sheet = "Student,ID,A2 (8)\nOne,101,{}\nTwo,102,{}\n"
    assert "Turn anonymous grading off" in room.fill(sheet.format("", ""), status=1)[0]
    said = room.run({"one_101_901_a2.ipynb": work, "two_LATE_102_902_a2.ipynb": BAD})
    assert "Graded 0; 2 were unchanged" in said
    assert room.fill(sheet.format("", ""))[1] == sheet.format(FULL + 4, LOW)


def test_unfinished_scores_stay_out_of_the_lms_unless_asked(room):
    room.submit("101", GOOD)
    room.submit("102", Notebook(q1_predict="Nouns."))
    room.submit("103", GOOD)
    room.submit("103", BAD, "other.ipynb")
    room.wvgrade("run", NAME)
    sheet = "Student,ID,A2 (8)\nOne,101,{}\nTwo,102,{}\nThree,103,\n"
    said, filled = room.fill(sheet.format("", ""))
    assert "1 needs manual marks" in said and "1 held" in said
    assert filled == sheet.format(FULL, "")
    assert (
        "102 has no final score here, and keeps the sheet's 9" in room.fill(sheet.format("", 9))[0]
    )
    assert room.fill(sheet.format("", ""), "--partial")[1] == sheet.format(FULL, FULL)
