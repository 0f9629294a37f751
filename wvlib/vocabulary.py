"""Words and their numbers."""

from collections.abc import Iterable, Iterator

from wvlib.arrays import Ids
from wvlib.errors import InputError, UnknownWordError

BREAK = -1  # the id that ends each line; no window reaches across it


class Words:
    """A list of distinct words that can also say where each one stands."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self.index = {word: i for i, word in enumerate(self.words)}
        if len(self.index) < len(self.words):
            twice = next(word for i, word in enumerate(self.words) if self.index[word] != i)
            raise InputError(f"The word {twice!r} is listed twice.")

    def id(self, word: str) -> int:
        """The word's row. An unknown word's error suggests close spellings."""
        if word not in self.index:
            raise UnknownWordError(word, self.words)
        return self.index[word]

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)


class Vocabulary(Words):
    """The words of a corpus and how often each occurs, commonest first."""

    def __init__(self, words: Iterable[str], counts: Ids) -> None:
        super().__init__(words)
        self.counts = counts

    def count(self, word: str) -> int:
        """How often the word occurs; 0 for an unknown word."""
        return int(self.counts[self.index[word]]) if word in self.index else 0

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} words>"
