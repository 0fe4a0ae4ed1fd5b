"""Finding texts that share a passage, in time that grows with the size of the corpus.

A fingerprint keeps the hash of the 8 words at every 16th word of each text. Every run of 8 words
in another text is looked up in it, so any 100 words in common meet at least five of them.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.counts.counts import WORDS, Counts, ranges
from bayesattrib.counts.pieces import in_threads

SHINGLE, STRIDE = 8, 16
PASSAGE_HITS = 5  # about 70 words: more than a stock phrase or a short quotation
LONGEST_GAP = 4 * STRIDE  # lets a passage survive misprints and small edits
MOST_COPIES = 20  # known texts per passage; naming every pair of more would take quadratic time
TEXT_BITS = np.uint64(20)  # an entry is a hash above a text's number
MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
COLUMNS = {"text": str, "other": str, "share": float}


def shingler(counts: Counts) -> Callable[[int, int], np.ndarray]:
    """A function from a row of `documents` and a step to the hashes of the text's shingles."""
    order, stream = counts.word_order, counts.streams[WORDS]
    if order is None:
        return lambda row, step: np.empty(0, np.uint64)
    hashes = pd.util.hash_array(stream.keys.to_numpy(object), categorize=False)
    ends = np.r_[0, np.cumsum(counts.block_words)][stream.bounds]

    def shingles(row: int, step: int) -> np.ndarray:
        words = order[ends[counts.positions[row]] : ends[counts.positions[row] + 1]]
        if step > 1:
            starts = np.arange(0, len(words) - SHINGLE + 1, step)
            words = words[(starts[:, None] + np.arange(SHINGLE)).ravel()]
        found = hashes.take(words)
        for level, mixer in enumerate(MIXERS):  # runs of 2, 4, then 8 words
            found = found[: -(2**level)] * mixer + found[2**level :]
        return found[:: SHINGLE if step > 1 else 1] >> TEXT_BITS

    return shingles


def fingerprint(counts: Counts) -> np.ndarray:
    """Sorted 64-bit entries, one per 16 words, that stand for these texts in `find_overlaps`.

    The words cannot be read back from it. It is empty for counts that came from a table.
    """
    entries = all_entries(counts)
    keys = entries >> TEXT_BITS
    early = np.ones(len(entries), bool)
    early[MOST_COPIES:] = keys[MOST_COPIES:] != keys[:-MOST_COPIES]
    return entries[early]


def all_entries(counts: Counts) -> np.ndarray:
    """The distinct entries of these texts, sorted."""
    shingles, rows = shingler(counts), range(len(counts.documents))
    parts = [shingles(row, STRIDE) << TEXT_BITS | np.uint64(row) for row in rows]
    entries = np.sort(np.concatenate([np.empty(0, np.uint64), *parts]))
    return entries[np.diff(entries, prepend=~entries[:1]) != 0]


