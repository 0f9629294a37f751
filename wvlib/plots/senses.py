"""Diagrams for lecture 1: pieces of WordNet."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from wvlib import wordnet
from wvlib.plots.style import COLOURS, figure


def _box(ax: Any, place: tuple[float, float], text: str, fill: str = "#E3F0F8") -> Any:
    frame = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": "#666666"}
    return ax.text(*place, text, ha="center", va="center", fontsize=9, bbox=frame)


def links(names: Sequence[str]) -> list[tuple[str, str, str]]:
    """WordNet's direct links among these synsets, as (synset, "kind of" or "part of", synset)."""
    return [
        (name, label, other.name())
        for name in names
        for relation, label in [("hypernym", "kind of"), ("holonym", "part of")]
        for other in wordnet.related(wordnet.synset(name), relation)
        if other.name() in names
    ]


def graph(rows: Sequence[Sequence[str]], *, alt: str) -> None:
    """Rows of synset names, top row first, with every link among them. "" leaves a gap."""
    looks = {"kind of": (COLOURS[0], "-"), "part of": (COLOURS[1], "--")}
    with figure(alt, size=(8.5, 0.6 + 0.8 * len(rows))) as ax:
        boxes = {
            name: _box(ax, ((i + 0.5) / len(row), -level), name)
            for level, row in enumerate(rows)
            for i, name in enumerate(row)
            if name
        }
        found = links(list(boxes))
        for label, (colour, dashes) in looks.items():
            if any(link[1] == label for link in found):
                ax.plot([], [], dashes, color=colour, label=f"is a {label}")
        ax.set(xlim=(-0.03, 1.01), ylim=(0.6 - len(rows), 0.4))
        ax.legend(loc="upper left")
        ax.axis("off")
        ax.figure.canvas.draw()  # the boxes need their sizes before arrows can stop at them
        for first, label, second in found:
            start, end = boxes[first], boxes[second]
            colour, dashes = looks[label]
            line = {"arrowstyle": "-|>", "color": colour, "linestyle": dashes, "linewidth": 1.4}
            line |= {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
            ax.annotate("", end.get_position(), start.get_position(), arrowprops=line)


def forms_and_meanings(word: str, pos: str, *, alt: str) -> None:
    """A word on the left, its synsets in the middle, and their other words on the right."""
    others: Mapping[Any, list[str]] = {
        sense: [name.replace("_", " ") for name in sense.lemma_names() if name != word]
        for sense in wordnet.senses(word, pos)
    }
    heights = [max(3, len(names)) for names in others.values()]
    with figure(alt, size=(8, 0.6 + 0.29 * sum(heights))) as ax:
        top, middle = 0, (1 - sum(heights)) / 2
        for (sense, names), height in zip(others.items(), heights, strict=True):
            y = top - (height - 1) / 2
            ax.plot([0.06, 0.31], [middle, y], color=COLOURS[1])
            for i, name in enumerate(names):
                place = y + (len(names) - 1) / 2 - i
                ax.plot([0.59, 0.82], [y, place], color=COLOURS[0], linewidth=1)
                ax.text(0.83, place, name, va="center", style="italic")
            ax.plot([0.31, 0.59], [y, y], color=COLOURS[0], linewidth=1)
            _box(ax, (0.45, y), f"{sense.name()}\n{textwrap.fill(sense.definition(), 36)}")
            top -= height
        _box(ax, (0.06, middle), word, "#FBE5D6").set(style="italic", fontsize=11)
        for x, title in [(0.06, "one form"), (0.45, "its meanings"), (0.87, "their other forms")]:
            ax.text(x, 1, title, ha="center", weight="bold")
        ax.set(xlim=(0, 1), ylim=(top + 0.3, 1.8))
        ax.axis("off")
