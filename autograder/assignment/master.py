"""An assignment's notebook as the grader sees it: cells, each with a role."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from wvlib.errors import InputError

Role = Literal["text", "given", "answer", "test", "experiment"]
ORIGINAL_SUFFIX = ".original.json"  # beside a released notebook, for `wvgrade check`
VERSION = 1
MAX_CELLS = 2000  # in a notebook
SECONDS, MEGABYTES = 5, 2048  # for a student's code, unless the course sets its own


@dataclass(frozen=True)
class Cell:
    """`source` is what students get, and `secret` what the instructor wrote, if it differs."""

    id: str
    role: Role
    type: str
    source: str
    secret: str | None
    nbgrader: dict[str, Any]  # the cell's nbgrader metadata
    names: list[str]  # what an answer has to define
    # A student may hold an earlier edition of the notebook, which is no change of theirs.
    earlier: list[str] = field(default_factory=list)  # the other sources that it has had
    is_new: bool = False  # some edition lacked it

    @property
    def points(self) -> float | None:
        """None for a cell that is not marked."""
        marked = self.nbgrader.get("grade") or self.nbgrader.get("task")
        return float(self.nbgrader["points"]) if marked else None

    @property
    def is_solution(self) -> bool:
        """Whether the student is meant to write in it."""
        return bool(self.nbgrader.get("solution"))

    @property
    def heading(self) -> str:
        """The first heading in a cell of the instructor's text, if it has one."""
        prose = re.sub(r"(?s)```.*?```", "", self.source) if self.role == "text" else ""
        found = re.search(r"(?m)^#{1,6} +(.+)", prose)
        return found[1].strip() if found else ""


@dataclass(frozen=True)
class Master:
    """One notebook of an assignment. `files` name its other files, which students get too."""

    assignment: str
    name: str
    cells: list[Cell]
    kernelspec: dict[str, str]
    files: list[str]
    folder: Path
    seconds: float = SECONDS
    megabytes: int = MEGABYTES
    retired: list[str] = field(default_factory=list)  # cells that only earlier editions had

    @property
    def tests(self) -> list[Cell]:
        """The automatically marked cells."""
        return [cell for cell in self.cells if cell.role == "test"]

    @property
    def title(self) -> str:
        """The notebook's first heading, or else its name."""
        return next(filter(None, (cell.heading for cell in self.cells)), self.name)

    def public(self) -> "Master":
        """Without model answers and hidden tests."""
        return replace(self, cells=[replace(cell, secret=None) for cell in self.cells])

    def to_json(self) -> str:
        """This edition alone, less the folder, which is wherever the JSON is kept."""
        fields = asdict(self)
        del fields["folder"], fields["retired"]
        for cell in fields["cells"]:
            del cell["earlier"], cell["is_new"]
        return json.dumps({"version": VERSION, **fields}, indent=1, ensure_ascii=False) + "\n"

    @classmethod
    def load(cls, path: Path) -> "Master":
        """The reverse of `to_json`."""
        try:
            fields = json.loads(path.read_text("utf-8-sig"))
            if fields.pop("version") > VERSION:
                raise ValueError("a newer version of the course wrote it")
            fields["cells"] = [Cell(**cell) for cell in fields["cells"]]
            return cls(**fields, folder=path.parent.resolve())
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} cannot be read ({error}). Get a new copy of it.") from None
