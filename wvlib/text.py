"""From characters to words."""

import codecs
import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import regex

from wvlib.errors import InputError
from wvlib.files import PathLike, open_bytes

# These scripts put no spaces between words. Without a dictionary, a character is the best unit.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# Marks are the vowel signs of Hindi or Arabic; Persian and Sinhala have joiners inside words.
LETTERS = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}\u200c\u200d]--{UNSPACED}]*"
WORD = regex.compile(
    rf"{LETTERS}(?:['_]{LETTERS})*|[{UNSPACED}&&[\p{{L}}\p{{N}}]]\p{{M}}*", regex.V1
)
# For bytes.translate: lower the ASCII letters and blank the punctuation that no word can hold.
# It never changes what `tokenize` finds, and leaves far fewer distinct runs between spaces.
PUNCTUATION = re.sub("['_]", "", string.punctuation).encode()
SIMPLIFY = bytes.maketrans(PUNCTUATION, b" " * len(PUNCTUATION)).lower()
BLOCK_BYTES = 1 << 17  # small enough that a block's words stay in the processor's cache
MAX_UNBROKEN_BYTES = 10_000_000


def tokenize(text: str) -> list[str]:
    """Split text in any script into lower-case words, dropping punctuation.

    >>> tokenize("Tesgüino isn't made of WHEAT; it's corn-based.")
    ['tesgüino', "isn't", 'made', 'of', 'wheat', "it's", 'corn', 'based']
    """
    if text.isascii() and text.isalnum():  # most calls are for one plain word
        return [text.lower()]
    text = text.lower().replace("\u2019", "'").replace("\u00ad", "")  # curly quote, soft hyphen
    return WORD.findall(unicodedata.normalize("NFC", text))


def find_files(paths: Iterable[PathLike]) -> list[Path]:
    """The files named, and the files in the folders named, in a fixed order, less hidden ones."""
    files = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"There is no file or folder {path}.")
        inside = sorted(path.rglob("*")) if path.is_dir() else [path]
        files += [
            file
            for file in inside
            if not file.is_dir() and not any(p[0] == "." for p in file.relative_to(path).parts)
        ]
    return files


def read_blocks(paths: Iterable[PathLike]) -> Iterator[bytes]:
    """The UTF-8 text of files and folders, in blocks. Small files share a block."""
    waiting = bytearray()
    for path in find_files(paths):
        with open_bytes(path) as file:
            for part in _parts(file, path):
                part.decode()  # if it is not UTF-8, say so while the file's name is at hand
                waiting += part
                if len(waiting) >= BLOCK_BYTES // 2:
                    yield bytes(waiting)
                    waiting.clear()
    yield bytes(waiting)


def _parts(file: IO[bytes], path: PathLike) -> Iterator[bytes]:
    """Read a file a part at a time, cutting only between words. One line may be any length."""
    rest = file.read(3).removeprefix(codecs.BOM_UTF8)
    while part := file.read(BLOCK_BYTES):
        part = (rest + part).replace(b"\r", b"\n")
        if b"\0" in part:
            raise InputError(
                f"{path} is not UTF-8 text: it holds zero bytes, as UTF-16 text, archives and "
                "Word files do. Unpack it, or save it as plain text with the encoding UTF-8."
            )
        cut = max(map(part.rfind, b" \n\t")) + 1
        rest = part[cut:]
        if len(rest) > MAX_UNBROKEN_BYTES:
            raise InputError(f"{path} has over {MAX_UNBROKEN_BYTES:,} bytes with no space.")
        yield part[:cut]
    yield rest + b"\n"
