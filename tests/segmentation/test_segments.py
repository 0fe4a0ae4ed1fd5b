import numpy as np
import pandas as pd
import pytest

import bayesattrib
from bayesattrib import InputError, segments
from bayesattrib.checks.run import run_checks
from bayesattrib.cli.main import main
from bayesattrib.constants import Constants
from bayesattrib.plots.segments import plot_segments
from bayesattrib.segmentation.evidence import Judge
from bayesattrib.segmentation.splices import MixtureLine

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


def test_the_check_for_mixture_judges_only_long_texts(made, result):
    long = ["spliced", "plain", "with a stranger"]
    table = run_checks(result.attribution)["mixed"].table.set_index("text")
    pd.testing.assert_frame_equal(table, result.summary.loc[long])
    fit, texts = made
    short = bayesattrib.attribute(fit, {"short": texts["short"]})
    assert run_checks(short)["mixed"].reason == "no_long_texts"


def test_the_check_and_the_reading_view_follow_a_text_only_once(made, tmp_path, monkeypatch):
    fit, texts = made
    calls, mixture = [], Judge.mixture
    monkeypatch.setattr(Judge, "mixture", lambda *given: calls.append(1) or mixture(*given))
    result = bayesattrib.attribute(fit, {"spliced": texts["spliced"]})
    assert bayesattrib.write_results(result, tmp_path).findings["mixed"].flagged == ("spliced",)
    assert len(calls) == 1
    assert (tmp_path / "reading.html").read_text("utf-8") == bayesattrib.reading_view(result)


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


def test_a_share_lies_in_its_interval_and_a_change_has_two_authors(result):
    shares = result.shares
    assert ((shares.share_low <= shares.share) & (shares.share <= shares.share_high)).all()
    assert (result.changes.before != result.changes.after).all()


def test_two_strangers_are_not_a_change_from_someone_else_to_someone_else(made, invented):
    one, other = invented(authors=1, works=1, words=4000, difference=0.3, seed=5).text[1:]
    found = segments(made[0], {"strangers": f"{one} {other}"})
    assert found.changes.empty
    assert found.summary.main_hand.item() == "(someone else)"


def test_a_fit_alone_says_that_it_is_not_calibrated(result):
    assert not result.summary.calibrated.any()
    assert any("not calibrated here: a saved fit" in notice for notice in result.notices)


def test_held_out_works_are_spliced_to_calibrate(invented):
    table = invented(authors=3, works=2, words=5000, difference=0.3)
    a, b = (text.split() for text in table.text[6:8])
    found = segments(table[:6], {"mixed": " ".join(a[:2400] + b[:2400]), "plain": " ".join(a)})
    assert found.summary.calibrated.all()
    assert (
        found.summary.probability_mixed["plain"] < 0.1 < 0.8 < found.summary.probability_mixed.max()
    )
    assert any("and 0 of 6 by one author" in notice for notice in found.notices)


def test_the_line_discounts_evidence_that_single_authors_show_too():
    cases = pd.DataFrame({"author": list("ABCD") * 10, "work": range(40), "mixed": False})
    honest = pd.concat([cases.assign(ln_ratio=-4.0), cases.assign(ln_ratio=6.0, mixed=True)])
    fooled = honest.assign(ln_ratio=[5.0] * 40 + [9.0] * 40)
    assert MixtureLine.fit(honest, Constants()).probability(5) > 0.8
    assert MixtureLine.fit(fooled, Constants()).probability(5) < 0.1


def chapters(*texts):
    return "".join(f"\n\nCHAPTER {number}\n\n{text}." for number, text in enumerate(texts, 1))


@pytest.fixture(scope="module")
def novel(made):
    """Two chapters by A, and two by B that open with a word in capitals."""
    a, b = made[1]["spliced"].split(), made[1]["plain"].split()
    parts = (a[:1230], a[1230:2470], [b[0].upper(), *b[1:2222]], b[2222:4000])
    return chapters(*map(" ".join, parts)), a[2469], b[0].upper()


def test_a_change_between_chapters_is_placed_there_and_quoted(made, novel):
    text, last, first = novel
    found = segments(made[0], {"novel": text}, by="chapter")
    (change,) = found.changes.itertuples()
    assert (change.place, change.before, change.after) == ("start of CHAPTER 3", "A", "B")
    assert change.word == change.word_low == change.word_high == 2470 + 2  # with two headings
    assert change.words_before.endswith(f"{last}.")
    assert change.words_after.startswith(f"CHAPTER 3 {first} ")
    best = found.divisions.loc[found.divisions.groupby("division").probability.idxmax()]
    assert list(best.candidate) == list("AABB")
    assert list(best.last_word) == [1231, 2472, 4695, 6474]
    labels = plot_segments(found).axes[-1].get_xticklabels()
    assert sorted(label.get_text() for label in labels) == list(best.division)


def test_a_change_inside_a_text_is_quoted_as_written(made):
    words = made[1]["spliced"].title().split()
    change = segments(made[0], {"text": ", ".join(words)}).changes.iloc[0]
    assert change.place == f"after word {change.word:,}"
    assert change.words_before.endswith(", ".join(words[change.word - 3 : change.word]) + ",")
    assert change.words_after.startswith(", ".join(words[change.word : change.word + 3]))


def test_attribute_takes_each_chapter_as_a_text(made, novel):
    found = bayesattrib.attribute(made[0], {"novel": novel[0]}, by="chapter")
    assert found.summary.likeliest.to_dict() == {
        f"novel: CHAPTER {number}": author for number, author in enumerate("AABB", 1)
    }
    assert found.corpus.texts["novel: CHAPTER 3"].startswith("CHAPTER 3")
    with pytest.raises(InputError, match="found no scenes"):
        bayesattrib.attribute(made[0], {"novel": novel[0]}, by="scene")
    with pytest.raises(InputError, match="not one stretch"):
        segments(made[0], {"novel": novel[0]}, by="speaker")


def test_a_change_is_found_with_no_candidates(invented):
    one, other = invented(authors=1, works=1, words=12_000, difference=0.4).text[1:]
    mixed = " ".join(one.split()[:8100] + other.split()[:3900])
    found = segments(None, {"mixed": mixed, "plain": one, "one word": "la " * 7000, "short": "a b"})
    assert list(found.summary.probability_mixed > 0.5) == [True, False, False]
    change = found.changes.set_index("text").loc["mixed"]
    assert (change.word, change.after) == (8100, "(second hand)")
    assert any("left out: short" in notice for notice in found.notices)
    with pytest.raises(InputError, match="no model"):
        segments(None, {"plain": one}, closed_set=True)


def test_the_command_takes_one_text_and_its_chapters(novel, tmp_path, capsys):
    (text := tmp_path / "novel.txt").write_text(novel[0])
    assert (
        main(["segments", str(text), "--no-candidates", "--by=chapter", f"--out={tmp_path}/o"]) == 0
    )
    assert "start of CHAPTER 3" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "o" / "segments_divisions.csv").division.nunique() == 4
