"""The first half of a predictive model: which vector stands for each place in a block."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats
from wvlib.subwords import Subwords, ngram_buckets
from wvlib.training.lookup import Lookup, RowGradient
from wvlib.training.settings import Settings
from wvlib.training.table import Table
from wvlib.vectors import WordVectors
from wvlib.windows import Blocks

MAX_MOVE = 0.3  # the furthest that one step may move a vector


class Hidden(NamedTuple):
    """A vector for each place, what each is to predict, and the way back to the parameters."""

    vectors: Floats  # (blocks, size, dim)
    targets: Floats  # (blocks, size, size): how much place i is to predict the word at place j
    backward: Callable[[Floats], RowGradient]


def random_start(rows: int, dim: int, rng: np.random.Generator) -> Floats:
    """Small random numbers. From all zeros, every gradient would be zero too."""
    matrix = rng.random((rows, dim), np.float32)
    matrix -= 0.5
    matrix *= 2 / dim
    return matrix


class WordInput:
    """Skip-gram: a word's own row predicts each word near it."""

    boost = 1.0  # the step size of the input table, relative to the output table's
    max_move = MAX_MOVE

    def __init__(self, words: Sequence[str], settings: Settings, rng: np.random.Generator) -> None:
        self.words = words
        self.table = Table(random_start(len(words), settings.dim, rng))

    def forward(self, step: int, blocks: Blocks, lookup: Lookup) -> Hidden:
        """`lookup` is that of `blocks.ids`."""
        with self.table.turn(step) as matrix:
            return Hidden(lookup.forward(matrix), blocks.pairs, lookup.backward)

    def vectors(self) -> WordVectors:
        """What has been learnt."""
        return WordVectors(self.words, self.table.matrix)


class ContextInput(WordInput):
    """CBOW: the mean of the rows near a word predicts that word."""

    def __init__(self, words: Sequence[str], settings: Settings, rng: np.random.Generator) -> None:
        super().__init__(words, settings, rng)
        # The true gradient of a mean is shared out among its rows. word2vec gives each row all of
        # it, which is a step larger by the mean size of a context.
        self.boost = settings.window + 1.0

    def forward(self, step: int, blocks: Blocks, lookup: Lookup) -> Hidden:
        rows = super().forward(step, blocks, lookup)
        # No pair joins two stretches, so each stretch is averaged by itself.
        n, size = blocks.length, blocks.ids.shape[1]
        pairs = np.einsum("bsisj->bsij", blocks.pairs.reshape(-1, size // n, n, size // n, n))
        totals = np.einsum("bsij->bsi", pairs)
        mean = pairs / np.maximum(totals, 1e-9)[..., None]
        targets = np.zeros_like(blocks.pairs)
        # A word with no context is no example.
        np.einsum("bii->bi", targets)[:] = totals.reshape(-1, size) > 0

        def mixed(weights: Floats, vectors: Floats) -> Floats:
            return (weights @ vectors.reshape(*totals.shape, -1)).reshape(vectors.shape)

        # hidden = mean @ rows, so dL/drows = meanᵀ @ dL/dhidden.
        return Hidden(
            mixed(mean, rows.vectors), targets, lambda d: rows.backward(mixed(mean.mT, d))
        )


class SubwordInput(WordInput):
    """fastText: as skip-gram, but a word is the mean of its own row and its n-grams' rows."""

    def __init__(self, words: Sequence[str], settings: Settings, rng: np.random.Generator) -> None:
        self.words = words
        self.hashing = {name: getattr(settings, name) for name in ("min_n", "max_n", "buckets")}
        buckets, sizes = ngram_buckets(words, **self.hashing)
        self.used, rows = np.unique(buckets, return_inverse=True)
        # The table holds the words' rows, then the used buckets'. Word vectors = mean @ table.
        columns = np.insert(len(words) + rows, np.cumsum(sizes) - sizes, np.arange(len(words)))
        shares = np.repeat(1 / (sizes + 1), sizes + 1).astype(np.float32)
        self.mean = sparse.csr_array((shares, columns, np.append(0, np.cumsum(sizes + 1))))
        self.table = Table(random_start(len(words) + len(self.used), settings.dim, rng))
        # A part that moves takes its word only a little way, so parts get larger steps. These
        # factors make misspelt words find their originals about as often as gensim's do.
        self.boost = 0.6 * float(sizes.mean() + 1)
        # In a small vocabulary every word is in every step, and long moves would never settle.
        self.max_move = 4 * MAX_MOVE * float(np.clip(len(words) / 10_000, 0.1, 1))

    def forward(self, step: int, blocks: Blocks, lookup: Lookup) -> Hidden:
        mean = self.mean[lookup.rows]  # each distinct word is built once
        parts = Lookup(mean.indices)
        # meanᵀ, less the rows of the table that this batch does not use.
        owners = np.repeat(np.arange(len(lookup.rows), dtype=np.int32), np.diff(mean.indptr))
        order = parts.adder.indices
        back = sparse.csr_array((mean.data[order], owners[order], parts.adder.indptr))
        with self.table.turn(step) as matrix:
            rows = matrix.take(parts.rows, axis=0)
        hidden = (back.T @ rows).take(np.searchsorted(lookup.rows, blocks.ids), axis=0)

        def backward(d_hidden: Floats) -> RowGradient:
            words = lookup.backward(d_hidden)
            return RowGradient(parts.rows, back @ words.values, back @ words.reads)

        return Hidden(hidden, blocks.pairs, backward)

    def vectors(self) -> WordVectors:
        grams = Subwords(self.used, self.table.matrix[len(self.words) :], **self.hashing)
        return WordVectors(self.words, self.mean @ self.table.matrix, grams)


INPUTS = {"skipgram": WordInput, "cbow": ContextInput, "fasttext": SubwordInput}
