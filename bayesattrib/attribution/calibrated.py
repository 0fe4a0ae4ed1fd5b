"""A fit with its calibration and its Delta: everything needed to attribute a new text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.attribution.deltas import Tally, delta_record
from bayesattrib.calibration.calibration import Calibration
from bayesattrib.calibration.distance import UsualDistance
from bayesattrib.calibration.plan import plan_validation
from bayesattrib.calibration.strangers import population_trials
from bayesattrib.calibration.trials import Trials
from bayesattrib.calibration.works import without_copies
from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.overlaps import fingerprint
from bayesattrib.counts.roles import candidate_names, peers_of_candidates
from bayesattrib.counts.streams.registry import for_any_length
from bayesattrib.errors import InputError
from bayesattrib.fitting.fit import DRAWS, Fit, fit_model, with_its_population
from bayesattrib.model.data import modelled
from bayesattrib.model.population import load_population
from bayesattrib.model.specification import (
    DEFAULT_MODEL,
    NO_POPULATION,
    Model,
    ModelChoice,
    load_model,
)
from bayesattrib.prediction.scorer import Scorer, require_lengths
from bayesattrib.provenance import versions
from bayesattrib.workers import side_by_side

type Progress = Callable[[str], None]


def silent(step: str) -> None:
    """The default for `progress`."""


@dataclass(frozen=True)
class CalibratedFit:
    """What `attribute` learns from the known texts, and what `posterior.nc` holds.

    Attributes
    ----------
    fit
        The model's posterior.
    calibration
        The map from its raw odds to calibrated ones, and the trials behind that.
    delta
        The reference for Burrows's and Cosine Delta.
    documents
        Every known text, with its role and hash.
    counting
        `settings` and `pair_tokens`, by which new texts are counted as the known ones were.
    fingerprint
        Hashes of the known texts' wording, by which an overlap with a new text is found.
    trials
        The held-out passages and their raw scores. They are not saved.
    delta_record
        How each Delta did on held-out works, by length.
    """

    fit: Fit
    calibration: Calibration
    delta: DeltaReference
    documents: pd.DataFrame
    counting: Mapping[str, Any]
    fingerprint: np.ndarray
    notices: tuple[str, ...] = ()
    trials: Trials | None = field(default=None, repr=False)
    delta_record: tuple[Tally, ...] = ()

    def inspect(self, words: str | Sequence[str]) -> xr.DataTree:
        """A `DataTree` for ArviZ of any features, without a refit."""
        return self.fit.inspect(words)

    @property
    def model(self) -> Model:
        """The description that was fitted."""
        return self.fit.model

    @property
    def scorer(self) -> Scorer:
        """The predictive distribution of a new text."""
        return self.fit.scorer

    @property
    def candidates(self) -> list[str]:
        """The candidates, sorted."""
        return candidate_names(self.documents)

    @property
    def versions(self) -> dict[str, str]:
        """Of the software that made the fit."""
        return self.fit.diagnostics.get("versions") or versions()

    @cached_property
    def is_candidate(self) -> np.ndarray:
        """Which of the scorer's authors are candidates."""
        return np.isin(self.scorer.authors, self.candidates)


def calibrate(
    counts: Counts,
    model: ModelChoice = DEFAULT_MODEL,
    *,
    engine: str = "fast",
    seed: int = 0,
    draws: int = DRAWS,
    progress: Progress = silent,
) -> CalibratedFit:
    """Fit the known texts, and refit without each part of them to see what the odds are worth.

    The arguments are those of `fit_model`. The refits always use the fast engine.
    """
    require_lengths(counts)
    model, known = load_model(model), counts.known()
    asked, model = model.population, with_its_population(model, known)
    require_candidate(known.documents)
    if known.documents.author.nunique() < 2 and model.population == NO_POPULATION:
        raise InputError(
            "one candidate needs a second known author or a reference population to be set against"
        )
    modelled(known, model)  # refuses a corpus that the model cannot take, before any slow step
    known, notices = without_copies(known, counts.overlaps)
    plan = plan_validation(known, counts.overlaps, model)
    if absent := sorted(for_any_length(model.features.streams) - set(counts.streams)):
        notices.append(f"These counts hold no {' or '.join(absent)}, so the model does without.")

    if asked != model.population == NO_POPULATION:
        notices.append(
            "No reference population fits these texts, so only the corpus shows how words move "
            "with genre and subject. `bayesattrib population` builds one."
        )

    main = partial(fit_model, plan.known, plan.model, engine=engine, seed=seed, draws=draws)
    tasks: list[Callable[[], Any]] = [
        main,
        *plan.tasks,
        partial(beside_the_model, known, counts.overlaps, model),
    ]
    progress(
        f"Fitting the {model.name} model, and refitting {len(plan.tasks)} times to calibrate it"
    )
    fit, *parts, (delta, tallies, wording) = side_by_side(
        tasks, lambda number: progress(f"  {number} of {len(tasks)} done")
    )
    if not fit.diagnostics["converged"]:
        advice = "; ask for more draws" if engine == "nuts" else "; check it with NUTS"
        notices.append(
            f"The {engine} engine did not converge, so do not rely on these odds{advice}."
        )
    features, peers = len(fit.scorer.frequency), peers_of_candidates(known.documents)
    if strangers := sorted(set(known.documents.author) - peers):
        notices.append(
            "These background authors have no text in the candidates' genres, so telling a text "
            f"from theirs does little to rule out someone else: {some_of(strangers)}."
        )
    if population := load_population(model.population):
        usual = UsualDistance.fit(Trials.joined(parts), model.constants)
        parts += population_trials(population, fit.scorer, usual, counts.settings)
    trials = Trials.joined(parts)
    return CalibratedFit(
        fit,
        Calibration.fit(trials, features, model.constants, plan.whole_works, peers, plan.gain),
        delta,
        known.documents,
        {"settings": dict(counts.settings), "pair_tokens": list(counts.pair_tokens)},
        wording,
        (*notices, *plan.notices),
        trials,
        tallies,
    )


def beside_the_model(
    known: Counts, overlaps: pd.DataFrame, model: Model
) -> tuple[DeltaReference, tuple[Tally, ...], np.ndarray]:
    """Delta's reference and its track record, and the fingerprint of the known texts."""
    tallies = delta_record(known, overlaps, model.constants)
    return DeltaReference.from_known(known), tallies, fingerprint(known)


def require_candidate(documents: pd.DataFrame) -> None:
    """Refuse a corpus with nobody to attribute a text to."""
    if not (documents.role == CANDIDATE).any():
        raise InputError(
            "attribution needs known texts by a candidate; the known authors are: "
            f"{some_of(sorted(set(documents.author))) or 'none'}"
        )
