"""The long table, which holds all of a `Counts` but the order of words within a block.

A row is a count (`text`, `stream`, `block`, `term`, `count`), a block's length (the stream
`length`), a cell of the documents table (`document`), or a fact about the whole (`corpus`).
"""

import bz2
import gzip
import io
import json
import lzma
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from scipy import sparse

from bayesattrib.corpus.files import check_limit, refusing_damage, unpack_limit
from bayesattrib.counts.arrays import ranges
from bayesattrib.counts.counts import PUNCTUATION, WORDS, Counts, Stream, sorted_stream
from bayesattrib.counts.stored import respell_stored
from bayesattrib.counts.words import MARKS
from bayesattrib.errors import InputError
from bayesattrib.output import as_text, as_typed, staged

FORMAT = 1
COLUMNS = ["text", "stream", "block", "term", "count", "value"]
LENGTH, DOCUMENT, CORPUS = "length", "document", "corpus"
PACKERS: dict[str, Callable[..., Any]] = {
    ".xz": lzma.open,
    ".gz": partial(gzip.open, compresslevel=1),  # the quick choice; xz is the small one
    ".bz2": bz2.open,
}


def write_counts(counts: Counts, path: str | Path) -> None:
    """Write counts as a CSV that reads back equal, compressed if it ends in .xz, .gz or .bz2."""
    path = Path(path)
    if path.suffix not in (".csv", *PACKERS):
        raise InputError(f"{path}: the name must end in .csv, .csv.xz, .csv.gz or .csv.bz2")
    if not counts.has_lengths:
        raise InputError("a table of frequencies has no counts to write")
    opener = PACKERS.get(path.suffix, open)
    with staged(path.parent) as folder, opener(folder / path.name, "wb") as file:
        file.write(",".join(COLUMNS).encode() + b"\n")
        for columns in long_rows(counts):
            size = len(columns["stream"])
            table = pa.table({name: columns.get(name, pa.nulls(size)) for name in COLUMNS})
            csv.write_csv(table, file, csv.WriteOptions(include_header=False, batch_size=2**16))


def labelled(labels: Iterable[str], numbers: np.ndarray | None = None) -> pa.Array:
    """Cells that stay text in a spreadsheet: the labels, or those that `numbers` picks."""
    safe = pa.array(map(as_text, labels), pa.string())
    return safe if numbers is None else pa.DictionaryArray.from_arrays(numbers, safe)


def long_rows(counts: Counts) -> Iterator[dict[str, Any]]:
    """The table's columns, a part at a time."""

    def part(stream: str, size: int, **columns: Any) -> dict[str, Any]:
        return {"stream": labelled([stream], np.zeros(size, np.int8)), **columns}

    facts = {
        "format": FORMAT,
        "streams": list(counts.streams),
        "settings": dict(counts.settings),
        "pair_tokens": counts.pair_tokens,
    }
    values = labelled(map(json.dumps, facts.values()))
    yield part(CORPUS, len(facts), term=labelled(facts), value=values)

    cells = counts.documents.drop(columns="words").astype(object).fillna("").map(str).stack()
    text, term = (labelled(cells.index.get_level_values(level)) for level in (0, 1))
    yield part(DOCUMENT, len(cells), text=text, term=term, value=labelled(cells))

    spans = counts.spans()
    sizes = (spans.stop - spans["first"]).to_numpy()
    chosen, block = ranges(spans["first"].to_numpy(), sizes), ranges(sizes * 0, sizes)
    text = labelled(spans.text, np.repeat(np.arange(len(sizes), dtype=np.int32), sizes))
    yield part(LENGTH, len(block), text=text, block=block, count=counts.block_words[chosen])

    for name, stream in counts.streams.items():
        by_term = stream.blocks[chosen].astype(np.int32).tocsc()  # which packs best
        by_term.sum_duplicates()
        entries = by_term.tocoo()
        rows, terms = entries.row, labelled(stream.terms, entries.col)
        columns = {"text": text.take(rows), "block": block[rows], "count": entries.data}
        yield part(name, entries.nnz, term=terms, **columns)


