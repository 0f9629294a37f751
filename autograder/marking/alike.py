"""Which answers are alike. It sets the order of marking, and never a mark."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

MAX_ANSWERS = 5000  # more are left in their order: the comparison grows with the square
NEAR_IDENTICAL = 0.8  # the cosine of two answers' sets of neighbouring words
MIN_WORDS = 20  # shorter answers are often the same by chance


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"data:image/\S+", "", text).casefold())


def _cosines(features: Sequence[set[object]], weigh_rare: bool) -> np.ndarray:
    columns: dict[object, int] = {}
    # Sorted, so that the sums, and with them the order of marking, are the same in every run.
    cells = [
        (row, columns.setdefault(f, len(columns)))
        for row, own in enumerate(features)
        for f in sorted(own, key=str)
    ]
    rows, places = np.array(cells, int).reshape(-1, 2).T
    weights = (
        np.log(1 + len(features) / np.bincount(places)[places])
        if weigh_rare
        else np.ones(len(rows))
    )
    lengths = np.sqrt(np.bincount(rows, weights**2, len(features)))
    unit = sparse.csr_array(
        (weights / lengths[rows], (rows, places)), (len(features), len(columns) + 1)
    )
    return (unit @ unit.T).toarray()


def alike_order(texts: Sequence[str]) -> list[int]:
    """The texts' places, with each next to those most like it: lecture 3's tf-idf and cosine."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    if not 2 < len(texts) <= MAX_ANSWERS:
        return list(range(len(texts)))
    cosines = _cosines([set(_words(text)) for text in texts], weigh_rare=True)
    distances = np.maximum(1 - cosines[np.triu_indices(len(texts), 1)], 0)
    return [int(place) for place in leaves_list(linkage(distances, "average"))]


def near_identical(texts: Sequence[str]) -> list[list[int]]:
    """Groups of texts that have nearly the same words in the same order."""
    from scipy.sparse.csgraph import connected_components

    long = {
        place: words for place, text in enumerate(texts) if len(words := _words(text)) >= MIN_WORDS
    }
    if not 1 < len(long) <= MAX_ANSWERS:
        return []
    cosines = _cosines([set(pairwise(words)) for words in long.values()], weigh_rare=False)
    _, labels = connected_components(sparse.csr_array(cosines >= NEAR_IDENTICAL), directed=False)
    groups: dict[int, list[int]] = {}
    for place, label in zip(long, labels, strict=True):
        groups.setdefault(label, []).append(place)
    return [group for group in groups.values() if len(group) > 1]
