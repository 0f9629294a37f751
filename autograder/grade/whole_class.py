"""Grading a class: examiners in parallel, and one writer to the gradebook."""

import hashlib
import json
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import closing
from datetime import datetime
from itertools import islice
from pathlib import Path

from joblib import cpu_count
from nbgrader.utils import parse_utc, setenv
from tqdm import tqdm

from autograder.assignment.master import Master
from autograder.assignment.source import read_masters
from autograder.course import Course
from autograder.grade.one import RESULT, Examiner, Result
from autograder.lms.collect import about_student
from autograder.results.gradebook import Marks, record_assignment
from autograder.submission.select import files_in
from wvlib.errors import InputError
from wvlib.files import digest, write_bytes, write_text

Marked = tuple[Result, dict[str, str]]


class Fingerprints:
    """A hash of all that a result depends on: the files, the assignment and the seed."""

    def __init__(self, course: Course, masters: Sequence[Master]) -> None:
        self.course, self.assignment = course, masters[0].assignment
        files = [digest(master.folder / name) for master in masters for name in master.files]
        self.common = json.dumps([[master.to_json() for master in masters], files, course.seed])

    def of(self, student: str) -> str:
        """The fingerprint of a student's submission as it is now."""
        folder = self.course.path("submitted", self.assignment, student)
        files = [(file.relative_to(folder).as_posix(), digest(file)) for file in files_in(folder)]
        return hashlib.sha256((self.common + json.dumps(files)).encode()).hexdigest()


def _mark_all(
    course: Course, masters: Sequence[Master], students: Sequence[str], jobs: int
) -> Iterator[tuple[str, Future[Marked]]]:
    """Each student's finished job. Few wait at a time, so memory does not grow with the class."""
    jobs, waiting = min(jobs, len(students)), iter(students)
    arguments = masters, course.limits(), course.seed
    pool = ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), Examiner.start, arguments
    )
    running: dict[Future[Marked], str] = {}
    try:
        while True:
            # With a fixed hash seed, a test that walks a set does so in the same order every time.
            with setenv(PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1"):
                for student in islice(waiting, 3 * jobs - len(running)):
                    folder = course.path("submitted", masters[0].assignment, student)
                    running[pool.submit(Examiner.mark, folder)] = student
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future
    finally:
        pool.shutdown(cancel_futures=True)


def _timestamp(folder: Path) -> datetime | None:
    path = folder / "timestamp.txt"
    text = path.read_text("utf-8-sig").strip() if path.is_file() else ""
    try:
        return parse_utc(text) if text else None
    except (ValueError, OverflowError):
        raise InputError(f"{path} should hold a time such as 2027-01-31 17:00:00 UTC.") from None


def _store(
    course: Course, marks: Marks, masters: Sequence[Master], student: str, marked: Marked
) -> None:
    """result.json is written last: until it is there, the submission counts as not yet graded."""
    result, notebooks = marked
    submitted, folder = (
        course.path(s, masters[0].assignment, student) for s in ("submitted", "autograded")
    )
    before = Result.load(folder)
    scores, blank, changed = {}, set(), set()
    for master in masters:
        now = result.notebooks[master.name]
        earlier = before.notebooks.get(master.name) if before else None
        blank |= {(master.name, name) for name in now.blank}
        for cell in master.cells:
            if cell.points is not None:
                scores[master.name, cell.id] = now.score(cell)
                if earlier and earlier.answers.get(cell.id) != now.answers[cell.id]:
                    changed.add((master.name, cell.id))
    timestamp = _timestamp(submitted)
    for name, notebook in notebooks.items():
        write_text(folder / f"{name}.ipynb", notebook)
    if timestamp:  # formgrader compares it with the submission's
        write_bytes(folder / "timestamp.txt", (submitted / "timestamp.txt").read_bytes())
    submission = marks.submission(student, **about_student(submitted))
    for _, name in marks.save(submission, timestamp, scores, blank, changed):
        course.say(f"{student}: the answer to {name} changed after it was marked. Mark it again.")
    write_text(folder / RESULT, result.to_json())


def grade(
    course: Course,
    assignment: str,
    *,
    students: Sequence[str] | None = None,
    force: bool = False,
    jobs: int | None = None,
) -> str:
    """Grade whatever in submitted/ is new or has changed, and say whose score moved.

    Returns a message about any that failed for a reason of ours, such as a full disk.
    """
    with course.lock(), course.gradebook() as book:
        students = course.students(assignment) if students is None else students
        if not students:
            raise InputError(f"There are no submissions of {assignment} to grade.")
        masters = read_masters(course, assignment)
        before = {}
        if any(known.name == assignment for known in book.assignments):
            before = {
                s: it.score for s, it in Marks(book, assignment).standings().items() if it.grades
            }
        record_assignment(book, masters)
        marks, fingerprints = Marks(book, assignment), Fingerprints(course, masters)
        todo = {}
        for student in students:
            old, now = (
                Result.load(course.path("autograded", assignment, student)),
                fingerprints.of(student),
            )
            if force or student not in before or old is None or old.fingerprint != now:
                todo[student] = now
        failures = []
        if todo:
            with closing(_mark_all(course, masters, list(todo), jobs or cpu_count())) as done:  # type: ignore[type-var]
                for student, future in tqdm(done, "Grading", len(todo), leave=False, disable=None):
                    if isinstance(error := future.exception(), InputError):
                        raise error  # about the assignment or the sandbox, so about everyone
                    try:
                        marked = future.result()
                        marked[0].fingerprint = todo[student]
                        _store(course, marks, masters, student, marked)
                    except Exception as error:
                        book.db.rollback()
                        failures.append(f"  {student}: {type(error).__name__}: {error}")
        course.say(
            f"Graded {len(todo) - len(failures)}; {len(students) - len(todo)} were unchanged."
        )
        for student, standing in marks.settle(course.late_plugin()).items():
            if abs(standing.score - before.get(student, standing.score)) > 1e-9:
                course.say(f"{student}: {before[student]:g} -> {standing.score:g}")
    heading = f"{len(failures)} could not be graded. The others are saved; run again to retry."
    return "\n".join([heading, *failures[:20]]) if failures else ""
