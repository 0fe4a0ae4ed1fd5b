"""The rows of an xlsx workbook, read as a stream, whatever size its sheets declare."""

import io
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

import openpyxl
from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from bayesattrib.corpus.cells import UNCALCULATED, cell_text
from bayesattrib.corpus.files import open_archive


def worksheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    """The rows of each worksheet that is not hidden."""
    open_archive(data)  # for its limits, as openpyxl has none
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return (rows_of(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")


def rows_of(sheet: Any) -> Iterator[list[str]]:
    """Each row up to its last value. A cell that is merged downwards holds for all its rows."""
    with sheet._get_source() as source:  # streaming, openpyxl has no public way to these
        merges, uncalculated = merges_and_uncalculated(source)
    sheet.reset_dimensions()
    carried: dict[int, tuple[str, int]] = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = {i: cell_text(value) for i, value in enumerate(values) if value is not None}
        cells |= dict.fromkeys(uncalculated.get(number, ()), UNCALCULATED)
        if cells:
            carried = {column: held for column, held in carried.items() if held[1] >= number}
            cells |= {column: text for column, (text, _) in carried.items()}
        for column, last_row in merges.get(number, ()):
            carried[column] = (cells.get(column, ""), last_row)
        yield [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]


def merges_and_uncalculated(
    source: IO[bytes],
) -> tuple[dict[int, list[tuple[int, int]]], dict[int, list[int]]]:
    """By row: the column and last row of each merged cell, and the formulas that have no value."""
    merges, uncalculated = defaultdict(list), defaultdict(list)
    tags = ("{*}row", "{*}mergeCell")
    for _, element in etree.iterparse(source, tag=tags, resolve_entities=False):
        if reference := element.get("ref"):
            column, row, _, last_row = range_boundaries(reference)
            merges[row].append((column - 1, last_row))
        for cell in element.iterfind("{*}c[{*}f]"):
            # A formula whose value is empty text is marked as text.
            if not cell.findtext("{*}v") and cell.get("t") != "str":
                row, column = coordinate_to_tuple(cell.get("r"))
                uncalculated[row].append(column - 1)
        element.clear()
    return merges, uncalculated
