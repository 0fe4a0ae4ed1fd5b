"""Printing tables, notices and progress."""

import sys
from collections.abc import Iterable

import pandas as pd


def show_table(table: pd.DataFrame) -> None:
    """Print the columns of a table, aligned."""
    print(table.to_string(index=False))


def show_notices(notices: Iterable[str]) -> None:
    """Print what the user should know about this run."""
    for notice in notices:
        print(f"Note: {notice}", file=sys.stderr)


def show_progress(step: str) -> None:
    """Say which step is starting."""
    print(f"{step}...", file=sys.stderr)
