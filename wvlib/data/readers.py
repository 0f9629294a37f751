"""The labelled data sets, as plain Python values or as NLTK's readers."""

from functools import cache
from typing import Any

from wvlib.data.catalogue import data_dir
from wvlib.data.store import fetch, path


def nltk_corpus(name: str) -> Any:
    """NLTK's reader for one of the course's sets, such as "wordnet", "semcor" or "senseval"."""
    import nltk  # takes a second

    fetch(name)
    if str(data_dir()) not in nltk.data.path:
        nltk.data.path.insert(0, str(data_dir()))
    return getattr(nltk.corpus, name)


@cache
def tagged_documents() -> list[list[list[tuple[str, str]]]]:
    """The Brown corpus: 500 documents of sentences of (lower-case word, universal tag)."""
    rows = (path("universal_tagset") / "en-brown.map").read_text("utf-8").splitlines()
    universal = dict(row.split("\t") for row in rows if row)

    def pair(token: str) -> tuple[str, str]:
        word, _, tag = token.rpartition("/")
        return word.lower(), universal.get(tag.upper(), "X")

    pair = cache(pair)
    return [
        [
            [*map(pair, line.split())]
            for line in file.read_text("ascii").splitlines()
            if line.strip()
        ]
        for file in sorted(path("brown").glob("c[a-r][0-9][0-9]"))
    ]


def sentiment_sentences() -> list[tuple[str, int]]:
    """Pang and Lee's 10,662 review sentences, each with 1 for positive or 0 for negative."""
    folder = path("sentence_polarity")
    return [
        (line.strip(), label)
        for label, name in enumerate(["neg", "pos"])
        for line in (folder / f"rt-polarity.{name}").read_text("utf-8").split("\n")
        if line.strip()
    ]
