"""Tables of counts with a row per text: name, author, length, then a column per word."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.corpus.entries import Entry, document_table, stylo_author
from bayesattrib.corpus.manifest import column_names, labelled_rows
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.sheets import Sheet
from bayesattrib.counts.counts import WORDS, Counts, sorted_stream
from bayesattrib.counts.words import normalise
from bayesattrib.errors import InputError
from bayesattrib.output import as_typed, write_csv

LENGTH_HEADINGS = ("length", "n_tokens", "n_words", "tokens", "words")
NAME_HEADINGS = ("name", "text", "title", "id")
DESCRIPTIONS = ("author", "work", "genre", "year", "role")
LONGEST_TEXT = 2**31 - 1


def length_column(keys: list[str]) -> int | None:
    """Where the lengths are, if this is the header of a table of counts."""
    place = next((place for place, key in enumerate(keys) if key in LENGTH_HEADINGS), 0)
    lists_files = "file" in column_names(keys[:place])
    return place if place and any(keys[place + 1 :]) and not lists_files else None


def wide_counts(sheet: Sheet, place: int) -> Counts:
    """The counts in a sheet whose lengths are in the column at `place`."""
    keys, first_word = sheet.keys, place + 1
    if "author" not in keys[:place]:  # then the descriptions may follow the length
        while keys[first_word : first_word + 1] and keys[first_word] in DESCRIPTIONS:
            first_word += 1
    described = labelled_rows(sheet, first_word)
    naming = next((keys.index(key) for key in NAME_HEADINGS if key in keys[:place]), 0)
    entries = []
    for number, cells in described.items():
        name = as_typed(sheet.rows[number][naming].strip())
        if keys[naming] == "author":
            name = f"{name} {number}".strip()
        elif not name:
            raise InputError(f"row {number} has no name")
        else:
            cells.pop(keys[naming], None)
        del cells[keys[place]]
        cells = {"author": stylo_author(name)} | {k: as_typed(cell) for k, cell in cells.items()}
        entries.append(Entry(name, "", cells, f"row {number}"))
    columns = [place, *(i for i in range(first_word, len(keys)) if keys[i])]
    table = whole_numbers(sheet, columns)
    lengths, counts = table[:, 0], table[:, 1:]
    for number, length, total in zip(sheet.rows, lengths, counts.sum(1), strict=True):
        if not max(total, 1) <= length:
            raise InputError(
                f"row {number}: the length is {length:,}, but {total:,} words are counted"
            )
    words = [as_typed(sheet.header[column].strip()) for column in columns[1:]]
    return whole_text_counts(entries, words, counts.astype(np.int32), lengths)


def whole_numbers(sheet: Sheet, columns: list[int]) -> np.ndarray:
    """These columns as counts; an empty cell is zero."""
    cells = np.array(list(sheet.rows.values()), object)[:, columns]
    codes, distinct = pd.factorize(cells.ravel())
    typed = pd.Series(distinct, dtype=str).str.strip()
    # 1,234 and 1 234 are thousands; 1.234 may be a frequency, so it is refused below.
    grouped = typed.str.fullmatch("[1-9][0-9]{0,2}([, '\u00a0\u202f][0-9]{3})+")
    typed = typed.mask(grouped, typed.str.replace("[^0-9]", "", regex=True)).replace("", "0")
    values = pd.to_numeric(typed.str.replace(",", "."), errors="coerce").to_numpy(float)
    fine = (values >= 0) & (values <= LONGEST_TEXT) & (values == np.round(values))
    fine &= ~typed.str.fullmatch("[1-9][0-9]{0,2}[.]000").to_numpy(bool)
    if not fine.all():
        row, column = divmod(int(np.argmax(~fine[codes])), len(columns))
        raise InputError(
            f"row {list(sheet.rows)[row]}, column {sheet.header[columns[column]]!r}: "
            f"{cells[row, column]!r} is not a count. The columns after the length must hold whole "
            "numbers, not frequencies or z-scores"
        )
    return values.astype(np.int64)[codes].reshape(cells.shape)


def whole_text_counts(
    entries: Sequence[Entry], words: Sequence[str], table: np.ndarray, lengths: np.ndarray
) -> Counts:
    """Counts in which each text is one block."""
    notices: list[str] = []
    documents = document_table(entries, notices)
    documents.insert(documents.columns.get_loc("role") + 1, "sha256", "")
    places = np.arange(len(entries) + 1)
    stream = sorted_stream(list(map(normalise, words)), sparse.csr_array(table), places)
    documents["words"] = lengths
    settings = Settings().recorded()
    return Counts(documents, places[:-1], lengths, {WORDS: stream}, settings, tuple(notices))


def write_wide(counts: Counts, path: Path, most: int | None = None) -> None:
    """Write a row per text, with the commonest words of the known texts first."""
    table = counts.table(WORDS, most)
    described = counts.documents[[*DESCRIPTIONS, "words"]].rename(columns={"words": "length"})
    described = described.rename_axis("name").reset_index()
    write_csv(pd.concat([described, table.reset_index(drop=True)], axis=1), path)