def find_overlaps(counts: Counts, entries: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    """The `share` of each `text` of `counts` that is also in an `other`, fingerprinted text.

    `names` are those of the fingerprinted texts, in their order.
    """
    return overlaps_with(counts, np.asarray(entries, np.uint64), names, skip_self=False)


def overlaps_with(
    counts: Counts, entries: np.ndarray, names: Sequence[str], skip_self: bool
) -> pd.DataFrame:
    """As `find_overlaps`; with `skip_self`, a text is not compared with the one of its name."""
    shingles, texts, lengths = (
        shingler(counts),
        counts.documents.index,
        counts.documents.words.array,
    )
    keys = entries >> TEXT_BITS
    owners = (entries - (keys << TEXT_BITS)).astype(np.int32)
    selves = pd.Index(names).get_indexer(texts) if skip_self else np.full(len(texts), -1)
    # Most shingles are in no other text, and one byte says so: 0 for nobody's, else a short
    # number of the only owner, or 255.
    bits = min(max(len(entries).bit_length() + 4, 10), 28)
    shift = np.uint64(64 - bits) - TEXT_BITS
    slots, tags = (keys >> shift).view(np.int64), (owners % 254 + 1).astype(np.uint8)
    sieve = np.zeros(2**bits, np.uint8)
    sieve[slots] = tags
    sieve[slots[1:][slots[1:] == slots[:-1]]] = 255

    def of_text(row: int) -> list[tuple[str, str, float]]:
        own = shingles(row, 1)
        found = sieve.take((own >> shift).view(np.int64))
        own_tag = selves[row] + 1 if len(names) < 255 else 0
        places = np.flatnonzero((found != 0) & (found != own_tag))
        places = places[np.argsort(own[places])]
        first = np.searchsorted(keys, own[places])
        met = keys.take(first, mode="clip") == own[places]
        places, first = places[met], first[met]
        sizes = np.searchsorted(keys, own[places], "right") - first
        hits, places = ranges(first, sizes), np.repeat(places, sizes)
        others = owners[hits] != selves[row]
        shares = shares_of(owners[hits][others], places[others], hits[others], int(lengths[row]))
        return [(texts[row], names[other], share) for other, share in shares.items()]

    rows = in_threads(of_text, range(len(texts))) if len(entries) else []
    return pd.DataFrame([row for found in rows for row in found], columns=list(COLUMNS)).astype(
        COLUMNS
    )


def shares_of(
    owners: np.ndarray, places: np.ndarray, hits: np.ndarray, words: int
) -> dict[int, float]:
    """The part of a text that each other text covers, from the places where entries were hit."""
    if not len(hits):
        return {}
    order = np.lexsort((places, owners))
    owners, places, hits = owners[order], places[order], hits[order]
    opens = np.r_[True, (np.diff(owners) != 0) | (np.diff(places) > LONGEST_GAP)]
    first, last = np.flatnonzero(opens), np.flatnonzero(np.r_[opens[1:], True])
    # A refrain meets one entry many times, or many entries in one spot; neither is a passage.
    width = hits.max() + 1
    distinct = np.bincount(pd.unique((np.cumsum(opens) - 1) * width + hits) // width)
    needed = np.clip(words // STRIDE - 1, 2, PASSAGE_HITS)
    passages = (distinct >= needed) & (places[last] - places[first] > (needed - 2) * STRIDE)
    start = np.where(places[first] < STRIDE, 0, places[first] - STRIDE // 2)
    stop = places[last] + SHINGLE
    stop = np.where(words - stop < STRIDE, words, stop + STRIDE // 2)
    shares: dict[int, float] = {}
    for other, size in zip(owners[first][passages].tolist(), (stop - start)[passages], strict=True):
        shares[other] = shares.get(other, 0.0) + size / words
    return shares


def overlaps_within(counts: Counts) -> pd.DataFrame:
    """Every overlap among the texts of `counts`, the largest share first."""
    known, disputed = counts.known(), counts.disputed()
    names = [*known.documents.index, *disputed.documents.index]
    # Only known texts are capped, so that no disputed text can displace another text.
    later = all_entries(disputed) + np.uint64(len(known.documents))
    entries = np.sort(np.r_[fingerprint(known), later], kind="stable")
    hashed = counts.documents[counts.documents.sha256 != ""].reset_index()
    early = (hashed.groupby(["sha256", "role"]).cumcount() < MOST_COPIES) | (
        hashed.role == DISPUTED
    )
    copies = hashed.loc[early, ["text", "sha256"]].rename(columns={"text": "other"})
    same = hashed[["text", "sha256"]].merge(copies, on="sha256").assign(share=1.0)[list(COLUMNS)]
    found = pd.concat([same[same.text != same.other], overlaps_with(counts, entries, names, True)])
    found = found.drop_duplicates(["text", "other"]).astype(COLUMNS)
    return found.sort_values(
        ["share", "text", "other"], ascending=[False, True, True], ignore_index=True
    )
