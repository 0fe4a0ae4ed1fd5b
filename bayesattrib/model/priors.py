"""Priors as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayesattrib.errors import InputError


@dataclass(frozen=True, init=False)
class Prior:
    """A PyMC distribution by name, with its arguments.

    Examples
    --------
    >>> print(Prior("Normal", mu=0, sigma=0.5))
    Normal(mu=0, sigma=0.5)
    """

    distribution: str
    arguments: tuple[tuple[str, float], ...]

    def __init__(self, distribution: str, **arguments: float) -> None:
        object.__setattr__(self, "distribution", distribution)
        object.__setattr__(self, "arguments", tuple((k, float(v)) for k, v in arguments.items()))

    def __str__(self) -> str:
        return f"{self.distribution}({', '.join(f'{k}={v:g}' for k, v in self.arguments)})"


def read_prior(name: str, entry: Any) -> Prior | float:
    """A prior from a table with a `distribution` key, or a fixed value from a number."""
    try:
        if isinstance(entry, Prior):
            return entry
        return Prior(**entry) if isinstance(entry, Mapping) else float(entry)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"prior {name} must be a number, or a table such as "
            '{ distribution = "Normal", mu = 0, sigma = 1 }'
        ) from error


def write_prior(prior: Prior | float) -> Any:
    """The JSON-ready form that `read_prior` takes."""
    if isinstance(prior, Prior):
        return {"distribution": prior.distribution, **dict(prior.arguments)}
    return prior
