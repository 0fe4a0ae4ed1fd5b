"""Tables of counts and of frequencies, in and out."""

import io
import lzma

import numpy as np
import pandas as pd
import pytest

from bayesattrib import InputError
from bayesattrib.corpus import files
from bayesattrib.counts import long_reading
from bayesattrib.counts.long import write_counts
from bayesattrib.counts.source import as_counts
from bayesattrib.counts.spelling import read_word_list
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.counts.stylo import write_stylo
from bayesattrib.counts.wide import write_wide

WIDE = "name,author,length,The,the,author,file,length\na,NA,1200,3,4,1,,2\nq,,50,0,5,0,1,0\n"


@pytest.fixture
def counts(prose):
    table = {
        "name": ["=1+1", "'-x", "NA"],
        "author": ["@A", "None", ""],
        "text": [prose(1, 350) + " null -nan =true 'file author", prose(2, 200), prose(3, 120)],
        "year": [-44, None, 1790],
        "note": ['two\nlines, "quoted"', "", "007"],
    }
    return as_counts(pd.DataFrame(table), streams=STREAMS, settings={"fold_ij": True})[1]


@pytest.mark.parametrize("name", ["counts.csv", "counts.csv.xz", "counts.csv.gz"])
def test_the_long_table_reads_back_equal(counts, tmp_path, name, assert_same_counts):
    write_counts(counts, tmp_path / name)
    corpus, again = as_counts(tmp_path / name)
    assert corpus is None
    assert again.word_order is None
    assert_same_counts(again, counts)
    pd.testing.assert_frame_equal(again.documents, counts.documents)


def test_the_long_table_in_any_order_and_in_small_parts(
    counts, tmp_path, monkeypatch, assert_same_counts
):
    write_counts(counts, path := tmp_path / "counts.csv")
    rows = pd.read_csv(path, dtype=str, keep_default_na=False)
    described = rows.stream.isin(["corpus", "document"])
    pd.concat([rows[~described].sample(frac=1, random_state=0), rows[described]]).to_csv(
        path, index=False, encoding="utf-8-sig", lineterminator="\r\n"
    )
    monkeypatch.setattr(long_reading, "PART_BYTES", 3000)
    assert_same_counts(as_counts(path)[1], counts)


def test_a_part_never_ends_inside_quotes(monkeypatch):
    monkeypatch.setattr(long_reading, "PART_BYTES", 5)
    rows = b'"first\nsecond"\n'
    parts = list(long_reading.whole_rows(io.BytesIO(rows * 2), 100))
    assert parts == [rows, rows]


def test_a_text_added_to_a_table_counts_as_if_read_with_it(
    counts, prose, tmp_path, assert_same_counts
):
    write_counts(counts.known(), tmp_path / "known.csv")
    assert_same_counts(as_counts(tmp_path / "known.csv", {"NA": prose(3, 120)})[1], counts)
    with pytest.raises(InputError, match="skip_quotes needs the texts"):
        as_counts(tmp_path / "known.csv", settings={"skip_quotes": True})


def test_a_long_table_in_the_first_spelling_matches_new_texts(tmp_path):
    path, text = tmp_path / "counts.csv", "εἰς καὶ εἰς καί τῇ"
    write_counts(as_counts({"A": "aaa bbb aaa ccc ddd"})[1], path)
    stored = path.read_text("utf-8")
    for word, old in {"aaa": "εἰσ", "bbb": "καὶ", "ccc": "καί", "ddd": "τῆι"}.items():
        stored = stored.replace(word, old)
    path.write_text(stored, "utf-8")
    counts = as_counts(path, {"q": text})[1]
    assert counts.table().to_dict("list") == {"εἰς": [2, 2], "καί": [2, 2], "τῆι": [1, 1]}
    pairs = {"εἰς καί": [2, 2], "καί εἰς": [1, 1], "καί τῆι": [1, 1]}
    assert counts.table("pairs").to_dict("list") == pairs


