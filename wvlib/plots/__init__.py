"""Figures for the lectures. Each function shows one figure, and needs `alt` text that describes it.

This module has the general charts. Diagrams that belong to one topic are in modules beside it.
"""

from wvlib.plots.charts import bars, heatmap, histogram, lines, loss_curves, scatter, word_map
from wvlib.plots.style import COLOURS, figure

__all__ = [
    "COLOURS",
    "bars",
    "figure",
    "heatmap",
    "histogram",
    "lines",
    "loss_curves",
    "scatter",
    "word_map",
]
