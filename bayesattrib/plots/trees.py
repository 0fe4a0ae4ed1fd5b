"""Trees of texts: the dendrogram and the bootstrap consensus tree."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import dendrogram

from bayesattrib.comparison.trees import Clade, ward_tree
from bayesattrib.plots.fonts import with_fonts
from bayesattrib.plots.projections import author_colours, short_names

INCHES_PER_TEXT = 0.15
MOST_INCHES = 200
BRANCH = "0.3"


def plot_dendrogram(distances: np.ndarray, authors: pd.Series) -> Figure:
    """Ward's clustering of the texts.

    Parameters
    ----------
    distances
        Texts by texts.
    authors
        Indexed by text; empty for a disputed one.
    """
    tree = dendrogram(ward_tree(distances), no_plot=True)
    figure, axes = _leaves(authors, tree["leaves"])
    # SciPy places the leaves at 5, 15, 25, ...
    axes.plot(np.transpose(tree["dcoord"]), np.transpose(tree["icoord"]) / 10 - 0.5, BRANCH, lw=0.8)
    axes.set_xlim(axes.get_xlim()[1], 0)
    axes.set_xlabel("Ward linkage distance")
    return with_fonts(figure)


def plot_consensus_tree(clades: Sequence[Clade], authors: pd.Series) -> Figure:
    """The groups that most resampled trees agree on, each marked with its percentage.

    Parameters
    ----------
    clades
        From `consensus_clades`, largest first.
    authors
        Indexed by text; empty for a disputed one.
    """
    ancestors: list[list[int]] = [[] for _ in authors]
    children: list[list[int]] = [[] for _ in clades]
    for number, clade in enumerate(clades):
        if line := ancestors[min(clade.texts)]:
            children[line[-1]].append(number)
        for text in clade.texts:
            ancestors[text].append(number)
    order = sorted(range(len(authors)), key=ancestors.__getitem__)
    figure, axes = _leaves(authors, order)
    places = {ancestors[text][-1]: (0, float(row)) for row, text in enumerate(order)}
    for number in reversed(range(len(clades))):
        if children[number]:
            levels, rows = zip(*(places[child] for child in children[number]), strict=True)
            level, row = places[number] = max(levels) + 1, (min(rows) + max(rows)) / 2
            axes.hlines(rows, levels, level, BRANCH, lw=0.8)
            axes.vlines(level, min(rows), max(rows), BRANCH, lw=0.8)
            if number:  # the root holds every text, so its support says nothing
                support = f"{100 * clades[number].support:.0f} "
                axes.text(level, row, support, ha="right", va="bottom", size=6)
    axes.set_xlim(places[0][0] + 0.2, 0)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    axes.set_xlabel("Numbers: percentage of trees, each on half the words, that hold the group")
    return with_fonts(figure)


def _leaves(authors: pd.Series, order: Sequence[int]) -> tuple[Figure, Axes]:
    height = min(1 + INCHES_PER_TEXT * len(order), MOST_INCHES)
    figure = Figure((8, height), layout="constrained")
    axes = figure.subplots()
    shown, colours = authors.iloc[list(order)], author_colours(authors)
    labels = [
        f"{name} ({author or 'disputed'})"
        for name, author in zip(short_names(shown.index), shown, strict=True)
    ]
    axes.yaxis.tick_right()
    axes.set_yticks(range(len(order)), labels, size=7, parse_math=False)
    for label, author in zip(axes.get_yticklabels(), shown, strict=True):
        label.set_color(colours[author])
    axes.set_ylim(len(order), -1)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "left", "right"]].set_visible(False)
    return figure, axes
