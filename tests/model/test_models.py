from dataclasses import replace

import numpy as np
import pymc as pm
import pytensor.tensor as pt
import pytest
from scipy import sparse, stats

from bayesattrib import InputError, Prior, as_counts, fit_model, load_model
from bayesattrib.fitting.fit import prepare
from bayesattrib.inference.graph import negative_binomial_logp
from bayesattrib.inference.special import inverses
from bayesattrib.inference.terms import Term
from bayesattrib.model.build import build_model
from bayesattrib.model.factors import Sample, scatter_within


def test_the_lean_density_is_the_negative_binomial():
    count, mean, shape = np.meshgrid([0, 1, 7, 5000], [0.01, 3.0, 4000.0], [0.05, 2.0, 1e5])
    term = Term(negative_binomial_logp(count, np.log(mean / shape), pt.as_tensor(shape)))
    expected = stats.nbinom.logpmf(count, shape, shape / (shape + mean))
    np.testing.assert_allclose(term({}), expected, rtol=1e-8, atol=1e-5)
    np.testing.assert_allclose(term.single({}), expected, rtol=1e-5, atol=3e-3)


def test_small_matrices_are_inverted_as_by_lapack():
    roots = np.random.default_rng(0).normal(size=(50, 4, 6))
    matrices = roots @ roots.mT
    found, pivots = inverses(matrices.T)
    np.testing.assert_allclose(found.T, np.linalg.inv(matrices), atol=1e-9)
    np.testing.assert_allclose(pivots.prod(0), np.linalg.det(matrices))


def test_mosteller_wallace_counts_have_the_published_variance(simulated):
    counts = simulated(authors=2, words=3)[0]
    model = load_model("mosteller-wallace").with_features(words="frequent")
    values = {"sigma": 8.0, "tau": 0.25, "xi": 1.0, "eta": 0.4}
    built = build_model(model, prepare(counts, model)[2])
    fixed = pm.do(built, {name: np.full(3, value) for name, value in values.items()})
    drawn = pm.draw(fixed["counts"], 2000, random_seed=0, mode="FAST_COMPILE")
    for rows, rate, share in [(slice(8), 2.0, 0.4), (slice(8, None), 6.0, 0.6)]:
        assert drawn[:, rows].mean() == pytest.approx(rate, rel=0.02)
        assert drawn[:, rows].var() == pytest.approx(rate * np.exp(share), rel=0.04)


@pytest.mark.parametrize(("rate", "burstiness"), [(0.3, 1.0), (5.0, 1.0), (5.0, 2.5)])
def test_scatter_recovers_burstiness_whatever_the_works_own_rates(rate, burstiness):
    random = np.random.default_rng(0)
    work = np.repeat(range(200), 20)
    mean = rate * random.lognormal(0, 0.5, (200, 1))[work]
    extra = burstiness - 1 + 1e-9
    counts = sparse.csr_array(random.poisson(random.gamma(mean / extra, extra)), dtype=float)
    scatter, freedom = scatter_within(Sample(counts, np.full(len(work), 1000.0), work))
    assert scatter[0] / freedom[0] == pytest.approx(burstiness, rel=0.07)


@pytest.mark.parametrize("factors", [0, 2])
def test_the_data_decide_the_number_of_factors_and_their_directions(simulated, factors):
    counts, _, truth = simulated(works=30, factors=factors)
    found = prepare(counts, load_model())[2]["loading"].to_pandas()
    assert factors <= found.shape[1] <= factors + 1
    basis = np.linalg.qr(found)[0]
    for loading in truth[found.index].to_numpy():
        assert np.linalg.norm(loading @ basis) > 0.9 * np.linalg.norm(loading)


def test_a_tiny_corpus_has_no_factors(invented):
    counts = as_counts(invented(authors=2, works=2))[1]
    assert prepare(counts, load_model("poisson"))[2].sizes["factor"] == 0
    assert prepare(counts, replace(load_model(), population="none"))[2].sizes["factor"] == 0


def test_the_texts_of_one_work_are_one_document(invented):
    texts = invented(authors=2, works=4)
    counts = as_counts(texts.assign(work=texts.index // 2))[1]
    assert prepare(counts, load_model())[2]["length"].values.tolist() == [1600] * 4


@pytest.mark.parametrize("prior", [Prior("Nrmal"), Prior("Poisson", mu=1), Prior("Normal", sd=1)])
def test_an_impossible_prior_is_named(simulated, prior):
    with pytest.raises(InputError, match="scale_level"):
        fit_model(simulated()[0], load_model().with_priors(scale_level=prior))


def test_the_two_candidate_model_says_how_to_choose_two(simulated):
    with pytest.raises(InputError, match="--candidates"):
        fit_model(simulated()[0], "mosteller-wallace")
