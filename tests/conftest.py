import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and reference numbers that sits beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        reason = "needs the corpora and reference numbers in ../shared"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return folder


@pytest.fixture(scope="session")
def invented():
    """Makes texts of function words by authors A, B, ..., each with rates of their own.

    The disputed texts come last: one by each author in turn, then one by a stranger.
    """
    import numpy as np
    import pandas as pd

    from bayesattrib.features.function_words import function_words

    def make(authors=4, works=5, words=800, difference=0.6, seed=0):
        random = np.random.default_rng(seed)
        vocabulary = function_words("english")[:150]
        rates = np.exp(difference * random.normal(size=(authors + 1, len(vocabulary))))
        writers = [*np.repeat(range(authors), works), *range(authors + 1)]
        texts = [random.choice(vocabulary, words, p=rates[w] / rates[w].sum()) for w in writers]
        names = [chr(ord("A") + w) for w in writers[: authors * works]] + [""] * (authors + 1)
        table = {"author": names, "text": [" ".join(text) for text in texts]}
        return pd.DataFrame({"name": [f"text {n:03}" for n in range(len(texts))], **table})

    return make


@pytest.fixture(scope="session")
def federalist():
    """The demo's result: the default model on the Federalist counts that ship in the package."""
    from bayesattrib.attribution.attribute import FEDERALIST, attribute

    return attribute(FEDERALIST)


@pytest.fixture(scope="session")
def simulated():
    """Makes counts of 1,000-word texts from the hierarchical model, with its true rates.

    Returns the counts, the rates per thousand words, and the loadings. Each author has two
    disputed texts, named after them.
    """
    import numpy as np
    import pandas as pd

    from bayesattrib import as_counts

    def make(authors=4, works=8, words=60, factors=0, seed=0):
        random = np.random.default_rng(seed)
        names = [f"w{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(words)]
        population = random.uniform(0, 2.2, words) - np.log(max(words / 100, 1))
        rates = np.exp(population + 0.3 * random.normal(size=(authors, words)))
        loading = 0.35 * random.normal(size=(factors, words))
        writer = np.repeat(range(authors), works + 2)
        mean = rates[writer] * np.exp(random.normal(size=(len(writer), factors)) @ loading)
        table = pd.DataFrame(random.poisson(mean * random.gamma(25, 1 / 25, mean.shape)))
        letters = [chr(65 + w) for w in writer]
        known = np.arange(len(writer)) % (works + 2) < works
        heads = {
            "name": [f"{letter} {n:03}" for n, letter in enumerate(letters)],
            "author": np.where(known, letters, ""),
            "length": 1000,
        }
        table = pd.concat([pd.DataFrame(heads), table.set_axis(names, axis=1)], axis=1)
        truth = pd.DataFrame(rates, sorted(set(letters)), names)
        return as_counts(table)[1], truth, pd.DataFrame(loading, columns=names)

    return make
