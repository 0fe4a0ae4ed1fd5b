"""Which words and streams carry each disputed text's raw odds."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.counts.counts import Counts
from bayesattrib.prediction.laplace import Score
from bayesattrib.prediction.scorer import Scorer, Text
from bayesattrib.prediction.scores import Scores
from bayesattrib.workers import side_by_side

FACTORS = "shared factors"
WORDS_EACH_WAY = 15
TEXTS_PER_TASK, CELLS_PER_TASK = 100, 30_000_000  # texts times authors times features


@dataclass(frozen=True)
class Scored:
    """The disputed texts under a fit. Odds are raw, in natural logs.

    Attributes
    ----------
    scores, densities
        The levelled scores that are calibrated, and the model's own log densities.
    sd
        Texts by hypotheses: of the log likelihood, from the uncertainty in the rates.
    streams
        A row per text: its two leading candidates, their odds, and each stream's part of them.
    words
        The strongest features each way.
    """

    scores: Scores
    densities: np.ndarray
    sd: np.ndarray
    streams: pd.DataFrame
    words: pd.DataFrame


def rivals(fit: CalibratedFit, weighed: np.ndarray) -> tuple[int, int]:
    """The scorer's columns of a text's two likeliest candidates; a lone one faces the newcomer."""
    columns = np.flatnonzero(fit.is_candidate)
    ranked = [*columns[np.argsort(-weighed[columns], kind="stable")], len(weighed) - 1]
    return int(ranked[0]), int(ranked[1])


def word_contrast(text: Text, score: Score, first: int, second: int) -> pd.DataFrame:
    """Every feature's part in the odds of one hypothesis over another, in the scorer's order."""
    (one, expected), (other, by_rival) = score.words(first), score.words(second)
    counts = {"observed": text.counts, "expected": expected, "expected_by_rival": by_rival}
    return pd.DataFrame(counts | {"raw_ln_odds": one - other}, copy=False)


def named_words(scorer: Scorer, contrast: pd.DataFrame) -> pd.DataFrame:
    """Rows of `word_contrast`, with each feature's name and stream."""
    names, streams = (
        np.array(own, object) for own in (scorer.vocabulary.names, scorer.vocabulary.streams)
    )
    table = contrast.reset_index(drop=True)
    place = table.columns.get_loc("observed")
    table.insert(place, "stream", streams[contrast.index])
    table.insert(place, "word", names[contrast.index])
    return table


def score_texts(fit: CalibratedFit, disputed: Counts) -> Scored:
    """Score the texts side by side."""
    size = np.clip(CELLS_PER_TASK // fit.scorer.observed_rates.size, 1, TEXTS_PER_TASK)
    batch = np.arange(len(disputed.documents)) // size
    tasks = [partial(score_batch, fit, disputed.select(batch == n)) for n in range(batch[-1] + 1)]
    parts: list[Scored] = side_by_side(tasks)
    return Scored(
        Scores.joined([part.scores for part in parts]),
        np.vstack([part.densities for part in parts]),
        np.vstack([part.sd for part in parts]),
        pd.concat([part.streams for part in parts]),
        pd.concat([part.words for part in parts], ignore_index=True),
    )


def score_batch(fit: CalibratedFit, disputed: Counts) -> Scored:
    """`score_texts`, in one thread."""
    scorer, index = fit.scorer, disputed.documents.index
    stream_of, streams = pd.factorize(np.array(scorer.vocabulary.streams))
    texts = list(scorer.texts(disputed))
    scores = scorer.levelled.scores_of(texts, index)
    densities, sds, contrasts, words = [], [], [], []
    evidence = fit.calibration.evidence(scores, disputed.documents.words.to_numpy())
    for text, weighed in zip(texts, evidence.weighed, strict=True):
        score, (first, second) = scorer.score(text), rivals(fit, weighed)
        contrast = word_contrast(text, score, first, second)
        odds, total = contrast.raw_ln_odds.to_numpy(), score.total[first] - score.total[second]
        by_stream, order = np.bincount(stream_of, odds), np.argsort(-odds, kind="stable")
        if len(order) > 2 * WORDS_EACH_WAY:
            order = np.r_[order[:WORDS_EACH_WAY], order[-WORDS_EACH_WAY:]]
        densities.append(score.total)
        # Someone else is any stranger, and has no rates of their own to be uncertain about.
        sds.append(sd := np.r_[score.sd[:-1], 0])
        pair = scorer.hypotheses[first], scorer.hypotheses[second]
        spread = np.hypot(sd[first], sd[second])
        contrasts.append([*pair, total, spread, *by_stream, total - by_stream.sum()])
        words.append(contrast.take(order))
    table = pd.DataFrame(
        contrasts, index, ["candidate", "rival", "raw_ln_odds", "sd", *streams, FACTORS]
    )
    pairs = table.iloc[:, :2].reset_index().take(np.repeat(range(len(index)), len(words[0])))
    named = pd.concat([pairs.reset_index(drop=True), named_words(scorer, pd.concat(words))], axis=1)
    return Scored(scores, np.array(densities), np.array(sds), table, named)
