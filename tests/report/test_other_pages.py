import pandas as pd
import pytest

from bayesattrib import write_counts
from bayesattrib.cli.main import main
from bayesattrib.corpus.folders import visible
from bayesattrib.report.verification import answer, record

COMMANDS = {
    "verify.html": (["verify", "--method", "impostors"], "yes to", "Known cases of about"),
    "evaluation.html": (
        ["evaluate", "--methods", "cosine-delta,burrows-delta", "--lengths", "100"],
        "wrong on 0 of 9 held-out texts",
        "100 words",
    ),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_page(name, marked, markup, tmp_path, visit, printed, fits_a_phone):
    (command, *options), said, folded = COMMANDS[name]
    write_counts(marked[1].result.counts, tmp_path / "counts.csv")
    out = tmp_path / "out"
    assert main([command, str(tmp_path / "counts.csv"), "--out", str(out), *options]) == 0
    assert out / name not in visible(out)
    page = visit(out / name)
    assert said in page.inner_text("#answer")
    assert markup in page.inner_text("#corpus")
    assert "handwriting" in page.inner_text("#confounds")
    assert str(tmp_path) not in page.content()
    assert page.locator("script, u, img:not([src^='data:'])").count() == 0
    assert folded not in page.inner_text("#result")
    assert folded in printed(page)
    assert fits_a_phone(page)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_a_verifications_headline():
    verdicts = [{"verdict": name} for name in ("A", "A", "neither", "undecided")]
    assert answer(verdicts) == (
        "The answer is yes to A for 2 texts. It is no to every candidate for 1 text. "
        "The question stays open for 1 text."
    )
    rates = pd.DataFrame({"false_yes": [0.01, 0.02], "false_no": [0.1, 0]})
    assert "up to 2.0% of other authors got a false yes, and up to 10.0%" in record(rates)
