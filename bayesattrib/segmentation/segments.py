"""The `segments` call: who wrote which part of a text?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from bayesattrib.attribution.attribute import attribute
from bayesattrib.attribution.calibrated import CalibratedFit, Progress, silent
from bayesattrib.attribution.result import Attribution
from bayesattrib.corpus.divisions import SPEAKER
from bayesattrib.corpus.entries import some_of
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import BLOCK_WORDS, WORDS, Counts
from bayesattrib.counts.divisions import in_divisions
from bayesattrib.counts.shared import without_shared_passages
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.errors import InputError
from bayesattrib.model.specification import ModelChoice
from bayesattrib.segmentation.alone import HANDS, LINE, mixture_alone
from bayesattrib.segmentation.following import hands_of
from bayesattrib.segmentation.passages import LONG_ENOUGH, consecutive_passages
from bayesattrib.segmentation.result import Segments, tabulated
from bayesattrib.segmentation.splices import mixture_lines
from bayesattrib.segmentation.tables import Hands

NO_CANDIDATES = (
    "With no candidates, only the likeliest change is sought, and its probability is calibrated on "
    "novels, not on texts like yours. A new narrator or genre can pass for a new hand."
)


def segments(
    corpus: Source | CalibratedFit | Attribution | None,
    disputed: Disputed = (),
    *,
    by: str | None = None,
    passage_words: int | None = None,
    seed: int = 0,
    model: ModelChoice | None = None,
    population: str | Path | None = None,
    candidates: Sequence[str] | None = None,
    prior: Mapping[str, float] | None = None,
    closed_set: bool = False,
    settings: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Segments:
    """Follow the candidates along each disputed text, to find more than one hand.

    Parameters
    ----------
    corpus, disputed, model, population, candidates, prior, closed_set, settings, progress
        As for `attribute`, so `corpus` may be a saved fit. It may also be what `attribute`
        returned, which then settles all of these. With None for `corpus` there are no candidates,
        and each disputed text is searched for one change of hand.
    by
        "act", "scene" or "chapter": a change is then likeliest between two, and is named by them.
    passage_words
        The length of a passage. By default 300 words, or a hundredth of a longer text.
    seed
        Of the draws behind the intervals.
    """
    if passage_words is not None and passage_words < BLOCK_WORDS:
        raise InputError(f"a passage needs at least {BLOCK_WORDS} words, not {passage_words}")
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    if by == SPEAKER:
        raise InputError("a speaker's words are not one stretch of a text; `attribute` takes them")
    settings = {**(settings or {}), "divisions": by} if by else settings
    if corpus is None:
        if any((model, population, candidates, prior, closed_set)):
            raise InputError("with no candidates there is no model, population or prior to choose")
        progress("Reading and counting")
        counts = as_counts(None, disputed, (WORDS,), None, settings)[1]
        return segments_alone(in_divisions(counts, by) if by else counts, passage_words, by, seed)
    if not isinstance(corpus, Attribution):
        corpus = attribute(
            corpus,
            disputed,
            model=model,
            population=population,
            candidates=candidates,
            prior=prior,
            closed_set=closed_set,
            settings=settings,
            progress=progress,
        )
    elif any((disputed, model, population, candidates, prior, closed_set, settings)):
        raise InputError("an attribution keeps its texts, model and prior; start from its fit")
    return segments_among(corpus, passage_words, by, seed, progress)


def segments_among(
    result: Attribution, passage_words: int | None, by: str | None, seed: int, progress: Progress
) -> Segments:
    """The hands in the texts of an attribution."""
    fit, counts = result.calibrated, result.counts
    if by:
        known = list(fit.documents.index)
        counts = without_shared_passages(in_divisions(counts, by), fit.fingerprint, known)[0]
    texts, notices = passages_by_text(counts, passage_words, by)
    if short := [name for name, own in texts.items() if own.words.sum() < LONG_ENOUGH]:
        notices.append(
            f"Under {LONG_ENOUGH:,} words a second hand is easily missed, so a low probability "
            f"of mixture says little more than its prior: {some_of(short)}."
        )
    progress("Splicing held-out works, to calibrate the probability of a mixed text")
    lines, said = mixture_lines(result, {name: own.words.sum() for name, own in texts.items()})
    progress("Following the hands")
    hands = hands_of(result, counts, texts, lines, seed)
    return tabulated(hands, counts, result, [*result.notices, *notices, *said])


def segments_alone(
    counts: Counts, passage_words: int | None, by: str | None, seed: int
) -> Segments:
    """The likeliest change of hand in each text, from that text alone."""
    texts, notices = passages_by_text(counts, passage_words, by, LONG_ENOUGH)
    hands, one_hand = {}, pd.Series([1.0, 0.0], HANDS)
    for name, own in texts.items():
        mixture = mixture_alone(counts, own, seed)
        mixed = LINE.probability(mixture.ln_ratio)
        hands[name] = Hands(own, one_hand, mixture.authors, mixed, least_reported=0)
    return tabulated(hands, counts, None, [*counts.notices, *notices, NO_CANDIDATES])


def passages_by_text(
    counts: Counts, words: int | None, by: str | None, shortest: int = 0
) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """The passages of each disputed text that can be divided, and a notice of the others."""
    passages = consecutive_passages(counts.disputed(), words, divided=bool(by))
    texts = {str(name): own for name, own in passages.groupby("whole", sort=False)}
    long = {n: own for n, own in texts.items() if len(own) > 1 and own.words.sum() >= shortest}
    if not long and shortest:
        raise InputError(f"with no candidates, a text needs two passages and {shortest:,} words")
    if not long:
        raise InputError(
            "no disputed text makes two passages: they are too short, or their table of counts "
            "does not keep them in blocks"
        )
    left_out = [name for name in texts if name not in long]
    return long, [f"Too short to divide, and left out: {some_of(left_out)}."] if left_out else []
