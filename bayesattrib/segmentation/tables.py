"""From the authors drawn along one text to its tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bayesattrib.attribution.odds import INTERVAL
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.segmentation.passages import is_boundary

SUMMARY_COLUMNS = [
    "words",
    "passages",
    "probability_mixed",
    "changes",
    "main_hand",
    "main_share",
    "second_hand",
    "second_share",
    "calibrated",
]
CHANGE_COLUMNS = {"word": int, "word_low": int, "word_high": int, "probability": float}


@dataclass(frozen=True)
class Hands:
    """The posterior of who wrote each passage of one text.

    Attributes
    ----------
    passages
        Their `words` and `division`.
    whole
        The probability of each hypothesis, if one hand wrote it all.
    authors
        Draws by passages: the hypothesis, if the text is mixed. There may be no draws.
    mixed, calibrated
        The probability that it is, and whether that was calibrated on the user's corpus.
    least_reported
        A change that is less likely than this is not listed.
    """

    passages: pd.DataFrame
    whole: pd.Series
    authors: np.ndarray
    mixed: float
    calibrated: bool = False
    least_reported: float = 0.5

    @property
    def words(self) -> np.ndarray:
        """The length of each passage."""
        return self.passages.words.to_numpy()

    @property
    def each_draw(self) -> float:
        """The probability that one draw stands for."""
        return self.mixed / max(len(self.authors), 1)

    @cached_property
    def drawn(self) -> np.ndarray:
        """Passages by hypotheses: in how many draws each wrote it."""
        return np.array([np.bincount(own, minlength=len(self.whole)) for own in self.authors.T])

    @cached_property
    def probabilities(self) -> np.ndarray:
        """Passages by hypotheses."""
        single = 1 - self.each_draw * len(self.authors)
        return self.each_draw * self.drawn + single * self.whole.to_numpy()

    def by_hypothesis(self, rows: pd.DataFrame, probabilities: np.ndarray) -> pd.DataFrame:
        """Consecutive stretches of these `words`, each with a row per hypothesis."""
        names, last = self.whole.index, rows.words.cumsum()
        known = np.where(names == SOMEONE_ELSE, np.nan, probabilities)
        with np.errstate(invalid="ignore"):
            closed = known / np.nansum(known, 1, keepdims=True)
        places = pd.DataFrame({"first_word": last - rows.words + 1, "last_word": last})
        return places.iloc[np.repeat(range(len(rows)), len(names))].assign(
            candidate=np.tile(names, len(rows)),
            probability=probabilities.ravel(),
            closed_set_probability=closed.ravel(),
            division=np.repeat(rows.division.to_numpy(), len(names)),
        )

    def table(self) -> pd.DataFrame:
        """A row per passage and hypothesis."""
        return self.by_hypothesis(self.passages, self.probabilities)

    def divisions(self) -> pd.DataFrame:
        """A row per division and hypothesis, with its mean probability over the words."""
        starts = np.r_[0, np.flatnonzero(is_boundary(self.passages)) + 1]
        rows = self.passages.iloc[starts].assign(words=np.add.reduceat(self.words, starts))
        sums = np.add.reduceat(self.probabilities * self.words[:, None], starts)
        table = self.by_hypothesis(rows, sums / sums.sum(1, keepdims=True))
        return table.loc[table.division != "", ["division", *table.columns.drop("division")]]

    def shares(self) -> pd.DataFrame:
        """A row per hypothesis, with its share of the words, largest first."""
        draws, weights = len(self.authors), self.words / self.words.sum()
        drawn = np.zeros((draws, len(self.whole)))
        np.add.at(drawn, (np.arange(draws)[:, None], self.authors), weights)
        cases = np.vstack([drawn, np.eye(len(self.whole))])
        chances = np.r_[np.full(draws, self.each_draw), (1 - self.each_draw * draws) * self.whole]
        low, high = np.quantile(cases, INTERVAL, 0, weights=chances, method="inverted_cdf")
        share = chances @ cases
        # A small chance of another author moves the mean, though not the quantiles.
        ends = {"share_low": np.minimum(low, share), "share_high": np.maximum(high, share)}
        found = pd.DataFrame({"candidate": self.whole.index, "share": share, **ends})
        return found.sort_values("share", ascending=False, kind="stable")

    def drawn_near(self, places: np.ndarray) -> list[np.ndarray]:
        """For each place, each draw's nearest change, if it has one within halfway to the next."""
        changed, found = np.diff(self.authors) != 0, []
        edges = np.r_[0, (places[:-1] + places[1:]) // 2 + 1, changed.shape[1]]
        for place, first, stop in zip(places, edges, edges[1:], strict=False):
            near = first + np.argsort(np.abs(np.arange(first, stop) - place), kind="stable")
            own = changed[:, near]
            found.append(near[own[own.any(1)].argmax(1)])
        return found

    @cached_property
    def changes(self) -> pd.DataFrame:
        """A row for each place where the likeliest author changes."""
        places = np.flatnonzero(np.diff(self.drawn.argmax(1)))
        while True:
            stretches = np.add.reduceat(self.drawn * self.words[:, None], np.r_[0, places + 1])
            authors, near = stretches.argmax(1), self.drawn_near(places)
            differ = np.diff(authors) != 0
            chances = np.array([self.each_draw * len(own) for own in near]) * differ
            if (chances > self.least_reported).all():
                break
            places = np.delete(places, chances.argmin())  # its two sides become one stretch
        joins, names, rows = np.cumsum(self.words)[:-1], self.whole.index[authors], []
        # Away from a division's edge, the hand may change anywhere in a passage.
        inside = ~is_boundary(self.passages)
        earliest = joins - inside * self.words[:-1] // 2
        latest = joins + inside * self.words[1:] // 2
        for number, place in enumerate(places):
            low, high = np.quantile(near[number], INTERVAL, method="inverted_cdf")
            interval = earliest[min(low, place)], latest[max(high, place)]
            rows.append([joins[place], *interval, chances[number], *names[number : number + 2]])
        columns = [*CHANGE_COLUMNS, "before", "after"]
        return pd.DataFrame(rows, columns=columns).astype(CHANGE_COLUMNS)

    def summary(self) -> pd.DataFrame:
        """One row: whether the text is mixed, and its two largest shares."""
        first, second = self.shares().head(2).itertuples()
        row = [
            self.words.sum(),
            len(self.words),
            self.mixed,
            (self.changes.probability > 0.5).sum(),
        ]
        row += [first.candidate, first.share, second.candidate, second.share, self.calibrated]
        return pd.DataFrame([row], columns=SUMMARY_COLUMNS)
