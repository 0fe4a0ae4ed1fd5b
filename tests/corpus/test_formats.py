"""Each format gives the words of its body, and nothing else."""

import io
import zipfile

import docx
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure

from bayesattrib import InputError, count_corpus, read_corpus
from bayesattrib.corpus import files

TEI = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><p>Edited by somebody</p></fileDesc></teiHeader>
<text><front><p>Preface</p></front><body><!-- a comment -->
<sp><speaker>Hamlet</speaker><l>To be</l><l>or n<hi>o</hi>t<note>a gloss</note> to</l></sp>
<p><choice>
  <sic>bee</sic>
  <corr>be</corr>
</choice> the ques
  <lb break="no"/>tion <app><lem>is</lem><rdg>was</rdg></app> <del>never</del> hard-
<lb/>ly <quote>put</quote></p></body><back><p>Index</p></back></text></TEI>"""


@pytest.fixture
def words_in(tmp_path):
    def read(name, data, **settings):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        corpus = read_corpus(None, tmp_path / name, settings)
        counts = count_corpus(corpus, ["words"], settings=settings)
        return " ".join(counts.streams["words"].terms[counts.word_order])

    return read


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def pdf_of(*lines):
    figure, buffer = Figure(), io.BytesIO()
    for place, line in enumerate(lines):
        figure.text(0.1, 0.9 - place / 25, line)
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(buffer, format="pdf")
    return buffer.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(words_in, encoding, line_end):
    text = f"Das ist für die Kö-{line_end}nigin, und nicht für ihre schönen Töchter."
    expected = "das ist für die königin und nicht für ihre schönen töchter"
    assert words_in("a.txt", text.encode(encoding)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_single_accented_word(words_in, encoding):
    assert words_in("a.txt", "für".encode(encoding)) == "für"


def test_an_accent_far_into_the_file(words_in):
    data = ("und so weiter " * 20_000 + "für die Königin").encode("cp1252")
    assert words_in("a.txt", data).endswith("für die königin")


def test_a_named_encoding_is_obeyed(words_in):
    assert words_in("a.txt", "żółć".encode("cp1250"), encoding="cp1250") == "żółć"
    for wrong in ("utf-8", "no-such-encoding"):
        with pytest.raises(InputError, match=r"a\.txt.*--encoding"):
            words_in("a.txt", "żółć".encode("cp1250"), encoding=wrong)


def test_tei_gives_the_edited_body(words_in):
    assert words_in("a.xml", TEI) == "to be or not to be the question is hardly put"
    assert words_in("a.xml", TEI, keep_notes=True).startswith("hamlet to be or not a gloss to")
    assert words_in("a.xml", TEI, skip_quotes=True).endswith("hardly")


def test_other_xml_in_its_declared_encoding(words_in):
    page = (
        '<?xml version="1.0" encoding="ISO-8859-1"?><a><header>no</header><x>für</x><x>dich</x></a>'
    )
    assert words_in("a.xml", page.encode("latin-1")) == "für dich"


def test_xml_reads_its_own_entities_and_no_other_file(words_in, tmp_path):
    assert words_in("a.xml", '<!DOCTYPE a [<!ENTITY x "mine">]><a>all &x;</a>') == "all mine"
    (tmp_path / "other.txt").write_text("elsewhere")
    page = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><a>so &x;</a>'
    with pytest.raises(InputError, match=r"a\.xml.*not a readable XML"):
        words_in("a.xml", page)


def test_html_and_markdown(words_in):
    page = "<title>no</title><script>var x</script><nav>home</nav>"
    page += "<p>caf&eacute; o<i>n</i>e</p><p>two<br>three"
    assert words_in("a.html", page) == "café one two three"
    source = "---\ntitle: no\n---\n# One\n\nt**w**o [three](elsewhere.html) ![alt](b.png)\n"
    assert words_in("a.md", source) == "one two three"


def test_docx_with_runs_tables_and_tracked_changes(words_in):
    document, buffer = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("o")
    paragraph.add_run("ne").italic = True
    changes = (
        '<ins xmlns="{0}"><r><tab/><t>two</t></r></ins>',
        '<del xmlns="{0}"><r><delText>no</delText></r></del>',
    )
    for change in changes:
        paragraph._p.append(docx.oxml.parse_xml(change.format(paragraph._p.nsmap["w"])))
    document.add_table(1, 1).cell(0, 0).text = "three"
    document.sections[0].header.paragraphs[0].text = "running head"
    document.save(buffer)
    assert words_in("a.docx", buffer.getvalue()) == "one two three"


def test_pdf_and_scan(words_in):
    assert words_in("a.pdf", pdf_of("the consti-", "tution stands")) == "the constitution stands"
    with pytest.raises(InputError, match=r"a\.pdf.*OCR"):
        words_in("a.pdf", pdf_of())


def test_epub_in_reading_order(words_in):
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="in/book.opf"/></container>',
        "in/book.opf": '<package><item id="a" href="a.xhtml"/><item id="b" href="b%20c.xhtml"/>'
        '<itemref idref="b"/><itemref idref="a"/></package>',
        "in/a.xhtml": '<html><p>second</p><aside epub:type="footnote">no</aside></html>',
        "in/b c.xhtml": '<?xml version="1.0"?><html><head><title/></head><body>first</body></html>',
    }
    assert words_in("a.epub", zipped(book)) == "first second"


def test_gutenberg_matter_is_dropped_with_a_notice():
    text = (
        "The Project Gutenberg eBook of Emma\r\n\r\n*** START OF THE PROJECT GUTENBERG EBOOK"
        "\r\nEMMA ***\r\n\r\nProduced by A. Volunteer\r\n\r\nEmma Woodhouse."
        "\r\n\r\nEnd of Project Gutenberg's Emma"
        "\r\n\r\n*** END OF THE PROJECT GUTENBERG EBOOK EMMA ***\r\nThe licence"
    )
    corpus = read_corpus({"Austen_Emma": text, "Other_Essay": "Project Gutenberg is a library."})
    assert [text.strip() for text in corpus.texts.values()] == [
        "Emma Woodhouse.",
        "Project Gutenberg is a library.",
    ]
    assert corpus.notices == ("Dropped Project Gutenberg's header and licence from Austen_Emma.",)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", "", "no words"),
        ("a.txt", "123 !!!", "no words"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.docx", "plain text", "not a readable"),
        ("a.pdf", "plain text", "not a readable"),
        ("a.epub", zipped({"a": "b"}), "not a readable"),
        ("a.rtf", r"{\rtf1 text}", "save it as"),
        ("a.xml", "<a>" * 5000 + "deep" + "</a>" * 5000, "depth"),
        ("a.html", "<p>one</p>" + "<div>" * 5000 + "deep", "depth"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named(words_in, name, data, cause):
    with pytest.raises(InputError, match=cause) as caught:
        words_in(name, data)
    assert name in str(caught.value)


def test_limits(words_in, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "ALWAYS_UNPACKED", 1000)
    bomb = zipped({"A_a.txt": "a" * 5_000_000})
    (tmp_path / "corpus.zip").write_bytes(bomb)
    with pytest.raises(InputError, match=r"corpus\.zip.*when unpacked"):
        read_corpus(tmp_path / "corpus.zip")
    with pytest.raises(InputError, match=r"a\.docx.*when unpacked"):
        words_in("a.docx", bomb)
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    with pytest.raises(InputError, match=r"a\.txt.*past the limit"):
        words_in("a.txt", "more than ten bytes")
