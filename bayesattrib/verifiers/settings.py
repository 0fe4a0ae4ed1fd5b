"""The verifiers' settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayesattrib.counts.counts import CHARACTERS, PAIRS, PUNCTUATION, WORDS, Counts
from bayesattrib.counts.streams.registry import DEFAULT_STREAMS, check_streams
from bayesattrib.errors import InputError, require_one_of
from bayesattrib.verifiers.impostors import METRICS, WEIGHTINGS

BAYES = "bayes"
# Each verifier, with the streams that it looks at unless told otherwise.
VERIFIERS = {
    BAYES: DEFAULT_STREAMS,
    "projected": (WORDS, PUNCTUATION, PAIRS, CHARACTERS),
    "impostors": (WORDS, PUNCTUATION, PAIRS, CHARACTERS),
    "first-order": (CHARACTERS,),
}


@dataclass(frozen=True)
class VerifierSettings:
    """How a text is compared with one author.

    Attributes
    ----------
    method
        bayes, projected, impostors or first-order. By default bayes, or projected if `terms` are
        named.
    terms
        Streams: words, punctuation, pairs (word 2-grams), characters (n-grams). By default the
        method's own, as far as the corpus has them.
    term_count
        How many of each stream's commonest terms.
    weighting, metric
        Of impostors and first-order: tf, tf-idf or tf-std; minmax, cosine or manhattan.
    rounds, impostors, seed
        Of impostors: how many random halves of the terms, and how many rivals in each.
    ranked
        A round scores one over the candidate's rank; otherwise only first place counts.
    """

    method: str = ""
    terms: Sequence[str] = ()
    term_count: int = 1500
    weighting: str = "tf-std"
    metric: str = "minmax"
    rounds: int = 100
    impostors: int = 30
    ranked: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.method:
            object.__setattr__(self, "method", "projected" if self.terms else BAYES)
        require_one_of("method", self.method, VERIFIERS)
        require_one_of("weighting", self.weighting, WEIGHTINGS)
        require_one_of("metric", self.metric, METRICS)
        check_streams(self.terms)
        if self.method == BAYES and self.terms:
            raise InputError("the bayes method takes its terms from the model; name another method")
        if min(self.term_count, self.rounds, self.impostors) < 1:
            raise InputError("the numbers of terms, rounds and impostors must be at least 1")

    @property
    def streams(self) -> Sequence[str]:
        """The streams to count."""
        return self.terms or VERIFIERS[self.method]

    def streams_in(self, counts: Counts) -> Sequence[str]:
        """The streams to use. A table of counts may have only words."""
        counted = tuple(name for name in VERIFIERS[self.method] if name in counts.streams)
        return self.terms or counted or (WORDS,)
