"""Plain text, and the other formats that are often saved under its name."""

import re

import regex

from bayesattrib.corpus.files import decode
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.errors import InputError

OPENING = 4000  # characters in which a format shows itself
OTHER_FORMATS = {
    r"\A\s*\{\\rtf": "RTF, which is not read; save it as .docx or as plain text",
    r"\A%PDF-": "a PDF; give it the suffix .pdf",
    r"\A#{6}OpenITI#": "OpenITI mARkdown, which is not read; save its text without header and tags",
    r"(?m)^\\documentclass[\[{]": "LaTeX, which is not read; convert it, as with Pandoc",
    r"\A(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*"
    r"(?i:MIME-Version|Message-ID|Content-Type|Received):": (
        "an e-mail with its headers; save the writer's own words as plain text"
    ),
    r"(?m)^\d\d:\d\d:\d\d[,.]\d{3} --> ": "a file of subtitles; save its text without the times",
}
MARKUP_FORMATS = {
    r"(?i)\A\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])": "HTML; give it the suffix .html",
    r"\A\s*<(?:\?xml\s|TEI[\s.>])": "XML; give it the suffix .xml",
    r"(?m)^1(?:\t[^\t\n]+){9}\r?\n2(?:-\d)?\t": "CoNLL-U; give it the suffix .conllu",
    # Accents after vowels in five words running.
    r"(?i)(?<!\S)(?=\S*?[/\\=])(?:[*a-z()]*[aehiouw][()]?[/\\=][a-z|]*[,.:;]? ){5}": (
        "Greek in Beta Code; convert it to Unicode"
    ),
}

AOZORA_RUBY = regex.compile(r"(?<=[^\s\p{P}])《[\p{Hiragana}\p{Katakana}ー・／＼″]+》")
AOZORA_MARKUP = regex.compile(
    r"\A(?s:.{0,500}?\n-{20,}\s.{0,4000}?\n-{20,})"  # the title, and the key to the signs
    r"|\n底本：(?s:.*)"  # the source
    r"|※?［＃[^］\n]*］|｜|《[^》\n]*》"
)


def plain_text(data: bytes, reading: Reading) -> str:
    """The characters of a file, unless they are the source of some other format."""
    text = decode(data, reading.settings.encoding)
    refuse_formats(text, OTHER_FORMATS)
    return text


def text_file(data: bytes, reading: Reading) -> str:
    """A text file, without Aozora Bunko's markup if it has that."""
    text = plain_text(data, reading)
    refuse_formats(text, MARKUP_FORMATS)
    # A search for one of these rare characters is many times quicker.
    if ("＃" in text and "［＃" in text) or ("》" in text and AOZORA_RUBY.search(text)):
        reading.remarks.append("Dropped Aozora Bunko's ruby, notes and credits from {texts}.")
        return AOZORA_MARKUP.sub("", text)
    return text


def refuse_formats(text: str, formats: dict[str, str]) -> None:
    """Refuse a text that opens as one of these formats does."""
    for sign, advice in formats.items():
        if re.search(sign, text[:OPENING]):
            raise InputError(f"this is {advice}")
