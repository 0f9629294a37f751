"""Reading benchmark files as they are published, and as spreadsheets save them again."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from wvlib.errors import InputError
from wvlib.files import PathLike, open_text

MAX_CHARACTERS = 50_000_000
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
SCORE_TITLE = re.compile(r"simlex|human|mean|score|similarity|rating|gold|^sim$", re.IGNORECASE)
Row = tuple[int, list[str]]  # a line's number and its cells


class Pair(NamedTuple):
    """Two words and people's rating of their similarity."""

    first: str
    second: str
    rating: float


class Question(NamedTuple):
    """a is to b as c is to d."""

    section: str
    a: str
    b: str
    c: str
    d: str


def _lines(path: PathLike) -> list[tuple[int, str]]:
    with open_text(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{path} is over {MAX_CHARACTERS:,} characters: too long for a benchmark.")
    lines = enumerate(unicodedata.normalize("NFC", text).split("\n"), 1)
    return [(n, line) for n, line in lines if line.strip() and not re.match(r'\s*"?#', line)]


def _table(path: PathLike, cells: int) -> list[Row]:
    """Split lines at the first separator that gives most of them at least this many cells."""
    lines = _lines(path)
    for separator in "\t;|, ":
        try:
            rows = [(n, _cells(line, separator)) for n, line in lines]
        except csv.Error as error:
            raise InputError(f"{path} is not a table: {error}.") from None
        rows = [(n, row) for n, row in rows if any(row)]
        if rows and sum(sum(map(bool, row)) >= cells for _, row in rows) >= len(rows) / 2:
            return rows
    raise InputError(f"{path} is not a table with {cells} or more columns.")


def _cells(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    return [c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _kinds(cells: Iterable[str]) -> str:
    """One letter for each cell: n for a number, w for a word, and a space for nothing."""
    return "".join("n" if NUMBER.fullmatch(c) else "w" if c else " " for c in cells).rstrip()


def read_pairs(path: PathLike) -> list[Pair]:
    """Read word pairs with ratings, such as WordSim-353, SimLex-999 or MEN.

    The words are the first two columns of words. The rating is the only column of numbers, or else
    the one whose title says so. Titles and headers above the first pair are passed over.
    """
    rows = _table(path, 3)
    layouts = Counter(kinds for _, row in rows if "n" in (kinds := _kinds(row)))
    usual = layouts.most_common(1)[0][0] if layouts else ""
    words = [i for i, kind in enumerate(usual) if kind == "w"][:2]
    numbers = [i for i, kind in enumerate(usual) if kind == "n"]
    if len(words) < 2:
        raise InputError(f"{path} should have two words and a rating on each line.")
    start = next(i for i, (_, row) in enumerate(rows) if "n" in _kinds(row)[numbers[-1] :][:1])
    header = dict(enumerate(rows[start - 1][1])) if start else {}
    titled = [i for i in numbers if SCORE_TITLE.search(header.get(i, ""))]
    choices = titled[:1] or [i for i in numbers if i > words[1]] or numbers
    if len(choices) > 1:
        raise InputError(f"{path} has several columns of numbers. Title the right one 'score'.")
    pairs = []
    for number, row in rows[start:]:
        first, second, rating = (dict(enumerate(row)).get(i, "") for i in words + choices)
        spills = "n" in _kinds(row)[len(usual) :]  # as a decimal comma does among commas
        if spills or not (first and second and NUMBER.fullmatch(rating)):
            raise InputError(f"{path}, line {number}: expected two words and a rating, not {row}.")
        pairs.append(Pair(first, second, float(rating.replace(",", "."))))
    return pairs


def read_questions(path: PathLike) -> list[Question]:
    """Read analogies in Google's layout: four words on each line, under `: section` lines."""
    questions: list[Question] = []
    section = ""
    for number, line in _lines(path):
        words = re.findall(r'[^\s,;|"]+', line)
        if words and words[0].startswith(":"):
            if not section:  # whatever stood above the first section was a title
                questions = questions if len(questions) > 2 else []
            section = " ".join(words).lstrip(": ")
        elif len(words) == 4:
            if questions or section or not _is_header(words):
                questions.append(Question(section or "all", *words))
        elif words and (questions or section):
            raise InputError(f"{path}, line {number}: expected four words, not {len(words)}.")
    if not questions:
        raise InputError(f"{path} holds no analogies. Each line should have four words.")
    return questions


def _is_header(words: list[str]) -> bool:
    return all(re.fullmatch(r"[a-d]|(word|w)_?[1-4a-d]|target|answer", w.lower()) for w in words)
