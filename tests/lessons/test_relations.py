import numpy as np

from wvlib import WordVectors
from wvlib.lessons import relations


def test_answers_agree_with_single_queries():
    words = ["france", "paris", "italy", "rome", "man", "woman", "king", "queen", "x", "y"]
    vectors = WordVectors(words, np.random.default_rng(0).normal(size=(len(words), 4)))
    table = relations.answers(vectors)
    assert len(table) == 4
    for _, a, b, c, _, usual, unexcluded, neighbour in table.itertuples(index=False):
        assert usual == vectors.analogy(a, b, c)[0][0]
        assert unexcluded == vectors.analogy(a, b, c, exclude=False)[0][0]
        assert neighbour == next(w for w, _ in vectors.neighbors(c) if w not in (a, b))


def test_a_parallelogram_is_right_and_other_relations_are_unknown():
    matrix = [[1, 1, 0], [1, -1, 0], [1, 1, 1], [1, -1, 1], [-1, 0, 0]]
    vectors = WordVectors(["man", "woman", "king", "queen", "x"], matrix)
    right = relations.accuracy(relations.answers(vectors), "analogy")
    assert right.dropna().to_dict() == {"female": 1}


def test_vectors_with_none_of_the_words():
    table = relations.answers(WordVectors(["x", "y"], np.eye(2)))
    assert table.empty and relations.accuracy(table, "analogy").isna().all()
