"""result.json: what is kept of one submission's grading."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from autograder.assignment.master import Cell
from autograder.sandbox.examiner import Outcome
from wvlib.errors import InputError

RESULT = "result.json"
VERSION = 2


def json_hash(value: Any) -> str:
    """The SHA-256 of a value's JSON."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


@dataclass
class NotebookResult:
    """One notebook's part of a result. The dictionaries' keys are the ids of cells."""

    outcomes: dict[str, Outcome]
    blank: list[str] = field(default_factory=list)  # answers that were not given anywhere
    answers: dict[str, str] = field(default_factory=dict)  # a hash of what each mark is for
    written: dict[str, str] = field(default_factory=dict)  # the start of each written answer
    repairs: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    unreadable: str = ""  # why there was nothing to grade
    doubts: list[str] = field(default_factory=list)  # for the instructor to settle
    missing_packages: list[str] = field(default_factory=list)

    def score(self, cell: Cell) -> float | None:
        """A cell's automatic score; None if a person has to mark it."""
        if self.unreadable:
            return None
        if outcome := self.outcomes.get(cell.id):
            return None if outcome.out_of_range else outcome.score
        return 0.0 if cell.id in self.blank else None


@dataclass
class Result:
    """`fingerprint` covers the submission and the assignment, and `grader` our own code."""

    notebooks: dict[str, NotebookResult]
    fingerprint: str = ""
    grader: str = ""
    version: int = VERSION

    @property
    def unreadable(self) -> bool:
        """Whether no notebook at all could be graded."""
        return all(notebook.unreadable for notebook in self.notebooks.values())

    @property
    def doubts(self) -> list[str]:
        """Why the score may not be the one that the student has earned."""
        return [doubt for notebook in self.notebooks.values() for doubt in notebook.doubts]

    def to_json(self) -> str:
        """For result.json."""
        return json.dumps(asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "Result | None":
        """The result in an autograded folder, if there is a sound one."""
        try:
            fields = json.loads((folder / RESULT).read_text("utf-8"))
            if fields["version"] <= VERSION:
                for name, notebook in fields["notebooks"].items():
                    outcomes = {k: Outcome(**v) for k, v in notebook.pop("outcomes").items()}
                    fields["notebooks"][name] = NotebookResult(outcomes, **notebook)
                return cls(**fields)
        except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            return None
        raise InputError(f"A newer wvgrade wrote {folder / RESULT}. Upgrade to use this course.")
