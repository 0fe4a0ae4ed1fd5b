import pandas as pd
import pytest

from bayesattrib import read_corpus
from bayesattrib.cli.main import main


@pytest.fixture
def corpus(invented, tmp_path):
    texts = invented(authors=3, works=3)
    for row in texts.itertuples():
        (tmp_path / f"{row.name}.txt").write_text(row.text)
    texts.assign(file=texts.name + ".txt")[["file", "author"]].to_csv(
        tmp_path / "corpus.csv", index=False
    )
    return tmp_path / "corpus.csv"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_one_command_goes_from_texts_to_odds_and_a_failure_leaves_them_whole(
    corpus, tmp_path, capsys, monkeypatch
):
    out = tmp_path / "out"
    assert main(["attribute", str(corpus), "--out", str(out), "--prior", "A=2"]) == 0
    table = pd.read_csv(out / "attribution.csv")
    assert list(table[table["rank"] == 1].candidate[:3]) == [*"ABC"]
    assert set(table[table.candidate == "A"].prior.round(3)) == {0.375}
    assert "text 009.txt" in capsys.readouterr().out

    again = [str(out / "posterior.nc"), str(tmp_path / "text 010.txt"), "--out"]
    assert main(["attribute", *again, str(tmp_path / "more")]) == 0
    assert pd.read_csv(tmp_path / "more/attribution.csv").candidate[0] == "B"

    def interrupt(*_):
        raise KeyboardInterrupt

    before = contents(out)
    monkeypatch.setattr("bayesattrib.report.files.save_fit", interrupt)
    assert main(["attribute", *again, str(out)]) == 130
    assert contents(out) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: (folder / "text 001.txt").unlink(), "text 001.txt"),
        (lambda folder: (folder / "text 002.txt").write_text("123 !!!"), "text 002.txt"),
        (lambda folder: (folder / "out").write_text(""), "results need a folder"),
    ],
)
def test_bad_input_gets_a_short_message(corpus, tmp_path, capsys, spoil, cause):
    spoil(tmp_path)
    assert main(["attribute", str(corpus), "--out", str(tmp_path / "out")]) == 1
    assert cause in capsys.readouterr().err.splitlines()[-1]


def test_a_report_inside_the_corpus_is_not_read_as_a_text(tmp_path):
    for name in ("A/1.txt", "B/1.txt", "out/attribution.csv", "out/report.html", "out/tables.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("some words")
    assert list(read_corpus(tmp_path).documents.author) == ["A", "B"]
