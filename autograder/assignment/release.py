"""`wvgrade release`: check an assignment, record it, and write the students' copy."""

from dataclasses import replace
from pathlib import Path

import nbformat

from autograder.assignment.master import ORIGINAL_SUFFIX, Master
from autograder.assignment.source import read_sources
from autograder.course import Course
from autograder.results import gradebook
from autograder.sandbox.examiner import examine, verify
from autograder.sandbox.workers import ConfinementError, Sandbox
from autograder.submission.read import read_cells
from autograder.submission.rebuild import model_submission, rebuild
from wvlib.errors import InputError
from wvlib.files import write_bytes


def _sandbox(course: Course) -> Sandbox:
    """The instructor's own code needs no confining, but a confined worker starts faster."""
    try:
        return Sandbox(course.limits())
    except ConfinementError:
        return Sandbox(replace(course.limits(), confined=False))


def _keep_work(path: Path) -> None:
    """In a checkout, a reader may have been answering in the released notebook itself."""
    original = path.with_suffix(ORIGINAL_SUFFIX)
    if path.exists() and original.exists():
        submission = rebuild(read_cells(path), Master.load(original))
        if submission.answered or any(entry.master is None for entry in submission.entries):
            raise InputError(f"{path} holds someone's work. Move it away, then release again.")


def released_files(master: Master, notebook: nbformat.NotebookNode) -> dict[str, bytes]:
    """What students get for one notebook, by name."""
    return {name: (master.folder / name).read_bytes() for name in master.files} | {
        f"{master.name}.ipynb": f"{nbformat.writes(notebook)}\n".encode(),
        f"{master.name}{ORIGINAL_SUFFIX}": master.public().to_json().encode(),
    }


def release(course: Course, assignment: str) -> list[tuple[Master, nbformat.NotebookNode]]:
    """Nothing is written unless the model answers pass every test. Returns what was released."""
    with course.lock():
        sources = read_sources(course, assignment)
        folder = course.path("release", assignment)
        with _sandbox(course) as sandbox:
            for master, _ in sources:
                _keep_work(folder / f"{master.name}.ipynb")
                verify(master, sandbox, course.seed)
                blank, _ = examine(model_submission(master.public()), sandbox, course.seed)
                for cell in master.tests:
                    if blank[cell.id].score and not cell.secret:
                        course.say(f"Note: a blank notebook gets the marks of {cell.id}.")
        with course.gradebook() as book:
            gradebook.record_assignment(book, [master for master, _ in sources])
        for master, notebook in sources:
            for name, content in released_files(master, notebook).items():
                write_bytes(folder / name, content)
            points = sum(cell.points or 0 for cell in master.cells)
            automatic = sum(cell.points or 0 for cell in master.tests)
            course.say(
                f"Released {master.name}: {points:g} points, {automatic:g} of them automatic."
            )
    return sources
