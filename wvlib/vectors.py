"""What every method returns: words and a matrix."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats, unit_rows
from wvlib.errors import InputError, UnknownWordError, check_choice, check_range
from wvlib.files import PathLike
from wvlib.subwords import Subwords
from wvlib.vocabulary import Words

ANALOGY_METHODS = ("add", "mul")


def cosine(u: Floats, v: Floats) -> float:
    """u · v over both lengths. A zero vector has no direction, and by convention gets 0.

    >>> round(cosine(np.array([0, 2, 1, 0, 1, 0]), np.array([0, 1, 6, 0, 4, 0])), 4)
    0.6729
    """
    return float(unit_rows(np.asarray(u, float)) @ unit_rows(np.asarray(v, float)))


def analogy_scores(to_a: Floats, to_b: Floats, to_c: Floats, method: str = "add") -> Floats:
    """Score each candidate d for "a is to b as c is to d", given its cosines with a, b and c.

    "add" (3CosAdd) is d · (b - a + c) for unit vectors. "mul" (3CosMul; Levy and Goldberg 2014)
    moves the cosines to [0, 1] and multiplies, so that one large cosine cannot drown the others.
    """
    if method == "add":
        return to_b - to_a + to_c
    return (to_b + 1) * (to_c + 1) / (2 * (to_a + 1) + 4e-6)


def dense(matrix: Any) -> Floats:
    """A numpy array, whether the matrix is sparse or not."""
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


class WordVectors(Words):
    """Row i of `matrix`, dense or sparse, is the vector of `words[i]`.

    >>> vectors = WordVectors(["cat", "dog", "car"], [[1, 0], [1, 1], [0, 1]])
    >>> [(word, round(score, 2)) for word, score in vectors.neighbors("cat")]
    [('dog', 0.71), ('car', 0.0)]
    """

    def __init__(self, words: Iterable[str], matrix: Any, subwords: Subwords | None = None) -> None:
        super().__init__(words)
        is_sparse = sparse.issparse(matrix)
        self.matrix: Any = (sparse.csr_array if is_sparse else np.asarray)(matrix, dtype=np.float32)
        self.subwords = subwords
        if self.matrix.ndim != 2 or self.matrix.shape[0] != len(self):
            raise InputError(
                f"{len(self)} words need a matrix of {len(self)} rows, "
                f"not one of shape {self.matrix.shape}."
            )
        if not np.isfinite(self.matrix.data if is_sparse else self.matrix).all():
            row = np.argmin(np.isfinite(self.matrix.sum(axis=1)))
            raise InputError(f"The vector of {self.words[row]!r} holds NaN or infinity.")

    @property
    def dim(self) -> int:
        """The length of a vector."""
        return int(self.matrix.shape[1])

    @cached_property
    def unit(self) -> Any:
        """The matrix with each row scaled to length 1. It is computed once."""
        if not sparse.issparse(self.matrix):
            return unit_rows(self.matrix)
        lengths = np.sqrt(self.matrix.power(2).sum(axis=1))
        return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ self.matrix

    def __getitem__(self, word: str) -> Floats:
        """The word's vector. fastText vectors also build one for a word that they never saw."""
        if word in self.index:
            return dense(self.matrix[[self.index[word]]])[0]
        if self.subwords is None or (vector := self.subwords.vector(word)) is None:
            raise UnknownWordError(word, self.words)
        return vector

    def cosine(self, first: str, second: str) -> float:
        """The cosine similarity of two words."""
        return cosine(self[first], self[second])

    def neighbors(self, word: str | Floats, n: int = 10) -> list[tuple[str, float]]:
        """The n words nearest to a word or a vector, each with its cosine."""
        asked = [word] if isinstance(word, str) else []
        return self._best(self.unit @ self._direction(word), n, without=asked)

    def analogy(
        self, a: str, b: str, c: str, n: int = 10, *, method: str = "add", exclude: bool = True
    ) -> list[tuple[str, float]]:
        """Answer "a is to b as c is to ?": `analogy("man", "king", "woman")`.

        With "add", each word comes with its cosine to b - a + c. `exclude=False` lets a, b and c
        be answers, which shows why they are normally left out.
        """
        check_choice("method", method, ANALOGY_METHODS)
        ua, ub, uc = map(self._direction, (a, b, c))
        scores = analogy_scores(self.unit @ ua, self.unit @ ub, self.unit @ uc, method)
        if method == "add":
            scores = scores / (np.linalg.norm(ub - ua + uc) or 1)
        return self._best(scores, n, without=[a, b, c] if exclude else [])

    def select(self, words: Iterable[str]) -> "WordVectors":
        """The vectors of these words only, in this order."""
        words = list(words)
        return WordVectors(words, self.matrix[[*map(self.id, words)]], self.subwords)

    def save(self, path: PathLike) -> None:
        """Write the format that the suffix names: `.npz`, `.txt`, `.vec` or `.bin`."""
        from wvlib.formats import save  # formats builds on this class

        save(self, path)

    def _direction(self, query: str | Floats) -> Floats:
        vector = self[query] if isinstance(query, str) else np.asarray(query, np.float32)
        if vector.shape != (self.dim,):
            raise InputError(f"Expected a vector of shape ({self.dim},), not {vector.shape}.")
        if not vector.any():
            name = f"The vector of {query!r}" if isinstance(query, str) else "The vector"
            raise InputError(f"{name} is all zeros, so it has no cosine with anything.")
        return unit_rows(vector)

    def _best(self, scores: Floats, n: int, without: Sequence[str]) -> list[tuple[str, float]]:
        check_range("n", n, 1)
        rank = min(n + len(without), len(scores))
        best = np.flatnonzero(scores >= np.partition(scores, -rank)[-rank])
        best = best[np.argsort(-scores[best], kind="stable")][:rank]  # ties go to the earlier word
        return [(self.words[i], float(scores[i])) for i in best if self.words[i] not in without][:n]

    def __repr__(self) -> str:
        return f"<WordVectors: {len(self):,} words, {self.dim:,} dimensions>"
