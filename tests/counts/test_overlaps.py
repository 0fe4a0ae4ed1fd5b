"""Shared passages are found, and stock phrases are not."""

import pytest

from bayesattrib.counts.overlaps import find_overlaps, fingerprint
from bayesattrib.counts.shingles import MOST_COPIES
from bayesattrib.counts.source import as_counts


def shares(table):
    return {(text, other): share for text, other, share in table.itertuples(index=False)}


def test_an_excerpt_of_100_words_is_found_wherever_it_starts(prose):
    novel = prose(1, 20_000)
    excerpts = {f"q{i}": " ".join(novel.split()[i * 201 :][:100]).upper() for i in range(1, 33)}
    known = as_counts({"A": novel, "B": prose(2, 20_000)})[1]
    new = as_counts(None, excerpts, ["words"])[1]
    found = shares(find_overlaps(new, fingerprint(known), list(known.documents.index)))
    assert found == {(name, "A"): 1.0 for name in excerpts}
    together = shares(as_counts(known, excerpts)[1].overlaps)
    assert {pair: share for pair, share in together.items() if pair[0] != "A"} == found


def test_the_share_is_of_the_text_and_survives_edits(prose):
    borrowed = prose(1, 1000).split()
    edited = " ".join("changed" if i % 40 == 0 else word for i, word in enumerate(borrowed))
    counts = as_counts({"A": " ".join(borrowed)}, {"q": f"{prose(2, 3000)} {edited}"})[1]
    assert shares(counts.overlaps) == pytest.approx({("A", "q"): 1, ("q", "A"): 0.25}, abs=0.03)


def test_short_quotations_and_refrains_do_not_fire(prose):
    source = prose(1, 5000)
    quoting = [f"{prose(i, 200)} {' '.join(source.split()[i * 200 :][:40])}" for i in range(2, 20)]
    refrain = f" {prose(30, 9)}" * 3
    quoting.append(prose(31, 200))
    assert as_counts({"A": source + refrain, "B": " ".join(quoting) + refrain * 20})[
        1
    ].overlaps.empty


def test_other_disputed_texts_have_no_say(prose):
    known, copy = {"A": prose(1, 400)}, " ".join(prose(1, 400).split()[:200])
    alone = shares(as_counts(known, {"q": copy})[1].overlaps)
    crowd = {f"p{i}": copy for i in range(2 * MOST_COPIES)} | {"q": copy}
    assert len(alone) == 2
    assert alone.items() <= shares(as_counts(known, crowd)[1].overlaps).items()


def test_identical_texts_of_any_length():
    found = shares(as_counts({"A": "so it is", "B": "so it is", "C": "no"})[1].overlaps)
    assert found == {("A", "B"): 1, ("B", "A"): 1}
