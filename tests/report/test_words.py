import math

import lxml.html
import pytest
from markdown_it import MarkdownIt

from bayesattrib.report.concordance import concordance, pattern_for
from bayesattrib.report.export import as_latex, as_markdown
from bayesattrib.report.numbers import percent, to_one
from bayesattrib.report.tables import Table
from bayesattrib.report.verdicts import comparison, level


@pytest.mark.parametrize(
    ("ratio", "expected"),
    [(1.99, "no support"), (99.95, "moderate"), (100, "moderately strong"), (0.001, "strong")],
)
def test_levels_are_banded_unrounded_and_both_ways(ratio, expected):
    assert level(ratio) == expected


def test_nan_has_no_level():
    with pytest.raises(ValueError, match="not a likelihood ratio"):
        level(math.nan)


def test_numbers():
    assert [percent(p) for p in (0, 0.8999, 0.95, 1)] == ["<0.1%", "89.9%", "95.0%", ">99.9%"]
    assert [to_one(r) for r in (1.24, 9.97, 1234)] == ["1.2 to 1", "10 to 1", "1,200 to 1"]


def test_a_comparison_names_the_side_that_is_favoured():
    assert comparison("A", "B", 0.05) == "favours B over A by 20 to 1 (moderate support)"
    assert comparison("A", "B", 1.5) == "hardly tells A from B (1.5 to 1)"


@pytest.mark.parametrize(
    ("text", "word", "settings", "found"),
    [
        ("Upon a coupon, _upon_ uponness", "upon", {}, ["Upon", "upon"]),
        ("I don’t; don Juan", "don't", {}, ["don’t"]),
        ("I don’t; don Juan", "don", {}, ["don"]),
        ("matter of matters", "matter(s)", {}, ["matter", "matters"]),
        ("vel uel", "uel", {"fold_uv": True}, ["vel", "uel"]),
        ("whilst", "while", {"variants": {"whilst": "while"}}, ["whilst"]),
        ("我们今天去学校", "今天", {}, ["今天"]),
    ],
)
def test_concordance(text, word, settings, found):
    lines = concordance(text, pattern_for(word, settings), 5)
    assert [line["word"] for line in lines] == found
    assert all("".join(line.values()) == text for line in lines)


def test_markdown_keeps_text(markup):
    cells = [markup, "[a](b) *c* `d` \\| ~~e~~"]
    table = as_markdown(Table(["one", "two"], [False, True], [cells]))
    page = lxml.html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(table))
    assert [(cell.text, len(cell)) for cell in page.iter("td")] == [(text, 0) for text in cells]


def test_latex_keeps_text():
    table = as_latex(Table(["a_b"], [False], [["[1] \\input{x} 5% & $^\n\n<"]]))
    assert r"a\_b \\" in table
    assert r"{[}1{]} \textbackslash{}input\{x\} 5\% \& \$\textasciicircum{} \textless{} \\" in table


def test_a_notebook_gets_tables_of_text(marked, markup):
    shown = lxml.html.fromstring(marked[1]._repr_html_())
    assert len(shown.findall(".//table")) == 2
    assert markup in shown.text_content()
    assert not shown.findall(".//img")
