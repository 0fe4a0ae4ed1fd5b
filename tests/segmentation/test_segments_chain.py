from itertools import product

import numpy as np
import pytest

from bayesattrib.segmentation.chain import Chain, regimes

PASSAGES, HANDS = 5, 3


@pytest.fixture(scope="module")
def enumerated():
    """A chain, and the posterior of every one of its paths, by brute force."""
    random = np.random.default_rng(0)
    likelihoods = np.exp(random.normal(size=(PASSAGES, HANDS)))
    casts, weights = np.array([[0.2, 0.3, 0.5], [0.5, 0.5, 0]]), np.array([0.7, 0.3])
    switch = random.uniform(0, 0.8, (PASSAGES, 2))
    paths = np.array(list(product(range(HANDS), repeat=PASSAGES)))
    prior = 0
    for cast, chance, weight in zip(casts, switch[1:].T, weights, strict=True):
        steps = (1 - chance) * (np.diff(paths) == 0) + chance * cast[paths[:, 1:]]
        prior += weight * cast[paths[:, 0]] * steps.prod(1)
    posterior = prior * likelihoods[range(PASSAGES), paths].prod(1)
    return Chain.forward(likelihoods, casts, switch, weights), paths, posterior / posterior.sum()


def test_probabilities_equal_the_sum_over_all_paths(enumerated):
    chain, paths, posterior = enumerated
    assert chain.probabilities() == pytest.approx(np.tensordot(posterior, np.eye(HANDS)[paths], 1))


def test_drawn_paths_follow_the_posterior(enumerated):
    chain, _, posterior = enumerated
    drawn = chain.paths(100_000, np.random.default_rng(0))
    seen = np.bincount(np.ravel_multi_index(drawn.T, [HANDS] * PASSAGES), minlength=len(posterior))
    assert seen / len(drawn) == pytest.approx(posterior, abs=0.004)


def test_the_prior_is_whole_and_leans_to_one_hand():
    assert regimes(4, np.arange(4), 10_000)[2].sum() == pytest.approx(1)
    chain = Chain.over(np.ones((40, 4)), np.full(39, 1 / 39), 12_000)
    assert 0.03 < np.diff(chain.paths(4000, np.random.default_rng(0))).any(1).mean() < 0.1
