import numpy as np
import pandas as pd
import pytest

from bayesattrib import as_counts, fit_model


def test_a_declared_genre_has_its_true_size_and_stays_out_of_the_authors_rates():
    random, words = np.random.default_rng(0), [f"w{a}{b}" for a in "abcdef" for b in "abcdefghij"]
    own, shift = 0.3 * random.normal(size=(2, 60)), 0.5 * random.normal(size=60)
    author, verse = np.repeat([0, 1], 12), np.repeat([1, 0, 1, 0], [9, 3, 3, 9])
    counts = random.poisson(50 * np.exp(own[author] + verse[:, None] * shift))
    heads = {"name": range(24), "author": np.array([*"AB"])[author], "length": 10_000}
    table = pd.DataFrame(heads).assign(genre=np.where(verse, "verse", "prose"))
    fit = fit_model(as_counts(table.join(pd.DataFrame(counts, columns=words)))[1])
    mean = fit.inspect(words).posterior.mean(["chain", "draw"])

    effect = mean["genre_effect"].sel(genre="verse") - mean["genre_effect"].sel(genre="prose")
    assert np.polyfit(shift, effect, 1)[0] == pytest.approx(1, abs=0.1)
    # Half of the shift would pass for a difference between the authors if genre were ignored.
    apart = mean["log_rate"].sel(author="A") - mean["log_rate"].sel(author="B")
    assert np.polyfit(shift, apart - (own[0] - own[1]), 1)[0] == pytest.approx(0, abs=0.1)
