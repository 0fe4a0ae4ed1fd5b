"""Sentence length and word length: do they tell the known authors apart?"""

from dataclasses import replace
from itertools import combinations

import numpy as np
from scipy.special import stdtr

from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import CLEAR, SAVED_FIT, Finding, not_assessed
from bayesattrib.counts.count import count_corpus
from bayesattrib.counts.counts import PUNCTUATION, WORDS, Counts

SENTENCE_ENDS = (".", "!", "?")
LEAST_GAP = 1.0  # in standard deviations between one author's works
CHANCE = 0.05
LEAST_COUNTED = 0.9  # of the words; a table of counts may hold only some
FEWEST_SPARE_WORKS = 3  # beyond each author's first


def separation(
    context: CheckContext, known: Counts, above: np.ndarray, below: np.ndarray
) -> Finding:
    """Compare authors on a ratio of two amounts per text, taking each work as one observation."""
    works = known.documents.assign(above=above, below=below).groupby(["author", "work"])
    values = (works.above.sum() / works.below.sum()).replace(np.inf, np.nan).dropna()
    table = values.groupby("author").agg(works="size", mean="mean", sd="std")
    freedom = len(values) - len(table)
    if freedom < FEWEST_SPARE_WORKS or len(table) < 2:
        return replace(not_assessed("few_works"), table=table.reset_index())
    within = max(np.sqrt((table.sd**2 * (table.works - 1)).sum() / freedom), 1e-9)
    candidates, pairs = set(context.result.calibrated.candidates), []
    for one, other in combinations(table.itertuples(), 2):
        if len({one.Index, other.Index} & candidates) < min(len(candidates), 2):
            continue
        gap = abs(one.mean - other.mean) / within
        chance = 2 * stdtr(freedom, -gap / np.sqrt(1 / one.works + 1 / other.works))
        apart = bool(gap >= LEAST_GAP and chance < CHANCE)
        names, means = [one.Index, other.Index], [one.mean, other.mean]
        pairs.append({"authors": names, "means": means, "separates": apart})
    return Finding(CLEAR, {"pairs": pairs, "within": within}, table.reset_index())


def measure_sentence_length(context: CheckContext) -> Finding:
    """Words for each full stop, question mark or exclamation mark."""
    if context.known is None:
        return not_assessed(SAVED_FIT)
    counts, corpus = context.result.counts, context.result.corpus
    if corpus and PUNCTUATION not in context.result.calibrated.model.features.streams:
        counts = count_corpus(corpus, (WORDS, PUNCTUATION), None, counts.settings)
    if PUNCTUATION not in counts.streams:
        return not_assessed("no_punctuation")
    known = counts.select(counts.documents.index.isin(context.known.documents.index))
    ends = known.totals(PUNCTUATION) @ known.streams[PUNCTUATION].terms.isin(SENTENCE_ENDS)
    return separation(context, known, known.documents.words.to_numpy(), ends)


def measure_word_length(context: CheckContext) -> Finding:
    """Characters for each counted word."""
    if (known := context.known) is None:
        return not_assessed(SAVED_FIT)
    totals, lengths = known.totals(), known.streams[WORDS].terms.str.len().to_numpy(float)
    if totals.sum() < LEAST_COUNTED * known.documents.words.sum():
        return not_assessed("some_words_only")
    return separation(context, known, totals @ lengths, totals.sum(1))
