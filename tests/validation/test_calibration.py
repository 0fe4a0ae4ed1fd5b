import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.validation.calibration import Calibration
from bayesattrib.validation.outsiders import Outsiders
from bayesattrib.validation.scale import Scale
from bayesattrib.validation.trials import Trials
from bayesattrib.validation.weights import trial_weights

LENGTH = np.array([2000])


def trials_of(scores, truth, words=2000, newcomer=0.0):
    passages = pd.DataFrame({"author": [f"a{t}" for t in truth], "words": words})
    passages = passages.assign(work=passages.index, text=passages.index)
    table = pd.DataFrame(scores).add_prefix("a").assign(**{SOMEONE_ELSE: newcomer})
    return Trials(passages, table)


def test_a_known_overconfidence_is_recovered_at_each_length():
    random = np.random.default_rng(0)
    words = np.repeat([500, 8000], 2000)
    honest = 2 * random.normal(size=(len(words), 5))
    truth = (honest + random.gumbel(size=honest.shape)).argmax(1)
    raw = honest / np.where(words == 500, 0.4, 0.05)[:, None]
    scale = Scale.fit(trials_of(raw, truth, words), typical=0.2)
    np.testing.assert_allclose(scale.factor(np.array([500, 8000])), [0.4, 0.05], rtol=0.1)
    assert np.abs(scale.probabilities(raw, words) - softmax(honest, 1)).mean() < 0.01


def test_scores_that_are_noise_give_even_odds_however_unequal_the_authors():
    random = np.random.default_rng(0)
    scores = 30 * random.normal(size=(1000, 2)) + [20, 0]
    scale = Scale.fit(trials_of(scores, np.arange(1000) % 25 // 24), typical=0.2)
    assert scale.probabilities(scores, np.full(1000, 2000))[:, 0].mean() == pytest.approx(
        0.5, abs=0.06
    )


@pytest.mark.parametrize("number", [4, 70, 1000])
def test_perfect_separation_claims_no_more_than_the_trials_support(number):
    truth = np.arange(number) % 2
    scale = Scale.fit(trials_of(50 * np.eye(2)[truth], truth), typical=0.2)
    wrong = scale.probabilities(np.array([[1e6, 0.0]]), LENGTH)[0, 1]
    assert wrong == pytest.approx(1 / (4 * number + 4))


def test_authors_weigh_equally_and_the_scarcest_limit_the_evidence():
    passages = pd.DataFrame({"author": ["H"] * 51 + ["J"] * 5, "work": range(56)})
    weights = trial_weights(passages)
    assert weights[:51].sum() == pytest.approx(weights[51:].sum())
    assert weights.sum() == pytest.approx(4 / (1 / 51 + 1 / 5))
    assert trial_weights(passages.assign(work=0, author="H")).sum() == pytest.approx(4)


def outsider_trials(separation, outsiders, number=2000):
    """Leads of unit variance: insiders' around `separation`, outsiders' around 0."""
    random = np.random.default_rng(0)
    truth = np.where(np.arange(number) % 2, 0, 1 + np.arange(number) // 2 % outsiders)
    leads = random.normal(size=number) + separation * (truth == 0)
    return trials_of(leads[:, None] * np.sqrt(2000), truth)


def ln_ratio(outsiders, leads):
    scores = np.array(leads)[:, None] * np.sqrt(2000)
    return outsiders.log_ratio(scores, np.zeros(len(leads)), np.full(len(leads), 2000))


def test_the_outsider_ratio_is_that_of_the_two_normal_curves():
    outsiders = Outsiders.fit(outsider_trials(2.0, outsiders=200), 9000, gain=1)
    np.testing.assert_allclose(ln_ratio(outsiders, [0, 1, 2]), [-2, 0, 2], atol=0.3)


def test_leads_that_are_noise_give_a_ratio_of_one():
    outsiders = Outsiders.fit(outsider_trials(0.0, outsiders=200), 9000, gain=1)
    np.testing.assert_allclose(ln_ratio(outsiders, [-2, 2]), 0, atol=0.25)


def test_few_outsiders_bound_the_evidence_against_someone_else():
    outsiders = Outsiders.fit(outsider_trials(9.0, outsiders=2), 9000, gain=1)
    assert np.exp(ln_ratio(outsiders, [1000])[0]) == pytest.approx(6)


def test_with_no_trials_the_odds_are_wide():
    calibration = Calibration.fit(Trials.joined([]), 100, 1, True, {"a", "b"})
    found = calibration.likelihoods(np.array([[500.0, 0, 0]]), LENGTH, np.ones(2, bool))[0]
    np.testing.assert_allclose(found, [1.5, 0.5, 1])
    assert calibration.track_record(2000, 0.75) == (0, 0)
