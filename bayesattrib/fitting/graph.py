"""A PyMC model's own log density, cut into terms that take any corpus's arrays."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pymc as pm
import pytensor
import xarray as xr
from pymc.initial_point import make_initial_point_expression
from pytensor.compile.mode import Mode
from pytensor.compile.sharedvalue import SharedVariable
from pytensor.graph.replace import graph_replace, vectorize_graph
from pytensor.graph.traversal import graph_inputs
from pytensor.link.numba.linker import NumbaLinker

from bayesattrib.model.build import build_model
from bayesattrib.model.specification import Model

type Values = Mapping[str, Any]

WORD, AUTHOR_WORD, CELL, FACTOR = (
    ("word",),
    ("author", "word"),
    ("document", "word"),
    ("document", "factor"),
)


class ThreadedNumbaLinker(NumbaLinker):
    """Releases the interpreter lock, so that folds run side by side in threads."""

    def jit_compile(self, fn_and_cache: Any) -> Any:
        from pytensor.link.numba.dispatch.basic import numba_njit

        function, key = fn_and_cache
        return numba_njit(function.py_func, final_function=True, cache=key is not None, nogil=True)


class Term:
    """Part of a model's graph as a function of named arrays. Heavy ones go through Numba."""

    def __init__(self, graph: Any, heavy: bool = False) -> None:
        leaves = [leaf for leaf in graph_inputs([graph]) if not hasattr(leaf, "data")]
        plain: dict[Any, Any] = {
            v: v.type(name=v.name) for v in leaves if isinstance(v, SharedVariable)
        }
        inputs = [plain.get(leaf, leaf) for leaf in leaves]
        self.inputs = {leaf.name: leaf.dtype for leaf in inputs}
        mode = Mode(ThreadedNumbaLinker(), "fast_run") if heavy else Mode("py", "fast_compile")
        # A trial point outside a distribution's range should give NaN, not an exception.
        mode = mode.including("local_remove_check_parameter")
        graph = graph_replace(graph, plain) if plain else graph
        self.function = pytensor.function(inputs, graph, mode=mode, on_unused_input="ignore")
        self.heavy = heavy
        self.lock = threading.Lock()

    def __call__(self, values: Values) -> np.ndarray:
        arguments = [np.asarray(values[name], dtype) for name, dtype in self.inputs.items()]
        if self.heavy:
            # One memory layout, or Numba would compile again for each new one.
            return self.function.vm.jit_fn(*(np.require(a, None, ["C", "W"]) for a in arguments))[0]
        with self.lock:  # a PyTensor function keeps its arguments between steps
            return self.function(*arguments)


@dataclass(frozen=True)
class Graph:
    """A model's unconstrained variables and log-density terms, sorted by their dimensions.

    Given the shared variables and the factors, words are independent; given its word's own
    variables, so is each author's rate. The fast engine relies on nothing else.
    """

    shared: list[str]
    per_word: list[str]
    per_author: str | None
    per_document: str | None
    likelihood: Term  # with a leading axis for several values of the per-author variable
    author_prior: Term | None  # likewise
    word_terms: list[Term]
    shared_terms: list[Term]
    factor_prior: Term | None
    start: dict[str, Term]
    variables: dict[str, Term]  # every named variable, on its natural scale
    dims: dict[str, tuple[str, ...]]


_graphs: dict[tuple[Any, ...], Graph] = {}
_compiling = threading.Lock()


def graph_of(model: Model, data: xr.Dataset) -> Graph:
    """The compiled graph, made once per process for each likelihood and set of priors."""
    key = (model.likelihood, model.priors, bool(data.sizes["factor"]))
    # Fast maths rounds differently on a cold and a warm compile cache.
    with _compiling, pytensor.config.change_flags(numba__fastmath=False):
        if key not in _graphs:
            _graphs[key] = split_graph(build_model(model, data))
            warm_up(_graphs[key], data)
    return _graphs[key]


def split_graph(built: pm.Model) -> Graph:
    """Sort and compile the variables and terms of a model."""
    dims = {name: tuple(found) for name, found in built.named_vars_to_dims.items()}
    values = {rv.name: built.rvs_to_values[rv] for rv in built.free_RVs}
    parts = built.free_RVs + built.observed_RVs + built.potentials
    densities = dict(zip((v.name for v in parts), built.logp(parts, sum=False), strict=True))

    def with_dims(found: Mapping[str, Any], wanted: tuple[str, ...]) -> list[Any]:
        return [item for name, item in found.items() if dims.get(name) == wanted]

    def shared(found: Mapping[str, Any]) -> list[Any]:
        special = (WORD, AUTHOR_WORD, CELL, FACTOR)
        return [item for name, item in found.items() if dims.get(name) not in special]

    per_author = next(iter(with_dims(values, AUTHOR_WORD)), None)

    def over_nodes(density: Any) -> Term:
        if per_author is None:
            return Term(density[None], heavy=True)
        nodes = pytensor.tensor.tensor(per_author.name, shape=(None, None, None))
        return Term(vectorize_graph(density, {per_author: nodes}), heavy=True)

    start = make_initial_point_expression(
        free_rvs=built.free_RVs,
        rvs_to_transforms=built.rvs_to_transforms,
        initval_strategies=built.rvs_to_initial_values,
        return_transformed=True,
    )
    named = built.free_RVs + built.deterministics
    return Graph(
        shared=[value.name for value in shared(values)],
        per_word=[value.name for value in with_dims(values, WORD)],
        per_author=None if per_author is None else per_author.name,
        per_document=next((value.name for value in with_dims(values, FACTOR)), None),
        likelihood=over_nodes(with_dims(densities, CELL)[0]),
        author_prior=next(map(over_nodes, with_dims(densities, AUTHOR_WORD)), None),
        word_terms=[Term(density) for density in with_dims(densities, WORD)],
        shared_terms=[Term(density) for density in shared(densities)],
        factor_prior=next(map(Term, with_dims(densities, FACTOR)), None),
        start={v.name: Term(point) for v, point in zip(values.values(), start, strict=True)},
        variables={
            variable.name: Term(graph)
            for variable, graph in zip(named, built.replace_rvs_by_values(named), strict=True)
        },
        dims=dims | {value.name: dims.get(name, ()) for name, value in values.items()},
    )


def arrays_of(data: xr.Dataset) -> dict[str, Any]:
    """A graph's fixed inputs: the data, and the length of each dimension."""
    arrays = {str(name): array.values for name, array in data.items()}
    return arrays | {str(dim): size for dim, size in data.sizes.items()}


def warm_up(graph: Graph, data: xr.Dataset) -> None:
    """Numba compiles on the first call, which must happen under the flags and the lock."""
    values = arrays_of(data.isel(word=slice(2)))
    values |= {name: term(values) for name, term in graph.start.items()}
    if graph.per_author and graph.author_prior:
        values[graph.per_author] = values[graph.per_author][None]
        graph.author_prior(values)
    graph.likelihood(values)
