"""Calibrating the probability that a text is mixed, on texts spliced from held-out works."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from bayesattrib.attribution.result import Attribution
from bayesattrib.calibration.folds import plan_folds
from bayesattrib.calibration.outsiders import case_weights, fit_line
from bayesattrib.calibration.works import work_numbers
from bayesattrib.constants import Constants
from bayesattrib.counts.counts import BLOCK_WORDS, Counts
from bayesattrib.fitting.fit import fit_scorer
from bayesattrib.model.data import modelled
from bayesattrib.segmentation.chain import MIXED
from bayesattrib.segmentation.evidence import Judge
from bayesattrib.segmentation.passages import PASSAGE_WORDS, even_passages, passage_length
from bayesattrib.workers import side_by_side

FOLDS = 2  # so that every author with two works has one in each, to splice with the others'
MOST_WORKS = 12  # of a fold
MOST_EXCERPTS = 2  # of a work
SHORTEST_TRIAL = 4 * PASSAGE_WORDS
MOST_JOINS = 3
SECOND_SHARE = (0.1, 0.5)
# The centres and widths of the raw evidence that favours neither answer, and of the log slope.
LINE_PRIOR = np.array([[0.0, 0.0], [2.0, 0.5]])

UNCALIBRATED = "The probability of a mixed text is not calibrated here: {}."
SAVED_FIT = "a saved fit or a table without blocks holds no passages to splice"
FEW_WORKS = f"that needs two authors with two separate works each, of {SHORTEST_TRIAL:,} words"


@dataclass(frozen=True)
class MixtureLine:
    """From the raw evidence for a mixed text to its probability.

    Attributes
    ----------
    doubt
        The share of any probability that the amount of validation leaves undecided.
    threshold, slope
        The raw evidence that favours neither answer, and the factor on the rest.
    """

    doubt: float
    threshold: float = 0.0
    slope: float = 1.0

    @classmethod
    def fit(cls, cases: pd.DataFrame, constants: Constants) -> Self:
        """From the trials' `ln_ratio`, whether each was `mixed`, and its `author` and `work`."""
        weights = case_weights(cases.assign(same=cases.mixed), constants)
        line = fit_line(cases.ln_ratio.to_numpy(), cases.mixed.to_numpy(), weights, LINE_PRIOR)
        return cls(1 / (2 * weights.sum() + 2), *line)

    def probability(self, ln_ratio: float) -> float:
        """Never surer than validation supports."""
        found = expit(logit(MIXED) + self.slope * (ln_ratio - self.threshold))
        return float((1 - self.doubt) * found + self.doubt / 2)


