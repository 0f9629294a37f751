"""An assignment's notebook as the grader sees it: cells, each with a role."""

import ast
import json
import re
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from wvlib.errors import InputError

Role = Literal["text", "given", "answer", "test", "experiment"]
ORIGINAL_SUFFIX = ".original.json"  # beside a released notebook, for `wvgrade check`
VERSION = 1
MAX_CELLS = 2000  # in a notebook
SECONDS, MEGABYTES = 5, 2048  # for a student's code, unless the course sets its own


@lru_cache(MAX_CELLS)
def python_source(source: str) -> str:
    """A cell as plain Python. IPython's `%pip` and `!ls` become calls that do nothing here."""
    source = re.sub(r"\A\s*%%(time|capture|prun)\b.*", "", source)
    if parse(source) or not source.strip():
        return source
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import

    try:
        return str(TransformerManager().transform_cell(source))
    except (SyntaxError, RuntimeError):
        return source


def parse(source: str) -> list[ast.stmt]:
    """The statements of some Python, or none if it is not valid."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


@lru_cache(MAX_CELLS)
def defined_names(source: str) -> set[str]:
    """The functions, classes and variables that a cell defines at its top level."""
    names: set[str] = set()
    for statement in parse(python_source(source)):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        else:
            stored = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
            names.update(n.id for n in stored if isinstance(n.ctx, ast.Store))
    return names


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

    @property
    def points(self) -> float | None:
        """None for a cell that is not marked."""
        marked = self.nbgrader.get("grade") or self.nbgrader.get("task")
        return float(self.nbgrader["points"]) if marked else None

    @property
    def is_solution(self) -> bool:
        """Whether the student is meant to write in it."""
        return bool(self.nbgrader.get("solution"))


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

    @property
    def tests(self) -> list[Cell]:
        """The automatically marked cells."""
        return [cell for cell in self.cells if cell.role == "test"]

    def public(self) -> "Master":
        """Without model answers and hidden tests."""
        return replace(self, cells=[replace(cell, secret=None) for cell in self.cells])

    def to_json(self) -> str:
        """All but the folder, which is wherever the JSON is kept."""
        fields = {name: value for name, value in asdict(self).items() if name != "folder"}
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
