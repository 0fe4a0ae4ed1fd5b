"""The points at which each word's log density is measured."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesattrib.fitting.graph import Term, Values
from bayesattrib.fitting.quadrature import normalised


@dataclass(frozen=True)
class Grid:
    """Points around each word's mean, spaced by its standard deviations."""

    names: list[str]
    points: np.ndarray  # point, variable
    weights: np.ndarray
    sd: np.ndarray  # variable, word

    def evaluate(
        self, term: Term, values: Values, then: Callable[[np.ndarray], Any] = np.asarray
    ) -> list[Any]:
        """`then(term(...))` at each point, computed once for points that look alike to the term."""
        read = [j for j, name in enumerate(self.names) if name in term.inputs]
        found: dict[tuple[float, ...], Any] = {}
        for point in self.points:
            if (key := tuple(point[read])) not in found:
                moved = {self.names[j]: values[self.names[j]] + point[j] * self.sd[j] for j in read}
                found[key] = then(term({**values, **moved}))
        return [found[tuple(point[read])] for point in self.points]

    def derivatives(self, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Mean gradient and minus the mean Hessian over the grid, by Stein's identities."""
        weighted = (heights - heights[0]).T * self.weights
        products = self.points[:, :, None] * self.points[:, None] - np.eye(len(self.names))
        return weighted @ self.points, -np.tensordot(weighted, products, 1)

    def posterior(self, heights: np.ndarray) -> np.ndarray:
        """Each word's posterior mass on the points, from its log density there."""
        offset = np.log(self.weights) + np.square(self.points).sum(1) / 2
        return normalised(heights + offset[:, None])
