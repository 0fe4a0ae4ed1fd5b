"""What a reader sees of a web page, parsed as browsers parse it."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from bayesattrib.corpus.divisions import CHAPTER
from bayesattrib.corpus.files import check_limit, check_markup_size, decode
from bayesattrib.corpus.formats.flow import LINE, PARAGRAPH, SPACE, flowed
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.formats.xml import parse_xml
from bayesattrib.corpus.headings import RANK_SIGNS
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.texts import GAP
from bayesattrib.errors import InputError

DEEPEST = 2048  # HTML's parsing rules take time in the square of the depth
CONTAINER_TAG = re.compile(r"<(/?)(?:div|section|article|blockquote|[oud]l)[\s>]", re.IGNORECASE)

# As in a browser, an element that is not listed does not part words.
BLOCKS = """address article aside blockquote caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main ol p pre section summary
    table tr ul"""
SEPARATORS = dict.fromkeys(BLOCKS.split(), PARAGRAPH) | {"br": LINE, "td": SPACE, "th": SPACE}
NOT_TEXT = """head title script style template noscript noframes noembed iframe object svg math
    canvas audio video nav select datalist button textarea dialog"""
LEFT_OUT = dict.fromkeys(NOT_TEXT.split(), SPACE) | dict.fromkeys(("rt", "rp", "del"), "")
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# Values of ARIA's `role` and of `epub:type`.
AROUND_THE_TEXT = re.compile(
    r"navigation|banner|contentinfo|search|frontmatter|backmatter|titlepage|halftitlepage|imprint"
    r"|copyright-page|landmarks|page-list|(doc-)?(cover|toc|colophon|index|pagebreak)"
)
NOTE_ROLE = re.compile(
    r"(doc-)?((foot|end|rear)notes?|noteref|backlink)|z3998:(stage-direction|persona)"
)
# A whole class name, as Pandoc, Word, LibreOffice, MediaWiki and Project Gutenberg write them.
NOTE_CLASS = re.compile(
    r"(mso|sd)?(foot|end)notes?[-_]?(ref(erence)?|text|anc(hor)?|item|list|link|back(ref)?|\d+)?"
    r"|noteref|fnanchor|page-?(num(ber)?|no)|linenum|mw-editsection|mw-ref|references"
)


def page_text(data: bytes, reading: Reading) -> str:
    """An HTML file, which may be XHTML."""
    if data.removeprefix(BOM_UTF8).startswith(b"<?xml"):
        return xhtml_text(data, reading)
    check_markup_size(data)
    return html_text(decode(data, reading.settings.encoding), reading.settings)


def xhtml_text(data: bytes, reading: Reading) -> str:
    """XHTML, in which `<title/>` and CDATA mean what they do in XML. Much of it is only HTML."""
    check_markup_size(data)
    with suppress(InputError):
        page = etree.tostring(parse_xml(data), method="html", encoding="unicode")
        return html_text(page, reading.settings)
    return html_text(decode(data, reading.settings.encoding), reading.settings)


def html_text(page: str, settings: Settings) -> str:
    """The visible text of a page, without its navigation and notes."""
    depths = accumulate(-1 if tag[1] else 1 for tag in CONTAINER_TAG.finditer(page))
    check_limit(max(depths, default=0), DEEPEST, "as the depth of nested elements")
    try:
        root = LexborHTMLParser(page).root
    except SelectolaxError as error:  # by HTML's rules, any text at all parses
        raise MemoryError from error
    return flowed(root, partial(contents, settings=settings)) if root else ""


def contents(node: LexborNode, settings: Settings) -> Iterator[LexborNode | str]:
    """What is read of an element, between the separators that it stands for."""
    name = node.tag or ""
    separator = SEPARATORS.get(name, "")
    if name in LEFT_OUT:
        yield LEFT_OUT[name]
    elif settings.skip_quotes and name in ("q", "blockquote"):
        yield f" {GAP} "
    elif is_left_out(node, settings.keep_notes):
        yield separator
    else:
        yield separator
        if settings.divisions == CHAPTER:
            yield RANK_SIGNS.get(name, "")
        for child in node.iter(include_text=True):
            if child.is_text_node:
                text = child.text_content or ""
                yield text.replace("\n\n", PARAGRAPH) if name == "pre" else text
            elif child.is_element_node:
                yield child
        yield separator


def is_left_out(node: LexborNode, keep_notes: bool) -> bool:
    """Is this element hidden, or marked as something other than the running text?"""
    if node.tag == "footer" and not is_in_the_text(node):
        return True
    given = {name: (value or "").lower() for name, value in node.attributes.items()}
    if not given:
        return False
    roles = f"{given.get('role', '')} {given.get('epub:type', '')}".split()
    if any(map(AROUND_THE_TEXT.fullmatch, roles)):
        return True
    if node.tag in ("html", "body"):  # a page may be hidden until its scripts have run
        return False
    if given.get("hidden", "until-found") != "until-found":
        return True
    if HIDING_STYLE.search(given.get("style", "")):
        return True
    classes = [] if node.tag in ("main", "article") else given.get("class", "").split()
    return not keep_notes and (
        any(map(NOTE_ROLE.fullmatch, roles)) or any(map(NOTE_CLASS.fullmatch, classes))
    )


def is_in_the_text(node: LexborNode) -> bool:
    """Does this footer close a part of the text, as a signature does, and not the site's page?"""
    parent = node.parent
    while parent is not None and parent.tag not in ("article", "section", "main", "blockquote"):
        parent = parent.parent
    return parent is not None
