"""From likelihood ratios to answers, and how often those are wrong on known cases."""

import numpy as np
import pandas as pd

from bayesattrib.calibration.outsiders import case_weights
from bayesattrib.constants import Constants
from bayesattrib.errors import InputError
from bayesattrib.validation.metrics import auc, cllr, least_cllr, tippett

YES, NO, NEITHER, UNDECIDED = "yes", "no", "neither", "undecided"
LEAST_RATIO = 10.0


def check_least_ratio(least_ratio: float) -> None:
    """Refuse a threshold at which one ratio could mean both yes and no."""
    if not least_ratio > 1:
        raise InputError("the least ratio for an answer must be above 1")


def answers_from(ratios: np.ndarray, least_ratio: float) -> np.ndarray:
    """Yes from `least_ratio` up, no from its inverse down, and otherwise undecided."""
    return np.select([ratios >= least_ratio, ratios <= 1 / least_ratio], [YES, NO], UNDECIDED)


def verdicts_from(table: pd.DataFrame) -> pd.Series:
    """By text: the one candidate with a yes; neither, if every answer is no; or undecided."""
    accepted = table[table.answer == YES].drop_duplicates("text", keep=False)
    rejected = (table.answer == NO).groupby(table.text, sort=False).all()
    otherwise = rejected.map({True: NEITHER, False: UNDECIDED})
    return accepted.set_index("text").candidate.reindex(rejected.index).fillna(otherwise)


def weighed_cases(cases: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Ratios, classes, and weights that sum to 1 with both classes and their authors equal."""
    weights = case_weights(cases, Constants())
    return (
        cases.likelihood_ratio.to_numpy(float),
        cases.same.to_numpy(bool),
        weights / weights.sum(),
    )


def error_rates(cases: pd.DataFrame, least_ratio: float) -> dict[str, float]:
    """How the known cases were answered."""
    ratios, same, weights = weighed_cases(cases)
    answers = answers_from(ratios, least_ratio)
    return {
        "same_cases": int(same.sum()),
        "other_cases": int((~same).sum()),
        "false_yes": 2 * weights[~same & (answers == YES)].sum(),
        "false_no": 2 * weights[same & (answers == NO)].sum(),
        "undecided": weights[answers == UNDECIDED].sum(),
        "auc": auc(ratios, same),
        "cllr_bits": cllr(ratios, same, weights),
        "least_cllr_bits": least_cllr(ratios, same, weights),
        "least_ratio": ratios.min(),
        "most_ratio": ratios.max(),
    }


def tippett_table(cases: pd.DataFrame) -> pd.DataFrame:
    """The shares of the known cases of each class whose ratio reaches each size."""
    return tippett(*weighed_cases(cases))
