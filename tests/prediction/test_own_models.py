"""A user's PyMC model gives the odds of its own graph, or is refused by name."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pymc as pm
import pytensor.tensor as pt
import pytest
from scipy import stats

from bayesattrib import (
    InputError,
    Model,
    attribute,
    evaluate,
    fit_model,
    load_fit,
    load_model,
    save_fit,
    write_results,
)
from bayesattrib.model.hierarchical import hierarchical
from bayesattrib.prediction.forms import GraphForm
from bayesattrib.prediction.negative_binomial import NegativeBinomialForm

CELL, AUTHOR_WORD = ("document", "word"), ("author", "word")


@pytest.fixture(scope="module")
def counts(simulated):
    return simulated(authors=3, words=30)[0]


def means(data):
    centre = pm.Normal("centre", pt.log(1000 * data["frequency"]), 1, dims="word")
    level = pm.Normal("level", centre, 0.3, dims=AUTHOR_WORD)
    return level, data["length"][:, None] / 1000 * pt.exp(level)[data["author_index"]]


def observed(data):
    return {"observed": data["observed_counts"], "dims": CELL}


def renamed(data, priors):
    spread = pm.LogNormal("any_name", -3, 0.5, dims="word")
    pm.NegativeBinomial("y", mu=means(data)[1], alpha=1 / spread, **observed(data))


def inflated(data, priors):
    pm.ZeroInflatedPoisson("counts", 0.8, means(data)[1], **observed(data))


def pulled(data, priors):
    level, mean = means(data)
    pm.Potential("pull", -200 * (level - 1) ** 2, dims=AUTHOR_WORD)
    pm.Poisson("counts", mean, **observed(data))


def nb_pmf(y, draws):
    shape = 1 / draws["any_name"].values[0][:, None]
    return stats.nbinom.pmf(y, shape, shape / (shape + np.exp(draws["level"].values[0])))


def poisson_pmf(y, draws):
    return stats.poisson.pmf(y, np.exp(draws["level"].values[0]))


def inflated_pmf(y, draws):
    return 0.8 * poisson_pmf(y, draws) + 0.2 * (y == 0)


@pytest.mark.parametrize(
    ("function", "pmf", "form"),
    [
        (renamed, nb_pmf, NegativeBinomialForm),
        (inflated, inflated_pmf, GraphForm),
        (pulled, poisson_pmf, NegativeBinomialForm),
    ],
)
def test_the_odds_are_those_of_the_models_own_graph(counts, function, pmf, form):
    fit = fit_model(counts, function, draws=1500)
    draws = fit.inspect(fit.scorer.vocabulary.names).posterior
    texts = list(fit.scorer.texts(counts.disputed()))
    expected = [np.log(pmf(text.counts, draws).mean(0)).sum(1) for text in texts]
    assert isinstance(fit.scorer.form, form)
    np.testing.assert_allclose(fit.log_densities(counts.disputed()).iloc[:, :3], expected, atol=0.5)


def test_a_potential_on_author_and_word_shapes_the_rates_and_someone_else(counts):
    fit = fit_model(counts, pulled)
    data = fit.whole.data
    own = data.author_index.values == 0
    seen, words = data.observed_counts.values[own].sum(0), data.length.values[own].sum() / 1000
    # At the mode the pull balances the counts, but for the weak prior.
    level = np.log(1000 * fit.scorer.form.rate[0])
    np.testing.assert_allclose(400 * (level[0] - 1), seen - words * np.exp(level[0]), atol=3)
    np.testing.assert_allclose(level[-1], 1, atol=0.05)


def test_a_shared_variable_in_the_likelihood_is_learned():
    from bayesattrib import as_counts

    def learned(data, priors):
        pm.ZeroInflatedPoisson("counts", pm.Beta("psi", 2, 2), means(data)[1], **observed(data))

    random = np.random.default_rng(0)
    table = random.poisson(8, (40, 26)) * (random.random((40, 26)) < 0.85)
    heads = pd.DataFrame({"name": range(40), "author": [*"AB"] * 20, "length": 1000})
    table = heads.join(pd.DataFrame(table, columns=[*"abcdefghijklmnopqrstuvwxyz"]))
    psi = fit_model(as_counts(table)[1], learned).posterior.posterior["psi"]
    assert float(psi.mean()) == pytest.approx(0.85, abs=0.03)


def test_a_model_sees_each_texts_metadata(counts):
    def dated(data, priors):
        factor = pt.exp((data["year"][:, None] - 1800) / 100)
        pm.Poisson("counts", factor * means(data)[1], **observed(data))

    year = np.where(counts.documents.role == "disputed", 1850.0, 1800.0)
    dated_counts = replace(counts, documents=counts.documents.assign(year=year))
    scorer = fit_model(dated_counts, dated, draws=2).scorer
    then, undated = (next(scorer.texts(each.disputed())) for each in (dated_counts, counts))
    ratio = scorer.score(then).words(0)[1] / scorer.score(undated).words(0)[1]
    np.testing.assert_allclose(ratio, np.exp(0.5))


def test_a_dispersion_that_the_quick_form_lacks_is_scored_by_the_graph(counts):
    def by_root(data, priors):
        shape = pt.sqrt(data["length"][:, None]) / 10
        pm.NegativeBinomial("counts", mu=means(data)[1], alpha=shape, **observed(data))

    assert isinstance(fit_model(counts, by_root, draws=2).scorer.form, GraphForm)


def test_the_graph_and_the_quick_form_agree_on_the_default_model(simulated):
    counts = simulated(works=20, factors=2)[0]
    fit = fit_model(counts, replace(load_model(), function=hierarchical), draws=2)
    from bayesattrib.prediction.new_text import NewText

    posterior = fit.whole.approximation(fit.model)
    new = NewText.of(fit.model, fit.whole.data, posterior, list(fit.scorer.authors))
    by_graph = replace(fit.scorer, form=GraphForm(new, np.arange(60)))
    quick, slow = (each.scores(counts.disputed()).total for each in (fit.scorer, by_graph))
    odds = [total.sub(total.A, axis=0).iloc[:, 1:4] for total in (quick, slow)]
    np.testing.assert_allclose(*odds, rtol=0.05, atol=0.5)


FAULTS = {
    "apart": lambda level, data: pm.Potential("apart", -((level[0] - level[1]) ** 2).sum()),
    "cells": lambda level, data: pm.Potential("cells", -level[data["author_index"]], dims=CELL),
    "per_text": lambda level, data: pm.Normal("per_text", dims="document"),
    "second": lambda level, data: pm.Normal("second", dims=AUTHOR_WORD),
    "flag": lambda level, data: pm.Bernoulli("flag", 0.5, dims="word"),
    "alike and apart": lambda level, data: pm.Potential(
        "first", -level * pt.eq(pt.arange(level.shape[0]), 0)[:, None], dims=AUTHOR_WORD
    ),
    "that word alone": lambda level, data: pm.Potential(
        "total", -((level - level.mean(1, keepdims=True)) ** 2), dims=AUTHOR_WORD
    ),
    "'metre'": lambda level, data: data["metre"],
}


@pytest.mark.parametrize("name", FAULTS)
def test_what_cannot_be_used_is_refused_by_name(counts, name):
    def faulty(data, priors):
        level, mean = means(data)
        FAULTS[name](level, data)
        pm.Poisson("counts", mean, **observed(data))

    with pytest.raises(InputError, match=name):
        fit_model(counts, faulty)


def test_a_model_states_its_own_limits(counts):
    with pytest.raises(InputError, match="renamed model takes 2 candidates"):
        fit_model(counts, Model.from_function(renamed, candidates=2))


def test_a_users_model_is_calibrated_reported_evaluated_and_saved_without_code(invented, tmp_path):
    texts = invented(authors=3, works=3)
    model = Model.from_function(inflated).with_features(word_count=40)
    result, new = attribute(texts, model=model), {"new": texts.text[9]}
    assert list(result.summary.best_candidate[:3]) == [*"ABC"]
    assert write_results(result, tmp_path, "quick").content["run"]["model"]["name"] == "inflated"
    assert evaluate(texts, model, folds=2, lengths=()).summary.accuracy["inflated"] > 0.8

    save_fit(result.calibrated, path := tmp_path / "fit.nc")
    assert "level" in load_fit(path).fit.posterior.posterior
    with pytest.raises(InputError, match="holds no code"):
        attribute(path, new)
    with pytest.raises(InputError, match="refit"):
        attribute(path, new, model=renamed)
    again = attribute(path, new, model=inflated).summary
    assert again.probability["new"] == pytest.approx(result.summary.probability.iloc[0], rel=1e-4)


def test_a_python_file_names_its_model(tmp_path):
    (tmp_path / "mine.py").write_text("def model(data, priors):\n    return 7\n")
    (tmp_path / "none.py").write_text("x = 1\n")
    assert load_model(tmp_path / "mine.py").function({}, {}) == 7
    with pytest.raises(InputError, match=r"none.py.*`model`"):
        load_model(tmp_path / "none.py")