@dataclass(frozen=True)
class Fold:
    """The known texts, those that are held out, and the span of the longest of each work to try."""

    known: Counts
    held_out: np.ndarray
    works: pd.DataFrame

    def excerpts(self, words: int) -> pd.DataFrame:
        """The passages of each `excerpt`. A work that is shorter is taken whole."""
        found: list[pd.DataFrame] = []
        for row in self.works.itertuples():
            blocks = min(words // BLOCK_WORDS, row.stop - row.first)
            number = min((row.stop - row.first) // blocks, MOST_EXCERPTS)
            source = {"text": row.text, "author": row.author, "work": row.work}
            for middle in np.linspace(row.first, row.stop, 2 * number + 1)[1::2]:
                first, size = int(middle - blocks / 2), passage_length(min(words, row.words))
                passages = even_passages(self.known, first, first + blocks, size)
                found.append(passages.assign(excerpt=len(found), **source))
        return pd.concat(found, ignore_index=True)

    def trials(self, judge: Judge, words: int) -> Iterator[tuple[str, int, bool, float]]:
        """Each excerpt as it is, and spliced with another author's, with the raw evidence."""
        random, passages = np.random.default_rng(0), self.excerpts(words)
        texts = list(judge.scorer.texts(self.known, passages))
        evidence = judge.evidence(texts)
        groups = passages.groupby(["excerpt", "author", "work"])
        excerpts = [(author, work, list(own.index)) for (_, author, work), own in groups]
        for author, work, rows in excerpts:
            others = [theirs for name, _, theirs in excerpts if name != author]
            mixed = spliced(rows, others[random.integers(len(others))], random)
            for is_mixed, chosen in ((False, rows), (True, mixed)):
                joins = np.full(len(chosen) - 1, 1 / (len(chosen) - 1))
                theirs = evidence.moved(np.array(chosen), 0)
                mixture = judge.mixture([texts[n] for n in chosen], theirs, joins, 0)
                yield author, work, is_mixed, mixture.ln_ratio

    def cases(self, result: Attribution, lengths: Iterable[int]) -> pd.DataFrame:
        """The trials at each `length`, by a judge who has seen nothing of the held-out texts."""
        fit = result.calibrated
        scorer = fit_scorer(self.known.select(~self.held_out), fit.model)
        judge = Judge(scorer, fit.calibration, result.prior)
        rows = [(words, *trial) for words in lengths for trial in self.trials(judge, words)]
        return pd.DataFrame(rows, columns=["length", "author", "work", "mixed", "ln_ratio"])


def spliced[T](own: list[T], other: list[T], random: np.random.Generator) -> list[T]:
    """One text with a share of its passages given over to another's, at one to three joins."""
    taken = int(np.clip(round(random.uniform(*SECOND_SHARE) * len(own)), 1, len(other)))
    kept, joins = own[: len(own) - taken], random.integers(1, MOST_JOINS + 1)
    if joins == 1:
        return kept + other[:taken]
    place = random.integers(1, len(kept))
    inserted = taken if joins == 2 else -(-taken // 2)
    return kept[:place] + other[:inserted] + kept[place:] + other[inserted:taken]


def folds_of(result: Attribution, known: Counts) -> list[Fold]:
    """Half of each author's works, and then the other half, if they leave enough to splice."""
    fit = result.calibrated
    work = work_numbers(known, result.counts.overlaps, fit.model.constants)
    known = modelled(known, fit.model)
    author, work = known.documents.author, work[known.documents.index]
    spans = known.spans().assign(author=author.to_numpy(), work=work.to_numpy())
    long = spans.stop - spans["first"] >= SHORTEST_TRIAL / BLOCK_WORDS

    def works_to_try(held_out: np.ndarray) -> pd.DataFrame:
        works = spans[held_out & long].sort_values("words", ascending=False, kind="stable")
        works = works.drop_duplicates("work")
        # Every author's longest work comes before anyone's second, and candidates first.
        turns = ~works.author.isin(fit.candidates), works.groupby("author").cumcount()
        return works.iloc[np.lexsort(turns)[:MOST_WORKS]]

    return [
        Fold(known, held_out, works_to_try(held_out))
        for held_out in plan_folds(author, work, FOLDS, strangers=False)
        if spans.author[held_out & long].nunique() > 1 and set(author[~held_out]) == set(author)
    ]


def trial_length(words: int, folds: list[Fold]) -> int:
    """Texts of like length share their trials: each doubling, up to the longest work."""
    longest = max(SHORTEST_TRIAL, *(fold.works.words.max() for fold in folds))
    return int(min(SHORTEST_TRIAL * 2 ** max(round(np.log2(words / SHORTEST_TRIAL)), 0), longest))


def mixture_lines(
    result: Attribution, lengths: Mapping[str, int]
) -> tuple[dict[str, MixtureLine], list[str]]:
    """The line for each text of these lengths, and notices of how the trials went."""
    calibration, known = result.calibrated.calibration, result.fitted_counts
    spans = known.spans()
    if not (spans.stop - spans["first"] > 1).any():
        return {}, [UNCALIBRATED.format(SAVED_FIT)]
    if not (calibration.whole_works and (folds := folds_of(result, known))):
        return {}, [UNCALIBRATED.format(FEW_WORKS)]
    tried = {name: trial_length(words, folds) for name, words in lengths.items()}
    tasks = [partial(fold.cases, result, set(tried.values())) for fold in folds]
    trials = pd.concat(side_by_side(tasks, local=True), ignore_index=True)
    lines, notices = {}, []
    for words, cases in trials.groupby("length"):
        line = lines[words] = MixtureLine.fit(cases, calibration.constants)
        called = cases.ln_ratio.map(line.probability) > 0.5
        notices.append(
            f"In held-out texts of up to {words:,} words, {called[cases.mixed].sum()} of "
            f"{cases.mixed.sum()} spliced ones were called mixed, and "
            f"{called[~cases.mixed].sum()} of {(~cases.mixed).sum()} by one author."
        )
    return {name: lines[words] for name, words in tried.items()}, notices
