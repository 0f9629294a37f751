"""Finding the notebook to grade among a student's files, by content and not by name."""

import re
from collections.abc import Sequence
from pathlib import Path

from autograder.assignment.master import ORIGINAL_SUFFIX, Master
from autograder.submission.read import read_cells
from autograder.submission.rebuild import Submission, rebuild
from wvlib.errors import InputError

CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
NOTES = "lms.json"
EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")
BOOKKEEPING = (*EXCHANGE_FILES, NOTES)
MIN_LIKENESS = 0.3


def is_clutter(parts: Sequence[str]) -> bool:
    """Whether a path is one of those that systems and editors leave behind."""
    return any(part in CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def files_in(folder: Path) -> list[Path]:
    """A folder's files. A link is not followed: it could point at the solutions."""
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and file.resolve() == folder.resolve() / file.relative_to(folder)
        and not is_clutter(file.relative_to(folder).parts)
    ]


def is_for(submission: Submission) -> bool:
    """Whether a notebook is this assignment's: it has much of its text, or of its functions."""
    exercises = [entry for entry in submission.entries if entry.master and entry.master.names]
    answered = sum(not entry.is_blank for entry in exercises)
    return submission.likeness >= MIN_LIKENESS or answered > MIN_LIKENESS * len(exercises)


def choose(files: Sequence[Path], master: Master, rivals: Sequence[Master] = ()) -> Submission:
    """The submitted copy of the master with the most answers. InputError says why there is none.

    `rivals` are all the assignment's notebooks: a file goes to the one that it is most like.
    """
    files = [f for f in files if f.name not in (*BOOKKEEPING, *master.files)]
    files = [f for f in files if not f.name.endswith(ORIGINAL_SUFFIX)]
    proper = f"{master.name}.ipynb"
    submissions, problems = {}, []
    for file in files:
        try:
            submission = rebuild(cells := read_cells(file), master)
            others = (rebuild(cells, rival).likeness for rival in rivals if rival is not master)
            if is_for(submission) and submission.likeness >= max(others, default=0):
                submissions[file] = submission
            else:
                problems.append(f"{file.name} is a notebook, but not {master.name}.")
        except InputError as error:
            problems.append(str(error))
    if not submissions:
        raise InputError(" ".join(problems[:5]) or "No file was submitted.")
    # Of equals, higher numbers are later: "a1 (2).ipynb" after "a1 (1).ipynb" after "a1.ipynb".
    numbers = {file: [*map(int, re.findall(r"\d+", file.name))] for file in submissions}
    best = max(submissions, key=lambda file: (submissions[file].answered, numbers[file]))
    submission = submissions[best]
    if len(submissions) > 1:
        rest = ", ".join(file.name for file in submissions if file != best)
        submission.repairs.append(
            f"Several notebooks were submitted. Graded {best.name}, not {rest}."
        )
    elif best.name != proper:
        submission.repairs.append(f"{best.name} was recognised as {proper} by its content.")
    return submission
