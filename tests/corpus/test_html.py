"""HTML, Markdown and EPUB give what a reader sees of the text itself."""

import pytest

from bayesattrib import InputError


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("<title>no</title><script>x</script><nav>no</nav><p>o<i>n</i>e<p>a<br>b", "one a b"),
        ("<table><tr><td>a<td>b</table><label>c</label>d", "a b cd"),
        ("<div class='entry with-footnotes no-pagenum'>kept</div>", "kept"),
        ("<p>oar<a class='x footnote-ref'>a</a></p><ol class=footnotes><li>no</ol>", "oar"),
        ("<p>har<span class=pagenum>xii</span>bour<aside role=doc-footnote>no</aside>", "harbour"),
        ("<p hidden>no</p><b style='DISPLAY : none'>no</b><svg><text>no</text></svg>so", "so"),
        ("<body style='visibility:hidden'><p hidden=until-found>so", "so"),
        ("<article>a<footer>b</footer></article><footer>no</footer>", "a b"),
        ("<html><body>one</body></html><html><body><p>two</body></html>", "one two"),
        ("can&#146;t&comma; Anton&iacute;n &Zcaron;atec", "can't antonín žatec"),
        (b"<meta charset=iso-8859-1><p>can\x92t c\x9cur", "can't cœur"),
        ("<ruby>港<rp>(</rp><rt>みなと</rt></ruby>", "港"),
        ("<?xml version='1.0'?><html><title/><p>a <![CDATA[b]]>&nbsp;c</p></html>", "a b c"),
        ("<?xml version='1.0'?><html><p>not<br>well-formed", "not well formed"),
    ],
)
def test_html(words_in, page, words):
    assert words_in("a.html", page) == words


def test_what_the_options_keep_and_skip(words_in):
    page = "<p>he <q>no</q></p><p class=footnote>gloss"
    assert words_in("a.html", page, keep_notes=True, skip_quotes=True) == "he gloss"


def test_markdown(words_in):
    source = "---\ntitle: no\n---\n# One\n\nt**w**o[^n] [three](b.html) ![no](b.png)\n\n[^n]: No.\n"
    assert words_in("a.md", source) == "one two three"
    assert words_in("a.md", '---\n# no\n"title": no\n---\nOne') == "one"
    assert words_in("a.md", "---\n# One\n\nTwo: three\n\n---\nfour") == "one two three four"
    nested = "".join("  " * depth + "- in\n" for depth in range(30))
    assert words_in("a.md", nested + "\nout") == "in " * 30 + "out"


@pytest.fixture
def book():
    def page(body, kind="bodymatter"):
        return (
            '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
            f'<head><title/></head><body epub:type="{kind}">{body}</body></html>'
        )

    return {
        "META-INF/container.xml": '<container><rootfile full-path="in/book.opf"/></container>',
        "in/book.opf": '<package><item id="a" href="a.xhtml"/><item id="b" href="b%20c.xhtml"/>'
        '<item id="c" href="c.xhtml"/><item id="d" href="d.xhtml"/><itemref idref="c"/>'
        '<itemref idref="b"/><itemref idref="a"/><itemref idref="d"/>'
        '<reference type="title-page" href="c.xhtml"/></package>',
        "in/a.xhtml": '<html><p>second<aside epub:type="footnote">no</aside></html>',
        "in/b c.xhtml": page("<p><![CDATA[first]]></p>"),
        "in/c.xhtml": page("A title"),
        "in/d.xhtml": page("About the type", "backmatter"),
    }


def test_epub_gives_its_main_text_in_reading_order(words_in, zipped, book):
    assert words_in("a.epub", zipped(book)) == "first second"


def test_an_encrypted_epub_is_refused(words_in, zipped, book):
    book["META-INF/encryption.xml"] = '<e><CipherReference URI="in/a.xhtml"/></e>'
    with pytest.raises(InputError, match=r"a\.epub.*DRM"):
        words_in("a.epub", zipped(book))
