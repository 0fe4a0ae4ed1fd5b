import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import xarray as xr

from bayesattrib import InputError, attribute, load_fit, save_fit, write_results


@pytest.fixture(scope="module")
def saved(invented, tmp_path_factory):
    texts = invented(works=8).replace({"author": {"A": "Σαπφώ", "B": "NA"}})
    result, path = attribute(texts), tmp_path_factory.mktemp("fit") / "posterior.nc"
    save_fit(result.calibrated, path)
    return texts, result, path


def test_a_saved_fit_scores_texts_as_the_run_did(saved):
    texts, result, path = saved
    again = attribute(path, dict(texts[texts.author == ""][["name", "text"]].values))
    pd.testing.assert_frame_equal(again.table, result.table)
    pd.testing.assert_frame_equal(again.summary, result.summary)
    assert again.posterior["posterior"].equals(result.posterior["posterior"])
    assert attribute(path, {"copy": texts.text[3]}).overlaps.other.tolist() == ["text 003"]


def test_the_file_records_its_settings_and_inputs(saved):
    _, result, path = saved
    attributes = xr.load_datatree(path).attrs
    record = json.loads(attributes["bayesattrib"])
    assert attributes["format_version"] == 2
    assert record["diagnostics"]["seed"] == 0
    assert "pymc" in record["versions"]
    assert load_fit(path).documents.sha256.equals(result.counts.known().documents.sha256)
    assert load_fit(path).fit.model == result.calibrated.fit.model


def test_scoring_against_a_saved_fit_needs_no_pymc(saved):
    script = "import sys, bayesattrib; bayesattrib.attribute(sys.argv[1], {'t': 'of the ' * 99})"
    script += "; sys.exit('pymc' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, saved[2]], check=False).returncode == 0


def test_files_that_are_no_saved_fit_are_named(saved, tmp_path):
    (tmp_path / "cut.nc").write_bytes(saved[2].read_bytes()[:5000])
    xr.DataTree().to_netcdf(tmp_path / "foreign.nc", engine="h5netcdf")
    for name in ("cut.nc", "foreign.nc", "missing.nc"):
        with pytest.raises(InputError, match=name):
            load_fit(tmp_path / name)


def test_a_later_format_asks_for_an_upgrade(saved, tmp_path):
    tree = xr.load_datatree(saved[2])
    tree.attrs["format_version"] = 99
    tree.to_netcdf(tmp_path / "later.nc", engine="h5netcdf")
    with pytest.raises(InputError, match="version 99; upgrade"):
        load_fit(tmp_path / "later.nc")


def test_a_saved_fit_refuses_options_that_need_a_refit(saved):
    with pytest.raises(InputError, match="refit"):
        attribute(saved[2], {"t": "of the"}, model="poisson")
    with pytest.raises(InputError, match="fold_uv"):
        attribute(saved[2], {"t": "of the"}, settings={"fold_uv": True})


def test_every_stored_dimension_has_labels_and_a_result_keeps_its_odds(saved, tmp_path):
    save_fit(saved[1], tmp_path / "result.nc")
    tree = xr.load_datatree(tmp_path / "result.nc")
    assert tree["odds"].to_dataset().equals(saved[1].odds)
    assert not [(g.path, dim) for g in tree.subtree for dim in g.dims if dim not in g.coords]


def test_a_saved_fit_inspects_any_feature_as_the_run_does(saved):
    words = saved[1].calibrated.scorer.counted.names[-3:]
    one, other = (fit.inspect(words)["posterior"] for fit in (saved[1], load_fit(saved[2])))
    assert one.to_dataset().equals(other.to_dataset())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_an_error_that_leaves_the_earlier_file_whole(saved, tmp_path, monkeypatch):
    (tmp_path / "fit.nc").write_bytes(b"earlier")
    write = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda _, data: write(Path("/dev/full"), data))
    with pytest.raises(OSError, match="No space"):
        save_fit(saved[1], tmp_path / "fit.nc")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize("name", ["format-1", "format-1-factors"])
def test_a_file_of_format_1_still_gives_its_odds(name, tmp_path):
    folder = Path(__file__).with_name("saved")
    text = folder / f"{name.replace('format-1', 'text')}.txt"
    expected = pd.read_csv(folder / f"{name}.csv", dtype={"delta_rank": "Int64"})
    odds = [column for column in expected if not column.endswith(("_low", "_high"))]
    save_fit(load_fit(folder / f"{name}.nc"), tmp_path / "again.nc")
    for path in (folder / f"{name}.nc", tmp_path / "again.nc"):
        found = attribute(path, [text]).table
        pd.testing.assert_frame_equal(found[odds], expected[odds], rtol=1e-3, atol=1e-3)


def test_a_file_of_format_1_opens_whole(tmp_path):
    path = Path(__file__).with_name("saved") / "format-1-factors.nc"
    stored, fit = xr.load_datatree(path), load_fit(path)
    for group in set(stored.children) - {"scoring"}:
        assert fit.fit.posterior[group].equals(stored[group])
    word = stored.posterior["word"].values[0]
    rates = (tree.posterior["rate"].sel(word=word) for tree in (stored, fit.inspect(word)))
    xr.testing.assert_allclose(*rates, rtol=1e-5)
    drawn = fit.fit.simulate().posterior_predictive["counts"].mean()
    assert float(drawn / stored.observed_data["counts"].mean()) == pytest.approx(1, abs=0.1)
    assert write_results(attribute(fit, [path.with_name("text-factors.txt")]), tmp_path)
