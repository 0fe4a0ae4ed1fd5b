from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesattrib import DeltaSettings, delta, load_fit, oppose, write_counts
from bayesattrib.attribution.deltas import right_share
from bayesattrib.checks.budget import Budget
from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.delta_agreement import check_delta
from bayesattrib.cli.main import main
from bayesattrib.report.wording import worded


def band(shortest, longest, trials, burrows, cosine):
    wrong = {"delta_wrong": burrows, "cosine_delta_wrong": cosine}
    return {"shortest": shortest, "longest": longest, "trials": trials} | wrong


def test_cosine_delta_is_that_of_the_delta_command(federalist):
    alone = delta(federalist.counts, settings=DeltaSettings("cosine")).table
    both = alone.merge(federalist.table, on=["text", "candidate"])
    assert len(both) == 45
    assert np.allclose(both.distance, both.cosine_delta)
    assert list(both.rank_x) == list(both.cosine_delta_rank)


def test_a_saved_fit_keeps_each_deltas_record(marked):
    record = load_fit(marked[0] / "posterior.nc").delta_record
    assert record == marked[1].result.calibrated.delta_record
    assert right_share(record, "cosine_delta_wrong", 800) == 1


def test_a_record_is_read_at_the_nearest_length_with_enough_trials():
    record = [band(100, 100, 20, 10, 0), band(500, 900, 20, 2, 0), band(8000, 8000, 1, 1, 0)]
    assert [right_share(record, "delta_wrong", n) for n in (150, 600, 8000)] == [0.5, 0.9, 0.9]


@pytest.mark.parametrize(
    ("record", "flagged", "said"),
    [
        ([band(100, 900, 100, 47, 25)], True, "good record"),
        ([band(100, 900, 100, 25, 47)], False, "poor record"),
        ([], False, "no record"),
    ],
)
def test_only_a_delta_with_a_good_record_is_flagged(marked, record, flagged, said):
    result = marked[1].result
    summary, name = result.summary.copy(), result.summary.index[1]
    summary["cosine_delta_nearest"] = summary.best_candidate.mask(summary.index == name, "C")
    fit = replace(result.calibrated, delta_record=record)
    found = check_delta(CheckContext(replace(result, summary=summary, calibrated=fit), Budget(0)))
    assert (name in found.flagged) == flagged
    assert said in worded("delta", found, {text: text for text in summary.index})["finding"]


def test_zeta_and_the_model_agree_on_upon(federalist):
    upon = oppose(federalist, "Hamilton", "Madison", each_way=3).table.iloc[0]
    assert upon.word == "upon"
    assert upon.zeta > 1.7
    assert upon.first_rate == pytest.approx(3.3, rel=0.15)  # 374 uses in 111,000 words
    assert 5 < upon.rate_ratio_low < upon.rate_ratio < upon.rate_ratio_high < 40


def test_the_oppose_command(marked, tmp_path, capsys):
    write_counts(marked[1].result.counts, tmp_path / "counts.csv")
    command = ["oppose", str(tmp_path / "counts.csv"), "--out", str(tmp_path / "out")]
    assert main(command) == 1
    assert "--authors" in capsys.readouterr().err
    assert main([*command, "--authors", "B,C", "--each-way", "4"]) == 0
    table = pd.read_csv(tmp_path / "out/oppose.csv")
    assert list(table.zeta > 1) == list(table.rate_ratio > 1) == [True] * 4 + [False] * 4
    assert "Rate of B" in capsys.readouterr().out
