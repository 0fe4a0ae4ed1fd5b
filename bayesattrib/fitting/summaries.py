"""Expectations and draws from the fast engine's approximation."""

from collections.abc import Callable

import numpy as np
import xarray as xr

from bayesattrib.fitting.approximation import Approximation
from bayesattrib.fitting.grid import Grid
from bayesattrib.fitting.predictive import Expectation
from bayesattrib.fitting.quadrature import NODES, WEIGHTS, cubature


def expectation_under(state: Approximation) -> Expectation:
    """Posterior means of functions of the model's variables, by quadrature."""
    graph, mean = state.graph, state.mean
    response = state.shared_response
    inherited = ((response @ np.linalg.inv(state.shared_precision)) * response).sum(-1).T
    sd = np.sqrt(np.square(state.word_sd) + inherited)
    grid = Grid(graph.per_word, *cubature(len(graph.per_word)), sd)

    def expect(name: str, of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray | None:
        if (term := graph.variables.get(name)) is None:
            return None
        if graph.per_author and graph.per_author in term.inputs:
            nodes = mean[graph.per_author] + NODES[:, None, None] * state.author_sd
            found = [of(term({**mean, graph.per_author: node})) for node in nodes]
            return np.tensordot(WEIGHTS, found, 1)
        return np.tensordot(grid.weights, grid.evaluate(term, mean, of), 1)

    return expect


def draw_from(
    state: Approximation, words: np.ndarray, draws: int, seed: int
) -> tuple[xr.Dataset, xr.Dataset]:
    """Independent draws for some of the words, and each document's log likelihood in them."""
    graph, mean, rng = state.graph, state.restricted(words), np.random.default_rng(seed)

    def noise(covariance: np.ndarray) -> np.ndarray:
        normal = rng.standard_normal((*covariance.shape[:-1], draws))
        return np.moveaxis(np.linalg.cholesky(covariance) @ normal, -1, 0)

    shared = noise(np.linalg.inv(state.shared_precision))
    own = noise(state.word_covariance[words])
    inherited = np.einsum("wis,ds->dwi", state.shared_response[words], shared)
    moves = {name: (own + inherited)[..., j] for j, name in enumerate(graph.per_word)}
    if graph.per_author:
        response, sd = state.author_response[..., words], state.author_sd[:, words]
        explained = np.einsum("iaw,wij,jaw->aw", response, state.word_covariance[words], response)
        rest = np.sqrt(np.maximum(np.square(sd) - explained, np.square(sd) / 100))
        moves[graph.per_author] = np.einsum("dwi,iaw->daw", own, response) + rest * (
            rng.standard_normal((draws, *sd.shape))
        )
    if graph.per_document:
        moves[graph.per_document] = noise(np.linalg.inv(state.factor_precision))
    if graph.shared:
        moves |= state.split_shared(shared)

    found: dict[str, list[np.ndarray]] = {name: [] for name in graph.variables}
    likelihoods = []
    for draw in range(draws):
        values = mean | {name: mean[name] + move[draw] for name, move in moves.items()}
        for name, term in graph.variables.items():
            found[name].append(term(values).astype(np.float32))
        if graph.per_author:
            values[graph.per_author] = values[graph.per_author][None]
        likelihoods.append(graph.likelihood(values)[0].sum(1))
    sample = ("chain", "draw")
    posterior = {
        name: ((*sample, *graph.dims.get(name, ())), np.array(found[name])[None]) for name in found
    }
    coords = {"chain": [0], "draw": np.arange(draws)}
    likelihood = {"counts": ((*sample, "document"), np.array(likelihoods)[None])}
    return xr.Dataset(posterior, coords), xr.Dataset(likelihood, coords)
