"""Dropping what Project Gutenberg adds around a text."""

import re

MARGIN = 50_000  # characters; the header and the licence are far shorter
FLAGS = re.IGNORECASE | re.MULTILINE
HEADER_END = re.compile(
    r"^[ \t]*(?:\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,400}\*{3}|.*)"
    r"|\*END\*? ?THE SMALL PRINT.*)",
    FLAGS,
)
CREDIT = re.compile(r"\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from) .*(?:\n.+){0,5}\n\n")
LICENCE_START = re.compile(
    r"^[ \t]*(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG",
    FLAGS,
)


def strip_gutenberg(text: str) -> str:
    """The text between Project Gutenberg's header and its licence, where it has either."""
    head = text[:MARGIN]
    if mentions_gutenberg(head) and (header := HEADER_END.search(head)):
        credit = CREDIT.match(text, header.end())
        text = text[(credit or header).end() :]
    start = max(len(text) - MARGIN, 0)
    if mentions_gutenberg(text[start:]) and (licence := LICENCE_START.search(text, start)):
        text = text[: licence.start()]
    return text


def mentions_gutenberg(text: str) -> bool:
    """A quick test that spares most texts the patterns."""
    return "GUTENBERG" in text or "utenberg" in text
