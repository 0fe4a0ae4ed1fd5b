"""The `segments` call: who wrote which part of a text?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from bayesattrib.attribution.attribute import attribute
from bayesattrib.attribution.calibrated import CalibratedFit, Progress, silent
from bayesattrib.attribution.result import Attribution
from bayesattrib.corpus.entries import some_of
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import BLOCK_WORDS
from bayesattrib.counts.source import Source
from bayesattrib.errors import InputError
from bayesattrib.model.specification import ModelChoice
from bayesattrib.segmentation.evidence import consecutive_passages
from bayesattrib.segmentation.tables import SUMMARY_COLUMNS, Hands

LONG_ENOUGH = 6000  # words: room for two stretches of the length at which changes are found


@dataclass(frozen=True, repr=False)
class Segments:
    """The hands along each disputed text. Words are numbered from 1; intervals hold 90%.

    Attributes
    ----------
    table
        A row per `text`, passage (`first_word` to `last_word`) and hypothesis, as in
        `segments.csv`. `closed_set_probability` assumes that a candidate wrote the passage.
    summary
        A row per text: the probability that it is mixed, and its two largest shares.
    changes
        A row per change of hand: the `word` that it follows, an interval for that, the
        `probability` of a change thereabouts, and the likeliest author `before` and `after`.
    shares
        A row per text and hypothesis: its expected share of the words, with an interval.
    attribution
        The texts attributed as wholes, with the fit and the prior.
    """

    table: pd.DataFrame
    summary: pd.DataFrame
    changes: pd.DataFrame
    shares: pd.DataFrame
    attribution: Attribution
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return self.summary.to_string()

    def _repr_html_(self) -> str:
        return self.summary.to_html(max_rows=100)


def segments(
    corpus: Source | CalibratedFit | Attribution,
    disputed: Disputed = (),
    *,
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
        returned, which then settles all of these.
    passage_words
        The length of a passage. By default 300 words, or a hundredth of a longer text.
    seed
        Of the draws behind the intervals.
    """
    if passage_words is not None and passage_words < BLOCK_WORDS:
        raise InputError(f"a passage needs at least {BLOCK_WORDS} words, not {passage_words}")
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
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
    progress("Following the hands")
    passages = consecutive_passages(corpus.counts.disputed(), passage_words)
    divided = passages.text.duplicated(keep=False)
    if not divided.any():
        raise InputError(
            "no disputed text makes two passages: they are too short, or their table of counts "
            "does not keep them in blocks"
        )
    hands = hands_of(corpus, passages[divided], seed)
    notices = []
    if not divided.all():
        notices.append(f"Too short to divide, and left out: {some_of(passages.text[~divided])}.")
    lengths = pd.Series({text: found.words.sum() for text, found in hands.items()})
    if len(short := lengths.index[lengths < LONG_ENOUGH]):
        notices.append(
            f"Under {LONG_ENOUGH:,} words a second hand is easily missed, so a low probability "
            f"of mixture says little more than its prior: {some_of(short)}."
        )

    def stacked(part: Callable[[Hands], pd.DataFrame]) -> pd.DataFrame:
        tables = pd.concat({text: part(found) for text, found in hands.items()}, names=["text"])
        return tables.reset_index(level=0).reset_index(drop=True)

    return Segments(
        stacked(Hands.table),
        stacked(Hands.summary).set_index("text"),
        stacked(Hands.changes),
        stacked(Hands.shares),
        corpus,
        (*corpus.notices, *notices),
    )


def looks_mixed(result: Attribution) -> pd.DataFrame:
    """`Segments.summary` for the disputed texts of 6,000 words or more; there may be none."""
    texts = result.counts.disputed()
    spans = texts.spans()
    long = texts.select((spans.words >= LONG_ENOUGH) & (spans.stop - spans["first"] > 1))
    if long.documents.empty:
        return pd.DataFrame(index=long.documents.index, columns=SUMMARY_COLUMNS)
    rows = [found.summary() for found in hands_of(result, consecutive_passages(long), 0).values()]
    return pd.concat(rows).set_axis(long.documents.index)


def hands_of(result: Attribution, passages: pd.DataFrame, seed: int) -> dict[str, Hands]:
    """Each text's posterior. Each has the same seed, so none depends on the others."""
    fit = result.calibrated
    texts = fit.scorer.texts(result.counts, passages)
    with threadpool_limits(1):  # more threads only slow products as small as these
        return {
            name: Hands.of(fit, list(islice(texts, size)), result.prior, seed)
            for name, size in passages.groupby("text", sort=False).size().items()
        }
