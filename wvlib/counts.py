"""Counting which words occur near which."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats, Ids
from wvlib.corpus import Corpus
from wvlib.errors import check_choice, check_range
from wvlib.threads import thread_count
from wvlib.vocabulary import BREAK

MAX_WINDOW = 100
PAIRS_AT_ONCE = 4_000_000


def distance_weights(window: int, weighting: str = "flat") -> Floats:
    """What a pair counts for at each distance from 1 to `window`.

    "flat" is 1, "linear" is word2vec's (window + 1 - distance) / window, and "harmonic" is
    GloVe's 1 / distance.

    >>> distance_weights(4, "linear").tolist()
    [1.0, 0.75, 0.5, 0.25]
    """
    check_range("window", window, 1, MAX_WINDOW)
    distance = np.arange(1, window + 1)
    weights = {
        "flat": np.ones(window),
        "linear": (window + 1 - distance) / window,
        "harmonic": 1 / distance,
    }
    check_choice("weighting", weighting, weights)
    return weights[weighting].astype(np.float32)


def count_contexts(
    corpus: Corpus,
    *,
    window: int = 2,
    weighting: str = "flat",
    contexts: int | Iterable[str] | None = None,
    threads: int | None = None,
) -> sparse.csr_array:
    """The word-context matrix: entry (w, c) counts c within `window` words of w, on either side.

    Rows follow the vocabulary. So do the columns, unless `contexts` gives a smaller context
    vocabulary: a list of words, or a number of the commonest ones.

    >>> count_contexts(Corpus.from_text("a b a c"), window=1).toarray().astype(int).tolist()
    [[0, 2, 1], [2, 0, 0], [1, 0, 0]]
    """
    size, weights = len(corpus.vocabulary), distance_weights(window, weighting)
    step, threads = PAIRS_AT_ONCE // window, thread_count(threads)

    def count_from(start: int) -> sparse.csr_array:
        return _count_pairs(corpus.ids[start : start + step + window], step, weights, size)

    starts = range(0, len(corpus.ids), step)
    with ThreadPoolExecutor(threads) as pool:  # few at a time, so that few wait to be added
        rounds = (
            pool.map(count_from, starts[i : i + threads]) for i in range(0, len(starts), threads)
        )
        half = add_up(chain.from_iterable(rounds), size).astype(np.float32)
    counts = half + half.T  # each pair was counted once; each of its words is the other's context
    if contexts is None:
        return counts
    if isinstance(contexts, int | np.integer):
        check_range("contexts", int(contexts), 1)
        return counts[:, :contexts]
    return counts[:, [*map(corpus.vocabulary.id, contexts)]]


def add_up(parts: Iterable[sparse.csr_array], size: int) -> sparse.csr_array:
    """The sum of many square matrices. Adding like to like touches each entry only a few times."""
    sums = [sparse.csr_array((size, size), dtype=np.float64)]
    for part in parts:
        sums.append(part)
        while len(sums) > 1 and sums[-2].nnz <= 1.5 * sums[-1].nnz:
            sums.append(sums.pop() + sums.pop())
    while len(sums) > 1:
        sums.append(sums.pop() + sums.pop())
    return sums.pop()


def _count_pairs(ids: Ids, firsts: int, weights: Floats, size: int) -> sparse.csr_array:
    """Count at (lower id, higher id) the pairs that start among the first `firsts` tokens.

    Each pair is packed into one integer, so that a plain sort brings equal pairs together.
    """
    bits = size.bit_length()
    ids = ids.astype(np.int64)
    is_word = ids != BREAK
    same_line = is_word[:firsts]
    packed = []
    for gap in range(len(weights)):
        right = ids[gap + 1 : firsts + gap + 1]
        left = ids[: len(right)]
        same_line = same_line[: len(right)] & is_word[gap + 1 : firsts + gap + 1]
        pair = np.minimum(left, right) << bits | np.maximum(left, right)
        packed.append((pair << 7 | gap)[same_line])  # MAX_WINDOW fits in 7 bits
    keys = np.concatenate(packed)
    keys.sort()
    weight = weights.astype(np.float64).take(keys & 127)
    keys >>= 7
    first = np.flatnonzero(np.diff(keys, prepend=-1) != 0)
    keys, totals = keys.take(first), np.add.reduceat(weight, first)
    columns = (keys & (1 << bits) - 1).astype(np.int32)
    row_starts = np.searchsorted(keys, np.arange(size + 1) << bits).astype(np.int32)
    return sparse.csr_array((totals, columns, row_starts), shape=(size, size))


def count_documents(corpus: Corpus) -> sparse.csr_array:
    """The term-document matrix: entry (w, d) counts w in line d of the corpus."""
    is_word = corpus.ids != BREAK
    line = np.cumsum(~is_word)[is_word]
    shape = len(corpus.vocabulary), np.count_nonzero(~is_word)
    return sparse.csr_array((np.ones(len(line), np.float32), (corpus.ids[is_word], line)), shape)
