import textwrap
from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest

from bayesattrib import InputError, attribute, load_model
from bayesattrib.corpus.corpus import SOMEONE_ELSE

DISPUTED_PAPERS = [f"texts/federalist_{n}.txt" for n in [*range(49, 59), 62, 63]]


@pytest.fixture(scope="module")
def texts(invented):
    return invented()


@pytest.fixture(scope="module")
def result(texts):
    return attribute(texts)


def disputed(texts):
    return dict(texts[texts.author == ""][["name", "text"]].values)


def probabilities(result):
    return result.table.pivot(index="text", columns="candidate", values="probability")


def test_each_author_and_the_stranger_are_found(result):
    assert list(result.summary.likeliest) == [*"ABCD", SOMEONE_ELSE]
    assert list(result.summary.delta_nearest[:4]) == [*"ABCD"]
    sums = result.table.groupby("text")[["probability", "closed_set_probability"]].sum()
    np.testing.assert_allclose(sums, 1)
    outsider = result.table[result.table.candidate == SOMEONE_ELSE]
    assert len(outsider) == 5
    assert outsider[["closed_set_probability", "delta", "delta_rank"]].isna().all(axis=None)


def test_words_and_streams_add_up_to_the_raw_odds(federalist):
    text = DISPUTED_PAPERS[0]
    row, words = federalist.streams.loc[text], federalist.word_evidence(text)
    by_stream = words.groupby("stream").raw_ln_odds.sum()
    np.testing.assert_allclose(by_stream, row[by_stream.index].astype(float), atol=1e-3)
    whole = words.raw_ln_odds.sum() + row["shared factors"]
    assert whole == pytest.approx(federalist.summary.raw_ln_odds[text], abs=0.01)
    assert abs(row["shared factors"]) < 0.1 * whole
    assert "upon" in set(words.word.head(10))


def test_the_prior_multiplies_the_odds(result, texts):
    prior = {"b": 3, "someone else": 0.5}
    weighted = probabilities(attribute(result.calibrated, disputed(texts), prior=prior))
    expected = probabilities(result) * [0.5, 1, 3, 1, 1]
    np.testing.assert_allclose(weighted, expected.div(expected.sum(axis=1), axis=0))
    closed = attribute(result.calibrated, disputed(texts), closed_set=True).table
    np.testing.assert_allclose(closed.probability, closed.closed_set_probability.fillna(0))


def test_other_disputed_texts_row_order_and_workers_change_nothing(result, texts):
    other = pd.DataFrame([{"name": "new", "author": "", "text": "zebra, the quagga. " * 900}])
    changed = pd.concat([texts.iloc[:-2], other]).sample(frac=1, random_state=0)
    with joblib.parallel_config(n_jobs=1):
        found = probabilities(attribute(changed)).drop("new")
    np.testing.assert_allclose(found, probabilities(result).loc[found.index], rtol=1e-12)


def test_a_background_author_counts_as_someone_else(texts):
    found = attribute(texts, candidates=["a", "B"])
    assert set(found.table.candidate) == {"A", "B", SOMEONE_ELSE}
    assert list(found.summary.likeliest) == ["A", "B", *[SOMEONE_ELSE] * 3]


def test_one_candidate_stands_against_the_background(texts):
    found = attribute(texts, candidates=["C"]).summary
    assert list(found.likeliest == "C") == [False, False, True, False, False]


def test_background_in_another_genre_does_not_rule_out_someone_else(texts):
    genres = {"alike": "letter", "unlike": np.where(texts.author == "A", "letter", "verse")}
    alike, unlike = (attribute(texts.assign(genre=g), candidates=["A"]) for g in genres.values())
    assert unlike.summary.probability.iloc[0] < 0.9 < 0.95 < alike.summary.probability.iloc[0]
    assert any("candidates' genres" in notice for notice in unlike.notices)


def test_one_work_each_gives_wide_odds_and_says_so(invented):
    found = attribute(invented(works=1))
    assert list(found.summary.best_candidate[:4]) == [*"ABCD"]
    assert found.summary.closed_set_probability.max() < 0.95
    assert any("author from subject" in notice for notice in found.notices)


def test_one_short_known_text_each_gives_wide_odds(invented):
    assert attribute(invented(authors=2, works=1, words=60)).table.probability.max() < 0.7


