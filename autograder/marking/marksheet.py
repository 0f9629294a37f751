"""Marks given with a rubric. Each score goes into nbgrader's tables, for formgrader too."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update

from autograder.marking.questions import Item, Question
from autograder.results.marks import Marks
from autograder.results.schema import (
    CLAIM,
    COMMENT,
    DETAIL,
    GRADE,
    GRADED,
    NOTEBOOK,
    RUBRIC,
    SHELF,
    SUBMISSION,
    begin_writing,
)
from autograder.results.standing import read_mark
from wvlib.errors import InputError

CLAIM_SECONDS = 120  # after a marker's page was last heard from
MAX_ITEMS, MAX_TEXT = 30, 20_000
FORMGRADER = "formgrader"


class ConflictError(InputError):
    """Someone else changed this since the marker last saw it."""


@dataclass(frozen=True)
class Judgement:
    """What a marker decided about one answer. `is_full` gives the points whatever the items."""

    is_marked: bool = False
    items: tuple[str, ...] = ()
    is_full: bool = False
    adjustment: float = 0
    comment: str = ""
    is_flagged: bool = False
    marker: str = ""
    note: str = ""  # for other markers; the student never sees it

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Judgement":
        """The reverse of `dataclasses.asdict`. InputError says what is wrong with it."""
        try:
            found = replace(cls(**fields), items=tuple(sorted(map(str, fields["items"]))))
            is_sound = (
                math.isfinite(found.adjustment) and len(found.comment + found.note) <= MAX_TEXT
            )
        except (TypeError, KeyError, AttributeError):
            is_sound = False
        if not is_sound:
            raise InputError(
                f"An adjustment is a number, and a comment at most {MAX_TEXT:,} characters."
            )
        return found

    def before_adjustment(self, items: Sequence[Item], points: float) -> float:
        """What the rubric gives, which is never below 0 or above the question's points."""
        earned = (
            points if self.is_full else sum(item.points for item in items if item.id in self.items)
        )
        return min(max(earned, 0), points)

    def score(self, items: Sequence[Item], points: float) -> float | None:
        """The mark, or None if none has been given."""
        total = self.before_adjustment(items, points) + self.adjustment
        return round(min(max(total, 0), points), 6) if self.is_marked else None


@dataclass
class Answer:
    """One student's answer to a question. `id` is that of its row in nbgrader's grades."""

    id: str
    student: str
    copy: str  # the id of the student's notebook
    judgement: Judgement
    score: float | None  # None until it has a mark that counts


class State(NamedTuple):
    """How far one answer has got."""

    is_marked: bool
    is_flagged: bool

    @property
    def is_open(self) -> bool:
        """Whether it is waiting for its first look."""
        return not self.is_marked and not self.is_flagged


@dataclass
class Rubric:
    """`from_solutions` is what the solutions said when marking began."""

    items: list[Item]
    from_solutions: list[Item] = field(default_factory=list)


def _judgement(row: Any, comment: str | None) -> Judgement:
    """A score that is not the one that we stored was typed in formgrader, which knows no items."""
    detail = row.detail or {"score": None, "judgement": asdict(Judgement())}
    ours = replace(Judgement.from_json(detail["judgement"]), comment=comment or "")
    if row.manual_score == detail["score"]:
        return ours
    is_marked = row.manual_score is not None
    marker = FORMGRADER if is_marked else ""
    ours = replace(ours, items=(), is_full=False, adjustment=row.manual_score or 0)
    return replace(ours, is_marked=is_marked, marker=marker)


