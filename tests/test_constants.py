"""No constant is idle: without it, the odds of a case that calls for it are different."""

import runpy
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import bayesattrib
from bayesattrib.attribution.attribute import FEDERALIST
from bayesattrib.calibration.calibration import Calibration
from bayesattrib.calibration.plan import plan_validation
from bayesattrib.calibration.trials import Trials
from bayesattrib.constants import Constants
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.fitting.fit import fit_scorer
from bayesattrib.prediction.scores import Scores

ABLATION = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks/ablation.py"))
REMOVED, AUTHORS = ABLATION["REMOVED"], list("ABCDE")


def without(name):
    return {name: REMOVED[name]} if name else {}


def test_the_ablation_covers_every_constant():
    assert set(REMOVED) == {constant.name for constant in fields(Constants)}


@cache
def calibrated_odds(removed=""):
    random, number = np.random.default_rng(0), 400
    truth, words = np.arange(number) % 5, random.choice([100, 500, 2000, 8000], number)
    raw = (8 * random.normal(size=(number, 5)) + 16 * np.eye(5)[truth]) * (
        words[:, None] / 500
    ) ** 0.5
    raw[:12] = 9 * np.roll(raw[:12], 1, 1)  # some errors at any confidence

    def table(values):
        return pd.DataFrame(values, columns=AUTHORS).assign(**{SOMEONE_ELSE: 0.0})

    total = table(raw)
    total.loc[300:, "E"] = np.nan
    streams = {name: table(random.normal(size=raw.shape)) for name in ("pairs", "typography")}
    streams["typography"] += 0.5 * total
    distances = pd.DataFrame(random.lognormal(0, 0.7, raw.shape), columns=AUTHORS)
    domains = np.where(np.arange(number) % 7 == 0, "A", "")
    information = pd.DataFrame(np.outer(words / 50, np.ones(5)), columns=AUTHORS)
    scores = Scores(total, streams, distances, domains, information)
    passages = pd.DataFrame({"author": np.array(AUTHORS)[truth], "words": words})
    passages = passages.assign(work=passages.index % 15, text=passages.index)
    trials, constants = Trials(passages, scores), Constants(**without(removed))
    calibration = Calibration.fit(trials, 3000, constants, True, AUTHORS)
    far = np.arange(number) % 11 == 0  # from everyone, and better fitted by a newcomer
    total = total.assign(**{SOMEONE_ELSE: 100.0 * far})
    scores = replace(scores, total=total, distances=distances * (1 + 20 * far)[:, None])
    return np.log(calibration.against_stranger(calibration.evidence(scores, words))[:300])


@pytest.mark.parametrize("name", ABLATION["OF_CALIBRATION"])
def test_a_constant_of_the_calibration_moves_the_odds(name):
    assert np.abs(calibrated_odds(name) - calibrated_odds()).max() > 0.01


@cache
def essays():
    """Hamilton and Madison under two names each, which makes two kinds of author."""
    counts = bayesattrib.as_counts(FEDERALIST)[1]
    author = counts.documents.author
    halves = author + (author.groupby(author).cumcount() % 2).astype("string")
    counts.documents["author"] = halves.where(author.notna() & (author != ""), author)
    return counts


@cache
def scores(removed="", population="english", domain_level=1.0):
    model = bayesattrib.load_model().with_features(word_count=800, pairs=0)
    model = model.with_priors(domain_level=domain_level).with_constants(**without(removed))
    scorer = fit_scorer(essays(), replace(model, population=population))
    total = scorer.levelled.scores(essays()).total.to_numpy()
    return total - total[:, -1:]


@pytest.mark.parametrize("name", [name for name in REMOVED if name.startswith("profile")])
def test_a_constant_of_the_profiles_moves_their_scores(name, invented):
    counts = bayesattrib.as_counts(invented(), streams=["characters"])[1]
    model = bayesattrib.load_model().with_features(characters=500)
    models = [model.with_constants(**without(own)) for own in ("", name)]
    first, second = (fit_scorer(counts, own).scores(counts).streams["characters"] for own in models)
    assert (first - second).abs().max(axis=None) > 0.01


@pytest.mark.parametrize("name", [n for n in ABLATION["OF_MODEL"] if not n.startswith("profile")])
def test_a_constant_of_the_model_moves_the_scores(name):
    # The two bars on domains show only where the domains are small.
    case = {"least_domain_share": ("english", -1.0), "least_domain_size": ("none", -1.0)}.get(
        name, ()
    )
    assert np.abs(scores(name, *case) - scores("", *case)).max() > 0.01


def test_the_constants_of_the_plan_change_it(invented):
    """The test of one book's chapters, among those of the folds, needs `same_work_similarity`."""

    def planned(counts, removed=""):
        model = bayesattrib.load_model().with_constants(**without(removed))
        return plan_validation(counts.known(), counts.overlaps, replace(model, population="none"))

    assert planned(essays()).gain > 1
    single = bayesattrib.as_counts(invented(works=1))[1]
    sizes = [planned(single, name).model.features.word_count for name in ("", "subject_free_words")]
    assert sizes == [500, 5000]
