"""The stream of lemmas, from annotated texts."""

from bayesattrib.counts.annotations import annotation_stream
from bayesattrib.counts.counts import Stream
from bayesattrib.counts.streams.kind import Material, StreamKind
from bayesattrib.counts.words import normalise


def count_lemmas(material: Material) -> Stream | None:
    """The lemmas of words, and not those of marks or numbers."""

    def term(lemma: str, tag: str) -> str:
        return normalise(lemma) if any(map(str.isalpha, lemma)) else ""

    return annotation_stream(material, "lemmas", term, [1])


KIND = StreamKind(
    "lemmas",
    count_lemmas,
    description="How often each lemma is used, as the texts are annotated.",
    summary="the most lemmas, from CoNLL-U or TEI (default: none)",
    template="lemma:{}",
    topical=True,
)
