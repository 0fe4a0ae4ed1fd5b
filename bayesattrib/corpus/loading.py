"""Reading the text of every declared entry."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from bayesattrib.corpus import files
from bayesattrib.corpus.corpus import Corpus
from bayesattrib.corpus.entries import Entry, document_table, some_of
from bayesattrib.corpus.formats.readers import XML, read_text, reader_of
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.furniture.lines import wording
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.texts import Utf8Texts
from bayesattrib.corpus.trimming import trimmed
from bayesattrib.errors import InputError

LONGEST_EXAMPLE = 60


def load(entries: Sequence[Entry], settings: Settings, notices: list[str]) -> Corpus:
    """The corpus of these entries, with `notices` and those that reading it gives."""
    if not entries:
        raise InputError("no texts were given")
    documents = document_table(entries, notices)
    readings = {entry.name: Reading(settings) for entry in entries}
    encoded, size = {}, 0
    for entry in entries:
        with files.naming(entry):
            encoded[entry.name] = text_of(entry, readings[entry.name]).encode(errors="replace")
            size += len(encoded[entry.name])
            files.check_limit(size, files.LARGEST_CORPUS, "bytes of text in all")
    hashes = [hashlib.sha256(data).hexdigest() for data in encoded.values()]
    documents.insert(documents.columns.get_loc("role") + 1, "sha256", hashes)
    told = (*notices, *remark_notices(readings), *furniture_notices(readings))
    annotations = {name: bytes(r.annotation) for name, r in readings.items() if r.annotation}
    return Corpus(documents, Utf8Texts(encoded), told, annotations)


def text_of(entry: Entry, reading: Reading) -> str:
    """The author's text, from a file or from memory."""
    held = entry.content
    if isinstance(held, Path):
        return trimmed(read_text(held, reading), reading, marked_up=reader_of(held) == XML)
    if not isinstance(held, str):
        raise InputError(f"expected a text, not {type(held).__name__}")
    return trimmed(held, reading, marked_up=False)


def remark_notices(readings: dict[str, Reading]) -> list[str]:
    """Each remark once, with the texts that it applies to."""
    texts = defaultdict(list)
    for name, reading in readings.items():
        for remark in dict.fromkeys(reading.remarks):
            texts[remark].append(name)
    return [remark.format(texts=some_of(names)) for remark, names in texts.items()]


def furniture_notices(readings: dict[str, Reading]) -> list[str]:
    """How much page furniture went, with its commonest lines."""
    texts = [name for name, reading in readings.items() if reading.furniture]
    uses, examples = Counter[str](), dict[str, str]()
    for name in texts:
        for line, times in readings[name].furniture.items():
            uses[examples.setdefault(wording(line), line)] += times
    shown = ", ".join(f"“{line[:LONGEST_EXAMPLE]}”" for line, _ in uses.most_common(3))
    notice = (
        f"Dropped {uses.total():,} lines of running heads, page numbers and stamps, such as "
        f"{shown}, from {some_of(texts)}; --keep-running-heads counts them."
    )
    return [notice] if texts else []
