from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesattrib.attribution.attribute import attribute
from bayesattrib.attribution.standing import ceilings, ratios, under_other_priors
from bayesattrib.checks.delta_agreement import check_delta
from bayesattrib.checks.fit import (
    check_convergence,
    check_disputed_fit,
    check_known_fit,
    check_mixed,
    outside_share,
)
from bayesattrib.checks.fragility import (
    check_dispersion,
    check_halves,
    check_one_word,
    check_word_list,
)
from bayesattrib.checks.refits import check_one_work, check_other_model, check_priors, with_spread
from bayesattrib.checks.reversals import leads
from bayesattrib.checks.run import run_checks
from bayesattrib.checks.topic import check_topic
from bayesattrib.fitting.fit import fit_scorer
from bayesattrib.report.files import write_results

SOUND = ["text 009", "text 010", "text 011"]
VARIED = [check_word_list, check_dispersion, check_halves, check_priors, check_other_model]


def test_scoring_on_every_feature_gives_the_fitted_odds(federalist, examine):
    context = examine(federalist)
    odds = leads(context, context.rescored_on(context.scorer.by_frequency))
    densities = federalist.table.pivot(index="text", columns="candidate", values="raw_ln_density")
    expected = densities.Madison - densities[["Hamilton", "Jay"]].max(axis=1)
    assert np.allclose(odds, expected[odds.index], atol=0.05)


@pytest.mark.parametrize("check", [*VARIED, check_delta])
def test_only_a_lead_that_does_not_hold_is_flagged(check, result, examine):
    streams = result.streams.copy()
    streams.loc["text 009", "candidate"] = "C"  # A wrote it
    found = check(examine(replace(result, streams=streams)))
    assert set(found.flagged) & set(SOUND) == {"text 009"}


def test_topic(federalist, examine):
    assert check_topic(examine(federalist)).facts["language"] == "english"
    wrong = replace(federalist, streams=federalist.streams.assign(candidate="Jay"))
    assert len(check_topic(examine(wrong)).flagged) == 15


def test_a_result_that_turns_on_one_word(result, examine):
    evidence = pd.DataFrame(
        [
            *[("text 009", w, s, x) for w, s, x in [("upon", "words", 3), ("* upon", "pairs", 3)]],
            ("text 009", "by", "words", 4),
            *[(text, "by", "words", 4) for text in result.summary.index[1:]],
        ],
        columns=["text", "word", "stream", "raw_ln_odds"],
    )
    narrow = replace(result, evidence=evidence, streams=result.streams.assign(raw_ln_odds=5.0))
    found = check_one_word(examine(narrow))
    assert found.flagged == ("text 009",)
    assert list(found.table.iloc[0][["strongest_word", "without_it"]]) == ["upon", -1]


def test_a_result_that_turns_on_one_misfiled_work(invented, examine):
    texts = invented(authors=3, works=2, words=1200)
    # C's only known work is filed under A, and the disputed text is C's.
    texts = texts.loc[[0, 2, 4, 7, 8]].assign(author=["A", "B", "A", "", ""])
    stranger = attribute(texts.iloc[:3], {"by B": texts.text[7], "by C": texts.text[8]})
    found = check_one_work(examine(stranger)).table.set_index("text")
    assert found.weightiest_work["by C"] == "A: text 004"
    assert found.without_it["by C"] < found.as_fitted["by C"] / 2
    assert found.without_it["by B"] > 0


def test_the_varied_priors_do_change_the_shrinkage(result):
    fit, known = result.calibrated.fit, result.counts.known()
    rates = [fit_scorer(known, with_spread(fit, by)).form.rate[0, :-1] for by in (0.5, 2)]
    narrow, wide = (np.log(rate).std(0).mean() for rate in rates)
    assert wide > 1.1 * narrow


def test_a_tenth_of_counts_lie_outside_when_the_model_is_true():
    random = np.random.default_rng(0)
    mean, shape = random.uniform(0.1, 30, 20_000), np.full(20_000, 5.0)
    counts = random.negative_binomial(shape, shape / (shape + mean))
    assert outside_share(counts, mean, shape) == pytest.approx(0.1, abs=0.006)
    assert outside_share(counts, mean, 1e5 * shape) > 0.25


def test_predictive_checks(result, examine):
    assert check_disputed_fit(examine(result)).flagged == ("text 012",)
    assert check_known_fit(examine(result)).status == "clear"
    misfiled = examine(result, author=[*"BBBCCCAAA", "", "", "", ""])
    assert check_known_fit(misfiled).status == "warning"


def test_a_fit_that_did_not_converge(result, examine):
    for converged, status in ((True, "clear"), (False, "warning")):
        fit = replace(result.calibrated.fit, diagnostics={"converged": converged})
        changed = replace(result, calibrated=replace(result.calibrated, fit=fit))
        assert check_convergence(examine(changed)).status == status


def test_a_spliced_text_looks_mixed(result, invented, examine):
    long = invented(authors=3, works=3, words=7000).text
    spliced = " ".join(long[9].split()[:3500] + long[10].split()[3500:])
    new = attribute(result.calibrated, {"spliced": spliced, "whole": long[11]})
    assert check_mixed(examine(new)).flagged == ("spliced",)
    assert check_mixed(examine(result)).reason == "no_long_texts"


def test_the_budget_is_shared_and_says_what_it_left_out(result, examine):
    context = examine(result, seconds=0.5)
    assert check_priors(context).reason == "over_budget"
    assert check_halves(context).status != "not assessed"
    assert 0 < context.budget.seconds < 0.5


def test_other_disputed_texts_change_no_finding(result, texts):
    one, both = (
        run_checks(attribute(result.calibrated, {f"t{n}": texts.text[n] for n in numbers}))
        for numbers in ([9], [12, 9])
    )
    by_text = [name for name, found in one.items() if "text" in found.table]
    assert len(by_text) > 5
    for name in by_text:
        own = both[name].table.query("text == 't9'").reset_index(drop=True)
        pd.testing.assert_frame_equal(one[name].table, own, obj=name)


def test_other_priors_agree_with_a_run_under_them(result, texts):
    new = {"new": texts.text[9]}
    priors = under_other_priors(attribute(result.calibrated, new)).loc["new"]
    runs = {
        "prior_of_this_run": {},
        "candidates_only": {"closed_set": True},
        "someone_else_at_half": {"prior": {"someone else": 3}},
        "sceptic": {"prior": {"A": 1, "B": 33, "C": 33, "someone else": 33}},
    }
    for name, options in runs.items():
        table = attribute(result.calibrated, new, **options).table.set_index("candidate")
        assert priors[name] == pytest.approx(table.probability["A"])


def test_clear_texts_come_near_the_ceilings_but_stay_below(federalist):
    largest, limits = ratios(federalist).max(), ceilings(federalist.calibrated)
    assert 0.7 < largest.ratio_over_rival / limits["between_candidates"] <= 1
    assert 0.7 < largest.ratio_over_someone_else / limits["over_someone_else"] <= 1


def test_a_report_is_written_when_no_text_has_odds(result, tmp_path):
    report = write_results(attribute(result.calibrated, {"noise": "zzq qqz xxy " * 400}), tmp_path)
    assert "gets no odds" in repr(report)
    assert report.findings["one_word"].reason == report.findings["topic"].reason == "no_odds"
    assert report.findings["convergence"].status == "clear"
