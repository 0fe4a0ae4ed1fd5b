"""The one call: from texts to calibrated odds."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bayesattrib.attribution.calibrated import (
    CalibratedFit,
    Progress,
    calibrate,
    require_rivals,
    silent,
)
from bayesattrib.attribution.odds import odds_table, prior_over, score_texts, summary_table
from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.storage import load_fit
from bayesattrib.corpus.corpus import Corpus
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.overlaps import find_overlaps
from bayesattrib.counts.roles import candidate_names, with_candidates
from bayesattrib.counts.source import Source, agreed_settings, as_counts
from bayesattrib.counts.survey import corpus_warnings
from bayesattrib.errors import InputError
from bayesattrib.fitting.fit import DRAWS
from bayesattrib.model.specification import DEFAULT_MODEL, Model, load_model

FEDERALIST = Path(__file__).parents[1] / "data" / "federalist.csv.xz"


def attribute(
    corpus: Source | CalibratedFit,
    disputed: Disputed = (),
    *,
    model: str | Path | Model | None = None,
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
    model
        A named model ("hierarchical" by default), a TOML file, or what `load_model` returns.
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
    fit = saved_fit(corpus)
    if fit and (model or candidates or engine != "fast"):
        raise InputError("a saved fit keeps its model, engine and candidates; refit to change them")
    progress("Reading and counting")
    if fit:
        texts, counts = count_like(fit, disputed, settings or {})
        known = fit.documents
    else:
        assert not isinstance(corpus, CalibratedFit)
        model = load_model(model or DEFAULT_MODEL)
        texts, counts = as_counts(corpus, disputed, model.features.streams, None, settings)
        counts = with_candidates(counts, candidates) if candidates else counts
        known = counts.known().documents
    require_rivals(known)
    if counts.disputed().documents.empty:
        raise InputError("no text is disputed; leave its author empty, or name it after the corpus")
    weights = prior_over(candidate_names(known), prior or {}, closed_set)

    if fit:
        overlaps = find_overlaps(counts, fit.fingerprint, list(known.index))
        notices = [
            f"{share:.0%} of {text} is also in {other}."
            for text, other, share in overlaps.itertuples(index=False)
        ]
    else:
        assert model
        fit = calibrate(counts, model, engine=engine, seed=seed, draws=draws, progress=progress)
        pairs = counts.overlaps
        overlaps = pairs[~pairs.text.isin(known.index) & pairs.other.isin(known.index)]
        notices = corpus_warnings(counts)

    progress("Scoring the disputed texts")
    densities, streams, evidence = score_texts(fit, counts.disputed())
    table = odds_table(fit, counts.disputed(), densities, streams, weights)
    summary = summary_table(fit, counts.disputed(), table)
    summary["overlaps_known_text"] = summary.index.isin(overlaps.text)
    notices = [*counts.notices, *notices, *fit.notices]
    return Attribution(
        table, summary, streams, evidence, overlaps, weights, fit, counts, texts, tuple(notices)
    )


def saved_fit(source: Any) -> CalibratedFit | None:
    """The earlier fit that `source` is or names, if any."""
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".nc":
        return load_fit(Path(source).expanduser())
    return source if isinstance(source, CalibratedFit) else None


def count_like(
    fit: CalibratedFit, disputed: Disputed, given: Mapping[str, Any]
) -> tuple[Corpus | None, Counts]:
    """Count new texts as the fit's known texts were."""
    if not disputed:
        raise InputError("name the texts to attribute after the saved fit")
    settings = agreed_settings(fit.counting["settings"], given)
    streams = set(fit.fit.scorer.vocabulary.streams) | set(fit.fit.model.features.streams)
    return as_counts(None, disputed, streams, fit.counting["pair_tokens"], vars(settings))
