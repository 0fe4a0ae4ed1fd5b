"""Blocks, streams, and the independence of texts."""

import json
from collections import Counter
from itertools import pairwise
from xml.sax.saxutils import escape

import docx
import numpy as np
import pandas as pd
import pytest

from bayesattrib.counts import counts as counts_module
from bayesattrib.counts.source import as_counts
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.counts.words import MARKS, tokens


def row_of(counts, name, stream):
    row = counts.table(stream).loc[name]
    return row[row > 0].to_dict()


def test_every_block_of_every_stream_against_a_plain_count(prose):
    texts = {"A": "... " + prose(1, 250), "B": prose(2, 200) + "!", "C": "a"}
    _, counts = as_counts(
        texts, streams=("punctuation", "pairs", "characters"), pair_tokens=[",", "a"]
    )
    assert list(counts.block_words) == [100, 100, 50, 100, 100, 1]
    expected = {name: Counter() for name in STREAMS}
    for first, text in zip(counts.spans()["first"], texts.values(), strict=True):
        found = tokens(text)
        blocks = first + np.maximum(np.cumsum([t not in MARKS for t in found]) - 1, 0) // 100
        words = [(b, t) for b, t in zip(blocks, found, strict=True) if t not in MARKS]
        expected["words"].update(words)
        expected["punctuation"].update(
            (b, t) for b, t in zip(blocks, found, strict=True) if t in MARKS
        )
        kept = [token if token in (",", "a") else "*" for token in found]
        expected["pairs"].update(zip(blocks, map(" ".join, pairwise(kept)), strict=False))
        line = "".join(f"_{word}" for _, word in words) + "_"
        homes = [block for block, word in words for _ in f"_{word}"]
        expected["characters"].update((homes[i], line[i : i + 4]) for i in range(len(line) - 3))
    for name, stream in counts.streams.items():
        table = stream.blocks.toarray()
        cells = {(b, stream.terms[t]): table[b, t] for b, t in np.argwhere(table)}
        assert cells == expected[name], name


def test_totals_do_not_depend_on_how_they_are_batched(prose, monkeypatch):
    texts = {"A": [prose(seed, 450) for seed in range(5)]}
    expected = as_counts(texts)[1].table()
    monkeypatch.setattr(counts_module, "ENTRIES_AT_ONCE", 300)
    pd.testing.assert_frame_equal(as_counts(texts)[1].table(), expected)


def test_word_order_survives_scipy(prose):
    counts = as_counts({"A": prose(1, 300)})[1]
    order = counts.word_order.copy()
    counts.streams["words"].blocks.sum_duplicates()
    np.testing.assert_array_equal(counts.word_order, order)


def test_a_disputed_text_changes_no_other_and_counts_the_same_alone(prose):
    known, disputed = {"A": prose(1, 3000), "B": prose(2, 3000)}, {"q": prose(3, 900) + " Vv" * 900}
    before = as_counts(known, streams=STREAMS, settings={"fold_uv": True})[1]
    saved = json.loads(json.dumps(before.settings))
    after = as_counts(known, disputed, STREAMS, settings=saved)[1]
    alone = as_counts(None, disputed, STREAMS, before.pair_tokens, saved)[1]
    added = as_counts(before, disputed)[1]
    assert row_of(alone, "q", "words")["uu"] == 900
    for stream in before.streams:
        assert (
            row_of(before, "A", stream) == row_of(after, "A", stream) == row_of(added, "A", stream)
        )
        assert (
            row_of(alone, "q", stream) == row_of(after, "q", stream) == row_of(added, "q", stream)
        )


def test_xarray_is_labelled():
    array = as_counts({"A": "b a b", "B": "b c"})[1].to_xarray(most=2)
    assert array.sel(text="A").to_series().to_dict() == {"b": 2, "a": 1}
    assert (list(array.author), list(array.words)) == (["A", "B"], [3, 2])


def test_the_federalist_saved_again_in_three_formats(shared, tmp_path, assert_same_counts):
    corpus, expected = as_counts(shared / "corpora/federalist/corpus.csv")
    names = [f"{number}.{('txt', 'docx', 'xml')[number % 3]}" for number in range(85)]
    for name, text in zip(names, corpus.texts.values(), strict=True):
        paragraphs = text.split("\n\n")
        if name.endswith("txt"):
            (tmp_path / name).write_text(text, "utf-16", newline="\r\n")
        elif name.endswith("docx"):
            document = docx.Document()
            for paragraph in paragraphs:
                document.add_paragraph(paragraph)
            document.save(tmp_path / name)
        else:
            body = "".join(f"<p>{escape(part)}<note>Publius.</note></p>" for part in paragraphs)
            page = f"<TEI><teiHeader>A paper</teiHeader><text><body>{body}</body></text></TEI>"
            (tmp_path / name).write_text(page, "utf-8")
    manifest = corpus.documents.assign(file=names)[["file", "author"]]
    manifest.to_csv(tmp_path / "corpus.csv", sep=";", index=False)
    assert_same_counts(as_counts(tmp_path / "corpus.csv")[1], expected)


@pytest.mark.slow
def test_a_text_of_100_megabytes(tmp_path, prose):
    (tmp_path / "A_long.txt").write_text((prose(1, 100_000) + "\n") * 165)
    assert (tmp_path / "A_long.txt").stat().st_size > 100_000_000
    assert list(as_counts(tmp_path)[1].documents.words) == [16_500_000]


@pytest.mark.slow
def test_a_corpus_of_50_000_files(tmp_path, prose):
    words = prose(1, 1_500_000).split()
    for number in range(50_000):
        text = " ".join(words[30 * number : 30 * number + 30])
        (tmp_path / f"A{number % 50}_{number}.txt").write_text(text)
    counts = as_counts(tmp_path)[1]
    assert list(counts.documents.words) == [30] * 50_000
    assert counts.overlaps.empty
