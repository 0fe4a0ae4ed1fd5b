"""The running text of XML and HTML."""

from collections.abc import Collection

from lxml import etree

from bayesattrib.corpus.files import refusing_damage
from bayesattrib.corpus.settings import Settings

# Any element not listed as inline parts the words on its two sides.
INLINE = frozenset(
    """a abbr add am b bdi bdo big c choice cite code corr damage del dfn em emph ex expan font
    foreign g hi i ins lem app mark orig reg rb ruby s seg sic small span strong sub subst sup
    supplied tt u unclear anchor milestone wbr""".split()  # noqa: SIM905
)
LINES = frozenset({"br", "lb", "pb", "cb", "l"})
PARAGRAPHS = frozenset({"p", "div", "lg", "sp", "head", "li", "tr", "h1", "h2", "h3", "blockquote"})
QUOTED = frozenset({"q", "quote", "said", "blockquote"})
XML_NOTES = frozenset({"note", "speaker"})
XML_APPARATUS = frozenset({"teiheader", "header", "front", "back", "fw", "del", "rdg", "figdesc"})
UNEDITED = frozenset({"sic", "abbr", "orig"})
HTML_APPARATUS = frozenset({"head", "script", "style", "template", "noscript", "nav", "rt", "del"})
NOTE_ROLES = ("footnote", "endnote", "noteref", "pagenum")


def parse_xml(data: bytes) -> etree._Element:
    """Parse without touching other files; libxml2 refuses deep nesting and entity bombs."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False)
    with refusing_damage("XML file"):
        return etree.fromstring(data, parser)


def xml_text(data: bytes, settings: Settings) -> str:
    """The body of a TEI or other XML file, in its edited reading."""
    root = parse_xml(data)
    if local_name(root) == "html":
        return running_text(root, HTML_APPARATUS, settings)
    dropped = XML_APPARATUS if settings.keep_notes else XML_APPARATUS | XML_NOTES
    etree.strip_elements(root, "{*}teiHeader", "{*}front", "{*}back", with_tail=False)
    bodies = root.xpath("//*[local-name()='body'][not(ancestor::*[local-name()='body'])]")
    return "\n\n".join(running_text(body, dropped, settings) for body in bodies or [root])


def html_text(page: str, settings: Settings) -> str:
    """What a reader sees of a web page, without its navigation."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    with refusing_damage("HTML file"):
        root = etree.fromstring(page.encode(), parser)
        # The HTML parser gives up without raising, which would lose the rest of the text.
        for error in parser.error_log.filter_from_fatals():
            raise ValueError(error.message)
    return "" if root is None else running_text(root, HTML_APPARATUS, settings)


def local_name(element: etree._Element) -> str:
    """The tag without namespace; empty for a comment or a processing instruction."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def running_text(root: etree._Element, dropped: Collection[str], settings: Settings) -> str:
    """The text under `root`, with space wherever the markup parts two words."""
    parts: list[str] = []
    pending: list[etree._Element | str] = [root]
    joining = False  # after <lb break="no"/>, the file's own layout is no space
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item.lstrip() if joining else item)
            joining = joining and not parts[-1]
        elif item.get("break") == "no":
            while parts and not parts[-1].strip():
                parts.pop()
            parts[-1:] = ["".join(parts[-1:]).rstrip().removesuffix("-")]
            joining = True
        elif not is_left_out(item, dropped, settings):
            name = local_name(item)
            edge = "\n\n" if name in PARAGRAPHS else "" if name in INLINE else " "
            pending.append(line_end(item) if name in LINES else edge)
            layout_only = name in ("choice", "app", "subst")
            for child in reversed(item):
                pending += ["" if layout_only else child.tail or "", child]
            pending += ["" if layout_only else item.text or "", edge]
    return "".join(parts)


def line_end(element: etree._Element) -> str:
    """One line break, whether or not the file has its own beside the element."""
    previous = element.getprevious()
    before = element.getparent().text if previous is None else previous.tail
    return (
        " "
        if (before or "").rstrip(" \t").endswith("\n")
        or ((element.tail or "").lstrip(" \t").startswith("\n"))
        else "\n"
    )


def is_left_out(element: etree._Element, dropped: Collection[str], settings: Settings) -> bool:
    """Is this element something other than the author's running text?"""
    name = local_name(element)
    if not name or name in dropped or (settings.skip_quotes and name in QUOTED):
        return True
    if name in UNEDITED and local_name(parent := element.getparent()) == "choice":
        return any(local_name(reading) not in UNEDITED for reading in parent)
    roles = " ".join(element.get(key, "") for key in ("class", "role", "epub:type")).lower()
    return not settings.keep_notes and any(role in roles for role in NOTE_ROLES)
