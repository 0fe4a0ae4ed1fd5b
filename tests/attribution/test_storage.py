import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import xarray as xr

from bayesattrib import InputError, attribute, load_fit, save_fit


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
    assert attributes["format_version"] == 1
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


def test_a_file_of_format_1_still_gives_its_numbers():
    folder = Path(__file__).with_name("saved")
    found = attribute(folder / "format-1.nc", [folder / "text.txt"]).table
    expected = pd.read_csv(folder / "format-1.csv", dtype={"delta_rank": "Int64"})
    pd.testing.assert_frame_equal(found[expected.columns], expected, rtol=1e-3, atol=1e-3)
