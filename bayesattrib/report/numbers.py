"""Numbers as they are shown to a reader."""

import math


def percent(probability: float) -> str:
    """A probability that is never rounded to certainty."""
    if math.isnan(probability):
        raise ValueError("a probability is NaN")
    if probability > 0.999:
        return ">99.9%"
    if probability < 0.001:
        return "<0.1%"
    return f"{probability:.0%}" if 0.1 <= probability <= 0.9 else f"{probability:.1%}"
