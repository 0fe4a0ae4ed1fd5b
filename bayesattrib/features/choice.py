"""Which features a model is to use, and choosing them from the known texts."""

from collections.abc import Collection
from dataclasses import dataclass, make_dataclass
from typing import Any, Self

import numpy as np

from bayesattrib.counts.counts import PAIRS, PUNCTUATION, RUNS, TRIPLES, WORDS, Counts
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Vocabulary, coarsen
from bayesattrib.features.words import choose_words, most_frequent, topic_free

LEAST_IN_PROFILE = 2  # uses; a rare phrase that recurs is among the best evidence

# A field for each stream in the registry.
StreamSizes: Any = make_dataclass(
    "StreamSizes",
    [(kind.option, type(kind.default), kind.default) for kind in STREAMS.values()],
    frozen=True,
    kw_only=True,
)


@dataclass(frozen=True)
class Features(StreamSizes):
    """The streams of evidence. A count of 0 turns a stream off.

    Attributes
    ----------
    words
        "frequent", "function", "distinguishing", the path of a word list, or the words themselves.
    word_count, pairs, triples, characters, typography, lemmas, tags
        The most features to take from each stream. Without pairs there are no triples.
    punctuation
        Whether to use the marks `, ; : . ! ?`, alone and inside pairs.
    pair_tokens
        How many frequent tokens keep their identity inside a pair.
    least_count
        A feature chosen by frequency must occur this often in the known texts.
    mask_content
        Let no topic word count: only function words do, alone and inside pairs, and lemmas and
        character n-grams are off. In a language without a list, the evenly used words stand in.
    profiles
        Take each stream of overlapping n-grams as one profile, and not as separate counts.
    """

    words: str | tuple[str, ...] = "frequent"
    pair_tokens: int = 300
    least_count: int = 5
    mask_content: bool = False
    profiles: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.words, str):
            object.__setattr__(self, "words", tuple(self.words))
        for name in ("pair_tokens", "least_count", *(kind.option for kind in STREAMS.values())):
            number = getattr(self, name)
            if not isinstance(number, int) or number < 0:
                raise InputError(f"{name} must be a whole number, 0 or more, not {number!r}")

    @classmethod
    def commonest(cls, streams: Collection[str], number: int) -> Self:
        """The `number` commonest terms of each of these streams, and no others."""
        sizes = {k.option: type(k.default)(number * (n in streams)) for n, k in STREAMS.items()}
        return cls(**sizes)

    @property
    def streams(self) -> tuple[str, ...]:
        """The streams to count. Words always are, because they give a text its length."""
        off = {name for name, kind in STREAMS.items() if kind.topical and self.mask_content}
        off |= {name for name, kind in STREAMS.items() if not getattr(self, kind.option)}
        off |= {TRIPLES} if PAIRS in off else set()
        return tuple(name for name in STREAMS if name == WORDS or name not in off)

    @property
    def profiled(self) -> list[str]:
        """The streams that are taken as profiles. They need words or pairs beside them."""
        is_on = self.profiles and (self.word_count or self.pairs)
        return [name for name in self.streams if is_on and STREAMS[name].overlapping]


def choose_vocabulary(known: Counts, features: Features) -> Vocabulary:
    """The features whose counts are modelled. A stream that was not counted is left out."""
    streams = [name for name in features.streams if name not in features.profiled]
    vocabulary = choose_terms(known, features, streams, features.least_count)
    if not vocabulary.labels:
        raise InputError(
            "no feature is left to model: every stream is off, or empty in these texts"
        )
    return vocabulary


def choose_profiled(known: Counts, features: Features) -> list[Vocabulary]:
    """The terms of each stream that is taken as a profile."""
    found = (choose_terms(known, features, [name], LEAST_IN_PROFILE) for name in features.profiled)
    return [vocabulary for vocabulary in found if vocabulary.labels]


def choose_terms(known: Counts, features: Features, streams: list[str], least: int) -> Vocabulary:
    """The features of some streams; those chosen by frequency occur at `least` so often."""
    streams = [name for name in streams if name in known.streams]
    single = [n for n in (WORDS, PUNCTUATION) if n in features.streams and n in known.streams]
    terms = {name: known.streams[name].terms for name in (*single, *streams)}
    totals = {name: known.totals(name).sum(0) for name in terms}
    if features.mask_content:
        allowed = choose_words(known, topic_free(known), len(terms[WORDS]))
        totals[WORDS] = totals[WORDS] * terms[WORDS].isin(allowed)

    tokens: list[str] = []
    for name in set(RUNS).intersection(streams):
        tokens = most_frequent(
            terms[WORDS].append([terms[own] for own in single[1:]]),
            np.concatenate([totals[own] for own in single]),
            features.pair_tokens,
        )
        codes, terms[name] = coarsen(known.streams[name], tuple(tokens))
        totals[name] = np.bincount(codes, totals[name])

    labels: list[str] = []
    names: list[str] = []
    for name in streams:
        kind = STREAMS[name]
        most = (
            len(terms[name]) if isinstance(kind.default, bool) else getattr(features, kind.option)
        )
        if name == WORDS and features.words != "frequent" and most:
            chosen = list(dict.fromkeys(choose_words(known, features.words, most)))
            if features.mask_content:
                chosen = [word for word in chosen if word in allowed]
        else:
            enough = totals[name] >= min(least, totals[name].max(initial=0))
            chosen = most_frequent(terms[name], totals[name] * enough, most)
        labels += chosen
        names += [name] * len(chosen)
    return Vocabulary(tuple(labels), tuple(names), tuple(tokens))
