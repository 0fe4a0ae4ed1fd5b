"""Tables as spreadsheets save them: CSV with any usual separator, or xlsx."""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd

from bayesattrib.corpus.cells import cell_text
from bayesattrib.corpus.files import MOST_CELLS, check_limit, decode, read_bytes, refusing_damage
from bayesattrib.errors import InputError

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
UNREAD_SHEETS = (".xls", ".xlsb", ".ods", ".numbers")
SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # how far down the header may be

type HeaderTest = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Sheet:
    """A header, and the rows below it that are not blank, by their number in a spreadsheet."""

    header: list[str]
    rows: dict[int, list[str]]

    @property
    def keys(self) -> list[str]:
        """The header as it is compared."""
        return [heading_key(cell) for cell in self.header]


def heading_key(cell: str) -> str:
    """A heading without regard to case or spacing."""
    return " ".join(cell.replace("\ufeff", "").casefold().split())


def frame_sheet(frame: pd.DataFrame) -> Sheet:
    """A DataFrame as a sheet. An index of names becomes the first column, if none has them."""
    named = "name" in (str(column).casefold() for column in frame.columns)
    if frame.index.name is not None or (frame.index.inferred_type == "string" and not named):
        label = frame.index.name if frame.index.name not in (None, "text") else "name"
        frame = frame.rename_axis(label).reset_index(allow_duplicates=True)
    rows = [list(map(cell_text, row)) for row in frame.itertuples(index=False, name=None)]
    return Sheet([str(column) for column in frame.columns], dict(enumerate(rows, 1)))


def read_sheet(path: Path, is_header: HeaderTest, encoding: str | None = None) -> Sheet | None:
    """The table under the first row that passes for a header; None if there is no such row."""
    with refusing_damage("table"):
        for reading in readings(path, encoding):
            rows = enumerate(reading, 1)
            for _, header in islice(rows, TITLE_ROWS):
                if is_header([heading_key(cell) for cell in header]):
                    return Sheet(header, dict(fit_rows(rows, header)))
    return None


def readings(path: Path, encoding: str | None = None) -> Iterable[Iterable[list[str]]]:
    """The ways to see a file as rows: each worksheet, or each separator."""
    data = read_bytes(path)
    if (suffix := path.suffix.lower()) == ".xlsx":
        from bayesattrib.corpus.workbooks import worksheets

        return worksheets(data)
    if suffix in UNREAD_SHEETS:
        raise InputError(f"{suffix} files are not read; save it as .xlsx or .csv")
    text = decode(data, encoding)
    return (
        csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for separator in SEPARATORS
    )


def fit_rows(
    rows: Iterable[tuple[int, list[str]]], header: list[str]
) -> Iterable[tuple[int, list[str]]]:
    """The rows that hold something other than the header again, each as wide as the header."""
    width, kept = len(header), 0
    for number, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"row {number} has more cells than the header; "
                "put quotation marks around a value that holds the separator"
            )
        if any(cell.strip() for cell in cells) and cells != header:
            check_limit(kept := kept + width, MOST_CELLS, "cells in one table")
            yield number, (cells + [""] * width)[:width]
