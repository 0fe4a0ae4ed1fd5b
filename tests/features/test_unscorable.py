"""Texts that can have no odds, and texts that only look odd."""

import numpy as np
import pytest

from bayesattrib.counts.source import as_counts
from bayesattrib.features.unscorable import unscorable_texts


def written(language, seed, length, drift=0.0):
    """Made-up prose. `drift` moves the rates of its words, as a genre would."""
    letters = np.random.default_rng(language).choice(list("abcdefghiklmnoprst"), (4000, 5))
    rng = np.random.default_rng(seed)
    rates = rng.lognormal(0, drift, 4000) / np.arange(1, 4001)
    return " ".join(map("".join, rng.choice(letters, length, p=rates / rates.sum())))


@pytest.fixture(scope="module")
def counts():
    disputed = {
        "own": written(0, 3, 900),
        "another genre": written(0, 4, 900, drift=1.2),
        "short": written(0, 5, 40, drift=1.2),
        "too short to tell": written(1, 6, 8),
        "numbered": " ".join(f"{i}:1 {written(0, i, 6)}" for i in range(60)),
        "foreign": written(1, 7, 200),
        "figures": "Year Wheat Barley\n" + "1801 12,400.5 9,870\n" * 40,
        "repeated": f"{written(0, 8, 3)} " * 300,
    }
    return as_counts({"A": written(0, 1, 5000), "B": written(0, 2, 5000)}, disputed)[1]


def test_only_what_is_no_text_of_the_language_is_refused(counts):
    reasons = unscorable_texts(counts)
    assert list(reasons) == ["foreign", "figures", "repeated"]
    assert "another language" in reasons["foreign"]
    assert "120 figures to 3 words" in reasons["figures"]
    assert "900 words are only 3 different" in reasons["repeated"]


def test_the_known_texts_need_not_be_at_hand(counts):
    texts = dict(counts.disputed_corpus.texts)
    alone = as_counts(None, texts, settings=counts.settings)[1]
    assert unscorable_texts(alone) == unscorable_texts(counts)
    rates = counts.known().table(most=300).sum() / 10_000
    unrecorded = as_counts(None, texts)[1]
    assert list(unscorable_texts(unrecorded, rates.to_dict())) == ["foreign", "figures", "repeated"]
    assert list(unscorable_texts(unrecorded)) == ["figures"]


def test_real_languages(shared):
    folder = shared / "corpora"
    texts = {
        "latin": folder / "caesar/texts/gallic_war_1.txt",
        "polish": min((folder / "polish_novels").glob("*.txt")),
        "dialect": folder / "english_novels/Kipling_Captains_1896.txt",
    }
    disputed = {name: path.read_text("utf-8")[9000:10500] for name, path in texts.items()}
    counts = as_counts(folder / "federalist/corpus.csv", disputed, ["words"])[1]
    assert list(unscorable_texts(counts)) == ["latin", "polish"]
