"""The labelled arrays that a model observes, made from known texts alone."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.passages import cut_passages
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.model.documents import arrange_texts, describe_documents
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
    texts = arrange_texts(known.documents, model.pool_works)
    documents = describe_documents(texts)
    author_index, authors = pd.factorize(documents.author)

    tabulator = Tabulator(known, vocabulary)
    counts = tabulator.texts(texts.document.to_numpy())
    whole = Sample(counts.astype(np.float32), documents.length.to_numpy(np.float32), author_index)
    frequency = (counts.sum(0) + 0.5) / documents.length.sum()

    sample = partial(sample_passages, known, tabulator, texts)
    (passages, document), half = sample(PASSAGE_WORDS), int(texts.words.median()) // 2
    # Clumping shows only where a text has several passages, so short texts are cut finer.
    scatter, freedom = scatter_within(passages if half >= PASSAGE_WORDS else sample(half - 50)[0])
    burstiness = np.maximum((scatter + 5) / (freedom + 5), 1).astype(np.float32)
    by_author = replace(passages, group=author_index[document])
    loading = estimate_loadings(by_author, whole, burstiness, model.most_factors)

    # The part of the clumping that the factors stand for must not be counted again.
    explained = frequency * passages.words.mean() * np.square(loading).sum(1)

    covariates = trend_covariates(frequency, vocabulary)
    return xr.Dataset(
        {
            "observed_counts": (("document", "word"), counts.astype(np.int32)),
            "length": ("document", documents.length.to_numpy(float)),
            "works": ("document", documents.works.to_numpy(float)),
            "author_index": ("document", author_index.astype(np.int32)),
            "frequency": ("word", frequency),
            "covariates": (("word", "covariate"), covariates.to_numpy()),
            "scatter": ("word", scatter.astype(float)),
            "scatter_freedom": ("word", freedom.astype(float)),
            "measured_burst": ("word", np.maximum(burstiness - 1 - explained, 0)),
            "loading": (("word", "factor"), LOADING_MARGIN * loading),
        },
        coords={
            "document": list(documents.name),
            "author": list(authors),
            "word": vocabulary.names,
            "covariate": list(covariates),
            "factor": np.arange(1, loading.shape[1] + 1),
        },
    )


def sample_passages(
    known: Counts, tabulator: Tabulator, texts: pd.DataFrame, words: int
) -> tuple[Sample, np.ndarray]:
    """Passages grouped by work, and the document of each. The corpus's own order has no say."""
    most = int(np.clip(MOST_PASSAGES // len(texts), 2, PASSAGES_PER_TEXT))
    passages, whole = cut_passages(known, words, most), known.spans()
    passages = pd.concat([passages, whole[~whole.text.isin(passages.text)]])
    passages = passages.join(texts[["work", "document"]], on="text")
    passages = passages[passages.work % -(-len(passages) // MOST_PASSAGES) == 0]
    passages = passages.sort_values(["work", "text", "first"])
    counts, work = tabulator.passages(passages).astype(np.float32), pd.factorize(passages.work)[0]
    return Sample(counts, passages.words.to_numpy(np.float32), work), passages.document.to_numpy()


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
