"""The `delta` call: each disputed text's distance to each candidate, and how firm the order is."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from bayesattrib.comparison.delta import DeltaReference, DeltaSettings
from bayesattrib.comparison.stability import resampled_shares, word_count_shares
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.features.rates import word_rates


@dataclass(frozen=True)
class DeltaResult:
    """Distances, which are not probabilities: the nearest candidate need not be the author.

    Attributes
    ----------
    table
        A row per disputed `text` and `candidate`, nearest first: `rank`, `distance`, `margin` (the
        best other candidate's distance minus this one's), and the shares of wins when words and
        texts are resampled (`wins_resampled`) and as the word count varies (`wins_by_word_count`).
    reference
        The words, scales and profiles, from the known texts.
    """

    table: pd.DataFrame
    reference: DeltaReference
    counts: Counts
    settings: DeltaSettings
    notices: tuple[str, ...]

    @property
    def nearest(self) -> pd.DataFrame:
        """A row per disputed text: its nearest candidate, and the runner-up."""
        step = len(self.reference.candidates)
        best = self.table.iloc[::step].drop(columns="rank").reset_index(drop=True)
        runner_up = self.table.candidate.to_numpy()[1::step] if step > 1 else ""
        best.insert(3, "runner_up", runner_up)
        return best.rename(columns={"candidate": "nearest"})


def margins(distances: np.ndarray) -> np.ndarray:
    """Texts by candidates: the least distance of any other candidate, minus this one's."""
    if distances.shape[1] < 2:
        return np.full_like(distances, np.nan)
    least, second = np.hsplit(np.partition(distances, 1, axis=1)[:, :2], 2)
    return np.where(distances == least, second, least) - distances


def delta(
    source: Source,
    disputed: Disputed = (),
    settings: DeltaSettings | None = None,
    *,
    rounds: int = 100,
    seed: int = 0,
) -> DeltaResult:
    """Measure Burrows's Delta, or a relative, from each disputed text to each candidate.

    Parameters
    ----------
    source
        A folder, a manifest, a DataFrame of texts, a table of counts, a `Corpus` or `Counts`.
    disputed
        More disputed texts.
    settings
        By default Burrows's Delta on the 500 most frequent words, to author profiles.
    rounds, seed
        Of the resampling.
    """
    settings = settings or DeltaSettings()
    counts = as_counts(source, disputed, (WORDS,))[1]
    by_text = DeltaReference.from_known(counts.known(), replace(settings, nearest_text=True))
    reference = by_text if settings.nearest_text else by_text.averaged()
    texts = counts.disputed().documents.index.to_numpy()
    rates = word_rates(counts.disputed(), reference.words)
    distances = reference.distances(rates)
    order = np.argsort(distances, axis=1, kind="stable")
    figures = {
        "distance": distances,
        "margin": margins(distances),
        "wins_resampled": resampled_shares(by_text, rates, settings.nearest_text, rounds, seed),
        "wins_by_word_count": word_count_shares(reference, rates),
    }
    table = pd.DataFrame(
        {
            "text": np.repeat(texts, order.shape[1]),
            "candidate": np.array(reference.candidates, object)[order.ravel()],
            "rank": np.tile(np.arange(1, order.shape[1] + 1), len(texts)),
        }
        | {name: np.take_along_axis(values, order, 1).ravel() for name, values in figures.items()}
    )
    notices = list(counts.notices)
    if settings.words == "frequent" and len(reference.words) < settings.word_count:
        notices.append(
            f"Only {len(reference.words)} of the {settings.word_count} words asked for occur"
            " in enough known texts and vary among them."
        )
    if not len(texts):
        notices.append("The corpus has no disputed text.")
    if len(reference.candidates) == 1:
        notices.append("A sole candidate is always the nearest; `verify` suits that question.")
    return DeltaResult(table, reference, counts, settings, tuple(notices))
