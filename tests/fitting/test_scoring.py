import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp

from bayesattrib.fitting.predictive import Predictive, summarise
from bayesattrib.fitting.quadrature import cubature
from bayesattrib.fitting.scoring import score_text


def predictive(factors, words=300, seed=0):
    random = np.random.default_rng(seed)
    rate = np.exp(random.uniform(-9, -4, words) + 0.3 * random.normal(size=(3, words)))
    arrays = (
        rate,
        random.uniform(0, 0.1, rate.shape),
        random.uniform(0, 0.2, rate.shape),
        0.5 / rate.mean(0),
        0.2 * random.normal(size=(factors, words)),
    )
    made = Predictive(*(array.astype(np.float32) for array in arrays))
    return made, random.poisson(2000 * rate[0] * np.exp(made.loading.sum(0)))


def densities(made, counts, z):
    """Points in the factors by hypotheses by words, from SciPy."""
    shape = made.shape(2000).astype(float)
    mean = 2000 * made.rate * np.exp(z @ made.loading)[:, None]
    return stats.nbinom.logpmf(counts, shape, shape / (shape + mean))


def test_without_factors_the_score_is_scipys():
    made, counts = predictive(factors=0)
    expected = densities(made, counts, np.zeros((1, 0)))[0]
    score = score_text(made, counts, 2000)
    np.testing.assert_allclose(score.total, expected.sum(1), atol=2e-3)
    np.testing.assert_allclose(score.words(1)[0], expected[1], atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_factors_are_integrated_out_as_a_fine_grid_does(seed):
    made, counts = predictive(factors=2, seed=seed)
    axis, step = np.linspace(-1.5, 3.5, 36, retstep=True)
    z = np.stack(np.meshgrid(axis, axis), -1).reshape(-1, 2)
    joint = densities(made, counts, z).sum(2) + stats.norm.logpdf(z).sum(1, keepdims=True)
    expected = logsumexp(joint, 0) + 2 * np.log(step)
    np.testing.assert_allclose(score_text(made, counts, 2000).total, expected, atol=0.15)


def test_uncertain_rates_are_integrated_word_by_word():
    random = np.random.default_rng(0)
    draws = {
        "rate": random.lognormal(np.log([[0.2, 2.0, 20.0]]), [[0.5, 0.3, 0.1]], (40_000, 1, 3)),
        "newcomer_rate": np.ones((1, 3)),
    }
    made = summarise(
        lambda name, of: of(draws[name]).mean(0) if name in draws else None,
        np.ones(3),
        np.zeros((3, 0)),
    )
    counts = np.array([2, 1, 50])
    expected = np.log(stats.poisson.pmf(counts, 2 * draws["rate"]).mean(0))[0]
    np.testing.assert_allclose(score_text(made, counts, 2000).words(0)[0], expected, atol=0.07)


@pytest.mark.parametrize("dimensions", [2, 4])
def test_cubature_has_a_normals_moments(dimensions):
    points, weights = cubature(dimensions)
    x, y = points[:, 0], points[:, -1]
    moments = [weights @ term for term in (x**0, x, x * y, x**2, x**4, x**2 * y**2, x**3 * y**2)]
    np.testing.assert_allclose(moments, [1, 0, 0, 1, 3, 1, 0], atol=1e-12)
