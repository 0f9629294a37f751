"""Joining words that belong together, such as new_york, into single tokens."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from wvlib.arrays import Ids
from wvlib.corpus import Corpus, pieces
from wvlib.counts import add_up
from wvlib.errors import check_range
from wvlib.vocabulary import BREAK


def _neighbours(corpus: Corpus) -> Iterator[tuple[Ids, Ids]]:
    """Each token and the next, a piece at a time."""
    return zip(pieces(corpus.ids[:-1]), pieces(corpus.ids[1:]), strict=True)


def _count_pairs(first: Ids, second: Ids, size: int) -> sparse.csr_array:
    """Entry (a, b) counts word a just before word b."""
    codes = (first.astype(np.int64) * size + second)[(first != BREAK) & (second != BREAK)]
    codes, counts = np.unique(codes, return_counts=True)
    return sparse.csr_array((counts, np.divmod(codes, size)), (size, size))


def find_phrases(
    corpus: Corpus, *, min_count: int = 5, threshold: float = 100
) -> dict[tuple[str, str], float]:
    """The pairs of adjacent words whose score passes the threshold, best first. As in word2vec,

        score(a, b) = (count(a b) - min_count) x tokens / (count(a) x count(b)),

    which is how many times more often the pair occurs than chance would have it, less a discount
    that keeps rare words from pairing up by luck.
    """
    check_range("min_count", min_count, 0)
    check_range("threshold", threshold, 0)
    words, counts = corpus.vocabulary.words, corpus.vocabulary.counts
    parts = (_count_pairs(*pair, len(words)) for pair in _neighbours(corpus))
    together = add_up(parts, len(words)).tocoo()
    a, b = together.coords
    scores = (together.data - min_count) * float(len(corpus)) / counts[a] / counts[b]
    passed = np.flatnonzero(scores > threshold)
    best_first = passed[np.argsort(-scores[passed], kind="stable")]
    return {(words[a[i]], words[b[i]]): float(scores[i]) for i in best_first}


def join_phrases(corpus: Corpus, phrases: dict[tuple[str, str], float]) -> Corpus:
    """Rewrite each phrase as one token, from left to right. Repeat both steps for longer phrases.

    >>> next(join_phrases(Corpus.from_text("in new york city"), {("new", "york"): 1}).lines())
    ['in', 'new_york', 'city']
    """
    index, size = dict(corpus.vocabulary.index), len(corpus.vocabulary)
    known = [(a, b) for a, b in phrases if a in index and b in index]
    if not known:
        return corpus
    joined = np.array([index.setdefault(f"{a}_{b}", len(index)) for a, b in known], np.int32)
    cells = [index[a] for a, _ in known], [index[b] for _, b in known]
    # Entry (a, b) is the phrase's id plus 1, or 0. BREAK, being -1, finds an empty row or column.
    table = sparse.csr_array((joined + 1, cells), (size + 1, size + 1))

    parts, is_first_free = [], True
    for first, second in _neighbours(corpus):
        found = table[first, second]
        found[0] *= is_first_free  # the last piece may have ended in the middle of a phrase
        starts = np.flatnonzero(found)
        # Where matches overlap, as in "a b c", the first wins, and so every other one of a run.
        run_start = np.maximum.accumulate(np.where(np.diff(starts, prepend=-2) > 1, starts, 0))
        starts = starts[(starts - run_start) % 2 == 0]
        is_free = np.ones(len(first) + 1, bool)
        is_free[0], is_free[starts + 1] = is_first_free, False
        parts.append(np.where(found > 0, found - 1, first)[is_free[:-1]])
        is_first_free = is_free[-1]
    parts.append(corpus.ids[-1:])  # the last line's BREAK
    return Corpus.from_ids(list(index), parts)
