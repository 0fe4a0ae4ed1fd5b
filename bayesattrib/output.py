"""Writing results without ever leaving half of them behind."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pandas as pd

from bayesattrib.errors import InputError

SCRATCH, LOCK = ".writing-", ".lock"
# Apostrophes before the sign are included so that taking one off is an exact inverse.
FORMULA = re.compile(r"['\s]*[=+\-@]")


def require_writable(folder: Path) -> None:
    """Refuse a place that cannot take results, which is better known before a long run."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir():
        raise InputError(f"{existing}: results need a folder, and this is a file")
    if not os.access(existing, os.W_OK):
        raise InputError(f"{existing}: results cannot be written here")


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files move into `folder` only if the block succeeds."""
    require_writable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_in(folder) as scratch:
        (new := scratch / "new").mkdir()
        (replaced := scratch / "replaced").mkdir()
        yield new
        written = sorted(new.iterdir())
        for path in written:
            if (folder / path.name).exists() and (folder / path.name).is_dir() != path.is_dir():
                raise InputError(f"{folder / path.name} is in the way of a result of that name")
        for path in written:
            if (folder / path.name).is_dir():  # a folder cannot be renamed over another
                (folder / path.name).replace(replaced / path.name)
            path.replace(folder / path.name)


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder for this run, after clearing away those of runs that were killed."""
    for name in {path.name.removesuffix(LOCK) for path in folder.glob(f"{SCRATCH}*")}:
        with suppress(OSError), owning(folder / name):  # fails while that run is alive
            pass
    with owning(scratch := folder / f"{SCRATCH}{secrets.token_hex(6)}"):
        scratch.mkdir()
        yield scratch


@contextmanager
def owning(scratch: Path) -> Iterator[None]:
    """Hold a scratch folder's lock, then remove both. The system frees the lock of a dead run."""
    from filelock import FileLock  # not needed to start a command

    lock = scratch.with_name(scratch.name + LOCK)
    held = FileLock(lock, timeout=0).acquire()
    try:
        with held:
            yield
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.unlink(missing_ok=True)


def as_text(cell: Any) -> Any:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def as_typed(cell: str) -> str:
    """The inverse of `as_text`."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def write_page(text: str, path: Path) -> None:
    """Write UTF-8, even if a file's name brought in bytes that are not."""
    path.write_text(text, "utf-8", "backslashreplace")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write the columns of `table` at full precision. Every CSV goes through here."""
    safe = table.copy()
    for place, kind in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(place, table.iloc[:, place].astype(object).map(as_text))
    # With both line-end characters as the terminator, a cell that holds either is quoted.
    safe.rename(columns=as_text).to_csv(path, index=False, lineterminator="\r\n")
