"""The notebook that is graded: the master's cells, with only the student's work moved in."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.fuzz import ratio

from autograder.assignment.master import Cell, Master, defined_names, parse, python_source
from autograder.submission.read import StudentCell

ALIKE = 85  # per cent of the text, for an edited cell to be known by its text alone


@dataclass
class Entry:
    """A cell of the rebuilt notebook: the master's, the student's own, or (an answer) both."""

    master: Cell | None
    work: StudentCell

    @property
    def is_blank(self) -> bool:
        """Whether this is an answer that was left as it was handed out."""
        return self.master is not None and _is_blank(self.work, self.master)


@dataclass
class Submission:
    """A rebuilt submission. `likeness` is the share of the master's cells whose text it has."""

    master: Master
    entries: list[Entry]
    repairs: list[str] = field(default_factory=list)
    likeness: float = 1.0

    @property
    def answered(self) -> int:
        """How many answers are not blank."""
        return sum(1 for e in self.entries if e.master and e.master.is_solution and not e.is_blank)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _is_blank(work: StudentCell, cell: Cell) -> bool:
    return _squeezed(work.source) in ("", _squeezed(cell.source)) and not work.attachments


def model_submission(master: Master) -> Submission:
    """The instructor's own answers, as a submission."""
    sources = [(c.secret if c.is_solution else None) or c.source for c in master.cells]
    pairs = zip(master.cells, sources, strict=True)
    return Submission(
        master, [Entry(cell, StudentCell(cell.type, source)) for cell, source in pairs]
    )


def _recognise(cells: Sequence[StudentCell], master: Master) -> list[int | None]:
    """For each submitted cell, the place of the master's cell that it is, or None."""
    by_id = {cell.id: place for place, cell in enumerate(master.cells)}
    places = [by_id.get(cell.grade_id, by_id.get(cell.id)) for cell in cells]

    def assign(place: int, numbers: list[int]) -> None:
        if numbers:
            places[numbers[0]] = place

    def loose(kind: str) -> list[int]:
        return [i for i, cell in enumerate(cells) if places[i] is None and cell.type == kind]

    def lost() -> list[tuple[int, Cell]]:
        return [(place, cell) for place, cell in enumerate(master.cells) if place not in places]

    # Where an editor dropped the metadata: by the text, by what is defined, then by position.
    for least in 100, ALIKE:
        for place, cell in lost():
            if not cell.is_solution:
                scores = {
                    i: ratio(cells[i].source, cell.source, score_cutoff=least)
                    for i in loose(cell.type)
                }
                assign(place, sorted(filter(scores.get, scores), key=lambda i: -scores[i]))
    for place, cell in lost():
        names = defined_names(cell.source) or set(cell.names)
        assign(
            place, [i for i in loose("code") if names and names <= defined_names(cells[i].source)]
        )
    for place, cell in enumerate(master.cells):
        if not cell.is_solution:
            continue
        mine = [i for i, found in enumerate(places) if found == place]
        if not mine or (cell.type == "markdown" and all(_is_blank(cells[i], cell) for i in mine)):
            # Text typed into a new cell, just after the question, is the answer to it.
            start = next((i for i, p in enumerate(places) if p in (place - 1, place)), len(cells))
            for i in range(start + 1, len(cells)):
                if places[i] not in (None, place - 1, place):
                    break
                if places[i] is None and cells[i].type == cell.type and cells[i].source.strip():
                    places[i] = place
    return places


def _additions(work: StudentCell, cell: Cell) -> StudentCell | None:
    """What a student added to a cell that was not theirs to edit, as a cell of their own."""
    if _is_blank(work, cell):
        return None
    if work.type == "markdown" or not cell.nbgrader:
        return work
    given = {ast.dump(statement) for statement in parse(python_source(cell.source))}
    wanted = ast.Import | ast.ImportFrom | ast.FunctionDef
    added = [s for s in parse(python_source(work.source)) if isinstance(s, wanted)]
    source = "\n".join(ast.unparse(s) for s in added if ast.dump(s) not in given)
    return StudentCell("code", source) if source else None


def rebuild(cells: Sequence[StudentCell], master: Master) -> Submission:
    """Put the student's answers, own cells and saved outputs into the master's cells."""
    places = _recognise(cells, master)
    copies: dict[int, list[StudentCell]] = defaultdict(list)
    own: dict[int, list[StudentCell]] = defaultdict(list)  # by the place that they stand before
    answers = [p if p is not None and master.cells[p].is_solution else None for p in places]
    reached = 0
    for number, (work, place) in enumerate(zip(cells, places, strict=True)):
        if place is not None:
            copies[place].append(work)
            reached = max(reached, place + 1)
        elif work.source.strip():  # it stays ahead of every answer that it was ahead of
            own[min([reached, *(p for p in answers[number:] if p is not None)])].append(work)

    # By text, since two assignments may well use the same ids.
    alike = [
        p for p in copies if ratio(copies[p][0].source, master.cells[p].source, score_cutoff=ALIKE)
    ]
    submission = Submission(master, [], likeness=len(alike) / len(master.cells))
    for place, cell in enumerate(master.cells):
        submission.entries += [Entry(None, work) for work in own[place]]
        submission.entries += _entries(cell, copies[place], submission.repairs)
    submission.entries += [Entry(None, work) for work in own[len(master.cells)]]

    found = [(work, p) for work, p in zip(cells, places, strict=True) if p is not None]
    if unnamed := sum(1 for work, p in found if master.cells[p].nbgrader and not work.grade_id):
        submission.repairs.append(
            f"{unnamed} cells had no nbgrader metadata; recognised by content."
        )
    if (order := list(dict.fromkeys(p for _, p in found))) != sorted(order):
        submission.repairs.append("Cells had been moved; put back in order.")
    return submission


def _entries(cell: Cell, copies: list[StudentCell], repairs: list[str]) -> list[Entry]:
    """The master's cell, filled in from the submitted copies of it, and any cells that they add."""
    given = StudentCell(cell.type, cell.source)
    if cell.nbgrader and (cell.type == "code" or cell.is_solution):
        if not copies:
            repairs.append(f"Cell {cell.id} was missing; restored.")
        if sum(work.grade_id == cell.id for work in copies) > 1:
            repairs.append(f"Cell {cell.id} was duplicated; the work in every copy was kept.")
    repairs += [f"Cell {cell.id} {work.flaw}; repaired." for work in copies if work.flaw]
    changed = [work for work in copies if not _is_blank(work, cell)]
    if not cell.is_solution:
        if changed and cell.nbgrader:
            repairs.append(f"Cell {cell.id} differed from the assignment's; restored.")
        if cell.role == "experiment":  # the outputs belong with the code that made them
            return [Entry(cell, replace((changed or copies or [given])[-1], type=cell.type))]
        added = filter(None, (_additions(work, cell) for work in changed))
        return [Entry(cell, given), *(Entry(None, work) for work in added)]
    if any(work.type != cell.type for work in changed):
        repairs.append(f"Cell {cell.id} had been changed to another type; changed back.")
    *earlier, last = [replace(work, type=cell.type) for work in changed] or [given]
    if cell.type == "markdown" and earlier:
        parts = [*earlier, last]
        source = "\n\n".join(dict.fromkeys(work.source for work in parts))
        pictures = {name: item for work in parts for name, item in work.attachments.items()}
        return [Entry(cell, replace(last, source=source, attachments=pictures))]
    return [*(Entry(None, work) for work in earlier), Entry(cell, last)]
