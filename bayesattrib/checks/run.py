"""Running every check on an attribution."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import pandas as pd

from bayesattrib.attribution.result import Attribution
from bayesattrib.checks.budget import CORRECTION_SECONDS, DEFAULT_SECONDS, Budget
from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.corpus import (
    check_date,
    check_edition,
    check_imbalance,
    check_length,
    check_overlap,
    check_spelling,
)
from bayesattrib.checks.corrections import check_genre_shift, check_population
from bayesattrib.checks.delta_agreement import check_delta
from bayesattrib.checks.finding import Finding, not_assessed
from bayesattrib.checks.fit import (
    check_convergence,
    check_disputed_fit,
    check_known_fit,
    check_mixed,
)
from bayesattrib.checks.fragility import (
    check_dispersion,
    check_halves,
    check_one_word,
    check_word_list,
)
from bayesattrib.checks.genre import check_distance, check_genre, check_genre_refit
from bayesattrib.checks.measures import measure_sentence_length, measure_word_length
from bayesattrib.checks.refits import check_one_work, check_other_model, check_priors
from bayesattrib.checks.topic import check_topic
from bayesattrib.errors import require_one_of
from bayesattrib.segmentation.tables import Hands
from bayesattrib.workers import side_by_side

BUDGETS = {"quick": 0.0, "default": DEFAULT_SECONDS, "all": math.inf}
type Check = Callable[[CheckContext], Finding]
# In the order in which they draw on the budget.
CORRECTIONS: dict[str, Check] = {"population": check_population, "genre_shift": check_genre_shift}
CHECKS: dict[str, Check] = {
    "overlap": check_overlap,
    "genre": check_genre,
    "genre_refit": check_genre_refit,
    "distance": check_distance,
    "date": check_date,
    "imbalance": check_imbalance,
    "topic": check_topic,
    "spelling": check_spelling,
    "edition": check_edition,
    "mixed": check_mixed,
    "length": check_length,
    "halves": check_halves,
    "one_word": check_one_word,
    "word_list": check_word_list,
    "dispersion": check_dispersion,
    "priors": check_priors,
    "other_model": check_other_model,
    "one_work": check_one_work,
    "delta": check_delta,
    "convergence": check_convergence,
    "known_fit": check_known_fit,
    "disputed_fit": check_disputed_fit,
    "sentence_length": measure_sentence_length,
    "word_length": measure_word_length,
}
# These need no text to have odds.
OF_CORPUS = (
    "overlap",
    "imbalance",
    "spelling",
    "edition",
    "convergence",
    "known_fit",
    "sentence_length",
    "word_length",
)


def run_checks(
    result: Attribution, checks: str = "default", hands: Mapping[str, Hands] | None = None
) -> dict[str, Finding]:
    """Every check's finding, by name.

    Parameters
    ----------
    checks
        How much the costly checks may spend: nothing ("quick"), a second or two ("default"), or
        whatever they need ("all"). One that is left out comes back as not assessed.
    hands
        Any `uncalibrated_hands` that are at hand.
    """
    require_one_of("choice of checks", checks, BUDGETS)
    judged, seconds = result.summary.no_odds == "", BUDGETS[checks]
    result = judged_part(result, judged) if judged.any() else result

    def run(group: dict[str, Check], seconds: float) -> dict[str, Finding]:
        context = CheckContext(result, Budget(seconds), hands or {})
        return {
            name: check(context) if judged.any() or name in OF_CORPUS else not_assessed("no_odds")
            for name, check in group.items()
        }

    tasks = [
        partial(run, CHECKS, seconds),
        partial(run, CORRECTIONS, seconds and seconds + CORRECTION_SECONDS),
    ]
    findings, corrections = side_by_side(tasks, local=True)
    return findings | corrections


def judged_part(result: Attribution, judged: pd.Series) -> Attribution:
    """The attribution without the texts that got no odds."""
    if judged.all():
        return result
    counts = result.counts.select(~result.counts.documents.index.isin(judged.index[~judged]))
    return replace(
        result, counts=counts, summary=result.summary[judged], streams=result.streams[judged]
    )
