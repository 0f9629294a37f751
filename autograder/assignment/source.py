"""From the instructor's notebook to the student's, through nbgrader's own preprocessors."""

import copy
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbgrader import preprocessors, utils
from rapidfuzz.fuzz import ratio

from autograder.assignment.code import defined_names
from autograder.assignment.editions import with_editions
from autograder.assignment.master import Cell, Master, Role
from autograder.course import Course
from wvlib.errors import InputError

NEAR_MARKER = 80  # per cent alike, for a line to be taken for a mistyped marker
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


def _markers(course: Course) -> list[str]:
    solutions = preprocessors.ClearSolutions(config=course.config)
    tests = preprocessors.ClearHiddenTests(config=course.config)
    schemes = preprocessors.ClearMarkScheme(config=course.config)
    return [
        *(solutions.begin_solution_delimeter, solutions.end_solution_delimeter),
        *(tests.begin_test_delimeter, tests.end_test_delimeter),
        *(schemes.begin_mark_scheme_delimeter, schemes.end_mark_scheme_delimeter),
    ]


def check_markers(course: Course, master: Master) -> None:
    """Refuse a marker that nbgrader did not act on: what it should hide would be released."""
    markers = _markers(course)
    for cell in master.cells:
        released = cell.source.splitlines()
        for line in (cell.secret or cell.source).splitlines():
            words = " ".join(re.findall(r"[A-Z]+", line.upper()))
            is_comment = cell.type == "code" and "#" in line
            is_set_off = is_comment or line.lstrip().startswith("==") or line.isupper()
            nearest = max(markers, key=lambda marker: ratio(marker, words))
            is_near = is_set_off and ratio(nearest, words) >= NEAR_MARKER
            if is_near and (line in released or not any(marker in line for marker in markers)):
                problem = f"`{line.strip()}` hides nothing. The marker is {nearest}"
            elif cell.is_solution and line in released and re.fullmatch(r"\W*Rubric\W*", line):
                problem = f"its rubric is not above {markers[1]}"
            else:
                continue
            raise InputError(
                f"{master.name}.ipynb cannot be released. In cell {cell.id}, {problem}."
            )


def _strip(released: nbformat.NotebookNode) -> None:
    """Drop the pictures of a model answer, and the outputs that widgets keep in the metadata."""
    released.metadata.pop("widgets", None)
    for cell in released.cells:
        for name in list(cell.get("attachments", {})):
            if not any(f"attachment:{spelling}" in cell.source for spelling in (name, quote(name))):
                del cell.attachments[name]


def _prepare(course: Course, path: Path) -> tuple[nbformat.NotebookNode, nbformat.NotebookNode]:
    """The instructor's notebook with its header, and the students'."""
    resources: dict[str, Any] = {"nbgrader": {"notebook": path.stem}}
    try:
        full = nbformat.reads(path.read_text("utf-8-sig"), 4)
        full, _ = STEPS[0](config=course.config).preprocess(full, resources)
    except Exception as error:  # nbgrader's and nbformat's errors have no common type
        raise InputError(f"{path.name} cannot be released: {error.__context__ or error}") from None
    released = copy.deepcopy(full)
    current: list[str] = []  # the cell being worked on, which nbgrader's errors do not name

    def naming_cell(preprocess_cell: Any) -> Any:
        def wrapped(cell: Any, resources: Any, index: int) -> Any:
            current[:] = [
                cell.metadata.get("nbgrader", {}).get("grade_id") or f"number {index + 1}"
            ]
            return preprocess_cell(cell, resources, index)

        return wrapped

    try:
        for step in STEPS[1:]:
            preprocessor = step(config=course.config)
            preprocessor.preprocess_cell = naming_cell(preprocessor.preprocess_cell)
            current.clear()
            released, _ = preprocessor.preprocess(released, resources)
    except Exception as error:
        where = f" In cell {current[0]}:" if current else ""
        raise InputError(
            f"{path.name} cannot be released.{where} {error.__context__ or error}"
        ) from None
    _strip(released)
    return full, released


def read_source(course: Course, path: Path) -> tuple[Master, nbformat.NotebookNode]:
    """The master of one notebook in solutions/, and the notebook that students get."""
    full, released = _prepare(course, path)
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
    master = Master(path.parent.name, path.stem, cells, kernelspec, files, path.parent, *limits)
    return with_editions(course, master), released


def read_sources(course: Course, assignment: str) -> list[tuple[Master, nbformat.NotebookNode]]:
    """`read_source` for each notebook of an assignment."""
    notebooks = sorted(course.path("source", assignment).glob("[!.]*.ipynb"))
    return [read_source(course, path) for path in notebooks]


def read_masters(course: Course, assignment: str) -> list[Master]:
    """The master of each notebook of an assignment."""
    return [master for master, _ in read_sources(course, assignment)]
