"""Proof by content that what leaves the course folder holds no answer, test, rubric or seed.

Texts are compared as runs of words, so a copy is found whatever its layout: a notebook, a script,
a web page, a PDF, or any of those in a zip.
"""

import bz2
import gzip
import html
import io
import json
import lzma
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.assignment.master import Cell
from autograder.assignment.materials import TRIALS
from autograder.assignment.source import read_source
from autograder.course import Course
from autograder.submission.read import read_notebook
from wvlib.errors import InputError

RUN = 6  # words
MIN_RUNS = 3  # fewer could be anyone's words
LEAKED_SHARE = 0.8  # of a secret's runs, in one file
MAX_DEPTH = 3
MAX_UNPACKED_BYTES = 1_000_000_000
MARKED = re.compile(r"(?s)BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)[^\n]*\n(.*?)[^\n]*END [A-Z]")
PICTURE_DATA = re.compile(r"[A-Za-z0-9+/]{200,}")
PACKED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}
Run = tuple[str, ...]


@dataclass(frozen=True)
class Secret:
    """A passage that students must not get, as the runs of words that they do not get."""

    name: str
    runs: frozenset[Run]


def _runs(text: str) -> Iterator[Run]:
    words = re.findall(r"[^\W_]+", text)
    return zip(*(words[start:] for start in range(RUN)), strict=False)


def _passages(cell: Cell) -> list[str]:
    """A cell whole, for a short answer is known only by its surroundings; and each part of it."""
    parts = MARKED.findall(cell.secret or "")
    halves = [half for part in parts for half in re.split(r"(?m)^\W*Rubric\b", part)]
    return [cell.secret or "", *parts, *halves]


def _secrets(course: Course) -> Iterator[Secret]:
    for assignment in course.matching():
        folder = course.path("source", assignment)
        for path in sorted(folder.glob("[!.]*.ipynb")):
            try:
                cells = read_source(course, path)[0].cells
            except InputError:  # a draft, of which all that is marked stays secret
                cells = _draft_cells(path)
            public = {run for cell in cells for run in _runs(cell.source)}
            for cell in cells:
                if cell.secret and f"{assignment}/{cell.id}" not in course.settings.public:
                    for passage in _passages(cell):
                        yield Secret(f"{assignment}/{cell.id}", frozenset(_runs(passage)) - public)
        if (folder / TRIALS).is_file():
            runs = _runs((folder / TRIALS).read_text("utf-8-sig"))
            yield Secret(f"{assignment}/{TRIALS}", frozenset(runs))


def _draft_cells(path: Path) -> list[Cell]:
    try:
        found = read_notebook(path).cells
    except InputError:
        return []
    return [
        Cell(cell.grade_id or str(number), "answer", cell.type, "", cell.source, {}, [])
        for number, cell in enumerate(found)
        if MARKED.search(cell.source)
    ]


def _unpacked(name: str, content: bytes, depth: int = 0) -> Iterator[tuple[str, bytes]]:
    """A file, and every file inside it."""
    yield name, content
    inside: dict[str, bytes] = {}
    try:
        if content.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES:,} bytes")
                inside = {f"{name}/{part}": archive.read(part) for part in archive.namelist()}
        elif opener := next((o for start, o in PACKED.items() if content.startswith(start)), None):
            inside[name] = opener(io.BytesIO(content)).read(MAX_UNPACKED_BYTES)
        elif content.startswith(b"%PDF"):
            from pypdf import PdfReader

            pages = PdfReader(io.BytesIO(content)).pages
            inside[name] = "\n".join(page.extract_text() for page in pages).encode(errors="replace")
    except Exception as error:  # these libraries' errors have no common type
        raise InputError(
            f"{name} cannot be searched for solutions ({error}). Take it out."
        ) from None
    if inside and depth >= MAX_DEPTH:
        raise InputError(f"{name} is packed more than {MAX_DEPTH} deep, so it cannot be searched.")
    for inner_name, inner in inside.items():
        yield from _unpacked(inner_name, inner, depth + 1)


def _texts(content: bytes) -> list[str]:
    """What a person could read in a file, as plain text, as JSON's strings, and as a web page."""
    text = PICTURE_DATA.sub(" ", content.replace(b"\0", b"").decode(errors="ignore"))
    texts = [text]
    if "\\n" in text:
        texts.append(
            re.sub(r'\\(?:u[0-9a-fA-F]{4}|["\\nrt])', lambda m: json.loads(f'"{m[0]}"'), text)
        )
    if "</" in text:
        texts += [html.unescape(re.sub(r"<[^<>]*>", "", one)) for one in texts]
    return texts


def find_leaks(course: Course, files: Iterable[tuple[str, bytes]]) -> list[str]:
    """A line for each file that holds a secret of any of the course's assignments."""
    secrets = [secret for secret in set(_secrets(course)) if len(secret.runs) >= MIN_RUNS]
    owners = defaultdict(list)
    for secret in secrets:
        for run in secret.runs:
            owners[run].append(secret)
    lines = []
    for name, content in (inner for file in files for inner in _unpacked(*file)):
        texts = _texts(content)
        found = {run for text in texts for run in _runs(text) if run in owners}
        counts = Counter(secret for run in found for secret in owners[run])
        leaked = sorted(
            {s.name for s, count in counts.items() if count >= LEAKED_SHARE * len(s.runs)}
        )
        if any(course.seed in text for text in texts):
            leaked.insert(0, "the course's seed")
        if leaked:
            more = f", and {len(leaked) - 3} more" if len(leaked) > 3 else ""
            lines.append(f"{name} holds {', '.join(leaked[:3])}{more}.")
    return lines


def prove_clean(course: Course, files: Mapping[str, bytes]) -> None:
    """Refuse files, given by name, that students must not see."""
    if lines := find_leaks(course, files.items()):
        raise InputError(
            "\n  ".join(["Nothing was written, because students would get secrets:", *lines[:20]])
            + "\nMove such files out. If an answer is meant to be public, list it in "
            "nbgrader_config.py: c.WvGrade.public = ['ASSIGNMENT/CELL']."
        )


def folder_contents(folder: Path, name: str) -> dict[str, bytes]:
    """Every file under a folder, hidden ones too, but not Jupyter's and Python's own copies."""
    files = [file for file in sorted(folder.rglob("*")) if file.is_file()]
    return {
        f"{name}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for file in files
        if not {".ipynb_checkpoints", "__pycache__"} & {*file.relative_to(folder).parts}
    }
