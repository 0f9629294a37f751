"""The gradebook's assignments and students."""

import json
from collections.abc import Sequence
from typing import Any

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import delete, insert, or_, select, update

from autograder.assignment.master import Master
from autograder.lms.people import Person, id_key
from autograder.results.schema import COMMENT, GRADE, STUDENT
from wvlib.errors import InputError

# In a student's lms_user_id, this says that their id holds for one assignment only.
PASSING = "Moodle participant"


def record_assignment(book: Gradebook, masters: Sequence[Master]) -> None:
    """Make the gradebook's cells those of the masters, even after grading has begun."""
    assignment = book.update_or_create_assignment(masters[0].assignment)
    notebooks = {notebook.name: notebook for notebook in assignment.notebooks}
    for name in notebooks.keys() - {master.name for master in masters}:
        if notebooks[name].num_submissions:
            raise InputError(f"{name}.ipynb has been graded, so it cannot be renamed or removed.")
        book.remove_notebook(name, assignment.name)
    for master in masters:
        notebook = notebooks.get(master.name) or book.add_notebook(master.name, assignment.name)
        notebook.kernelspec = json.dumps(master.kernelspec)
        wanted: dict[tuple[type, str], dict[str, Any]] = {}
        for cell in master.cells:
            about, marked = cell.nbgrader, {"max_score": cell.points, "cell_type": cell.type}
            if about.get("grade") or about.get("task"):
                wanted[api.TaskCell if about.get("task") else api.GradeCell, cell.id] = marked
            if cell.is_solution:
                wanted[api.SolutionCell, cell.id] = {}
            if about.get("grade_id"):
                source = {"source": cell.source, "checksum": about.get("checksum")}
                wanted[api.SourceCell, cell.id] = source | {
                    "cell_type": cell.type,
                    "locked": not cell.is_solution,
                }
        rows = [
            *notebook.grade_cells,
            *notebook.solution_cells,
            *notebook.task_cells,
            *notebook.source_cells,
        ]
        existing = {(type(row), row.name): row for row in rows}
        for key in existing.keys() - wanted.keys():
            _remove_cell(book, existing[key])
        for (kind, name), values in wanted.items():
            row = existing.get((kind, name)) or kind(name=name, notebook=notebook)
            for attribute, value in values.items():
                setattr(row, attribute, value)
            book.db.add(row)
        book.db.commit()


def enrol(book: Gradebook, people: Sequence[Person]) -> int:
    """Add students or update their names, all or none. Returns how many are new."""
    known = {id_key(student): student for student in book.db.scalars(select(STUDENT.c.id))}
    for person in people:
        names = {"first_name": person.first_name, "last_name": person.last_name}
        if (student := known.get(id_key(person.id))) is None:
            book.db.execute(insert(STUDENT), {"id": person.id, **names})
        elif person.name:
            book.db.execute(update(STUDENT).filter_by(id=student).values(names))
    book.db.commit()
    return sum(id_key(person.id) not in known for person in people)


def lasting_students(book: Gradebook) -> list[str]:
    """The students whose ids hold for every assignment."""
    scope = STUDENT.c.lms_user_id
    return list(book.db.scalars(select(STUDENT.c.id).where(or_(scope.is_(None), scope != PASSING))))


def _remove_cell(book: Gradebook, row: Any) -> None:
    for table, manual in (GRADE, GRADE.c.manual_score), (COMMENT, COMMENT.c.manual_comment):
        mine = table.c.cell_id == row.id
        if book.db.execute(
            select(table.c.id).where(mine, manual.is_not(None), manual != "")
        ).first():
            raise InputError(
                f"Cell {row.name} has manual marks or comments, which removing it would lose. "
                "Put it back (it may be worth 0 points), or clear them in formgrader first."
            )
        book.db.execute(delete(table).where(mine))
    book.db.delete(row)