def unpacked(data: bytes, suffix: str) -> bytes:
    """The contents of a file that may be compressed."""
    if suffix not in PACKERS:
        return data
    limit = unpack_limit(len(data))
    with refusing_damage(f"{suffix} file"), PACKERS[suffix](io.BytesIO(data)) as file:
        contents = bytearray()
        while part := file.read(2**24):
            check_limit(len(contents) + len(part), limit, "bytes when unpacked")
            contents += part
    return bytes(contents)


def is_long(data: bytes) -> bool:
    """Does this file begin as `write_counts` begins one?"""
    return data[:100].removeprefix(b"\xef\xbb\xbf").startswith(",".join(COLUMNS).encode())


def long_counts(data: bytes) -> Counts:
    """The counts in a long table."""
    labels = pa.dictionary(pa.int32(), pa.string())
    kinds = dict.fromkeys(COLUMNS, labels) | {"block": pa.int32(), "count": pa.int32()}
    with refusing_damage("long table of counts"):
        table = csv.read_csv(
            pa.py_buffer(data),
            parse_options=csv.ParseOptions(newlines_in_values=True),
            convert_options=csv.ConvertOptions(column_types=kinds),
        ).to_pandas()
        for column in ("text", "term", "value"):
            table[column] = table[column].cat.rename_categories(as_typed)
        rows = table[table.stream == CORPUS]
        facts = dict(zip(rows.term, map(json.loads, rows.value), strict=True))
        if facts["format"] != FORMAT:
            raise InputError(f"this table has format {facts['format']}; upgrade bayesattrib")
        documents = documents_in(table[table.stream == DOCUMENT])
        table["text"] = documents.index.get_indexer(table.text.cat.categories)[table.text.cat.codes]
        counted = table[~table.stream.isin([CORPUS, DOCUMENT])]
        if not (fine := (counted[["text", "block", "count"]] >= 0).all(axis=1)).all():
            raise InputError(f"row {fine.idxmin() + 2} needs a listed text, a block and a count")
        lengths = counted[counted.stream == LENGTH].sort_values(["text", "block"])
        bounds = np.r_[0, np.cumsum(np.bincount(lengths.text, minlength=len(documents)))]
        block_words = lengths["count"].to_numpy(np.int32)
        streams = {
            name: stream_in(counted[counted.stream == name], name, bounds)
            for name in facts["streams"]
        }
        if (streams[WORDS].blocks.sum(1) > block_words).any() or not np.diff(bounds).all():
            raise InputError("the lengths of the blocks do not cover their words")
        documents["words"] = np.add.reduceat(block_words, bounds[:-1], dtype=np.int64)
        places, tokens = np.arange(len(documents)), tuple(respell_stored(facts["pair_tokens"]))
        return Counts(
            documents, places, block_words, streams, facts["settings"], pair_tokens=tokens
        )


def documents_in(rows: pd.DataFrame) -> pd.DataFrame:
    """The documents table from its cells."""
    cells: dict[str, dict[str, str]] = {}
    for text, column, value in zip(rows.text, rows.term, rows.value, strict=True):
        cells.setdefault(text, {})[column] = value
    documents = pd.DataFrame(list(cells.values()), pd.Index(list(cells), name="text"))
    return documents.assign(year=[float(year or "nan") for year in documents.year])


def stream_in(rows: pd.DataFrame, name: str, bounds: np.ndarray) -> Stream:
    """One stream from its rows."""
    text, block = rows.text.to_numpy(), rows.block.to_numpy(np.int64)
    if (block >= np.diff(bounds)[text]).any():
        raise InputError(f"the stream {name} counts a block that has no length")
    terms = rows.term.cat.remove_unused_categories()
    if name == PUNCTUATION:
        terms = terms.cat.set_categories(MARKS)
    entries = (rows["count"].to_numpy(np.int32), (bounds[text] + block, terms.cat.codes.to_numpy()))
    blocks = sparse.csr_array(entries, (bounds[-1], len(terms.cat.categories)))
    return sorted_stream(respell_stored(terms.cat.categories, name), blocks, bounds)
