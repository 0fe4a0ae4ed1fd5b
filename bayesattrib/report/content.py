"""Everything that a report holds, as the plain values of result.json."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bayesattrib.attribution.markers import has_rates, marker_rates, marker_table
from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.standing import ceilings
from bayesattrib.checks.finding import Finding
from bayesattrib.report.contrast import leading_contrast
from bayesattrib.report.corpus import corpus_part
from bayesattrib.report.records import plain, records
from bayesattrib.report.streams import stream_part
from bayesattrib.report.text_entries import labels, text_entries, texts_at_hand
from bayesattrib.report.verdicts import DECIDED, ENFSI, RULED_OUT, headline
from bayesattrib.report.wording import worded, wording

SCHEMA_VERSION = 1


def report_content(
    result: Attribution,
    findings: Mapping[str, Finding],
    checks: str,
    streams: Mapping[str, str],
    confounds: Mapping[str, str],
) -> dict[str, Any]:
    """The four parts, the marker words, and what is needed to repeat the run."""
    measures = {name: findings[name] for name in wording()["measures"]}
    findings = {name: found for name, found in findings.items() if name not in measures}
    texts, called = text_entries(result, findings), labels(result).to_dict()
    return {
        "schema_version": SCHEMA_VERSION,
        "result": {
            "headline": headline(texts),
            "candidates": result.calibrated.candidates,
            "prior": plain(result.prior.to_dict()),
            "scale": {"name": "ENFSI", "least_ratios": dict(ENFSI)},
            "thresholds": {"decided": DECIDED, "ruled_out": RULED_OUT},
            "ceilings": plain(ceilings(result.calibrated)),
            "texts": texts,
        },
        "corpus": corpus_part(result),
        "confounds": {
            "checks": [worded(name, finding, called) for name, finding in findings.items()],
            "declared": [{"confound": name, "note": note} for name, note in confounds.items()],
        },
        "streams": stream_part(result, measures, streams),
        "markers": records(marker_table(marker_rates(result))) if has_rates(result) else [],
        "contrast": leading_contrast(result),
        "notices": list(dict.fromkeys(result.notices)),
        "run": run_part(result, checks),
    }


def run_part(result: Attribution, checks: str) -> dict[str, Any]:
    """The model, settings and versions."""
    fit = result.calibrated.fit
    model = fit.model.to_dict()
    if isinstance(words := model["features"]["words"], str):
        model["features"]["words"] = Path(words).name  # a report is sent to others
    model["population"] = Path(model["population"]).name
    return plain(
        {
            "model": model,
            "engine": fit.diagnostics["engine"],
            "seed": fit.diagnostics["seed"],
            "checks": checks,
            "texts_at_hand": texts_at_hand(result) is not None,
            "settings": {k: v for k, v in result.counts.settings.items() if k != "learned"},
            "versions": result.calibrated.versions,
        }
    )
