"""Each disputed text's distribution, and the words behind it."""

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.standing import three_ways
from bayesattrib.plots.fonts import with_fonts
from bayesattrib.plots.labels import clipped
from bayesattrib.plots.palette import BEST, RIVAL, STRANGER


@rc_context({"text.parse_math": False})
def plot_odds(result: Attribution) -> Figure:
    """A bar per text: the probabilities of its best candidate, the others, and someone else."""
    parts = three_ways(result)
    figure = Figure((7, 1.2 + 0.25 * len(parts)), layout="constrained")
    axes, rows = figure.subplots(), np.arange(len(parts))
    starts = parts.cumsum(axis=1) - parts
    for name, colour in zip(parts, (BEST, RIVAL, STRANGER), strict=True):
        axes.barh(rows, parts[name], left=starts[name], color=colour, label=name.replace("_", " "))
    best = result.streams.candidate.items()
    axes.set_yticks(rows, [f"{clipped(text)}: {clipped(name)}" for text, name in best])
    axes.set(xlim=(0, 1), ylim=(len(parts) - 0.5, -0.5), xlabel="calibrated probability")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return with_fonts(figure)


@rc_context({"text.parse_math": False})
def plot_evidence(result: Attribution, text: str, each_way: int = 10) -> Figure:
    """The features that do most for a text's best candidate, and most for the next."""
    words, pair = result.word_evidence(text), result.streams.loc[text]
    odds = words.raw_ln_odds
    words = words.loc[[*odds.index[odds > 0][:each_way], *odds.index[odds < 0][::-1][:each_way]]]
    words = words.sort_values("raw_ln_odds")
    figure = Figure((7, 1.2 + 0.25 * len(words)), layout="constrained")
    axes, rows = figure.subplots(), np.arange(len(words))
    axes.barh(rows, words.raw_ln_odds, color=np.where(words.raw_ln_odds > 0, BEST, RIVAL))
    axes.set_yticks(rows, words.word + " (found " + words.observed.astype(str) + ")")
    sides = f"{clipped(pair.candidate)} against {clipped(pair.rival)}"
    axes.set(title=clipped(text), xlabel=f"raw natural-log odds, {sides}")
    axes.spines[["top", "right"]].set_visible(False)
    return with_fonts(figure)
