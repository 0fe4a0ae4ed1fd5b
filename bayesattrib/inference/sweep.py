"""One pass over the counts: integrates the authors' rates and the effects out, and moves them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any

import numpy as np

from bayesattrib.inference.approximation import Approximation
from bayesattrib.inference.effects import Groups, integrate_effects, summed
from bayesattrib.inference.grid import Grid
from bayesattrib.inference.quadrature import NODES, parabola
from bayesattrib.inference.terms import Memo, Term, Values

LONGEST_MOVE, WIDEST_NODES = 1.0, 1.5  # in log rate


class Task(Enum):
    """What a sweep is for."""

    WARM_UP = auto()  # the likelihood is measured at the grid's centre alone
    FIT = auto()
    ADD_AUTHORS = auto()  # the counts move their own authors' rates, and nothing else


@dataclass(frozen=True)
class Moments:
    """Of arrays whose last axes are points and words, under the posterior `mass` on the grid."""

    grid: Grid
    mass: np.ndarray
    variances: np.ndarray  # of the rates, at each point

    def mean(self, arrays: np.ndarray) -> np.ndarray:
        """Over the points."""
        return np.einsum("pw,...pw->...w", self.mass, arrays)

    def response(self, arrays: np.ndarray) -> np.ndarray:
        """To each of the word's variables, by Stein's identity."""
        stein = (self.grid.points.T * self.grid.weights).astype(np.float32)
        return (stein @ arrays).swapaxes(0, 1) / self.grid.sd[:, None]

    def sd(self, means: np.ndarray) -> np.ndarray:
        """Of rates that have these means at the points."""
        between = self.mean(np.square(means - self.mean(means)[:, None]))
        return np.minimum(np.sqrt(self.mean(self.variances) + between), WIDEST_NODES)


def sweep(state: Approximation, grid: Grid, task: Task) -> np.ndarray:
    """Points by words: the log density at each grid point. Moves the rates on the way."""
    graph, groups = state.graph, Groups.of(state)
    heights = grid.total(graph.word_terms, state.mean)
    for words in state.chunks():
        values, part = graph.restricted(state.mean, words), replace(grid, sd=grid.sd[:, words])
        if graph.per_author:
            own = heights[:, words]
            own += integrate_rates(state, part, values, words, groups, own, task)
        else:
            term = graph.likelihood
            heights[:, words] += np.sum(part.each(term.inputs, values, term), 1)
    return heights


def parabolas(
    grid: Grid,
    values: Values,
    name: str,
    nodes: list[np.ndarray],
    term: Term,
    moves: bool,
    add_up: Callable[[Any], Any],
    unit: np.ndarray,
) -> list[np.ndarray]:
    """A term's level at each point, and its slope and curvature in each row of `name`."""
    read = term.inputs.intersection(grid.names if moves else ())
    memo = Memo({name, *read})

    def at(point: Values) -> tuple[np.ndarray, ...]:
        heights = [add_up(term({**point, name: node}, memo)) for node in nodes]
        level, slope, curvature = parabola(heights)
        return level.sum(0, dtype=float), slope / unit, curvature / np.square(unit)

    level, *derivatives = zip(*grid.each(read, values, at), strict=True)
    return [np.stack(level), *(np.stack(d, 1, dtype=np.float32) for d in derivatives)]


def integrate_rates(
    state: Approximation,
    grid: Grid,
    values: Values,
    words: slice,
    groups: Groups,
    own: np.ndarray,
    task: Task,
) -> np.ndarray:
    """Integrate each author's rate out at each grid point, and update its posterior.

    Arrays are authors, or groups of their documents, by points by words.
    """
    graph = state.graph
    assert graph.per_author and graph.author_prior
    name = graph.per_author
    centre, width = values[name], state.node_width[:, words].astype(np.float32)
    nodes = [centre + x * width if x else centre for x in NODES]
    around = partial(parabolas, grid, values, name, nodes)
    heights, group_slope, group_curvature = around(
        graph.quick_likelihood, task is Task.FIT, groups.documents.__matmul__, width[groups.author]
    )
    level, slope, curvature = around(graph.author_prior.single, True, np.asarray, width)
    slope += groups.by_author(group_slope)
    curvature += groups.by_author(group_curvature)
    variances = 1 / np.maximum(curvature, 1e-4 / np.square(width[:, None]), out=curvature)
    offsets = seen = slope * variances
    heights += level + (slope * offsets + np.log(variances)).sum(0) / 2

    fitting, effects = task is not Task.ADD_AUTHORS, None
    if graph.effect:
        rates = offsets, variances
        effects = integrate_effects(state, values, groups, group_slope, group_curvature, *rates)
        if fitting:
            heights += effects.gain
        else:  # the effects follow the words' variables as they did in the fit
            followed = state.effect_by_word[..., words] * grid.sd[:, None]
            effects = replace(effects, offsets=np.einsum("pi,igw->gpw", grid.points, followed))
        moved = effects.offsets[groups.label] * groups.labelled[:, None, None]
        offsets = offsets + groups.by_author(effects.pull * moved)
        seen = offsets + groups.by_author(effects.share * moved)

    mass = (
        grid.posterior(heights + own) if fitting else np.broadcast_to(grid.weights, own.T.shape).T
    )
    over = Moments(grid, mass.astype(np.float32), variances)
    state.mean[name][:, words] = centre + np.clip(over.mean(offsets), -LONGEST_MOVE, LONGEST_MOVE)
    state.author_sd[:, words] = state.node_width[:, words] = over.sd(offsets)
    state.author_response[..., words] = over.response(offsets)
    if effects and graph.effect:
        state.node_width[:, words] = over.sd(
            seen
        )  # the counts see only a rate and its effect together
        pull = summed(groups.cells, over.mean(effects.pull))
        state.effect_response[..., words] = pull.reshape(-1, *centre.shape)
        if fitting:
            move = np.clip(over.mean(effects.offsets), -LONGEST_MOVE, LONGEST_MOVE)
            state.mean[graph.effect][:, words] += move
            state.effect_by_word[..., words] = over.response(effects.offsets)
            state.effect_covariance[words] = over.mean(effects.covariance).T
    return heights
