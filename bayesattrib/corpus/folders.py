"""Corpora that are declared by the layout of a folder."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.corpus.entries import Entry, names_no_author, some_of, stylo_author
from bayesattrib.corpus.files import MOST_FILES, check_limit, naming
from bayesattrib.corpus.formats.readers import READERS
from bayesattrib.corpus.manifest import Manifest, is_manifest_header
from bayesattrib.corpus.sheets import SHEET_SUFFIXES, read_sheet
from bayesattrib.errors import InputError

LAYOUTS = (
    "A corpus is a manifest (CSV or xlsx with the columns file and author), a folder with a "
    "folder per author, a folder of files named Author_Title.txt, a zip of any of these, or a "
    "table of counts (name, author, length, then a column per word)."
)
NO_HEADER = f"found no header with file and author. {LAYOUTS}"
SYSTEM_FILE = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini|Icon\r", re.IGNORECASE)
NOT_A_TEXT = re.compile(
    r"readme|licen[cs]e"
    # What stylo leaves in its working folder, often with its settings added to the name.
    r"|wordlist|(?:stylo|classify|oppose|rolling[._]\w+)_config|table_with_frequencies"
    r"|final_results|freq_table_(?:primary|secondary)_set|words_(?:preferred|avoided)"
    r"|(?:features_actually_used|(?:features|frequencies)_analyzed|distance_table"
    r"|cross_validation_summary|frequencies_(?:primary|secondary))(?:_.*)?|.*_MFWs_Culled_.*",
    re.IGNORECASE,
)
SEARCHED_FILES = 20_000  # beside those listed; a manifest may lie at the top of a whole disk
# What each command writes that could pass for a text, by a table that it writes too.
REPORTS = {
    "attribution.csv": {"report.html", "reading.html", "tables.md"},
    "evaluation.csv": {"evaluation.html"},
    "segments.csv": {"segments.html"},
    "verify.csv": {"verify.html"},
}
STYLO_SETS = (("primary_set", "secondary_set"), ("reference_set", "test_set"))


def visible(folder: Path) -> list[Path]:
    """What a folder holds, without hidden and system files, and without an earlier report."""
    names = {path.name for path in folder.iterdir() if not SYSTEM_FILE.fullmatch(path.name)}
    for table in names & REPORTS.keys():
        names -= REPORTS[table]
    return sorted(folder / name for name in names)


def is_text(path: Path) -> bool:
    """Is this file, found in a folder, one of the texts?"""
    return path.suffix.lower() in READERS and not NOT_A_TEXT.fullmatch(path.stem)


def files_under(folder: Path) -> Iterator[Path]:
    """Every file at any depth, the nearest first."""
    pending, seen = [folder], set()
    for current in pending:
        if (real := current.resolve()) not in seen:  # links can form a loop
            seen.add(real)
            for path in visible(current):
                if path.is_dir():
                    pending.append(path)
                else:
                    yield path


def file_identity(path: Path) -> str:
    """The same for every way of writing the path to one file."""
    return os.path.normcase(os.path.realpath(path))


def unlisted_texts(folder: Path, listed: Collection[object]) -> list[str]:
    """The texts under a manifest's folder whose identity is not among the `listed`."""
    unlisted = []
    with suppress(PermissionError):  # a folder that cannot be read holds none of the corpus
        for path in islice(files_under(folder), len(listed) + SEARCHED_FILES):
            if is_text(path) and file_identity(path) not in listed:
                unlisted.append(path.relative_to(folder).as_posix())
    return unlisted


def texts_under(folder: Path, notices: list[str]) -> list[Path]:
    """Every text at any depth. Other files are named in a notice."""
    files = list(islice(files_under(folder), MOST_FILES + 1))
    check_limit(len(files), MOST_FILES, "files")
    if skipped := sorted(path.relative_to(folder) for path in files if not is_text(path)):
        notices.append(f"Skipped in {folder.name}, as not texts: {some_of(skipped, 50)}.")
    texts = sorted(filter(is_text, files), key=str)
    if not texts:
        raise InputError(f"found no texts ({', '.join(READERS)}) in this folder. {LAYOUTS}")
    return texts


def manifest_in(folder: Path, encoding: str | None) -> Manifest | None:
    """The manifest that lies in a folder, if there is one."""
    found = {}
    for path in visible(folder):
        if path.suffix.lower() in SHEET_SUFFIXES:
            with naming(path.name):
                if sheet := read_sheet(path, is_manifest_header, encoding):
                    found[path] = sheet
    paths = [path for path in found if path.stem.lower() in ("corpus", "manifest")] or list(found)
    if len(paths) > 1:
        raise InputError(f"name one of its manifests: {some_of(path.name for path in paths)}")
    return Manifest(found[paths[0]], paths[0]) if paths else None


def inner_corpus(folder: Path) -> Path | None:
    """The one folder that holds the corpus, as in most zips and in stylo's working folder."""
    contents = visible(folder)
    folders = [path for path in contents if path.is_dir()]
    # stylo reads `corpus` and nothing else, so notes and results may lie beside it.
    if folders == [folder / "corpus"] and all(
        "_" in p.stem for p in visible(folders[0]) if is_text(p)
    ):
        return folders[0]
    if len(folders) != 1 or any(map(is_text, contents)):
        return None
    inside = visible(folders[0])
    one_author = all(
        p.is_file() and p.suffix.lower() not in SHEET_SUFFIXES for p in inside
    ) and any(is_text(path) and "_" not in path.stem for path in inside)
    return None if one_author else folders[0]


def laid_out_files(folder: Path, notices: list[str]) -> list[Entry]:
    """The entries of stylo's two sets, of a folder per author, or of `Author_Title` files."""
    for known, disputed in STYLO_SETS:
        if (folder / known).is_dir():
            return stylo_sets(folder, known, disputed, notices)
    entries = []
    for path in texts_under(folder, notices):
        parts = path.relative_to(folder).parts
        cells = {"author": parts[0] if len(parts) > 1 else author_in_name(path)}
        if len(parts) > 2:
            cells["work"] = parts[1]
        entries.append(Entry("/".join(parts), path, cells))
    return entries


def stylo_sets(folder: Path, known: str, disputed: str, notices: list[str]) -> list[Entry]:
    """Known texts from the first folder; whatever is in the second is disputed."""
    entries = [
        Entry(path.relative_to(folder).as_posix(), path, {"author": author_in_name(path)})
        for path in texts_under(folder / known, notices)
    ]
    for path in texts_under(folder / disputed, notices) if (folder / disputed).is_dir() else ():
        cells = {"author": stylo_author(path.stem) if "_" in path.stem else "", "role": DISPUTED}
        entries.append(Entry(path.relative_to(folder).as_posix(), path, cells))
    if others := [path.name for path in visible(folder) if path.name not in (known, disputed)]:
        notices.append(f"Skipped, as outside {known} and {disputed}: {some_of(others, 50)}.")
    return entries


def author_in_name(path: Path) -> str:
    """The author of a file that is named `Author_Title`."""
    if "_" not in path.stem[1:] and not names_no_author(path.stem):
        raise InputError(f"the name {path.name} does not say who wrote it. {LAYOUTS}")
    return stylo_author(path.stem)
