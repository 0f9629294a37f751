"""Filling in the grade sheet that a learning-management system exported."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.lms.names import safe_id
from autograder.lms.tables import BOM, Cells, cell, id_cell, plain, read_text, readings
from autograder.results.table import Row, number
from wvlib.errors import InputError

AMOUNT = re.compile(r"\d+([.,]\d+)?")


@dataclass
class Layout:
    """A sheet's header row, the columns that may be the assignment's, and how to read the rest."""

    header: int
    columns: list[int]
    student: Callable[[Cells], list[str]]  # the ids by which a row may be known
    maximum: Callable[[int], str]
    name: Callable[[Cells], str] = lambda row: ""


def _amount(pattern: str, text: str) -> str:
    found = re.search(pattern + r"\D{0,8}(\d+([.,]\d+)?)", text, re.IGNORECASE)
    return found[1] if found else ""


def _layout(rows: Sequence[Cells], at: int) -> Layout | None:
    """The layout whose header is this row, if it is one."""
    header, below = rows[at], [row for row in rows[at + 1 :] if any(map(str.strip, row))]
    place = {plain(title): column for column, title in reversed(list(enumerate(header)))}

    def columns(pattern: str) -> list[int]:
        return [
            i for i, title in enumerate(header) if re.search(pattern, title.strip(), re.IGNORECASE)
        ]

    def ids(*titles: str) -> Callable[[Cells], list[str]]:
        return lambda row: [id_cell(row, place.get(title)) for title in titles]

    if "endoflineindicator" in place:  # Brightspace
        return Layout(
            at,
            columns("Points Grade"),
            ids("username", "orgdefinedid"),
            lambda column: _amount("MaxPoints", header[column]),
            lambda row: " ".join(ids("firstname", "lastname")(row)),
        )
    if "id" in place and ("student" in place or "lastname" in place):  # Canvas
        possible = next(
            (
                row
                for row in below[:3]
                if not cell(row, place["id"]) and any(map(AMOUNT.fullmatch, row))
            ),
            [],
        )
        return Layout(
            at,
            columns(r"\(\d+\)$"),
            ids("id", "sisloginid", "sisuserid"),
            lambda i: cell(possible, i),
        )
    if "username" in place and (numbered := columns(r"\|\d+$")):  # Blackboard
        return Layout(at, numbered, ids("username"), lambda i: _amount("Total Pts", header[i]))
    # Moodle translates its headers. Its rows begin "Participant 123", and the grade stands just
    # before the maximum grade, which is the same in every row.
    first = next((i for i, title in enumerate(header) if title.strip()), 0)
    if (
        below
        and all(re.fullmatch(r"\D+\d+", cell(row, first)) for row in below)
        and not AMOUNT.search(cell(header, first))
    ):
        for column in reversed(range(first + 2, len(header))):
            values = {cell(row, column) for row in below}
            if len(values) == 1 and AMOUNT.fullmatch(most := values.pop()) and cell(header, column):
                return Layout(
                    at,
                    [column - 1],
                    lambda row: re.findall(r"\d+$", cell(row, first)),
                    lambda _: most,
                )
    return None


def _column(header: Cells, layout: Layout, assignment: str, wanted: str | None) -> int:
    choices = layout.columns
    if wanted or len(choices) > 1:
        key = plain(wanted or assignment)
        exact = [
            i
            for i in choices
            if plain(re.sub(r"\s*(\(\d+\)|\[Total.*|Points Grade.*)$", "", header[i])) == key
        ]
        choices = exact or [i for i in choices if key in plain(header[i])]
    if len(choices) != 1:
        titles = (
            "; ".join(header[i] for i in layout.columns)
            or "none: add the assignment in the LMS first"
        )
        raise InputError(
            f"Say which column is {assignment}'s with --column. The sheet has: {titles}."
        )
    return choices[0]


def _parse(path: Path, text: str) -> tuple[str, list[Cells], Layout]:
    for separator, rows, header in readings(text):
        if layout := _layout(rows, header):
            return separator, rows, layout
    raise InputError(f"{path} is not a grade sheet from Canvas, Moodle, Blackboard or Brightspace.")


def _rows_of(scores: Sequence[Row], body: Sequence[Cells], layout: Layout) -> list[list[int]]:
    """For each student, the rows of the sheet that could be theirs."""
    by_id, by_name = defaultdict(list), defaultdict(list)
    for place, row in enumerate(body):
        for key in {safe_id(key).casefold() for key in layout.student(row) if key}:
            by_id[key].append(place)
        if name := plain(layout.name(row)):
            by_name[name].append(place)
    # Brightspace's download has an id that its sheets lack, so there the name has to do.
    return [
        by_name[plain(s.name)] if s.system == "Brightspace" else by_id[s.student.casefold()]
        for s in scores
    ]


def _written(rows: Sequence[Cells], text: str, separator: str) -> str:
    """The rows, with the quoting and the line ends of the text that they came from."""
    all_quoted = re.fullmatch(rf'("[^"]*"{re.escape(separator)}?)+\r?', text.partition("\n")[0])
    csv.writer(
        out := io.StringIO(),
        delimiter=separator,
        quoting=csv.QUOTE_ALL if all_quoted else csv.QUOTE_MINIMAL,
        lineterminator="\r\n" if "\r\n" in text else "\n",
    ).writerows(rows)
    return out.getvalue()


def fill_sheet(
    path: Path, assignment: str, scores: Sequence[Row], max_score: float, column: str | None = None
) -> tuple[bytes, list[str]]:
    """The sheet with these scores in the assignment's column, and notes on what was done."""
    marked = read_text(path)
    text = marked.removeprefix(BOM)
    separator, rows, layout = _parse(path, text)
    header, *body = rows[layout.header :]
    target = _column(header, layout, assignment, column)
    most, scale, notes = layout.maximum(target), 1.0, []
    if AMOUNT.fullmatch(most) and (amount := float(most.replace(",", "."))) not in (0, max_score):
        scale = amount / (max_score or 1)
        notes.append(f"The column is out of {most}, so scores were scaled from {max_score:g}.")
    candidates = _rows_of(scores, body, layout)
    claims, filled = Counter(place for places in candidates for place in places), 0
    for score, places in zip(scores, candidates, strict=True):
        value = number(round((score.score or 0) * scale, 2))
        if len(places) == 1 and claims[places[0]] == 1:
            row, filled = body[places[0]], filled + 1
            row += [""] * (target + 1 - len(row))
            row[target] = value.replace(".", ",") if "," in most or separator == ";" else value
        else:
            why = "cannot be told from another student" if places else "is not in the sheet"
            notes.append(f"{score.student} {score.name} {why}. Enter {value} by hand.")
    if not filled:
        raise InputError(
            f"None of the graded students is in {path}. Is it this course's sheet? "
            "Brightspace's must have first and last names."
        )
    sheet = (BOM * marked.startswith(BOM) + _written(rows, text, separator)).encode()
    return sheet, [f"Filled in {filled} scores under {header[target]!r}.", *notes]
