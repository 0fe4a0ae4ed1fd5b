"""A Word document gives its visible body."""

import io

import docx
import pytest

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
STYLES = """<style w:styleId="Secret"><rPr><vanish/></rPr></style>
<style w:styleId="Verzeichnis1"><name w:val="toc 1"/></style>
<style w:styleId="TOC2"><name w:val="TOC 2"/></style>"""


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
@pytest.mark.parametrize(
    ("paragraph", "words"),
    [
        (f"<ins>{run('a')}</ins><del><r><tab/><delText>no</delText></r></del>{run('n')}", "an"),
        (f"<moveFrom>{run('no')}</moveFrom><moveTo>{run('so')}</moveTo>", "so"),
        (run("no", "<vanish/>") + run("so", "<vanish w:val='0'/>"), "so"),
        (run("no", "<rStyle w:val='Secret'/>") + run("so"), "so"),
        (run("so", "<rPrChange><rPr><vanish/></rPr></rPrChange>"), "so"),
        ("<pPr><rPr><vanish/></rPr></pPr>" + run("so"), "so"),
        (f"<pPr><pStyle w:val='Verzeichnis1'/></pPr>{run('no')}</p><p>{run('so')}", "so"),
        (f"<pPr><pStyle w:val='TOC2'/></pPr>{run('no')}</p><p>{run('so')}", "so"),
        (f"{run('one')}<r><sym w:font='Symbol' w:char='F0BE'/></r>{run('two')}", "one two"),
        (f"<r><ruby><rt>{run('みなと')}</rt><rubyBase>{run('港')}</rubyBase></ruby></r>", "港"),
        (f"{run('a')}<r><txbxContent><p>{run('b')}</p></txbxContent></r>{run('c')}", "a b c"),
        (f"{run('if')}<oMath>{run('a')}</oMath>{run('holds')}", "if holds"),
    ],
)
def test_runs(words_in, zipped, namespace, paragraph, words):
    declared = f'xmlns="{namespace}" xmlns:w="{namespace}"'
    parts = {
        "_rels/.rels": '<R><R Type="x/officeDocument" Target="/word/document2.xml"/></R>',
        "word/document2.xml": f"<document {declared}><body><p>{paragraph}</p></body></document>",
        "word/styles.xml": f"<styles {declared}>{STYLES}</styles>",
    }
    assert words_in("a.docx", zipped(parts)) == words


def test_a_whole_document_with_a_table_and_a_header(words_in):
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph("o").add_run("ne\ttwo").italic = True
    document.add_table(1, 1).cell(0, 0).text = "three"
    document.sections[0].header.paragraphs[0].text = "running head"
    document.save(buffer)
    assert words_in("a.docx", buffer.getvalue()) == "one two three"
