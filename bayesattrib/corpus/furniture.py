"""Finding page furniture: running heads and feet, page numbers and download stamps.

Furniture is told from a refrain by where it stands. It keeps to the edges of pages, and where a file
does not mark its pages, it recurs a page apart and falls in the middle of sentences.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median

from bayesattrib.corpus.lines import (
    is_numeral,
    is_sentence,
    is_stamp,
    is_titled,
    page_number,
    runs_on,
    wording,
)

PART = 1_000_000  # characters that are examined at once, which bounds the memory
SAMPLE = 20_000  # several pages; a text in which no line recurs there is passed over
LONGEST_LINE = 250
EDGE_LINES = 6  # the most lines of furniture at the top or the bottom of a page
FEWEST_PAGES = 3
PAGE_LENGTHS = (600, 16_000)  # characters between two uses of a head, which may be two pages apart
PAGE_TOLERANCE = 0.2
VERSE_LINE = 50  # characters; wrapped prose has longer lines


def without_furniture(text: str) -> tuple[str, Counter[str]]:
    """The text without page furniture, and how often each line was dropped."""
    kept, dropped = [], Counter[str]()
    for part in parts_of(text):
        if "\f" in part or has_recurring_line(part):
            lines = part.replace("\f", "\n\f\n").split("\n")
            filled = [place for place, line in enumerate(lines) if line.strip()]
            found = furniture_in(lines, filled)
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


def has_recurring_line(part: str) -> bool:
    """A quick test: does a line recur, but for its digits, a quarter or two thirds of the way in?"""
    starts = [0] if len(part) <= 2 * SAMPLE else [len(part) // 4, 2 * len(part) // 3]
    sample = "".join(part[start : start + 2 * SAMPLE // len(starts)] for start in starts)
    lines = [line.strip() for line in sample.encode(errors="replace").split(b"\n")]
    uses = Counter(line.translate(None, b"0123456789") for line in lines if line)
    numbered = sum(line[:1].isdigit() or line[-1:].isdigit() for line in lines)
    return max([numbered, *uses.values()]) >= FEWEST_PAGES


def furniture_in(lines: list[str], filled: list[int]) -> set[int]:
    """The places of the furniture among `lines`, of which those at `filled` are not blank."""
    pages: list[list[int]] = [[]]
    for place, line in enumerate(lines):
        if line == "\f":
            pages.append([])
        elif line.strip():
            pages[-1].append(place)
    found = at_page_edges(lines, [page for page in pages if page]) if len(pages) > 1 else set()
    # Form feeds may part only chapters, or sheets that hold two pages each.
    rest = [place for place in filled if place not in found]
    return found | {rest[i] for i in a_page_apart([lines[place].strip() for place in rest])}


def at_page_edges(lines: list[str], pages: list[list[int]]) -> set[int]:
    """Furniture where the pages are known, peeled from their tops and bottoms a line at a time."""
    words = {place: wording(lines[place]) for page in pages for place in page}
    everywhere = Counter(words.values())
    verse = bool(words) and median(len(lines[place].strip()) for place in words) < VERSE_LINE
    found: set[int] = set()
    for _ in range(EDGE_LINES):
        edges = {place: number for number, page in enumerate(pages) for place in page[:1] + page[-1:]}
        at_edge = defaultdict(list)
        for place, number in edges.items():
            at_edge[words[place]].append(number)
        # A head may stand above a page's number on one page and below it on the next.
        near_edge = Counter(words[place] for page in pages for place in {*page[:2], *page[-2:]})
        near_edge.update(words[place] for place in found)
        peeled = numbered_heads(lines, edges)
        for place in edges:
            line, key = lines[place].strip(), words[place]
            recurs = follows_pages(at_edge[key], len(pages), line)
            keeps_to_edge = 4 * near_edge[key] >= 3 * everywhere[key]
            is_refrain = verse and is_sentence(line) and not is_stamp(line)
            if len(line) <= LONGEST_LINE and (
                is_numeral(line)
                or (is_stamp(line) and len(pages) == 1)
                or (recurs and keeps_to_edge and not is_refrain)
            ):
                peeled.add(place)
        if not peeled:
            break
        found |= peeled
        pages = [[place for place in page if place not in peeled] for page in pages]
    return found


def follows_pages(numbers: list[int], pages: int, line: str) -> bool:
    """Is a line at the edge of these pages on every page, or every other one, for a stretch?"""
    close = sum(0 < later - earlier <= 2 for earlier, later in pairwise(numbers))
    # Two pages are enough in a text of two or three, or for the title of a short chapter.
    fewest = 1 if pages <= FEWEST_PAGES or is_titled(line) else FEWEST_PAGES - 1
    return close >= max(fewest, len(numbers) // 2)


def numbered_heads(lines: list[str], edges: dict[int, int]) -> set[int]:
    """Heads whose words change from page to page, but whose number keeps step with the pages."""
    offsets = {
        place: number - page
        for place, page in edges.items()
        if (number := page_number(lines[place])) is not None and not is_sentence(lines[place])
    }
    uses = Counter(offsets.values())
    return {place for place, offset in offsets.items() if uses[offset] >= FEWEST_PAGES}


def a_page_apart(lines: list[str]) -> set[int]:
    """Furniture where the pages are not marked. No line is blank."""
    starts, total = [], 0
    alike: dict[str, list[int]] = defaultdict(list)
    heads = []  # titles with a number, which may be the chapter's title or misread by OCR
    for place, line in enumerate(lines):
        starts.append(total)
        total += len(line)
        if len(line) <= LONGEST_LINE:
            alike[wording(line)].append(place)
            if page_number(line) is not None and is_titled(line):
                heads.append(place)
    series = [*alike.values(), in_step(heads, lines)]
    series = [places for places in series if are_a_page_apart(places, starts)]
    suspects = {place for places in series for place in places}
    suspects |= {place for place in alike[""] if is_numeral(lines[place])}
    found: set[int] = set()
    for places in series:
        if is_furniture(places, lines, suspects):
            found.update(places)
    # Lines that always stand beside furniture, such as the rest of a stamp, belong to it.
    for _ in range(EDGE_LINES):
        for places in series:
            beside = sum(place - 1 in found or place + 1 in found for place in places)
            if 4 * beside >= 3 * len(places) and not is_refrain(places, lines):
                found.update(places)
    return found


def in_step(places: list[int], lines: list[str]) -> list[int]:
    """Those of these numbered lines whose number is one or two from a neighbour's."""
    numbers = [page_number(lines[place]) or 0 for place in places]
    steps = [0 < later - earlier <= 2 for earlier, later in pairwise(numbers)]
    return [place for i, place in enumerate(places) if any(steps[max(i - 1, 0) : i + 1])]


