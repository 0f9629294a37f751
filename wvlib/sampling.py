"""Which tokens to train on, and which words to use as noise."""

import numpy as np

from wvlib.arrays import Floats, Ids
from wvlib.corpus import where
from wvlib.errors import check_choice, check_range


def keep_probability(counts: Ids, threshold: float, *, formula: str = "code") -> Floats:
    """The chance that subsampling keeps one token of each word. A threshold of 0 keeps all.

    With f the word's share of all tokens and t the threshold, the "paper" keeps sqrt(t / f), while
    word2vec's "code", and gensim, keep sqrt(t / f) + t / f.

    >>> keep_probability(np.array([4, 96]), 0.01, formula="paper")[0].item()
    0.5
    """
    check_range("subsample", threshold, 0, 1)
    check_choice("formula", formula, ("code", "paper"))
    if threshold == 0:
        return np.ones(len(counts))
    ratio = threshold * counts.sum() / counts
    return np.minimum(1, np.sqrt(ratio) + (ratio if formula == "code" else 0))


def subsample(ids: Ids, keep: Floats, rng: np.random.Generator) -> Ids:
    """Keep each token with its word's probability. Line breaks always stay."""
    if (keep >= 1).all():
        return ids
    keep = np.append(keep, 1).astype(np.float32)  # BREAK is -1, so it finds the last entry
    return where(ids, lambda piece: rng.random(len(piece), np.float32) < keep.take(piece))


def noise_distribution(counts: Ids | Floats, power: float = 0.75) -> Floats:
    """Each word's count to the power 3/4, normalised: rare words get more than their share."""
    weights = np.asarray(counts, float) ** power
    return weights / weights.sum()


def log_uniform_distribution(size: int) -> Floats:
    """TensorFlow's noise: Zipf's law by rank alone, P(r) = log((r + 2) / (r + 1)) / log(V + 1)."""
    return np.diff(np.log(np.arange(1, size + 2))) / np.log(size + 1)
