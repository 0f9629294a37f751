"""Working out what a download holds: the system, the students, and each one's attempts.

Nothing in the course changes here. A download that does not fit is refused as a whole.
"""

import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from itertools import count
from pathlib import Path

from nbgrader.utils import parse_utc

from autograder.assignment.master import Master
from autograder.lms.archive import Archive, Name
from autograder.lms.canvas import is_anonymous
from autograder.lms.folders import Folders
from autograder.lms.people import People, id_key
from autograder.lms.system import Files, Sender, System, Upload
from autograder.lms.systems import writer_of
from autograder.submission.read import read_notebook
from autograder.submission.select import BOOKKEEPING, TIMESTAMP, best_match, is_spare, select
from wvlib.errors import InputError

REFUSED = "This file was refused.\n"
SIDE_FILES = ("index.html",)
MAX_WITHOUT_NOTEBOOK = 2  # more students than this, and no notebook among them, is another task


@dataclass
class Arrival:
    """One attempt, laid out in a folder. `order` is comparable between those of one `clock`."""

    sender: Sender
    folder: Path
    answers: dict[str, int]  # how many each of its notebooks has
    clock: str = ""
    order: float = 0
    timestamp: str = ""


@dataclass
class Unplaced:
    """A file that went to no student. `file` is where it is, if it is this assignment's work."""

    name: str
    why: str
    file: str = ""


@dataclass
class Download:
    """What a download holds. `arrivals` has a list for each sender, earliest first."""

    system: System
    arrivals: list[list[Arrival]] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)


def count_answers(files: Sequence[Path], masters: Sequence[Master]) -> dict[str, int]:
    """For each notebook that is among the files, the most answers that a copy of it has."""
    copies = select(files, masters).copies
    return {name: max(copy.answered for copy in found.values()) for name, found in copies.items()}


def _platform(files: Files) -> tuple[System | None, int]:
    """The system, and how many folders or zips are merely wrapped around its download."""
    for depth in count():
        entries = {path[depth] for path in files if len(path) > depth} - {*SIDE_FILES}
        if system := writer_of(entries):
            return system, depth
        if len({path[depth] for path in files if len(path) > depth + 1}) != 1:
            break
    return None, 0


def _uploads(
    files: Files, folders: Folders, people: People
) -> tuple[System, dict[Name, Upload | str]]:
    system, depth = _platform(files)
    if system is None or folders.level:
        return folders, folders.uploads(files, people)
    inside = {path[depth:]: file for path, file in files.items() if len(path) > depth}
    found = system.uploads(inside, people)
    if not any(isinstance(upload, Upload) for upload in found.values()):
        # Names such as ann_2027_11_a2.ipynb only look like Canvas's. The class list may know them.
        loose = folders.uploads(inside, people)
        if any(isinstance(upload, Upload) for upload in loose.values()):
            system, found = folders, loose
    return system, {path: found.get(path[depth:], "it is outside the download") for path in files}


def _lay_out(uploads: dict[Name, Upload], archive: Archive, folder: Path) -> None:
    """Put an attempt's files side by side, under names that are safe and unique."""
    folder.mkdir()
    for path, upload in uploads.items():
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", upload.file[-1])[-80:].lstrip(".") or "file"
        if name in BOOKKEEPING and (upload.sender.system != Folders.name or len(upload.file) > 1):
            name = f"submitted-{name}"  # a student cannot set their own time
        names = (f"{number}-{name}" if number > 1 else name for number in count(1))
        target = next(folder / name for name in names if not (folder / name).exists())
        if file := archive.files.get(path):
            shutil.copyfile(file, target)
        else:
            target.write_text(REFUSED)


