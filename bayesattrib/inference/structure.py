"""What the engines can take. Any part of a model that they would get wrong is refused by name."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pymc as pm
from pytensor.graph.traversal import graph_inputs

from bayesattrib.errors import InputError
from bayesattrib.inference.terms import Term

if TYPE_CHECKING:
    from bayesattrib.inference.graph import Graph

WORD, AUTHOR_WORD, CELL = ("word",), ("author", "word"), ("document", "word")
MOST_PER_WORD = 6  # the grid triples with each
# The kinds of variable that each kind of term may read.
MAY_READ: dict[Any, set[Any]] = {
    (): {()},
    WORD: {(), WORD},
    AUTHOR_WORD: {(), WORD, AUTHOR_WORD},
    "effect": {"effect"},
    "factors": {"factors"},
    CELL: {(), WORD, AUTHOR_WORD, "effect", "factors"},
}


def refusal(name: str, cause: str) -> InputError:
    """The error for one part of a model."""
    return InputError(
        f"the model's {name} cannot be used: {cause}. See the manual's page on models"
    )


def kind_of(name: str, dims: tuple[str, ...], built: pm.Model) -> Any:
    """The dimensions of a variable or term if they are a usual set, or else its kind's name."""
    if dims in (WORD, AUTHOR_WORD, CELL):
        return dims
    if dims == ("document", "factor"):
        return "factors"
    if dims[1:] == WORD and f"{dims[0]}_index" in built.named_vars:
        return "effect"
    if not {"word", "author", "document", "factor"} & set(dims):
        return ()
    raise refusal(name, f"nothing can have the dims {dims}")


def sort_parts(
    built: pm.Model, densities: dict[str, Any], dims: dict[str, tuple[str, ...]]
) -> dict[str, Any]:
    """The kind of each free variable, observed variable and potential."""
    kinds = {name: kind_of(name, dims.get(name, ()), built) for name in densities}
    cells = [built[name] for name, kind in kinds.items() if kind == CELL]
    for part in cells:
        if part not in built.observed_RVs or part is not cells[0]:
            raise refusal(part.name, "only the observed counts can be per document and word")
    if not cells or built["observed_counts"] not in graph_inputs([built.rvs_to_values[cells[0]]]):
        raise refusal("counts", 'it must observe data["observed_counts"], with dims ' + str(CELL))
    for kind in (AUTHOR_WORD, "effect", "factors"):
        if len(found := [rv.name for rv in built.free_RVs if kinds[rv.name] == kind]) > 1:
            raise refusal(found[1], f"{found[0]} is already its one variable of that kind")
    if discrete := [rv.name for rv in built.free_RVs if not rv.dtype.startswith("float")]:
        raise refusal(discrete[0], "a free variable must be continuous")
    if not 0 < sum(kinds[rv.name] == WORD for rv in built.free_RVs) <= MOST_PER_WORD:
        raise refusal("definition", f'it needs 1 to {MOST_PER_WORD} variables with dims="word"')
    owners = {built.rvs_to_values[rv]: rv.name for rv in built.free_RVs}
    for name, density in densities.items():
        read = [owners[leaf] for leaf in graph_inputs([density]) if leaf in owners]
        if beyond := [other for other in read if kinds[other] not in MAY_READ[kinds[name]]]:
            cause = f"with the dims {dims.get(name, ())}, it may not depend on {beyond[0]}"
            raise refusal(name, cause)
        if kinds[name] != () and density.ndim != len(dims[name]):
            raise refusal(name, f"its log density must have an entry for each of {dims[name]}")
        if kinds[name] == AUTHOR_WORD and not any(kinds[other] == AUTHOR_WORD for other in read):
            raise refusal(name, "a term per author must depend on the variable per author")
        density.name = name
    return kinds


def check_structure(graph: "Graph", start: dict[str, Any]) -> None:
    """Try by numbers what the dimensions promise: that words, and authors, are independent."""
    random = np.random.default_rng(0)
    values = start | {n: start[n] + random.normal(0, 0.1, start[n].shape) for n in graph.start}
    words = np.arange(values["word"])[::-2]
    fewer = graph.restricted(values, words)
    named = {"counts": graph.likelihood} | {term.output.name: term for term in graph.word_terms}
    named |= (
        {f"prior or potential on {graph.per_author}": graph.author_prior}
        if graph.author_prior
        else {}
    )
    named |= {f"prior on {graph.effect}": graph.effect_prior} if graph.effect_prior else {}
    for name, term in named.items():
        if not agrees(term, fewer, term(values)[..., words]):
            cause = "each word's part must depend on that word alone, through arrays from `data`"
            raise refusal(name, cause)

    if (name := graph.per_author or "") and graph.author_prior:
        rates, before = values[name], graph.author_prior(values)
        others = rates + (np.arange(len(rates)) > 0)[:, None]
        alone = values | {name: rates[-1:], "author": 1}
        rolled = values | {name: np.roll(rates, 1, 0)}
        if not (
            agrees(graph.author_prior, rolled, np.roll(before, 1, 0))
            and agrees(graph.author_prior, alone, before[-1:])
        ):
            cause = "it must treat each author alike and apart, as someone else is drawn from it"
            raise refusal(f"prior or potential on {name}", cause)
        first = values["author_index"] == 0
        if not agrees(graph.likelihood, values | {name: others}, graph.likelihood(values), first):
            raise refusal("counts", f"a text may depend only on its own author's {name}")
    if (name := graph.effect or "") and (added_to := graph.per_author):
        own = values[f"{graph.dims[name][0]}_index"] == 0
        first = values | {name: values[name] + (np.arange(len(values[name])) == 0)[:, None]}
        shifted = graph.likelihood(values | {added_to: values[added_to] + 1})
        if not agrees(
            graph.likelihood, first, np.where(own[:, None], shifted, graph.likelihood(values))
        ):
            raise refusal(
                name, f"it must be added to {added_to} in its own texts, and in none at -1"
            )


def agrees(term: Term, values: dict[str, Any], expected: np.ndarray, rows: Any = ...) -> bool:
    """Whether a term can be evaluated at these values, and gives what is expected."""
    try:
        found = term(values)
    except (ValueError, IndexError, AssertionError):
        return False
    return found.shape == expected.shape and np.allclose(
        found[rows], expected[rows], equal_nan=True
    )
