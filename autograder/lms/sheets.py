"""Filling in the grade sheet that a learning-management system exported."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.lms.names import safe_id
from autograder.standings import Row, number
from wvlib.errors import InputError
from wvlib.files import naming_errors

MAX_BYTES = 50_000_000
AMOUNT = re.compile(r"\d+([.,]\d+)?")
Cells = list[str]


@dataclass
class Layout:
    """A sheet's header row, the columns that may be the assignment's, and how to read the rest."""

    header: int
    columns: list[int]
    student: Callable[[Cells], list[str]]  # the ids by which a row may be known
    maximum: Callable[[int], str]
    name: Callable[[Cells], str] = lambda row: ""


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).casefold()))


def _at(row: Cells, column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def _amount(pattern: str, text: str) -> str:
    found = re.search(pattern + r"\D{0,8}(\d+([.,]\d+)?)", text, re.IGNORECASE)
    return found[1] if found else ""


def _layout(rows: Sequence[Cells], at: int) -> Layout | None:
    """The layout whose header is this row, if it is one."""
    header, below = rows[at], [row for row in rows[at + 1 :] if any(map(str.strip, row))]
    place = {_plain(title): column for column, title in reversed(list(enumerate(header)))}

    def columns(pattern: str) -> list[int]:
        return [
            i for i, title in enumerate(header) if re.search(pattern, title.strip(), re.IGNORECASE)
        ]

    def ids(*titles: str) -> Callable[[Cells], list[str]]:
        return lambda row: [_at(row, place.get(title)).lstrip("#") for title in titles]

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
                if not _at(row, place["id"]) and any(map(AMOUNT.fullmatch, row))
            ),
            [],
        )
        return Layout(
            at,
            columns(r"\(\d+\)$"),
            ids("id", "sisloginid", "sisuserid"),
            lambda i: _at(possible, i),
        )
    if "username" in place and (numbered := columns(r"\|\d+$")):  # Blackboard
        return Layout(at, numbered, ids("username"), lambda i: _amount("Total Pts", header[i]))
    # Moodle translates its headers. Its rows begin "Participant 123", and the grade stands just
    # before the maximum grade, which is the same in every row.
    first = next((i for i, title in enumerate(header) if title.strip()), 0)
    if (
        below
        and all(re.fullmatch(r"\D+\d+", _at(row, first)) for row in below)
        and not AMOUNT.search(_at(header, first))
    ):
        for column in reversed(range(first + 2, len(header))):
            values = {_at(row, column) for row in below}
            if len(values) == 1 and AMOUNT.fullmatch(most := values.pop()) and _at(header, column):
                return Layout(
                    at,
                    [column - 1],
                    lambda row: re.findall(r"\d+$", _at(row, first)),
                    lambda _: most,
                )
    return None


def _column(header: Cells, layout: Layout, assignment: str, wanted: str | None) -> int:
    choices = layout.columns
    if wanted or len(choices) > 1:
        key = _plain(wanted or assignment)
        exact = [
            i
            for i in choices
            if _plain(re.sub(r"\s*(\(\d+\)|\[Total.*|Points Grade.*)$", "", header[i])) == key
        ]
        choices = exact or [i for i in choices if key in _plain(header[i])]
    if len(choices) != 1:
        titles = (
            "; ".join(header[i] for i in layout.columns)
            or "none: add the assignment in the LMS first"
        )
        raise InputError(
            f"Say which column is {assignment}'s with --column. The sheet has: {titles}."
        )
    return choices[0]


def _read(path: Path) -> tuple[str, str, list[Cells], Layout]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(
            f"{path} is over {MAX_BYTES:,} bytes, which is too large for a grade sheet."
        )
    if path.read_bytes().startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise InputError(f"{path} is an Excel workbook. Save it as CSV UTF-8.")
    with naming_errors(path):
        text = path.read_bytes().decode("utf-8-sig")
    for separator in ",;\t|":
        try:
            rows = list(
                csv.reader(
                    io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=False
                )
            )
        except csv.Error:
            continue
        if layout := next(
            filter(None, (_layout(rows, at) for at in range(min(10, len(rows))))), None
        ):
            return text, separator, rows, layout
    raise InputError(f"{path} is not a grade sheet from Canvas, Moodle, Blackboard or Brightspace.")


def fill_sheet(
    path: Path, assignment: str, scores: Sequence[Row], max_score: float, column: str | None = None
) -> tuple[bytes, list[str]]:
    """The sheet with these scores in the assignment's column, and notes on what was done."""
    text, separator, rows, layout = _read(path)
    target = _column(rows[layout.header], layout, assignment, column)
    remarks = []
    most = layout.maximum(target)
    scale = float(most.replace(",", ".")) / max_score if AMOUNT.fullmatch(most) and max_score else 1
    if scale not in (0, 1):
        remarks.append(
            f"The sheet's column is out of {most}, so scores were scaled from {max_score:g}."
        )
    body = rows[layout.header + 1 :]
    places: dict[str, list[Cells]] = {}
    for row in body:
        keys = {
            safe_id(unicodedata.normalize("NFC", key)).casefold()
            for key in layout.student(row)
            if key
        }
        for key in keys | {f"name:{_plain(layout.name(row))}"} - {"name:"}:
            places.setdefault(key, []).append(row)
    namesakes = Counter(_plain(score.name) for score in scores)
    filled = 0
    for score in scores:
        value = number(round((score.score or 0) * (scale or 1), 2))
        # Brightspace's download has an id that its sheets lack, so there the name has to do.
        by_name = score.system == "Brightspace"
        found = places.get(
            f"name:{_plain(score.name)}" if by_name else score.student.casefold(), []
        )
        if len(found) != 1 or (by_name and namesakes[_plain(score.name)] > 1):
            why = "is not in the sheet" if not found else "cannot be told from another student"
            remarks.append(f"{score.student} {score.name} {why}. Enter {value} by hand.")
            continue
        found[0] += [""] * (target + 1 - len(found[0]))
        found[0][target] = value.replace(".", ",") if "," in most or separator == ";" else value
        filled += 1
    if not filled:
        hint = (
            " Export it with first and last names."
            if any(s.system == "Brightspace" for s in scores)
            else ""
        )
        raise InputError(f"None of the graded students is in {path}.{hint}")
    out = io.StringIO()
    all_quoted = re.fullmatch(rf'("[^"]*"{re.escape(separator)}?)+\r?', text.partition("\n")[0])
    quoting = csv.QUOTE_ALL if all_quoted else csv.QUOTE_MINIMAL
    ending = "\r\n" if "\r\n" in text else "\n"
    csv.writer(out, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)  # type: ignore[arg-type]
    mark = codecs.BOM_UTF8 if path.read_bytes().startswith(codecs.BOM_UTF8) else b""
    return mark + out.getvalue().encode(), [
        f"Filled in {filled} scores under {rows[layout.header][target]!r}.",
        *remarks,
    ]
