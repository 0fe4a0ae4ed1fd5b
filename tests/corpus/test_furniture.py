"""Running heads, feet and stamps are not counted; what the author repeats is."""

import io
import textwrap

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from bayesattrib import read_corpus

WORDS = "the of and a to in was he tide harbour sail rope grey north wind boat slowly".split()  # noqa: SIM905
TITLES = ["LEAVING PORT", "A FOUL WIND", "BECALMED", "THE REEF", "ASHORE"]
FURNITURE = {
    "head": lambda n: ([f"{n}    A Voyage Round the Cape"], []),
    "sides": lambda n: ([f"THE VOYAGE {n}" if n % 2 else f"{n} JANE MARINER"], []),
    "chapters": lambda n: ([f"{TITLES[n // 2 % 5]}  {n}"], []),
    "unnumbered": lambda n: (["A VOYAGE"], []),
    "foot": lambda n: ([], ["", f"Page {n} of 99"]),
    "number": lambda n: (["Naval Review, vol. 3"], ["", f"- {n} -"]),
    "stamp": lambda n: ([], [f"Downloaded from a library at 10:{n}", "Not to be passed on."]),
    "french": lambda n: ([], ["Reproduction interdite sans accord de l'éditeur."]),
}


def sentences(count, seed=0):
    rng = np.random.default_rng(seed)
    return [
        " ".join(rng.choice(WORDS, rng.integers(8, 30))).capitalize() + "." for _ in range(count)
    ]


def pages_of(count, width=70):
    lines = textwrap.wrap(" ".join(sentences(count * 30)), width)
    return [lines[page * 25 : page * 25 + 25] for page in range(count)]


def furnished(pages, kind):
    for number, page in enumerate(pages, 11):
        head, foot = FURNITURE[kind](number)
        yield [*head, *page, *foot]


def read(text, **settings):
    corpus = read_corpus(None, {"a": text}, settings)
    return corpus.texts["a"].split(), corpus.notices


@pytest.mark.parametrize("kind", FURNITURE)
@pytest.mark.parametrize("page_end", ["\n\f", "\n", "\n\n\n"])
@pytest.mark.parametrize("count", [10, 60])
def test_furniture_goes_with_or_without_form_feeds(kind, page_end, count):
    pages = pages_of(count)
    words, notices = read(page_end.join("\n".join(page) for page in furnished(pages, kind)))
    assert words == " ".join(line for page in pages for line in page).split()
    assert "running heads" in notices[0]


def test_the_notice_says_what_went_and_how_to_keep_it():
    text = "\f".join("\n".join(page) for page in furnished(pages_of(4), "foot"))
    assert read(text)[1] == (
        "Dropped 4 lines of running heads, page numbers and stamps, such as “Page 11 of 99”, "
        "from a; --keep-running-heads counts them.",
    )
    assert read(text, keep_running_heads=True) == (text.split(), ())


def test_pages_that_are_one_line_each():
    pages = [[" ".join(page)] for page in pages_of(5)]
    text = "\n".join("\n".join(page) for page in furnished(pages, "head"))
    assert read(text)[0] == " ".join(page[0] for page in pages).split()


def test_a_pdf_with_a_word_broken_between_pages(words_in):
    pages, buffer = pages_of(3), io.BytesIO()
    pages[0][-1] += " har-"
    pages[1][0] = "bour " + pages[1][0]
    with rc_context({"pdf.fonttype": 42}), PdfPages(buffer) as document:
        for page in furnished(pages, "number"):
            figure = Figure()
            for place, line in enumerate(page):
                figure.text(0.02, 0.96 - place / 30, line, size=7)
            document.savefig(figure)
    clean = " ".join(line for page in pages for line in page).replace("har- ", "har")
    assert words_in("a.pdf", buffer.getvalue()) == clean.lower().replace(".", "")


def stanzas(refrain, lines):
    verses = textwrap.wrap(" ".join(sentences(300)), 38)
    return ["\n".join([*verses[n * lines : n * lines + lines], refrain]) for n in range(12)]


@pytest.mark.parametrize("between", ["\n\n", "\n\f"])
@pytest.mark.parametrize("lines", [4, 30])
@pytest.mark.parametrize("refrain", ["And the sea rolls on.", "and the sea rolls on"])
def test_a_refrain_stays_even_at_the_foot_of_every_page(between, lines, refrain):
    text = between.join(stanzas(refrain, lines))
    assert read(text) == (text.split(), ())


@pytest.mark.parametrize(
    "formula", ["And so to bed.", "On day {} we sailed on.", "CHAPTER {}", "Your loving Jane"]
)
def test_a_formula_between_paragraphs_stays(formula):
    entries = [textwrap.fill(" ".join(sentences(20, seed))) for seed in range(12)]
    text = "\n\n".join(f"{entry}\n\n{formula.format(n)}" for n, entry in enumerate(entries, 1))
    assert read(text) == (text.split(), ())


def test_a_refrain_stays_on_pages_whose_heads_go():
    lines = "\n".join(stanzas("And the sea rolls on.", 9)).split("\n")
    pages = [lines[start : start + 20] for start in range(0, len(lines), 20)]
    text = "\n\f".join("\n".join(page) for page in furnished(pages, "head"))
    assert read(text)[0] == " ".join(lines).split()
