"""The text layer of a PDF."""

from contextlib import closing

import pypdfium2
import regex

from bayesattrib.corpus.files import refusing_damage
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.errors import InputError

IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
# Wide letter-spacing is extracted as spaces, and would make a word of each character.
LETTER_SPACED = regex.compile(rf"(?<!{IDEOGRAPH})(?:{IDEOGRAPH} ){{2,}}{IDEOGRAPH}(?!{IDEOGRAPH})")


def pdf_text(data: bytes, reading: Reading) -> str:
    """The pages, each followed by a form feed."""
    with refusing_damage("PDF"), pypdfium2.PdfDocument(data) as document:
        pages = list(map(page_text, document))
    if 2 * sum(map(bool, pages)) < max(len(pages), 1):
        raise InputError("most pages have no text layer, as in a scan; run OCR on it first")
    text = "".join(f"{page}\n\f" for page in pages)
    if reading.settings.segment:
        text = LETTER_SPACED.sub(lambda run: run[0].replace(" ", ""), text)
    return text


def page_text(page: pypdfium2.PdfPage) -> str:
    """The text of a page, which is then let go."""
    with closing(page):
        text: str = page.get_textpage().get_text_range()
    return text.replace("\ufffe", "-\n").strip()  # PDFium's mark for a line-end hyphen
