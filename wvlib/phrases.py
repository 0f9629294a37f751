"""Joining words that belong together, such as new_york, into single tokens."""

import numpy as np

from wvlib.arrays import Ids
from wvlib.corpus import BREAK, Corpus, pieces
from wvlib.errors import check_range


def _pair_codes(corpus: Corpus) -> Ids:
    """One integer for each token and the next; -1 where either is a line break."""
    first, second = corpus.ids[:-1], corpus.ids[1:]
    codes = first.astype(np.int64) * len(corpus.vocabulary) + second
    codes[(first == BREAK) | (second == BREAK)] = -1
    return codes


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
    codes, together = np.unique(_pair_codes(corpus), return_counts=True)
    a, b = np.divmod(codes[codes >= 0], len(words))
    scores = (together[codes >= 0] - min_count) * float(len(corpus)) / counts[a] / counts[b]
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

    codes = _pair_codes(corpus)
    starts = np.flatnonzero(np.isin(codes, wanted))
    # Where matches overlap, as in "a b c", the first wins, and so every other one of a run.
    run_start = np.maximum.accumulate(np.where(np.diff(starts, prepend=-2) > 1, starts, 0))
    starts = starts[(starts - run_start) % 2 == 0]
    ids = corpus.ids.copy()
    ids[starts] = joined[np.searchsorted(wanted, codes[starts])]
    return Corpus.from_ids(list(index), pieces(np.delete(ids, starts + 1)))
