"""The stream of part-of-speech n-grams, from annotated texts."""

from bayesattrib.counts.annotations import annotation_stream
from bayesattrib.counts.counts import Stream
from bayesattrib.counts.streams.kind import Material, StreamKind

SIZES = (1, 2, 3)


def count_tags(material: Material) -> Stream | None:
    """Runs of one to three tags, those of marks among them."""
    return annotation_stream(material, "tags", lambda lemma, tag: tag, SIZES)


KIND = StreamKind(
    "tags",
    count_tags,
    description="How often each run of up to three parts of speech occurs, as annotated.",
    summary="the most part-of-speech n-grams, from CoNLL-U or TEI (default: none)",
    template="tags:{}",
    overlapping=True,
)
