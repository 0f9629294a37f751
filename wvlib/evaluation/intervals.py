"""The bootstrap: how much would a score move on another benchmark of the same kind?"""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from wvlib.arrays import Floats, Ids


def resample(size: int, samples: int, seed: int) -> Ids:
    """`samples` rows, each of `size` items drawn with replacement."""
    return np.random.default_rng(seed).integers(size, size=(samples, size))


def middle_95(values: Floats) -> tuple[float, float]:
    """The range that holds the middle 95% of the values."""
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def accuracy_interval(
    correct: Any, groups: Sequence[Hashable], samples: int, seed: int
) -> tuple[float, float]:
    """A 95% interval that draws whole groups, since a group's items tend to fare alike."""
    if not groups:
        return np.nan, np.nan
    numbers = {group: i for i, group in enumerate(dict.fromkeys(groups))}
    members = [numbers[group] for group in groups]
    right, asked = np.bincount(members, correct), np.bincount(members)
    drawn = resample(len(asked), samples, seed)
    return middle_95(right[drawn].sum(axis=1) / asked[drawn].sum(axis=1))
