"""How fastText cuts up a word."""

from wvlib.plots.style import COLOURS, figure
from wvlib.subwords import ngrams


def ngram_ladder(word: str, other: str, *, alt: str) -> None:
    """Each n-gram of `word` under its letters, a panel for each n. `other` shares the dark ones."""
    marked, shared = f"<{word}>", set(ngrams(other))
    with figure(alt, size=(9, 0.9 + 0.3 * len(word)), ncols=4, sharey=True) as panels:
        for n, ax in enumerate(panels, 3):
            for place, letter in enumerate(marked):
                ax.text(place, -1, letter, ha="center", va="center", weight="bold")
            for start, gram in enumerate(ngrams(word, min_n=n, max_n=n)):
                fill, ink = (COLOURS[0], "white") if gram in shared else ("#e6e6e6", "black")
                ax.barh(start, n, 0.8, left=start - 0.5, color=fill)
                for place, letter in enumerate(gram, start):
                    ax.text(place, start, letter, ha="center", va="center", color=ink)
            ax.set(title=f"n = {n}", xlim=(-1, len(marked)), ylim=(len(word) - 0.4, -1.6))
            ax.set_axis_off()
        panels[0].figure.supxlabel(f"dark: also an n-gram of <{other}>", fontsize=10)
