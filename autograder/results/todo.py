"""What the instructor has yet to look at, each with the command that settles it."""

import shlex
from dataclasses import dataclass

from autograder.results.table import HELD, NEEDS_MARKS, NOT_GRADED, UNREADABLE, ClassResults, Row
from autograder.words import count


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
    if row.status == HELD and not row.doubts:
        cells = ", ".join(cell for _, cell in row.standing.flagged)
        why = f"A marker asked for a second look at {cells}. On the marking page, press L:"
        return Look("Flagged", row.student, why, f"wvgrade mark {results.assignment}")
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
        looks.append(Look("Not graded", count(stale, "student"), why, f"wvgrade run {name}"))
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


def next_steps(results: ClassResults) -> list[tuple[str, str]]:
    """What remains of the evening, in order, each with its command."""
    name, steps = results.assignment, []
    if any(row.status == NOT_GRADED for row in results.rows):
        steps.append(("Grade what has changed.", f"wvgrade run {name}"))
    if cases := [
        look
        for look in needs_a_look(results)
        if look.kind in ("Held", "Unreadable", "Not placed") and look.command
    ]:
        steps.append((f"Settle {count(len(cases), 'case')} in doubt.", f"wvgrade attempts {name}"))
    written, by_hand = {question.key for question in results.questions}, set()
    waiting = flagged = 0
    for row in (row for row in results.rows if row.status in (NEEDS_MARKS, HELD)):
        unmarked = {key for key, mark in row.standing.marks.items() if mark.score is None}
        flagged += len(row.standing.flagged)
        if unmarked - written:
            by_hand.add(row.student)
        else:
            waiting += len(unmarked)
    if waiting or flagged:
        what = (
            f"Mark {count(waiting, 'written answer')}."
            if waiting
            else f"Look again at {count(flagged, 'flagged answer')}."
        )
        steps.append((what, f"wvgrade mark {name}"))
    if by_hand:
        steps.append(
            (
                f"In formgrader, mark what the tests could not for {', '.join(sorted(by_hand))}.",
                "jupyter lab",
            )
        )
    steps.append(
        ("Fill in the LMS's sheet.", f"wvgrade export {name} -o upload.csv --into YOUR-SHEET.csv")
    )
    steps.append(("Send the feedback.", f"wvgrade feedback {name} -o feedback.zip"))
    return steps
