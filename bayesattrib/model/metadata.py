"""What is declared about each text, as arrays that a model can read."""

import numpy as np
import pandas as pd
import xarray as xr

MOST_LEVELS = 12  # of one column; a text of a rarer one counts as undeclared
NOT_METADATA = {"author", "work", "role", "sha256", "words", "document", "word", "factor"}
NOT_METADATA |= {"covariate", "length", "works", "frequency", "loading", "chain", "draw"}


def labels_in(column: pd.Series) -> pd.Series:
    """A column as labels, without regard to case; empty where none is declared."""
    return column.fillna("").astype(str).str.strip().str.casefold()


def known_metadata(texts: pd.DataFrame, document: np.ndarray) -> xr.Dataset:
    """`year`, and `NAME_index` for each column with two labels or more. -1 is undeclared.

    A document of several texts has their mean year and its longest text's labels. An undeclared
    year is the mean of the others.
    """
    longest = texts.iloc[np.lexsort((texts.index, -texts.words))]
    longest = longest.groupby(pd.Series(document, texts.index)).head(1)
    longest = longest.iloc[np.argsort(document[texts.index.get_indexer(longest.index)])]
    found, year = xr.Dataset(), texts.year.groupby(document).mean()
    if year.notna().any():
        found["year"] = "document", year.fillna(year.mean()).to_numpy(float)
    for name in sorted(set(texts) - NOT_METADATA - {"year"}):
        labels = labels_in(longest[name])
        sizes = labels[labels != ""].value_counts().sort_index()
        levels = sizes.nlargest(MOST_LEVELS).index.sort_values()
        if name.isidentifier() and len(levels) > 1 and sizes.max() + (name == "genre") > 1:
            found[f"{name}_index"] = "document", levels.get_indexer(labels).astype(np.int32)
            found = found.assign_coords({name: list(levels)})
    return found


def metadata_of(texts: pd.DataFrame, levels: dict[str, list[str]]) -> pd.DataFrame:
    """The same arrays for new texts, as columns."""
    columns = {"year": texts.year.to_numpy(float)}
    for name, known in levels.items():
        labels = labels_in(texts[name]) if name in texts else [""] * len(texts)
        columns[f"{name}_index"] = pd.Index(known).get_indexer(labels)
    return pd.DataFrame(columns, texts.index)


def levels_in(data: xr.Dataset) -> dict[str, list[str]]:
    """The labels of each declared column of a model's data."""
    names = [str(dim) for dim in data.coords if f"{dim}_index" in data and dim != "author"]
    return {name: data[name].values.tolist() for name in names}
