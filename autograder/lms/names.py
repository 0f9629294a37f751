"""Whose file is this? Each system says so in the file's name, or in its folder's."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

CANVAS = re.compile(
    r"(?:(?P<name>[^_]*)_)??(?P<late>LATE_|late_)?(?:(?P<id>\d+)|(?P<anonymous>anon_[^_]+))_"
    r"(?P<order>\d+)_(?P<file>.+)"
)
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<title_and_id>.+_.+)_attempt_(?P<time>\d{4}(-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<month>[A-Z][a-z]{2})[a-z]* "
    r"(?P<day>\d\d?), (?P<year>\d{4}) "
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s?(?P<half>[AP]M)(?: - (?P<file>.+))?"
)
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


class Owner(NamedTuple):
    """`file` is the rest of the path; empty for the system's own notes. `time` is local."""

    system: str
    id: str
    name: str
    file: tuple[str, ...]
    time: datetime | None = None
    order: int = 0
    late: bool = False


def safe_id(text: str) -> str:
    """An id that is safe as a folder's name, in a web page, and in nbgrader's patterns."""
    kept = (c if c in ".@-_" or unicodedata.category(c)[0] in "LMN" else "_" for c in text.strip())
    return "".join(kept).strip(".")[:60] or "_"


def blackboard_title(paths: Sequence[Sequence[str]]) -> str:
    """The assignment's title. It and a user name may both hold _, but all files share it."""
    heads = {
        m["title_and_id"] for path in paths for part in path if (m := BLACKBOARD.fullmatch(part))
    }
    shared = []
    for pieces in zip(*(head.split("_")[:-1] for head in heads), strict=False):
        if len(set(pieces)) > 1:
            break
        shared.append(pieces[0])
    return "_".join(shared)


def owner(path: Sequence[str], title: str = "") -> Owner | None:
    """The owner named by the first part of the path that a system wrote, if any."""
    for depth, part in enumerate(path):
        below = tuple(path[depth + 1 :])

        def file(match: re.Match[str], below: tuple[str, ...] = below) -> tuple[str, ...]:
            return (match["file"], *below) if match["file"] else below

        try:
            if m := BLACKBOARD.fullmatch(part):
                user = m["title_and_id"].removeprefix(f"{title}_")
                time = datetime.strptime(m["time"], "%Y-%m-%d-%H-%M-%S")
                return Owner("Blackboard", user, "", file(m), time)
            if m := BRIGHTSPACE.fullmatch(part):
                hour = int(m["hour"]) % 12 + 12 * (m["half"] == "PM")
                day = int(m["year"]), MONTHS.index(m["month"]) + 1, int(m["day"])
                time = datetime(*day, hour, int(m["minute"]))
                return Owner("Brightspace", m["id"], m["name"], file(m), time)
        except ValueError:  # not a real date
            return None
        if m := MOODLE.fullmatch(part):
            return Owner("Moodle", m["id"], m["name"], file(m))
        # Canvas makes no folders, and its pattern is loose enough to match one by chance.
        is_file = not below or part.lower().endswith(".zip")
        if is_file and (m := CANVAS.fullmatch(part)) and (m["name"] is not None or m["anonymous"]):
            who, late = m["id"] or m["anonymous"], bool(m["late"])
            return Owner("Canvas", who, m["name"] or "", file(m), None, int(m["order"]), late)
    return None
