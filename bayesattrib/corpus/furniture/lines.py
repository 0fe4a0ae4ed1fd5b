"""What one line of a page looks like: a title, a sentence, a number or a stamp."""

import re
from collections.abc import Sequence
from statistics import median

LONGEST_LINE = 250
EDGE_LINES = 6  # the most lines of furniture at the top or the bottom of a page
FEWEST_PAGES = 3
VERSE_LINE = 50  # columns; wrapped prose has longer lines
WIDE = re.compile("[\u2e80-\ud7af\uff01-\uff60]")  # Chinese, Japanese and Korean take two
LETTERS = re.compile(r"[^\W\d_]+")
DIGIT = re.compile(r"\d")
ORNAMENT = r"[\s\[\](){}|*·•~_–—-]*+"
ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
NUMERAL = re.compile(rf"{ORNAMENT}(?:\d{{1,4}}(?: ?/ ?\d+)?|{ROMAN}){ORNAMENT}")
NUMBER_FIRST = re.compile(rf"{ORNAMENT}(\d{{1,4}})(?![\d.,:)])")
NUMBER_LAST = re.compile(r"(?<![\d.,:])(\d{1,4})(?: ?(?:of|/|von|de|sur) ?\d+)?[\s\])|*·•~_–—-]*$")
STAMP = re.compile(
    r"https?://|www\.|©|\bdoi:|\bdownloaded (?:from|by|on|at)\b|all rights reserved|\bcopyright\b"
    r"|\bdigiti[sz]ed by\b|\blicen[sc]ed to\b|\bterms (?:of use|and conditions|of the licen)"
    r"|\buse (?:only|(?:is )?subject to)\b|\b(?:personal use|private study)\b"
    r"|\b(?:reproduc|redistribut)\w+ .*(?:permission|prohibited)",
    re.IGNORECASE,
)
DOWNLOAD_STAMP = re.compile(
    r"(?:This \w+ (?:was )?d|D)ownloaded (?:from|by) .*(?:\d|https?://|www\.)"
)
CLOSERS = "\"'”’»)]_*」』 "
STOPS = tuple(".!?…。！？؟।")


def wording(line: str) -> str:
    """What the heads of two pages have in common: their letters."""
    return " ".join(LETTERS.findall(line)).casefold()


def is_numeral(line: str) -> bool:
    """Is this a number and nothing else, as `- 12 -` or `xiv`?"""
    return NUMERAL.fullmatch(line) is not None


def page_number(line: str) -> int | None:
    """The number that opens or closes a line."""
    if not DIGIT.search(line):
        return None
    found = NUMBER_FIRST.match(line) or NUMBER_LAST.search(line[-30:])
    return int(found[1]) if found else None


def is_titled(line: str) -> bool:
    """Is this in capitals, or has every word of any length a capital, as a title has?"""
    if line.isupper():
        return True
    words = [word for word in LETTERS.findall(line) if len(word) > 3]
    return bool(words) and all(word[0].isupper() for word in words) and not is_sentence(line)


def is_sentence(line: str) -> bool:
    """Does this end as a sentence or a clause does?"""
    return line.rstrip(CLOSERS).endswith((*STOPS, ",", ";", ":", "，"))


def is_stamp(line: str) -> bool:
    """Has this the words of a library's or a publisher's stamp?"""
    return STAMP.search(line) is not None


def is_download_stamp(line: str) -> bool:
    """Is this so plainly a stamp that it need not recur?"""
    return DOWNLOAD_STAMP.match(line) is not None


def could_be_verse(line: str) -> bool:
    """Has this line nothing of a title, a page's number or a stamp about it?"""
    return not (is_titled(line) or is_stamp(line) or DIGIT.search(line))


def is_verse(lines: Sequence[str]) -> bool:
    """Are these lines as short as those of verse?"""
    widths = [len(line.strip()) + len(WIDE.findall(line)) for line in lines]
    return bool(widths) and median(widths) < VERSE_LINE


def runs_on(line: str, following: str) -> bool:
    """Does a sentence go on from one line to the other? In a script without case, may it?"""
    first = following[:1]
    return not line.rstrip(CLOSERS).endswith(STOPS) and first.isalpha() and not first.isupper()
