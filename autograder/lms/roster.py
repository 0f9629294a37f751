"""The class list, by which a student who hands in nothing is known to be missing."""

import re
from pathlib import Path

from autograder.course import Course
from autograder.lms.names import safe_id, safe_name
from autograder.lms.tables import Cells, cell, id_cell, plain, read_text, readings
from autograder.results.gradebook import enrol
from wvlib.errors import InputError

ID_TITLES = ("id", "studentid", "userid", "username", "login")
NAME_TITLES = {
    "first_name": ("firstname", "givenname"),
    "last_name": ("lastname", "surname", "familyname", "name", "fullname", "student"),
}
SPOILT_ID = re.compile(r"\d[.,]\d+E\+\d+|.*[,;\t|\n\"].*", re.IGNORECASE | re.DOTALL)


def _table(path: Path, id_titles: tuple[str, ...]) -> tuple[list[Cells], int, int]:
    """The rows, the header's place among them, and the column of ids."""
    for _, rows, header in readings(read_text(path)):
        columns = [i for i, title in enumerate(rows[header]) if plain(title) in id_titles]
        if len(columns) > 1:
            titles = " or ".join(rows[header][i] for i in columns)
            raise InputError(f"Say with --column which ids the submissions bear: {titles}.")
        if columns:
            return rows, header, columns[0]
    raise InputError(
        f"{path} has no column titled {id_titles[0]!r}. Add that title, or name one with --column."
    )


def read_roster(
    path: Path, column: str | None = None
) -> tuple[dict[str, dict[str, str]], list[str]]:
    """The names of each student by id, and a note on each row that has no id."""
    rows, header, ids = _table(path, (plain(column),) if column else ID_TITLES)
    places = {plain(title): i for i, title in enumerate(rows[header]) if i != ids}
    names = {
        field: next((places[title] for title in titles if title in places), None)
        for field, titles in NAME_TITLES.items()
    }
    students, seen, notes = {}, set(), []
    for number, row in enumerate(rows[header + 1 :], header + 2):
        given = id_cell(row, ids)
        if SPOILT_ID.fullmatch(given):
            raise InputError(f"{path}, row {number}: {given[:60]!r} is not a whole id.")
        if not plain(given):
            notes += [f"Row {number} has no id, and was left out."] * any(map(str.strip, row))
        elif (student := safe_id(given)).casefold() in seen:
            raise InputError(f"{path}, row {number}: the id {given!r} is listed twice.")
        else:
            seen.add(student.casefold())
            students[student] = {field: safe_name(cell(row, i)) for field, i in names.items()}
    if not students:
        raise InputError(f"{path} lists no students.")
    return students, notes


def add_roster(course: Course, path: Path, column: str | None = None) -> None:
    """Put the students in the gradebook. Nobody is taken out, and no mark changes."""
    students, notes = read_roster(path, column)
    with course.lock(), course.gradebook() as book:
        new = enrol(book, students)
    course.say("\n".join([*notes, f"{path.name} lists {len(students)} students; {new} are new."]))
