"""What the costly checks may spend.

Costs are estimated from sizes, in seconds of one ordinary core. No clock is read, so the same
input gets the same checks on every machine.
"""

from dataclasses import dataclass

import pandas as pd

from bayesattrib.prediction.negative_binomial import NegativeBinomialForm
from bayesattrib.prediction.scorer import Scorer

DEFAULT_SECONDS = 1.0
CORRECTION_SECONDS = 1.0  # more, for the refits that show what the corrections did
BY_GRAPH = 500  # times the cost of the quick form


def scoring_cost(scorer: Scorer, passages: int) -> float:
    """Of scoring this many passages."""
    each = 1 if isinstance(scorer.form, NegativeBinomialForm) else BY_GRAPH
    cells = each * scorer.observed_rates.size + scorer.loading.size + len(scorer.vocabulary.labels)
    return passages * (4e-4 + 6e-9 * cells)


def refit_cost(documents: pd.DataFrame, features: int) -> float:
    """Of one fit to these known texts: a fixed part, the iterations, and tabulating the words."""
    works = documents.groupby(["author", "work"]).ngroups
    return 0.3 + 0.6e-6 * works * features + 1e-7 * documents.words.sum()


@dataclass
class Budget:
    """The estimated seconds that are left."""

    seconds: float

    def allows(self, cost: float) -> bool:
        """Whether the cost can be met; if so, it is spent."""
        if cost > self.seconds:
            return False
        self.seconds -= cost
        return True
