import arviz as az
import matplotlib
import pytest

from bayesattrib import InputError, fit_model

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
