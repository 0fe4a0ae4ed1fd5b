"""Printing tables, notices and progress. Whatever a user wrote is shown, never obeyed."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

import pandas as pd

from bayesattrib.report.notices import once_each

COUNT, BAR_WIDTH = re.compile(r"\s*(\d+) of (\d+) done"), 30
# Control characters, and those that reverse the direction of what follows.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(cell: Any) -> Any:
    """Text with its control characters spelled out; anything else as it is."""
    if not isinstance(cell, str):
        return cell
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], cell)


def show_text(text: str, file: TextIO | None = None) -> None:
    """Print lines of text, with an escape for any character that the terminal lacks."""
    file = file or sys.stdout
    encoding = file.encoding or "utf-8"
    safe = "\n".join(map(printable, text.split("\n")))
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=file)


def show_table(table: pd.DataFrame) -> None:
    """Print the columns of a table, aligned."""
    with pd.option_context("display.unicode.east_asian_width", True):
        show_text(table.map(printable).rename(columns=printable).to_string(index=False))


def show_notices(notices: Iterable[str], names: Iterable[str] = ()) -> None:
    """Print what the user should know about this run; what is said of several `names`, once."""
    for notice in once_each(notices, names):
        show_text(f"Note: {notice}", sys.stderr)


def show_written(folder: Path, page: str | None) -> None:
    """Say where the results are, and which file is the report."""
    show_text(f"\nWrote the results to {folder}")
    if page:
        show_text(f"Open {folder / page} for the report.")


def show_progress(step: str) -> None:
    """Say which step is starting. A count of what is done is a bar, and only on a terminal."""
    if not (count := COUNT.fullmatch(step)):
        show_text(f"{step}...", sys.stderr)
    elif sys.stderr.isatty():
        done, total = map(int, count.groups())
        bar = "#" * (BAR_WIDTH * done // total)
        line = f"  [{bar:-<{BAR_WIDTH}}] {done} of {total}"
        print(line, end="\r" if done < total else "\n", file=sys.stderr, flush=True)
