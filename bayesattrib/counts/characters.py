"""The stream of character n-grams."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.counts.counts import BLOCK_WORDS
from bayesattrib.counts.words import GAP, MARKS, SIGNS

WORD_EDGE = "_"  # never part of a word, and visible in a table where a space is not
CODE_POINTS = 0x110000


def count_ngrams(
    texts: Sequence[np.ndarray], terms: list[str], size: int
) -> tuple[list[str], sparse.csr_array]:
    """N-grams of each text's words in a row, and their counts by the block where they start."""
    spelled = np.array([term + WORD_EDGE for term in terms], object)
    lengths = np.array([len(term) for term in spelled])
    numbers: dict[str, int] = {}
    tables = []
    for tokens in texts:
        tokens = tokens[tokens >= len(MARKS)]
        line = WORD_EDGE + "".join(spelled[tokens])
        points = np.frombuffer(line.encode("utf-32-le"), np.uint32)
        number = max(len(points) - size + 1, 0)
        codes = np.zeros(number, np.int64)
        for offset in range(size):
            codes = codes * CODE_POINTS + points[offset : offset + number]
            if offset % 2 or offset == size - 1:  # renumber before the codes overflow
                codes = pd.factorize(codes)[0]
        example = np.zeros(codes.max(initial=-1) + 1, np.int64)
        example[codes] = np.arange(number)
        grams = [line[start : start + size] for start in example.tolist()]
        own = [-1 if GAP in gram else numbers.setdefault(gram, len(numbers)) for gram in grams]
        columns = np.array(own, np.int32)[codes]
        starts = np.cumsum(lengths[tokens]) - lengths[tokens]
        edges = np.minimum(np.r_[starts[tokens >= len(SIGNS)][::BLOCK_WORDS], number], number)
        indptr = np.r_[0, np.cumsum(columns >= 0)][edges].astype(np.int32)
        tables.append((columns[columns >= 0], indptr))
    blocks = [
        sparse.csr_array(
            (np.ones(len(columns), np.int16), columns, indptr), (len(indptr) - 1, len(numbers))
        )
        for columns, indptr in tables
    ]
    return list(numbers), sparse.vstack(blocks, "csr")
