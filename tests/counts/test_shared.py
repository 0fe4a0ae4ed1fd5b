"""A passage that a disputed text shares with a known one is left out of it."""

import pytest

from bayesattrib.counts.overlaps import fingerprint
from bayesattrib.counts.shared import without_shared_passages
from bayesattrib.counts.source import as_counts
from bayesattrib.counts.streams.registry import STREAMS


def row_of(counts, name, stream="words"):
    row = counts.table(stream).loc[name]
    return row[row > 0].to_dict()


@pytest.fixture
def known(prose):
    return {"A": prose(1, 3000).replace("a", "zq").replace(",", " —;"), "B": prose(2, 3000)}


def cleaned(counts, known):
    return without_shared_passages(counts, fingerprint(known), list(known.documents.index))


@pytest.mark.parametrize("start", [0, 5, 1011])
def test_the_passage_leaves_every_stream_and_the_amount_is_said(prose, known, start):
    borrowed = " ".join(known["A"].replace(" —", "—").split()[start : start + 400])
    disputed = {"q": f"{prose(3, 600)} {borrowed} {prose(4, 500)}", "r": prose(5, 300)}
    counts = as_counts(known, disputed, STREAMS, settings={"as_typed": True})[1]
    clean, table = cleaned(counts, counts.known())
    assert list(table.index) == ["q"]
    words, shared, wholly = table.loc["q"]
    assert (words, wholly, clean.documents.words["q"]) == (1500, False, 1500 - shared)
    assert 400 <= shared <= 432
    assert clean.notices[-1].startswith(f"Left out {shared} of the 1,500 words of q")
    assert list(clean.documents.index) == list(counts.documents.index)
    assert sum(row_of(clean, "q").values()) == 1500 - shared
    for stream in counts.streams:
        telltale = {"punctuation": ";", "typography": "—"}.get(stream, "zq")
        assert telltale in "".join(row_of(counts, "q", stream))
        assert telltale not in "".join(row_of(clean, "q", stream))
        assert all(row_of(clean, name, stream) == row_of(counts, name, stream) for name in "Ar")
    alone = as_counts(None, disputed, STREAMS, counts.pair_tokens, counts.settings)[1]
    alone = cleaned(alone, counts.known())[0]
    assert all(
        row_of(alone, "q", stream) == row_of(clean, "q", stream) for stream in counts.streams
    )


def test_a_whole_copy_is_named_and_other_texts_are_left_alone(prose, known):
    counts = as_counts(known, {"copy": known["B"][:3000], "own": prose(3, 400)})[1]
    clean, table = cleaned(counts, counts.known())
    assert table.wholly.to_dict() == {"copy": True}
    assert clean.notices[-1].startswith("All of copy is also in B")
    assert clean.documents.equals(counts.documents)
    assert cleaned(counts.select(counts.documents.index != "copy"), counts.known())[1].empty
