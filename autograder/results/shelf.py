"""A manual mark belongs to one answer. If the answer goes, the mark waits here for its return."""

from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import delete, insert, select, update

from autograder.results.schema import COMMENT, DETAIL, GRADE, SHELF, Key, Slot

MARK_COLUMNS = ("manual_score", "extra_credit", "needs_manual_grade")


class Shelf:
    """One student's marks on one assignment."""

    def __init__(self, book: Gradebook, assignment: str, student: str) -> None:
        self.db, self.owner = book.db, {"assignment": assignment, "student": student}

    def _place(self, key: Key, answer: str) -> dict[str, str]:
        return self.owner | {"notebook": key[0], "cell": key[1], "answer": answer}

    def put_away(self, key: Key, answer: str, slot: Slot) -> dict[str, Any] | None:
        """Move a cell's mark and comment to the shelf, and return them if there were any."""
        grade = self.db.execute(select(GRADE).filter_by(id=slot.grade)).first()
        mark = {column: getattr(grade, column, None) for column in MARK_COLUMNS}
        mark["comment"] = self.db.scalar(
            select(COMMENT.c.manual_comment).filter_by(id=slot.comment)
        )
        detail = self.db.execute(select(DETAIL).filter_by(grade=slot.grade)).first()
        mark["detail"] = detail and {"detail": detail.detail, "is_flagged": detail.is_flagged}
        self.db.execute(delete(DETAIL).filter_by(grade=slot.grade))
        if mark["manual_score"] is None and not mark["extra_credit"] and not mark["comment"]:
            return None
        self.db.execute(delete(SHELF).filter_by(**self._place(key, answer)))
        self.db.execute(insert(SHELF).values(mark=mark, **self._place(key, answer)))
        self.db.execute(
            update(GRADE).filter_by(id=slot.grade).values(manual_score=None, extra_credit=None)
        )
        self.db.execute(update(COMMENT).filter_by(id=slot.comment).values(manual_comment=None))
        return mark

    def bring_back(self, key: Key, answer: str, slot: Slot) -> None:
        """Restore what was given for this very answer, if anything was."""
        place = self._place(key, answer)
        if mark := self.db.scalar(select(SHELF.c.mark).filter_by(**place)):
            if mark["needs_manual_grade"] is not None:
                values = {column: mark[column] for column in MARK_COLUMNS}
                self.db.execute(update(GRADE).filter_by(id=slot.grade).values(values))
            self.db.execute(
                update(COMMENT).filter_by(id=slot.comment).values(manual_comment=mark["comment"])
            )
            if mark["detail"]:
                self.db.execute(insert(DETAIL).values(grade=slot.grade, **mark["detail"]))
            self.db.execute(delete(SHELF).filter_by(**place))
