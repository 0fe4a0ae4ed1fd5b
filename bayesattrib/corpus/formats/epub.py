"""The chapters of an EPUB."""

import posixpath
import zipfile
from urllib.parse import unquote

from bayesattrib.corpus.files import LARGEST_MARKUP, check_limit, open_archive, refusing_damage
from bayesattrib.corpus.formats.html import xhtml_text
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.formats.xml import parse_xml
from bayesattrib.errors import InputError

# How EPUB 2's guide names what is not the text. EPUB 3 marks it in the pages themselves.
AROUND_THE_TEXT = ("cover", "title-page", "toc", "copyright-page", "colophon", "index")
ENCRYPTION = "META-INF/encryption.xml"


def epub_text(data: bytes, reading: Reading) -> str:
    """The chapters in reading order, without front and back matter."""
    archive = open_archive(data)
    with refusing_damage("EPUB"):
        names = chapter_names(archive)
        if not encrypted_names(archive).isdisjoint(names):
            raise InputError("this book is encrypted (DRM), so its text cannot be read")
        for name in names:
            check_limit(archive.getinfo(name).file_size, LARGEST_MARKUP, "bytes in one chapter")
        return "\n\n".join(xhtml_text(archive.read(name), reading) for name in names)


def chapter_names(archive: zipfile.ZipFile) -> list[str]:
    """The files of the book's main text, in order."""
    container = parse_xml(archive.read("META-INF/container.xml"))
    home = container.find(".//{*}rootfile").get("full-path")
    package = parse_xml(archive.read(home))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [items[e.get("idref")] for e in package.iter("{*}itemref") if e.get("linear") != "no"]
    guide = [(entry.get("type"), entry.get("href")) for entry in package.iter("{*}reference")]
    around = {link for kind, link in guide if kind in AROUND_THE_TEXT}
    around -= {link.partition("#")[0] for kind, link in guide if kind == "text"}
    links = [item.get("href") for item in spine if "nav" not in item.get("properties", "").split()]
    return [
        posixpath.normpath(posixpath.join(posixpath.dirname(home), unquote(link)))
        for link in dict.fromkeys([link for link in links if link not in around] or links)
    ]


def encrypted_names(archive: zipfile.ZipFile) -> set[str]:
    """The files that are encrypted; in a book without DRM these are only fonts."""
    if ENCRYPTION not in archive.namelist():
        return set()
    listed = parse_xml(archive.read(ENCRYPTION)).iter("{*}CipherReference")
    return {unquote(entry.get("URI")) for entry in listed}
