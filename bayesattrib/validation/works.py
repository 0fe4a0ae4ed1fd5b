"""The units that are held out: whole works, or parts of works where there is nothing better."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from bayesattrib.counts.counts import WORDS, Counts

SAME_WORK_SHARE = 0.2
COPY_SHARE = 0.9
PARTS = 3


def overlaps_among(known: Counts, overlaps: pd.DataFrame, least: float) -> pd.DataFrame:
    """The rows of `overlaps` that join two of these texts by at least that share."""
    names = known.documents.index
    return overlaps[
        overlaps.text.isin(names) & overlaps.other.isin(names) & (overlaps.share >= least)
    ]


def without_copies(known: Counts, overlaps: pd.DataFrame) -> tuple[Counts, list[str]]:
    """Leave out each text that another by the same author holds; it would count twice."""
    author = known.documents.author
    dropped: dict[str, str] = {}
    copies = overlaps_among(known, overlaps, COPY_SHARE).sort_values("text", ascending=False)
    for text, other in zip(copies.text, copies.other, strict=True):
        if author[text] == author[other] and other not in dropped:
            dropped.setdefault(text, other)
    notices = [f"{text} is left out, because {other} holds it." for text, other in dropped.items()]
    return known.select(~known.documents.index.isin(list(dropped))), notices


def work_numbers(known: Counts, overlaps: pd.DataFrame) -> pd.Series:
    """A number for each text's work. Works that share much text are one."""
    work = known.documents.groupby(["author", "work"]).ngroup()
    joined = overlaps_among(known, overlaps, SAME_WORK_SHARE)
    links = (np.ones(len(joined)), (work[joined.text], work[joined.other]))
    graph = sparse.coo_array(links, shape=(work.max() + 1,) * 2)
    return pd.Series(connected_components(graph, directed=False)[1][work], work.index)


def split_in_parts(known: Counts) -> Counts:
    """Each text as up to three consecutive parts, each of which then passes for a work."""
    spans = known.spans()
    sizes = (spans.stop - spans["first"]).to_numpy()
    cuts = spans["first"].to_numpy()[:, None] + sizes[:, None] * np.arange(PARTS + 1) // PARTS
    text, part = np.nonzero(np.diff(cuts))
    bounds = np.union1d(known.streams[WORDS].bounds, cuts)
    ends = np.r_[0, np.cumsum(known.block_words)]
    documents = known.documents.iloc[text]
    suffix = np.array([f", part {number + 1}" for number in part], object)
    documents = documents.set_axis(documents.index + suffix).assign(
        work=documents.work.to_numpy() + suffix,
        words=ends[cuts[text, part + 1]] - ends[cuts[text, part]],
    )
    return replace(
        known,
        documents=documents,
        positions=np.searchsorted(bounds, cuts[text, part]),
        streams={name: replace(stream, bounds=bounds) for name, stream in known.streams.items()},
    )
