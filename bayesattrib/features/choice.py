"""Which features a model is to use, and choosing them from the known texts."""

from dataclasses import dataclass

import numpy as np

from bayesattrib.counts.counts import CHARACTERS, PAIRS, PUNCTUATION, WORDS, Counts
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Vocabulary, coarsen_pairs
from bayesattrib.features.words import choose_words, most_frequent


@dataclass(frozen=True)
class Features:
    """The streams of evidence. A count of 0 turns a stream off.

    Attributes
    ----------
    words
        "frequent", "function", "distinguishing", the path of a word list, or the words themselves.
    word_count, pairs, characters
        The most words, pairs of adjacent tokens and character n-grams to use.
    punctuation
        Whether to use the marks `, ; : . ! ?`, alone and inside pairs.
    pair_tokens
        How many frequent tokens keep their identity inside a pair.
    least_count
        A feature chosen by frequency must occur this often in the known texts.
    """

    words: str | tuple[str, ...] = "frequent"
    word_count: int = 5000
    punctuation: bool = False
    pairs: int = 0
    pair_tokens: int = 300
    characters: int = 0
    least_count: int = 5

    def __post_init__(self) -> None:
        if not isinstance(self.words, str):
            object.__setattr__(self, "words", tuple(self.words))
        for name in ("word_count", "pairs", "pair_tokens", "characters", "least_count"):
            number = getattr(self, name)
            if not isinstance(number, int) or number < 0:
                raise InputError(f"{name} must be a whole number, 0 or more, not {number!r}")

    @property
    def streams(self) -> tuple[str, ...]:
        """The streams to count. Words always are, because they give a text its length."""
        wanted = {PUNCTUATION: self.punctuation, PAIRS: self.pairs, CHARACTERS: self.characters}
        return (WORDS, *(name for name, used in wanted.items() if used))


def choose_vocabulary(known: Counts, features: Features) -> Vocabulary:
    """The features for these known texts. A stream that was not counted is left out."""
    streams = [name for name in features.streams if name in known.streams]
    terms = {name: known.streams[name].terms for name in streams}
    totals = {name: known.totals(name).sum(0) for name in streams}

    tokens: list[str] = []
    if PAIRS in streams:
        single = [name for name in (WORDS, PUNCTUATION) if name in streams]
        tokens = most_frequent(
            terms[WORDS].append([terms[name] for name in single[1:]]),
            np.concatenate([totals[name] for name in single]),
            features.pair_tokens,
        )
        codes, terms[PAIRS] = coarsen_pairs(known.streams[PAIRS], tuple(tokens))
        totals[PAIRS] = np.bincount(codes, totals[PAIRS])

    most = {WORDS: features.word_count, PAIRS: features.pairs, CHARACTERS: features.characters}
    chosen = {}
    for name in streams:
        if name == WORDS and features.words != "frequent" and features.word_count:
            chosen[name] = choose_words(known, features.words, features.word_count)
        else:
            least = min(features.least_count, totals[name].max(initial=0))
            common = np.where(totals[name] >= least, totals[name], 0)
            chosen[name] = most_frequent(terms[name], common, most.get(name, len(common)))
    labelled = dict.fromkeys((label, name) for name in chosen for label in chosen[name])
    if not labelled:
        raise InputError(
            "no feature is left to model: every stream is off, or empty in these texts"
        )
    labels, names = zip(*labelled, strict=True)
    return Vocabulary(labels, names, tuple(tokens))
