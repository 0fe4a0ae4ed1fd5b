"""Choosing how to read an XML file, by its root element."""

from bayesattrib.corpus.formats.html import xhtml_text
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.formats.tei import tei_text
from bayesattrib.corpus.formats.xml import local_name, parse_xml
from bayesattrib.errors import InputError

# These hold their words several times over, in attributes, or cut into runs.
UNREAD_ROOTS = {"alto": "ALTO", "pcgts": "PAGE XML", "mets": "METS", "treebank": "a treebank"}
UNREAD_NAMESPACES = {
    "abbyy.com": "ABBYY FineReader XML",
    "schemas.microsoft.com/office": "Word XML",
    "schemas.openxmlformats.org": "Word XML",
    "opendocument": "OpenDocument XML",
}


def xml_text(data: bytes, reading: Reading) -> str:
    """XHTML as a web page, and anything else by TEI's conventions."""
    root = parse_xml(data)
    kinds = (kind for sign, kind in UNREAD_NAMESPACES.items() if sign in root.tag)
    if kind := UNREAD_ROOTS.get(local_name(root)) or next(kinds, None):
        raise InputError(f"this is {kind}, which is not read; export it as plain text or TEI")
    return xhtml_text(data, reading) if local_name(root) == "html" else tei_text(root, reading)
