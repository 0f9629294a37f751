"""The first half of a predictive model: which vector stands for each place in a block."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats, distinct
from wvlib.subwords import Subwords, ngram_buckets
from wvlib.training.descent import MAX_MOVE, MeanTable, SummedTable
from wvlib.training.rows import RowGradient, add_rows, lookup_gradient
from wvlib.training.settings import Settings
from wvlib.training.table import Table
from wvlib.vectors import WordVectors
from wvlib.windows import Blocks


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
    """Skip-gram: a word's own row predicts each word near it.

    `reads` says how often a step holds each word, on average.
    """

    step_factor = 1  # multiplies the number of tokens in a step

    def __init__(
        self, words: Sequence[str], reads: Floats, settings: Settings, rng: np.random.Generator
    ) -> None:
        self.words = words
        self.table: Table = MeanTable(random_start(len(words), settings.dim, rng))

    def forward(self, step: int, blocks: Blocks) -> Hidden:
        """The vectors of the blocks' places."""
        rows = self.table.read(step, blocks.ids)
        return Hidden(rows, blocks.pairs, partial(lookup_gradient, blocks.ids))

    def vectors(self) -> WordVectors:
        """What has been learnt."""
        return WordVectors(self.words, self.table.matrix)


class ContextInput(WordInput):
    """CBOW: the mean of the rows near a word predicts that word."""

    def __init__(
        self, words: Sequence[str], reads: Floats, settings: Settings, rng: np.random.Generator
    ) -> None:
        self.words = words
        # The true gradient of a mean is shared out among its rows. word2vec gives each row all of
        # it, which is a step larger by the mean size of a context.
        self.table = MeanTable(random_start(len(words), settings.dim, rng), settings.window + 1)

    def forward(self, step: int, blocks: Blocks) -> Hidden:
        length, dim = blocks.length, self.table.matrix.shape[1]
        pairs = blocks.pairs.reshape(-1, blocks.woven, length, length)
        totals = np.einsum("bsij->bsi", pairs)
        mean = pairs / np.maximum(totals, 1e-9)[..., None]

        def by_stretch(vectors: Floats) -> Floats:
            return vectors.reshape(-1, length, blocks.woven, dim).swapaxes(1, 2)

        def mixed(weights: Floats, vectors: Floats) -> Floats:
            result = np.empty_like(vectors)
            np.matmul(weights, by_stretch(vectors), out=by_stretch(result))
            return result

        # Each place predicts its own word, unless it has no context.
        targets = np.zeros((*blocks.ids.shape, blocks.ids.shape[1]), np.float32)
        np.einsum("bii->bi", targets)[:] = np.sign(totals).mT.reshape(blocks.ids.shape)
        hidden = mixed(mean, self.table.read(step, blocks.ids))
        # hidden = mean @ rows, so dL/drows = meanᵀ @ dL/dhidden.
        return Hidden(hidden, targets, lambda d: lookup_gradient(blocks.ids, mixed(mean.mT, d)))


class SubwordInput(WordInput):
    """fastText: as skip-gram, but a word is the mean of its own row and its n-grams' rows."""

    step_factor = 2  # a step builds each distinct word once, so long steps save work

    def __init__(
        self, words: Sequence[str], reads: Floats, settings: Settings, rng: np.random.Generator
    ) -> None:
        self.words = words
        self.hashing = {name: getattr(settings, name) for name in ("min_n", "max_n", "buckets")}
        buckets, sizes = ngram_buckets(words, **self.hashing)
        self.used, rows = np.unique(buckets, return_inverse=True)
        # The table holds the words' rows, then the used buckets'. Word vectors = mean @ table.
        columns = np.insert(len(words) + rows, np.cumsum(sizes) - sizes, np.arange(len(words)))
        shares = np.repeat(1 / (sizes + 1), sizes + 1).astype(np.float32)
        bounds = np.append(0, np.cumsum(sizes + 1)).astype(np.int32)
        self.mean = sparse.csr_array((shares, columns.astype(np.int32), bounds))
        matrix = random_start(self.mean.shape[1], settings.dim, rng)
        # A part that moves takes its word only a little way, so parts get larger steps.
        boost = 0.6 * float(sizes.mean() + 1)
        # In a small vocabulary every word is in every step, and long moves would never settle.
        max_move = 4 * MAX_MOVE * float(np.clip(len(words) / 10_000, 0.1, 1))
        self.table = SummedTable(matrix, reads @ self.mean, boost, max_move)

    def forward(self, step: int, blocks: Blocks) -> Hidden:
        # Each distinct word is built once, and each distinct part is read once.
        words, word_of = distinct(blocks.ids, len(self.words))
        mean = self.mean[words]
        parts, part_of = distinct(mean.indices, mean.shape[1])
        mean = sparse.csr_array((mean.data, part_of, mean.indptr), (len(words), len(parts)))
        mean = mean.tocsc()  # both products then pass once through the parts, in order
        vectors = mean @ self.table.read(step, parts)

        def backward(d_hidden: Floats) -> RowGradient:
            d_words = np.zeros_like(vectors)
            add_rows(d_words, lookup_gradient(word_of, d_hidden), np.ones(word_of.size, np.float32))
            return RowGradient(parts, mean.T @ d_words)

        return Hidden(vectors.take(word_of, axis=0), blocks.pairs, backward)

    def vectors(self) -> WordVectors:
        grams = Subwords(self.used, self.table.matrix[len(self.words) :], **self.hashing)
        return WordVectors(self.words, self.mean @ self.table.matrix, grams)


INPUTS = {"skipgram": WordInput, "cbow": ContextInput, "fasttext": SubwordInput}
