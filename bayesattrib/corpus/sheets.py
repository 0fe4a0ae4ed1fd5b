"""Tables as spreadsheets save them: CSV with any usual separator, or xlsx."""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from bayesattrib.corpus.files import decode, open_archive, read_bytes, refusing_damage
from bayesattrib.errors import InputError

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # how far down the header may be
HeaderTest = Callable[[list[str]], bool]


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


def cell_text(value: Any) -> str:
    """A cell as the user sees it; a missing value is empty."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def frame_sheet(frame: pd.DataFrame) -> Sheet:
    """A DataFrame as a sheet. An index of names becomes the first column."""
    if frame.index.name is not None or frame.index.inferred_type == "string":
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
    if path.suffix.lower() == ".xlsx":
        return worksheets(data)
    text = decode(data, encoding)
    return (
        csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for separator in SEPARATORS
    )


def worksheets(data: bytes) -> Iterable[Iterable[list[str]]]:
    """The rows of each worksheet. A cell that is merged downwards holds for all its rows."""
    import openpyxl

    open_archive(data)
    for sheet in openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets:
        for span in list(sheet.merged_cells.ranges):
            sheet.unmerge_cells(str(span))
            for row in range(span.min_row, span.max_row + 1):
                sheet.cell(row, span.min_col, sheet.cell(span.min_row, span.min_col).value)
        yield (list(map(cell_text, row)) for row in sheet.iter_rows(values_only=True))


def fit_rows(
    rows: Iterable[tuple[int, list[str]]], header: list[str]
) -> Iterable[tuple[int, list[str]]]:
    """The rows that hold something other than the header again, each as wide as the header."""
    width = len(header)
    for number, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"row {number} has more cells than the header; "
                "put quotation marks around a value that holds the separator"
            )
        if any(cell.strip() for cell in cells) and cells != header:
            yield number, (cells + [""] * width)[:width]
