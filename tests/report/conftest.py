import pytest

from bayesattrib.attribution.attribute import attribute
from bayesattrib.report.files import write_results
from bayesattrib.report.report import build_report


@pytest.fixture(scope="package")
def markup():
    """What must stay text in a page, a plot, Markdown and LaTeX."""
    return r"""<img src=x onerror="alert(1)"> $\frac{$ {{7*7}} | &amp;"""


@pytest.fixture(scope="package")
def marked_texts(invented, markup):
    texts = invented(authors=3, works=3)
    return texts.assign(
        author=texts.author.replace("A", f"A {markup}"),
        work=texts.name + markup,
        name=texts.name + " </title><script>alert(2)</script>",
        genre=["<u>essay</u>"] + [markup] * 12,
        note=markup,
        text=texts.text.str.replace(" ", " <+> "),
    )


@pytest.fixture(scope="package")
def marked(marked_texts, markup, tmp_path_factory):
    """The folder and the report of a corpus whose every name holds markup."""
    out = tmp_path_factory.mktemp("marked")
    declared = {"streams": {"handwriting": markup}, "confounds": {markup: markup}}
    return out, write_results(attribute(marked_texts), out, **declared)


@pytest.fixture(scope="package")
def report(federalist):
    return build_report(federalist, "quick")
