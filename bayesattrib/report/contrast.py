"""The report's account of what sets the two leading authors apart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bayesattrib.attribution.markers import leading_candidates
from bayesattrib.attribution.opposition import Opposition, oppose
from bayesattrib.attribution.result import Attribution
from bayesattrib.report.records import records
from bayesattrib.report.tables import Table, shown

EACH_WAY = 10


def leading_contrast(result: Attribution) -> dict[str, Any] | None:
    """`contrast` in result.json; None without known texts by two authors."""
    pair = leading_candidates(result)[:2]
    if len(pair) < 2 or result.counts.known().documents.empty:
        return None
    return contrast_part(oppose(result, *pair, each_way=EACH_WAY))


def contrast_part(found: Opposition) -> dict[str, Any]:
    """An opposition as plain values."""
    sides = {"first": found.first, "second": found.second, "slice_words": found.slice_words}
    return sides | {"words": records(found.table)}


def contrast_table(contrast: Mapping[str, Any]) -> Table:
    """Its words as a reader sees them, with the authors' names in the headings."""
    first, second = contrast["first"], contrast["second"]
    rows = [
        {name: value for name, value in row.items() if not name.endswith(("_low", "_high"))}
        | {
            "90% interval": row["rate_ratio"]
            and f"{row['rate_ratio_low']:.2f} to {row['rate_ratio_high']:.2f}"
        }
        for row in contrast["words"]
    ]
    named = {"First share": f"Slices of {first}", "Second share": f"Slices of {second}"}
    named |= {"First rate": f"Rate of {first}", "Second rate": f"Rate of {second}"}
    table = shown(rows)
    return replace(table, headings=[named.get(heading, heading) for heading in table.headings])
