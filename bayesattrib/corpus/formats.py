"""The text of a file, by its format. Each reader imports its library only when it is used."""

import io
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from bayesattrib.corpus.files import decode, open_archive, read_bytes, refusing_damage
from bayesattrib.corpus.settings import Settings
from bayesattrib.errors import InputError

FRONT_MATTER = re.compile(r"\A---\s*\n\w+:.*?\n(?:---|\.\.\.)\s*\n", re.DOTALL)
WORD_SPACING = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
UNREAD = (".doc", ".rtf", ".odt", ".pages", ".mobi", ".djvu")


def plain(data: bytes, settings: Settings) -> str:
    """A text file."""
    return decode(data, settings.encoding)


def html(data: bytes, settings: Settings) -> str:
    """A web page."""
    from bayesattrib.corpus.markup import html_text

    return html_text(plain(data, settings), settings)


def markdown(data: bytes, settings: Settings) -> str:
    """Markdown, without its front matter or the addresses of its links."""
    from markdown_it import MarkdownIt

    from bayesattrib.corpus.markup import html_text

    source = FRONT_MATTER.sub("", plain(data, settings))
    return html_text(MarkdownIt().enable("table").render(source), settings)


def xml(data: bytes, settings: Settings) -> str:
    """TEI or other XML, which declares its own encoding."""
    from bayesattrib.corpus.markup import xml_text

    return xml_text(data, settings)


def word(data: bytes, settings: Settings) -> str:
    """The body of a Word document with its tables, as if tracked changes were accepted."""
    import docx

    from bayesattrib.corpus.markup import local_name

    open_archive(data)
    with refusing_damage("Word document"):
        body = docx.Document(io.BytesIO(data)).element.body
    # Word stores a text box twice, and moved text at both its old and its new place.
    for copy in body.xpath(".//w:moveFrom | .//*[local-name()='Fallback']"):
        copy.clear()
    return "".join(
        (element.text or "") if (name := local_name(element)) == "t" else WORD_SPACING.get(name, "")
        for element in body.iter()
    )


def pdf(data: bytes, settings: Settings) -> str:
    """The text layer of a PDF."""
    import pypdfium2

    with refusing_damage("PDF"), pypdfium2.PdfDocument(data) as document:
        pages = [page.get_textpage().get_text_range().strip() for page in document]
    if 2 * sum(map(bool, pages)) < max(len(pages), 1):
        raise InputError("most pages have no text layer, as in a scan; run OCR on it first")
    return "\n".join(pages).replace("\ufffe", "-\n")  # PDFium's mark for a line-end hyphen


def epub(data: bytes, settings: Settings) -> str:
    """The chapters of an EPUB, in reading order."""
    from bayesattrib.corpus.markup import html_text, parse_xml

    archive = open_archive(data)
    with refusing_damage("EPUB"):
        container = parse_xml(archive.read("META-INF/container.xml"))
        home = container.find(".//{*}rootfile").get("full-path")
        package = parse_xml(archive.read(home))
        items = {item.get("id"): item for item in package.iter("{*}item")}
        names = [
            posixpath.join(posixpath.dirname(home), unquote(items[entry.get("idref")].get("href")))
            for entry in package.iter("{*}itemref")
            if entry.get("linear") != "no"
        ]
        chapters = [archive.read(posixpath.normpath(name)) for name in dict.fromkeys(names)]
    return "\n\n".join(html_text(decode(chapter), settings) for chapter in chapters)


READERS: dict[str, Callable[[bytes, Settings], str]] = {
    **dict.fromkeys((".txt", ".text"), plain),
    **dict.fromkeys((".md", ".markdown"), markdown),
    **dict.fromkeys((".xml", ".tei"), xml),
    **dict.fromkeys((".html", ".htm", ".xhtml"), html),
    ".docx": word,
    ".pdf": pdf,
    ".epub": epub,
}


def read_text(path: Path, settings: Settings) -> str:
    """The text of one file. A file with an unfamiliar suffix is taken for plain text."""
    suffix = path.suffix.lower()
    if suffix in UNREAD:
        raise InputError(f"{suffix} files are not read; save it as .docx or .txt")
    return READERS.get(suffix, plain)(read_bytes(path), settings)
