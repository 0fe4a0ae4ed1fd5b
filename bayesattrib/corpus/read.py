"""The one way in: from whatever declares a corpus to a `Corpus`."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import CANDIDATE, DISPUTED, Corpus


def read_corpus(source: str | Path | pd.DataFrame, disputed: Sequence[str | Path] = ()) -> Corpus:
    """Read a manifest, a folder of texts, or a DataFrame with `name`, `author` and `text`."""
    if isinstance(source, pd.DataFrame):
        table = source.rename(columns={"name": "file"})
    elif Path(source).is_dir():
        paths = sorted(Path(source).glob("*.txt"))
        table = pd.DataFrame({"file": [p.name for p in paths]})
        table["author"] = table.file.str.split("_").str[0].replace("Anon", "")
        table["text"] = [p.read_text("utf-8-sig") for p in paths]
    else:
        table = pd.read_csv(source, dtype=str, keep_default_na=False)
        table["text"] = [(Path(source).parent / f).read_text("utf-8-sig") for f in table.file]
    texts = dict(zip(table.file, table.text, strict=True))
    documents = table.drop(columns="text").set_index("file").rename_axis("text")
    defaults = {"work": documents.index, "genre": "", "year": np.nan}
    defaults["role"] = np.where(documents.author == "", DISPUTED, CANDIDATE)
    documents = documents.assign(**{k: v for k, v in defaults.items() if k not in documents})
    documents["year"] = pd.to_numeric(documents.year, errors="coerce").astype(float)
    documents["sha256"] = [hashlib.sha256(text.encode()).hexdigest() for text in texts.values()]
    return Corpus(documents, texts)
