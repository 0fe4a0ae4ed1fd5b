import numpy as np
import pandas as pd
import pytest

import bayesattrib
from bayesattrib import InputError, segments
from bayesattrib.cli.main import main
from bayesattrib.segmentation.segments import looks_mixed

ODD_NAME = r"$\nonsense$"


@pytest.fixture(scope="module")
def made(invented):
    """A fit to four invented authors, and texts put together from their unseen words."""
    table = invented(words=7000, difference=0.3)
    a, b, _, _, stranger = (text.split() for text in table.text[-5:])
    texts = {
        "spliced": a[:2550] + b[:3000] + a[2550:4500],
        "plain": b,
        "with a stranger": a[:3000] + stranger[:4000],
        "short": a[:2000],
        "tiny": a[:150],
    }
    known = table[:-5].replace({"author": {"C": ODD_NAME}})
    fit = bayesattrib.calibrate(bayesattrib.as_counts(known)[1])
    return fit, {name: " ".join(words) for name, words in texts.items()}


@pytest.fixture(scope="module")
def result(made):
    return segments(*made)


def test_the_joins_and_shares_of_a_spliced_text_are_found(result):
    changes = result.changes[result.changes.text == "spliced"]
    assert list(changes.before + changes.after) == ["AB", "BA"]
    assert ((changes.word_low <= [2550, 5550]) & (changes.word_high >= [2550, 5550])).all()
    assert (changes.word_high - changes.word_low < 1000).all()
    share = result.shares.set_index(["text", "candidate"]).share
    assert [share["spliced", name] for name in "AB"] == pytest.approx([0.6, 0.4], abs=0.06)
    assert 0.95 < result.summary.probability_mixed["spliced"] < 1


def test_a_text_by_one_hand_keeps_the_odds_that_it_has_as_a_whole(result):
    assert result.summary.probability_mixed["plain"] < 0.05
    assert "plain" not in set(result.changes.text)
    whole = result.attribution.summary.probability["plain"]
    assert result.summary.main_share["plain"] == pytest.approx(whole, abs=0.01)


def test_a_strangers_stretch_goes_to_someone_else_unless_the_set_is_closed(made, result):
    (change,) = result.changes[result.changes.text == "with a stranger"].itertuples()
    assert (change.before, change.after) == ("A", "(someone else)")
    assert change.word_low <= 3000 <= change.word_high
    closed = segments(*made, closed_set=True).table
    assert not closed.probability[closed.candidate == "(someone else)"].any()


def test_passages_cover_each_text_once(result):
    for text, own in result.table.groupby("text"):
        passages = own.groupby(["first_word", "last_word"]).probability.sum().reset_index()
        assert passages.probability.to_numpy() == pytest.approx(1)
        assert list(passages.first_word) == [1, *(passages.last_word[:-1] + 1)]
        assert passages.last_word.max() == result.attribution.summary.words[text]
    assert any("left out: tiny" in notice for notice in result.notices)


def test_other_texts_change_nothing(made, result):
    fit, texts = made
    alone = segments(fit, {"plain": texts["plain"]})
    pd.testing.assert_frame_equal(alone.summary, result.summary.loc[["plain"]])


def test_looks_mixed_judges_only_long_texts(made, result):
    long = ["spliced", "plain", "with a stranger"]
    pd.testing.assert_frame_equal(looks_mixed(result.attribution), result.summary.loc[long])
    fit, texts = made
    nothing = looks_mixed(bayesattrib.attribute(fit, {"short": texts["short"]}))
    assert nothing.empty
    assert list(nothing) == list(result.summary)


def test_bad_input_is_refused_with_its_cause(made, result):
    fit, texts = made
    with pytest.raises(InputError, match="two passages"):
        segments(fit, {"tiny": texts["tiny"]})
    with pytest.raises(InputError, match="at least 100 words"):
        segments(fit, texts, passage_words=0)
    with pytest.raises(InputError, match="keeps its texts"):
        segments(result.attribution, closed_set=True)


def test_the_command_takes_a_saved_fit(made, tmp_path, capsys):
    fit, texts = made
    saved, text, out = tmp_path / "posterior.nc", tmp_path / "$x_$.txt", tmp_path / "out"
    bayesattrib.save_fit(fit, saved)
    text.write_text(texts["spliced"])
    assert main(["segments", str(saved), str(text), "--passage-words=500", f"--out={out}"]) == 0
    assert "Changes of hand" in capsys.readouterr().out
    table = pd.read_csv(out / "segments.csv")
    assert np.median(table.last_word - table.first_word) == 499
    assert (out / "segments.png").stat().st_size
