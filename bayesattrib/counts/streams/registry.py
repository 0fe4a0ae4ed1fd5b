"""Every stream. Counting, `Features`, the options and the report all follow this list."""

from collections.abc import Collection

from bayesattrib.counts.counts import PAIRS, PUNCTUATION, TRIPLES, WORDS
from bayesattrib.counts.streams import (
    characters,
    lemmas,
    pairs,
    punctuation,
    tags,
    triples,
    typography,
    words,
)
from bayesattrib.errors import InputError

STREAMS = {
    module.KIND.name: module.KIND
    for module in (words, punctuation, pairs, triples, characters, typography, lemmas, tags)
}
DEFAULT_STREAMS = (WORDS, PUNCTUATION, PAIRS, TRIPLES)


def for_any_length(streams: Collection[str]) -> set[str]:
    """These streams, less the triples, which are counted only where the known works are short."""
    return set(streams) - {TRIPLES}


def check_streams(streams: Collection[str]) -> None:
    """Refuse a name that is not a stream's."""
    if unknown := sorted(set(streams) - set(STREAMS)):
        raise InputError(f"no stream is called {unknown[0]!r}; there are {', '.join(STREAMS)}")
