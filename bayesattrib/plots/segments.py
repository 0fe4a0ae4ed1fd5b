"""The hands along a text."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.corpus.divisions import truncated
from bayesattrib.corpus.entries import some_of
from bayesattrib.errors import InputError
from bayesattrib.plots.fonts import with_fonts
from bayesattrib.plots.labels import LONGEST, add_legend
from bayesattrib.plots.projections import author_colours
from bayesattrib.segmentation.result import Segments

MOST_TEXTS, MOST_HANDS = 12, 7
MOST_LABELS = 60  # as many as fit across the plot
OTHERS = "other candidates"


def plot_segments(result: Segments, texts: Sequence[str] = ()) -> Figure:
    """Each hypothesis's probability along each text, with the changes and their 90% intervals.

    Parameters
    ----------
    texts
        By default the twelve that are likeliest to be mixed.
    """
    mixed = result.summary.probability_mixed
    if unknown := [text for text in texts if text not in mixed.index]:
        raise InputError(f"{unknown[0]} was not divided; the texts are {some_of(mixed.index)}")
    texts = list(texts or mixed.index[mixed.index.isin(mixed.nlargest(MOST_TEXTS).index)])
    table = result.table[result.table.text.isin(texts)]
    peak = table[table.candidate != SOMEONE_ELSE].groupby("candidate").probability.max()
    named = peak.nlargest(MOST_HANDS).index
    palette = author_colours(pd.Series(named))
    colours = {name: palette[name] for name in sorted(named)}
    colours |= {OTHERS: "0.55"} if len(peak) > len(named) else {}
    colours |= {SOMEONE_ELSE: "0.85"} if result.attribution else {}
    table = table.assign(candidate=table.candidate.where(table.candidate.isin(colours), OTHERS))

    divisions = result.divisions[result.divisions.text.isin(texts)]
    divisions = divisions.drop_duplicates(["text", "division"])
    longest = divisions.division.str.len().clip(upper=LONGEST).groupby(divisions.text).max()
    figure = Figure(
        (9, 1.1 + 1.6 * len(texts) + 0.3 * len(longest) + 0.06 * longest.sum()),
        layout="constrained",
    )
    for text, axes in zip(texts, figure.subplots(len(texts), squeeze=False)[:, 0], strict=True):
        own = table[table.text == text]
        stack = own.pivot_table("probability", "last_word", "candidate", "sum")[list(colours)]
        heights = np.vstack([stack.iloc[0], stack]).T
        axes.stackplot(np.r_[0, stack.index], heights, colors=colours.values(), step="pre")
        for change in result.changes[result.changes.text == text].itertuples():
            axes.axvline(change.word, color="black", lw=1)
            axes.hlines(1.05, change.word_low, change.word_high, "black", lw=2.5)
        mark_divisions(axes, divisions[divisions.text == text])
        axes.set_title(text, loc="left", size=10, parse_math=False)
        axes.set(xlim=(0, stack.index[-1]), ylim=(0, 1.1), yticks=(0, 0.5, 1), ylabel="Probability")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("Words into the text. Black marks: a change of hand, and its 90% interval")
    patches = [Patch(color=colour) for colour in colours.values()]
    add_legend(figure, patches, colours, loc="outside upper right", ncols=5)
    return with_fonts(figure)


def mark_divisions(axes: Axes, divisions: pd.DataFrame) -> None:
    """A line where each division opens, and above the plot as many labels as have room."""
    if divisions.empty:
        return
    axes.vlines(divisions.first_word.iloc[1:] - 1, 0, 1, "white", lw=0.5)
    room, labels = divisions.last_word.max() / MOST_LABELS, dict[float, str]()
    # Where labels would collide, the longer division keeps its own.
    lengths = divisions.last_word - divisions.first_word
    longest_first = lengths.sort_values(ascending=False, kind="stable").index
    for row in divisions.loc[longest_first].itertuples():
        middle = (row.first_word + row.last_word) / 2
        if all(abs(middle - other) >= room for other in labels):
            labels[middle] = truncated(row.division, LONGEST)
    top = axes.twiny()
    top.set_xticks(list(labels), list(labels.values()), rotation=90, size=7, parse_math=False)
    top.set_xlim(0, divisions.last_word.max())
    top.spines[:].set_visible(False)
