"""What the instructor has yet to look at, each with the command that settles it."""

import shlex
from dataclasses import dataclass

from autograder.results.table import HELD, NOT_GRADED, UNREADABLE, ClassResults, Row


@dataclass
class Look:
    """`who` is a student, or a file that is nobody's."""

    kind: str
    who: str
    why: str
    command: str = ""

    def __str__(self) -> str:
        return f"{self.kind}: {self.who}: {self.why}" + (
            f"\n    {self.command}" if self.command else ""
        )


def _look_at(results: ClassResults, row: Row) -> Look | None:
    student = f"-- {row.student}" if row.student.startswith("-") else shlex.quote(row.student)
    choose = f"wvgrade choose {results.assignment} {student}"
    if row.status == HELD:
        why = " ".join(
            [*row.doubts, "Confirm it, or give another attempt's number or a file's name:"]
        )
        return Look("Held", row.student, why, f"{choose} {row.attempt}")
    if row.status == UNREADABLE and (result := results.result(row.student)):
        causes = dict.fromkeys(notebook.unreadable for notebook in result.notebooks.values())
        why = " ".join([*causes, "Mark it in formgrader, or ask for the notebook:"])
        return Look("Unreadable", row.student, why, f"{choose} THEIR.ipynb")
    return Look("Note", row.student, " ".join(row.remarks)) if row.remarks else None


def needs_a_look(results: ClassResults) -> list[Look]:
    """Decisions first, then notes."""
    name, looks = results.assignment, []
    if stale := sum(row.status == NOT_GRADED for row in results.rows):
        why = "Their work or the assignment has changed since the last run."
        looks.append(Look("Not graded", f"{stale} students", why, f"wvgrade run {name}"))
    for one in results.ledger.unplaced:
        path = results.course.root / one.file
        if not one.file:
            looks.append(Look("Not placed", one.name, f"{one.why}."))
        elif path.exists():
            command = f"wvgrade choose {name} STUDENT {shlex.quote(one.file)}"
            looks.append(
                Look(
                    "Not placed",
                    one.name,
                    f"{one.why}. Give it to a student, or delete it:",
                    command,
                )
            )
    looks += filter(None, (_look_at(results, row) for row in results.rows))
    return sorted(looks, key=lambda look: not look.command)
