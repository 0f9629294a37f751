"""`wvgrade export --into`: which scores go into the LMS's sheet."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from autograder.lms.sheets import Score, fill_sheet
from autograder.results.table import (
    GRADED,
    HELD,
    MISSING,
    NEEDS_MARKS,
    NOT_GRADED,
    ClassResults,
    Row,
)
from wvlib.errors import InputError


def split_ready(results: ClassResults, partial: bool) -> tuple[list[Row], list[str]]:
    """The students whose scores may leave the course folder, and a line on each kind of other."""
    ready = (GRADED, NEEDS_MARKS) if partial else (GRADED,)
    name = results.assignment
    advice = {
        NEEDS_MARKS: f" Run `wvgrade mark {name}`, or add --partial for the scores so far.",
        HELD: f" `wvgrade attempts {name}` says what would settle them.",
        NOT_GRADED: f" Run `wvgrade run {name}`.",
    }
    left = Counter(row.status for row in results.rows if row.status not in ready)
    remarks = [
        f"Left out: {count} {status}.{advice.get(status, '')}" for status, count in left.items()
    ]
    rows = [row for row in results.rows if row.status in ready]
    if not rows:
        raise InputError("\n".join(["No score is final yet.", *remarks]))
    return rows, remarks


def into_sheet(
    results: ClassResults,
    sheet: Path,
    column: str | None,
    partial: bool,
    feedback: Callable[[Row], str] = lambda row: "",
) -> tuple[bytes, list[str]]:
    """The filled sheet, and notes on what was done. `feedback` gives HTML to go beside a score."""
    rows, remarks = split_ready(results, partial)
    ready = {row.student for row in rows}
    scores = [
        Score(row.sender, row.score, row.members, feedback(row))
        if row.student in ready
        else Score(row.sender, None, row.members)
        for row in results.rows
        if row.status != MISSING
    ]
    names = [results.assignment, results.masters[0].title]
    content, notes = fill_sheet(sheet, names, scores, results.max_score, column)
    return content, notes + remarks
