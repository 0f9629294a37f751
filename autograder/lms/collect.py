"""From a download to nbgrader's submitted/STUDENT/ASSIGNMENT folders."""

import json
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, tzinfo
from itertools import count
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.lms.archive import Download, Name
from autograder.lms.names import Owner, blackboard_title, owner, safe_id, safe_name, system_of
from autograder.submission.select import BOOKKEEPING, NOTES, files_in
from wvlib.errors import InputError
from wvlib.files import digest

PARTICIPANT = "Moodle participant"  # whose number holds for one assignment only
File = tuple[Name, Path | None]  # None for a file that was refused
Item = tuple[Owner, Path | None]


def notes(submitted: Path) -> dict[str, Any]:
    """What the download said about a submission: system, name, late and order."""
    try:
        found = json.loads((submitted / NOTES).read_text("utf-8"))
        kinds = {"system": str, "name": str, "late": bool, "order": list}
        return {key: found[key] for key, kind in kinds.items() if isinstance(found[key], kind)}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def about_student(submitted: Path) -> dict[str, Any]:
    """Columns for a new student's row in the gradebook."""
    found = notes(submitted)
    scope = PARTICIPANT if found.get("system") == "Moodle" else None
    return {"last_name": safe_name(found.get("name", "")) or None, "lms_user_id": scope}


def _wrappers(names: Sequence[Name], assignments: Sequence[str]) -> int:
    """How many folders, or zips, are merely wrapped around the whole download."""
    for depth in count():
        inside = [name[depth:] for name in names if len(name) > depth + 1]
        if len({name[0] for name in inside}) != 1 or system_of(_tops(names, depth)):
            break
        holds_students = all(len(name) > 2 and name[1] not in assignments for name in inside)
        if not (holds_students or system_of(_tops(inside, 1))):
            break
    return depth


def _tops(names: Sequence[Name], depth: int) -> set[str]:
    return {name[depth] for name in names if len(name) > depth} - {"index.html"}


def _by_folder(path: Name, assignments: Sequence[str], assignment: str) -> Owner | None:
    """STUDENT/FILE, STUDENT/ASSIGNMENT/FILE or STUDENT.zip."""
    student, *rest = path
    if rest and rest[0] in assignments:
        return Owner("folder", student, "", tuple(rest[1:] if rest[0] == assignment else []))
    if student.lower().endswith(".zip"):  # its files are the student's own, not the instructor's
        return Owner("folder", student[:-4], "", path)
    return Owner("folder", student, "", tuple(rest)) if rest else None


def _owners(course: Course, assignment: str, files: Sequence[File]) -> list[Owner | None]:
    assignments, names = course.matching(), [name for name, _ in files]
    depth = _wrappers(names, assignments)
    paths = [name[depth:] for name in names]
    if not (system := system_of(_tops(paths, 0))):
        return [_by_folder(path, assignments, assignment) if path else None for path in paths]
    first_lines = dict.fromkeys(_tops(paths, 0), "")
    for name, file in files:
        if file and re.search(r"_attempt_[\d-]+\.txt$", name[-1]) and len(name) == depth + 1:
            first_lines[name[-1]] = file.read_text("utf-8", "replace").partition("\n")[0]
    title = blackboard_title(first_lines)
    return [owner(system, path, title) if path else None for path in paths]


def _is_work(item: Item) -> bool:
    return bool(re.search(r"\.(ipynb|json|zip)\b", item[0].file[-1].lower()))


def _latest(items: list[Item]) -> list[Item]:
    """The last attempt that has a notebook, and of Canvas's `a1-1`, `a1-2` only the last."""
    if times := [who.time for who, _ in [*filter(_is_work, items)] or items if who.time]:
        return [item for item in items if item[0].time == max(times)]

    def stem(who: Owner) -> str:
        return re.sub(r"( ?\(\d+\)|-\d+)+(?=\.)", "", who.file[0])

    last: dict[str, int] = defaultdict(int)
    for who, _ in items:
        last[stem(who)] = max(last[stem(who)], who.order)
    return [item for item in items if item[0].order == last[stem(item[0])]]


