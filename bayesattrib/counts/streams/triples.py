"""The stream of runs of three tokens, which hold the set phrases of short texts."""

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.counts.counts import OTHER_TOKEN, TRIPLES, Stream
from bayesattrib.counts.ngrams import FIRST_SYMBOL, from_code_points, ngram_stream
from bayesattrib.counts.streams.kind import Material, StreamKind
from bayesattrib.counts.streams.pairs import in_slots
from bayesattrib.counts.tokens import block_starts

SHORT_WORK = 1500  # words; between longer works, triples add nothing to pairs


def count_triples(material: Material) -> Stream | None:
    """With the tokens of pairs; None unless a usual known work is short."""
    documents = material.corpus.documents.assign(words=material.tokens.lengths)
    known = documents[documents.role != DISPUTED]
    usual = known.groupby(["author", "work"]).words.sum().median()
    if usual > SHORT_WORK or not material.pair_tokens:
        return None
    texts, slots, names = in_slots(material)
    labels = dict(enumerate(names, FIRST_SYMBOL))
    return ngram_stream(
        ((from_code_points(FIRST_SYMBOL + slots[own]), block_starts(own)) for own in texts),
        [3],
        material.tokens.bounds,
        lambda gram: " ".join(labels[ord(symbol)] for symbol in gram),
    )


KIND = StreamKind(
    TRIPLES,
    count_triples,
    description="Which runs of three frequent words or marks occur; "
    f"{OTHER_TOKEN} stands for any rarer word. They are counted where the known works are short.",
    summary="the most runs of three frequent tokens, used with short works; 0 for none",
    overlapping=True,
)
