"""Blackboard. A file is TITLE_USER_attempt_TIME_FILE, and each attempt has a receipt, a .txt."""

import re
from collections import Counter
from datetime import datetime
from os.path import commonprefix

from autograder.lms.archive import Name
from autograder.lms.people import People, Person
from autograder.lms.system import NAMELESS, Column, Files, Layout, Sender, System, Upload
from autograder.lms.tables import AMOUNT, Table, cell, id_cell
from wvlib.errors import InputError

# The word "attempt" is translated.
ENTRY = re.compile(r"(?P<head>[^_]+_.+?)_[^_\d]+_(?P<time>\d{4}(-\d\d){5})(?:_(?P<file>.+)|\.txt)")
FORM = re.compile(r"\t.*|.{1,30}[:：]\s*|There (is|are) no student .*|No files were attached.*")
COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<about>[^\[\]]*)\])?\s*\|\d+")


def _receipts(files: Files) -> dict[str, tuple[str, str]]:
    """The user and name behind each TITLE_USER, from a first line such as "Name: Ann Lee (ann)"."""
    senders = {}
    for path, file in files.items():
        found = ENTRY.fullmatch(path[0])
        if file and found and not found["file"]:
            with file.open(encoding="utf-8-sig", errors="replace") as receipt:
                name = re.sub(r"^[^:：]*[:：]", "", receipt.readline(1000)).strip()
            person = re.fullmatch(r"(.*?)\s*\(([^()]+)\)", name)
            user, name = (person[2], person[1]) if person else (name, name)  # a group has no user
            if found["head"].endswith(f"_{user}"):
                senders[found["head"]] = user, name
    return senders


def _with_typed_text(files: Files) -> set[Name]:
    """The receipts that hold a student's own words: what others have too is Blackboard's."""
    lines = {}
    for path, file in files.items():
        if file and (found := ENTRY.fullmatch(path[0])) and not found["file"]:
            body = file.read_text("utf-8-sig", "replace").partition("\n\n")[2]
            lines[path] = {
                line for line in body.splitlines() if line.strip() and not FORM.fullmatch(line)
            }
    uses = Counter(line for own in lines.values() for line in own)
    most = max(1, len(lines) // 2)
    return {path for path, own in lines.items() if any(uses[line] <= most for line in own)}


def _title(heads: set[str], receipts: dict[str, tuple[str, str]], people: People) -> str:
    """Both a title and a user name may hold underscores, so evidence is needed to part them."""
    for head, (user, _) in receipts.items():
        return head.removesuffix(f"_{user}")
    shared = commonprefix([head.split("_")[:-1] for head in heads])
    titles = ["_".join(shared[:length]) for length in range(len(shared), 0, -1)]

    def listed(title: str) -> int:
        return sum(bool(people.known_as(head.removeprefix(f"{title}_"))) for head in heads)

    return max(titles, key=listed, default="")


class Blackboard(System):
    """Its sheet may have tabs, in a file named .xls."""

    name = "Blackboard"
    how_to_upload_feedback = (
        "Blackboard takes no zip back, so these pages are named by user name. To send all the "
        "feedback in one upload, download the assignment's column from the Grade Center with its "
        "comments included, and give that sheet to this command with --into."
    )

    def wrote(self, entry: str) -> bool:
        return bool(ENTRY.fullmatch(entry))

    def uploads(self, files: Files, people: People) -> dict[Name, Upload | str]:
        entries = {path: found for path in files if (found := ENTRY.fullmatch(path[0]))}
        receipts, typed = _receipts(files), _with_typed_text(files)
        title = _title({found["head"] for found in entries.values()}, receipts, people)
        uploads: dict[Name, Upload | str] = dict.fromkeys(files, NAMELESS)
        for path, found in entries.items():
            head = found["head"]
            if head not in receipts and not head.startswith(f"{title}_"):
                continue
            try:
                time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                continue
            user, name = receipts.get(head, (head.removeprefix(f"{title}_"), ""))
            file = (*filter(None, [found["file"]]), *path[1:])
            file = ("typed-in-blackboard.txt",) if path in typed else file
            uploads[path] = Upload(Sender(self.name, user, name), file, time)
        return uploads

    def layout(self, table: Table) -> Layout | None:
        """Where the titles are translated, the order is still last name, first name, user name."""
        found = {i: m for i, title in enumerate(table.header) if (m := COLUMN.fullmatch(title))}
        users, last, first = map(table.column, ["username", "lastname", "firstname"])
        if not found or (users is None and min(found) < 3):
            return None
        if users is None:
            last = next(i for i, title in enumerate(table.header) if title)
            first, users = last + 1, last + 2
        columns = []
        for place, title in found.items():
            about = title["about"] or ""
            most = AMOUNT.search(about)
            maximum = "100" if "percent" in about.lower() else most[0] if most else about
            columns.append(Column(place, title["title"], maximum))
        other_id = table.column("studentid")
        people = [
            Person(
                id_cell(row, users),
                cell(row, first),
                cell(row, last),
                [id_cell(row, other_id)],
                row=place,
            )
            for place, row in table.body.items()
            if id_cell(row, users)
        ]
        return Layout(columns, people)

    def feedback_columns(self, table: Table) -> tuple[int, int]:
        text, form = (
            table.column("feedbacktolearner", "feedbacktouser"),
            table.column("feedbackformat"),
        )
        if text is None or form is None:
            raise InputError(
                "The sheet has no Feedback to Learner column. In the Grade Center's Download, "
                "choose the one column, and tick Include Comments for this Column."
            )
        return text, form
