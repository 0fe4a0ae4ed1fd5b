"""`posterior.nc`: a calibrated fit as one netCDF file, which ArviZ opens as it is. No pickle."""

import json
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.migration import from_format_1
from bayesattrib.attribution.result import Attribution
from bayesattrib.calibration.calibration import Calibration
from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.fitting.fit import Fit
from bayesattrib.fitting.inspection import WholePosterior, with_coords
from bayesattrib.model.profiles import Standard
from bayesattrib.model.specification import Model, ModelChoice, load_model
from bayesattrib.output import staged
from bayesattrib.prediction.negative_binomial import NegativeBinomialForm
from bayesattrib.prediction.profiles import Profiles
from bayesattrib.prediction.scorer import Scorer
from bayesattrib.provenance import provenance

FORMAT_VERSION = 2
NEEDS_REFIT = "a saved fit keeps its model, engine and candidates; refit to change them"
# The `scoring` group: arrays of the Scorer, of its quick form, and after `delta_` of Delta.
SCORER = {
    "frequency": ("feature",),
    "observed_rates": ("author", "feature"),
    "loading": ("factor", "feature"),
    "domains": ("domain_part", "domain", "feature"),
}
FORM = dict.fromkeys(("rate", "uncertainty", "variation"), ("variant", "hypothesis", "feature"))
FORM |= {"burst": ("feature",)}  # type: ignore[dict-item]
DELTA = {
    "mean": ("delta_word",),
    "sd": ("delta_word",),
    "profiles": ("delta_profile", "delta_word"),
}
# A group for each stream that is taken as a profile: arrays of its Profiles, and of their Standard.
PROFILES = {"mean": ("author", "term"), "slope": ("author", "term"), "sd": ("author",)}
STANDARD = {"frequency": ("term",), "level": ("term",), "root_sd": ("term",), "words": ()}
WHOLE = ("data", "moments", "chains")  # the fields of WholePosterior, each a group after `all_`


def save_fit(fitted: CalibratedFit | Attribution, path: str | Path) -> None:
    """Write a calibrated fit, with the odds if given an attribution.

    An earlier file is replaced only once the new one is whole.
    """
    calibrated = fitted.calibrated if isinstance(fitted, Attribution) else fitted
    fit, scorer, path = calibrated.fit, calibrated.scorer, Path(path)
    record = {
        "versions": calibrated.versions,
        "model": fit.model.to_dict(),
        "population": fit.population,
        "diagnostics": fit.diagnostics,
        "documents": calibrated.documents.to_dict("tight"),
        "modelled": fit.documents.to_dict("tight"),
        "counting": calibrated.counting,
        "vocabulary": asdict(scorer.vocabulary),
        "authors": scorer.authors,
        "levels": scorer.levels,
        "variant_column": getattr(scorer.form, "column", ""),
        "calibration": calibrated.calibration.to_dict(),
        "delta": {name: own for name, own in vars(calibrated.delta).items() if name not in DELTA},
        "delta_record": calibrated.delta_record,
        "notices": calibrated.notices,
    }
    tree = fit.posterior.copy()
    if isinstance(fitted, Attribution):
        tree, record["disputed"] = fitted.posterior, provenance(fitted.counts.disputed().documents)
    tree["scoring"] = scoring_group(calibrated)
    for stream in scorer.profiles:
        tree[f"profiles_{stream}"] = profiles_group(scorer, stream)
    for name in WHOLE:
        if (group := getattr(fit.whole, name)) is not None:
            tree[f"all_{name}"] = with_coords(group, fit.whole.data)
    tree.attrs = {"format_version": FORMAT_VERSION, "bayesattrib": json.dumps(record, default=str)}
    with staged(path.parent) as folder:
        # HDF5 crashes on a full disk, so it writes to memory.
        (folder / path.name).write_bytes(tree.to_netcdf(engine="h5netcdf"))


def scoring_group(calibrated: CalibratedFit) -> xr.Dataset:
    """All that scoring a new text needs, with labels."""
    scorer = calibrated.scorer
    arrays = {name: (dims, getattr(scorer, name)) for name, dims in SCORER.items()}
    if isinstance(scorer.form, NegativeBinomialForm):
        arrays |= {name: (dims, getattr(scorer.form, name)) for name, dims in FORM.items()}
    arrays |= {f"delta_{n}": (dims, getattr(calibrated.delta, n)) for n, dims in DELTA.items()}
    group = xr.Dataset(arrays | {"fingerprint": (("shingle",), calibrated.fingerprint)})
    levels = scorer.levels.get(getattr(scorer.form, "column", "").removesuffix("_index"), [])
    labels = {
        "feature": scorer.counted.names,
        "author": list(scorer.authors),
        "hypothesis": scorer.hypotheses,
        "variant": [*levels, "(undeclared)"],
        "domain_part": ["effect", "departure"],
        "domain": np.array(scorer.authors[: scorer.domains.shape[1]], str),
        "delta_word": list(calibrated.delta.words),
        "shingle": np.arange(len(calibrated.fingerprint), dtype=np.int32),
    }
    return with_coords(group, xr.Dataset(coords=labels))


