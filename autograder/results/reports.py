"""The pages that a run leaves: feedback for each student, and a report on the class."""

import codecs
import json
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course
from autograder.results.pages import render
from autograder.results.table import MISSING, NOT_GRADED, ClassResults, Row
from autograder.submission.select import EXCHANGE_FILES
from wvlib.files import write_bytes, write_text

UNPLACED = "unplaced.json"


def results_folder(course: Course, assignment: str) -> Path:
    """Where the class report and the grades go."""
    return course.root / "results" / assignment


def write_csv(results: ClassResults, path: Path) -> None:
    """Our own table. Excel reads names in other scripts only after a byte-order mark."""
    text = results.to_csv()
    write_bytes(path, (b"" if text.isascii() else codecs.BOM_UTF8) + text.encode())


def _feedback(results: ClassResults, row: Row) -> None:
    if not (result := results.result(row.student)):
        return
    submitted, folder = (
        results.course.path(s, results.assignment, row.student) for s in ("submitted", "feedback")
    )
    for master in results.masters:
        page = render(
            "feedback.html",
            results=results,
            row=row,
            master=master,
            result=result.notebooks[master.name],
        )
        write_text(folder / f"{master.name}.html", page)
    for name in EXCHANGE_FILES:  # nbgrader's release_feedback needs them
        if (submitted / name).is_file() and not (submitted / name).is_symlink():
            write_bytes(folder / name, (submitted / name).read_bytes())


def _class_report(results: ClassResults, unplaced: Sequence[str]) -> str:
    scored = [row for row in results.rows if row.score is not None]
    mistakes: Counter[tuple[str, str]] = Counter()
    repairs = []
    for row in results.rows:
        result = results.result(row.student)
        for name, notebook in result.notebooks.items() if result else ():
            lines = (
                [notebook.unreadable]
                if notebook.unreadable
                else notebook.repairs + notebook.problems
            )
            repairs += [(row, line) for line in lines]
            if not notebook.unreadable:
                mistakes.update(
                    (results.title((name, cell)), o.hint)
                    for cell, o in notebook.outcomes.items()
                    if o.hint
                )
    questions = []
    for key, points in results.points.items():
        grades = [row.standing.grades[key] for row in scored if key in row.standing.grades]
        marked = [grade.score for grade in grades if not grade.needs_manual_grade]
        rate = sum(score >= points for score in marked) / len(marked) if marked else None
        questions.append((results.title(key), points, rate, len(grades) - len(marked)))
    scores = [row.score or 0 for row in scored]
    tenths = Counter(min(9, int(10 * score / (results.max_score or 1))) for score in scores)
    return render(
        "report.html",
        results=results,
        statuses=Counter(row.status for row in results.rows),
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
) -> ClassResults:
    """Bring feedback, grades.csv and report.html up to date with the gradebook."""
    with course.lock():
        results, folder = ClassResults(course, assignment), results_folder(course, assignment)
        for row in results.rows:
            if row.status not in (MISSING, NOT_GRADED) and (
                students is None or row.student in students
            ):
                _feedback(results, row)
        if unplaced is not None:
            write_text(folder / UNPLACED, json.dumps(unplaced))
        elif (folder / UNPLACED).exists():
            unplaced = json.loads((folder / UNPLACED).read_text("utf-8"))
        write_csv(results, folder / "grades.csv")
        write_text(folder / "report.html", _class_report(results, unplaced or []))
    return results
