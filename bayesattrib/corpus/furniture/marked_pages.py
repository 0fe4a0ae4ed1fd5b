"""Furniture in a text whose pages are marked."""

from collections import Counter, defaultdict
from itertools import pairwise

from bayesattrib.corpus.furniture.lines import (
    EDGE_LINES,
    FEWEST_PAGES,
    LONGEST_LINE,
    could_be_verse,
    is_download_stamp,
    is_numeral,
    is_sentence,
    is_verse,
    page_number,
    wording,
)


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
