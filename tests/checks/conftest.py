import math
from dataclasses import replace

import pytest

from bayesattrib.attribution.attribute import attribute
from bayesattrib.checks.budget import Budget
from bayesattrib.checks.context import CheckContext


@pytest.fixture(scope="package")
def texts(invented):
    """Three works each by A, B and C; then disputed texts by A, B, C and a stranger."""
    return invented(authors=3, works=3, words=1200)


@pytest.fixture(scope="package")
def result(texts):
    return attribute(texts)


@pytest.fixture(scope="package")
def examine():
    """Makes a context, with columns of the table of texts declared afresh."""

    def make(result, seconds=math.inf, **columns):
        if columns:
            documents = result.counts.documents.assign(**columns)
            known = documents.loc[result.calibrated.documents.index]
            result = replace(
                result,
                counts=replace(result.counts, documents=documents),
                calibrated=replace(result.calibrated, documents=known),
            )
        return CheckContext(result, Budget(seconds))

    return make
