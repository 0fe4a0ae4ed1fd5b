"""Authorship attribution with calibrated odds, from Bayesian word-rate models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # for editors and type checkers
    from bayesattrib.attribution.attribute import attribute as attribute
    from bayesattrib.attribution.calibrated import CalibratedFit as CalibratedFit
    from bayesattrib.attribution.calibrated import calibrate as calibrate
    from bayesattrib.attribution.opposition import oppose as oppose
    from bayesattrib.attribution.result import Attribution as Attribution
    from bayesattrib.attribution.storage import load_fit as load_fit
    from bayesattrib.attribution.storage import save_fit as save_fit
    from bayesattrib.comparison.delta import DeltaSettings as DeltaSettings
    from bayesattrib.comparison.distinguishing import distinguishing_words as distinguishing_words
    from bayesattrib.comparison.nearest import delta as delta
    from bayesattrib.corpus.corpus import Corpus as Corpus
    from bayesattrib.corpus.read import read_corpus as read_corpus
    from bayesattrib.counts.count import count_corpus as count_corpus
    from bayesattrib.counts.counts import Counts as Counts
    from bayesattrib.counts.long import write_counts as write_counts
    from bayesattrib.counts.source import as_counts as as_counts
    from bayesattrib.errors import InputError as InputError
    from bayesattrib.fitting.fit import Fit as Fit
    from bayesattrib.fitting.fit import fit_model as fit_model
    from bayesattrib.fitting.population import build_population as build_population
    from bayesattrib.model.population import save_population as save_population
    from bayesattrib.model.priors import Prior as Prior
    from bayesattrib.model.specification import Model as Model
    from bayesattrib.model.specification import load_model as load_model
    from bayesattrib.report.files import write_results as write_results
    from bayesattrib.report.reading.view import reading_view as reading_view
    from bayesattrib.report.report import Report as Report
    from bayesattrib.report.report import build_report as build_report
    from bayesattrib.segmentation.segments import segments as segments
    from bayesattrib.validation.evaluate import evaluate as evaluate
    from bayesattrib.validation.held_out import cross_validate as cross_validate
    from bayesattrib.verification.verify import verify as verify
    from bayesattrib.verifiers.settings import VerifierSettings as VerifierSettings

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
    "reading_view": "report.reading.view",
    "delta": "comparison.nearest",
    "DeltaSettings": "comparison.delta",
    "distinguishing_words": "comparison.distinguishing",
    "oppose": "attribution.opposition",
    "verify": "verification.verify",
    "VerifierSettings": "verifiers.settings",
    "as_counts": "counts.source",
    "write_counts": "counts.long",
    "evaluate": "validation.evaluate",
    "cross_validate": "validation.held_out",
    "build_population": "fitting.population",
    "save_population": "model.population",
    "segments": "segmentation.segments",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bayesattrib' has no attribute {name!r}")
    return getattr(import_module(f"bayesattrib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
