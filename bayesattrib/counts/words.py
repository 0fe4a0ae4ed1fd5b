"""The plain definition of a token. Everything faster is tested against it."""

import re
import unicodedata

import regex

from bayesattrib.corpus.texts import GAP

MARKS = (",", ";", ":", ".", "!", "?")
# Four signs pass through tokenising and are never counted. GAP stands where words were left out;
# BREAK is a hyphen at a line end; HYPHEN is one inside a line; NUMBER is any run of digits.
BREAK, HYPHEN, NUMBER = "\x02", "-", "0"
WRAP = "\x03"  # a line end that may lie inside a word of a script without spaces
SIGNS = (*MARKS, GAP, BREAK, HYPHEN, NUMBER)

EQUIVALENTS = {
    "'": "’‘‛`´ʼʹ′᾽᾿׳＇",
    HYPHEN: "‐",
    ",": "、،՝፣၊",
    ";": "؛፤",
    ":": "·፥",
    ".": "。۔।॥։።။។׃",
    "?": "؟፧",
    " ": "™℠№",  # which Unicode would spell out as letters
    "\N{COMBINING DIAERESIS}": "\N{COMBINING LATIN SMALL LETTER E}",  # the older umlaut
}
FOLDED = {other: plain for plain, others in EQUIVALENTS.items() for other in others}
FOLDABLE = re.compile(f"[{''.join(FOLDED)}]")
INVISIBLE = regex.compile(r"[_\p{Default_Ignorable_Code_Point}\N{ARABIC TATWEEL}]+")
# One raised letter points to a note. After an initial, as in `Mʳ`, it is part of an abbreviation.
RAISED = r"[\p{L}&&\p{Decomposition_Type=Super}]"
NOTE_LETTER = regex.compile(
    rf"(?V1){RAISED}(?![\p{{L}}\p{{M}}])(?<!{RAISED}.|(?<![\p{{L}}\p{{M}}])\p{{L}}\p{{M}}*.)"
)

# These apply to Greek with its accents taken apart from their letters.
HAS_GREEK = regex.compile(r"\p{Greek}")
GREEK_RULES = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        # An elision typed as a breathing, where no breathing can stand.
        (r"[\u0313\u0315](?<=[βγδζθκλμνξπρσςτφχψ]ι?.)(?<!(?<![\p{L}\p{M}])ρ.)(?!\p{M})", "'"),
        (r"'(?<=\p{Greek}\p{M}*')", " "),
        # A grave is an acute before another word, and a second accent belongs to the next word.
        (r"\u0300(?<=\p{Greek}\p{M}+)", "\u0301"),
        (r"\u0301(?<=[\u0301\u0342]\p{M}*(?:\p{Greek}\p{M}*)+)", ""),
        ("ς", "σ"),
        (r"σ(?<=\p{L}\p{M}*σ)(?![\p{L}\p{M}])", "ς"),
    )
]
BREATHING_FIRST = regex.compile(r"([᾿῾])(?<![\p{L}\p{M}].)(\p{M}*)([ΑΕΗΙΟΥΩΡ])")
BREATHINGS = {"᾿": "\u0313", "῾": "\u0314"}
# Unicode takes the vowel AM and two Lao letters apart, and ICU's dictionaries then miss the word.
SPLIT_AM = re.compile("[\u0e4d\u0ecd]([\u0e48-\u0e4b\u0ec8-\u0ecb]?)([\u0e32\u0eb2])")

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
HAS_UNSPACED = regex.compile(UNSPACED)
WRAP_IN_WORD = regex.compile(rf"{WRAP}(?<={UNSPACED}.)(?={UNSPACED})")
# French, Italian and Catalan join these words to the next; they are among the commonest.
ELIDED = "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|ch|(?:a|da|de|ne|su|co|que)ll|quest"
ELISION = regex.compile(rf"'(?<=(?<![\p{{L}}\p{{M}}'])(?:{ELIDED})')(?=[aeiouyhàâæèéêëìîïòôœùû])")
WORD = r"\p{L}[\p{L}\p{M}]*(?:'\p{L}[\p{L}\p{M}]*)*"
FIGURES = regex.compile(r"\d+(?:(?:st|nd|rd|th|d|'?s|er?|re|ème)(?![\p{L}\p{M}]))?")  # and `2nd`
JOINT = rf"[{BREAK}{HYPHEN}](?<=\p{{L}}\p{{M}}*.)(?=\p{{L}})"
TOKEN = regex.compile(rf"{WORD}|[{''.join(MARKS)}{GAP}{NUMBER}]|{JOINT}")

LINE_END = rb"[ \t]*(?:\r\n?|\n|\xc2\x85|\xe2\x80\xa8)[ \t\f]*"
HYPHEN_AT_LINE_END = re.compile(b"-" + LINE_END)
SOFT_HYPHEN = "\u00ad".encode()
SOFT_HYPHEN_AT_LINE_END = re.compile(SOFT_HYPHEN + LINE_END)
OTHER_HYPHENS = [hyphen.encode() for hyphen in "‐‑⸗¬"]  # the last two are Fraktur's and OCR's
# The first bytes, in UTF-8, of Thai, Lao, Myanmar, Khmer, kana and Han.
BEFORE_UNSPACED = re.compile(rb"\n(?=\xe0[\xb8-\xbb]|\xe1[\x80-\x82\x9e\x9f]|[\xe3-\xe9])")


def mark_line_ends(data: bytes) -> bytes:
    """UTF-8 text in which the line ends that may lie inside a word have become signs."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.isascii():
        # One byte is ruled out far more quickly than a pattern.
        for hyphen in OTHER_HYPHENS:
            if hyphen[-1] in data:
                data = re.sub(hyphen, b"-", data)
        if SOFT_HYPHEN[-1] in data:
            data = SOFT_HYPHEN_AT_LINE_END.sub(b"", data)
        if any(lead in data for lead in b"\xe0\xe1\xe3\xe4\xe5\xe6\xe7\xe8\xe9"):
            data = BEFORE_UNSPACED.sub(WRAP.encode(), data)
    return HYPHEN_AT_LINE_END.sub(BREAK.encode(), data)


def normalise(text: str) -> str:
    """One spelling for everything that differs only in case, encoding or typography."""
    if text.isascii():
        return text.lower().replace("_", "").replace("`", "'")
    text = NOTE_LETTER.sub(" ", INVISIBLE.sub("", unicodedata.normalize("NFD", text)))
    text = BREATHING_FIRST.sub(lambda found: found[3] + BREATHINGS[found[1]] + found[2], text)
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", fold(text, "·")).lower())
    text = fold(INVISIBLE.sub("", text).replace("i\u0307", "i").replace("l·l", "ll"))
    if HAS_GREEK.search(text):
        for pattern, replacement in GREEK_RULES:
            text = pattern.sub(replacement, text)
    text = SPLIT_AM.sub(lambda found: found[1] + chr(ord(found[2]) + 1), text)
    return unicodedata.normalize("NFC", text.replace("ຫນ", "ໜ").replace("ຫມ", "ໝ"))


def fold(text: str, spare: str = "") -> str:
    """Apostrophes and marks of every script, but for `spare`, as those of ASCII."""
    return FOLDABLE.sub(lambda found: spare if found[0] == spare else FOLDED[found[0]], text)


def prepare(text: str, segment: bool = True) -> str:
    """Normalised text with a space wherever two words meet without one."""
    text = ELISION.sub(" ", FIGURES.sub(f" {NUMBER} ", normalise(text)))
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
