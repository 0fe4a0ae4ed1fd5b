"""Noticing that two parts of a corpus follow different spelling conventions."""

import numpy as np
from scipy import sparse

from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.arrays import ranges
from bayesattrib.counts.counts import WORDS, Counts

VARIANTS = "--variants"
# What is compared, the pattern of one spelling, how the other replaces it, and the remedy.
CONVENTIONS = (
    ("v", "u", "v", "u", "--fold-uv"),
    ("j", "i", "j", "i", "--fold-ij"),
    ("-our", "-or", "(...)our(s|ed|able|ite)?$", r"\1or\2", VARIANTS),
    ("-ise", "-ize", "(...)is(e[sd]?|ing|ation)$", r"\1iz\2", VARIANTS),
    ("æ", "ae", "æ", "ae", VARIANTS),
    ("ё", "е", "ё", "е", VARIANTS),
)
SAMPLE_BLOCKS = 100  # per text
FEWEST_USES = 8
ONE_SIDED = 0.85


def convention_notices(counts: Counts) -> list[str]:
    """A notice for each convention that some texts nearly always follow and others never do.

    Only words that occur in both spellings are compared, so the test needs no language.
    """
    stream, spans = counts.streams[WORDS], counts.spans()
    sizes = np.minimum(spans.stop - spans["first"], SAMPLE_BLOCKS).to_numpy()
    sample = stream.blocks[ranges(spans["first"].to_numpy(), sizes)]
    by_text = sample.indptr[np.r_[0, np.cumsum(sizes)]]
    table = sparse.csr_array(
        (sample.data, sample.indices, by_text), (len(spans), len(stream.terms))
    )
    used = np.flatnonzero(np.bincount(sample.indices, minlength=len(stream.terms)))
    terms = stream.terms[used]
    notices = []
    for one, other, pattern, replacement, remedy in CONVENTIONS:
        respelled = terms.str.replace(pattern, replacement, regex=True)
        marked = np.flatnonzero(respelled != terms)
        twins = terms.get_indexer(respelled[marked])
        marked, twins = marked[twins >= 0], twins[twins >= 0]
        if len(twins) < 3:  # one or two pairs may be different words
            continue
        sides = np.zeros((len(stream.terms), 2), np.int32)
        sides[used[marked], 0] = sides[used[twins], 1] = 1
        uses = table @ sides
        decided = (uses >= FEWEST_USES) & (uses >= ONE_SIDED * uses.sum(1, keepdims=True))
        if not decided.any(0).all():
            continue
        # The same words must change sides: names such as Jan and Ian do not.
        first, second = ((camp.astype(np.int32) @ table)[used] for camp in decided.T)
        crossing = np.minimum(first[marked], second[twins])
        if np.count_nonzero(crossing) >= 3 and crossing.sum() >= FEWEST_USES:
            example = crossing.argmax()
            camps = [
                f"{label} as in {terms[forms[example]]!r} in {some_of(spans.text[camp], 2)}"
                for label, forms, camp in zip((one, other), (marked, twins), decided.T, strict=True)
            ]
            notices.append(
                f"Spelling differs, and may pass for style: {'; '.join(camps)}. See {remedy}."
            )
    return notices
