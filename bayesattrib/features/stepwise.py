"""Stepwise discriminant selection by Wilks' lambda."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesattrib.errors import InputError
from bayesattrib.features.rates import group_means


@dataclass(frozen=True)
class StepwiseSettings:
    """When a word enters the selection, and when it leaves.

    Attributes
    ----------
    f_enter, f_remove
        The best word outside enters if its partial F reaches `f_enter`; the worst word inside
        leaves if its F falls under `f_remove`. As the best of many, neither is a significance test.
    tolerance
        The least share of a word's within-author variance that the chosen words leave unexplained.
    most_words
        By default half of (texts - authors), beyond which the covariance is too poorly known.
    """

    f_enter: float = 3.84
    f_remove: float = 2.71
    tolerance: float = 0.001
    most_words: int | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.f_remove < self.f_enter:
            raise InputError("F to remove must be at least 0, and less than F to enter")
        if not 0 < self.tolerance < 1:
            raise InputError("the tolerance must lie between 0 and 1")
        if self.most_words is not None and self.most_words < 1:
            raise InputError("the number of words must be at least 1")


class Sweep:
    """The sums of squares and products of centred columns, swept on some of them.

    Only the swept rows and the diagonal are kept, so a step is linear in the number of columns.
    """

    def __init__(self, centred: np.ndarray) -> None:
        self.centred = centred
        self.columns: list[int] = []
        self.residual = (centred**2).sum(0)  # of each column, given the swept ones
        self.slopes = np.empty((0, centred.shape[1]))  # of each column on the swept ones
        self.inverse = np.empty((0, 0))  # of the swept columns' own products

    def enter(self, column: int) -> None:
        """Sweep on one more column."""
        products = self.centred[:, column] @ self.centred
        partial = products - products[self.columns] @ self.slopes
        pivot, slopes = partial[column], self.slopes[:, column]
        edge = np.append(slopes, -1)
        self.inverse = np.pad(self.inverse, (0, 1)) + np.outer(edge, edge) / pivot
        self.slopes = np.vstack([self.slopes - np.outer(slopes, partial / pivot), partial / pivot])
        self.residual = self.residual - partial**2 / pivot
        self.columns.append(column)

    def remove(self, column: int) -> None:
        """Undo the sweep on a column."""
        place = self.columns.index(column)
        others = np.arange(len(self.columns)) != place
        edge, pivot = self.inverse[place], self.inverse[place, place]
        self.residual = self.residual + self.slopes[place] ** 2 / pivot
        self.slopes = (self.slopes - np.outer(edge / pivot, self.slopes[place]))[others]
        self.inverse = (self.inverse - np.outer(edge, edge) / pivot)[others][:, others]
        self.columns.remove(column)


def select_stepwise(
    table: np.ndarray, groups: np.ndarray, settings: StepwiseSettings
) -> tuple[list[int], pd.DataFrame]:
    """Choose the columns of `table` that together best separate its rows' numbered `groups`.

    Returns
    -------
    columns
        Those chosen, in order of entry.
    steps
        A row per step: `column`, `action` (enter or remove), its partial `f`, and the
        `wilks_lambda` of the selection after it.
    """
    between_df, within_df = groups.max(), len(groups) - groups.max() - 1
    if between_df < 1 or within_df < 2:
        raise InputError(
            "distinguishing words need at least two authors, and two more known texts than authors"
        )
    most = min(settings.most_words or within_df // 2, within_df - 1)
    within = Sweep(table - group_means(table, groups)[groups])
    total = Sweep(table - table.mean(0))
    # A column that is constant within every group has only rounding error left to divide by.
    usable = within.residual > 1e-20 * (table**2).sum(0)
    least_residual = np.where(usable, settings.tolerance * within.residual, np.inf)

    def partial_f(partial_lambda: float, others: int) -> float:
        return (1 / partial_lambda - 1) * (within_df - others) / between_df

    steps, wilks_lambda = [], 1.0
    while True:
        size = len(within.columns)
        inside = np.diag(total.inverse) / np.diag(within.inverse)
        if size and (f := partial_f(inside.max(), size - 1)) < settings.f_remove:
            action, column = "remove", within.columns[inside.argmax()]
            wilks_lambda /= inside.max()
        else:
            outside = np.setdiff1d(np.flatnonzero(within.residual > least_residual), within.columns)
            if size >= most or not len(outside):
                break
            ratios = within.residual[outside] / total.residual[outside]
            if (f := partial_f(ratios.min(), size)) < settings.f_enter:
                break
            action, column = "enter", int(outside[ratios.argmin()])
            wilks_lambda *= ratios.min()
        for sweep in (within, total):
            (sweep.enter if action == "enter" else sweep.remove)(column)
        steps.append((column, action, f, wilks_lambda))
    return within.columns, pd.DataFrame(steps, columns=["column", "action", "f", "wilks_lambda"])
