"""A declared corpus: which texts there are, who wrote them, and what each is for."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

CANDIDATE, BACKGROUND, DISPUTED = "candidate", "background", "disputed"
SOMEONE_ELSE = "(someone else)"


@dataclass(frozen=True)
class Corpus:
    """Texts with their declared authors and roles.

    Attributes
    ----------
    documents
        A row per text, indexed by its name (`text`). Columns: `author` (empty when disputed),
        `work` (the text's name unless declared), `genre` (empty when unknown), `year` (float, NaN
        when unknown), `role` (candidate, background or disputed), `sha256`, then any free columns.
    texts
        Each text by name, with its layout and spelling as read.
    notices
        What was dropped, skipped or assumed while reading.
    """

    documents: pd.DataFrame
    texts: Mapping[str, str]
    notices: tuple[str, ...] = ()
