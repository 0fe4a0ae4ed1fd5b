import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from bayesattrib import DeltaSettings, InputError, as_counts, delta
from bayesattrib.cli.main import main
from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.comparison.distances import MEASURES, SCALINGS
from bayesattrib.comparison.stability import resampled_shares
from bayesattrib.comparison.trees import consensus_clades, principal_components, text_distances
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.features.rates import word_rates
from bayesattrib.validation.methods import METHODS


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("delta", {}),
        ("eder", {"measure": "eder"}),
        ("argamon", {"measure": "argamon"}),
        ("wurzburg", {"measure": "cosine"}),
        ("cosine", {"measure": "cosine", "scaling": "none"}),
        ("minmax", {"measure": "minmax"}),
        ("simple", {"measure": "simple"}),
    ],
)
def test_distances_from_counts_equal_stylos(reference, name, parts):
    table = reference("counts_20x100")
    texts = [
        " ".join([*np.repeat(row.index[1:], row[1:]), *["filler"] * (row.iloc[0] - row[1:].sum())])
        for _, row in table.iterrows()
    ]
    counts = as_counts(pd.DataFrame({"author": "A", "text": texts}))[1]
    fitted = DeltaReference.from_known(counts, DeltaSettings(words=list(table)[1:], **parts))
    found = text_distances(fitted, word_rates(counts, fitted.words))
    np.testing.assert_allclose(found, reference(f"dist_{name}"), rtol=0, atol=1e-9)


def test_quadratic_delta_is_argamons_before_the_root(reference):
    rates = reference("freq_20x100").to_numpy()
    parts = rates.mean(0), rates.std(0, ddof=1), rates, (), *MEASURES["quadratic"]
    expected = (100 * reference("dist_argamon")) ** 2
    found = text_distances(DeltaReference((), *parts), rates)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


def test_scalings_by_hand():
    z = np.array([[3.0, -4.0, 0.0], [0.42, -0.44, 0.0], [0, 0, 0]])
    assert SCALINGS["unit"](z, z)[[0, 2]].tolist() == [[0.6, -0.8, 0], [0, 0, 0]]
    assert SCALINGS["clipped"](z, z)[0].tolist() == [2, -2, 0]
    assert SCALINGS["ternary"](z, z)[:2].tolist() == [[1, -1, 0], [0, -1, 0]]


def test_profiles_and_nearest_texts_by_hand():
    # The rates of x are 1/4, 3/4 and 1/2, so its sd is 1/4; k never varies.
    known = {"A": ["x y y k", "x x x k"], "B": ["x x y k"]}
    disputed = {"new": "x x x k"}
    tied = delta(known, disputed)
    assert tied.reference.words == ("x", "y")
    assert "Only 2 of the 500" in " ".join(tied.notices)
    assert tied.table.distance.tolist() == pytest.approx([1, 1])
    nearest = delta(known, disputed, DeltaSettings(nearest_text=True))
    assert nearest.table.margin.tolist() == pytest.approx([1, -1])
    assert nearest.nearest.loc[0, ["nearest", "runner_up"]].tolist() == ["A", "B"]


def test_another_disputed_text_changes_nothing(invented):
    corpus = invented()
    alone = delta(corpus.drop(corpus.index[corpus.author == ""][:-1])).table
    together = delta(corpus).table
    pd.testing.assert_frame_equal(together.tail(len(alone)).reset_index(drop=True), alone)


def test_background_authors_are_never_nearest(invented):
    corpus = invented()
    corpus["role"] = np.where(corpus.author == "A", "background", "")
    assert "A" not in set(delta(corpus).table.candidate)


def test_resampling_draws_texts_as_well_as_words():
    # A wins exactly when its first text is among the two draws, which has a chance of 3 in 4.
    profiles = np.array([[0.0], [2.0], [1.5]])
    fitted = DeltaReference(("x",), np.zeros(1), np.ones(1), profiles, ("A", "A", "B"))
    shares = resampled_shares(fitted, np.zeros((1, 1)), rounds=1000)
    assert shares[0] == pytest.approx([0.75, 0.25], abs=0.04)


@pytest.mark.parametrize("method", METHODS)
def test_methods_find_planted_authors_and_ignore_unknown_texts(invented, method):
    corpus = invented(works=10)
    counts = as_counts(corpus, streams=STREAMS)[1]
    scores = METHODS[method](counts.known(), counts, counts.disputed().spans())
    assert list(scores) == list("ABCD")
    assert scores.idxmax(axis=1).tolist()[:4] == list("ABCD")
    fewer = as_counts(corpus[:-1], streams=STREAMS)[1]
    again = METHODS[method](fewer.known(), fewer, fewer.disputed().spans())
    np.testing.assert_allclose(again, scores[:-1], atol=1e-9)


def test_consensus_recovers_authors_and_axes_ignore_disputed_texts(invented):
    known = as_counts(invented())[1].known()
    fitted = DeltaReference.from_known(known)
    rates = word_rates(known, fitted.words)
    groups = {clade.texts for clade in consensus_clades(fitted, rates, 20) if clade.support > 0.8}
    assert {frozenset(own) for own in known.documents.groupby("author").indices.values()} <= groups
    is_known = np.arange(len(rates)) > 0
    placed = principal_components(rates, is_known).to_numpy()[1:]
    np.testing.assert_allclose(placed, principal_components(rates[1:], is_known[1:]), atol=1e-12)


@pytest.mark.parametrize(
    "parts", [{"measure": "burows"}, {"distance": "minmax"}, {"word_count": 0}, {"culling": 101}]
)
def test_bad_settings_are_refused(parts):
    with pytest.raises(InputError):
        delta({"A": ["x y"], "B": ["x x y"]}, settings=DeltaSettings(**parts))


@pytest.fixture
def folder(invented, tmp_path):
    """One author's name would be broken mathematics to Matplotlib."""
    (tmp_path / "texts").mkdir()
    for row in invented(authors=2).replace({"author": {"": "Anon", "A": "$x^$"}}).itertuples():
        (tmp_path / f"texts/{row.author}_{row.Index}.txt").write_text(row.text)
    return tmp_path / "texts"


def test_commands_write_tables_and_plots(folder, tmp_path):
    out = tmp_path / "out"
    assert main(["delta", str(folder), "--out", str(out), "--words", "20", "--matrix"]) == 0
    assert main(["words", str(folder), "--out", str(out)]) == 0
    assert len(pd.read_csv(out / "delta_words.csv")) == 20
    assert pd.read_csv(out / "delta.csv").candidate[[0, 2]].tolist() == ["$x^$", "B"]
    assert pd.read_csv(out / "matrix.csv", index_col=0).shape == (13, 13)
    assert len(list(out.glob("*.png"))) == 4


def test_commands_leave_heavy_libraries_alone(folder):
    script = (
        "import sys; from bayesattrib.cli.main import main\n"
        "assert not any(main([name, sys.argv[1]]) for name in ('delta', 'words'))\n"
        "assert 'xarray' not in sys.modules\n"
        "assert not main(['verify', sys.argv[1], '--method', 'projected'])\n"
        "assert not {'pymc', 'pytensor', 'matplotlib', 'scipy.stats'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, folder], check=True, capture_output=True)
