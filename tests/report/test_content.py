import json
import re
import subprocess
import sys

import jsonschema
import pytest

from bayesattrib.attribution.attribute import attribute
from bayesattrib.checks.run import CHECKS, CORRECTIONS
from bayesattrib.cli.main import main
from bayesattrib.errors import InputError
from bayesattrib.model.specification import load_model
from bayesattrib.plots.markers import plot_markers
from bayesattrib.plots.odds import plot_evidence, plot_odds
from bayesattrib.report import files
from bayesattrib.report.report import build_report, result_schema
from bayesattrib.report.wording import wording


def checks_of(content):
    return {check["check"]: check for check in content["confounds"]["checks"]}


def valid(text):
    content = json.loads(text)
    jsonschema.validate(content, result_schema())
    return content


def test_the_federalist(report):
    content = valid(report.to_json())
    assert "favours Madison for all 15 texts" in content["result"]["headline"][0]
    assert len(content["corpus"]["texts"]) == 85
    sentences = content["streams"]["measured"][0]
    assert re.search("does not separate [^.]*Hamilton from Madison", sentences["finding"])
    checks = checks_of(content)
    assert "Eder’s range of 2,500 to 5,000 words: 14 of 15 texts" in checks["length"]["finding"]
    assert checks["genre"]["status"] == "clear"
    assert checks["one_work"]["status"] == "not assessed"
    assert "--checks all" in checks["one_work"]["needed"]
    assert "upon" in [row["word"] for row in content["markers"][:9]]  # three words


def test_the_genre_confound_of_madisons_treatise(shared):
    model = load_model().with_features(word_count=300, pairs=0)
    result = attribute(shared / "corpora/federalist/corpus_with_external.csv", model=model)
    checks = checks_of(build_report(result).content)
    assert "Only Madison is known in “treatise”" in checks["genre"]["finding"]
    assert len(checks["genre_refit"]["table"]) == len(checks["genre_shift"]["table"]) == 15


def test_a_ratio_at_its_ceiling_is_marked(report):
    ceiling, texts = report.content["result"]["ceilings"], report.content["result"]["texts"]
    weakest, *_, strongest = sorted(texts, key=lambda text: text["ratio_over_rival"])
    assert strongest["ratio_over_rival"] == pytest.approx(ceiling["between_candidates"], rel=0.1)
    assert "by at least" in strongest["sentence"]
    assert "at least" not in weakest["sentence"]


def test_every_check_has_words():
    assert {*CHECKS, *CORRECTIONS} == {*wording()["checks"], *wording()["measures"]}


def test_declared_streams_replace_the_unused_ones(marked, markup):
    content = valid((marked[0] / "result.json").read_text("utf-8"))
    assert content["streams"]["declared"] == [{"stream": "handwriting", "note": markup}]
    unused = [row["stream"] for row in content["streams"]["not_used"]]
    assert "Syntax" in unused
    assert "Handwriting" not in unused


def test_the_same_result_gives_the_same_page(report):
    assert report.to_html() == build_report(report.result, "quick").to_html()


def test_a_lone_candidate_is_set_against_someone_else(marked_texts):
    report = build_report(attribute(marked_texts, candidates=["B"]), "quick")
    texts = valid(report.to_json())["result"]["texts"]
    assert "favours B over someone else" in texts[1]["sentence"]
    assert "favours someone else over B" in texts[2]["sentence"]
    assert "Evidence over the next candidate" not in report.to_html()


def test_certainty_is_never_printed(marked, marked_texts):
    result = attribute(marked[1].result.calibrated, {"new": marked_texts.text[10]}, closed_set=True)
    report = build_report(result)
    assert "someone else excluded by assumption" in repr(report)
    valid(report.to_json())
    for table in ("result", "other_priors"):
        assert not re.search(r"(?<![\d.])(100|0)(\.0)?%", report.to_markdown(table))


def test_an_overlap_is_announced_above_the_answer(marked, marked_texts):
    report = build_report(attribute(marked[1].result.calibrated, {"copy": marked_texts.text[3]}))
    assert report.content["result"]["texts"][0]["outcome"] == "overlaps a known text"
    page = report.to_html()
    assert page.index('class="alarm"') < page.index('id="answer"')


def test_a_saved_fit_is_reported_without_pymc(marked, marked_texts, tmp_path):
    (tmp_path / "new.txt").write_text(marked_texts.text[10], "utf-8")
    arguments = ["attribute", str(marked[0] / "posterior.nc"), "new.txt", "--out", "out"]
    arguments += ["--confound", "Scribe=copied, as a = b", "--stream", "Ink=iron gall"]
    program = (
        "import sys; from bayesattrib.cli.main import main; "
        f"sys.exit(main({arguments}) or 'pymc' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    content = valid((tmp_path / "out/result.json").read_text("utf-8"))
    assert "saved fit" in checks_of(content)["priors"]["finding"]
    assert content["confounds"]["declared"] == [{"confound": "Scribe", "note": "copied, as a = b"}]
    assert content["result"]["texts"][0]["concordance"]
    assert str(marked[0]) not in (tmp_path / "out/report.html").read_text("utf-8")


def test_a_declaration_needs_a_note(capsys):
    with pytest.raises(SystemExit):
        main(["demo", "--stream", "Ink"])
    assert "NAME=NOTE" in capsys.readouterr().err


def test_no_report_leaves_no_stale_one(marked, tmp_path):
    (tmp_path / "report.html").write_text("an earlier run")
    assert files.write_results(marked[1].result, tmp_path, "none") is None
    assert (tmp_path / "attribution.csv").exists()
    assert not (tmp_path / "report.html").exists()


def test_a_failed_report_leaves_no_file(marked, tmp_path):
    with pytest.raises(InputError, match="choice of checks"):
        files.write_results(marked[1].result, tmp_path, "some")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
def test_plots_save_whatever_the_names(marked, suffix, tmp_path):
    result = marked[1].result
    figures = [plot_odds(result), plot_evidence(result, result.summary.index[0])]
    for figure in [*figures, plot_markers(result)]:
        figure.savefig(tmp_path / f"plot.{suffix}")
        assert (tmp_path / f"plot.{suffix}").stat().st_size > 2000


def test_a_word_without_draws_cannot_be_plotted(federalist):
    with pytest.raises(InputError, match="zebra"):
        plot_markers(federalist, ["upon", "zebra"])
