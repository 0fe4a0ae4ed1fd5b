"""The labelled arrays that a model observes, made from known texts alone."""

from functools import partial

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.passages import cut_passages
from bayesattrib.errors import InputError
from bayesattrib.features.rates import membership
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.model.factors import Sample, estimate_loadings, scatter_within
from bayesattrib.model.specification import TWO_CANDIDATE_MODEL, Model

PASSAGE_WORDS = 1000
MOST_PASSAGES = 3000  # more barely sharpen the loadings
PASSAGES_PER_TEXT = 60
# Known passages pull their author's rates toward them. A new one does not, and so lies further off.
LOADING_MARGIN = 1.4


def modelled(known: Counts, model: Model) -> Counts:
    """The known texts that the model has a place for."""
    if model.likelihood != TWO_CANDIDATE_MODEL:
        return known
    known = known.select(known.documents.role == CANDIDATE)
    if len(names := sorted(set(known.documents.author))) != 2:
        raise InputError(
            f"the {TWO_CANDIDATE_MODEL} model takes two candidates, not {len(names)} "
            f"({', '.join(names[:9])}); name two with --candidates, or make the rest background"
        )
    return known


def model_data(known: Counts, vocabulary: Vocabulary, model: Model) -> xr.Dataset:
    """Counts by document and word, with what the priors and factors need."""
    texts = known.documents.assign(name=known.documents.index)
    unit = texts.groupby(["author", "work" if model.pool_works else "name"])
    document = unit.ngroup().to_numpy()
    first = unit.agg(first_name=("name", "min"), texts=("name", "size"), length=("words", "sum"))
    author, title = (first.index.get_level_values(level) for level in (0, 1))
    names = np.where(first.texts == 1, first.first_name, author + ": " + title)
    author_index, authors = pd.factorize(author)

    tabulator = Tabulator(known, vocabulary)
    members = membership(document).astype(np.int32)
    counts = members @ tabulator.texts()
    works = Sample(counts.astype(np.float32), first.length.to_numpy(np.float32), author_index)
    frequency = (counts.sum(0) + 0.5) / first.length.sum()

    sample = partial(sample_passages, known, tabulator, pd.Series(document, texts.index))
    passages, half = sample(PASSAGE_WORDS), int(texts.words.median()) // 2
    # Clumping shows only where a text has several passages, so short texts are cut finer.
    scatter, freedom = scatter_within(passages if half >= PASSAGE_WORDS else sample(half - 50))
    burstiness = np.maximum((scatter + 5) / (freedom + 5), 1).astype(np.float32)
    loading = estimate_loadings(passages, works, burstiness, model.most_factors)

    # The part of the clumping that the factors stand for must not be counted again.
    explained = frequency * passages.words.mean() * np.square(loading).sum(1)

    covariates = trend_covariates(frequency, vocabulary)
    return xr.Dataset(
        {
            "observed_counts": (("document", "word"), counts.astype(np.int32)),
            "length": ("document", first.length.to_numpy(float)),
            "author_index": ("document", author_index.astype(np.int32)),
            "frequency": ("word", frequency),
            "covariates": (("word", "covariate"), covariates.to_numpy()),
            "scatter": ("word", scatter.astype(float)),
            "scatter_freedom": ("word", freedom.astype(float)),
            "measured_burst": ("word", np.maximum(burstiness - 1 - explained, 0)),
            "loading": (("word", "factor"), LOADING_MARGIN * loading),
        },
        coords={
            "document": list(names),
            "author": list(authors),
            "word": vocabulary.names,
            "covariate": list(covariates),
            "factor": np.arange(1, loading.shape[1] + 1),
        },
    )


def sample_passages(known: Counts, tabulator: Tabulator, document: pd.Series, words: int) -> Sample:
    """Passages spread over all texts, in an order that the corpus's own order cannot change."""
    most = int(np.clip(MOST_PASSAGES // len(document), 2, PASSAGES_PER_TEXT))
    passages = cut_passages(known, words, most)
    whole = known.spans()
    passages = pd.concat([passages, whole[~whole.text.isin(passages.text)]])
    passages["document"] = document[passages.text].to_numpy()
    passages = passages.sort_values(["document", "text", "first"])
    return Sample(
        tabulator.passages(passages).astype(np.float32),
        passages.words.to_numpy(np.float32),
        passages.document.to_numpy(),
    )


def trend_covariates(frequency: np.ndarray, vocabulary: Vocabulary) -> pd.DataFrame:
    """What makes words alike for shrinkage: their frequency, and their stream."""
    log_rate = np.log(1000 * frequency)
    not_word = (np.array(vocabulary.streams) != WORDS).astype(float)
    return pd.DataFrame(
        {
            "log frequency": log_rate,
            "not a word": not_word,
            "log frequency, not a word": not_word * log_rate,
        }
    )
