"""One pass over the counts: integrates the authors' rates out, and moves them and the effects."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

import numpy as np

from bayesattrib.features.vocabulary import membership
from bayesattrib.inference.approximation import Approximation
from bayesattrib.inference.grid import Grid
from bayesattrib.inference.quadrature import NODES, REACH, parabola
from bayesattrib.inference.terms import Memo, Term, Values

EFFECT_STEP = 0.05  # of the finite differences
LONGEST_EFFECT_STEP = 0.5


class Task(Enum):
    """What a sweep is for."""

    WARM_UP = auto()  # the likelihood is measured at the grid's centre alone
    FIT = auto()
    ADD_AUTHORS = auto()  # the counts move their own authors' rates, and nothing else


def sweep(state: Approximation, grid: Grid, task: Task) -> np.ndarray:
    """Points by words: the log density at each grid point. Moves the rates on the way."""
    graph = state.graph
    heights = grid.total(graph.word_terms, state.mean)
    for words in state.chunks():
        values, part = graph.restricted(state.mean, words), replace(grid, sd=grid.sd[:, words])
        if graph.per_author:
            heights[:, words] += integrate_rates(
                state, part, values, words, heights[:, words], task
            )
        else:
            term = graph.likelihood
            heights[:, words] += np.sum(part.each(term.inputs, values, term), 1)
    return heights


def integrate_rates(
    state: Approximation, grid: Grid, values: Values, words: slice, own: np.ndarray, task: Task
) -> np.ndarray:
    """Integrate each author's rate out at each grid point, and update its posterior."""
    graph = state.graph
    memo: Memo = {}
    assert graph.per_author and graph.author_prior
    name = graph.per_author
    centre, sd = values[name], state.author_sd[:, words].copy()
    nodes = [centre + x * sd if x else centre for x in NODES]
    members = membership(values["author_index"], float, len(sd))

    def parabolas(term: Term, read: set[str], by_author: Any) -> list[tuple[np.ndarray, ...]]:
        def at(point: Values) -> tuple[np.ndarray, ...]:
            heights = [by_author(term({**point, name: node}, memo)) for node in nodes]
            level, slope, curvature = parabola(heights)
            return level.sum(0), slope.astype(np.float32), curvature.astype(np.float32)

        return grid.each(read, values, at)

    read = graph.likelihood.inputs if task is Task.FIT else set()
    likelihood = parabolas(graph.likelihood, read, members.__matmul__)
    prior = parabolas(graph.author_prior, graph.author_prior.inputs, np.asarray)
    heights = np.empty_like(own)
    offsets, variances = np.empty((2, len(own), *sd.shape), np.float32)
    for point, (first, second) in enumerate(zip(likelihood, prior, strict=True)):
        level, slope, curvature = (a + b for a, b in zip(first, second, strict=True))
        variances[point] = 1 / np.maximum(curvature, 1e-4)
        offsets[point] = slope * variances[point]
        gain = slope * offsets[point] + np.log(variances[point])
        heights[point] = level + gain.sum(0, dtype=float) / 2

    mass = np.broadcast_to(grid.weights[:, None], own.shape)
    mass = (mass if task is Task.ADD_AUTHORS else grid.posterior(heights + own)).astype(np.float32)
    offset = np.einsum("pw,paw->aw", mass, offsets)
    variance = np.einsum("pw,paw->aw", mass, variances + np.square(offsets - offset))
    move = np.clip(offset * sd, -1, 1)
    if graph.effect and task is not Task.ADD_AUTHORS:
        move += move_effects(state, values, words, memo, nodes)
    state.mean[name][:, words] = centre + move
    state.author_sd[:, words] = np.minimum(sd * np.sqrt(variance), 1.5)
    stein = (grid.points.T * grid.weights).astype(np.float32)
    state.author_response[..., words] = np.tensordot(stein, offsets, 1) * sd / grid.sd[:, None]
    return heights


def move_effects(
    state: Approximation, values: Values, words: slice, memo: Memo, nodes: list[np.ndarray]
) -> np.ndarray:
    """A Newton step for the effects, with the rates profiled out. Returns how the rates follow.

    An effect adds to its documents' rates, so the derivatives in the rates serve for both.
    """
    graph = state.graph
    assert graph.effect and graph.effect_prior and graph.per_author and graph.author_prior
    effect, author, sd = values[graph.effect], values["author_index"], (nodes[2] - nodes[1]) / REACH

    def derivatives(term: Term, name: str, at: list[np.ndarray], unit: Any) -> list[np.ndarray]:
        _, slope, curvature = parabola([term({**values, name: node}, memo) for node in at])
        return [slope / unit, np.maximum(curvature / unit**2, 1e-6)]

    slope, curvature = derivatives(graph.likelihood, graph.per_author, nodes, sd[author])
    rate_slope, rate_curvature = derivatives(graph.author_prior, graph.per_author, nodes, sd)
    near = [effect + x * EFFECT_STEP for x in NODES]
    own_slope, own_curvature = derivatives(graph.effect_prior, graph.effect, near, EFFECT_STEP)

    label = values[f"{graph.dims[graph.effect][0]}_index"] == np.arange(len(effect))[:, None]
    members = membership(author, float, len(sd))
    coupling = np.stack([members @ (curvature * own[:, None]) for own in label])
    response = -coupling / (members @ curvature + rate_curvature)
    precision = (label @ curvature + own_curvature).T[:, :, None] * np.eye(len(effect))
    covariance = np.linalg.inv(precision + np.einsum("gaw,haw->wgh", response, coupling))
    gradient = label @ slope + own_slope + (response * (members @ slope + rate_slope)).sum(1)
    step = np.einsum("wgh,hw->gw", covariance, gradient)
    step /= np.maximum(np.abs(step).max(0) / LONGEST_EFFECT_STEP, 1)
    state.mean[graph.effect][:, words] = effect + step
    state.effect_covariance[words], state.effect_response[..., words] = covariance, response
    return np.einsum("gaw,gw->aw", response, step)
