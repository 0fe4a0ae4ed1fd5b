"""The record that every check returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

CLEAR, WARNING, NOT_ASSESSED = "clear", "warning", "not assessed"
# Reasons for `not_assessed` that several checks share.
OVER_BUDGET, SAVED_FIT = "over_budget", "saved_fit"


@dataclass(frozen=True)
class Finding:
    """What one check found. The report puts it into words.

    Attributes
    ----------
    status
        "clear", "warning" or "not assessed".
    facts
        The figures and names that sum it up.
    table
        The figures behind them, often with a row per disputed `text`.
    flagged
        The disputed texts that a warning is about; none if it is about the corpus.
    reason
        Why it was not assessed, as a key of the report's wording.
    """

    status: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    flagged: tuple[str, ...] = ()
    reason: str = ""


def not_assessed(reason: str) -> Finding:
    """The finding of a check that could not run."""
    return Finding(NOT_ASSESSED, reason=reason)


def about_corpus(warn: Any, table: pd.DataFrame | None = None, **facts: Any) -> Finding:
    """A finding that concerns all the texts alike."""
    return Finding(WARNING if warn else CLEAR, facts, pd.DataFrame() if table is None else table)


def about_texts(flags: pd.Series, table: pd.DataFrame, **facts: Any) -> Finding:
    """A warning if any text is flagged. `flags` has an entry for each text that was assessed."""
    flagged = tuple(flags.index[flags.to_numpy(bool)])
    return Finding(WARNING if flagged else CLEAR, {"assessed": len(flags), **facts}, table, flagged)
