import shutil
from functools import partial

import numpy as np
import pandas as pd
import pytest

import bayesattrib
from bayesattrib import InputError, VerifierSettings, as_counts, attribute, verify
from bayesattrib.cli.main import main
from bayesattrib.verification import known_cases
from bayesattrib.verification.pan import verify_pan

BAYES = "bayes"


@pytest.mark.parametrize("method", ["projected", "first-order", BAYES])
def test_authors_are_accepted_and_a_stranger_is_not(invented, method):
    result = verify(invented(authors=8), settings=VerifierSettings(method))
    assert result.verdicts.tolist()[:-1] == [*"ABCDEFGH"]
    assert result.table.likelihood_ratio.iloc[-8:].max() < (0.5 if method == BAYES else 0.1)


def test_authors_who_write_alike_stay_undecided(invented):
    assert set(verify(invented(difference=0)).verdicts) == {"undecided"}


def test_another_disputed_text_changes_nothing(invented):
    corpus, settings = invented(), VerifierSettings("impostors")
    alone = verify(corpus, (), "B", settings).table
    together = verify(corpus, {"short": "the of and " * 40}, "B", settings).table
    pd.testing.assert_frame_equal(together[:-1], alone)


def test_known_cases_hold_out_whole_works_and_strangers(invented, monkeypatch):
    def how_much_was_seen(population, claimed, counts, passages, settings):
        seen, passages = (
            population.documents,
            counts.documents.loc[passages.text].set_axis(passages.index),
        )
        scores = 1 * passages.author.isin(seen.author) + 10 * passages.work.isin(seen.work)
        return pd.DataFrame(dict.fromkeys(claimed.documents.author, scores))

    monkeypatch.setattr(known_cases, "similarity_scores", how_much_was_seen)
    corpus = invented(works=4)
    known = as_counts(corpus.assign(work=(corpus.index // 2).astype(str)))[1].known()
    trials = known_cases.verifier_trials(known, [800], VerifierSettings("projected"))
    cases = known_cases.cases_in(trials, known, score=trials.scores.total.to_numpy())
    assert cases.same.value_counts().to_dict() == {True: 16, False: 48}
    assert (cases.score == cases.same).all()


def test_what_cannot_be_known_is_said(invented):
    verify = partial(bayesattrib.verify, settings=VerifierSettings("projected"))
    result = verify(invented(works=1))
    assert result.table.likelihood_ratio.isna().all()
    assert set(result.verdicts) == {"undecided"}
    assert "cannot be calibrated" in " ".join(result.notices)
    assert "nothing of a third" in " ".join(verify(invented(authors=2)).notices)
    with pytest.raises(InputError, match="second author"):
        verify(invented(authors=1))
    with pytest.raises(InputError, match=r"'Z'.*A, B"):
        verify(invented(), candidate="Z")


@pytest.fixture
def pan(invented, tmp_path):
    """Even problems are by one author. An odd one's unknown text is by the previous author."""
    for seed, part in enumerate(["train", "test"]):
        texts = invented(authors=20, works=4, words=300, seed=seed).text
        for n in range(20):
            (problem := tmp_path / part / f"P{n:02}").mkdir(parents=True)
            chosen = {"known01": 4 * n, "known02": 4 * n + 1, "unknown": 4 * n + 2 - 3 * (n % 2)}
            for name, text in chosen.items():
                (problem / f"{name}.txt").write_text(texts[text], "utf-8-sig")
        truth = "".join(f"P{n:02} {'YN'[n % 2]}\r\n" for n in range(20))
        (tmp_path / part / "truth.txt").write_text(truth, "utf-8-sig")
    return tmp_path


def test_the_command_writes_pans_answers(pan):
    assert main(["verify", f"{pan}/test", "--train", f"{pan}/train", "--out", f"{pan}/out"]) == 0
    answers = pd.read_csv(pan / "out/answers.txt", sep=" ", header=None, index_col=0)[1]
    assert answers.index[0] == "P00"
    assert answers.between(0, 1).all()
    assert (np.sign(answers - 0.5) == [1, -1] * 10).mean() >= 0.9


@pytest.mark.parametrize("method", ["projected", "impostors", BAYES])
def test_test_problems_and_their_truth_shape_nothing(pan, method):
    whole = verify_pan(pan / "test", pan / "train", VerifierSettings(method))
    assert whole.measures.auc.min() > 0.8
    (pan / "test/truth.txt").unlink()
    for n in range(2, 20):
        shutil.rmtree(pan / f"test/P{n:02}")
    few = verify_pan(pan / "test", pan / "train", VerifierSettings(method)).table
    pd.testing.assert_frame_equal(few, whole.table[:2], atol=2e-3 if method == BAYES else 1e-9)


def test_broken_pan_folders_are_named(pan, capsys):
    assert main(["verify", f"{pan}/test"]) == 1
    assert "--train" in capsys.readouterr().err
    (pan / "train/truth.txt").write_text("P00 Y\nP01 maybe\n")
    with pytest.raises(InputError, match=r"truth.txt.*P01"):
        verify_pan(pan / "test", pan / "train")
    (pan / "test/P03/unknown.txt").unlink()
    with pytest.raises(InputError, match="P03"):
        verify_pan(pan / "test", pan / "train")


@pytest.mark.slow
def test_projection_sees_past_set_topics(shared):
    train = shared / "corpora/pan14/en_essays/train"
    assert verify_pan(None, train, VerifierSettings("projected")).measures.auc[0] > 0.8


def test_verify_and_attribute_give_one_answer(invented):
    texts = invented()
    logs = attribute(texts, candidates=["B"]).table.pivot(
        index="text", columns="candidate", values="ln_likelihood"
    )
    found = verify(texts, candidate="B").table.set_index("text").likelihood_ratio
    np.testing.assert_allclose(np.log(found), logs.B - logs["(someone else)"], atol=1e-6)


@pytest.mark.parametrize("method", [BAYES, "impostors"])
def test_a_text_that_holds_no_feature_gets_a_ratio_of_one(invented, method):
    settings = VerifierSettings(method, terms=() if method == BAYES else ["pairs"])
    result = verify(invented(), {"word": "zzyzx"}, "A", settings)
    assert result.table.set_index("text").likelihood_ratio["word"] == 1
