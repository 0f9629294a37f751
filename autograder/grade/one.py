"""Marking one submission, from its files to a result. This runs in the examiner processes."""

import hashlib
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from multiprocessing.util import Finalize
from pathlib import Path

from autograder.assignment.master import Cell, Master
from autograder.sandbox.examiner import Outcome, examine, verify
from autograder.sandbox.workers import Limits, Sandbox
from autograder.submission.rebuild import Submission, model_submission
from autograder.submission.sanitise import graded_notebook
from autograder.submission.select import choose, files_in
from wvlib.errors import InputError

RESULT = "result.json"
VERSION = 1


@dataclass
class NotebookResult:
    """`unreadable` says why there was nothing to grade. `answers` are hashes, by marked cell."""

    outcomes: dict[str, Outcome]
    blank: list[str]
    answers: dict[str, str]
    written: dict[str, str]
    repairs: list[str]
    problems: list[str]
    unreadable: str = ""

    def score(self, cell: Cell) -> float | None:
        """A cell's automatic score; None if a person has to mark it."""
        if cell.id in self.outcomes:
            return self.outcomes[cell.id].score
        return 0.0 if cell.id in self.blank or self.unreadable else None


@dataclass
class Result:
    """What is kept of a submission's grading. `fingerprint` covers all that it depended on."""

    notebooks: dict[str, NotebookResult]
    fingerprint: str = ""
    version: int = field(default=VERSION)

    @property
    def unreadable(self) -> bool:
        """Whether no notebook at all could be graded."""
        return all(notebook.unreadable for notebook in self.notebooks.values())

    def to_json(self) -> str:
        """For result.json."""
        return json.dumps(asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "Result | None":
        """The result in an autograded folder, if there is a sound one."""
        try:
            fields = json.loads((folder / RESULT).read_text("utf-8"))
            for name, notebook in fields["notebooks"].items():
                notebook["outcomes"] = {k: Outcome(**v) for k, v in notebook["outcomes"].items()}
                fields["notebooks"][name] = NotebookResult(**notebook)
            return cls(**fields)
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None


def _summary(
    submission: Submission, outcomes: dict[str, Outcome], problems: list[str]
) -> NotebookResult:
    result = NotebookResult(outcomes, [], {}, {}, submission.repairs, problems)
    work: list[str] = []  # since the last marked cell, which is what a test or a task is about
    was_marked = False
    for entry in submission.entries:
        cell = entry.master
        if cell is None or cell.is_solution:
            work = [*([] if was_marked else work), entry.work.source]
            was_marked = False
        if cell and cell.is_solution and entry.is_blank:
            result.blank.append(cell.id)
        if cell and cell.points is not None:
            was_marked = True
            about = [entry.work.source, entry.work.attachments] if cell.is_solution else work
            if cell.nbgrader.get("task"):
                about = [e.work.source for e in submission.entries if not e.is_blank]
            result.answers[cell.id] = hashlib.sha256(json.dumps(about).encode()).hexdigest()[:16]
            if cell.is_solution and not entry.is_blank:
                result.written[cell.id] = entry.work.source[:10_000]
    return result


def mark(
    files: Sequence[Path], masters: Sequence[Master], sandbox: Sandbox, seed: str
) -> tuple[Result, dict[str, str]]:
    """The result, and the JSON of each graded notebook."""
    result, notebooks = Result({}), {}
    for master in masters:
        try:
            submission = choose(files, master, masters)
            outcomes, problems = examine(submission, sandbox, seed)
            result.notebooks[master.name] = _summary(submission, outcomes, problems)
        except InputError as error:
            submission = model_submission(master.public())
            outcomes = {
                cell.id: Outcome(0.0, "There was no notebook to test.") for cell in master.tests
            }
            result.notebooks[master.name] = _summary(submission, outcomes, [])
            result.notebooks[master.name].unreadable = str(error)
        notebooks[master.name] = graded_notebook(submission, outcomes)
    return result, notebooks


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Interrupt our own side's work, so that a test that never ends holds up no one else."""

    def interrupt(*_: object) -> None:
        raise RuntimeError(f"The tests themselves ran for more than {seconds:g} seconds.")

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class Examiner:
    """The state of one process of the pool."""

    masters: Sequence[Master]
    limits: Limits
    seed: str
    sandbox: Sandbox | None = None

    @classmethod
    def start(cls, masters: Sequence[Master], limits: Limits, seed: str) -> None:
        """The pool's initialiser."""
        cls.masters, cls.limits, cls.seed = masters, limits, seed
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process decides when to stop

        def end_with_parent() -> None:
            multiprocessing.parent_process().join()  # type: ignore[union-attr]
            os._exit(1)

        threading.Thread(target=end_with_parent, daemon=True).start()

    @classmethod
    def mark(cls, folder: Path) -> tuple[Result, dict[str, str]]:
        """Mark a folder. First prove that the sandbox holds and that the model answers pass."""
        if cls.sandbox is None:
            sandbox = Sandbox(cls.limits)
            Finalize(None, sandbox.__exit__, exitpriority=0)
            for master in cls.masters:
                verify(master, sandbox, cls.seed)
            cls.sandbox = sandbox
        with _time_limit(12 * cls.limits.seconds):
            return mark(files_in(folder), cls.masters, cls.sandbox, cls.seed)
