"""Results are whole, and a user's text stays text."""

import csv
import subprocess
import sys

import pandas as pd
import pytest

from bayesattrib import InputError
from bayesattrib.cli.console import show_notices, show_table
from bayesattrib.output import as_typed, staged, write_csv


@pytest.mark.parametrize("kind", [str, object, "category"])
def test_names_stay_text_and_numbers_stay_exact(tmp_path, kind):
    names = ["=1+1", "+a", "-a", "@a", "\t=a", "'=a", "'tis", "a\r=b"]
    write_csv(pd.DataFrame({"=x": pd.Series(names, dtype=kind), "y": -1 / 3}), tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["'=x", "y"]
    assert [name for name, _ in rows] == [f"'{name}" for name in names[:6]] + names[6:]
    assert [as_typed(name) for name, _ in rows] == names
    assert {float(number) for _, number in rows} == {-1 / 3}


def test_earlier_results_are_replaced_only_by_a_run_that_succeeds(tmp_path):
    def run(text, fail=False):
        with staged(tmp_path) as folder:
            (folder / "figures").mkdir()
            for name in ("a.csv", "figures/b.svg"):
                (folder / name).write_text(text)
            if fail:
                raise KeyboardInterrupt

    run("first")
    run("second")
    with pytest.raises(KeyboardInterrupt):
        run("third", fail=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "figures"]
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "figures/b.svg").read_text() == "second"
    with pytest.raises(InputError, match="this is a file"), staged(tmp_path / "a.csv"):
        pass


def test_a_killed_run_is_cleared_away_but_a_live_one_is_not(tmp_path):
    dies = (
        "import os, pathlib, sys; from bayesattrib.output import staged\n"
        "with staged(pathlib.Path(sys.argv[1])) as new: (new / 'half').touch(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", dies, tmp_path]).returncode == 9
    assert len(list(tmp_path.rglob("half"))) == 1
    with staged(tmp_path) as slow:
        (slow / "a.csv").touch()
        with staged(tmp_path) as quick:
            (quick / "b.csv").touch()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.csv"]


def test_the_terminal_gets_no_escape_codes(capsys):
    show_table(pd.DataFrame({"text": ["[bold]\x1b[2J"]}))
    show_notices(["[bold]\x1b[2J"])
    assert all(r"[bold]\x1b[2J" in shown for shown in capsys.readouterr())
