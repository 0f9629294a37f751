"""Reading and writing nbgrader's gradebook, a submission to a transaction.

nbgrader's own methods commit after every cell, and loading one of its objects adds up scores over
the whole class. These functions use its tables directly, so that time grows with the class alone.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import delete, insert, select, text, update

from autograder.assignment.master import Master
from wvlib.errors import InputError

STUDENT, SUBMISSION = api.Student.__table__, api.SubmittedAssignment.__table__
NOTEBOOK, CELL = api.SubmittedNotebook.__table__, api.BaseCell.__table__
GRADE, COMMENT = api.Grade.__table__, api.Comment.__table__
Key = tuple[str, str]  # a notebook's name and a cell's


def record_assignment(book: Gradebook, masters: Sequence[Master]) -> None:
    """Make the gradebook's cells those of the masters, even after grading has begun."""
    if book.engine.dialect.name == "sqlite":  # nbgrader's indexes begin with the cell
        for table in "grade", "comment":
            book.db.execute(text(f"CREATE INDEX IF NOT EXISTS {table}_of ON {table} (notebook_id)"))
    assignment = book.update_or_create_assignment(masters[0].assignment)
    notebooks = {notebook.name: notebook for notebook in assignment.notebooks}
    for name in notebooks.keys() - {master.name for master in masters}:
        if notebooks[name].num_submissions:
            raise InputError(f"{name}.ipynb has been graded, so it cannot be renamed or removed.")
        book.remove_notebook(name, assignment.name)
    for master in masters:
        notebook = notebooks.get(master.name) or book.add_notebook(master.name, assignment.name)
        notebook.kernelspec = json.dumps(master.kernelspec)
        wanted: dict[tuple[type, str], dict[str, Any]] = {}
        for cell in master.cells:
            about, marked = cell.nbgrader, {"max_score": cell.points, "cell_type": cell.type}
            if about.get("grade") or about.get("task"):
                wanted[api.TaskCell if about.get("task") else api.GradeCell, cell.id] = marked
            if cell.is_solution:
                wanted[api.SolutionCell, cell.id] = {}
            if about.get("grade_id"):
                source = {"source": cell.source, "checksum": about.get("checksum")}
                wanted[api.SourceCell, cell.id] = source | {
                    "cell_type": cell.type,
                    "locked": not cell.is_solution,
                }
        rows = [
            *notebook.grade_cells,
            *notebook.solution_cells,
            *notebook.task_cells,
            *notebook.source_cells,
        ]
        existing = {(type(row), row.name): row for row in rows}
        for key in existing.keys() - wanted.keys():
            _remove_cell(book, existing[key])
        for (kind, name), values in wanted.items():
            row = existing.get((kind, name)) or kind(name=name, notebook=notebook)
            for attribute, value in values.items():
                setattr(row, attribute, value)
            book.db.add(row)
        book.db.commit()


def enrol(book: Gradebook, students: dict[str, dict[str, str]]) -> int:
    """Add students or update their names, all or none. Returns how many are new."""
    known = {student.casefold(): student for student in book.db.scalars(select(STUDENT.c.id))}
    for student, names in students.items():
        if student.casefold() not in known:
            book.db.execute(insert(STUDENT), {"id": student, **names})
        elif any(names.values()):
            book.db.execute(update(STUDENT).filter_by(id=known[student.casefold()]).values(names))
    book.db.commit()
    return sum(student.casefold() not in known for student in students)


def _remove_cell(book: Gradebook, row: Any) -> None:
    for table, manual in (GRADE, GRADE.c.manual_score), (COMMENT, COMMENT.c.manual_comment):
        mine = table.c.cell_id == row.id
        if book.db.execute(
            select(table.c.id).where(mine, manual.is_not(None), manual != "")
        ).first():
            raise InputError(
                f"Cell {row.name} has manual marks or comments, which removing it would lose. "
                "Put it back (it may be worth 0 points), or clear them in formgrader first."
            )
        book.db.execute(delete(table).where(mine))
    book.db.delete(row)


@dataclass
class Standing:
    """All that the gradebook holds on one student and one assignment."""

    student: Any
    submission: Any = None
    notebooks: dict[str, Any] = field(default_factory=dict)
    grades: dict[Key, Any] = field(default_factory=dict)
    comments: dict[Key, str] = field(default_factory=dict)

    @property
    def penalty(self) -> float:
        """The points taken off for lateness."""
        return sum(row.late_submission_penalty or 0 for row in self.notebooks.values())

    @property
    def score(self) -> float:
        """After manual marks and the penalty."""
        return max(0.0, sum(grade.score for grade in self.grades.values()) - self.penalty)


