"""From one text's chain of hands to its tables."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.odds import shares
from bayesattrib.prediction.scorer import Text
from bayesattrib.segmentation.chain import Chain
from bayesattrib.segmentation.evidence import identities, resemblance

DRAWS = 1000
INTERVAL = (0.05, 0.95)
SUMMARY_COLUMNS = [
    "words",
    "passages",
    "probability_mixed",
    "changes",
    "main_hand",
    "main_share",
    "second_hand",
    "second_share",
]
CHANGE_COLUMNS = {"word": int, "word_low": int, "word_high": int, "probability": float}


@dataclass(frozen=True)
class Hands:
    """The posterior of who wrote each passage of one text.

    Attributes
    ----------
    probabilities
        Passages by hypotheses.
    likeliest
        Each passage's likeliest hand, before it is named.
    authors, changed
        Draws by passages: the hypothesis, and whether the hand changes after the passage.
    doubt
        The share of any probability that the amount of validation leaves undecided.
    """

    names: pd.Index
    words: np.ndarray
    probabilities: np.ndarray
    likeliest: np.ndarray
    authors: np.ndarray
    changed: np.ndarray
    doubt: float

    @classmethod
    def of(cls, fit: CalibratedFit, passages: list[Text], prior: pd.Series, seed: int) -> Self:
        """From one text's consecutive passages."""
        random, words = np.random.default_rng(seed), np.array([p.words for p in passages])
        scores = fit.scorer.levelled.scores_of(passages, range(len(passages)))
        chain = Chain.over(resemblance(fit, fit.calibration.evidence(scores, words)), words)
        hands, paths = chain.probabilities(), chain.paths(DRAWS, random)
        who = identities(fit, hands, passages, prior.to_numpy())
        named = np.column_stack([random.choice(len(prior), DRAWS, p=each) for each in who])
        authors = np.take_along_axis(named, paths, 1)
        # Two hands that turn out to be one candidate are one. Two strangers stay two.
        person = np.where(authors == len(prior) - 1, -1 - paths, authors)
        doubt = fit.calibration.scale.doubt
        changed = np.diff(person) != 0
        return cls(prior.index, words, hands @ who, hands.argmax(1), authors, changed, doubt)

    def chance(self, happened: np.ndarray) -> float:
        """The probability of an event in the draws, never surer than validation supports."""
        return float((1 - self.doubt) * happened.mean() + self.doubt / 2)

    def table(self) -> pd.DataFrame:
        """A row per passage and hypothesis."""
        last = np.cumsum(self.words)
        closed = np.column_stack([shares(self.probabilities[:, :-1]), np.full(len(last), np.nan)])
        place = {"first_word": last - self.words + 1, "last_word": last}
        return pd.DataFrame(
            {name: np.repeat(values, len(self.names)) for name, values in place.items()}
            | {
                "candidate": np.tile(self.names, len(last)),
                "probability": self.probabilities.ravel(),
                "closed_set_probability": closed.ravel(),
            }
        )

    def shares(self) -> pd.DataFrame:
        """A row per hypothesis, with its share of the words, largest first."""
        weights = self.words / self.words.sum()
        drawn = np.zeros((len(self.authors), len(self.names)))
        np.add.at(drawn, (np.arange(len(drawn))[:, None], self.authors), self.words)
        low, high = np.quantile(drawn / self.words.sum(), INTERVAL, 0)
        table = {"share": weights @ self.probabilities, "share_low": low, "share_high": high}
        found = pd.DataFrame({"candidate": self.names, **table})
        return found.sort_values("share", ascending=False, kind="stable")

    def changes(self) -> pd.DataFrame:
        """A row for each place where the likeliest hand changes, more likely than not."""
        joins, rows = np.cumsum(self.words)[:-1], []
        places = np.flatnonzero(np.diff(self.likeliest))
        # Each place answers for the draws' changes up to halfway to its neighbours.
        edges = np.r_[0, (places[:-1] + places[1:]) // 2 + 1, len(joins)]
        stretches = np.split(self.probabilities, places + 1)
        names = [self.names[stretch.sum(0).argmax()] for stretch in stretches]
        for number, place in enumerate(places):
            near = np.arange(edges[number], edges[number + 1])
            near = near[np.argsort(np.abs(near - place), kind="stable")]
            happened = self.changed[:, near].any(1)
            if happened.mean() > 0.5:
                drawn = near[self.changed[happened][:, near].argmax(1)]
                low, high = np.quantile(drawn, INTERVAL, method="inverted_cdf")
                # The hand may change anywhere in a passage, and not only between two.
                interval = (
                    joins[low] - self.words[low] // 2,
                    joins[high] + self.words[high + 1] // 2,
                )
                sides = names[number : number + 2]
                rows.append([joins[place], *interval, self.chance(happened), *sides])
        return pd.DataFrame(rows, columns=[*CHANGE_COLUMNS, "before", "after"]).astype(
            CHANGE_COLUMNS
        )

    def summary(self) -> pd.DataFrame:
        """One row: whether the text is mixed, and its two largest shares."""
        first, second = self.shares().head(2).itertuples()
        mixed = self.chance(self.changed.any(1))
        row = [self.words.sum(), len(self.words), mixed, len(self.changes())]
        row += [first.candidate, first.share, second.candidate, second.share]
        return pd.DataFrame([row], columns=SUMMARY_COLUMNS)
