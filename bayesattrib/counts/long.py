"""The long table, which holds all of a `Counts` but the order of words within a block.

A row is a count (`text`, `stream`, `block`, `term`, `count`), a block's length (the stream
`length`), a cell of the documents table (`document`), or a fact about the whole (`corpus`).
"""

import bz2
import gzip
import io
import json
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from scipy import sparse

from bayesattrib.corpus.files import check_limit, refusing_damage, unpack_limit
from bayesattrib.counts.counts import PUNCTUATION, WORDS, Counts, Stream, ranges, sorted_stream
from bayesattrib.counts.words import MARKS
from bayesattrib.errors import InputError
from bayesattrib.output import as_typed, staged, write_csv

FORMAT = 1
COLUMNS = ["text", "stream", "block", "term", "count", "value"]
LENGTH, DOCUMENT, CORPUS = "length", "document", "corpus"
UNPACKERS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


def write_counts(counts: Counts, path: str | Path) -> None:
    """Write counts as a CSV that reads back equal, compressed if it ends in .xz, .gz or .bz2."""
    path = Path(path)
    if path.suffix not in (".csv", *UNPACKERS):
        raise InputError(f"{path}: the name must end in .csv, .csv.xz, .csv.gz or .csv.bz2")
    if not counts.has_lengths:
        raise InputError("a table of frequencies has no counts to write")
    spans = counts.spans()
    sizes = (spans.stop - spans["first"]).to_numpy()
    chosen = ranges(spans["first"].to_numpy(), sizes)
    blocks = pd.DataFrame({"text": spans.text.repeat(sizes), "block": ranges(sizes * 0, sizes)})
    facts = {
        "format": FORMAT,
        "streams": list(counts.streams),
        "settings": dict(counts.settings),
        "pair_tokens": counts.pair_tokens,
    }
    cells = counts.documents.drop(columns="words").astype(object).fillna("").map(str)
    parts = [
        pd.DataFrame(
            {"stream": CORPUS, "term": list(facts), "value": map(json.dumps, facts.values())}
        ),
        cells.rename_axis(columns="term").stack().reset_index(name="value").assign(stream=DOCUMENT),
        blocks.assign(stream=LENGTH, count=counts.block_words[chosen]),
    ]
    for name, stream in counts.streams.items():
        entries = stream.blocks[chosen].tocsc().astype(np.int32)  # by term, which packs best
        entries.sum_duplicates()
        entries = entries.tocoo()
        terms = stream.terms[entries.col]
        parts.append(blocks.iloc[entries.row].assign(stream=name, term=terms, count=entries.data))
    table = pd.concat(parts)[COLUMNS].astype({"block": "Int64", "count": "Int64"})
    with staged(path.parent) as folder:
        write_csv(table, folder / path.name)


def unpacked(data: bytes, suffix: str) -> bytes:
    """The contents of a file that may be compressed."""
    if suffix not in UNPACKERS:
        return data
    limit = unpack_limit(len(data))
    with refusing_damage(f"{suffix} file"), UNPACKERS[suffix](io.BytesIO(data)) as file:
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
        for column in ("text", "value"):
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
        places, tokens = np.arange(len(documents)), tuple(facts["pair_tokens"])
        return Counts(
            documents, places, block_words, streams, facts["settings"], pair_tokens=tokens
        )


def documents_in(rows: pd.DataFrame) -> pd.DataFrame:
    """The documents table from its cells."""
    cells: dict[str, dict[str, str]] = {}
    for text, column, value in zip(rows.text, rows.term, rows.value, strict=True):
        cells.setdefault(text, {})[as_typed(column)] = value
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
    return sorted_stream(terms.cat.categories, blocks, bounds)
