"""GloVe: fit vectors to the logarithms of the counts, with AdaGrad."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats, Ids
from wvlib.losses import glove_loss
from wvlib.training.inputs import random_start
from wvlib.training.lookup import RowGradient
from wvlib.training.loop import Round
from wvlib.training.settings import Settings
from wvlib.training.table import Table
from wvlib.vectors import WordVectors

LEARNING_RATE = 0.1
PAIRS_PER_STEP = 40_000


class AdaGradTable(Table):
    """Each parameter's step shrinks with the root of the sum of its squared gradients so far."""

    def __init__(self, matrix: Floats, rate: float) -> None:
        super().__init__(matrix)
        self.rate = rate
        self.squares = np.ones_like(matrix)

    def apply(self, update: RowGradient) -> None:
        squares = self.squares.take(update.rows, axis=0)
        squares += update.values**2
        self.squares[update.rows] = squares
        super().apply(update._replace(values=self.rate * update.values / np.sqrt(squares)))


class Glove:
    """Words are dealt into groups, and a step takes all the pairs between two groups: a tile.

    The two groups' rows fit in the processor's cache. A table's last column is the biases.
    """

    def __init__(self, words: list[str], counts: sparse.csr_array, settings: Settings) -> None:
        self.words, self.settings = words, settings
        self.rng = np.random.default_rng(settings.seed)
        rate = settings.learning_rate or LEARNING_RATE
        self.tables = [
            AdaGradTable(random_start(len(words), settings.dim + 1, self.rng), rate) for _ in "vu"
        ]
        if 0 < counts.max() < 5:  # the logarithm of a count near 1 is near 0, so there is no signal
            warnings.warn(
                "No pair of words occurs five times, so GloVe can learn almost nothing. "
                "Add text, or use skipgram or svd.",
                stacklevel=3,
            )
        self.is_large = counts.nnz > 200_000
        number = min(max(round((counts.nnz / PAIRS_PER_STEP) ** 0.5), 8), max(2, len(words) // 8))
        self.groups = [np.arange(first, len(words), number) for first in range(number)]
        self.tiles = []
        for rows in self.groups:
            strip = counts[rows].tocsc()
            self.tiles.append([strip[:, columns].tocsr() for columns in self.groups])

    def gradients(self, step: int, a: int, b: int) -> tuple[float, RowGradient, RowGradient]:
        """The loss on the tile of groups a and b, and its gradient for both tables."""
        with self.tables[0].turn(step) as matrix:
            v, v_biases = matrix[self.groups[a], :-1], matrix[self.groups[a], -1]
        with self.tables[1].turn(step) as matrix:
            u, u_biases = matrix[self.groups[b], :-1], matrix[self.groups[b], -1]
        loss = glove_loss(v, u, v_biases, u_biases, self.tiles[a][b], x_max=self.settings.x_max)
        d_v = np.column_stack([loss.d_inputs, loss.d_scores.sum(axis=1)])
        d_u = np.column_stack([loss.d_outputs, loss.d_scores.sum(axis=0)])
        return loss.value, RowGradient(self.groups[a], d_v), RowGradient(self.groups[b], d_u)

    def step(self, order: Ids, step: int, done: float, value: bool) -> tuple[float, float]:
        """One step of AdaGrad."""
        a, b = divmod(int(order[step]), len(self.groups))
        loss, *gradients = self.gradients(step, a, b)
        for table, gradient in zip(self.tables, gradients, strict=True):
            table.submit(step, gradient)
        return loss, self.tiles[a][b].nnz

    def rounds(self) -> Iterator[Round]:
        """Each epoch takes every tile once, in a new order."""
        epochs = self.settings.epochs or 1
        for _ in range(epochs):
            order = self.rng.permutation(len(self.groups) ** 2)
            yield Round(partial(self.step, order), len(order), 1 / epochs, self.is_large)

    def result(self) -> tuple[WordVectors, Floats]:
        """The sum of each word's two vectors, as GloVe's authors advise, and the output vectors."""
        v, u = (table.matrix[:, :-1] for table in self.tables)
        return WordVectors(self.words, v + u), u
