"""Helpers on NLTK's WordNet reader."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from wvlib import data
from wvlib.errors import InputError, check_choice

Synset = Any  # NLTK's, which has no type annotations
RELATIONS = {
    "hypernym": ("hypernyms", "instance_hypernyms"),
    "hyponym": ("hyponyms", "instance_hyponyms"),
    "meronym": ("part_meronyms", "member_meronyms", "substance_meronyms"),
    "holonym": ("part_holonyms", "member_holonyms", "substance_holonyms"),
}
CATEGORIES = {
    "animal": "animal.n.01",
    "body part": "body_part.n.01",
    "building": "building.n.01",
    "clothing": "clothing.n.01",
    "feeling": "feeling.n.01",
    "food": "food.n.02",
    "illness": "illness.n.01",
    "relative": "relative.n.01",
    "time period": "time_period.n.01",
    "vehicle": "vehicle.n.01",
}


@cache
def reader() -> Any:
    """NLTK's WordNet 3.0, fetched on first use."""
    return data.nltk_corpus("wordnet")


def senses(word: str, pos: str | None = None) -> list[Synset]:
    """The synsets of a word in any inflected form. `pos` is "n", "v", "a" or "r"."""
    if pos is not None:
        check_choice("pos", pos, "nvar")
    return list(dict.fromkeys(reader().synsets(word.replace(" ", "_"), pos)))


def synset(name: str) -> Synset:
    """The synset with a name such as "dog.n.01"."""
    from nltk.corpus.reader.wordnet import WordNetError

    try:
        return reader().synset(name)
    except (WordNetError, ValueError, KeyError):
        raise InputError(f"WordNet has no synset {name!r}. Names look like 'dog.n.01'.") from None


def related(sense: Synset, relation: str) -> list[Synset]:
    """A synset's "hypernym", "hyponym", "meronym" or "holonym" synsets, of every kind, by name."""
    check_choice("relation", relation, RELATIONS)
    return sorted(other for kind in RELATIONS[relation] for other in getattr(sense, kind)())


def path_similarity(first: str, second: str, pos: str | None = None) -> float | None:
    """1 / (1 + links) for the closest senses of two words that share a part of speech, or None."""
    scores = [
        a.path_similarity(b)
        for part in pos or "nvar"
        for a in senses(first, part)
        for b in senses(second, part)
    ]
    return max(filter(None, scores), default=None)


def categories(
    words: Iterable[str], *, size: int = 20, roots: Mapping[str, str] = CATEGORIES
) -> dict[str, list[str]]:
    """For each category, the first `size` of `words` whose commonest sense is a noun below it.

    How common a sense is comes from WordNet's own counts in hand-tagged text. A word that falls
    under two categories is left out.
    """
    below: dict[str, list[tuple[str, Synset]]] = {}
    for category, root in roots.items():
        for sense in synset(root).closure(lambda s: s.hyponyms()):
            for name in sense.lemma_names():
                below.setdefault(name, []).append((category, sense))
    found: dict[str, list[str]] = {category: [] for category in roots}
    for word in words:
        if len(word) > 2 and any(len(found[c]) < size for c, _ in below.get(word, [])):
            uses = Counter({lemma.synset(): lemma.count() for lemma in reader().lemmas(word)})
            commonest = uses.most_common(1)[0][0]
            fits = {category for category, sense in below[word] if sense == commonest}
            if len(fits) == 1 and len(members := found[fits.pop()]) < size:
                members.append(word)
    return found
