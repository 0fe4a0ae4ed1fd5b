"""Every command's output records the versions and the hashes of its input."""

import hashlib
import json

import numpy as np
import pytest

from bayesattrib.cli.main import main


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture
def manifest(tmp_path):
    rng, rows = np.random.default_rng(0), ["file,author"]
    words = ["the", "of", "and", "to", "in", "it"]
    for number, author in enumerate(["Ann", "Ben", "Cy"] * 4 + [""]):
        rates = np.roll([0.4, 0.2, 0.1, 0.1, 0.1, 0.1], number % 3)
        (tmp_path / f"{number}.txt").write_text(" ".join(rng.choice(words, 600, p=rates)))
        rows.append(f"{number}.txt,{author}")
    (tmp_path / "corpus.csv").write_text("\n".join(rows))
    return tmp_path / "corpus.csv"


@pytest.mark.parametrize(
    "command", ["corpus", "delta", "words", "verify", "evaluate --methods burrows-delta"]
)
def test_versions_and_hashes(manifest, tmp_path, command):
    name, *options = command.split()
    assert main([name, str(manifest), "--out", str(tmp_path / "out"), *options]) == 0
    record = json.loads((tmp_path / "out" / f"{name}_settings.json").read_text())
    assert record["versions"]["numpy"] == np.__version__
    assert record["sha256"] == {
        "texts": {path.name: sha256(path) for path in tmp_path.glob("*.txt")},
        "files": {manifest.as_posix(): sha256(manifest)},
    }


def test_verify_names_a_text_with_none_of_its_terms(manifest, tmp_path, capsys):
    (tmp_path / "short.txt").write_text("I")
    assert main(["verify", str(manifest), str(tmp_path / "short.txt"), "--terms=characters"]) == 0
    assert "short.txt has a ratio of 1" in capsys.readouterr().err
