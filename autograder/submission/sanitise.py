"""The graded notebook that formgrader shows, in which nothing of the student's can run."""

import base64
import binascii
import json
import re
from functools import cache
from typing import Any

import nh3

from autograder.sandbox.examiner import Outcome
from autograder.submission.read import StudentCell, joined, typed
from autograder.submission.rebuild import Entry, Submission

MAX_TEXT = 10_000  # characters of one cell's output
MAX_PICTURE_BYTES = 10_000_000  # for the whole notebook
PICTURES = {"image/png": b"\x89PNG", "image/jpeg": b"\xff\xd8"}
AS_SUBMITTED = "[Output as submitted. It was not run again.]\n"
# MathJax commands that make links, set attributes or load extensions.
ACTIVE_TEX = re.compile(r"\\(?=href|require|style|class|cssId|mmlToken|unicode|bbox|toggle)")


def _picture(bundle: Any) -> tuple[str, str] | None:
    """The type and base64 of a real PNG or JPEG. SVG and HTML can hold scripts."""
    for kind, signature in PICTURES.items():
        if isinstance(bundle, dict) and kind in bundle:
            try:
                content = base64.b64decode(joined(bundle[kind]))
            except (binascii.Error, ValueError):
                continue
            if content.startswith(signature):
                return kind, base64.b64encode(content).decode()
    return None


def _stream(text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": "stdout", "text": text}


def _outputs(work: StudentCell, room: list[int]) -> list[dict[str, Any]]:
    """Saved outputs as plain text and pictures. `room` holds the bytes left for pictures."""
    kept, left = [], MAX_TEXT
    for output in work.outputs[:100]:
        bundle = typed(output, "data", dict)
        if (picture := _picture(bundle)) and len(picture[1]) <= room[0]:
            room[0] -= len(picture[1])
            kept.append({"output_type": "display_data", "data": dict([picture]), "metadata": {}})
        elif isinstance(output, dict) and left > 0:
            error = "ename" in output and f"{output['ename']}: {output.get('evalue')}"
            text = joined(output.get("text") or bundle.get("text/plain") or error)
            kept.append(_stream(text[:left] + ("\n[cut]" if len(text) > left else "")))
            left -= len(text)
    return [_stream(AS_SUBMITTED), *kept] if kept else []


@cache
def _markdown() -> Any:
    from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

    return MarkdownWithMath(renderer=IPythonRenderer(escape=True, exclude_anchor_links=True))


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":  # a picture on a server would tell the student when it is looked at
        return value if re.match(r"data:image/(png|jpeg);base64,", value) else None
    return value if name != "href" or re.match(r"https?://", value) else None


def safe_html(work: StudentCell) -> str:
    """A student's Markdown as one line of clean HTML, which a second rendering leaves alone."""
    source = work.source
    for name, bundle in work.attachments.items():
        if picture := _picture(bundle):
            source = source.replace(f"attachment:{name}", "data:{};base64,{}".format(*picture), 1)
    try:
        html = _markdown().render(source)
    except Exception:  # such as a picture whose attachment is gone
        html = f"<pre>{nh3.clean_text(work.source)}</pre>"
    html = nh3.clean(html, url_schemes={"data", "http", "https"}, attribute_filter=_attribute)
    return "<div>" + ACTIVE_TEX.sub(r"\\ ", html).replace("\n", "&#10;") + "</div>"


def _cell(entry: Entry, outcome: Outcome | None, room: list[int]) -> dict[str, Any]:
    master, work = entry.master, entry.work
    metadata = {"nbgrader": master.nbgrader} if master and master.nbgrader else {}
    cell: dict[str, Any] = {"cell_type": work.type, "metadata": metadata, "source": work.source}
    if work.type == "markdown":
        return cell if entry.is_blank else cell | {"source": safe_html(work)}
    outputs = _outputs(work, room)
    if outcome and outcome.hint:
        lines = [outcome.hint, outcome.details]
        outputs = [{"output_type": "error", "ename": "Failed", "evalue": "", "traceback": lines}]
    elif outcome:
        outputs = [_stream("Passed.\n")]
    return cell | {"execution_count": None, "outputs": outputs}


def graded_notebook(submission: Submission, outcomes: dict[str, Outcome]) -> str:
    """The notebook's JSON. It holds no hidden test and no model answer."""
    room = [MAX_PICTURE_BYTES]
    cells = [
        _cell(e, outcomes.get(e.master.id) if e.master else None, room) for e in submission.entries
    ]
    metadata = {"kernelspec": submission.master.kernelspec} if submission.master.kernelspec else {}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})
