"""The fast engine: nested quadrature on the model's own log density.

Each sweep lays a small grid over every word's own variables. At each grid point the authors' rates
are integrated out, one by one. The heights so found move and resize the grid, as a Newton step
would, and give the shared variables their marginal gradient. No random number is drawn.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import xarray as xr

from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import membership
from bayesattrib.fitting.graph import Graph, Term, Values, arrays_of, graph_of
from bayesattrib.fitting.quadrature import NODES, cubature, normalised, parabola
from bayesattrib.model.specification import Model

CELLS_PER_CHUNK = 150_000
WARM_UP_SWEEPS = 2
FULL_STEPS = 5
MOST_SWEEPS = 60
# The mean step, in posterior standard deviations. Among many words, errors average out.
TOLERANCE, TOLERANCE_AT = 0.09, 5000
LONGEST_STEP = 1.5
NUDGE = 1e-5
RIDGE = 0.02  # steadies the shared variables where the counts say little about them


@dataclass
class Approximation:
    """A Gaussian posterior on the unconstrained scale, and the grid that it was measured on."""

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
