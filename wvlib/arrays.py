"""Names for the kinds of array that the library passes around, and two small tools for them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ids = NDArray[np.integer[Any]]


def ranges(starts: Ids, lengths: Ids) -> Ids:
    """Join the ranges start, start + 1, ..., start + length - 1 without a loop.

    >>> ranges(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros has no direction and stays zero."""
    lengths = np.sqrt(np.vecdot(matrix, matrix))[..., None]
    return matrix / np.where(lengths > 0, lengths, 1)
