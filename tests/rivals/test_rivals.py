import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesattrib import InputError, as_counts, evaluate
from bayesattrib.counts.passages import cut_passages
from bayesattrib.counts.words import MARKS
from bayesattrib.rivals.ensemble import ngram_table
from bayesattrib.rivals.kneser_ney import KneserNey
from bayesattrib.rivals.lambdag import Sentences, lambdag_scores, sentence_openings
from bayesattrib.rivals.material import running_tokens, training_pieces
from bayesattrib.validation.methods import METHODS, RIVALS

STREAMS = ("words", "punctuation", "typography")


def counted(texts):
    return as_counts(texts, (), STREAMS, settings={"as_typed": True})[1]


def by(**texts):
    return pd.DataFrame({"name": list(texts), "author": list(texts), "text": texts.values()})


def test_kneser_ney_equals_the_lambdag_package():
    tokens = np.array([*map(ord, "abab.abb.ba.abacb.")])
    models = KneserNey(tokens, np.roll(tokens == ord("."), 1), order=3)
    models.log_probabilities(np.arange(5), np.arange(12, 18))  # must leave no trace
    found = np.exp(models.log_probabilities(np.arange(12), np.arange(12, 18)))
    expected = [0.576265, 0.856585, 0.358222, 0.030134, 0.401786, 0.366518]
    assert found == pytest.approx(expected, abs=1e-6)


def test_ngrams_are_counted_as_by_hand():
    lines = ["abracadabra", "cadab", "a"]
    table = ngram_table((np.array([*map(ord, line)]) for line in lines), range(2, 6)).toarray()
    grams = [
        Counter(line[i : i + n] for n in range(2, 6) for i in range(len(line) - n + 1))
        for line in lines
    ]
    expected = [[own[gram] for own in grams] for gram in grams[0]]
    assert sorted(table.T.tolist()) == sorted(expected)


def test_running_text_has_its_marks_in_place_even_in_a_text_added_later():
    counts = as_counts(counted(by(A="Well, it is so. Is it?", B="No")), {"new": "So: no!"})[1]
    spelt = np.array([*counts.streams["words"].terms, *MARKS])
    found = [" ".join(spelt[own]) for own in running_tokens(counts, counts.spans())]
    assert found == ["well , it is so . is it ?", "no", "so : no !"]


def test_pieces_cover_a_text_until_its_author_has_enough():
    pieces = training_pieces(counted(by(A="so " * 450, B="no " * 1600)), 200, 4)
    assert pieces.to_numpy().tolist() == [
        ["A", 0, 2],
        ["A", 2, 5],
        *(["B", first, first + 2] for first in (5, 9, 13, 17)),
    ]


def test_sentences_end_at_a_stop_a_new_text_or_a_hundred_tokens():
    opens = sentence_openings(np.arange(260) == 4, np.array([0, 20]))
    assert np.flatnonzero(opens).tolist() == [0, 5, 20, 120, 220]
    sample = Sentences(np.array([0, 20]), np.array([5, 5])).sample(7, np.random.default_rng(0))
    assert sample.tolist() == [0, 1, 2, 3, 4, 20, 21]


def test_lambdag_sees_the_order_of_function_words_and_no_topic():
    texts = by(A="it is of the whale. " * 60, B="is it the of garden. " * 60)
    disputed = {"x": "it is of the garden. " * 40, "y": "it is of the whale. " * 40}
    counts = as_counts(texts, disputed, STREAMS)[1]
    whole = lambdag_scores(counts.known(), counts, counts.disputed().spans())
    assert whole.A[0] == pytest.approx(whole.A[1]) == -whole.B[0] and whole.A[0] > 100
    halves = lambdag_scores(counts.known(), counts, cut_passages(counts.disputed(), 100))
    assert halves.A.tolist() == pytest.approx([whole.A[0] / 2] * 4)


@pytest.mark.parametrize("name", RIVALS)
def test_passages_go_to_their_authors_whatever_else_is_in_the_corpus(name, invented):
    texts = invented(authors=3, works=4, difference=1.0)
    texts["role"] = texts.author.map({"A": "candidate", "B": "candidate", "C": "background"})

    def scores(texts):
        counts = counted(texts)
        return METHODS[name](counts.known(), counts, cut_passages(counts.disputed(), 400))

    few, all_of_them = scores(texts[:-2]), scores(texts)
    assert list(few) == ["A", "B"] and "".join(few.idxmax(axis=1)) == "AABB"
    np.testing.assert_allclose(few, all_of_them[:4], rtol=1e-4)


@pytest.mark.parametrize("name", ["ngram-ensemble", "lambdag"])
def test_a_table_of_counts_is_refused_before_any_method_runs(name, simulated):
    steps = []
    with pytest.raises(InputError, match=f"{name} needs the order of the words"):
        evaluate(simulated()[0], ["cosine-delta", name], progress=steps.append)
    assert not steps


def test_missing_streams_and_lengths_are_named(invented):
    counts = as_counts(invented())[1]
    with pytest.raises(InputError, match="ngram-ensemble needs counts of typography"):
        evaluate(counts, "ngram-ensemble")
    with pytest.raises(InputError, match="topic-embedding needs counts, but"):
        evaluate(replace(counts, has_lengths=False), "topic-embedding")


def test_the_missing_extra_is_named_before_anything_is_read(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.decomposition", None)
    with pytest.raises(InputError, match=r"topic-embedding needs scikit-learn.*--extra rivals"):
        evaluate("no such folder", "topic-embedding")
