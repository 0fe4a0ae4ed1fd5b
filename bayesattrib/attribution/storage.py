"""`posterior.nc`: a calibrated fit as one netCDF file, which ArviZ opens as it is. No pickle."""

import json
import platform
from dataclasses import asdict, fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
import xarray as xr

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.fitting.fit import Fit
from bayesattrib.fitting.predictive import Predictive
from bayesattrib.fitting.scorer import Scorer
from bayesattrib.model.specification import Model
from bayesattrib.output import staged
from bayesattrib.validation.calibration import Calibration

FORMAT_VERSION = 1
PACKAGES = ("bayesattrib", "pymc", "pytensor", "arviz", "nutpie", "numpy")
# The `scoring` group: the fields of Predictive, and after `delta_` those of DeltaReference.
DIMS = {
    "rate": ("hypothesis", "feature"),
    "uncertainty": ("hypothesis", "feature"),
    "variation": ("hypothesis", "feature"),
    "burst": ("feature",),
    "loading": ("factor", "feature"),
    "delta_mean": ("delta_word",),
    "delta_sd": ("delta_word",),
    "delta_profiles": ("delta_profile", "delta_word"),
    "fingerprint": ("shingle",),
}


def versions() -> dict[str, str]:
    """The versions that results depend on."""
    return {"python": platform.python_version()} | {name: version(name) for name in PACKAGES}


def save_fit(calibrated: CalibratedFit, path: str | Path) -> None:
    """Write a calibrated fit. An earlier file is replaced only once the new one is whole."""
    fit, scorer, path = calibrated.fit, calibrated.fit.scorer, Path(path)
    delta = {f"delta_{name}": value for name, value in vars(calibrated.delta).items()}
    arrays = vars(scorer.predictive) | delta | {"fingerprint": calibrated.fingerprint}
    record = {
        "versions": fit.diagnostics.get("versions") or versions(),
        "model": fit.model.to_dict(),
        "diagnostics": fit.diagnostics,
        "documents": calibrated.documents.to_dict("tight"),
        "modelled": list(fit.documents.index),
        "counting": calibrated.counting,
        "vocabulary": asdict(scorer.vocabulary),
        "authors": scorer.authors,
        "calibration": calibrated.calibration.to_dict(),
        "delta": {name: value for name, value in delta.items() if name not in DIMS},
        "notices": calibrated.notices,
    }
    tree = fit.posterior.copy()
    tree["scoring"] = xr.Dataset({name: (dims, arrays[name]) for name, dims in DIMS.items()})
    tree.attrs = {"format_version": FORMAT_VERSION, "bayesattrib": json.dumps(record, default=str)}
    with staged(path.parent) as folder:
        tree.to_netcdf(folder / path.name, engine="h5netcdf")


def load_fit(path: str | Path) -> CalibratedFit:
    """Read a `posterior.nc`. Pass the result to `attribute` to score texts without a refit."""
    try:
        tree = xr.load_datatree(path, engine="h5netcdf")
        if (found := tree.attrs["format_version"]) != FORMAT_VERSION:
            raise InputError(f"its format is version {found}; upgrade bayesattrib to read it")
        return fit_in(tree, json.loads(tree.attrs["bayesattrib"]))
    except (OSError, KeyError, ValueError, TypeError) as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error
        raise InputError(f"{path}: cannot be read as a saved fit ({cause})") from error


def fit_in(tree: xr.DataTree, record: dict[str, Any]) -> CalibratedFit:
    """The value that a file's groups and record describe."""
    values = {name: tree["scoring"][name].values for name in DIMS} | record["delta"]
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
    documents = pd.DataFrame.from_dict(record["documents"], "tight")
    scorer = Scorer(
        Vocabulary(**{name: tuple(value) for name, value in record["vocabulary"].items()}),
        tuple(record["authors"]),
        Predictive(*(values[field.name] for field in fields(Predictive))),
    )
    fit = Fit(
        Model.from_dict(record["model"]),
        tree.drop_nodes("scoring"),
        scorer,
        documents.loc[record["modelled"]],
        record["diagnostics"] | {"versions": record["versions"]},
    )
    return CalibratedFit(
        fit,
        Calibration.from_dict(record["calibration"]),
        DeltaReference(*(values[f"delta_{field.name}"] for field in fields(DeltaReference))),
        documents,
        record["counting"],
        values["fingerprint"],
        tuple(record["notices"]),
    )
