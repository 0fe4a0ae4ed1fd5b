"""Taking out of a text what its edition put in, where no markup says which part that is."""

import io

from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.furniture.removal import without_furniture
from bayesattrib.corpus.gutenberg import strip_gutenberg
from bayesattrib.corpus.plays import spoken_text


def trimmed(text: str, reading: Reading, marked_up: bool) -> str:
    """The author's part of a text. One that was `marked_up` in XML has only a licence to lose."""
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if len(body := strip_gutenberg(text)) < len(text):
        reading.remarks.append("Dropped Project Gutenberg's header and licence from {texts}.")
    if marked_up:
        return body
    if not reading.settings.keep_running_heads:
        body, dropped = without_furniture(body)
        reading.furniture.update(dropped)
    if not reading.settings.keep_notes and (spoken := spoken_text(body, reading.marks)) is not None:
        reading.remarks.append(
            "Read {texts} as dialogue, and counted only what is spoken; --keep-notes counts it all."
        )
        return spoken
    return body
