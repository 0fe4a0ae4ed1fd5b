"""PAN's files: a folder per problem with known*.txt and unknown.txt, truth.txt, and answers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from bayesattrib.corpus.corpus import CANDIDATE, DISPUTED
from bayesattrib.corpus.entries import Entry, some_of
from bayesattrib.corpus.files import decode, naming, read_bytes
from bayesattrib.corpus.loading import load
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.count import count_corpus
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError

UNKNOWN, KNOWN, TRUTH = "unknown.txt", "known*.txt", "truth.txt"


@dataclass(frozen=True)
class Problems:
    """A set of problems, each the author of its own known texts and of its unknown one.

    Attributes
    ----------
    known, unknown
        Their texts, with the problem's name as `author`.
    same
        By problem, whether one person wrote both; None without a truth file.
    """

    known: Counts
    unknown: Counts
    same: pd.Series | None

    @property
    def names(self) -> pd.Index:
        """In the order of `unknown`."""
        return pd.Index(self.unknown.documents.author)


def is_pan_folder(folder: Path) -> bool:
    """Does this folder hold problems in PAN's layout?"""
    return any(any(path.parent.glob(KNOWN)) for path in folder.glob(f"*/{UNKNOWN}"))


def read_problems(
    folders: Mapping[str, Path], streams: Collection[str], reading: Mapping[str, Any] | None
) -> list[Problems]:
    """Count several sets together, naming each problem `set/problem`.

    Only the known texts of the first set are counted as known, so nothing else shapes the terms.
    """
    files = pd.DataFrame(
        [(part, *row) for part, folder in folders.items() for row in _files(folder)],
        columns=["part", "problem", "path", "is_known"],
    )
    authors = files.part + "/" + files.problem
    roles = (files.is_known & (files.part == files.part[0])).map({True: CANDIDATE, False: DISPUTED})
    entries = [
        Entry(f"{author}/{path.name}", path, {"author": author, "role": role})
        for author, path, role in zip(authors, files.path, roles, strict=True)
    ]
    counts = count_corpus(load(entries, Settings.of(reading), []), streams, None, reading)
    documents = counts.documents.assign(author=authors.to_numpy(), role=CANDIDATE)
    counts = replace(counts, documents=documents)
    sets = []
    for part, folder in folders.items():
        known, unknown = ((files.part == part) & kind for kind in (files.is_known, ~files.is_known))
        same = _truth(folder / TRUTH, files.problem[unknown])
        named = None if same is None else same.set_axis(authors[unknown])
        sets.append(Problems(counts.select(known), counts.select(unknown), named))
    return sets


def write_answers(answers: pd.Series, path: Path) -> None:
    """PAN's answers file: each problem's name, a space, and its answer."""
    path.write_text("".join(f"{name} {value!r}\n" for name, value in answers.items()), "utf-8")


def _files(folder: Path) -> list[tuple[str, Path, bool]]:
    if not is_pan_folder(folder):
        raise InputError(f"{folder}: found no PAN problems: folders with {KNOWN} and {UNKNOWN}")
    rows = []
    for problem in sorted(
        {p.parent for name in (KNOWN, UNKNOWN) for p in folder.glob(f"*/{name}")}
    ):
        known = sorted(problem.glob(KNOWN))
        if not known or not (problem / UNKNOWN).is_file():
            raise InputError(f"{problem}: a problem needs both {KNOWN} and {UNKNOWN}")
        rows += [(problem.name, path, True) for path in known]
        rows.append((problem.name, problem / UNKNOWN, False))
    return rows


def _truth(path: Path, problems: pd.Series) -> pd.Series | None:
    if not path.exists():
        return None
    with naming(path):
        lines = [line.rsplit(maxsplit=1) for line in decode(read_bytes(path)).splitlines()]
        stated = {line[0]: {"Y": True, "N": False}.get(line[-1]) for line in lines if line}
        same = problems.map(stated)
        if same.isna().any():
            raise InputError(f"no line gives Y or N for {some_of(problems[same.isna()])}")
    return same.astype(bool)
