"""A model's description: its likelihood, priors and features. Nothing here imports PyMC."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from bayesattrib.errors import InputError
from bayesattrib.features.choice import Features
from bayesattrib.model.priors import Prior, read_prior, write_prior

DEFAULT_MODEL = "hierarchical"
TWO_CANDIDATE_MODEL = "mosteller-wallace"


@dataclass(frozen=True)
class Model:
    """What to fit. Get one from `load_model`, and print it to see every prior in force."""

    name: str
    likelihood: str
    priors: tuple[tuple[str, Prior | float], ...]
    features: Features
    pool_works: bool = True
    most_factors: int = 0

    def with_priors(self, **priors: Any) -> Self:
        """A copy with other priors, each a `Prior` or a number that fixes the value."""
        current = dict(self.priors)
        if unknown := sorted(priors.keys() - current.keys()):
            raise InputError(f"unknown prior {unknown[0]}; the priors are {', '.join(current)}")
        changed = {name: read_prior(name, entry) for name, entry in priors.items()}
        return replace(self, priors=tuple((current | changed).items()))

    def with_features(self, **features: Any) -> Self:
        """A copy with other features, as in `with_features(pairs=0, word_count=500)`."""
        current = asdict(self.features)
        if unknown := sorted(features.keys() - current.keys()):
            raise InputError(f"unknown feature {unknown[0]}; the features are {', '.join(current)}")
        return replace(self, features=replace(self.features, **features))

    def to_dict(self) -> dict[str, Any]:
        """The JSON-ready form that `from_dict` takes."""
        return asdict(self) | {"priors": {name: write_prior(p) for name, p in self.priors}}

    @classmethod
    def from_dict(cls, table: Mapping[str, Any]) -> Self:
        """The model that a complete table describes."""
        priors = tuple((name, read_prior(name, p)) for name, p in table["priors"].items())
        return cls(**{**table, "priors": priors, "features": Features(**table["features"])})

    def __str__(self) -> str:
        features = asdict(self.features)
        lines = [f"Model {self.name}: {self.likelihood} likelihood", "Features"]
        lines += [f"  {name} = {value}" for name, value in features.items()]
        lines += [f"  most_factors = {self.most_factors}", "Priors"]
        lines += [f"  {n} {'~' if isinstance(p, Prior) else '='} {p}" for n, p in self.priors]
        return "\n".join(lines)


def named_models() -> dict[str, Model]:
    """The specifications that come with the package. Each has its likelihood's name."""
    tables = {
        entry.name.removesuffix(".toml"): tomllib.loads(entry.read_text("utf-8"))
        for entry in files("bayesattrib.named_models").iterdir()
        if entry.name.endswith(".toml")
    }
    return {name: Model.from_dict({"name": name, **tables[name]}) for name in sorted(tables)}


def load_model(model: str | Path | Model = DEFAULT_MODEL) -> Model:
    """A named model, or the one in a TOML file.

    A file names its `likelihood`; what it leaves out comes from the named model of that name.

    Examples
    --------
    >>> load_model("poisson").with_features(pairs=0).features.streams
    ('words', 'punctuation')
    """
    if isinstance(model, Model):
        return model
    named = named_models()
    if str(model) in named:
        return named[str(model)]
    path = Path(model)
    if not path.is_file():
        raise InputError(f"{model} is neither a file nor one of the models {', '.join(named)}")
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        if table.get("likelihood") not in named:
            raise InputError(f"likelihood must be one of {', '.join(named)}")
        base = named[table["likelihood"]].with_priors(**table.pop("priors", {}))
        base = base.with_features(**table.pop("features", {}))
        return replace(base, **{"name": path.stem, **table})
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: {error}") from error
