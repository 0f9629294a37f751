"""Finding a benchmark's words among the vectors, so that scores can be compared fairly."""

from collections.abc import Iterable, Mapping

from wvlib.errors import InputError
from wvlib.vectors import WordVectors


def find_rows(vectors: WordVectors, words: Iterable[str], top: int | None = None) -> dict[str, int]:
    """The row of each word that is among the first `top` vectors.

    A word matches its own spelling if that is there, else its lower-case form, else the first word
    that differs only in case.
    """
    candidates = vectors.words[:top]
    folded = {candidates[row].casefold(): row for row in reversed(range(len(candidates)))}
    rows = {}
    for word in set(words):
        options = vectors.index.get(word), vectors.index.get(word.lower())
        for row in (*options, folded.get(word.casefold())):
            if row is not None and row < len(candidates):
                rows[word] = row
                break
    return rows


def on_common_words(models: Mapping[str, WordVectors]) -> dict[str, WordVectors]:
    """Cut every model down to the words that all have, in the first model's order.

    They then cover the same benchmark items, and choose among the same answers.
    """
    if not models:
        raise InputError("There are no models to compare.")
    first, *others = models.values()
    common = [word for word in first if all(word in other for other in others)]
    if not common:
        raise InputError("The models have no word in common.")
    return {name: vectors.select(common) for name, vectors in models.items()}
