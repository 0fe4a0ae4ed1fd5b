"""Running every check on an attribution."""

import math
from collections.abc import Callable

from threadpoolctl import threadpool_limits

from bayesattrib.attribution.result import Attribution
from bayesattrib.checks.budget import DEFAULT_SECONDS, Budget
from bayesattrib.checks.convergence import check_convergence
from bayesattrib.checks.date import check_date
from bayesattrib.checks.delta_agreement import check_delta
from bayesattrib.checks.dispersion import check_dispersion
from bayesattrib.checks.edition import check_edition
from bayesattrib.checks.finding import Finding
from bayesattrib.checks.genre import check_genre
from bayesattrib.checks.genre_refit import check_genre_refit
from bayesattrib.checks.genre_shift import check_genre_shift
from bayesattrib.checks.halves import check_halves
from bayesattrib.checks.imbalance import check_imbalance
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.length import check_length
from bayesattrib.checks.measures import measure_sentence_length, measure_word_length
from bayesattrib.checks.mixed import check_mixed
from bayesattrib.checks.one_word import check_one_word
from bayesattrib.checks.one_work import check_one_work
from bayesattrib.checks.other_model import check_other_model
from bayesattrib.checks.overlap import check_overlap
from bayesattrib.checks.predictive import check_disputed_fit, check_known_fit
from bayesattrib.checks.priors import check_priors
from bayesattrib.checks.spelling import check_spelling
from bayesattrib.checks.topic import check_topic
from bayesattrib.checks.word_list import check_word_list
from bayesattrib.errors import require_one_of

BUDGETS = {"quick": 0.0, "default": DEFAULT_SECONDS, "all": math.inf}
# In the order in which they draw on the budget.
CHECKS: dict[str, Callable[[Inquiry], Finding]] = {
    "overlap": check_overlap,
    "genre": check_genre,
    "genre_refit": check_genre_refit,
    "genre_shift": check_genre_shift,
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


def run_checks(result: Attribution, checks: str = "default") -> dict[str, Finding]:
    """Every check's finding, by name.

    Parameters
    ----------
    checks
        How much the costly checks may spend: nothing ("quick"), a few seconds ("default"), or
        whatever they need ("all"). One that is left out comes back as not assessed.
    """
    require_one_of("choice of checks", checks, BUDGETS)
    inquiry = Inquiry(result, Budget(BUDGETS[checks]))
    with threadpool_limits(1):
        return {name: check(inquiry) for name, check in CHECKS.items()}
