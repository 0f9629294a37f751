"""Where each student stands: the gradebook's marks joined with the grader's results."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.course import Course
from autograder.gradebook import Key, Marks, Standing
from autograder.grading import Fingerprints
from autograder.lms.collect import notes
from autograder.marking import Result
from autograder.master import Master
from autograder.source import read_masters

GRADED, NEEDS_MARKS, MISSING = "graded", "needs manual marks", "missing"
UNREADABLE, NOT_GRADED = "unreadable", "not graded"


@dataclass
class Row:
    """One student. `score` is None when there is nothing to score, which is not the same as 0."""

    student: str
    name: str
    status: str
    score: float | None
    late: str
    standing: Standing
    system: str = ""


class Roll:
    """The whole class on one assignment."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.course, self.assignment = course, assignment
        self.masters: Sequence[Master] = read_masters(course, assignment)
        cells = [
            (m.name, cell) for m in self.masters for cell in m.cells if cell.points is not None
        ]
        self.points: dict[Key, float] = {(name, cell.id): cell.points or 0 for name, cell in cells}
        self.max_score = sum(self.points.values())
        self.rows = []
        fingerprints, submitted = (
            Fingerprints(course, self.masters),
            set(course.students(assignment)),
        )
        with course.lock(), course.gradebook() as book:
            marks = Marks(book, assignment)
            standings = marks.settle(course.late_plugin())
        for student in sorted(standings.keys() | submitted):
            standing = standings.get(student, Standing(None))
            person = standing.student
            scope = (person and person.lms_user_id) or ""
            if (
                scope.startswith("participant of ")
                and not standing.submission
                and student not in submitted
            ):
                continue
            result = self.result(student)
            if student in submitted and not (
                result and standing.grades and result.fingerprint == fingerprints.of(student)
            ):
                status = NOT_GRADED
            elif not standing.grades:
                status = MISSING
            elif (
                result
                and result.unreadable
                and all(g.manual_score is None for g in standing.grades.values())
            ):
                status = UNREADABLE
            else:
                status = (
                    NEEDS_MARKS
                    if any(g.needs_manual_grade for g in standing.grades.values())
                    else GRADED
                )
            about = notes(course.path("submitted", assignment, student))
            name = about.get("name") or " ".join(
                filter(None, person and (person.first_name, person.last_name) or ())
            )
            hours = marks.seconds_late(standing) / 3600
            late = f"{hours:.2f} hours" if hours else "yes" if about.get("late") else ""
            score = standing.score if status in (GRADED, NEEDS_MARKS) else None
            self.rows.append(
                Row(student, name, status, score, late, standing, about.get("system", ""))
            )

    def result(self, student: str) -> Result | None:
        """The grader's result, read afresh so that a class's results are never all in memory."""
        return Result.load(self.course.path("autograded", self.assignment, student))

    def title(self, key: Key) -> str:
        """A question's name: its cell's id, after its notebook's name if there are several."""
        return key[1] if len(self.masters) == 1 else "/".join(key)

    def to_csv(self) -> str:
        """A row for each student, and a column for each question."""
        out = io.StringIO()
        table = csv.writer(out)
        questions = [*map(self.title, self.points)]
        table.writerow(
            ["student", "score", "max_score", "status", *questions, "name", "late", "late_penalty"]
        )
        for row in self.rows:
            grades = [
                row.standing.grades.get(key) if row.score is not None else None
                for key in self.points
            ]
            marked = [g and not (g.needs_manual_grade and g.manual_score is None) for g in grades]
            scores = [
                number(g.score) if g and has else "" for g, has in zip(grades, marked, strict=True)
            ]
            head = [as_text(row.student), number(row.score), number(self.max_score), row.status]
            table.writerow(
                [*head, *scores, as_text(row.name), row.late, number(row.standing.penalty)]
            )
        return out.getvalue()


def number(value: float | None) -> str:
    """A score for a spreadsheet."""
    return "" if value is None else f"{round(value, 4):.10g}"


def as_text(text: str) -> str:
    """Keep a spreadsheet from reading a name as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
