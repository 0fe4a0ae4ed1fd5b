import numpy as np
import pandas as pd
import pytest

from bayesattrib.validation.metrics import auc
from bayesattrib.verification.pan_scores import AnswerScale, c_at_1
from bayesattrib.verification.ratios import score_line, score_ratios
from bayesattrib.verification.verdicts import error_rates, verdicts_from


def cases(true, false, gap, seed=0):
    same = np.arange(true + false) < true
    score = np.random.default_rng(seed).normal(gap * same)
    return pd.DataFrame(
        {"score": score, "same": same, "author": range(len(same)), "work": range(len(same))}
    )


def test_unequal_classes_give_the_true_ratio():
    # For unit normals at 0 and 2, the natural-log ratio is 2 * (score - 1).
    ratios = score_ratios(score_line(cases(1000, 24000, 2)), np.array([0, 1, 2]))
    assert np.log(ratios) == pytest.approx([-2, 0, 2], abs=0.15)


def test_noise_gives_a_ratio_of_one():
    slopes = [score_line(cases(20, 480, 0, seed)).slope[0] for seed in range(50)]
    assert np.count_nonzero(slopes) <= 2


@pytest.mark.parametrize("known", [cases(50, 50, -3), cases(50, 50, 0).assign(score=0.1)])
def test_backward_and_constant_scores_give_one(known):
    assert score_ratios(score_line(known), np.array([-9, 9])).tolist() == [1, 1]


def test_perfect_separation_is_bounded_by_the_number_of_works():
    repeated = pd.concat([cases(9, 19, 100)] * 10, ignore_index=True)
    assert score_ratios(score_line(repeated), np.array([-1e6, 1e6])) == pytest.approx([1 / 20, 40])


def test_cllr_of_tenfold_ratios():
    known = cases(3, 30, 0).eval("score = 2 * same - 1")
    rates = error_rates(known.assign(likelihood_ratio=10.0**known.score), 5)
    assert rates["least_cllr_bits"] == pytest.approx(0, abs=1e-9)
    assert rates["cllr_bits"] == pytest.approx(0.1375, abs=1e-4)
    assert rates["false_yes"] == rates["false_no"] == rates["undecided"] == 0


def test_pans_measures_by_hand():
    answers, same = np.array([0.9, 0.5, 0.5, 0.6]), np.array([True, True, False, False])
    assert auc(answers, same) == 2.5 / 4
    assert c_at_1(answers, same) == (1 + 2 * 1 / 4) / 4


def test_the_band_covers_only_the_muddled_middle():
    scores = np.array([-4, -3, -2, -1, 0.1, -0.1, 1, 2, 3, 4])
    answers = AnswerScale.fit(scores, np.arange(10) >= 5, 0).answers(scores)
    assert np.sign(answers - 0.5).tolist() == [-1] * 4 + [0, 0] + [1] * 4


def test_verdicts():
    answers = ["yes", "undecided", "no", "no", "yes", "yes", "no", "undecided"]
    table = pd.DataFrame({"text": list("zzyyxxww"), "candidate": list("AB" * 4), "answer": answers})
    assert verdicts_from(table).tolist() == ["A", "neither", "undecided", "undecided"]
