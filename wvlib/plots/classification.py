"""Diagrams of how skip-gram and CBOW turn text into a classification problem."""

from collections.abc import Sequence

from matplotlib.patches import Rectangle

from wvlib.plots.style import COLOURS, figure


def window_tasks(words: Sequence[str], centre: int, window: int, *, alt: str) -> None:
    """One window of a sentence, with arrows from x to y for skip-gram and for CBOW."""
    titles = "Skip-gram: an example for each arrow", "CBOW: all the arrows make one example"
    context = [i for i in range(len(words)) if 0 < abs(i - centre) <= window]
    with figure(alt, size=(9, 3.2), nrows=2) as axes:
        for ax, title, outwards in zip(axes, titles, (True, False), strict=True):
            for i, word in enumerate(words):
                role = "x" if (i == centre) == outwards else "y"
                colour = COLOURS[role == "y"] if i == centre or i in context else COLOURS[-1]
                box = {"boxstyle": "round", "facecolor": "white", "edgecolor": colour}
                ax.text(i, 0, word, ha="center", va="center", bbox=box)
                if i == centre or i in context:
                    ax.text(i, -0.55, f"${role}$", ha="center", color=colour, fontsize=12)
            for i in context:
                arrow = {
                    "arrowstyle": "->" if outwards else "<-",
                    "connectionstyle": f"arc3,rad={0.4 if i < centre else -0.4}",
                }
                ax.annotate("", (i, 0.2), (centre + 0.1 * (i - centre), 0.2), arrowprops=arrow)
            ax.set(xlim=(-0.6, len(words) - 0.4), ylim=(-0.7, 1.1), title=title)
            ax.axis("off")


def two_tables(words: Sequence[str], x: str, y: str, *, alt: str) -> None:
    """The input and output tables, and the two rows that one score reads."""
    tables = [(0, x, "$E$: input vectors", "v"), (7, y, "$U$: output vectors", "u")]
    middle = len(words) / 2
    with figure(alt, size=(8, 3)) as ax:
        for (left, chosen, title, letter), colour in zip(tables, COLOURS, strict=False):
            on_left = left == 0
            ax.text(left + 1.5, -0.3, title, ha="center")
            for row, word in enumerate(words):
                fill = colour if word == chosen else "#eeeeee"
                for column in range(6):
                    corner = left + column / 2, row
                    ax.add_patch(Rectangle(corner, 0.5, 1, facecolor=fill, edgecolor="white"))
                edge, side = (-0.15, "right") if on_left else (left + 3.15, "left")
                ax.text(edge, row + 0.5, word, ha=side, va="center")
            start = 3 if on_left else left, words.index(chosen) + 0.5
            end = 4.2 if on_left else 5.8, middle
            ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": colour})
            symbol = rf"$\mathbf{{{letter}}}_{'x' if on_left else 'y'}$"
            ax.text(4.55 if on_left else 5.45, middle, symbol, ha="center", va="center", size=15)
        ax.text(5, middle, r"$\cdot$", ha="center", va="center", size=15)
        ax.text(5, middle + 1, "the score", ha="center")
        ax.set(xlim=(-1.7, 11.7), ylim=(len(words) + 0.1, -0.9))
        ax.axis("off")
