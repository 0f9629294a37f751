"""The graded notebook that formgrader shows, in which nothing of the student's can run."""

import json
import re
from functools import lru_cache
from html import escape
from typing import Any

from autograder.sandbox.examiner import Outcome
from autograder.submission.markdown import picture, to_html
from autograder.submission.read import StudentCell, joined, typed
from autograder.submission.rebuild import Entry, Submission

MAX_TEXT = 10_000  # characters of one cell's output
MAX_PICTURE_BYTES = 10_000_000  # for the whole notebook
PICTURE = re.compile(r"!\[|<img")  # one of the assignment's files, which only formgrader can find
AS_SUBMITTED = "[Output as submitted. It was not run again.]\n"
# MathJax commands that make links, set attributes or load extensions.
ACTIVE_TEX = re.compile(r"\\(?=href|require|style|class|cssId|mmlToken|unicode|bbox|toggle)")


def _stream(text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": "stdout", "text": text}


def _outputs(work: StudentCell, room: list[int]) -> list[dict[str, Any]]:
    """Saved outputs as plain text and pictures. `room` holds the bytes left for pictures."""
    kept, left = [], MAX_TEXT
    for output in work.outputs[:100]:
        bundle = typed(output, "data", dict)
        if (found := picture(bundle)) and len(found[1]) <= room[0]:
            room[0] -= len(found[1])
            kept.append({"output_type": "display_data", "data": dict([found]), "metadata": {}})
        elif isinstance(output, dict) and left > 0:
            error = "ename" in output and f"{output['ename']}: {output.get('evalue')}"
            text = joined(output.get("text") or bundle.get("text/plain") or error)
            kept.append(_stream(text[:left] + ("\n[cut]" if len(text) > left else "")))
            left -= len(text)
    return [_stream(AS_SUBMITTED), *kept] if kept else []


def _one_line(html: str) -> str:
    """HTML in a form that formgrader's own rendering of Markdown leaves alone."""
    return "<div>" + ACTIVE_TEX.sub(r"\\ ", html).replace("\n", "&#10;") + "</div>"


@lru_cache(1000)
def _our_text(source: str) -> str:
    """Left to formgrader, its formulas would need MathJax from the internet."""
    return _one_line(to_html(source, is_ours=True))


def _cell(entry: Entry, outcome: Outcome | None, room: list[int]) -> dict[str, Any]:
    master, work = entry.master, entry.work
    metadata: dict[str, Any] = {"id": master.id} if master else {}
    if master and master.nbgrader:
        metadata["nbgrader"] = master.nbgrader
    cell: dict[str, Any] = {"cell_type": work.type, "metadata": metadata, "source": work.source}
    if work.type == "markdown":
        if (
            master
            and entry.is_blank
            and ("$" not in master.source or PICTURE.search(master.source))
        ):
            return cell | {"source": master.source}
        metadata["is_html"] = True
        if master and entry.is_blank:
            return cell | {"source": _our_text(master.source)}
        return cell | {"source": _one_line(to_html(work.source, work.attachments))}
    outputs = _outputs(work, room)
    if outcome and outcome.hint:
        lines = [outcome.hint, outcome.details]
        outputs = [{"output_type": "error", "ename": "Failed", "evalue": "", "traceback": lines}]
    elif outcome:
        outputs = [_stream("Passed.\n")]
    return cell | {"execution_count": None, "outputs": outputs}


def graded_notebook(
    submission: Submission, outcomes: dict[str, Outcome], notices: list[str], about: dict[str, Any]
) -> str:
    """The notebook's JSON, which holds no hidden test and no model answer.

    It has a cell for each entry, after one for the `notices`. `about` goes into its metadata.
    """
    room = [MAX_PICTURE_BYTES]
    banner = _one_line("".join(f"<p><strong>{escape(line)}</strong></p>" for line in notices))
    cells = [{"cell_type": "markdown", "metadata": {}, "source": banner}]
    for entry in submission.entries:
        cells.append(_cell(entry, outcomes.get(entry.master.id) if entry.master else None, room))
    metadata: dict[str, Any] = {"wvgrade": about}
    if submission.master.kernelspec:
        metadata["kernelspec"] = submission.master.kernelspec
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})
