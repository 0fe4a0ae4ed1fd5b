"""A table that lists texts: a row each, with its file or the text itself, and its author."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bayesattrib.corpus.cells import fault_in
from bayesattrib.corpus.entries import Entry, label_key
from bayesattrib.corpus.sheets import Sheet
from bayesattrib.errors import InputError

SYNONYMS = {
    **dict.fromkeys(("filename", "file name", "file_name", "path"), "file"),
    **dict.fromkeys(("author name", "author_name"), "author"),
}


@dataclass(frozen=True)
class Manifest:
    """A table of texts that has been read, from the file at `path` or else from a DataFrame."""

    sheet: Sheet
    path: Path | None = None


def column_names(keys: list[str]) -> list[str]:
    """Headings under the names that the package knows them by."""
    return [key if SYNONYMS.get(key) in keys else SYNONYMS.get(key, key) for key in keys]


def is_manifest_header(keys: list[str]) -> bool:
    """Does this row head a list of files and authors?"""
    return {"file", "author"} <= set(column_names(keys))


def labelled_rows(sheet: Sheet) -> dict[int, dict[str, str]]:
    """Each row's cells by heading. Columns with no heading are left out."""
    names = column_names(sheet.keys)
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"the header has two columns called {repeated[0]!r}")
    if not sheet.rows:
        raise InputError("there are no rows below the header")
    return {
        number: {name: cell.strip() for name, cell in zip(names, cells, strict=False) if name}
        for number, cells in sheet.rows.items()
    }


def listed_files(sheet: Sheet, folder: Path, source: object) -> list[Entry]:
    """The entries of a manifest, whose paths start from `folder`."""
    listing = cache(names_in)
    entries = []
    for number, cells in labelled_rows(sheet).items():
        name = cells.pop("file")
        if not name:
            raise InputError(f"row {number} names no file")
        if fault := fault_in(name):
            raise InputError(f"row {number}: the file is {fault}")
        path = folder / Path(name.replace("\\", "/")).expanduser()
        if not path.exists():
            # Windows and macOS find a file whatever its case or normal form; so do we.
            found = Path(path.anchor)
            for part in path.relative_to(found).parts:
                found /= listing(found).get(label_key(part), part)
            if not found.exists():
                raise InputError(f"row {number}: there is no file {path}")
            path = found
        entries.append(Entry(name, path, cells, f"{source}, row {number}"))
    return entries


def names_in(folder: Path) -> dict[str, str]:
    """The names in a folder, by a key that only one of them has."""
    names: dict[str, list[str]] = {}
    for path in folder.iterdir() if folder.is_dir() else ():
        names.setdefault(label_key(path.name), []).append(path.name)
    return {key: found[0] for key, found in names.items() if len(found) == 1}


def listed_texts(sheet: Sheet) -> list[Entry]:
    """The entries of a DataFrame that holds the texts themselves."""
    entries = []
    for number, cells in labelled_rows(sheet).items():
        name = cells.pop("name", "") or cells.pop("file", "") or f"text {number}"
        entries.append(Entry(name, cells.pop("text"), cells, f"row {number}"))
    return entries
