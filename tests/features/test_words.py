import numpy as np
import pytest

from bayesattrib import InputError, as_counts
from bayesattrib.features.stepwise import StepwiseSettings, select_stepwise
from bayesattrib.features.words import choose_words


def wilks_lambda(table, groups):
    means = np.array([table[groups == group].mean(0) for group in groups])
    within, total = table - means, table - table.mean(0)
    return np.linalg.det(within.T @ within) / np.linalg.det(total.T @ total)


def test_each_step_equals_a_search_by_determinants():
    removals = 0
    for seed in range(12):
        random = np.random.default_rng(seed)
        groups = np.arange(45) % 3
        table = random.normal(size=(45, 10)) + random.normal(size=(3, 10))[groups]
        table = table @ random.normal(size=(10, 10))
        columns, steps = select_stepwise(table, groups, StepwiseSettings())
        chosen, before = [], 1.0
        for column, action, f, found in steps.itertuples(index=False):
            if action == "enter":
                rest = [c for c in range(10) if c not in chosen]
                assert column == min(
                    rest, key=lambda c: wilks_lambda(table[:, [*chosen, c]], groups)
                )
                assert f == pytest.approx((before / found - 1) * (42 - len(chosen)) / 2)
                chosen.append(column)
            else:
                chosen.remove(column)
                removals += 1
                assert f == pytest.approx((found / before - 1) * (42 - len(chosen)) / 2)
            assert found == pytest.approx(wilks_lambda(table[:, chosen], groups), rel=1e-9)
            before = found
        assert columns == chosen
    assert removals


def test_copies_and_constants_fail_the_tolerance_check():
    groups = np.arange(30) % 2
    marker = np.random.default_rng(0).normal(groups * 3)
    table = np.c_[marker, 2 * marker + 1e-6 * groups, np.full(30, 0.1), groups / 3]
    assert select_stepwise(table, groups, StepwiseSettings())[0] in ([0], [1])


def test_evenness_is_judged_within_authors():
    texts = {
        "A": [f"{'the ' * 200} whilst {'whale ' * (60 if n == 0 else 1)}" for n in range(6)],
        "B": ["the " * (200 + n) for n in range(6)],
    }
    assert choose_words(as_counts(texts)[1], "even", 10) == ["the", "whilst"]


def test_culling_and_own_lists(tmp_path):
    texts = {"A": ["b b b b vel a don't", "a vel"], "B": ["a c"]}
    known = as_counts(texts, settings={"fold_uv": True})[1]
    assert choose_words(known, "frequent", 2) == ["b", "a"]
    assert choose_words(known, "frequent", 9, culling=60) == ["a", "uel"]
    (tmp_path / "list.txt").write_text("# a comment\n\nVel\n#a\ndon’t\nWork(s)\n", "utf-8")
    assert choose_words(known, tmp_path / "list.txt", 1) == ["uel", "don't", "work(s)"]
    assert choose_words(known, ["b", "a"], 9, culling=100) == ["a"]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("frequnet", "frequnet: neither"),
        ("function", "no function-word"),
        ("distinguishing", "two"),
    ],
)
def test_impossible_choices_say_why(choice, cause):
    known = as_counts({"A": ["zz qq " * 50], "B": ["zz qq qq " * 30]})[1]
    with pytest.raises(InputError, match=cause):
        choose_words(known, choice, 10)
