"""All that scoring needs of a fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesattrib.constants import Constants
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.model.metadata import metadata_of
from bayesattrib.prediction.laplace import (
    NEWCOMER,
    Score,
    covariance_from,
    hessian_of,
    score_text,
)
from bayesattrib.prediction.profiles import Profiles
from bayesattrib.prediction.scores import Scores, usual_weights

TEXTS_AT_ONCE = 500
COMPARED = 200  # features; a distance between kinds of text shows in the commonest


@dataclass(frozen=True)
class Text:
    """One text or passage as a model sees it."""

    counts: np.ndarray
    words: float
    metadata: Mapping[str, Any]


@dataclass(frozen=True)
class Scorer:
    """A vocabulary, and each known author's predictive distribution over it.

    Attributes
    ----------
    form
        A `NegativeBinomialForm` or a `GraphForm`. None in a saved fit that needs its function.
    levels
        The labels of each declared column.
    observed_rates
        Authors by features: the plain rates in their known texts; NaN if they were not kept.
    loading
        Factors by features.
    domains
        Two tables of authors by features: the effect of the domain of their known texts, and their
        whole departure in log rate. They have no rows if the model finds no domains.
    profiles
        By stream. Their terms end the vocabulary, and the other arrays are without them.
    """

    vocabulary: Vocabulary
    authors: tuple[str, ...]
    form: Any
    levels: dict[str, list[str]]
    frequency: np.ndarray
    observed_rates: np.ndarray
    loading: np.ndarray
    domains: np.ndarray
    constants: Constants
    profiles: Mapping[str, Profiles] = field(default_factory=dict)
    is_level: bool = False

    @property
    def hypotheses(self) -> list[str]:
        """The known authors, background ones too, and last an author who is not among them."""
        return [*self.authors, SOMEONE_ELSE]

    @property
    def counted(self) -> Vocabulary:
        """The features whose counts are modelled, which are all but the profiles' terms."""
        return self.vocabulary.take(slice(len(self.frequency)))

    def restricted(self, features: np.ndarray) -> Self:
        """The marginal distribution of some counts, with no profiles. It needs no refit."""
        names = ("frequency", "observed_rates", "loading", "domains")
        return replace(
            self,
            vocabulary=self.vocabulary.take(features),
            profiles={},
            form=self.form.restricted(features),
            **{name: getattr(self, name).take(features, -1) for name in names},
        )

    @cached_property
    def levelled(self) -> Self:
        """The scorer that calibration takes: every hypothesis is equally uncertain in its rates.

        Word by word, that uncertainty includes what the factors explain. So the raw density favours
        whoever is best known, for any text.
        """
        share = self.constants.levelling
        return replace(self, form=self.form and self.form.levelled(share), is_level=share == 1)

    def texts(self, counts: Counts, passages: pd.DataFrame | None = None) -> Iterator[Text]:
        """Each passage, or else each whole text, one at a time."""
        require_lengths(counts)
        if missing := sorted(set(self.vocabulary.streams) - set(counts.streams)):
            raise InputError(f"the model uses {missing[0]}, which these counts do not hold")
        tabulator = Tabulator(counts, self.vocabulary)
        metadata = metadata_of(counts.documents, self.levels).to_dict("index")
        passages = counts.spans() if passages is None else passages
        for first in range(0, len(passages), TEXTS_AT_ONCE):
            some = passages.iloc[first : first + TEXTS_AT_ONCE]
            yield from map(Text, tabulator.passages(some), some.words, map(metadata.get, some.text))  # type: ignore[arg-type]

    def score(self, text: Text) -> Score:
        """One text under every hypothesis."""
        if self.form is None:
            raise InputError(
                "this fit has a likelihood of its own, and a saved fit holds no code; "
                "give its function as the model"
            )
        cells = self.form.of_text(text.counts[: len(self.frequency)], text.words, text.metadata)
        ranges, usual = self.stream_ranges, self.usual_covariance(text)
        parts = [own for name, own in ranges.items() if name not in self.profiles]
        score = score_text(
            cells, self.loading, self.domains, self.constants, usual, self.is_level, parts
        )
        found = [own.score(text.counts[ranges[n]], text.words) for n, own in self.profiles.items()]
        return replace(score, total=sum((own.total for own in found), score.total), profiles=found)

    @cached_property
    def undeclared(self) -> dict[str, Any]:
        """The metadata of a text of which nothing is declared."""
        return metadata_of(pd.DataFrame({"year": [np.nan]}), self.levels).to_dict("records")[0]

    @cached_property
    def _covariances(self) -> dict[tuple[float, ...], np.ndarray]:
        return {}

    def usual_covariance(self, text: Text) -> np.ndarray:
        """Of the factors, in a text with the pooled frequencies, and of like length and labels."""
        words = 2 ** (round(2 * np.log2(text.words)) / 2)
        labels = {name: own for name, own in text.metadata.items() if name.endswith("_index")}
        if (key := (words, *labels.values())) not in self._covariances:
            counts = np.round(self.frequency * words)
            cells = self.form.of_text(counts, words, self.undeclared | labels)
            curvature = cells.derivatives(np.zeros(len(counts), np.float32), NEWCOMER)[1]
            self._covariances[key] = covariance_from(hessian_of(self.loading, curvature))
        return self._covariances[key]

    @cached_property
    def by_frequency(self) -> np.ndarray:
        """The positions of the features, the commonest first."""
        return np.argsort(-self.frequency, kind="stable")

    @cached_property
    def stream_ranges(self) -> dict[str, slice]:
        """Where each stream's features lie. A vocabulary holds one stream after another."""
        sizes = Counter(self.vocabulary.streams)
        ends = np.cumsum(list(sizes.values()))
        return {n: slice(end - sizes[n], end) for n, end in zip(sizes, ends, strict=True)}

    @property
    def stream_weights(self) -> dict[str, float]:
        """What each stream weighs before any trial."""
        return usual_weights(self.stream_ranges, self.constants)

    @cached_property
    def common_roots(self) -> tuple[np.ndarray, np.ndarray]:
        """The features that show what kind a text is of, and the roots of each author's rates."""
        common = self.by_frequency[:COMPARED]
        return common, np.sqrt(self.observed_rates[:, common])

    def distances(self, text: Text) -> np.ndarray:
        """To each author's known texts: the squared Hellinger distance in common features."""
        common, roots = self.common_roots
        return np.square(np.sqrt(text.counts[common] / text.words) - roots).sum(1)

    def scores_of(self, texts: Iterable[Text], index: Any) -> Scores:
        """The scores of some texts, by stream."""
        weights = np.array(list(self.stream_weights.values()))
        totals, parts, information, distances, domains = [], [], [], [], []
        for text in texts:
            score = self.score(text)
            densities, informative = score.by_part()
            both, own = np.vstack([score.total, densities]), weights @ informative[:, :-1]
            own = np.maximum(own, 0)
            if self.is_level:
                both, own = equally_distinctive(both, own, self.constants.lead_information)
            totals.append(both[0])
            parts.append(both[1:])
            information.append(own)
            distances.append(self.distances(text))
            domains.append(self.authors[score.domain] if score.domain >= 0 else "")
        if not np.isfinite(totals).all():
            raise FloatingPointError("a text's log density is not finite")

        def table(rows: Any, columns: Any = self.hypotheses) -> pd.DataFrame:
            return pd.DataFrame(np.reshape(rows, (-1, len(columns))), index, columns, float)

        by_stream = {
            n: table([own[k] for own in parts]) for k, n in enumerate(self.stream_ranges) if k
        }
        return Scores(
            table(totals),
            by_stream,
            table(distances, list(self.authors)),
            np.array(domains, object),
            table(information, list(self.authors)),
        )

    def scores(self, counts: Counts, passages: pd.DataFrame | None = None) -> Scores:
        """Of passages, or else of whole texts."""
        index = counts.documents.index if passages is None else passages.index
        return self.scores_of(self.texts(counts, passages), index)


def equally_distinctive(
    densities: np.ndarray, information: np.ndarray, least: float
) -> tuple[np.ndarray, np.ndarray]:
    """Rows of log densities, and the authors' information, as if all lay as far from a newcomer.

    A text shows an uncertain share of its author's habits, so the odds of a distinctive author
    swing further than their information warrants.
    """
    usual, newcomer = np.full_like(information, information.mean()), densities[:, -1:]
    factor = np.r_[(usual + least) / (information + least), 1]
    return newcomer + (densities - newcomer) * factor, usual


def require_lengths(counts: Counts) -> None:
    """Refuse a table of frequencies."""
    if not counts.has_lengths:
        raise InputError(
            "this table holds frequencies without text lengths. That is enough for "
            "`bayesattrib delta`; the count models need the texts, or counts with their lengths"
        )
