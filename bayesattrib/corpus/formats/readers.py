"""Which reader a file gets, by its suffix."""

from importlib import import_module
from pathlib import Path

from bayesattrib.corpus.files import read_bytes
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.errors import InputError

# A module of this folder, and its function. Only the parsers that a corpus needs are imported.
PLAIN, XML = ("plain", "text_file"), ("xml_kinds", "xml_text")
READERS = {
    **dict.fromkeys((".txt", ".text"), PLAIN),
    **dict.fromkeys((".md", ".markdown"), ("markdown", "markdown_text")),
    **dict.fromkeys((".xml", ".tei", ".fb2"), XML),
    **dict.fromkeys((".html", ".htm"), ("html", "page_text")),
    ".xhtml": ("html", "xhtml_text"),
    ".docx": ("docx", "docx_text"),
    ".pdf": ("pdf", "pdf_text"),
    ".epub": ("epub", "epub_text"),
    ".conllu": ("conllu", "conllu_text"),
}
UNREAD = (".doc", ".rtf", ".odt", ".pages", ".mobi", ".djvu", ".eml", ".mbox", ".msg", ".tex")


def reader_of(path: Path) -> tuple[str, str]:
    """The reader of a file. One with an unfamiliar suffix is taken for plain text."""
    return READERS.get(path.suffix.lower(), PLAIN)


def read_text(path: Path, reading: Reading) -> str:
    """The text of one file."""
    suffix = path.suffix.lower()
    if suffix in UNREAD:
        raise InputError(f"{suffix} files are not read; save it as .docx or .txt")
    if suffix not in READERS and suffix[1:].isalpha():
        reading.remarks.append(
            "Read {texts} as plain text: the suffix names no format that is read."
        )
    module, function = reader_of(path)
    reader = getattr(import_module(f"bayesattrib.corpus.formats.{module}"), function)
    return str(reader(read_bytes(path), reading))
