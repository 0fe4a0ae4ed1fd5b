"""Taking the furniture out of a text, at next to no cost where there is none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from bayesattrib.corpus.furniture.lines import FEWEST_PAGES, runs_on
from bayesattrib.corpus.furniture.marked_pages import at_page_edges
from bayesattrib.corpus.furniture.unmarked_pages import a_page_apart, are_a_page_apart

PART = 1_000_000  # characters that are examined at once, which bounds the memory
SAMPLE = 20_000  # several pages; a text in which no line recurs there is passed over


def without_furniture(text: str) -> tuple[str, Counter[str]]:
    """The text without page furniture, and how often each line was dropped."""
    kept, dropped = [], Counter[str]()
    for part in parts_of(text):
        if "\f" in part or may_have_furniture(part):
            lines = part.replace("\f", "\n\f\n").split("\n")
            found = furniture_in(lines)
            dropped.update(" ".join(lines[place].split()) for place in sorted(found))
            part = "\n".join(closed_up(lines, found)) if found else part
        kept.append(part)
    return "".join(kept) if dropped else text, dropped


def parts_of(text: str) -> Iterator[str]:
    """The text in parts of about equal length, cut between pages or else between lines."""
    size, start = len(text) // (len(text) // PART + 1) + 1, 0
    while start < len(text):
        stop = start + size
        cut = text.find("\f", stop, stop + SAMPLE) + 1 or text.find("\n", stop) + 1 or len(text)
        yield text[start:cut]
        start = cut


def may_have_furniture(part: str) -> bool:
    """A quick test, on the whole of a short text and on two samples of a long one."""
    if len(part) <= 2 * SAMPLE:
        return has_regular_line(part)
    starts = (len(part) // 5, 3 * len(part) // 5)
    return any(has_regular_line(part[start : start + SAMPLE]) for start in starts)


def has_regular_line(sample: str) -> bool:
    """Do lines that are the same but for their digits, or numbered lines, recur a page apart?"""
    lines = list(map(bytes.strip, sample.encode(errors="replace").split(b"\n")))
    undigited = b"\n".join(lines).translate(None, b"0123456789").split(b"\n")
    series = defaultdict(list)
    for place, (line, key) in enumerate(zip(lines, undigited, strict=True)):
        if line:
            series[key].append(place)
            if key != line and (line[:1].isdigit() or line[-1:].isdigit()):
                series[b"0"].append(place)
    recurring = [places for places in series.values() if len(places) >= FEWEST_PAGES]
    # Distances are in characters, whatever the script.
    starts = [0, *accumulate(map(len, sample.split("\n")))] if recurring else []
    return any(are_a_page_apart(places, starts) for places in recurring)


def furniture_in(lines: list[str]) -> set[int]:
    """The places of the furniture among `lines`."""
    pages: list[list[int]] = [[]]
    for place, line in enumerate(lines):
        if line == "\f":
            pages.append([])
        elif line.strip():
            pages[-1].append(place)
    found = at_page_edges(lines, [page for page in pages if page]) if len(pages) > 1 else set()
    # Form feeds may part only chapters, or sheets that hold two pages each.
    rest = [place for page in pages for place in page if place not in found]
    return found | {rest[i] for i in a_page_apart([lines[place].strip() for place in rest])}


def closed_up(lines: list[str], found: set[int]) -> Iterable[str]:
    """The other lines, with no blank one where a page ends inside a paragraph."""
    kept: list[str] = []
    blanks, page_ends = 0, False
    for place, line in enumerate(lines):
        if place in found or line == "\f":
            page_ends = True
        elif not line.strip():
            blanks += 1
        else:
            if not (page_ends and kept and runs_on(kept[-1].rstrip(), line.lstrip())):
                kept += [""] * min(blanks, 2)
            kept.append(line)
            blanks, page_ends = 0, False
    return [*kept, ""]
