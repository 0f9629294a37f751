"""Our own format: a numpy archive with no pickle in it. It keeps everything a WordVectors holds."""

import json
from collections.abc import Mapping
from typing import IO, Any

import numpy as np
from scipy import sparse

from wvlib.errors import InputError
from wvlib.subwords import Subwords
from wvlib.vectors import WordVectors

VERSION = 1


def pack_words(words: list[str]) -> Any:
    """Words as the bytes of a JSON list. An array of strings would pad all to the longest."""
    return np.frombuffer(json.dumps(words).encode(), np.uint8)


def unpack_words(array: Any) -> list[str]:
    """The reverse of `pack_words`."""
    return [str(word) for word in json.loads(array.tobytes())]


def to_arrays(vectors: WordVectors) -> dict[str, Any]:
    """The arrays of the archive, by name."""
    arrays = {"version": VERSION, "words": pack_words(vectors.words)}
    if sparse.issparse(matrix := vectors.matrix):
        arrays |= {name: getattr(matrix, name) for name in ("data", "indices", "indptr", "shape")}
    else:
        arrays["matrix"] = matrix
    if grams := vectors.subwords:
        arrays |= {"ngram_used": grams.used, "ngram_matrix": grams.matrix}
        arrays["ngram_settings"] = [grams.min_n, grams.max_n, grams.buckets]
    return arrays


def from_arrays(arrays: Mapping[str, Any], limit: int | None = None) -> WordVectors:
    """The reverse of `to_arrays`."""
    if arrays["version"] > VERSION:
        raise InputError("A newer wvlib wrote this file. Upgrade to read it.")
    if "indptr" in arrays:
        parts = arrays["data"], arrays["indices"], arrays["indptr"]
        matrix = sparse.csr_array(parts, shape=tuple(arrays["shape"]))
        matrix.check_format()
    else:
        matrix = arrays["matrix"]
    grams = None
    if "ngram_used" in arrays:
        settings = arrays["ngram_settings"].tolist()
        grams = Subwords(arrays["ngram_used"], arrays["ngram_matrix"], *settings)
    return WordVectors(unpack_words(arrays["words"])[:limit], matrix[:limit], grams)


def write(vectors: WordVectors, file: IO[bytes]) -> None:
    """Write the archive."""
    np.savez(file, **to_arrays(vectors))


def read(file: IO[bytes], limit: int | None) -> WordVectors:
    """Read the archive."""
    try:
        with np.lib.npyio.NpzFile(file) as arrays:
            return from_arrays(arrays, limit)
    except InputError:
        raise
    except Exception as error:  # a damaged archive raises errors of a dozen kinds
        raise InputError(f"This is not a whole .npz file of word vectors ({error}).") from None
