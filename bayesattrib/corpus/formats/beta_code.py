"""Greek that is typed in ASCII, as `lo/gos`, in Perseus's older files."""

import re

from lxml.etree import _Element as Element

from bayesattrib.corpus.formats.reading import Reading

GREEK_LETTER = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")
ACCENTED_VOWEL = re.compile(r"[aehiouw][()]?[/\\=]", re.IGNORECASE)
IN_GREEK = "//*[@xml:lang='grc' or @xml:lang='greek' or @lang='grc' or @lang='greek']"
LANGUAGE = ("{http://www.w3.org/XML/1998/namespace}lang", "lang")


def convert_beta_code(root: Element, reading: Reading) -> None:
    """Put Greek letters in the place of Beta Code, in the elements that are marked as Greek."""
    for element in root.xpath(IN_GREEK):
        text = own_text(element)
        if ACCENTED_VOWEL.search(text) and not GREEK_LETTER.search(text):
            convert(element)
            reading.remarks.append("Read the Beta Code in {texts} as Greek.")


def has_own_language(element: Element) -> bool:
    """Does this element state its language?"""
    return any(map(element.get, LANGUAGE))


def own_text(element: Element) -> str:
    """All the text that takes its language from this element."""
    return (element.text or "") + "".join(
        ("" if has_own_language(child) else own_text(child)) + (child.tail or "")
        for child in element
    )


def convert(element: Element) -> None:
    """Convert the text that `own_text` gives."""
    from betacode.conv import beta_to_uni

    element.text = beta_to_uni(element.text or "")
    for child in element:
        child.tail = beta_to_uni(child.tail or "")
        if not has_own_language(child):
            convert(child)
