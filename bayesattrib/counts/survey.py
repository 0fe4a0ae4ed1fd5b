"""What was understood of a corpus, and what looks wrong with it."""

import pandas as pd

from bayesattrib.corpus.corpus import CANDIDATE, DISPUTED
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Counts

SHORT_TEXT = 500  # words
SAME_WORK = 0.5  # the share of a known text in another at which they are one work
MOST_OVERLAPS_NAMED = 20


def author_table(counts: Counts) -> pd.DataFrame:
    """A row per author, and one for the disputed texts: role, texts, works, words and genres."""
    table = counts.documents.groupby(["role", "author"]).agg(
        texts=("work", "size"),
        works=("work", "nunique"),
        words=("words", "sum"),
        genres=("genre", lambda genres: some_of(sorted(set(genres) - {""}), 3)),
    )
    return table.reset_index()[["author", "role", *table.columns]]


def corpus_warnings(counts: Counts) -> list[str]:
    """What would weaken or mislead an attribution."""
    documents = counts.documents
    works = documents[documents.role == CANDIDATE].groupby("author").work.nunique()
    warnings = []
    if not (documents.role == DISPUTED).any():
        warnings.append("No text is disputed. Leave its author empty, or name it after the corpus.")
    if len(works) < 2:
        warnings.append("There are fewer than two candidates.")
    if len(single := works.index[works == 1]):
        warnings.append(f"Only one known work, so none can be held out: {some_of(single)}.")
    if not counts.has_lengths:
        warnings.append(
            "This table has no text lengths. Delta can use it; the count models cannot."
        )
    elif len(short := documents.index[documents.words < SHORT_TEXT]):
        warnings.append(f"Very short, under {SHORT_TEXT} words: {some_of(short)}.")
    return warnings + overlap_warnings(counts)


def overlap_warnings(counts: Counts) -> list[str]:
    """A sentence for each pair of texts that share a passage, the largest share first."""
    pairs = counts.overlaps
    earlier = pairs.text < pairs.other
    both = {
        "a": pairs.text.where(earlier, pairs.other),
        "b": pairs.other.where(earlier, pairs.text),
    }
    pairs = pairs[~pd.DataFrame(both).duplicated()]
    warnings = []
    for text, other, share in pairs.head(MOST_OVERLAPS_NAMED).itertuples(index=False):
        one, two = counts.documents.loc[text], counts.documents.loc[other]
        amount = f"{share:.0%}" if share >= 0.01 else "Under 1%"
        warning = f"{amount} of {text} is also in {other}."
        if share >= SAME_WORK and DISPUTED not in (one.role, two.role):
            warning += " One work seems to be entered twice"
            warning += "." if one.author == two.author else ", under two authors."
        warnings.append(warning)
    if len(pairs) > MOST_OVERLAPS_NAMED:
        warnings.append(f"{len(pairs) - MOST_OVERLAPS_NAMED:,} more pairs of texts overlap.")
    return warnings
