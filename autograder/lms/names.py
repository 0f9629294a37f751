"""Whose file is this? Each system says so in the file's name, or in its folder's."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

CANVAS = re.compile(
    r"(?:(?P<name>[^_]*)_)??(?P<late>LATE_|late_)?(?P<id>(?<=_)\d+|anon_[^_]+)_"
    r"(?P<order>\d+)_(?P<file>.+)"
)
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<title_and_id>[^_]+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<month>[A-Z][a-z]{2})[a-z]* "
    r"(?P<day>\d\d?), (?P<year>\d{4}) "
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s?(?P<half>[AP]M)(?: - (?P<file>.+))?"
)
# In order of strictness, which settles a tie. Each takes the first id in a name.
SYSTEMS = {"Blackboard": BLACKBOARD, "Brightspace": BRIGHTSPACE, "Moodle": MOODLE, "Canvas": CANVAS}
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


def safe_name(text: str) -> str:
    """A name that is safe in formgrader, which does not escape names."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub(r"[<>\"&\x00-\x1f]", "", text)[:128]


def system_of(names: Collection[str]) -> str | None:
    """The system that wrote most of these names. One student's file name cannot sway it."""
    votes = {
        system: sum(bool(SYSTEMS[system].fullmatch(name)) for name in names) for system in SYSTEMS
    }
    best = max(votes, key=votes.__getitem__)
    return best if 2 * votes[best] >= len(names) > 0 else None


def blackboard_title(first_lines: Mapping[str, str]) -> str:
    """The assignment's title, given each name and, for a receipt, its "Name: ... (user)" line.

    Both a title and a user name may hold underscores. With no receipt, the title is what all share.
    """
    heads = {name: m["title_and_id"] for name in first_lines if (m := BLACKBOARD.fullmatch(name))}
    for name, head in heads.items():
        user = re.search(r"\(([^()]+)\)\s*$", first_lines[name])
        if user and head.endswith(f"_{user[1]}") and name.count("_attempt_") == 1:
            return head.removesuffix(f"_{user[1]}")
    return "_".join(commonprefix([head.split("_")[:-1] for head in heads.values()]))


def owner(system: str, path: Sequence[str], title: str = "") -> Owner | None:
    """The owner that the first part of a path names, if it is as this system writes it."""
    if not (match := SYSTEMS[system].fullmatch(path[0])):
        return None
    found = match.groupdict()
    file = (*filter(None, [found["file"]]), *path[1:])
    who = Owner(system, found.get("id", ""), found.get("name") or "", file)
    try:
        if system == "Blackboard":
            time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
            return who._replace(id=found["title_and_id"].removeprefix(f"{title}_"), time=time)
        if system == "Brightspace":
            day = int(found["year"]), MONTHS.index(found["month"]) + 1, int(found["day"])
            hour = int(found["hour"]) % 12 + 12 * (found["half"] == "PM")
            return who._replace(time=datetime(*day, hour, int(found["minute"])))
    except ValueError:  # not a real date
        return None
    return who._replace(order=int(found.get("order", 0)), late=bool(found.get("late")))
