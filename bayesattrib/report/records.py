"""Tables and NumPy values as plain JSON ones, in which a missing number is None."""

import json
from collections import defaultdict
from typing import Any

import pandas as pd

type Rows = list[dict[str, Any]]


def records(table: pd.DataFrame) -> Rows:
    """A mapping for each row. The index is dropped."""
    return json.loads(table.to_json(orient="records", double_precision=15))


def plain(value: Any) -> Any:
    """A nest of mappings, sequences and NumPy numbers, as JSON would give it back."""
    text = json.dumps(value, default=lambda number: number.tolist())
    return json.loads(text, parse_constant=lambda not_finite: None)


def records_by_text(table: pd.DataFrame) -> dict[str, Rows]:
    """The rows of each `text`, without that column."""
    grouped = defaultdict(list)
    for row in records(table):
        grouped[row.pop("text")].append(row)
    return grouped
