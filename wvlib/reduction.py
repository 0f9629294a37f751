"""From long sparse rows to short dense ones. scikit-learn does the linear algebra."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA, FactorAnalysis
from sklearn.manifold import TSNE
from sklearn.utils.extmath import randomized_svd

from wvlib.arrays import Floats
from wvlib.errors import InputError, check_range
from wvlib.threads import thread_count
from wvlib.vectors import dense

MAX_DENSE_ENTRIES = 200_000_000


class SVD(NamedTuple):
    """X ≈ W diag(s) C. Shapes: W (words, k), s (k,), largest first, and C (k, contexts)."""

    W: Floats
    s: Floats
    C: Floats

    def rows(self, k: int | None = None, *, power: float = 0.5) -> Floats:
        """Word vectors: the first k columns of W, each scaled by its singular value to a power.

        Power 1 keeps the dot products of X's rows; 0.5 and 0 usually measure similarity better.
        """
        return self.W[:, :k] * self.s[:k] ** power


def truncated_svd(
    matrix: Any, k: int, *, iterations: int = 4, seed: int = 0, threads: int | None = None
) -> SVD:
    """The k largest singular values and their vectors, found from a random projection.

    More `iterations` make the last of them more exact. Signs are arbitrary in an SVD; here the
    largest entry of each column of W is positive.

    >>> truncated_svd([[3, 0], [0, -4]], 2).s.round(6).tolist()
    [4.0, 3.0]
    """
    matrix = _threaded(matrix, threads) if sparse.issparse(matrix) else np.asarray(matrix)
    check_range("k", k, 1, min(matrix.shape))
    return SVD(*randomized_svd(matrix, k, n_iter=iterations, random_state=seed))


def _threaded(matrix: Any, threads: int | None) -> Any:
    """The same sparse matrix, but threads share its products, which scipy runs on one core."""
    plain = sparse.csc_array if matrix.format == "csc" else sparse.csr_array
    count = thread_count(threads)

    class Threaded(plain):  # type: ignore[misc, valid-type]
        def __matmul__(self, other: Floats) -> Floats:
            with ThreadPoolExecutor(count) as pool:
                shares = np.array_split(other, count, axis=1)
                return np.hstack([*pool.map(plain(self).dot, shares)])

        def __rmatmul__(self, other: Floats) -> Floats:
            return (self.T @ other.T).T

        @property
        def T(self) -> Any:
            return _threaded(self.transpose(), count)

    return Threaded(matrix)


def pca(matrix: Any, k: int, *, seed: int = 0) -> tuple[Floats, Floats]:
    """The rows on their k principal axes, and the share of the variance that each axis holds."""
    matrix = matrix if sparse.issparse(matrix) else np.asarray(matrix)
    if k >= min(matrix.shape):  # scikit-learn's sparse solver cannot find every axis
        matrix = _small_enough(matrix)
    check_range("k", k, 1, min(matrix.shape))
    model = PCA(k, random_state=seed)
    return model.fit_transform(matrix), model.explained_variance_ratio_


def factor_analysis(matrix: Any, k: int, *, seed: int = 0) -> tuple[Floats, Floats]:
    """The rows' scores on k factors, and the variance of each column's own noise."""
    matrix = _small_enough(matrix)
    check_range("k", k, 1, min(matrix.shape))
    model = FactorAnalysis(k, random_state=seed)
    return model.fit_transform(matrix), model.noise_variance_


def tsne(matrix: Any, *, perplexity: float = 30, iterations: int = 1000, seed: int = 0) -> Floats:
    """A map of the rows in two dimensions that keeps near neighbours, by cosine, near."""
    matrix = _small_enough(matrix)
    check_range("The number of rows", len(matrix), 4)
    perplexity = min(perplexity, (len(matrix) - 1) / 3)
    start = "pca" if matrix.shape[1] > 1 else "random"
    model = TSNE(
        perplexity=perplexity, metric="cosine", max_iter=iterations, init=start, random_state=seed
    )
    return model.fit_transform(matrix)


def _small_enough(matrix: Any) -> Floats:
    if np.prod(np.shape(matrix), dtype=float) > MAX_DENSE_ENTRIES:
        raise InputError(
            f"This method needs a dense matrix, and {np.shape(matrix)} is over "
            f"{MAX_DENSE_ENTRIES:,} entries. Use fewer words or contexts, or truncated_svd."
        )
    return dense(matrix)
