"""Counting the n-grams of strings by block."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.counts.counts import BLOCK_WORDS, Stream, sorted_stream
from bayesattrib.counts.words import GAP

CODE_POINTS = 0x110000
FIRST_SYMBOL = 0x10000  # a term can be spelt as one character, past the gap and the surrogates


def code_points(line: str) -> np.ndarray:
    """A string as numbers."""
    return np.frombuffer(line.encode("utf-32-le"), np.uint32)


def from_code_points(points: np.ndarray) -> str:
    """The string that these numbers spell."""
    return points.astype("<u4").tobytes().decode("utf-32-le")


def block_places(word: np.ndarray, length: int) -> np.ndarray:
    """Where each block begins in a line, from the number of the word that each character is in."""
    return np.searchsorted(word, np.arange(0, length, BLOCK_WORDS))


def ngram_stream(
    lines: Iterable[tuple[str, np.ndarray]],
    sizes: Sequence[int],
    bounds: np.ndarray,
    label: Callable[[str], str] = str,
) -> Stream:
    """N-grams of these sizes, each in the block where it starts. None bridges a `GAP`.

    Each text is a line, with the place in it at which each of its blocks begins.
    """
    numbers: dict[str, int] = {}
    tables = []
    for line, starts in lines:
        points = code_points(line)
        columns = np.full((len(points), len(sizes)), -1, np.int32)
        codes = np.zeros(len(points), np.int64)
        for size in range(1, min(max(sizes), len(points)) + 1):
            number = len(points) - size + 1
            codes = pd.factorize(codes[:number] * CODE_POINTS + points[size - 1 :])[0]
            if size in sizes:
                example = np.zeros(codes.max() + 1, np.int64)
                example[codes] = np.arange(number)
                grams = [line[start : start + size] for start in example.tolist()]
                own = [-1 if GAP in g else numbers.setdefault(g, len(numbers)) for g in grams]
                columns[:number, sizes.index(size)] = np.array(own, np.int32)[codes]
        indptr = np.r_[0, np.cumsum((columns >= 0).sum(1))][np.r_[0, starts[1:], len(points)]]
        tables.append((columns[columns >= 0], indptr.astype(np.int32)))
    blocks = [
        sparse.csr_array(
            (np.ones(len(columns), np.int16), columns, indptr), (len(indptr) - 1, len(numbers))
        )
        for columns, indptr in tables
    ]
    return sorted_stream(list(map(label, numbers)), sparse.vstack(blocks, "csr"), bounds)
