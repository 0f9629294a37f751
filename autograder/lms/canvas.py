"""Canvas. A file is NAME[_LATE]_USER_ATTACHMENT_FILE, where NAME may be a group's."""

import math
import re
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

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
from autograder.lms.tables import AMOUNT, Table, cell, id_cell, words

ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[^_]+)_(?P<number>\d{1,20})_(?P<file>.+)")
NUMBERS = re.compile(r"(?P<head>.*?)(?P<numbers>(?:_[1-9]\d{0,19}){2,})_(?P<file>.+)")
COLUMN = re.compile(r"(?P<title>.*?)\s*\(\d+\)")
COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d+)+(?=\.)")  # Canvas renames a second a2 to a2-1


def is_anonymous(sender: Sender) -> bool:
    """Whether the download hid who the sender is."""
    return sender.id.startswith("anon_")


def _readings(path: Name) -> list[Upload]:
    """A name may end in a number, and a file's may begin with one, so there can be several."""
    if found := ANONYMOUS.fullmatch(path[0]):
        sender = Sender(Canvas.name, found["id"], "", path[0], bool(found["late"]))
        return [Upload(sender, (found["file"], *path[1:]), number=int(found["number"]))]
    if not (found := NUMBERS.fullmatch(path[0])):
        return []
    numbers, uploads = found["numbers"].split("_")[1:], []
    for place, (user, attachment) in enumerate(pairwise(numbers)):
        head = "_".join([found["head"], *numbers[:place]])
        name = re.sub(r"(?i)(^|_)late$", "", head)
        sender = Sender(Canvas.name, user, name, path[0], name != head)
        file = path[0].removeprefix(f"{head}_{user}_{attachment}_")
        uploads.append(Upload(sender, (file, *path[1:]), number=int(attachment)))
    return uploads[:1] if uploads[0].sender.late else uploads


def _likely(readings: list[Upload], people: People, plain_ones: list[Upload]) -> list[Upload]:
    """The readings that the class list allows, or else those like the download's plain names."""
    if listed := [upload for upload in readings if people.with_id(upload.sender.id)]:
        readings = listed
    if len(readings) < 2 or not plain_ones:
        return readings
    # An assignment's files are uploaded within weeks, so their numbers are close.
    usual = statistics.median(upload.number for upload in plain_ones)
    return [upload for upload in readings if abs(math.log(upload.number / usual)) < math.log(2)]


class Canvas(System):
    """Its download has no times, only a mark on what was late."""

    name = "Canvas"
    how_to_upload_feedback = (
        "On the assignment's page, choose Re-Upload Submissions. Canvas gives each file the name "
        "of the one that the student handed in, so for a notebook the feedback is a notebook."
    )
    takes_feedback_by_id = False

    def wrote(self, entry: str) -> bool:
        return "." in entry and bool(_readings((entry,)))

    def uploads(self, files: Files, people: People) -> dict[Name, Upload | str]:
        readings = {path: _readings(path) for path in files}
        plain_ones = [found[0] for found in readings.values() if len(found) == 1][:100]
        likely = {path: _likely(found, people, plain_ones) for path, found in readings.items()}
        names = defaultdict(set)
        for found in likely.values():
            if len(found) == 1:
                names[found[0].sender.id].add(found[0].sender.name)
        uploads: dict[Name, Upload | str] = {}
        for path, found in likely.items():
            if not readings[path]:
                uploads[path] = NAMELESS
            elif len(found) != 1:
                ids = " or ".join(upload.sender.id for upload in readings[path])
                uploads[path] = f"its Canvas id could be {ids}"
            elif len(names[found[0].sender.id]) > 1:
                uploads[path] = f"it shares the Canvas id {found[0].sender.id} with another name"
            else:
                uploads[path] = found[0]
        return uploads

    def attempts(self, uploads: Mapping[Name, Upload]) -> list[list[Name]]:
        """Of the uploads of one file, the last is in the last attempt, and so on backwards."""
        numbers = defaultdict(set)
        for upload in uploads.values():
            numbers[COPY_NUMBER.sub("", upload.file[0])].add(upload.number)
        by_age = defaultdict(list)
        for path, upload in uploads.items():
            copies = numbers[COPY_NUMBER.sub("", upload.file[0])]
            by_age[sum(number > upload.number for number in copies)].append(path)
        return [by_age[age] for age in sorted(by_age, reverse=True)]

    def is_lasting(self, sender: Sender) -> bool:
        return not is_anonymous(sender)

    def layout(self, table: Table) -> Layout | None:
        header = table.header
        titles = {i: m["title"] for i, title in enumerate(header) if (m := COLUMN.fullmatch(title))}
        ids, names = table.column("id"), table.column("student", "lastname")
        if titles and (ids is None or names is None):  # the titles are translated, not the order
            names = next(i for i, title in enumerate(header) if title)
            ids = names + 1
        elif ids is None or names is None or not (titles or table.column("sisloginid", "section")):
            return None
        rows = {place: row for place, row in table.body.items() if id_cell(row, ids)}
        if not rows or not all(id_cell(row, ids).isdigit() for row in rows.values()):
            return None
        above = [row for place, row in table.body.items() if place < min(rows)]
        possible = next((r for r in above if any(AMOUNT.fullmatch(c.strip()) for c in r)), [])
        aliases = [table.column("sisloginid"), table.column("sisuserid")]
        people = []
        for place, row in rows.items():
            last, _, first = cell(row, names).partition(",")
            first = cell(row, table.column("firstname")) or first.strip()
            others = [id_cell(row, column) for column in aliases]
            person = Person(id_cell(row, ids), first, last, others, row=place)
            if sorted(words(person.name)) != ["student", "test"] or others[1]:  # Student View's
                people.append(person)
        return Layout([Column(i, title, cell(possible, i)) for i, title in titles.items()], people)

    def match(self, sender: Sender, people: People) -> Match:
        """A group's file bears the group's name, and the id of one member."""
        found, members = people.with_id(sender.id), group(people, sender.name)
        return members if found and found[0] in members.people else Match(found)

    def why_unmatched(self, senders: Sequence[Sender]) -> str:
        if not any(map(is_anonymous, senders)):
            return super().why_unmatched(senders)
        return (
            "The download was anonymous, and Canvas's sheet has no anonymous ids. Turn anonymous "
            "grading off, download the submissions again and give that zip to `wvgrade run`. "
            "Every mark stays with its file."
        )

    def feedback_suffix(self, sender: Sender) -> str:
        """A page would reach the student under their own file's name, and would not open."""
        name = sender.entry.lower()
        return ".zip" if name.endswith(".zip") else ".ipynb" if ".ipynb" in name else ".html"

    def feedback_name(self, sender: Sender, file: str) -> str | None:
        """Canvas takes the first two numbers between underscores for the user and the file."""
        if not (found := re.match(rf"((?:.*?_)??){re.escape(sender.id)}_(\d+)_", sender.entry)):
            return None
        head = re.sub(r"(?<![^_])(\d+)_", r"n\1_", found[1])
        return f"{head}{sender.id}_{found[2]}_{file}"
