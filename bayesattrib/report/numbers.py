"""Numbers as they are shown to a reader."""

import math
from collections.abc import Iterable

from bayesattrib.corpus.entries import some_of


def percent(probability: float) -> str:
    """A probability that is never rounded to certainty."""
    if math.isnan(probability):
        raise ValueError("a probability is NaN")
    if probability > 0.999:
        return ">99.9%"
    if probability < 0.001:
        return "<0.1%"
    if 0.895 <= probability < 0.9:  # nor up to 90%, at which a report names an author
        return f"{min(probability, 0.899):.1%}"
    return f"{probability:.0%}" if 0.1 <= probability <= 0.9 else f"{probability:.1%}"


def to_one(ratio: float) -> str:
    """A ratio of 1 or more, to two significant figures."""
    return f"{float(f'{ratio:.2g}'):,.{int(ratio < 9.95)}f} to 1"


def at_least(figure: str, at_ceiling: bool) -> str:
    """A figure that the calibration would not let go higher."""
    return f"at least {figure}" if at_ceiling and not figure.startswith(">") else figure


def support(ratio: float, at_ceiling: bool = False) -> str:
    """A likelihood ratio, which may be against."""
    return at_least(to_one(ratio), at_ceiling) if ratio >= 1 else f"{to_one(1 / ratio)} against"


def signed(number: float) -> str:
    """A logarithm of odds, with a true minus sign."""
    return f"{number:+.1f}".replace("-", "−")


def some_names(names: Iterable[object], most: int = 5) -> str:
    """A short list as it is said: A, B and C."""
    listed = [str(name) for name in names]
    if 1 < len(listed) <= most:
        return f"{', '.join(listed[:-1])} and {listed[-1]}"
    return some_of(listed, most)


def counted(number: int, noun: str) -> str:
    """1 text, 2 texts."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
