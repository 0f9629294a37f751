"""Do words of one category fall into one cluster?"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix

from wvlib.errors import InputError
from wvlib.evaluation.matching import find_rows
from wvlib.vectors import WordVectors


def purity(categories: Iterable[object], clusters: Iterable[object]) -> float:
    """The share of words that belong to the commonest category of their cluster.

    >>> purity(["fruit", "fruit", "tool", "tool"], [0, 0, 0, 1])
    0.75
    """
    table = contingency_matrix(list(categories), list(clusters))
    return float(table.max(axis=0).sum() / table.sum())


class ClusterScore(NamedTuple):
    """Purity, the words of each cluster, and how many of the words had a vector."""

    purity: float
    clusters: list[list[str]]
    covered: int
    total: int

    def __repr__(self) -> str:
        return f"Purity {self.purity:.3f} on {self.covered:,} of {self.total:,} words"


def clustering(
    vectors: WordVectors, categories: Mapping[str, Iterable[str]], *, seed: int = 0
) -> ClusterScore:
    """Run k-means on the unit vectors, with one cluster for each category that is covered."""
    every = [(word, name) for name, words in categories.items() for word in words]
    rows = find_rows(vectors, (word for word, _ in every))
    covered = [(word, name) for word, name in every if word in rows]
    if (k := len({name for _, name in covered})) < 2:
        raise InputError(f"The vectors cover words of {k} categories. Clustering needs two.")
    points = vectors.unit[[rows[word] for word, _ in covered]]
    found = KMeans(k, n_init=10, random_state=seed).fit_predict(points)
    clusters = [[covered[i][0] for i in np.flatnonzero(found == label)] for label in range(k)]
    score = purity((name for _, name in covered), found)
    return ClusterScore(score, clusters, len(covered), len(every))