class MarkSheet:
    """One question, across the class."""

    def __init__(self, marks: Marks, question: Question) -> None:
        self.marks, self.db, self.question = marks, marks.db, question
        cells = {cell.type: cell.id for cell in marks.cells if marks.keys[cell.id] == question.key}
        self._grade_cell = cells.get("TaskCell") or cells.get("GradeCell")
        self._comment_cell = cells.get("TaskCell") or cells.get("SolutionCell")
        self._place = {
            "assignment": marks.assignment,
            "notebook": question.key[0],
            "cell": question.key[1],
        }
        self.points = marks.points.get(self._grade_cell, question.points)

    def answers(self, *only: str) -> dict[str, Answer]:
        """Every student's, or `only` those with these ids."""
        grades = (
            select(GRADE, SUBMISSION.c.student_id, DETAIL.c.detail)
            .select_from(
                GRADE.join(NOTEBOOK)
                .join(SUBMISSION)
                .outerjoin(DETAIL, DETAIL.c.grade == GRADE.c.id)
            )
            .where(GRADE.c.cell_id == self._grade_cell, *([GRADE.c.id.in_(only)] if only else []))
        )
        comments = self.comments()
        return {
            row.id: Answer(
                row.id,
                row.student_id,
                row.notebook_id,
                _judgement(row, comments.get(row.notebook_id)),
                read_mark(row, self.points).score,
            )
            for row in self.db.execute(grades)
        }

    def states(self) -> dict[str, State]:
        """The answers that need a person: they are not blank, or were marked all the same."""
        is_marked = GRADE.c.manual_score.between(0, self.points) & ~GRADE.c.needs_manual_grade
        rows = self.db.execute(
            select(GRADE.c.id, is_marked, DETAIL.c.is_flagged)
            .select_from(GRADE.outerjoin(DETAIL, DETAIL.c.grade == GRADE.c.id))
            .where(GRADE.c.cell_id == self._grade_cell)
            .where(GRADE.c.auto_score.is_(None) | GRADE.c.manual_score.is_not(None))
        )
        return {answer: State(bool(marked), bool(flagged)) for answer, marked, flagged in rows}

    def comments(self) -> dict[str, str]:
        """The comments on this question, by the id of the student's notebook."""
        written = select(COMMENT.c.notebook_id, COMMENT.c.manual_comment).where(
            COMMENT.c.cell_id == self._comment_cell, COMMENT.c.manual_comment != ""
        )
        return {row.notebook_id: row.manual_comment for row in self.db.execute(written)}

    def uses(self) -> Counter[str]:
        """In how many marks each item is ticked."""
        details = select(DETAIL.c.detail).join(GRADE, DETAIL.c.grade == GRADE.c.id)
        found = self.db.scalars(details.where(GRADE.c.cell_id == self._grade_cell))
        return Counter(item for detail in found for item in detail["judgement"]["items"])

    def answer_hash(self, student: str) -> str:
        """The hash of the answer that is now the student's."""
        mine = select(GRADED.c.answers).filter_by(assignment=self.marks.assignment, student=student)
        hashes = {(name, cell): value for name, cell, value in self.db.scalar(mine) or []}
        return str(hashes.get(self.question.key, ""))

    def earlier_marks(self, student: str) -> list[dict[str, Any]]:
        """The marks and comments given to this student's other answers to the question."""
        return list(self.db.scalars(select(SHELF.c.mark).filter_by(student=student, **self._place)))

    def rubric(self) -> Rubric:
        """That of the solutions, until the first mark is given or an item is edited."""
        stored = self.db.scalar(select(RUBRIC.c.rubric).filter_by(**self._place))
        if stored is None:
            return Rubric(self.question.items, self.question.items)
        return Rubric(
            *([Item(**item) for item in stored[name]] for name in ("items", "from_solutions"))
        )

    def _store_rubric(self, rubric: Rubric) -> None:
        self.db.execute(delete(RUBRIC).filter_by(**self._place))
        self.db.execute(insert(RUBRIC).values(rubric=asdict(rubric), **self._place))

    def _store(self, answer: Answer, judgement: Judgement, items: Sequence[Item]) -> None:
        score = judgement.score(items, self.points)
        needs_mark = GRADE.c.auto_score.is_(None) if score is None else False
        self.db.execute(
            update(GRADE)
            .filter_by(id=answer.id)
            .values(manual_score=score, needs_manual_grade=needs_mark)
        )
        comment = update(COMMENT).filter_by(notebook_id=answer.copy, cell_id=self._comment_cell)
        self.db.execute(comment.values(manual_comment=judgement.comment or None))
        detail = {"score": score, "judgement": asdict(replace(judgement, comment=""))}
        self.db.execute(delete(DETAIL).filter_by(grade=answer.id))
        self.db.execute(
            insert(DETAIL).values(grade=answer.id, detail=detail, is_flagged=judgement.is_flagged)
        )
        if judgement.is_flagged != answer.judgement.is_flagged:  # formgrader flags a whole notebook
            flags = select(DETAIL.c.grade).join(GRADE, DETAIL.c.grade == GRADE.c.id)
            flags = flags.where(GRADE.c.notebook_id == answer.copy, DETAIL.c.is_flagged)
            self.db.execute(
                update(NOTEBOOK).filter_by(id=answer.copy).values(flagged=flags.exists())
            )

    def give(
        self, answer_id: str, answer_hash: str, seen: Judgement, new: Judgement
    ) -> float | None:
        """Store a judgement and return its score, if the answer and its mark are as `seen`."""
        begin_writing(self.marks.book)
        answer, rubric = self.answers(answer_id).get(answer_id), self.rubric()
        if answer is None or self.answer_hash(answer.student) != answer_hash:
            raise ConflictError("The student's answer has changed since you opened it.")
        if answer.judgement not in (seen, new):  # it is `new` if a save is being tried again
            raise ConflictError(
                f"{answer.judgement.marker or 'Someone'} changed this mark since you opened it."
            )
        if not {*new.items} <= {*seen.items, *(item.id for item in rubric.items)}:
            raise ConflictError("An item that you ticked has been taken out of the rubric.")
        total = new.before_adjustment(rubric.items, self.points) + new.adjustment
        if new.is_marked and not 0 <= round(total, 6) <= self.points:
            raise InputError(f"That comes to {total:g}. A mark is between 0 and {self.points:g}.")
        self._store_rubric(rubric)
        self._store(answer, new, rubric.items)
        self.db.commit()
        return new.score(rubric.items, self.points)

    def _rescore(self, items: Sequence[Item]) -> int:
        moved = 0
        for answer in self.answers().values():
            given = answer.judgement
            if (
                given.is_marked
                and given.marker != FORMGRADER
                and given.score(items, self.points) != answer.score
            ):
                self._store(answer, given, items)
                moved += 1
        return moved

    def edit_rubric(self, seen: list[Item], new: list[Item]) -> int:
        """Replace the items. Every mark given with them follows; returns how many moved."""
        if len(new) > MAX_ITEMS or len({item.id for item in new}) < len(new):
            raise InputError(f"A rubric has at most {MAX_ITEMS} items, each with an id of its own.")
        for item in new:
            if not (0 < len(item.text.strip()) <= MAX_TEXT and abs(item.points) <= self.points):
                raise InputError(f"An item needs its wording, and at most {self.points:g} points.")
        begin_writing(self.marks.book)
        if self.rubric().items not in (seen, new):
            raise ConflictError("Someone else changed the rubric since you opened it.")
        self._store_rubric(Rubric(new, self.question.items))
        moved = self._rescore(new)
        self.db.commit()
        return moved

    def follow_changes(self) -> None:
        """Update marks after the question's points have changed, or a shelved mark is back."""
        begin_writing(self.marks.book)
        if self.db.scalar(select(RUBRIC.c.cell).filter_by(**self._place)):
            self._rescore(self.rubric().items)
        self.db.commit()

    def claims(self, but: str) -> dict[str, str]:
        """Who has which answer open, other than the page called `but`."""
        live = select(CLAIM).where(CLAIM.c.until > time.time(), CLAIM.c.page != but)
        return {row.grade: row.marker for row in self.db.execute(live)}

    def claim(self, answer_id: str | None, page: str, marker: str) -> None:
        """Note that a page has this answer open, and no other."""
        self.db.execute(delete(CLAIM).where((CLAIM.c.page == page) | (CLAIM.c.until < time.time())))
        if answer_id:
            until = time.time() + CLAIM_SECONDS
            self.db.execute(
                insert(CLAIM).values(page=page, grade=answer_id, marker=marker, until=until)
            )
