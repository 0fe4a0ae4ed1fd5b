"""Profiles of overlapping n-grams, against their PyMC definition and on simulated habits."""

from collections import Counter

import numpy as np
import pandas as pd
import pymc as pm
import pytest

import bayesattrib
from bayesattrib.features.function_words import function_words
from bayesattrib.features.vocabulary import Tabulator
from bayesattrib.fitting.fit import fit_scorer, fit_scorers
from bayesattrib.fitting.profiles import fit_profiles
from bayesattrib.inference.profiles import profile_posterior
from bayesattrib.model.profile_model import profile_model

WORDS, AUTHORS = function_words("english")[:25], list("ABCDE")
MODEL = bayesattrib.load_model()


def corpus(phrases=0, difference=0.0, words=600, seed=0):
    """Six known texts and two disputed ones by each author, who has phrases and rates of words."""
    random, rows = np.random.default_rng(seed), []
    for author in AUTHORS:
        own, rates = random.choice(WORDS, (60, 3)), np.exp(difference * random.normal(size=25))
        for number in range(8):
            runs = random.choice(WORDS, (words // 3, 3), p=rates / rates.sum())
            runs[:phrases] = own[random.choice(60, phrases, replace=False)]
            text = " ".join(random.permutation(runs).ravel())
            rows.append((f"{author}{number}", author * (number < 6), text))
    return pd.DataFrame(rows, columns=["name", "author", "text"])


@pytest.fixture(scope="module")
def counts():
    return bayesattrib.as_counts(corpus(phrases=30))[1]


def test_triples_are_counted_as_they_stand(counts):
    tokens = corpus(phrases=30).text[0].split()
    expected = Counter(map(" ".join, zip(tokens, tokens[1:], tokens[2:], strict=False)))
    row = counts.table("triples").iloc[0]
    assert row[row > 0].to_dict() == expected


def test_long_works_have_no_triples_and_the_run_does_not_miss_them():
    long = bayesattrib.as_counts(corpus(words=1800).query("name < 'C'"))[1]
    assert "triples" not in long.streams
    assert not any("triples" in notice for notice in bayesattrib.calibrate(long, draws=2).notices)


def test_the_posterior_is_that_of_a_normal_mean():
    observed, passages = np.random.default_rng(0).normal(size=(3, 7)), np.array([1.0, 4, 9])
    mean, variance = profile_posterior(observed, passages, 0.5)
    assert np.allclose(variance, 1 / (passages + 4)[:, None])
    assert np.allclose(mean, observed * (passages / (passages + 4))[:, None])


def test_the_odds_are_those_of_the_definition(counts):
    (fit,) = fit_profiles(counts.known(), MODEL.with_constants(profile_information=np.inf))
    profiles, text = fit.profiles(), Tabulator(counts.disputed(), fit.vocabulary).texts()[0]
    score = profiles.score(text, 600)
    means = np.vstack([fit.whitening(profiles.mean), np.zeros(len(text))])
    observed = np.tile(fit.whitening(score.profile[None]), (6, 1))
    with pm.Model(coords={"author": range(6), "term": range(len(text))}) as built:
        profile_model({"spread": 1.0, "passages": np.ones(6), "observed_profile": observed})
    density = built.logp(built["profile"], sum=False)[0].sum(1)
    found = density.eval({built.value_vars[0]: means}, mode="FAST_COMPILE")
    assert np.allclose(score.total, found - found[-1], atol=0.01)
    assert np.allclose([score.terms(n)[0].sum() for n in range(6)], score.total, atol=0.01)


def test_set_phrases_name_their_author(counts):
    scores = fit_scorer(counts, MODEL).scores(counts.disputed()).streams["triples"]
    assert list(scores.idxmax(axis=1)) == [name[0] for name in scores.index]
    assert scores.max(axis=1).min() > 2


def test_triples_say_nothing_of_what_the_rates_of_words_explain(counts):
    rates_only = bayesattrib.as_counts(corpus(difference=0.5))[1]
    said, explained = (
        fit_profiles(own.known(), MODEL)[0].profiles().information.mean()
        for own in (counts, rates_only)
    )
    assert explained < said / 4


def test_an_author_outside_the_fit_gets_a_profile(counts):
    known, disputed = counts.known(), counts.disputed()
    outside = known.documents.author.isin(["D", "E"])
    (scorer,) = fit_scorers(known.select(~outside), MODEL, [known.select(outside)])
    scores = scorer.scores(disputed).streams["triples"].loc["D6":, ["D", "E"]]
    assert list(scores.idxmax(axis=1)) == list("DDEE")


def test_habits_of_typing_alone_name_their_author_and_survive_saving(tmp_path):
    texts, random = corpus(), np.random.default_rng(0)
    habits = dict(zip(AUTHORS, [" - ", " (", "  ", '" ', "\n"], strict=True))

    def typed(name, text):
        gaps = random.choice([" ", habits[name[0]], " / "], 600, p=[0.85, 0.05, 0.1])
        return "".join(map(str.__add__, text.split(), gaps))

    texts["text"] = list(map(typed, texts.name, texts.text))
    result = bayesattrib.attribute(texts, settings={"as_typed": True})
    assert list(result.summary.best_candidate) == [name[0] for name in result.summary.index]
    bayesattrib.save_fit(result, tmp_path / "fit.nc")
    disputed = texts[texts.author == ""].set_index("name").text.to_dict()
    again = bayesattrib.attribute(tmp_path / "fit.nc", disputed)
    assert np.allclose(again.table.probability, result.table.probability)
    assert set(again.word_evidence("A6").stream) >= {"words", "typography", "characters"}
