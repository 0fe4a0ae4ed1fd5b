"""Learning a reference population from a corpus of many authors."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from scipy import sparse
from threadpoolctl import threadpool_limits

from bayesattrib.counts.passages import cut_passages
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.errors import InputError
from bayesattrib.features.choice import choose_vocabulary
from bayesattrib.features.vocabulary import Tabulator
from bayesattrib.fitting.inspection import known_data
from bayesattrib.model.data import model_data
from bayesattrib.model.metadata import labels_in
from bayesattrib.model.population import Population
from bayesattrib.model.specification import NO_DOMAINS, NO_POPULATION, Model, load_model
from bayesattrib.prediction.scorer import require_lengths
from bayesattrib.workers import side_by_side

FEATURES = {"word_count": 10_000, "pairs": 6000, "triples": 0, "pair_tokens": 400}
PASSAGES, SAMPLE_WORDS, MOST_SAMPLES = 7000, 2000, 300
FACTORS, MOST_WORKS = 80, 2000
CELLS_PER_PART = 5_000_000  # works times features, in one worker's fit
FEWEST_AUTHORS = 5  # with two works


def build_population(
    corpus: Source, name: str = "population", *, settings: Mapping[str, Any] | None = None
) -> Population:
    """Fit the default model to many authors, and keep what it shows of each feature.

    Parameters
    ----------
    corpus
        In any form that `as_counts` takes. Authors who wrote in several genres matter most. A
        column `source` is credited in reports.
    name
        What reports call it.
    """
    model = load_model().with_features(**FEATURES)
    # All that parts the authors is kept in `scale`, and a corpus then finds its own domains.
    model = model.with_priors(scale_spread=0.4, variation_spread=0.8, domain_level=NO_DOMAINS)
    model = replace(model, population=NO_POPULATION, most_factors=FACTORS)
    known = as_counts(corpus, (), model.features.streams, None, settings)[1].known()
    require_lengths(known)
    documents = known.documents
    if (several := (documents.groupby("author").work.nunique() > 1).sum()) < FEWEST_AUTHORS:
        raise InputError(
            f"a population needs {FEWEST_AUTHORS} authors with two works or more, not {several}"
        )
    vocabulary = choose_vocabulary(known, model.features)
    with threadpool_limits(1):
        data = model_data(known, vocabulary, model, PASSAGES, MOST_WORKS)
    # Genre is left unexplained, so that the variation between works includes it.
    counted = known_data(data).drop_vars("genre_index", errors="ignore")
    # Features share only their trends, which any few thousand of them show.
    parts = -(-counted.observed_counts.size // CELLS_PER_PART)
    shares = (counted.isel(word=slice(first, None, parts)).copy() for first in range(parts))
    fitted = side_by_side([partial(fit_features, model, share) for share in shares])
    features = pd.concat(fitted).loc[vocabulary.names].assign(stream=vocabulary.streams)

    passages = cut_passages(known, SAMPLE_WORDS, 1).join(documents[["author", "work"]], on="text")
    passages = passages.drop_duplicates(["author", "work"]).sort_values(["author", "text"])
    passages = passages.iloc[:: max(-(-len(passages) // MOST_SAMPLES), 1)]
    samples = Tabulator(known, vocabulary).passages(passages)
    sources = documents.get("source", pd.Series()).fillna("")
    description = {
        "name": name,
        "authors": documents.author.nunique(),
        "works": documents.groupby(["author", "work"]).ngroups,
        "words": int(documents.words.sum()),
        "genres": sorted(set(labels_in(documents.genre)) - {""}),
        "sources": sorted(set(sources) - {""}),
        "author_names": sorted(set(documents.author)),
        "sample_words": SAMPLE_WORDS,
        "settings": {key: known.settings.get(key, False) for key in ("fold_uv", "fold_ij")},
    }
    authors = passages.author.to_numpy()
    return Population(
        description, features, data.loading.values, sparse.csr_array(samples), authors
    )


def fit_features(model: Model, data: xr.Dataset) -> pd.DataFrame:
    """A row for each feature of the data, with its `QUANTITIES`."""
    from bayesattrib.inference.fast import approximate

    mean = approximate(model, data)[0].mean
    found = {name: np.exp(mean[f"log_{name}"]) for name in ("scale", "variation", "burst")}
    return pd.DataFrame({"log_rate": mean["mean_log_rate"], **found}, list(data.indexes["word"]))
