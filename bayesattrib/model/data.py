"""The labelled arrays that a model observes, made from known texts alone."""

from dataclasses import replace

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import BLOCK_WORDS, WORDS, Counts
from bayesattrib.counts.passages import cut_passages
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.model.documents import arrange_texts, describe_documents
from bayesattrib.model.factors import Sample, estimate_loadings, relative, scatter_within
from bayesattrib.model.metadata import known_metadata, levels_in, metadata_of
from bayesattrib.model.population import load_population
from bayesattrib.model.population_priors import with_population
from bayesattrib.model.specification import Model

MOST_PASSAGES = 3000  # more barely sharpen a corpus's own loadings
PASSAGES_PER_TEXT = 60
FEWER_WITHOUT_FACTORS = 5  # clumping alone needs this many times fewer


def modelled(known: Counts, model: Model) -> Counts:
    """The known texts that the model has a place for."""
    if not model.candidates:
        return known
    known = known.select(known.documents.role == CANDIDATE)
    if len(names := sorted(set(known.documents.author))) != model.candidates:
        raise InputError(
            f"the {model.name} model takes {model.candidates} candidates, not {len(names)} "
            f"({', '.join(names[:9])}); name them with --candidates, or make the rest background"
        )
    return known


def document_data(tabulator: Tabulator, texts: pd.DataFrame) -> xr.Dataset:
    """The arrays with a row per document, but for the metadata."""
    documents = describe_documents(texts)
    author_index, authors = pd.factorize(documents.author)
    counts = tabulator.texts(texts.document.to_numpy())
    return xr.Dataset(
        {
            "observed_counts": (("document", "word"), counts.astype(np.int32)),
            "length": ("document", documents.length.to_numpy(float)),
            "works": ("document", documents.works.to_numpy(float)),
            "author_index": ("document", author_index.astype(np.int32)),
        },
        coords={"document": list(documents.name), "author": list(authors)},
    )


def model_data(
    known: Counts,
    vocabulary: Vocabulary,
    model: Model,
    most_passages: int = MOST_PASSAGES,
    most_documents: int | None = None,
) -> xr.Dataset:
    """Counts by document and word, with what the priors and a new text's factors need."""
    texts = arrange_texts(known.documents, model.pool_works, most_documents)
    tabulator = Tabulator(known, vocabulary)
    data = document_data(tabulator, texts)
    counts, length, author = (data[n].values for n in ("observed_counts", "length", "author_index"))
    frequency = (counts.sum(0) + 0.5) / length.sum()

    # Clumping shows only where a text has several passages, so short texts are cut finer.
    words = min(model.constants.passage_words, int(texts.words.median()) // 2 - BLOCK_WORDS // 2)
    number = most_passages // (1 if model.most_factors else FEWER_WITHOUT_FACTORS)
    passages, document = sample_passages(known, tabulator, texts, number, words)
    scatter, freedom = scatter_within(passages)
    burstiness = np.maximum((scatter + 5) / (freedom + 5), 1).astype(np.float32)
    whole = Sample(counts.astype(np.float32), length.astype(np.float32), author)
    loading = estimate_loadings(replace(passages, group=author[document]), whole, burstiness, model)

    covariates = trend_covariates(frequency, vocabulary)
    data = data.assign(
        frequency=("word", frequency),
        covariates=(("word", "covariate"), covariates.to_numpy()),
        scatter=("word", scatter.astype(float)),
        scatter_freedom=("word", freedom.astype(float)),
        measured_burst=("word", burstiness - 1.0),
        # Until a population says more, a word follows the subject as far as it clumps.
        topicality=("word", relative(burstiness - 0.9, frequency)),
        loading=(("word", "factor"), loading),
    ).assign_coords(word=vocabulary.names, covariate=list(covariates))
    if population := load_population(model.population):
        data = with_population(data, population, known.settings, model)
    data = data.merge(known_metadata(known.documents, texts.document.to_numpy()))
    return data.assign_coords(factor=np.arange(1, data.sizes["factor"] + 1))


def documents_like(
    data: xr.Dataset, others: Counts, vocabulary: Vocabulary, model: Model
) -> xr.Dataset:
    """The documents of other authors, with the features and labels of a fitted model's data."""
    texts = arrange_texts(others.documents, model.pool_works)
    metadata = metadata_of(others.documents, levels_in(data)).groupby(texts.document).first()
    found = document_data(Tabulator(others, vocabulary), texts)
    for name in set(metadata) & set(data):
        found[name] = "document", metadata[name].fillna(float(data[name].mean())).to_numpy()
    return found


def sample_passages(
    known: Counts, tabulator: Tabulator, texts: pd.DataFrame, number: int, words: int
) -> tuple[Sample, np.ndarray]:
    """Passages grouped by work, and the document of each. The corpus's own order has no say."""
    most = int(np.clip(number // len(texts), 2, PASSAGES_PER_TEXT))
    passages, whole = cut_passages(known, words, most), known.spans()
    passages = pd.concat([passages, whole[~whole.text.isin(passages.text)]])
    passages = passages.join(texts[["work", "document"]], on="text")
    passages = passages[passages.work % -(-len(passages) // number) == 0]
    passages = passages.sort_values(["work", "text", "first"])
    counts, work = tabulator.sparse_passages(passages), pd.factorize(passages.work)[0]
    counts.data = counts.data.astype(np.float32)  # the table's own `astype` would sort it first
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
