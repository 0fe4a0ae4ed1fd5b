import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp

from bayesattrib import fit_model, load_model
from bayesattrib.constants import Constants
from bayesattrib.inference.quadrature import cubature
from bayesattrib.prediction.laplace import score_text
from bayesattrib.prediction.negative_binomial import NegativeBinomialForm


def text(factors, words=300, seed=0):
    random = np.random.default_rng(seed)
    rate = np.exp(random.uniform(-9, -4, words) + 0.3 * random.normal(size=(1, 3, words)))
    spreads = random.uniform(0, 0.1, rate.shape), random.uniform(0, 0.2, rate.shape)
    form = NegativeBinomialForm(*(a.astype("f") for a in (rate, *spreads, 0.5 / rate[0].mean(0))))
    loading = 0.2 * random.normal(size=(factors, words)).astype("f")
    counts = random.poisson(2000 * rate[0, 0] * np.exp(loading.sum(0)))
    return form.of_text(counts, 2000, {}), loading


def scored(cells, loading):
    domains, usual = np.zeros((2, 0, loading.shape[1])), np.eye(len(loading))
    return score_text(cells, loading, domains, Constants(), usual, False, [slice(None)])


def densities(cells, shifts):
    """Points in the factors by hypotheses by words, from SciPy."""
    shape, mean = cells.shape.astype(float), cells.expected * np.exp(shifts)[:, None]
    return stats.nbinom.logpmf(cells.counts, shape, shape / (shape + mean))


def test_without_factors_the_score_is_scipys():
    cells, loading = text(factors=0)
    expected, score = densities(cells, np.zeros((1, 300)))[0], scored(cells, loading)
    np.testing.assert_allclose(score.total, expected.sum(1), atol=2e-3)
    np.testing.assert_allclose(score.words(1)[0], expected[1], atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_factors_are_integrated_out_as_a_fine_grid_does(seed):
    cells, loading = text(factors=2, seed=seed)
    axis, step = np.linspace(-1.5, 3.5, 36, retstep=True)
    z = np.stack(np.meshgrid(axis, axis), -1).reshape(-1, 2)
    joint = densities(cells, z @ loading).sum(2) + stats.norm.logpdf(z).sum(1, keepdims=True)
    expected = logsumexp(joint, 0) + 2 * np.log(step)
    np.testing.assert_allclose(scored(cells, loading).total, expected, atol=0.15)


def test_uncertain_rates_are_integrated_word_by_word(simulated):
    counts = simulated(words=30)[0]
    fit = fit_model(counts, load_model("poisson"), draws=3000)
    seen = next(fit.scorer.texts(counts.disputed()))
    rate = fit.inspect(fit.scorer.vocabulary.names).posterior["rate"].values[0]
    expected = np.log(stats.poisson.pmf(seen.counts, rate).mean(0))
    np.testing.assert_allclose(fit.scorer.score(seen).words(0)[0], expected[0], atol=0.06)


@pytest.mark.parametrize("dimensions", [2, 4, 5])
def test_cubature_has_a_normals_moments(dimensions):
    points, weights = cubature(dimensions)
    x, y = points[:, 0], points[:, -1]
    moments = [weights @ term for term in (x**0, x, x * y, x**2, x**4, x**2 * y**2, x**3 * y**2)]
    np.testing.assert_allclose(moments, [1, 0, 0, 1, 3, 1, 0], atol=1e-12)
    assert (weights > 0).all()
