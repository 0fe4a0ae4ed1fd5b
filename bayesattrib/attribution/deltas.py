"""The two Deltas that stand beside the odds, and how they did on held-out works of the corpus."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from bayesattrib.calibration.folds import unit_folds
from bayesattrib.calibration.track_record import BAND_EDGES
from bayesattrib.calibration.trials import trial_passages
from bayesattrib.calibration.works import work_numbers
from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.comparison.distances import MEASURES
from bayesattrib.constants import Constants
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.features.rates import word_rates

# By the name of its column. Both scale alike, so one reference serves.
DELTAS = {"delta": "burrows", "cosine_delta": "cosine"}
FOLDS = 4
FEWEST_TRIALS = 5

type Tally = Mapping[str, int]  # `shortest`, `longest`, `trials`, and each Delta's `_wrong`


def both_deltas(reference: DeltaReference) -> dict[str, DeltaReference]:
    """The reference under each measure, by the name of its column."""
    return {name: replace(reference, distance=MEASURES[own][1]) for name, own in DELTAS.items()}


def delta_record(known: Counts, overlaps: pd.DataFrame, constants: Constants) -> tuple[Tally, ...]:
    """Each Delta's errors on the candidates' held-out works, for each band of lengths."""
    author, is_candidate = known.documents.author, known.documents.role == CANDIDATE
    if author[is_candidate].nunique() < 2:
        return ()
    work, trials = work_numbers(known, overlaps, constants), []
    passages = trial_passages(known.select(is_candidate), work)
    for fold in unit_folds(author, work, FOLDS):
        own = passages[passages.text.isin(author.index[fold])]
        with suppress(InputError):  # too little is left to measure a Delta on
            trials += [tried(known.select(~fold), known, own)] if len(own) else []
    if not trials:
        return ()
    table = pd.concat(trials)
    return tuple(
        {"shortest": int(own.words.min()), "longest": int(own.words.max()), "trials": len(own)}
        | {f"{name}_wrong": int(own[name].sum()) for name in DELTAS}
        for _, own in table.groupby(np.searchsorted(BAND_EDGES, table.words))
    )


def tried(rest: Counts, known: Counts, passages: pd.DataFrame) -> pd.DataFrame:
    """Each passage's length, and whether each Delta is wrong about it, knowing only the `rest`."""
    reference = DeltaReference.from_known(rest)
    rates, names = word_rates(known, reference.words, passages), np.array(reference.candidates)
    wrong = {
        name: names[own.distances(rates).argmin(1)] != passages.author.to_numpy()
        for name, own in both_deltas(reference).items()
    }
    return passages[["words"]].assign(**wrong)


def right_share(record: Sequence[Mapping[str, float]], wrong: str, words: int) -> float:
    """The share right in a record's band of lengths nearest this one; NaN with too few trials."""
    bands = [band for band in record if band["trials"] >= FEWEST_TRIALS]
    if not bands:
        return np.nan
    apart = [max(band["shortest"] / words, words / band["longest"]) for band in bands]
    band = bands[int(np.argmin(apart))]
    return 1 - band[wrong] / band["trials"]
