"""Reading rows of a matrix by id, and the gradient of doing so."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats, Ids


class RowGradient(NamedTuple):
    """The gradient of a matrix in the distinct `rows` that were read, each so many times."""

    rows: Ids
    values: Floats
    reads: Ids | Floats | int = 1


class Lookup:
    """The lookup `matrix[ids]`. A row that is read twice must get both of its gradients.

    `matrix[ids] += gradients` would keep only one. Here a sparse matrix of ones adds them up.

    >>> gradient = Lookup(np.array([7, 2, 7])).backward(np.array([[1.0], [2.0], [4.0]]))
    >>> gradient.rows.tolist(), gradient.values.tolist()
    ([2, 7], [[2.0], [5.0]])
    """

    def __init__(self, ids: Ids) -> None:
        self.ids = ids
        # Sorting each id with its place in the low 32 bits is a stable argsort, but faster.
        keys = ids.ravel().astype(np.int64) << 32 | np.arange(ids.size)
        keys.sort()
        places, ordered = keys.astype(np.int32), keys >> 32
        is_bound = np.ones(ids.size + 1, bool)
        np.not_equal(ordered[1:], ordered[:-1], out=is_bound[1:-1])
        bounds = is_bound.nonzero()[0].astype(np.int32)
        self.rows, self.reads = ordered.take(bounds[:-1]), bounds[1:] - bounds[:-1]
        ones = np.ones(ids.size, np.float32)
        self.adder = sparse.csr_array((ones, places, bounds), shape=(len(self.rows), ids.size))

    def forward(self, matrix: Floats) -> Floats:
        """Shapes: matrix (words, dim) to (*ids.shape, dim)."""
        return matrix.take(self.ids, axis=0)

    def backward(self, gradients: Floats) -> RowGradient:
        """Shapes: gradients (*ids.shape, dim) to (distinct ids, dim)."""
        return RowGradient(self.rows, self.adder @ gradients.reshape(self.ids.size, -1), self.reads)
