"""Counting each division of the disputed texts as a text of its own."""

from collections import defaultdict
from dataclasses import replace

import pandas as pd

from bayesattrib.corpus.corpus import Corpus
from bayesattrib.corpus.divisions import SPEAKER, Division
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.texts import text_hash
from bayesattrib.counts.count import count_corpus
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.source import joined_counts
from bayesattrib.counts.tokens import read_tokens
from bayesattrib.errors import InputError

PART_OF, DIVISION = "part_of", "division"


def divided_corpus(corpus: Corpus) -> Corpus:
    """A text for each division. `part_of` and `division` say which it is; the rest stay whole."""
    rows, texts, annotations = [], {}, {}
    for whole in corpus.documents.index:
        text, annotation = corpus.texts[whole], corpus.annotations.get(whole, b"")
        stretches = defaultdict(list)
        for division in corpus.divisions.get(whole) or [Division("", slice(None), slice(None))]:
            stretches[division.label].append(division)
        for label, own in stretches.items():
            name = f"{whole}: {label}" if label else whole
            rows.append((name, whole, label))
            texts[name] = "\n\n".join(text[division.characters] for division in own)
            if annotation:
                annotations[name] = b"".join(rows_in(annotation, d.annotation) for d in own)
    names, wholes, labels = map(list, zip(*rows, strict=True))
    documents = corpus.documents.loc[wholes].set_axis(pd.Index(names, name="text"))
    hashes = [text_hash(texts[name].encode()) for name in names]
    documents = documents.assign(sha256=hashes, **{PART_OF: wholes, DIVISION: labels})
    return Corpus(documents, texts, (), annotations)


def rows_in(annotation: bytes, part: slice) -> bytes:
    """The whole rows that end in this part."""
    start, stop, _ = part.indices(len(annotation))
    return annotation[annotation.rfind(b"\n", 0, start) + 1 : annotation.rfind(b"\n", 0, stop) + 1]


def in_divisions(counts: Counts, kind: str) -> Counts:
    """The counts with each disputed text replaced by its divisions, which were read with it."""
    corpus = counts.disputed_corpus
    if corpus is None or len(corpus.documents) < len(counts.disputed().documents):
        raise InputError(f"a table of counts cannot be divided by {kind}; give the disputed texts")
    if not corpus.divisions:
        raise InputError(
            f"found no {kind}s in the disputed texts: they need TEI's markup, or "
            + ("speakers' labels" if kind == SPEAKER else "headings on lines of their own")
        )
    parts = divided_corpus(corpus)
    has_words = read_tokens(parts, Settings.of(counts.settings)).lengths > 0
    parts = parts.select(parts.documents.index[has_words])
    counted = count_corpus(parts, counts.streams, counts.pair_tokens, counts.settings)
    both = joined_counts(counts.known(), counted)
    return replace(both, disputed_corpus=parts, notices=counts.notices)
