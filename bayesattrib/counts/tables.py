"""Telling what a table holds, counts or a list of texts, from one reading of it."""

import os
from pathlib import Path

import pandas as pd

from bayesattrib.corpus.files import decode, naming, read_bytes
from bayesattrib.corpus.folders import NO_HEADER
from bayesattrib.corpus.manifest import Manifest, column_names, is_manifest_header
from bayesattrib.corpus.read import Declaration, as_path
from bayesattrib.corpus.sheets import Sheet, frame_sheet, read_sheet
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.long import PACKERS
from bayesattrib.counts.long_reading import long_counts
from bayesattrib.counts.stylo import is_stylo_table, stylo_counts
from bayesattrib.counts.wide import length_column, wide_counts
from bayesattrib.errors import InputError


def with_table_read(
    source: Declaration | Counts | None, encoding: str | None
) -> Declaration | Counts | None:
    """A table as its `Counts` or its `Manifest`; any other source as it is."""
    if isinstance(source, pd.DataFrame):
        sheet = frame_sheet(source)
        mostly_numbers = source.select_dtypes("number").shape[1] > source.shape[1] / 2
        holds_texts = "text" in sheet.keys and not mostly_numbers
        return Manifest(sheet) if holds_texts else sheet_contents(sheet, None)
    if isinstance(source, str | os.PathLike):
        with naming(path := as_path(source)):
            if path.is_file() and path.suffix.lower() != ".zip":
                return stored_table(path, encoding)
    return source


def stored_table(path: Path, encoding: str | None) -> Counts | Manifest:
    """What a file holds. Its first line shows whether it is a long table or stylo's."""
    if (counts := long_counts(path)) is not None:
        return counts
    if path.suffix.lower() in PACKERS:
        raise InputError("only a long table of counts is read compressed; unpack this, or zip it")
    if is_stylo_table(path):
        return stylo_counts(decode(read_bytes(path), encoding))
    sheet = read_sheet(
        path, lambda keys: is_manifest_header(keys) or bool(length_column(keys)), encoding
    )
    if sheet is None:
        raise InputError(NO_HEADER)
    return sheet_contents(sheet, path)


def sheet_contents(sheet: Sheet, path: Path | None) -> Counts | Manifest:
    """The counts in a sheet with a column of lengths, unless it also lists files."""
    place, columns = length_column(sheet.keys), column_names(sheet.keys)
    if not place:
        return Manifest(sheet, path)
    if "file" in columns[place:]:  # the word, or a manifest's column
        cells = (row[columns.index("file")] for row in sheet.rows.values())
        if any(character.isalpha() for cell in cells for character in cell):
            if not is_manifest_header(sheet.keys):
                raise InputError(NO_HEADER)
            return Manifest(sheet, path)
    return wide_counts(sheet, place)
