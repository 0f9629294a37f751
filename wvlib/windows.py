"""Turning text into examples: one at a time to read, and a block at a time to train on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wvlib.arrays import Floats, Ids
from wvlib.counts import distance_weights
from wvlib.errors import check_range
from wvlib.vocabulary import BREAK


def cbow_examples(words: Sequence[str], window: int) -> list[tuple[list[str], str]]:
    """(context words, centre word) for each word of one sentence that has a context.

    >>> cbow_examples(["a", "b", "c"], 1)
    [(['b'], 'a'), (['a', 'c'], 'b'), (['b'], 'c')]
    """
    check_range("window", window, 1)
    return [
        (context, centre)
        for i, centre in enumerate(words)
        if (context := [*words[max(0, i - window) : i], *words[i + 1 : i + 1 + window]])
    ]


def skipgram_pairs(words: Sequence[str], window: int) -> list[tuple[str, str]]:
    """(centre word, context word) for each pair of one sentence.

    >>> skipgram_pairs(["a", "b", "c"], 1)
    [('a', 'b'), ('b', 'a'), ('b', 'c'), ('c', 'b')]
    """
    return [(centre, word) for context, centre in cbow_examples(words, window) for word in context]


class Blocks(NamedTuple):
    """A batch of blocks. A block is one or more short stretches of text, side by side."""

    ids: Ids  # (blocks, size); word 0 stands in for a line break, with no weight
    is_word: NDArray[np.bool]  # (blocks, size): False at a line break
    pairs: Floats  # (blocks, size, size): what each pair of places counts for, or 0
    length: int  # of a stretch
    woven: int = 1  # see `Weave`, whose `pairs` are (stretches, length, length)


class Windows:
    """Weighs all the pairs in a stretch of `length` tokens at once.

    word2vec shrinks each window at random, so that near words count more. Here a pair's weight is
    the chance that it survives that. The text is cut at a random offset, which parts a pair at
    distance d with chance d / length; the pairs that stay whole count for that much more. So each
    pair has the same expected weight as in word2vec.
    """

    def __init__(self, window: int, length: int, stretches: int = 1) -> None:
        self.length, self.stretches = length, stretches
        self.size = length * stretches
        distance = np.abs(np.arange(length)[:, None] - np.arange(length))
        weights = np.pad(distance_weights(window, "linear"), (1, length))[distance]
        weights = weights / (1 - distance / length)
        self.weights = np.kron(np.eye(stretches), weights).astype(np.float32)
        self.stretch_of = np.arange(self.size) // length  # for each place in a block

    def cut(self, texts: Iterable[Ids], rng: np.random.Generator) -> Ids:
        """The texts as rows of `length` token ids, each text at a random offset."""
        breaks = np.full(self.length, BREAK, np.int32)
        parts = []
        for text in texts:
            offset = rng.integers(self.length)
            parts += [breaks[:offset], text, breaks[: -(offset + len(text)) % self.length]]
        return np.concatenate(parts).reshape(-1, self.length)

    def blocks(self, stretches: Ids) -> Blocks:
        """Group rows of `cut` into blocks."""
        ids = stretches.reshape(-1, self.size)
        is_break = ids == BREAK
        line = 2 * is_break.cumsum(axis=1, dtype=np.int16) - is_break  # a break is its own line
        pairs = self.weights * (line[:, :, None] == line[:, None, :])
        return Blocks(np.maximum(ids, 0, dtype=np.intp), ~is_break, pairs, self.length)


class Weave(Windows):
    """CBOW's blocks. Once its context is averaged, an example has no more use for its neighbours.

    So a block takes one place from each of several stretches: their first words, then their
    second words, and so on. Such a block is small, and all of its other words can serve as noise.
    """

    def __init__(self, window: int, length: int, stretches: int) -> None:
        super().__init__(window, length)
        self.stretches, self.stretch_of = stretches, np.arange(stretches)

    def blocks(self, stretches: Ids) -> Blocks:
        plain, n = super().blocks(stretches), self.stretches
        ids = plain.ids.reshape(-1, n, self.length).mT.reshape(-1, n)
        is_word = plain.is_word.reshape(-1, n, self.length).mT.reshape(-1, n)
        return Blocks(ids, is_word, plain.pairs, self.length, woven=n)
