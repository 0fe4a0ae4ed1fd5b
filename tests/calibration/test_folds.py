import numpy as np
import pandas as pd
import pytest

from bayesattrib import as_counts, load_model
from bayesattrib.calibration.folds import plan_folds
from bayesattrib.calibration.trials import model_method, run_fold
from bayesattrib.calibration.works import split_in_parts, work_numbers
from bayesattrib.constants import Constants


@pytest.mark.parametrize("seed", range(20))
def test_folds_hold_out_whole_works_and_leave_each_author_one(seed):
    random = np.random.default_rng(seed)
    writer = random.integers(random.integers(2, 15), size=30)
    work = pd.Series(random.integers(30, size=80))
    author = work.map(pd.Series(writer))
    folds = plan_folds(author, work, 4, strangers=False)
    has_two = author.map(work.groupby(author).nunique()) > 1
    assert (np.sum(folds, 0) == has_two).all()
    assert all(set(author[~fold]) == set(author) for fold in folds)

    folds = plan_folds(author, work, 4)
    assert all(set(work[fold]).isdisjoint(work[~fold]) for fold in folds)
    assert any(set(author[~fold]) < set(author) for fold in folds)


def test_a_held_out_text_shapes_nothing_in_its_fold(invented):
    texts = invented(works=8)
    held_out = np.isin(np.arange(32), [0, 9])

    def scores(texts):
        known = as_counts(texts)[1].known()
        passages = known.spans().assign(author="", work=0, length=0)
        return run_fold(model_method(load_model()), known, held_out, passages).scores.total

    changed = texts.copy()
    changed.loc[9, "text"] = "zebra crossing the zebra " * 500
    assert scores(texts).loc[0].equals(scores(changed).loc[0])


def test_works_that_share_text_are_held_out_together(invented):
    texts = invented()
    texts.loc[1, "text"] += " " + texts.text[0][:2000]
    known = as_counts(texts)[1].known()
    work = work_numbers(known, known.overlaps, Constants())
    assert work.iloc[0] == work.iloc[1]
    assert work.nunique() == len(work) - 1


def test_parts_add_up_to_their_texts(invented):
    known = as_counts(invented(works=1))[1].known()
    parts = split_in_parts(known)
    assert (
        parts.table().groupby(parts.documents.author).sum().values.tolist()
        == known.table().values.tolist()
    )


def test_an_authors_whole_genre_is_held_out():
    author, genre = (
        pd.Series([*"AAAABB"]),
        pd.Series(["play", "play", "essay", "essay", "play", ""]),
    )
    folds = plan_folds(author, pd.Series(range(6)), 4, genre=genre, strangers=False)
    assert [list(np.flatnonzero(fold)) for fold in folds[4:]] == [[2, 3], [0, 1]]


def test_chapters_of_one_book_are_held_out_together_unasked(invented):
    texts = invented(authors=2, works=8)
    names = [[f"{'qxzk'[book]}name{letter}" for letter in "abcdefgh"] for book in range(4)]
    texts["text"] += [" " + " ".join(names[n // 4] * 4) if n < 12 else "" for n in texts.index]
    known = as_counts(texts)[1].known()
    work = work_numbers(known, known.overlaps, Constants())
    assert work.value_counts(sort=False).tolist() == [4, 4, 4, 1, 1, 1, 1]
