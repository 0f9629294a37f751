"""Where each student stands: the gradebook's marks joined with the grader's results."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.assignment.master import Master
from autograder.assignment.source import read_masters
from autograder.course import Course
from autograder.grade.one import Result
from autograder.grade.whole_class import Fingerprints
from autograder.lms.collect import PARTICIPANT, notes
from autograder.results.gradebook import Key, Marks, Standing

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


def _is_enrolled(standing: Standing) -> bool:
    """A Moodle participant of another assignment is not missing from this one."""
    return bool(standing.submission) or standing.student.lms_user_id != PARTICIPANT


class ClassResults:
    """The whole class on one assignment."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.course, self.assignment = course, assignment
        self.masters: Sequence[Master] = read_masters(course, assignment)
        cells = [
            (m.name, cell) for m in self.masters for cell in m.cells if cell.points is not None
        ]
        self.points: dict[Key, float] = {(name, cell.id): cell.points or 0 for name, cell in cells}
        self.max_score = sum(self.points.values())
        self._fingerprints = Fingerprints(course, self.masters)
        self._submitted = set(course.students(assignment))
        with course.lock(), course.gradebook() as book:
            marks = Marks(book, assignment)
            standings = marks.settle(course.late_plugin())
        enrolled = {student for student, standing in standings.items() if _is_enrolled(standing)}
        self.rows = []
        for student in sorted(enrolled | self._submitted):
            standing = standings.get(student, Standing(None))
            self.rows.append(self._row(student, standing, marks.seconds_late(standing)))

    def _status(self, student: str, standing: Standing) -> str:
        result, grades = self.result(student), standing.grades.values()
        if student in self._submitted:
            if not (result and grades and result.fingerprint == self._fingerprints.of(student)):
                return NOT_GRADED
        elif not grades:
            return MISSING
        if result and result.unreadable and all(grade.manual_score is None for grade in grades):
            return UNREADABLE
        return NEEDS_MARKS if any(grade.needs_manual_grade for grade in grades) else GRADED

    def _row(self, student: str, standing: Standing, seconds_late: float) -> Row:
        about = notes(self.course.path("submitted", self.assignment, student))
        names = (
            (standing.student.first_name, standing.student.last_name) if standing.student else ()
        )
        name = about.get("name") or " ".join(filter(None, names))
        late = f"{seconds_late / 3600:.2f} hours" if seconds_late else "yes" * about.get("late", 0)
        status = self._status(student, standing)
        score = standing.score if status in (GRADED, NEEDS_MARKS) else None
        return Row(student, name, status, score, late, standing, about.get("system", ""))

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
