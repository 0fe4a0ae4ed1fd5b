import arviz as az
import matplotlib
import numpy as np
import pytest

from bayesattrib import InputError, cross_validate, fit_model

matplotlib.use("agg")


@pytest.fixture(scope="module")
def counts(simulated):
    return simulated(factors=1, words=30)[0]


@pytest.fixture(scope="module")
def fit(counts):
    return fit_model(counts)


def test_summary_shows_no_r_hat_for_draws_from_no_chain(fit):
    summary = az.summary(fit.posterior, var_names="rate", coords={"word": ["waa"]})
    assert list(summary.index) == [f"rate[{author}, waa]" for author in "ABCD"]
    assert summary["r_hat"].isna().all()


@pytest.mark.filterwarnings("ignore:Estimated shape parameter")
def test_loo_leaves_out_documents_and_prefers_the_true_model(fit, counts):
    assert az.loo(fit.posterior, pointwise=True).elpd_i.sizes == {"document": 32}
    models = {"poisson": fit_model(counts, "poisson").posterior, "hierarchical": fit.posterior}
    assert az.compare(models).index[0] == "hierarchical"


def test_predictive_draws_resemble_the_counts_and_plot(fit, tmp_path):
    tree = fit.simulate()
    ratio = tree.posterior_predictive["counts"].mean() / tree.observed_data["counts"].mean()
    assert float(ratio) == pytest.approx(1, abs=0.05)
    assert "prior_predictive" not in fit.posterior
    word = tree.sel(word="waa")
    plots = [
        az.plot_forest(word, var_names="rate"),
        az.plot_trace(word, var_names="rate"),
        az.plot_ppc_rootogram(word),
        az.plot_ppc_tstat(word, group="prior_predictive"),
    ]
    for number, plot in enumerate(plots):
        plot.savefig(tmp_path / f"{number}.png")
    assert len(list(tmp_path.iterdir())) == 4


def test_draws_are_kept_for_the_features_asked_for(simulated):
    counts = simulated(words=260)[0]
    rare = counts.table().columns[-30]
    kept = fit_model(counts, draws=5, inspect=[rare]).posterior.posterior["word"].values
    assert rare in kept
    assert len(kept) == 200
    with pytest.raises(InputError, match="'nonesuch'"):
        fit_model(counts, inspect=["nonesuch"])


def test_any_feature_can_be_inspected_and_keeps_its_posterior(simulated):
    counts = simulated(words=260)[0]
    fit = fit_model(counts, draws=600)
    kept = fit.posterior.posterior["word"].values
    other = next(word for word in fit.scorer.vocabulary.names if word not in kept)
    tree = fit.inspect([other.upper(), kept[0]])
    assert list(tree.posterior["word"].values) == [other, kept[0]]
    direct = fit_model(counts, draws=600, inspect=[other], seed=1).posterior
    for own in ("mean", "std"):
        one, two = (
            getattr(t.posterior["log_rate"].sel(word=other), own)("draw") for t in (tree, direct)
        )
        np.testing.assert_allclose(one, two, atol=0.04)


def test_the_odds_are_draws_that_give_our_intervals(federalist):
    text, tree = "texts/federalist_55.txt", federalist.posterior
    summary = az.summary(tree, group="odds", var_names="ln_odds", coords={"candidate": ["Madison"]})
    assert len(summary) == 15
    az.plot_forest(tree, group="odds", var_names="ln_odds", coords={"candidate": ["Madison"]})
    row = federalist.table.set_index(["text", "candidate"]).loc[text, "Madison"]
    draws = tree["odds"].sel(text=text, candidate="Madison")
    for name in ("probability", "raw_ln_odds"):
        ends = draws[name].quantile([0.05, 0.95])
        np.testing.assert_allclose(ends, row[[f"{name}_low", f"{name}_high"]].astype(float), 1e-5)
    np.testing.assert_allclose(tree["odds"]["probability"].sum("candidate"), 1, 1e-5)


@pytest.mark.filterwarnings("error::pymc.exceptions.ImplicitFreezeWarning")
def test_a_disputed_text_has_predictive_checks(federalist):
    text = "texts/federalist_55.txt"
    tree = federalist.simulate(text, ["upon", "the"])
    drawn = tree.posterior_predictive["counts"].mean(["chain", "draw"])
    expected = federalist.word_evidence(text, "Madison", "Hamilton").set_index("word")
    for author, column in (("Madison", "expected"), ("Hamilton", "expected_by_rival")):
        found = drawn.sel(document=author)
        np.testing.assert_allclose(found, expected[column][["upon", "the"]], rtol=0.15, atol=0.15)
    assert tree.observed_data["counts"].sel(word="the")[0] == expected.observed["the"]
    az.plot_ppc_tstat(tree.sel(document=["Madison"], word="upon"))


def test_refits_compare_models_on_held_out_works(counts):
    held_out = {name: cross_validate(counts, name) for name in ("poisson", "hierarchical")}
    assert held_out["poisson"].elpd_i.sizes == {"work": 32}
    assert az.compare(held_out, method="BB-pseudo-BMA").weight["hierarchical"] > 0.9
