"""The `distinguishing_words` call: stepwise selection, and the discriminant on its words."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesattrib.comparison.discriminant import Discriminant
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.features.rates import group_means, word_rates
from bayesattrib.features.stepwise import StepwiseSettings
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.features.words import WordChoice, select_words

PER = 1000  # rates are shown per thousand words


@dataclass(frozen=True)
class DistinguishingWords:
    """The words that best separate the known authors, and what they say of each text.

    Attributes
    ----------
    words
        A row per `word`, in `order` of entry: `f_to_enter`, its `frequency_rank` in the known
        texts, and its mean rate per 1,000 words under each author's name.
    steps
        Every entry and removal, with its partial `f` and the `wilks_lambda` after it.
    functions
        The coefficients of LD1, LD2, ... on each `term`'s rate per 1,000 words, and the constant.
    texts
        Every `text` with its `author`, the author it is `classified` to, and its LD1, LD2, ...
        Known texts chose the words, so their classification flatters the method.
    """

    words: pd.DataFrame
    steps: pd.DataFrame
    functions: pd.DataFrame
    texts: pd.DataFrame
    notices: tuple[str, ...]


def distinguishing_words(
    source: Source,
    disputed: Disputed = (),
    start: WordChoice | None = None,
    settings: StepwiseSettings | None = None,
) -> DistinguishingWords:
    """Find the most distinguishing words by stepwise discriminant analysis of the known texts.

    Parameters
    ----------
    source
        A folder, a manifest, a DataFrame of texts, a table of counts, a `Corpus` or `Counts`.
    disputed
        More disputed texts.
    start
        The words to choose from: "function", "even", "frequent", a word list's path, or the words.
        By default the function words, or the even words in a language without a list.
    settings
        The thresholds of the search.
    """
    counts = as_counts(source, disputed, (WORDS,))[1]
    known = counts.known()
    words, steps = select_words(known, start, settings)
    author, authors = pd.factorize(known.documents.author, sort=True)
    rates = PER * word_rates(known, words)
    table = pd.DataFrame(
        {
            "order": np.arange(1, len(words) + 1),
            "word": words,
            "f_to_enter": steps.groupby("word").f.last()[words].to_numpy(),
            "frequency_rank": frequency_ranks(known, words),
        }
    )
    by_author = pd.DataFrame(group_means(rates, author).T, columns=authors)

    discriminant = Discriminant.fit(rates, author)
    names = [f"LD{i}" for i in range(1, discriminant.coefficients.shape[1] + 1)]
    constant = discriminant.positions(np.zeros(len(words)))
    functions = pd.DataFrame(np.vstack([discriminant.coefficients, constant]), columns=names)
    functions.insert(0, "term", [*words, "(constant)"])

    every_rate = PER * word_rates(counts, words)
    texts = counts.documents.author.rename_axis("text").reset_index()
    texts["classified"] = authors[discriminant.scores(every_rate).argmax(1)]
    texts = texts.join(pd.DataFrame(discriminant.positions(every_rate), columns=names))
    table = pd.concat([table, by_author], axis=1)
    return DistinguishingWords(table, steps, functions, texts, counts.notices)


def frequency_ranks(known: Counts, words: list[str]) -> np.ndarray:
    """One more than the number of words that are commoner than each of `words`."""
    every_total = np.sort(known.totals().sum(0))
    totals = Tabulator(known, Vocabulary.of_words(words)).texts().sum(0)
    return len(every_total) - np.searchsorted(every_total, totals, "right") + 1
