import pandas as pd
import pytest

from bayesattrib import as_counts


@pytest.fixture(scope="session")
def reference(shared):
    """Reads a table that R's stylo or MASS wrote."""
    return lambda name: pd.read_csv(shared / f"reference/stylo/{name}.csv", index_col=0)


@pytest.fixture(scope="session")
def federalist_words(shared):
    return as_counts(shared / "corpora/federalist/corpus.csv", streams=())[1]
