"""Is this very text long enough? If so, any half of it should name the same candidate."""

import numpy as np
import pandas as pd

from bayesattrib.checks.budget import scoring_cost
from bayesattrib.checks.finding import OVER_BUDGET, Finding, about_texts, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import is_reversed, leads
from bayesattrib.comparison.stability import half_of

HALVES = 20
LEAST_AGREEING = 18
FEWEST_BLOCKS, MOST_STRETCHES = 4, 40


def half_leads(inquiry: Inquiry, text: str, first: int, stop: int) -> pd.Series:
    """The raw log odds in random halves of a text's stretches, drawn with a seed of its own."""
    cuts = np.linspace(first, stop, min(stop - first, MOST_STRETCHES) + 1).astype(int)
    counts = inquiry.tabulator.passages(pd.DataFrame({"first": cuts[:-1], "stop": cuts[1:]}))
    words = np.add.reduceat(inquiry.disputed.block_words[first:stop], cuts[:-1] - first)
    random = np.random.default_rng(0)
    halves = np.array([half_of(len(words), random) for _ in range(HALVES)])
    lengths = pd.Series(words[halves].sum(1), [text] * HALVES)
    densities = inquiry.densities(inquiry.scorer.predictive, counts[halves].sum(1), lengths)
    return leads(inquiry, densities)


def check_halves(inquiry: Inquiry) -> Finding:
    """Flag texts in whose random halves the best candidate often loses the lead."""
    spans = inquiry.disputed.spans()[["text", "first", "stop"]]
    spans = spans[spans.stop - spans["first"] >= FEWEST_BLOCKS]
    if spans.empty:
        return not_assessed("no_blocks")
    if not inquiry.budget.allows(scoring_cost(inquiry.scorer.predictive, HALVES * len(spans))):
        return not_assessed(OVER_BUDGET)
    odds = pd.concat([half_leads(inquiry, *span) for span in spans.itertuples(index=False)])
    agreeing = (~is_reversed(inquiry, odds)).groupby(level=0, sort=False).sum()
    by_text = odds.groupby(level=0, sort=False)
    table = pd.DataFrame(
        {"halves_agreeing": agreeing, "lowest": by_text.min(), "highest": by_text.max()}
    )
    return about_texts(
        agreeing < LEAST_AGREEING,
        table.reset_index(names="text"),
        halves=HALVES,
        least=LEAST_AGREEING,
    )
