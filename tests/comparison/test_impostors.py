from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cityblock, cosine

from bayesattrib import as_counts
from bayesattrib.verifiers.cohort import Cohort
from bayesattrib.verifiers.impostors import (
    Profiles,
    distances_by_round,
    expected_credit,
    impostors_scores,
)
from bayesattrib.verifiers.settings import VerifierSettings
from bayesattrib.verifiers.similarity import similarity_scores

PLAIN = {
    "minmax": lambda a, b: 1 - np.minimum(a, b).sum() / np.maximum(a, b).sum(),
    "cosine": cosine,
    "manhattan": cityblock,
}


@pytest.mark.parametrize("metric", PLAIN)
def test_rounds_equal_plain_distances_on_each_subset(metric):
    random = np.random.default_rng(0)
    text, *profiles = random.poisson(1.0, (4, 40)).astype(float)
    masks = random.random((40, 5)) < 0.5
    expected = [[PLAIN[metric](row[mask], text[mask]) for mask in masks.T] for row in profiles]
    found = distances_by_round(np.array(profiles), masks.astype(float), metric)(text)
    np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize("drawn", [1, 3, 6, 30])
def test_credit_equals_the_mean_over_every_draw(drawn):
    draws = np.array(list(combinations(range(6), min(drawn, 6))))
    ranks = 1 + (draws < np.arange(7)[:, None, None]).sum(2)
    for ranked, expected in ((True, 1 / ranks), (False, ranks == 1)):
        found = expected_credit(np.arange(7), np.array(6), drawn, ranked)
        np.testing.assert_allclose(found, expected.mean(1), atol=1e-12)


def test_only_the_population_supplies_impostors():
    # B is nearest but is outside the population, so it is no rival to A; C is.
    vectors = np.array([[3.0] * 4, [1.0] * 4, [2.0] * 4, [9.0] * 4])
    profiles = Profiles(np.ones(4), vectors, pd.Index(["A", "B"]), np.array([1, 0, 1, 1], bool))
    scores = impostors_scores(profiles, np.ones((1, 4)), "minmax", 10, 30, True, 0)
    assert scores[0] == pytest.approx([1 / 2, 1])


def test_a_text_without_known_terms_favours_nobody():
    profiles = Profiles(np.ones(4), np.ones((4, 4)), pd.Index(list("ABCD")), np.ones(4, bool))
    scores = impostors_scores(profiles, np.zeros((1, 4)), "minmax", 1000, 30, False, 0)
    assert scores[0] == pytest.approx([0.25] * 4, abs=0.05)


def test_much_known_text_does_not_attract_other_authors_texts(invented):
    texts = invented(authors=5, works=12, words=1000, difference=0.2)
    first = ~texts.author.duplicated()
    texts["truth"] = texts.author
    texts.loc[~first & (texts.author != "A"), "author"] = ""  # A has twelve times the others' text
    counts = as_counts(texts[texts.truth != ""].drop(columns="truth"))[1]
    known, spans = counts.known(), counts.disputed().spans()
    scores = similarity_scores(known, known, counts, spans, VerifierSettings("impostors"))
    truth = texts.set_index("name").truth[spans.text].to_numpy()
    assert (scores.idxmax(axis=1) == truth).mean() > 0.7
    assert scores.A.mean() < 0.5


def test_usual_distances_are_the_profiles_own_part():
    of_profile, of_passage = np.array([0.0, 1, 5]), np.array([9.0, 2, 3, 4])
    distances = (of_passage[:, None] + of_profile)[..., None]
    distances[[0, 1, 2, 3], [0, 1, 1, 2]] = -99  # an author's own passages have no say
    cohort = Cohort(np.empty(0), np.array([*"ABBC"]))
    usual = cohort.usual_distances(distances, [*"ABC"], np.ones(3, bool))[:, 0]
    assert usual - usual[0] == pytest.approx(of_profile, abs=1e-3)
