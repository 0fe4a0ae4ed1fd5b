"""A population's authors as strangers, where they come near the candidates."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.calibration.distance import UsualDistance
from bayesattrib.calibration.trials import Trials
from bayesattrib.counts.counts import TYPOGRAPHY
from bayesattrib.model.population import Population
from bayesattrib.prediction.scorer import Scorer, Text

LEAST_SHARED = 0.75  # of the uses of the model's features, or a lead on them is another quantity
MOST_STRANGERS = 60


def population_trials(
    population: Population, scorer: Scorer, usual: UsualDistance, settings: Mapping[str, Any]
) -> list[Trials]:
    """The trials of the population's passages that are near a known author; there may be none."""
    rows = population.rows_of(scorer.counted.names, settings)
    shared = scorer.frequency[rows >= 0].sum() / scorer.frequency.sum()
    if shared < LEAST_SHARED or TYPOGRAPHY in scorer.profiles:
        return []
    scorer = scorer.levelled.restricted(np.flatnonzero(rows >= 0))
    words = population.description["sample_words"]
    undeclared = scorer.undeclared
    texts = [
        Text(row, words, undeclared) for row in population.samples[:, rows[rows >= 0]].toarray()
    ]
    nearest = np.array([scorer.distances(text).min() for text in texts]) / usual.at(words)
    # An author of the population may be one of the corpus, under this name or another.
    surnames = {name.split()[-1].casefold() for name in scorer.authors}
    own = [name.split()[-1].casefold() in surnames for name in population.sample_authors]
    nearest[own] = np.inf
    near = np.argsort(nearest, kind="stable")[:MOST_STRANGERS]
    near = near[nearest[near] <= scorer.constants.near_distance]
    if not len(near):
        return []
    authors = [
        f"{name} ({population.description['name']})" for name in population.sample_authors[near]
    ]
    passages = pd.DataFrame(
        {"text": "", "author": authors, "work": -1 - near, "words": words, "length": words}
    )
    return [Trials(passages, scorer.scores_of([texts[i] for i in near], passages.index))]
