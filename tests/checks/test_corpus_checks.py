from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesattrib.attribution.attribute import attribute
from bayesattrib.checks.corpus import (
    check_date,
    check_edition,
    check_imbalance,
    check_length,
    check_overlap,
    check_spelling,
)
from bayesattrib.checks.corrections import check_genre_shift, check_population
from bayesattrib.checks.genre import check_genre, check_genre_refit
from bayesattrib.checks.measures import measure_sentence_length, measure_word_length
from bayesattrib.counts.source import as_counts
from bayesattrib.features.function_words import function_words

GENRE_CHECKS = (check_genre, check_genre_refit)


@pytest.mark.parametrize("check", GENRE_CHECKS)
def test_genre_is_assessed_only_where_declared(check, result, examine):
    assert check(examine(result)).reason == "no_genres"
    assert check(examine(result, genre=["Essay"] * 9 + ["essay"] * 4)).status == "clear"


def test_a_genre_that_one_author_has_alone_cannot_be_corrected(result, examine):
    context = examine(result, genre=["essay"] * 3 + ["sermon"] * 6 + ["essay"] * 3 + [""])
    found = check_genre(context)
    assert found.flagged == ("text 009", "text 010", "text 011")
    assert found.facts["confounded"] == [{"genre": "essay", "author": "A"}]
    assert check_genre_refit(context).reason == "no_shared_genre"


@pytest.fixture(scope="module")
def two_genres():
    """A is known mostly from sermons and B mostly from essays; A wrote the disputed essay."""
    random, words = np.random.default_rng(0), function_words("english")[:100]
    own = dict(zip("AB", 0.15 * random.normal(size=(2, 100)), strict=True))
    shift = {"essay": np.zeros(100), "sermon": 0.6 * random.normal(size=100)}
    rows = [("A", "sermon")] * 7 + [("A", "essay")] * 1 + [("B", "essay")] * 4 + [("", "essay")]

    def write(author, genre):
        rates = np.exp(own[author or "A"] + shift[genre])
        return " ".join(random.choice(words, 10_000, p=rates / rates.sum()))

    table = pd.DataFrame(rows, columns=["author", "genre"])
    table["text"] = [write(*row) for row in rows]
    return attribute(table), pd.Series(shift["sermon"], words)


def test_the_genre_effect_is_recovered(two_genres):
    result, truth = two_genres
    effect = result.inspect(list(truth.index)).posterior["genre_effect"].mean(["chain", "draw"])
    shift = effect.sel(genre="sermon") - effect.sel(genre="essay")
    assert np.corrcoef(shift, truth)[0, 1] > 0.9


def test_the_report_shows_what_the_corrections_did(two_genres, result, examine):
    context = examine(two_genres[0])
    assert list(two_genres[0].summary.best_candidate) == ["A"]
    assert check_genre_refit(context).table.same_genre_only[0] > 10
    found = check_genre_shift(context)
    assert found.table.without_genre_correction[0] < found.table.as_fitted[0] - 5
    assert found.facts["median_move"] > 5
    assert check_population(examine(result)).reason == "no_population"


def test_date_flags_only_the_distant_text(result, examine):
    assert check_date(examine(result)).reason == "no_years"
    found = check_date(examine(result, year=[1800.0] * 9 + [1810, 1811, np.nan, 1795]))
    assert (found.flagged, found.facts["assessed"]) == (("text 010",), 3)


def test_editions(result, examine):
    assert check_edition(examine(result, edition=["x"] * 12 + [""])).reason == "no_editions"
    assert check_edition(examine(result, edition="x")).status == "clear"
    assert check_edition(examine(result, edition=["x"] * 12 + ["y"])).status == "warning"


def test_imbalance(result, federalist, examine):
    assert check_imbalance(examine(result)).status == "clear"
    found = check_imbalance(examine(federalist))
    assert (found.status, found.facts["most"], found.facts["least"]) == (
        "warning",
        "Hamilton",
        "Jay",
    )


def test_length_thresholds(result, examine):
    found = check_length(examine(result, words=[1200] * 9 + [1499, 2499, 2500, 5000]))
    assert found.flagged == ("text 009", "text 010")
    assert found.facts["under"] == {"burrows": 1, "eder_low": 2, "eder_high": 3}


def test_overlap(result, texts, federalist, examine):
    new = attribute(result.calibrated, {"copy": texts.text[0][:3000], "fresh": texts.text[9]})
    assert check_overlap(examine(new)).flagged == ("copy",)
    assert check_overlap(examine(federalist)).reason == "no_word_order"


def test_spelling_and_simple_measures(texts, result, examine):
    def edited(author, text):
        """A writes short sentences and -our; the others long sentences and -or."""
        ending, size = ("our", 8) if author == "A" else ("or", 30)
        words = text.split() + [stem + ending for stem in ("hon", "col", "fav", "lab")] * 4
        return " ".join(word + "." * (n % size == 0) for n, word in enumerate(words))

    plain, texts = texts, texts.assign(text=list(map(edited, texts.author, texts.text)))
    context = examine(replace(result, counts=as_counts(texts)[1]))
    assert check_spelling(examine(result)).status == "clear"
    assert "colour → color" in check_spelling(context).facts["differences"][0]
    context = examine(replace(result, counts=as_counts(texts, settings={"as_typed": True})[1]))
    assert check_spelling(context).reason == "spelling_kept"
    found = measure_sentence_length(context)
    assert list(found.table["mean"]) == pytest.approx([8, 30, 30], abs=0.5)
    assert [pair["separates"] for pair in found.facts["pairs"]] == [True, True, False]
    assert measure_sentence_length(examine(result)).reason == "no_punctuation"
    letters = [np.mean([len(w) for w in text.split()]) for text in plain.text[:3]]
    assert measure_word_length(examine(result)).table["mean"][0] == pytest.approx(np.mean(letters))
