"""What the grader needs to know of a learning-management system. Each has a module."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.lms.archive import Name
from autograder.lms.people import People, Person
from autograder.lms.tables import Table
from wvlib.errors import InputError

NAMELESS = "its name does not say whose it is"
Files = Mapping[Name, Path | None]  # None for a file that was refused


@dataclass(frozen=True)
class Sender:
    """A student or a group, as a download names them. Feedback goes back under `entry`."""

    system: str
    id: str
    name: str = ""
    entry: str = ""
    late: bool = False


@dataclass(frozen=True)
class Upload:
    """One file of a download. `file` is the rest of its path; empty for the system's own notes."""

    sender: Sender
    file: Name
    time: datetime | None = None  # by the system's own clock
    number: int = 0  # which rises with each upload


@dataclass
class Column:
    """A sheet's column of scores. `maximum` is as it is written, and empty if it is not."""

    place: int
    title: str
    maximum: str


@dataclass
class Layout:
    """What a grade sheet holds."""

    columns: list[Column]
    people: list[Person]


@dataclass
class Match:
    """The people whom a submission may be from, or, for a group, is from."""

    people: list[Person] = field(default_factory=list)
    is_group: bool = False

    @property
    def is_clear(self) -> bool:
        """Whether a mark can go to these people."""
        return self.is_group or len(self.people) == 1


class System:
    """The defaults suit a system that names students by id, and times each attempt."""

    name: str
    how_to_upload_feedback: str
    has_class_list_ids = True  # its downloads' ids are those of its sheets
    has_one_column = False  # its sheet is for a single assignment, which it does not name
    separates_thousands = True
    takes_feedback_by_id = True  # and not under the names of its own download

    def wrote(self, entry: str) -> bool:
        """Whether a name at the top of a download has this system's form."""
        raise NotImplementedError

    def uploads(self, files: Files, people: People) -> dict[Name, Upload | str]:
        """What each file of a download is, or why that cannot be told."""
        raise NotImplementedError

    def attempts(self, uploads: Mapping[Name, Upload]) -> list[list[Name]]:
        """One sender's files, by attempt, earliest first."""
        by_time = defaultdict(list)
        for name, upload in uploads.items():
            by_time[upload.time or datetime.min].append(name)
        return [by_time[time] for time in sorted(by_time)]

    def is_lasting(self, sender: Sender) -> bool:
        """Whether the sender's id will be the same for the next assignment."""
        return True

    def layout(self, table: Table) -> Layout | None:
        """What a table holds, if it is this system's grade sheet."""
        return None

    def match(self, sender: Sender, people: People) -> Match:
        """Whom a sender is, among the people of a sheet or a class list."""
        if found := people.with_id(sender.id) or people.known_as(sender.id):
            return Match(found)
        return group(people, sender.id)

    def why_unmatched(self, senders: Sequence[Sender]) -> str:
        """What to do when a sheet has none of these senders."""
        return "Is it this course's sheet?"

    def feedback_suffix(self, sender: Sender) -> str:
        """The kind of file that the sender's feedback has to be."""
        return ".html"

    def feedback_columns(self, table: Table) -> tuple[int, int]:
        """A sheet's columns for feedback and for its format."""
        raise InputError(f"{self.name} takes feedback as a zip. Leave out --into.")

    def feedback_name(self, sender: Sender, file: str) -> str | None:
        """Where a feedback page goes in the zip, or None if too little is known of the sender."""
        return f"{sender.id}-{file}"


def group(people: People, name: str) -> Match:
    """The members of a group, if there is one of this name."""
    members = people.in_group(name)
    return Match(members, is_group=bool(members))
