"""The pages that a run leaves: feedback for each student, and a report on the class."""

import codecs
import json
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from autograder.choosing import EXCHANGE_FILES
from autograder.course import Course
from autograder.pages import render
from autograder.standings import MISSING, NOT_GRADED, Roll, Row
from wvlib.files import write_bytes, write_text

UNPLACED = "unplaced.json"


def results_folder(course: Course, assignment: str) -> Path:
    """Where the class report and the grades go."""
    return course.root / "results" / assignment


def write_csv(roll: Roll, path: Path) -> None:
    """Our own table. Excel reads names in other scripts only after a byte-order mark."""
    text = roll.to_csv()
    write_bytes(path, (b"" if text.isascii() else codecs.BOM_UTF8) + text.encode())


def _feedback(roll: Roll, row: Row) -> None:
    if not (result := roll.result(row.student)):
        return
    submitted, folder = (
        roll.course.path(s, roll.assignment, row.student) for s in ("submitted", "feedback")
    )
    for master in roll.masters:
        page = render(
            "feedback.html", roll=roll, row=row, master=master, result=result.notebooks[master.name]
        )
        write_text(folder / f"{master.name}.html", page)
    for name in EXCHANGE_FILES:  # nbgrader's release_feedback needs them
        if (submitted / name).is_file() and not (submitted / name).is_symlink():
            write_bytes(folder / name, (submitted / name).read_bytes())


def _class_report(roll: Roll, unplaced: Sequence[str]) -> str:
    scored = [row for row in roll.rows if row.score is not None]
    mistakes: Counter[tuple[str, str]] = Counter()
    repairs = []
    for row in roll.rows:
        result = roll.result(row.student)
        for name, notebook in result.notebooks.items() if result else ():
            lines = (
                [notebook.unreadable]
                if notebook.unreadable
                else notebook.repairs + notebook.problems
            )
            repairs += [(row, line) for line in lines]
            if not notebook.unreadable:
                mistakes.update(
                    (roll.title((name, cell)), o.hint)
                    for cell, o in notebook.outcomes.items()
                    if o.hint
                )
    questions = []
    for key, points in roll.points.items():
        grades = [row.standing.grades[key] for row in scored if key in row.standing.grades]
        marked = [grade.score for grade in grades if not grade.needs_manual_grade]
        rate = sum(score >= points for score in marked) / len(marked) if marked else None
        questions.append((roll.title(key), points, rate, len(grades) - len(marked)))
    scores = [row.score or 0 for row in scored]
    tenths = Counter(min(9, int(10 * score / (roll.max_score or 1))) for score in scores)
    return render(
        "report.html",
        roll=roll,
        statuses=Counter(row.status for row in roll.rows),
        median=statistics.median(scores) if scores else None,
        tenths=[tenths[tenth] for tenth in range(10)],
        questions=questions,
        mistakes=mistakes.most_common(15),
        repairs=repairs,
        unplaced=unplaced,
    )


def write_reports(
    course: Course,
    assignment: str,
    students: Sequence[str] | None = None,
    unplaced: Sequence[str] | None = None,
) -> Roll:
    """Bring feedback, grades.csv and report.html up to date with the gradebook."""
    with course.lock():
        roll, folder = Roll(course, assignment), results_folder(course, assignment)
        for row in roll.rows:
            if row.status not in (MISSING, NOT_GRADED) and (
                students is None or row.student in students
            ):
                _feedback(roll, row)
        if unplaced is not None:
            write_text(folder / UNPLACED, json.dumps(unplaced))
        elif (folder / UNPLACED).exists():
            unplaced = json.loads((folder / UNPLACED).read_text("utf-8"))
        write_csv(roll, folder / "grades.csv")
        write_text(folder / "report.html", _class_report(roll, unplaced or []))
    return roll
