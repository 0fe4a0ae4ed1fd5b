from dataclasses import replace

import lxml.html
import pandas as pd
import pytest

from bayesattrib import InputError, as_counts, attribute, reading_view, write_results
from bayesattrib.report.reading import view
from bayesattrib.report.reading.places import Written, unwrapped

HEBREW = str.maketrans("abcdefghijklmnopqrstuvwxyz", "אבגדהוזחטיכלמנסעפצקרשתךםןף")


def counted(text, **settings):
    table = pd.DataFrame({"name": ["a"], "author": ["A"], "text": [text]})
    return as_counts(table, streams=(), settings=settings)[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t, 2 Men!", [("Don’t", "don't"), ("Men", "men")]),
        ("L’homme d'or", [("L’", "l"), ("homme", "homme"), ("d'", "d"), ("or", "or")]),
        ("我们今天，去学校", [(word, word) for word in ("我们", "今天", "去", "学校")]),
        ("שָׁלוֹם עולם", [("שָׁלוֹם", "שָׁלוֹם"), ("עולם", "עולם")]),
    ],
)
def test_counted_words_are_found_as_they_were_written(text, expected):
    counts = counted(text)
    written, terms = Written.of(text, counts), counts.streams["words"].terms
    found = zip(written.starts, written.stops, written.terms, strict=True)
    assert [(text[start:stop], terms[term]) for start, stop, term in found] == expected


def test_a_passage_is_found_past_words_that_were_not_counted():
    text = "one skip skip skip two three. four five six seven eight. nine ten"
    counts = counted(text, leave_out=["skip"])
    cuts = Written.of(text, counts).cuts(counts.wording().texts[0], [3, 10])
    assert cuts == [0, text.index("four"), len(text)]


def test_wrapped_prose_runs_on_but_verse_and_paragraphs_do_not():
    line = "word " * 13 + "end"
    assert unwrapped(f"{line}\r\n{line}\n\n{line}") == f"{line} {line}\n\n{line}"
    for kept in ("a line\nof verse", f"{line * 3}\n{line}\n{line * 3}"):
        assert unwrapped(kept) == kept


@pytest.fixture(scope="module")
def spliced(invented, tmp_path_factory):
    """The page of a right-to-left text by A and then B, and that text."""
    texts = invented(authors=3, works=3, words=4000)
    texts["text"] = texts.text.str.translate(HEBREW)
    text = f"{texts.text[9]}.\n\n{texts.text[10]}"
    path = tmp_path_factory.mktemp("reading") / "reading.html"
    path.write_text(reading_view(attribute(texts[:9], {"joint": text})), "utf-8")
    return path, text


def test_the_text_is_whole_and_the_margin_follows_the_hands(spliced):
    page = lxml.html.fromstring(spliced[0].read_text("utf-8"))
    words = " ".join(passage.text_content() for passage in page.find_class("words"))
    assert words.split() == spliced[1].split()
    hands = [margin.find(".//bdi").text for margin in page.find_class("margin")]
    assert (set(hands[:10]), set(hands[-10:])) == ({"A"}, {"B"})


def test_a_mark_leans_to_the_author_who_uses_the_word_more(spliced):
    page = lxml.html.fromstring(spliced[0].read_text("utf-8"))
    marks = {mark.get("href"): mark for mark in page.xpath("//a[contains(@class, ' s')]")}
    assert len(marks) > 10
    for address, mark in marks.items():
        card = page.get_element_by_id(address[1:])
        best, rival, _ = (float(cell.text) for cell in card.xpath(".//td[@class='n']"))
        assert (best > rival) == mark.get("class").startswith("b")
        assert {use.text for use in card.xpath(".//p[@class='use']//b")} == {mark.text}


def test_the_keyboard_reads_from_right_to_left(visit, spliced):
    page = visit(spliced[0])
    place = "[...document.querySelectorAll('.words a')].indexOf(document.activeElement)"
    for key in ("Tab", "ArrowLeft", "ArrowLeft", "ArrowRight"):
        page.keyboard.press(key)
    assert page.evaluate(place) == 1
    page.keyboard.press("Enter")
    assert page.inner_text("dialog h3") == page.locator(".words a").nth(1).inner_text()
    assert "In the works of A" in page.inner_text("dialog")
    for key in ("Escape", "ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate(place) == page.locator(".words").first.locator("a").count()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.tagName") == "SUMMARY"


def test_markup_stays_text_on_a_phone_and_in_print(visit, marked, markup, printed, fits_a_phone):
    page = visit(marked[0] / "reading.html")
    assert page.locator("script, u, img").count() == 1
    assert "<+>" in page.locator(".words").first.inner_text()
    assert printed(page).count("words 1–") == 4
    assert fits_a_phone(page)
    page.locator(".words a").first.click()
    assert markup in page.inner_text("dialog")
    assert page.evaluate(
        "(box => box.scrollWidth <= box.clientWidth)(document.querySelector('dialog'))"
    )


def test_only_the_first_texts_are_read_unless_all_are_asked_for(marked, monkeypatch):
    result = marked[1].result
    monkeypatch.setattr(view, "MOST_WORDS", 1000)
    assert [len(view.texts_to_read(result, each)) for each in view.READING_CHOICES] == [2, 4, 0]
    assert "Not shown: 2 more texts" in reading_view(result)


def test_a_text_beside_a_table_of_counts_can_be_read(marked, marked_texts):
    result = replace(marked[1].result, corpus=None)
    page = lxml.html.fromstring(reading_view(result))
    assert page.find_class("words")[0].text_content() == marked_texts.text[9]
    assert not page.find_class("use")


def test_counts_cannot_be_read_and_leave_no_stale_page(federalist, marked, tmp_path):
    with pytest.raises(InputError, match="none"):
        reading_view(federalist)
    (tmp_path / "reading.html").write_text("an earlier run")
    write_results(marked[1].result, tmp_path, "quick", reading="none")
    assert not (tmp_path / "reading.html").exists()
