"""Parts of a PyMC graph as functions of named arrays.

Quadrature calls one term at many points that differ in a single variable. So a term is evaluated
node by node in NumPy, and a node whose inputs are unchanged is not computed again.
"""

import operator
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np
from pytensor.graph.basic import Constant
from pytensor.raise_op import CheckAndRaise
from pytensor.scalar import Add, BinaryScalarOp, Cast, Mul, Second, upgrade_to_float
from pytensor.scalar.math import Log1mexp, Softplus
from pytensor.tensor.basic import Alloc
from pytensor.tensor.elemwise import DimShuffle, Elemwise
from pytensor.tensor.utils import import_func_from_string

from bayesattrib.inference.special import sparse_log_multiset

type Values = Mapping[str, Any]


class LogMultiset(BinaryScalarOp):
    """`log_multiset` as a node of a graph, for a `Term` to evaluate."""

    output_types_preference = staticmethod(upgrade_to_float)


LOG_MULTISET = Elemwise(LogMultiset())  # type: ignore[abstract]

# Quicker than PyTensor's own Python forms.
VECTORISED: dict[type, Callable[..., Any]] = {
    Add: lambda *terms: reduce(np.add, terms),
    Mul: lambda *factors: reduce(np.multiply, factors),
    Cast: np.asarray,  # every step casts its value
    LogMultiset: sparse_log_multiset,
    Second: lambda like, value: np.broadcast_arrays(like, value)[1],
    Softplus: partial(np.logaddexp, 0),
    Log1mexp: lambda x: np.log(-np.expm1(x)),
}


def operation(variable: Any) -> Callable[..., Any]:
    """A function from the arrays that a variable is made of to its value."""
    node, op = variable.owner, variable.owner.op
    if isinstance(op, Alloc):
        return lambda value, *shape: (
            value if value.shape == shape else np.broadcast_to(value, [int(n) for n in shape])
        )
    if isinstance(op, DimShuffle) and op.is_expand_dims:
        return operator.itemgetter(tuple(None if x == "x" else slice(None) for x in op.new_order))
    if isinstance(op, Elemwise):
        name, inputs, _ = getattr(op.scalar_op, "nfunc_spec", None) or ("", 0, 0)
        if function := VECTORISED.get(type(op.scalar_op)):
            return function
        if inputs == len(node.inputs) and len(node.outputs) == 1:
            return import_func_from_string(name)
    op.prepare_node(node, None, None, "py")

    def perform(*arrays: Any) -> Any:
        storage: list[list[Any]] = [[None] for _ in node.outputs]
        op.perform(node, arrays, storage)
        return storage[variable.index][0]

    return perform


class Memo(dict):
    """The values that some calls of terms share. Those calls must change no array in place.

    A value that reads all of the `moving` variables will not be needed again, so it is not kept.
    """

    def __init__(self, moving: Collection[str] = ()) -> None:
        self.moving = frozenset(moving)


class Step:
    """One variable of a graph, with the steps that it is made of and the names that it reads."""

    def __init__(self, variable: Any, steps: dict[Any, "Step"], precision: str) -> None:
        self.dtype = precision if variable.dtype == "float64" else variable.dtype
        self.key, self.value = (id(variable), precision), None
        self.parts: list[Step] = []
        self.reads: frozenset[str] = frozenset()
        if isinstance(variable, Constant):
            self.value = np.asarray(variable.data, self.dtype)
        elif variable.owner is None:
            self.reads = frozenset([variable.name])
        else:
            self.parts = [step_of(part, steps, precision) for part in variable.owner.inputs]
            self.reads = frozenset().union(*(part.reads for part in self.parts))
            self.compute = operation(variable)
        self.names = tuple(self.reads)
        if self.parts and not self.reads:
            self.value = self({}, Memo(), {})

    def __call__(self, values: Values, memo: Memo, done: dict["Step", Any]) -> Any:
        """Its value. `done` holds those of this one call of the term."""
        if self.value is not None:
            return self.value
        if self in done:
            return done[self]
        given = [values[name] for name in self.names]
        if (kept := memo.get(key := (self.key, *map(id, given)))) is not None:
            return kept[0]
        if self.parts:
            found = self.compute(*[part(values, memo, done) for part in self.parts])
        else:
            found = given[0]
        done[self] = found = np.asarray(found, self.dtype)
        if not (memo.moving and memo.moving <= self.reads):
            memo[key] = found, given  # holding them keeps their ids
        return found


def step_of(variable: Any, steps: dict[Any, Step], precision: str) -> Step:
    """The one step of a variable. Checks are left out: a trial point may be out of range."""
    while variable.owner and isinstance(variable.owner.op, CheckAndRaise):
        variable = variable.owner.inputs[0]
    if variable not in steps:
        steps[variable] = Step(variable, steps, precision)
    return steps[variable]


class Term:
    """One output of a graph. It keeps no state, so threads can share it."""

    def __init__(self, output: Any, precision: str = "float64") -> None:
        self.output = output
        self.last = step_of(output, {}, precision)
        self.inputs: frozenset[str] = self.last.reads

    @cached_property
    def single(self) -> "Term":
        """The same in single precision, which is twice as fast."""
        return Term(self.output, "float32")

    def __call__(self, values: Values, memo: Memo | None = None) -> np.ndarray:
        """The term's value."""
        with np.errstate(all="ignore"):
            return self.last(values, Memo() if memo is None else memo, {})
