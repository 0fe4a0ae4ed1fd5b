"""Parts of a PyMC graph as functions of named arrays.

Quadrature calls one term at many points that differ in a single variable. So a term is evaluated
node by node in NumPy, and a node whose inputs are unchanged is not computed again.
"""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import Any

import numpy as np
from pytensor.graph.basic import Constant
from pytensor.graph.traversal import graph_inputs, toposort
from pytensor.raise_op import CheckAndRaise
from pytensor.scalar import Add, Mul
from pytensor.scalar.math import GammaLn, Log1mexp, Softplus
from pytensor.tensor.basic import Alloc
from pytensor.tensor.elemwise import Elemwise
from pytensor.tensor.utils import import_func_from_string

type Values = Mapping[str, Any]
type Memo = dict[tuple[int, ...], tuple[Any, ...]]


def log_gamma(x: np.ndarray) -> np.ndarray:
    """For positive x, by Stirling's series at x + 3, to 4e-6. SciPy's takes most of a fit."""
    x = np.asarray(x, float)
    z = x + 3
    inverse, product = 1 / z, (x + 1) * (x + 2) * x
    series = (1 / 12 - inverse * inverse / 360) * inverse + np.log(2 * np.pi) / 2
    return (z - 0.5) * np.log(z) - z + series - np.log(product)


# Quicker than PyTensor's own Python forms.
VECTORISED: dict[type, Callable[..., Any]] = {
    Add: lambda *terms: reduce(np.add, terms),
    Mul: lambda *factors: reduce(np.multiply, factors),
    GammaLn: log_gamma,
    Softplus: partial(np.logaddexp, 0),
    Log1mexp: lambda x: np.log(-np.expm1(x)),
}


def operation(node: Any) -> Callable[..., list[Any]]:
    """A function from a node's input arrays to its outputs."""
    op = node.op
    if isinstance(op, CheckAndRaise):  # a trial point out of range should give NaN, not an error
        return lambda value, *conditions: [value]
    if isinstance(op, Alloc):
        return lambda value, *shape: [np.broadcast_to(value, [int(size) for size in shape])]
    if isinstance(op, Elemwise):
        name, inputs, _ = getattr(op.scalar_op, "nfunc_spec", None) or ("", 0, 0)
        function, dtype = VECTORISED.get(type(op.scalar_op)), node.outputs[0].dtype
        if not function and inputs == len(node.inputs) and len(node.outputs) == 1:
            function = import_func_from_string(name)
        if function:
            return lambda *arrays: [np.asarray(function(*arrays), dtype)]
    op.prepare_node(node, None, None, "py")

    def perform(*arrays: Any) -> list[Any]:
        storage: list[list[Any]] = [[None] for _ in node.outputs]
        op.perform(node, arrays, storage)
        return [cell[0] for cell in storage]

    return perform


class Term:
    """One output of a graph. It keeps no state, so threads can share it."""

    def __init__(self, output: Any) -> None:
        leaves: list[Any] = list(graph_inputs([output]))
        self.output = output
        self.constants: dict[Any, Any] = {
            leaf: leaf.data for leaf in leaves if isinstance(leaf, Constant)
        }
        self.leaves = [leaf for leaf in leaves if leaf not in self.constants]
        self.inputs: set[str] = {leaf.name for leaf in self.leaves}
        self.steps = [(node, operation(node)) for node in toposort([output])]

    def __call__(self, values: Values, memo: Memo | None = None) -> np.ndarray:
        """The term's value. Calls that share a `memo` must not change any array in place."""
        memo = {} if memo is None else memo
        known = dict(self.constants)
        for leaf in self.leaves:
            given = values[leaf.name]
            if (key := (id(leaf), id(given))) not in memo:
                memo[key] = np.asarray(given, leaf.dtype), given
            known[leaf] = memo[key][0]
        with np.errstate(all="ignore"):
            for node, compute in self.steps:
                arrays = [known[variable] for variable in node.inputs]
                if (found := memo.get(step := (id(node), *map(id, arrays)))) is None:
                    found = memo[step] = compute(*arrays), arrays  # holding them keeps their ids
                known.update(zip(node.outputs, found[0], strict=True))
        return known[self.output]
