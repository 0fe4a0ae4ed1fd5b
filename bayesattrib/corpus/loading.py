"""Reading the text of every declared entry."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bayesattrib.corpus import files
from bayesattrib.corpus.corpus import DISPUTED, Corpus
from bayesattrib.corpus.divisions import Division, Marks
from bayesattrib.corpus.entries import Entry, document_table, some_of
from bayesattrib.corpus.formats.readers import XML, read_text, reader_of
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.furniture.lines import wording
from bayesattrib.corpus.headings import with_headings_marked
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.texts import Utf8Texts, text_hash
from bayesattrib.corpus.trimming import trimmed
from bayesattrib.errors import InputError
from bayesattrib.workers import in_threads

LONGEST_EXAMPLE = 60


def load(entries: Sequence[Entry], settings: Settings, notices: list[str]) -> Corpus:
    """The corpus of these entries, with `notices` and those that reading it gives."""
    if not entries:
        raise InputError("no texts were given")
    documents = document_table(entries, notices)
    whole = replace(settings, divisions=None)
    readings = {
        name: Reading(settings, marks=Marks(settings.divisions))
        if role == DISPUTED
        else Reading(whole)
        for name, role in documents.role.items()
    }
    encoded, divisions, size = {}, dict[str, list[Division]](), 0
    for entry in entries:
        with files.naming(entry):
            text, found = divided(text_of(entry, readings[entry.name]), readings[entry.name])
            encoded[entry.name] = text.encode(errors="replace")
            divisions |= {entry.name: found} if found else {}
            size += len(encoded[entry.name])
            files.check_limit(size, files.LARGEST_CORPUS, "bytes of text in all")
    documents["sha256"] = in_threads(text_hash, encoded.values())
    told = (*notices, *remark_notices(readings), *furniture_notices(readings))
    annotations = {name: bytes(r.annotation) for name, r in readings.items() if r.annotation}
    return Corpus(documents, Utf8Texts(encoded), told, annotations, divisions)


def text_of(entry: Entry, reading: Reading) -> str:
    """The author's text, from a file or from memory."""
    held = entry.content
    if isinstance(held, Path):
        return trimmed(read_text(held, reading), reading, marked_up=reader_of(held) == XML)
    if not isinstance(held, str):
        raise InputError(f"expected a text, not {type(held).__name__}")
    return trimmed(held, reading, marked_up=False)


def divided(text: str, reading: Reading) -> tuple[str, list[Division]]:
    """The text without marks, and its divisions: as its reader met them, or else by headings."""
    marks, annotated = reading.marks, len(reading.annotation)
    if not marks.kind:
        return text, []
    if not marks.met:
        text = with_headings_marked(text, marks, annotated)
    if not marks.met:
        reading.remarks.append(f"Found no {marks.kind}s in {{texts}}, so left undivided.")
        return text, []
    return marks.taken_from(text, annotated)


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