def test_a_short_disputed_text_gets_wider_odds(invented):
    texts = invented(difference=0.25)
    name, text = next(iter(disputed(texts).items()))
    found = attribute(texts, {"short": " ".join(text.split()[:100])}).summary
    assert found.closed_set_probability["short"] < 0.9 < found.closed_set_probability[name]


def test_a_large_corpus_is_no_prior_for_its_author(invented):
    texts = invented(authors=2, works=51, difference=0.0).drop(range(56, 102))
    found = attribute(texts).table.query("candidate == 'A'").closed_set_probability
    assert found.between(0.2, 0.8).all()


def test_copies_and_excerpts_are_named_and_not_counted_twice(result, texts):
    copy = texts.iloc[[0]].assign(name="the same again")
    found = attribute(pd.concat([texts, copy]), {"excerpt": texts.text[7][500:1500]})
    assert found.overlaps[["text", "other"]].values.tolist() == [["excerpt", "text 007"]]
    assert list(found.summary.index[found.summary.overlaps_known_text]) == ["excerpt"]
    assert any("the same again is left out" in notice for notice in found.notices)
    np.testing.assert_allclose(probabilities(found).drop("excerpt"), probabilities(result))


@pytest.mark.parametrize(
    ("features", "streams"),
    [
        ({"pairs": 0}, ["words"]),
        ({"word_count": 0, "triples": 0}, ["pairs"]),
        ({}, ["words", "pairs", "triples"]),
        ({"characters": 200, "pairs": 0}, ["words", "characters"]),
    ],
)
def test_streams_can_be_turned_on_and_off(texts, features, streams):
    found = attribute(texts, model=load_model().with_features(punctuation=False, **features))
    assert list(found.streams.columns[4:-1]) == streams


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"prior": {"Z": 2}}, "prior names Z"),
        ({"prior": {"A": -1}}, "0 or more"),
        ({"prior": {"A": float("nan")}}, "0 or more"),
        ({"candidates": ["Z"]}, "Z has no known text"),
        ({"model": "nonesuch"}, "hierarchical, mosteller-wallace, poisson"),
        ({"engine": "gibbs"}, "unknown engine"),
        ({"draws": 0}, "draws"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_explained(texts, options, cause):
    with pytest.raises(InputError, match=cause):
        attribute(texts, **options)


def test_the_federalist_papers_go_to_madison(federalist):
    summary = federalist.summary.loc[DISPUTED_PAPERS]
    assert (summary.likeliest == "Madison").sum() >= 11
    assert federalist.table.probability.between(1e-4, 0.99).all()


def test_the_1964_model_gives_madison_all_twelve(shared):
    corpus = shared / "corpora/federalist/corpus_with_external.csv"
    found = attribute(corpus, model="mosteller-wallace", candidates=["Hamilton", "Madison"])
    assert (found.summary.best_candidate[DISPUTED_PAPERS] == "Madison").all()


def test_jays_papers_do_not_go_to_the_other_two(federalist):
    documents = federalist.counts.documents.copy()
    jay = documents.index[documents.author == "Jay"]
    documents.loc[jay, ["author", "role"]] = ["", "disputed"]
    found = probabilities(attribute(replace(federalist.counts, documents=documents)))
    assert found.loc[jay, ["Hamilton", "Madison"]].max(axis=None) < 0.9


def test_the_shipped_counts_give_the_texts_own_result(federalist, shared):
    found = attribute(shared / "corpora/federalist/corpus.csv")
    pd.testing.assert_frame_equal(found.table, federalist.table)


def test_an_editions_quotes_dashes_and_wrapping_do_not_move_a_result(federalist):
    sentence = 'He said, "it is upon the people—and on them alone; it\'s theirs." By whom? None. '
    plain = sentence * 40
    curly = plain.replace(', "', ", ‘").replace('."', ".’").replace("'", "’").replace("—", " -- ")
    editions = {"plain": plain, "other": textwrap.fill(curly, 40)}
    found = probabilities(attribute(federalist.calibrated, editions))
    assert found.loc["plain"].equals(found.loc["other"])


def test_the_best_candidate_as_a_rival_faces_the_next(result):
    text, (best, second) = next(result.streams[["candidate", "rival"]].iterrows())
    against_best = result.word_evidence(text, rival=best)
    pd.testing.assert_frame_equal(against_best, result.word_evidence(text, second, best))
