"""From raw counts to measures of association. Each function takes a dense or a sparse matrix."""

from typing import Any

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats
from wvlib.corpus import pieces
from wvlib.errors import InputError, check_range
from wvlib.sampling import noise_distribution


def _checked_copy(counts: Any) -> sparse.csr_array:
    matrix = sparse.csr_array(counts)
    matrix = matrix.astype(np.result_type(matrix.dtype, np.float32))
    matrix.sum_duplicates()
    if matrix.ndim != 2 or not (np.isfinite(matrix.data) & (matrix.data >= 0)).all():
        raise InputError("Counts must be a matrix of finite numbers that are not negative.")
    matrix.eliminate_zeros()
    return matrix


def _column_totals(matrix: sparse.csr_array) -> Floats:
    """In float64. scipy adds down a column one by one, and in float32 2**24 + 1 is 2**24."""
    totals = np.zeros(matrix.shape[1])
    for columns, values in zip(pieces(matrix.indices), pieces(matrix.data), strict=True):
        np.add.at(totals, columns, values.astype(float))
    return totals


def pmi(counts: Any, *, smoothing: float = 1.0, shift: float = 1.0) -> sparse.csr_array:
    """Pointwise mutual information in bits, for the pairs that occur:

        PMI(w, c) = log2( P(c | w) / P(c) ) - log2(shift).

    `smoothing` raises the context counts to a power before P(c) is taken; 0.75 tempers the bias
    towards rare contexts. A pair that never occurs has PMI -infinity. It is left out of the
    sparse result, and so reads as 0.
    """
    check_range("smoothing", smoothing, 0, 1)
    check_range("shift", shift, 1e-9)
    matrix = _checked_copy(counts)
    if matrix.nnz:
        p_context = noise_distribution(_column_totals(matrix), smoothing)
        matrix.data /= np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
        matrix.data /= (p_context * shift).astype(matrix.dtype)[matrix.indices]
        np.log2(matrix.data, out=matrix.data)
    return matrix


def ppmi(counts: Any, *, smoothing: float = 1.0, shift: float = 1.0) -> sparse.csr_array:
    """Positive PMI: max(PMI, 0).

    >>> ppmi([[2, 0], [1, 1]]).toarray().round(3).tolist()
    [[0.415, 0.0], [0.0, 1.0]]
    """
    matrix = pmi(counts, smoothing=smoothing, shift=shift)
    np.maximum(matrix.data, 0, out=matrix.data)
    matrix.eliminate_zeros()
    return matrix


def tfidf(counts: Any, *, log_tf: bool = False) -> sparse.csr_array:
    """Weight a words x documents matrix by tf x idf, where idf(w) = log10(N / df(w)).

    N is the number of documents and df(w) the number that hold w. tf is the count or, with
    `log_tf`, log10(1 + count).
    """
    matrix = _checked_copy(counts)
    df = np.diff(matrix.indptr)
    if log_tf:
        matrix.data = np.log10(1 + matrix.data)
    matrix.data *= np.repeat(np.log10(matrix.shape[1] / np.maximum(df, 1)), df)
    matrix.eliminate_zeros()
    return matrix
