"""Reading and writing vector files. docs/formats.md describes each format."""

import gzip
from pathlib import Path

from wvlib.errors import InputError, check_range
from wvlib.files import PathLike, check_writable, open_bytes, write_atomically
from wvlib.formats import npz, word2vec
from wvlib.formats.projector import export_projector
from wvlib.vectors import WordVectors

__all__ = ["check_output", "export_projector", "load", "save"]

WRITERS = {
    ".npz": npz.write,
    ".txt": word2vec.write_text,
    ".vec": word2vec.write_text,
    ".bin": word2vec.write_binary,
}
# The first bytes of files that people pass in by mistake.
MISTAKES = {
    (793712314).to_bytes(4, "little"): "a fastText model. Use the .vec file that comes with it",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "a pickle, such as gensim's save() writes. Pickles can run code, so they are not opened. "
        "In gensim, write it again with save_word2vec_format()"
    ),
    b"\x1f\x8b": "gzipped. Add .gz to its name",
    (b"PK\x03\x04", b"PK\x05\x06"): "a zip archive. Unpack it or, if wvlib wrote it, name it .npz",
    b"\x93NUMPY": "a numpy array, which holds no words. Use WordVectors(words, np.load(file))",
    (b"\xff\xfe", b"\xfe\xff"): "UTF-16 text. Save it again with the encoding UTF-8",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page. The download probably failed",
    b"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull` to get the real file",
}


def _suffix(path: PathLike) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def load(path: PathLike, *, limit: int | None = None) -> WordVectors:
    """Read our `.npz`, word2vec binary (`.bin`), or word2vec, GloVe or fastText text.

    A name that ends in `.gz` is unpacked. `limit` reads only the first so many words.
    """
    if limit is not None:
        check_range("limit", limit, 1)
    if not Path(path).exists():
        raise InputError(f"There is no file {path}.")
    with open_bytes(path) as file:
        start = file.peek(32)
        try:
            if _suffix(path) == ".npz":
                return npz.read(file, limit)
            for signature, what in MISTAKES.items():
                if start.startswith(signature):  # type: ignore[arg-type]
                    raise InputError(f"This file is {what}.")
            read = word2vec.read_binary if _suffix(path) == ".bin" else word2vec.read_text
            return read(file, limit)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def check_output(path: PathLike) -> None:
    """Refuse a path that `save` would refuse."""
    if _suffix(path) not in WRITERS or Path(path).name.lower().endswith(".npz.gz"):
        raise InputError(f"Cannot tell the format of {path}. End its name in {', '.join(WRITERS)}.")
    check_writable(path)


def save(vectors: WordVectors, path: PathLike) -> None:
    """Write atomically, in the format that the suffix names. word2vec's may end in `.gz`."""
    check_output(path)
    write = WRITERS[_suffix(path)]
    with write_atomically(path) as file:
        if Path(path).suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as packed:
                write(vectors, packed)  # type: ignore[arg-type]
        else:
            write(vectors, file)