class Marks:
    """One assignment's part of the gradebook."""

    def __init__(self, book: Gradebook, assignment: str) -> None:
        self.db = book.db
        try:
            found = book.find_assignment(assignment)
        except api.MissingEntry:
            raise InputError(f"{assignment} has not been released or graded yet.") from None
        self.id, self.due = found.id, found.duedate
        self.notebooks = {notebook.id: notebook.name for notebook in found.notebooks}
        self.cells = self.db.execute(
            select(CELL).where(CELL.c.notebook_id.in_(self.notebooks))
        ).all()

    def _row(self, table: Any, defaults: dict[str, Any] | None = None, **key: Any) -> str:
        """The id of the row with this key, which is added if it is not there."""
        if (found := self.db.scalar(select(table.c.id).filter_by(**key))) is not None:
            return str(found)
        values = {"id": api.new_uuid(), **(defaults or {}), **key}
        self.db.execute(insert(table), values)
        return str(values["id"])

    def submission(self, student: str, **about: Any) -> str:
        """The id of the student's submission. `about` describes a student who is new."""
        self._row(STUDENT, about, id=student)
        return self._row(SUBMISSION, assignment_id=self.id, student_id=student)

    def extend(self, student: str, extension: timedelta) -> None:
        """Move one student's deadline."""
        mine = SUBMISSION.c.id == self.submission(student)
        self.db.execute(update(SUBMISSION).where(mine).values(extension=extension))
        self.db.commit()

    def save(
        self,
        submission: str,
        timestamp: datetime | None,
        scores: dict[Key, float | None],
        blank: Collection[Key],
        changed: Collection[Key],
    ) -> list[Key]:
        """Store automatic scores (None: to be marked by hand). Manual marks and comments stay.

        Returns the cells whose manual mark is for an answer that has since changed. Formgrader
        shows those as needing a mark again.
        """
        self.db.execute(update(SUBMISSION).filter_by(id=submission).values(timestamp=timestamp))
        stale = []

        def grade(key: Key, old: Any) -> dict[str, Any]:
            needs_mark = scores[key] is None
            if old and old.manual_score is not None:
                needs_mark = old.needs_manual_grade or key in changed
                if key in changed:
                    stale.append(key)
            return {"auto_score": scores[key], "needs_manual_grade": needs_mark}

        def comment(key: Key, old: Any) -> dict[str, Any]:
            return {"auto_comment": "No response." if key in blank else None}

        for notebook in self.notebooks:
            copy = self._row(NOTEBOOK, assignment_id=submission, notebook_id=notebook)
            self._fill(GRADE, "GradeCell", notebook, copy, grade)
            self._fill(COMMENT, "SolutionCell", notebook, copy, comment)
        self.db.commit()
        return stale

    def _fill(
        self, table: Any, kind: str, notebook: str, copy: str, values_of: Callable[[Key, Any], Any]
    ) -> None:
        """Give a student's copy of a notebook a row for each cell of this kind, and each task."""
        rows = self.db.execute(select(table).filter_by(notebook_id=copy))
        existing, new = {row.cell_id: row for row in rows}, []
        for cell in self.cells:
            if cell.notebook_id == notebook and cell.type in (kind, "TaskCell"):
                old = existing.get(cell.id)
                values = values_of((self.notebooks[notebook], cell.name), old)
                if old is None:
                    new.append(values | {"id": api.new_uuid(), "cell_id": cell.id})
                elif any(getattr(old, column) != value for column, value in values.items()):
                    self.db.execute(update(table).filter_by(id=old.id).values(values))
        if new:
            self.db.execute(insert(table).values(notebook_id=copy), new)

    def standings(self) -> dict[str, Standing]:
        """Every student in the gradebook, whether they submitted or not."""
        students = self.db.execute(select(STUDENT).order_by(STUDENT.c.id))
        result = {student.id: Standing(student) for student in students}
        by_submission, by_notebook = {}, {}
        for row in self.db.execute(select(SUBMISSION).filter_by(assignment_id=self.id)):
            by_submission[row.id] = result[row.student_id]
            by_submission[row.id].submission = row
        for row in self.db.execute(
            select(NOTEBOOK).where(NOTEBOOK.c.notebook_id.in_(self.notebooks))
        ):
            by_notebook[row.id] = by_submission[row.assignment_id]
            by_notebook[row.id].notebooks[self.notebooks[row.notebook_id]] = row
        keys = {cell.id: (self.notebooks[cell.notebook_id], cell.name) for cell in self.cells}
        columns = (
            GRADE.c.notebook_id,
            GRADE.c.cell_id,
            GRADE.c.needs_manual_grade,
            GRADE.c.manual_score,
        )
        for row in self.db.execute(
            select(*columns, api.Grade.score.label("score")).where(GRADE.c.cell_id.in_(keys))
        ):
            by_notebook[row.notebook_id].grades[keys[row.cell_id]] = row
        written = COMMENT.c.cell_id.in_(keys), COMMENT.c.manual_comment != ""
        for row in self.db.execute(select(COMMENT).where(*written)):
            by_notebook[row.notebook_id].comments[keys[row.cell_id]] = row.manual_comment
        return result

    def seconds_late(self, standing: Standing) -> float:
        """By nbgrader's rule: from the deadline plus any extension to the submission's time."""
        row = standing.submission
        if not (row and row.timestamp and self.due):
            return 0.0
        return max(0.0, (row.timestamp - self.due - (row.extension or timedelta())).total_seconds())

    def settle(self, plugin: Any) -> dict[str, Standing]:
        """The standings, after asking nbgrader's late-penalty plugin about today's scores."""
        moved = False
        standings = self.standings()
        for student, standing in standings.items():
            scores: dict[str, float] = defaultdict(float)
            for (name, _), grade in standing.grades.items():
                scores[name] += grade.score
            for name, row in standing.notebooks.items():
                late = self.seconds_late(standing)
                penalty = (
                    plugin.late_submission_penalty(student, scores[name], late) if late else None
                )
                penalty = None if penalty is None else min(max(penalty, 0), scores[name])
                if penalty != row.late_submission_penalty:
                    self.db.execute(
                        update(NOTEBOOK)
                        .filter_by(id=row.id)
                        .values(late_submission_penalty=penalty)
                    )
                    moved = True
        self.db.commit()
        return self.standings() if moved else standings
