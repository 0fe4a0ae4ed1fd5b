"""Authorship attribution with calibrated odds, from Bayesian word-rate models."""

from importlib import import_module
from typing import Any

# Public names load on first use, so that no command pays for another's imports.
_HOMES = {
    "InputError": "errors",
    "Corpus": "corpus.corpus",
    "read_corpus": "corpus.read",
    "Counts": "counts.counts",
    "count_corpus": "counts.count",
    "Model": "model.specification",
    "load_model": "model.specification",
    "Prior": "model.priors",
    "Fit": "fitting.fit",
    "fit_model": "fitting.fit",
    "CalibratedFit": "attribution.calibrated",
    "calibrate": "attribution.calibrated",
    "Attribution": "attribution.result",
    "attribute": "attribution.attribute",
    "save_fit": "attribution.storage",
    "load_fit": "attribution.storage",
    "Report": "report.report",
    "build_report": "report.report",
    "write_results": "report.files",
    "delta": "comparison.nearest",
    "DeltaSettings": "comparison.delta",
    "distinguishing_words": "comparison.distinguishing",
    "verify": "verification.verify",
    "VerifierSettings": "comparison.verifiers",
    "as_counts": "counts.source",
    "write_counts": "counts.long",
    "evaluate": "validation.evaluate",
    "segments": "attribution.segments",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bayesattrib' has no attribute {name!r}")
    return getattr(import_module(f"bayesattrib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
