import numpy as np
import pytest
from scipy.special import softmax

from wvlib.lessons import classifiers


def test_wine_notes_keep_only_plain_ratings(tmp_path, monkeypatch):
    lines = ["Thin. *", "Superb. *****", "Young. ***(*)", "Rough. No Stars", "Wow. ******"]
    (tmp_path / "wine.txt").write_text("\n".join(lines))
    monkeypatch.setattr(classifiers.data, "path", lambda name: tmp_path)
    assert classifiers.wine_notes() == [("Thin.", 1), ("Superb.", 5)]


@pytest.mark.parametrize("words", [["bad", "fair"], ["bad", "fair", "great"]])
def test_each_word_favours_its_own_label(words):
    examples = [(f"a {word} wine", label) for label, word in enumerate(words)] * 3
    weights = classifiers.word_weights([*examples, ("rare", 0)])
    assert weights.select(words).matrix.argmax(axis=1).tolist() == list(range(len(words)))
    assert "rare" not in weights


def test_fit_pairs_learns_the_shares_of_the_outputs():
    inputs, outputs = classifiers.fit_pairs([("a", "b")] * 3 + [("a", "c"), ("b", "a")], steps=2000)
    assert softmax(outputs.matrix @ inputs["a"]) == pytest.approx([0, 0.75, 0.25], abs=0.01)
    assert np.argmax(outputs.matrix @ inputs["b"]) == outputs.id("a")
