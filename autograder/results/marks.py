"""One assignment's scores in nbgrader's gradebook, a submission to a transaction.

nbgrader's own methods commit after every cell, and loading one of its objects adds up scores over
the whole class. These use its tables directly, so that time grows with the class alone.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import Boolean, bindparam, case, delete, insert, select, update

from autograder.results.schema import (
    CELL,
    COMMENT,
    DETAIL,
    GRADE,
    GRADED,
    NOTEBOOK,
    STUDENT,
    SUBMISSION,
    Key,
    Slot,
    begin_writing,
)
from autograder.results.shelf import Shelf
from autograder.results.standing import Standing, read_mark
from wvlib.errors import InputError


@dataclass
class Scores:
    """What grading found in one submission. A score of None is for a person to give."""

    files: str
    timestamp: datetime | None
    scores: dict[Key, float | None]
    answers: dict[Key, str]  # a hash of the work in each cell
    blank: Collection[Key]


class Marks:
    """One assignment's part of the gradebook."""

    def __init__(self, book: Gradebook, assignment: str) -> None:
        self.book, self.db, self.assignment = book, book.db, assignment
        table = api.Assignment.__table__
        if not (found := self.db.execute(select(table).filter_by(name=assignment)).first()):
            raise InputError(f"{assignment} has not been released or graded yet.")
        self.id, self.due = found.id, found.duedate
        table = api.Notebook.__table__
        rows = self.db.execute(select(table).filter_by(assignment_id=self.id))
        self.notebooks = {row.id: row.name for row in rows}
        self.cells = self.db.execute(
            select(CELL).where(CELL.c.notebook_id.in_(self.notebooks))
        ).all()
        self.keys = {cell.id: (self.notebooks[cell.notebook_id], cell.name) for cell in self.cells}
        self.points = {
            row.id: row.max_score
            for table in (api.GradeCell.__table__, api.TaskCell.__table__)
            for row in self.db.execute(select(table).where(table.c.id.in_(self.keys)))
        }

    def _row(self, table: Any, defaults: dict[str, Any] | None = None, **key: Any) -> str:
        """The id of the row with this key, which is added if it is not there."""
        if (found := self.db.scalar(select(table.c.id).filter_by(**key))) is not None:
            return str(found)
        values = {"id": api.new_uuid(), **(defaults or {}), **key}
        self.db.execute(insert(table), values)
        return str(values["id"])

    def _submission(self, student: str) -> str:
        return self._row(SUBMISSION, assignment_id=self.id, student_id=student)

    def extend(self, student: str, extension: timedelta) -> None:
        """Move one student's deadline."""
        mine = SUBMISSION.c.id == self._submission(student)
        self.db.execute(update(SUBMISSION).where(mine).values(extension=extension))
        self.db.commit()

    def _slots(self, submission: str) -> dict[Key, Slot]:
        """A submission's rows for each cell. Those that it lacks are added."""
        ids: dict[Key, dict[str, str]] = defaultdict(dict)
        for notebook in self.notebooks:
            copy = self._row(NOTEBOOK, assignment_id=submission, notebook_id=notebook)
            for table, kind in (GRADE, "GradeCell"), (COMMENT, "SolutionCell"):
                rows = self.db.execute(
                    select(table.c.cell_id, table.c.id).filter_by(notebook_id=copy)
                )
                existing, new = {row.cell_id: row.id for row in rows}, []
                for cell in self.cells:
                    if cell.notebook_id == notebook and cell.type in (kind, "TaskCell"):
                        row = existing.get(cell.id) or api.new_uuid()
                        ids[self.keys[cell.id]][table.name] = row
                        if cell.id not in existing:
                            new.append({"id": row, "cell_id": cell.id, "notebook_id": copy})
                if new:
                    self.db.execute(insert(table), new)
        return {key: Slot(**found) for key, found in ids.items()}

    def _graded(self, student: str) -> tuple[str, dict[Key, str]] | None:
        mine = select(GRADED).filter_by(assignment=self.assignment, student=student)
        row = self.db.execute(mine).first()
        return row and (row.files, {(name, cell): answer for name, cell, answer in row.answers})

    def _set_graded(self, student: str, files: str, answers: dict[Key, str]) -> None:
        mine = {"assignment": self.assignment, "student": student}
        self.db.execute(delete(GRADED).filter_by(**mine))
        listed = [[*key, answer] for key, answer in answers.items()]
        self.db.execute(insert(GRADED), mine | {"files": files, "answers": listed})

    def save(
        self, student: str, about: dict[str, Any], new: Scores, first_answers: dict[Key, str]
    ) -> dict[Key, dict[str, Any]]:
        """Store automatic scores. Returns the manual marks that were for an answer now changed.

        `about` describes a student who is new. `first_answers` are the hashes from a result of
        version 1, which kept none in the gradebook, and hashed only an answer's own cell.
        """
        begin_writing(self.book)
        self._row(STUDENT, about, id=student)
        submission = self._submission(student)
        self.db.execute(update(SUBMISSION).filter_by(id=submission).values(timestamp=new.timestamp))
        slots, shelf, shelved = (
            self._slots(submission),
            Shelf(self.book, self.assignment, student),
            {},
        )
        if graded := self._graded(student):
            files, before = graded
        else:
            files = ""
            before = {
                k: old
                for k, old in first_answers.items()
                if not new.answers.get(k, old).startswith(old)
            }
        for key, old in before.items() if files != new.files else ():
            if key in slots and new.answers.get(key) != old:
                if mark := shelf.put_away(key, old, slots[key]):
                    shelved[key] = mark
                shelf.bring_back(key, new.answers.get(key, ""), slots[key])
        self._set_graded(student, new.files, new.answers)
        self._set_scores(slots, new)
        self.db.commit()
        return shelved

    def _set_scores(self, slots: dict[Key, Slot], new: Scores) -> None:
        grades = [
            {"row": slot.grade, "score": new.scores[key], "unscored": new.scores[key] is None}
            for key, slot in slots.items()
            if slot.grade
        ]
        comments = [
            {"row": slot.comment, "text": "No response." if key in new.blank else None}
            for key, slot in slots.items()
            if slot.comment
        ]
        unmarked = GRADE.c.manual_score.is_(None)
        needs_mark = case(
            (unmarked, bindparam("unscored", type_=Boolean)), else_=GRADE.c.needs_manual_grade
        )
        scored = {"auto_score": bindparam("score"), "needs_manual_grade": needs_mark}
        for table, values, rows in (
            (GRADE, scored, grades),
            (COMMENT, {"auto_comment": bindparam("text")}, comments),
        ):
            if rows:
                self.db.execute(
                    update(table).where(table.c.id == bindparam("row")).values(values), rows
                )

    def withdraw(self, student: str, forget: bool) -> None:
        """Take a submission out, with its marks shelved. `forget` takes the student out too."""
        begin_writing(self.book)
        submission, (_, answers) = self._submission(student), self._graded(student) or ("", {})
        shelf = Shelf(self.book, self.assignment, student)
        for key, slot in self._slots(submission).items():
            shelf.put_away(key, answers.get(key, "unknown"), slot)
        self._set_graded(student, "", dict.fromkeys(answers, ""))
        copies = select(NOTEBOOK.c.id).filter_by(assignment_id=submission)
        for table in GRADE, COMMENT:
            self.db.execute(delete(table).where(table.c.notebook_id.in_(copies)))
        self.db.execute(delete(NOTEBOOK).filter_by(assignment_id=submission))
        self.db.execute(delete(SUBMISSION).filter_by(id=submission, extension=None))
        if forget and not self.db.execute(select(SUBMISSION).filter_by(student_id=student)).first():
            self.db.execute(delete(STUDENT).filter_by(id=student))
        self.db.commit()

    def standings(self, only: str | None = None) -> dict[str, Standing]:
        """Every student in the gradebook, whether they submitted or not; or `only` one."""
        students = select(STUDENT).filter_by(id=only) if only else select(STUDENT)
        result = {student.id: Standing(student) for student in self.db.execute(students)}
        by_submission, by_notebook = {}, {}
        for row in self.db.execute(select(SUBMISSION).filter_by(assignment_id=self.id)):
            if row.student_id in result:
                by_submission[row.id] = result[row.student_id]
                by_submission[row.id].submission = row
        hashes = select(GRADED.c.student, GRADED.c.files).filter_by(assignment=self.assignment)
        for row in self.db.execute(hashes):
            if row.student in result:
                result[row.student].files = row.files
        for row in self.db.execute(
            select(NOTEBOOK).where(NOTEBOOK.c.notebook_id.in_(self.notebooks))
        ):
            if row.assignment_id in by_submission:
                by_notebook[row.id] = by_submission[row.assignment_id]
                by_notebook[row.id].notebooks[self.notebooks[row.notebook_id]] = row

        def rows_of(table: Any, *conditions: Any) -> list[Any]:
            ours = table.c.notebook_id.in_(by_notebook) if only else table.c.cell_id.in_(self.keys)
            rows = self.db.execute(select(table).where(ours, *conditions))
            return [row for row in rows if row.notebook_id in by_notebook]

        flagged = set(self.db.scalars(select(DETAIL.c.grade).where(DETAIL.c.is_flagged)))
        for row in rows_of(GRADE):
            if row.id in flagged:
                by_notebook[row.notebook_id].flagged.append(self.keys[row.cell_id])
            mark = read_mark(row, self.points[row.cell_id])
            by_notebook[row.notebook_id].marks[self.keys[row.cell_id]] = mark
        for row in rows_of(COMMENT, COMMENT.c.manual_comment != ""):
            by_notebook[row.notebook_id].comments[self.keys[row.cell_id]] = row.manual_comment
        return result

    def seconds_late(self, standing: Standing) -> float:
        """By nbgrader's rule: from the deadline plus any extension to the submission's time."""
        row = standing.submission
        if not (row and row.timestamp and self.due):
            return 0.0
        return max(0.0, (row.timestamp - self.due - (row.extension or timedelta())).total_seconds())

    def settle(self, plugin: Any, only: str | None = None) -> dict[str, Standing]:
        """The standings, after asking nbgrader's late-penalty plugin about today's scores."""
        moved = False
        standings = self.standings(only)
        for student, standing in standings.items():
            for name, row in standing.notebooks.items():
                late, points = self.seconds_late(standing), standing.points_in(name)
                penalty = plugin.late_submission_penalty(student, points, late) if late else None
                penalty = None if penalty is None else min(max(penalty, 0), points)
                if penalty != row.late_submission_penalty:
                    mine = update(NOTEBOOK).filter_by(id=row.id)
                    self.db.execute(mine.values(late_submission_penalty=penalty))
                    moved = True
        self.db.commit()
        return self.standings(only) if moved else standings
