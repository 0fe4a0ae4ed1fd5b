"""What `attribute` declines to score: foreign texts, and passages from the known ones."""

import numpy as np
import pytest

from bayesattrib import attribute
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.features.function_words import function_words


@pytest.fixture(scope="module")
def result(invented):
    texts, random = invented(authors=3, works=4, words=1500), np.random.default_rng(0)
    by_a, known_by_b = texts.text[12].split()[:500], texts.text[4].split()[:1000]
    disputed = {
        "own": by_a,
        "quoting": by_a + known_by_b,
        "german": random.choice(function_words("german"), 600),
        "gibberish": map("".join, random.choice([*"bcdfgklmnprstaeiou"], (600, 6))),
    }
    return attribute(texts[:12], {name: " ".join(words) for name, words in disputed.items()})


@pytest.mark.parametrize("name", ["german", "gibberish"])
def test_a_foreign_text_gets_no_odds_among_the_candidates(result, name):
    row = result.summary.loc[name]
    assert "another language" in row.no_odds
    assert row.likeliest == SOMEONE_ELSE
    assert row.probability > 0.99
    assert result.table.query("text == @name").closed_set_probability.dropna().nunique() == 1
    assert name not in set(result.evidence.text)
    assert any(notice.startswith(f"{name} gets no odds") for notice in result.notices)


def test_a_passage_from_a_known_text_is_left_out_and_counted(result):
    own, quoting = result.summary.loc["own"], result.summary.loc["quoting"]
    assert (own.no_odds, own.words_left_out, own.overlaps_known_text) == ("", 0, False)
    assert quoting.overlaps_known_text
    assert quoting.words_left_out == pytest.approx(1000, abs=40)
    assert quoting.words == 1500 - quoting.words_left_out
    assert quoting.best_candidate == own.best_candidate == "A"
    assert quoting.raw_ln_odds == pytest.approx(own.raw_ln_odds, rel=0.2)
