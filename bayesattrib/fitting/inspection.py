"""The posterior of every feature, and draws for any of them. Draws for all would fill gigabytes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import xarray as xr

from bayesattrib.counts.keys import find_terms
from bayesattrib.counts.words import normalise
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import membership
from bayesattrib.model.specification import Model

if TYPE_CHECKING:
    from bayesattrib.inference.approximation import Approximation
    from bayesattrib.inference.graph import Graph

MOST_WORDS, LEAST_WORDS = 200, 20
KEPT = "features whose draws this fit of format 1 kept; fit it again"
MOST_CELLS = 15_000  # documents times words


def known_data(data: xr.Dataset) -> xr.Dataset:
    """What a model of known texts is given. The loadings are for a new text."""
    return data.drop_dims("factor", errors="ignore")


@dataclass(frozen=True)
class WholePosterior:
    """The data of every feature, with the Gaussian `moments` of its posterior.

    Attributes
    ----------
    chains
        Draws of the free variables, where they came from NUTS or from a file of format 1.
    """

    data: xr.Dataset
    moments: xr.Dataset | None = None
    chains: xr.Dataset | None = None

    def positions(self, words: str | Sequence[str]) -> np.ndarray:
        """Where these features are, however they were typed."""
        asked, names = [words] if isinstance(words, str) else list(words), self.data.indexes["word"]
        found = names.get_indexer(asked)
        if (found < 0).any():
            found = np.where(found < 0, find_terms(map(normalise, asked), names), found)
        if (found < 0).any():
            which = (
                "features that have a rate"
                if self.moments is not None or self.chains is None
                else KEPT
            )
            raise InputError(f"{asked[int(np.argmin(found))]!r} is not among the {which}")
        return np.array(list(dict.fromkeys(found)), int)

    def approximation(self, model: Model) -> "Approximation":
        """The moments, with the model's graph."""
        from bayesattrib.inference.approximation import Approximation
        from bayesattrib.inference.graph import graph_of

        if self.moments is None:
            raise InputError("a fit of format 1 does not hold enough for this; fit it again")
        data = known_data(self.data)
        return Approximation.from_dataset(self.moments, graph_of(model, data), data)

    def points(
        self, model: Model, words: np.ndarray, draws: int, seed: int
    ) -> tuple[Iterator[dict[str, Any]], "Graph", int]:
        """Draws of the free variables for some features, their graph, and the number of chains."""
        from bayesattrib.inference.draws import gaussian_draws, unconstrained
        from bayesattrib.inference.graph import arrays_of, graph_of

        graph = graph_of(model, known_data(self.data))
        if self.chains is None:
            return gaussian_draws(self.approximation(model), words, draws, seed), graph, 1
        data = arrays_of(self.data.isel(word=words))
        points = unconstrained(self.chains.isel(word=words), graph, data)
        return points, graph, self.chains.sizes["chain"]

    def draws_of(
        self, name: str, model: Model, words: np.ndarray, draws: int, seed: int
    ) -> xr.DataArray:
        """One named variable."""
        from bayesattrib.inference.draws import by_chain

        points, graph, chains = self.points(model, words, draws, seed)
        values = [graph.variables[name](point).astype(np.float32) for point in points]
        found = xr.Dataset({name: by_chain(values, graph.dims[name], chains)})
        return with_coords(found, self.data.isel(word=words))[name]

    def tree(self, model: Model, words: np.ndarray, draws: int, seed: int) -> xr.DataTree:
        """ArviZ's groups for some features. The log likelihood is summed over them."""
        from bayesattrib.inference.draws import labelled

        posterior, likelihood = labelled(*self.points(model, words, draws, seed))
        shown = self.data.isel(word=words)
        groups = {"posterior": posterior, "log_likelihood": likelihood}
        groups |= {
            "observed_data": xr.Dataset({"counts": shown.observed_counts}),
            "constant_data": shown,
        }
        return xr.DataTree.from_dict({n: with_coords(group, shown) for n, group in groups.items()})


def with_coords(group: xr.Dataset, data: xr.Dataset) -> xr.Dataset:
    """A group with labels on every dimension: the data's where it has them, or else numbers."""
    bare = {dim: size for dim, size in group.sizes.items() if dim not in group.coords}
    return group.assign_coords(
        {dim: data[dim] if dim in data.coords else np.arange(size) for dim, size in bare.items()}
    )


def first_words(data: xr.Dataset, asked: np.ndarray) -> np.ndarray:
    """The positions `asked` for, then by turns those of the most telling and the most frequent.

    The choice reads only the counts, so two models of the same features keep the same ones and
    can be compared.
    """
    by_turns = np.column_stack(
        [np.argsort(-separation(data)), np.argsort(-data["frequency"].values)]
    )
    ranked = np.array(list(dict.fromkeys([*asked, *by_turns.ravel()])))
    number = np.clip(MOST_CELLS // data.sizes["document"], LEAST_WORDS, MOST_WORDS)
    return np.sort(ranked[: max(number, len(asked))])


def separation(data: xr.Dataset) -> np.ndarray:
    """Variance between authors over variance within them, of counts on the square-root scale."""
    length, author = data["length"].values, data["author_index"].values
    roots = np.sqrt(data["observed_counts"].values / length[:, None], dtype=np.float32)
    members = membership(author)
    means = members @ roots / members.sum(1)[:, None]
    within = np.square(roots - means[author]).mean(0) + np.mean(1 / length) / 4
    return means[author].var(0) / within
