"""The pages that a run leaves: feedback for each student, and a report on the class."""

import shutil
import statistics
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from autograder.course import RESULTS, Course
from autograder.grade.whole_class import regrade_after_upgrade
from autograder.results.pages import render
from autograder.results.table import MISSING, NOT_GRADED, ClassResults, Row
from autograder.submission.select import EXCHANGE_FILES
from wvlib.files import write_bytes, write_text


def results_folder(course: Course, assignment: str) -> Path:
    """Where the class report and the grades go."""
    return course.root / RESULTS / assignment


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


def _class_report(results: ClassResults) -> str:
    scored = [row for row in results.rows if row.score is not None]
    mistakes: Counter[tuple[str, str]] = Counter()
    repairs = []
    for row in results.rows:
        result = results.result(row.student)
        repairs += [(row, line) for line in row.doubts + row.remarks]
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
        grades = [row.standing.marks[key] for row in scored if key in row.standing.marks]
        marked = [grade.score for grade in grades if grade.score is not None]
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
        unplaced=[f"{one.name}: {one.why}" for one in results.ledger.unplaced],
    )


def write_reports(
    course: Course, assignment: str, students: Collection[str] | None = None
) -> ClassResults:
    """Bring feedback, grades.csv and report.html up to date. A page that is stale is removed."""
    with course.lock():
        regrade_after_upgrade(course, assignment)
        results, folder = ClassResults(course, assignment), results_folder(course, assignment)
        for row in results.rows:
            if row.status in (MISSING, NOT_GRADED):
                shutil.rmtree(course.path("feedback", assignment, row.student), ignore_errors=True)
            elif students is None or row.student in students:
                _feedback(results, row)
        write_bytes(folder / "grades.csv", results.to_csv())
        write_text(folder / "report.html", _class_report(results))
    return results
