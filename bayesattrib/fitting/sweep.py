"""One pass over the counts: integrates the authors' rates out, and moves them and the factors."""

from typing import Any

import numpy as np

from bayesattrib.features.vocabulary import membership
from bayesattrib.fitting.approximation import Approximation
from bayesattrib.fitting.grid import Grid
from bayesattrib.fitting.quadrature import NODES, parabola


def sweep(state: Approximation, grid: Grid, own: np.ndarray) -> np.ndarray:
    """The log density of the counts at each grid point; moves the rates and factors on the way."""
    graph, mean = state.graph, state.mean
    heights = np.empty_like(own)
    factors = FactorStep(state) if graph.per_document else None
    for words in state.chunks():
        values = state.restricted(words)
        part = Grid(grid.names, grid.points, grid.weights, grid.sd[:, words])
        if graph.per_author:
            heights[:, words] = integrate_rates(state, part, values, words, own[:, words], factors)
        else:
            heights[:, words] = part.evaluate(graph.likelihood, values, lambda x: x[0].sum(0))
    if factors:
        mean[factors.name] = mean[factors.name] + factors.step()
    return heights


def integrate_rates(
    state: Approximation,
    grid: Grid,
    values: dict[str, Any],
    words: slice,
    own: np.ndarray,
    factors: "FactorStep | None",
) -> np.ndarray:
    """Integrate each author's rate out at each grid point, and update its posterior."""
    graph = state.graph
    assert graph.per_author and graph.author_prior
    centre, sd = values[graph.per_author], state.author_sd[:, words].copy()
    values[graph.per_author] = centre + NODES[:, None, None] * sd
    members = membership(values["author_index"])
    at_centre: list[np.ndarray] = []

    def by_author(cells: np.ndarray) -> tuple[np.ndarray, ...]:
        if not at_centre:
            at_centre.append(cells)
        return summed(np.array([members @ node for node in cells]))

    def summed(heights: np.ndarray) -> tuple[np.ndarray, ...]:
        level, slope, curvature = parabola(heights)
        return level.sum(0), slope.astype(np.float32), curvature.astype(np.float32)

    if state.warming_up:
        likelihood = [by_author(graph.likelihood(values))] * len(own)
    else:
        likelihood = grid.evaluate(graph.likelihood, values, by_author)
    prior = grid.evaluate(graph.author_prior, values, summed)
    heights = np.empty_like(own)
    offsets, variances = np.empty((2, len(own), *sd.shape), np.float32)
    for point, (first, second) in enumerate(zip(likelihood, prior, strict=True)):
        level, slope, curvature = (a + b for a, b in zip(first, second, strict=True))
        variances[point] = 1 / np.maximum(curvature, 1e-4)
        offsets[point] = slope * variances[point]
        gain = slope * offsets[point] + np.log(variances[point])
        heights[point] = level + gain.sum(0, dtype=float) / 2

    mass = grid.posterior(heights + own).astype(np.float32)
    offset = np.einsum("pw,paw->aw", mass, offsets)
    variance = np.einsum("pw,paw->aw", mass, variances + np.square(offsets - offset))
    move = np.clip(offset * sd, -1, 1)
    state.mean[graph.per_author][:, words] = centre + move
    state.author_sd[:, words] = np.minimum(sd * np.sqrt(variance), 1.5)
    stein = (grid.points.T * grid.weights).astype(np.float32)
    state.author_response[..., words] = np.tensordot(stein, offsets, 1) * sd / grid.sd[:, None]
    if factors:
        factors.add(at_centre[0], sd, move, values["loading"])
    return heights


class FactorStep:
    """One Newton step for each document's factors, which shift log rates along the loadings."""

    def __init__(self, state: Approximation) -> None:
        assert state.graph.per_document and state.graph.factor_prior
        self.state, self.name = state, state.graph.per_document
        self.author = state.mean["author_index"]
        z = state.mean[self.name]
        prior = [state.graph.factor_prior({**state.mean, self.name: z + x}) for x in NODES]
        _, self.gradient, curvature = parabola(np.array(prior))
        self.precision = curvature[:, :, None] * np.eye(z.shape[1])

    def add(self, cells: np.ndarray, sd: np.ndarray, move: np.ndarray, loading: np.ndarray) -> None:
        """Take in the likelihood of some words, as it will be once the rates have moved."""
        _, slope, curvature = parabola(cells)
        curvature = curvature / np.square(sd)[self.author]
        self.gradient += (slope / sd[self.author] - curvature * move[self.author]) @ loading
        loading = loading.astype(np.float32)
        for precision, weights in zip(self.precision, curvature.astype(np.float32), strict=True):
            precision += (loading.T * weights) @ loading

    def step(self) -> np.ndarray:
        """The step, held to sum to zero over each author's documents."""
        self.state.factor_precision = self.precision
        covariance = np.linalg.inv(self.precision)
        free = np.einsum("dij,dj->di", covariance, self.gradient)
        members = membership(self.author)
        total = (members @ covariance.reshape(len(free), -1)).reshape(-1, *covariance.shape[1:])
        multiplier = np.linalg.solve(total, (members @ free)[..., None])[self.author]
        step = free - (covariance @ multiplier)[..., 0]
        longest = np.zeros(len(total))
        np.maximum.at(longest, self.author, np.abs(step).max(1))
        return step / np.maximum(longest / 2, 1)[self.author, None]