def are_a_page_apart(places: Sequence[int], starts: list[int]) -> bool:
    """Do most of these lines follow one another at the same distance, which a page could be?"""
    if len(places) < FEWEST_PAGES:
        return False
    distances = [starts[later] - starts[earlier] for earlier, later in pairwise(places)]
    usual = median(distances)
    regular = sum(abs(distance - usual) <= PAGE_TOLERANCE * usual for distance in distances)
    return PAGE_LENGTHS[0] <= usual <= PAGE_LENGTHS[1] and 2 * regular > len(distances)


def is_furniture(places: list[int], lines: list[str], suspects: set[int]) -> bool:
    """Are these lines a stamp, or a page's number, or do they break into sentences?"""
    line = lines[places[0]]
    if is_stamp(line):
        return True
    if is_refrain(places, lines):
        return False
    counts_up = 2 * len(in_step(places, lines)) > len(places)
    if counts_up and is_page_label(line):
        return True
    breaks = 0
    for place in places:
        before, after = neighbour(place, -1, suspects), neighbour(place, 1, suspects)
        breaks += before >= 0 and after < len(lines) and runs_on(lines[before], lines[after])
    # A line of the author's that happens to recur runs on itself, from or into its neighbours.
    stands_apart = counts_up or is_titled(line) or is_sentence(line)
    return breaks >= max(2, len(places) / 3) and (stands_apart or len(places) > 2 * FEWEST_PAGES)


def is_page_label(line: str) -> bool:
    """Is this numbered line a page's, and not a heading such as `Chapter 3` or `Psalm 23`?"""
    named = re.search(r"(?i)\b(?:pages?|p[aá]g(?:ina)?|pg|p|seite|strona|стр)\b", line)
    return bool(named) or (is_titled(line) and len(wording(line).split()) > 1)


def is_refrain(places: list[int], lines: list[str]) -> bool:
    """Is this the same line, word for word, among lines of verse?"""
    line = lines[places[0]]
    if is_titled(line) or is_stamp(line) or any(lines[place] != line for place in places[1:3]):
        return False
    return median(map(len, lines[places[0] : places[1]])) < VERSE_LINE


def neighbour(place: int, step: int, suspects: set[int]) -> int:
    """The nearest line in one direction that is surely the text's."""
    while place in suspects:
        place += step
    return place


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
