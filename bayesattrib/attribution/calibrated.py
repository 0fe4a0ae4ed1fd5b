"""A fit with its calibration and its Delta: everything needed to attribute a new text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.overlaps import fingerprint
from bayesattrib.counts.roles import candidate_names, peers_of_candidates
from bayesattrib.errors import InputError
from bayesattrib.fitting.fit import DRAWS, Fit, fit_model
from bayesattrib.fitting.scorer import require_lengths
from bayesattrib.model.data import modelled
from bayesattrib.model.specification import DEFAULT_MODEL, Model, load_model
from bayesattrib.validation.calibration import Calibration
from bayesattrib.validation.plan import plan_validation
from bayesattrib.validation.trials import Trials, side_by_side
from bayesattrib.validation.works import without_copies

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
        The reference for Burrows's Delta.
    documents
        Every known text, with its role and hash.
    counting
        `settings` and `pair_tokens`, by which new texts are counted as the known ones were.
    fingerprint
        Hashes of the known texts' wording, by which an overlap with a new text is found.
    """

    fit: Fit
    calibration: Calibration
    delta: DeltaReference
    documents: pd.DataFrame
    counting: Mapping[str, Any]
    fingerprint: np.ndarray
    notices: tuple[str, ...] = ()

    @property
    def candidates(self) -> list[str]:
        """The candidates, sorted."""
        return candidate_names(self.documents)

    @property
    def is_candidate(self) -> np.ndarray:
        """Which of the scorer's authors are candidates."""
        return np.isin(self.fit.scorer.authors, self.candidates)


def calibrate(
    counts: Counts,
    model: str | Path | Model = DEFAULT_MODEL,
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
    require_rivals(known.documents)
    modelled(known, model)  # refuses a corpus that the model cannot take, before any slow step
    known, notices = without_copies(known, counts.overlaps)
    plan = plan_validation(known, counts.overlaps, model)
    if absent := [name for name in model.features.streams if name not in counts.streams]:
        notices.append(f"These counts hold no {' or '.join(absent)}, so the model does without.")

    main = partial(fit_model, known, plan.model, engine=engine, seed=seed, draws=draws)
    fits = 1 + len(plan.tasks)
    progress(f"Fitting the {model.name} model, and refitting {fits - 1} times to calibrate it")
    fit, *parts = side_by_side([main, *plan.tasks], lambda n: progress(f"  {n} of {fits} done"))
    if not fit.diagnostics["converged"]:
        advice = "; ask for more draws" if engine == "nuts" else "; check it with NUTS"
        notices.append(
            f"The {engine} engine did not converge, so do not rely on these odds{advice}."
        )
    features, peers = len(fit.scorer.vocabulary.labels), peers_of_candidates(known.documents)
    if strangers := sorted(set(known.documents.author) - peers):
        notices.append(
            "These background authors have no text in the candidates' genres, so telling a text "
            f"from theirs does little to rule out someone else: {some_of(strangers)}."
        )
    return CalibratedFit(
        fit,
        Calibration.fit(Trials.joined(parts), features, plan.gain, plan.whole_works, peers),
        DeltaReference.from_known(known),
        known.documents,
        {"settings": dict(counts.settings), "pair_tokens": list(counts.pair_tokens)},
        fingerprint(known),
        (*notices, *plan.notices),
    )


def require_rivals(documents: pd.DataFrame) -> None:
    """Refuse a corpus in which a candidate has nobody to be compared with."""
    if not (documents.role == CANDIDATE).any() or documents.author.nunique() < 2:
        raise InputError(
            "attribution needs known texts by two candidates, or by one candidate and a background "
            f"author; the known authors are: {some_of(sorted(set(documents.author))) or 'none'}"
        )
