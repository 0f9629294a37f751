"""Moodle. A folder or file is NAME_ID_assignsubmission_file, and ID is a participant or a group."""

import re
from collections.abc import Sequence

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
from autograder.lms.tables import AMOUNT, Table, cell, plain

ENTRY = re.compile(
    r"(?P<sender>(?P<name>.*?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+_?(?P<file>.*)"
)
PARTICIPANT = re.compile(r"(?P<word>\D+)(?P<id>\d+)")  # such as "Participant 12", in any language


def _upload(path: Name) -> Upload | str:
    if not (found := ENTRY.fullmatch(path[0])):
        return NAMELESS
    entry = f"{found['sender']}_assignsubmission_file"
    if path[0] != entry:  # before Moodle 4.1, a folder's name ended in an underscore
        entry += "_"
    sender = Sender(Moodle.name, found["id"] or found["name"], found["name"], entry)
    return Upload(sender, (*filter(None, [found["file"]]), *path[1:]))


def _is_called(person: Person, name: str) -> bool:
    """Whether a download's name is this person's. It may have a user name or a group before it."""
    own = sorted(plain(part) for part in person.name.split())
    is_hidden = any(plain(alias) == plain(f"{name}{person.id}") for alias in person.aliases)
    return is_hidden or all(part in plain(name) for part in own)


class Moodle(System):
    """Its download has no times. Only those in no group are sent without a number."""

    name = "Moodle"
    how_to_upload_feedback = (
        "In the assignment's grading actions, choose Upload multiple feedback files in a zip. "
        "Check the names that Moodle lists: an older Moodle takes a group's number for a student's."
    )
    has_class_list_ids = False
    takes_feedback_by_id = False
    has_one_column = True
    separates_thousands = False

    def wrote(self, entry: str) -> bool:
        return bool(ENTRY.fullmatch(entry))

    def uploads(self, files: Files, people: People) -> dict[Name, Upload | str]:
        return {path: _upload(path) for path in files}

    def is_lasting(self, sender: Sender) -> bool:
        return False

    def layout(self, table: Table) -> Layout | None:
        """The titles are translated. The grade is just before its maximum, which never varies."""
        header, body = table.header, table.body
        first = next((i for i, title in enumerate(header) if title), 0)
        found = {place: PARTICIPANT.fullmatch(cell(row, first)) for place, row in body.items()}
        ids = {place: match for place, match in found.items() if match}
        rows = {place: body[place] for place in ids}  # less any that someone added, such as a total
        kinds = {plain(match["word"]) for match in ids.values()}
        if (
            len(kinds) != 1
            or len(body) - len(rows) > len(rows)
            or AMOUNT.search(cell(header, first))
        ):
            return None
        if min(ids) != min(body):  # the header is the row just above them
            return None
        for column in reversed(range(first + 2, len(header))):
            values = {cell(row, column) for row in rows.values()}
            if len(values) == 1 and AMOUNT.fullmatch(most := values.pop()) and header[column]:
                break
        else:
            return None
        between = range(first + 1, column - 1)  # the name, an address, the status and the group
        people = []
        for place, match in ids.items():
            cells = [cell(rows[place], i) for i in between]
            aliases = [match[0], *(text for text in cells if "@" in text)]
            name = cells[0] if cells else ""
            people.append(Person(match["id"], "", name, aliases, cells[1:], place))
        return Layout([Column(column - 1, header[column - 1], most)], people)

    def match(self, sender: Sender, people: People) -> Match:
        """Groups and participants are numbered apart, so the number alone settles nothing."""
        if (members := group(people, sender.name)).people:
            return members
        return Match([p for p in people.with_id(sender.id) if _is_called(p, sender.name)])

    def why_unmatched(self, senders: Sequence[Sender]) -> str:
        return "Both the number and the name must agree. Is it this assignment's worksheet?"

    def feedback_name(self, sender: Sender, file: str) -> str | None:
        """Moodle cannot take feedback back for those in no group."""
        return f"{sender.entry}/{file}" if sender.entry and sender.id.isdigit() else None
