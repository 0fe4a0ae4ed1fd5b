"""The fast engine: nested quadrature on the model's own log density.

Each sweep lays a small grid over every word's own variables. At each grid point the authors' rates
are integrated out, one by one. The heights so found move and resize the grid, as a Newton step
would, and give the shared variables their marginal gradient. No random number is drawn.
"""

from typing import Any

import numpy as np
import xarray as xr

from bayesattrib.errors import InputError
from bayesattrib.fitting.approximation import FULL_STEPS, Approximation
from bayesattrib.fitting.graph import Graph, arrays_of, graph_of
from bayesattrib.fitting.grid import Grid
from bayesattrib.fitting.quadrature import cubature
from bayesattrib.fitting.steps import move_grid
from bayesattrib.fitting.sweep import sweep
from bayesattrib.model.specification import Model

MOST_SWEEPS = 60
# The mean step, in posterior standard deviations. Among many words, errors average out.
TOLERANCE, TOLERANCE_AT = 0.09, 5000


def approximate(model: Model, data: xr.Dataset) -> Approximation:
    """Sweep until the posterior stops moving."""
    graph, mean = graph_of(model, data), arrays_of(data)
    mean |= {name: np.array(term(mean), float) for name, term in graph.start.items()}
    if not graph.per_author:
        search_axes(graph, mean)
    variables, authors, words = len(graph.per_word), mean["author"], mean["word"]
    state = Approximation(
        graph,
        mean,
        word_covariance=np.tile(np.eye(variables) * 0.3**2, (words, 1, 1)),
        author_sd=np.full((authors, words), 0.2),
        author_response=np.zeros((variables, authors, words), np.float32),
        shared_response=np.zeros((words, variables, 0)),
    )
    points, weights = cubature(variables)
    tolerance = TOLERANCE * min(words / TOLERANCE_AT, 1) ** 0.4
    while state.sweeps < MOST_SWEEPS and not state.converged:
        grid = Grid(graph.per_word, points, weights, state.word_sd)
        own = np.sum([grid.evaluate(term, mean) for term in graph.word_terms], 0)
        heights = own + sweep(state, grid, own)
        if not np.isfinite(heights).all():
            raise InputError("the model's log density is not finite; check its priors")
        state.last_step = move_grid(state, grid, heights)
        state.converged = state.sweeps >= FULL_STEPS and state.last_step < tolerance
        state.sweeps += 1
    return state


def search_axes(graph: Graph, mean: dict[str, Any]) -> None:
    """Try each word's variables in turn over a wide range, and keep the best values.

    From a vague prior's centre, Newton's steps can settle on a huge rate with a huge variance.
    """
    for name in graph.per_word:
        tried = mean[name] + np.linspace(-12, 12, 49)[:, None]
        heights = [
            graph.likelihood(values)[0].sum(0) + sum(term(values) for term in graph.word_terms)
            for values in ({**mean, name: row} for row in tried)
        ]
        mean[name] = tried[np.nanargmax(heights, 0), np.arange(tried.shape[1])]
