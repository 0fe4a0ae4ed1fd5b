import json

import numpy as np
import pandas as pd
import pytest

import bayesattrib
from bayesattrib import InputError, evaluate
from bayesattrib.calibration.trials import Trials
from bayesattrib.cli.main import main
from bayesattrib.prediction.scores import Scores
from bayesattrib.validation.evaluate_calibration import cross_fitted
from bayesattrib.validation.evaluate_methods import Contender
from bayesattrib.validation.methods import METHODS

DELTA = "cosine-delta"


def test_every_comparison_method_tells_invented_authors_apart(invented):
    result = evaluate(invented(authors=3, works=6), list(METHODS), folds=2, lengths=())
    assert list(result.summary.index) == list(METHODS)
    assert (result.summary.accuracy > 0.6).all()


def test_the_defaults_add_the_1964_model_for_two_candidates(invented):
    result = evaluate(invented(authors=2, works=4), folds=2, lengths=[200])
    assert result.summary.wrong["hierarchical"] == 0
    assert result.summary.cllr_bits["hierarchical"] < 0.3
    assert "mosteller-wallace" not in result.summary.index  # few of its words occur
    texts = invented(authors=2, works=4)
    texts["text"] += " " + " ".join(bayesattrib.load_model("mosteller-wallace").features.words)
    assert "mosteller-wallace" in evaluate(texts, folds=2, lengths=()).summary.index


def test_long_works_are_not_said_to_lack_triples(invented):
    counts = bayesattrib.as_counts(invented(authors=2, works=2, words=2000), streams=["words"])[1]
    notices = evaluate(counts, "hierarchical", lengths=()).notices
    assert "These counts hold no pairs or punctuation, so the methods do without." in notices


def test_each_work_is_held_out_whole_and_alone(invented):
    texts = invented(authors=2, works=6)
    texts["work"] = [f"work {number // 2}" for number in range(len(texts))]
    seen = []

    def spy(known, counts, passages):
        seen.append((set(known.documents.work), set(counts.documents.work[passages.text])))
        assert (known.documents.author != "").all()
        return METHODS[DELTA](known, counts, passages)

    result = evaluate(texts, Contender("spy", spy))
    assert [(len(rest), len(held), rest & held) for rest, held in seen] == [(5, 1, set())] * 6
    assert result.protocol.startswith("Leave-one-work-out")
    assert "3 folds" in evaluate(texts, DELTA, folds=3).protocol


def test_authors_who_write_alike_give_no_information(invented):
    result = evaluate(invented(works=12, difference=0), DELTA, folds=4, lengths=[200])
    assert result.by_length.cllr_bits.between(0.9, 1.15).all()
    assert result.by_length.log_loss_nats.to_numpy() == pytest.approx(np.log(4), abs=0.15)


def test_authors_weigh_equally_and_a_single_work_is_named(invented):
    texts = invented(authors=3, works=8).drop([*range(10, 16), *range(17, 24)])

    def always_a(known, counts, passages):
        return pd.DataFrame({"A": 1.0, "B": 0.0, "C": 0.0}, passages.index)

    result = evaluate(texts, Contender("A", always_a), lengths=())
    assert result.summary.accuracy["A"] == pytest.approx(0.5)
    assert result.confusion_table("A").to_numpy().tolist() == [[8, 0, 0], [2, 0, 0]]
    assert any("cannot be held out: C" in notice for notice in result.notices)


def scored(unit=1.0):
    """Trials whose true log odds are known: they grow with length, and the scores do not."""
    random = np.random.default_rng(0)
    words, truth = random.choice([200, 2000], 2000), random.integers(2, size=2000)
    scores = np.eye(2)[truth] + random.normal(size=(2000, 2)) * np.sqrt(500 / words)[:, None]
    passages = pd.DataFrame({"author": np.array(["A", "B"])[truth], "words": words})
    return Trials(
        passages.assign(work=range(2000), text=""),
        Scores(pd.DataFrame(scores * unit, columns=["A", "B"])),
    )


@pytest.mark.parametrize("unit", [1e-3, 1e3])
def test_scores_in_any_unit_are_brought_to_the_true_probabilities(unit):
    plain = scored()
    true = 1 / (
        1 + np.exp((plain.scores.total.B - plain.scores.total.A) * plain.passages.words / 500)
    )
    assert np.abs(cross_fitted(scored(unit), None, None)[0][:, 0] - true).mean() < 0.015


def test_no_trial_is_calibrated_on_its_own_answer():
    trials = scored()
    before = cross_fitted(trials, None, None)[0]
    trials.passages.loc[0, "author"] = {"A": "B", "B": "A"}[trials.passages.author[0]]
    after = cross_fitted(trials, None, None)[0]
    assert (before[0] == after[0]).all()
    assert (before[1] != after[1]).all()


@pytest.mark.parametrize(
    ("corpus", "options", "cause"),
    [
        ({"works": 1}, {}, "two separate known works"),
        ({"authors": 1}, {}, "two candidates"),
        ({}, {"folds": 1}, "at least 2 folds"),
        ({}, {"lengths": [250]}, "multiple of 100"),
        ({}, {"methods": "svm"}, "cosine-delta"),
        ({}, {"methods": [DELTA, DELTA]}, "two of the methods"),
        ({}, {"methods": "mosteller-wallace"}, "takes 2 candidates"),
    ],
)
def test_bad_input_is_refused_with_its_cause(invented, corpus, options, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(invented(**corpus), **options)


def test_the_command_writes_tables_plots_and_settings(invented, tmp_path, capsys):
    table, out = tmp_path / "counts.csv", tmp_path / "out"
    texts = invented().replace({"author": {"A": r"$\nonsense$"}})
    bayesattrib.write_counts(bayesattrib.as_counts(texts)[1], table)
    options = ["--methods", DELTA, "--folds", "2", "--lengths", "200,9000", "--out", str(out)]
    assert main(["evaluate", str(table), *options]) == 0
    assert "20 works were held out in 2 folds" in capsys.readouterr().out
    assert list(pd.read_csv(out / "evaluation.csv").length) == [0, 200]
    assert len(list(out.glob("*.png"))) == 4
    assert json.loads((out / "evaluate_settings.json").read_text())["leave_one_work_out"] is False


@pytest.mark.parametrize(("difference", "least", "most"), [(0.6, 0.95, 1), (0, 0.25, 0.75)])
def test_it_measures_how_well_someone_else_is_detected(invented, difference, least, most):
    texts = invented(authors=4, works=6, difference=difference)
    summary = evaluate(texts, ["hierarchical", DELTA], folds=2, lengths=()).summary
    assert (summary.stranger_trials == 24).all()
    assert least <= summary.someone_else_auc["hierarchical"] <= most


def test_no_method_is_refitted_with_nothing_to_try(invented):
    def method(known, counts, passages):
        assert len(passages)
        return METHODS[DELTA](known, counts, passages)

    one_work_by_c = invented(authors=3, works=3).drop([7, 8])
    result = evaluate(one_work_by_c, Contender("method", method), folds=2, lengths=())
    assert set(result.strangers.author) == {"A", "B"}
