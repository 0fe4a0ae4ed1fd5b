"""The units that are held out: whole works, or parts of works where there is nothing better."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.constants import Constants
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.features.vocabulary import membership

SAME_WORK_SHARE = 0.2
COPY_SHARE = 0.9
PARTS = 3
KEY_RATIO = 20
MOST_COMPARED = 2000  # works of one author; the time goes as the square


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


def work_numbers(known: Counts, overlaps: pd.DataFrame, constants: Constants) -> pd.Series:
    """A number for each text's work. Works that share much text, or one book's names, are one."""
    from scipy.sparse.csgraph import connected_components

    work = known.documents.groupby(["author", "work"]).ngroup()
    joined = overlaps_among(known, overlaps, SAME_WORK_SHARE)
    alike = same_subject(known, work.to_numpy(), constants.same_work_similarity)
    ends = np.c_[[work[joined.text], work[joined.other]], alike].astype(int)
    graph = sparse.coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(work.max() + 1,) * 2)
    return pd.Series(connected_components(graph, directed=False)[1][work], work.index)


def same_subject(known: Counts, work: np.ndarray, similarity: float) -> np.ndarray:
    """Two rows of work numbers: pairs by one author that are alike in their key words.

    A work's key words are those that it uses many times as often as all the other authors do.
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    members = membership(work, float)
    table, words = members @ known.totals(), members @ known.documents.words.to_numpy()
    totals, author = table.sum(0), known.documents.author.groupby(work).first()
    links = [np.zeros((2, 0), int)]
    for rows in author.groupby(author).indices.values():
        if not 1 < len(rows) <= MOST_COMPARED or len(rows) == len(author):
            continue
        own = table[rows].tocoo()
        others = (totals - own.sum(0) + 0.5) / (words.sum() - words[rows].sum())
        key = (own.data >= 2) & (own.data > KEY_RATIO * words[rows][own.row] * others[own.col])
        vectors = sparse.csr_array(
            (np.minimum(np.sqrt(own.data), 2) * key, (own.row, own.col)), own.shape
        )
        products = (vectors @ vectors.T).toarray()
        # One favourite word makes no book, so each is capped and short vectors count as longer.
        norms = np.sqrt(np.diag(products) + 1.5 * KEY_RATIO)
        tree = linkage(squareform(1 - products / np.outer(norms, norms), checks=False), "average")
        group = fcluster(tree, 1 - similarity, "distance")
        # Where most of the texts are one book, a few strays are taken to be chapters of it too.
        if (sizes := np.bincount(group)).max() > max(len(rows) / 2, PARTS):
            group = np.where(sizes[group] < PARTS, sizes.argmax(), group)
        links.append(np.stack([rows, rows[(group[:, None] == group).argmax(1)]]))
    return np.hstack(links)


def split_in_parts(known: Counts) -> Counts:
    """Each text as a work, in up to three consecutive parts if its author has fewer texts."""
    spans = known.spans()
    sizes = (spans.stop - spans["first"]).to_numpy()
    enough = known.documents.groupby("author").words.transform("size").to_numpy() >= PARTS
    thirds = np.where(enough[:, None], PARTS * (np.arange(PARTS + 1) > 0), np.arange(PARTS + 1))
    cuts = spans["first"].to_numpy()[:, None] + sizes[:, None] * thirds // PARTS
    text, part = np.nonzero(np.diff(cuts))
    bounds = np.union1d(known.streams[WORDS].bounds, cuts)
    ends = np.r_[0, np.cumsum(known.block_words)]
    documents = known.documents.iloc[text]
    suffix = np.array([f", part {number + 1}" for number in part], object)
    suffix[enough[text]] = ""
    documents = documents.set_axis(documents.index + suffix).assign(
        work=documents.index.to_numpy() + suffix,
        words=ends[cuts[text, part + 1]] - ends[cuts[text, part]],
    )
    return replace(
        known,
        documents=documents,
        positions=np.searchsorted(bounds, cuts[text, part]),
        streams={name: replace(stream, bounds=bounds) for name, stream in known.streams.items()},
    )
