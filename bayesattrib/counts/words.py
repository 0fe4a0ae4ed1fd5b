"""The plain definition of a token. Everything faster is tested against it."""

import re
import unicodedata

import regex

MARKS = (",", ";", ":", ".", "!", "?")
# Three signs pass through tokenising and are never counted. GAP stands where words were left out;
# BREAK is a hyphen at a line end; HYPHEN is one inside a line.
GAP, BREAK, HYPHEN = "\x01", "\x02", "-"
WRAP = "\x03"  # a line end that may lie inside a word of a script without spaces
SIGNS = (*MARKS, GAP, BREAK, HYPHEN)

EQUIVALENTS = {
    "'": "’‘‛`´ʼʹ′᾽᾿׳＇",
    HYPHEN: "‐",
    ",": "、،՝፣၊",
    ";": "؛፤",
    ":": "·፥",
    ".": "。۔।॥։።။។׃",
    "?": "؟፧",
    " ": "™℠№",  # which Unicode would spell out as letters
}
FOLDED = {other: plain for plain, others in EQUIVALENTS.items() for other in others}
FOLDABLE = re.compile(f"[{''.join(FOLDED)}]")
INVISIBLE = regex.compile(r"[_\p{Default_Ignorable_Code_Point}\N{ARABIC TATWEEL}]+")

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
HAS_UNSPACED = regex.compile(UNSPACED)
WRAP_IN_WORD = regex.compile(rf"{WRAP}(?<={UNSPACED}.)(?={UNSPACED})")
# French, Italian and Catalan join these words to the next; they are among the commonest.
ELIDED = "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|ch|(?:a|da|de|ne|su|co|que)ll|quest"
ELISION = regex.compile(rf"'(?<=(?<![\p{{L}}\p{{M}}'])(?:{ELIDED})')(?=[aeiouyhàâæèéêëìîïòôœùû])")
WORD = r"\p{L}[\p{L}\p{M}]*(?:'\p{L}[\p{L}\p{M}]*)*"
JOINT = rf"[{BREAK}{HYPHEN}](?<=\p{{L}}\p{{M}}*.)(?=\p{{L}})"
TOKEN = regex.compile(rf"{WORD}|[{''.join(MARKS)}{GAP}]|{JOINT}")

LINE_END = rb"[ \t]*(?:\r\n?|\n|\xc2\x85|\xe2\x80\xa8)[ \t\f]*"
HYPHEN_AT_LINE_END = re.compile(b"-" + LINE_END)
SOFT_HYPHEN_AT_LINE_END = re.compile("\u00ad".encode() + LINE_END)
OTHER_HYPHENS = re.compile(b"\xe2\x80[\x90\x91]")
# The first bytes, in UTF-8, of Thai, Lao, Myanmar, Khmer, kana and Han.
BEFORE_UNSPACED = re.compile(rb"\n(?=\xe0[\xb8-\xbb]|\xe1[\x80-\x82\x9e\x9f]|[\xe3-\xe9])")


def mark_line_ends(data: bytes) -> bytes:
    """UTF-8 text in which the line ends that may lie inside a word have become signs."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.isascii():
        data = SOFT_HYPHEN_AT_LINE_END.sub(b"", OTHER_HYPHENS.sub(b"-", data))
        if any(lead in data for lead in b"\xe0\xe1\xe3\xe4\xe5\xe6\xe7\xe8\xe9"):
            data = BEFORE_UNSPACED.sub(WRAP.encode(), data)
    return HYPHEN_AT_LINE_END.sub(BREAK.encode(), data)


def normalise(text: str) -> str:
    """One spelling for everything that differs only in case, encoding or typography."""
    if text.isascii():
        return text.lower().replace("_", "").replace("`", "'")
    text = fold(INVISIBLE.sub("", unicodedata.normalize("NFD", text)), "·")
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    text = INVISIBLE.sub("", text).replace("i\u0307", "i").replace("l·l", "ll")
    return unicodedata.normalize("NFC", fold(text))


def fold(text: str, spare: str = "") -> str:
    """Apostrophes and marks of every script, but for `spare`, as those of ASCII."""
    return FOLDABLE.sub(lambda found: spare if found[0] == spare else FOLDED[found[0]], text)


def prepare(text: str, segment: bool = True) -> str:
    """Normalised text with a space wherever two words meet without one."""
    text = ELISION.sub(" ", normalise(text))
    if segment and not text.isascii() and HAS_UNSPACED.search(text):
        text = regex.sub(rf"(?:(?=\w){UNSPACED}\p{{M}}*)+", spaced, WRAP_IN_WORD.sub("", text))
    return text


def spaced(run: regex.Match[str]) -> str:
    """A run of a script without spaces, parted into words by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    return f" {' '.join(WordBreaker(run[0], 'und'))} "


def tokens(text: str, segment: bool = True) -> list[str]:
    """The words and signs of a text, before words that are broken at line ends are mended."""
    return TOKEN.findall(prepare(mark_line_ends(text.encode()).decode(), segment))
