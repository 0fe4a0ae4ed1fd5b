"""Scoring held-out passages, whose authors are known, with everything refitted without them."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from bayesattrib.comparison.methods import Method
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.passages import cut_passages
from bayesattrib.fitting.fit import fit_scorer
from bayesattrib.model.specification import Model
from bayesattrib.workers import in_parallel

LENGTHS = (100, 500, 2000, 8000)
PASSAGES_PER_LENGTH = 200
MOST_PER_TEXT = 10


@dataclass(frozen=True)
class Trials:
    """Held-out passages and their raw scores, row for row.

    Attributes
    ----------
    passages
        `text`, `author`, `work`, `words`, `length` (as asked for; 0 for a whole text) and `fold`.
    scores
        By author, NaN for one who was not in the fold; and `(someone else)` if the method has it.
    """

    passages: pd.DataFrame
    scores: pd.DataFrame

    @classmethod
    def joined(cls, parts: Sequence["Trials"]) -> Self:
        """The trials of several folds."""
        if not parts:
            columns = {"text": str, "author": str, "work": int, "words": int, "length": int}
            empty = pd.DataFrame(columns=[*columns, "fold"]).astype(columns)
            return cls(empty, pd.DataFrame(columns=[SOMEONE_ELSE], dtype=float))
        passages = [part.passages.assign(fold=number) for number, part in enumerate(parts)]
        scores = pd.concat([part.scores for part in parts], ignore_index=True)
        return cls(pd.concat(passages, ignore_index=True), scores)

    @property
    def by_author(self) -> pd.DataFrame:
        """The scores of named authors; minus infinity for those not in the fold."""
        return self.scores.drop(columns=SOMEONE_ELSE, errors="ignore").fillna(-np.inf)

    @property
    def truth(self) -> np.ndarray:
        """The column of `by_author` that is right, or -1 where the author was an outsider."""
        scores = self.by_author
        column = scores.columns.get_indexer(self.passages.author)
        present = np.isfinite(scores.to_numpy()[np.arange(len(column)), column])
        return np.where(present, column, -1)

    def select(self, keep: Any) -> Self:
        """The trials where the boolean `keep` is true."""
        keep = np.asarray(keep, bool)
        return type(self)(self.passages[keep], self.scores[keep])


def model_method(model: Model) -> Method:
    """A Bayesian model in the form of the comparison methods."""

    def method(known: Counts, counts: Counts, passages: pd.DataFrame) -> pd.DataFrame:
        return fit_scorer(known, model).log_densities(counts, passages)

    return method


def trial_passages(
    known: Counts,
    work: pd.Series,
    lengths: Sequence[int] = LENGTHS,
    number: int = PASSAGES_PER_LENGTH,
) -> pd.DataFrame:
    """About `number` passages of each length, and as many whole texts, shared among the authors."""
    author = known.documents.author
    each_author = max(number // author.nunique(), 2)
    found = [known.spans().assign(length=0)]
    most = int(np.clip(round(number / len(author)), 1, MOST_PER_TEXT))
    found += [cut_passages(known, words, most).assign(length=words) for words in lengths]
    passages = pd.concat(found).drop_duplicates(["first", "stop"])
    passages = passages.assign(
        author=author[passages.text].to_numpy(), work=work[passages.text].to_numpy()
    ).sort_values(["work", "text", "length", "first"], ignore_index=True)
    groups = passages.groupby(["author", "length"])
    place, size = groups.cumcount(), groups.text.transform("size")
    return passages[(place * each_author * 2) % size < each_author * 2]


def run_fold(method: Method, known: Counts, held_out: np.ndarray, passages: pd.DataFrame) -> Trials:
    """Fit without the held-out texts, and score their passages."""
    passages = passages[passages.text.isin(known.documents.index[held_out])]
    scores = method(known.select(~held_out), known, passages)
    return Trials(passages[["text", "author", "work", "words", "length"]], scores)


def side_by_side(
    tasks: Sequence[Callable[[], Any]], done: Callable[[int], None] = lambda number: None
) -> list[Any]:
    """Run the tasks through joblib, in threads unless `joblib.parallel_config` says otherwise.

    Each has one BLAS thread, so its numbers do not depend on how many workers there are.
    """
    results = []
    with threadpool_limits(1):
        for result in in_parallel(operator.call, tasks, local=False):
            results.append(result)
            done(len(results))
    return results
