"""One student's marks as the gradebook has them, and which of those count."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autograder.results.schema import Key


class Mark(NamedTuple):
    """One cell's. `score` is None while a person has yet to give one, or to put theirs right."""

    score: float | None
    manual_score: float | None
    is_out_of_range: bool


def read_mark(row: Any, points: float) -> Mark:
    """A row of nbgrader's grades. A mark that is stale or out of range counts for nothing."""
    is_out_of_range = row.manual_score is not None and not 0 <= row.manual_score <= points
    given = row.auto_score if row.manual_score is None else row.manual_score
    if given is None or row.needs_manual_grade or is_out_of_range:
        return Mark(None, row.manual_score, is_out_of_range)
    return Mark(given + (row.extra_credit or 0), row.manual_score, False)


@dataclass
class Standing:
    """All that the gradebook holds on one student and one assignment."""

    student: Any
    submission: Any = None
    files: str = ""  # the hash of the files that the scores are for
    notebooks: dict[str, Any] = field(default_factory=dict)
    marks: dict[Key, Mark] = field(default_factory=dict)
    comments: dict[Key, str] = field(default_factory=dict)
    flagged: list[Key] = field(default_factory=list)  # for a second look

    def is_for(self, files: str) -> bool:
        """Whether the gradebook has scores, and they are for the files with this hash."""
        return bool(self.notebooks) and self.files == files

    @property
    def penalty(self) -> float:
        """The points taken off for lateness."""
        return sum(row.late_submission_penalty or 0 for row in self.notebooks.values())

    def points_in(self, notebook: str) -> float:
        """One notebook's, before any penalty."""
        return sum(mark.score or 0 for key, mark in self.marks.items() if key[0] == notebook)

    @property
    def score(self) -> float:
        """After manual marks and the penalty."""
        return max(0.0, sum(map(self.points_in, self.notebooks)) - self.penalty)
