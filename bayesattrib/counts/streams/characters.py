"""The stream of character n-grams."""

import numpy as np

from bayesattrib.counts.counts import BLOCK_WORDS, CHARACTERS, Stream
from bayesattrib.counts.keys import word_keys
from bayesattrib.counts.ngrams import ngram_stream
from bayesattrib.counts.streams.kind import Material, StreamKind
from bayesattrib.counts.words import MARKS, SIGNS

WORD_EDGE = "_"  # never part of a word, and visible in a table where a space is not


def count_characters(material: Material) -> Stream:
    """N-grams of each text's words in a row, by their keys, so that typing has no say."""
    spelled = (word_keys(material.tokens.terms) + WORD_EDGE).to_numpy(object)
    lengths = np.array([len(term) for term in spelled])

    def line(tokens: np.ndarray) -> tuple[str, np.ndarray]:
        tokens = tokens[tokens >= len(MARKS)]
        starts = np.cumsum(lengths[tokens]) - lengths[tokens]
        return WORD_EDGE + "".join(spelled[tokens]), starts[tokens >= len(SIGNS)][::BLOCK_WORDS]

    lines = map(line, material.tokens.texts)
    return ngram_stream(lines, material.settings.ngram_sizes, material.tokens.bounds)


KIND = StreamKind(
    CHARACTERS,
    count_characters,
    description="How often each short run of letters occurs.",
    summary="the most character n-grams (default: none)",
    template="[{}]",
    topical=True,
    overlapping=True,
)
