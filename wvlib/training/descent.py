"""Gradient descent that stays steady when one step covers thousands of examples.

Plain SGD looks again after each example, and eases off. A sum of their steps cannot, so it
overshoots and training diverges. Two rules prevent that: a row that a step reads many times takes
the mean of their steps, and no row moves further than a limit.
"""

import numpy as np

from wvlib.arrays import Floats
from wvlib.training.rows import RowGradient
from wvlib.training.table import Table

MAX_MOVE = 0.3


def tame(gradients: Floats, rate: Floats | float, max_move: float = MAX_MOVE) -> Floats:
    """The learning rate for each gradient, lowered where it would move a row over `max_move`."""
    lengths = np.sqrt(np.vecdot(gradients, gradients))
    return max_move / np.maximum(lengths, max_move / rate)


class MeanTable(Table):
    """Takes a gradient for each reading of a row. `boost` multiplies the learning rate."""

    def __init__(self, matrix: Floats, boost: float = 1) -> None:
        super().__init__(matrix)
        self.boost = boost

    def rates(self, gradient: RowGradient, rate: float) -> Floats:
        # np.bincount would clear eight bytes for every row. Two are enough to count a step's reads.
        reads = np.zeros(len(self.matrix), np.uint16)
        np.add.at(reads, gradient.rows, np.uint16(1))
        return tame(gradient.values, rate * self.boost) / reads.take(gradient.rows)


class SummedTable(Table):
    """Takes one gradient for each row: the sum of its readings, of which `reads` are expected."""

    def __init__(
        self, matrix: Floats, reads: Floats, boost: float = 1, max_move: float = MAX_MOVE
    ) -> None:
        super().__init__(matrix)
        self.factors = (boost / np.maximum(reads, 1)).astype(np.float32)
        self.max_move = max_move

    def rates(self, gradient: RowGradient, rate: float) -> Floats:
        return tame(gradient.values, rate * self.factors.take(gradient.rows), self.max_move)
