"""Craig's Zeta beside the model's contrast of rates."""

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import NullFormatter

from bayesattrib.attribution.opposition import Opposition
from bayesattrib.plots.fonts import with_fonts
from bayesattrib.plots.labels import clipped
from bayesattrib.plots.palette import BEST, RIVAL


@rc_context({"text.parse_math": False})
def plot_opposition(result: Opposition) -> Figure:
    """A row per word: its Zeta, and the ratio of the two authors' rates with a 90% interval."""
    table, rows = result.table, np.arange(len(result.table))
    colours = np.where(table.zeta > 1, BEST, RIVAL)
    figure = Figure((7, 1.3 + 0.19 * len(table)), layout="constrained")
    zeta, ratio = figure.subplots(1, 2, sharey=True)
    zeta.barh(rows, table.zeta - 1, 0.7, 1, color=colours)
    zeta.set_yticks(rows, map(clipped, table.word))
    zeta.set(xlim=(0, 2), ylim=(len(table), -1), xlabel="Craig’s Zeta")
    ratio.hlines(rows, table.rate_ratio_low, table.rate_ratio_high, colours)
    ratio.scatter(table.rate_ratio, rows, 16, colours)
    reach = np.exp(np.nanmax(np.abs(np.log([*table.rate_ratio_low, *table.rate_ratio_high, 2]))))
    ratio.set(xlim=(1 / reach / 1.2, reach * 1.2), xscale="log")
    ratio.set_xlabel("the model’s ratio of rates, with its\n90% interval (logarithmic axis)")
    ratio.xaxis.set_major_formatter("{x:g}")
    ratio.xaxis.set_minor_formatter("{x:g}" if reach < 4 else NullFormatter())
    for axes in (zeta, ratio):
        axes.axvline(1, color="black", lw=0.8)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(left=False)
    keys = [f"preferred by {clipped(name)}" for name in (result.first, result.second)]
    patches = [Patch(color=BEST), Patch(color=RIVAL)]
    figure.legend(patches, keys, loc="outside upper center", ncols=2, frameon=False)
    return with_fonts(figure)
