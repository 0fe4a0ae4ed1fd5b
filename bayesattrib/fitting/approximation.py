"""The fast engine's state: a Gaussian posterior that each sweep improves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bayesattrib.fitting.graph import Graph

CELLS_PER_CHUNK = 150_000
WARM_UP_SWEEPS = 2
FULL_STEPS = 5


@dataclass
class Approximation:
    """Means and covariances on the unconstrained scale."""

    graph: Graph
    mean: dict[str, Any]  # with the data, so that any term can be called on it
    word_covariance: np.ndarray  # word, variable, variable: given the shared variables
    author_sd: np.ndarray  # author, word
    author_response: np.ndarray  # variable, author, word: change per unit of a word's variable
    shared_response: np.ndarray  # word, variable, shared: change per unit of a shared variable
    shared_precision: np.ndarray = field(default_factory=lambda: np.zeros((0, 0)))
    factor_precision: np.ndarray = field(default_factory=lambda: np.zeros((0, 0, 0)))
    sweeps: int = 0
    last_step: float = np.inf
    converged: bool = False

    @property
    def warming_up(self) -> bool:
        """The first sweeps only bring the rates near the counts, which is much cheaper."""
        return self.graph.per_author is not None and self.sweeps < WARM_UP_SWEEPS

    @property
    def pace(self) -> float:
        """Later steps go only part of the way, which stops them from swinging about the goal."""
        return 1.0 if self.sweeps < FULL_STEPS else 0.6

    @property
    def word_sd(self) -> np.ndarray:
        """Variables by words."""
        return np.sqrt(np.einsum("wii->iw", self.word_covariance))

    def restricted(self, words: Any) -> dict[str, Any]:
        """The mean and the data, for some of the words."""
        values = dict(self.mean)
        for name, value in self.mean.items():
            if "word" in (dims := self.graph.dims.get(name, ())):
                index = (slice(None),) * dims.index("word") + (words,)
                values[name] = np.ascontiguousarray(value[index])
        return values | {"word": len(values["frequency"])}

    def split_shared(self, vectors: np.ndarray) -> dict[str, np.ndarray]:
        """The shared variables by name, from vectors that hold them end to end."""
        names = self.graph.shared
        parts = np.split(vectors, np.cumsum([self.mean[name].size for name in names])[:-1], -1)
        return {
            name: part.reshape(vectors.shape[:-1] + self.mean[name].shape)
            for name, part in zip(names, parts, strict=True)
        }

    def chunks(self) -> Iterator[slice]:
        """Ranges of words small enough for the processor's cache."""
        size = max(CELLS_PER_CHUNK // self.mean["document"], 16)
        return (slice(first, first + size) for first in range(0, self.mean["word"], size))
