"""The questions that people mark, with the model answer and the rubric from the solutions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.assignment.master import Cell, Master
from autograder.assignment.sections import sections
from autograder.results.schema import Key

MARKER = re.compile(r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*\n?")
RUBRIC = re.compile(r"(?mi)^[#*_ ]*Rubric[*_: ]*$")
ITEM = re.compile(r"(?m)^[-*] +(?P<points>[-+]?\d+(?:\.\d+)?): +(?P<text>.+(?:\n +\S.*)*)")
RESULTS = re.compile(r"(?m)^\**Results:\** *(.*)\n?")
LOOK_FOR = "Look for:"


@dataclass(frozen=True)
class Item:
    """One thing to check. Students see its `text`; only markers see what to `look_for`."""

    id: str
    points: float
    text: str
    look_for: str = ""


@dataclass
class Question:
    """`text` and `model` are Markdown. `results` are the ids of the cells that it discusses."""

    key: Key
    title: str
    points: float
    text: str
    model: str
    items: list[Item]
    results: list[str]


def read_rubric(solution: str) -> tuple[str, list[Item]]:
    """A model answer less its rubric, and the rubric's items: lines such as `- 2: Says why.`"""
    model, *rest = RUBRIC.split(solution, maxsplit=1)
    items = []
    for number, found in enumerate(ITEM.finditer("".join(rest)), 1):
        text, _, look_for = " ".join(found["text"].split()).partition(LOOK_FOR)
        items.append(Item(str(number), float(found["points"]), text.strip(), look_for.strip()))
    return (model + ITEM.sub("", "".join(rest))).strip(), items


def _question(master: Master, cell: Cell, title: str, above: Sequence[Cell]) -> Question:
    solution = MARKER.sub("", cell.secret or "")
    if not cell.is_solution:  # a task, whose secret is its own text with a mark scheme in it
        solution = "\n".join(
            line
            for line in solution.splitlines()
            if line not in cell.source.splitlines() or not line
        )
    named = RESULTS.search(solution)
    model, items = read_rubric(RESULTS.sub("", solution))
    earlier = master.cells[: master.cells.index(cell)]
    results = (
        re.findall(r"[\w-]+", named[1])
        if named
        else [c.id for c in earlier if c.role == "experiment"]
    )
    text = [other.source for other in above if other.role == "text"]
    if not cell.is_solution:
        text.append(cell.source)
    model = f"```\n{model}\n```" if cell.type == "code" and model else model
    return Question(
        (master.name, cell.id), title, cell.points or 0, "\n\n".join(text), model, items, results
    )


def questions(masters: Sequence[Master]) -> list[Question]:
    """Every cell with points that is not a test."""
    found = []
    for master in masters:
        for section in sections(master):
            title = section.title if len(masters) == 1 else f"{master.name}: {section.title}"
            for place, cell in enumerate(section.cells):
                if cell.points is not None and cell.role != "test":
                    found.append(_question(master, cell, title, section.cells[:place]))
    return found
