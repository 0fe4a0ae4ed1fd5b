"""Changing and reading the roles of the known authors."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from bayesattrib.corpus.corpus import BACKGROUND, CANDIDATE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError


def candidate_names(documents: pd.DataFrame) -> list[str]:
    """The candidates, sorted."""
    return sorted(set(documents.author[documents.role == CANDIDATE]))


def with_candidates(counts: Counts, candidates: Sequence[str]) -> Counts:
    """The counts with only these authors as candidates, and all others as background."""
    documents = counts.documents
    authors = {author.casefold(): author for author in counts.known().documents.author}
    if strangers := [name for name in candidates if name.strip().casefold() not in authors]:
        raise InputError(
            f"{strangers[0]} has no known text; the authors are {some_of(sorted(authors.values()))}"
        )
    chosen = documents.author.isin([authors[name.strip().casefold()] for name in candidates])
    role = documents.role.replace(CANDIDATE, BACKGROUND).mask(chosen, CANDIDATE)
    return replace(counts, documents=documents.assign(role=role))


def peers_of_candidates(known: pd.DataFrame) -> set[str]:
    """The authors with a text in one of the candidates' genres; all, if those are not given."""
    genre = known.genre.str.casefold()
    theirs = set(genre[known.role == CANDIDATE])
    return set(known.author if "" in theirs else known.author[genre.isin(theirs)])


def candidates_of(known: Counts) -> Counts:
    """The known texts without those of background authors."""
    return known.select(known.documents.role == CANDIDATE)
