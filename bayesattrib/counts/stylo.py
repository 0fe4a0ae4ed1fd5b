"""The table of frequencies and the word list of R's stylo."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from bayesattrib.corpus.entries import Entry, stylo_author
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.wide import whole_text_counts
from bayesattrib.errors import InputError

NOMINAL_LENGTH = 1_000_000  # stands in for the lengths that the table lacks
R_HEADER = re.compile(rb'(?:\xef\xbb\xbf)?"[^"\n]*" "')
ROUNDING = 0.5  # percentage points


def is_stylo_table(path: Path) -> bool:
    """Does this file begin as R writes a table, with quoted names that a space parts?"""
    with path.open("rb") as file:
        return path.suffix.lower() == ".txt" and R_HEADER.match(file.read(1000)) is not None


def stylo_counts(text: str) -> Counts:
    """Counts without lengths, from words in rows and texts in columns."""
    rows = [row for row in csv.reader(map(str.strip, text.splitlines()), delimiter=" ") if row]
    if len(rows) < 2:
        raise InputError("there are no rows below the header")
    names, table = rows[0], []
    for number, row in enumerate(rows[1:], 2):
        table.append(pd.to_numeric(np.array(row[1:], object), errors="coerce").astype(float))
        if len(row) != len(names) + 1 or not (table[-1] >= 0).all():
            raise InputError(f"row {number} does not hold a percentage for each text")
    percentages = np.array(table).T
    if (excess := percentages.sum(1) > 100 + ROUNDING).any():
        raise InputError(f"the column {names[excess.argmax()]} adds up to more than 100 per cent")
    entries = [Entry(name, "", {"author": stylo_author(name)}) for name in names]
    words = [row[0].replace("^", "'") for row in rows[1:]]
    lengths = np.full(len(names), NOMINAL_LENGTH)
    counts = whole_text_counts(entries, words, percentages * (NOMINAL_LENGTH / 100), lengths, [])
    return replace(counts, has_lengths=False)


def write_stylo(counts: Counts, folder: Path, most: int | None = None) -> None:
    """Write `table_with_frequencies.txt` and `wordlist.txt`, with texts named `Author_Title`."""
    documents = counts.documents
    table = (counts.table(WORDS, most).T * 100 / documents.words).rename(
        index=lambda word: word.replace("'", "^")
    )
    names = []
    for name, author in documents.author.replace("", "disputed").items():
        label = author.replace("_", "-")
        names.append(f"{label}_{name.removesuffix('.txt').removeprefix(f'{label}_')}")
    table.set_axis(names, axis=1).to_csv(
        folder / "table_with_frequencies.txt",
        sep=" ",
        index_label=False,
        quoting=csv.QUOTE_NONNUMERIC,
    )
    (folder / "wordlist.txt").write_text("".join(f"{word}\n" for word in table.index), "utf-8")
