"""From the instructor's notebook to the student's, through nbgrader's own preprocessors."""

import copy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors, utils

from autograder.assignment.master import Cell, Master, Role, defined_names
from autograder.course import Course
from wvlib.errors import InputError

STEPS = (
    preprocessors.IncludeHeaderFooter,
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.CheckCellMetadata,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
)


def _role(cell: nbformat.NotebookNode) -> Role:
    if cell.cell_type != "code":
        return "answer" if utils.is_solution(cell) else "text"
    if "experiment" in cell.metadata.get("tags", []):
        return "experiment"
    if utils.is_solution(cell):
        return "answer"
    return "test" if utils.is_grade(cell) else "given"


def read_source(course: Course, path: Path) -> tuple[Master, nbformat.NotebookNode]:
    """The master of one notebook in solutions/, and the notebook that students get."""
    resources: dict[str, Any] = {"nbgrader": {"notebook": path.stem}}
    try:
        full = nbformat.reads(path.read_text("utf-8-sig"), 4)
        full, _ = STEPS[0](config=course.config).preprocess(full, resources)
        released = copy.deepcopy(full)
        for step in STEPS[1:]:
            released, _ = step(config=course.config).preprocess(released, resources)
    except Exception as error:  # nbgrader's and nbformat's errors have no common type
        raise InputError(f"{path.name} cannot be released: {error.__context__ or error}") from None
    if "AUTOTEST" in "".join(cell.source for cell in full.cells if utils.is_grade(cell)):
        raise InputError(f"{path.name} uses AUTOTEST. Write those tests out as ordinary code.")

    cells = []
    released.nbformat_minor = 5  # cell ids, which survive editors that drop metadata
    for number, (ours, theirs) in enumerate(zip(full.cells, released.cells, strict=True)):
        about = dict(theirs.metadata.get("nbgrader", {}))
        name = about.get("grade_id") or ours.get("id") or f"{path.stem}-{number}"
        theirs["id"] = name[-64:]
        role, secret = _role(ours), ours.source if ours.source != theirs.source else None
        names = (
            sorted(defined_names(ours.source))
            if role == "answer" and ours.cell_type == "code"
            else []
        )
        kind = "code" if ours.cell_type == "code" else "markdown"
        cells.append(Cell(name, role, kind, theirs.source, secret, about, names))
    others = utils.find_all_files(str(path.parent), [*course.folders.ignore, "*.ipynb", ".*"])
    files = sorted(Path(file).relative_to(path.parent).as_posix() for file in others)
    kernelspec = dict(released.metadata.get("kernelspec", {}))
    limits = course.settings.seconds, course.settings.megabytes
    return Master(
        path.parent.name, path.stem, cells, kernelspec, files, path.parent, *limits
    ), released


def read_sources(course: Course, assignment: str) -> list[tuple[Master, nbformat.NotebookNode]]:
    """`read_source` for each notebook of an assignment."""
    notebooks = sorted(course.path("source", assignment).glob("[!.]*.ipynb"))
    return [read_source(course, path) for path in notebooks]


def read_masters(course: Course, assignment: str) -> list[Master]:
    """The master of each notebook of an assignment."""
    return [master for master, _ in read_sources(course, assignment)]
