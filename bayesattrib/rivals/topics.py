"""Topics of function words and a Bayesian classifier, after Jeong and Ročková (2025)."""

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import Counts
from bayesattrib.counts.roles import candidate_names
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.features.words import choose_words, topic_free
from bayesattrib.rivals.material import training_pieces
from bayesattrib.rivals.needs import Needs

NEEDS = Needs("topic-embedding", modules=("sklearn.decomposition", "sklearn.gaussian_process"))
MOST_WORDS = 300
PIECE_WORDS, PIECES_PER_AUTHOR = 2000, 60
FEWEST_TOPICS, PASSES = 5, 50
AMPLITUDE = 3.0  # the prior standard deviation of the classifier's natural-log odds


def topic_shares(learnt: np.ndarray, scored: np.ndarray, topics: int) -> list[np.ndarray]:
    """Both tables of word counts as shares of topics, which are found in the first alone."""
    from sklearn.decomposition import LatentDirichletAllocation

    allocation = LatentDirichletAllocation(topics, max_iter=PASSES, random_state=0).fit(learnt)
    return [allocation.transform(table) for table in (learnt, scored)]


def classified(learnt: np.ndarray, author: np.ndarray, scored: np.ndarray) -> np.ndarray:
    """Rows of `scored` by authors: a Gaussian process's log probabilities, at equal priors."""
    from sklearn.gaussian_process import GaussianProcessClassifier
    from sklearn.gaussian_process.kernels import RBF, ConstantKernel

    usual_distance = np.sqrt(2 * learnt.var(0).sum()) or 1.0
    kernel = ConstantKernel(AMPLITUDE**2) * RBF(usual_distance)
    classifier = GaussianProcessClassifier(kernel, optimizer=None).fit(learnt, author)
    # The library's approximate integral can stray a little below zero.
    chances = np.maximum(classifier.predict_proba(scored), 1e-6)
    return np.log(chances * len(author) / np.bincount(author))


def topic_scores(known: Counts, counts: Counts, passages: pd.DataFrame) -> pd.DataFrame:
    """The natural log of each candidate's probability, over their share of the known pieces."""
    NEEDS.require(counts)
    words = choose_words(known, topic_free(known), MOST_WORDS)
    tabulator = Tabulator(counts, Vocabulary.of_words(words))
    pieces = training_pieces(known, PIECE_WORDS, PIECES_PER_AUTHOR)
    author, names = pd.factorize(pieces.author, sort=True)
    tables = tabulator.passages(pieces), tabulator.passages(passages)
    learnt, scored = topic_shares(*tables, max(FEWEST_TOPICS, len(names)))
    scores = pd.DataFrame(classified(learnt, author, scored), passages.index, names)
    return scores[candidate_names(known.documents)]
