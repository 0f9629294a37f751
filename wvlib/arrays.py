"""Names for the kinds of array that the library passes around, and a few small tools for them."""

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


def distinct(ids: Ids, size: int) -> tuple[Ids, Ids]:
    """`np.unique(ids, return_inverse=True)` for ids below `size`, without the time of a sort.

    >>> [array.tolist() for array in distinct(np.array([7, 2, 7]), 10)]
    [[2, 7], [1, 0, 1]]
    """
    is_used, places = np.zeros(size, bool), np.empty(size, np.int32)
    is_used[ids] = True
    used = np.flatnonzero(is_used)
    places[used] = np.arange(len(used))
    return used, places.take(ids)


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros has no direction and stays zero."""
    lengths = np.sqrt(np.vecdot(matrix, matrix))[..., None]
    return matrix / np.where(lengths > 0, lengths, 1)
