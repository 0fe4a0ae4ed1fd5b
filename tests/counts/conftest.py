import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def prose():
    """A function from a seed and a length to made-up prose, with words as skewed as real ones."""
    letters = np.array(list("abcdefghiklmnoprst"))
    words = np.array(["".join(row) for row in np.random.default_rng(0).choice(letters, (3000, 5))])
    rates = 1 / np.arange(1, len(words) + 1)

    def write(seed, length):
        rng = np.random.default_rng(seed)
        marks = rng.choice(["", ",", "."], length, p=[0.85, 0.1, 0.05])
        return " ".join(np.char.add(rng.choice(words, length, p=rates / rates.sum()), marks))

    return write


@pytest.fixture
def assert_same_counts():
    """A check that two `Counts` have the same terms, and the same counts in every block."""

    def check(one, other):
        np.testing.assert_array_equal(one.block_words, other.block_words)
        assert list(one.streams) == list(other.streams)
        assert (one.pair_tokens, one.settings) == (other.pair_tokens, other.settings)
        for name, stream in one.streams.items():
            pd.testing.assert_index_equal(stream.terms, other.streams[name].terms)
            np.testing.assert_array_equal(stream.bounds, other.streams[name].bounds)
            assert (stream.blocks - other.streams[name].blocks).count_nonzero() == 0

    return check
