"""The report of an attribution: one content, as a page, as JSON and as tables."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any

import pandas as pd

from bayesattrib.attribution.markers import marker_rates
from bayesattrib.attribution.result import Attribution
from bayesattrib.checks.finding import Finding
from bayesattrib.checks.run import run_checks
from bayesattrib.errors import require_one_of
from bayesattrib.report.content import report_content
from bayesattrib.report.contrast import contrast_table
from bayesattrib.report.export import as_latex, as_markdown
from bayesattrib.report.forest import forest
from bayesattrib.report.page import render
from bayesattrib.report.tables import Table, main_tables, text_labels


@dataclass(frozen=True, repr=False)
class Report:
    """An attribution with its corpus, confounds and evidence streams. See `build_report`.

    Attributes
    ----------
    content
        What result.json holds.
    findings
        Each check's record, by name, with its table as a DataFrame.
    """

    result: Attribution
    content: Mapping[str, Any]
    findings: Mapping[str, Finding]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The main tables by name, with their numbers rounded for reading."""
        return {name: table.frame for name, table in self._tables().items()}

    def _tables(self) -> dict[str, Table]:
        contrast = self.content["contrast"]
        words = {"contrast": contrast_table(contrast)} if contrast and contrast["words"] else {}
        return main_tables(self.content) | words

    def to_json(self) -> str:
        """The text of result.json."""
        return json.dumps(self.content, ensure_ascii=False, allow_nan=False)

    def to_html(self) -> str:
        """The text of report.html."""
        content = self.content
        return render(
            "report.html",
            content,
            tables=self._tables(),
            labels=text_labels(content),
            checks={check["check"]: check for check in content["confounds"]["checks"]},
            forest=forest(marker_rates(self.result)) if content["markers"] else None,
        )

    def to_markdown(self, table: str | None = None) -> str:
        """One of `tables` as Markdown, or all of them under their names."""
        return self._exported(as_markdown, "## {}\n\n", table)

    def to_latex(self, table: str | None = None) -> str:
        """One of `tables` as LaTeX, or all. They need the packages booktabs and longtable."""
        return self._exported(as_latex, "% {}\n", table)

    def _exported(self, export: Callable[[Table], str], heading: str, name: str | None) -> str:
        tables = self._tables()
        if name is None:
            return "\n".join(heading.format(key) + export(each) for key, each in tables.items())
        require_one_of("table", name, tables)
        return export(tables[name])

    def __repr__(self) -> str:
        return "\n".join(self.content["result"]["headline"])

    def _repr_html_(self) -> str:
        tables = self.tables
        with pd.option_context("display.max_colwidth", None, "display.html.use_mathjax", False):
            parts = [tables[n].to_html(index=False, max_rows=100) for n in ("result", "checks")]
        return f"<p>{escape(repr(self))}</p>{''.join(parts)}"


def build_report(
    result: Attribution,
    checks: str = "default",
    *,
    streams: Mapping[str, str] | None = None,
    confounds: Mapping[str, str] | None = None,
) -> Report:
    """Check an attribution, and put it into words.

    Parameters
    ----------
    checks
        "default" keeps the costly checks to a few seconds, "quick" leaves them out, and "all" runs
        them. What is left out is reported as not assessed.
    streams, confounds
        Other evidence and other doubts that you know of, as notes by name. They are printed as
        yours, and do not change the odds.
    """
    return report_of(result, run_checks(result, checks), checks, streams, confounds)


def report_of(
    result: Attribution,
    findings: Mapping[str, Finding],
    checks: str,
    streams: Mapping[str, str] | None,
    confounds: Mapping[str, str] | None,
) -> Report:
    """The report of checks that have been run."""
    content = report_content(result, findings, checks, streams or {}, confounds or {})
    return Report(result, content, findings)


def result_schema() -> dict[str, Any]:
    """The JSON Schema of result.json."""
    return json.loads((files(__package__) / "data/result.schema.json").read_text("utf-8"))