def _arrival(
    uploads: dict[Name, Upload], archive: Archive, masters: Sequence[Master], zone: tzinfo | None
) -> Arrival:
    _lay_out(uploads, archive, folder := archive.new_path())
    last = max(uploads.values(), key=lambda upload: upload.number)
    named = max(
        uploads,
        key=lambda path: (
            ".ipynb" in path[-1].lower(),
            not is_spare(uploads[path].file[-1]),
            uploads[path].number,
        ),
    )
    arrival = Arrival(
        uploads[named].sender, folder, count_answers(sorted(folder.iterdir()), masters)
    )
    if last.time:
        local = last.time.replace(tzinfo=zone) if zone else last.time.astimezone()
        arrival.timestamp = f"{local.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
        arrival.clock, arrival.order = "time", last.time.replace(tzinfo=UTC).timestamp()
    elif last.number:
        arrival.clock, arrival.order = "number", last.number
    else:  # the best evidence left is when the files were put in the zip, or saved
        arrival.clock, arrival.order = "saved", max(archive.saved.get(path, 0) for path in uploads)
        if (folder / TIMESTAMP).exists():
            arrival.timestamp = (folder / TIMESTAMP).read_text("utf-8-sig", "replace")
            with suppress(ValueError, OverflowError):  # grading names a time that it cannot read
                arrival.order = parse_utc(arrival.timestamp).replace(tzinfo=UTC).timestamp()
                arrival.clock = "time"
    return arrival


def _check_assignment(
    download: Download, assignment: str, other_masters: Callable[[], list[Master]]
) -> None:
    """Refuse a download in which most of the work is for something else."""
    lacking = [attempts for attempts in download.arrivals if not any(a.answers for a in attempts)]
    ours = len(download.arrivals) - len(lacking)
    if len(lacking) <= ours:
        return
    masters, kinds = other_masters(), Counter[str]()
    for attempts in lacking:
        for file in attempts[-1].folder.iterdir():
            with suppress(InputError):
                match = best_match(read_notebook(file), masters)
                kinds[match.master.assignment if match else "another assignment"] += 1
                break
    if kinds.total() > ours:
        other, number = kinds.most_common(1)[0]
        raise InputError(
            f"This looks like the download for {other}: {number} of its {len(download.arrivals)} "
            f"students handed that in, and {ours} handed in {assignment}. Nothing was changed."
        )
    if not ours and len(lacking) > MAX_WITHOUT_NOTEBOOK:
        raise InputError(
            f"No student in this download handed in {assignment}. Nothing was changed."
        )


def _check_placed(download: Download, source: Path) -> None:
    """Refuse a download in which most of the work is nobody's."""
    lost = [unplaced for unplaced in download.unplaced if unplaced.file]
    if len(lost) > len(download.arrivals) or not download.arrivals:
        lines = [f"  {one.name}: {one.why}" for one in (lost or download.unplaced)[:10]]
        advice = (
            "Give `wvgrade roster` the class list, so that ids in the names can be recognised, or "
            "put each student's files in a folder named by their id. Nothing was changed."
        )
        heading = "Whose work is this?" if lost else f"No student's work was found in {source}."
        raise InputError("\n".join([heading, *lines, advice]))


def survey(
    archive: Archive,
    masters: Sequence[Master],
    other_masters: Callable[[], list[Master]],
    people: People,
    folders: Folders,
    zone: tzinfo | None,
) -> Download:
    """`people` are the students known so far. `zone` is that of the times in the names."""
    # A student whose only file was refused did hand something in: it is unreadable.
    files: Files = dict.fromkeys(archive.refused) | archive.files
    system, uploads = _uploads(files, folders, people)
    download = Download(system)
    for path, why in (archive.refused | archive.outside).items():
        download.unplaced.append(Unplaced("/".join(path), f"refused, as {why}"))
    senders: dict[str, dict[Name, Upload]] = defaultdict(dict)
    spellings: dict[str, str] = {}
    for path, upload in uploads.items():
        if isinstance(upload, Upload):
            given = upload.sender.id if is_anonymous(upload.sender) else upload.sender.id.casefold()
            if spellings.setdefault(id_key(given), given) != given:
                upload = "its student's id is too like another's"
            elif upload.file:
                senders[given][path] = upload
        if isinstance(upload, str) and (file := files[path]) and path[-1] not in SIDE_FILES:
            is_work = bool(count_answers([file], masters))
            download.unplaced.append(Unplaced("/".join(path), upload, str(file) if is_work else ""))
    for own in senders.values():
        attempts = [{path: own[path] for path in paths} for paths in system.attempts(own)]
        download.arrivals.append([_arrival(one, archive, masters, zone) for one in attempts])
    _check_placed(download, archive.source)
    _check_assignment(download, masters[0].assignment, other_masters)
    return download
