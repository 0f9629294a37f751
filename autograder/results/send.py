"""`wvgrade feedback`: the class's feedback, in the form that its LMS takes back in one upload."""

import json
from dataclasses import replace
from pathlib import Path, PurePosixPath

from autograder.lms.folders import Folders
from autograder.lms.systems import SYSTEMS
from autograder.output import zipped
from autograder.results.export import into_sheet, split_ready
from autograder.results.feedback import Feedback
from autograder.results.table import ClassResults, Row
from autograder.submission.markdown import to_html
from autograder.words import count
from wvlib.errors import InputError


def _file(feedback: Feedback, row: Row, suffix: str) -> bytes:
    if suffix == ".ipynb":
        cell = {
            "cell_type": "markdown",
            "metadata": {},
            "source": feedback.render("feedback.md", row, with_answers=True),
        }
        return json.dumps(
            {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        ).encode()
    page = feedback.render("feedback.html", row).encode()
    return zipped({"feedback.html": page}) if suffix == ".zip" else page


def feedback_zip(results: ClassResults, partial: bool, pages: bool) -> tuple[bytes, list[str]]:
    """The zip, and notes on it. Each file is made afresh. `pages` asks for HTML in any case."""
    rows, notes = split_ready(results, partial)
    records = results.ledger.students
    senders = {
        row.student: records[row.student].last_sender if row.student in records else row.sender
        for row in rows
    }
    platforms = [sender.system for sender in senders.values() if sender.system != Folders.name]
    system, feedback = SYSTEMS[platforms[0] if platforms else Folders.name], Feedback(results)
    files, by_hand = {}, []
    for row in rows:
        sender = senders[row.student]
        sender = replace(sender, id=row.student) if system.takes_feedback_by_id else sender
        suffix = ".html" if pages else system.feedback_suffix(sender)
        name = system.feedback_name(sender, f"{results.assignment}-feedback{suffix}")
        if name is None or name in files or PurePosixPath(name).is_absolute():
            by_hand.append(row.student)
        else:
            files[name] = _file(feedback, row, suffix)
    if by_hand:
        notes.append(
            f"Send these their pages in feedback/ yourself: {', '.join(by_hand)}. No download "
            f"on file gives a name that {system.name} takes back. Running it again may."
        )
    if not files:
        raise InputError(" ".join(notes))
    return zipped(files), [
        f"It holds the feedback of {count(len(files), 'student')}.",
        *notes,
        system.how_to_upload_feedback,
    ]


def feedback_sheet(
    results: ClassResults, sheet: Path, column: str | None, partial: bool
) -> tuple[bytes, list[str]]:
    """Blackboard's sheet, with the scores and the feedback in it."""
    feedback = Feedback(results)

    def as_one_line(row: Row) -> str:
        return to_html(feedback.render("feedback.md", row, with_answers=False)).replace("\n", " ")

    content, notes = into_sheet(results, sheet, column, partial, as_one_line)
    return content, [*notes, "In the Grade Center, choose Work Offline, then Upload."]