def test_a_damaged_long_table_is_refused(counts, tmp_path, monkeypatch):
    path = tmp_path / "counts.csv"
    write_counts(counts, path)
    whole = path.read_bytes()
    for damaged in (whole.replace(b",100,", b",-1,"), whole.replace(b",100,", b",9,"), whole[:300]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"counts\.csv"):
            as_counts(path)
    monkeypatch.setattr(files, "ALWAYS_UNPACKED", 1000)
    (tmp_path / "bomb.csv.xz").write_bytes(lzma.compress(whole + bytes(20_000_000)))
    with pytest.raises(InputError, match="when unpacked"):
        as_counts(tmp_path / "bomb.csv.xz")


@pytest.mark.parametrize(
    "saved",
    [
        WIDE,
        WIDE + "Total,,1250,3,9,1,1,2",
        "name,length,author,note,The,the,author,file,length\na,1200,NA,good,3,4,1,,2\nq,50,,,0,5,0,1,0",
        "Counts\n" + WIDE.replace(",", ";").replace("1200", "1 200"),
    ],
)
def test_a_wide_table_whose_words_look_like_headings(tmp_path, saved):
    (tmp_path / "wide.csv").write_text(saved)
    counts = as_counts(tmp_path / "wide.csv")[1]
    assert counts.table().loc["a"].to_dict() == {"the": 7, "author": 1, "file": 0, "length": 2}
    assert counts.documents[["author", "words"]].to_numpy().tolist() == [["NA", 1200], ["", 50]]


def test_a_wide_dataframe():
    table = pd.DataFrame({"author": ["A", None], "length": [9, 8], "text": [2, 3]}, ["a", "q"])
    assert as_counts(table)[1].table().text.to_dict() == {"a": 2, "q": 3}


def test_a_manifest_may_have_a_column_of_lengths(tmp_path):
    (tmp_path / "a.txt").write_text("two words")
    for manifest in ("file,author,length,year\na.txt,A,9,1787", "author,words,file\nA,9,a.txt"):
        (tmp_path / "corpus.csv").write_text(manifest)
        assert list(as_counts(tmp_path / "corpus.csv")[1].documents.words) == [2]


@pytest.mark.parametrize("cell", ["0.25", "-1", "1.000", "nan", "inf", "many", "5000"])
def test_what_is_not_a_count_is_refused(tmp_path, cell):
    (tmp_path / "wide.csv").write_text(WIDE.replace("3,4", f"{cell},4"))
    with pytest.raises(InputError, match=r"wide\.csv: row 2"):
        as_counts(tmp_path / "wide.csv")


def test_exports_read_back(counts, tmp_path):
    write_wide(counts, tmp_path / "wide.csv")
    wide = as_counts(tmp_path / "wide.csv")[1]
    pd.testing.assert_frame_equal(wide.table(), counts.table(), check_dtype=False)
    assert list(wide.documents.author) == list(counts.documents.author)
    write_stylo(counts, tmp_path)
    stylo = as_counts(tmp_path / "table_with_frequencies.txt")[1]
    rates = [c.totals().toarray() / c.documents.words.to_numpy()[:, None] for c in (stylo, counts)]
    np.testing.assert_allclose(*rates)
    assert read_word_list(tmp_path / "wordlist.txt") == list(counts.table().columns)


def test_the_files_that_stylo_wrote(shared):
    folder = shared / "reference/stylo"
    counts = as_counts(folder / "table_with_frequencies.txt")[1]
    expected = pd.read_csv(folder / "freq_20x100.csv", index_col=0)
    assert not counts.has_lengths
    assert set(counts.documents.author) == {"", "hamilton", "jay", "madison"}
    assert read_word_list(folder / "wordlist.txt")[:3] == ["the", "of", "to"]
    for read in (counts, as_counts(folder / "counts_20x100.csv")[1]):
        percentages = read.table().div(read.documents.words, axis=0) * 100
        np.testing.assert_allclose(percentages.loc[expected.index, expected.columns], expected)
    with pytest.raises(InputError, match="length"):
        as_counts(folder / "freq_20x100.csv")
