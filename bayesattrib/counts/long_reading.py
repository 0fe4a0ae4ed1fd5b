"""Reading the long table a part at a time: as text it is many times the size of its counts."""

import json
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from scipy import sparse

from bayesattrib.corpus.files import check_limit, refusing_damage, unpack_limit
from bayesattrib.counts.counts import PUNCTUATION, WORDS, Counts, Stream, sorted_stream
from bayesattrib.counts.long import COLUMNS, CORPUS, DOCUMENT, FORMAT, LENGTH, PACKERS
from bayesattrib.counts.stored import respell_stored
from bayesattrib.counts.words import MARKS
from bayesattrib.errors import InputError
from bayesattrib.output import as_typed

PART_BYTES = 2**23
LABELS = pa.dictionary(pa.int32(), pa.string())
KINDS = dict.fromkeys(COLUMNS, LABELS) | {"block": pa.int32(), "count": pa.int32()}


def long_counts(path: Path) -> Counts | None:
    """The counts in a file, if it begins as `write_counts` begins one."""
    opener = PACKERS.get(path.suffix.lower(), open)
    with refusing_damage("table"), opener(path, "rb") as file:
        if file.readline(100).removeprefix(BOM_UTF8).strip() != ",".join(COLUMNS).encode():
            return None
        rows = LongRows()
        for part in whole_rows(file, unpack_limit(path.stat().st_size)):
            rows.add(parsed(part))
        return rows.counts()


def whole_rows(file: IO[bytes], limit: int) -> Iterator[bytes]:
    """The rest of a file in parts, each ending with a line break that is not inside quotes."""
    held, quotes, size = [], 0, 0
    while part := file.read(PART_BYTES) + file.readline(PART_BYTES):
        check_limit(size := size + len(part), limit, "bytes when unpacked")
        held.append(part)
        quotes += part.count(b'"')
        if quotes % 2 == 0 and part.endswith(b"\n"):
            yield b"".join(held)
            held = []
        elif len(held) > 8:
            raise InputError("a row has no end; is a quotation mark missing?")
    if held:
        yield b"".join(held)


def parsed(part: bytes) -> pa.Table:
    """Some rows of the table."""
    options = csv.ReadOptions(column_names=COLUMNS, block_size=len(part) + 1, use_threads=False)
    return csv.read_csv(
        pa.py_buffer(part),
        options,
        csv.ParseOptions(newlines_in_values=True),
        csv.ConvertOptions(column_types=KINDS),
    )


def numbered(labels: pa.ChunkedArray, chosen: np.ndarray, seen: dict[str, int]) -> np.ndarray:
    """A number for each chosen label. Those that are new are added to `seen`."""
    column = labels.combine_chunks()
    codes = column.indices.to_numpy()[chosen]
    used = np.flatnonzero(np.bincount(codes))
    numbers = np.zeros(len(column.dictionary), np.int32)
    numbers[used] = [
        seen.setdefault(x, len(seen)) for x in column.dictionary.take(used).to_pylist()
    ]
    return narrow(numbers[codes])


def narrow(numbers: np.ndarray) -> np.ndarray:
    """Numbers that are not negative, in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(numbers.max()))


class LongRows:
    """The rows that have been read, in any order, with numbers in place of texts and terms."""

    def __init__(self) -> None:
        self.facts: dict[str, Any] = {}
        self.cells: dict[str, dict[str, str]] = defaultdict(dict)
        self.texts: dict[str, int] = {}
        self.terms: dict[str, dict[str, int]] = defaultdict(dict)
        self.entries: dict[str, list[tuple[np.ndarray, ...]]] = defaultdict(list)
        self.next_row = 2

    def add(self, table: pa.Table) -> None:
        """Take in the next rows."""
        streams = table["stream"].combine_chunks()
        block, count = (table[name].fill_null(-1).to_numpy() for name in ("block", "count"))
        for code, stream in enumerate(streams.dictionary.to_pylist()):
            chosen = streams.indices.to_numpy() == code
            if stream in (CORPUS, DOCUMENT):
                self.describe(stream, table.filter(chosen))
                continue
            if (wrong := chosen & ((block < 0) | (count < 0))).any():
                raise InputError(f"row {self.next_row + wrong.argmax()} needs a block and a count")
            text = numbered(table["text"], chosen, self.texts)
            term = numbered(table["term"], chosen, self.terms[stream])
            self.entries[stream].append((text, narrow(block[chosen]), term, narrow(count[chosen])))
        self.next_row += len(table)

    def describe(self, stream: str, table: pa.Table) -> None:
        """Take in facts about the corpus, or cells of the documents table."""
        columns = (map(as_typed, table[name].to_pylist()) for name in ("text", "term", "value"))
        for text, name, value in zip(*columns, strict=True):
            if stream == CORPUS:
                self.facts[name] = json.loads(value)
            else:
                self.cells[text][name] = value
        if self.facts.get("format", FORMAT) != FORMAT:
            raise InputError(f"this table has format {self.facts['format']}; upgrade bayesattrib")

    def counts(self) -> Counts:
        """All that the rows hold."""
        documents = pd.DataFrame(list(self.cells.values()), pd.Index(list(self.cells), name="text"))
        documents["year"] = [float(year or "nan") for year in documents.year]
        places = documents.index.get_indexer([as_typed(text) for text in self.texts])
        if (places < 0).any():
            raise InputError(f"{list(self.texts)[places.argmin()]!r} is counted but not described")
        text, block, _, length = map(np.concatenate, zip(*self.entries[LENGTH], strict=True))
        block_words = length[np.lexsort((block, places[text]))].astype(np.int32)
        bounds = np.r_[0, np.cumsum(np.bincount(places[text], minlength=len(documents)))]
        streams = {name: self.stream(name, places, bounds) for name in self.facts["streams"]}
        if (streams[WORDS].blocks.sum(1) > block_words).any() or not np.diff(bounds).all():
            raise InputError("the lengths of the blocks do not cover their words")
        documents["words"] = np.add.reduceat(block_words, bounds[:-1], dtype=np.int64)
        return Counts(
            documents,
            np.arange(len(documents)),
            block_words,
            streams,
            self.facts["settings"],
            pair_tokens=tuple(respell_stored(self.facts["pair_tokens"])),
        )

    def stream(self, name: str, places: np.ndarray, bounds: np.ndarray) -> Stream:
        """One stream, whose rows are then let go. `places` orders the texts as the documents."""
        parts = self.entries.pop(name, [])
        row, column, count = np.empty((3, sum(len(part[0]) for part in parts)), np.int32)
        stop = len(row)
        while parts:
            text, block, term, found = parts.pop()
            if (block >= np.diff(bounds)[places[text]]).any():
                raise InputError(f"the stream {name} counts a block that has no length")
            own = slice(stop - len(text), stop)
            row[own], column[own], count[own] = bounds[places[text]] + block, term, found
            stop = own.start
        # Every mark has its column, whether or not it occurs.
        terms = [*map(as_typed, self.terms[name]), *(MARKS if name == PUNCTUATION else ())]
        blocks = sparse.csr_array((count, (row, column)), (bounds[-1], len(terms)))
        del row, column, count
        return sorted_stream(respell_stored(terms, name), blocks, bounds)
