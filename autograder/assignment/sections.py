"""An assignment as a student sees it: exercises and questions, each under its own heading."""

import re
from dataclasses import dataclass, field

from autograder.assignment.master import Cell, Master

POINTS = re.compile(r"\s*\([\d.,]+ (points?|pts?|marks?)\)\s*$", re.IGNORECASE)


@dataclass
class Section:
    """The cells from one heading to the next, if some of them have points."""

    notebook: str
    title: str
    cells: list[Cell] = field(default_factory=list)

    @property
    def points(self) -> float:
        """What the section is worth."""
        return sum(cell.points or 0 for cell in self.cells)

    @property
    def tests(self) -> list[Cell]:
        """Its automatically marked cells."""
        return [cell for cell in self.cells if cell.role == "test"]


def sections(master: Master) -> list[Section]:
    """With no heading of its own, an answer starts a section, which is named by its id."""
    found = [Section(master.name, "")]
    for cell in master.cells:
        has_points = any(earlier.points is not None for earlier in found[-1].cells)
        if cell.heading:
            found.append(Section(master.name, POINTS.sub("", cell.heading)))
        elif cell.is_solution and has_points:
            found.append(Section(master.name, ""))
        found[-1].cells.append(cell)
    found = [one for one in found if any(c.points is not None or c.is_solution for c in one.cells)]
    for section in found:
        if not section.title or (section.title == master.title and len(found) > 1):
            section.title = next(
                c.id for c in section.cells if c.points is not None or c.is_solution
            )
    return found
