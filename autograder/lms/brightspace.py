"""Brightspace. A folder or file is ID-FOLDER - [USER ]NAME - TIME, and no sheet has that ID."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache

from babel.dates import get_month_names

from autograder.lms.archive import Name
from autograder.lms.people import People, Person
from autograder.lms.system import (
    NAMELESS,
    Column,
    Files,
    Layout,
    Match,
    Sender,
    System,
    Upload,
    group,
)
from autograder.lms.tables import AMOUNT, Table, cell, id_cell, plain, words

NO_DASH = r"(?:(?! - ).)"
TIME = rf"{NO_DASH}{{0,25}}?20\d\d\D{NO_DASH}{{3,30}}?"
ENTRY = re.compile(
    rf"(?P<entry>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>{TIME}))(?: - (?P<file>.+))?"
)
CLOCK = re.compile(
    r"(?P<date>.*)\s(?P<hour>\d\d?)\s?[:_.h]?\s?(?P<minute>\d\d)\s?(?:(?P<half>[ap])\.?\s?m\.?)?",
    re.IGNORECASE,
)
COLUMN = re.compile(r"(?P<title>.*?)\s*Points Grade(?P<about>.*)", re.IGNORECASE)
LANGUAGES = "en fr fr_CA es pt nl de sv da nb it tr cy ar hi"


@cache
def _months() -> dict[str, set[int]]:
    months = defaultdict(set, sept={9})
    for language in LANGUAGES.split():
        for width in "wide", "abbreviated":
            for number, name in get_month_names(width, locale=language).items():
                months[plain(name)].add(number)
    return dict(months)


def _time(text: str) -> datetime | None:
    """Such as "Feb 1, 2027 926 PM" or "1 février 2027 21 26". None if it can be read two ways."""
    if not (found := CLOCK.fullmatch(text)):
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", found["date"])]
    names = [plain(word) for word in found["date"].split()]
    months = {month for name in names for month in _months().get(name, ())}
    if len(months) == 1 and len(numbers) == 2:
        year, month, day = max(numbers), months.pop(), min(numbers)
    elif len(numbers) == 3 and numbers[0] >= 2000:
        year, month, day = numbers
    else:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    try:
        return datetime(year, month, day, hour, int(found["minute"]))
    except ValueError:
        return None


def _upload(path: Name) -> Upload | str:
    if not (found := ENTRY.fullmatch(path[0])):
        return NAMELESS
    # What follows the entry says whether the download had folders, as feedback must too.
    entry = found["entry"] + (" - " if found["file"] else "/")
    sender = Sender(Brightspace.name, found["id"], found["name"], entry)
    return Upload(sender, (*filter(None, [found["file"]]), *path[1:]), _time(found["time"]))


class Brightspace(System):
    """Students are matched to its sheet by their user name or OrgDefinedId, or else by name."""

    name = "Brightspace"
    how_to_upload_feedback = "On the assignment's list of submissions, choose Add Feedback Files."
    has_class_list_ids = False
    takes_feedback_by_id = False

    def wrote(self, entry: str) -> bool:
        return bool(ENTRY.fullmatch(entry))

    def uploads(self, files: Files, people: People) -> dict[Name, Upload | str]:
        return {path: _upload(path) for path in files}

    def layout(self, table: Table) -> Layout | None:
        header, end = table.header, table.column("endoflineindicator")
        ids = [i for i in (table.column("username"), table.column("orgdefinedid")) if i is not None]
        if end is None or not ids:
            return None
        columns = []
        for place, title in enumerate(header):
            if found := COLUMN.fullmatch(title):
                most = AMOUNT.search(found["about"].lower().partition("maxpoints")[2])
                columns.append(Column(place, found["title"], most[0] if most else ""))
        first, last = table.column("firstname"), table.column("lastname")
        groups = [
            i
            for i in range(end)
            if i not in (*ids, first, last) and "grade" not in words(header[i])
        ]
        people = []
        for place, row in table.body.items():
            if own := [text for column in ids if (text := id_cell(row, column))]:
                names, memberships = (
                    (cell(row, first), cell(row, last)),
                    [cell(row, i) for i in groups],
                )
                people.append(Person(own[0], *names, own[1:], memberships, place))
        return Layout(columns, people)

    def match(self, sender: Sender, people: People) -> Match:
        if (members := group(people, sender.name.partition(" - ")[0])).people:
            return members
        parts = [part for part in sender.name.split() if part != "-"]
        for place, part in enumerate(parts):
            # A user name may also be someone's first name, so the rest must be the owner's name.
            rest = parts[:place] + parts[place + 1 :]
            for person in people.known_as(part):
                if person.name:
                    fits = person in people.named(" ".join(rest))
                else:
                    fits = len(rest) > 1 and part in person.ids
                if fits:
                    return Match([person])
        # Without the id, which a sheet may lack.
        return Match(people.named(sender.name) or self._named_after_id(parts, people))

    def _named_after_id(self, parts: list[str], people: People) -> list[Person]:
        is_id = len(parts) > 2 and re.search(r"[\d@]", parts[0]) and not people.known_as(parts[0])
        return people.named(" ".join(parts[1:])) if is_id else []

    def why_unmatched(self, senders: Sequence[Sender]) -> str:
        return "Is it this course's sheet? Export it with user names and first and last names."

    def feedback_name(self, sender: Sender, file: str) -> str | None:
        return f"{sender.entry}{file}" if sender.entry else None
