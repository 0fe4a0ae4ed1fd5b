"""Counting the lemmas or tags of annotated texts."""

from collections.abc import Callable, Sequence

import numpy as np

from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Stream
from bayesattrib.counts.ngrams import (
    FIRST_SYMBOL,
    block_places,
    code_points,
    from_code_points,
    ngram_stream,
)
from bayesattrib.counts.streams.kind import Material
from bayesattrib.counts.words import GAP
from bayesattrib.errors import InputError


def annotation_stream(
    material: Material, kind: str, term: Callable[[str, str], str], sizes: Sequence[int]
) -> Stream | None:
    """N-grams of the terms that `term` makes of each lemma and tag; None if no text has any."""
    names, symbols = material.corpus.documents.index, dict[str, str]()

    def spelt(name: str) -> str:
        rows = material.corpus.annotations.get(name, b"").decode().split("\n")[:-1]
        terms = {row: term(*row.split("\t")) for row in dict.fromkeys(rows)}
        for found in filter(None, terms.values()):
            symbols.setdefault(found, chr(FIRST_SYMBOL + len(symbols)))
        return "".join(symbols.get(terms[row], GAP) for row in rows)

    lines = {name: spelt(name) for name in names}
    if not symbols:
        return None
    if bare := [name for name, line in lines.items() if not line.strip(GAP)]:
        raise InputError(f"found no {kind} in {some_of(bare)}; give every text in annotated form")
    labels = {symbol: found for found, symbol in symbols.items()}

    def blocked(name: str, length: int) -> tuple[str, np.ndarray]:
        points = code_points(lines[name])
        points, word = material.aligned(name, length, points, np.arange(len(points)))
        return from_code_points(points), block_places(word, length)

    return ngram_stream(
        map(blocked, names, material.tokens.lengths),
        sizes,
        material.tokens.bounds,
        lambda gram: " ".join(labels[symbol] for symbol in gram),
    )
