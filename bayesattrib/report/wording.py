"""Findings in words. The sentences are the templates in `data/wording.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

from bayesattrib.checks.finding import NOT_ASSESSED, Finding
from bayesattrib.report.numbers import counted, percent, some_names, to_one
from bayesattrib.report.records import plain, records

FILTERS = {
    "counted": counted,
    "names": some_names,
    "percent": percent,
    "to_one": to_one,
    "share": "{:.0%}".format,
    "whole": "{:,.0f}".format,
}
# Plain text, which each format escapes in its own way.
SENTENCES = Environment(undefined=StrictUndefined)
SENTENCES.filters |= FILTERS


@cache
def wording() -> dict[str, Any]:
    """The fixed texts of a report."""
    return tomllib.loads((files(__package__) / "data/wording.toml").read_text("utf-8"))


@cache
def template(source: str) -> Template:
    """A sentence of `wording`, compiled once."""
    return SENTENCES.from_string(" ".join(source.split()))


def which_texts(flagged: list[str], assessed: int) -> str:
    """The subject of a warning."""
    if len(flagged) == assessed > 1:
        return f"all {assessed:,} texts"
    return some_names(flagged) if len(flagged) <= 4 else f"{len(flagged):,} of {assessed:,} texts"


def worded(name: str, finding: Finding, labels: Mapping[str, str]) -> dict[str, Any]:
    """A finding as it stands in result.json."""
    own, facts, needed = wording()["checks"][name], plain(finding.facts), None
    if finding.status == NOT_ASSESSED:
        said, needed = wording()["reasons"][finding.reason]
    else:
        assessed = facts.get("assessed", len(labels))
        texts = which_texts([labels[text] for text in finding.flagged], assessed)
        source = own["needless" if facts.get("needless") else finding.status]
        said = template(source).render(facts, texts=texts)
        if "detail" in own and not facts.get("needless"):
            said += " " + template(own["detail"]).render(facts)
        if assessed < len(labels) and "left_out" in own:
            said += (
                f" Not assessed for {counted(len(labels) - assessed, 'text')}: {own['left_out']}."
            )
    return {
        "check": name,
        "group": own["group"],
        "title": own["title"],
        "short": own["short"],
        "status": finding.status,
        "finding": " ".join(said.split()),
        "needed": needed,
        "rule": " ".join(own["rule"].split()),
        "flagged": list(finding.flagged),
        "facts": facts,
        "table": records(finding.table),
    }
