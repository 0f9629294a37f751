"""No system at all: STUDENT/FILE or STUDENT.zip, perhaps inside other folders."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count

from autograder.lms.archive import Name
from autograder.lms.people import People
from autograder.lms.system import NAMELESS, Files, Match, Sender, System, Upload, group
from autograder.lms.tables import plain
from wvlib.errors import InputError


def _is_work(path: Name) -> bool:
    return bool(re.search(r"\.(ipynb|json|zip)\b", path[-1].lower()))


def _stem(part: str) -> str:
    return re.sub(r"(?i)\.zip$", "", part)


def _listed_in(file: str, people: People) -> str | None:
    """The one id of the class list that a loose file's name holds, if there is just one."""
    parts = re.split(r"([ _.-])", file)[:41]
    runs = {
        "".join(parts[i:j]) for i in range(0, len(parts), 2) for j in range(i + 1, len(parts), 2)
    }
    found = {person.id for run in runs for person in people.known_as(run)}
    return found.pop() if len(found) == 1 else None


class Folders(System):
    """`level` is that of the students' folders, counting from 1, if the instructor has said."""

    name = "folder"
    how_to_upload_feedback = "Each page's name begins with its student's id."

    def __init__(
        self, assignment: str = "", assignments: Sequence[str] = (), level: int | None = None
    ) -> None:
        self.level, self.others = level, set(assignments) - {assignment}
        self._titles = {plain(part) for name in assignments for part in (name, name.split("-")[0])}

    def _names_assignment(self, part: str) -> bool:
        return plain(_stem(part)) in self._titles

    def _students_depth(self, paths: Collection[Name]) -> int:
        """The first depth at which the folders differ, unless they could as well be sections."""
        for depth in count():
            nested = [path[depth:] for path in paths if len(path) > depth + 1]
            below = defaultdict(set)  # of each folder here: where its notebooks are
            for path in nested:
                is_deep = len(path) > 2 and not self._names_assignment(path[1])
                below[path[0]].add(path[1] if is_deep else None)
            if len(below) != 1 or None in (inner := next(iter(below.values()))):
                break
            if len(inner) == 1 and all(len(path) == 3 for path in nested):
                raise self._doubt(nested[0], depth)
        crowded = [folder for folder, inner in below.items() if len(inner - {None}) > 1]
        names = [name for inner in below.values() for name in inner - {None}]
        is_all_deep = not any(None in inner for inner in below.values())
        if (
            crowded
            and (is_all_deep or 2 * len(crowded) >= len(below))
            and 2 * len({*names}) > len(names)
        ):
            raise self._doubt(next(p for p in nested if p[0] == crowded[0] and len(p) > 2), depth)
        return depth

    def _doubt(self, path: Name, depth: int) -> InputError:
        return InputError(
            f"In {'/'.join(path)}, is the student {path[0]} or {path[1]}? Add --level {depth + 1} "
            f"for the first or --level {depth + 2} for the second, or give `wvgrade roster` the "
            "class list. Nothing was changed."
        )

    def uploads(self, files: Files, people: People) -> dict[Name, Upload | str]:
        listed = {}
        for path in files:
            depths = [i for i, part in enumerate(path[:-1]) if people.known_as(_stem(part))]
            if depths:
                listed[path] = depths[-1] if len({path[i] for i in depths}) == 1 else depths[0]
        work = [path for path in files if _is_work(path)] or list(files)
        depths = [listed[path] for path in work if path in listed]
        if self.level:
            usual, listed = self.level - 1, {}
        elif 2 * len(depths) >= len(work):
            usual = max(set(depths), key=depths.count)
        else:
            usual, listed = self._students_depth(work), {}
        return {path: self._upload(path[listed.get(path, usual) :], people) for path in files}

    def _upload(self, path: Name, people: People) -> Upload | str:
        if not path:
            return NAMELESS
        student, *rest = path
        if student != _stem(student):  # the files in it are the student's, not the instructor's
            return Upload(Sender(self.name, _stem(student)), path)
        if not rest:
            listed = _listed_in(student, people)
            return Upload(Sender(self.name, listed), ("", student)) if listed else NAMELESS
        if rest[0] in self.others and len(rest) > 1:
            rest = []
        elif self._names_assignment(rest[0]) and len(rest) > 1:
            rest = rest[1:]
        return Upload(Sender(self.name, student), tuple(rest))

    def match(self, sender: Sender, people: People) -> Match:
        """Nothing says which kind of id a folder is named by."""
        found = people.known_as(sender.id)
        return Match(found) if found else group(people, sender.id)

    def why_unmatched(self, senders: Sequence[Sender]) -> str:
        return "Is it this course's sheet, and are the students' folders named by its ids?"
