"""Dropping what Project Gutenberg adds around a text."""

import re

MARGIN = 50_000  # characters; the header and the licence are far shorter
LONGEST_CREDIT = 1500
LONGEST_LAST_NOTE = 10_000
UNMARKED_PARAGRAPHS = 3  # an old header has this many in a row with no telltale word
FLAGS = re.IGNORECASE | re.MULTILINE
HEADER_END = re.compile(
    r"^[ \t]*(?:\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,400}\*{3}|.*)"
    r"|\*END\*? ?THE SMALL PRINT.*)",
    FLAGS,
)
TITLE_LINE = re.compile(r"[\s*]*(?:The )?Project Gutenberg(?:'s)? E-?(?:text|book)", FLAGS)
LICENCE_START = re.compile(r"^[ \t]*(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", FLAGS)
SMALL_PRINT_START = re.compile(r"^[ \t*]*START\**THE SMALL PRINT", FLAGS)
PARAGRAPH = re.compile(r"\S.*(?:\n[ \t]*\S.*)*")
TRANSCRIBERS_NOTE = r"[\W_]{0,20}Transcriber['’]?s?['’]? notes?\b"
CREDIT = re.compile(
    r"\A\W*(?:(?:Produced|Prepared|Transcribed|Scanned|Digiti[sz]ed|Typed|Proofread)"
    r"(?: and \w+)? (?:by|from)|Credits:)"
    rf"|\A{TRANSCRIBERS_NOTE}|Project\s+Gutenberg|\be-?(?:text|book)s?\b|Distributed\s+Proofread",
    FLAGS,
)
OLD_HEADER = re.compile(
    r"copyright laws|this header|donations|small print|^(?:Title|Release Date|Edition|Language):",
    FLAGS,
)
LAST_NOTE = re.compile(f"^{TRANSCRIBERS_NOTE}", FLAGS)


def strip_gutenberg(text: str) -> str:
    """The text between Project Gutenberg's header and its licence, where it has either."""
    tail = max(len(text) - MARGIN, 0)
    if not (mentions_gutenberg(text[:MARGIN]) or mentions_gutenberg(text[tail:])):
        return text
    # The licence is found first: the small print that once ended the header later came after it.
    licence = LICENCE_START.search(text, tail) or SMALL_PRINT_START.search(text, max(tail, MARGIN))
    stop = licence.start() if licence else len(text)
    if header := HEADER_END.search(text, 0, min(stop, MARGIN)):
        start = after_credits(text, header.end(), stop, marked=True)
    else:
        start = after_credits(text, 0, stop, marked=False) if TITLE_LINE.match(text) else 0
    last_part = max(stop - LONGEST_LAST_NOTE, (start + stop) // 2)
    if licence and (note := LAST_NOTE.search(text, last_part, stop)):
        stop = note.start()
    return text[start:stop]


def after_credits(text: str, start: int, stop: int, marked: bool) -> int:
    """Where the volunteers' paragraphs end, and with them a header whose end is not `marked`."""
    others = 0
    for paragraph in PARAGRAPH.finditer(text, start, min(stop, start + MARGIN)):
        if len(paragraph[0]) > LONGEST_CREDIT:
            break
        if CREDIT.search(paragraph[0]) or (not marked and OLD_HEADER.search(paragraph[0])):
            start, others = paragraph.end(), 0
        elif marked or (others := others + 1) > UNMARKED_PARAGRAPHS:
            break
    return start


def mentions_gutenberg(text: str) -> bool:
    """A quick test that spares most texts the patterns."""
    return "GUTENBERG" in text or "utenberg" in text