def _lay_out(items: list[Item], folder: Path, zone: tzinfo | None) -> None:
    folder.mkdir()
    for who, file in items:
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", who.file[-1])[-80:].lstrip(".")
        if name in BOOKKEEPING and (who.system != "folder" or len(who.file) > 1):
            name = f"submitted-{name}"  # a student cannot set their own time
        if who.order and len({other.order for other, _ in filter(_is_work, items)}) > 1:
            name = f"{who.order}-{name}"  # so that of two full notebooks the later is graded
        names = (f"{number}-{name}" if number > 1 else name for number in count(1))
        target = next(folder / name for name in names if not (folder / name).exists())
        shutil.copyfile(file, target) if file else target.write_text("This file was refused.\n")
    who = max((who for who, _ in items), key=lambda who: who.order)
    if who.time:
        local = who.time.replace(tzinfo=zone) if zone else who.time.astimezone()
        (folder / "timestamp.txt").write_text(f"{local.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC")
    if who.system != "folder":
        order = [str(who.time or ""), who.order]
        about = {"system": who.system, "name": who.name, "late": who.late, "order": order}
        (folder / NOTES).write_text(json.dumps(about), "utf-8")


def _install(course: Course, draft: Path, assignment: str, student: str) -> None:
    """Put a submission in place. One that it replaces is kept in replaced/."""
    target = course.path("submitted", assignment, student)
    if target.exists():
        old, new = ({file.name: digest(file) for file in files_in(f)} for f in (target, draft))
        if old == new:
            return
        if notes(target).get("order", []) > notes(draft).get("order", ["~"]):
            course.say(f"{student}: this download is older than the submission on file. Kept that.")
            return
        shelf = course.root / "replaced" / student
        shelf.mkdir(parents=True, exist_ok=True)
        target.rename(next(p for n in count(1) if not (p := shelf / f"{assignment}-{n}").exists()))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft.rename(target)


def collect(course: Course, assignment: str, source: Path, zone: tzinfo | None = None) -> list[str]:
    """Place every file of a download, and return a line for each one that could not be placed.

    `zone` is that of the times in the names; by default, this machine's.
    """
    if source.resolve() == (course.root / course.folders.submitted_directory).resolve():
        return []
    with course.lock():
        for leftover in course.root.glob(".collecting-*"):
            shutil.rmtree(leftover)
        with tempfile.TemporaryDirectory(prefix=".collecting-", dir=course.root) as scratch:
            download = Download(Path(scratch))
            download.read(source)
            unplaced = [f"{'/'.join(name)}: refused, as {why}" for name, why in download.refused]
            # A student whose only file was refused did submit something: it is unreadable.
            refused = [(name, None) for name, why in download.refused if "outside" not in why]
            files: list[File] = [*download.files, *refused]
            students: dict[str, list[Item]] = defaultdict(list)
            spellings: dict[str, str] = {}
            owners = _owners(course, assignment, files)
            for (name, file), who in zip(files, owners, strict=True):
                if who is None:
                    if name[-1] != "index.html" and file:
                        unplaced.append(f"{'/'.join(name)}: its name does not say whose it is")
                elif spellings.setdefault(safe_id(who.id).casefold(), who.id) != who.id:
                    unplaced.append(f"{'/'.join(name)}: its student's id is too like another's")
                elif who.file:
                    students[safe_id(who.id)].append((who, file))
            if not students:
                raise InputError(
                    "\n  ".join([f"No student's work was found in {source}.", *unplaced[:10]])
                )
            for student, items in students.items():
                if len(latest := _latest(items)) < len(items):
                    course.say(f"{student}: submitted more than once. Took the last notebook.")
                _lay_out(latest, draft := Path(scratch, f"student-{student}"), zone)
                _install(course, draft, assignment, student)
    course.say(f"Found the work of {len(students)} students in {source.name}.")
    return unplaced
