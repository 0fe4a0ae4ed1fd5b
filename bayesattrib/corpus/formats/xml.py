"""Parsing XML from the file alone: no DTD, entity or other file is ever fetched."""

import re
from html.entities import html5
from typing import Any

from lxml import etree

from bayesattrib.corpus.files import check_markup_size
from bayesattrib.errors import InputError

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]*);")
DECLARED_ENTITY = re.compile(rb"<!ENTITY\s+([\w.-]+)")
DTD_MODULE = re.compile(rb"""<!ENTITY\s+%\s+([\w.-]+)\s+(?:PUBLIC|SYSTEM)\s""")
# libxml2 words these as advice to set an option, which only a programmer could follow.
PAST_A_LIMIT = {
    "Excessive depth": "its elements are nested past the limit on depth, 256",
    "amplification": "its entities expand to far more text than the file holds",
    "XML_PARSE_HUGE": "it has more than 10 MB of text with no tag; save it as .txt",
}


class NothingOutside(etree.Resolver):
    """Answers every request for another file with an empty one."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        return self.resolve_string(" ", context)


def xml_parser(target: object = None) -> etree.XMLParser:
    """A parser that refuses deep nesting and entity bombs, but not a repeated `xml:id`."""
    parser = etree.XMLParser(
        resolve_entities="internal",
        no_network=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
        target=target,
    )
    parser.resolvers.add(NothingOutside())
    return parser


def parse_xml(data: bytes) -> etree._Element:
    """The tree of an XML file, in the encoding that it declares."""
    check_markup_size(data)
    try:
        return etree.fromstring(without_need_of_dtd(data), xml_parser())
    except etree.XMLSyntaxError as error:
        raise unreadable(error) from error


def unreadable(error: etree.XMLSyntaxError) -> Exception:
    """The parser's complaint, in a user's terms."""
    if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
        return MemoryError()
    cause = next((plain for sign, plain in PAST_A_LIMIT.items() if sign in error.msg), error.msg)
    return InputError(f"this is not a readable XML file ({cause})")


def without_need_of_dtd(data: bytes) -> bytes:
    """The file with the entities that it leaves to a DTD, such as `&eacute;`, spelt as numbers.

    HTML's table holds the ISO entities that TEI P4 uses. Any other becomes `UNKNOWN`.
    """
    declared = set(DECLARED_ENTITY.findall(data))

    def numbered(entity: re.Match[bytes]) -> bytes:
        if entity[1] in declared:
            return entity[0]
        return b"".join(b"&#%d;" % ord(c) for c in html5.get(f"{entity[1].decode()};", UNKNOWN))

    if modules := set(DTD_MODULE.findall(data)):
        data = re.sub(rb"%([\w.-]+);", lambda use: b"" if use[1] in modules else use[0], data)
    return ENTITY.sub(numbered, data)


def local_name(element: etree._Element) -> str:
    """The tag in lower case, without its namespace."""
    return element.tag.rpartition("}")[2].lower()


def attribute(element: etree._Element, name: str) -> str:
    """An attribute in lower case; TEI's older files have upper-case names."""
    return (element.get(name) or element.get(name.upper()) or "").lower()


def all_text(element: etree._Element) -> str:
    """Everything that is written inside an element."""
    return "".join(element.itertext())
