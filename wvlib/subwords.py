"""fastText's view of a word: a bag of hashed character n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvlib.arrays import Floats, Ids

BUCKETS = 2_000_000


def ngrams(word: str, *, min_n: int = 3, max_n: int = 6) -> list[str]:
    """The character n-grams of a word, with < and > to mark its ends.

    >>> ngrams("where", max_n=3)
    ['<wh', 'whe', 'her', 'ere', 're>']
    """
    marked = f"<{word}>"
    return [marked[i : i + n] for n in range(min_n, max_n + 1) for i in range(len(marked) - n + 1)]


def fnv1a(strings: Sequence[str]) -> Ids:
    """fastText's 32-bit hash of each string, computed for all the strings at once.

    >>> fnv1a(["a"]).tolist()
    [3826002220]
    """
    encoded = [string.encode() for string in strings]
    lengths = np.array([*map(len, encoded)], int)
    padded = np.array(encoded, dtype=bytes)
    # fastText reads bytes as signed, so one over 127 is extended with ones. Its files rely on that.
    columns = padded.view(np.int8).reshape(len(encoded), padded.itemsize).T
    hashes = np.full(len(encoded), 2166136261, np.uint32)
    for position, column in enumerate(columns):
        mixed = (hashes ^ column.astype(np.uint32)) * np.uint32(16777619)
        hashes = np.where(position < lengths, mixed, hashes)
    return hashes


def ngram_buckets(
    words: Sequence[str], *, min_n: int = 3, max_n: int = 6, buckets: int = BUCKETS
) -> tuple[Ids, Ids]:
    """The bucket of every n-gram of every word, in one array, and how many each word has."""
    grams = [ngrams(word, min_n=min_n, max_n=max_n) for word in words]
    hashes = fnv1a([gram for word in grams for gram in word])
    return (hashes % buckets).astype(np.int64), np.array([*map(len, grams)], int)


@dataclass(frozen=True, eq=False)
class Subwords:
    """Trained n-gram vectors. Row i of `matrix` belongs to bucket `used[i]`.

    Most of the two million buckets never occur in a corpus, so only the others are kept.
    """

    used: Ids
    matrix: Floats
    min_n: int = 3
    max_n: int = 6
    buckets: int = BUCKETS

    def vector(self, word: str) -> Floats | None:
        """The mean of the word's n-gram vectors, or None if training met none of its n-grams."""
        wanted, _ = ngram_buckets([word], min_n=self.min_n, max_n=self.max_n, buckets=self.buckets)
        rows = np.searchsorted(self.used, wanted)
        found = rows < np.searchsorted(self.used, wanted, side="right")
        return self.matrix[rows[found]].mean(axis=0) if found.any() else None
