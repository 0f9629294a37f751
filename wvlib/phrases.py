"""Joining words that belong together, such as new_york, into single tokens."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from wvlib.arrays import Ids
from wvlib.corpus import BREAK, Corpus, pieces
from wvlib.counts import add_up
from wvlib.errors import check_range

SWALLOWED = -2  # marks the second word of a phrase that has been joined


def _pair_codes(corpus: Corpus) -> Iterator[Ids]:
    """One integer for each token and the next, a piece at a time; -1 at a line break."""
    for first, second in zip(pieces(corpus.ids[:-1]), pieces(corpus.ids[1:]), strict=True):
        codes = first.astype(np.int64) * len(corpus.vocabulary) + second
        codes[(first == BREAK) | (second == BREAK)] = -1
        yield codes


def _count_codes(codes: Ids, size: int) -> sparse.csr_array:
    """Entry (a, b) counts word a just before word b."""
    codes, counts = np.unique(codes[codes >= 0], return_counts=True)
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
    parts = (_count_codes(codes, len(words)) for codes in _pair_codes(corpus))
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
    pairs = sorted((index[a] * size + index[b], f"{a}_{b}") for a, b in known)
    wanted = np.array([code for code, _ in pairs], np.int64)
    joined = np.array([index.setdefault(name, len(index)) for _, name in pairs], np.int32)

    is_wanted = [np.isin(codes, wanted) for codes in _pair_codes(corpus)]
    starts = np.flatnonzero(np.concatenate(is_wanted))
    # Where matches overlap, as in "a b c", the first wins, and so every other one of a run.
    run_start = np.maximum.accumulate(np.where(np.diff(starts, prepend=-2) > 1, starts, 0))
    starts = starts[(starts - run_start) % 2 == 0]
    ids = corpus.ids.copy()
    codes = ids[starts].astype(np.int64) * size + ids[starts + 1]
    ids[starts], ids[starts + 1] = joined[np.searchsorted(wanted, codes)], SWALLOWED
    parts = [piece[piece != SWALLOWED] for piece in pieces(ids)]
    del ids  # a large corpus is then held three times at most
    return Corpus.from_ids(list(index), parts)
