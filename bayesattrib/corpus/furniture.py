"""Finding page furniture: running heads and feet, page numbers and download stamps.

Furniture is told from a refrain by where it stands. It keeps to the edges of pages; where a file
does not mark its pages, it recurs a page apart and falls in the middle of sentences.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median

from bayesattrib.corpus.lines import (
    could_be_verse,
    is_download_stamp,
    is_numeral,
    is_sentence,
    is_stamp,
    is_titled,
    is_verse,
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


def without_furniture(text: str) -> tuple[str, Counter[str]]:
    """The text without page furniture, and how often each line was dropped."""
    kept, dropped = [], Counter[str]()
    for part in parts_of(text):
        if "\f" in part or may_have_furniture(part):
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


def may_have_furniture(part: str) -> bool:
    """A quick test, on the whole of a short text and on two samples of a long one."""
    if len(part) <= 2 * SAMPLE:
        return has_regular_line(part)
    starts = (len(part) // 5, 3 * len(part) // 5)
    return any(has_regular_line(part[start : start + SAMPLE]) for start in starts)


def has_regular_line(sample: str) -> bool:
    """Do lines that are the same but for their digits, or numbered lines, recur a page apart?"""
    lines = list(map(bytes.strip, sample.encode(errors="replace").split(b"\n")))
    undigited = [line.translate(None, b"0123456789") for line in lines]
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
    verse = is_verse([lines[place] for place in words])
    found: set[int] = set()
    for _ in range(EDGE_LINES):
        edges = {place: n for n, page in enumerate(pages) for place in page[:1] + page[-1:]}
        feet = {place for page in pages for place in page[-1:]}
        at_edge = defaultdict(list)
        for place, number in edges.items():
            at_edge[words[place]].append(number)
        # A head may stand above a page's number on one page and below it on the next.
        near_edge = Counter(words[place] for page in pages for place in {*page[:2], *page[-2:]})
        near_edge.update(words[place] for place in found)
        heads = {
            key: len(numbers)
            for key, numbers in at_edge.items()
            if follows_pages(numbers) and 4 * near_edge[key] >= 3 * everywhere[key]
        }
        peeled = numbered_heads(lines, edges, len(pages))
        for place in edges:
            line = lines[place].strip()
            is_refrain = verse and could_be_verse(line) and (place in feet or is_sentence(line))
            # A short sentence, such as "Yes.", may open a few pages by chance.
            fewest = min(len(pages), max(FEWEST_PAGES, len(pages) // 4)) if is_sentence(line) else 1
            recurs = heads.get(words[place], 0) >= fewest and not is_refrain
            if len(line) <= LONGEST_LINE and (
                recurs or is_numeral(line) or is_download_stamp(line)
            ):
                peeled.add(place)
        if not peeled:
            break
        found |= peeled
        pages = [[place for place in page if place not in peeled] for page in pages]
    return found


def follows_pages(numbers: list[int]) -> bool:
    """Is a line at the edge of these pages on every page, or every other one, for a stretch?"""
    close = sum(0 < later - earlier <= 2 for earlier, later in pairwise(numbers))
    return close >= max(1, len(numbers) // 2)


def numbered_heads(lines: list[str], edges: dict[int, int], pages: int) -> set[int]:
    """Heads whose words change from page to page, but whose number keeps step with the pages."""
    offsets = {
        place: number - page
        for place, page in edges.items()
        if (number := page_number(lines[place])) is not None and not is_sentence(lines[place])
    }
    uses = Counter(offsets.values())
    fewest = max(FEWEST_PAGES, pages // 10)  # in a long book, a few agree by chance
    return {place for place, offset in offsets.items() if uses[offset] >= fewest}


def a_page_apart(lines: list[str]) -> set[int]:
    """Furniture where the pages are not marked. No line is blank."""
    starts, total = [], 0
    alike: dict[str, list[int]] = defaultdict(list)
    heads = []  # titles with a number, which may be the chapter's title or misread by OCR
    for place, line in enumerate(lines):
        starts.append(total)
        total += len(line)
        if len(line) <= LONGEST_LINE and ((key := wording(line)) or is_numeral(line)):
            alike[key].append(place)
            if page_number(line) is not None and is_titled(line):
                heads.append(place)
    series = [*alike.values(), in_step(heads, lines)]
    series = [places for places in series if are_a_page_apart(places, starts)]
    suspects = {place for places in series for place in places}
    suspects |= {place for place, line in enumerate(lines) if not any(map(str.isalpha, line))}
    found: set[int] = set()
    for places in series:
        if is_furniture(places, lines, suspects):
            found.update(places)
    # Lines that always stand beside furniture, such as the rest of a stamp, belong to it.
    for _ in range(EDGE_LINES):
        for places in series:
            beside = [place for place in places if place - 1 in found or place + 1 in found]
            if 4 * len(beside) >= 3 * len(places) and not is_refrain(places, lines):
                found.update(beside)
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
    counts_up = count_up([lines[place] for place in places])
    if counts_up and is_page_label(line):
        return True
    breaks = 0
    for place in places:
        before, after = neighbour(place, -1, suspects), neighbour(place, 1, suspects)
        breaks += before >= 0 and after < len(lines) and runs_on(lines[before], lines[after])
    # A line of the author's that happens to recur runs on itself, from or into its neighbours.
    stands_apart = counts_up or is_titled(line) or is_sentence(line)
    return breaks >= max(2, len(places) / 3) and (stands_apart or len(places) > 2 * FEWEST_PAGES)


def count_up(lines: list[str]) -> bool:
    """Has each of most of these lines a number that is one or two more than one in the last?"""
    numbers = [set(map(int, re.findall(r"\d+", line))) for line in lines]
    steps = sum(
        any({n + 1, n + 2} & later for n in earlier - later) for earlier, later in pairwise(numbers)
    )
    return 2 * steps >= len(lines)


def is_page_label(line: str) -> bool:
    """Is this numbered line a page's, and not a heading such as `Chapter 3` or `Psalm 23`?"""
    named = re.search(r"(?i)\b(?:pages?|p[aá]g(?:ina)?|pg|p|seite|strona|стр)\b", line)
    return bool(named) or (not is_sentence(line) and len(wording(line).split()) > 1)


def is_refrain(places: list[int], lines: list[str]) -> bool:
    """Are these lines of verse, among others?"""
    return could_be_verse(lines[places[0]]) and is_verse(lines[places[0] : places[1]])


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
