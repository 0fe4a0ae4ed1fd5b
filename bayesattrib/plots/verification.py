"""The Tippett plot of a verification's known cases."""

from matplotlib.figure import Figure

from bayesattrib.plots.evaluation import tippett_figure
from bayesattrib.verification.verify import Verification


def plot_verification(result: Verification) -> Figure:
    """How many held-out cases' ratios reach each size, for true authors and for the others."""
    return tippett_figure(result.tippett.assign(method="known cases, held out"))
