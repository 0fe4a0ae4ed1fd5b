"""The one call: from texts to calibrated odds."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from bayesattrib.attribution.calibrated import (
    CalibratedFit,
    Progress,
    calibrate,
    require_candidate,
    silent,
)
from bayesattrib.attribution.evidence import score_texts
from bayesattrib.attribution.odds import Odds, odds_table, prior_over, summary_table
from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.storage import NEEDS_REFIT, load_fit
from bayesattrib.corpus.corpus import Corpus
from bayesattrib.corpus.read import Disputed, joined
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.divisions import in_divisions
from bayesattrib.counts.overlaps import find_overlaps
from bayesattrib.counts.roles import candidate_names, with_candidates
from bayesattrib.counts.shared import without_shared_passages
from bayesattrib.counts.source import Source, agreed_settings, as_counts
from bayesattrib.counts.streams.registry import for_any_length
from bayesattrib.counts.survey import corpus_warnings
from bayesattrib.errors import InputError
from bayesattrib.features.unscorable import unscorable_texts
from bayesattrib.fitting.fit import DRAWS
from bayesattrib.model.specification import ModelChoice, model_for

FEDERALIST = Path(__file__).parents[1] / "data" / "federalist.csv.xz"


def attribute(
    corpus: Source | CalibratedFit,
    disputed: Disputed = (),
    *,
    by: str | None = None,
    model: ModelChoice | None = None,
    population: str | Path | None = None,
    candidates: Sequence[str] | None = None,
    prior: Mapping[str, float] | None = None,
    closed_set: bool = False,
    engine: str = "fast",
    seed: int = 0,
    draws: int = DRAWS,
    settings: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Attribution:
    """Give each disputed text calibrated odds over the candidates and someone else.

    Parameters
    ----------
    corpus
        The known texts and any disputed ones, in any form that `as_counts` takes. Or an earlier
        fit, as a `CalibratedFit` or the path of a `posterior.nc`, which is then not refitted.
    disputed
        More texts to attribute: files, folders, or a mapping from name to text.
    by
        Attribute each "act", "scene", "chapter" or "speaker" of the disputed texts on its own.
    model
        Anything that `load_model` takes; "hierarchical" by default. Beside a saved fit, only the
        function of your own that it was fitted with.
    population
        A language, a file from `build_population`, or "none". By default the model says.
    candidates
        The authors to choose among; the others become background. By default the corpus says.
    prior
        Relative weights by name. A candidate left out weighs 1, and "(someone else)" as much as
        the average candidate.
    closed_set
        Assume that a candidate wrote every text.
    engine, seed, draws
        As for `fit_model`.
    settings
        How to read and count, as for `as_counts`.
    progress
        Called with a sentence as each step starts.
    """
    fit = saved_fit(corpus, model)
    if fit and (population or candidates or engine != "fast" or (model and fit is corpus)):
        raise InputError(NEEDS_REFIT)
    progress("Reading and counting")
    settings = {**(settings or {}), "divisions": by} if by else settings
    if fit:
        texts, counts = count_like(fit, disputed, settings or {})
        known = fit.documents
    else:
        assert not isinstance(corpus, CalibratedFit)
        model = model_for(model, population, settings)
        texts, counts = as_counts(corpus, disputed, model.features.streams, None, settings)
        counts = with_candidates(counts, candidates) if candidates else counts
        known = counts.known().documents
    require_candidate(known)
    if counts.disputed().documents.empty:
        raise InputError("no text is disputed; leave its author empty, or name it after the corpus")
    if by:
        counts = in_divisions(counts, by)
        assert counts.disputed_corpus
        known_texts = texts and texts.select(counts.known().documents.index)
        texts = known_texts and joined(known_texts, counts.disputed_corpus)
    weights = prior_over(candidate_names(known), prior or {}, closed_set)

    notices = []
    if not fit:
        assert model
        fit = calibrate(counts, model, engine=engine, seed=seed, draws=draws, progress=progress)
        notices = corpus_warnings(counts)
    progress("Scoring the disputed texts")
    return judge(fit, counts, texts, weights, notices)


def judge(
    calibrated: CalibratedFit,
    counts: Counts,
    texts: Corpus | None,
    prior: pd.Series,
    notices: list[str],
) -> Attribution:
    """The attribution of the disputed texts of `counts`, less what they share with known ones."""
    known, scorer = list(calibrated.documents.index), calibrated.scorer
    overlaps = find_overlaps(counts.disputed(), calibrated.fingerprint, known)
    if len(counts.known().documents):  # a copy is known by its hash, even in a table of counts
        pairs = counts.overlaps
        overlaps = pairs[
            pairs.text.isin(counts.disputed().documents.index) & pairs.other.isin(known)
        ]
    counts, shared = without_shared_passages(counts, calibrated.fingerprint, known)
    disputed, vocabulary = counts.disputed(), scorer.counted
    rates = zip(vocabulary.labels, vocabulary.streams, scorer.frequency, strict=True)
    reasons = unscorable_texts(counts, {word: rate for word, kind, rate in rates if kind == WORDS})

    scored, index = score_texts(calibrated, disputed), disputed.documents.index
    evidence = calibrated.calibration.evidence(scored.scores, disputed.documents.words.to_numpy())
    odds = Odds(calibrated, scored, evidence, ~index.isin(list(reasons)), prior)
    draws, intervals = odds.draws(calibrated.fit.diagnostics["seed"])
    table = odds_table(odds, intervals, disputed)
    summary = summary_table(odds, disputed, table).assign(
        overlaps_known_text=index.isin(overlaps.text),
        words_left_out=shared.shared[~shared.wholly].reindex(index, fill_value=0),
        no_odds=[reasons.get(name, "") for name in index],
    )
    streams = scored.streams.copy()
    streams.iloc[~odds.judged, 2:] = 0
    words = scored.words[~scored.words.text.isin(list(reasons))].reset_index(drop=True)
    unjudged = [f"{name} gets no odds among the candidates. {why}" for name, why in reasons.items()]
    said = (*counts.notices, *notices, *unjudged, *calibrated.notices)
    return Attribution(
        table, summary, streams, words, overlaps, prior, draws, calibrated, counts, texts, said
    )


def saved_fit(source: Any, model: ModelChoice | None) -> CalibratedFit | None:
    """The earlier fit that `source` is or names, if any."""
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".nc":
        return load_fit(Path(source).expanduser(), model)
    return source if isinstance(source, CalibratedFit) else None


def count_like(
    fit: CalibratedFit, disputed: Disputed, given: Mapping[str, Any]
) -> tuple[Corpus | None, Counts]:
    """Count new texts as the fit's known texts were."""
    if not disputed:
        raise InputError("name the texts to attribute after the saved fit")
    settings = agreed_settings(fit.counting["settings"], given)
    streams = set(fit.scorer.vocabulary.streams) | for_any_length(fit.model.features.streams)
    return as_counts(None, disputed, streams, fit.counting["pair_tokens"], vars(settings))
