import numpy as np
import pytest
from scipy import stats

from bayesattrib.validation import metrics

SAME = np.array([True, False, False, False])


@pytest.mark.parametrize(("ratio", "bits"), [(10, 0.1375), (1, 1), (0.1, 3.4594)])
def test_cllr_matches_published_values_however_unequal_the_classes(ratio, bits):
    ratios = np.where(SAME, ratio, 1 / ratio)
    assert metrics.cllr(ratios, SAME, np.ones(4)) == pytest.approx(bits, abs=1e-4)


def test_even_probabilities_are_ratios_of_one():
    ratios = metrics.one_against_rest(np.array([[0.25] * 4, [0.7, 0.1, 0.1, 0.1]]))
    assert ratios[0] == pytest.approx(1)
    assert ratios[1, 0] == pytest.approx(7)


def test_calibration_error_tells_an_honest_forecaster_from_a_boastful_one():
    random = np.random.default_rng(0)
    confidence, ones = random.uniform(0.2, 1, 20_000), np.ones(20_000)
    for boast in (0, 0.15):
        right = random.random(20_000) < confidence - boast
        bands = metrics.reliability(confidence, right, ones)
        assert metrics.calibration_error(bands) == pytest.approx(boast, abs=0.01)


def test_tippett_curves_count_the_ratios_at_least_as_large():
    curves = metrics.tippett(np.array([100, 10, 0.1, 0.01]), SAME, np.array([1, 2, 1, 1]))
    assert (curves.true_author == 1).all()
    assert list(curves.other_authors[[0, 10, 50, 100]]) == [1, 0.75, 0.5, 0]


def test_the_interval_is_jeffreys():
    assert metrics.share_interval(0.8, 10) == pytest.approx(stats.beta(8.5, 2.5).interval(0.9))
    assert metrics.share_interval(1.0, 10)[1] == 1
