"""Scoring by a model's graph itself, or by the quick form wherever the graph bears that out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.special import logsumexp, ndtri

from bayesattrib.inference.approximation import AUTHOR_BLOCKS, Direction, moved
from bayesattrib.inference.quadrature import NODES, REACH, parabola
from bayesattrib.inference.terms import Memo
from bayesattrib.prediction.negative_binomial import NegativeBinomialForm
from bayesattrib.prediction.new_text import NewText

SHORT, LONG = 100.0, 10_000.0  # the lengths at which the dispersion is read
CHECKED_WORDS, CHECKED_LENGTHS = 100, (37.0, 3170.0, 250_000.0)
MOST_UNCERTAINTY = 3.0  # past this a gamma is no match for a log-normal, whose mean runs away
POINTS, CELLS_AT_ONCE = 64, 200_000
SHIFT_STEP = 0.05


def form_of(new: NewText) -> "NegativeBinomialForm | GraphForm":
    """The quick form, if it gives the graph's own density; and otherwise the graph."""
    read = new.metadata_read
    if new.graph.mean_and_dispersion and len(read) <= 1 and all(n.endswith("_index") for n in read):
        column = read[0] if read else ""
        labels = [*range(new.posterior.mean[column.removesuffix("_index")]), -1] if read else [-1]
        if quick_form_is_exact(new, column, labels):
            parts = [
                quick_form(new, column, labels, words, new.posterior.directions(words))
                for words in new.posterior.chunks()
            ]
            return NegativeBinomialForm.joined(parts)
    return GraphForm(new, np.arange(new.posterior.mean["word"]))


def quick_form(
    new: NewText, column: str, labels: list[int], words: Any, directions: list[Direction]
) -> NegativeBinomialForm:
    """Read each count's mean and dispersion off the graph, at points that span the posterior."""
    assert new.graph.mean_and_dispersion
    log_mean, dispersion = new.graph.mean_and_dispersion
    variants = []
    for label in labels:
        values = new.graph.restricted(new.values(SHORT, {column: label}), words)
        long = {"length": np.full_like(values["length"], LONG)}

        def read(at: dict[str, Any], long: Any = long) -> list[np.ndarray]:
            memo = Memo()
            return [log_mean(at, memo), dispersion(at, memo), dispersion(at | long, memo)]

        centre = read(values)
        means, variance = list(centre), np.zeros(centre[0].shape)
        for direction in directions:
            ends = [read(moved(values, direction, x)) for x in (-REACH, REACH)]
            means = [
                m + (a + b - 2 * c) / 6 for m, a, b, c in zip(means, *ends, centre, strict=True)
            ]
            variance = variance + np.square((ends[1][0] - ends[0][0]) / (2 * REACH))
        variance = np.minimum(variance, MOST_UNCERTAINTY)
        burst = np.maximum(means[1] - means[2], 0) / (1 / SHORT - 1 / LONG)
        rate = np.exp(means[0] + variance / 2) / SHORT
        variants.append(np.broadcast_arrays(rate, variance, means[2] - burst / LONG, burst))
    rate, variance, variation, burst = np.array(variants, np.float32).swapaxes(0, 1)
    return NegativeBinomialForm(rate, variance, np.maximum(variation, 0), burst[0, 0], column)


