"""The body of a Word document. It is read as a stream: as a tree it takes ten times its size."""

import io
import posixpath
import zipfile
from collections.abc import Mapping

from lxml import etree

from bayesattrib.corpus.files import open_archive, refusing_damage
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.formats.xml import parse_xml, unreadable, xml_parser
from bayesattrib.errors import InputError

SPACING = {"br": "\n", "cr": "\n", "txbxContent": "\n\n", "noBreakHyphen": "-"}
SPACING |= dict.fromkeys(("tab", "ptab", "sym", "oMath"), " ")
# Word stores a drawing twice, moved text at both its places, and a change of format with the old.
LEFT_OUT = frozenset({"Fallback", "moveFrom", "del", "rPrChange", "pPrChange", "rt", "oMath"})
OFF = ("0", "false", "off")
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def docx_text(data: bytes, reading: Reading) -> str:
    """The visible body with its tables, as if tracked changes were accepted."""
    if data.startswith(OLE_SIGNATURE):
        raise InputError("this document has a password or Word's old format; save it as .docx")
    archive = open_archive(data)
    with refusing_damage("Word document"):
        main = next(
            relation.get("Target").lstrip("/")
            for relation in parse_xml(archive.read("_rels/.rels"))
            if relation.get("Type").endswith("/officeDocument")
        )
        styles = posixpath.join(posixpath.dirname(main), "styles.xml")
        parser = xml_parser(BodyText(unread_styles(archive, styles)))
        try:
            with archive.open(main) as part:
                while chunk := part.read(2**16):
                    parser.feed(chunk)
            return str(parser.close())
        except etree.XMLSyntaxError as error:
            raise unreadable(error) from error


def word_attribute(attributes: Mapping[str, str], name: str) -> str:
    """An attribute in either of Word's namespaces, transitional or strict."""
    return next((value for key, value in attributes.items() if key.endswith("}" + name)), "")


def unread_styles(archive: zipfile.ZipFile, part: str) -> set[str]:
    """The styles that hide their text, and those of a table of contents."""
    if part not in archive.namelist():
        return set()
    return {
        word_attribute(style.attrib, "styleId")
        for style in parse_xml(archive.read(part)).iter("{*}style")
        if any(value not in OFF for value in values_of(style, "vanish"))
        or any(name.startswith("toc ") for name in values_of(style, "name"))
    }


def values_of(style: etree._Element, name: str) -> list[str]:
    """The values of a style's properties of this name, in lower case."""
    return [word_attribute(found.attrib, "val").lower() for found in style.iter("{*}" + name)]


class BodyText:
    """A target for lxml's parser, which calls `start`, `data`, `end` and `close`."""

    def __init__(self, unread_styles: set[str]) -> None:
        self.unread_styles = unread_styles
        self.text = io.StringIO()
        self.open: list[str] = []
        self.left_out_from: int | None = None  # the depth of the element that is being passed over

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self.open.append(name)
        if self.left_out_from is not None:
            return
        self.text.write(SPACING.get(name, ""))
        if name in LEFT_OUT:
            self.left_out_from = len(self.open)
        elif self.hides_owner(name, attributes):
            self.left_out_from = len(self.open) - 2

    def hides_owner(self, name: str, attributes: Mapping[str, str]) -> bool:
        """Does this property hide the run or paragraph whose properties it is among?"""
        if name not in ("vanish", "rStyle", "pStyle"):
            return False
        if self.open[-3:-1] not in (["r", "rPr"], ["p", "pPr"]):  # a paragraph mark's own format
            return False
        value = word_attribute(attributes, "val")
        return value not in OFF if name == "vanish" else value in self.unread_styles

    def data(self, text: str) -> None:
        if self.left_out_from is None and self.open[-1] == "t":
            self.text.write(text)

    def end(self, tag: str) -> None:
        if self.left_out_from == len(self.open):
            self.left_out_from = None
        if self.open.pop() == "p" and self.left_out_from is None:
            self.text.write("\n\n")

    def close(self) -> str:
        return self.text.getvalue()
