"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import permutation_test

from wvlib.arrays import Floats
from wvlib.errors import InputError
from wvlib.evaluation.matching import find_rows
from wvlib.vectors import WordVectors, dense


class Association(NamedTuple):
    """The effect size, a one-sided p-value, each target's lean towards A, and the coverage."""

    effect: float
    p: float
    leans: dict[str, float]
    covered: int
    total: int

    def __repr__(self) -> str:
        return (
            f"Effect size {self.effect:+.2f} (p = {self.p:.4f}) "
            f"on {self.covered} of {self.total} words"
        )


def weat(
    vectors: WordVectors,
    x: Sequence[str],
    y: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    *,
    samples: int = 20_000,
    seed: int = 0,
) -> Association:
    """Are the targets X nearer to the attributes A, as against B, than the targets Y are?

    A word's lean is its mean cosine with A less its mean cosine with B. The effect size is the gap
    between the mean leans of X and Y, over the sample standard deviation of all their leans. p is
    the share of ways to deal the targets into two such groups that give a gap as large: all the
    ways if there are at most `samples`, else that many at random.
    """
    rows = find_rows(vectors, [*x, *y, *a, *b])
    known = [[word for word in words if word in rows] for words in (x, y, a, b)]
    for name, words in zip("XYAB", known, strict=True):
        if len(words) < 2:
            raise InputError(
                f"The vectors cover {len(words)} of the words in {name}; 2 are needed."
            )
    X, Y, A, B = (dense(vectors.unit[[rows[w] for w in words]]).astype(float) for words in known)
    lean_x, lean_y = (targets @ (A.mean(axis=0) - B.mean(axis=0)) for targets in (X, Y))

    def gap(first: Floats, second: Floats, axis: int) -> Floats:
        return first.mean(axis) - second.mean(axis)

    test = permutation_test(
        (lean_x, lean_y), gap, n_resamples=samples, alternative="greater", rng=seed
    )
    leans = np.concatenate([lean_x, lean_y])
    return Association(
        effect=float(test.statistic / leans.std(ddof=1)),
        p=float(test.pvalue),
        leans=dict(zip(known[0] + known[1], leans.tolist(), strict=True)),
        covered=sum(map(len, known)),
        total=len(x) + len(y) + len(a) + len(b),
    )
