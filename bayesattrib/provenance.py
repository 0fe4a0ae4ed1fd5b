"""What a result came from: the versions of the software, and hashes of the input."""

import hashlib
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

PACKAGES = (
    *("bayesattrib", "pymc", "pytensor", "arviz", "nutpie", "numpy", "scipy", "pandas"),
    # These decide which words are read.
    *("chardet", "icu4py", "lxml", "pypdfium2", "regex", "selectolax"),
)


def versions() -> dict[str, str]:
    """The versions that results depend on."""
    return {"python": platform.python_version()} | {name: version(name) for name in PACKAGES}


def provenance(documents: pd.DataFrame | None, files: Iterable[Path] = ()) -> dict[str, Any]:
    """A JSON-ready record: the versions, and the SHA-256 of each text as read and of each file.

    A wide table of counts has no texts to hash, so the table itself belongs among the `files`.
    """
    texts = {} if documents is None else documents.sha256[documents.sha256 != ""].to_dict()
    hashes = {path.as_posix(): file_hash(path) for path in files}
    return {"versions": versions(), "sha256": {"texts": texts, "files": hashes}}


def file_hash(path: Path) -> str:
    """The SHA-256 of a file's bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
