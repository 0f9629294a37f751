"""Helpers on NLTK's WordNet reader."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from wvlib import data
from wvlib.errors import InputError, check_choice, check_range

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
MIN_USES, MIN_SHARE = 2, 0.8  # the evidence that `categories` asks for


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
        # Verbs have many roots, which a made-up one joins. Adjectives and adverbs have no tree.
        a.path_similarity(b, simulate_root=part == "v")
        for part in pos or "nvar"
        for a in senses(first, part)
        for b in senses(second, part)
    ]
    return max(filter(None, scores), default=None)


def categories(
    words: Iterable[str], *, size: int = 20, roots: Mapping[str, str] = CATEGORIES
) -> dict[str, list[str]]:
    """For each category, the first `size` of `words` that are nearly always a noun below its root.

    Two records of real use decide. In WordNet's counts from sense-tagged text, the word has at
    least MIN_USES uses in the category, and they are MIN_SHARE of all its uses. The Brown corpus
    tags it as a noun as often, which matters because WordNet lists no conjunction such as "while".
    Inflected forms, and words that fit two categories, are left out.
    """
    check_range("size", size, 1)
    below = {c: set(synset(root).closure(lambda s: s.hyponyms())) for c, root in roots.items()}
    names = {name for kinds in below.values() for sense in kinds for name in sense.lemma_names()}
    tags = Counter(pair for text in data.tagged_documents() for line in text for pair in line)
    tokens: Counter[str] = Counter()
    for (word, _), count in tags.items():
        tokens[word] += count
    found: dict[str, list[str]] = {category: [] for category in roots}
    for word in dict.fromkeys(words):
        if word not in names or tags[word, "NOUN"] < max(MIN_USES, MIN_SHARE * tokens[word]):
            continue
        if word.endswith("s") and word[:-1] in tokens and reader().lemmas(word[:-1], "n"):
            continue  # WordNet lists some plurals, such as "days", for a special sense
        uses = [(lemma.synset(), lemma.count()) for lemma in reader().lemmas(word)]
        needed = max(MIN_USES, MIN_SHARE * sum(count for _, count in uses))
        fits = [c for c in roots if sum(n for sense, n in uses if sense in below[c]) >= needed]
        if len(fits) == 1 and len(found[fits[0]]) < size:
            found[fits[0]].append(word)
    return found
