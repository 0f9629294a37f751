"""The notebook that is graded: the master's cells, with only the student's work moved in."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rapidfuzz.fuzz import ratio

from autograder.assignment.code import defined_names, is_valid, python_source, statements
from autograder.assignment.master import Cell, Master
from autograder.submission.read import StudentCell, StudentNotebook
from autograder.words import count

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
    python: tuple[int, ...] = ()
    files: dict[str, Path] = field(default_factory=dict)  # the student's own, for their code

    @property
    def answered(self) -> int:
        """How many answers are not blank."""
        return sum(1 for e in self.entries if e.master and e.master.is_solution and not e.is_blank)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _is_blank(work: StudentCell, cell: Cell) -> bool:
    if cell.is_solution and work.attachments:
        return False
    handed_out = [cell.source, *cell.earlier, ""]
    return work.source in handed_out or _squeezed(work.source) in map(_squeezed, handed_out)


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


def new_lines(work: StudentCell, cell: Cell) -> list[str]:
    """The lines of a student's copy of a cell that no edition of it has."""
    handed_out = _squeezed("".join([cell.source, *cell.earlier]))
    lines = work.source.splitlines()
    return [line for line in lines if not line.strip() or _squeezed(line) not in handed_out]


def added_text(work: StudentCell, cell: Cell) -> StudentCell:
    """What a student typed or pasted into one of the instructor's cells, as text."""
    text = "\n".join(new_lines(work, cell)).strip()
    if work.type == "code":
        text = re.sub(r"(?m)^\s*#+ ?", "", text)
    return StudentCell("markdown", text, attachments=work.attachments)


def _additions(work: StudentCell, cell: Cell) -> list[StudentCell]:
    """What a student added to a cell that was not theirs to edit, as cells of their own."""
    if cell.type != "code" or work.type != "code" or not is_valid(python_source(work.source)):
        text = added_text(work, cell)
        return [text] if text.source else []
    given = {ast.dump(s) for source in [cell.source, *cell.earlier] for s in statements(source)}
    code = [ast.unparse(s) for s in statements(work.source) if ast.dump(s) not in given]
    comments = [line[line.index("#") :] for line in new_lines(work, cell) if "#" in line]
    return [StudentCell("code", "\n".join(comments + code))] if comments or code else []


def rebuild(notebook: StudentNotebook, master: Master) -> Submission:
    """Put the student's answers, own cells and saved outputs into the master's cells."""
    cells = [cell for cell in notebook.cells if cell.source not in master.retired]
    places = _recognise(cells, master)
    copies: dict[int, list[StudentCell]] = defaultdict(list)
    own: dict[int, list[StudentCell]] = defaultdict(list)  # by the place that they stand before
    answers = [p if p is not None and master.cells[p].is_solution else None for p in places]
    reached = 0
    for number, (work, place) in enumerate(zip(cells, places, strict=True)):
        if place is not None:
            copies[place].append(work)
            reached = max(reached, place + 1)
        elif work.source.strip() or work.attachments:
            # It stays ahead of every answer that it was ahead of
            own[min([reached, *(p for p in answers[number:] if p is not None)])].append(work)

    # By text, since two assignments may well use the same ids.
    alike = [
        p for p in copies if ratio(copies[p][0].source, master.cells[p].source, score_cutoff=ALIKE)
    ]
    submission = Submission(
        master, [], likeness=len(alike) / len(master.cells), python=notebook.python
    )
    for place, cell in enumerate(master.cells):
        submission.entries += [Entry(None, work) for work in own[place]]
        submission.entries += _entries(cell, copies[place], submission.repairs)
    submission.entries += [Entry(None, work) for work in own[len(master.cells)]]

    found = [(work, p) for work, p in zip(cells, places, strict=True) if p is not None]
    if unnamed := sum(1 for work, p in found if master.cells[p].nbgrader and not work.grade_id):
        submission.repairs.append(
            f"{count(unnamed, 'cell')} had no nbgrader metadata; recognised by content."
        )
    if (order := list(dict.fromkeys(p for _, p in found))) != sorted(order):
        submission.repairs.append("Cells had been moved; put back in order.")
    return submission


def _entries(cell: Cell, copies: list[StudentCell], repairs: list[str]) -> list[Entry]:
    """The master's cell, filled in from the submitted copies of it, and any cells that they add."""
    given = StudentCell(cell.type, cell.source)
    if cell.nbgrader and (cell.type == "code" or cell.is_solution):
        if not copies and not cell.is_new:
            repairs.append(f"Cell `{cell.id}` was missing; restored.")
        if sum(work.grade_id == cell.id for work in copies) > 1:
            repairs.append(f"Cell `{cell.id}` was duplicated; the work in every copy was kept.")
    repairs += [f"Cell `{cell.id}` {work.flaw}; repaired." for work in copies if work.flaw]
    changed = [work for work in copies if not _is_blank(work, cell)]
    if not cell.is_solution:
        if changed and cell.nbgrader:
            repairs.append(f"Cell `{cell.id}` differed from the assignment's; restored.")
        if cell.role == "experiment":  # the outputs belong with the code that made them
            *earlier, last = changed or copies[-1:] or [given]
            notes = [Entry(None, added_text(work, cell)) for work in earlier]
            return [*notes, Entry(cell, replace(last, type=cell.type))]
        added = [addition for work in changed for addition in _additions(work, cell)]
        return [Entry(cell, given), *(Entry(None, work) for work in added)]
    # Beside a copy that is still code, one turned into text is an old attempt, put out of the way.
    aside = []
    if cell.type == "code" and any(work.type == "code" for work in changed):
        aside = [work for work in changed if work.type != "code"]
        changed = [work for work in changed if work.type == "code"]
    if any(work.type != cell.type for work in changed):
        repairs.append(f"Cell `{cell.id}` had been changed to another type; changed back.")
    *earlier, last = [replace(work, type=cell.type) for work in changed] or [given]
    if cell.type == "markdown" and earlier:
        parts = [*earlier, last]
        source = "\n\n".join(dict.fromkeys(work.source for work in parts))
        pictures = {name: item for work in parts for name, item in work.attachments.items()}
        return [Entry(cell, replace(last, source=source, attachments=pictures))]
    return [*(Entry(None, work) for work in [*aside, *earlier]), Entry(cell, last)]
