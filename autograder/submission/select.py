"""Finding the notebook to grade among a student's files, by content and not by name."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.assignment.master import ORIGINAL_SUFFIX, Master
from autograder.submission.read import StudentNotebook, read_notebook
from autograder.submission.rebuild import Submission, rebuild
from wvlib.errors import InputError

CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
TIMESTAMP = "timestamp.txt"
EXCHANGE_FILES = (TIMESTAMP, "submission_secret.txt")
NOTES = "lms.json"  # in a course folder of version 1
BOOKKEEPING = (*EXCHANGE_FILES, NOTES)
DOCUMENTS = "pdf doc docx odt pages rtf txt md html tex png jpg jpeg heic"
MIN_LIKENESS = 0.3


def is_clutter(parts: Sequence[str]) -> bool:
    """Whether a path is one of those that systems and editors leave behind."""
    return any(part in CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def files_in(folder: Path) -> list[Path]:
    """A folder's files. A link is not followed: it could point at the solutions."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter([name])]
        found += [Path(parent, name) for name in names if not is_clutter([name])]
    return sorted(file for file in found if file.is_file() and not file.is_symlink())


def is_document(file: Path) -> bool:
    """Whether a file is of a kind that people write answers in."""
    return file.suffix.lower()[1:] in DOCUMENTS.split() and file.name not in BOOKKEEPING


def is_spare(name: str) -> bool:
    """Whether a file's name suggests that it is not the one meant."""
    return bool(re.search("backup|draft|old|copy", name, re.IGNORECASE))


def is_for(submission: Submission) -> bool:
    """Whether a notebook is this assignment's: it has much of its text, or of its functions."""
    exercises = [entry for entry in submission.entries if entry.master and entry.master.names]
    answered = sum(not entry.is_blank for entry in exercises)
    return submission.likeness >= MIN_LIKENESS or answered > MIN_LIKENESS * len(exercises)


def best_match(notebook: StudentNotebook, masters: Sequence[Master]) -> Submission | None:
    """The notebook, rebuilt on the master that it is most like, if it is like any."""
    rebuilt = [rebuild(notebook, master) for master in masters]
    return max(filter(is_for, rebuilt), key=lambda submission: submission.likeness, default=None)


@dataclass
class Selection:
    """What a student's files are. The dictionaries' keys are the names of the masters."""

    copies: dict[str, dict[Path, Submission]] = field(default_factory=dict)
    other_notebooks: list[Path] = field(default_factory=list)
    other_files: dict[Path, str] = field(default_factory=dict)  # with why it is not a notebook

    @property
    def others(self) -> list[Path]:
        """The files that are not copies of the assignment's notebooks."""
        return [*self.other_notebooks, *self.other_files]

    def contenders(self, master: Master) -> list[Path]:
        """The copies that could be the one meant, likeliest first. More than one is a doubt."""
        copies = self.copies.get(master.name, {})
        work = {file: _work(submission) for file, submission in copies.items()}

        def likelihood(file: Path) -> tuple[object, ...]:
            # Of equals, higher numbers are later: "a1 (2)" after "a1 (1)" after "a1".
            numbers = [int(digits) for digits in re.findall(r"\d{1,20}", file.name)]
            return copies[file].answered, not is_spare(file.name), numbers, len(work[file])

        # Jupyter makes checkpoints by itself, and a copy with no work of its own adds nothing.
        files = [file for file in copies if not file.stem.endswith("-checkpoint")] or [*copies]
        kept: list[Path] = []
        for file in sorted(files, key=likelihood, reverse=True):
            if not any(work[file] <= work[better] for better in kept):
                kept = [better for better in kept if not work[better] < work[file]] + [file]
        return kept

    def submission(self, master: Master) -> Submission:
        """The likeliest copy of a master. InputError says why there is none."""
        if not (contenders := self.contenders(master)):
            wrong = [
                f"{f.name} is a notebook, but not {master.name}." for f in self.other_notebooks
            ]
            why = " ".join([*wrong, *self.other_files.values()][:5])
            raise InputError(why or f"No copy of {master.name}.ipynb was submitted.")
        copies, best = self.copies[master.name], contenders[0]
        if len(copies) > 1:
            rest = ", ".join(file.name for file in copies if file != best)
            note = f"Several notebooks were submitted. Graded {best.name}, not {rest}."
        elif best.name != f"{master.name}.ipynb":
            note = f"{best.name} was recognised as {master.name}.ipynb by its content."
        else:
            return copies[best]
        return replace(copies[best], repairs=[*copies[best].repairs, note])


def _work(submission: Submission) -> set[tuple[str, str]]:
    """All that the student typed, by cell."""
    return {
        (entry.master.id if entry.master else "", entry.work.source.strip())
        for entry in submission.entries
        if not entry.is_blank
    }


def select(files: Sequence[Path], masters: Sequence[Master]) -> Selection:
    """Sort a student's files into copies of each of an assignment's notebooks, and the rest."""
    handed_out = {Path(name).name for master in masters for name in master.files}
    selection = Selection()
    for file in files:
        if file.name in (*BOOKKEEPING, *handed_out) or file.name.endswith(ORIGINAL_SUFFIX):
            continue
        try:
            submission = best_match(read_notebook(file), masters)
        except InputError as error:
            selection.other_files[file] = str(error)
            continue
        if submission is None:
            selection.other_notebooks.append(file)
        else:
            selection.copies.setdefault(submission.master.name, {})[file] = submission
    return selection
