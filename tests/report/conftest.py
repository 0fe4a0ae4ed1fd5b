import os
import shutil

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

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


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        reason = "needs chromium on the PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a file, and afterwards requires that it logged nothing and asked for nothing."""
    page, events = browser.new_page(viewport={"width": 1280, "height": 720}), []
    for kind in ("console", "pageerror", "dialog"):
        page.on(kind, lambda event: events.append(event))

    def open_file(path):
        own = (path.as_uri(), "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or events.append(asked))
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert not events


@pytest.fixture
def printed():
    """The text of a page as it is printed."""

    def text_of(page):
        sheets = pypdfium2.PdfDocument(page.pdf())
        return " ".join(" ".join(sheet.get_textpage().get_text_range() for sheet in sheets).split())

    return text_of


@pytest.fixture
def fits_a_phone():
    """Whether a page, with everything unfolded, is no wider than a phone."""

    def fits(page):
        page.set_viewport_size({"width": 360, "height": 740})
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return page.evaluate("document.documentElement.scrollWidth") <= 360

    return fits
