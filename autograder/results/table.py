"""Where each student stands. The report, the feedback, the export and formgrader all read this."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from autograder.assignment.master import Master
from autograder.assignment.source import read_masters
from autograder.attempts.ledger import Record
from autograder.attempts.store import read_ledger
from autograder.course import ATTEMPTS, Course
from autograder.grade.fingerprint import Fingerprints, files_hash
from autograder.grade.result import Result
from autograder.lms.folders import Folders
from autograder.lms.people import People, Person, id_key
from autograder.lms.roster import class_list
from autograder.lms.system import Sender
from autograder.lms.systems import SYSTEMS
from autograder.marking.questions import questions
from autograder.results.gradebook import PASSING
from autograder.results.marks import Marks
from autograder.results.schema import Key
from autograder.results.standing import Standing

GRADED, NEEDS_MARKS, HELD = "graded", "needs manual marks", "held"
MISSING, UNREADABLE, NOT_GRADED = "missing", "unreadable", "not graded"


@dataclass
class Row:
    """One student. `score` is None when there is nothing to score, which is not the same as 0.

    It is final only if the status is GRADED. `doubts` say why a student is HELD.
    """

    student: str
    sender: Sender
    standing: Standing
    name: str = ""
    status: str = MISSING
    late: str = ""
    attempt: int | None = None
    members: list[Person] = field(default_factory=list)  # if it is a group's work
    doubts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        """After manual marks and the late penalty."""
        return self.standing.score if self.status in (GRADED, NEEDS_MARKS, HELD) else None


class ClassResults:
    """The whole class on one assignment, or `only` one student."""

    def __init__(self, course: Course, assignment: str, only: str | None = None) -> None:
        self.course, self.assignment = course, assignment
        self.masters: Sequence[Master] = read_masters(course, assignment)
        self.points: dict[Key, float] = {
            (master.name, cell.id): cell.points
            for master in self.masters
            for cell in master.cells
            if cell.points is not None
        }
        self.max_score = sum(self.points.values())
        self.questions = questions(self.masters)
        self.ledger = read_ledger(course, assignment)
        self._fingerprints = Fingerprints(course, self.masters)
        self._submitted = set(course.students(assignment))
        self._spellings = Counter(map(id_key, self._submitted))
        with course.gradebook() as book:
            self._marks = Marks(book, assignment)
            standings = self._marks.settle(course.late_plugin(), only)
        students = {s for s in standings.keys() | self._submitted if only in (None, s)}
        rows = [self._row(s, standings.get(s, Standing(None))) for s in sorted(students)]
        self.rows = self._with_class_list(rows, class_list(course))

    def _with_class_list(self, rows: list[Row], listed: People) -> list[Row]:
        """Whoever handed in under another id, or in a group, is not missing."""
        present = set()
        for row in (row for row in rows if row.status != MISSING):
            match = SYSTEMS[row.sender.system].match(row.sender, listed)
            namesakes = listed.named(row.sender.name)
            people = match.people if match.is_clear else namesakes if len(namesakes) == 1 else []
            present |= {id_key(row.student), *(id_key(person.id) for person in people)}
            if match.is_group:
                row.members = people
            elif people and row.sender.system != "Moodle":
                row.name = people[0].name or row.name
            elif listed.everyone and not people and not row.student.startswith("anon_"):
                self._note_stranger(row, listed)

        def is_expected(row: Row) -> bool:
            student = row.standing.student
            is_lasting = student and (student.lms_user_id != PASSING or listed.with_id(row.student))
            return bool(is_lasting) and id_key(row.student) not in present

        return [row for row in rows if row.status != MISSING or is_expected(row)]

    def _note_stranger(self, row: Row, listed: People) -> None:
        """A folder's name was typed by someone, so one that is nearly an id may be a slip."""
        ids = [id_key(text) for person in listed.everyone for text in person.ids]
        near = (
            get_close_matches(id_key(row.student), ids, 1, 0.85)
            if row.sender.system == Folders.name
            else []
        )
        if (
            near
            and row.score is not None
            and not self.ledger.students.get(row.student, Record()).is_settled
        ):
            row.status = HELD
            row.doubts.append(
                f"Not on the class list, which has {near[0]}. If it is theirs, choose the file in "
                f"submitted/{row.student}/ for them, and none for this id."
            )
        else:
            row.remarks.append("Not on the class list.")

    def _is_current(self, student: str, standing: Standing, result: Result | None) -> bool:
        record = self.ledger.students.get(student)
        if self.ledger.is_copying or (record and not record.counting):
            return False
        if student not in self._submitted:  # the folder was tidied away after grading
            return True
        files = files_hash(self.course.path("submitted", self.assignment, student))
        return standing.is_for(files) and self._fingerprints.is_current(result, files)

    def _unread_documents(self, student: str, record: Record, result: Result) -> list[str]:
        """Written answers that are blank in the notebook may have been handed in apart from it."""
        blank = {(name, cell) for name, one in result.notebooks.items() for cell in one.blank}
        if not blank & {question.key for question in self.questions}:
            return []
        return [
            "Written answers are blank, and may be in "
            f"{ATTEMPTS}/{self.assignment}/{student}/{attempt.number}/{name}. "
            "Choose that file to bring it to the marker."
            for attempt in record.live
            for name in attempt.documents
            if not attempt.answers
        ]

    def _row(self, student: str, standing: Standing) -> Row:
        record = self.ledger.students.get(student, Record())
        row = Row(
            student, record.sender if record.attempts else Sender(Folders.name, student), standing
        )
        names = (
            (standing.student.first_name, standing.student.last_name) if standing.student else ()
        )
        row.name = row.sender.name or " ".join(filter(None, names))
        if student not in self._submitted and not standing.marks:
            return row
        if seconds := self._marks.seconds_late(standing):
            row.late = f"{seconds / 3600:.2f} hours"
        elif row.sender.late:
            row.late = "yes"
        result, marks = self.result(student), standing.marks.values()
        if not self._is_current(student, standing, result):
            row.status = NOT_GRADED
            return row
        row.attempt = record.counting.number if record.counting else None
        row.doubts, row.remarks = record.doubts(), record.remarks()
        if result and not record.is_settled:
            row.doubts += result.doubts + self._unread_documents(student, record, result)
        if self._spellings[id_key(student)] > 1:
            row.doubts.append(
                "The same id was also graded in another letter case. Choose none for one of them."
            )
        if standing.penalty and not record.is_settled and (first := record.first_copy()):
            row.doubts.append(f"It is late, but attempt {first.number} had the same files.")
        elif standing.penalty:
            row.remarks.append(f"Late by {row.late}, for a penalty of {standing.penalty:g}.")
        for key, mark in standing.marks.items():
            if mark.is_out_of_range:
                row.remarks.append(
                    f"The mark of {mark.manual_score:g} for {key[1]} is out of range. "
                    "Give it again."
                )
        if result and result.unreadable and all(mark.manual_score is None for mark in marks):
            row.status = UNREADABLE
        elif row.doubts or standing.flagged:
            row.status = HELD
        else:
            row.status = NEEDS_MARKS if any(mark.score is None for mark in marks) else GRADED
        return row

    def result(self, student: str) -> Result | None:
        """The grader's result, read afresh so that a class's results are never all in memory."""
        return Result.load(self.course.path("autograded", self.assignment, student))

    def title(self, key: Key) -> str:
        """A question's name: its cell's id, after its notebook's name if there are several."""
        return key[1] if len(self.masters) == 1 else "/".join(key)

    def summary(self) -> str:
        """How many students have each status."""
        counts = Counter(row.status for row in self.rows)
        return ", ".join(f"{count} {status}" for status, count in counts.most_common()) or "Nobody"

    def to_csv(self) -> bytes:
        """A row for each student, and a column for each question."""
        table = csv.writer(out := io.StringIO())
        questions = [*map(self.title, self.points)]
        table.writerow(
            ["student", "score", "max_score", "status", *questions, "name", "late", "late_penalty"]
        )
        for row in self.rows:
            marks = row.standing.marks if row.score is not None else {}
            scores = [number(marks[key].score) if key in marks else "" for key in self.points]
            head = [as_text(row.student), number(row.score), number(self.max_score), row.status]
            table.writerow(
                [*head, *scores, as_text(row.name), row.late, number(row.standing.penalty)]
            )
        text = out.getvalue()
        # Excel reads names in other scripts only after a byte-order mark.
        return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def number(value: float | None) -> str:
    """A score for a spreadsheet."""
    return "" if value is None else f"{round(value, 4):.10g}"


def as_text(text: str) -> str:
    """Keep a spreadsheet from reading a name as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