def profiles_group(scorer: Scorer, stream: str) -> xr.Dataset:
    """The authors' profiles in one stream, with labels."""
    own, terms = scorer.profiles[stream], scorer.vocabulary.take(scorer.stream_ranges[stream])
    arrays = {name: (dims, getattr(own, name)) for name, dims in PROFILES.items()}
    arrays |= {name: (dims, getattr(own.standard, name)) for name, dims in STANDARD.items()}
    return xr.Dataset(arrays, {"author": list(scorer.authors), "term": terms.names})


def profiles_in(group: Any) -> Profiles:
    """The inverse of `profiles_group`."""
    standard = Standard(**{name: group[name].values for name in STANDARD})
    return Profiles(standard, **{name: group[name].values for name in PROFILES})


def load_fit(path: str | Path, model: ModelChoice | None = None) -> CalibratedFit:
    """Read a `posterior.nc`. Pass the result to `attribute` to score texts without a refit.

    Parameters
    ----------
    model
        Your own function, if the fit was of one. A file holds no code, and never runs any.
    """
    try:
        tree = xr.load_datatree(path, engine="h5netcdf")
        record, found = json.loads(tree.attrs["bayesattrib"]), tree.attrs["format_version"]
        if found == 1:
            tree, record = from_format_1(tree, record)
        elif found != FORMAT_VERSION:
            raise InputError(f"its format is version {found}; upgrade bayesattrib to read it")
        calibrated = fit_in(tree, record)
    except (OSError, KeyError, ValueError, TypeError) as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error
        raise InputError(f"{path}: cannot be read as a saved fit ({cause})") from error
    return replace(calibrated, fit=with_function(calibrated.fit, model)) if model else calibrated


def with_function(fit: Fit, choice: ModelChoice) -> Fit:
    """A saved fit with the user's function that it was fitted with."""
    from bayesattrib.prediction.build import build_scorer

    given = load_model(choice)
    if given.function is None or given.likelihood != fit.model.likelihood:
        raise InputError(NEEDS_REFIT)
    if given.source_sha256 != fit.model.source_sha256:
        raise InputError(f"the function {given.likelihood} has changed since this fit; refit")
    model = replace(fit.model, function=given.function)
    built = build_scorer(model, fit.scorer.counted, fit.whole.data, fit.whole.approximation(model))
    return replace(fit, model=model, scorer=replace(fit.scorer, form=built.form))


def fit_in(tree: xr.DataTree, record: dict[str, Any]) -> CalibratedFit:
    """The value that a file's groups and record describe."""
    arrays: dict[Any, Any] = {n: a.values for n, a in tree["scoring"].data_vars.items()}
    model = Model.from_dict(record["model"])
    form = None
    if "rate" in arrays:
        form = NegativeBinomialForm(
            **{name: arrays[name] for name in FORM}, column=record["variant_column"]
        )
    profiled = {n: f"profiles_{n}" for n in dict.fromkeys(record["vocabulary"]["streams"])}
    scorer = Scorer(
        Vocabulary(**{name: tuple(value) for name, value in record["vocabulary"].items()}),
        tuple(record["authors"]),
        form,
        record["levels"],
        **{name: arrays[name] for name in SCORER},
        constants=model.constants,
        profiles={name: profiles_in(tree[own]) for name, own in profiled.items() if own in tree},
    )
    whole: Any = {n: tree[f"all_{n}"].to_dataset() for n in WHOLE if f"all_{n}" in tree}
    added = ["scoring", "odds", *profiled.values(), *(f"all_{n}" for n in WHOLE)]
    posterior = tree.drop_nodes(added, errors="ignore")
    posterior.attrs = {}
    documents, modelled = (
        pd.DataFrame.from_dict(record[n], "tight") for n in ("documents", "modelled")
    )
    diagnostics = record["diagnostics"] | {"versions": record["versions"]}
    delta: dict[str, Any] = {
        n: tuple(v) if isinstance(v, list) else v for n, v in record["delta"].items()
    }
    delta |= {name: arrays[f"delta_{name}"] for name in DELTA}
    return CalibratedFit(
        Fit(
            model,
            posterior,
            WholePosterior(**whole),
            scorer,
            modelled,
            diagnostics,
            record["population"],
        ),
        Calibration.from_dict(record["calibration"], model.constants),
        DeltaReference(*(delta[field.name] for field in fields(DeltaReference))),
        documents,
        record["counting"],
        arrays["fingerprint"],
        tuple(record["notices"]),
        delta_record=tuple(record.get("delta_record", ())),
    )
