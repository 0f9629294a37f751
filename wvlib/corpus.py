"""A corpus as one long array of word ids."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise

import numpy as np
from numpy.typing import NDArray

from wvlib.arrays import Ids
from wvlib.encoder import encode
from wvlib.errors import InputError, check_range
from wvlib.files import PathLike
from wvlib.text import read_blocks, tokenize
from wvlib.vocabulary import BREAK, Vocabulary

PIECE = 1 << 20  # long arrays are worked through in pieces, so that temporaries stay small


def pieces(ids: Ids) -> list[Ids]:
    """Views of `ids` that are small enough to make temporary copies of."""
    return [ids[start : start + PIECE] for start in range(0, max(len(ids), 1), PIECE)]


def where(ids: Ids, test: Callable[[Ids], NDArray[np.bool]]) -> Ids:
    """`ids[test(ids)]`, a piece at a time. The part of the result left unused takes no memory."""
    kept, end = np.empty_like(ids), 0
    for piece in pieces(ids):
        piece = piece.compress(test(piece))
        kept[end : end + len(piece)] = piece
        end += len(piece)
    return kept[:end]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Text as numbers: `ids` holds each token's place in `vocabulary`, and BREAK after each line.

    >>> corpus = Corpus.from_text("The cat sat.\\nThe end.")
    >>> corpus.vocabulary.words, corpus.ids.tolist()
    (['the', 'cat', 'sat', 'end'], [0, 1, 2, -1, 0, 3, -1])
    """

    vocabulary: Vocabulary
    ids: Ids

    @classmethod
    def from_text(cls, text: str) -> "Corpus":
        """Tokenise a string. Each line is one sentence or paragraph."""
        return cls.from_sequences(map(tokenize, text.splitlines()))

    @classmethod
    def from_sequences(cls, sequences: Iterable[Iterable[str]]) -> "Corpus":
        """Take lists of items as they are: the words of sentences, or the songs of playlists."""
        numbers: dict[str, int] = defaultdict(count().__next__)

        def number(sequence: Iterable[str]) -> Iterator[int]:
            if isinstance(sequence, str):
                raise InputError(
                    f"Expected a list of items, not the string {sequence[:30]!r}. "
                    "Split it first, or use Corpus.from_text."
                )
            return chain(map(numbers.__getitem__, map(str, sequence)), [BREAK])

        ids = np.fromiter(chain.from_iterable(map(number, sequences)), np.int32)
        return cls.from_ids(list(numbers), pieces(ids))

    @classmethod
    def from_files(cls, *paths: PathLike, split: Callable[[str], list[str]] = tokenize) -> "Corpus":
        """Read UTF-8 files, `.gz` files and folders of them. Each line is a sentence or paragraph.

        `split` turns each run of characters between spaces into tokens. Pass `str.split` for text
        that is split already, to keep its case and punctuation.
        """
        words, ids = encode(read_blocks(paths), split)
        return cls.from_ids(words, pieces(ids))

    @classmethod
    def from_ids(cls, words: Sequence[str], parts: list[Ids]) -> "Corpus":
        """Number the words by falling count, and drop empty lines. Empties the list `parts`."""
        counts = np.zeros(len(words) + 1, np.int64)  # BREAK, being -1, is counted last
        for part in parts:
            np.add.at(counts, part, 1)
        order = np.argsort(-counts[:-1], kind="stable")[: np.count_nonzero(counts[:-1])]
        renumber = np.full(len(words) + 1, BREAK, np.int32)
        renumber[order] = np.arange(len(order))
        ids, end = np.empty(counts.sum(), np.int32), 0
        parts.reverse()
        while parts:
            part = renumber.take(parts.pop())
            is_word = np.concatenate([[end > 0 and ids[end - 1] != BREAK], part != BREAK])
            part = part[is_word[1:] | is_word[:-1]]
            ids[end : end + len(part)] = part
            end += len(part)
        return cls(Vocabulary([words[i] for i in order.tolist()], counts[order]), ids[:end])

    def prune(self, *, min_count: int = 1, max_words: int | None = None) -> "Corpus":
        """Drop the rare words. As in word2vec, their neighbours close up."""
        check_range("min_count", min_count, 1)
        if max_words is not None:
            check_range("max_words", max_words, 1)
        words, counts = self.vocabulary.words, self.vocabulary.counts
        size = np.count_nonzero(counts[:max_words] >= min_count)
        if size == len(words):
            return self
        ids = where(self.ids, lambda piece: piece < size)
        return Corpus(Vocabulary(words[:size], counts[:size]), ids)

    def sample(self, tokens: int, *, seed: int = 0) -> "Corpus":
        """About this many tokens, as passages drawn from all over the corpus."""
        check_range("tokens", tokens, 1)
        if tokens >= len(self):
            return self
        length = min(tokens, 1000)
        passages = self.ids[: len(self.ids) // length * length].reshape(-1, length)
        wanted = max(1, round(len(passages) * tokens / len(self)))
        chosen = np.sort(np.random.default_rng(seed).permutation(len(passages))[:wanted])
        ids = np.pad(passages[chosen], [(0, 0), (0, 1)], constant_values=BREAK).ravel()
        return Corpus.from_ids(self.vocabulary.words, pieces(ids))

    def lines(self) -> Iterator[list[str]]:
        """Each line as a list of words."""
        words = self.vocabulary.words
        for before, end in pairwise(np.append(-1, np.flatnonzero(self.ids == BREAK))):
            if end > before + 1:
                yield [words[i] for i in self.ids[before + 1 : end].tolist()]

    def fingerprint(self) -> str:
        """A hash of the content, to name cached models by."""
        digest = hashlib.sha256(json.dumps(self.vocabulary.words).encode())
        digest.update(np.ascontiguousarray(self.ids).data)
        return digest.hexdigest()

    def __len__(self) -> int:
        return int(self.vocabulary.counts.sum())

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} tokens and {len(self.vocabulary):,} distinct words>"
