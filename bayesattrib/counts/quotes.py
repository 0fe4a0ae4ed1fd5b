"""Leaving out quoted matter."""

import regex

from bayesattrib.counts.words import GAP

LONGEST_QUOTATION = 10_000  # characters; also keeps the search linear
INSIDE = rf"(?:(?!\n[ \t]*\n).){{0,{LONGEST_QUOTATION}}}?"
PARAGRAPH_END = r"(?=\n[ \t]*\n|\s*\Z)"
OPENS = r"(?<![\p{L}\p{M}\p{N}.!?])"
QUOTATION = regex.compile(
    "|".join(
        [
            # A speech of several paragraphs is opened in each, and closed only in the last.
            rf"“{INSIDE}(?:[”\"]|{PARAGRAPH_END})",
            rf"„{INSIDE}(?:[“”\"]|{PARAGRAPH_END})",
            rf"«{INSIDE}(?:»|{PARAGRAPH_END})",
            rf"[「『]{INSIDE}(?:[」』]|{PARAGRAPH_END})",
            rf"{OPENS}[\"”](?=\S){INSIDE}(?:[\"”]|{PARAGRAPH_END})",
            rf"{OPENS}»(?=\S){INSIDE}[«»]",
            # A single mark may be an apostrophe, so it opens a quotation only if one closes it.
            rf"{OPENS}['‘‚‹](?=\S){INSIDE}(?<=\S)['’‘›](?!\p{{L}})",
        ]
    ),
    regex.DOTALL,
)


def without_quotations(text: str) -> str:
    """The text with a gap in place of each quotation."""
    return QUOTATION.sub(f" {GAP} ", text)
