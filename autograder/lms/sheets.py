"""Filling in the grade sheet that a learning-management system exported."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.lms.folders import Folders
from autograder.lms.people import People, Person
from autograder.lms.system import Column, Layout, Match, Sender, System
from autograder.lms.systems import SYSTEMS, read_sheet
from autograder.lms.tables import AMOUNT, Table, cell, plain, read_amount, words
from autograder.words import count
from wvlib.errors import InputError


@dataclass
class Score:
    """One submission's. `value` is None if it is not to be sent. `members` are a group's."""

    sender: Sender
    value: float | None
    members: list[Person] = field(default_factory=list)
    feedback: str = ""  # as HTML


def _holds(title: str, name: str) -> bool:
    """Whether a title has a name among its words: "HW 1" has "hw1", but "HW 10" has not."""
    parts, wanted = words(title), plain(name)
    runs = ("".join(parts[i:j]) for i in range(len(parts)) for j in range(i + 1, len(parts) + 1))
    return wanted in runs


def _titled(columns: list[Column], names: Sequence[str]) -> list[Column]:
    """The columns whose title is one of an assignment's names, or is made of their halves.

    "Assignment 2", "A2: Counting contexts" and "a2-counts (20%)" fit. "A2 quiz" does not.
    """
    halves = [re.split(r":|(?<=\d)-", name, maxsplit=1) for name in names]
    halves = [half for half in halves if len(half) == 2 and re.search(r"\d", half[0])]
    made = {plain(label + topic) for label, _ in halves for topic in ["", *dict(halves).values()]}
    telling = [names[0], *(":".join(half) for half in halves)]
    return (
        [column for column in columns if plain(column.title) in map(plain, names)]
        or [column for column in columns if plain(column.title) in made]
        or [column for column in columns if any(_holds(column.title, name) for name in telling)]
    )


def _column(
    system: System, table: Table, layout: Layout, names: Sequence[str], wanted: str | None
) -> Column:
    columns = layout.columns
    if wanted:
        titles = {column.place: table.header[column.place] for column in columns}
        found = [c for c in columns if plain(wanted) in (plain(c.title), plain(titles[c.place]))]
        found = found or [c for c in columns if _holds(titles[c.place], wanted)]
    else:
        found = columns if system.has_one_column else _titled(columns, names)
    if len(found) != 1:
        listed = "; ".join(table.header[column.place] for column in found or columns)
        raise InputError(
            f"Say which column is {names[0]}'s with --column. "
            f"{'Several fit' if found else 'No title fits'}: "
            f"{listed or 'it has no column of scores. Add the assignment in the LMS first'}."
        )
    return found[0]


def _decimal_mark(table: Table, layout: Layout) -> str:
    """That of the scores in the sheet, or else the one that goes with its separator."""
    texts = (cell(row, column.place) for row in table.body.values() for column in layout.columns)
    marks = (found[1] for text in texts if (found := re.fullmatch(r"\d+([.,])\d\d?", text)))
    return next(marks, "," if table.separator == ";" else ".")


def _match(score: Score, people: People) -> Match:
    found = SYSTEMS[score.sender.system].match(score.sender, people)
    if found.is_group or not score.members:
        return found
    rows = [next(filter(None, map(people.known_as, member.ids)), []) for member in score.members]
    return Match([row[0] for row in rows if len(row) == 1], is_group=True)


def fill_sheet(
    path: Path,
    names: Sequence[str],
    scores: Sequence[Score],
    max_score: float,
    column: str | None = None,
) -> tuple[bytes, list[str]]:
    """The sheet with these scores in the column of the assignment that has these `names`.

    Also returns notes on what was done.
    """
    if not (sheet := read_sheet(path)):
        raise InputError(
            f"{path} is not a grade sheet from Canvas, Moodle, Blackboard or Brightspace. "
            "Export it again, and leave its columns as they are."
        )
    system, table, layout = sheet
    if others := {score.sender.system for score in scores} - {system.name, Folders.name}:
        raise InputError(f"{path} is {system.name}'s sheet, but the download was {min(others)}'s.")
    target = _column(system, table, layout, names, column)
    most, mark, notes = max_score, "", []
    if target.maximum:
        most, mark = read_amount(target.maximum, system.separates_thousands)
    if not target.maximum or not most:
        most = max_score
        notes.append(f"The sheet gives the column no maximum, so scores are out of {max_score:g}.")
    elif most != max_score:
        notes.append(f"The column is out of {most:g}, so scores were scaled from {max_score:g}.")
    mark = mark or _decimal_mark(table, layout)

    people = People(layout.people)
    matches = [_match(score, people) for score in scores]
    claims = Counter(person.row for match in matches for person in match.people)
    values, replaced = {}, []
    for score, match in zip(scores, matches, strict=True):
        if score.value is None:
            for person in match.people if match.is_clear else ():
                if AMOUNT.fullmatch(old := cell(table.rows[person.row], target.place)):
                    replaced.append(
                        f"{person.id} has no final score here, and keeps the sheet's {old}."
                    )
            continue
        value = round(score.value * most / (max_score or 1), 2)
        text, who = (
            f"{value:.10g}".replace(".", mark),
            f"{score.sender.id} {score.sender.name}".strip(),
        )
        if len(match.people) < max(1, len(score.members)):
            missing = "has members who are not" if match.people else "is not"
            notes.append(f"{who} {missing} in the sheet. Enter {text} by hand.")
        for person in match.people:
            if not match.is_clear or claims[person.row] > 1:
                notes.append(f"{who} cannot be told from another student. Enter {text} by hand.")
                continue
            values[person.row], old = (
                {target.place: text},
                cell(table.rows[person.row], target.place),
            )
            if score.feedback:
                values[person.row] |= dict(
                    zip(system.feedback_columns(table), [score.feedback, "HTML"], strict=True)
                )
            if AMOUNT.fullmatch(old) and read_amount(old, thousands=False)[0] != value:
                replaced.append(f"{person.id} had {old} in the sheet, and now has {text}.")
    if not values:
        senders = [score.sender for score in scores]
        why = SYSTEMS[senders[0].system].why_unmatched(senders)
        raise InputError(f"None of the graded students could be found in {path}. {why}")
    filled = f"Filled in {count(len(values), 'score')} under {table.header[target.place]!r}."
    return table.with_values(values), [filled, *dict.fromkeys(notes), *replaced]
