"""Moving each word's grid, and the shared variables, to where a sweep found the posterior."""

from typing import Any

import numpy as np

from bayesattrib.inference.approximation import Approximation
from bayesattrib.inference.grid import Grid
from bayesattrib.inference.quadrature import NODES, WEIGHTS, parabola
from bayesattrib.inference.terms import Values

FULL_STEPS, DAMPING = 5, 0.6  # later Newton steps are damped, or they swing about the goal
LONGEST_STEP = 1.5
NUDGE, WIDE_NUDGE = 1e-5, 1e-2
RIDGE = 0.02  # steadies the shared variables where the counts say little about them


def move_grid(
    state: Approximation, grid: Grid, heights: np.ndarray, sweeps: int, move_shared_too: bool
) -> float:
    """Move the words' and the shared variables together. Returns the size of the words' step."""
    damping = 1.0 if sweeps < FULL_STEPS else DAMPING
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

    if state.graph.shared and move_shared_too:
        coupling, moved = shared_step(state, grid, mass, RIDGE * max(sweeps - FULL_STEPS, 1))
        for name, move in state.split_shared(moved).items():
            state.mean[name] = state.mean[name] + damping * move
        response = covariance @ coupling
        step += response @ moved
        state.shared_response = response * grid.sd.T[..., None]
    step /= np.maximum(np.abs(step * grid.sd.T).max(1, keepdims=True) / LONGEST_STEP, 1)
    for name, move in zip(grid.names, step.T * grid.sd, strict=True):
        state.mean[name] = state.mean[name] + damping * move
    resized = covariance * grid.sd.T[:, :, None] * grid.sd.T[:, None]
    state.word_covariance += damping * (resized - state.word_covariance)
    return float(np.mean(np.abs(step) / np.sqrt(np.einsum("wii->wi", covariance))))


def shared_step(
    state: Approximation, grid: Grid, mass: np.ndarray, ridge: float
) -> tuple[np.ndarray, np.ndarray]:
    """A Gauss-Newton step on the marginal posterior.

    Returns how each word's gradient changes with the shared variables, and the step.
    """
    graph, mean = state.graph, state.mean

    def word_density(values: Values, names: list[str]) -> Any:
        return grid.total([term for term in graph.word_terms if term.inputs & set(names)], values)

    scores, departures, couplings, prior = [], [], [], []
    for name in graph.shared:
        here = word_density(mean, [name])
        for unit in np.eye(mean[name].size).reshape(-1, *mean[name].shape):
            score = (word_density({**mean, name: mean[name] + NUDGE * unit}, [name]) - here) / NUDGE
            scores.append(expected := (mass * score).sum(0))
            departures.append(((score - expected) * np.sqrt(mass)).ravel())
            couplings.append((score.T * grid.weights) @ grid.points)
            nudged = [{**mean, name: mean[name] + x * WIDE_NUDGE * unit} for x in NODES]
            prior.append(other_derivatives(state, nudged, name))
    slope, curvature = np.array(prior).T
    coupling = np.stack(couplings, -1)  # word, variable, shared
    flat = coupling.reshape(-1, len(scores))
    gradient = np.sum(scores, 1) + slope / WIDE_NUDGE

    # A word informs the shared variables as far as its posterior is narrower than its prior.
    own = grid.derivatives(word_density(mean, graph.shared))[1] + 1e-9 * np.eye(len(grid.names))
    complete = flat.T @ np.linalg.solve(own, coupling).reshape(flat.shape)
    missing = np.array(departures) @ np.array(departures).T
    values, vectors = np.linalg.eigh(complete - missing)
    state.shared_precision = (vectors * np.abs(values)) @ vectors.T + np.diag(
        np.maximum(curvature / WIDE_NUDGE**2, 0.1)
    )
    step = np.linalg.solve(state.shared_precision + ridge * complete, gradient)
    step /= max(np.abs(step).max() / LONGEST_STEP, 1)
    return coupling, step


def other_derivatives(state: Approximation, nudged: list[Any], name: str) -> np.ndarray:
    """Slope and curvature of the terms that read a shared variable and are not per word.

    They are averaged over the authors' posterior. Louis's identity takes off the information that
    is missing with the rates.
    """
    graph, rates = state.graph, state.graph.per_author
    priors = [term for term in graph.shared_terms if name in term.inputs]
    total = np.array(
        parabola(np.array([sum(term(at).sum() for term in priors) for at in nudged]))[1:]
    )
    for term in (graph.likelihood, graph.author_prior):
        if term and name in term.inputs:
            moves = [
                {rates: state.mean[rates] + x * state.author_sd} if rates else {} for x in NODES
            ]
            _, slope, curvature = parabola(
                [np.array([term(at | move) for move in moves]) for at in nudged]
            )
            mean, complete = np.tensordot(WEIGHTS, slope, 1), WEIGHTS @ curvature.sum((1, 2))
            missing = WEIGHTS @ np.square(slope - mean).sum((1, 2))
            total = total + np.array([mean.sum(), max(complete - missing, abs(complete) / 5)])
    return total
