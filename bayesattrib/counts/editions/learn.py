"""What the known texts show of their editions, as a record that travels with the counts."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.editions.camps import Split, WordTable, find_splits
from bayesattrib.counts.editions.contrast import LEAST_USES
from bayesattrib.counts.editions.edits import FEWER_ACCENTS, Edit
from bayesattrib.counts.editions.irregular import irregular_forms
from bayesattrib.counts.editions.merges import Habit, describe, examples, find_merges
from bayesattrib.counts.editions.punctuation import editors_marks
from bayesattrib.counts.tokens import Tokens
from bayesattrib.counts.words import MARKS, SIGNS

MOST_GROUPS = 200  # more texts than this are pooled, so that many short ones can show a habit
WORDS_COMPARED = 5000
MOST_FORMS = 20_000  # rarer forms are of words that no model uses
HABITS_OF_AN_ORTHOGRAPHY = 3


def learn_editions(tokens: Tokens, documents: pd.DataFrame) -> tuple[Tokens, dict[str, Any]]:
    """The tokens with the merges made, and the record.

    It holds the `merges` of forms into words, the `partings` of forms into two, the `habits` behind
    those in words, and an editor's `marks`.
    """
    groups = group_numbers(documents)
    members = sparse.csr_array(groups == np.arange(groups.max() + 1)[:, None])
    table = members @ tokens.table
    marks, table = table[:, : len(MARKS)].toarray(), table[:, len(SIGNS) :]
    splits, found = spelling_habits(np.array(tokens.terms[len(SIGNS) :], object), table)
    sides = {split.edit: np.r_[split.sides, 0][groups] for split in splits}
    sides = {edit.reversed(): -own for edit, own in sides.items()} | sides
    merges = {form: word for form, (word, _) in found.items()}
    habits = [
        f"{said} in {some_of(documents.index[sides[edit] > 0], 2)}"
        for edit, said in describe(found).items()
    ]
    tokens, partings = tokens.merged(merges), {}
    if sum(split.agrees_with(splits[0].sides) for split in splits) >= HABITS_OF_AN_ORTHOGRAPHY:
        irregular = irregular_forms(tokens, sides[splits[0].edit])
        partings = {form: words for form, words in irregular.items() if " " in words}
        lone = {form: word for form, word in irregular.items() if form not in partings}
        merges = {form: lone.get(word, word) for form, word in merges.items()} | lone
        habits += [f"one by one, {examples(irregular)}"] if irregular else []
        tokens = tokens.merged(lone)
    sources = [split.sides for split in splits] + list(declared_sources(documents, groups))
    aside = editors_marks(marks, table.sum(1), sources)
    return tokens, {"merges": merges, "partings": partings, "habits": habits, "marks": aside}


def spelling_habits(
    terms: np.ndarray, table: sparse.csr_array
) -> tuple[list[Split], dict[str, tuple[str, Edit]]]:
    """The habits in a table of texts by terms, and what `find_merges` makes of them."""
    lengths, totals = table.sum(1), table.sum(0)
    # Squared rates put the frequent forms of a few texts beside the common words of all.
    prominence = (sparse.diags_array(1 / lengths) @ table).power(2).sum(0) * (totals >= LEAST_USES)
    compared = highest(terms, prominence, WORDS_COMPARED)
    counts = np.ascontiguousarray(table[:, compared].toarray().T, np.float32)
    splits = find_splits(WordTable(terms[compared], counts, lengths))

    def used(side: np.ndarray) -> dict[str, float]:
        uses = side.astype(np.int32) @ table
        return dict(zip(terms[uses > 0], uses[uses > 0].tolist(), strict=True))

    def habit(split: Split) -> Habit:
        has, lacks = split.sides > 0, split.sides < 0
        return Habit(split.edit, used(has), used(lacks), (has @ lengths) / (lacks @ lengths))

    forms = terms[highest(terms, totals, MOST_FORMS)].tolist() if splits else []
    habits = list(map(habit, splits))
    # Where `ou` also stands for `où`, no text can keep the two apart.
    run_together = [habit.reversed() for habit in habits if habit.edit == FEWER_ACCENTS]
    return splits, find_merges(forms, habits, run_together)


def group_numbers(documents: pd.DataFrame) -> np.ndarray:
    """For each known text, its place by author, work and name, or its pool's; -1 for the others."""
    known = documents[documents.role != DISPUTED].sort_index().sort_values(["author", "work"])
    places = np.arange(len(known)) * min(len(known), MOST_GROUPS) // len(known)
    return pd.Series(places, known.index).reindex(documents.index, fill_value=-1).to_numpy()


def declared_sources(documents: pd.DataFrame, groups: np.ndarray) -> Iterator[np.ndarray]:
    """The sides of each edition in the manifest's column of that name."""
    if "edition" in documents:
        editions = documents.edition[groups >= 0].groupby(groups[groups >= 0]).first().to_numpy()
        for edition in set(editions) - {""}:
            yield np.where(editions == edition, 1, np.where(editions == "", 0, -1))


def highest(terms: np.ndarray, scores: np.ndarray, number: int) -> np.ndarray:
    """The places of the terms with the highest scores above 0; ties go by spelling."""
    cutoff = np.partition(scores, -number)[-number] if number < len(scores) else 0
    places = np.flatnonzero((scores >= cutoff) & (scores > 0))
    return places[np.lexsort((terms[places].astype(str), -scores[places]))[:number]]
