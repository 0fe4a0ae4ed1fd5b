"""The cells of a spreadsheet, as text."""

import re
from typing import Any

import pandas as pd

UNCALCULATED = "#UNCALCULATED"  # stands for a formula that was saved without its value
ERROR = re.compile(r"#(?:N/A|NV|N/D|NAME\?|[^\W\d]+(?:/0)?!)|#¡\w+!|Err:\d{3}")


def cell_text(value: Any) -> str:
    """A cell as the user sees it; a missing value is empty."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def fault_in(cell: str) -> str | None:
    """What is wrong with a cell that a formula failed to fill."""
    if cell == UNCALCULATED:
        return "a formula with no saved value; open the workbook in a spreadsheet and save it"
    return f"the spreadsheet error {cell}" if ERROR.fullmatch(cell) else None
