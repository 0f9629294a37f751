"""Making formgrader's lists and buttons say what the class's table says.

Each `get_` function is given what nbgrader's method of that name returned, and its arguments.
"""

from contextlib import suppress
from fnmatch import fnmatch
from typing import Any

from autograder.course import Course
from autograder.grade.whole_class import regrade_after_upgrade
from autograder.results.table import (
    GRADED,
    HELD,
    MISSING,
    NOT_GRADED,
    UNREADABLE,
    ClassResults,
    Row,
)
from autograder.results.todo import needs_a_look
from wvlib.errors import InputError

Listed = dict[str, Any]


def _rows(course: Course, assignment: str, only: str | None = None) -> dict[str, Row]:
    """None for an assignment that cannot be read just now, whose scores are then not current."""
    with suppress(InputError):
        regrade_after_upgrade(course, assignment)
    try:
        return {row.student: row for row in ClassResults(course, assignment, only).rows}
    except InputError:
        return {}


def _correct(listed: Listed, row: Row | None, notebook: str | None = None) -> Listed:
    """nbgrader knows of no late penalty, stale result, unreadable notebook or held student."""
    if listed["id"] is None:
        return listed
    if row is None or row.status in (NOT_GRADED, MISSING):
        return listed | {"autograded": False, "needs_manual_grade": True}
    standing = row.standing
    if notebook is None:
        return listed | {"score": standing.score, "needs_manual_grade": row.status != GRADED}
    penalty = standing.notebooks[notebook].late_submission_penalty or 0
    unmarked = any(
        key[0] == notebook and mark.score is None for key, mark in standing.marks.items()
    )
    score = max(0.0, standing.points_in(notebook) - penalty)
    return listed | {"score": score, "needs_manual_grade": unmarked or row.status == HELD}


def get_submissions(course: Course, stock: list[Listed], assignment_id: str) -> list[Listed]:
    """An assignment's submissions."""
    rows = _rows(course, assignment_id) if stock else {}
    return [_correct(listed, rows.get(listed["student"])) for listed in stock]


def get_submission(
    course: Course, stock: Listed | None, assignment_id: str, student_id: str, **_: Any
) -> Listed | None:
    """One student's submission."""
    if stock is None or stock["id"] is None:
        return stock
    return _correct(stock, _rows(course, assignment_id, student_id).get(student_id))


def get_notebook_submissions(
    course: Course, stock: list[Listed], assignment_id: str, notebook_id: str
) -> list[Listed]:
    """The class's copies of one notebook."""
    rows = _rows(course, assignment_id) if stock else {}
    return [_correct(listed, rows.get(listed["student"]), notebook_id) for listed in stock]


def get_student_notebook_submissions(
    course: Course, stock: list[Listed], student_id: str, assignment_id: str
) -> list[Listed]:
    """One student's notebooks."""
    row = _rows(course, assignment_id, student_id).get(student_id)
    return [_correct(listed, row, listed["name"]) for listed in stock]


def report_skipped(results: ClassResults, pattern: str) -> None:
    """Fail if work that was asked for was not done, so that no button says Success for it.

    In a whole class, one student who is held or unreadable is a warning and no failure.
    """
    rows = [row for row in results.rows if fnmatch(row.student, pattern) and row.status != MISSING]
    if not rows:
        raise InputError(f"There is no submission of {results.assignment} by {pattern}.")
    if stale := [row.student for row in rows if row.status == NOT_GRADED]:
        raise InputError(
            f"Skipped {len(stale)} whose work or tests changed after grading: "
            f"{', '.join(stale[:10])}. Autograde them first."
        )
    open_cases = {row.student for row in rows if row.status in (HELD, UNREADABLE)}
    lines = [str(look) for look in needs_a_look(results) if look.who in open_cases]
    if lines and len(rows) == 1:
        raise InputError("\n".join(lines))
    for line in lines:
        results.course.say(line)
