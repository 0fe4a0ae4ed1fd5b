import pandas as pd
import pytest

from bayesattrib import as_counts
from bayesattrib.comparison.zeta import craig_zeta
from bayesattrib.errors import InputError


def slice_with(*words):
    return " ".join([*words, *["the"] * (100 - len(words))]) + " "


@pytest.fixture(scope="module")
def counts():
    first = slice_with("upon", "upon") * 3 + slice_with("whilst", "rare") + "whilst " * 50
    second = slice_with("whilst", "upon") + slice_with("whilst", "rare")
    texts = {"name": ["a", "b"], "author": ["A", "B"], "text": [first, second]}
    return as_counts(pd.DataFrame(texts), streams=())[1]


def test_zeta_counts_whole_slices_and_leaves_out_rare_words(counts):
    table, words = craig_zeta(counts, "A", "B", 100)
    assert words == 100
    assert table.to_numpy().tolist() == [
        ["upon", 1.25, 0.75, 0.5],
        ["the", 1, 1, 1],
        ["whilst", 0.25, 0.25, 1],
    ]


def test_short_texts_get_short_slices(counts):
    assert craig_zeta(counts, "A", "B")[1] == 100
    assert set(craig_zeta(counts, "A", "B", 0)[0].zeta) == {1}


@pytest.mark.parametrize(
    ("second", "words", "cause"),
    [("C", 100, "'C'"), ("A", 100, "twice"), ("B", 150, "multiple"), ("B", 300, "by B")],
)
def test_refusals(counts, second, words, cause):
    with pytest.raises(InputError, match=cause):
        craig_zeta(counts, "A", second, words)
