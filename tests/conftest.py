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