def quick_form_is_exact(new: NewText, column: str, labels: list[int]) -> bool:
    """Whether, at one point of the posterior, it gives PyMC's log density for other texts."""
    random, size = np.random.default_rng(0), new.posterior.mean["word"]
    words = np.arange(size)[:: -(-size // CHECKED_WORDS)]
    form = quick_form(new, column, labels, words, [])
    for length, label in ((n, label) for n in CHECKED_LENGTHS for label in labels):
        values = new.graph.restricted(new.values(length, {column: label}), words)
        counts = random.poisson(length * values["frequency"] + 0.5)
        shift = random.normal(0, 0.2, len(words)) * bool(new.graph.factors)
        values |= {"observed_counts": np.tile(counts, (values["document"], 1))}
        exact = new.graph.pymc_likelihood(values | {"loading": shift[:, None]})
        quick = form.of_text(counts, length, {column: label}).expansion(shift.astype(np.float32))[0]
        if not np.allclose(quick, exact, rtol=0.02, atol=0.02):
            return False
    return True


@dataclass(frozen=True)
class GraphForm:
    """Any likelihood: each word's density is averaged over points of its own posterior."""

    new: NewText
    features: np.ndarray

    def restricted(self, features: np.ndarray) -> Self:
        """The marginal distribution of some features."""
        return replace(self, features=self.features[features])

    def levelled(self, share: float) -> Self:
        """With each hypothesis's uncertainty moved this share of the way to the authors' mean."""
        posterior = self.new.posterior
        if not posterior.graph.per_author:
            return self
        blocks = {name: getattr(posterior, name) for name in AUTHOR_BLOCKS}
        level: dict[str, Any] = {
            n: own + share * (own[..., :-1, :].mean(-2, keepdims=True) - own)
            for n, own in blocks.items()
        }
        return replace(self, new=replace(self.new, posterior=replace(posterior, **level)))

    @cached_property
    def parts(self) -> list[tuple[np.ndarray, dict[str, Any]]]:
        """Ranges of the features, each with values in which a word stands once for each point."""
        from scipy.stats import qmc

        graph, posterior = self.new.graph, self.new.posterior
        pieces = -(-len(self.features) * POINTS * posterior.mean["document"] // CELLS_AT_ONCE)
        found = []
        for part in np.array_split(np.arange(len(self.features)), min(pieces, len(self.features))):
            words = np.repeat(self.features[part], POINTS)
            values = graph.restricted(posterior.mean, words)
            directions = posterior.directions(words)
            half = qmc.Sobol(len(directions), scramble=False).random(POINTS // 2) + 0.5 / POINTS
            normal = ndtri(np.vstack([half, 1 - half]))
            for direction, scores in zip(directions[::-1], (normal / normal.std(0)).T, strict=True):
                values = moved(values, direction, np.tile(scores, len(part)))
            found.append((part, values))
        return found

    def of_text(
        self, counts: np.ndarray, words: float, metadata: Mapping[str, Any]
    ) -> "GraphCells":
        """The density of one text's counts."""
        values = self.new.values(words, metadata)
        return GraphCells(self, counts, {n: values[n] for n in ("length", *self.new.metadata_read)})


@dataclass(frozen=True)
class GraphCells:
    """As `Cells`, with derivatives by finite differences."""

    form: GraphForm
    counts: np.ndarray
    text: dict[str, Any]

    def at_points(self, term: Any, shifts: list[np.ndarray]) -> np.ndarray:
        """Shifts by hypotheses by words by points."""
        found = []
        for part, values in self.form.parts:
            memo = Memo()
            shape = (values["document"], values["word"])
            observed = np.broadcast_to(np.repeat(self.counts[part], POINTS), shape)
            at = values | self.text | {"observed_counts": observed}
            loadings = [np.repeat(np.ravel(shift)[part], POINTS)[:, None] for shift in shifts]
            cells = [np.broadcast_to(term(at | {"loading": x}, memo), shape) for x in loadings]
            found.append(np.reshape(cells, (len(shifts), shape[0], len(part), POINTS)))
        return np.concatenate(found, 2)

    @cached_property
    def expected(self) -> np.ndarray:
        """The mean of each count; NaN where PyMC does not know that of the distribution."""
        graph, shift = self.form.new.graph, np.zeros(len(self.counts))
        found = self.at_points(graph.expected or graph.likelihood, [shift])[0].mean(-1)
        return found if graph.expected else np.full_like(found, np.nan)

    def derivatives(self, shift: np.ndarray, rows: slice) -> tuple[np.ndarray, ...]:
        """The log density's slope and curvature in each log rate."""
        return tuple(array[rows] for array in self.expansion(shift)[1:])

    def expansion(self, shift: np.ndarray) -> tuple[np.ndarray, ...]:
        """The log density with its slope and curvature."""
        graph = self.form.new.graph
        shifts = [shift + x * SHIFT_STEP for x in NODES] if graph.factors else [shift]
        heights = logsumexp(self.at_points(graph.likelihood, shifts), -1, b=1 / POINTS)
        level, slope, curvature = parabola(np.broadcast_to(heights, (3, *heights.shape[1:])))
        return level, slope / SHIFT_STEP, np.maximum(curvature, 0) / SHIFT_STEP**2

    def posterior_sd(self, shift: np.ndarray, slope: np.ndarray) -> np.ndarray:
        """Of each hypothesis's log likelihood, over the posterior."""
        return np.sqrt(self.at_points(self.form.new.graph.likelihood, [shift])[0].var(-1).sum(1))
