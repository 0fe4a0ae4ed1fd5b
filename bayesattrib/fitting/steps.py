"""Moving each word's grid, and the shared variables, to where a sweep found the posterior."""

from typing import Any

import numpy as np

from bayesattrib.fitting.approximation import FULL_STEPS, Approximation
from bayesattrib.fitting.graph import Values
from bayesattrib.fitting.grid import Grid
from bayesattrib.fitting.quadrature import NODES, parabola

LONGEST_STEP = 1.5
NUDGE = 1e-5
RIDGE = 0.02  # steadies the shared variables where the counts say little about them


def move_grid(state: Approximation, grid: Grid, heights: np.ndarray) -> float:
    """Move the words' and the shared variables together. Returns the size of the words' step."""
    gradient, precision = grid.derivatives(heights)
    values, vectors = np.linalg.eigh(precision)
    # Where the density is not yet concave, keep a grid of about the present size.
    covariance = (vectors / np.maximum(np.abs(values), 0.3)[:, None]) @ vectors.mT
    step = (covariance @ gradient[..., None])[..., 0]

    # Beside a steep wall Newton's steps swing to and fro. So once a word's grid covers its
    # posterior, the moments of the mass on the grid take over.
    mass = grid.posterior(heights)
    mean = mass.T @ grid.points
    second = np.tensordot(mass.T, grid.points[:, :, None] * grid.points[:, None], 1)
    moments = second - mean[:, :, None] * mean[:, None]
    covered = (np.einsum("wii->wi", moments).min(1) > 0.4) & (np.abs(mean).max(1) < 0.8)
    covered &= np.linalg.det(moments) > 0.02
    step[covered], covariance[covered] = mean[covered], moments[covered]

    if state.graph.shared and not state.warming_up:
        coupling, moved = move_shared(state, grid, mass)
        response = covariance @ coupling
        step += response @ moved
        state.shared_response = response * grid.sd.T[..., None]
    step /= np.maximum(np.abs(step * grid.sd.T).max(1, keepdims=True) / LONGEST_STEP, 1)
    for name, move in zip(grid.names, step.T * grid.sd, strict=True):
        state.mean[name] = state.mean[name] + state.pace * move
    resized = covariance * grid.sd.T[:, :, None] * grid.sd.T[:, None]
    state.word_covariance += state.pace * (resized - state.word_covariance)
    return float(np.mean(np.abs(step) / np.sqrt(np.einsum("wii->wi", covariance))))


def move_shared(
    state: Approximation, grid: Grid, mass: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A Gauss-Newton step on the marginal posterior.

    Returns how each word's gradient changes with the shared variables, and the step.
    """
    graph, mean = state.graph, state.mean

    def word_density(values: Values, names: list[str]) -> Any:
        terms = [term for term in graph.word_terms if term.inputs.keys() & names]
        return sum(np.array(grid.evaluate(term, values)) for term in terms)

    scores, departures, couplings, prior = [], [], [], []
    for name in graph.shared:
        here = word_density(mean, [name])
        terms = [term for term in graph.shared_terms if name in term.inputs]
        for unit in np.eye(mean[name].size).reshape(-1, *mean[name].shape):
            nudged = [{**mean, name: mean[name] + x * NUDGE * unit} for x in (1, *NODES)]
            score = (word_density(nudged[0], [name]) - here) / NUDGE
            scores.append(expected := (mass * score).sum(0))
            departures.append(((score - expected) * np.sqrt(mass)).ravel())
            couplings.append((score.T * grid.weights) @ grid.points)
            prior.append([sum(term(at).sum() for term in terms) for at in nudged[1:]])
    _, slope, curvature = parabola(np.array(prior).T)
    coupling = np.stack(couplings, -1)  # word, variable, shared
    flat = coupling.reshape(-1, len(scores))
    gradient = np.sum(scores, 1) + slope / NUDGE

    # A word informs the shared variables as far as its posterior is narrower than its prior.
    own = grid.derivatives(word_density(mean, graph.shared))[1] + 1e-9 * np.eye(len(grid.names))
    complete = flat.T @ np.linalg.solve(own, coupling).reshape(flat.shape)
    missing = np.array(departures) @ np.array(departures).T
    values, vectors = np.linalg.eigh(complete - missing)
    state.shared_precision = (vectors * np.abs(values)) @ vectors.T + np.diag(
        np.maximum(curvature / NUDGE**2, 0.1)
    )
    ridge = RIDGE * max(state.sweeps - FULL_STEPS, 1)
    step = np.linalg.solve(state.shared_precision + ridge * complete, gradient)
    step /= max(np.abs(step).max() / LONGEST_STEP, 1)
    for name, move in state.split_shared(step).items():
        mean[name] = mean[name] + state.pace * move
    return coupling, step
